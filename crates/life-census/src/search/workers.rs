//! Distributes the soups (random starting patterns) of a search among threads.
//!
//! Each worker repeatedly claims a batch of soup numbers and submits its results. The calling
//! thread is also a worker, and is the only one with access to the caller's `Search`: it merges the
//! submitted results and then invokes the progress callback. The lock is not held during the
//! callback, so the other workers continue while the callback saves a file.

use std::fmt::Write;
use std::ops::{ControlFlow, Range};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::thread;
use std::time::Duration;

use life_core::internal::threads;
use life_core::{Error, ErrorKind, Poll, Result};

use super::{Find, Search};
use crate::search::fast_path::FastCensus;

/// Maximum number of random starting patterns that a worker thread claims at a time. A full batch
/// takes about 10 ms if [`FastCensus`] can handle every pattern on its fast path. If a pattern
/// needs the slower fallback, the worker's batch size drops back to 1.
const MAX_BATCH: u64 = 256;

/// Interval between progress callbacks while the calling thread waits for the other workers to
/// finish.
const WAIT: Duration = Duration::from_millis(1);

struct Shared {
    /// Results that workers have submitted, but that are not yet merged into the caller's search.
    submitted: Option<Search>,
    /// The serial numbers of the random patterns that no worker has claimed yet. The ranges are in
    /// descending order, so that workers can take the lowest numbers from the end.
    waiting: Vec<Range<u64>>,
    /// The first error or cancellation. Once it is set, all workers stop.
    error: Option<Error>,
}

impl Shared {
    fn claim_batch(&mut self, len: u64) -> Option<Range<u64>> {
        if self.error.is_some() {
            return None;
        }
        let range = self.waiting.last_mut()?;
        let batch = range.start..range.end.min(range.start.saturating_add(len));
        range.start = batch.end;
        if range.is_empty() {
            self.waiting.pop();
        }
        Some(batch)
    }

    fn submit(&mut self, found: Search) {
        match &mut self.submitted {
            Some(earlier) => earlier.add(&found),
            None => self.submitted = Some(found),
        }
    }

    fn stop_on_error(&self) -> ControlFlow<()> {
        if self.error.is_some() { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    }
}

fn lock(shared: &Mutex<Shared>) -> MutexGuard<'_, Shared> {
    shared.lock().unwrap_or_else(PoisonError::into_inner)
}

pub(super) fn run(
    search: &mut Search,
    soups: Range<u64>,
    poll: &mut dyn FnMut(&Search) -> ControlFlow<()>,
) -> Result<()> {
    let blank = Search::new(search.rule, search.symmetry, &search.prefix)?;
    let mut waiting = search.missing(soups);
    waiting.reverse();
    let shared = Mutex::new(Shared { submitted: None, waiting, error: None });

    let mut poll_caller = |_| update_and_poll(search, &shared, poll);
    thread::scope(|scope| {
        let help = || work(&blank, &shared, &mut |_| lock(&shared).stop_on_error());
        // If a thread cannot be spawned, the remaining workers do its share of the work.
        let spawn = |_| thread::Builder::new().spawn_scoped(scope, help).ok();
        let helpers: Vec<_> = (1..threads::available()).filter_map(spawn).collect();
        work(&blank, &shared, &mut poll_caller);
        while !helpers.iter().all(|helper| helper.is_finished()) {
            thread::sleep(WAIT);
            let _ = poll_caller(0);
        }
    });
    let mut shared = lock(&shared);
    if let Some(found) = &shared.submitted {
        search.add(found);
    }
    shared.error.take().map_or(Ok(()), Err)
}

/// Merges the workers' submitted results into `search`, then calls `poll` with the updated search.
fn update_and_poll(
    search: &mut Search,
    shared: &Mutex<Shared>,
    poll: &mut dyn FnMut(&Search) -> ControlFlow<()>,
) -> ControlFlow<()> {
    let submitted = {
        let mut shared = lock(shared);
        shared.stop_on_error()?;
        shared.submitted.take()
    };
    if let Some(found) = submitted {
        search.add(&found);
    }
    let flow = poll(search);
    if flow.is_break() {
        let message = format!("interrupted after {} soups", search.soups());
        lock(shared).error.get_or_insert(Error::new(ErrorKind::Interrupted, message));
    }
    flow
}

fn work(blank: &Search, shared: &Mutex<Shared>, poll: Poll<'_>) {
    if let Err(error) = run_batches(blank, shared, poll) {
        lock(shared).error.get_or_insert(error);
    }
}

fn run_batches(blank: &Search, shared: &Mutex<Shared>, poll: Poll<'_>) -> Result<()> {
    let mut fast = FastCensus::new(blank.rule)?;
    let mut id = String::new();
    let mut cells = Vec::new();
    let mut codes = Vec::new();
    let mut batch_len = 1;
    while poll(0).is_continue() {
        let Some(batch) = lock(shared).claim_batch(batch_len) else { break };
        batch_len = MAX_BATCH.min(2 * batch_len);
        let mut found = blank.clone();
        let mut finished = batch.start..batch.start;
        let outcome = batch.into_iter().try_for_each(|number| {
            id.clear();
            let _ = write!(id, "{}{number}", blank.prefix);
            blank.symmetry.fill(&id, &mut cells);
            let used_fast_path =
                fast.census(&cells, &mut codes, poll).map_err(|error| error.context(&id))?;
            if !used_fast_path {
                batch_len = 1;
            }
            for code in &codes {
                found.add_find(code, Find { count: 1, first_soup: number });
            }
            finished.end += 1;
            Ok::<(), Error>(())
        });
        // Submit the completed soups even if a later soup in the batch failed.
        if !finished.is_empty() {
            found.done.insert(finished);
            lock(shared).submit(found);
        }
        outcome?;
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use life_core::Rule;

    use super::*;
    use crate::search::soup::Symmetry;

    #[test]
    fn workers_finish_their_soups_while_a_poll_is_under_way() {
        let blank = Search::new(Rule::LIFE, Symmetry::C1, "a").unwrap();
        let waiting = blank.missing(0..20);
        let shared = Mutex::new(Shared { submitted: None, waiting, error: None });
        let mut search = blank.clone();

        let flow = update_and_poll(&mut search, &shared, &mut |search| {
            assert!(shared.try_lock().is_ok());
            thread::scope(|scope| {
                scope.spawn(|| work(&blank, &shared, &mut |_| ControlFlow::Continue(())));
            });
            assert_eq!(search.soups(), 0);
            ControlFlow::Continue(())
        });
        assert!(flow.is_continue());

        let mut expected = blank.clone();
        expected.run(0..20).unwrap();
        let flow = update_and_poll(&mut search, &shared, &mut |search| {
            assert_eq!(*search, expected);
            ControlFlow::Break(())
        });
        assert!(flow.is_break());
    }
}
