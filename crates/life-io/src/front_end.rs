//! What the front ends share: how a user's rule, size and edges combine with a file's own.
//!
//! This module serves the workspace's own crates, and may change in any release.

use std::str::FromStr;

use life_core::{Config, Edges, Error, ErrorKind, Result, Rule, Topology};

use crate::document::Document;
use crate::format::Format;
use crate::read::{Reader, check_prefix};

/// How a front end names its flags or arguments in messages.
#[derive(Clone, Copy, Debug)]
pub struct Wording {
    /// What gives a rule, such as `--rule`.
    pub rule: &'static str,
    /// What asks for the plane, such as `--edges none`.
    pub plane: &'static str,
    /// What asks for a torus, such as `--size WxH --edges wrap`.
    pub torus: &'static str,
    /// What asks for dead edges, such as `--edges dead`.
    pub dead_edges: &'static str,
    /// A clause such as `--edges needs --size WxH`.
    pub edges_need_a_size: &'static str,
}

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
        if text == "none" { Ok(Self::Plane) } else { text.parse().map(Self::Board) }
    }
}

/// The settings that a user gave. They win over a file's, which fill in the rest.
#[derive(Clone, Copy, Debug)]
pub struct Overrides {
    wording: Wording,
    rule: Option<Rule>,
    size: Option<(usize, usize)>,
    boundary: Option<Boundary>,
}

impl Overrides {
    /// `rule` is as [`parse_rule`](crate::parse_rule) returns it. Its grid stands in for a size or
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
        Ok(Self { wording, rule: rule.map(|(rule, _)| rule), size, boundary })
    }

    /// A reader for which the file need not support what the user replaces.
    pub fn reader(&self) -> Reader {
        let mut reader = Reader::new();
        let options = &mut reader.options;
        options.rule = self.rule;
        options.rule_argument = self.wording.rule;
        options.torus_argument = self.wording.torus;
        options.dead_edges_argument = self.wording.dead_edges;
        options.grid_is_optional = self.size.is_some() || self.boundary == Some(Boundary::Plane);
        options.edges_are_given = self.boundary.is_some();
        reader
    }

    /// The same, for a run of no more than `generations`, if that is known. Such a run may ignore
    /// walls that its cells cannot reach.
    pub fn reader_for_run(&self, generations: Option<u64>) -> Reader {
        let mut reader = self.reader();
        // On a torus, a far wall may be near the other way round.
        reader.options.generations = generations.filter(|_| self.boundary.is_none());
        reader
    }

    /// The rule and the topology that `document` is to run in.
    ///
    /// # Errors
    /// `InvalidInput` if edges are given, and neither the user nor the document has a size.
    pub fn config(&self, document: &Document) -> Result<Config> {
        let rule = self.rule.unwrap_or(document.rule);
        Ok(Config::new(self.topology(document)?).with_rule(rule))
    }

    /// The document with that rule, and with its cells placed on that topology.
    ///
    /// # Errors
    /// As for [`config`](Self::config) and [`Document::placed_on`].
    pub fn apply(&self, document: Document) -> Result<Document> {
        let config = self.config(&document)?;
        if config.topology() == document.topology && !document.is_on_live_background {
            return Ok(document.with_config(&config));
        }
        let placed = match document.picture {
            Some(picture) if self.size.is_none() => {
                let corner = picture.origin();
                let cells = document.pattern.translate(-corner.x, -corner.y)?;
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
            None if self.size.is_none() => return Ok(document.topology),
            None => None,
        };
        let (own_size, own_edges) = match document.topology {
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
    let picture = document.picture?;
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
pub fn check_stamp(document: &Document, rule: Rule, wording: Wording) -> Result<()> {
    if document.topology == Topology::Plane {
        document.clone().placed_on(Topology::Plane)?;
    }
    if document.format == Some(Format::Apgcode) && rule == Rule::default() {
        let code = document.name().unwrap_or_default();
        let (prefix, _) = code.split_once('_').unwrap_or_default();
        check_prefix(prefix, &document.pattern, rule, wording.rule)?;
    }
    Ok(())
}
