//! Reproducible random boards, known in Life as *soups*.

use alloc::format;

use crate::{Error, ErrorKind, Grid, Pattern, Point, Result};

/// A generator of random boards, known as *soups*. A given seed produces the same board on every
/// machine and in every release.
///
/// The random number generator is SplitMix64, and rows are filled from the top down. At density
/// 0.5, each 64-bit output supplies 64 cells, with bit 0 leftmost, and any bits left over at the
/// end of a row are discarded. At any other density, each output supplies one cell, which is alive
/// if the output is less than density × 2^64.
///
/// ```
/// # mod life_engines { pub use life_core::*; }
/// use life_engines::Soup;
///
/// let soup = Soup::new(64, 64).with_seed(7).with_density(0.25).grid()?;
/// assert!((900..1150).contains(&soup.population()));
/// # Ok::<(), life_engines::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct Soup {
    width: usize,
    height: usize,
    seed: u64,
    density: f64,
}

impl Soup {
    /// Creates a generator for a random board of `width` × `height` cells, with seed 1 and density
    /// 0.5.
    pub fn new(width: usize, height: usize) -> Self {
        Self { width, height, seed: 1, density: 0.5 }
    }

    /// Sets the seed of the random number generator.
    #[must_use]
    pub fn with_seed(self, seed: u64) -> Self {
        Self { seed, ..self }
    }

    /// Sets the probability, from 0 to 1, that each cell is alive.
    #[must_use]
    pub fn with_density(self, density: f64) -> Self {
        Self { density, ..self }
    }

    /// Generates the board as a [`Pattern`] with its top-left corner at (0, 0), ready to load into
    /// an engine.
    ///
    /// # Errors
    /// Returns the same errors as [`grid`](Self::grid).
    pub fn pattern(&self) -> Result<Pattern> {
        Pattern::from_grid(Point::ORIGIN, self.grid()?)
    }

    /// Generates the board as a [`Grid`].
    ///
    /// # Errors
    /// Returns `InvalidInput` if the density is not between 0 and 1, or `MemoryLimit` if allocation
    /// fails.
    pub fn grid(&self) -> Result<Grid> {
        if !(0.0..=1.0).contains(&self.density) {
            let message = format!("the density must be between 0 and 1, not {}", self.density);
            return Err(Error::new(ErrorKind::InvalidInput, message));
        }
        let threshold = (self.density * (1u128 << 64) as f64) as u128;
        let mut random = SplitMix64(self.seed);
        let mut grid = Grid::new(self.width, self.height)?;
        grid.fill_with(|cells| {
            if self.density == 0.5 {
                return random.next();
            }
            let mut word = 0;
            for bit in 0..cells {
                let alive = u128::from(random.next()) < threshold;
                word |= u64::from(alive) << bit;
            }
            word
        });
        Ok(grid)
    }
}

struct SplitMix64(u64);

impl SplitMix64 {
    fn next(&mut self) -> u64 {
        self.0 = self.0.wrapping_add(0x9e37_79b9_7f4a_7c15);
        let z = (self.0 ^ self.0 >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        let z = (z ^ z >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
        z ^ z >> 31
    }
}
