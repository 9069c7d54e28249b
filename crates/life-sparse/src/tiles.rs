//! The tiles, their links to each other, and the list of those that are awake.

use hashbrown::HashMap;
use life_core::{Config, Error, Result, check};
use life_kernel::Tile;

use crate::position::Position;

/// The index of a slot.
pub(crate) type Id = u32;

/// This slot is always empty, and stands in for every tile that does not exist.
pub(crate) const NO_TILE: Id = 0;

/// Places in the 3×3 around a tile, which is numbered in reading order.
const MIDDLE: usize = 4;
pub(crate) const EAST: usize = 5;

/// Sets of those places, with a bit for each.
const ITSELF: u16 = 1 << MIDDLE;
pub(crate) const ALL_NINE: u16 = (1 << 9) - 1;

/// Memory is given back once there are this many free slots for each tile, and this many more.
const FREE_SLOTS_PER_TILE: usize = 3;
const MIN_FREE_SLOTS: usize = 256;

/// A slot, its entry in the map at half load, and its place in the lists of a round.
const BYTES_PER_TILE: usize =
    size_of::<Slot>() + 2 * size_of::<(Position, Id)>() + size_of::<Tile>() + 16;

#[derive(Clone, Default)]
pub(crate) struct Slot {
    pub(crate) tile: Tile,
    pub(crate) position: Position,
    /// The 3×3 around this tile in reading order, so that stepping needs no map.
    pub(crate) around: [Id; 9],
    /// A bit for each of those that exists.
    present: u16,
}

impl Slot {
    /// The slot's own id, or `NO_TILE` if it is free.
    fn id(&self) -> Id {
        self.around[MIDDLE]
    }
}

/// Two things hold between calls: a tile that does not exist can see no live cell, and a tile that
/// sleeps would be the same after a visit.
pub(crate) struct Tiles {
    config: Config,
    slots: Vec<Slot>,
    ids: HashMap<Position, Id>,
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
            awake: vec![NO_TILE],
            awake_len: 0,
            // `NO_TILE` counts as awake, so that it is never put on the list.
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
        self.slots.iter().filter(|slot| slot.id() != NO_TILE)
    }

    pub(crate) fn find(&self, position: Position) -> Option<Id> {
        self.ids.get(&position).copied()
    }

    #[inline(always)]
    pub(crate) fn around(&self, slot: &Slot) -> [&Tile; 9] {
        let [a, b, c, d, e, f, g, h, i] = slot.around;
        let tile = |id: Id| &self[id].tile;
        [tile(a), tile(b), tile(c), tile(d), tile(e), tile(f), tile(g), tile(h), tile(i)]
    }

    /// Refuses at once a pattern of `tiles` tiles or more that cannot fit.
    pub(crate) fn check_room(&self, tiles: u128) -> Result<()> {
        check::memory(&self.config, tiles.saturating_mul(BYTES_PER_TILE as u128))
    }

    /// The tile at `position`, made if need be. A new tile is awake, so it is freed if it stays unused.
    pub(crate) fn find_or_make(&mut self, position: Position) -> Result<Id> {
        match self.find(position) {
            Some(id) => Ok(id),
            None => self.make(position),
        }
    }

    /// Makes the neighbours of `id` whose bits are set in `which`.
    #[inline]
    pub(crate) fn make_neighbours(&mut self, id: Id, which: u16) -> Result<()> {
        let missing = which & !self[id].present;
        if missing == 0 {
            return Ok(());
        }
        for place in 0..9 {
            if missing >> place & 1 == 1 {
                self.make(self[id].position.neighbour(place))?;
            }
        }
        Ok(())
    }

    fn make(&mut self, position: Position) -> Result<Id> {
        self.check_room(self.len() as u128 + 1)?;
        let has_room = self.slots.try_reserve(1).is_ok() && self.ids.try_reserve(1).is_ok();
        if !has_room || self.slots.len() >= Id::MAX as usize {
            return Err(Error::allocation_failed(2 * u128::from(self.bytes())));
        }
        let id = self.free.pop().unwrap_or_else(|| self.add_slot());
        self.ids.insert(position, id);

        let mut slot = Slot { position, ..Slot::default() };
        for place in 0..9 {
            if let Some(neighbour) = self.find(position.neighbour(place)) {
                slot.around[place] = neighbour;
                slot.present |= 1 << place;
            }
        }
        let around = slot.around;
        self[id] = slot;
        self.link(around, id);
        if position.is_near_limit() {
            self.near_limit += 1;
        }
        self.wake_neighbours(id, ITSELF);
        Ok(id)
    }

    fn add_slot(&mut self) -> Id {
        self.slots.push(Slot::default());
        self.awake.push(NO_TILE);
        self.is_awake.push(false);
        (self.slots.len() - 1) as Id
    }

    /// Frees an empty tile that is asleep.
    pub(crate) fn remove(&mut self, id: Id) {
        let Slot { position, around, .. } = self[id];
        self.link(around, NO_TILE);
        self.ids.remove(&position);
        self.free.push(id);
        if position.is_near_limit() {
            self.near_limit -= 1;
        }
    }

    /// Tells each tile of `around` that `middle` now lies in the middle of them.
    fn link(&mut self, around: [Id; 9], middle: Id) {
        for (place, neighbour) in around.into_iter().enumerate() {
            if neighbour == NO_TILE {
                continue;
            }
            let opposite = 8 - place;
            let slot = &mut self[neighbour];
            slot.around[opposite] = middle;
            if middle == NO_TILE {
                slot.present &= !(1 << opposite);
            } else {
                slot.present |= 1 << opposite;
            }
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
        let around = &self.slots[id as usize].around;
        let awake = &mut self.awake[..];
        let is_awake = &mut self.is_awake[..];
        let mut len = self.awake_len;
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
        for id in 1..self.slots.len() as Id {
            self.wake_neighbours(id, ITSELF);
        }
    }

    /// Replaces `were_awake` with the tiles that were.
    pub(crate) fn put_all_to_sleep(&mut self, were_awake: &mut Vec<Id>) {
        self.awake().clone_into(were_awake);
        for &id in &*were_awake {
            self.is_awake[id as usize] = false;
        }
        self.awake_len = 0;
    }

    /// Gives memory back once most slots are free. Returns whether it did.
    pub(crate) fn compact(&mut self) -> bool {
        if self.free.len() < FREE_SLOTS_PER_TILE * self.len() + MIN_FREE_SLOTS {
            return false;
        }
        let mut new_ids = vec![NO_TILE; self.slots.len()];
        for (new_id, slot) in (1..).zip(self.iter()) {
            new_ids[slot.id() as usize] = new_id;
        }
        let new_id = |old: Id| new_ids[old as usize];
        let were_awake: Vec<Id> = self.awake().iter().copied().map(new_id).collect();

        let mut slots = vec![Slot::default()];
        slots.extend(self.iter().map(|slot| Slot { around: slot.around.map(new_id), ..*slot }));
        self.slots = slots;
        self.ids = self.iter().map(|slot| (slot.position, slot.id())).collect();

        self.awake = vec![NO_TILE; self.slots.len()];
        self.awake_len = 0;
        self.is_awake = vec![false; self.slots.len()];
        self.is_awake[NO_TILE as usize] = true;
        for id in were_awake {
            self.wake_neighbours(id, ITSELF);
        }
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
