//! Restores the caller's boards if an in-place run fails or is cancelled.

use life_core::matrix::Value;
use life_core::{Config, Result, check};
use life_kernel::{Kernel, Strides, Words};

/// Layout of the backup, in which all cells are packed as one long row.
const ONE_ROW: Strides = Strides { row: 0, word: 1 };

/// Backs up `boards` at one bit per cell, runs `work`, and restores the boards if `work` fails. The
/// size of the backup is deducted from the memory limit that `work` receives. Every cell must be 0
/// or 1.
pub(crate) fn on_failure<T: Value>(
    kernel: Kernel,
    boards: &mut [T],
    config: &Config,
    work: impl FnOnce(&mut [T], &Config) -> Result<()>,
) -> Result<()> {
    let words = boards.len().div_ceil(64);
    let bytes = (words * size_of::<u64>()) as u64;
    check::memory(config, bytes.into())?;
    let mut backup = Words::new(words)?;
    let _ = kernel.pack([&*boards].into_iter(), &mut backup, ONE_ROW);

    let result = work(boards, &config.clone().with_memory_limit(config.memory_limit() - bytes));
    if result.is_err() {
        kernel.unpack(&backup, ONE_ROW, [boards].into_iter());
    }
    result
}
