use std::path::Path;
use std::time::{Duration, Instant};

use life_engines::{Engine, Pattern};

use crate::checkpoint::save_beside;
use crate::failure::{Failure, Result};
use crate::input::Loaded;

/// Stepping back replays from a checkpoint, so one is kept after this much work.
const CHECKPOINT_EVERY: Duration = Duration::from_millis(300);
const MAX_CHECKPOINTS: usize = 12;

/// An engine that can also go back.
pub(super) struct Timeline {
    loaded: Loaded,
    /// In order, starting with generation 0.
    checkpoints: Vec<(u64, Pattern)>,
    unsaved_work: Duration,
}

impl Timeline {
    pub(super) fn new(loaded: Loaded) -> Result<Self> {
        let checkpoints = vec![(0, loaded.engine.snapshot()?)];
        Ok(Self { loaded, checkpoints, unsaved_work: Duration::ZERO })
    }

    pub(super) fn engine(&self) -> &dyn Engine {
        &*self.loaded.engine
    }

    pub(super) fn generation(&self) -> u64 {
        self.loaded.engine.generation()
    }

    pub(super) fn seek(
        &mut self,
        target: u64,
        poll: life_engines::Poll<'_>,
    ) -> life_engines::Result<()> {
        if target < self.generation() {
            self.checkpoints.retain(|&(generation, _)| generation <= target);
            let (generation, cells) = &self.checkpoints[self.checkpoints.len() - 1];
            self.loaded.engine.load_at(cells, *generation)?;
            self.unsaved_work = Duration::ZERO;
        }
        if self.unsaved_work > CHECKPOINT_EVERY && target > self.generation() {
            self.add_checkpoint()?;
        }
        let (began, generations) = (Instant::now(), target - self.generation());
        let result = self.loaded.engine.advance_with(generations, poll);
        self.unsaved_work += began.elapsed();
        result
    }

    fn add_checkpoint(&mut self) -> life_engines::Result<()> {
        if self.checkpoints.len() == MAX_CHECKPOINTS {
            // Stepping back needs the recent ones most.
            self.checkpoints.remove(1);
        }
        self.checkpoints.push((self.generation(), self.loaded.engine.snapshot()?));
        self.unsaved_work = Duration::ZERO;
        Ok(())
    }

    pub(super) fn save(&self) -> String {
        let document = self
            .loaded
            .engine
            .snapshot()
            .map_err(Failure::from)
            .and_then(|cells| self.loaded.document(cells, self.generation()));
        match document.and_then(|document| save_beside(Path::new("life"), &document)) {
            Ok(path) => format!("saved as {}", path.display()),
            Err(Failure::Error(cause) | Failure::Usage(cause)) => format!("not saved: {cause}"),
            Err(Failure::Interrupted) => "not saved".to_owned(),
        }
    }
}
