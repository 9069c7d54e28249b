//! Runs a solution to LeetCode problem 289 (Game of Life) and checks its answers. The solution is
//! either a Python, Java, C++, JavaScript or Rust file, or an arbitrary command. It runs with the
//! caller's privileges, without a sandbox.
//!
//! This crate implements `life verify`. **Its API is unstable**, and may change in any release. To
//! check a Rust function, use [`life_conformance::check_step`].

#![forbid(unsafe_code)]

mod folder;
mod languages;
mod process;
mod program;
mod reply;
mod report;
mod solution;
mod source;
mod transcript;

use std::ffi::OsString;
use std::fmt;
use std::path::Path;
use std::time::Duration;

use life_conformance::{check_leetcode, check_step};

use crate::folder::Build;
use crate::process::Limits;
use crate::solution::Solution;
use crate::transcript::Transcript;

/// Runs solutions on test boards and checks their answers.
pub struct Judge<'a> {
    limits: Limits<'a>,
}

/// The result of a successful check. It displays as a sentence that says how many boards were
/// tested.
#[derive(Debug)]
pub struct Passed(String);

/// An explanation of why a solution is wrong or could not be checked. The text may quote the
/// solution's output without escaping control characters.
#[derive(Debug)]
pub struct Failed(String);

impl<'a> Judge<'a> {
    /// Creates a judge that allows a solution `timeout` for each board.
    ///
    /// Once the `is_interrupted` callback returns `true`, a running check stops promptly, and its
    /// result should be discarded.
    pub fn new(timeout: Duration, is_interrupted: &'a dyn Fn() -> bool) -> Self {
        Self { limits: Limits { timeout, is_interrupted } }
    }

    /// Checks every solution in a source file. The file extension determines the language.
    ///
    /// # Errors
    /// Returns an error if any solution is wrong, or if the file cannot be read, compiled or run.
    pub fn check_file(&self, path: &Path) -> Result<Passed, Failed> {
        let build = Build::open(path).map_err(Failed)?;
        let first = Solution::compile_and_start(&build, self.limits).map_err(Failed)?;
        let labels = first.labels.clone();
        let verdict = self.check_solution(first);
        if labels.len() == 1 {
            return verdict;
        }

        let mut verdicts = vec![verdict];
        for index in 1..labels.len() {
            if (self.limits.is_interrupted)() {
                return Err(Failed("interrupted".to_owned()));
            }
            verdicts.push(match Solution::start(&build, index, self.limits) {
                Ok(solution) => self.check_solution(solution),
                Err(failure) => Err(Failed(failure.message)),
            });
        }
        summarise(&labels, &verdicts)
    }

    /// Checks an external command, given as a program followed by its arguments. The command is
    /// started once per board, receives the board as JSON on stdin, and must print the next
    /// generation.
    ///
    /// # Errors
    /// Returns an error if the command gives a wrong answer or no answer.
    pub fn check_command(&self, words: &[OsString]) -> Result<Passed, Failed> {
        let mut transcript = Transcript::default();
        let verdict = check_step(|board| {
            transcript.record(board, |board| program::ask(words, board, self.limits));
        });
        transcript.conclude(verdict).map(Passed::boards).map_err(Failed)
    }

    fn check_solution(&self, mut solution: Solution<'_>) -> Result<Passed, Failed> {
        let mut transcript = Transcript::default();
        let verdict = check_leetcode(|board| {
            transcript.record(board, |board| solution.ask(board, self.limits));
        });
        transcript.conclude(verdict).map(Passed::boards).map_err(Failed)
    }
}

fn summarise(labels: &[String], verdicts: &[Result<Passed, Failed>]) -> Result<Passed, Failed> {
    let count = labels.len();
    let failures = verdicts.iter().filter(|verdict| verdict.is_err()).count();
    if let (0, Ok(passed)) = (failures, &verdicts[0]) {
        return Ok(Passed(format!("{passed} in each of {count} solutions: {}", labels.join(", "))));
    }
    let mut text = format!("{failures} of {count} solutions failed");
    for (label, verdict) in labels.iter().zip(verdicts) {
        text += &match verdict {
            Ok(passed) => format!("\n\n{label}: {passed}"),
            Err(failed) => format!("\n\n{label}: {failed}"),
        };
    }
    Err(Failed(text))
}

impl Passed {
    fn boards(count: usize) -> Self {
        Self(format!("all {count} boards are right"))
    }
}

impl fmt::Debug for Judge<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Judge").field("timeout", &self.limits.timeout).finish_non_exhaustive()
    }
}

impl fmt::Display for Passed {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

impl fmt::Display for Failed {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

impl std::error::Error for Failed {}
