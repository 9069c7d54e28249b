//! A cache-line-aligned buffer for packed cells.

use std::ops::{Deref, DerefMut};

use life_core::{Error, Result};

/// A zero-initialised buffer of 64-bit words. The buffer is aligned to a cache line, so that no
/// SIMD vector in it spans two lines.
#[derive(Debug)]
pub struct Words {
    storage: Vec<u64>,
    start: usize,
}

impl Words {
    /// Allocates `len` words, all set to zero (dead cells).
    ///
    /// # Errors
    /// Returns `MemoryLimit` if the allocation fails.
    pub fn new(len: usize) -> Result<Self> {
        let mut storage: Vec<u64> = bytemuck::try_zeroed_vec(len.saturating_add(7))
            .map_err(|()| Error::allocation_failed(8 * len as u128))?;
        let start = storage.as_ptr().addr().wrapping_neg() % 64 / 8;
        storage.truncate(start + len);
        Ok(Self { storage, start })
    }
}

impl Deref for Words {
    type Target = [u64];

    #[inline]
    fn deref(&self) -> &[u64] {
        &self.storage[self.start..]
    }
}

impl DerefMut for Words {
    #[inline]
    fn deref_mut(&mut self) -> &mut [u64] {
        &mut self.storage[self.start..]
    }
}
