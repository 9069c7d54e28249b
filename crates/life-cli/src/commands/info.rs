use std::ops::ControlFlow;
use std::time::{Duration, Instant};

use life_engines::analysis::{Analysis, Fate, analyse_with, default_generations};
use life_engines::io::Document;
use life_engines::text::printable;
use life_engines::{Rect, Topology};
use serde_json::json;

use crate::failure::{Failure, Result};
use crate::input::Input;
use crate::output::universe_json;
use crate::progress::Progress;
use crate::{output, values};

const MAX_COMMENTS: usize = 3;

/// With no `-n`, a huge pattern still gets its answer after this long.
const DEFAULT_PATIENCE: Duration = Duration::from_secs(10);

/// Say whether a pattern dies, stays still, oscillates or moves
#[derive(clap::Args)]
#[command(after_help = "Examples:
  life info glider
  life info xp15_4r4z4r4 --json
  life info rabbits -n 1e5")]
pub(crate) struct Info {
    /// The most generations to run [default: 20000, or what fits in 10 seconds]
    #[arg(short = 'n', long, value_name = "MAX", value_parser = values::count)]
    generations: Option<u64>,

    /// Print JSON
    #[arg(long)]
    json: bool,

    #[command(flatten)]
    input: Input,
}

/// The input and what became of it.
struct Report {
    about: Document,
    population: u128,
    bounds: Option<Rect>,
    analysis: Analysis,
}

impl Info {
    pub(super) fn run(self) -> Result {
        let mut loaded = self.input.load()?;
        let population = loaded.engine.population();
        let bounds = loaded.engine.bounds();
        let generations = self.generations.unwrap_or(default_generations(&loaded.engine));

        let mut progress = Progress::new(loaded.engine.generation(), loaded.target(generations)?);
        let began = Instant::now();
        let mut furthest = None;
        let analysis = analyse_with(&mut *loaded.engine, generations, &mut |generation| {
            // A search that gets no further is making sure of its answer, and may finish.
            let gets_further = furthest.replace(generation) != Some(generation);
            let is_late = self.generations.is_none() && began.elapsed() > DEFAULT_PATIENCE;
            if is_late && gets_further { ControlFlow::Break(()) } else { progress.poll(generation) }
        })?;
        progress.clear();
        if progress.interrupts.has_come() {
            return Err(Failure::Interrupted);
        }
        let report = Report { about: loaded.about, population, bounds, analysis };
        if self.json { output::print_json(&report.json()) } else { output::print(report.text()) }
    }
}

impl Report {
    fn json(&self) -> serde_json::Value {
        let config = self.about.config();
        let analysis = &self.analysis;
        let cycle = analysis.cycle();
        let population_cycle = analysis.population_cycle();
        json!({
            "kind": analysis.fate().to_string(),
            "period": cycle.map(|cycle| cycle.period()),
            "dx": cycle.map(|cycle| cycle.displacement().0),
            "dy": cycle.map(|cycle| cycle.displacement().1),
            "speed": cycle.and_then(|cycle| cycle.speed()),
            "settles_at": cycle.map(|cycle| cycle.start()),
            "population_period": population_cycle.map(|cycle| cycle.period()),
            "population_settles_at": population_cycle.map(|cycle| cycle.start()),
            "final_generation": analysis.generation(),
            "final_population": analysis.pattern().population(),
            "name": self.about.name(),
            "rule": config.rule().to_string(),
            "universe": universe_json(config.topology()),
            "generation": self.about.generation(),
            "population": self.population,
            "x": self.bounds.map_or(0, |live| live.origin().x),
            "y": self.bounds.map_or(0, |live| live.origin().y),
            "width": self.bounds.map_or(0, Rect::width),
            "height": self.bounds.map_or(0, Rect::height),
        })
    }

    fn text(&self) -> String {
        let mut text = String::new();
        let mut line =
            |label: &str, value: &str| text += &format!("{label:12}{}\n", printable(value));

        if let Some(name) = self.about.name() {
            line("name:", name);
        }
        if let Some(author) = self.about.author() {
            line("author:", author);
        }
        for comment in self.about.comments().iter().take(MAX_COMMENTS) {
            line("comment:", comment);
        }
        line("rule:", &self.rule_and_universe());
        line("start:", &self.start());

        let analysis = &self.analysis;
        line("kind:", &analysis.verdict());
        if let Some(trend) = analysis.population_trend() {
            line("population:", &trend);
        } else if analysis.fate() != Fate::Dies {
            let population = analysis.pattern().population();
            let generation = analysis.generation();
            line("settles:", &format!("at generation {generation}, with {population} cells"));
        }
        text
    }

    fn rule_and_universe(&self) -> String {
        let config = self.about.config();
        match config.topology() {
            plane @ Topology::Plane => format!("{} on the {plane}", config.rule()),
            other => format!("{} on a {other}", config.rule()),
        }
    }

    fn start(&self) -> String {
        let size = match self.bounds {
            Some(live) => format!(" in {}x{}", live.width(), live.height()),
            None => String::new(),
        };
        format!("{} cells{size} at generation {}", self.population, self.about.generation())
    }
}
