//! Which engine `auto` uses on a board, and why.
//!
//! A *dense* engine, such as `bitpacked`, takes the same time for every generation. `sparse` takes
//! several times that for the tiles that change, and nothing for the rest. So no trial is needed: a
//! [survey](super::survey) every few ticks tells which would be quicker.
//!
//! Every *cost* here is a multiple of the time for one dense generation.

use life_core::{Config, Engine, Factory, Pattern, tick};

use super::policy::{Choice, Policy, Progress};
use super::survey::{Survey, TILE};

/// A smaller board is mostly edge, which is slow for `sparse`.
const SHORTEST_SIDE: u64 = 256;

/// A generation of `sparse`, if every tile changes.
const ACTIVE_COST: f64 = 4.0;

/// A call of `sparse`, if every tile is occupied. After it the caller will read or edit the cells,
/// and each of those may visit every tile.
const CALL_COST: f64 = 30.0;

/// Moving the cells of an empty board, and what a board whose every tile is occupied adds to that.
const MOVING_COST: f64 = 20.0;
const OCCUPIED_MOVING_COST: f64 = 300.0;

/// `sparse` takes over below one cost and gives way above the other. The gap is wider than the
/// error of a survey.
const CLEARLY_QUICKER: f64 = 0.6;
const CLEARLY_SLOWER: f64 = 1.25;

const PICOSECONDS_PER_DENSE_UPDATE: u64 = 5;
const UPDATES_PER_TICK: f64 = tick::steps_per_tick(PICOSECONDS_PER_DENSE_UPDATE) as f64;

/// `sparse` holds about this much for each tile.
const BYTES_PER_TILE: f64 = 450.0;

/// The ticks between reviews. A survey takes a tenth of one.
const SHORTEST_WAIT: f64 = 4.0;
const LONGEST_WAIT: f64 = 32.0;

#[derive(Clone, Debug)]
pub(super) struct OnBoard {
    dense: Factory,
    cells: f64,
    /// What the memory limit leaves for `sparse`, so that the dense engine always fits beside it.
    room_for_sparse: u64,
    reviews: u64,
    /// Doubles with each move, so that cells which keep changing their ways waste little.
    reluctance: f64,
    /// Since the last review.
    ticks: f64,
    calls: u64,
    generations_asked: f64,
    wait: f64,
    last_polled: u64,
}

impl OnBoard {
    /// `None` if `sparse` could never pay on the board of `engine`, which `dense` has built.
    pub(super) fn new(dense: Factory, engine: &dyn Engine) -> Option<Self> {
        let board = engine.config().topology().extent();
        if board.width().min(board.height()) < SHORTEST_SIDE {
            return None;
        }
        Some(Self {
            dense,
            cells: board.width() as f64 * board.height() as f64,
            room_for_sparse: engine.config().memory_limit().saturating_sub(engine.memory()),
            reviews: 0,
            reluctance: 1.0,
            ticks: 0.0,
            calls: 0,
            generations_asked: 0.0,
            wait: SHORTEST_WAIT,
            last_polled: 0,
        })
    }

    fn tiles(&self) -> f64 {
        self.cells / (TILE * TILE) as f64
    }

    fn choose(&self, survey: Survey, now: &Progress<'_>) -> Choice {
        let generations_per_call = match self.calls {
            0 => (now.target - now.start) as f64,
            calls => self.generations_asked / calls as f64,
        };
        let sparse_cost =
            survey.active * ACTIVE_COST + survey.occupied * CALL_COST / generations_per_call;
        let saving = (sparse_cost - 1.0).abs() * now.generations_ahead();
        let moving_cost = MOVING_COST + survey.occupied * OCCUPIED_MOVING_COST;
        let sparse_bytes = survey.occupied * self.tiles() * BYTES_PER_TILE;
        let sparse_fits = sparse_bytes < self.room_for_sparse as f64;

        if sparse_cost > CLEARLY_SLOWER && saving > moving_cost {
            Choice::Rival
        } else if sparse_cost < CLEARLY_QUICKER
            && saving > moving_cost * self.reluctance
            && sparse_fits
        {
            Choice::Sparse
        } else {
            now.at_work
        }
    }
}

impl Policy for OnBoard {
    /// With so few cells, `sparse` is quicker even if each changes a tile of its own.
    fn first_choice(&self, pattern: &Pattern) -> Choice {
        let most_active = pattern.population() as f64 / self.tiles();
        // An empty board is about to be drawn on.
        let is_quiet = most_active > 0.0 && most_active * ACTIVE_COST < CLEARLY_QUICKER;
        if is_quiet { Choice::Sparse } else { Choice::Rival }
    }

    fn config_for(&self, choice: Choice, config: &Config) -> Config {
        match choice {
            Choice::Sparse => config.clone().with_memory_limit(self.room_for_sparse),
            Choice::Rival => config.clone(),
        }
    }

    fn loaded(&mut self, _: Choice, _: &Pattern) {
        self.reluctance = 1.0;
        self.wait = SHORTEST_WAIT;
    }

    /// A short call ends without a poll, so its time is estimated.
    fn count_call(&mut self, now: &Progress<'_>) -> bool {
        let generations = (now.target - now.start) as f64;
        self.last_polled = now.engine.generation();
        self.calls += 1;
        self.generations_asked += generations;
        let cost = match now.at_work {
            Choice::Rival => generations,
            Choice::Sparse => {
                CALL_COST * now.engine.memory() as f64 / BYTES_PER_TILE / self.tiles()
            }
        };
        self.ticks += (cost * self.cells / UPDATES_PER_TICK).min(1.0);
        self.ticks >= self.wait
    }

    fn count_tick(&mut self, generation: u64) -> bool {
        self.ticks += 1.0;
        // A huge board polls within a pass, which a survey would have to finish on one thread.
        let is_within_a_pass = generation == self.last_polled;
        self.last_polled = generation;
        self.ticks >= self.wait && !is_within_a_pass
    }

    fn review(&mut self, now: &Progress<'_>) -> Choice {
        self.reviews += 1;
        let survey = Survey::of(now.engine, &self.dense, self.reviews);
        let choice = survey.map_or(now.at_work, |survey| self.choose(survey, now));
        self.wait = (self.wait + 1.0).min(LONGEST_WAIT);
        self.ticks = 0.0;
        self.calls = 0;
        self.generations_asked = 0.0;
        choice
    }

    fn moving(&mut self, _: u64) {
        self.reluctance *= 2.0;
        self.wait = SHORTEST_WAIT;
    }
}

#[cfg(all(test, feature = "sparse"))]
mod tests {
    use life_core::{Edges, Soup};

    use super::*;

    #[test]
    fn a_full_board_in_sparse_takes_what_is_assumed() {
        let mut sparse = life_sparse::factory()
            .build(&Config::board(10 * TILE, 10 * TILE, Edges::Dead))
            .unwrap();
        sparse.load(&Soup::new(10 * TILE, 10 * TILE).pattern().unwrap()).unwrap();
        let share = sparse.memory() as f64 / (100.0 * BYTES_PER_TILE);
        assert!((0.8..=1.0).contains(&share), "{share}");
    }
}
