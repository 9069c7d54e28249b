//! Step-by-step lessons that show how each algorithm computes one generation of a small board. They
//! are displayed by `life explain` and by the web playground.
//!
//! There are two kinds of lesson. For `life explain`, this module obtains each algorithm's
//! intermediate states from the engines themselves. For the playground, [`Lesson::step`] traces the
//! example solutions in `docs/solutions`, one cell or operation at a time.

mod bits;
mod by_cell;
mod figure;
mod method;

use std::ops::Range;

use life_engines::io::Document;
use life_engines::{Edges, Error, ErrorKind, Grid, Point, Result, Rule, Topology, check};

pub use figure::{Cell, Figure, Look, Outline, Row, Step};
pub use method::Method;

/// Maximum width and height of a lesson's board, in cells. A row of this width fits in a 100-column
/// terminal even with the widest cell values, such as `-1`.
const MAX_SIDE: u64 = 32;

/// The eight neighbours of a cell, as (x offset, y offset, label), in the order that
/// `bitpacked::textbook` adds them. The label says which row must be shifted, and in which
/// direction, to line that neighbour up with the cell.
const SHIFTS: [(i8, i8, &str); 8] = [
    (-1, -1, "above, shifted right"),
    (0, -1, "above"),
    (1, -1, "above, shifted left"),
    (-1, 0, "this row, shifted right"),
    (1, 0, "this row, shifted left"),
    (-1, 1, "below, shifted right"),
    (0, 1, "below"),
    (1, 1, "below, shifted left"),
];

pub type Rows = Vec<Vec<i8>>;

#[derive(Clone, Debug)]
pub struct Lesson {
    pub board: Rows,
    pub rule: Rule,
    pub edges: Edges,
}

/// A trace of an algorithm that updates the board in place, in two passes.
///
/// The first pass produces `marked`. It writes the temporary value `dies` or `is_born` to each cell
/// that changes. The second pass produces `next`, by converting every cell back to 0 or 1.
/// `decoding` is the formula for that conversion, such as `cell % 2`.
#[derive(Clone, Debug)]
pub struct Marked {
    pub marked: Rows,
    pub next: Rows,
    pub dies: i8,
    pub is_born: i8,
    pub decoding: &'static str,
}

impl Marked {
    /// Returns each value that a cell can have after the first of the two passes, with its meaning.
    pub fn legend(&self) -> [(i8, &'static str); 4] {
        [
            (0, "stays dead"),
            (1, "stays alive"),
            (self.dies, "was alive, and dies"),
            (self.is_born, "was dead, and is born"),
        ]
    }
}

/// A row of values that an algorithm works with, and a label that describes it.
#[derive(Clone, Debug)]
pub struct Line {
    pub cells: Vec<i8>,
    pub label: String,
}

fn line(cells: &[i8], label: impl Into<String>) -> Line {
    Line { cells: cells.to_vec(), label: label.into() }
}

/// A trace of an algorithm that works one row at a time. `rows[y]` lists the intermediate values
/// that it uses to compute row `y`, and `next` is the resulting board.
#[derive(Clone, Debug)]
pub struct RowByRow {
    pub rows: Vec<Vec<Line>>,
    pub next: Rows,
}

impl Lesson {
    /// Creates a lesson for `document`. A pattern on the unbounded plane is placed on a board with
    /// a margin of one dead cell.
    pub fn new(document: Document) -> Result<Self> {
        let document = on_a_board(document)?;
        let config = document.config();
        let (width, height, edges) = check::board(&config)?;
        let mut cells = Grid::new(width, height)?;
        document.pattern().read(Point::ORIGIN, &mut cells);
        Ok(Self { board: cells.to_rows(), rule: config.rule(), edges })
    }

    /// Returns step number `index` of the lesson for `method`, or the last step if `index` is too
    /// large.
    pub fn step(&self, method: Method, index: usize) -> Result<Step> {
        if self.rule != Rule::LIFE || self.edges != Edges::Dead {
            let message = "this lesson is for Conway's rule, B3/S23, with dead edges";
            return Err(Error::new(ErrorKind::Unsupported, message));
        }
        match method {
            Method::Bits => bits::step(self, index),
            _ => by_cell::step(self, method, index),
        }
    }

    /// Returns the number of live neighbours of each cell.
    pub fn counts(&self) -> Rows {
        let count_row = |y| {
            let words = self.neighbour_words(y);
            (0..self.width()).map(|x| words.iter().map(|word| word.cells[x]).sum()).collect()
        };
        (0..self.board.len()).map(count_row).collect()
    }

    /// Returns the intermediate states of the `inplace` engine. It temporarily marks a dying cell
    /// with 2, and a newly born cell with 3.
    pub fn parity_marks(&self) -> Result<Marked> {
        let mut marked = self.board.clone();
        let mut next = self.board.clone();
        life_engines::inplace::first_pass(&mut marked, self.rule, self.edges)?;
        life_engines::inplace::step_with(&mut next, self.rule, self.edges)?;
        Ok(Marked { marked, next, dies: 2, is_born: 3, decoding: "cell % 2" })
    }

    /// Returns the intermediate states of the `inplace-signed` engine. It temporarily marks a dying
    /// cell with -1, and a newly born cell with 2.
    pub fn signed_marks(&self) -> Result<Marked> {
        let mut marked = self.board.clone();
        let mut next = self.board.clone();
        life_engines::inplace::first_pass_signed(&mut marked, self.rule, self.edges)?;
        life_engines::inplace::step_signed_with(&mut next, self.rule, self.edges)?;
        Ok(Marked { marked, next, dies: -1, is_born: 2, decoding: "cell > 0" })
    }

    /// Returns a trace of the `rowbuffer` engine. For each new row, it records the saved copies of
    /// the old rows that the engine reads.
    pub fn remembered_rows(&self) -> Result<RowByRow> {
        let mut next = self.board.clone();
        let mut remembered: Vec<[Vec<i8>; 2]> = Vec::new();
        life_engines::rowbuffer::step_watched(
            &mut next,
            self.rule,
            self.edges,
            |_, above, middle| {
                let copy = |row: &[u8]| row.iter().map(|&cell| cell as i8).collect();
                remembered.push([copy(above), copy(middle)]);
            },
        )?;

        let height = self.board.len();
        let mut rows = Vec::new();
        for (y, [above, middle]) in remembered.iter().enumerate() {
            let above_from = match self.edges.before(y, height) {
                None => "off the board",
                Some(_) => "remembered",
            };
            let below_from = match self.edges.after(y, height) {
                None => "off the board",
                Some(0) => "the first row, remembered",
                Some(_) => "still in the board",
            };
            rows.push(vec![
                line(above, format!("above: {above_from}")),
                line(middle, "this row: remembered"),
                line(&self.shifted(y, 0, 1), format!("below: {below_from}")),
                line(&next[y], format!("-> written over row {}", y + 1)),
            ]);
        }
        Ok(RowByRow { rows, next })
    }

    /// Shows how the `parallel` engine divides the board between two threads. Returns the range of
    /// rows that each thread writes, and the board's next generation.
    pub fn bands(&self) -> Result<(Vec<Range<usize>>, Rows)> {
        let mut next = self.board.clone();
        life_engines::parallel::step_with(&mut next, self.rule, self.edges)?;
        let middle = next.len().div_ceil(2);
        let bands = [0..middle, middle..next.len()].into_iter().filter(|band| !band.is_empty());
        Ok((bands.collect(), next))
    }

    /// Returns a trace of how the `bitpacked` engine adds up neighbours. For each row of the board,
    /// the trace lists eight shifted rows (one per neighbour direction), the binary digits of their
    /// sum, and the row's next generation.
    pub fn added_words(&self) -> Result<RowByRow> {
        let mut next = self.board.clone();
        life_engines::bitpacked::step_with(&mut next, self.rule, self.edges)?;
        let mut rows = Vec::new();
        for (y, counts) in self.counts().iter().enumerate() {
            let bits = |test: fn(i8) -> bool| -> Vec<i8> {
                counts.iter().map(|&count| test(count).into()).collect()
            };
            let mut lines = self.neighbour_words(y);
            if self.rule.is_life_like() {
                lines.push(line(&bits(|count| count & 1 != 0), "= ones"));
                lines.push(line(&bits(|count| count & 2 != 0), "= twos"));
            }
            let how = if self.rule == Rule::LIFE {
                lines.push(line(&bits(|count| count >= 4), "= four_or_more"));
                "twos & !four_or_more & (ones | this row)"
            } else if self.rule.is_life_like() {
                lines.push(line(&bits(|count| count & 4 != 0), "= fours"));
                lines.push(line(&bits(|count| count & 8 != 0), "= eights"));
                "the rule, applied to the sum and this row"
            } else {
                "the rule, applied to the nine lines above"
            };
            lines.push(line(&self.board[y], "this row"));
            lines.push(line(&next[y], format!("-> {how}")));
            rows.push(lines);
        }
        Ok(RowByRow { rows, next })
    }

    fn width(&self) -> usize {
        self.board[0].len()
    }

    fn neighbour_words(&self, y: usize) -> Vec<Line> {
        SHIFTS.iter().map(|&(dx, dy, label)| line(&self.shifted(y, dx, dy), label)).collect()
    }

    /// Returns, for each cell in row `y`, the state of its neighbour at offset (`dx`, `dy`).
    fn shifted(&self, y: usize, dx: i8, dy: i8) -> Vec<i8> {
        let beside = |at: usize, step: i8, len: usize| match step {
            ..0 => self.edges.before(at, len),
            0 => Some(at),
            1.. => self.edges.after(at, len),
        };
        let neighbour = |x| {
            let row = beside(y, dy, self.board.len())?;
            Some(self.board[row][beside(x, dx, self.width())?])
        };
        (0..self.width()).map(|x| neighbour(x).unwrap_or(0)).collect()
    }
}

fn on_a_board(document: Document) -> Result<Document> {
    let topology = document.config().topology();
    let (width, height) = match (topology, document.pattern().bounds()) {
        (Topology::Plane, Some(live)) => (live.width() + 2, live.height() + 2),
        (Topology::Plane, None) => (3, 3),
        _ => (topology.extent().width(), topology.extent().height()),
    };
    if width.max(height) > MAX_SIDE {
        let message = format!(
            "the board is {width} wide and {height} high, which is too large to read; \
             the limit is {MAX_SIDE}x{MAX_SIDE}"
        );
        return Err(Error::new(ErrorKind::OutOfRange, message));
    }
    if topology != Topology::Plane {
        return Ok(document);
    }
    let edges = Edges::Dead;
    document.placed_on(Topology::Board { width: width as usize, height: height as usize, edges })
}
