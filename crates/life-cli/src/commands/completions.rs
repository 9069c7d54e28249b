//! `life completions`: generates shell completion scripts.

use clap_complete::Shell;

use crate::failure::Result;
use crate::output;

/// Print a completion script for a shell
#[derive(clap::Args)]
#[command(after_help = "Examples:
  source <(life completions bash)
  life completions fish > ~/.config/fish/completions/life.fish")]
pub(crate) struct Completions {
    /// Shell to generate the script for
    shell: Shell,
}

impl Completions {
    pub(super) fn run(self, mut life: clap::Command) -> Result {
        // `clap_complete` panics if a write fails, so generate the script into a buffer first.
        let mut script = Vec::new();
        clap_complete::generate(self.shell, &mut life, "life", &mut script);
        output::print(String::from_utf8_lossy(&script))
    }
}
