//! `life engines`: lists the built-in engines and the SIMD kernels that this CPU supports.

use life_engines::bitpacked::Kernel;
use life_engines::{Config, Edges, Factory, Registry};

use crate::failure::{Result, say};
use crate::output;

/// List the available engines (simulation algorithms)
#[derive(clap::Args)]
#[command(after_help = "Examples:
  life engines
  life run glider -e hashlife -n 2^40")]
pub(crate) struct Engines {}

impl Engines {
    pub(super) fn run(self) -> Result {
        let mut list = String::new();
        for factory in Registry::builtin().iter() {
            list +=
                &format!("{:16}{:8}{}\n", factory.name(), universes(factory), factory.summary());
        }
        output::print(list)?;
        let kernels: Vec<_> = Kernel::available().map(Kernel::name).collect();
        say(format_args!("\nCPU kernels (the first is in use): {}", kernels.join(", ")));
        Ok(())
    }
}

/// Returns the topologies that the engine supports: `boards`, `plane` or `both`.
fn universes(factory: &Factory) -> &'static str {
    let runs_boards = factory.supports(&Config::board(1, 1, Edges::Dead));
    let runs_plane = factory.supports(&Config::plane());
    if runs_boards && runs_plane {
        "both"
    } else if runs_boards {
        "boards"
    } else {
        "plane"
    }
}
