//! A file per command.

mod bench;
mod completions;
mod engines;
mod info;
mod patterns;
mod render;
mod run;
mod stats;
mod verify;
mod watch;

use life_engines::{Edges, Rect, Topology};
use serde_json::json;

use crate::failure::Result;

#[derive(clap::Subcommand)]
pub(crate) enum Command {
    Run(run::Run),
    Stats(stats::Stats),
    Info(info::Info),
    Render(render::Render),
    Watch(watch::Watch),
    Bench(bench::Bench),
    Verify(verify::Verify),
    Engines(engines::Engines),
    Patterns(patterns::Patterns),
    Completions(completions::Completions),
}

impl Command {
    pub(crate) fn run(self) -> Result {
        match self {
            Self::Run(command) => command.run(),
            Self::Stats(command) => command.run(),
            Self::Info(command) => command.run(),
            Self::Render(command) => command.run(),
            Self::Watch(command) => command.run(),
            Self::Bench(command) => command.run(),
            Self::Verify(command) => command.run(),
            Self::Engines(command) => command.run(),
            Self::Patterns(command) => command.run(),
            Self::Completions(command) => command.run(),
        }
    }
}

/// Generation 0, every `every`-th one, and `last`.
fn samples(last: u64, every: u64) -> impl Iterator<Item = u64> + Clone {
    std::iter::successors(Some(0u64), move |&generation| {
        (generation < last).then(|| generation.saturating_add(every).min(last))
    })
}

/// What there is to see: a whole board, or the live cells of the plane.
fn board_or_box(topology: Topology, live: Option<Rect>) -> Option<Rect> {
    if topology == Topology::Plane { live } else { Some(topology.extent()) }
}

/// The universe in the terms of `--size` and `--edges`.
fn universe_json(topology: Topology) -> serde_json::Value {
    let Topology::Board { width, height, edges } = topology else {
        return json!({ "edges": "none", "width": null, "height": null });
    };
    let edges = if edges == Edges::Wrap { "wrap" } else { "dead" };
    json!({ "edges": edges, "width": width, "height": height })
}
