//! Advances the many boards of a [`batch::Run`](Run). Large boards that are mostly empty or run for
//! many generations use the `auto` engine, one board at a time. All other boards are stepped
//! together by the `batch` module. The [`route`](super::route) module makes this choice, as it does
//! for `advance`.

use life_analysis::{analyse_with, samples};
use life_batch::{Fate, Run};
use life_core::internal::{poll_now, rows};
use life_core::matrix::Value;
use life_core::{Config, Engine, Error, Grid, Point, Poll, Result, check};

use super::on_engine;
use super::route::{Route, Work};

/// Advances many boards as `run` describes, using either the `batch` module or the `auto` engine,
/// whichever suits the boards in `cells`.
///
/// Each method behaves like the [`Run`] method of the same name, except that the caller must ensure
/// that the output slice has the right length.
#[doc(hidden)]
#[derive(Debug)]
pub struct RoutedRun<'a, T> {
    pub run: Run<'a>,
    pub cells: &'a [T],
    /// The size and the edges of the boards.
    pub config: Config,
    /// The number of generations to run. If it differs between boards, this is the largest.
    pub generations: u64,
}

#[doc(hidden)]
impl<T: Value> RoutedRun<'_, T> {
    pub fn last(self, result: &mut [T], poll: Poll<'_>) -> Result<()> {
        if !self.uses_auto(self.generations)? {
            return self.run.last(self.cells, result, poll);
        }
        self.for_each_board(poll, |index, engine, generations, poll| {
            engine.advance_with(generations, poll)?;
            copy_frame(engine, result, index)
        })
    }

    pub fn history(self, every: u64, frames: &mut [T], poll: Poll<'_>) -> Result<()> {
        if !self.uses_auto(every)? {
            return self.run.with_every(every).history(self.cells, frames, poll);
        }
        self.for_each_frame(every, poll, |index, engine| copy_frame(engine, frames, index))
    }

    pub fn populations(self, every: u64, counts: &mut [u64], poll: Poll<'_>) -> Result<()> {
        if !self.uses_auto(every)? {
            return self.run.with_every(every).populations(self.cells, counts, poll);
        }
        self.for_each_frame(every, poll, |index, engine| {
            counts[index] = engine.population() as u64;
            Ok(())
        })
    }

    pub fn settle(self, fates: &mut [Fate], poll: Poll<'_>) -> Result<()> {
        if !self.uses_auto(1)? {
            return self.run.settle(self.cells, fates, poll);
        }
        self.for_each_board(poll, |index, engine, generations, poll| {
            let analysis = analyse_with(engine, generations, poll)?;
            if analysis.was_interrupted() {
                return Err(Error::interrupted(0));
            }
            let cycle = analysis.cycle().map(|cycle| (cycle.start(), cycle.period()));
            let cycle = cycle.filter(|&(start, period)| period <= generations - start);
            if cycle.is_none() {
                engine.advance_with(generations - engine.generation(), poll)?;
            }
            fates[index] = Fate::new(cycle, engine.population() as u64);
            Ok(())
        })
    }

    /// Returns `true` if the boards should run one at a time on the `auto` engine, instead of
    /// together as a batch. `stride` is the number of generations between reads of the cells.
    fn uses_auto(&self, stride: u64) -> Result<bool> {
        let (width, height, _) = check::board(&self.config)?;
        let work = Work {
            cells: self.cells,
            board_len: width * height,
            boards: self.run.boards(self.cells.len())?.len(),
            generations: self.generations,
            stride,
            must_poll: true,
        };
        // A stride of 0 is invalid. Leave that case to the `batch` module, which reports the error.
        Ok(stride > 0 && work.route() == Route::Auto)
    }

    /// Calls `work` once per board. The arguments are the board's index in the output, an engine
    /// loaded with the board, the number of generations to run, and a progress callback.
    fn for_each_board(
        &self,
        poll: Poll<'_>,
        mut work: impl FnMut(usize, &mut dyn Engine, u64, Poll<'_>) -> Result<()>,
    ) -> Result<()> {
        let (width, height, _) = check::board(&self.config)?;
        rows::check_boards(self.cells, width, height)?;
        let boards = self.run.boards(self.cells.len())?;
        let count = boards.len();
        for (index, (input, config, generations)) in boards.enumerate() {
            let mean =
                |generation| on_engine::mean_generation(index, count, self.generations, generation);
            let poll = &mut |generation| poll(mean(generation));
            let mut engine = on_engine::best(&config).build(&config)?;
            let cells = &self.cells[input * width * height..][..width * height];
            on_engine::load(&mut *engine, cells, width, poll)?;
            work(index, &mut *engine, generations, poll)?;
        }
        Ok(())
    }

    /// Runs each board, and calls `record` at intervals of `every` generations, starting at 0. Each
    /// recorded state is a *frame*. `record` receives the frame's index in the output, and an
    /// engine that holds the frame. The output has the first frame of every board, then the second,
    /// and so on.
    fn for_each_frame(
        &self,
        every: u64,
        poll: Poll<'_>,
        mut record: impl FnMut(usize, &dyn Engine) -> Result<()>,
    ) -> Result<()> {
        let boards = self.run.boards(self.cells.len())?.len();
        self.for_each_board(poll, |board, engine, generations, poll| {
            for (frame, generation) in samples(0, generations, every).enumerate() {
                // Poll explicitly, because a series of short advances might never call the
                // callback.
                poll_now(poll, engine.generation())?;
                engine.advance_with(generation - engine.generation(), poll)?;
                record(frame * boards + board, engine)?;
            }
            Ok(())
        })
    }
}

/// Copies the engine's cells into board number `index` of `boards`, which holds equally sized
/// boards one after another.
fn copy_frame<T: Value>(engine: &dyn Engine, boards: &mut [T], index: usize) -> Result<()> {
    let (width, height, _) = check::board(engine.config())?;
    let mut grid = Grid::new(width, height)?;
    engine.read(Point::ORIGIN, &mut grid);
    let board = &mut boards[index * width * height..][..width * height];
    grid.copy_to(board, T::from_bit(0), T::from_bit(1))
}
