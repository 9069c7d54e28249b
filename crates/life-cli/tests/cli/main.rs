//! End-to-end tests of the `life` binary. Tests that need another program are ignored by default.

mod bench;
mod census;
mod early_ends;
mod explain;
mod golly;
mod info;
mod lessons;
mod manual;
mod render;
mod run;
#[cfg(unix)]
mod solutions;
mod stats;
#[cfg(unix)]
mod terminal;
mod usage;
#[cfg(unix)]
mod verify;

use std::path::PathBuf;
use std::time::Duration;

use life_engines::io::Document;

const LIFE: &str = env!("CARGO_BIN_EXE_life");

/// An empty temporary directory to run `life` in.
struct Folder(tempfile::TempDir);

#[derive(Debug)]
struct Output {
    code: Option<i32>,
    stdout: String,
    stderr: String,
}

impl Folder {
    fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    fn write(&self, name: &str, text: &str) {
        std::fs::write(self.path(name), text).unwrap();
    }

    fn open(&self, name: &str) -> Document {
        life_engines::io::open(self.path(name)).unwrap()
    }

    fn files(&self) -> Vec<String> {
        let entries = std::fs::read_dir(self.0.path()).unwrap();
        let mut names: Vec<_> =
            entries.map(|entry| entry.unwrap().file_name().into_string().unwrap()).collect();
        names.sort();
        names
    }

    fn run_args(&self, args: &[&str], stdin: &str) -> Output {
        let mut command = assert_cmd::Command::new(LIFE);
        let output = command
            .current_dir(self.0.path())
            .args(args)
            .write_stdin(stdin)
            .timeout(Duration::from_secs(120))
            .output()
            .unwrap();
        let [stdout, stderr] =
            [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
        Output { code: output.status.code(), stdout, stderr }
    }

    fn run(&self, line: &str, stdin: &str) -> Output {
        self.run_args(&line.split(' ').collect::<Vec<_>>(), stdin)
    }

    /// Runs `life` with the arguments in `line`, asserts that it succeeds, and returns its stdout.
    #[track_caller]
    fn life(&self, line: &str) -> String {
        self.run(line, "").ok()
    }
}

impl Output {
    #[track_caller]
    fn ok(self) -> String {
        assert_eq!(self.code, Some(0), "{self:?}");
        self.stdout
    }

    #[track_caller]
    fn fails(self, code: i32, message: &str) {
        assert!(
            self.code == Some(code) && self.stderr.contains(message),
            "no {message:?} in {self:?}"
        );
    }
}

#[track_caller]
fn life(line: &str) -> String {
    Folder::new().life(line)
}

/// Polls `condition` until it holds, and panics if that takes more than a minute.
#[track_caller]
fn wait_until(condition: impl Fn() -> bool) {
    for _ in 0..12_000 {
        if condition() {
            return;
        }
        std::thread::sleep(Duration::from_millis(5));
    }
    panic!("timed out while waiting for a condition");
}

fn json(line: &str) -> serde_json::Value {
    serde_json::from_str(&life(line)).unwrap()
}
