//! Decodes a stream, detects its format, and passes it to that format's parser.

use std::fs::File;
use std::io::Read;
use std::path::Path;
use std::str::FromStr;

use life_core::{Config, Error, Result, Rule};

use super::decode::io_error;
use super::detect::{Layout, Syntax};
use super::draft::Draft;
use super::matrix::wrapper::Opening;
use super::shape::Shape;
use super::text::{MAX_LINE, Text};
use super::{apgcode, coordinates, decode, detect, json, life, macrocell, matrix, plaintext, rle};
use crate::document::Document;
use crate::format::Format;
use crate::internal::Options;

/// Reads a document in any format from a stream.
///
/// # Errors
/// Returns the errors of [`Reader::read`].
pub fn read(input: impl Read) -> Result<Document> {
    Reader::new().read(input)
}

/// Reads a document in any format from a file.
///
/// # Errors
/// Returns the errors of [`Reader::open`].
pub fn open(path: impl AsRef<Path>) -> Result<Document> {
    Reader::new().open(path)
}

/// A configurable version of [`read`] and [`open`], whose settings override those in the file.
#[derive(Clone, Debug)]
pub struct Reader {
    options: Options,
}

impl Default for Reader {
    fn default() -> Self {
        Self::new()
    }
}

impl From<Options> for Reader {
    fn from(options: Options) -> Self {
        Self { options }
    }
}

impl Reader {
    /// Creates a reader that uses the file's own rule and topology, with a memory limit of 4 GiB.
    pub fn new() -> Self {
        let options = Options {
            rule: None,
            generations: None,
            grid_is_optional: false,
            edges_are_given: false,
            memory_limit: Config::DEFAULT_MEMORY_LIMIT,
        };
        Self { options }
    }

    /// Uses `rule` instead of the rule in the file. The file can then be read even if its own rule
    /// is unsupported.
    ///
    /// Setting a rule also makes the reader accept some input that is an error by default:
    ///
    /// - A file in Golly's multi-state LifeHistory rule with *walls*, which are cells in state 6
    ///   that kill their neighbours. The walls are read as dead cells.
    /// - An [apgcode](crate::Format::Apgcode) with a prefix that does not match its pattern. For
    ///   example, the prefix `xp2` claims that the pattern is an oscillator of period 2.
    /// - A file on the plane whose rule has B0, if its background is dead in its generation.
    #[must_use]
    pub fn with_rule(self, rule: Rule) -> Self {
        Self { options: Options { rule: Some(rule), ..self.options } }
    }

    /// Accepts a file whose declared board is of an unsupported kind, or is too small for the
    /// pattern. The whole pattern is then put on the unbounded plane, with a warning. Use this
    /// option if you will choose the topology with [`Document::placed_on`].
    ///
    /// This option also accepts a B0 rule in a file from the Golly simulator, even if the file's
    /// board is not a torus. Under a B0 rule, a cell with no live neighbours is born, so all the
    /// empty space around the pattern can be alive. A document on the unbounded plane then lists
    /// the dead cells instead of the live ones. Placing it on a finite board converts it back to
    /// live cells.
    #[must_use]
    pub fn with_optional_grid(self) -> Self {
        Self { options: Options { grid_is_optional: true, edges_are_given: true, ..self.options } }
    }

    /// Sets the maximum number of bytes of memory that reading a pattern may use.
    #[must_use]
    pub fn with_memory_limit(self, bytes: u64) -> Self {
        Self { options: Options { memory_limit: bytes, ..self.options } }
    }

    /// Reads a stream to its end, in time and memory linear in its length.
    ///
    /// # Errors
    /// Returns `InvalidInput`, `Unsupported`, `OutOfRange`, `MemoryLimit` or `Io`. The message
    /// gives the line, the column and the cause.
    pub fn read(&self, mut input: impl Read) -> Result<Document> {
        let mut text = Text::new(decode::decode(&mut input)?);
        let layout = detect::detect(&mut text)?;
        let mut draft = Draft::new(&self.options);
        if !matches!(layout.syntax, Syntax::Rle) {
            draft.read_preamble(&mut text, layout.start)?;
        }
        let format = format_of(&layout.syntax);
        let could_be_pairs = matches!(layout.syntax, Syntax::Rows(_) | Syntax::Brackets)
            && coordinates::are_bare_pairs(text.peek_lines()?);
        let document = match read_data(&mut text, draft, layout) {
            Err(error) if could_be_pairs => Err(coordinates::suggest_header(error)),
            result => result,
        }?;
        // Read to the end, because a truncated or corrupt gzip stream is detected only there.
        text.skip_to_end()?;
        Ok(Document { format: Some(format), ..document })
    }

    /// Reads a file.
    ///
    /// # Errors
    /// Returns the errors of [`read`](Self::read), with the path added at the start of the message.
    pub fn open(&self, path: impl AsRef<Path>) -> Result<Document> {
        let path = path.as_ref();
        let result = File::open(path).map_err(io_error).and_then(|file| self.read(file));
        result.map_err(|error| error.context(path.display()))
    }
}

fn format_of(syntax: &Syntax) -> Format {
    match syntax {
        Syntax::Rle => Format::Rle,
        Syntax::Macrocell => Format::Macrocell,
        Syntax::Life105 => Format::Life105,
        Syntax::Life106 => Format::Life106,
        Syntax::Apgcode => Format::Apgcode,
        Syntax::Picture => Format::Plaintext,
        Syntax::Rows(_) | Syntax::Coordinates(_) => Format::Csv,
        Syntax::Brackets => Format::Json,
    }
}

fn read_data(text: &mut Text<'_>, mut draft: Draft<'_>, layout: Layout) -> Result<Document> {
    let Layout { syntax, start, size_line } = layout;
    if let Some(size_line) = size_line {
        size_line.skip(text)?;
    }
    let location = text.location();
    let matrix = match syntax {
        Syntax::Rle => return rle::read(text, draft, start),
        Syntax::Macrocell => return macrocell::read(text, draft),
        Syntax::Life105 | Syntax::Life106 => return life::read(text, draft),
        Syntax::Apgcode => return apgcode::read(text, draft),
        Syntax::Picture => return plaintext::read(text, draft, size_line),
        Syntax::Coordinates(columns) => return coordinates::read(text, draft, columns),
        Syntax::Rows(labels) => matrix::read_rows(text, &mut draft, labels)?,
        Syntax::Brackets => {
            text.skip_while(|byte| byte.is_ascii_whitespace())?;
            if let Some(opening) = Opening::find(text.look_ahead(MAX_LINE)?) {
                opening.read_label(text, &mut draft)?;
                if opening.is_object && size_line.is_none() {
                    return json::read(text, draft);
                }
            }
            matrix::read_brackets(text, &mut draft)?
        }
    };
    if let Some(size_line) = size_line {
        size_line.check(Some([matrix.size[1] as u64, matrix.size[0] as u64]))?;
    }
    draft.finish_shaped(matrix.pattern, Some(matrix.size), Shape::default(), location)
}

/// Reads text in any format.
impl FromStr for Document {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        read(text.as_bytes())
    }
}
