use std::fmt;

use life_core::{Config, Engine, Pattern, Rect, Result, Rule, Topology};

use crate::format::Format;

/// Golly reads a line of over 20,000 bytes in pieces, and would take a comment's tail for cells.
const MAX_COMMENT_CHARS: usize = 4000;

/// What a pattern file holds.
///
/// The cells are in an engine's coordinates, so a board's top left cell is (0, 0). Files centre a
/// board on the origin instead, and the readers and writers convert.
///
/// The name, author and comments are single lines with no control characters, so they can never be
/// read back as cells. They may hold right-to-left marks, which reorder the text around them.
#[derive(Clone, Debug)]
pub struct Document {
    pub(crate) pattern: Pattern,
    pub(crate) rule: Rule,
    /// Whether the file named a rule. If not, `rule` is the default or the caller's.
    pub(crate) has_stated_rule: bool,
    pub(crate) topology: Topology,
    pub(crate) generation: u64,
    pub(crate) name: Option<String>,
    pub(crate) author: Option<String>,
    pub(crate) comments: Vec<String>,
    pub(crate) format: Option<Format>,
    /// The rectangle that a picture fills, including its dead margins.
    pub(crate) picture: Option<Rect>,
    /// Whether all around the cells is alive, as it can be in Golly's files for a rule with B0. On
    /// the plane, `pattern` then holds the dead cells.
    pub(crate) is_on_live_background: bool,
    /// Whether the file had cells in the states of LifeHistory that only mark a place.
    pub(crate) had_marks: bool,
    /// Whether the file was CSV or JSON that lists the live cells, instead of a matrix.
    pub(crate) is_cell_list: bool,
    pub(crate) warnings: Vec<Warning>,
}

/// Something that was lost or guessed while reading or writing, which the user should hear of.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Warning(pub(crate) String);

impl fmt::Display for Warning {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

impl Document {
    /// A pattern on the plane under B3/S23, at generation 0.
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
            had_marks: false,
            is_cell_list: false,
            warnings: Vec::new(),
        }
    }

    /// The cells, rule, topology and generation of an engine.
    ///
    /// # Errors
    /// As for [`Engine::snapshot`].
    pub fn from_engine(engine: &dyn Engine) -> Result<Self> {
        let document = Self::new(engine.snapshot()?);
        Ok(document.with_config(engine.config()).with_generation(engine.generation()))
    }

    /// The live cells.
    pub fn pattern(&self) -> &Pattern {
        &self.pattern
    }

    /// The rule and the topology, ready to build an engine with. The memory limit is the default.
    pub fn config(&self) -> Config {
        Config::new(self.topology).with_rule(self.rule)
    }

    /// The generation that the cells belong to.
    pub fn generation(&self) -> u64 {
        self.generation
    }

    /// The pattern's name.
    pub fn name(&self) -> Option<&str> {
        self.name.as_deref()
    }

    /// Who found the pattern.
    pub fn author(&self) -> Option<&str> {
        self.author.as_deref()
    }

    /// The other comment lines.
    pub fn comments(&self) -> &[String] {
        &self.comments
    }

    /// The format that the document was read from, if it was read.
    pub fn format(&self) -> Option<Format> {
        self.format
    }

    /// What the reader had to drop or guess.
    pub fn warnings(&self) -> &[Warning] {
        &self.warnings
    }

    /// The same, with other cells.
    #[must_use]
    pub fn with_pattern(self, pattern: Pattern) -> Self {
        Self { pattern, picture: None, is_on_live_background: false, ..self }
    }

    /// The same, with the rule and the topology of `config`.
    #[must_use]
    pub fn with_config(self, config: &Config) -> Self {
        Self { rule: config.rule(), topology: config.topology(), ..self }
    }

    /// The same, at another generation.
    #[must_use]
    pub fn with_generation(self, generation: u64) -> Self {
        Self { generation, ..self }
    }

    /// The same, with a name. Any lines after the first become comments.
    #[must_use]
    pub fn with_name(mut self, name: &str) -> Self {
        self.name = None;
        self.add_note(Note::Name, name);
        self
    }

    /// The same, with an author. Any lines after the first become comments.
    #[must_use]
    pub fn with_author(mut self, author: &str) -> Self {
        self.author = None;
        self.add_note(Note::Author, author);
        self
    }

    /// The same, with one more comment for each line of `comment`.
    #[must_use]
    pub fn with_comment(mut self, comment: &str) -> Self {
        self.add_note(Note::Comment, comment);
        self
    }

    /// A second name or author becomes a comment, so nothing is lost.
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
