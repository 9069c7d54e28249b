//! The text and figures for one step of a lesson, which walks through how an algorithm computes a
//! generation. In the displayed text, rows and columns are numbered from 1, as in error messages.

use super::Method;

#[derive(Clone, Debug)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
pub struct Step {
    pub index: usize,
    /// The index of the last step in this lesson.
    pub last: usize,
    pub idea: &'static str,
    pub cost: &'static str,
    pub words: String,
    /// The lines of the lesson's example code that run in this step. The code is available in
    /// several programming languages, so each line is identified by a fragment of its text, such as
    /// `ones ^= `. Each fragment occurs on exactly one line in each language.
    pub lines: Vec<&'static str>,
    /// The figures to display: whole boards first, followed by any groups of individual rows.
    pub figures: Vec<Figure>,
    /// The legend: a sample of each cell style, with its meaning in this step.
    pub key: Vec<(Cell, &'static str)>,
}

#[derive(Clone, Debug)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
pub struct Figure {
    pub title: &'static str,
    pub is_board: bool,
    pub rows: Vec<Row>,
}

#[derive(Clone, Debug)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
pub struct Row {
    pub label: String,
    pub cells: Vec<Cell>,
}

#[derive(Clone, Debug)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
pub struct Cell {
    pub value: i8,
    pub look: Look,
    pub outline: Option<Outline>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize), serde(rename_all = "lowercase"))]
pub enum Look {
    /// A cell (0 or 1) of the old generation.
    Old,
    /// A cell (0 or 1) of the new generation that has already been written.
    New,
    /// A live cell that will die. The in-place algorithm has temporarily given it a special value,
    /// which records both its old and its new state.
    Dies,
    /// A dead cell that will be born. The in-place algorithm has temporarily given it a special
    /// value, which records both its old and its new state.
    Born,
    /// A cell whose new value is wrong, because the naive algorithm counted neighbours that it had
    /// already overwritten.
    Wrong,
    /// A cell of the new generation that has not been written yet.
    Blank,
    /// A bit that is not a cell, such as a carry bit in the lesson on bitwise counting.
    Digit,
    /// A neighbour count, shown as an ordinary number.
    Number,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize), serde(rename_all = "lowercase"))]
pub enum Outline {
    /// The cell that is being processed.
    Current,
    /// A neighbour that was counted for the current cell.
    Counted,
    /// A value that was computed in this step.
    Computed,
}

impl Step {
    /// Creates a lesson step with no figures yet. Its initial text is a summary of how the
    /// algorithm `method` works.
    pub(super) fn new(method: Method, index: usize, last: usize) -> Self {
        Self {
            index,
            last,
            idea: method.idea(),
            cost: method.cost(),
            words: method.idea().to_owned(),
            lines: Vec::new(),
            figures: Vec::new(),
            key: vec![(Cell::new(1, Look::Old), "old"), (Cell::new(1, Look::New), "new")],
        }
    }
}

impl Cell {
    pub(super) fn new(value: i8, look: Look) -> Self {
        Self { value, look, outline: None }
    }
}

impl Row {
    pub(super) fn new(label: impl Into<String>, values: &[i8], look: Look) -> Self {
        let cells = values.iter().map(|&value| Cell::new(value, look)).collect();
        Self { label: label.into(), cells }
    }

    pub(super) fn outline_as_computed(&mut self) {
        for cell in &mut self.cells {
            cell.outline = Some(Outline::Computed);
        }
    }
}

impl Figure {
    pub(super) fn board(title: &'static str, rows: &[Vec<i8>], look: Look) -> Self {
        let numbered = (1..).zip(rows).map(|(y, row)| Row::new(format!("{y}"), row, look));
        Self { title, is_board: true, rows: numbered.collect() }
    }

    pub(super) fn loose_rows(title: &'static str, rows: Vec<Row>) -> Self {
        Self { title, is_board: false, rows }
    }

    pub(super) fn set_row(&mut self, y: usize, values: &[i8], look: Look) {
        self.rows[y].cells = values.iter().map(|&value| Cell::new(value, look)).collect();
    }

    /// Returns the cell at the offset (dx, dy) from (x, y), if there is one.
    pub(super) fn beside(&mut self, x: usize, y: usize, dx: i8, dy: i8) -> Option<&mut Cell> {
        let row = self.rows.get_mut(y.checked_add_signed(dy.into())?)?;
        row.cells.get_mut(x.checked_add_signed(dx.into())?)
    }
}

pub(super) fn live_neighbours(count: i8) -> String {
    format!("{count} live neighbour{}", if count == 1 { "" } else { "s" })
}

/// Describes whether a cell lives or dies, and names the rule of Life that decides it.
pub(super) fn fate(was_alive: bool, neighbours: i8) -> &'static str {
    match (was_alive, neighbours) {
        (true, ..2) => "dies of underpopulation (fewer than 2)",
        (true, 2 | 3) => "survives (2 or 3)",
        (true, _) => "dies of overpopulation (more than 3)",
        (false, 3) => "is born by reproduction (exactly 3)",
        (false, _) => "stays dead (reproduction needs exactly 3)",
    }
}
