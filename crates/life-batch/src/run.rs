//! [`Run`], which advances a batch of boards. It can record their cells or populations along the
//! way, find when they become periodic, and use a different rule for each board.

use std::borrow::Cow;
use std::ops::ControlFlow;

use life_core::matrix::Value;
use life_core::{Config, Error, ErrorKind, Poll, Result, Rule, check};
use life_kernel::Kernel;

use crate::checks::check_boards;
use crate::pairing::{Axis, Pairing};
use crate::plan::Plan;
use crate::settle::{Fate, Settler};
use crate::shared::SharedSlice;
use crate::worker::{Buffers, Worker};
use crate::{threads, work_queue};

/// Advances a batch of boards, with options to record intermediate generations or their
/// populations, and to use a different rule for each board.
///
/// A *frame* is a recorded generation. The frames are generation 0, every *n*th generation after it
/// (see [`with_every`](Self::with_every)), and the last generation. An output slice holds the first
/// frame of every board, then the second frame of every board, and so on.
///
/// ```
/// # mod life_engines { pub use life_batch as batch; pub use life_core::*; }
/// use std::ops::ControlFlow;
///
/// use life_engines::batch::Run;
/// use life_engines::{Config, Edges, Rule};
///
/// let blinker = [0u8, 1, 0, 0, 1, 0, 0, 1, 0];
/// let rules = [Rule::LIFE, "B3/S".parse()?];
/// let run = Run::new(&Config::board(3, 3, Edges::Dead), 2).with_rules(&rules);
/// let mut counts = [0; 6];
/// run.populations(&blinker, &mut counts, &mut |_| ControlFlow::Continue(()))?;
/// assert_eq!(counts, [3, 3, 3, 2, 3, 0]);
/// # Ok::<(), life_engines::Error>(())
/// ```
///
/// The boards stay bit-packed throughout the run, and the working memory does not grow with the
/// number of boards or generations. Boards that have become periodic skip whole periods between
/// frames.
///
/// Each method calls its `poll` callback on the calling thread with the mean generation that the
/// boards have reached. It does so about twenty times a second, or less often for boards of many
/// millions of cells.
///
/// # Errors
/// Each method returns the errors of [`advance`](crate::advance), or `InvalidInput` if the output
/// slice has the wrong length or the number of rules is wrong. The output is then unchanged. If
/// `poll` cancels the run, the error is `Interrupted` and the output is only partly written.
#[derive(Clone, Debug)]
pub struct Run<'a> {
    config: Config,
    generations: u64,
    every: u64,
    rules: Cow<'a, [Rule]>,
    axes: Option<&'a [Axis]>,
    lengths: &'a [u64],
    kernel: Kernel,
}

impl<'a> Run<'a> {
    /// Creates a run of `generations` generations for boards with the size, edges and rule of
    /// `config`. By default, the methods that record a history include every generation.
    pub fn new(config: &Config, generations: u64) -> Self {
        let kernel = Kernel::best();
        let rules = vec![config.rule()].into();
        Self {
            config: config.clone(),
            generations,
            every: 1,
            rules,
            axes: None,
            lengths: &[],
            kernel,
        }
    }

    /// Sets the interval between recorded generations. If `every` is 0, the methods that record
    /// generations return `InvalidInput`.
    #[must_use]
    pub fn with_every(self, every: u64) -> Self {
        Self { every, ..self }
    }

    /// Sets a rule for each board. If the input is a single board, it is run once under each rule.
    ///
    /// The rules may be of any kind. If they are B/S rules, which depend only on the number of live
    /// neighbours, the run is about as fast as with one shared rule. Other rules are slower.
    #[must_use]
    pub fn with_rules(self, rules: &'a [Rule]) -> Self {
        Self { rules: rules.into(), ..self }
    }

    /// Sets how the input boards, rules and generation counts are combined, as in NumPy
    /// broadcasting. For example, two axes can run every board under every rule. `axes` describes
    /// the dimensions of the array of output boards.
    ///
    /// `lengths` holds the generation counts. If it is not empty, [`last`](Self::last) advances
    /// each board by its own count.
    #[doc(hidden)]
    #[must_use]
    pub fn with_axes(self, axes: &'a [Axis], lengths: &'a [u64]) -> Self {
        Self { axes: Some(axes), lengths, ..self }
    }

    #[doc(hidden)]
    #[must_use]
    pub fn with_kernel(self, kernel: Kernel) -> Self {
        Self { kernel, ..self }
    }

    /// Describes each output board as a tuple: the index of the input board that it starts from,
    /// its configuration, and its number of generations. `cells` is the total number of cells in
    /// the input boards.
    #[doc(hidden)]
    pub fn boards(
        &self,
        cells: usize,
    ) -> Result<impl ExactSizeIterator<Item = (usize, Config, u64)>> {
        let plan = self.plan_for_checked(cells, None)?;
        Ok((0..plan.pairing.len()).map(move |board| {
            let config = self.config.clone().with_rule(*plan.rule(board));
            (plan.pairing.board(board), config, plan.length(board))
        }))
    }

    /// Returns the number of generations that are recorded, saturating at `usize::MAX`.
    pub fn frames(&self) -> usize {
        let after_the_first = usize::try_from(self.generations.div_ceil(self.every.max(1)));
        after_the_first.map_or(usize::MAX, |frames| frames.saturating_add(1))
    }

    /// Fills `frames` with the cells of each board at each recorded generation.
    ///
    /// # Errors
    /// See [`Run`].
    pub fn history<T: Value>(&self, boards: &[T], frames: &mut [T], poll: Poll<'_>) -> Result<()> {
        let plan = self.plan(boards, Some(self.every))?;
        self.write_cells(&plan, self.frames(), boards, frames, poll)
    }

    /// Fills `result` with the cells of each board in the last generation.
    ///
    /// # Errors
    /// See [`Run`].
    pub fn last<T: Value>(&self, boards: &[T], result: &mut [T], poll: Poll<'_>) -> Result<()> {
        self.write_cells(&self.plan(boards, None)?, 1, boards, result, poll)
    }

    /// Fills `counts` with the population of each board at each recorded generation.
    ///
    /// # Errors
    /// See [`Run`].
    pub fn populations<T: Value>(
        &self,
        boards: &[T],
        counts: &mut [u64],
        poll: Poll<'_>,
    ) -> Result<()> {
        let plan = self.plan(boards, Some(self.every))?;
        check_result(counts.len(), self.frames(), plan.pairing.len(), 1)?;
        let buffers = Buffers::Populations { boards, counts: SharedSlice::new(counts, 1) };
        self.work(&plan, &buffers, poll)
    }

    /// Finds the generation at which each board becomes periodic. Stores it in `fates`, along with
    /// the board's period and population.
    ///
    /// A board counts as settled if its state repeats by the end of the run. In other words,
    /// `settles_at` plus the period must not exceed the run's number of generations.
    ///
    /// The history is not stored, so a repeat may be detected some time after it happens. A board
    /// that does not settle is therefore run for twice the requested number of generations. The
    /// progress passed to `poll` includes a board only once its result is known.
    ///
    /// ```
    /// # mod life_engines { pub use life_batch as batch; pub use life_core::*; }
    /// use std::ops::ControlFlow;
    ///
    /// use life_engines::batch::{Fate, Run};
    /// use life_engines::{Config, Edges};
    ///
    /// let three_of_a_block = [1u8, 1, 1, 0];
    /// let mut fates = [Fate::default()];
    /// let run = Run::new(&Config::board(2, 2, Edges::Dead), 100);
    /// run.settle(&three_of_a_block, &mut fates, &mut |_| ControlFlow::Continue(()))?;
    /// assert_eq!((fates[0].settles_at(), fates[0].period()), (Some(1), Some(1)));
    /// # Ok::<(), life_engines::Error>(())
    /// ```
    ///
    /// # Errors
    /// See [`Run`].
    pub fn settle<T: Value>(&self, boards: &[T], fates: &mut [Fate], poll: Poll<'_>) -> Result<()> {
        let plan = self.plan(boards, None)?;
        let count = plan.pairing.len();
        check_result(fates.len(), 1, count, 1)?;
        let mut settlers = self.one_for_each_thread(&plan, Settler::new)?;
        let jobs = plan.jobs(settlers.first().and_then(Settler::group_capacity));
        let fates = SharedSlice::new(fates, 1);
        let outcome =
            work_queue::share(&mut settlers, jobs, count, poll, |settler, job, report| {
                fates.scatter(0, job.boards(), &settler.run(&plan, &job, boards, report)?);
                ControlFlow::Continue(())
            });
        outcome.continue_value().ok_or_else(incomplete)
    }

    /// Advances `boards` in place. The caller must have checked that the slice holds a whole number
    /// of boards, and only 0s and 1s. If the run is cancelled, the caller must restore the original
    /// cells.
    pub(crate) fn in_place<T: Value>(&self, boards: &mut [T], poll: Poll<'_>) -> Result<()> {
        if boards.is_empty() {
            return Ok(());
        }
        let plan = self.plan_for_checked(boards.len(), None)?;
        self.work(&plan, &Buffers::InPlace(SharedSlice::new(boards, plan.board_len())), poll)
    }

    fn write_cells<T: Value>(
        &self,
        plan: &Plan<'_>,
        frames: usize,
        boards: &[T],
        result: &mut [T],
        poll: Poll<'_>,
    ) -> Result<()> {
        if plan.pairing.len() == 0 {
            return check_result(result.len(), frames, 0, 0);
        }
        check_result(result.len(), frames, plan.pairing.len(), plan.board_len())?;
        let frames = SharedSlice::new(result, plan.board_len());
        self.work(plan, &Buffers::Cells { boards, frames }, poll)
    }

    fn plan<T: Value>(&self, boards: &[T], every: Option<u64>) -> Result<Plan<'_>> {
        if every == Some(0) {
            let message = "frames must be at least one generation apart";
            return Err(Error::new(ErrorKind::InvalidInput, message));
        }
        let (width, height, _) = check::board(&self.config)?;
        check_boards(self.kernel, boards, width, height)?;
        self.plan_for_checked(boards.len(), every)
    }

    fn plan_for_checked(&self, cells: usize, every: Option<u64>) -> Result<Plan<'_>> {
        let (width, height, edges) = check::board(&self.config)?;
        let boards = cells / width / height;
        let rules = &*self.rules;
        let pairing = match self.axes {
            Some(axes) => Pairing(axes.to_vec()),
            None => Pairing::in_order(boards, rules.len()).ok_or_else(|| {
                let message = format!("there are {boards} boards, but {} rules", rules.len());
                Error::new(ErrorKind::InvalidInput, message)
            })?,
        };
        Ok(Plan {
            width,
            height,
            edges,
            rules,
            pairing,
            generations: self.generations,
            lengths: self.lengths,
            every,
        })
    }

    fn work<T: Value>(
        &self,
        plan: &Plan<'_>,
        buffers: &Buffers<'_, T>,
        poll: Poll<'_>,
    ) -> Result<()> {
        let count = plan.pairing.len();
        let mut workers = self.one_for_each_thread(plan, Worker::new)?;
        let jobs = plan.jobs(workers.first().and_then(Worker::group_capacity));
        let outcome = work_queue::share(&mut workers, jobs, count, poll, |worker, job, report| {
            worker.run(plan, &job, buffers, report)
        });
        match buffers {
            _ if outcome.is_continue() => Ok(()),
            // The run was cancelled. The caller puts the original cells back, so the error reports
            // that the boards are at generation 0.
            Buffers::InPlace(_) => Err(Error::interrupted(0)),
            _ => Err(incomplete()),
        }
    }

    /// Allocates working memory for each thread, dividing the memory limit equally among them.
    /// Falls back to a single thread if each thread's share is too small for a board.
    fn one_for_each_thread<Memory>(
        &self,
        plan: &Plan<'_>,
        new: fn(Kernel, &Config, &Plan<'_>) -> Result<Memory>,
    ) -> Result<Vec<Memory>> {
        let for_threads = |threads: usize| -> Result<Vec<Memory>> {
            let part = self.config.memory_limit() / threads.max(1) as u64;
            let config = self.config.clone().with_memory_limit(part);
            (0..threads).map(|_| new(self.kernel, &config, plan)).collect()
        };
        let count = plan.pairing.len();
        let cells = count.saturating_mul(plan.width).saturating_mul(plan.height);
        for_threads(threads::count_for(cells, self.generations).min(count))
            .or_else(|_| for_threads(1))
    }
}

fn incomplete() -> Error {
    Error::new(ErrorKind::Interrupted, "interrupted; the result is incomplete")
}

fn check_result(len: usize, frames: usize, boards: usize, values_per_board: usize) -> Result<()> {
    let needed = (frames as u128 * boards as u128).saturating_mul(values_per_board as u128);
    if len as u128 == needed {
        return Ok(());
    }
    let message = format!(
        "the output has length {len}, but needs {needed} (frames: {frames}, boards: {boards})"
    );
    Err(Error::new(ErrorKind::InvalidInput, message))
}
