//! Bindings for soup search, which runs many random patterns, called soups, and counts the objects
//! that they leave. A `Search` is immutable from Python: methods that add results return a new one.

use std::ops::ControlFlow;
use std::path::PathBuf;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::mpsc::{self, RecvTimeoutError};

use life_engines::{Poll, census};
use pyo3::prelude::*;
use rayon::ThreadPoolBuilder;

use crate::errors::Result;
use crate::work::{SIGNAL_CHECK_INTERVAL, interruptible, without_gil};

/// The search results for one kind of object: its apgcode identifier, its count, its common name,
/// and the ID of the first random pattern that produced it.
type Row = (String, u64, Option<&'static str>, String);

#[pyclass(frozen, eq, module = "life_engines._native")]
#[derive(PartialEq)]
pub(crate) struct Search {
    search: census::Search,
}

#[pymethods]
impl Search {
    #[new]
    fn new(rule: &str, symmetry: &str, prefix: &str) -> Result<Self> {
        Ok(Self { search: census::Search::new(rule.parse()?, symmetry.parse()?, prefix)? })
    }

    #[staticmethod]
    fn open(path: PathBuf) -> Result<Self> {
        Ok(Self { search: census::Search::open(path)? })
    }

    #[staticmethod]
    fn read(data: &[u8]) -> Result<Self> {
        Ok(Self { search: census::Search::read(data)? })
    }

    fn resumed(&self, path: PathBuf) -> Result<Self> {
        let mut search = self.search.clone();
        search.resume(path)?;
        Ok(Self { search })
    }

    fn merged(&self, other: &Self) -> Result<Self> {
        let mut search = self.search.clone();
        search.merge(&other.search)?;
        Ok(Self { search })
    }

    fn run(
        &self,
        py: Python<'_>,
        start: u64,
        end: u64,
        threads: Option<usize>,
        path: Option<PathBuf>,
    ) -> Result<Self> {
        let mut search = self.search.clone();
        interruptible(py, |poll| {
            on_threads(threads, poll, |poll| {
                let poll = &mut |_: &census::Search| poll(0);
                match path {
                    Some(path) => search.run_saving(start..end, path, poll),
                    None => search.run_with(start..end, poll),
                }
            })
        })?;
        Ok(Self { search })
    }

    fn rule(&self) -> String {
        self.search.rule().to_string()
    }

    fn symmetry(&self) -> String {
        self.search.symmetry().to_string()
    }

    fn prefix(&self) -> &str {
        self.search.prefix()
    }

    fn soups(&self) -> u64 {
        self.search.soups()
    }

    fn missing(&self, start: u64, end: u64) -> Vec<(u64, u64)> {
        self.search.missing(start..end).into_iter().map(|gap| (gap.start, gap.end)).collect()
    }

    fn rows(&self) -> Vec<Row> {
        let row = |object: &census::Object| {
            let first_soup = object.first_soup().unwrap_or_default().to_owned();
            (object.apgcode().to_owned(), object.count(), object.name(), first_soup)
        };
        self.search.objects().iter().map(row).collect()
    }

    fn file(&self) -> Result<Vec<u8>> {
        let mut file = Vec::new();
        self.search.write(&mut file)?;
        Ok(file)
    }

    fn save(&self, py: Python<'_>, path: PathBuf) -> Result {
        without_gil(py, || self.search.save(path))
    }
}

/// Runs `work` in a pool of `count` threads, or on the calling thread if the pool cannot be
/// created.
///
/// Python handles signals only on its main thread, so the calling thread stays outside the pool and
/// calls `poll` periodically.
fn on_threads(
    count: Option<usize>,
    poll: Poll<'_>,
    work: impl FnOnce(Poll<'_>) -> life_engines::Result<()> + Send,
) -> life_engines::Result<()> {
    let count = count.unwrap_or_else(life_frontend::available_threads);
    let Ok(pool) = ThreadPoolBuilder::new().num_threads(count).build() else { return work(poll) };
    let should_stop = &AtomicBool::new(false);
    let mut poll_flag = |_| {
        if should_stop.load(Relaxed) { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    };
    let (sender, receiver) = mpsc::channel();
    pool.in_place_scope(|scope| {
        scope.spawn(move |_| drop(sender.send(work(&mut poll_flag))));
        loop {
            match receiver.recv_timeout(SIGNAL_CHECK_INTERVAL) {
                Ok(result) => return result,
                Err(RecvTimeoutError::Timeout) => should_stop.store(poll(0).is_break(), Relaxed),
                // `work` panicked. The scope propagates the panic when it ends.
                Err(RecvTimeoutError::Disconnected) => return Ok(()),
            }
        }
    })
}
