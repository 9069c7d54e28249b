use crate::vector::{Narrow, Wide};

/// Work that is compiled once for each instruction set. All that `run` calls must be inlined into
/// it, or it would be compiled without that instruction set and call each intrinsic as a function.
///
/// A job is started only by a function that is neither generic nor inlined. So it is compiled once,
/// in this crate, and not again by each caller.
pub(crate) trait Job {
    type Output;

    /// Whether the job shifts bits from one word into the next. VBMI2 speeds up only that, so no
    /// other job is compiled for it.
    #[cfg_attr(not(target_arch = "x86_64"), allow(dead_code))]
    const JOINS_WORDS: bool = false;

    fn run<W: Wide, N: Narrow>(self) -> Self::Output;
}
