//! Shares soups among threads.
//!
//! Each worker takes a few numbers at a time, a *turn*, and hands in what it found. The calling
//! thread is a worker too. It alone holds the search: it adds what was handed in, and then polls.
//! The lock is free during a poll, so the others go on while it saves a file.

use std::fmt::Write;
use std::ops::{ControlFlow, Range};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::thread;
use std::time::Duration;

use life_core::internal::threads;
use life_core::{Error, ErrorKind, Poll, Result};

use super::{Find, Search};
use crate::search::fast_path::FastCensus;

/// The most soups in a turn, about 10 ms if all are quick. After a slow soup, a worker starts again
/// from one at a time.
const LONGEST_TURN: u64 = 256;

/// How often the calling thread polls while it waits for the last turns of the others.
const WAIT: Duration = Duration::from_millis(1);

struct Shared {
    /// The soups that are finished and not yet in the search.
    handed_in: Option<Search>,
    /// The numbers that nobody has taken, the last range first.
    waiting: Vec<Range<u64>>,
    /// Why all must stop.
    error: Option<Error>,
}

impl Shared {
    fn take_turn(&mut self, len: u64) -> Option<Range<u64>> {
        if self.error.is_some() {
            return None;
        }
        let range = self.waiting.last_mut()?;
        let turn = range.start..range.end.min(range.start.saturating_add(len));
        range.start = turn.end;
        if range.is_empty() {
            self.waiting.pop();
        }
        Some(turn)
    }

    fn hand_in(&mut self, found: Search) {
        match &mut self.handed_in {
            Some(earlier) => earlier.add(&found),
            None => self.handed_in = Some(found),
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
    let shared = Mutex::new(Shared { handed_in: None, waiting, error: None });

    let mut poll_caller = |_| update_and_poll(search, &shared, poll);
    thread::scope(|scope| {
        let help = || work(&blank, &shared, &mut |_| lock(&shared).stop_on_error());
        // If the system refuses a thread, the others do its share.
        let spawn = |_| thread::Builder::new().spawn_scoped(scope, help).ok();
        let helpers: Vec<_> = (1..threads::available()).filter_map(spawn).collect();
        work(&blank, &shared, &mut poll_caller);
        while !helpers.iter().all(|helper| helper.is_finished()) {
            thread::sleep(WAIT);
            let _ = poll_caller(0);
        }
    });
    let mut shared = lock(&shared);
    if let Some(found) = &shared.handed_in {
        search.add(found);
    }
    shared.error.take().map_or(Ok(()), Err)
}

/// Adds what was handed in to `search`, and shows that to `poll`.
fn update_and_poll(
    search: &mut Search,
    shared: &Mutex<Shared>,
    poll: &mut dyn FnMut(&Search) -> ControlFlow<()>,
) -> ControlFlow<()> {
    let handed_in = {
        let mut shared = lock(shared);
        shared.stop_on_error()?;
        shared.handed_in.take()
    };
    if let Some(found) = handed_in {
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
    if let Err(error) = take_turns(blank, shared, poll) {
        lock(shared).error.get_or_insert(error);
    }
}

fn take_turns(blank: &Search, shared: &Mutex<Shared>, poll: Poll<'_>) -> Result<()> {
    let mut fast = FastCensus::new(blank.rule)?;
    let mut id = String::new();
    let mut cells = Vec::new();
    let mut codes = Vec::new();
    let mut turn_len = 1;
    while poll(0).is_continue() {
        let Some(turn) = lock(shared).take_turn(turn_len) else { break };
        turn_len = LONGEST_TURN.min(2 * turn_len);
        let mut found = blank.clone();
        let mut finished = turn.start..turn.start;
        let outcome = turn.into_iter().try_for_each(|number| {
            id.clear();
            let _ = write!(id, "{}{number}", blank.prefix);
            blank.symmetry.fill(&id, &mut cells);
            let used_fast_path =
                fast.census(&cells, &mut codes, poll).map_err(|error| error.context(&id))?;
            if !used_fast_path {
                turn_len = 1;
            }
            for code in &codes {
                found.add_find(code, Find { count: 1, first_soup: number });
            }
            finished.end += 1;
            Ok::<(), Error>(())
        });
        // The soups before one that failed are kept.
        if !finished.is_empty() {
            found.done.insert(finished);
            lock(shared).hand_in(found);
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
        let shared = Mutex::new(Shared { handed_in: None, waiting, error: None });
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
