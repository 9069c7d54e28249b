//! Lets `life watch` step backwards, by replaying from saved copies of the cells.

use std::path::Path;
use std::time::{Duration, Instant};

use life_engines::{Engine, Error, ErrorKind, Pattern, Point, Poll, Result};

use crate::checkpoint::save_beside;
use life_frontend::Loaded;

/// How much computation time passes between saved copies of the cells. To step back, the viewer
/// replays from the nearest earlier copy, so this interval determines how long a step back takes.
const CHECKPOINT_EVERY: Duration = Duration::from_millis(300);
const MAX_CHECKPOINTS: usize = 12;

#[derive(Clone)]
struct Checkpoint {
    generation: u64,
    cells: Pattern,
}

/// An engine that can seek to earlier generations as well as later ones. To go back, it replays
/// from a saved copy of the cells, called a checkpoint.
pub(super) struct Timeline {
    loaded: Loaded,
    start: Checkpoint,
    /// Checkpoints in order of generation. The first holds the initial state, or the state after
    /// the most recent edit.
    checkpoints: Vec<Checkpoint>,
    work_since_checkpoint: Duration,
}

impl Timeline {
    pub(super) fn new(loaded: Loaded) -> Result<Self> {
        let start =
            Checkpoint { generation: loaded.engine.generation(), cells: loaded.engine.snapshot()? };
        let checkpoints = vec![start.clone()];
        Ok(Self { loaded, start, checkpoints, work_since_checkpoint: Duration::ZERO })
    }

    /// Restores the initial pattern and discards all edits.
    pub(super) fn reset(&mut self) -> Result<()> {
        self.loaded.engine.load_at(&self.start.cells, self.start.generation)?;
        self.checkpoints = vec![self.start.clone()];
        Ok(())
    }

    /// Toggles `cell`, and discards the saved states from before the edit, because replaying from
    /// them would not reproduce the edit.
    pub(super) fn toggle(&mut self, cell: Point) -> Result<()> {
        let engine = &mut self.loaded.engine;
        engine.set(cell, !engine.get(cell))?;
        self.add_checkpoint()?;
        self.checkpoints.drain(..self.checkpoints.len() - 1);
        Ok(())
    }

    pub(super) fn engine(&self) -> &dyn Engine {
        &*self.loaded.engine
    }

    pub(super) fn generation(&self) -> u64 {
        self.loaded.engine.generation()
    }

    pub(super) fn seek(&mut self, target: u64, poll: Poll<'_>) -> Result<()> {
        if target < self.checkpoints[0].generation {
            let message = "cannot step back past an edit; press r to reset";
            return Err(Error::new(ErrorKind::OutOfRange, message));
        }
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
            // Keep the first checkpoint and evict the next oldest, since recent checkpoints are the
            // most useful for stepping back.
            self.checkpoints.remove(1);
        }
        let cells = self.loaded.engine.snapshot()?;
        self.checkpoints.push(Checkpoint { generation: self.generation(), cells });
        self.work_since_checkpoint = Duration::ZERO;
        Ok(())
    }

    /// Saves the current generation in the working directory, and returns a status message.
    pub(super) fn save(&self) -> String {
        match self.loaded.document().and_then(|cells| save_beside(Path::new("life"), &cells)) {
            Ok(path) => format!("saved as {}", path.display()),
            Err(error) => format!("not saved: {error}"),
        }
    }
}
