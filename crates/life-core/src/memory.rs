//! Fallible allocation: helpers that return an error where `Vec` would abort the process.

use alloc::format;
use alloc::vec::Vec;
use core::hash::Hash;

use hashbrown::HashMap;

use crate::internal::text::byte_size;
use crate::{Error, ErrorKind, Result};

/// Allocates `len` zeroed elements, returning an error instead of aborting if allocation fails.
pub(crate) fn zeroed<T: bytemuck::Zeroable>(len: u128) -> Result<Vec<T>> {
    let allocated = usize::try_from(len).ok().and_then(|len| bytemuck::try_zeroed_vec(len).ok());
    allocated.ok_or_else(|| Error::allocation_failed(len.saturating_mul(size_of::<T>() as u128)))
}

/// Creates an empty vector with capacity for `len` items.
///
/// # Errors
/// Returns `MemoryLimit` if allocation fails.
pub fn with_capacity<T>(len: usize) -> Result<Vec<T>> {
    let mut items = Vec::new();
    let bytes = len as u128 * size_of::<T>() as u128;
    items.try_reserve_exact(len).map_err(|_| Error::allocation_failed(bytes))?;
    Ok(items)
}

/// Inserts an entry into a memoization table, such as the cache of a tree traversal, without
/// aborting if allocation fails.
///
/// # Errors
/// Returns `MemoryLimit` if the table cannot grow.
pub fn remember<K: Hash + Eq, V>(cache: &mut HashMap<K, V>, key: K, value: V) -> Result<()> {
    let doubled = 2 * cache.allocation_size() as u128;
    cache.try_reserve(1).map_err(|_| Error::allocation_failed(doubled))?;
    cache.insert(key, value);
    Ok(())
}

/// Reserves capacity for one more item. Fails if the items would then occupy more than `limit`
/// bytes, or if allocation fails.
#[inline]
pub(crate) fn reserve_one<T>(items: &mut Vec<T>, limit: u64) -> Result<()> {
    let bytes = size_of_val(&items[..]) as u128 + size_of::<T>() as u128;
    if bytes > limit.into() {
        return Err(Error::over_memory_limit(limit));
    }
    items.try_reserve(1).map_err(|_| Error::allocation_failed(2 * bytes))
}

/// Creates the `MemoryLimit` error for a `subject` (such as "the pattern") that needs `bytes` bytes
/// when only `limit` are allowed.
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
