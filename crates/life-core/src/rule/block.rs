//! A 3×3 neighbourhood encoded as a 9-bit integer, and a rule as a lookup table indexed by that
//! integer.

/// A cell and its eight neighbours, stored as nine bits in row-major order. Bit 8 is the top-left
/// cell, and bit 0 is the bottom-right cell. A binary literal therefore shows the rows from top to
/// bottom: `0b010_001_111` is a glider.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Block(pub u16);

impl Block {
    /// Nine dead cells.
    pub const EMPTY: Self = Self(0);

    /// Bitmask of the centre cell.
    pub const CENTRE: u16 = 0b000_010_000;

    /// Returns all 512 possible 3×3 blocks of cells, in ascending order of their bits.
    pub fn all() -> impl Iterator<Item = Self> {
        (0..512).map(Self)
    }

    /// Returns the bitmask of the cell `dx` columns to the right of the centre and `dy` rows below
    /// it.
    #[inline]
    pub const fn bit(dx: i64, dy: i64) -> u16 {
        1 << (4 - 3 * dy - dx)
    }

    /// Creates a block from three rows, listed from top to bottom.
    #[inline]
    pub fn from_rows(rows: [[bool; 3]; 3]) -> Self {
        Self(rows.as_flattened().iter().fold(0, |bits, &cell| bits << 1 | u16::from(cell)))
    }

    /// Returns the three rows from top to bottom. This is the inverse of
    /// [`from_rows`](Self::from_rows).
    pub fn rows(self) -> [[bool; 3]; 3] {
        [-1, 0, 1].map(|dy| [-1, 0, 1].map(|dx| self.0 & Self::bit(dx, dy) != 0))
    }

    /// Returns `true` if the centre cell is alive.
    #[inline]
    pub const fn is_alive(self) -> bool {
        self.0 & Self::CENTRE != 0
    }

    /// Returns the block with rows and columns swapped.
    #[must_use]
    pub const fn transposed(self) -> Self {
        let diagonal = self.0 & 0b100_010_001;
        let moved_down = (self.0 & 0b010_001_000) >> 2 | (self.0 & 0b001_000_000) >> 4;
        let moved_up = (self.0 & 0b000_100_010) << 2 | (self.0 & 0b000_000_100) << 4;
        Self(diagonal | moved_down | moved_up)
    }

    /// Returns the block mirrored left to right.
    #[must_use]
    pub const fn mirrored(self) -> Self {
        Self((self.0 & 0b100_100_100) >> 2 | self.0 & 0b010_010_010 | (self.0 & 0b001_001_001) << 2)
    }
}

/// The subset of the eight surrounding cells that count as a cell's neighbours.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Neighbourhood {
    /// All eight surrounding cells.
    Moore,
    /// Six cells: all except the north-east and south-west corners. This emulates a hexagonal grid.
    Hexagonal,
    /// The four orthogonally adjacent cells.
    VonNeumann,
}

impl Neighbourhood {
    /// Returns a 9-bit mask that selects the neighbours of the centre cell in a 3×3 [`Block`].
    #[inline]
    pub const fn mask(self) -> u16 {
        match self {
            Self::Moore => 0b111_101_111,
            Self::Hexagonal => 0b110_101_011,
            Self::VonNeumann => 0b010_101_010,
        }
    }

    /// Returns the number of neighbours.
    pub const fn size(self) -> u8 {
        self.mask().count_ones() as u8
    }
}

/// A rule as a 512-bit lookup table: the next state of the centre cell for each 3×3 [`Block`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Table([u8; 64]);

impl Table {
    /// Builds the table by calling `next` once for each of the 512 blocks.
    pub fn from_fn(mut next: impl FnMut(Block) -> bool) -> Self {
        let mut bytes = [0; 64];
        for block in Block::all() {
            bytes[usize::from(block.0 / 8)] |= u8::from(next(block)) << (block.0 % 8);
        }
        Self(bytes)
    }

    /// Returns `true` if the centre cell of `block` is alive in the next generation.
    #[inline]
    pub fn get(&self, block: Block) -> bool {
        self.0[usize::from(block.0 / 8 % 64)] >> (block.0 % 8) & 1 == 1
    }

    /// Returns `true` if `next` gives the same result as the table for every block.
    pub(super) fn agrees_with(&self, next: impl Fn(Block) -> bool) -> bool {
        Block::all().all(|block| self.get(block) == next(block))
    }
}
