//! The `life` command: run, inspect, draw, benchmark and verify Game of Life patterns.
//!
//! ```sh
//! echo '[[0,1,0],[0,0,1],[1,1,1],[0,0,0]]' | life run -
//! ```
//!
//! prints `[[0,0,0],[1,0,1],[0,1,1],[0,1,0]]`. `life --help` lists the other commands.

#![forbid(unsafe_code)]

mod checkpoint;
mod commands;
mod failure;
mod input;
mod interrupts;
mod output;
mod progress;
mod shell;
mod values;

use std::process::ExitCode;

use clap::{CommandFactory, Parser};
use commands::Command;

/// Run, analyse and draw Conway's Game of Life on finite boards or the unbounded plane.
#[derive(Parser)]
#[command(name = "life", version, max_term_width = 100)]
#[command(after_help = "Examples:
  echo '[[0,1,0],[0,0,1],[1,1,1],[0,0,0]]' | life run -
  life run gosper-gun -n 1e6 -o gun.rle
  life info acorn
  life watch --soup 200x100

Exit status: 0 success, 1 bad input or a failed check, 2 bad usage, 130 interrupted.")]
struct Cli {
    #[command(subcommand)]
    command: Command,
}

fn main() -> ExitCode {
    let command = Cli::parse().command;
    env_logger::init();
    interrupts::handle_signals();
    match command.run(Cli::command) {
        Ok(()) => ExitCode::SUCCESS,
        Err(failure) => failure.report(),
    }
}
