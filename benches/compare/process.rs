//! Runs and times external programs, and parses their output.

use std::path::Path;
use std::process::Command;
use std::time::Instant;

use life_engines::analysis::internal::bench::Sample;
use life_engines::io::{Document, Format};
use life_engines::{Config, Pattern};

use crate::Result;

/// Command prefix that makes GNU time print the peak memory of a program, in KiB.
const GNU_TIME: [&str; 3] = ["/usr/bin/time", "-f", "%M"];

/// The result of running a program. Equality compares only the population.
pub(crate) struct Output {
    pub(crate) population: u128,
    /// Peak memory in KiB, or `None` if GNU time is not installed.
    pub(crate) peak_kib: Option<u64>,
}

impl PartialEq for Output {
    fn eq(&self, other: &Self) -> bool {
        self.population == other.population
    }
}

type Outcome = Sample<Output>;

pub(crate) fn succeeds(command: &[&str]) -> bool {
    Command::new(command[0])
        .args(&command[1..])
        .output()
        .is_ok_and(|output| output.status.success())
}

pub(crate) fn has_bgolly() -> bool {
    let is_there = Command::new("bgolly").output().is_ok();
    if !is_there {
        eprintln!("bgolly is not installed, so it is left out");
    }
    is_there
}

/// Builds `life` in release mode and returns its path, which is in the same directory as this
/// executable.
pub(crate) fn build_life() -> Result<String> {
    let status = Command::new(env!("CARGO"))
        .args(["build", "--quiet", "--release", "-p", "life-engines-cli"])
        .current_dir(env!("CARGO_MANIFEST_DIR"))
        .status()?;
    if !status.success() || cfg!(debug_assertions) {
        return Err("the comparison needs a release build of itself and of `life`".into());
    }
    let name = format!("life{}", std::env::consts::EXE_SUFFIX);
    Ok(std::env::current_exe()?.with_file_name(name).display().to_string())
}

/// Runs `life stats` on the plane, on one thread.
pub(crate) fn life(binary: &str, engine: &str, file: &str, generations: u64) -> Result<Outcome> {
    let generations = generations.to_string();
    stats(binary, &[file, "-n", &generations, "-e", engine, "--edges", "none", "--threads", "1"])
}

pub(crate) fn stats(binary: &str, arguments: &[&str]) -> Result<Outcome> {
    run(&[&[binary, "stats"], arguments].concat(), read_life)
}

pub(crate) fn bgolly(algorithm: &str, file: &str, generations: u64) -> Result<Outcome> {
    let last = generations.to_string();
    let increment = generations.max(1).to_string();
    run(
        &["bgolly", "-a", algorithm, "-M", "4096", "-m", &last, "-i", &increment, file],
        read_bgolly,
    )
}

/// Runs a program that measures its own time and prints `POPULATION SECONDS`.
pub(crate) fn self_timed(command: &[&str]) -> Result<Outcome> {
    run(command, read_self_timed)
}

/// The values parsed from the last line of a program's output.
struct Answer {
    population: u128,
    /// Elapsed seconds, if the program measures its own time.
    seconds: Option<f64>,
}

/// Reads `GENERATION,POPULATION,...`.
fn read_life(line: &str) -> Option<Answer> {
    let population = line.split(',').nth(1)?.parse().ok()?;
    Some(Answer { population, seconds: None })
}

/// Reads `GENERATION: POPULATION`, with commas between the thousands.
fn read_bgolly(line: &str) -> Option<Answer> {
    let last_word = line.rsplit(' ').next()?;
    let population = last_word.replace(',', "").parse().ok()?;
    Some(Answer { population, seconds: None })
}

/// Reads `POPULATION SECONDS`.
fn read_self_timed(line: &str) -> Option<Answer> {
    let (population, seconds) = line.trim().split_once(' ')?;
    Some(Answer { population: population.parse().ok()?, seconds: Some(seconds.parse().ok()?) })
}

/// Runs and times `command`, and parses the last line of its stdout with `read`.
fn run(command: &[&str], read: fn(&str) -> Option<Answer>) -> Result<Outcome> {
    let mut words = Vec::new();
    if has_gnu_time() {
        words.extend(GNU_TIME);
    }
    words.extend(command);

    let began = Instant::now();
    let output = Command::new(words[0]).args(&words[1..]).output()?;
    let elapsed = began.elapsed();

    let stdout = String::from_utf8_lossy(&output.stdout);
    let stderr = String::from_utf8_lossy(&output.stderr);
    match stdout.lines().last().and_then(read) {
        Some(answer) if output.status.success() => Ok(Sample {
            seconds: answer.seconds.unwrap_or(elapsed.as_secs_f64()),
            output: Output {
                population: answer.population,
                peak_kib: stderr.lines().last().and_then(|line| line.parse().ok()),
            },
            is_complete: true,
        }),
        _ => Err(format!("no answer from {command:?}:\n{stdout}{stderr}").into()),
    }
}

fn has_gnu_time() -> bool {
    succeeds(&[&GNU_TIME[..], &["true"]].concat())
}

pub(crate) fn save_rle(pattern: &Pattern, config: &Config, path: &Path) -> Result<String> {
    let document = Document::new(pattern.clone()).with_config(config);
    life_engines::io::write(&document, Format::Rle, std::fs::File::create(path)?)?;
    Ok(path.display().to_string())
}
