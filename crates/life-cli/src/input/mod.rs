//! The flags that every command with a pattern shares, and what they add up to.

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
    /// A pattern file in any format, `-` for stdin, a built-in name, an apgcode, a pattern as text, or soup:SYMMETRY:ID
    #[arg(value_name = "INPUT", conflicts_with = "soup", help_heading = None)]
    source: Option<PathBuf>,

    /// Start from a random board instead
    #[arg(long, value_name = "WxH", value_parser = values::size)]
    soup: Option<Size>,

    /// The share of live cells in the soup [default: 0.5]
    #[arg(long, value_name = "D", value_parser = values::density, conflicts_with = "source")]
    density: Option<f64>,

    /// The soup's seed [default: 1]
    #[arg(long, value_name = "S", value_parser = values::count, conflicts_with = "source")]
    seed: Option<u64>,

    /// A rule such as B36/S23, B3/S2-i34q or B2/S34H, in place of the file's
    #[arg(short, long, value_parser = rule_flag)]
    rule: Option<RuleFlag>,

    /// Centre the pattern on a board of this size
    #[arg(long, value_name = "WxH", value_parser = values::size)]
    size: Option<Size>,

    /// What lies beyond the board
    #[arg(long)]
    edges: Option<EdgesFlag>,

    /// The engine [default: auto]
    #[arg(short, long = "engine", value_name = "NAME")]
    #[arg(value_delimiter = ',', value_parser = engine_names())]
    pub(crate) engines: Vec<String>,

    /// The number of threads [default: one per core]
    #[arg(long, value_name = "N", value_delimiter = ',', value_parser = values::threads())]
    pub(crate) threads: Vec<u16>,

    /// The most memory that the engine may hold
    #[arg(long, value_name = "BYTES", default_value = "4GiB", value_parser = values::bytes)]
    max_memory: u64,

    #[arg(skip)]
    is_empty: bool,
}

#[derive(Clone, Copy, ValueEnum)]
enum EdgesFlag {
    /// Dead cells
    Dead,
    /// The opposite edge, as on a torus
    Wrap,
    /// No edge: the unbounded plane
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

/// A rule, and the grid that followed it if there was one.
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

/// The built-in engines, and the plain loop that they are checked against.
pub(crate) fn all_engines() -> Registry {
    let mut registry = Registry::builtin();
    registry.register(life_conformance::reference());
    registry
}

/// Without a number there is one for each core. Rayon would start them itself, but would panic if the
/// system refused.
pub(crate) fn start_threads(threads: Option<u16>) -> Result {
    let pool = rayon::ThreadPoolBuilder::new().num_threads(threads.unwrap_or(0).into());
    pool.build_global().map_err(|error| {
        Failure::error(format_args!(
            "cannot start the threads ({error}); ask for fewer with --threads"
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

    /// With a size and no cells, the input is an empty board.
    pub(crate) fn or_empty(self) -> Self {
        let is_empty = self.source.is_none() && self.soup.is_none() && self.size.is_some();
        Self { is_empty, ..self }
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.is_empty
    }

    /// INPUT, unless a flag would change its rule or its universe.
    pub(crate) fn unchanged_source(&self) -> Option<&Path> {
        let is_changed = self.rule.is_some() || self.size.is_some() || self.edges.is_some();
        self.source.as_deref().filter(|_| !is_changed)
    }

    pub(crate) fn max_memory(&self) -> u64 {
        self.max_memory
    }

    /// The flags that a saved file does not record, for a run with a limit of `max_memory`.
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

    /// Returns the rule and the boundary that the flags give, for a command that chooses the sizes.
    pub(crate) fn rule_and_boundary(&self) -> Result<(Rule, Option<Boundary>)> {
        if self.rule.is_some_and(|flag| flag.grid.is_some()) {
            return Err(Failure::usage(
                "give the rule without a grid, and use --sizes and --edges",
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

    /// An engine with the input's cells, at the input's generation.
    pub(crate) fn load(&self) -> Result<Loaded> {
        self.load_changed(|document| document)
    }

    /// For a run that is known to end within `generations`.
    pub(crate) fn load_for_run(&self, generations: Option<u64>) -> Result<Loaded> {
        self.load_with(generations, |document| document)
    }

    pub(crate) fn load_changed(&self, change: impl FnOnce(Document) -> Document) -> Result<Loaded> {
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
            "give one with --size WxH --edges wrap"
        } else {
            "choose another engine, or leave out -e"
        };
        Loaded::new(document, all_engines().get(name)?, self.max_memory)
            .map_err(|error| Failure::advising(error, ErrorKind::Unsupported, advice))
    }

    /// The input with the flags applied, and what an engine for it is built from.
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
                let message = "give an INPUT (a file, `-`, a name or an apgcode), or --soup WxH";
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
        // The limit is the engine's. Reading needs room of its own, which is given back.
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
