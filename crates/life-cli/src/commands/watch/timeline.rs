use std::path::Path;
use std::time::{Duration, Instant};

use life_engines::{Engine, Pattern, Poll, Result};

use crate::checkpoint::save_beside;
use crate::input::Loaded;

/// Stepping back replays from a checkpoint, so one is kept after this much work.
const CHECKPOINT_EVERY: Duration = Duration::from_millis(300);
const MAX_CHECKPOINTS: usize = 12;

struct Checkpoint {
    generation: u64,
    cells: Pattern,
}

/// An engine that can also go back.
pub(super) struct Timeline {
    loaded: Loaded,
    /// In order, starting with the generation that was loaded.
    checkpoints: Vec<Checkpoint>,
    work_since_checkpoint: Duration,
}

impl Timeline {
    pub(super) fn new(loaded: Loaded) -> Result<Self> {
        let mut timeline =
            Self { loaded, checkpoints: Vec::new(), work_since_checkpoint: Duration::ZERO };
        timeline.add_checkpoint()?;
        Ok(timeline)
    }

    pub(super) fn engine(&self) -> &dyn Engine {
        &*self.loaded.engine
    }

    pub(super) fn generation(&self) -> u64 {
        self.loaded.engine.generation()
    }

    /// Goes to `target`, which is not before the generation that was loaded.
    pub(super) fn seek(&mut self, target: u64, poll: Poll<'_>) -> Result<()> {
        if target < self.generation() {
            self.checkpoints.retain(|checkpoint| checkpoint.generation <= target);
            let latest = &self.checkpoints[self.checkpoints.len() - 1];
            self.loaded.engine.load_at(&latest.cells, latest.generation)?;
            self.work_since_checkpoint = Duration::ZERO;
        }
        if self.work_since_checkpoint > CHECKPOINT_EVERY && target > self.generation() {
            self.add_checkpoint()?;
        }
        let generations = target - self.generation();
        let began = Instant::now();
        let result = self.loaded.engine.advance_with(generations, poll);
        self.work_since_checkpoint += began.elapsed();
        result
    }

    fn add_checkpoint(&mut self) -> Result<()> {
        if self.checkpoints.len() == MAX_CHECKPOINTS {
            // Stepping back needs the recent ones most.
            self.checkpoints.remove(1);
        }
        let cells = self.loaded.engine.snapshot()?;
        self.checkpoints.push(Checkpoint { generation: self.generation(), cells });
        self.work_since_checkpoint = Duration::ZERO;
        Ok(())
    }

    /// Saves the cells, and returns what to tell the user.
    pub(super) fn save(&self) -> String {
        match self.loaded.document().and_then(|cells| save_beside(Path::new("life"), &cells)) {
            Ok(path) => format!("saved as {}", path.display()),
            Err(error) => format!("not saved: {error}"),
        }
    }
}
