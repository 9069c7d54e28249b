//! Checks a user's own solution. `program` asks a command, and `solution` a source file.

mod language;
mod process;
mod program;
mod reply;
mod solution;
mod source;

use std::collections::HashMap;
use std::ffi::OsString;
use std::path::PathBuf;
use std::time::Duration;

use life_engines::conformance::{self, check_leetcode, check_step};
use process::Patience;
use reply::{Board, Reply, excerpt, quote_lines, to_json};
use solution::Solution;

use crate::failure::{Failure, Result};
use crate::interrupts::Interrupts;
use crate::output;

/// Check your own solution to LeetCode 289. This runs your code, with your rights
///
/// FILE is a solution as LeetCode hands it out, in .py, .java, .cpp, .js or .rs. It needs no main
/// function and no imports, and may print for debugging.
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
    #[arg(long, value_name = "SECONDS", default_value = "5", value_parser = seconds)]
    timeout: Duration,

    /// The source of a solution
    #[arg(required_unless_present = "command", conflicts_with = "command")]
    file: Option<PathBuf>,

    /// A program and its arguments. No shell is involved
    #[arg(last = true, value_name = "COMMAND")]
    command: Vec<OsString>,
}

fn seconds(text: &str) -> Result<Duration, &'static str> {
    let seconds = text.parse().ok().filter(|seconds| (0.001..=1e6).contains(seconds));
    seconds.map(Duration::from_secs_f64).ok_or("expected a number of seconds from 0.001 to 1000000")
}

impl Verify {
    pub(super) fn run(self) -> Result {
        let interrupts = Interrupts::watch();
        let verdict = self.check(Patience { timeout: self.timeout, interrupts: &interrupts });
        match verdict {
            _ if interrupts.has_come() => Err(Failure::Interrupted),
            Err(why) => Err(Failure::Error(why)),
            Ok(boards) => output::print(format_args!("ok: all {boards} boards are right\n")),
        }
    }

    /// Returns the number of boards, or what is wrong.
    fn check(&self, patience: Patience<'_>) -> Result<usize, String> {
        let mut exam = Exam::default();
        let verdict = match &self.file {
            Some(file) => {
                let mut solution = Solution::start(file, patience)?;
                check_leetcode(|board| exam.put(board, |board| solution.ask(board, patience)))
            }
            None => check_step(|board| {
                exam.put(board, |board| program::ask(&self.command, board, patience));
            }),
        };
        match exam.breakdown {
            Some(why) => Err(why),
            None => verdict.map_err(|failure| exam.explain(&failure)),
        }
    }
}

#[derive(Default)]
struct Exam {
    replies: HashMap<Board, Reply>,
    /// Why the solution gave no reply. It is then not asked again, and the verdict means nothing.
    breakdown: Option<String>,
}

impl Exam {
    fn put(&mut self, board: &mut Board, ask: impl FnOnce(&Board) -> Result<Reply, String>) {
        if self.breakdown.is_some() {
            return;
        }
        match ask(board) {
            Ok(reply) => {
                let question = std::mem::replace(board, reply.board.clone());
                self.replies.insert(question, reply);
            }
            Err(why) => {
                self.breakdown = Some(format!("{why}\ninput: {}", excerpt(&to_json(board))))
            }
        }
    }

    fn explain(&self, failure: &conformance::Failure) -> String {
        let mut report = failure.to_string();
        let Some((question, reply)) = failure.input().and_then(|b| self.replies.get_key_value(b))
        else {
            return report;
        };
        report += &format!("\n\ninput:  {}", excerpt(&to_json(question)));
        report += &format!("\nanswer: {}", excerpt(&to_json(&reply.board)));
        if reply.has_returned_another && reply.board == *question {
            report += "\nThe solution returns a new board, and leaves its argument as it was. \
                       LeetCode ignores what is returned: change the board in place.";
        } else if self.replies.iter().all(|(question, reply)| reply.board == *question) {
            report += "\nNo board was changed. Assigning to the parameter only renames it: write to its cells.";
        }
        if !reply.printed.trim().is_empty() {
            report += &format!("\non this board, it printed:{}", quote_lines(&reply.printed));
        }
        report
    }
}
