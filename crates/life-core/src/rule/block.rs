//! A cell with its neighbours as a number, and a rule as a table of those numbers.

/// The 3×3 around a cell, a bit for each, so that `0b010_001_111` reads as the picture of a glider.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Block(pub u16);

impl Block {
    /// Nine dead cells.
    pub const EMPTY: Self = Self(0);

    /// The bit of the cell itself.
    pub const CENTRE: u16 = 0b000_010_000;

    /// Every block, in order.
    pub fn all() -> impl Iterator<Item = Self> {
        (0..512).map(Self)
    }

    /// The bit of the cell that lies `dx` to the right of the centre and `dy` below it.
    #[inline]
    pub const fn bit(dx: i64, dy: i64) -> u16 {
        1 << (4 - 3 * dy - dx)
    }

    /// From three rows, the top one first.
    #[inline]
    pub fn from_rows(rows: [[bool; 3]; 3]) -> Self {
        Self(rows.as_flattened().iter().fold(0, |bits, &cell| bits << 1 | u16::from(cell)))
    }

    /// The inverse of [`from_rows`](Self::from_rows).
    pub fn rows(self) -> [[bool; 3]; 3] {
        [-1, 0, 1].map(|dy| [-1, 0, 1].map(|dx| self.0 & Self::bit(dx, dy) != 0))
    }

    /// Whether the cell itself is alive.
    #[inline]
    pub const fn is_alive(self) -> bool {
        self.0 & Self::CENTRE != 0
    }

    /// With rows and columns swapped.
    #[must_use]
    pub const fn transposed(self) -> Self {
        let diagonal = self.0 & 0b100_010_001;
        let moved_down = (self.0 & 0b010_001_000) >> 2 | (self.0 & 0b001_000_000) >> 4;
        let moved_up = (self.0 & 0b000_100_010) << 2 | (self.0 & 0b000_000_100) << 4;
        Self(diagonal | moved_down | moved_up)
    }

    /// With east and west swapped.
    #[must_use]
    pub const fn mirrored(self) -> Self {
        Self((self.0 & 0b100_100_100) >> 2 | self.0 & 0b010_010_010 | (self.0 & 0b001_001_001) << 2)
    }
}

/// Which of the eight cells around a cell are its neighbours.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Neighbourhood {
    /// All eight.
    Moore,
    /// All but those to the north-east and the south-west.
    Hexagonal,
    /// The four that share a side with it.
    VonNeumann,
}

impl Neighbourhood {
    /// The neighbours, as the bits of a [`Block`].
    #[inline]
    pub const fn mask(self) -> u16 {
        match self {
            Self::Moore => 0b111_101_111,
            Self::Hexagonal => 0b110_101_011,
            Self::VonNeumann => 0b010_101_010,
        }
    }

    /// The number of neighbours.
    pub const fn size(self) -> u8 {
        self.mask().count_ones() as u8
    }
}

/// The next state for each block.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Table([u8; 64]);

impl Table {
    /// Asks `next` once about each block.
    pub fn from_fn(mut next: impl FnMut(Block) -> bool) -> Self {
        let mut bytes = [0; 64];
        for block in Block::all() {
            bytes[usize::from(block.0 / 8)] |= u8::from(next(block)) << (block.0 % 8);
        }
        Self(bytes)
    }

    /// Whether the middle cell of `block` is alive next.
    #[inline]
    pub fn get(&self, block: Block) -> bool {
        self.0[usize::from(block.0 / 8 % 64)] >> (block.0 % 8) & 1 == 1
    }

    /// Whether `next` is this same rule.
    pub(super) fn agrees_with(&self, next: impl Fn(Block) -> bool) -> bool {
        Block::all().all(|block| self.get(block) == next(block))
    }
}
