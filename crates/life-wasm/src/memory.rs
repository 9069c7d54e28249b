//! Turns the end of the module's memory into an error.
//!
//! A browser may refuse to grow the memory long before an engine's own limit. The engines' large
//! allocations then fail with an error, but a refused small one would trap, and the universe could
//! never be used again. So work goes on only while there is room for the small ones.

use std::hint::black_box;
use std::ops::ControlFlow;

use js_sys::{Date, Uint8Array};
use life_core::internal::with_capacity;
use life_engines::{ErrorKind, Poll, Result};

/// A spare block is this share of the module's memory, plus `MIN_SPARE_BYTES`. That covers the
/// engines' working lists, which take a few percent as much memory as their cells.
const MEMORY_PER_SPARE_BYTE: usize = 16;
const MIN_SPARE_BYTES: usize = 512 << 10;

pub(crate) fn zeroed(len: usize) -> Result<Vec<u8>> {
    let mut bytes = with_capacity(len)?;
    bytes.resize(len, 0);
    Ok(bytes)
}

/// `wasm_bindgen` would copy an array in by itself, but traps if there is no room.
pub(crate) fn copy_in(array: &Uint8Array) -> Result<Vec<u8>> {
    let mut bytes = zeroed(array.length() as usize)?;
    array.copy_to(&mut bytes);
    Ok(bytes)
}

/// Does `work` only if two spare blocks can be allocated. One is freed at once, as room for its
/// small allocations. The other is held until it ends, so the cells can be read even if it fills
/// the memory.
pub(crate) fn with_room<T>(work: impl FnOnce() -> Result<T>) -> Result<T> {
    let _held_back = spare()?;
    spare()?;
    work()
}

/// The same for long work, whose poll breaks when the room or the `milliseconds` have run out.
pub(crate) fn with_room_and_time<T>(
    milliseconds: f64,
    work: impl FnOnce(Poll<'_>) -> Result<T>,
) -> Result<T> {
    let deadline = Date::now() + milliseconds;
    let mut room = Ok(());
    let result = with_room(|| {
        work(&mut |_| {
            room = spare().map(drop);
            let goes_on = room.is_ok() && Date::now() < deadline;
            if goes_on { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
        })
    });
    match result {
        Err(error) if error.kind() != ErrorKind::Interrupted => Err(error),
        _ => room.and(result),
    }
}

/// Its pages are never touched, so they cost only addresses.
fn spare() -> Result<Vec<u8>> {
    #[cfg(target_arch = "wasm32")]
    let memory = std::arch::wasm32::memory_size::<0>().saturating_mul(1 << 16);
    #[cfg(not(target_arch = "wasm32"))]
    let memory = 0;
    // The compiler would leave out an allocation that nothing uses.
    with_capacity(MIN_SPARE_BYTES + memory / MEMORY_PER_SPARE_BYTE).map(black_box)
}
