use std::time::Duration;

use life_engines::analysis::{Lap, Race};
use life_engines::bitpacked::Kernel;
use life_engines::render::visible_area;
use life_engines::{Config, Pattern, Registry};
use life_frontend::byte_size;
use serde_json::json;

use crate::failure::{Failure, Result, warn};
use crate::input::{Input, all_engines};
use crate::output::universe_json;
use crate::{output, values};

const DEFAULT_SOUP: (usize, usize) = (1024, 1024);
const DEFAULT_GENERATIONS: u64 = 10_000;
const DEFAULT_TIME_LIMIT: Duration = Duration::from_millis(500);

/// These do not compute every cell, so their rates count cells that they skipped.
const SKIPPING_ENGINES: [&str; 3] = ["auto", "sparse", "hashlife"];

/// Race the engines on one input, and check that their cells agree
#[derive(clap::Args)]
#[command(mut_arg("engines", |arg| {
    arg.value_name("A,B,...").help("The engines [default: all that fit the input, but `reference`]")
}))]
#[command(after_help = "With no input, the race is on a 1024x1024 soup.

Examples:
  life bench
  life bench --soup 4096x4096 -n 100 -e parallel,bitpacked --threads 1
  life bench -e reference,inplace,rowbuffer,parallel,bitpacked
  life bench gosper-gun -n 1e5 --json")]
pub(crate) struct Bench {
    /// How many generations [default: 10000, but at most half a second for each engine]
    #[arg(short = 'n', long, value_name = "N", value_parser = values::positive_count)]
    generations: Option<u64>,

    /// Print JSON
    #[arg(long)]
    json: bool,

    #[command(flatten)]
    input: Input,
}

struct Results {
    config: Config,
    /// The fastest first.
    laps: Vec<Lap>,
    /// The cells that a generation stands for: the board, or on the plane the mean of the boxes at
    /// the start and at the end.
    area: f64,
    /// The engines whose cells differ from those of the engine that got furthest.
    differing: Vec<String>,
}

impl Bench {
    pub(super) fn run(self) -> Result {
        let input = self.input.or_soup(DEFAULT_SOUP);
        let (document, config) = input.read()?;
        let generations = self.generations.unwrap_or(DEFAULT_GENERATIONS);
        let mut race = Race::new(config.clone(), document.pattern().clone(), generations);
        if self.generations.is_none() {
            race = race.with_time_limit(DEFAULT_TIME_LIMIT);
        }

        let mut laps = run_engines(&race, &config, &input.engines)?;
        laps.sort_by(|a, b| b.generations_per_second().total_cmp(&a.generations_per_second()));
        let fastest = laps.first().ok_or_else(|| Failure::error("no engine can run this input"))?;
        let area = (area(&config, document.pattern()) + area(&config, fastest.pattern())) / 2.0;
        // The engine that got furthest can catch up with each of the others in the time it had.
        let furthest = laps.iter().rev().max_by_key(|lap| lap.generations()).unwrap_or(fastest);
        let differing = race.disagreements(furthest, &laps)?;
        let differing = differing.iter().map(|lap| lap.name().to_owned()).collect();

        let results = Results { config, laps, area, differing };
        let text = if self.json { format!("{:#}\n", results.json()) } else { results.table() };
        output::print(text)?;
        results.check_agreement()
    }
}

/// Runs the engines named in `chosen`, or if there are none, all that can run `config`.
fn run_engines(race: &Race, config: &Config, chosen: &[String]) -> Result<Vec<Lap>> {
    let mut laps = Vec::new();
    for factory in all_engines().iter() {
        let is_built_in = Registry::builtin().get(factory.name()).is_ok();
        if chosen.iter().any(|name| name == factory.name()) {
            laps.push(race.run(factory)?);
        } else if chosen.is_empty() && is_built_in && factory.supports(config) {
            match race.run(factory) {
                Ok(lap) => laps.push(lap),
                Err(error) => warn(format_args!("{} is left out: {error}", factory.name())),
            }
        }
    }
    Ok(laps)
}

/// The cells of the board, or on the plane those of the box around `pattern`.
fn area(config: &Config, pattern: &Pattern) -> f64 {
    match visible_area(config.topology(), pattern.bounds()) {
        Some(rect) => rect.width() as f64 * rect.height() as f64,
        None => 0.0,
    }
}

impl Results {
    fn check_agreement(&self) -> Result {
        if self.differing.is_empty() {
            return Ok(());
        }
        let names = self.differing.join(", ");
        let fastest = self.laps[0].name();
        Err(Failure::error(format_args!("the cells of {names} differ from those of {fastest}")))
    }

    /// How many times as fast as the slowest engine that got anywhere.
    fn ratio(&self, lap: &Lap) -> f64 {
        match self.laps.iter().rfind(|other| other.generations_per_second() > 0.0) {
            Some(slowest) => lap.generations_per_second() / slowest.generations_per_second(),
            None => 0.0,
        }
    }

    fn json(&self) -> serde_json::Value {
        let engine = |lap: &Lap| {
            json!({
                "engine": lap.name(),
                "generations": lap.generations(),
                "seconds": lap.time().as_secs_f64(),
                "cell_updates_per_second": self.area * lap.generations_per_second(),
                "skips_cells": SKIPPING_ENGINES.contains(&lap.name()),
                "ratio": self.ratio(lap),
                "memory_bytes": lap.memory(),
                "population": lap.pattern().population(),
            })
        };
        json!({
            "universe": universe_json(self.config.topology()),
            "rule": self.config.rule().to_string(),
            "kernel": Kernel::best().name(),
            "threads": rayon::current_num_threads(),
            "agree": self.differing.is_empty(),
            "engines": self.laps.iter().map(engine).collect::<Vec<_>>(),
        })
    }

    fn table(&self) -> String {
        let topology = self.config.topology();
        let rule = self.config.rule();
        let kernel = Kernel::best();
        let threads = rayon::current_num_threads();
        let mut table = format!("{topology}, {rule}; kernel {kernel}, threads {threads}\n\n");
        table += &table_row(["engine", "generations", "time", "cell updates/s", "ratio", "memory"]);
        table += "\n";
        for lap in &self.laps {
            let mark = if SKIPPING_ENGINES.contains(&lap.name()) { "  *" } else { "" };
            table += &table_row([
                lap.name(),
                &lap.generations().to_string(),
                &values::rounded(lap.time().as_secs_f64() * 1e6, 1000.0, &["µs", "ms", "s"]),
                &values::rate(self.area * lap.generations_per_second()),
                &format!("{:.1}x", self.ratio(lap)),
                &byte_size(lap.memory().into()),
            ]);
            table += &format!("{mark}\n");
        }
        if self.laps.iter().any(|lap| SKIPPING_ENGINES.contains(&lap.name())) {
            table += "\n* skips cells that cannot change, and its rate counts them\n";
        }
        if self.differing.is_empty() && self.laps.len() > 1 {
            table += "\nThe cells of all engines agree.\n";
        }
        table
    }
}

fn table_row([engine, generations, time, rate, ratio, memory]: [&str; 6]) -> String {
    format!("{engine:16}{generations:>12}{time:>11}{rate:>16}{ratio:>11}{memory:>11}")
}
