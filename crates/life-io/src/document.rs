//! The in-memory representation of a pattern file.

use std::fmt;

use life_core::{Config, Engine, Pattern, Rect, Result, Rule, Topology};

use crate::format::Format;

/// Maximum number of characters in a comment line; longer lines are split. The Golly simulator
/// reads a line of over 20,000 bytes in pieces, and would parse the end of such a comment as cells.
const MAX_COMMENT_CHARS: usize = 4000;

/// The contents of a pattern file: cells, rule, topology, generation, name, author and comments.
///
/// The cells use engine coordinates, in which a board's top left cell is (0, 0). Files centre a
/// board on the origin instead, and the readers and writers convert between the two.
///
/// The name, the author and each comment are single lines with no control characters other than
/// tabs, so a reader can never mistake part of them for cell data. They may contain Unicode
/// right-to-left marks, which reorder the surrounding text when it is displayed.
#[derive(Clone, Debug)]
pub struct Document {
    pub(crate) pattern: Pattern,
    pub(crate) rule: Rule,
    /// Whether the file specified a rule. If not, `rule` is the default or the caller's override.
    pub(crate) has_stated_rule: bool,
    pub(crate) topology: Topology,
    pub(crate) generation: u64,
    pub(crate) name: Option<String>,
    pub(crate) author: Option<String>,
    pub(crate) comments: Vec<String>,
    pub(crate) format: Option<Format>,
    /// If the file drew the pattern as rows of characters, such as `.O.`, this is the rectangle
    /// that those rows cover. It includes any dead cells around the live ones.
    pub(crate) picture: Option<Rect>,
    /// Whether the empty space around the pattern is alive. This can happen in a file whose rule
    /// has B0 (birth with no live neighbours). On the unbounded plane, `pattern` then lists the
    /// dead cells instead of the live ones.
    pub(crate) is_on_live_background: bool,
    /// Whether the file had cell states other than 0 and 1. Rules such as LifeHistory use extra
    /// states to annotate cells, and the reader converts each of them to dead or alive.
    pub(crate) had_extra_states: bool,
    /// Whether the file was a CSV or JSON list of live cell coordinates, rather than a matrix.
    pub(crate) is_cell_list: bool,
    pub(crate) warnings: Vec<Warning>,
}

/// A message for the user about information that was lost or guessed while reading or writing.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Warning(pub(crate) String);

impl fmt::Display for Warning {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

impl Document {
    /// Creates a document with `pattern` on the unbounded plane, under B3/S23, at generation 0.
    pub fn new(pattern: Pattern) -> Self {
        Self {
            pattern,
            rule: Rule::LIFE,
            has_stated_rule: false,
            topology: Topology::Plane,
            generation: 0,
            name: None,
            author: None,
            comments: Vec::new(),
            format: None,
            picture: None,
            is_on_live_background: false,
            had_extra_states: false,
            is_cell_list: false,
            warnings: Vec::new(),
        }
    }

    /// Creates a document from an engine's current cells, rule, topology and generation.
    ///
    /// # Errors
    /// Returns the errors of [`Engine::snapshot`].
    pub fn from_engine(engine: &dyn Engine) -> Result<Self> {
        let document = Self::new(engine.snapshot()?);
        Ok(document.with_config(engine.config()).with_generation(engine.generation()))
    }

    /// Returns the live cells.
    pub fn pattern(&self) -> &Pattern {
        &self.pattern
    }

    /// Returns an engine configuration with the document's rule and topology, and the default
    /// memory limit.
    pub fn config(&self) -> Config {
        Config::new(self.topology).with_rule(self.rule)
    }

    /// Returns the generation number of the cells.
    pub fn generation(&self) -> u64 {
        self.generation
    }

    /// Returns the pattern's name, if it has one.
    pub fn name(&self) -> Option<&str> {
        self.name.as_deref()
    }

    /// Returns the pattern's author or discoverer, if known.
    pub fn author(&self) -> Option<&str> {
        self.author.as_deref()
    }

    /// Returns the comment lines, excluding the name and the author.
    pub fn comments(&self) -> &[String] {
        &self.comments
    }

    /// Returns the format that the document was read from, or `None` if it was not created by a
    /// reader.
    pub fn format(&self) -> Option<Format> {
        self.format
    }

    /// Returns warnings about anything that the reader had to drop or guess.
    pub fn warnings(&self) -> &[Warning] {
        &self.warnings
    }

    /// Replaces the document's cells with `pattern`.
    #[must_use]
    pub fn with_pattern(self, pattern: Pattern) -> Self {
        Self { pattern, picture: None, is_on_live_background: false, ..self }
    }

    /// Sets the rule and the topology to those of `config`, without moving the cells.
    #[must_use]
    pub fn with_config(self, config: &Config) -> Self {
        Self { rule: config.rule(), topology: config.topology(), ..self }
    }

    /// Sets the generation number, without changing the cells.
    #[must_use]
    pub fn with_generation(self, generation: u64) -> Self {
        Self { generation, ..self }
    }

    /// Sets the pattern's name. Any lines of `name` after the first become comments.
    #[must_use]
    pub fn with_name(mut self, name: &str) -> Self {
        self.name = None;
        self.add_note(Note::Name, name);
        self
    }

    /// Sets the pattern's author. Any lines of `author` after the first become comments.
    #[must_use]
    pub fn with_author(mut self, author: &str) -> Self {
        self.author = None;
        self.add_note(Note::Author, author);
        self
    }

    /// Appends one comment for each line of `comment`.
    #[must_use]
    pub fn with_comment(mut self, comment: &str) -> Self {
        self.add_note(Note::Comment, comment);
        self
    }

    /// Stores `text` as the name, the author or a comment. A second name or author is stored as a
    /// comment, so that no text is lost.
    pub(crate) fn add_note(&mut self, note: Note, text: &str) {
        for line in safe_lines(text) {
            match note {
                Note::Name | Note::Author if line.is_empty() => {}
                Note::Name if self.name.is_none() => self.name = Some(line.trim_start().to_owned()),
                Note::Author if self.author.is_none() => {
                    self.author = Some(line.trim_start().to_owned())
                }
                _ => self.comments.push(line),
            }
        }
    }
}

#[derive(Clone, Copy)]
pub(crate) enum Note {
    Name,
    Author,
    Comment,
}

fn safe_lines(text: &str) -> Vec<String> {
    let mut lines = Vec::new();
    for line in text.replace("\r\n", "\n").split(['\n', '\r']) {
        let chars: Vec<char> = line.chars().map(printable).collect();
        if chars.is_empty() {
            lines.push(String::new());
        }
        for piece in chars.chunks(MAX_COMMENT_CHARS) {
            lines.push(String::from_iter(piece).trim_end().to_owned());
        }
    }
    lines
}

fn printable(c: char) -> char {
    if c.is_control() && c != '\t' { char::REPLACEMENT_CHARACTER } else { c }
}
