//! Chooses between a dense engine and `sparse` on a board.
//!
//! A *dense* engine, such as `bitpacked`, takes the same time for every generation. `sparse` takes
//! time only for the tiles that change, but is slower for reads and edits. The policy records how
//! the engine is used, and at each periodic *review* estimates the cost of that usage in both
//! engines. No trial run is needed: the cost of a dense engine is known, and a
//! [survey](super::survey) predicts the cost of `sparse`.
//!
//! All costs are in ticks of about a millisecond.

use life_core::internal::cost::{
    BYTES_PER_TILE, Costs, EDGE_VISITS, TILE_MARGIN, TILE_SIDE, ticks,
};
use life_core::{Config, Engine, Factory};

use super::survey::Survey;
use crate::auto::budget::{Budget, CLEAR_WIN, FRACTION, OPENING_BALANCE};

/// Minimum work between reviews of the choice of engine, in ticks. The actual interval grows with
/// the work since the last switch, so reviews become rarer while they change nothing.
const MIN_REVIEW_INTERVAL: f64 = 4.0;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Choice {
    Dense,
    Sparse,
}

impl Choice {
    pub(super) fn other(self) -> Self {
        if self == Self::Dense { Self::Sparse } else { Self::Dense }
    }
}

/// The caller's use of the engine since the last review.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Usage {
    pub(super) generations: f64,
    /// Ticks that the current engine spent on `generations`.
    pub(super) stepping: f64,
    pub(super) cells_read: f64,
    pub(super) tiles_written: f64,
    /// Number of edits made in a generation that `sparse` does not store (it stores every fourth).
    /// Each such edit makes `sparse` step every tile twice.
    pub(super) unaligned_edits: f64,
}

#[derive(Clone, Debug)]
pub(super) struct Policy {
    pub(super) current: Choice,
    pub(super) usage: Usage,
    costs: Costs,
    cells: f64,
    tiles: f64,
    /// The cost of one generation in the dense engine.
    pub(super) dense_generation: f64,
    /// Mean cost of stepping one tile of this board by four generations in `sparse`, allowing for
    /// the more expensive edge tiles.
    visit: f64,
    /// Maximum number of tiles that fit in the memory limit of `sparse`.
    max_tiles: f64,
    work_since_switch: f64,
    surveys: u64,
}

impl Policy {
    pub(super) fn new(config: &Config, dense: Option<&Factory>, sparse_memory: u64) -> Self {
        let board = config.topology().extent();
        let costs = Costs::of(config.rule());
        let cells = board.width() as f64 * board.height() as f64;
        let sides =
            [board.width(), board.height()].map(|side| side.div_ceil(TILE_SIDE as u64) as f64);
        let inner_fraction: f64 = sides.iter().map(|side| (side - 2.0).max(0.0) / side).product();
        let is_packed = dense.is_some_and(|dense| dense.name() == "bitpacked");
        Self {
            current: Choice::Dense,
            usage: Usage::default(),
            costs,
            cells,
            tiles: sides.iter().product(),
            dense_generation: ticks(
                cells,
                if is_packed { costs.packed_cell } else { costs.byte_cell },
            ),
            visit: ticks(1.0 + (1.0 - inner_fraction) * EDGE_VISITS as f64, costs.tile_visit),
            max_tiles: sparse_memory as f64 / BYTES_PER_TILE as f64,
            work_since_switch: 0.0,
            surveys: 0,
        }
    }

    /// Returns the engine into which to load a pattern of `population` live cells.
    ///
    /// `sparse` is chosen if it would be faster even with every live cell in a separate active
    /// tile. An empty board is probably about to be drawn on, so it gets the dense engine, unless
    /// it is so large that a later switch to `sparse` would be slow.
    pub(super) fn first_choice(&self, population: u128) -> Choice {
        let generation = self.tiles.min(population as f64) * self.visit / TILE_MARGIN as f64;
        let is_sparse = match population {
            0 => self.copy_cost(Choice::Sparse, 0.0) > OPENING_BALANCE,
            _ => CLEAR_WIN * generation < self.dense_generation,
        };
        if is_sparse { Choice::Sparse } else { Choice::Dense }
    }

    pub(super) fn start_in(&mut self, choice: Choice) {
        self.current = choice;
        self.usage = Usage::default();
        self.work_since_switch = 0.0;
    }

    /// Returns the cost of reading all the cells of `engine`.
    pub(super) fn read_cost(&self, engine: &dyn Engine) -> f64 {
        match self.current {
            Choice::Dense => ticks(self.cells, self.costs.cell_copy),
            Choice::Sparse => ticks(stored_tiles(engine), self.costs.tile_read),
        }
    }

    /// Records an edit of `cells` live cells within a bounding box of `area` cells. Returns `true`
    /// if the edit would take longer in `sparse` than a switch to the dense engine, in which case
    /// the caller should switch first.
    pub(super) fn record_edit(&mut self, engine: &dyn Engine, cells: f64, area: f64) -> bool {
        let tiles = cells.min((area / TILE_SIDE.pow(2) as f64).ceil());
        self.usage.tiles_written += tiles;
        self.current == Choice::Sparse
            && ticks(tiles, self.costs.tile_copy)
                > self.copy_cost(Choice::Dense, stored_tiles(engine))
    }

    /// Returns the ticks of work remaining until the next review. `read_cost` is the cost of
    /// reading all the cells.
    pub(super) fn work_until_review(&self, read_cost: f64) -> f64 {
        let interval = MIN_REVIEW_INTERVAL.max(FRACTION * self.work_since_switch);
        let writing = ticks(self.usage.tiles_written, self.costs.tile_copy);
        interval - self.usage.stepping - writing - self.usage.cells_read / self.cells * read_cost
    }

    /// Returns `true` if switching engines is worthwhile, judging by the usage since the last
    /// review and assuming that `generations_ahead` more generations will be run. If so, charges
    /// the copy to `budget`.
    pub(super) fn review(
        &mut self,
        engine: &dyn Engine,
        dense: &Factory,
        generations_ahead: f64,
        budget: &mut Budget,
    ) -> bool {
        let usage = std::mem::take(&mut self.usage);
        self.work_since_switch += usage.stepping;
        let Some((occupied, sparse_stepping)) = self.sparse_stepping(engine, dense, usage, budget)
        else {
            return false;
        };
        let in_sparse = sparse_stepping
            + ticks(usage.tiles_written, self.costs.tile_copy)
            + usage.cells_read / self.cells * occupied * self.visit;
        let in_dense = usage.generations * self.dense_generation
            + ticks(usage.cells_read, self.costs.cell_copy);
        let [own, other] = if self.current == Choice::Dense {
            [in_dense, in_sparse]
        } else {
            [in_sparse, in_dense]
        };
        // Time saved by the current engine can repay an overdrawn budget, but cannot raise it above
        // zero.
        budget.credit_savings((other - own).max(0.0), budget.balance().max(0.0));

        let copy = self.copy_cost(self.current.other(), occupied);
        let saving = (own - other) / usage.generations.max(1.0) * generations_ahead;
        let fits = self.current == Choice::Sparse || occupied < self.max_tiles;
        let switches = CLEAR_WIN * other < own && saving > copy && fits && budget.balance() >= 0.0;
        if switches {
            log::debug!(
                "leaving {}: the last {} generations cost {own:.1} ms, and would have cost \
                 {other:.1} ms in the other engine; the copy costs {copy:.1} ms",
                engine.name(),
                usage.generations,
            );
            budget.spend(copy);
        }
        switches
    }

    /// Returns the number of tiles in `sparse` and the cost of stepping them for `usage`. While the
    /// dense engine is active, both are estimated by a survey, and the result is `None` if the
    /// survey fails or is over budget.
    fn sparse_stepping(
        &mut self,
        engine: &dyn Engine,
        dense: &Factory,
        usage: Usage,
        budget: &mut Budget,
    ) -> Option<(f64, f64)> {
        if self.current == Choice::Sparse {
            return Some((stored_tiles(engine), usage.stepping));
        }
        if !budget.try_spend(ticks(Survey::SAMPLES as f64, self.costs.tile_copy)) {
            return None;
        }
        self.surveys += 1;
        let survey = Survey::of(engine, dense, self.surveys).ok()?;
        let visits_per_tile = survey.active * usage.generations / TILE_MARGIN as f64
            + survey.occupied * 2.0 * usage.unaligned_edits;
        Some((survey.occupied * self.tiles, visits_per_tile * self.tiles * self.visit))
    }

    fn copy_cost(&self, to: Choice, tiles: f64) -> f64 {
        let tile = if to == Choice::Sparse { self.costs.tile_copy } else { self.costs.tile_read };
        ticks(self.cells, self.costs.cell_copy) + ticks(tiles, tile)
    }
}

fn stored_tiles(sparse: &dyn Engine) -> f64 {
    sparse.memory() as f64 / BYTES_PER_TILE as f64
}
