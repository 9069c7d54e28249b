//! The `auto-range` table: compares the `auto` engine with the faster of the two engines that it
//! chooses from, on every available pattern and with several ways of calling `advance`.
//!
//! Each time covers building an engine, loading the pattern and advancing it, on one thread.

use std::cell::Cell;
use std::ops::ControlFlow;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use life_engines::analysis::internal::bench::{Rounds, Sample, Status};
use life_engines::{Config, Edges, ErrorKind, Pattern, Registry, Soup, Topology, io};

use crate::table::{figure, print_header, print_row, times};
use crate::timing::{Contestant, measure};
use crate::{Options, Result};

const LENGTHS: [u64; 4] = [1000, 10_000, 100_000, 1_000_000];
const SOUP_SIDES: [usize; 5] = [16, 64, 256, 1024, 3000];

/// Rules under which soups (random patterns) variously die out, stabilise, produce replicators or
/// grow explosively. The last two depend on neighbour positions, so they need a lookup table.
const SOUP_RULES: [&str; 7] =
    ["B3/S23", "B3678/S34678", "B36/S23", "B34/S34", "B2/S", "B3/S2-i34q", "B2-a/S12"];

const GENERATIONS_PER_SHORT_CALL: u64 = 50;
const SECONDS_BETWEEN_INTERRUPTIONS: f64 = 0.01;

/// Lower bound on the time that `sparse` takes to load one live cell. Loading cannot be cancelled,
/// so `sparse` is skipped when loading alone would exceed the time limit.
const SECONDS_TO_LOAD_A_CELL: f64 = 2e-9;

/// Thresholds as `(factor, seconds)`. A run is *slow* or *stalled* if `auto` takes longer than
/// `factor` times the faster engine's time, plus `seconds`.
const SLOW: (f64, f64) = (1.5, 0.02);
const STALLED: (f64, f64) = (4.0, 0.05);

/// Slowdown factor of `auto` above which a run is timed again, to rule out noise.
const RETRY_FACTOR: f64 = 1.35;

const ROWS_SHOWN: usize = 40;

#[derive(Clone, Copy, Debug)]
enum Shape {
    OneCall,
    ShortCalls,
    Interrupted,
}

struct Subject {
    name: String,
    config: Config,
    cells: Pattern,
    is_soup: bool,
}

struct Outcome {
    name: String,
    is_soup_or_board: bool,
    /// Time that `auto` took in seconds, or infinity if it was stopped at the time limit.
    auto: f64,
    better_engine: &'static str,
    better: f64,
}

impl Outcome {
    fn is_over(&self, (factor, seconds): (f64, f64)) -> bool {
        self.auto > factor * self.better + seconds
    }

    fn row(&self) -> [String; 5] {
        let Self { name, auto, better_engine, better, .. } = self;
        let engine = (*better_engine).to_owned();
        [name.clone(), figure(*auto), engine, figure(*better), times(auto / better)]
    }

    /// Returns the ratio of `auto`'s time to the faster engine's, after subtracting the fixed
    /// allowance in `SLOW` from `auto`'s time.
    fn excess(&self) -> f64 {
        (self.auto - SLOW.1) / self.better
    }
}

pub(crate) fn worst_first(options: &Options) -> Result {
    let mut outcomes = Vec::new();
    for subject in soups()?.into_iter().chain(files(options)?) {
        if subject.name.contains(&options.only) {
            outcomes.extend(subject.outcomes(options)?);
        }
    }
    outcomes.sort_by(|a, b| b.excess().total_cmp(&a.excess()));
    print_worst("All runs, seconds", outcomes.iter());
    print_worst("Soups and boards, seconds", outcomes.iter().filter(|run| run.is_soup_or_board));

    println!();
    for limit @ (factor, seconds) in [STALLED, (2.0, STALLED.1), SLOW] {
        let over = outcomes.iter().filter(|outcome| outcome.is_over(limit)).count();
        println!("Over {factor} times plus {seconds} s: {over} of {} runs", outcomes.len());
    }
    let long = outcomes.iter().filter(|outcome| outcome.auto > SLOW.1).count();
    println!("Runs in which `auto` takes over {} s: {long}", SLOW.1);
    Ok(())
}

fn print_worst<'a>(title: &str, outcomes: impl Iterator<Item = &'a Outcome>) {
    print_header(title, &["Work", "auto", "the better engine", "its time", "auto ÷ the better"]);
    outcomes.take(ROWS_SHOWN).map(Outcome::row).for_each(print_row);
}

fn soups() -> Result<Vec<Subject>> {
    let mut soups = Vec::new();
    for rule in SOUP_RULES {
        for side in SOUP_SIDES {
            let cells = Soup::new(side, side).with_seed(soups.len() as u64).pattern()?;
            for config in [Config::plane(), Config::board(side, side, Edges::Wrap)] {
                soups.push(Subject {
                    name: format!("{side}² soup, {rule}, {}", config.topology()),
                    config: config.with_rule(rule.parse()?),
                    cells: cells.clone(),
                    is_soup: true,
                });
            }
        }
    }
    Ok(soups)
}

/// Loads the pattern files, skipping any that fail to open, such as those with multi-state rules.
fn files(options: &Options) -> Result<impl Iterator<Item = Subject>> {
    let mut paths = Vec::new();
    for folder in [&options.patterns].into_iter().chain(&options.folder) {
        add_files_under(folder, &mut paths)?;
    }
    paths.sort();
    let only = options.only.clone();
    Ok(paths.into_iter().filter_map(move |path| {
        let name = path.file_name()?.display().to_string();
        let document = if name.contains(&only) { io::open(&path).ok()? } else { return None };
        let cells = document.pattern().clone();
        Some(Subject { name, config: document.config(), cells, is_soup: false })
    }))
}

fn add_files_under(folder: &Path, paths: &mut Vec<PathBuf>) -> Result {
    for entry in std::fs::read_dir(folder)? {
        let path = entry?.path();
        if path.is_dir() { add_files_under(&path, paths)? } else { paths.push(path) }
    }
    Ok(())
}

impl Subject {
    fn outcomes(&self, options: &Options) -> Result<Vec<Outcome>> {
        let is_on_plane = self.config.topology() == Topology::Plane;
        let mut outcomes = Vec::new();
        for shape in [Shape::OneCall, Shape::ShortCalls, Shape::Interrupted] {
            let mut engines = [if is_on_plane { "hashlife" } else { "bitpacked" }, "sparse"];
            for length in LENGTHS {
                let race = Race { subject: self, shape, length };
                let Some(mut outcome) = race.outcome(engines, 0, options)? else { break };
                if outcome.is_over((RETRY_FACTOR, SLOW.1)) {
                    outcome = race.outcome(engines, options.rounds, options)?.unwrap_or(outcome);
                }
                // Run the likely winner first, so that the slower engine can be stopped early.
                if outcome.better_engine != engines[0] {
                    engines.reverse();
                }
                // The full table takes a long time, so print slow runs as they are found.
                if outcome.is_over((RETRY_FACTOR, SLOW.1)) {
                    eprintln!("{}", outcome.row().join(" | "));
                }
                outcomes.push(outcome);
            }
        }
        Ok(outcomes)
    }
}

struct Race<'a> {
    subject: &'a Subject,
    shape: Shape,
    length: u64,
}

impl Race<'_> {
    /// Times `auto` and both `engines`. Returns `None` if neither of `engines` finishes in time. If
    /// `rounds` is 0, each engine runs only once.
    fn outcome(
        &self,
        engines: [&'static str; 2],
        rounds: u32,
        options: &Options,
    ) -> Result<Option<Outcome>> {
        // Stop an engine once it is clearly slower than the best so far, to limit the total time.
        let best = &Cell::new(f64::INFINITY);
        let contestant = |engine| -> Contestant<'_, _> {
            Box::new(move || {
                let limit = match engine {
                    "auto" if best.get().is_infinite() => 0.0,
                    "auto" => 8.0 * best.get() + 0.5,
                    _ => options.longest.min(1.5 * best.get() + 0.002),
                };
                let finished = self.run(engine, limit)?;
                let (seconds, output) =
                    finished.clone().unwrap_or((f64::INFINITY, Pattern::default()));
                if engine != "auto" {
                    best.set(best.get().min(seconds));
                }
                Ok(Sample { seconds, output, is_complete: finished.is_some() })
            })
        };
        let rounds = Rounds { min: rounds, max: rounds, budget: Duration::ZERO };
        let times = measure(rounds, [engines[0], engines[1], "auto"].map(contestant).into())?;
        let better = usize::from(times[1].timing.median < times[0].timing.median);
        let Self { subject, shape, length } = *self;
        Ok((times[better].status != Status::Stopped).then(|| Outcome {
            name: format!("{}, {length}, {shape:?}", subject.name),
            is_soup_or_board: subject.is_soup || subject.config.topology() != Topology::Plane,
            auto: times[2].timing.median,
            better_engine: engines[better],
            better: times[better].timing.median,
        }))
    }

    /// Runs `engine` once, and returns the elapsed seconds and the final pattern. Returns `None` if
    /// the engine fails or takes longer than `max_seconds`.
    fn run(&self, engine: &str, max_seconds: f64) -> Result<Option<(f64, Pattern)>> {
        let Subject { config, cells, .. } = self.subject;
        let min_load_seconds = cells.population() as f64 * SECONDS_TO_LOAD_A_CELL;
        if max_seconds == 0.0 || engine == "sparse" && min_load_seconds > max_seconds {
            return Ok(None);
        }
        let registry = Registry::builtin();
        let began = Instant::now();
        let seconds = || began.elapsed().as_secs_f64();
        let Ok(mut life) = registry.build(engine, config) else { return Ok(None) };
        if life.load(cells).is_err() {
            return Ok(None);
        }
        while life.generation() < self.length && seconds() < max_seconds {
            let left = self.length - life.generation();
            let (generations, deadline) = match self.shape {
                Shape::OneCall => (left, max_seconds),
                Shape::ShortCalls => (left.min(GENERATIONS_PER_SHORT_CALL), max_seconds),
                Shape::Interrupted => (left, seconds() + SECONDS_BETWEEN_INTERRUPTIONS),
            };
            let poll = &mut |_| match seconds() < deadline {
                true => ControlFlow::Continue(()),
                false => ControlFlow::Break(()),
            };
            match life.advance_with(generations, poll) {
                Err(error) if error.kind() != ErrorKind::Interrupted => return Ok(None),
                _ => {}
            }
        }
        let taken = seconds();
        let has_finished = life.generation() == self.length && taken < max_seconds;
        Ok(if has_finished { Some((taken, life.snapshot()?)) } else { None })
    }
}
