//! The state that all format readers share while they read a document.
//!
//! A reader passes its comment lines to the methods in [`comments`], and its cell states to those in
//! [`states`]. It then completes the document with one of the methods in [`finish`].

mod comments;
mod finish;
mod states;

use std::fmt::Display;
use std::num::IntErrorKind;

use life_core::internal::text::quoted;
use life_core::tree::TreeBuilder;
use life_core::{Error, ErrorKind, Pattern, PatternBuilder, Result, Rule, Topology};

pub(super) use self::comments::take_preamble_line;
pub(super) use self::states::WALL;
use super::text::Location;
use crate::board::Board;
use crate::document::{Document, Warning};
use crate::internal::Options;
use crate::universe::{parse_grid, parse_rule, split, states_of};

/// A partly read document, with the state needed to validate and finish it.
pub(super) struct Draft<'a> {
    pub(super) document: Document,
    options: &'a Options,
    /// The rule given in the file, if it is supported. `document.rule` may hold the caller's
    /// override instead.
    file_rule: Option<Rule>,
    /// The first comment that contains nothing but a rule, such as `Rule: B36/S23`. Holds its index
    /// in `document.comments` and its location in the file.
    commented_rule: Option<(usize, Location)>,
    /// Location of the rule in the file, for error messages.
    rule_location: Location,
    /// Number of cell states that the rule allows. This is usually 2, but some rules add states to
    /// annotate cells. LifeHistory, for example, has 7. Odd-numbered states are alive.
    states: u32,
    first_wall: Option<Location>,
    comment_bytes: usize,
    has_plaintext_comments: bool,
}

impl<'a> Draft<'a> {
    pub(super) fn new(options: &'a Options) -> Self {
        let mut document = Document::new(Pattern::default());
        document.rule = options.rule.unwrap_or_default();
        Self {
            document,
            options,
            file_rule: None,
            commented_rule: None,
            rule_location: Location { line: 1, column: 1 },
            states: 2,
            first_wall: None,
            comment_bytes: 0,
            has_plaintext_comments: false,
        }
    }

    pub(super) fn states(&self) -> u32 {
        self.states
    }

    /// Returns `true` if the input is known to be in the plaintext (`.cells`) format, because a
    /// comment line started with `!`. The Life program Golly recognises the format in the same way.
    pub(super) fn is_plaintext_file(&self) -> bool {
        self.has_plaintext_comments
    }

    pub(super) fn cells(&self) -> PatternBuilder {
        PatternBuilder::new().with_memory_limit(self.options.memory_limit)
    }

    pub(super) fn tree(&self) -> TreeBuilder {
        TreeBuilder::new().with_memory_limit(self.options.memory_limit)
    }

    /// Returns an error if `bytes` exceeds the memory limit. A format's reader calls this with the
    /// size of the buffers that it allocates itself.
    pub(super) fn check_memory(&self, bytes: usize, location: Location) -> Result<()> {
        let limit = self.options.memory_limit;
        if bytes as u64 > limit {
            return Err(location.locate(Error::over_memory_limit(limit)));
        }
        Ok(())
    }

    pub(super) fn warn(&mut self, location: Location, what: impl Display) {
        self.document.warnings.push(Warning(format!("{location}: {what}")));
    }

    pub(super) fn set_rule(&mut self, text: &str, location: Location) -> Result<()> {
        self.count_as_comment(text, location)?;
        let (rule, grid) = split(text);
        self.rule_location = location;
        self.states = states_of(rule);
        self.document.has_stated_rule = true;
        let file_rule = parse_rule(rule).map(|(rule, _)| rule);
        self.file_rule = file_rule.as_ref().ok().copied();
        if self.options.rule.is_none() {
            self.document.rule = file_rule.map_err(|error| location.locate(error))?;
        }
        self.document.topology = match grid.map(parse_grid) {
            Some(Ok(topology)) => topology,
            Some(Err(error)) if !self.options.grid_is_optional => {
                return Err(location.locate(error));
            }
            Some(Err(error)) => {
                self.warn(location, format_args!("{error}, so it was ignored"));
                Topology::Plane
            }
            None => Topology::Plane,
        };
        Ok(())
    }

    pub(super) fn set_generation(&mut self, digits: &str, location: Location) -> Result<()> {
        self.count_as_comment(digits, location)?;
        let digits = digits.trim();
        self.document.generation = digits.replace(',', "").parse::<u64>().map_err(|error| {
            let is_too_large = *error.kind() == IntErrorKind::PosOverflow;
            let kind = if is_too_large { ErrorKind::OutOfRange } else { ErrorKind::InvalidInput };
            let digits = quoted(digits);
            location
                .error(kind, format!("the generation {digits} is not a number from 0 to 2^64 - 1"))
        })?;
        Ok(())
    }

    pub(super) fn is_rule_given(&self) -> bool {
        self.options.rule.is_some()
    }

    /// Returns the board that the file declares, so that the RLE reader can drop cells outside it.
    /// Returns `None` if the file has no board, or if the caller will replace it.
    pub(super) fn clipping_board(&self) -> Option<Board> {
        if self.options.grid_is_optional { None } else { Board::of(self.document.topology) }
    }
}
