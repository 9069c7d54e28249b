//! One visit to every tile that is awake.

use life_core::{Point, Result};
use life_kernel::{Stepper, Tile};

use crate::tiles::{Id, Tiles, refused};

/// The results of a round, held back until it is certain that the round can be completed.
#[derive(Default)]
pub(crate) struct Round {
    /// The new cells of each tile in `changed`.
    next: Vec<Tile>,
    /// Each tile that changed, and the neighbours that can see it.
    changed: Vec<(Id, u16)>,
    empty: Vec<Id>,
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
        for &(id, seen_by) in &self.changed {
            tiles.make_neighbours(id, seen_by)?;
        }

        for i in 0..tiles.awake.len() {
            let id = tiles.awake[i];
            tiles[id].is_awake = false;
        }
        tiles.awake.clear();
        for (&(id, seen_by), next) in self.changed.iter().zip(&self.next) {
            tiles[id].tile = *next;
            tiles.wake_neighbours(id, seen_by);
        }
        for &id in &self.empty {
            if !tiles[id].is_awake {
                tiles.remove(id);
            }
        }
        let any_changed = !self.changed.is_empty();
        if tiles.compact() {
            *self = Self::default();
        }
        Ok(any_changed)
    }

    fn visit(&mut self, tiles: &Tiles, stepper: &Stepper, generations: u32) -> Result<()> {
        if let Some(more) = tiles.awake.len().checked_sub(self.next.len()) {
            self.next.try_reserve(more).map_err(|_| refused())?;
            self.next.resize(tiles.awake.len(), Tile::EMPTY);
        }
        self.changed.clear();
        self.empty.clear();
        for &id in &tiles.awake {
            let next = &mut self.next[self.changed.len()];
            let change = stepper.step_tile(tiles.around(&tiles[id]), generations, next);
            if change.seen_by != 0 {
                self.changed.push((id, change.seen_by));
            } else if change.was_empty {
                self.empty.push(id);
            }
        }
        Ok(())
    }

    fn check_range(&self, tiles: &Tiles) -> Result<()> {
        let keys = self.changed.iter().map(|&(id, _)| tiles[id].key);
        for (key, next) in keys.zip(&self.next).filter(|(key, _)| key.is_near_limit()) {
            for (at, bits) in key.words(next).filter(|&(_, bits)| bits != 0) {
                for bit in [bits.trailing_zeros(), bits.ilog2()] {
                    Point::checked(i128::from(at.x) + i128::from(bit), at.y.into())?;
                }
            }
        }
        Ok(())
    }
}
