//! `life bench` without `--sweep`: times each engine on a single input.

use std::time::Duration;

use life_engines::analysis::internal::bench::{Ranking, Status, status, timing};
use life_engines::analysis::{Lap, Race};
use life_engines::bitpacked::Kernel;
use life_engines::render::visible_area;
use life_engines::{Config, Factory, Pattern};
use life_frontend::byte_size;
use serde_json::json;

use crate::failure::{Failure, Result, warn};
use crate::input::Input;
use crate::output::universe_json;
use crate::{output, values};

const DEFAULT_SOUP: (usize, usize) = (1024, 1024);

/// Engines that skip cells that cannot change. Their reported rates include the skipped cells.
const SKIPPING_ENGINES: [&str; 3] = ["auto", "sparse", "hashlife"];

struct Results {
    config: Config,
    /// One measurement per engine, fastest first. Engines that timed out or gave inconsistent
    /// results come last.
    laps: Vec<Lap>,
    /// Number of cells that count as updated in each generation, for calculating rates. On a board,
    /// this is its area. On the plane, it is the mean area of the initial and final bounding boxes.
    area: f64,
    /// Name of the engine whose result the other engines were checked against.
    baseline: String,
    /// Names of the engines whose results differ from the baseline engine's.
    differing: Vec<String>,
}

pub(super) fn run(
    input: Input,
    engines: &[Factory],
    generations: u64,
    time_limit: Duration,
    as_json: bool,
) -> Result {
    let are_named = !input.engines.is_empty();
    let (document, config) = input.or_soup(DEFAULT_SOUP).read()?;
    let race = Race::new(config.clone(), document.pattern().clone(), generations)
        .with_time_limit(time_limit);
    let engines: Vec<&Factory> =
        engines.iter().filter(|engine| are_named || engine.supports(&config)).collect();
    let mut laps = Vec::new();
    for (lap, engine) in race.run_each(&engines).into_iter().zip(engines) {
        match lap {
            Ok(lap) => laps.push(lap),
            Err(error) if are_named => return Err(error.into()),
            Err(error) => warn(format_args!("skipping {}: {error}", engine.name())),
        }
    }

    laps.sort_by(|a, b| b.generations_per_second().total_cmp(&a.generations_per_second()));
    laps.sort_by_key(|lap| status(lap) != Status::Agrees);
    // Choose a baseline engine to check the others against. Engines that timed out stopped at
    // different generations, and the baseline must be run to each of those. The engine that got
    // furthest can do that within the time limit.
    let baseline = laps.iter().rev().max_by_key(|lap| lap.generations());
    let baseline = baseline.ok_or_else(|| Failure::error("no engine can run this input"))?;
    let mut differing = race.disagreements(baseline, &laps)?;
    if differing.is_empty() {
        // Also report engines whose repeated runs gave different results.
        differing.extend(laps.iter().filter(|lap| status(lap) == Status::Differs));
    }
    let results = Results {
        area: area(&config, document.pattern()).midpoint(area(&config, baseline.pattern())),
        baseline: baseline.name().to_owned(),
        differing: differing.iter().map(|lap| lap.name().to_owned()).collect(),
        config,
        laps,
    };
    output::print(if as_json { format!("{:#}\n", results.json()) } else { results.table() })?;
    results.check_agreement()
}

/// Returns the area of the board in cells, or on the plane the area of `pattern`'s bounding box.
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
        let baseline = &self.baseline;
        Err(Failure::error(format_args!("the results of {names} differ from those of {baseline}")))
    }

    /// Returns the speed of `lap` as a fraction of the fastest engine's.
    fn ratio(&self, lap: &Lap) -> f64 {
        let fastest = self.laps[0].generations_per_second();
        if fastest > 0.0 { lap.generations_per_second() / fastest } else { 0.0 }
    }

    fn json(&self) -> serde_json::Value {
        let engine = |lap: &Lap| {
            json!({
                "engine": lap.name(),
                "generations": lap.generations(),
                "stopped": status(lap) == Status::Stopped,
                "seconds": timing(lap).median,
                "seconds_min": timing(lap).min,
                "seconds_max": timing(lap).max,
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
        let headings =
            ["engine", "generations", "time", "spread", "cell updates/s", "speed", "memory"];
        table += &format!("{}\n", table_row(headings));
        for lap in &self.laps {
            table += &format!("{}\n", self.row(lap));
        }
        if self.laps.iter().any(|lap| SKIPPING_ENGINES.contains(&lap.name())) {
            table +=
                "\n* This engine skips cells that cannot change, and its rate includes them.\n";
        }
        if self.differing.is_empty() && self.laps.len() > 1 {
            let finished = self.laps.iter().filter(|lap| status(lap) == Status::Agrees);
            let ranking = Ranking::new(finished.map(|lap| (lap.name(), timing(lap))));
            table += &format!("\nFastest: {}.\n", ranking.verdict());
            table += "The cells of all engines agree.\n";
        }
        table
    }

    fn row(&self, lap: &Lap) -> String {
        let speed = match status(lap) {
            Status::Agrees => format!("{:.3}x", self.ratio(lap)),
            Status::Differs => "cells differ".to_owned(),
            Status::Stopped => "too slow".to_owned(),
        };
        let row = table_row([
            lap.name(),
            &lap.generations().to_string(),
            &values::rounded(timing(lap).median * 1e6, 1000.0, &["µs", "ms", "s"]),
            &format!("±{:.0}%", timing(lap).spread_percent()),
            &values::rate(self.area * lap.generations_per_second()),
            &speed,
            &byte_size(lap.memory().into()),
        ]);
        if SKIPPING_ENGINES.contains(&lap.name()) { row + "  *" } else { row }
    }
}

fn table_row([engine, generations, time, spread, rate, speed, memory]: [&str; 7]) -> String {
    format!("{engine:14}{generations:>12}{time:>10}{spread:>7}{rate:>15}{speed:>10}{memory:>11}")
}
