//! Reads the pattern named by the INPUT argument.

use std::io;
use std::path::Path;

use life_engines::census::Search;
use life_engines::io::Document;
use life_engines::{Error, ErrorKind};
use life_frontend::{Overrides, Source};

use crate::failure::{Failure, Result, warn};

pub(super) fn open(input: &Path, overrides: &Overrides) -> Result<Document> {
    let is_stdin = input == Path::new("-");
    let name = if is_stdin { "stdin".into() } else { input.to_string_lossy() };
    let document = match input.to_str().map_or(Source::File(input), Source::of) {
        _ if is_stdin => {
            overrides.read(io::stdin().lock()).map_err(|error| error.context("stdin"))?
        }
        file @ Source::File(_) => {
            overrides.open(file).map_err(|error| explain_open_error(input, error))?
        }
        // A mistyped path is parsed as a name or as pattern text, so also say that no such file
        // exists.
        other => overrides
            .open(other)
            .map_err(|error| error.context(format_args!("{name}: no such file")))?,
    };
    for warning in document.warnings() {
        warn(format_args!("{name}: {warning}"));
    }
    Ok(document)
}

fn explain_open_error(path: &Path, error: Error) -> Failure {
    // Check whether the file holds search results. This reads the file a second time, which is only
    // possible for a regular file, not a pipe.
    if !path.is_file() || error.kind() != ErrorKind::InvalidInput || Search::open(path).is_err() {
        return error.into();
    }
    Failure::error(format_args!(
        "{}: this is a search file, not a pattern; draw it with `life render -o sheet.svg`",
        path.display()
    ))
}
