//! The way in: unwraps a stream, tells its format, and hands it to that format's reader.

use std::fs::File;
use std::io::Read;
use std::path::Path;
use std::str::FromStr;

use life_core::{Config, Error, Result, Rule};

use super::decode::io_error;
use super::draft::Draft;
use super::text::Text;
use super::{apgcode, decode, detect, life, macrocell, matrix, plaintext, rle};
use crate::document::Document;
use crate::format::Format;
use crate::internal::Options;

/// Reads a document in any format from a stream.
///
/// # Errors
/// As for [`Reader::read`].
pub fn read(input: impl Read) -> Result<Document> {
    Reader::new().read(input)
}

/// Reads a document in any format from a file.
///
/// # Errors
/// As for [`Reader::open`].
pub fn open(path: impl AsRef<Path>) -> Result<Document> {
    Reader::new().open(path)
}

/// [`read`] and [`open`] with options, for a caller whose own settings win over the file's.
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
    /// A reader that takes the file at its word, for patterns of up to 4 GiB.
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

    /// Uses `rule` in place of the file's, which then need not be supported.
    ///
    /// LifeHistory's walls are then read as dead cells, and an apgcode need not behave as its
    /// prefix says. Without a rule, both are refused.
    #[must_use]
    pub fn with_rule(self, rule: Rule) -> Self {
        Self { options: Options { rule: Some(rule), ..self.options } }
    }

    /// For a caller who chooses the universe, with [`Document::placed_on`]. If the file's grid is
    /// unsupported or too small, the pattern is put on the plane, whole and with a warning.
    ///
    /// This also reads Golly's files for a rule with B0 that are not on a torus. Until one of the
    /// plane is placed on a board, its pattern is the cells that differ from its background.
    #[must_use]
    pub fn with_optional_grid(self) -> Self {
        Self { options: Options { grid_is_optional: true, edges_are_given: true, ..self.options } }
    }

    /// Refuses a pattern that takes more than `bytes` while it is read.
    #[must_use]
    pub fn with_memory_limit(self, bytes: u64) -> Self {
        Self { options: Options { memory_limit: bytes, ..self.options } }
    }

    /// Reads a stream to its end, in time and memory linear in its length.
    ///
    /// # Errors
    /// `InvalidInput`, `Unsupported`, `OutOfRange`, `MemoryLimit` or `Io`, with the line, the
    /// column and the cause.
    pub fn read(&self, mut input: impl Read) -> Result<Document> {
        let mut text = Text::new(decode::decode(&mut input)?);
        let layout = detect::detect(&mut text)?;
        let mut draft = Draft::new(&self.options);
        if layout.format != Format::Rle {
            draft.read_preamble(&mut text, layout.start)?;
        }
        if layout.size_line.is_some() || layout.labels.is_some() {
            text.skip_blank_lines()?;
            text.take_line()?;
            text.skip_blank_lines()?;
        }
        let document = match layout.format {
            Format::Rle => rle::read(&mut text, draft, layout.start),
            Format::Macrocell => macrocell::read(&mut text, draft),
            Format::Life105 | Format::Life106 => life::read(&mut text, draft),
            Format::Plaintext => plaintext::read(&mut text, draft),
            Format::Apgcode => apgcode::read(&mut text, draft),
            Format::Json | Format::Csv => {
                matrix::read(&mut text, draft, layout.format == Format::Json, layout.labels)
            }
        }?;
        if let Some(size_line) = layout.size_line {
            size_line.check(&document)?;
        }
        // A cut-off or damaged gzip stream shows only at its end.
        text.skip_to_end()?;
        Ok(Document { format: Some(layout.format), ..document })
    }

    /// Reads a file.
    ///
    /// # Errors
    /// As for [`read`](Self::read), with the path in front.
    pub fn open(&self, path: impl AsRef<Path>) -> Result<Document> {
        let path = path.as_ref();
        let result = File::open(path).map_err(io_error).and_then(|file| self.read(file));
        result.map_err(|error| error.context(path.display()))
    }
}

/// Reads text in any format.
impl FromStr for Document {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        read(text.as_bytes())
    }
}
