//! One visit to every tile that is awake.

use life_core::{Error, Result, check};
use life_kernel::{Stepper, Tile, TileChange};

use crate::tiles::{Id, Tiles};

/// The results of a round, held back until it is certain that the round can be completed.
#[derive(Default)]
pub(crate) struct Round {
    /// The tiles that were awake, and the new cells of each.
    visited: Vec<Id>,
    next: Vec<Tile>,
    changes: Vec<TileChange>,
}

impl Round {
    /// Advances the tiles that are awake by up to four generations, or fails and changes no cell.
    /// Returns whether any cell changed.
    pub(crate) fn run(
        &mut self,
        tiles: &mut Tiles,
        stepper: &Stepper,
        generations: u32,
    ) -> Result<bool> {
        self.visit(tiles, stepper, generations)?;
        if tiles.is_near_limit() {
            self.check_range(tiles)?;
        }
        for (i, change) in self.changes.iter().enumerate() {
            tiles.make_neighbours(tiles.awake()[i], change.seen_by)?;
        }

        // Whether a tile changed is hard to predict, so those that did not take the same path.
        tiles.put_all_to_sleep(&mut self.visited);
        for ((&id, next), change) in self.visited.iter().zip(&self.next).zip(&self.changes) {
            tiles[id].tile = *next;
            tiles.wake_neighbours(id, change.seen_by);
        }
        for (&id, change) in self.visited.iter().zip(&self.changes) {
            if change.was_empty & !tiles.is_awake(id) {
                tiles.remove(id);
            }
        }
        let any_changed = !tiles.awake().is_empty();
        if tiles.compact() {
            *self = Self::default();
        }
        Ok(any_changed)
    }

    fn visit(&mut self, tiles: &Tiles, stepper: &Stepper, generations: u32) -> Result<()> {
        if let Some(more) = tiles.awake().len().checked_sub(self.next.len()) {
            let bytes = tiles.awake().len() as u128 * size_of::<Tile>() as u128;
            self.next.try_reserve(more).map_err(|_| Error::allocation_failed(bytes))?;
            self.next.resize(tiles.awake().len(), Tile::EMPTY);
        }
        self.changes.resize(tiles.awake().len(), TileChange::default());
        stepper.step_tiles(
            #[inline(always)]
            |i| tiles.around(&tiles[tiles.awake()[i]]),
            generations,
            &mut self.next,
            &mut self.changes,
        );
        Ok(())
    }

    fn check_range(&self, tiles: &Tiles) -> Result<()> {
        for (&id, next) in tiles.awake().iter().zip(&self.next) {
            let position = tiles[id].position;
            if position.is_near_limit() {
                position.words(next).try_for_each(|(at, bits)| check::word(at, bits))?;
            }
        }
        Ok(())
    }
}
