//! Tests of reading memory limits from mock Linux control group (cgroup) directories.

use std::fs;

use life_frontend::cgroup_headroom;

#[test]
fn the_tightest_limit_of_any_ancestor_applies() {
    let mount = tempfile::tempdir().unwrap();
    for (group, limit_file, limit, statistics) in [
        ("slice", "memory.max", "1000\n", "anon 300\nanon_thp 7\nfile 600\n"),
        ("slice/job", "memory.max", "max\n", "anon 100\n"),
        ("slice/small", "memory.max", "250\n", "anon 100\n"),
        ("memory", "memory.limit_in_bytes", "900\n", "rss 1\ntotal_rss 400\n"),
    ] {
        let group = mount.path().join(group);
        fs::create_dir_all(&group).unwrap();
        fs::write(group.join(limit_file), limit).unwrap();
        fs::write(group.join("memory.stat"), statistics).unwrap();
    }
    let headroom = |membership| cgroup_headroom(membership, mount.path());
    assert_eq!(headroom("0::/slice/job\n"), Some(700));
    assert_eq!(headroom("0::/slice/small\n"), Some(150));
    assert_eq!(headroom("4:cpu,memory:/docker/unmounted\n3:pids:/slice\n0::/\n"), Some(500));
    assert_eq!(headroom("0::/\n"), None);
}
