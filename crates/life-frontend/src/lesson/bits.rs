//! The lesson for the bit-packed method, which stores each row as the bits of an integer.
//!
//! For each row, the lesson shows eight shifted rows that hold the cells' neighbours, adds them up,
//! applies the rule and writes the result back. Two rows get extra steps. For the first row, the
//! lesson explains the rule's two conditions separately. For the row with the highest neighbour
//! count, it shows the eight additions one at a time.

use life_engines::Result;

use super::figure::{fate, live_neighbours};
use super::{Cell, Figure, Lesson, Look, Method, Outline, Row, SHIFTS, Step};

/// The eight words that the lesson's example programs add up to count neighbours, in the order of
/// [`SHIFTS`]. Each entry is an expression from those programs and the direction of the neighbour
/// that it selects. For example, each bit of `above >> 1` is a cell's upper left neighbour.
const WORDS: [(&str, &str); 8] = [
    ("above >> 1", "upper left"),
    ("above", "upper"),
    ("above << 1", "upper right"),
    ("middle >> 1", "left"),
    ("middle << 1", "right"),
    ("below >> 1", "lower left"),
    ("below", "lower"),
    ("below << 1", "lower right"),
];

const ADDER_LINES: [&str; 4] = ["carry = ", "ones ^= ", "|= twos & carry", "twos ^= "];

#[derive(Clone, Copy, PartialEq, Eq)]
enum Operation {
    Shift,
    /// Adds one of the eight neighbours to the count of every cell in the row. The value is the
    /// neighbour's index in `WORDS`.
    AddOne(usize),
    AddAll,
    TwoOrThree,
    OddOrAlive,
    Decide,
    Write,
}

pub(super) fn step(lesson: &Lesson, index: usize) -> Result<Step> {
    let next = lesson.added_words()?.next;
    let counts = lesson.counts();
    let highest_counts: Vec<i8> = counts.iter().map(|row| row[position_of_max(row)]).collect();
    let detailed_row = position_of_max(&highest_counts);
    let operations = operations(next.len(), detailed_row);

    // The lesson has two steps before the operations: the introduction, and packing the rows into
    // words. One step, the conclusion, follows the operations.
    let last = operations.len() + 2;
    let mut step = Step::new(Method::Bits, index.min(last), last);
    let mut board = Figure::board("The board", &lesson.board, Look::Old);
    let mut words = Figure::board("The words", &lesson.board, Look::Old);
    if step.index == 0 {
        step.figures = vec![board, operators()];
    } else if step.index == 1 {
        let digits: String = lesson.board[0].iter().map(i8::to_string).collect();
        step.words = format!(
            "Each row is packed into a word. `<< 1` moves its bits left to make room, and OR (`|`) \
             puts the next cell there. Row 1 becomes the binary number {digits}."
        );
        step.lines = vec!["<< 1 | board"];
        step.figures = vec![board, words];
    } else if step.index == last {
        step.words = format!("This is the next generation. {}", Method::Bits.conclusion());
        step.figures = vec![Figure::board("The board", &next, Look::New), words];
    } else {
        let (y, operation) = operations[step.index - 2];
        let written_rows = if operation == Operation::Write { y + 1 } else { y };
        for (done, row) in next.iter().enumerate().take(written_rows) {
            board.set_row(done, row, Look::New);
        }
        let sum = RowSum::new(lesson, y, operation, position_of_max(&counts[y]));
        sum.outline(&mut words);
        step.words = sum.text(detailed_row);
        step.lines = sum.lines();
        step.figures = vec![board, words, sum.figure()];
        step.key.push((Cell::new(1, Look::Digit), "binary digit"));
    }
    Ok(step)
}

/// Returns a figure with the truth tables of AND, OR and XOR, shown as operations on two words.
fn operators() -> Figure {
    let a = [0, 0, 1, 1];
    let b = [0, 1, 0, 1];
    let row = |label: &str, operator: fn(i8, i8) -> i8| {
        let bits: Vec<i8> = a.iter().zip(b).map(|(&a, b)| operator(a, b)).collect();
        Row::new(label, &bits, Look::Digit)
    };
    let rows = vec![
        row("a", |a, _| a),
        row("b", |_, b| b),
        row("AND, both: a & b", |a, b| a & b),
        row("OR, either: a | b", |a, b| a | b),
        row("XOR, exactly one: a ^ b", |a, b| a ^ b),
    ];
    Figure::loose_rows("The operators, on two words", rows)
}

/// Returns the index of the first maximum.
fn position_of_max(values: &[i8]) -> usize {
    (0..values.len()).rev().max_by_key(|&index| values[index]).unwrap_or(0)
}

/// Returns the lesson's operations in order, each with the index of the board row that it applies
/// to.
fn operations(height: usize, detailed_row: usize) -> Vec<(usize, Operation)> {
    let mut all = Vec::new();
    for y in 0..height {
        let mut row = vec![Operation::Shift];
        if y == detailed_row {
            row.extend((0..WORDS.len()).map(Operation::AddOne));
        } else {
            row.push(Operation::AddAll);
        }
        if y == 0 {
            row.extend([Operation::TwoOrThree, Operation::OddOrAlive]);
        }
        row.extend([Operation::Decide, Operation::Write]);
        all.extend(row.into_iter().map(|operation| (y, operation)));
    }
    all
}

/// The variables of the lesson's example program, just after it has performed `operation` on row
/// `y`. The program counts the neighbours of a whole row at once, with one bit per cell.
///
/// The first column is the most significant bit, so a word written in binary looks like its row.
struct RowSum {
    y: usize,
    /// The column that the explanatory text uses as its example.
    x: usize,
    width: usize,
    operation: Operation,
    middle: u64,
    shifted: Vec<u64>,
    /// How many of the eight words in `shifted` have been added to the neighbour count so far.
    added: usize,
    /// The bits that carried from `ones` into `twos` in the latest addition.
    carry: u64,
    ones: u64,
    twos: u64,
    four_or_more: u64,
}

impl RowSum {
    fn new(lesson: &Lesson, y: usize, operation: Operation, x: usize) -> Self {
        let pack = |cells: &[i8]| cells.iter().fold(0, |word, &cell| word << 1 | cell as u64);
        let shifted = SHIFTS.iter().map(|&(dx, dy, _)| pack(&lesson.shifted(y, dx, dy)));
        let mut sum = Self {
            y,
            x,
            width: lesson.width(),
            operation,
            middle: pack(&lesson.board[y]),
            shifted: shifted.collect(),
            added: if let Operation::AddOne(index) = operation { index + 1 } else { WORDS.len() },
            carry: 0,
            ones: 0,
            twos: 0,
            four_or_more: 0,
        };
        for &word in &sum.shifted[..sum.added] {
            sum.carry = sum.ones & word;
            sum.ones ^= word;
            sum.four_or_more |= sum.twos & sum.carry;
            sum.twos ^= sum.carry;
        }
        sum
    }

    fn bit(&self, word: u64, x: usize) -> i8 {
        (word >> (self.width - 1 - x) & 1) as i8
    }

    /// Returns the number of live neighbours counted so far for column `x`. This number is only for
    /// display: the lesson's example program keeps the count as separate binary digits.
    fn count(&self, x: usize) -> i8 {
        self.shifted[..self.added].iter().map(|&word| self.bit(word, x)).sum()
    }

    fn outline(&self, words: &mut Figure) {
        words.rows[self.y].cells[self.x].outline = Some(Outline::Current);
        for &(dx, dy, _) in &SHIFTS[..self.added] {
            if let Some(cell) = words.beside(self.x, self.y, dx, dy) {
                cell.outline = Some(Outline::Counted);
            }
        }
    }

    fn figure(&self) -> Figure {
        let row = |label: &str, word: u64, look| {
            let bits: Vec<i8> = (0..self.width).map(|x| self.bit(word, x)).collect();
            Row::new(label, &bits, look)
        };
        let word = |index: usize| row(WORDS[index].0, self.shifted[index], Look::Old);
        let counts: Vec<i8> = (0..self.width).map(|x| self.count(x)).collect();
        let count = Row::new("(count, not stored)", &counts, Look::Number);
        let carry = row("carry", self.carry, Look::Digit);
        let ones = row("ones", self.ones, Look::Digit);
        let twos = row("twos", self.twos, Look::Digit);
        let four_or_more = row("four_or_more", self.four_or_more, Look::Digit);
        let two_or_three_bits = self.twos & !self.four_or_more;
        let odd_or_alive_bits = self.ones | self.middle;
        let two_or_three = row("two_or_three", two_or_three_bits, Look::Digit);
        let odd_or_alive = row("odd_or_alive", odd_or_alive_bits, Look::Digit);
        let middle = row("middle", self.middle, Look::Old);
        let lives = row("lives", two_or_three_bits & odd_or_alive_bits, Look::New);

        let (mut rows, computed) = match self.operation {
            Operation::Shift => ((0..WORDS.len()).map(word).collect(), 0..WORDS.len()),
            Operation::AddOne(index) => {
                (vec![word(index), carry, ones, twos, four_or_more, count], 1..5)
            }
            Operation::AddAll => (vec![ones, twos, four_or_more, count], 0..3),
            Operation::TwoOrThree => (vec![count, twos, four_or_more, two_or_three], 3..4),
            Operation::OddOrAlive => (vec![count, ones, middle, odd_or_alive], 3..4),
            Operation::Decide => (vec![count, middle, two_or_three, odd_or_alive, lives], 4..5),
            Operation::Write => (vec![lives], 0..0),
        };
        for row in &mut rows[computed] {
            row.cells[self.x].outline = Some(Outline::Computed);
        }
        Figure::loose_rows("The variables", rows)
    }

    fn lines(&self) -> Vec<&'static str> {
        match self.operation {
            Operation::Shift => vec!["shifted = "],
            Operation::AddOne(_) | Operation::AddAll => ADDER_LINES.to_vec(),
            Operation::TwoOrThree => vec![" = twos & "],
            Operation::OddOrAlive => vec!["ones | middle"],
            Operation::Decide if self.y == 0 => vec!["lives = "],
            Operation::Decide => vec![" = twos & ", "ones | middle", "lives = "],
            Operation::Write => vec!["board[row][column] = "],
        }
    }

    fn text(&self, detailed_row: usize) -> String {
        let row = self.y + 1;
        let column = self.x + 1;
        let count = self.count(self.x);
        let neighbours = live_neighbours(count);
        match self.operation {
            Operation::Shift if self.y == 0 => {
                "Row 1 is `middle`. `>> 1` moves bits one column right and `<< 1` one left, so each \
                 column of these eight words holds one cell's neighbours. Bits that move past an \
                 edge are ignored."
                    .to_owned()
            }
            Operation::Shift => format!(
                "Row {row} is `middle` now. Read down column {column} of the eight shifted words: \
                 that cell has {neighbours}."
            ),
            Operation::AddOne(index) => {
                let (expression, direction) = WORDS[index];
                format!(
                    "Add `{expression}`, the {direction} neighbours. In column {column}, {} It has \
                     {neighbours} so far.",
                    self.addition_text(index)
                )
            }
            Operation::AddAll if self.y == 0 => format!(
                "The loop adds the eight words in binary: a column's count is `ones` + 2 × `twos`, \
                 unless `four_or_more` is set. Row {} will show each addition.",
                detailed_row + 1
            ),
            Operation::AddAll => {
                let [ones, twos] = [self.ones, self.twos].map(|word| self.bit(word, self.x));
                let digits = match self.bit(self.four_or_more, self.x) {
                    0 => format!("`ones` is {ones} and `twos` is {twos}"),
                    _ => "`four_or_more` is set, so the other digits no longer matter".to_owned(),
                };
                format!("The loop adds the eight words. Column {column} has {neighbours}: {digits}.")
            }
            Operation::TwoOrThree => {
                "Only a count of 2 or 3 can live. NOT (`~`; Rust writes `!`) flips every bit, and \
                 AND (`&`) keeps the columns that have `twos` but not `four_or_more`."
                    .to_owned()
            }
            Operation::OddOrAlive => {
                "A count of 3 always lives, and it has `ones` set. A count of 2 lives only if the \
                 cell is alive, in `middle`. OR (`|`) accepts either."
                    .to_owned()
            }
            Operation::Decide => format!(
                "A cell lives where `two_or_three` and `odd_or_alive` are both 1. Column {column} has \
                 {neighbours}, so it {}.",
                fate(self.bit(self.middle, self.x) == 1, count)
            ),
            Operation::Write => format!(
                "`lives` is unpacked into row {row} of the board: `>>` moves each column's bit to \
                 the end, and `& 1` keeps only that bit."
            ),
        }
    }

    /// Describes how adding `self.shifted[index]` changed the binary digits of the neighbour count
    /// in column `self.x`.
    fn addition_text(&self, index: usize) -> &'static str {
        match (self.bit(self.shifted[index], self.x), self.count(self.x) % 4) {
            (0, _) => "that adds 0, so no digit changes.",
            (_, 1 | 3) => "XOR (`^`) flips `ones` from 0 to 1, with no carry.",
            (_, 2) => "1 + 1 overflows: AND (`&`) sets `carry`, `ones` flips to 0 and `twos` to 1.",
            _ => "`carry` meets a 1 in `twos`: both digits flip to 0, and `four_or_more` is set.",
        }
    }
}
