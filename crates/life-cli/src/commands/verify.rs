//! `life verify`: tests a user's solution to LeetCode problem 289, "Game of Life".

use std::ffi::OsString;
use std::path::PathBuf;
use std::time::Duration;

use life_verify::Judge;

use crate::failure::{Failure, Result};
use crate::interrupts::Interrupts;
use crate::{output, values};

/// Test your solution to LeetCode 289 (Game of Life). Runs your code without a sandbox
///
/// FILE is a solution in LeetCode's format, as a .py, .java, .cpp, .js or .rs file. It does not
/// need a main function or imports, and may print debugging output. If it contains several
/// solutions, each is tested.
///
/// For any other language, give a COMMAND. It is started once per test board, receives the board on
/// stdin as JSON, such as `[[0,1],[1,1]]`, and must print the next generation in the same format.
#[derive(clap::Args)]
#[command(after_help = "Examples:
  life verify solution.py
  life verify Solution.java
  life verify --timeout 30 -- ruby solution.rb")]
pub(crate) struct Verify {
    /// Time limit for each test board
    #[arg(long, value_name = "SECONDS", default_value = "5", value_parser = values::seconds)]
    timeout: Duration,

    /// Source file of the solution
    #[arg(required_unless_present = "command", conflicts_with = "command")]
    file: Option<PathBuf>,

    /// Program to run and its arguments. It is run directly, not through a shell
    #[arg(last = true, value_name = "COMMAND")]
    command: Vec<OsString>,
}

impl Verify {
    pub(super) fn run(self) -> Result {
        let interrupts = Interrupts::watch();
        let is_interrupted = || interrupts.is_pending();
        let judge = Judge::new(self.timeout, &is_interrupted);
        let verdict = match &self.file {
            Some(file) => judge.check_file(file),
            None => judge.check_command(&self.command),
        };
        match verdict {
            _ if interrupts.is_pending() => Err(Failure::Interrupted),
            Err(why) => Err(Failure::error(why)),
            Ok(passed) => output::print(format_args!("ok: {passed}\n")),
        }
    }
}
