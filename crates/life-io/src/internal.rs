//! Items for the other crates of this project. They are not part of the public API, and may
//! change in any release.

use life_core::{Rect, Rule};

use crate::document::Document;
use crate::format::Format;
pub use crate::read::decode_text;

/// Reader settings from the caller, which take precedence over those in the file.
#[derive(Clone, Debug)]
pub struct Options {
    /// Rule to use instead of the file's rule.
    pub rule: Option<Rule>,
    /// Number of generations for which the pattern will be run, if known. The reader can then
    /// accept unsupported wall cells that are too far from the live cells to affect the run.
    pub generations: Option<u64>,
    /// Whether the caller will replace the topology (board or plane) that the file specifies. If
    /// so, an unsupported topology in the file is not an error.
    pub grid_is_optional: bool,
    /// Whether the caller has chosen the edge behaviour explicitly. If not, the reader may refuse a
    /// file whose edges would behave differently here than in the Golly simulator.
    pub edges_are_given: bool,
    /// Maximum number of bytes of memory that reading may use.
    pub memory_limit: u64,
}

/// Returns the rectangle covered by the rows of a pattern that was drawn as text, including dead
/// margins. Returns `None` for other documents, or if the rows do not form a rectangle.
pub fn picture(document: &Document) -> Option<Rect> {
    document.picture
}

/// Returns whether the document was read from a 0/1 matrix.
pub fn is_matrix(document: &Document) -> bool {
    matches!(document.format, Some(Format::Json | Format::Csv)) && !document.is_cell_list
}

/// Returns whether the document was read from a file that names its rule.
pub fn has_stated_rule(document: &Document) -> bool {
    document.has_stated_rule
}
