use std::ops::ControlFlow;
use std::time::{Duration, Instant};

use life_engines::analysis::{Analysis, Fate, analyse_with};
use life_engines::io::Document;
use life_engines::{Rect, Topology};
use serde_json::json;

use super::universe_json;
use crate::failure::{Failure, Result};
use crate::input::Input;
use crate::progress::Progress;
use crate::{output, values};

/// Enough for the well-known methuselahs.
pub(super) const DEFAULT_GENERATIONS: u64 = 20_000;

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
        let (population, bounds) = (loaded.engine.population(), loaded.engine.bounds());
        let generations = self.generations.unwrap_or(DEFAULT_GENERATIONS);
        loaded.generation_after(generations)?;

        let (mut progress, began) = (Progress::new(generations), Instant::now());
        let analysis = analyse_with(&mut *loaded.engine, generations, &mut |done| {
            let is_impatient = self.generations.is_none() && began.elapsed() > DEFAULT_PATIENCE;
            if is_impatient { ControlFlow::Break(()) } else { progress.poll(done) }
        })?;
        progress.clear();
        if progress.interrupts.has_come() {
            return Err(Failure::Interrupted);
        }
        let report = Report { about: loaded.about, population, bounds, analysis };
        output::print(if self.json { format!("{:#}\n", report.json()) } else { report.text() })
    }
}

impl Report {
    /// A generation in the file's count.
    fn absolute(&self, generation: u64) -> u64 {
        self.about.generation() + generation
    }

    fn json(&self) -> serde_json::Value {
        let (config, analysis) = (self.about.config(), &self.analysis);
        let (cycle, population_cycle) = (analysis.cycle(), analysis.population_cycle());
        json!({
            "kind": analysis.fate().to_string(),
            "period": cycle.map(|cycle| cycle.period()),
            "dx": cycle.map(|cycle| cycle.displacement().0),
            "dy": cycle.map(|cycle| cycle.displacement().1),
            "speed": cycle.and_then(|cycle| cycle.speed()),
            "settles_at": cycle.map(|cycle| self.absolute(cycle.start())),
            "population_period": population_cycle.map(|cycle| cycle.period()),
            "population_settles_at": population_cycle.map(|cycle| self.absolute(cycle.start())),
            "final_generation": self.absolute(analysis.generation()),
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
        let (about, analysis) = (&self.about, &self.analysis);
        let (rule, topology) = (about.config().rule(), about.config().topology());
        let (last, population) =
            (self.absolute(analysis.generation()), analysis.pattern().population());
        let size = self
            .bounds
            .map_or(String::new(), |live| format!(" in {}x{}", live.width(), live.height()));

        let mut lines = Vec::new();
        lines.extend(about.name().map(|name| ("name", name.to_owned())));
        lines.extend(about.author().map(|author| ("author", author.to_owned())));
        lines.extend(about.comments().iter().take(3).map(|comment| ("comment", comment.clone())));
        let article = if topology == Topology::Plane { "the" } else { "a" };
        lines.push(("rule", format!("{rule} on {article} {topology}")));
        let start = format!("{} cells{size} at generation {}", self.population, about.generation());
        lines.push(("start", start));
        match analysis.fate() {
            Fate::Dies => lines.push(("kind", format!("dies at generation {last}"))),
            Fate::Unsettled => lines.push((
                "kind",
                format!("unsettled: the cells have not repeated by generation {last}"),
            )),
            _ => lines.extend([
                ("kind", verdict(analysis)),
                ("settles", format!("at generation {last}, with {population} cells")),
            ]),
        }
        if analysis.fate() == Fate::Unsettled {
            lines.push(("population", self.population_trend()));
        }
        lines.iter().map(|(label, text)| format!("{:12}{text}\n", format!("{label}:"))).collect()
    }

    fn population_trend(&self) -> String {
        let last = self.analysis.pattern().population();
        let Some(cycle) = self.analysis.population_cycle() else {
            return format!("{last} at the end, and not periodic");
        };
        let since =
            format!("from generation {} on, as far as it was run", self.absolute(cycle.start()));
        match cycle.period() {
            1 => format!("{last} {since}"),
            period => format!("repeats with period {period} {since}; {last} at the end"),
        }
    }
}

/// Such as `spaceship of period 4, moving (1, 1) at c/4 diagonal`.
pub(super) fn verdict(analysis: &Analysis) -> String {
    match (analysis.fate(), analysis.cycle()) {
        (fate @ (Fate::Oscillator | Fate::Spaceship), Some(cycle)) => {
            let motion = cycle
                .speed()
                .map(|speed| format!(", moving {:?} at {speed}", cycle.displacement()));
            format!("{fate} of period {}{}", cycle.period(), motion.unwrap_or_default())
        }
        (fate, _) => fate.to_string(),
    }
}
