//! The tiles, their links to each other, and the list of those that are awake.

use hashbrown::HashMap;
use life_core::{Config, Error, Result, check};
use life_kernel::Tile;

use crate::key::Key;

/// The index of a slot. Slot 0 is always empty, and stands in for every tile that does not exist.
pub(crate) type Id = u32;

/// The middle one of a set of 3×3 tiles.
const ITSELF: u16 = 1 << 4;

/// A slot, its entry in the map at half load, and its place in the lists of a round.
const BYTES_PER_TILE: usize =
    size_of::<Slot>() + 2 * size_of::<(Key, Id)>() + size_of::<Tile>() + 16;

#[derive(Clone, Default)]
pub(crate) struct Slot {
    pub(crate) tile: Tile,
    pub(crate) key: Key,
    /// The 3×3 around this tile in reading order, so that stepping needs no map.
    pub(crate) around: [Id; 9],
    /// A bit for each of those that exists.
    present: u16,
}

/// Two things hold between calls: a tile that does not exist can see no live cell, and a tile that
/// sleeps would be the same after a visit.
pub(crate) struct Tiles {
    config: Config,
    slots: Vec<Slot>,
    ids: HashMap<Key, Id>,
    free: Vec<Id>,
    /// The tiles that are awake are the first `awake_len`. There is always room for one more.
    awake: Vec<Id>,
    awake_len: usize,
    is_awake: Vec<bool>,
    near_limit: usize,
}

impl Tiles {
    pub(crate) fn new(config: &Config) -> Self {
        Self {
            config: config.clone(),
            slots: vec![Slot::default()],
            ids: HashMap::new(),
            free: Vec::new(),
            awake: vec![0],
            awake_len: 0,
            // Slot 0 counts as awake, so that it is never put on the list.
            is_awake: vec![true],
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

    #[inline(always)]
    pub(crate) fn around(&self, slot: &Slot) -> [&Tile; 9] {
        let ([a, b, c, d, e, f, g, h, i], tile) = (slot.around, |id: Id| &self[id].tile);
        [tile(a), tile(b), tile(c), tile(d), tile(e), tile(f), tile(g), tile(h), tile(i)]
    }

    /// Refuses at once a pattern of `tiles` tiles or more that cannot fit.
    pub(crate) fn check_room(&self, tiles: u128) -> Result<()> {
        check::memory(&self.config, tiles.saturating_mul(BYTES_PER_TILE as u128))
    }

    /// The tile at `key`, made if need be. A new tile is awake, so it is freed if it stays unused.
    pub(crate) fn find_or_make(&mut self, key: Key) -> Result<Id> {
        self.find(key).map_or_else(|| self.make(key), Ok)
    }

    /// Makes the neighbours of `id` whose bits are set in `which`.
    #[inline]
    pub(crate) fn make_neighbours(&mut self, id: Id, which: u16) -> Result<()> {
        let missing = which & !self[id].present;
        if missing == 0 {
            return Ok(());
        }
        (0..9)
            .filter(|i| missing >> i & 1 == 1)
            .try_for_each(|i| self.make(self[id].key.neighbour(i)).map(drop))
    }

    fn make(&mut self, key: Key) -> Result<Id> {
        self.check_room(self.len() as u128 + 1)?;
        let has_room = self.slots.try_reserve(1).is_ok() && self.ids.try_reserve(1).is_ok();
        if !has_room || self.slots.len() >= Id::MAX as usize {
            return Err(Error::allocation_failed(2 * u128::from(self.bytes())));
        }
        let id = self.free.pop().unwrap_or_else(|| {
            self.slots.push(Slot::default());
            self.awake.push(0);
            self.is_awake.push(false);
            (self.slots.len() - 1) as Id
        });
        self.ids.insert(key, id);
        let around = std::array::from_fn(|i| self.find(key.neighbour(i)).unwrap_or(0));
        let present = (0..9).map(|i| u16::from(around[i] != 0) << i).sum();
        self[id] = Slot { tile: Tile::EMPTY, key, around, present };
        self.link(around, id);
        self.near_limit += usize::from(key.is_near_limit());
        self.wake_neighbours(id, ITSELF);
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
            let slot = &mut self[neighbour];
            slot.around[8 - i] = to;
            slot.present = slot.present & !(1 << (8 - i)) | u16::from(to != 0) << (8 - i);
        }
    }

    #[inline]
    pub(crate) fn awake(&self) -> &[Id] {
        &self.awake[..self.awake_len]
    }

    #[inline]
    pub(crate) fn is_awake(&self, id: Id) -> bool {
        self.is_awake[id as usize]
    }

    /// Wakes the neighbours of `id` whose bits are set in `which`.
    #[inline(always)]
    pub(crate) fn wake_neighbours(&mut self, id: Id, mut which: u16) {
        let (around, mut len) = (&self.slots[id as usize].around, self.awake_len);
        let (awake, is_awake) = (&mut self.awake[..], &mut self.is_awake[..]);
        while which != 0 {
            let neighbour = around[which.trailing_zeros() as usize];
            // Whether it is awake already is hard to predict, so there is no branch on that.
            awake[len] = neighbour;
            len += usize::from(!std::mem::replace(&mut is_awake[neighbour as usize], true));
            which &= which - 1;
        }
        self.awake_len = len;
    }

    pub(crate) fn wake_all(&mut self) {
        (1..self.slots.len() as Id).for_each(|id| self.wake_neighbours(id, ITSELF));
    }

    /// Replaces `were_awake` with the tiles that were.
    pub(crate) fn put_all_to_sleep(&mut self, were_awake: &mut Vec<Id>) {
        self.awake().clone_into(were_awake);
        were_awake.iter().for_each(|&id| self.is_awake[id as usize] = false);
        self.awake_len = 0;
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
        let awake: Vec<Id> = self.awake().iter().map(|&id| new_ids[id as usize]).collect();
        (self.awake, self.awake_len) = (vec![0; self.slots.len()], 0);
        self.is_awake = (0..self.slots.len()).map(|id| id == 0).collect();
        awake.into_iter().for_each(|id| self.wake_neighbours(id, ITSELF));
        self.free = Vec::new();
        true
    }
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
