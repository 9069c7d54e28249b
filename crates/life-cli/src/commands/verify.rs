use std::ffi::OsString;
use std::io::{Read, Write};
use std::process::{Child, Command, ExitStatus, Stdio};
use std::sync::mpsc::{self, Receiver};
use std::thread;
use std::time::{Duration, Instant};

use life_engines::conformance::check_step;
use life_engines::io::{Document, Format};

use crate::failure::{Failure, Result};
use crate::interrupts::Interrupts;
use crate::output;

/// Far more than the largest board needs, and a bound on a program that prints for ever.
const MAX_OUTPUT: u64 = 4 << 20;

/// Check your own solution, in any language
///
/// COMMAND is started once for each board. It gets the board on stdin as JSON, such as
/// `[[0,1],[1,1]]`, and must print the next generation under B3/S23 with dead edges in the same way.
#[derive(clap::Args)]
#[command(after_help = "Examples:
  life verify -- python3 solution.py
  life verify --timeout 30 -- java Solution.java
  life verify -- life run - -e inplace")]
pub(crate) struct Verify {
    /// How long COMMAND may take for one board
    #[arg(long, value_name = "SECONDS", default_value = "5", value_parser = seconds)]
    timeout: Duration,

    /// The program and its arguments. No shell is involved
    #[arg(required = true, last = true, value_name = "COMMAND")]
    command: Vec<OsString>,
}

fn seconds(text: &str) -> Result<Duration, &'static str> {
    let seconds = text.parse().ok().filter(|seconds| (0.001..=1e6).contains(seconds));
    seconds.map(Duration::from_secs_f64).ok_or("expected a number of seconds from 0.001 to 1000000")
}

impl Verify {
    pub(super) fn run(self) -> Result {
        let interrupts = Interrupts::watch();
        // Once the command fails to answer, it is not asked again, and the verdict means nothing.
        let mut breakdown = None;
        let verdict = check_step(|board| {
            if breakdown.is_none() {
                match self.ask(board, &interrupts) {
                    Ok(answer) => *board = answer,
                    Err(why) => {
                        breakdown = Some(format!("{why}\ninput: {}", excerpt(&to_json(board))))
                    }
                }
            }
        });
        match (breakdown, verdict) {
            _ if interrupts.has_come() => Err(Failure::Interrupted),
            (Some(why), _) => Err(Failure::error(why)),
            (None, Err(failure)) => Err(Failure::error(failure)),
            (None, Ok(boards)) => {
                output::print(format_args!("ok: all {boards} boards are right\n"))
            }
        }
    }

    /// Runs the command on one board.
    fn ask(&self, board: &[Vec<u8>], interrupts: &Interrupts) -> Result<Vec<Vec<u8>>, String> {
        if interrupts.has_come() {
            return Err("interrupted".to_owned());
        }
        let mut command = Command::new(&self.command[0]);
        command
            .args(&self.command[1..])
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .stderr(Stdio::piped());
        let mut child = command
            .spawn()
            .map_err(|error| format!("cannot start {}: {error}", self.command[0].display()))?;
        let stdin = child.stdin.take();
        let input = to_json(board) + "\n";
        // A program may exit without reading, and is then judged by what it printed.
        thread::spawn(move || stdin.map(|mut stdin| stdin.write_all(input.as_bytes())));
        let stdout = collect(child.stdout.take());
        let stderr = collect(child.stderr.take());

        let deadline = Instant::now() + self.timeout;
        let hung = || {
            format!("the command hung: it gave no answer within {:?} (see --timeout)", self.timeout)
        };
        let status = wait(&mut child, deadline, interrupts).ok_or_else(hung)?;
        let text = |pipe: Receiver<String>| {
            pipe.recv_timeout(
                deadline.saturating_duration_since(Instant::now()).max(Duration::from_millis(200)),
            )
        };
        let answer = text(stdout).map_err(|_| hung())?;
        if !status.success() && (answer.len() as u64) < MAX_OUTPUT {
            let errors = text(stderr).unwrap_or_default();
            let lines: Vec<_> =
                errors.lines().map(|line| format!("\n  | {}", excerpt(line))).collect();
            return Err(format!(
                "the command crashed ({status}){}",
                lines[lines.len().saturating_sub(10)..].concat()
            ));
        }
        parse(&answer).ok_or_else(|| {
            format!(
                "the command's output is unreadable: expected a matrix of 0 and 1, \
                 but it printed {:?}",
                excerpt(&answer)
            )
        })
    }
}

/// Kills the child if it is still running at the deadline or on Ctrl-C.
fn wait(child: &mut Child, deadline: Instant, interrupts: &Interrupts) -> Option<ExitStatus> {
    while Instant::now() < deadline && !interrupts.has_come() {
        match child.try_wait() {
            Ok(None) => thread::sleep(Duration::from_millis(1)),
            ended => return ended.ok().flatten(),
        }
    }
    let _ = child.kill().and_then(|()| child.wait());
    None
}

/// Reads a pipe on its own thread, so that the child never blocks on a full one.
fn collect(pipe: Option<impl Read + Send + 'static>) -> Receiver<String> {
    let (sender, receiver) = mpsc::channel();
    thread::spawn(move || {
        let mut bytes = Vec::new();
        let _ = pipe.map(|pipe| pipe.take(MAX_OUTPUT).read_to_end(&mut bytes));
        sender.send(String::from_utf8_lossy(&bytes).into_owned())
    });
    receiver
}

/// JSON, or any other spelling of a matrix that leaves no doubt.
fn parse(answer: &str) -> Option<Vec<Vec<u8>>> {
    serde_json::from_str(answer).ok().or_else(|| {
        let is_matrix = |document: &Document| {
            matches!(document.format(), Some(Format::Json | Format::Csv))
                && document.warnings().is_empty()
        };
        let document = answer.parse().ok().filter(is_matrix)?;
        let board = document.config().topology().extent();
        let mut grid =
            life_engines::Grid::new(board.width() as usize, board.height() as usize).ok()?;
        document.pattern().read(board.origin(), &mut grid);
        Some(grid.to_rows())
    })
}

fn to_json(board: &[Vec<u8>]) -> String {
    serde_json::json!(board).to_string()
}

fn excerpt(text: &str) -> String {
    life_engines::text::shortened(text, 300)
}
