//! Stores the cells in 24×24 tiles. Also keeps the links between neighbouring tiles, and the set of
//! *awake* tiles, which are the ones that need stepping.

use hashbrown::HashMap;
use life_core::internal::cost::BYTES_PER_TILE;
use life_core::internal::ones;
use life_core::{Config, Error, Result, check};
use life_kernel::{Stepper, Tile, TileChange, TileSteps};

use crate::edge::Board;
use crate::id_set::{Id, IdSet};
use crate::position::Position;

/// The id of a sentinel slot that is always empty, and represents every tile that does not exist.
pub(crate) const NO_TILE: Id = 0;

/// Indices into a 3×3 group of tiles, numbered 0 to 8 in row-major order. `MIDDLE` is the centre
/// tile, and `EAST` is the one to its right.
const MIDDLE: usize = 4;
pub(crate) const EAST: usize = 5;

/// A removed tile leaves a free slot in the storage. The storage is compacted once there are
/// `FREE_SLOTS_PER_TILE * tiles + MIN_FREE_SLOTS` free slots, where `tiles` is the number of
/// remaining tiles.
const FREE_SLOTS_PER_TILE: usize = 3;
const MIN_FREE_SLOTS: usize = 256;

// `BYTES_PER_TILE` must cover a tile's `Slot`, its current and next cells, and its entry in a hash
// map that is half full. The remaining 16 bytes are for its entries in the lists used during
// stepping.
const _: () = assert!(
    size_of::<Slot>() + 2 * size_of::<Tile>() + 2 * size_of::<(Position, Id)>() + 16
        <= BYTES_PER_TILE
);

#[derive(Clone, Copy, Default)]
pub(crate) struct Slot {
    pub(crate) position: Position,
    /// Ids of the 3×3 tiles centred on this tile, in row-major order, so that stepping needs no
    /// hash lookups.
    pub(crate) around: [Id; 9],
    /// Bit mask of the entries of `around` that refer to an existing tile.
    pub(crate) present: u16,
    /// Whether this is an [edge tile](crate::edge): one so close to the edge of a finite board that
    /// stepping it needs cells from beyond that edge.
    pub(crate) is_at_edge: bool,
}

impl Slot {
    /// Returns the id of this slot's tile, or `NO_TILE` if the slot is free.
    pub(crate) fn id(&self) -> Id {
        self.around[MIDDLE]
    }
}

/// All the cells of a universe, stored in 24×24 tiles.
///
/// One step advances a tile by up to four generations, so it also reads the tile's *margin*, a
/// border four cells wide. Only the tiles in `awake` are stepped. Two invariants hold between
/// calls:
///
/// - A tile is absent only if neither its area nor its margin contains a live cell.
/// - A tile that is not in `awake` would be unchanged after four generations, and is identical in
///   `cells` and `next`.
pub(crate) struct Tiles {
    config: Config,
    board: Option<Board>,
    pub(crate) slots: Vec<Slot>,
    /// The cells of each tile, double-buffered: each pass over the awake tiles reads `cells` and
    /// writes `next`, and then swaps them.
    pub(crate) cells: Vec<Tile>,
    pub(crate) next: Vec<Tile>,
    pub(crate) awake: IdSet,
    ids: HashMap<Position, Id>,
    free: Vec<Id>,
    near_limit: usize,
}

impl Tiles {
    pub(crate) fn new(config: &Config) -> Result<Self> {
        Ok(Self {
            config: config.clone(),
            board: Board::of(config)?,
            slots: vec![Slot::default()],
            cells: vec![Tile::EMPTY],
            next: vec![Tile::EMPTY],
            awake: IdSet::default(),
            ids: HashMap::new(),
            free: Vec::new(),
            near_limit: 0,
        })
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

    /// Returns an iterator over the slots that are in use.
    pub(crate) fn iter(&self) -> impl Iterator<Item = &Slot> {
        self.slots.iter().filter(|slot| slot.id() != NO_TILE)
    }

    pub(crate) fn find(&self, position: Position) -> Option<Id> {
        self.ids.get(&position).copied()
    }

    /// Returns the finite board if the tile at `position` is an [edge tile](crate::edge), meaning
    /// that stepping it needs cells from beyond the board's edge. Returns `None` otherwise.
    pub(crate) fn edge_at(&self, position: Position) -> Option<Board> {
        self.board.filter(|board| board.is_edge_tile(position))
    }

    /// Returns the cells of one tile after `generations` (at most four). Returns `None` if there is
    /// currently no live cell in the tile or within four cells of it.
    pub(crate) fn stepped(&self, slot: &Slot, stepper: &Stepper, generations: u32) -> Option<Tile> {
        let Some(board) = self.edge_at(slot.position) else {
            let mut next = [Tile::EMPTY];
            let mut changes = [TileChange::default()];
            stepper.step_tiles(TileSteps {
                tiles: &self.cells,
                visits: &[slot.around],
                generations,
                next: &mut next,
                first_of_next: slot.id() as usize,
                changes: &mut changes,
            });
            return if changes[0].was_empty { None } else { Some(next[0]) };
        };
        let find = |position| &self.cells[self.find(position).unwrap_or(NO_TILE) as usize];
        let window = board.window(slot.position, find);
        if window.cells.iter().all(|&row| row == 0) {
            return None;
        }
        let mut next = stepper.step_window(&window.cells, &window.on_board, generations);
        board.clip(slot.position, &mut next);
        Some(next)
    }

    /// Returns a `MemoryLimit` error if `tiles` tiles would exceed the memory limit.
    pub(crate) fn check_capacity(&self, tiles: u128) -> Result<()> {
        check::memory(&self.config, tiles.saturating_mul(BYTES_PER_TILE as u128))
    }

    /// Returns the id of the tile at `position`, creating the tile if necessary. A new tile is
    /// scheduled for stepping, so the next step frees it again if no live cell is in or near it.
    pub(crate) fn find_or_make(&mut self, position: Position) -> Result<Id> {
        match self.find(position) {
            Some(id) => Ok(id),
            None => self.make(position),
        }
    }

    /// Ensures that every tile that `cells` can affect exists and will be stepped. `cells` is a
    /// bitmask of cells in tile `id`. A cell affects its own tile, and any other tile within four
    /// cells of it.
    pub(crate) fn wake_affected(&mut self, id: Id, cells: &Tile) -> Result<()> {
        let position = self[id].position;
        if let Some(board) = self.edge_at(position) {
            for affected in board.affected(position, cells) {
                let affected = self.find_or_make(affected)?;
                self.awake.insert(affected);
            }
            return Ok(());
        }
        self.wake_neighbours(id, cells.seen_by())
    }

    /// Schedules some of the 3×3 tiles centred on `id` for stepping, and creates any of them that
    /// do not exist. Bits 0 to 8 of `which` select the tiles, in row-major order.
    pub(crate) fn wake_neighbours(&mut self, id: Id, which: u16) -> Result<()> {
        for place in ones(which.into()) {
            match self[id].around[place] {
                NO_TILE => drop(self.make(self[id].position.neighbour(place))?),
                neighbour => self.awake.insert(neighbour),
            }
        }
        Ok(())
    }

    pub(crate) fn wake_all(&mut self) {
        for slot in &self.slots {
            if slot.id() != NO_TILE {
                self.awake.insert(slot.id());
            }
        }
    }

    fn make(&mut self, position: Position) -> Result<Id> {
        self.check_capacity(self.len() as u128 + 1)?;
        let id = match self.free.pop() {
            Some(id) => id,
            None => self.add_slot()?,
        };
        self.ids.insert(position, id);

        let is_at_edge = self.edge_at(position).is_some();
        let mut slot = Slot { position, is_at_edge, ..Slot::default() };
        for place in 0..9 {
            if let Some(neighbour) = self.find(position.neighbour(place)) {
                slot.around[place] = neighbour;
                slot.present |= 1 << place;
            }
        }
        self.slots[id as usize] = slot;
        self.link(slot.around, id);
        if self.board.is_none() && position.is_near_limit() {
            self.near_limit += 1;
        }
        self.awake.insert(id);
        Ok(id)
    }

    fn add_slot(&mut self) -> Result<Id> {
        let is_reserved = self.slots.try_reserve(1).is_ok()
            && self.cells.try_reserve(1).is_ok()
            && self.next.try_reserve(1).is_ok()
            && self.ids.try_reserve(1).is_ok();
        if !is_reserved || self.slots.len() >= Id::MAX as usize {
            return Err(Error::allocation_failed(2 * u128::from(self.bytes())));
        }
        self.slots.push(Slot::default());
        self.cells.push(Tile::EMPTY);
        self.next.push(Tile::EMPTY);
        self.awake.grow_to(self.slots.len());
        Ok((self.slots.len() - 1) as Id)
    }

    /// Frees a tile. The tile must be empty, and must not be scheduled for stepping in `awake`.
    pub(crate) fn remove(&mut self, id: Id) {
        let Slot { position, around, .. } = self[id];
        self.link(around, NO_TILE);
        self.ids.remove(&position);
        self.free.push(id);
        if self.board.is_none() && position.is_near_limit() {
            self.near_limit -= 1;
        }
    }

    /// Frees every tile that has no live cell in it or within four cells of it, and returns whether
    /// any was freed. An edit that fails or erases cells can leave such tiles behind, and they
    /// would otherwise remain until the next step.
    pub(crate) fn remove_idle(&mut self, stepper: &Stepper) -> bool {
        let is_idle = |slot: &&Slot| self.stepped(slot, stepper, 1).is_none();
        let idle: Vec<Id> = self.iter().filter(is_idle).map(Slot::id).collect();
        for &id in &idle {
            self.next[id as usize] = Tile::EMPTY;
            self.awake.remove(id);
            self.remove(id);
        }
        !idle.is_empty()
    }

    /// Updates the links from a tile's neighbours to that tile. `around` holds the ids of the 3×3
    /// tiles centred on it, and `middle` is its id, or `NO_TILE` if it is being removed.
    fn link(&mut self, around: [Id; 9], middle: Id) {
        for (place, neighbour) in around.into_iter().enumerate() {
            if neighbour == NO_TILE {
                continue;
            }
            let opposite = 8 - place;
            let slot = &mut self.slots[neighbour as usize];
            slot.around[opposite] = middle;
            if middle == NO_TILE {
                slot.present &= !(1 << opposite);
            } else {
                slot.present |= 1 << opposite;
            }
        }
    }

    /// Compacts the storage to release memory if most slots are free. Returns `true` if it did, in
    /// which case the tile ids have changed.
    #[inline]
    pub(crate) fn compact(&mut self) -> bool {
        let is_worth_it = self.free.len() >= FREE_SLOTS_PER_TILE * self.len() + MIN_FREE_SLOTS;
        if is_worth_it {
            self.renumber();
        }
        is_worth_it
    }

    /// Renumbers the tiles consecutively in row-major order, and drops the free slots.
    fn renumber(&mut self) {
        let mut kept: Vec<Slot> = self.iter().copied().collect();
        kept.sort_unstable_by_key(|slot| slot.position);
        kept.insert(NO_TILE as usize, Slot::default());

        let mut new_ids = vec![NO_TILE; self.slots.len()];
        let mut awake = IdSet::default();
        awake.grow_to(kept.len());
        for (new_id, slot) in (0..).zip(&kept) {
            new_ids[slot.id() as usize] = new_id;
            if self.awake.contains(slot.id()) {
                awake.insert(new_id);
            }
        }
        self.cells = kept.iter().map(|slot| self.cells[slot.id() as usize]).collect();
        self.next = self.cells.clone();
        for slot in &mut kept {
            slot.around = slot.around.map(|old_id| new_ids[old_id as usize]);
        }
        self.slots = kept;
        self.awake = awake;
        self.ids = self.iter().map(|slot| (slot.position, slot.id())).collect();
        self.free = Vec::new();
    }
}

impl std::ops::Index<Id> for Tiles {
    type Output = Slot;

    #[inline]
    fn index(&self, id: Id) -> &Slot {
        &self.slots[id as usize]
    }
}
