//! Memory limits of Linux control groups, which containers, systemd and batch schedulers set.

use std::fs;
use std::path::Path;

/// Returns how many more bytes a process can allocate under the memory limits of its Linux control
/// groups. Returns `None` if no limit is found.
///
/// `membership` is the content of `/proc/self/cgroup`, and `mount` is normally `/sys/fs/cgroup`.
/// Cached files are not counted as used, because the kernel evicts them on demand.
pub fn cgroup_headroom(membership: &str, mount: &Path) -> Option<u64> {
    let headroom_in_hierarchy = |line: &str| {
        let (controllers, group) = line.split_once(':')?.1.split_once(':')?;
        let (root, limit_file, usage_key) = if controllers.is_empty() {
            (mount.to_owned(), "memory.max", "anon ")
        } else if controllers.split(',').any(|controller| controller == "memory") {
            (mount.join("memory"), "memory.limit_in_bytes", "total_rss ")
        } else {
            return None;
        };
        // The limits of ancestor control groups also apply. Skip any that cannot be read, because a
        // container may expose only the root group.
        let groups = Path::new(group.trim_start_matches('/')).ancestors();
        groups.filter_map(|group| headroom(&root.join(group), limit_file, usage_key)).min()
    };
    membership.lines().filter_map(headroom_in_hierarchy).min()
}

fn headroom(group: &Path, limit_file: &str, usage_key: &str) -> Option<u64> {
    // If the control group has no limit, `limit_file` contains the word `max`, which fails to parse
    // and so yields `None`.
    let limit: u64 = fs::read_to_string(group.join(limit_file)).ok()?.trim().parse().ok()?;
    let statistics = fs::read_to_string(group.join("memory.stat")).ok()?;
    let used = statistics.lines().find_map(|line| line.strip_prefix(usage_key)?.parse().ok())?;
    Some(limit.saturating_sub(used))
}
