//! `life patterns`: lists the built-in patterns with their descriptions.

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
        let mut list = String::new();
        for name in names() {
            let description = named(name)?.comments().concat();
            list += &format!("{name:16}{description}\n");
        }
        output::print(list)
    }
}
