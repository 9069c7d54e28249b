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
        // The argument was taken to be a pattern's name or text, not a file. If it is not valid as
        // either, it may be a mistyped path, so add "no such file" to the error.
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
    // The file could not be read as a pattern. If it holds the saved results of a search instead,
    // say so. That check reads the file a second time, which is possible for a regular file but not
    // for a pipe.
    if !path.is_file() || error.kind() != ErrorKind::InvalidInput || Search::open(path).is_err() {
        return error.into();
    }
    Failure::error(format_args!(
        "{}: this file holds search results, not a pattern; draw it with `life render -o sheet.svg`",
        path.display()
    ))
}
