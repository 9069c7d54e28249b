//! Checks that `life run -o FILE` saves the last generation that it reached if the run ends early.

use crate::Folder;

/// Returns the arguments of the `life` command that `stderr` suggests for resuming the run.
fn command_in(stderr: &str) -> &str {
    stderr.trim_end().rsplit_once("\n  life ").unwrap_or_else(|| panic!("{stderr}")).1
}

#[test]
fn the_memory_limit_saves_the_generation_reached() {
    for flags in ["", " --until-stable"] {
        let folder = Folder::new();
        let run = format!("run glider -r B2/S -n 400{flags}");
        let output = folder.run(&format!("{run} --max-memory 40K -o out.cells"), "");
        assert_eq!(output.code, Some(1));
        let [saved] = &folder.files()[..] else { panic!("{output:?}") };
        assert_eq!(*saved, format!("out.gen{}.rle", folder.open(saved).generation()));

        folder.life(command_in(&output.stderr));
        folder.life(&format!("{run} -o whole.cells"));
        assert_eq!(folder.open("out.cells").pattern(), folder.open("whole.cells").pattern());
    }
}

#[test]
fn a_result_too_large_for_its_format_is_saved_in_another() {
    let folder = Folder::new();
    let long_name = "x".repeat(240);
    for (out, stem) in [("out", "out"), (&*long_name, &long_name[..200])] {
        let saved = format!("{stem}.gen10000000.rle");
        let output = folder.run(&format!("run r-pentomino -n 1e7 -o {out}.cells"), "");
        output.fails(1, &format!("the whole result is saved as {saved}"));
        assert_eq!(folder.open(&saved).pattern().population(), 116);
    }
}

#[test]
fn the_coordinate_limit_saves_the_last_generation_within_it() {
    let folder = Folder::new();
    folder.run("run lwss -n 1e19 -o out.mc", "").fails(1, "the run cannot be resumed");
    let [saved] = &folder.files()[..] else { panic!("{:?}", folder.files()) };
    assert!(folder.open(saved).generation() > 1 << 62);
}

#[cfg(target_os = "linux")]
mod signals {
    use std::process::{Child, Command, Stdio};
    use std::sync::Arc;
    use std::sync::atomic::AtomicBool;

    use signal_hook::consts::SIGHUP;
    use signal_hook::flag::register_conditional_default;

    use super::command_in;
    use crate::{Folder, LIFE, wait_until};

    /// This board takes a while to save, so a second signal arrives during the save.
    const ENDLESS: &str = "run --soup 1500x1500 -r B1357/S1357 -e bitpacked -n 1e12 -o out.rle.gz";

    /// Starts `life` after the shell commands in `setup`, and waits until it watches for signals.
    fn start(folder: &Folder, setup: &str, line: &str) -> Child {
        let mut command = Command::new("sh");
        command.args(["-c", &format!("{setup} exec \"$0\" {line} --threads 1"), LIFE]);
        let child = command.current_dir(folder.path("")).stderr(Stdio::piped()).spawn().unwrap();
        // The three threads are the main thread, rayon's worker, and the second-Ctrl-C watcher.
        let threads = || std::fs::read_dir(format!("/proc/{}/task", child.id())).unwrap().count();
        wait_until(|| threads() == 3);
        // The signal handlers are armed just after the third thread starts.
        let ticks_at_start = cpu_ticks(&child);
        wait_until(|| cpu_ticks(&child) >= ticks_at_start + 2);
        child
    }

    /// Returns the CPU time that `child` has used in user mode, in clock ticks.
    fn cpu_ticks(child: &Child) -> u64 {
        let stat = std::fs::read_to_string(format!("/proc/{}/stat", child.id())).unwrap();
        stat.split(' ').nth(13).unwrap().parse().unwrap()
    }

    fn send(child: &Child, signals: &[&str]) {
        let kills: Vec<_> =
            signals.iter().map(|name| format!("kill -{name} {}", child.id())).collect();
        Command::new("sh").args(["-c", &kills.join("; ")]).status().unwrap();
    }

    #[test]
    fn a_signal_saves_the_generation_reached() {
        let folder = Folder::new();
        let run =
            "run glider --size 8x8 --edges wrap -n 1e15 -o out.json -e bitpacked --max-memory 1M";
        let child = start(&folder, "", run);
        // SIGINT would stay ignored if the tests were started in the background.
        send(&child, &["TERM"]);
        let output = child.wait_with_output().unwrap();
        let [name] = &folder.files()[..] else { panic!("{:?}", folder.files()) };
        let saved = folder.open(name);
        let stderr = String::from_utf8(output.stderr).unwrap();
        let generation = saved.generation();
        assert_eq!((output.status.code(), name), (Some(130), &format!("out.gen{generation}.rle")));
        assert!(
            stderr.contains(&format!(
                "life run {name} -n {} -o out.json",
                10u64.pow(15) - generation
            )),
            "{stderr}"
        );
        assert!(stderr.ends_with("out.json -e bitpacked --threads 1 --max-memory 1048576\n"));
        folder.life(&format!(
            "run glider --size 8x8 --edges wrap -n {} -o same.rle",
            generation % 32
        ));
        assert_eq!(saved.pattern(), folder.open("same.rle").pattern());
    }

    #[test]
    fn a_signal_that_is_sent_twice_still_saves() {
        // Under `nohup`, `life` would inherit the ignored SIGHUP. Children do not inherit a handler.
        register_conditional_default(SIGHUP, Arc::new(AtomicBool::new(true))).unwrap();
        for signal in ["TERM", "HUP"] {
            let folder = Folder::new();
            let child = start(&folder, "", ENDLESS);
            send(&child, &[signal; 50]);
            assert_eq!(child.wait_with_output().unwrap().status.code(), Some(130));
            let [saved] = &folder.files()[..] else { panic!("{signal}: {:?}", folder.files()) };
            assert!(folder.open(saved).pattern().population() > 0);
        }
    }

    #[test]
    fn a_run_under_b0_can_be_interrupted_twice_and_resumed() {
        let folder = Folder::new();
        let run = "run --soup 90x70 --edges wrap -r B01357/S1357 -e bitpacked";
        let mut command = format!("{run} -n 1e12 -o out.rle");
        let mut reached = 0;
        for _ in 0..2 {
            let child = start(&folder, "", command.trim_end_matches(" --threads 1"));
            send(&child, &["TERM"]);
            let stderr = String::from_utf8(child.wait_with_output().unwrap().stderr).unwrap();
            command = command_in(&stderr).to_owned();
            let saved = command.split(' ').nth(1).unwrap();
            assert!(folder.open(saved).generation() > reached);
            reached = folder.open(saved).generation();
            assert_eq!(saved, format!("out.gen{reached}.rle"));
        }

        let left = 1_000_000_000_000 - reached;
        folder.life(&command.replace(&format!("-n {left}"), "-n 7"));
        folder.life(&format!("{run} -n {} -o whole.rle", reached + 7));
        assert_eq!(folder.open("out.rle").pattern(), folder.open("whole.rle").pattern());
    }

    #[test]
    fn an_ignored_signal_stays_ignored() {
        let folder = Folder::new();
        let mut child = start(&folder, "trap '' HUP INT;", ENDLESS);
        send(&child, &["HUP", "INT"]);
        let status = std::fs::read_to_string(format!("/proc/{}/status", child.id())).unwrap();
        let ignored = status.lines().find_map(|line| line.strip_prefix("SigIgn:")).unwrap();
        let ignored = u64::from_str_radix(ignored.trim(), 16).unwrap();

        // The run must continue well past the point at which it would have noticed a signal.
        let ticks_at_signal = cpu_ticks(&child);
        wait_until(|| cpu_ticks(&child) >= ticks_at_signal + 20);
        let has_ended = child.try_wait().unwrap().is_some();
        child.kill().and_then(|()| child.wait()).unwrap();
        assert!(!has_ended && folder.files().is_empty());
        assert_eq!(ignored & 0b11, 0b11, "SIGHUP and SIGINT are signals 1 and 2");
    }

    #[test]
    fn a_signal_while_the_result_is_written_saves_it_in_another_file() {
        let folder = Folder::new();
        let child = start(&folder, "", "run r-pentomino -n 40000 -o out.cells.gz");
        let written = || std::fs::read_to_string(format!("/proc/{}/io", child.id())).unwrap();
        wait_until(|| !written().contains("wchar: 0\n"));
        send(&child, &["TERM"]);
        let output = child.wait_with_output().unwrap();
        assert_eq!(output.status.code(), Some(130));
        assert_eq!(folder.files(), ["out.gen40000.rle.gz"]);
        let stderr = String::from_utf8(output.stderr).unwrap();
        assert!(command_in(&stderr).starts_with("run out.gen40000.rle.gz -n 0 -o out.cells.gz"));
    }
}
