//! Reads INPUT.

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
        file @ Source::File(_) => overrides.open(file).map_err(|error| refusal(input, error))?,
        // A mistyped path can look like anything.
        other => overrides
            .open(other)
            .map_err(|error| error.context(format_args!("{name}: no such file")))?,
    };
    for warning in document.warnings() {
        warn(format_args!("{name}: {warning}"));
    }
    Ok(document)
}

fn refusal(path: &Path, error: Error) -> Failure {
    // A pipe cannot be read again.
    if !path.is_file() || error.kind() != ErrorKind::InvalidInput || Search::open(path).is_err() {
        return error.into();
    }
    Failure::error(format_args!(
        "{}: this is a search, not a pattern; `life render` draws its objects with -o sheet.svg",
        path.display()
    ))
}
