//! Simulates a pattern to find out which of its cells interact.
//!
//! Each live cell starts with a unique label, and passes it on to the adjacent live cells of the
//! next generation. When two cells are close enough to share a neighbour in the same generation,
//! their labels are merged. Groups whose labels are never merged have evolved as they would in
//! isolation. Since only cells of the same generation are compared, two spaceships on the same path
//! remain separate, although one moves through positions that the other has occupied.
//!
//! For speed, each label is assigned to a horizontal run of nearby cells, called a *span*, instead
//! of to an individual cell:
//!
//! ```text
//! ##.#...#..##      three spans: a gap of one cell does not end a span
//! ^^^^   ^  ^^
//! ```

use life_core::{Pattern, Point, Poll, Result};

use crate::cells::{REACH, UnionFind};
use crate::simulator::Simulator;

/// Limit on the work of finding which cells interact. Work is the number of live cells, summed over
/// all simulated generations. For a large pattern, the limit is raised to `MAX_POPULATIONS_SEEN`
/// times the initial population.
const MAX_CELLS_SEEN: u128 = 1 << 25;
const MAX_POPULATIONS_SEEN: u128 = 64;

pub(crate) struct Tracked {
    /// The starting pattern, split into parts that did not interact with each other in the
    /// simulation. The cells of each part are in row-major order.
    pub(crate) parts: Vec<Vec<Point>>,
    /// Number of generations that were simulated. The parts did not interact during this time.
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
    let mut labels = UnionFind::new(parents.len());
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

/// Splits the pattern into horizontal runs of nearby live cells, and returns them in row-major
/// order. The `label` of each run is its index in the result.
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

/// A cursor that searches a sorted list of spans for those near a given span. A span is a
/// horizontal run of nearby live cells. The cursor only moves forwards, so queries must come in
/// row-major order.
struct Sweep<'a> {
    rest: &'a [Span],
    /// The row to search, relative to the row of the span passed to `near`. For example, -1 is the
    /// row above.
    dy: i64,
    /// Number of columns to search beyond each end of the span passed to `near`.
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

fn join_within_reach(spans: &[Span], labels: &mut UnionFind) {
    for dy in -REACH..0 {
        let mut above = Sweep { rest: spans, dy, reach: REACH };
        for &span in spans {
            for other in above.near(span) {
                labels.join(span.label, other.label);
            }
        }
    }
}

/// Records which live cells descend from which, by passing labels from one generation, `parents`,
/// to the next, `children`. Each [`Span`] is a horizontal run of live cells. Its label identifies a
/// group of cells that have interacted.
///
/// Each child takes the label of a parent that it touches, and the labels of all such parents are
/// merged. Every child touches a parent, because on the unbounded plane no supported rule lets a
/// cell be born without live neighbours.
fn inherit_labels(children: &mut [Span], parents: &[Span], labels: &mut UnionFind) {
    let mut rows = [-1, 0, 1].map(|dy| Sweep { rest: parents, dy, reach: 1 });
    for child in children {
        let mut inherited = None;
        for parent in rows.iter_mut().flat_map(|row| row.near(*child)) {
            labels.join(*inherited.get_or_insert(parent.label), parent.label);
        }
        child.label = inherited.expect("a live cell has a parent");
    }
}

fn sort_into_parts(pattern: &Pattern, mut labels: UnionFind) -> Vec<Vec<Point>> {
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
