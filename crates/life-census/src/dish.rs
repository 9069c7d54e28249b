//! A fixed square of tiles, in which one soup after another is grown.
//!
//! It steps as `sparse` does, with the same kernel. But all its tiles exist, so a neighbour is
//! found by adding to an index, and a set of tiles is a word for each row.

use life_core::{Point, Rect, Rule};
use life_kernel::{Kernel, Stepper, Tile, TileChange};

/// Tiles on a side.
const SIDE: usize = u64::BITS as usize;

/// Rows lie a little further apart, or the tiles of a column would fight for a place in the cache.
const STRIDE: usize = SIDE + 3;

const TILE: i64 = Tile::SIDE as i64;

/// Cells on a side. They count from the top left corner.
pub(crate) const CELLS: i64 = SIDE as i64 * TILE;

/// A tile, by its column and row.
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

    pub(crate) fn corner(self) -> Point {
        Point::new(i64::from(self.x) * TILE, i64::from(self.y) * TILE)
    }
}

#[derive(Clone, PartialEq)]
pub(crate) struct TileSet {
    rows: [u64; SIDE],
    /// A bit for each row that may have tiles.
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

    /// Adds tiles of the 3×3 around `place`. `seen_by` has a bit for each, in reading order.
    #[inline(always)]
    fn add_around(&mut self, place: Place, seen_by: u16) {
        let top = usize::from(place.y) - 1;
        for (row, columns) in self.rows[top..top + 3].iter_mut().enumerate() {
            *columns |= u64::from(seen_by >> (3 * row) & 0b111) << (place.x - 1);
        }
        // What a corner tile sees, the tile beside it in the middle column sees too.
        let north = seen_by >> 1 & 1;
        let middle = seen_by >> 4 & 1;
        let south = seen_by >> 7 & 1;
        self.summary |= u64::from(north | middle << 1 | south << 2) << top;
    }

    pub(crate) fn clear(&mut self) {
        for y in ones(std::mem::take(&mut self.summary)) {
            self.rows[usize::from(y)] = 0;
        }
    }

    pub(crate) fn places(&self) -> impl Iterator<Item = Place> {
        ones(self.summary)
            .flat_map(|y| ones(self.rows[usize::from(y)]).map(move |x| Place { x, y }))
    }

    /// Moves the tiles that touch `place` to the end of `list`.
    pub(crate) fn take_around(&mut self, place: Place, list: &mut Vec<Place>) {
        for y in place.y - 1..=place.y + 1 {
            let row = &mut self.rows[usize::from(y)];
            let taken = *row & 0b111 << (place.x - 1);
            *row ^= taken;
            list.extend(ones(taken).map(|x| Place { x, y }));
        }
    }

    /// Whether a tile of the set holds a cell of `area`, or touches one that does.
    pub(crate) fn is_near(&self, area: Rect) -> bool {
        let tiles = |first: i64, last: i64| {
            (first.div_euclid(TILE) - 1).max(0)..(last.div_euclid(TILE) + 2).min(SIDE as i64)
        };
        let columns = tiles(area.origin().x, area.last().x).fold(0, |columns, x| columns | 1 << x);
        tiles(area.origin().y, area.last().y).any(|y| self.rows[y as usize] & columns != 0)
    }

    /// The cells of the box around the tiles.
    pub(crate) fn bounds(&self) -> Option<Rect> {
        let cells = |place: Place| {
            let corner = place.corner();
            Rect::spanning(corner, Point::new(corner.x + TILE - 1, corner.y + TILE - 1))
        };
        self.places().map(cells).reduce(Rect::union)
    }
}

#[inline(always)]
fn ones(mut word: u64) -> impl Iterator<Item = u8> {
    std::iter::from_fn(move || {
        if word == 0 {
            return None;
        }
        let place = word.trailing_zeros();
        word &= word - 1;
        Some(place as u8)
    })
}

/// The cells have come too close to the edge of the dish.
pub(crate) struct Overflow;

pub(crate) struct Dish {
    stepper: Stepper,
    /// The cells now, and a round ago. A tile that sleeps is the same in both.
    cells: Vec<Tile>,
    before: Vec<Tile>,
    awake: TileSet,
    /// The tiles that were visited since the last `take_stock`, and those that then had live cells.
    visited: TileSet,
    pub(crate) occupied: TileSet,
    /// `take_stock` adds the visited tiles to these, and the incubator clears them at each look.
    pub(crate) stirred: TileSet,
    visits: Vec<Place>,
    changes: Vec<TileChange>,
}

impl Dish {
    pub(crate) fn new(rule: Rule) -> Self {
        Self {
            stepper: Stepper::new(Kernel::best(), rule),
            cells: vec![Tile::EMPTY; SIDE * STRIDE],
            before: vec![Tile::EMPTY; SIDE * STRIDE],
            awake: TileSet::EMPTY,
            visited: TileSet::EMPTY,
            occupied: TileSet::EMPTY,
            stirred: TileSet::EMPTY,
            visits: vec![Place { x: 0, y: 0 }; SIDE * SIDE + 1],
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
        self.stirred.clear();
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

    /// Kills the cells of a tile that no other live cell is near.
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

    /// Moves the tiles that are awake to the start of `visits`, and returns how many they are.
    #[inline]
    fn list_awake(&mut self) -> Result<usize, Overflow> {
        const FIRST_AND_LAST: u64 = 1 | 1 << (SIDE - 1);

        let awake_rows = std::mem::take(&mut self.awake.summary);
        let mut awake_columns = 0;
        let mut count = 0;
        self.visited.summary |= awake_rows;
        for y in ones(awake_rows) {
            let mut columns = std::mem::take(&mut self.awake.rows[usize::from(y)]);
            self.visited.rows[usize::from(y)] |= columns;
            awake_columns |= columns;
            // How many tiles a row has is hard to predict, so four are written at a time, and only
            // the real ones counted. `visits` has one place to spare for the others.
            loop {
                for _ in 0..4 {
                    self.visits[count] = Place { x: columns.trailing_zeros() as u8, y };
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

    /// Four generations.
    pub(crate) fn round(&mut self) -> Result<(), Overflow> {
        let count = self.list_awake()?;
        let visits = &self.visits[..count];
        let cells = &self.cells[..];
        let next = &mut self.before[..];
        let changes = &mut self.changes[..];
        self.stepper.visit_tiles(
            visits.len(),
            Tile::MARGIN,
            #[inline(always)]
            move |i| around(cells, visits[i]),
            #[inline(always)]
            move |i, tile, change| {
                next[visits[i].index()] = tile;
                changes[i] = change;
            },
        );
        for (&place, change) in visits.iter().zip(&self.changes) {
            self.awake.add_around(place, change.seen_by);
        }
        std::mem::swap(&mut self.cells, &mut self.before);
        Ok(())
    }

    /// Brings `occupied` and `stirred` up to date.
    pub(crate) fn take_stock(&mut self) {
        for y in ones(self.visited.summary) {
            let columns = self.visited.rows[usize::from(y)];
            let mut occupied = 0;
            for x in ones(columns) {
                occupied |= u64::from(!self.tile(Place { x, y }).is_empty()) << x;
            }
            self.occupied.rows[usize::from(y)] &= !columns;
            self.occupied.add_row(y.into(), occupied);
            self.stirred.add_row(y.into(), columns);
        }
        self.visited.clear();
    }

    /// Whether all live cells are alive again after two generations.
    pub(crate) fn has_period_two(&self) -> bool {
        let places: Vec<Place> = self.occupied.places().collect();
        let mut is_same = true;
        self.stepper.visit_tiles(
            places.len(),
            2,
            #[inline(always)]
            |i| around(&self.cells, places[i]),
            #[inline(always)]
            |_, _, change| is_same &= change.seen_by == 0,
        );
        is_same
    }
}

#[inline(always)]
fn around(cells: &[Tile], place: Place) -> [&Tile; 9] {
    let tiles = &cells[place.index() - STRIDE - 1..][..2 * STRIDE + 3];
    let row = |y: usize| [&tiles[y * STRIDE], &tiles[y * STRIDE + 1], &tiles[y * STRIDE + 2]];
    let [[a, b, c], [d, e, f], [g, h, i]] = [row(0), row(1), row(2)];
    [a, b, c, d, e, f, g, h, i]
}

/// Adds the live cells of `tile`, which lies at `place`, to `cells`.
pub(crate) fn list_cells(tile: &Tile, place: Place, cells: &mut Vec<Point>) {
    let corner = place.corner();
    let live_rows = (0..Tile::SIDE).fold(0, |live, y| live | u64::from(tile.row(y) != 0) << y);
    for y in ones(live_rows) {
        for x in ones(tile.row(y.into()).into()) {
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
        let mut dish = Dish::new(Rule::LIFE);
        for (at, fits) in [(47, false), (48, true), (CELLS - 49, true), (CELLS - 48, false)] {
            assert_eq!(dish.add([Point::new(at, 500)]).is_ok(), fits, "{at}");
            assert_eq!(dish.add([Point::new(500, at)]).is_ok(), fits, "{at}");
        }
    }

    #[test]
    fn what_has_period_four_sleeps_too() {
        for (code, has_period_two) in [("xp2_7", true), ("xp4_37bkic", false)] {
            let document: life_io::Document = code.parse().unwrap();
            let cells = document.pattern().move_to(Point::new(500, 500)).unwrap();
            let mut dish = Dish::new(Rule::LIFE);
            assert!(dish.add(cells.cells()).is_ok() && !dish.is_asleep());
            assert!(dish.round().is_ok() && dish.is_asleep());
            dish.take_stock();
            assert_eq!(dish.has_period_two(), has_period_two, "{code}");
        }
    }
}
