use life_engines::bitpacked::Kernel;
use life_engines::{Config, Edges, Registry};

use crate::failure::{Result, say};
use crate::output;

/// List the engines
#[derive(clap::Args)]
#[command(after_help = "Examples:
  life engines
  life run glider -e hashlife -n 2^40")]
pub(crate) struct Engines {}

impl Engines {
    pub(super) fn run(self) -> Result {
        let line = |factory: &life_engines::Factory| {
            let runs = match (
                factory.supports(&Config::board(1, 1, Edges::Dead)),
                factory.supports(&Config::plane()),
            ) {
                (true, true) => "both",
                (true, false) => "boards",
                _ => "plane",
            };
            format!("{:16}{runs:8}{}\n", factory.name(), factory.summary())
        };
        output::print(Registry::builtin().iter().map(line).collect::<String>())?;
        let kernels: Vec<_> = Kernel::available().map(Kernel::name).collect();
        say(format_args!("\nCPU kernels, the one in use first: {}", kernels.join(", ")));
        Ok(())
    }
}
