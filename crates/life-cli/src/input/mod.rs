//! The options shared by every command that takes a pattern. This module also loads that pattern
//! and builds an engine to run it.

mod source;

use std::path::{Path, PathBuf};

use clap::builder::PossibleValuesParser;
use clap::{Args, ValueEnum};
use life_engines::io::{Document, parse_rule};
use life_engines::{Config, Edges, ErrorKind, Pattern, Registry, Rule, Soup, Topology, check};
use life_frontend::{Boundary, Loaded, Overrides, Wording};

use crate::failure::{Failure, Result};
use crate::values;

/// A width and a height.
type Size = (usize, usize);

#[derive(Args)]
#[command(next_help_heading = "Input")]
pub(crate) struct Input {
    /// The starting pattern: a file in any supported format, `-` for stdin, a name from `life
    /// patterns`, a pattern as text, a Catagolue object code (apgcode) such as xq4_153, or a soup
    /// from `life search` as soup:SYMMETRY:ID
    #[arg(value_name = "INPUT", conflicts_with = "soup", help_heading = None)]
    source: Option<PathBuf>,

    /// Start from a random board (a "soup") of this width and height instead of INPUT
    #[arg(long, value_name = "WxH", value_parser = values::size)]
    soup: Option<Size>,

    /// Fraction of cells that start alive with --soup, from 0 to 1 [default: 0.5]
    #[arg(long, value_name = "D", value_parser = values::density, conflicts_with = "source")]
    density: Option<f64>,

    /// Random seed for --soup [default: 1]
    #[arg(long, value_name = "S", value_parser = values::count, conflicts_with = "source")]
    seed: Option<u64>,

    /// Rule to run, such as B36/S23, B3/S2-i34q or B2/S34H [default: the input's rule, or B3/S23]
    #[arg(short, long, value_parser = rule_flag)]
    rule: Option<RuleFlag>,

    /// Centre the pattern on a board of this width and height
    #[arg(long, value_name = "WxH", value_parser = values::size)]
    size: Option<Size>,

    /// Behaviour at the edges of the board
    #[arg(long)]
    edges: Option<EdgesFlag>,

    /// Engine to use; `life engines` describes them [default: auto]
    #[arg(short, long = "engine", value_name = "NAME")]
    #[arg(value_delimiter = ',', value_parser = engine_names())]
    pub(crate) engines: Vec<String>,

    /// Number of threads [default: one per core]
    #[arg(long, value_name = "N", value_delimiter = ',', value_parser = values::threads())]
    pub(crate) threads: Vec<u16>,

    /// Memory limit for the engine, such as 512MiB or 2GiB
    #[arg(long, value_name = "BYTES", default_value = "4GiB", value_parser = values::bytes)]
    max_memory: u64,

    #[arg(skip)]
    is_empty: bool,
}

#[derive(Clone, Copy, ValueEnum)]
enum EdgesFlag {
    /// Cells outside the board are always dead
    Dead,
    /// Opposite edges are joined, forming a torus
    Wrap,
    /// There are no edges: the pattern runs on the unbounded plane
    None,
}

impl From<EdgesFlag> for Boundary {
    fn from(flag: EdgesFlag) -> Self {
        match flag {
            EdgesFlag::Dead => Self::Board(Edges::Dead),
            EdgesFlag::Wrap => Self::Board(Edges::Wrap),
            EdgesFlag::None => Self::Plane,
        }
    }
}

/// The value of `--rule`: a rule, and the topology from its optional suffix, such as `:T80,60`.
#[derive(Clone, Copy)]
struct RuleFlag {
    rule: Rule,
    grid: Option<Topology>,
}

fn rule_flag(text: &str) -> life_engines::Result<RuleFlag> {
    let (rule, grid) = parse_rule(text)?;
    Ok(RuleFlag { rule, grid })
}

fn engine_names() -> PossibleValuesParser {
    PossibleValuesParser::new(all_engines().iter().map(|factory| factory.name().to_owned()))
}

/// Returns the built-in engines plus the simple reference engine that they are tested against.
pub(crate) fn all_engines() -> Registry {
    let mut registry = Registry::builtin();
    registry.register(life_conformance::reference());
    registry
}

/// Starts rayon's global thread pool, with one thread per core if `threads` is `None`.
///
/// If the threads cannot be spawned, this returns an error. Leaving rayon to start the pool on
/// first use would cause a panic instead.
pub(crate) fn start_threads(threads: Option<u16>) -> Result {
    let pool = rayon::ThreadPoolBuilder::new().num_threads(threads.unwrap_or(0).into());
    pool.build_global().map_err(|error| {
        Failure::error(format_args!(
            "cannot start the threads ({error}); use --threads to request fewer"
        ))
    })
}

impl Input {
    pub(crate) fn or_soup(mut self, size: Size) -> Self {
        if self.source.is_none() && self.soup.is_none() {
            self.soup = Some(size);
        }
        self
    }

    /// Uses an empty board as the input if `--size` was given without INPUT or `--soup`.
    pub(crate) fn or_empty(self) -> Self {
        let is_empty = self.source.is_none() && self.soup.is_none() && self.size.is_some();
        Self { is_empty, ..self }
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.is_empty
    }

    /// Returns the INPUT argument. Returns `None` if there is no such argument, or if `--rule`,
    /// `--size` or `--edges` overrides the settings that the input specifies.
    pub(crate) fn unchanged_source(&self) -> Option<&Path> {
        let is_changed = self.rule.is_some() || self.size.is_some() || self.edges.is_some();
        self.source.as_deref().filter(|_| !is_changed)
    }

    pub(crate) fn max_memory(&self) -> u64 {
        self.max_memory
    }

    /// Returns the command-line options that are needed to resume this run from a saved file. They
    /// are the engine settings, which the file does not record. `max_memory` is the memory limit
    /// for the resumed run, in bytes.
    pub(crate) fn engine_flags(&self, max_memory: u64) -> Vec<String> {
        let mut flags = Vec::new();
        if let Some(name) = self.engines.first() {
            flags.push(format!("-e {name}"));
        }
        if let Some(threads) = self.threads.first() {
            flags.push(format!("--threads {threads}"));
        }
        if max_memory != Config::DEFAULT_MEMORY_LIMIT {
            flags.push(format!("--max-memory {max_memory}"));
        }
        flags
    }

    /// Returns the values of `--rule` and `--edges`, for a command that chooses its own board
    /// sizes.
    pub(crate) fn rule_and_boundary(&self) -> Result<(Rule, Option<Boundary>)> {
        if self.rule.is_some_and(|flag| flag.grid.is_some()) {
            return Err(Failure::usage(
                "a sweep cannot use a rule with a grid suffix such as :T80,60; \
                 use --sizes and --edges instead",
            ));
        }
        Ok((self.rule.map(|flag| flag.rule).unwrap_or_default(), self.edges.map(Boundary::from)))
    }

    pub(crate) fn one_engine(&self) -> Result<Option<&str>> {
        match &self.engines[..] {
            [] => Ok(None),
            [name] => Ok(Some(name)),
            _ => Err(Failure::usage("only `life bench` takes several engines")),
        }
    }

    /// Reads the input and loads its cells and generation number into a new engine.
    pub(crate) fn load(&self) -> Result<Loaded> {
        self.load_transformed(|document| document)
    }

    /// Loads the input like [`Self::load`]. `generations` is the maximum length of the run, if
    /// known.
    ///
    /// A file in the LifeHistory format can contain wall cells, which kill their neighbours. The
    /// engines do not support walls. Such a file is still accepted if `generations` is given and
    /// the walls are too far away to affect the pattern in that time.
    pub(crate) fn load_for_run(&self, generations: Option<u64>) -> Result<Loaded> {
        self.load_with(generations, |document| document)
    }

    pub(crate) fn load_transformed(
        &self,
        change: impl FnOnce(Document) -> Document,
    ) -> Result<Loaded> {
        self.load_with(None, change)
    }

    fn load_with(
        &self,
        generations: Option<u64>,
        change: impl FnOnce(Document) -> Document,
    ) -> Result<Loaded> {
        let name = self.one_engine()?.unwrap_or("auto");
        let (document, config) = self.read_for_run(generations)?;
        let document = change(document);
        let advice = if config.topology() == Topology::Plane && config.rule().has_b0() {
            "specify a board with --size WxH --edges wrap"
        } else {
            "choose another engine, or leave out -e"
        };
        Loaded::new(document, all_engines().get(name)?, self.max_memory)
            .map_err(|error| Failure::with_advice(error, ErrorKind::Unsupported, advice))
    }

    /// Reads the input and applies options such as `--rule` and `--size`. Returns the pattern with
    /// its metadata, and the configuration for an engine to run it.
    pub(crate) fn read(&self) -> Result<(Document, Config)> {
        self.read_for_run(None)
    }

    fn read_for_run(&self, generations: Option<u64>) -> Result<(Document, Config)> {
        let overrides = self.overrides()?;
        if self.threads.len() > 1 {
            return Err(Failure::usage("only `life bench --sweep` takes several thread counts"));
        }
        start_threads(self.threads.first().copied())?;
        let document = match (&self.source, self.soup) {
            (Some(source), _) => source::open(source, &overrides.for_run(generations))?,
            (None, Some(size)) => self.make_soup(size)?,
            (None, None) if self.is_empty => Document::new(Pattern::default()),
            (None, None) => {
                let message = "no pattern was given; give an INPUT (a file, `-` for stdin, a \
                               pattern name or an apgcode), or use --soup WxH for a random board";
                return Err(Failure::usage(message));
            }
        };
        let config = overrides.config(&document).map_err(Failure::usage)?;
        Ok((overrides.apply(document)?, config.with_memory_limit(self.max_memory)))
    }

    fn overrides(&self) -> Result<Overrides> {
        let rule = self.rule.map(|flag| (flag.rule, flag.grid));
        let boundary = self.edges.map(Boundary::from);
        let overrides =
            Overrides::new(Wording::COMMAND, rule, self.size, boundary).map_err(Failure::usage)?;
        // `--max-memory` is meant for the engine, and a low value should not stop the input from
        // being read. Reading needs temporary memory of its own, so allow it at least the default
        // limit.
        Ok(overrides.with_memory_limit(self.max_memory.max(Config::DEFAULT_MEMORY_LIMIT)))
    }

    fn make_soup(&self, (width, height): Size) -> Result<Document> {
        let config = Config::board(width, height, Edges::Dead).with_memory_limit(self.max_memory);
        check::memory(&config, width.div_ceil(64) as u128 * 8 * height as u128)?;
        let soup = Soup::new(width, height)
            .with_seed(self.seed.unwrap_or(1))
            .with_density(self.density.unwrap_or(0.5));
        Ok(Document::new(soup.pattern()?).with_config(&config))
    }
}
