//! Puts the caller's boards back if work on them is stopped.

use life_core::matrix::Value;
use life_core::{Config, Result, check};
use life_kernel::{Kernel, Strides, Words};

/// All the cells are packed as one long row.
const ONE_ROW: Strides = Strides { row: 0, word: 1 };

/// Does `work` with the memory that is left, and undoes it if it fails. The cells are 0 and 1.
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
