use crate::vector::{Narrow, Wide};

/// Work that is compiled once for each instruction set. All that `run` calls must be inlined into
/// it, or it would be compiled without that instruction set and call each intrinsic as a function.
pub(crate) trait Job {
    type Output;

    fn run<W: Wide, N: Narrow>(self) -> Self::Output;
}
