//! Writes a document's name, author and comments, with the line prefixes of each format.

use life_core::Result;

use super::sink::Sink;
use crate::document::Document;

/// The line prefixes that a format uses for the name, the author and comments.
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
    write_name_and_author(document, prefixes, sink)?;
    write_comments(document, prefixes, sink)
}

pub(super) fn write_name_and_author(
    document: &Document,
    prefixes: &Prefixes,
    sink: &mut Sink<'_>,
) -> Result<()> {
    if let Some(name) = &document.name {
        write_line(prefixes.name, name, sink)?;
    }
    if let Some(author) = &document.author {
        write_line(prefixes.author, author, sink)?;
    }
    Ok(())
}

pub(super) fn write_comments(
    document: &Document,
    prefixes: &Prefixes,
    sink: &mut Sink<'_>,
) -> Result<()> {
    document.comments.iter().try_for_each(|comment| write_line(prefixes.comment, comment, sink))
}

fn write_line(prefix: &str, text: &str, sink: &mut Sink<'_>) -> Result<()> {
    sink.line(format!("{prefix} {text}").trim_end())
}
