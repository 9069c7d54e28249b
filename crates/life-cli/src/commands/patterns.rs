use life_engines::io::{named, names};

use crate::failure::Result;
use crate::output;

/// List the built-in patterns
#[derive(clap::Args)]
#[command(after_help = "Examples:
  life patterns
  life run pulsar -n 0 --format cells")]
pub(crate) struct Patterns {}

impl Patterns {
    pub(super) fn run(self) -> Result {
        let line = |name| Some(format!("{name:16}{}\n", named(name).ok()?.comments().concat()));
        output::print(names().filter_map(line).collect::<String>())
    }
}
