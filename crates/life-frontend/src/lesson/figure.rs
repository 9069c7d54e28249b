//! The contents of one step of a lesson. Its text counts rows and columns from 1, as errors do.

use super::Method;

#[derive(Clone, Debug)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
pub struct Step {
    pub index: usize,
    /// The index of the method's last step.
    pub last: usize,
    pub idea: &'static str,
    pub cost: &'static str,
    pub words: String,
    /// The lines of the solution that run in this step. Each is given as a fragment that occurs
    /// on exactly one line, in every language.
    pub lines: Vec<&'static str>,
    /// The boards first, and then any loose rows.
    pub figures: Vec<Figure>,
    /// Each kind of cell, and what it means in this step.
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
    /// A 0 or a 1 of the old generation.
    Old,
    /// A 0 or a 1 that has been written.
    New,
    /// The mark of a cell that was alive.
    Dies,
    /// The mark of a cell that was dead.
    Born,
    /// A written cell that is not the right one.
    Wrong,
    /// A cell of a new board that has not been written yet.
    Blank,
    /// A binary digit that is not a cell.
    Digit,
    /// A sum as an ordinary number.
    Number,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize), serde(rename_all = "lowercase"))]
pub enum Outline {
    /// The cell whose turn it is.
    Current,
    /// One of the neighbours that were counted for it.
    Counted,
    /// A digit that this step has computed.
    Computed,
}

impl Step {
    /// Creates a step that states the method's idea, and has no figures yet.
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

/// Describes the fate of a cell, and names the rule that decides it.
pub(super) fn fate(was_alive: bool, neighbours: i8) -> &'static str {
    match (was_alive, neighbours) {
        (true, ..2) => "dies of underpopulation (fewer than 2)",
        (true, 2 | 3) => "survives (2 or 3)",
        (true, _) => "dies of overpopulation (more than 3)",
        (false, 3) => "is born by reproduction (exactly 3)",
        (false, _) => "stays dead (reproduction needs exactly 3)",
    }
}
