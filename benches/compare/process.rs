//! Runs other programs, and reads their answers.

use std::path::Path;
use std::process::Command;
use std::time::Instant;

use life_engines::io::{Document, Format};
use life_engines::{Config, Pattern};

use crate::Result;

const GNU_TIME: &str = "/usr/bin/time";

/// One run of a whole process.
pub(crate) struct Outcome {
    pub(crate) population: u128,
    pub(crate) seconds: f64,
    /// Known where GNU time is installed.
    pub(crate) peak_kib: Option<u64>,
}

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

/// Runs `command`, and gives `read` its last line and the seconds that it took.
pub(crate) fn run(
    command: &[&str],
    read: impl Fn(&str, f64) -> Option<(u128, f64)>,
) -> Result<Outcome> {
    let measure = [GNU_TIME, "-f", "%M"];
    let wrapper = if succeeds(&[&measure[..], &["true"]].concat()) { &measure[..] } else { &[] };
    let words = [wrapper, command].concat();
    let began = Instant::now();
    let output = Command::new(words[0]).args(&words[1..]).output()?;
    let seconds = began.elapsed().as_secs_f64();
    let [stdout, stderr] =
        [output.stdout, output.stderr].map(|bytes| String::from_utf8_lossy(&bytes).into_owned());
    let answer = stdout
        .lines()
        .last()
        .filter(|_| output.status.success())
        .and_then(|line| read(line, seconds));
    let (population, seconds) =
        answer.ok_or_else(|| format!("no answer from {command:?}:\n{stdout}{stderr}"))?;
    Ok(Outcome {
        population,
        seconds,
        peak_kib: stderr.lines().last().and_then(|line| line.parse().ok()),
    })
}

/// For a program that times itself, and prints a population and seconds.
pub(crate) fn self_timed(command: &[&str]) -> Result<Outcome> {
    run(command, |line, _| {
        let (population, seconds) = line.trim().split_once(' ')?;
        population.parse().ok().zip(seconds.parse().ok())
    })
}

pub(crate) fn bgolly(algorithm: &str, file: &str, generations: u64) -> Result<Outcome> {
    let (last, step) = (generations.to_string(), generations.max(1).to_string());
    run(
        &["bgolly", "-a", algorithm, "-M", "4096", "-m", &last, "-i", &step, file],
        |line, seconds| Some((line.rsplit(' ').next()?.replace(',', "").parse().ok()?, seconds)),
    )
}

pub(crate) fn save_rle(pattern: &Pattern, config: &Config, path: &Path) -> Result<String> {
    let document = Document::new(pattern.clone()).with_config(config);
    life_engines::io::write(&document, Format::Rle, std::fs::File::create(path)?)?;
    Ok(path.display().to_string())
}

pub(crate) fn check_population(name: &str, actual: u128, expected: u128) -> Result {
    if actual == expected {
        Ok(())
    } else {
        Err(format!("{name} ends with {actual} cells, not {expected}").into())
    }
}
