//! The flags that every command with a pattern shares, and what they add up to.

mod loaded;
mod place;
mod source;

use std::path::{Path, PathBuf};

use clap::builder::PossibleValuesParser;
use clap::{Args, ValueEnum};
use life_engines::io::{Document, Reader, parse_rule};
use life_engines::{Config, Edges, ErrorKind, Pattern, Registry, Rule, Soup, Topology, check};
pub(crate) use loaded::Loaded;
use place::place;

use crate::failure::{Failure, Result};
use crate::values;

/// A width and a height.
type Size = (usize, usize);

#[derive(Args)]
#[command(next_help_heading = "Input")]
pub(crate) struct Input {
    /// A pattern file in any format, `-` for stdin, a built-in name, or an apgcode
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

    /// A rule such as B36/S23, in place of the file's
    #[arg(short, long, value_parser = parse_rule)]
    rule: Option<(Rule, Option<Topology>)>,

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
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=1024))]
    threads: Option<u16>,

    /// The most memory that the engine may hold
    #[arg(long, value_name = "BYTES", default_value = "4GiB", value_parser = values::bytes)]
    max_memory: u64,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum EdgesFlag {
    /// Dead cells
    Dead,
    /// The opposite edge, as on a torus
    Wrap,
    /// No edge: the unbounded plane
    None,
}

fn engine_names() -> PossibleValuesParser {
    PossibleValuesParser::new(Registry::builtin().iter().map(|factory| factory.name().to_owned()))
}

impl Input {
    pub(crate) fn or_soup(mut self, size: Size) -> Self {
        self.soup = self.soup.or(self.source.is_none().then_some(size));
        self
    }

    /// The flags that were given and that a saved file does not record.
    pub(crate) fn engine_flags(&self) -> Vec<String> {
        let engine = self.engines.first().map(|name| format!("-e {name}"));
        let threads = self.threads.map(|threads| format!("--threads {threads}"));
        let is_default = self.max_memory == Config::plane().memory_limit();
        let memory = (!is_default).then(|| format!("--max-memory {}", self.max_memory));
        [engine, threads, memory].into_iter().flatten().collect()
    }

    pub(crate) fn load(&self) -> Result<Loaded> {
        let name = match &self.engines[..] {
            [] => "auto",
            [name] => name,
            _ => return Err(Failure::usage("only `life bench` takes several engines")),
        };
        let (document, config) = self.read()?;
        let remedy = match config.topology() {
            Topology::Plane => "put the pattern on a board with --size WxH",
            _ => "put the pattern on the plane with --edges none",
        };
        let mut engine =
            Registry::builtin().build(name, &config).map_err(|error| match error.kind() {
                ErrorKind::Unsupported => Failure::error(format_args!("{error}; {remedy}")),
                _ => error.into(),
            })?;
        engine.load(document.pattern())?;
        Ok(Loaded { engine, about: document.with_pattern(Pattern::default()) })
    }

    /// The input with the flags applied.
    pub(crate) fn read(&self) -> Result<(Document, Config)> {
        let (size, edges) = self.board_flags()?;
        if let Some(threads) = self.threads {
            rayon::ThreadPoolBuilder::new()
                .num_threads(threads.into())
                .build_global()
                .map_err(Failure::error)?;
        }
        let document = match (&self.source, self.soup) {
            (Some(source), _) => {
                self.open(source, size.is_some() || edges == Some(EdgesFlag::None))?
            }
            (None, Some(size)) => self.make_soup(size)?,
            (None, None) => {
                return Err(Failure::usage(
                    "give an INPUT (a file, `-`, a name or an apgcode), or --soup WxH",
                ));
            }
        };
        let (topology, pattern) = place(&document, size, edges)?;
        let rule = self.rule.map_or(document.config().rule(), |(rule, _)| rule);
        let config = Config::new(topology).with_rule(rule).with_memory_limit(self.max_memory);
        Ok((document.with_pattern(pattern).with_config(&config), config))
    }

    /// `--size` and `--edges`, for which a grid in `--rule` stands in.
    fn board_flags(&self) -> Result<(Option<Size>, Option<EdgesFlag>)> {
        let (size, edges) = match self.rule.and_then(|(_, topology)| topology) {
            Some(Topology::Board { width, height, edges }) => (
                Some((width, height)),
                Some(if edges == Edges::Wrap { EdgesFlag::Wrap } else { EdgesFlag::Dead }),
            ),
            Some(_) => (None, Some(EdgesFlag::None)),
            None => (None, None),
        };
        match (self.size.or(size), self.edges.or(edges)) {
            (Some(_), Some(EdgesFlag::None)) => {
                Err(Failure::usage("the plane (--edges none) has no size"))
            }
            flags => Ok(flags),
        }
    }

    fn open(&self, source: &Path, grid_is_replaced: bool) -> Result<Document> {
        // The limit is the engine's. Reading needs room of its own, which is given back.
        let mut reader =
            Reader::new().with_memory_limit(self.max_memory.max(Config::plane().memory_limit()));
        if let Some((rule, _)) = self.rule {
            reader = reader.with_rule(rule);
        }
        if grid_is_replaced {
            reader = reader.with_optional_grid();
        }
        source::open(source, &reader)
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
