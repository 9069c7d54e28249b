//! How large a result may be.

use pyo3::prelude::*;
use sysinfo::System;

/// The bytes that this process can still take, within the limit of its container if it has one.
#[pyfunction]
pub(crate) fn free_memory() -> u64 {
    let mut system = System::new();
    system.refresh_memory();
    // The container's own figure for free memory counts cached files as taken.
    let in_container = system.cgroup_limits().map(|it| it.total_memory.saturating_sub(it.rss));
    system.available_memory().min(in_container.unwrap_or(u64::MAX))
}
