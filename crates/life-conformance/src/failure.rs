//! The report of a failed check.

use std::collections::HashSet;
use std::fmt::{self, Write};

use life_core::{Point, Rect, Topology};

use crate::case::{Call, Case, Mismatch};
use crate::model::in_reading_order;

/// Radius, in cells, of the area that a failure report draws around the first wrong cell.
const REACH: i64 = 35;

/// A case in which the code under test differs from the reference implementation, shrunk to a
/// minimal example.
///
/// Printing it shows the input, the expected cells and the actual cells side by side.
#[derive(Clone)]
pub struct Failure {
    report: String,
    input: Option<Vec<Vec<i32>>>,
}

impl Failure {
    pub(crate) fn new(subject: &str, case: &Case, mismatch: &Mismatch) -> Self {
        let mut report = String::new();
        describe(&mut report, subject, case, mismatch).expect("writing to a String cannot fail");
        Self { report, input: None }
    }

    pub(crate) fn with_input(self, input: Vec<Vec<i32>>) -> Self {
        Self { input: Some(input), ..self }
    }

    /// Returns the input board on which the checked step function failed. Returns `None` if the
    /// check was of an engine rather than a step function.
    pub fn input(&self) -> Option<&[Vec<i32>]> {
        self.input.as_deref()
    }
}

pub(crate) fn rows_and_columns(width: usize, height: usize) -> String {
    let plural = |count: usize| if count == 1 { "" } else { "s" };
    format!("{height} row{} and {width} column{}", plural(height), plural(width))
}

fn describe(out: &mut String, subject: &str, case: &Case, mismatch: &Mismatch) -> fmt::Result {
    let topology = case.config.topology();
    writeln!(out, "{subject} differs from the reference: {}", mismatch.what)?;
    writeln!(out, "found by: {}", case.name)?;
    let rule = case.config.rule();
    match topology {
        Topology::Board { width, height, edges } => {
            let size = rows_and_columns(width, height);
            writeln!(out, "smallest failing case: {size}, {edges} edges, {rule}")?;
        }
        _ => writeln!(out, "smallest failing case: {topology}, {rule}")?,
    }
    let calls = match &case.calls[..mismatch.calls_made] {
        // If the only call was an advance by one generation, do not list it. That is what a reader
        // of the report assumes by default.
        [Call::Advance(1)] => &[],
        calls => calls,
    };
    for call in calls {
        match call {
            Call::Load(cells, at) => {
                writeln!(out, "  then load {} cells at generation {at}", cells.len())
            }
            Call::Advance(generations) => writeln!(out, "  then advance by {generations}"),
            other => writeln!(out, "  then {other:?}"),
        }?;
    }

    let mut panels = vec![("input", case.start.iter().copied().collect::<HashSet<_>>())];
    let mut focus = case.start.first().copied().unwrap_or_default();
    if let Some([expected, actual]) = &mismatch.cells {
        let [expected, actual] =
            [expected, actual].map(|cells| cells.iter().copied().collect::<HashSet<_>>());
        if let Some(&wrong) =
            in_reading_order(expected.symmetric_difference(&actual).copied()).first()
        {
            let state = if expected.contains(&wrong) { "alive" } else { "dead" };
            writeln!(
                out,
                "first wrong cell: row {}, column {}, which should be {state}",
                wrong.y, wrong.x
            )?;
            focus = wrong;
        }
        panels.extend([("expected", expected), ("actual", actual)]);
    }

    let corner = |by: i64| Point::new(focus.x.saturating_add(by), focus.y.saturating_add(by));
    let near = Rect::spanning(corner(-REACH), corner(REACH));
    let live = panels.iter().flat_map(|(_, cells)| cells).filter(|&&cell| near.contains(cell));
    let area = match topology {
        Topology::Plane => live.map(|&cell| Rect::spanning(cell, cell)).reduce(Rect::union),
        // Extend the area to include `focus`, because a faulty engine may report a cell off the
        // board.
        _ => topology.extent().union(Rect::spanning(focus, focus)).intersection(near),
    };
    match area {
        Some(area) => draw(out, area, &panels),
        None => Ok(()),
    }
}

fn draw(out: &mut String, area: Rect, panels: &[(&str, HashSet<Point>)]) -> fmt::Result {
    let (first, last) = (area.origin(), area.last());
    let width = (area.width() as usize).max("expected".len()) + 3;
    let mut line = |texts: Vec<String>| {
        let columns: String = texts.iter().map(|text| format!("{text:width$}")).collect();
        write!(out, "\n  {}", columns.trim_end())
    };
    line(panels.iter().map(|(title, _)| title.to_string()).collect())?;
    for y in first.y..=last.y {
        let row = |cells: &HashSet<Point>| {
            (first.x..=last.x)
                .map(|x| if cells.contains(&Point::new(x, y)) { '1' } else { '0' })
                .collect()
        };
        line(panels.iter().map(|(_, cells)| row(cells)).collect())?;
    }
    if first == Point::ORIGIN { Ok(()) } else { write!(out, "\n  (the pictures start at {first})") }
}

impl fmt::Display for Failure {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.report)
    }
}

/// Formats like `Display`, so that a failed `unwrap` prints the readable report, with its drawings
/// of the boards.
impl fmt::Debug for Failure {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl std::error::Error for Failure {}
