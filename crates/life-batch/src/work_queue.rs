//! Shares long work among threads, while the calling thread also polls.

use std::ops::ControlFlow;
use std::sync::{Condvar, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use life_core::Poll;

/// The time between polls, once the calling thread has no more to do than wait for the others.
const WAIT_BETWEEN_POLLS: Duration = Duration::from_millis(50);

/// Takes a note of the generations done since the last one, summed over the boards. It breaks once
/// the work is to stop.
pub(crate) type Report<'a> = &'a mut dyn FnMut(u128) -> ControlFlow<()>;

struct State<I> {
    jobs: I,
    /// The number of jobs that have begun and not ended.
    running: usize,
    generations_done: u128,
    is_stopped: bool,
}

struct WorkQueue<I> {
    state: Mutex<State<I>>,
    job_ended: Condvar,
}

/// Does each job, with a thread for each of `workers`. `poll` is given the mean generation of the
/// `boards`. This breaks if that did.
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
        // If `poll` panics, the other threads must not run on.
        let _stop = StopOnPanic(&queue);
        queue.work_through(worker, &work, report_and_poll);
        while queue.is_running_after_a_wait() {
            let _ = report_and_poll(0);
        }
    };
    match workers {
        [] => {}
        #[cfg(feature = "rayon")]
        [first, others @ ..] if !others.is_empty() => rayon::in_place_scope(|scope| {
            for worker in others {
                scope.spawn(|_| queue.work_through(worker, &work, &mut |done| queue.report(done)));
            }
            lead(first);
        }),
        [first, ..] => lead(first),
    }
    queue.report(0)
}

impl<I: Iterator> WorkQueue<I> {
    fn work_through<W>(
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

    /// This waits only for jobs that have begun, so it cannot wait for a thread of a busy pool.
    fn is_running_after_a_wait(&self) -> bool {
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
