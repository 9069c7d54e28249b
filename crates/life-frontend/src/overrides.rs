//! How a user's rule, size and edges combine with those of a source.

use std::io::Read;
use std::str::FromStr;

use life_engines::io::internal::{Options, picture};
use life_engines::io::{Document, Format, Reader, parse_rule};
use life_engines::{Config, Edges, Error, ErrorKind, Result, Rule, Topology, check};

use crate::names::named;
use crate::source::Source;
use crate::wording::Wording;

/// What lies beyond the cells. It parses from `dead`, `wrap` or `none`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Boundary {
    /// The edges of a board.
    Board(Edges),
    /// The rest of the unbounded plane.
    Plane,
}

impl FromStr for Boundary {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        if text.trim().eq_ignore_ascii_case("none") {
            return Ok(Self::Plane);
        }
        text.parse().map(Self::Board)
    }
}

/// The settings that a user gave. They win over a file's, which fill in the rest.
#[derive(Clone, Copy, Debug)]
pub struct Overrides {
    wording: Wording,
    rule: Option<Rule>,
    size: Option<(usize, usize)>,
    boundary: Option<Boundary>,
    generations: Option<u64>,
    memory_limit: u64,
}

impl Overrides {
    /// [`new`](Self::new), for a rule and edges as the user typed them.
    pub fn parse(
        wording: Wording,
        rule: Option<&str>,
        size: Option<(usize, usize)>,
        edges: Option<&str>,
    ) -> Result<Self> {
        let rule = rule.map(parse_rule).transpose()?;
        Self::new(wording, rule, size, edges.map(str::parse).transpose()?)
    }

    /// `rule` is as [`parse_rule`] returns it. Its grid stands in for a size or
    /// a boundary that is not given.
    ///
    /// # Errors
    /// `InvalidInput` if the plane is given a size.
    pub fn new(
        wording: Wording,
        rule: Option<(Rule, Option<Topology>)>,
        mut size: Option<(usize, usize)>,
        mut boundary: Option<Boundary>,
    ) -> Result<Self> {
        let is_plane = boundary == Some(Boundary::Plane);
        if is_plane && size.is_some() {
            let message = format!("the plane ({}) has no size", wording.plane);
            return Err(Error::new(ErrorKind::InvalidInput, message));
        }
        match rule.and_then(|(_, grid)| grid) {
            Some(Topology::Board { width, height, edges }) if !is_plane => {
                size = size.or(Some((width, height)));
                boundary = boundary.or(Some(Boundary::Board(edges)));
            }
            Some(Topology::Plane) if size.is_none() => {
                boundary = boundary.or(Some(Boundary::Plane));
            }
            _ => {}
        }
        Ok(Self {
            wording,
            rule: rule.map(|(rule, _)| rule),
            size,
            boundary,
            generations: None,
            memory_limit: Config::DEFAULT_MEMORY_LIMIT,
        })
    }

    /// The same, for a run of no more than `generations`, if that is known. Such a run may ignore
    /// walls that its cells cannot reach.
    #[must_use]
    pub fn for_run(self, generations: Option<u64>) -> Self {
        // On a torus, a far wall may be near the other way round.
        Self { generations: generations.filter(|_| self.boundary.is_none()), ..self }
    }

    /// The same, with a limit on the memory that reading takes.
    #[must_use]
    pub fn with_memory_limit(self, memory_limit: u64) -> Self {
        Self { memory_limit, ..self }
    }

    /// The source as it describes itself. It need not support what the user replaces.
    pub fn open(&self, source: Source<'_>) -> Result<Document> {
        match source {
            Source::File(path) => {
                self.reader().open(path).map_err(|error| self.wording.reword(error))
            }
            Source::Name(name) => named(name),
            Source::Text(text) => self.read(text),
        }
    }

    /// [`open`](Self::open), for a stream.
    pub fn read(&self, input: impl Read) -> Result<Document> {
        self.reader().read(input).map_err(|error| self.wording.reword(error))
    }

    fn reader(&self) -> Reader {
        Reader::from(Options {
            rule: self.rule,
            generations: self.generations,
            grid_is_optional: self.size.is_some() || self.boundary == Some(Boundary::Plane),
            edges_are_given: self.boundary.is_some(),
            memory_limit: self.memory_limit,
        })
    }

    /// The rule and the topology that `document` is to run in.
    ///
    /// # Errors
    /// `InvalidInput` if edges are given, and neither the user nor the document has a size.
    pub fn config(&self, document: &Document) -> Result<Config> {
        let rule = self.rule.unwrap_or(document.config().rule());
        Ok(Config::new(self.topology(document)?).with_rule(rule))
    }

    /// The document with that rule, and with its cells placed on that topology.
    ///
    /// # Errors
    /// As for [`config`](Self::config) and [`Document::placed_on`].
    pub fn apply(&self, document: Document) -> Result<Document> {
        let config = self.config(&document)?;
        if config.topology() != Topology::Plane {
            check::board(&config)?;
        }
        let is_on_its_board = config.topology() == document.config().topology()
            && config.topology() != Topology::Plane;
        if is_on_its_board {
            return Ok(document.with_config(&config));
        }
        let placed = match picture(&document) {
            Some(picture) if self.size.is_none() && config.topology() != Topology::Plane => {
                let corner = picture.origin();
                let cells = document.pattern().translate(-corner.x, -corner.y)?;
                document.with_pattern(cells)
            }
            _ => document.placed_on(config.topology())?,
        };
        Ok(placed.with_config(&config))
    }

    fn topology(&self, document: &Document) -> Result<Topology> {
        let edges = match self.boundary {
            Some(Boundary::Plane) => return Ok(Topology::Plane),
            Some(Boundary::Board(edges)) => Some(edges),
            None if self.size.is_none() => return Ok(document.config().topology()),
            None => None,
        };
        let (own_size, own_edges) = match document.config().topology() {
            Topology::Board { width, height, edges } => (Some((width, height)), edges),
            _ => (picture_size(document), Edges::Dead),
        };
        let Some((width, height)) = self.size.or(own_size) else {
            let advice = self.wording.edges_need_a_size;
            let message = format!("this pattern is on the plane, so {advice} too");
            return Err(Error::new(ErrorKind::InvalidInput, message));
        };
        Ok(Topology::Board { width, height, edges: edges.unwrap_or(own_edges) })
    }
}

fn picture_size(document: &Document) -> Option<(usize, usize)> {
    let picture = picture(document)?;
    Some((picture.width().try_into().ok()?, picture.height().try_into().ok()?))
}

/// Checks a document whose cells are to join a universe that runs `rule`.
///
/// A reader that is given a rule takes any apgcode. But the default rule is not a choice that the
/// user made for this code.
///
/// # Errors
/// `Unsupported` if `rule` is the default, and the document is an apgcode of another rule. Also
/// if its live cells fill the plane.
pub(crate) fn check_stamp(document: &Document, rule: Rule, wording: Wording) -> Result<()> {
    if document.config().topology() == Topology::Plane {
        document.clone().placed_on(Topology::Plane)?;
    }
    if document.format() == Some(Format::Apgcode) && rule == Rule::default() {
        let code = document.name().unwrap_or_default();
        let wording = Wording { rule: wording.rule_for_a_stamp, ..wording };
        code.parse::<Document>().map_err(|error| wording.reword(error))?;
    }
    Ok(())
}
