//! A source file that is compiled once, and answers every board from one process.

use std::io;
use std::path::Path;
use std::process::Command;
use std::time::Duration;

use tempfile::TempDir;

use super::language::{self, BINARY, EXTENSIONS, Recipe};
use super::process::{Patience, Process};
use super::reply::{Board, MAX_QUOTED_LINES, Reply, excerpt, parse_board, quote_lines};
use super::source;

const COMPILE_TIMEOUT: Duration = Duration::from_secs(120);

/// What stands around a driver's answer, among whatever the solution prints.
const ANSWER_START: &str = "@life-verify ";
const ANSWER_END: &str = " @end\n";

/// The status of a driver that cannot load its solution.
const CANNOT_LOAD: i32 = 65;

pub(super) struct Solution {
    /// It comes first, so that it has ended before its folder is removed.
    process: Process,
    workshop: Workshop,
}

/// The files in their temporary folder.
struct Workshop {
    folder: TempDir,
    recipe: Recipe,
    /// The file as the user named it, and its text.
    name: String,
    source: String,
}

impl Solution {
    pub(super) fn start(path: &Path, patience: Patience<'_>) -> Result<Self, String> {
        let workshop =
            Workshop::new(path).map_err(|error| format!("{}: {error}", path.display()))?;
        workshop.compile(Patience { timeout: COMPILE_TIMEOUT, ..patience })?;
        let process = workshop.start(workshop.recipe.run)?;
        Ok(Self { process, workshop })
    }

    pub(super) fn ask(&mut self, board: &Board, patience: Patience<'_>) -> Result<Reply, String> {
        self.process.stdout.bytes.clear();
        self.process.stderr.bytes.clear();
        let cells: String = board.iter().flatten().map(|cell| format!(" {cell}")).collect();
        self.process.send(format!("{} {}{cells}\n", board.len(), board[0].len()));

        let has_answered =
            |process: &Process| process.stdout.bytes.ends_with(ANSWER_END.as_bytes());
        self.process
            .wait_until(patience, |process| has_answered(process) || process.status.is_some());
        if !has_answered(&self.process) {
            return Err(self.why_no_answer(patience));
        }

        let output = self.process.stdout.text();
        let (printed, answer) = output.rsplit_once(ANSWER_START).unwrap_or_default();
        let answer = answer.trim_end_matches(ANSWER_END);
        let (returned, cells) = answer.split_once(' ').unwrap_or_default();
        let Some(board) = parse_board(cells) else {
            return Err(format!("the solution left no board of 0 and 1, but {}", excerpt(cells)));
        };
        let printed = last_bytes(&(printed.to_owned() + &self.process.stderr.text()));
        Ok(Reply { board, has_returned_another: returned == "1", printed })
    }

    fn why_no_answer(&mut self, patience: Patience<'_>) -> String {
        let Some(status) = self.process.status else { return self.describe_hang(patience) };
        self.process.hear_out(patience);
        let errors = self.process.stderr.text();
        let what = match status.code() {
            Some(0) => "ended the program before it had answered".to_owned(),
            Some(CANNOT_LOAD) => "does not compile".to_owned(),
            _ if errors.trim().is_empty() => format!("crashed ({status})"),
            _ => "crashed with an exception".to_owned(),
        };
        let place = self.workshop.place(&errors);
        format!("the solution {what}{place}{}", quote_lines(&self.workshop.for_the_user(&errors)))
    }

    fn describe_hang(&mut self, patience: Patience<'_>) -> String {
        if let Some(signal) = self.workshop.recipe.where_signal {
            self.process.ask_where(signal, patience);
        }
        let place =
            self.workshop.place(&(self.process.stderr.text() + &self.process.stdout.text()));
        let timeout = patience.timeout;
        format!("the solution hung, with no answer within {timeout:?} (see --timeout){place}")
    }
}

/// Enough of the end of `text` for the lines that a message shows.
fn last_bytes(text: &str) -> String {
    let start = text.len().saturating_sub(MAX_QUOTED_LINES * 400);
    String::from_utf8_lossy(&text.as_bytes()[start..]).into_owned()
}

impl Workshop {
    fn new(path: &Path) -> io::Result<Self> {
        let extension = path.extension().unwrap_or_default().to_string_lossy().to_lowercase();
        let Some(recipe_for) = language::by_extension(&extension) else {
            let advice = "for another language, use `life verify -- COMMAND`";
            return Err(io::Error::other(format!("expected a {EXTENSIONS} file; {advice}")));
        };
        let source = source::read(path)?;
        let recipe = recipe_for(&source);
        let folder = tempfile::Builder::new().prefix("life-verify-").tempdir()?;
        for file in [&recipe.solution, &recipe.driver] {
            std::fs::write(folder.path().join(file.name), &file.text)?;
        }
        Ok(Self { folder, recipe, name: path.display().to_string(), source })
    }

    /// `line` is one of the recipe's commands, whose words hold no blanks.
    fn start(&self, line: &str) -> Result<Process, String> {
        let mut words = line.split_whitespace();
        let program = words.next().unwrap_or_default();
        let mut command = match program {
            BINARY => Command::new(self.folder.path().join(BINARY)),
            _ => Command::new(program),
        };
        command.args(words).current_dir(&self.folder);
        command.env("ASAN_OPTIONS", "handle_abort=1:detect_leaks=0").env("RUST_BACKTRACE", "0");
        Process::start(command).map_err(|error| match error.kind() {
            io::ErrorKind::NotFound => {
                let Self { name, recipe, .. } = self;
                format!(
                    "`{program}` is not installed, or not on the PATH; {name} needs {}",
                    recipe.needs
                )
            }
            _ => format!("cannot start {program}: {error}"),
        })
    }

    fn compile(&self, patience: Patience<'_>) -> Result<(), String> {
        let mut errors = None;
        for line in &self.recipe.compile {
            let mut compiler = self.start(line)?;
            compiler.close_input();
            if !compiler.wait_until(patience, |compiler| compiler.status.is_some()) {
                return Err(format!("the compiler did not finish within {:?}", patience.timeout));
            }
            if compiler.status.is_some_and(|status| status.success()) {
                return Ok(());
            }
            compiler.hear_out(patience);
            errors = Some(compiler.stderr.text());
        }
        let Some(errors) = errors else { return Ok(()) };
        let shown = self.for_the_user(&errors);
        let first_lines: Vec<&str> = shown.lines().take(MAX_QUOTED_LINES).collect();
        let place = self.place(&errors);
        Err(format!("the solution does not compile{place}{}", quote_lines(&first_lines.join("\n"))))
    }

    /// The first line of the solution that `report` points at, as the end of a sentence.
    fn place(&self, report: &str) -> String {
        let Some(number) = report.lines().find_map(|line| self.line_named_in(line)) else {
            return String::new();
        };
        match self.source.lines().nth(number.wrapping_sub(1)) {
            Some(line) => format!(" at line {number} of {}: {}", self.name, excerpt(line.trim())),
            None => String::new(),
        }
    }

    /// Reads `solution.rs:12`, and Python's `"solution.py", line 12`.
    fn line_named_in(&self, line: &str) -> Option<usize> {
        let (_, rest) = line.split_once(self.recipe.solution.name)?;
        let rest = rest.strip_prefix(':').or(rest.strip_prefix("\", line "))?;
        rest.split(|c: char| !c.is_ascii_digit()).next()?.parse().ok()
    }

    /// A report with the user's name for the file, and without what concerns only the driver.
    fn for_the_user(&self, report: &str) -> String {
        let own_name = self.recipe.solution.name;
        let mut lines = Vec::new();
        for line in report.lines() {
            let text = line.trim_start();
            // The sanitizer goes on with a map of the memory.
            if text.starts_with("SUMMARY: ") {
                break;
            }
            let is_frame = text.starts_with("at ") || text.starts_with('#');
            let is_noise = ["In file included", "note: run with", "====", "AddressSanitizer"]
                .iter()
                .any(|start| text.starts_with(start));
            if !text.is_empty() && !is_noise && (!is_frame || line.contains(own_name)) {
                lines.push(line);
            }
        }
        let folder = format!("{}/", self.folder.path().display());
        lines.join("\n").replace(&folder, "").replace(own_name, &self.name)
    }
}
