use life_engines::io::Document;
use life_engines::{Engine, Error, check};

use crate::failure::{Failure, Result};

/// An engine with the input loaded.
pub(crate) struct Loaded {
    pub(crate) engine: Box<dyn Engine>,
    /// All that the input says except its cells, which would double the memory.
    pub(crate) about: Document,
}

impl Loaded {
    /// The generation that lies `generations` after the engine's, unless that is past the limit.
    pub(crate) fn target(&self, generations: u64) -> Result<u64> {
        Ok(check::advance(self.engine.generation(), generations)?)
    }

    /// An error from an advance, with the generation that it stopped at.
    pub(crate) fn stopped_by(&self, error: Error) -> Failure {
        error.context(format_args!("after generation {}", self.engine.generation())).into()
    }

    /// The engine's cells, with the input's name and comments.
    pub(crate) fn document(&self) -> life_engines::Result<Document> {
        let document = self.about.clone().with_pattern(self.engine.snapshot()?);
        Ok(document.with_generation(self.engine.generation()))
    }
}
