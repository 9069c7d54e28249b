//! The [`Model`], which tracks the state that the engine under test should have after each call. It
//! computes that state with the simple reference implementation.

use std::collections::BTreeSet;

use life_core::{Config, Edges, Grid, Pattern, Point, Rect, Rule, Topology};

use crate::cache::{self, Outcome, Run};
use crate::reference::{step_board, step_plane};

/// Maximum number of generations that the model steps one by one. To advance further, the pattern
/// must be periodic, so that the model can skip whole periods.
pub(crate) const LONGEST_STEPPED_RUN: u64 = 10_000;

pub(crate) struct Model {
    rule: Rule,
    universe: Universe,
    pub(crate) generation: u64,
}

#[derive(Clone, PartialEq, Eq, Hash)]
pub(crate) enum Universe {
    Board { width: usize, height: usize, edges: Edges, bytes: Vec<u8> },
    Plane { live: BTreeSet<Point> },
}

impl Universe {
    /// Returns the number of bytes used to store the cells.
    pub(crate) fn bytes(&self) -> usize {
        match self {
            Self::Board { bytes, .. } => bytes.len(),
            Self::Plane { live } => live.len() * size_of::<Point>(),
        }
    }
}

impl Model {
    pub(crate) fn new(config: &Config, cells: &[Point]) -> Self {
        let universe = match config.topology() {
            Topology::Board { width, height, edges } => {
                Universe::Board { width, height, edges, bytes: vec![0; width * height] }
            }
            _ => Universe::Plane { live: BTreeSet::new() },
        };
        let mut model = Self { rule: config.rule(), universe, generation: 0 };
        for &cell in cells {
            model.set(cell, true);
        }
        model
    }

    /// Returns `true` if the point is on the board, or within the coordinate range of the plane.
    pub(crate) fn has(&self, Point { x, y }: Point) -> bool {
        match self.universe {
            Universe::Board { width, height, .. } => {
                (0..width as i64).contains(&x) && (0..height as i64).contains(&y)
            }
            Universe::Plane { .. } => within_plane(Point { x, y }),
        }
    }

    /// Wraps the cells in `brush` around the edges of a torus, ready for drawing or erasing them.
    /// Returns `None` if their bounding box is wider or taller than the torus. If the universe is
    /// not a torus, returns the cells unchanged.
    pub(crate) fn wrap(&self, brush: &[Point]) -> Option<Vec<Point>> {
        let Universe::Board { width, height, edges: Edges::Wrap, .. } = self.universe else {
            return Some(brush.to_vec());
        };
        let (width, height) = (width as i64, height as i64);
        let live = bounding_box(brush);
        if live.is_some_and(|live| live.width() > width as u64 || live.height() > height as u64) {
            return None;
        }
        let wrapped =
            |cell: &Point| Point::new(cell.x.rem_euclid(width), cell.y.rem_euclid(height));
        Some(brush.iter().map(wrapped).collect())
    }

    pub(crate) fn set(&mut self, point: Point, alive: bool) {
        if !self.has(point) {
            return;
        }
        match &mut self.universe {
            Universe::Board { width, bytes, .. } => {
                bytes[point.y as usize * *width + point.x as usize] = alive.into();
            }
            Universe::Plane { live } => {
                if alive {
                    live.insert(point);
                } else {
                    live.remove(&point);
                }
            }
        }
    }

    /// Returns the live cells in row-major order.
    pub(crate) fn cells(&self) -> Vec<Point> {
        match &self.universe {
            Universe::Board { width, bytes, .. } => {
                let live = (0..bytes.len()).filter(|&i| bytes[i] == 1);
                live.map(|i| Point::new((i % width) as i64, (i / width) as i64)).collect()
            }
            Universe::Plane { live } => live.iter().copied().collect(),
        }
    }

    /// Returns the cells as a grid, or `None` on the plane.
    pub(crate) fn grid(&self) -> Option<Grid> {
        let Universe::Board { width, height, bytes, .. } = &self.universe else { return None };
        Some(Grid::from_flat(bytes, *width, *height).expect("the model holds a valid board"))
    }

    pub(crate) fn pattern(&self) -> Pattern {
        let pattern = match self.grid() {
            Some(grid) => Pattern::from_grid(Point::ORIGIN, grid),
            None => Pattern::from_cells(self.cells()),
        };
        pattern.expect("the model's cells are within range")
    }

    pub(crate) fn population(&self) -> u128 {
        match &self.universe {
            Universe::Board { bytes, .. } => {
                bytes.iter().filter(|&&cell| cell == 1).count() as u128
            }
            Universe::Plane { live } => live.len() as u128,
        }
    }

    /// Returns the bounding box of the live cells.
    pub(crate) fn bounds(&self) -> Option<Rect> {
        let Universe::Board { width, bytes, .. } = &self.universe else {
            return bounding_box(&self.cells());
        };
        let row_bounds = (0..).zip(bytes.chunks(*width)).filter_map(|(y, row)| {
            let first = row.iter().position(|&cell| cell == 1)?;
            let last = row.iter().rposition(|&cell| cell == 1)?;
            Some(Rect::spanning(Point::new(first as i64, y), Point::new(last as i64, y)))
        });
        row_bounds.reduce(Rect::union)
    }

    /// Advances to generation `target`, and returns `true`. Stops early and returns `false` if a
    /// live cell would exceed the plane's coordinate limit.
    pub(crate) fn advance_to(&mut self, target: u64) -> bool {
        let generations = target - self.generation;
        let run = Run { start: self.universe.clone(), rule: self.rule, generations };
        let outcome = cache::get_or_compute(run, |run| {
            let mut model = Self { rule: run.rule, universe: run.start.clone(), generation: 0 };
            model.step_until(run.generations);
            Outcome { end: model.universe, generations: model.generation }
        });
        self.universe = outcome.end;
        self.generation += outcome.generations;
        self.generation == target
    }

    fn step_until(&mut self, target: u64) {
        let start = self.generation;
        let is_long = target - start > LONGEST_STEPPED_RUN;
        let cells_at_start = if is_long { Some(self.cells()) } else { None };
        while self.generation < target && self.step() {
            if let Some(cells) = &cells_at_start {
                self.skip_periods(self.generation - start, cells, target);
            }
        }
    }

    /// Advances by one generation, and returns `true`. Changes nothing and returns `false` if a
    /// live cell would exceed the plane's coordinate limit.
    fn step(&mut self) -> bool {
        match &mut self.universe {
            Universe::Board { width, edges, bytes, .. } => {
                step_board(&bytes.clone(), bytes, *width, self.rule, *edges);
            }
            Universe::Plane { live } => {
                let next = step_plane(live, self.rule);
                if !next.iter().copied().all(within_plane) {
                    return false;
                }
                *live = next;
            }
        }
        self.generation += 1;
        true
    }

    fn skip_periods(&mut self, period: u64, before: &[Point], target: u64) {
        let now = self.cells();
        // On the unbounded plane, the pattern may repeat at a new position, so measure how far its
        // first cell has moved. On a finite board, only a repeat at the same position counts.
        let on_plane = matches!(self.universe, Universe::Plane { .. });
        let (dx, dy) = match (before.first(), now.first()) {
            (Some(a), Some(b)) if on_plane => (b.x.wrapping_sub(a.x), b.y.wrapping_sub(a.y)),
            _ => (0, 0),
        };
        let moved = |cell: &Point, times: i64| {
            Point::new(cell.x.wrapping_add(dx * times), cell.y.wrapping_add(dy * times))
        };
        if before.iter().map(|cell| moved(cell, 1)).eq(now.iter().copied()) {
            let periods = (target - self.generation) / period;
            if let Universe::Plane { live } = &mut self.universe {
                *live = live.iter().map(|cell| moved(cell, periods as i64)).collect();
            }
            self.generation += periods * period;
        }
    }
}

fn bounding_box(cells: &[Point]) -> Option<Rect> {
    cells.iter().map(|&cell| Rect::spanning(cell, cell)).reduce(Rect::union)
}

fn within_plane(cell: Point) -> bool {
    cell.x.unsigned_abs().max(cell.y.unsigned_abs()) <= 1 << 62
}

pub(crate) fn in_reading_order(cells: impl IntoIterator<Item = Point>) -> Vec<Point> {
    let mut cells: Vec<_> = cells.into_iter().collect();
    cells.sort_unstable();
    cells.dedup();
    cells
}
