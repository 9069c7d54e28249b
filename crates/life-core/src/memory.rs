//! Allocation that fails with an error, where `Vec` would abort.

use alloc::format;
use alloc::vec::Vec;
use core::hash::Hash;

use hashbrown::HashMap;

use crate::internal::text::byte_size;
use crate::{Error, ErrorKind, Result};

/// Allocates zeroed memory, reporting a refusal by the system instead of aborting.
pub(crate) fn zeroed<T: bytemuck::Zeroable>(len: u128) -> Result<Vec<T>> {
    let allocated = usize::try_from(len).ok().and_then(|len| bytemuck::try_zeroed_vec(len).ok());
    allocated.ok_or_else(|| Error::allocation_failed(len.saturating_mul(size_of::<T>() as u128)))
}

/// Creates an empty vector with room for `len` items.
///
/// # Errors
/// `MemoryLimit` if the system refuses the memory.
pub fn with_capacity<T>(len: usize) -> Result<Vec<T>> {
    let mut items = Vec::new();
    let bytes = len as u128 * size_of::<T>() as u128;
    items.try_reserve_exact(len).map_err(|_| Error::allocation_failed(bytes))?;
    Ok(items)
}

/// Inserts into a map of what a walk through a tree has already worked out.
///
/// # Errors
/// `MemoryLimit` if the system refuses the room.
pub fn remember<K: Hash + Eq, V>(known: &mut HashMap<K, V>, key: K, value: V) -> Result<()> {
    let doubled = 2 * known.allocation_size() as u128;
    known.try_reserve(1).map_err(|_| Error::allocation_failed(doubled))?;
    known.insert(key, value);
    Ok(())
}

/// Makes room for one more item, unless that would take `items` past `limit` bytes.
#[inline]
pub(crate) fn reserve_one<T>(items: &mut Vec<T>, limit: u64) -> Result<()> {
    let bytes = size_of_val(&items[..]) as u128 + size_of::<T>() as u128;
    if bytes > limit.into() {
        return Err(Error::over_memory_limit(limit));
    }
    items.try_reserve(1).map_err(|_| Error::allocation_failed(2 * bytes))
}

/// The error for a `subject` that needs `bytes`, which is more than `limit`.
#[cold]
pub(crate) fn too_large(subject: &str, bytes: u128, limit: u64) -> Error {
    let needed = byte_size(bytes);
    let limit = byte_size(limit.into());
    let message = if needed == limit {
        format!("{subject} needs more than the memory limit of {limit}")
    } else {
        format!("{subject} needs at least {needed}, which is over the memory limit of {limit}")
    };
    Error::new(ErrorKind::MemoryLimit, message)
}
