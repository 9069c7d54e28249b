//! Runs engines on a given number of threads.

use life_core::{Error, ErrorKind, Result};

/// A rayon thread pool. Without the `rayon` feature, all work runs on the calling thread.
#[derive(Debug)]
pub struct ThreadPool {
    #[cfg(feature = "rayon")]
    pool: rayon::ThreadPool,
}

impl ThreadPool {
    #[cfg(feature = "rayon")]
    pub fn new(threads: usize) -> Result<Self> {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build();
        let refused =
            |error| Error::new(ErrorKind::Io, format!("cannot start {threads} threads: {error}"));
        Ok(Self { pool: pool.map_err(refused)? })
    }

    #[cfg(not(feature = "rayon"))]
    pub fn new(threads: usize) -> Result<Self> {
        if threads == 1 {
            return Ok(Self {});
        }
        let message = format!("{threads} threads require the `rayon` feature of life-engines");
        Err(Error::new(ErrorKind::Unsupported, message))
    }

    pub fn run<T: Send>(&self, work: impl FnOnce() -> T + Send) -> T {
        #[cfg(feature = "rayon")]
        return self.pool.install(work);
        #[cfg(not(feature = "rayon"))]
        work()
    }
}
