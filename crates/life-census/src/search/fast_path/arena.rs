//! The *arena*: a fixed-size square area that is reused to simulate one random pattern after
//! another. It is divided into *tiles* of 24×24 cells.
//!
//! The arena uses the same algorithm and kernel as the `sparse` engine. Each *round* advances the
//! *awake* tiles, those near a recent change, by four generations. The other tiles are *asleep*.
//! Unlike in `sparse`, all tiles are allocated in advance, so a neighbour is found by index
//! arithmetic, and a set of tiles is a bitset with one word per row.

use life_core::internal::ones;
use life_core::{Point, Rect, Rule};
use life_kernel::{Kernel, Stepper, Tile, TileChange, TileSteps};

/// Side length of the square simulation area, in tiles of 24×24 cells. It is 64 so that a
/// [`TileSet`] can store each row of tiles in one `u64`.
const SIDE: usize = u64::BITS as usize;

/// Difference in buffer index between a tile and the tile below it. The 3 unused tiles per row
/// avoid a power-of-two stride, which would cause CPU cache conflicts between the tiles of a
/// column.
const STRIDE: usize = SIDE + 3;

const TILE: i64 = Tile::SIDE as i64;

/// Side length of the square simulation area, in cells. Its top-left cell is (0, 0).
pub(crate) const CELLS: i64 = SIDE as i64 * TILE;

/// The column and row of a 24×24-cell tile in the [`Arena`].
#[derive(Clone, Copy, PartialEq)]
pub(crate) struct Place {
    x: u8,
    y: u8,
}

impl Place {
    fn of(cell: Point) -> Self {
        Self { x: (cell.x / TILE) as u8, y: (cell.y / TILE) as u8 }
    }

    #[inline(always)]
    fn index(self) -> usize {
        usize::from(self.y) * STRIDE + usize::from(self.x)
    }

    /// Returns the indices of the 3×3 block of tiles centred on this tile, in row-major order.
    #[inline(always)]
    fn around(self) -> [u32; 9] {
        // For a tile at the arena's edge these indices are invalid, but such a tile is never
        // stepped.
        let top_left = (self.index() as u32).wrapping_sub(STRIDE as u32 + 1);
        std::array::from_fn(|place| top_left.wrapping_add((place / 3 * STRIDE + place % 3) as u32))
    }

    pub(crate) fn corner(self) -> Point {
        Point::new(i64::from(self.x) * TILE, i64::from(self.y) * TILE)
    }
}

#[derive(Clone, PartialEq)]
pub(crate) struct TileSet {
    rows: [u64; SIDE],
    /// Bit `y` is set if `rows[y]` may be non-zero.
    summary: u64,
}

impl TileSet {
    pub(crate) const EMPTY: Self = Self { rows: [0; SIDE], summary: 0 };

    #[inline(always)]
    fn add_row(&mut self, y: usize, columns: u64) {
        self.rows[y % SIDE] |= columns;
        self.summary |= u64::from(columns != 0) << (y % SIDE);
    }

    pub(crate) fn insert(&mut self, place: Place) {
        self.add_row(place.y.into(), 1 << place.x);
    }

    pub(crate) fn remove(&mut self, place: Place) {
        self.rows[usize::from(place.y)] &= !(1 << place.x);
    }

    pub(crate) fn contains(&self, place: Place) -> bool {
        self.rows[usize::from(place.y)] >> place.x & 1 == 1
    }

    /// Inserts selected tiles from the 3×3 block centred on `place`. `seen_by` has one bit per tile
    /// in row-major order (bit 0 is the top left, bit 4 the centre), and a tile is inserted if its
    /// bit is set.
    #[inline(always)]
    fn add_around(&mut self, place: Place, seen_by: u16) {
        let top = usize::from(place.y) - 1;
        for (row, columns) in self.rows[top..top + 3].iter_mut().enumerate() {
            *columns |= u64::from(seen_by >> (3 * row) & 0b111) << (place.x - 1);
        }
        // Set the `summary` bit of each row that gained a tile. A change that reaches the left or
        // right tile of a row always reaches the middle tile too. So it is enough to test the
        // middle tiles, which are bits 1, 4 and 7 of `seen_by`.
        let north = seen_by >> 1 & 1;
        let middle = seen_by >> 4 & 1;
        let south = seen_by >> 7 & 1;
        self.summary |= u64::from(north | middle << 1 | south << 2) << top;
    }

    pub(crate) fn clear(&mut self) {
        for y in set_bits(std::mem::take(&mut self.summary)) {
            self.rows[usize::from(y)] = 0;
        }
    }

    pub(crate) fn places(&self) -> impl Iterator<Item = Place> {
        set_bits(self.summary)
            .flat_map(|y| set_bits(self.rows[usize::from(y)]).map(move |x| Place { x, y }))
    }

    /// Removes `place` and its eight neighbours from the set, and appends those that were present
    /// to `list`.
    pub(crate) fn take_around(&mut self, place: Place, list: &mut Vec<Place>) {
        for y in place.y - 1..=place.y + 1 {
            let row = &mut self.rows[usize::from(y)];
            let taken = *row & 0b111 << (place.x - 1);
            *row ^= taken;
            list.extend(set_bits(taken).map(|x| Place { x, y }));
        }
    }

    /// Returns `true` if the set contains a tile that overlaps `area`, or a neighbour of such a
    /// tile.
    pub(crate) fn is_near(&self, area: Rect) -> bool {
        let tiles = |first: i64, last: i64| {
            (first.div_euclid(TILE) - 1).max(0)..(last.div_euclid(TILE) + 2).min(SIDE as i64)
        };
        let columns = tiles(area.origin().x, area.last().x).fold(0, |columns, x| columns | 1 << x);
        tiles(area.origin().y, area.last().y).any(|y| self.rows[y as usize] & columns != 0)
    }

    /// Returns the bounding box of the tiles in cell coordinates, or `None` if the set is empty.
    pub(crate) fn bounds(&self) -> Option<Rect> {
        let mut columns = 0;
        let mut rows = 0_u64;
        for y in ones(self.summary) {
            columns |= self.rows[y];
            rows |= u64::from(self.rows[y] != 0) << y;
        }
        let last = Place { x: columns.checked_ilog2()? as u8, y: rows.ilog2() as u8 }.corner();
        let first = Place { x: columns.trailing_zeros() as u8, y: rows.trailing_zeros() as u8 };
        Some(Rect::spanning(first.corner(), Point::new(last.x + TILE - 1, last.y + TILE - 1)))
    }
}

/// Returns the indices of the set bits of `word`, for use as row or column numbers.
#[inline(always)]
fn set_bits(word: u64) -> impl Iterator<Item = u8> {
    ones(word).map(|line| line as u8)
}

/// The error returned when live cells come too close to the edge of the arena.
pub(crate) struct Overflow;

pub(crate) struct Arena {
    stepper: Stepper,
    /// The tiles of the current generation. `before` holds them as they were four generations
    /// earlier. Only the tiles in `awake`, which are the ones that need stepping, can differ
    /// between the two buffers.
    cells: Vec<Tile>,
    before: Vec<Tile>,
    awake: TileSet,
    /// The tiles that have been stepped since the last call to `update_sets`.
    visited: TileSet,
    /// The tiles that had live cells at the last call to `update_sets`, or have had cells added
    /// since.
    pub(crate) occupied: TileSet,
    /// The tiles that have been stepped since `FastCensus` last checked whether the pattern has
    /// become periodic. `update_sets` adds to this set, and `FastCensus` clears it at each such
    /// check.
    pub(crate) dirty: TileSet,
    visits: Vec<Place>,
    /// For each tile in `visits`, the indices of the 3×3 block of tiles centred on it.
    neighbourhoods: Vec<[u32; 9]>,
    changes: Vec<TileChange>,
}

impl Arena {
    pub(crate) fn new(rule: Rule) -> Self {
        Self {
            stepper: Stepper::new(Kernel::best(), rule),
            cells: vec![Tile::EMPTY; SIDE * STRIDE],
            before: vec![Tile::EMPTY; SIDE * STRIDE],
            awake: TileSet::EMPTY,
            visited: TileSet::EMPTY,
            occupied: TileSet::EMPTY,
            dirty: TileSet::EMPTY,
            visits: vec![Place { x: 0, y: 0 }; SIDE * SIDE + 1],
            neighbourhoods: vec![[0; 9]; SIDE * SIDE + 1],
            changes: vec![TileChange::default(); SIDE * SIDE],
        }
    }

    pub(crate) fn clear(&mut self) {
        for set in [&mut self.awake, &mut self.visited, &mut self.occupied] {
            for place in set.places() {
                self.cells[place.index()] = Tile::EMPTY;
                self.before[place.index()] = Tile::EMPTY;
            }
            set.clear();
        }
        self.dirty.clear();
    }

    pub(crate) fn add(&mut self, cells: impl IntoIterator<Item = Point>) -> Result<(), Overflow> {
        let inside = 2 * TILE..CELLS - 2 * TILE;
        for cell in cells {
            if !inside.contains(&cell.x) || !inside.contains(&cell.y) {
                return Err(Overflow);
            }
            let place = Place::of(cell);
            let tile = &mut self.cells[place.index()];
            let y = (cell.y % TILE) as usize;
            tile.set_row(y, tile.row(y) | 1 << (cell.x % TILE));
            self.occupied.insert(place);
        }
        for place in self.occupied.places() {
            self.awake.add_around(place, self.cells[place.index()].seen_by());
        }
        Ok(())
    }

    /// Kills all cells in the tile at `place`. This does not schedule the neighbouring tiles for
    /// stepping, so they would not react to the change. The caller must therefore also wipe every
    /// tile that has live cells near this one.
    pub(crate) fn wipe(&mut self, place: Place) {
        self.cells[place.index()] = Tile::EMPTY;
        self.before[place.index()] = Tile::EMPTY;
        self.occupied.remove(place);
    }

    pub(crate) fn is_asleep(&self) -> bool {
        self.awake.summary == 0
    }

    pub(crate) fn is_awake(&self, place: Place) -> bool {
        self.awake.contains(place)
    }

    pub(crate) fn tile(&self, place: Place) -> &Tile {
        &self.cells[place.index()]
    }

    pub(crate) fn tile_a_round_ago(&self, place: Place) -> &Tile {
        &self.before[place.index()]
    }

    /// Empties `awake`, the set of tiles that need stepping, into the first elements of `visits`.
    /// Returns the number of tiles, or `Overflow` if any of them is at the edge of the arena.
    #[inline(always)]
    fn list_awake(&mut self) -> Result<usize, Overflow> {
        const FIRST_AND_LAST: u64 = 1 | 1 << (SIDE - 1);

        let awake_rows = std::mem::take(&mut self.awake.summary);
        let mut awake_columns = 0;
        let mut count = 0;
        self.visited.summary |= awake_rows;
        for y in set_bits(awake_rows) {
            let mut columns = std::mem::take(&mut self.awake.rows[usize::from(y)]);
            self.visited.rows[usize::from(y)] |= columns;
            awake_columns |= columns;
            // The number of tiles to list in a row is unpredictable. To avoid branch
            // mispredictions, always write four entries at a time, but increment `count` only while
            // `columns` has bits left. The surplus writes land just after the last valid entry,
            // which is why `visits` is allocated with one extra slot.
            loop {
                for _ in 0..4 {
                    let place = Place { x: columns.trailing_zeros() as u8, y };
                    self.visits[count] = place;
                    self.neighbourhoods[count] = place.around();
                    count += usize::from(columns != 0);
                    columns &= columns.wrapping_sub(1);
                }
                if columns == 0 {
                    break;
                }
            }
        }
        if (awake_rows | awake_columns) & FIRST_AND_LAST != 0 { Err(Overflow) } else { Ok(count) }
    }

    /// Advances the centre tile of each 3×3 block in `neighbourhoods[..count]` by `generations`.
    /// Reads the tiles from `cells`, and uses `before` as the output buffer.
    #[inline(always)]
    fn step(&mut self, count: usize, generations: u32) {
        self.stepper.step_tiles(TileSteps {
            tiles: &self.cells,
            visits: &self.neighbourhoods[..count],
            generations,
            next: &mut self.before,
            first_of_next: 0,
            changes: &mut self.changes,
        });
    }

    /// Advances the arena by four generations. Only the tiles in `awake`, those near a recent
    /// change, are stepped.
    #[inline(always)]
    pub(crate) fn round(&mut self) -> Result<(), Overflow> {
        let count = self.list_awake()?;
        self.step(count, Tile::MARGIN);
        for (&place, change) in self.visits[..count].iter().zip(&self.changes) {
            self.awake.add_around(place, change.seen_by);
        }
        std::mem::swap(&mut self.cells, &mut self.before);
        Ok(())
    }

    /// Updates `dirty` and `occupied` for the tiles that were stepped since this method last ran.
    /// Each such tile is added to `dirty`, and is in `occupied` afterwards only if it has live
    /// cells.
    pub(crate) fn update_sets(&mut self) {
        for y in set_bits(self.visited.summary) {
            let columns = self.visited.rows[usize::from(y)];
            let mut occupied = 0;
            for x in set_bits(columns) {
                occupied |= u64::from(!self.tile(Place { x, y }).is_empty()) << x;
            }
            self.occupied.rows[usize::from(y)] &= !columns;
            self.occupied.add_row(y.into(), occupied);
            self.dirty.add_row(y.into(), columns);
        }
        self.visited.clear();
    }

    /// Returns `true` if every tile with live cells would be unchanged after two generations. The
    /// check overwrites the `before` buffer, which [`Self::round`] relies on, so that method must
    /// not be called afterwards.
    pub(crate) fn has_period_two(&mut self) -> bool {
        let mut count = 0;
        for (around, place) in self.neighbourhoods.iter_mut().zip(self.occupied.places()) {
            *around = place.around();
            count += 1;
        }
        self.step(count, 2);
        self.changes[..count].iter().all(|change| change.seen_by == 0)
    }

    /// Returns the position, current cells and next-generation cells of each tile that may have
    /// live cells in either generation.
    ///
    /// Call this only when no tile needs stepping, as reported by [`Self::is_asleep`]. The arena
    /// cannot be advanced afterwards, because this method overwrites the `before` buffer that
    /// [`Self::round`] needs.
    pub(crate) fn with_next_generation(&mut self) -> impl Iterator<Item = (Place, &Tile, &Tile)> {
        for place in self.occupied.places() {
            self.awake.add_around(place, self.cells[place.index()].seen_by());
        }
        // `list_awake` cannot fail here, because it fails only for a tile at the arena's edge. Each
        // of these tiles has live cells in or near it, so it has been stepped before. A tile at the
        // edge would have caused an error then.
        let count = self.list_awake().unwrap_or_default();
        self.step(count, 1);
        let visits = self.visits[..count].iter();
        visits.map(|&place| (place, self.tile(place), &self.before[place.index()]))
    }
}

/// Appends the live cells of `tile` to `cells`, in arena coordinates. `place` is the tile's
/// position.
pub(crate) fn list_cells(tile: &Tile, place: Place, cells: &mut Vec<Point>) {
    let corner = place.corner();
    for y in set_bits(tile.live_rows().into()) {
        for x in set_bits(tile.row(y.into()).into()) {
            cells.push(Point::new(corner.x + i64::from(x), corner.y + i64::from(y)));
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn cell(x: i64, y: i64) -> Rect {
        Rect::spanning(Point::new(x, y), Point::new(x, y))
    }

    #[test]
    fn a_tile_is_near_its_own_cells_and_those_of_the_tiles_around() {
        let mut set = TileSet::EMPTY;
        set.insert(Place { x: 5, y: 9 });
        assert_eq!(set.bounds(), Some(cell(120, 216).union(cell(143, 239))));
        for at in -30..CELLS + 30 {
            assert_eq!(set.is_near(cell(at, 220)), (96..168).contains(&at), "{at}");
            assert_eq!(set.is_near(cell(130, at)), (192..264).contains(&at), "{at}");
        }
    }

    #[test]
    fn tiles_are_taken_out_of_a_set() {
        let mut set = TileSet::EMPTY;
        set.add_around(Place { x: 5, y: 9 }, 0b111_111_111);
        set.insert(Place { x: 7, y: 9 });
        set.remove(Place { x: 5, y: 9 });
        assert!(set.contains(Place { x: 4, y: 9 }) && !set.contains(Place { x: 5, y: 9 }));

        let mut taken = Vec::new();
        set.take_around(Place { x: 5, y: 9 }, &mut taken);
        assert_eq!(taken.len(), 8);
        assert!(set.places().eq([Place { x: 7, y: 9 }]));
        set.clear();
        assert!(set == TileSet::EMPTY);
    }

    #[test]
    fn cells_are_added_only_two_tiles_from_the_edge() {
        let mut arena = Arena::new(Rule::LIFE);
        for (at, fits) in [(47, false), (48, true), (CELLS - 49, true), (CELLS - 48, false)] {
            assert_eq!(arena.add([Point::new(at, 500)]).is_ok(), fits, "{at}");
            assert_eq!(arena.add([Point::new(500, at)]).is_ok(), fits, "{at}");
        }
    }

    #[test]
    fn period_four_oscillators_also_sleep() {
        for (code, has_period_two) in [("xp2_7", true), ("xp4_37bkic", false)] {
            let document: life_io::Document = code.parse().unwrap();
            let cells = document.pattern().move_to(Point::new(500, 500)).unwrap();
            let mut arena = Arena::new(Rule::LIFE);
            assert!(arena.add(cells.cells()).is_ok() && !arena.is_asleep());
            assert!(arena.round().is_ok() && arena.is_asleep());
            arena.update_sets();
            assert_eq!(arena.has_period_two(), has_period_two, "{code}");
        }
    }
}
