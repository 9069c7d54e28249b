//! Chooses between a dense engine and `sparse` on a board.
//!
//! A *dense* engine, such as `bitpacked`, takes the same time for every generation. `sparse` takes
//! time only for the tiles (24×24 squares of cells) that change, but is slower for reads and edits.
//! The policy records how the engine is used, and at each periodic *review* estimates the cost of
//! that usage in both engines. It never has to try out the other engine: the cost of a dense engine
//! is known, and a [survey](super::survey) of sample tiles predicts the cost of `sparse`.
//!
//! All costs are in *ticks*. A tick is about a millisecond of estimated work.

use life_core::internal::cost::{
    BYTES_PER_TILE, Costs, EDGE_VISITS, TILE_MARGIN, TILE_SIDE, ticks,
};
use life_core::{Config, Engine, Factory};

use super::survey::Survey;
use crate::auto::budget::{Budget, CLEAR_WIN, FRACTION, OPENING_BALANCE};

/// Minimum interval between reviews of which engine to use, in estimated milliseconds of work. The
/// longer the same engine stays in use, the longer the actual interval becomes.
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

/// The work that the caller has asked of the engine since the choice of engine was last reviewed.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Usage {
    pub(super) generations: f64,
    /// Cost of advancing by `generations` in the current engine, in ticks (estimated milliseconds).
    pub(super) stepping: f64,
    pub(super) cells_read: f64,
    pub(super) tiles_written: f64,
    /// Number of edits made at a generation that the `sparse` engine does not store. That engine
    /// stores only every fourth generation. An edit at any other generation is expensive, because
    /// it costs two extra steps of every 24×24 tile that the engine holds.
    pub(super) unaligned_edits: f64,
}

#[derive(Clone, Debug)]
pub(super) struct Policy {
    pub(super) current: Choice,
    pub(super) usage: Usage,
    costs: Costs,
    cells: f64,
    tiles: f64,
    /// Cost of one generation in the dense engine, in ticks (estimated milliseconds).
    pub(super) dense_generation: f64,
    /// Mean cost for `sparse` to advance one tile (24×24 cells) by four generations, in ticks. The
    /// mean allows for the higher cost of the tiles at this board's edges.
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
    /// `sparse` is chosen if it would beat the dense engine even in the worst case, where every
    /// live cell is in a separate tile that needs stepping.
    ///
    /// An empty board gets the dense engine, because the user will probably draw on it and edits
    /// are faster there. The exception is a board so large that a later switch to `sparse` would be
    /// slow.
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

    /// Returns the cost of reading all the cells of `engine`, in ticks (estimated milliseconds).
    pub(super) fn read_cost(&self, engine: &dyn Engine) -> f64 {
        match self.current {
            Choice::Dense => ticks(self.cells, self.costs.cell_copy),
            Choice::Sparse => ticks(stored_tiles(engine), self.costs.tile_read),
        }
    }

    /// Records an edit of `cells` live cells within a bounding box of `area` cells.
    ///
    /// Returns `true` if the caller should switch to the dense engine before making the edit. That
    /// is the case if the `sparse` engine is in use, and the edit would take longer there than the
    /// switch.
    pub(super) fn record_edit(&mut self, engine: &dyn Engine, cells: f64, area: f64) -> bool {
        let tiles = cells.min((area / TILE_SIDE.pow(2) as f64).ceil());
        self.usage.tiles_written += tiles;
        self.current == Choice::Sparse
            && ticks(tiles, self.costs.tile_copy)
                > self.copy_cost(Choice::Dense, stored_tiles(engine))
    }

    /// Returns how much more work can be done before the choice of engine is next reviewed, in
    /// ticks (estimated milliseconds). `read_cost` is the cost of reading all the cells.
    pub(super) fn work_until_review(&self, read_cost: f64) -> f64 {
        let interval = MIN_REVIEW_INTERVAL.max(FRACTION * self.work_since_switch);
        let writing = ticks(self.usage.tiles_written, self.costs.tile_copy);
        interval - self.usage.stepping - writing - self.usage.cells_read / self.cells * read_cost
    }

    /// Returns `true` if switching engines is worthwhile. In that case, it also deducts from
    /// `budget` the cost of copying the cells to the other engine.
    ///
    /// The decision is based on how the engine has been used since the previous call. It assumes
    /// that `generations_ahead` more generations will be run.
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
        // Credit the budget with the time that the current engine saved compared with the other
        // one. This credit can only repay a negative balance: it never builds up a positive one.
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

    /// Returns two figures for the `sparse` engine. The first is the number of 24×24 tiles that it
    /// needs to store the board. The second is its cost, in estimated milliseconds, of running the
    /// generations recorded in `usage`.
    ///
    /// While the dense engine is in use, both numbers are estimated from a sample of the board (a
    /// [`Survey`]). The result is then `None` if the sampling fails or `budget` cannot pay for it.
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
