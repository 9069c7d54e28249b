//! Allocation that fails with an error, where `Vec` would abort.

use crate::{Error, ErrorKind, Result};

pub(crate) const DEFAULT_MEMORY_LIMIT: u64 = 4 << 30;

/// A byte count as people read it, such as `1.5 GiB`.
pub(crate) fn readable_bytes(bytes: u128) -> String {
    const UNITS: [&str; 7] = ["bytes", "KiB", "MiB", "GiB", "TiB", "PiB", "EiB"];
    let unit = (bytes.max(1).ilog2() as usize / 10).min(UNITS.len() - 1);
    let amount = format!("{:.1}", bytes as f64 / 1024f64.powi(unit as i32));
    format!("{} {}", amount.trim_end_matches(".0"), UNITS[unit])
}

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
        let limit = readable_bytes(limit.into());
        let message = format!("the pattern needs more than the memory limit of {limit}");
        return Err(Error::new(ErrorKind::MemoryLimit, message));
    }
    items.try_reserve(1).map_err(|_| Error::allocation_failed(2 * bytes))
}
