//! Which engine `auto` uses on a board, and why.
//!
//! A *dense* engine, such as `bitpacked`, takes the same time for every generation. `sparse` takes
//! time for the tiles that change, and none for the rest. Both state their costs, so no trial is
//! needed: a [survey](super::survey) every few ticks tells which would be quicker.
//!
//! Every *cost* here is a multiple of the time for one dense generation.

use life_core::internal::TileCosts;
use life_core::{Config, Engine, Factory, Pattern, tick};

use super::policy::{Choice, Policy, Progress};
use super::survey::Survey;
use super::switching::Pair;

/// The shortest side, in cells, of a board on which `sparse` is used. A smaller board is mostly
/// edge, which is slow for it.
const SHORTEST_SIDE: u64 = 256;

/// What a call of `sparse` costs for each occupied tile, in visits to a tile. After a call the
/// caller will read or edit the cells, and each of those may go through every tile.
const VISITS_PER_CALL: f64 = 1.8;

/// What moving an occupied tile to the other engine costs, in visits to a tile.
const VISITS_PER_MOVE: f64 = 18.0;

/// What a move takes for each cell of the board, even if all are dead.
const PICOSECONDS_PER_MOVED_CELL: f64 = 100.0;

/// `sparse` takes over below one cost and gives way above the other. The gap is wider than the
/// error of a survey.
const CLEARLY_QUICKER: f64 = 0.6;
const CLEARLY_SLOWER: f64 = 1.25;

/// The ticks between reviews. A survey takes a tenth of one.
const SHORTEST_WAIT: f64 = 4.0;
const LONGEST_WAIT: f64 = 32.0;

/// The costs for a whole board, worked out from those that the two engines state.
#[derive(Clone, Copy, Debug)]
struct RelativeCosts {
    /// A generation of `sparse`, if every tile changes.
    active: f64,
    /// A call of `sparse`, if every tile is occupied.
    call: f64,
    /// Moving an empty board to the other engine.
    empty_move: f64,
    /// What that move costs in addition if every tile is occupied.
    occupied_move: f64,
}

impl RelativeCosts {
    fn of(pair: &Pair, tile: TileCosts) -> Self {
        let dense_update = pair.alternative.costs().picoseconds_per_update as f64;
        let active = pair.sparse.costs().picoseconds_per_update as f64 / dense_update;
        let visit = active * tile.margin as f64;
        Self {
            active,
            call: VISITS_PER_CALL * visit,
            empty_move: PICOSECONDS_PER_MOVED_CELL / dense_update,
            occupied_move: VISITS_PER_MOVE * visit,
        }
    }
}

#[derive(Clone, Debug)]
pub(super) struct OnBoard {
    dense: Factory,
    dense_updates_per_tick: f64,
    tile: TileCosts,
    costs: RelativeCosts,
    cells: f64,
    /// What the memory limit leaves for `sparse`, so that the dense engine always fits beside it.
    room_for_sparse: u64,
    reviews: u64,
    /// How many times over a move to `sparse` must repay its cost. It doubles with each move, so that
    /// a board which keeps calming down and flaring up is seldom moved.
    required_payback: f64,
    /// The ticks, calls and generations since the last review.
    ticks: f64,
    calls: u64,
    generations_asked: f64,
    /// The ticks from the last review to the next.
    wait: f64,
    last_polled: u64,
}

impl OnBoard {
    /// `None` if `sparse` could never pay on the board of `engine`, which the dense one has built.
    pub(super) fn new(pair: &Pair, engine: &dyn Engine) -> Option<Self> {
        let board = engine.config().topology().extent();
        let is_small = board.width().min(board.height()) < SHORTEST_SIDE;
        if is_small || !pair.sparse.supports(engine.config()) {
            return None;
        }
        let dense = pair.alternative.clone();
        let tile = pair.sparse.costs().tile?;
        Some(Self {
            dense_updates_per_tick: tick::steps_per_tick(dense.costs().picoseconds_per_update)
                as f64,
            dense,
            tile,
            costs: RelativeCosts::of(pair, tile),
            cells: board.width() as f64 * board.height() as f64,
            room_for_sparse: engine.config().memory_limit().saturating_sub(engine.memory()),
            reviews: 0,
            required_payback: 1.0,
            ticks: 0.0,
            calls: 0,
            generations_asked: 0.0,
            wait: SHORTEST_WAIT,
            last_polled: 0,
        })
    }

    fn tiles(&self) -> f64 {
        self.cells / self.tile.side.pow(2) as f64
    }

    fn choose(&self, survey: Survey, now: &Progress<'_>) -> Choice {
        let generations_per_call = match self.calls {
            0 => (now.target - now.start) as f64,
            calls => self.generations_asked / calls as f64,
        };
        let sparse_cost = survey.active * self.costs.active
            + survey.occupied * self.costs.call / generations_per_call;
        let saving = (sparse_cost - 1.0).abs() * now.generations_ahead();
        let moving_cost = self.costs.empty_move + survey.occupied * self.costs.occupied_move;
        let sparse_bytes = survey.occupied * self.tiles() * self.tile.bytes as f64;
        let sparse_fits = sparse_bytes < self.room_for_sparse as f64;

        if sparse_cost > CLEARLY_SLOWER && saving > moving_cost {
            Choice::Alternative
        } else if sparse_cost < CLEARLY_QUICKER
            && saving > moving_cost * self.required_payback
            && sparse_fits
        {
            Choice::Sparse
        } else {
            now.current
        }
    }
}

impl Policy for OnBoard {
    /// `sparse` starts if it is quicker even when each live cell changes a tile of its own.
    fn first_choice(&self, pattern: &Pattern) -> Choice {
        let most_active = (pattern.population() as f64 / self.tiles()).min(1.0);
        // An empty board is about to be drawn on.
        let is_quiet = most_active > 0.0 && most_active * self.costs.active < CLEARLY_QUICKER;
        if is_quiet { Choice::Sparse } else { Choice::Alternative }
    }

    fn config_for(&self, choice: Choice, config: &Config) -> Config {
        match choice {
            Choice::Sparse => config.clone().with_memory_limit(self.room_for_sparse),
            Choice::Alternative => config.clone(),
        }
    }

    fn loaded(&mut self, _: Choice, _: &Pattern) {
        self.required_payback = 1.0;
        self.wait = SHORTEST_WAIT;
    }

    /// A short call ends without a poll, so its time is estimated.
    fn count_call(&mut self, now: &Progress<'_>) -> bool {
        let generations = (now.target - now.start) as f64;
        self.last_polled = now.engine.generation();
        self.calls += 1;
        self.generations_asked += generations;
        let cost = match now.current {
            Choice::Alternative => generations,
            Choice::Sparse => {
                self.costs.call * now.engine.memory() as f64 / self.tile.bytes as f64 / self.tiles()
            }
        };
        self.ticks += (cost * self.cells / self.dense_updates_per_tick).min(1.0);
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
        let survey = Survey::of(now.engine, &self.dense, self.tile, self.reviews);
        let choice = survey.map_or(now.current, |survey| self.choose(survey, now));
        self.wait = (self.wait + 1.0).min(LONGEST_WAIT);
        self.ticks = 0.0;
        self.calls = 0;
        self.generations_asked = 0.0;
        choice
    }

    fn moving(&mut self, _: u64) {
        self.required_payback *= 2.0;
        self.wait = SHORTEST_WAIT;
    }
}

#[cfg(all(test, feature = "sparse"))]
mod tests {
    use life_core::{Edges, Soup};

    use super::*;

    #[test]
    fn a_full_board_in_sparse_takes_what_is_assumed() {
        let tile = life_sparse::factory().costs().tile.unwrap();
        let mut sparse = life_sparse::factory()
            .build(&Config::board(10 * tile.side, 10 * tile.side, Edges::Dead))
            .unwrap();
        sparse.load(&Soup::new(10 * tile.side, 10 * tile.side).pattern().unwrap()).unwrap();
        let share = sparse.memory() as f64 / (100.0 * tile.bytes as f64);
        assert!((0.8..=1.0).contains(&share), "{share}");
    }

    /// `sparse` is slower than `bitpacked` on a fresh soup, but quicker than a byte per cell.
    #[cfg(all(feature = "bitpacked", feature = "rowbuffer"))]
    #[test]
    fn a_soup_goes_to_the_engine_that_states_the_lower_cost() {
        let soup = Soup::new(256, 256).pattern().unwrap();
        for (dense, expected) in
            [(life_bitpacked::factory(), "bitpacked"), (life_rowbuffer::factory(), "sparse")]
        {
            let auto = crate::auto::factory(&[dense, life_sparse::factory()]).unwrap();
            let config = Config::board(256, 256, Edges::Dead);
            let mut loaded = auto.build(&config).unwrap();
            loaded.load(&soup).unwrap();
            assert_eq!(loaded.name(), expected);

            // Drawn cells start in the dense engine, and only a survey moves them.
            let mut drawn = auto.build(&config).unwrap();
            drawn.write(life_core::Point::ORIGIN, &Soup::new(256, 256).grid().unwrap()).unwrap();
            drawn.advance(200).unwrap();
            assert_eq!(drawn.name(), expected);
        }
    }
}
