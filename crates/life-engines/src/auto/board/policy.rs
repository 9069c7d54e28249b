//! Which engine `auto` uses on a board, and why.
//!
//! A *dense* engine, such as `bitpacked`, takes the same time for every generation. `sparse` takes
//! time for the tiles that change, and none for the rest. Both costs are known, so no trial is
//! needed: a [survey](super::survey) every few ticks tells which would be quicker.

use life_core::{Engine, Factory, Pattern};
use life_sparse::Sparse;

use super::survey::Survey;
use crate::auto::costs::Costs;

/// What a call of `sparse` costs for each occupied tile, in visits to a tile. After a call the
/// caller will read the cells, and a read steps each tile whose generation is not stored.
const VISITS_PER_CALL: f64 = 1.0;

/// The cells move to `sparse` when its estimated time is below `CLEARLY_QUICKER` times the dense
/// engine's, and back above `CLEARLY_SLOWER` times. The gap is wider than the error of a survey, so
/// that noise does not move the cells.
const CLEARLY_QUICKER: f64 = 0.6;
const CLEARLY_SLOWER: f64 = 1.25;

/// The ticks between reviews, which start short after a move. A survey takes a tenth of a tick, so
/// the surveys add between 2.5% and 0.3%.
const SHORTEST_WAIT: f64 = 4.0;
const LONGEST_WAIT: f64 = 32.0;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::auto) enum Choice {
    Dense,
    Sparse,
}

impl Choice {
    pub(in crate::auto) fn other(self) -> Self {
        match self {
            Self::Dense => Self::Sparse,
            Self::Sparse => Self::Dense,
        }
    }
}

/// The run as it stands.
pub(in crate::auto) struct Progress<'a> {
    pub(in crate::auto) current: Choice,
    pub(in crate::auto) engine: &'a dyn Engine,
    /// The generations of the call of `advance` that is under way.
    pub(in crate::auto) call_length: u64,
    /// The generations still to be expected: the rest of this call, and as many again as earlier
    /// calls have made, since a caller who has come so far will probably go on.
    pub(in crate::auto) generations_ahead: f64,
}

/// What the engine asks. The tests answer with a policy that moves the cells all the time.
pub(in crate::auto) trait Policy:
    Clone + std::fmt::Debug + Send + Sync + 'static
{
    /// The engine to load `pattern` into. It also forgets the run so far.
    fn first_choice(&mut self, pattern: &Pattern) -> Choice;

    /// Counts a call that is about to start, and returns whether it is time for a review.
    fn count_call(&mut self, now: &Progress<'_>) -> bool;

    /// Counts a poll that was told of `generation`, and returns whether it is time for a review.
    fn count_tick(&mut self, generation: u64) -> bool;

    /// Returns the engine that should go on.
    fn review(&mut self, now: &Progress<'_>) -> Choice;
}

/// The costs of the whole board, in ticks.
#[derive(Clone, Copy, Debug)]
struct BoardCosts {
    dense_generation: f64,
    /// A generation of `sparse`, if every tile changes.
    active_generation: f64,
    /// A call of `sparse`, if every tile is occupied.
    call: f64,
    /// Moving an empty board to the other engine.
    empty_move: f64,
    /// What that move costs in addition if every tile is occupied.
    occupied_move: f64,
}

#[derive(Clone, Debug)]
pub(super) struct BySurvey {
    dense: Factory,
    costs: BoardCosts,
    tiles: f64,
    /// The most tiles that `sparse` has the memory for.
    room_for_tiles: f64,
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

impl BySurvey {
    /// For the board of `engine`, which `dense` has built.
    pub(super) fn new(dense: &Factory, engine: &dyn Engine, bytes_for_sparse: u64) -> Self {
        let board = engine.config().topology().extent();
        let cells = board.width() as f64 * board.height() as f64;
        let tiles = cells / Sparse::TILE_SIDE.pow(2) as f64;
        let costs = Costs::of(engine.config().rule());
        let dense_cell =
            if dense.name() == "bitpacked" { costs.packed_cell } else { costs.byte_cell };
        Self {
            dense: dense.clone(),
            costs: BoardCosts {
                dense_generation: cells * dense_cell,
                active_generation: tiles * costs.visit / Sparse::TILE_MARGIN as f64,
                call: tiles * costs.visit * VISITS_PER_CALL,
                empty_move: cells * costs.cell_copy,
                occupied_move: tiles * costs.tile_copy,
            },
            tiles,
            room_for_tiles: bytes_for_sparse as f64 / Sparse::BYTES_PER_TILE as f64,
            reviews: 0,
            required_payback: 1.0,
            ticks: 0.0,
            calls: 0,
            generations_asked: 0.0,
            wait: SHORTEST_WAIT,
            last_polled: 0,
        }
    }

    fn choose(&self, survey: Survey, now: &Progress<'_>) -> Choice {
        let generations_per_call = match self.calls {
            0 => now.call_length as f64,
            calls => self.generations_asked / calls as f64,
        };
        let dense = self.costs.dense_generation;
        let sparse = survey.active * self.costs.active_generation
            + survey.occupied * self.costs.call / generations_per_call;
        let saving = (sparse - dense).abs() * now.generations_ahead;
        let moving = self.costs.empty_move + survey.occupied * self.costs.occupied_move;
        let sparse_fits = survey.occupied * self.tiles < self.room_for_tiles;

        if sparse > CLEARLY_SLOWER * dense && saving > moving {
            Choice::Dense
        } else if sparse < CLEARLY_QUICKER * dense
            && saving > moving * self.required_payback
            && sparse_fits
        {
            Choice::Sparse
        } else {
            now.current
        }
    }
}

impl Policy for BySurvey {
    /// `sparse` starts if it is quicker even when each live cell changes a tile of its own.
    fn first_choice(&mut self, pattern: &Pattern) -> Choice {
        self.required_payback = 1.0;
        self.wait = SHORTEST_WAIT;
        let most_active = (pattern.population() as f64 / self.tiles).min(1.0);
        let is_quiet = most_active * self.costs.active_generation
            < CLEARLY_QUICKER * self.costs.dense_generation;
        // An empty board is about to be drawn on.
        if is_quiet && most_active > 0.0 { Choice::Sparse } else { Choice::Dense }
    }

    /// A short call ends without a poll, so its time is estimated.
    fn count_call(&mut self, now: &Progress<'_>) -> bool {
        self.last_polled = now.engine.generation();
        self.calls += 1;
        self.generations_asked += now.call_length as f64;
        let occupied_tiles = || now.engine.memory() as f64 / Sparse::BYTES_PER_TILE as f64;
        let cost = match now.current {
            Choice::Dense => self.costs.dense_generation * now.call_length as f64,
            Choice::Sparse => self.costs.call * occupied_tiles() / self.tiles,
        };
        self.ticks += cost.min(1.0);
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
        let choice = survey.map_or(now.current, |survey| self.choose(survey, now));
        self.wait = (self.wait + 1.0).min(LONGEST_WAIT);
        if choice != now.current {
            self.required_payback *= 2.0;
            self.wait = SHORTEST_WAIT;
        }
        self.ticks = 0.0;
        self.calls = 0;
        self.generations_asked = 0.0;
        choice
    }
}

#[cfg(test)]
mod tests {
    use life_core::{Config, Edges, Soup};

    use super::*;

    #[test]
    fn a_full_board_in_sparse_takes_what_is_assumed() {
        let side = 10 * Sparse::TILE_SIDE;
        let mut sparse =
            life_sparse::factory().build(&Config::board(side, side, Edges::Dead)).unwrap();
        sparse.load(&Soup::new(side, side).pattern().unwrap()).unwrap();
        let share = sparse.memory() as f64 / (100.0 * Sparse::BYTES_PER_TILE as f64);
        assert!((0.8..=1.0).contains(&share), "{share}");
    }

    /// `sparse` is slower than `bitpacked` on a fresh soup, but quicker than a byte per cell.
    #[cfg(all(feature = "bitpacked", feature = "rowbuffer"))]
    #[test]
    fn a_soup_goes_to_the_engine_with_the_lower_cost() {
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
            drawn.advance(2000).unwrap();
            assert_eq!(drawn.name(), expected);
        }
    }
}
