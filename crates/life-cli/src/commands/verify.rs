//! Checks a user's own solution.

use std::ffi::OsString;
use std::path::PathBuf;
use std::time::Duration;

use life_verify::Judge;

use crate::failure::{Failure, Result};
use crate::interrupts::Interrupts;
use crate::{output, values};

/// Check your own solution to LeetCode 289. This runs your code, with your rights
///
/// FILE is a solution as LeetCode hands it out, in .py, .java, .cpp, .js or .rs. It needs no main
/// function and no imports, and may print for debugging. If it holds several solutions, each is
/// checked.
///
/// For any other language, give a COMMAND. It is started once for each board, gets the board on
/// stdin as JSON, such as `[[0,1],[1,1]]`, and must print the next generation in the same way.
#[derive(clap::Args)]
#[command(after_help = "Examples:
  life verify solution.py
  life verify Solution.java
  life verify --timeout 30 -- ruby solution.rb")]
pub(crate) struct Verify {
    /// How long the solution may take for one board
    #[arg(long, value_name = "SECONDS", default_value = "5", value_parser = values::seconds)]
    timeout: Duration,

    /// The source of a solution
    #[arg(required_unless_present = "command", conflicts_with = "command")]
    file: Option<PathBuf>,

    /// A program and its arguments. No shell is involved
    #[arg(last = true, value_name = "COMMAND")]
    command: Vec<OsString>,
}

impl Verify {
    pub(super) fn run(self) -> Result {
        let interrupts = Interrupts::watch();
        let is_interrupted = || interrupts.has_come();
        let judge = Judge::new(self.timeout, &is_interrupted);
        let verdict = match &self.file {
            Some(file) => judge.check_file(file),
            None => judge.check_command(&self.command),
        };
        match verdict {
            _ if interrupts.has_come() => Err(Failure::Interrupted),
            Err(why) => Err(Failure::error(why)),
            Ok(passed) => output::print(format_args!("ok: {passed}\n")),
        }
    }
}
