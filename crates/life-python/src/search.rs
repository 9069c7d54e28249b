//! A soup search, which never changes once Python has it.

use std::ops::ControlFlow;
use std::path::PathBuf;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::mpsc::{self, RecvTimeoutError};

use life_engines::{Error, Poll, census};
use pyo3::prelude::*;
use rayon::ThreadPoolBuilder;

use crate::errors::Result;
use crate::work::{LOOK_FOR_SIGNALS_EVERY, interruptible, unlocked};

/// An apgcode, a count, a name and the first soup.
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
            on_threads(threads, poll, |should_stop| {
                let poll = &mut |_: &census::Search| {
                    if should_stop.load(Relaxed) {
                        ControlFlow::Break(())
                    } else {
                        ControlFlow::Continue(())
                    }
                };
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
        unlocked(py, || self.search.save(path))
    }
}

/// Does `work` in a pool of so many threads. Only this thread can see a signal, so it stays outside
/// and polls.
fn on_threads(
    count: Option<usize>,
    poll: Poll<'_>,
    work: impl FnOnce(&AtomicBool) -> life_engines::Result<()> + Send,
) -> life_engines::Result<()> {
    let pool = ThreadPoolBuilder::new()
        .num_threads(count.unwrap_or_else(rayon::current_num_threads))
        .build();
    let pool = pool.map_err(|error| Error::from(std::io::Error::other(error)))?;
    let should_stop = &AtomicBool::new(false);
    let (sender, receiver) = mpsc::channel();
    pool.in_place_scope(|scope| {
        scope.spawn(move |_| drop(sender.send(work(should_stop))));
        loop {
            match receiver.recv_timeout(LOOK_FOR_SIGNALS_EVERY) {
                Ok(result) => return result,
                Err(RecvTimeoutError::Timeout) => should_stop.store(poll(0).is_break(), Relaxed),
                // The work has panicked, which the scope passes on.
                Err(RecvTimeoutError::Disconnected) => return Ok(()),
            }
        }
    })
}
