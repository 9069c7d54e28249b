//! The flags that every command with a pattern shares, and what they add up to.

use std::io;
use std::path::{Path, PathBuf};

use clap::builder::PossibleValuesParser;
use clap::{Args, ValueEnum};
use life_engines::io::{Document, Format, Reader, named, parse_rule};
use life_engines::{Config, Edges, Engine, Pattern, Point, Rect, Registry, Rule, Soup, Topology};

use crate::failure::{Failure, Result, warn};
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
    #[arg(short, long = "engine", value_name = "NAME", value_delimiter = ',', value_parser = engine_names())]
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

/// An engine with the input loaded.
pub(crate) struct Loaded {
    pub(crate) engine: Box<dyn Engine>,
    /// All that the input says except its cells, which would double the memory.
    pub(crate) about: Document,
}

impl Loaded {
    /// The generation in the file's count that lies `generations` after the loaded one.
    pub(crate) fn generation_after(&self, generations: u64) -> Result<u64> {
        Ok(life_engines::generation_after(self.about.generation(), generations)?)
    }

    /// An error from an advance, with the generation that it stopped at.
    pub(crate) fn stopped_by(&self, error: &life_engines::Error) -> Failure {
        let reached = self.about.generation().saturating_add(self.engine.generation());
        life_engines::Error::new(error.kind(), format!("after generation {reached}: {error}"))
            .into()
    }

    /// A document of `cells`, which are those `generations` after the loaded state.
    pub(crate) fn document(&self, cells: Pattern, generations: u64) -> Result<Document> {
        Ok(self
            .about
            .clone()
            .with_pattern(cells)
            .with_generation(self.generation_after(generations)?))
    }
}

impl Input {
    pub(crate) fn or_soup(mut self, size: Size) -> Self {
        self.soup = self.soup.or(self.source.is_none().then_some(size));
        self
    }

    pub(crate) fn load(&self) -> Result<Loaded> {
        let name = match &self.engines[..] {
            [] => "auto",
            [name] => name,
            _ => return Err(Failure::usage("only `life bench` takes several engines")),
        };
        let (document, config) = self.read()?;
        let mut engine =
            Registry::builtin().build(name, &config).map_err(|error| match error.kind() {
                life_engines::ErrorKind::Unsupported if config.topology() == Topology::Plane => {
                    Failure::error(format_args!(
                        "{error}; put the pattern on a board with --size WxH"
                    ))
                }
                life_engines::ErrorKind::Unsupported => Failure::error(format_args!(
                    "{error}; put the pattern on the plane with --edges none"
                )),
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
        let name = source.to_string_lossy();
        let with_name = |name: &str, error: life_engines::Error| {
            life_engines::Error::new(error.kind(), format!("{name}: {error}"))
        };
        let is_apgcode = name.contains('_')
            && !name.contains(['.', '/'])
            && name.starts_with(['x', 'y', 'o', 'z']);
        let document = match named(&name) {
            _ if name == "-" => {
                reader.read(io::stdin().lock()).map_err(|error| with_name("stdin", error))?
            }
            Some(document) if !source.exists() || source.is_dir() => document,
            _ if source.exists() => reader.open(source)?,
            _ => match reader.read(name.as_bytes()) {
                Ok(document) if document.format() == Some(Format::Apgcode) => document,
                Err(error) if is_apgcode => {
                    return Err(with_name(
                        &format!("{name}: no such file, and not a valid apgcode"),
                        error,
                    )
                    .into());
                }
                _ => {
                    return Err(Failure::error(format_args!(
                        "{name}: no such file, and no built-in pattern of that name (see `life patterns`)"
                    )));
                }
            },
        };
        let name = if name == "-" { "stdin" } else { &name };
        document.warnings().iter().for_each(|warning| warn(format_args!("{name}: {warning}")));
        Ok(document)
    }

    fn make_soup(&self, (width, height): Size) -> Result<Document> {
        let config = Config::board(width, height, Edges::Dead).with_memory_limit(self.max_memory);
        config.check_memory(width.div_ceil(64) as u128 * 8 * height as u128)?;
        let soup = Soup::new(width, height)
            .with_seed(self.seed.unwrap_or(1))
            .with_density(self.density.unwrap_or(0.5));
        Ok(Document::new(soup.pattern()?).with_config(&config))
    }
}

/// The universe that the flags ask for, and the cells in it.
fn place(
    document: &Document,
    size: Option<Size>,
    edges: Option<EdgesFlag>,
) -> Result<(Topology, Pattern)> {
    let (own, pattern) = (document.config().topology(), document.pattern());
    let (own_size, own_edges) = match own {
        Topology::Board { width, height, edges } => (Some((width, height)), edges),
        _ => (None, Edges::Dead),
    };
    let edges = match edges {
        None if size.is_none() => return Ok((own, pattern.clone())),
        None => own_edges,
        Some(EdgesFlag::Dead) => Edges::Dead,
        Some(EdgesFlag::Wrap) => Edges::Wrap,
        Some(EdgesFlag::None) => {
            // A file that centres its grid on the origin keeps its own coordinates on the plane.
            let is_centred = document
                .format()
                .is_some_and(|format| !matches!(format, Format::Json | Format::Csv));
            let (width, height) = own_size.filter(|_| is_centred).unwrap_or_default();
            return Ok((
                Topology::Plane,
                pattern.translate(-((width / 2) as i64), -((height / 2) as i64))?,
            ));
        }
    };
    let no_size =
        || Failure::usage("this pattern is on the plane, so --edges needs --size WxH too");
    let (width, height) = size.or(own_size).ok_or_else(no_size)?;
    let board = Topology::Board { width, height, edges };
    let Some(live) = pattern.bounds() else { return Ok((board, pattern.clone())) };

    // A board's dead margins are part of what is centred, as long as they fit.
    let fits = |rect: &Rect| rect.width() <= width as u64 && rect.height() <= height as u64;
    let Some(centred) = own_size.map(|_| own.extent()).into_iter().chain([live]).find(fits) else {
        let (live_width, live_height) = (live.width(), live.height());
        return Err(Failure::error(format_args!(
            "the pattern is {live_width}x{live_height}, and does not fit on a {board}"
        )));
    };
    let margin = |board: usize, len: u64, before_live: i64| {
        (board as u64 / 2 - len / 2) as i64 + before_live
    };
    let x = margin(width, centred.width(), live.origin().x - centred.origin().x);
    let y = margin(height, centred.height(), live.origin().y - centred.origin().y);
    Ok((board, pattern.move_to(Point::new(x, y))?))
}
