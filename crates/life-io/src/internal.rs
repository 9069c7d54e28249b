//! Items for the other crates of this project. They are not part of the public API, and may
//! change in any release.

use life_core::{Rect, Rule};

use crate::document::Document;
use crate::format::Format;
pub use crate::read::decode_text;

/// The caller's settings, which win over the file's.
#[derive(Clone, Debug)]
pub struct Options {
    /// The rule to run, in place of the file's.
    pub rule: Option<Rule>,
    /// For how many generations the pattern will be run, if that is known.
    pub generations: Option<u64>,
    /// Whether the caller will replace the file's grid.
    pub grid_is_optional: bool,
    /// Whether the caller has chosen what lies beyond the cells.
    pub edges_are_given: bool,
    /// The most bytes that reading may take.
    pub memory_limit: u64,
}

/// On the plane, the rectangle that the cells were drawn in, with its dead margins.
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
