//! The tiles, their links to each other, and the list of those that are awake.

use hashbrown::HashMap;
use life_core::{Config, Error, ErrorKind, Result};
use life_kernel::Tile;

use crate::key::Key;

/// The index of a slot. Slot 0 is always empty, and stands in for every tile that does not exist.
pub(crate) type Id = u32;

/// A slot, its entry in the map at half load, and its place in the lists of a round.
const BYTES_PER_TILE: usize =
    size_of::<Slot>() + 2 * size_of::<(Key, Id)>() + size_of::<Tile>() + 16;

#[derive(Clone, Default)]
pub(crate) struct Slot {
    pub(crate) tile: Tile,
    pub(crate) key: Key,
    /// The 3×3 around this tile in reading order, so that stepping needs no map.
    pub(crate) around: [Id; 9],
    pub(crate) is_awake: bool,
}

/// Two things hold between calls: a tile that does not exist can see no live cell, and a tile that
/// sleeps would be the same after a visit.
pub(crate) struct Tiles {
    config: Config,
    slots: Vec<Slot>,
    ids: HashMap<Key, Id>,
    free: Vec<Id>,
    pub(crate) awake: Vec<Id>,
    near_limit: usize,
}

impl Tiles {
    pub(crate) fn new(config: &Config) -> Self {
        let (ids, free, awake) = Default::default();
        Self {
            config: config.clone(),
            slots: vec![Slot::default()],
            ids,
            free,
            awake,
            near_limit: 0,
        }
    }

    pub(crate) fn config(&self) -> &Config {
        &self.config
    }

    pub(crate) fn len(&self) -> usize {
        self.ids.len()
    }

    pub(crate) fn bytes(&self) -> u64 {
        (self.slots.len() as u64 - 1) * BYTES_PER_TILE as u64
    }

    pub(crate) fn is_near_limit(&self) -> bool {
        self.near_limit > 0
    }

    /// Every tile that exists.
    pub(crate) fn iter(&self) -> impl Iterator<Item = &Slot> {
        self.slots.iter().filter(|slot| slot.around[4] != 0)
    }

    pub(crate) fn find(&self, key: Key) -> Option<Id> {
        self.ids.get(&key).copied()
    }

    #[inline]
    pub(crate) fn around(&self, slot: &Slot) -> [&Tile; 9] {
        slot.around.map(|id| &self[id].tile)
    }

    /// Refuses at once a pattern of `tiles` tiles or more that cannot fit.
    pub(crate) fn check_room(&self, tiles: u128) -> Result<()> {
        self.config.check_memory(tiles.saturating_mul(BYTES_PER_TILE as u128))
    }

    /// The tile at `key`, made if need be. A new tile is awake, so it is freed if it stays unused.
    pub(crate) fn find_or_make(&mut self, key: Key) -> Result<Id> {
        self.find(key).map_or_else(|| self.make(key), Ok)
    }

    /// Makes the neighbours of `id` whose bits are set in `which`.
    #[inline]
    pub(crate) fn make_neighbours(&mut self, id: Id, which: u16) -> Result<()> {
        let present: u16 = (0..9).map(|i| u16::from(self[id].around[i] != 0) << i).sum();
        bits(which & !present).try_for_each(|i| self.make(self[id].key.neighbour(i)).map(drop))
    }

    fn make(&mut self, key: Key) -> Result<Id> {
        self.check_room(self.len() as u128 + 1)?;
        let has_room = self.slots.try_reserve(1).is_ok() && self.ids.try_reserve(1).is_ok();
        if !has_room || self.slots.len() >= Id::MAX as usize {
            return Err(refused());
        }
        let id = self.free.pop().unwrap_or_else(|| {
            self.slots.push(Slot::default());
            (self.slots.len() - 1) as Id
        });
        self.ids.insert(key, id);
        let around = std::array::from_fn(|i| self.find(key.neighbour(i)).unwrap_or(0));
        self[id] = Slot { key, around, ..Slot::default() };
        self.link(around, id);
        self.near_limit += usize::from(key.is_near_limit());
        self.wake(id);
        Ok(id)
    }

    /// Frees an empty tile that is asleep.
    pub(crate) fn remove(&mut self, id: Id) {
        let Slot { key, around, .. } = self[id];
        self.link(around, 0);
        self.ids.remove(&key);
        self.free.push(id);
        self.near_limit -= usize::from(key.is_near_limit());
    }

    fn link(&mut self, around: [Id; 9], to: Id) {
        for (i, neighbour) in around.into_iter().enumerate().filter(|&(_, id)| id != 0) {
            self[neighbour].around[8 - i] = to;
        }
    }

    #[inline]
    pub(crate) fn wake(&mut self, id: Id) {
        if !std::mem::replace(&mut self[id].is_awake, true) {
            self.awake.push(id);
        }
    }

    /// Wakes the neighbours of `id` whose bits are set in `which`.
    #[inline]
    pub(crate) fn wake_neighbours(&mut self, id: Id, which: u16) {
        for i in bits(which) {
            match self[id].around[i] {
                0 => {}
                neighbour => self.wake(neighbour),
            }
        }
    }

    pub(crate) fn wake_all(&mut self) {
        (1..self.slots.len() as Id).for_each(|id| self.wake_neighbours(id, 1 << 4));
    }

    /// Gives memory back once most slots are free. Returns whether it did.
    pub(crate) fn compact(&mut self) -> bool {
        if self.free.len() < 3 * self.len() + 256 {
            return false;
        }
        let mut new_ids = vec![0; self.slots.len()];
        (1..).zip(self.iter()).for_each(|(new, slot)| new_ids[slot.around[4] as usize] = new);
        let renumbered = self
            .iter()
            .map(|slot| Slot { around: slot.around.map(|id| new_ids[id as usize]), ..*slot });
        self.slots = std::iter::once(Slot::default()).chain(renumbered).collect();
        self.ids = self.iter().map(|slot| (slot.key, slot.around[4])).collect();
        self.awake = self.awake.iter().map(|&id| new_ids[id as usize]).collect();
        self.free = Vec::new();
        true
    }
}

pub(crate) fn refused() -> Error {
    Error::new(ErrorKind::MemoryLimit, "the system refused the memory for more tiles")
}

#[inline]
fn bits(mut set: u16) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let lowest = (set != 0).then(|| set.trailing_zeros() as usize);
        set &= set.wrapping_sub(1);
        lowest
    })
}

impl std::ops::Index<Id> for Tiles {
    type Output = Slot;

    #[inline]
    fn index(&self, id: Id) -> &Slot {
        &self.slots[id as usize]
    }
}

impl std::ops::IndexMut<Id> for Tiles {
    #[inline]
    fn index_mut(&mut self, id: Id) -> &mut Slot {
        &mut self.slots[id as usize]
    }
}
