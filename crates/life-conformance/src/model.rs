//! What an engine should hold after each call.

use std::collections::HashSet;

use life_core::{Config, Edges, Point, Topology};

use crate::reference::{step_board, step_plane};

pub(crate) struct Model {
    config: Config,
    /// The cells of a board.
    bytes: Vec<u8>,
    /// The live cells of the plane.
    live: HashSet<Point>,
    pub(crate) generation: u64,
}

impl Model {
    pub(crate) fn new(config: &Config, cells: &[Point]) -> Self {
        let len = if let Topology::Board { width, height, .. } = config.topology() {
            width * height
        } else {
            0
        };
        let mut model = Self {
            config: config.clone(),
            bytes: vec![0; len],
            live: HashSet::new(),
            generation: 0,
        };
        cells.iter().for_each(|&cell| model.set(cell, true));
        model
    }

    /// Whether a cell can live at `point`.
    pub(crate) fn has(&self, Point { x, y }: Point) -> bool {
        match self.config.topology() {
            Topology::Board { width, height, .. } => {
                (0..width as i64).contains(&x) && (0..height as i64).contains(&y)
            }
            _ => x.unsigned_abs().max(y.unsigned_abs()) <= 1 << 62,
        }
    }

    /// Where the cells of a brush land: a torus wraps them, and refuses a brush larger than itself.
    pub(crate) fn land(&self, brush: &[Point]) -> Option<Vec<Point>> {
        let Topology::Board { width, height, edges: Edges::Wrap } = self.config.topology() else {
            return Some(brush.to_vec());
        };
        let (width, height) = (width as i64, height as i64);
        let fits_with = |a: &Point| brush.iter().all(|b| b.x - a.x < width && b.y - a.y < height);
        if !brush.iter().all(fits_with) {
            return None;
        }
        let wrapped =
            |cell: &Point| Point::new(cell.x.rem_euclid(width), cell.y.rem_euclid(height));
        Some(brush.iter().map(wrapped).collect())
    }

    pub(crate) fn set(&mut self, point: Point, alive: bool) {
        match self.config.topology() {
            _ if !self.has(point) => {}
            Topology::Board { width, .. } => {
                self.bytes[point.y as usize * width + point.x as usize] = alive.into()
            }
            _ if alive => drop(self.live.insert(point)),
            _ => drop(self.live.remove(&point)),
        }
    }

    /// The live cells in reading order.
    pub(crate) fn cells(&self) -> Vec<Point> {
        let Topology::Board { width, .. } = self.config.topology() else {
            return in_reading_order(self.live.iter().copied());
        };
        let live = (0..self.bytes.len()).filter(|&i| self.bytes[i] == 1);
        live.map(|i| Point::new((i % width) as i64, (i / width) as i64)).collect()
    }

    /// Advances to `target`. Returns false, and stops short, if a cell would leave the plane.
    pub(crate) fn advance_to(&mut self, target: u64) -> bool {
        /// Longer runs are those of a periodic pattern, and skip whole periods.
        const LONG: u64 = 10_000;
        let start = (target - self.generation > LONG).then(|| (self.generation, self.cells()));
        while self.generation < target {
            if !self.step() {
                return false;
            }
            if let Some((since, cells)) = &start {
                self.skip_periods(self.generation - since, cells, target);
            }
        }
        true
    }

    fn step(&mut self) -> bool {
        if let Topology::Board { width, edges, .. } = self.config.topology() {
            step_board(&self.bytes.clone(), &mut self.bytes, width, self.config.rule(), edges);
        } else {
            let next = step_plane(&self.live, self.config.rule());
            if !next.iter().all(|&cell| self.has(cell)) {
                return false;
            }
            self.live = next;
        }
        self.generation += 1;
        true
    }

    fn skip_periods(&mut self, period: u64, before: &[Point], target: u64) {
        let now = self.cells();
        let (dx, dy) = match (before.first(), now.first()) {
            (Some(a), Some(b)) if self.bytes.is_empty() => {
                (b.x.wrapping_sub(a.x), b.y.wrapping_sub(a.y))
            }
            _ => (0, 0),
        };
        let moved = |cell: &Point, times: i64| {
            Point::new(cell.x.wrapping_add(dx * times), cell.y.wrapping_add(dy * times))
        };
        if before.iter().map(|cell| moved(cell, 1)).eq(now.iter().copied()) {
            let periods = (target - self.generation) / period;
            self.live = self.live.iter().map(|cell| moved(cell, periods as i64)).collect();
            self.generation += periods * period;
        }
    }
}

pub(crate) fn in_reading_order(cells: impl IntoIterator<Item = Point>) -> Vec<Point> {
    let mut cells: Vec<_> = cells.into_iter().collect();
    cells.sort_unstable();
    cells.dedup();
    cells
}
