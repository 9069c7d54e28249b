//! The subcommands of `life`, each in its own module.

mod bench;
mod census;
mod completions;
mod engines;
mod explain;
mod info;
mod merge;
mod patterns;
mod render;
mod run;
mod search;
mod stats;
mod verify;
mod watch;

use crate::failure::Result;

#[derive(clap::Subcommand)]
pub(crate) enum Command {
    Run(run::Run),
    Stats(stats::Stats),
    Info(info::Info),
    Census(census::Census),
    Search(search::Search),
    Merge(merge::Merge),
    Render(render::Render),
    Watch(watch::Watch),
    Bench(bench::Bench),
    Explain(explain::Explain),
    Verify(verify::Verify),
    Engines(engines::Engines),
    Patterns(patterns::Patterns),
    Completions(completions::Completions),
}

impl Command {
    /// Runs the subcommand. `build_cli` returns the definition of the whole command line, from
    /// which `life completions` generates its script.
    pub(crate) fn run(self, build_cli: fn() -> clap::Command) -> Result {
        match self {
            Self::Run(command) => command.run(),
            Self::Stats(command) => command.run(),
            Self::Info(command) => command.run(),
            Self::Census(command) => command.run(),
            Self::Search(command) => command.run(),
            Self::Merge(command) => command.run(),
            Self::Render(command) => command.run(),
            Self::Watch(command) => command.run(),
            Self::Bench(command) => command.run(),
            Self::Explain(command) => command.run(),
            Self::Verify(command) => command.run(),
            Self::Engines(command) => command.run(),
            Self::Patterns(command) => command.run(),
            Self::Completions(command) => command.run(build_cli()),
        }
    }
}
