//! Runs a solution given as an external command, which is started once per board.

use std::ffi::OsString;
use std::process::Command;

use crate::process::{Limits, Process};
use crate::reply::{Board, Reply, excerpt, parse_board, quote_lines, to_json};

pub(crate) fn ask(words: &[OsString], board: &Board, limits: Limits<'_>) -> Result<Reply, String> {
    let (program, arguments) = words.split_first().ok_or("there is no command to run")?;
    let mut command = Command::new(program);
    command.args(arguments);
    let mut process = Process::start(command)
        .map_err(|error| format!("cannot start {}: {error}", program.display()))?;
    process.send(to_json(board) + "\n");
    process.close_input();

    if !process.wait_until(limits, has_answered) && process.status.is_none() {
        let timeout = limits.timeout;
        return Err(format!(
            "the command hung: it gave no answer within {timeout:?} (see --timeout)"
        ));
    }
    if let Some(status) = process.status.filter(|status| !status.success()) {
        process.drain(limits);
        return Err(format!(
            "the command crashed ({status}){}",
            quote_lines(&process.stderr.text())
        ));
    }
    let answer = process.stdout.text();
    match parse_board(&answer) {
        Some(board) if !process.stdout.has_overflowed => Ok(Reply { board, ..Reply::default() }),
        _ => Err(format!(
            "the command's output is unreadable: expected a matrix of 0 and 1, but it printed {:?}",
            excerpt(&answer)
        )),
    }
}

fn has_answered(process: &Process) -> bool {
    match process.status {
        _ if process.stdout.has_overflowed => true,
        None => false,
        Some(status) if !status.success() || process.stdout.is_closed => true,
        // The command has exited, but one of its background processes still holds stdout open and
        // may never close it. Accept the output once no more is arriving and it parses as a board.
        Some(_) => process.is_quiet && parse_board(&process.stdout.text()).is_some(),
    }
}
