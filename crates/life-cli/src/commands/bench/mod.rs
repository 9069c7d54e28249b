//! `life bench`: measures and compares the speed of the engines.

mod race;
mod sweep;

use std::time::Duration;

use life_engines::analysis::Sweep;
use life_engines::{Factory, Registry};
use sweep::SweepFlags;

use crate::failure::Result;
use crate::input::{Input, all_engines};
use crate::values;

/// Compare the speed of the engines, and check that they produce the same result
#[derive(clap::Args)]
#[command(mut_arg("engines", |arg| {
    arg.value_name("A,B,...")
        .help("Engines to compare [default: all that support the input, except `reference`]")
}))]
#[command(mut_arg("threads", |arg| {
    arg.value_name("N,...")
        .help("Number of threads, or a list for a sweep [default: one per core; sweeps also try 1]")
}))]
#[command(after_help = "With no input, the engines run a random 1024x1024 board.

Examples:
  life bench --sweep
  life bench --sizes 64,256,1024 --densities 0.02,0.35 --threads 1,2 --csv --chart engines.svg
  life bench --soup 1920x1080 --edges wrap -e sparse,bitpacked
  life bench gosper-gun -n 1e5 --json")]
pub(crate) struct Bench {
    /// Number of generations in each timed run [default: 128]
    #[arg(short = 'n', long, value_name = "N", value_parser = values::positive_count)]
    generations: Option<u64>,

    /// Stop an engine if one run takes longer than this [default: 1, or no limit if -n is given
    /// without --sweep]
    #[arg(long, value_name = "SECONDS", value_parser = values::seconds)]
    time_limit: Option<Duration>,

    /// Print the results as JSON
    #[arg(long)]
    json: bool,

    #[command(flatten)]
    input: Input,

    #[command(flatten)]
    sweep: SweepFlags,
}

impl Bench {
    pub(super) fn run(self) -> Result {
        let generations = self.generations.unwrap_or(Sweep::DEFAULT_GENERATIONS);
        let engines = chosen_engines(&self.input.engines);
        if self.sweep.is_requested() {
            let time_limit = self.time_limit.unwrap_or(Sweep::DEFAULT_TIME_LIMIT);
            let sweep = Sweep::new().with_generations(generations).with_time_limit(time_limit);
            return self.sweep.run(sweep, &self.input, &engines);
        }
        let default_limit =
            if self.generations.is_some() { Duration::MAX } else { Sweep::DEFAULT_TIME_LIMIT };
        let time_limit = self.time_limit.unwrap_or(default_limit);
        race::run(self.input, &engines, generations, time_limit, self.json)
    }
}

/// Returns the engines listed in `names`, or all built-in engines if `names` is empty.
fn chosen_engines(names: &[String]) -> Vec<Factory> {
    if names.is_empty() {
        return Registry::builtin().iter().cloned().collect();
    }
    let is_named = |factory: &&Factory| names.iter().any(|name| name == factory.name());
    all_engines().iter().filter(is_named).cloned().collect()
}
