//! An engine for a board that moves its cells between a dense engine and `sparse`, as its
//! [policy](policy) says.

pub(super) mod policy;
mod survey;

use std::ops::ControlFlow;

use life_core::{
    Config, Engine, Error, ErrorKind, Factory, Grid, Pattern, Point, Poll, Result, check,
};
use life_sparse::Sparse;
use policy::{BySurvey, Choice, Policy, Progress};

use super::forward::forward_reads;

/// The shortest side, in cells, of a board on which `sparse` is used. On a smaller board, a third
/// or more of the tiles lie at the edge, and each of those costs as much as eight others.
const SHORTEST_SIDE: u64 = 256;

/// The cells move in squares of this side, of a few milliseconds each, so that a move can be stopped.
const MOVED_SIDE: u64 = if cfg!(test) { 48 } else { 64 * Sparse::TILE_SIDE as u64 };

/// `engine` is empty, and `dense` has built it.
pub(super) fn with_sparse_where_it_pays(
    dense: &Factory,
    engine: Box<dyn Engine>,
) -> Box<dyn Engine> {
    let board = engine.config().topology().extent();
    if board.width().min(board.height()) < SHORTEST_SIDE || engine.config().rule().has_b0() {
        return engine;
    }
    // The dense engine must always fit beside `sparse`.
    let bytes_for_sparse = engine.config().memory_limit().saturating_sub(engine.memory());
    let policy = BySurvey::new(dense, &*engine, bytes_for_sparse);
    Box::new(OnBoard::new(dense.clone(), engine, policy, bytes_for_sparse))
}

#[derive(Debug)]
pub(super) struct OnBoard<P> {
    config: Config,
    dense: Factory,
    bytes_for_sparse: u64,
    policy: P,
    choice: Choice,
    engine: Box<dyn Engine>,
    /// A move that is under way. `engine` holds the cells until it is over.
    moving: Option<Move>,
    loaded_at: u64,
}

#[derive(Debug)]
struct Move {
    to: Box<dyn Engine>,
    /// The top left of the next square to copy.
    next: Point,
}

/// A call of `advance`.
#[derive(Clone, Copy)]
struct Call {
    start: u64,
    target: u64,
}

impl<P: Policy> OnBoard<P> {
    pub(super) fn new(
        dense: Factory,
        engine: Box<dyn Engine>,
        policy: P,
        bytes_for_sparse: u64,
    ) -> Self {
        Self {
            config: engine.config().clone(),
            dense,
            bytes_for_sparse,
            policy,
            choice: Choice::Dense,
            engine,
            moving: None,
            loaded_at: 0,
        }
    }

    fn engine(&self) -> &dyn Engine {
        &*self.engine
    }

    fn build(&self, choice: Choice, pattern: &Pattern, generation: u64) -> Result<Box<dyn Engine>> {
        let mut engine = match choice {
            Choice::Dense => self.dense.build(&self.config)?,
            Choice::Sparse => {
                let config = self.config.clone().with_memory_limit(self.bytes_for_sparse);
                life_sparse::factory().build(&config)?
            }
        };
        engine.load_at(pattern, generation)?;
        Ok(engine)
    }

    /// Puts `pattern` into the chosen engine, or fails and changes nothing.
    fn load_into(&mut self, choice: Choice, pattern: &Pattern, generation: u64) -> Result<()> {
        if choice == self.choice {
            return self.engine.load_at(pattern, generation);
        }
        self.engine = self.build(choice, pattern, generation)?;
        self.choice = choice;
        Ok(())
    }

    fn start_moving(&mut self) {
        let to = self.build(self.choice.other(), &Pattern::default(), self.generation());
        self.moving = to.ok().map(|to| Move { to, next: Point::ORIGIN });
    }

    /// Finishes the move that is under way, if any, and returns whether the other engine took over.
    /// It does not if it has no room. After an interruption, the next call goes on with the move.
    fn finish_moving(&mut self, poll: Poll<'_>) -> Result<bool> {
        let board = self.config.topology().extent();
        while let Some(mut moving) = self.moving.take() {
            if copy_square(&*self.engine, &mut *moving.to, moving.next).is_err() {
                break;
            }
            moving.next.x += MOVED_SIDE as i64;
            if !board.contains(moving.next) {
                moving.next = Point::new(0, moving.next.y + MOVED_SIDE as i64);
            }
            if !board.contains(moving.next) {
                self.engine = moving.to;
                self.choice = self.choice.other();
                return Ok(true);
            }
            self.moving = Some(moving);
            if poll(self.generation()).is_break() {
                return Err(Error::interrupted(self.generation()));
            }
        }
        Ok(false)
    }

    fn ask<T>(&mut self, call: Call, question: impl FnOnce(&mut P, &Progress<'_>) -> T) -> T {
        let rest_of_the_call = call.target - self.engine.generation();
        let now = Progress {
            current: self.choice,
            engine: &*self.engine,
            call_length: call.target - call.start,
            generations_ahead: rest_of_the_call as f64 + (call.start - self.loaded_at) as f64,
        };
        question(&mut self.policy, &now)
    }

    fn review(&mut self, call: Call) {
        if self.ask(call, P::review) != self.choice {
            self.start_moving();
        }
    }

    /// What `sparse` has no room for, the dense engine has.
    fn edit(&mut self, edit: impl Fn(&mut dyn Engine) -> Result<()>) -> Result<()> {
        self.moving = None;
        let result = edit(&mut *self.engine);
        if !self.has_outgrown_sparse(&result) {
            return result;
        }
        self.start_moving();
        if self.finish_moving(&mut |_| ControlFlow::Continue(()))? {
            return edit(&mut *self.engine);
        }
        result
    }

    fn has_outgrown_sparse(&self, result: &Result<()>) -> bool {
        self.choice == Choice::Sparse
            && result.as_ref().is_err_and(|error| error.kind() == ErrorKind::MemoryLimit)
    }
}

fn copy_square(from: &dyn Engine, to: &mut dyn Engine, corner: Point) -> Result<()> {
    let board = from.config().topology().extent();
    let width = MOVED_SIDE.min(board.width() - corner.x as u64);
    let height = MOVED_SIDE.min(board.height() - corner.y as u64);
    let mut cells = Grid::new(width as usize, height as usize)?;
    from.read(corner, &mut cells);
    if cells.bounds().is_some() { to.write(corner, &cells) } else { Ok(()) }
}

impl<P: Policy> Engine for OnBoard<P> {
    forward_reads!();

    fn config(&self) -> &Config {
        &self.config
    }

    fn generation(&self) -> u64 {
        self.engine.generation()
    }

    fn memory(&self) -> u64 {
        self.engine.memory() + self.moving.as_ref().map_or(0, |moving| moving.to.memory())
    }

    fn set(&mut self, point: Point, alive: bool) -> Result<()> {
        self.edit(|engine| engine.set(point, alive))
    }

    fn write(&mut self, origin: Point, cells: &Grid) -> Result<()> {
        self.edit(|engine| engine.write(origin, cells))
    }

    fn paint(&mut self, pattern: &Pattern) -> Result<()> {
        self.edit(|engine| engine.paint(pattern))
    }

    fn erase(&mut self, pattern: &Pattern) -> Result<()> {
        self.edit(|engine| engine.erase(pattern))
    }

    fn load_at(&mut self, pattern: &Pattern, generation: u64) -> Result<()> {
        self.moving = None;
        let first = self.policy.first_choice(pattern);
        if let Err(error) = self.load_into(first, pattern, generation) {
            self.load_into(first.other(), pattern, generation).map_err(|_| error)?;
        }
        self.loaded_at = generation;
        Ok(())
    }

    fn fork(&self) -> Result<Box<dyn Engine>> {
        Ok(Box::new(Self {
            config: self.config.clone(),
            dense: self.dense.clone(),
            policy: self.policy.clone(),
            engine: self.engine.fork()?,
            moving: None,
            ..*self
        }))
    }

    fn advance_with(&mut self, generations: u64, poll: Poll<'_>) -> Result<()> {
        let start = self.generation();
        let call = Call { start, target: check::advance(start, generations)? };
        if generations > 0 && self.moving.is_none() && self.ask(call, P::count_call) {
            self.review(call);
        }
        loop {
            self.finish_moving(poll)?;
            let generations_left = call.target - self.generation();
            let mut is_cancelled = false;
            let result = self.engine.advance_with(generations_left, &mut |generation| {
                is_cancelled = poll(generation).is_break();
                let is_review_due = self.policy.count_tick(generation);
                if is_review_due || is_cancelled {
                    ControlFlow::Break(())
                } else {
                    ControlFlow::Continue(())
                }
            });
            if self.has_outgrown_sparse(&result) {
                self.start_moving();
                if !self.finish_moving(poll)? {
                    return result;
                }
            } else if !is_cancelled && result.as_ref().is_err_and(is_interruption) {
                self.review(call);
            } else {
                return result;
            }
        }
    }
}

fn is_interruption(error: &Error) -> bool {
    error.kind() == ErrorKind::Interrupted
}
