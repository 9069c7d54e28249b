//! What an engine should hold after each call.

use std::collections::HashSet;

use life_core::{Config, Edges, Point, Rect, Rule, Topology};

use crate::reference::{step_board, step_plane};

/// The most generations that are stepped one by one. A case with more must have a periodic
/// pattern, so that the model can skip whole periods.
pub(crate) const LONGEST_STEPPED_RUN: u64 = 10_000;

pub(crate) struct Model {
    rule: Rule,
    universe: Universe,
    pub(crate) generation: u64,
}

enum Universe {
    Board { width: usize, height: usize, edges: Edges, bytes: Vec<u8> },
    Plane { live: HashSet<Point> },
}

impl Model {
    pub(crate) fn new(config: &Config, cells: &[Point]) -> Self {
        let universe = match config.topology() {
            Topology::Board { width, height, edges } => {
                Universe::Board { width, height, edges, bytes: vec![0; width * height] }
            }
            _ => Universe::Plane { live: HashSet::new() },
        };
        let mut model = Self { rule: config.rule(), universe, generation: 0 };
        for &cell in cells {
            model.set(cell, true);
        }
        model
    }

    /// Whether a cell can live at `point`.
    pub(crate) fn has(&self, Point { x, y }: Point) -> bool {
        match self.universe {
            Universe::Board { width, height, .. } => {
                (0..width as i64).contains(&x) && (0..height as i64).contains(&y)
            }
            Universe::Plane { .. } => within_plane(Point { x, y }),
        }
    }

    /// Where the cells of a brush land: a torus wraps them, and refuses a brush larger than itself.
    pub(crate) fn land(&self, brush: &[Point]) -> Option<Vec<Point>> {
        let Universe::Board { width, height, edges: Edges::Wrap, .. } = self.universe else {
            return Some(brush.to_vec());
        };
        let (width, height) = (width as i64, height as i64);
        let live = brush.iter().map(|&cell| Rect::spanning(cell, cell)).reduce(Rect::union);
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

    /// The live cells in reading order.
    pub(crate) fn cells(&self) -> Vec<Point> {
        match &self.universe {
            Universe::Board { width, bytes, .. } => {
                let live = (0..bytes.len()).filter(|&i| bytes[i] == 1);
                live.map(|i| Point::new((i % width) as i64, (i / width) as i64)).collect()
            }
            Universe::Plane { live } => in_reading_order(live.iter().copied()),
        }
    }

    /// Advances to `target`. Returns false, and stops short, if a cell would leave the plane.
    pub(crate) fn advance_to(&mut self, target: u64) -> bool {
        let start = self.generation;
        let is_long = target - start > LONGEST_STEPPED_RUN;
        let cells_at_start = if is_long { Some(self.cells()) } else { None };
        while self.generation < target {
            if !self.step() {
                return false;
            }
            if let Some(cells) = &cells_at_start {
                self.skip_periods(self.generation - start, cells, target);
            }
        }
        true
    }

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
        // Only on the plane may the pattern have moved.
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

fn within_plane(cell: Point) -> bool {
    cell.x.unsigned_abs().max(cell.y.unsigned_abs()) <= 1 << 62
}

pub(crate) fn in_reading_order(cells: impl IntoIterator<Item = Point>) -> Vec<Point> {
    let mut cells: Vec<_> = cells.into_iter().collect();
    cells.sort_unstable();
    cells.dedup();
    cells
}
