use clap_complete::Shell;

use crate::failure::Result;
use crate::output;

/// Print a completion script for a shell
#[derive(clap::Args)]
#[command(after_help = "Examples:
  source <(life completions bash)
  life completions fish > ~/.config/fish/completions/life.fish")]
pub(crate) struct Completions {
    /// The shell
    shell: Shell,
}

impl Completions {
    pub(super) fn run(self, mut life: clap::Command) -> Result {
        // The generator panics if a write fails, so it gets a buffer.
        let mut script = Vec::new();
        clap_complete::generate(self.shell, &mut life, "life", &mut script);
        output::print(String::from_utf8_lossy(&script))
    }
}
