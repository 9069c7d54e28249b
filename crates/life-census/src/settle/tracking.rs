//! Follows a pattern through time, to see which of its cells have to do with each other.
//!
//! Each cell starts with a label of its own, and hands it on to the cells that are born or live on
//! beside it. When two cells come within reach in the same generation, their labels are joined.
//! Cells whose labels end apart have behaved as they would alone. Since time counts, two ships in
//! one lane stay apart, although one flies where the other was.
//!
//! The work is done on *spans* of a row, which are fewer than its cells:
//!
//! ```text
//! ##.#...#..##      three spans: a gap of one cell does not end a span
//! ^^^^   ^  ^^
//! ```

use life_core::{Pattern, Point, Poll, Result};

use crate::cells::{Groups, REACH};
use crate::simulator::Simulator;

/// Tracking adds up the population of each generation. To bound its time, it stops once that sum
/// reaches both `MAX_CELLS_SEEN` and `MAX_POPULATIONS_SEEN` times the first population.
const MAX_CELLS_SEEN: u128 = 1 << 25;
const MAX_POPULATIONS_SEEN: u128 = 64;

pub(crate) struct Tracked {
    /// The first cells of each group of labels, in reading order.
    pub(crate) parts: Vec<Vec<Point>>,
    /// For how long the parts stayed out of each other's reach.
    pub(crate) generations: u64,
}

#[derive(Clone, Copy)]
struct Span {
    y: i64,
    left: i64,
    right: i64,
    label: usize,
}

pub(crate) fn track(
    pattern: &Pattern,
    max_generations: u64,
    simulator: &mut Simulator,
    poll: Poll<'_>,
) -> Result<Tracked> {
    let mut parents = spans_of(pattern);
    let mut labels = Groups::new(parents.len());
    join_within_reach(&parents, &mut labels);

    simulator.load(pattern)?;
    let max_cells_seen = MAX_CELLS_SEEN.max(MAX_POPULATIONS_SEEN * pattern.population());
    let mut cells_seen = 0;
    let mut generations = 0;
    while generations < max_generations && cells_seen < max_cells_seen {
        simulator.advance(1, poll)?;
        let next = simulator.pattern()?;
        let mut children = spans_of(&next);
        inherit_labels(&mut children, &parents, &mut labels);
        join_within_reach(&children, &mut labels);
        parents = children;
        cells_seen += next.population();
        generations += 1;
    }
    drop(parents);
    Ok(Tracked { parts: sort_into_parts(pattern, labels), generations })
}

/// In reading order, and labelled by their places in it.
fn spans_of(pattern: &Pattern) -> Vec<Span> {
    let mut spans: Vec<Span> = Vec::new();
    for cell in pattern.cells() {
        match spans.last_mut() {
            Some(span) if span.y == cell.y && cell.x <= span.right + REACH => span.right = cell.x,
            _ => spans.push(Span { y: cell.y, left: cell.x, right: cell.x, label: spans.len() }),
        }
    }
    spans
}

/// Finds the spans near each of a series of spans that come in reading order.
struct Sweep<'a> {
    rest: &'a [Span],
    /// The row to look in, counted from the span's own, and how far to look to either side.
    dy: i64,
    reach: i64,
}

impl<'a> Sweep<'a> {
    fn near(&mut self, span: Span) -> impl Iterator<Item = &'a Span> + use<'a> {
        let first = Point::new(span.left - self.reach, span.y + self.dy);
        let last = Point::new(span.right + self.reach, span.y + self.dy);
        let is_passed = |other: &&Span| Point::new(other.right, other.y) < first;
        self.rest = &self.rest[self.rest.iter().take_while(is_passed).count()..];
        self.rest.iter().take_while(move |other| Point::new(other.left, other.y) <= last)
    }
}

fn join_within_reach(spans: &[Span], labels: &mut Groups) {
    for dy in -REACH..0 {
        let mut above = Sweep { rest: spans, dy, reach: REACH };
        for &span in spans {
            for other in above.near(span) {
                labels.join(span.label, other.label);
            }
        }
    }
}

/// Every live cell has a parent, since no rule of the plane gives birth in empty space.
fn inherit_labels(children: &mut [Span], parents: &[Span], labels: &mut Groups) {
    let mut rows = [-1, 0, 1].map(|dy| Sweep { rest: parents, dy, reach: 1 });
    for child in children {
        let mut inherited = None;
        for parent in rows.iter_mut().flat_map(|row| row.near(*child)) {
            labels.join(*inherited.get_or_insert(parent.label), parent.label);
        }
        child.label = inherited.expect("a live cell has a parent");
    }
}

fn sort_into_parts(pattern: &Pattern, mut labels: Groups) -> Vec<Vec<Point>> {
    let (part_of_label, part_count) = labels.numbered();
    let mut parts = vec![Vec::new(); part_count];
    let mut cells = pattern.cells().peekable();
    for span in spans_of(pattern) {
        let last = Point::new(span.right, span.y);
        while let Some(cell) = cells.next_if(|&cell| cell <= last) {
            parts[part_of_label[span.label]].push(cell);
        }
    }
    parts
}
