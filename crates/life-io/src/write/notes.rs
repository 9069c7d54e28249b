use life_core::Result;

use super::sink::Sink;
use crate::document::Document;

/// What a format puts in front of each kind of note.
pub(super) struct Prefixes {
    name: &'static str,
    author: &'static str,
    comment: &'static str,
}

pub(super) const RLE: Prefixes = Prefixes { name: "#N", author: "#O", comment: "#C" };
pub(super) const LIFE_105: Prefixes = Prefixes { name: "#D", author: "#D", comment: "#D" };
pub(super) const PLAINTEXT: Prefixes =
    Prefixes { name: "!Name:", author: "!Author:", comment: "!" };

/// Writes the name, the author and the comments.
pub(super) fn write(document: &Document, prefixes: &Prefixes, sink: &mut Sink<'_>) -> Result<()> {
    let mut line = |prefix: &str, text: &str| sink.line(format!("{prefix} {text}").trim_end());
    if let Some(name) = &document.name {
        line(prefixes.name, name)?;
    }
    if let Some(author) = &document.author {
        line(prefixes.author, author)?;
    }
    for comment in &document.comments {
        line(prefixes.comment, comment)?;
    }
    Ok(())
}
