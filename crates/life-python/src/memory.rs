//! Queries the available memory, so that oversized results can be rejected before allocation.

use std::fs;
use std::path::Path;

use life_frontend::cgroup_headroom;
use pyo3::prelude::*;
use sysinfo::System;

/// Returns the number of bytes that this process can still allocate.
#[pyfunction]
pub(crate) fn free_memory() -> u64 {
    let mut system = System::new();
    system.refresh_memory();
    // `sysinfo` reads only the root cgroup's limit, so check this process's cgroup separately.
    let membership = fs::read_to_string("/proc/self/cgroup").unwrap_or_default();
    let headroom = cgroup_headroom(&membership, Path::new("/sys/fs/cgroup"));
    system.available_memory().min(headroom.unwrap_or(u64::MAX))
}
