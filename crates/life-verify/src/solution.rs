//! Compiles and runs a user's source file, which contains one or more *solutions* (functions that
//! advance a board by one generation). The file is compiled once. Each solution then runs in its
//! own process, which handles all the test boards.
//!
//! The solution is called by a *driver*, a test harness in the same language. The protocol is:
//!
//! 1. The driver receives the index of the solution to run as its command-line argument.
//! 2. Each message from the driver is written to stdout between `@life-verify ` and ` @end`, to
//!    separate it from anything that the solution prints.
//! 3. The first message lists the names of all solutions in the file, separated by tabs.
//! 4. The driver then reads one board per line of stdin (the number of rows, the number of
//!    columns, then the cells) and calls the solution.
//! 5. Each reply is `1` if the solution returned a different board or `0` otherwise, then a
//!    space, then the board as JSON.

use std::time::Duration;

use crate::folder::Build;
use crate::languages;
use crate::process::{Limits, Process};
use crate::reply::{Board, MAX_QUOTED_LINES, Reply, excerpt, parse_board, quote_lines};
use crate::report;

const COMPILE_TIMEOUT: Duration = Duration::from_secs(120);

const MESSAGE_START: &str = "@life-verify ";
const MESSAGE_END: &str = " @end\n";

/// Exit status of the test harness when it cannot load the user's solution. The next three statuses
/// report other reasons why the solution cannot be run.
const CANNOT_LOAD: i32 = 65;
const IS_PYTHON_2: i32 = 66;
const HAS_NO_SOLUTION: i32 = 67;
const READS_INPUT: i32 = 68;

pub(crate) struct Solution<'a> {
    process: Process,
    build: &'a Build,
    /// Display names, such as `Solution.gameOfLife`, of all the solutions in the source file, not
    /// only of the one that is running.
    pub(crate) labels: Vec<String>,
}

/// An error from compiling or running the user's solution.
pub(crate) struct Failure {
    pub(crate) message: String,
    /// The output of the failed process, kept only if the cause of the failure is unclear. The
    /// toolchain may then be at fault, rather than the user's solution.
    unexplained_output: Option<String>,
}

impl From<String> for Failure {
    fn from(message: String) -> Self {
        Self { message, unexplained_output: None }
    }
}

impl<'a> Solution<'a> {
    /// Compiles the user's source file, and starts a process that runs the first solution in it. A
    /// file can contain several solution functions.
    pub(crate) fn compile_and_start(build: &'a Build, limits: Limits<'_>) -> Result<Self, String> {
        languages::check_names_a_solution(&build.source)?;
        Self::try_each_compile_command(build, limits).map_err(|failure| {
            let is_unexplained = failure.unexplained_output.is_some();
            let toolchain_error =
                is_unexplained.then(|| diagnose_toolchain(build, limits)).flatten();
            toolchain_error.unwrap_or(failure.message)
        })
    }

    /// Tries the language's alternative compile commands in turn. Stops when one produces a program
    /// that starts, or when the user's solution is clearly at fault. A program can compile but fail
    /// to start: for example, AddressSanitizer cannot start under `ulimit -v`.
    fn try_each_compile_command(build: &'a Build, limits: Limits<'_>) -> Result<Self, Failure> {
        let attempt = |line| {
            compile(build, line, limits)?;
            Self::start(build, 0, limits)
        };
        let Some((last, preferred)) = build.language.compile.split_last() else {
            return Self::start(build, 0, limits);
        };
        for line in preferred {
            match attempt(line) {
                Err(Failure { unexplained_output: Some(_), .. }) => {}
                result => return result,
            }
        }
        attempt(last)
    }

    pub(crate) fn start(
        build: &'a Build,
        index: usize,
        limits: Limits<'_>,
    ) -> Result<Self, Failure> {
        let process = build.start(&format!("{} {index}", build.language.run))?;
        let mut solution = Self { process, build, labels: Vec::new() };
        let message = solution.receive(limits)?;
        solution.labels = message.text.split('\t').map(str::to_owned).collect();
        Ok(solution)
    }

    pub(crate) fn ask(&mut self, board: &Board, limits: Limits<'_>) -> Result<Reply, String> {
        self.process.stdout.bytes.clear();
        self.process.stderr.bytes.clear();
        let cells: String = board.iter().flatten().map(|cell| format!(" {cell}")).collect();
        self.process.send(format!("{} {}{cells}\n", board.len(), board[0].len()));

        let message = self.receive(limits).map_err(|failure| failure.message)?;
        let (returned, cells) = message.text.split_once(' ').unwrap_or_default();
        let Some(board) = parse_board(cells) else {
            return Err(format!(
                "the solution left a board that is not a matrix of 0 and 1: {}",
                excerpt(cells)
            ));
        };
        Ok(Reply { board, returned_a_new_board: returned == "1", printed: message.printed })
    }

    fn receive(&mut self, limits: Limits<'_>) -> Result<Message, Failure> {
        let has_message =
            |process: &Process| process.stdout.bytes.ends_with(MESSAGE_END.as_bytes());
        self.process.wait_until(limits, |process| has_message(process) || process.status.is_some());
        if !has_message(&self.process) {
            return Err(self.diagnose_missing_message(limits));
        }
        let output = self.process.stdout.text();
        let (printed, text) = output.rsplit_once(MESSAGE_START).unwrap_or_default();
        Ok(Message {
            text: text.trim_end_matches(MESSAGE_END).to_owned(),
            printed: last_bytes(&(printed.to_owned() + &self.process.stderr.text())),
        })
    }

    fn diagnose_missing_message(&mut self, limits: Limits<'_>) -> Failure {
        let Some(status) = self.process.status else { return self.describe_hang(limits) };
        self.process.drain(limits);
        let errors = self.process.stderr.text();
        let what = match status.code() {
            Some(0) => "exited before giving an answer".to_owned(),
            Some(CANNOT_LOAD) => "does not compile".to_owned(),
            Some(IS_PYTHON_2) => "looks like Python 2, and fails in Python 3".to_owned(),
            Some(HAS_NO_SOLUTION) => "was not found".to_owned(),
            Some(READS_INPUT) => "reads from standard input".to_owned(),
            _ if errors.trim().is_empty() => format!("crashed ({status})"),
            _ => "crashed with an exception".to_owned(),
        };
        let place = report::place(self.build, &errors);
        let is_explained =
            place.is_some() || matches!(status.code(), Some(CANNOT_LOAD | HAS_NO_SOLUTION));
        let quoted = quote_lines(&report::clean_up(self.build, &errors));
        Failure {
            message: format!("the solution {what}{}{quoted}", place.unwrap_or_default()),
            unexplained_output: (!is_explained).then(|| all_output(&self.process)),
        }
    }

    fn describe_hang(&mut self, limits: Limits<'_>) -> Failure {
        if let Some(signal) = self.build.language.stack_trace_signal {
            self.process.request_stack_trace(signal, limits);
        }
        let place = report::place(self.build, &all_output(&self.process));
        let what = format!("no answer within {:?} (see --timeout)", limits.timeout);
        let mut message =
            format!("the solution hung, with {what}{}", place.as_deref().unwrap_or(""));
        if self.labels.is_empty() {
            message += "\nIt had not been given a board yet, so the cause is code outside the \
                        function, such as a loop or a read from standard input.";
        }
        Failure { message, unexplained_output: place.is_none().then_some(what) }
    }
}

struct Message {
    text: String,
    /// The last part of what the solution printed before this message.
    printed: String,
}

fn compile(build: &Build, line: &str, limits: Limits<'_>) -> Result<(), Failure> {
    let limits = Limits { timeout: COMPILE_TIMEOUT, ..limits };
    let mut compiler = build.start(line)?;
    compiler.close_input();
    if !compiler.wait_until(limits, |compiler| compiler.status.is_some()) {
        return Err(format!("the compiler did not finish within {COMPILE_TIMEOUT:?}").into());
    }
    if compiler.status.is_some_and(|status| status.success()) {
        return Ok(());
    }
    compiler.drain(limits);
    let errors = compiler.stderr.text();
    let place = report::place(build, &errors);
    let quoted = quote_first_lines(&report::clean_up(build, &errors));
    Err(Failure {
        message: format!("the solution does not compile{}{quoted}", place.as_deref().unwrap_or("")),
        unexplained_output: place.is_none().then(|| all_output(&compiler)),
    })
}

/// Checks the toolchain by running an empty solution. If even that fails to start, returns a
/// message that blames the toolchain rather than the user's solution.
fn diagnose_toolchain(build: &Build, limits: Limits<'_>) -> Option<String> {
    let Build { language, name, .. } = build;
    let empty = Build::new(language, name, language.empty_solution.to_owned()).ok()?;
    let output = Solution::try_each_compile_command(&empty, limits).err()?.unexplained_output?;
    Some(format!(
        "{name} was not checked: it needs {}, which fails here even on an empty solution{}",
        language.needs,
        quote_first_lines(&output)
    ))
}

fn all_output(process: &Process) -> String {
    process.stderr.text() + &process.stdout.text()
}

fn quote_first_lines(text: &str) -> String {
    let lines: Vec<&str> = text.lines().take(MAX_QUOTED_LINES).collect();
    quote_lines(&lines.join("\n"))
}

/// Returns the end of `text`: enough to quote `MAX_QUOTED_LINES` lines in an error message,
/// allowing 400 bytes per line.
fn last_bytes(text: &str) -> String {
    let start = text.len().saturating_sub(MAX_QUOTED_LINES * 400);
    String::from_utf8_lossy(&text.as_bytes()[start..]).into_owned()
}
