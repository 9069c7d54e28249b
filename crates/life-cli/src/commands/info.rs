//! `life info`: classifies a pattern's long-term behaviour and lists the objects that it leaves.

use std::ops::ControlFlow;
use std::time::{Duration, Instant};

use life_engines::analysis::Fate;
use life_engines::census::{
    Census, DEFAULT_GENERATIONS, Description, Growth, GrowthKind, Object, describe,
};
use life_engines::io::Document;
use life_engines::{Pattern, Topology};
use life_frontend::printable;
use serde_json::json;

use crate::failure::{Failure, Result, warn};
use crate::input::Input;
use crate::progress::Progress;
use crate::{output, values};

const MAX_COMMENTS: usize = 3;
const MAX_KINDS_OF_OBJECT: usize = 12;

/// Time limit when `-n` is not given, so that even a huge pattern gets a (partial) report.
const DEFAULT_TIME_LIMIT: Duration = Duration::from_secs(10);
const GRACE_PERIOD: Duration = Duration::from_millis(300);

/// Report whether a pattern dies, repeats, moves or grows, and which objects it leaves
#[derive(clap::Args)]
#[command(after_help = "Examples:
  life info glider
  life info xp15_4r4z4r4 --json
  life info rabbits -n 1e5")]
pub(crate) struct Info {
    /// Maximum number of generations to run [default: 20000 to find a cycle and 131072 to count
    /// objects, stopping after 10 seconds]
    #[arg(short = 'n', long, value_name = "MAX", value_parser = values::count)]
    generations: Option<u64>,

    /// Print the report as JSON
    #[arg(long)]
    json: bool,

    #[command(flatten)]
    input: Input,
}

/// The initial pattern and the results of analysing it.
struct Report {
    metadata: Document,
    start: Pattern,
    description: Description,
    /// The generation at which the pattern settles into separate objects, and its population then.
    /// This is `None` if the pattern did not settle, or if `description` already gives its final
    /// population or population cycle.
    when_settled: Option<(u64, u128)>,
}

impl Info {
    pub(super) fn run(self) -> Result {
        let mut loaded = self.input.load()?;
        let start = loaded.engine.snapshot()?;
        let generations_left = u64::MAX - loaded.engine.generation();
        let generations = self.generations.unwrap_or(DEFAULT_GENERATIONS.min(generations_left));

        let mut progress = Progress::new(loaded.engine.generation(), loaded.target(generations)?);
        let began = Instant::now();
        let mut furthest = None;
        let description = describe(&mut *loaded.engine, self.generations, &mut |generation| {
            // If the generation is the same as in the previous callback, `describe` is verifying a
            // result that it has already found. Allow it a little extra time to finish.
            let gets_further = furthest.replace(generation) != Some(generation);
            let limit =
                DEFAULT_TIME_LIMIT + if gets_further { Duration::ZERO } else { GRACE_PERIOD };
            if self.generations.is_none() && began.elapsed() > limit {
                ControlFlow::Break(())
            } else {
                progress.poll(generation)
            }
        })?;
        let mut when_settled = None;
        if let Some(generation) = unobserved_settling_generation(&description) {
            loaded.engine.load_at(&start, loaded.metadata.generation())?;
            progress.advance_to(&mut loaded.engine, generation)?;
            when_settled = Some((generation, loaded.engine.population()));
        }
        progress.clear();
        if progress.interrupts.is_pending() {
            return Err(Failure::Interrupted);
        }
        if description.was_interrupted() {
            let seconds = DEFAULT_TIME_LIMIT.as_secs();
            warn(format_args!(
                "ran out of time after {seconds} seconds; pass -n to run without a time limit"
            ));
        }
        let report = Report { metadata: loaded.metadata, start, description, when_settled };
        if self.json { output::print_json(&report.json()?) } else { output::print(report.text()) }
    }
}

impl Report {
    fn json(&self) -> Result<serde_json::Value> {
        let mut json = serde_json::to_value(&self.description).map_err(Failure::error)?;
        json["name"] = json!(self.metadata.name());
        Ok(json)
    }

    fn text(&self) -> String {
        let mut text = String::new();
        let mut line =
            |label: &str, value: &str| text += &format!("{label:12}{}\n", printable(value));

        if let Some(name) = self.metadata.name() {
            line("name:", name);
        }
        if let Some(author) = self.metadata.author() {
            line("author:", author);
        }
        for comment in self.metadata.comments().iter().take(MAX_COMMENTS) {
            line("comment:", comment);
        }
        line("rule:", &self.rule_and_universe());
        line("start:", &self.start());

        let analysis = self.description.analysis();
        let census = self.description.census();
        match census {
            Some(census) if analysis.cycle().is_none() => line("kind:", &outcome(census)),
            _ => line("kind:", &analysis.verdict()),
        }
        if let Some(trend) = self.population_trend() {
            line("population:", &trend);
        } else if analysis.fate() != Fate::Dies {
            let population = analysis.pattern().population();
            let generation = analysis.generation();
            line("settles:", &format!("at generation {generation}, with {population} cells"));
        }
        if let Some(code) = self.description.apgcode() {
            line("apgcode:", code);
        }
        if let Some(heat) = self.description.heat() {
            line("heat:", &format!("{heat:.1} cells change per generation"));
        }
        let objects = census.map(Census::objects).or(self.description.settled_parts());
        let objects = objects.unwrap_or_default();
        for (index, object) in objects.iter().take(MAX_KINDS_OF_OBJECT).enumerate() {
            line(if index == 0 { "objects:" } else { "" }, &count_and_name(object));
        }
        if objects.len() > MAX_KINDS_OF_OBJECT {
            line(
                "",
                &format!(
                    "and {} more kinds; see `life census`",
                    objects.len() - MAX_KINDS_OF_OBJECT
                ),
            );
        }
        text
    }

    /// Returns the text of the report's `population:` line, if there is one.
    ///
    /// The population can come from two sources: the `analysis`, which looks for a cycle, and the
    /// `census`, which counts objects. The census is preferred, because the analysis may have
    /// stopped at an earlier generation.
    fn population_trend(&self) -> Option<String> {
        let analysis = self.description.analysis();
        let trend = analysis.population_trend()?;
        if let Some((generation, population)) = self.when_settled {
            return Some(format!("{population} at generation {generation}"));
        }
        if self.description.census().is_some_and(|census| census.growth().is_some()) {
            let population = analysis.pattern().population();
            let generation = analysis.generation();
            return Some(format!("{population} at generation {generation}, and growing"));
        }
        Some(trend)
    }

    fn rule_and_universe(&self) -> String {
        let config = self.metadata.config();
        match config.topology() {
            plane @ Topology::Plane => format!("{} on the {plane}", config.rule()),
            other => format!("{} on a {other}", config.rule()),
        }
    }

    fn start(&self) -> String {
        let size = match self.start.bounds() {
            Some(live) => format!(" in {}x{}", live.width(), live.height()),
            None => String::new(),
        };
        format!(
            "{} cells{size} at generation {}",
            self.start.population(),
            self.metadata.generation()
        )
    }
}

/// Returns the generation at which the pattern settles into separate objects, so that the caller
/// can rerun the pattern to find its population then. Returns `None` if the pattern did not settle,
/// or if no rerun is needed.
///
/// No rerun is needed if `description.analysis()` already shows the outcome: either it found a
/// cycle, or it reached that generation and found the population to be periodic.
fn unobserved_settling_generation(description: &Description) -> Option<u64> {
    let settles_at = description.census()?.settles_at()?;
    let analysis = description.analysis();
    let has_followed = analysis.population_cycle().is_some() && analysis.generation() >= settles_at;
    (analysis.cycle().is_none() && !has_followed).then_some(settles_at)
}

/// Returns a summary of how a pattern grows, or of how many objects it settles into. Used for
/// patterns that do not repeat as a whole.
fn outcome(census: &Census) -> String {
    if let Some(growth) = census.growth() {
        return describe_growth(growth);
    }
    let count = |is_counted: fn(&&Object) -> bool| {
        census.objects().iter().filter(is_counted).map(Object::count).sum::<u64>()
    };
    let objects = count(|_| true);
    let ships = count(|object| object.apgcode().starts_with("xq"));
    let generation = census.settles_at().unwrap_or_default();
    let into = format!("settles at generation {generation} into {objects} objects");
    if ships == 0 { into } else { format!("{into}, {ships} of them escaping") }
}

fn describe_growth(growth: &Growth) -> String {
    match (growth.kind(), growth.period()) {
        (GrowthKind::Gun, Some(period)) => {
            let output: Vec<String> = growth.output().iter().map(count_and_name).collect();
            format!("gun of period {period}, firing {}", output.join(", "))
        }
        (kind, Some(period)) => {
            format!("{kind} growth, with a period of {period} in its population")
        }
        (kind, None) => format!("{kind} growth, in the generations that were run"),
    }
}

fn count_and_name(object: &Object) -> String {
    format!("{} {}", object.count(), object.name().unwrap_or(object.apgcode()))
}
