use life_engines::io::Document;
use life_engines::{Engine, Error, Pattern, check};

use crate::failure::{Failure, Result};

/// An engine with the input loaded.
pub(crate) struct Loaded {
    pub(crate) engine: Box<dyn Engine>,
    /// All that the input says except its cells, which would double the memory.
    pub(crate) about: Document,
}

impl Loaded {
    /// The generation in the file's count that lies `generations` after the loaded one.
    pub(crate) fn generation_after(&self, generations: u64) -> Result<u64> {
        Ok(check::advance(self.about.generation(), generations)?)
    }

    /// An error from an advance, with the generation that it stopped at.
    pub(crate) fn stopped_by(&self, error: Error) -> Failure {
        let reached = self.about.generation().saturating_add(self.engine.generation());
        error.context(format_args!("after generation {reached}")).into()
    }

    /// A document of `cells`, which are those `generations` after the loaded state.
    pub(crate) fn document(&self, cells: Pattern, generations: u64) -> Result<Document> {
        Ok(self
            .about
            .clone()
            .with_pattern(cells)
            .with_generation(self.generation_after(generations)?))
    }
}
