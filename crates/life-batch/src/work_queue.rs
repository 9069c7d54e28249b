//! A work queue that distributes jobs among threads. The calling thread runs jobs too, and is the
//! only thread that calls the progress callback.

use std::ops::ControlFlow;
use std::sync::{Condvar, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use life_core::Poll;

/// Interval between calls to the progress callback while the calling thread has no jobs left and is
/// waiting for the other threads.
const WAIT_BETWEEN_POLLS: Duration = Duration::from_millis(50);

/// A callback through which a job reports the generations computed since its last report, summed
/// over its boards. It returns `Break` once the run has been cancelled.
pub(crate) type Report<'a> = &'a mut dyn FnMut(u128) -> ControlFlow<()>;

struct State<I> {
    jobs: I,
    /// Number of jobs that have started but not finished.
    running: usize,
    generations_done: u128,
    is_stopped: bool,
}

struct WorkQueue<I> {
    state: Mutex<State<I>>,
    job_ended: Condvar,
}

/// Runs `work` on every job, using one thread per element of `workers`.
///
/// `poll` is the progress callback, and runs only on the calling thread. It receives the mean
/// generation that the boards have reached. `boards` is the total number of boards in all jobs.
/// Returns `Break` if `poll` cancelled the run.
pub(crate) fn share<W: Send, J>(
    workers: &mut [W],
    jobs: impl Iterator<Item = J> + Send,
    boards: usize,
    poll: Poll<'_>,
    work: impl Fn(&mut W, J, Report<'_>) -> ControlFlow<()> + Sync,
) -> ControlFlow<()> {
    let state = State { jobs, running: 0, generations_done: 0, is_stopped: false };
    let queue = WorkQueue { state: Mutex::new(state), job_ended: Condvar::new() };
    let report_and_poll = &mut |generations| {
        queue.report(generations)?;
        let mean = queue.lock().generations_done / boards as u128;
        let answer = poll(mean as u64);
        queue.lock().is_stopped = answer.is_break();
        answer
    };
    let mut lead = |worker: &mut W| {
        // If `poll` panics, this guard stops the other threads.
        let _stop = StopOnPanic(&queue);
        queue.run_jobs(worker, &work, report_and_poll);
        while queue.wait_for_running_jobs() {
            let _ = report_and_poll(0);
        }
    };
    match workers {
        [] => {}
        #[cfg(feature = "rayon")]
        [first, others @ ..] if !others.is_empty() => rayon::in_place_scope(|scope| {
            for worker in others {
                scope.spawn(|_| queue.run_jobs(worker, &work, &mut |done| queue.report(done)));
            }
            lead(first);
        }),
        [first, ..] => lead(first),
    }
    queue.report(0)
}

impl<I: Iterator> WorkQueue<I> {
    fn run_jobs<W>(
        &self,
        worker: &mut W,
        work: &impl Fn(&mut W, I::Item, Report<'_>) -> ControlFlow<()>,
        report: Report<'_>,
    ) {
        while let Some(job) = self.begin_job() {
            let _end = EndOfJob(self);
            let _ = work(worker, job, report);
        }
    }

    fn begin_job(&self) -> Option<I::Item> {
        let mut state = self.lock();
        let job = if state.is_stopped { None } else { state.jobs.next() };
        state.running += usize::from(job.is_some());
        job
    }
}

impl<I> WorkQueue<I> {
    fn lock(&self) -> MutexGuard<'_, State<I>> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn report(&self, generations: u128) -> ControlFlow<()> {
        let mut state = self.lock();
        state.generations_done += generations;
        if state.is_stopped { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    }

    /// Waits up to `WAIT_BETWEEN_POLLS` for the running jobs to finish, and returns `true` if any
    /// is still running.
    ///
    /// This does not wait for threads that have yet to take a job, because a busy thread pool might
    /// not schedule them for a long time.
    fn wait_for_running_jobs(&self) -> bool {
        let state = self.lock();
        if state.running == 0 {
            return false;
        }
        let waited =
            self.job_ended.wait_timeout_while(state, WAIT_BETWEEN_POLLS, |state| state.running > 0);
        waited.unwrap_or_else(PoisonError::into_inner).0.running > 0
    }
}

struct EndOfJob<'a, I>(&'a WorkQueue<I>);

impl<I> Drop for EndOfJob<'_, I> {
    fn drop(&mut self) {
        let mut state = self.0.lock();
        state.running -= 1;
        if state.running == 0 {
            self.0.job_ended.notify_one();
        }
    }
}

struct StopOnPanic<'a, I>(&'a WorkQueue<I>);

impl<I> Drop for StopOnPanic<'_, I> {
    fn drop(&mut self) {
        if std::thread::panicking() {
            self.0.lock().is_stopped = true;
        }
    }
}
