//! The steps of the method with a bit for each cell, which goes an operation at a time.

use life_engines::Result;

use super::figure::live_neighbours;
use super::{Cell, Figure, Lesson, Line, Look, Method, Outline, Row, SHIFTS, Step};

/// Which neighbour each word of [`SHIFTS`] brings into a cell's column.
const DIRECTIONS: [&str; 8] =
    ["upper left", "upper", "upper right", "left", "right", "lower left", "lower", "lower right"];

#[derive(Clone, Copy, PartialEq, Eq)]
enum Operation {
    Clear,
    Take,
    Carry,
    Ones,
    FourOrMore,
    Twos,
    Rule,
    Write,
}

/// The variables of the textbook solution, just after an operation.
#[derive(Clone)]
struct Words {
    y: usize,
    operation: Operation,
    /// How many of the eight words of neighbours have been taken.
    taken: usize,
    /// Whether the last of them is wholly in the sum.
    is_added: bool,
    neighbours: Vec<i8>,
    carry: Vec<i8>,
    ones: Vec<i8>,
    twos: Vec<i8>,
    four_or_more: Vec<i8>,
    /// Where the last carry met a 1 in `twos`.
    overflow: Vec<i8>,
    /// The sum of the words that are wholly added, which the solution never holds as numbers.
    counts: Vec<i8>,
}

pub(super) fn step(lesson: &Lesson, index: usize) -> Result<Step> {
    let sums = lesson.added_words()?;
    let mut all = Vec::new();
    for (y, lines) in sums.rows.iter().enumerate() {
        add_up(y, &lines[..SHIFTS.len()], &mut all);
    }
    let last = all.len() + 1;
    let mut step = Step::new(Method::Bits, index.min(last), last);
    let mut board = Figure::board("The board", &lesson.board, Look::Old);
    let mut copy = Figure::board("The packed copy", &lesson.board, Look::Old);
    if step.index == 0 {
        step.line = "bits.set(";
        step.figures = vec![board, copy];
        return Ok(step);
    }
    let Some(words) = all.get(step.index - 1) else {
        step.words = format!("This is the next generation. {}", Method::Bits.moral());
        step.line = "board[row][column] = (next";
        step.figures = vec![Figure::board("The board", &sums.next, Look::New), copy];
        return Ok(step);
    };

    let y = words.y;
    let written_rows = if words.operation == Operation::Write { y + 1 } else { y };
    for done in 0..written_rows {
        board.rows[done] = Row::new(format!("{}", done + 1), &sums.next[done], Look::New);
    }
    // The sentences follow the column whose sum has the most to show.
    let counts = &lesson.counts()[y];
    let x = (0..counts.len()).rev().max_by_key(|&x| counts[x]).unwrap_or(0);
    board.rows[y].cells[x].outline = Some(Outline::Current);
    copy.rows[y].cells[x].outline = Some(Outline::Current);
    let mut count = 0;
    for &(dx, dy, _) in &SHIFTS[..words.taken] {
        if let Some(cell) = copy.beside(x, y, dx, dy) {
            cell.outline = Some(Outline::Counted);
            count += cell.value;
        }
    }
    words.tell(&mut step, lesson, x, count);
    step.figures = vec![board, copy, words.figure(&lesson.board[y], &sums.next[y])];
    step.key.push((Cell::new(1, Look::Digit), "binary digit"));
    Ok(step)
}

/// Adds eight words as the textbook solution does. Operations on a word of zeros are left out.
fn add_up(y: usize, neighbour_words: &[Line], all: &mut Vec<Words>) {
    let zeros = vec![0; neighbour_words[0].cells.len()];
    let mut words = Words {
        y,
        operation: Operation::Clear,
        taken: 0,
        is_added: true,
        neighbours: zeros.clone(),
        carry: zeros.clone(),
        ones: zeros.clone(),
        twos: zeros.clone(),
        four_or_more: zeros.clone(),
        overflow: zeros.clone(),
        counts: zeros.clone(),
    };
    let mut record = |words: &Words, operation, is_added| {
        all.push(Words { operation, is_added, ..words.clone() });
    };
    record(&words, Operation::Clear, true);
    for line in neighbour_words {
        words.taken += 1;
        words.neighbours.clone_from(&line.cells);
        words.carry.clone_from(&zeros);
        record(&words, Operation::Take, words.neighbours == zeros);
        if words.neighbours == zeros {
            continue;
        }
        words.carry = combine(&words.ones, &words.neighbours, |a, b| a & b);
        record(&words, Operation::Carry, false);
        words.ones = combine(&words.ones, &words.neighbours, |a, b| a ^ b);
        if words.carry != zeros {
            record(&words, Operation::Ones, false);
            words.overflow = combine(&words.twos, &words.carry, |a, b| a & b);
            words.four_or_more = combine(&words.four_or_more, &words.overflow, |a, b| a | b);
            record(&words, Operation::FourOrMore, false);
            words.twos = combine(&words.twos, &words.carry, |a, b| a ^ b);
        }
        words.counts = combine(&words.counts, &words.neighbours, |a, b| a + b);
        record(&words, if words.carry == zeros { Operation::Ones } else { Operation::Twos }, true);
    }
    record(&words, Operation::Rule, true);
    record(&words, Operation::Write, true);
}

fn where_it_is_so(word: &[i8]) -> String {
    let columns: Vec<usize> =
        (1..).zip(word).filter(|(_, bit)| **bit == 1).map(|(x, _)| x).collect();
    match columns[..] {
        [] => "Here that is nowhere.".to_owned(),
        [x] => format!("Here that is in column {x}."),
        _ => format!("Here that is in {} columns.", columns.len()),
    }
}

fn combine(one: &[i8], other: &[i8], operation: fn(i8, i8) -> i8) -> Vec<i8> {
    one.iter().zip(other).map(|(&a, &b)| operation(a, b)).collect()
}

impl Words {
    fn figure(&self, row: &[i8], next: &[i8]) -> Figure {
        let is_done = matches!(self.operation, Operation::Rule | Operation::Write);
        let mut rows = vec![
            Row::new("ones", &self.ones, Look::Digit),
            Row::new("twos", &self.twos, Look::Digit),
            Row::new("four_or_more", &self.four_or_more, Look::Digit),
        ];
        if is_done {
            rows.insert(0, Row::new("this row", row, Look::Old));
            rows.push(Row::new("next", next, Look::New));
        } else {
            rows.insert(0, Row::new("neighbours", &self.neighbours, Look::Old));
            rows.push(Row::new("carry", &self.carry, Look::Digit));
        }
        rows.push(Row::new("as a count", &self.counts, Look::Number));
        let computed = match self.operation {
            Operation::Clear => 1..4,
            Operation::Take => 0..1,
            Operation::Ones => 1..2,
            Operation::Twos => 2..3,
            Operation::FourOrMore => 3..4,
            Operation::Carry | Operation::Rule | Operation::Write => 4..5,
        };
        for cell in rows[computed].iter_mut().flat_map(|row| &mut row.cells) {
            cell.outline = Some(Outline::Computed);
        }
        Figure::loose_rows("The words", rows)
    }

    fn describe_word(&self, lesson: &Lesson) -> String {
        /// A longer word would be read more easily in the figure.
        const MAX_SPELLED_BITS: usize = 8;

        let (dx, dy, _) = SHIFTS[self.taken - 1];
        let row = ["the row above", "this row", "the row below"][(dy + 1) as usize];
        let shift = [", shifted right", "", ", shifted left"][(dx + 1) as usize];
        let spell = |word: &[i8]| word.iter().map(i8::to_string).collect::<String>();
        let mut words = format!("Word {} of 8 is {row}{shift}", self.taken);
        if dx != 0 && self.neighbours.len() <= MAX_SPELLED_BITS {
            let before = spell(&lesson.shifted(self.y, 0, dy));
            words += &format!(": {before} → {}", spell(&self.neighbours));
        }
        let direction = DIRECTIONS[self.taken - 1];
        let effect = if self.is_added { " It is all 0, so it adds nothing." } else { "" };
        format!("{words}. That puts each cell's {direction} neighbour in its column.{effect}")
    }

    /// `count` is that of column `x` among the words that have been taken.
    fn tell(&self, step: &mut Step, lesson: &Lesson, x: usize, count: i8) {
        let y = self.y + 1;
        step.words = match self.operation {
            Operation::Clear => format!(
                "Row {y}. Read down a column, `ones`, `twos` and `four_or_more` are the binary digits \
                 of that cell's count. They start at 0."
            ),
            Operation::Take => self.describe_word(lesson),
            Operation::Carry => format!(
                "AND (`&`) finds where `ones` and `neighbours` are both 1, since 1 + 1 carries. {}",
                where_it_is_so(&self.carry)
            ),
            Operation::Ones => {
                "XOR (`^`) gives 1 where two bits differ, so it adds `neighbours` to \
                                `ones` in every column at once."
                    .to_owned()
            }
            Operation::FourOrMore => format!(
                "Where a carry meets a 1 in `twos`, the count reaches 4, and OR (`|`) notes that. {}",
                where_it_is_so(&self.overflow)
            ),
            Operation::Twos => "XOR (`^`) adds the carry to `twos`.".to_owned(),
            Operation::Rule => {
                "A cell lives if its count is 3, or is 2 and it is alive. Both counts \
                                have `twos` without `four_or_more`."
                    .to_owned()
            }
            Operation::Write => {
                format!(
                    "`next` is written over row {y} of the board. The packed copy keeps the old row."
                )
            }
        };
        let shows_count =
            matches!(self.operation, Operation::Ones | Operation::Twos | Operation::Rule);
        if shows_count && self.is_added {
            let digits = match self.four_or_more[x] {
                0 => format!("{}{} in binary", self.twos[x], self.ones[x]),
                _ => "`four_or_more` is 1".to_owned(),
            };
            let when = if self.operation == Operation::Rule { "" } else { " so far" };
            step.words +=
                &format!(" Column {} has {}{when}: {digits}.", x + 1, live_neighbours(count));
        }
        step.line = match self.operation {
            Operation::Clear => "let mut ones",
            Operation::Take => "let neighbours",
            Operation::Carry => "let carry",
            Operation::Ones => "ones ^=",
            Operation::FourOrMore => "four_or_more |=",
            Operation::Twos => "twos ^=",
            Operation::Rule => "let next",
            Operation::Write => "board[row][column] = (next",
        };
    }
}
