//! Combines the rule, board size and edge behaviour that a user gives with those stored in the
//! pattern being loaded.

use std::io::Read;
use std::str::FromStr;

use life_engines::io::internal::{Options, picture};
use life_engines::io::{Document, Format, Reader, parse_rule};
use life_engines::{Config, Edges, Error, ErrorKind, Result, Rule, Topology, check};

use crate::names::named;
use crate::source::Source;
use crate::wording::Wording;

/// The user's choice of edge behaviour, parsed from `dead`, `wrap` or `none`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Boundary {
    /// A finite board with these edges.
    Board(Edges),
    /// The unbounded plane, which has no edges.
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

/// Settings that the user gave for loading a pattern, such as the rule and the board size. They
/// take precedence over the settings in the pattern file. Any setting that the user left out comes
/// from the file.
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
    /// Parses a rule and an edge behaviour as the user typed them, and then calls
    /// [`new`](Self::new).
    pub fn parse(
        wording: Wording,
        rule: Option<&str>,
        size: Option<(usize, usize)>,
        edges: Option<&str>,
    ) -> Result<Self> {
        let rule = rule.map(parse_rule).transpose()?;
        Self::new(wording, rule, size, edges.map(str::parse).transpose()?)
    }

    /// Creates the overrides. `rule` is a value returned by [`parse_rule`]. If the rule string had
    /// a grid suffix, such as `:T100,80` for a torus, the suffix provides defaults for `size` and
    /// `boundary`.
    ///
    /// # Errors
    /// Returns `InvalidInput` if a size is given together with the unbounded plane.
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

    /// Sets the maximum number of generations that will be run, if known.
    ///
    /// A file in the LifeHistory rule can contain *walls*, which are cells that kill their
    /// neighbours. Walls are not supported, so they normally cause an error. If the pattern cannot
    /// reach them within this many generations, they are ignored instead.
    #[must_use]
    pub fn for_run(self, generations: Option<u64>) -> Self {
        // Ignore `generations` if the user chose the edges, so that no wall is assumed to be out of
        // reach. The edges may wrap, and a distant wall could then be close by across an edge.
        Self { generations: generations.filter(|_| self.boundary.is_none()), ..self }
    }

    /// Sets the maximum number of bytes of memory that reading a pattern may use.
    #[must_use]
    pub fn with_memory_limit(self, memory_limit: u64) -> Self {
        Self { memory_limit, ..self }
    }

    /// Reads the pattern from `source`, on the board or plane that the source specifies. Call
    /// [`apply`](Self::apply) afterwards to move it to the board or plane that the user chose.
    ///
    /// If the source has an unsupported rule or type of grid, it is still accepted provided that
    /// the user overrides that setting.
    pub fn open(&self, source: Source<'_>) -> Result<Document> {
        match source {
            Source::File(path) => {
                self.reader().open(path).map_err(|error| self.wording.reword(error))
            }
            Source::Name(name) => named(name),
            Source::Text(text) => self.read(text),
        }
    }

    /// Reads a document from a stream, in the same way as [`open`](Self::open).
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

    /// Returns the rule and the topology for running `document`, with the overrides applied.
    ///
    /// # Errors
    /// Returns `InvalidInput` if edges are given, but neither the user nor the document gives a
    /// size.
    pub fn config(&self, document: &Document) -> Result<Config> {
        let rule = self.rule.unwrap_or(document.config().rule());
        Ok(Config::new(self.topology(document)?).with_rule(rule))
    }

    /// Applies the overrides to `document`: sets its rule, and places its cells on the resulting
    /// topology.
    ///
    /// # Errors
    /// Returns the errors of [`config`](Self::config) and [`Document::placed_on`].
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
            let message = format!("this pattern has no board size, so {advice} too");
            return Err(Error::new(ErrorKind::InvalidInput, message));
        };
        Ok(Topology::Board { width, height, edges: edges.unwrap_or(own_edges) })
    }
}

fn picture_size(document: &Document) -> Option<(usize, usize)> {
    let picture = picture(document)?;
    Some((picture.width().try_into().ok()?, picture.height().try_into().ok()?))
}

/// Checks that `document` can be pasted into a universe that runs `rule`.
///
/// This catches an apgcode that was meant for another rule. An apgcode encodes a pattern and states
/// its behaviour: for example, `xq4_153` is a spaceship of period 4. The file reader does not
/// verify that behaviour when it is given a rule, because it assumes that the user chose the rule.
/// The user may not have chosen the default rule, so this function verifies the behaviour in that
/// case.
///
/// # Errors
/// Returns `Unsupported` if `rule` is the default and the document is an apgcode from another rule,
/// or if the document's live cells fill the whole plane.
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
