//! Allocation that fails with an error, where `Vec` would abort.

use crate::{Error, Result};

pub(crate) const DEFAULT_MEMORY_LIMIT: u64 = 4 << 30;

/// Allocates zeroed memory, reporting a refusal by the system instead of aborting.
pub(crate) fn zeroed<T: bytemuck::Zeroable>(len: u128) -> Result<Vec<T>> {
    let allocated = usize::try_from(len).ok().and_then(|len| bytemuck::try_zeroed_vec(len).ok());
    allocated.ok_or_else(|| Error::allocation_failed(len.saturating_mul(size_of::<T>() as u128)))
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
