//! Reports out-of-memory as an error instead of trapping.
//!
//! A browser may refuse to grow the WebAssembly memory long before an engine reaches its own memory
//! limit. The engines' large allocations are fallible and return an error, but a failed small
//! allocation would trap and leave the universe unusable.
//!
//! The functions here therefore allocate a spare block of memory before they start or continue an
//! operation. If that succeeds, there is enough headroom for the small allocations.

use std::hint::black_box;
use std::ops::ControlFlow;

use js_sys::{Date, Uint8Array};
use life_core::internal::with_capacity;
use life_engines::{ErrorKind, Poll, Result};

/// To test whether memory is running out, this module tries to allocate a spare block of
/// `memory_size / SPARE_BLOCK_DIVISOR + MIN_SPARE_BYTES` bytes. That is enough for the engines'
/// temporary lists, which use a few percent as much memory as the cells.
const SPARE_BLOCK_DIVISOR: usize = 16;
const MIN_SPARE_BYTES: usize = 512 << 10;

pub(crate) fn zeroed(len: usize) -> Result<Vec<u8>> {
    let mut bytes = with_capacity(len)?;
    bytes.resize(len, 0);
    Ok(bytes)
}

/// Copies a JavaScript array into the module's memory, or returns an error if allocation fails. The
/// automatic conversion in `wasm_bindgen` would trap instead.
pub(crate) fn copy_in(array: &Uint8Array) -> Result<Vec<u8>> {
    let mut bytes = zeroed(array.length() as usize)?;
    array.copy_to(&mut bytes);
    Ok(bytes)
}

/// Runs `work` only if two spare blocks of memory can be allocated.
///
/// One block is freed immediately, to leave headroom for the small allocations in `work`. The other
/// is held until `work` returns, so that even if `work` uses up all other memory, there is enough
/// left afterwards to read the cells.
pub(crate) fn with_headroom<T>(work: impl FnOnce() -> Result<T>) -> Result<T> {
    let _reserve = allocate_spare()?;
    allocate_spare()?;
    work()
}

/// Runs the long operation `work` with some memory held in reserve, as [`with_headroom`] does.
/// `work` receives a progress callback, which cancels it once `milliseconds` have elapsed or memory
/// is about to run out.
pub(crate) fn with_headroom_and_timeout<T>(
    milliseconds: f64,
    work: impl FnOnce(Poll<'_>) -> Result<T>,
) -> Result<T> {
    let deadline = Date::now() + milliseconds;
    let mut headroom = Ok(());
    let result = with_headroom(|| {
        work(&mut |_| {
            headroom = allocate_spare().map(drop);
            let should_continue = headroom.is_ok() && Date::now() < deadline;
            if should_continue { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
        })
    });
    match result {
        Err(error) if error.kind() != ErrorKind::Interrupted => Err(error),
        _ => headroom.and(result),
    }
}

/// Allocates an unused block of memory, to test or reserve room for later allocations. Its pages
/// are never written, so it uses address space but no physical memory.
fn allocate_spare() -> Result<Vec<u8>> {
    #[cfg(target_arch = "wasm32")]
    let memory = std::arch::wasm32::memory_size::<0>().saturating_mul(1 << 16);
    #[cfg(not(target_arch = "wasm32"))]
    let memory = 0;
    // `black_box` stops the compiler from optimising away the unused allocation.
    with_capacity(MIN_SPARE_BYTES + memory / SPARE_BLOCK_DIVISOR).map(black_box)
}
