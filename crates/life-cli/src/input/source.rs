//! Finds out what INPUT names, and reads it.

use std::io;
use std::path::Path;

use life_engines::census::Search;
use life_engines::io::{Document, Format, Reader, named};
use life_engines::{Error, ErrorKind};

use crate::failure::{Failure, Result, warn};

/// Reads stdin, a file, a built-in pattern, a soup or an apgcode. A file wins over a name.
pub(super) fn open(source: &Path, reader: &Reader) -> Result<Document> {
    let name = source.to_string_lossy();
    let is_stdin = name == "-";
    let document = if is_stdin {
        reader.read(io::stdin().lock()).map_err(|error| error.context("stdin"))?
    } else if source.exists() && !source.is_dir() {
        reader.open(source).map_err(|error| refusal(source, error))?
    } else if let Ok(built_in) = named(&name) {
        built_in
    } else if name.starts_with("soup:") {
        Document::new(life_engines::census::soup(&name)?).with_name(&name)
    } else if source.is_dir() {
        // The system says why a folder cannot be read.
        reader.open(source)?
    } else {
        apgcode(&name, reader)?
    };
    let name = if is_stdin { "stdin" } else { &name };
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

/// Reads `name` as an apgcode, which is tried after everything else.
fn apgcode(name: &str, reader: &Reader) -> Result<Document> {
    let looks_like_one =
        name.contains('_') && !name.contains(['.', '/']) && name.starts_with(['x', 'y', 'o', 'z']);
    if name.starts_with("yl") && looks_like_one || name.starts_with("zz_") {
        let advice = "give the soup that made it, as soup:SYMMETRY:ID";
        return Err(Failure::error(format_args!(
            "{name}: a code for growth holds no cells; {advice}"
        )));
    }
    match reader.read(name.as_bytes()) {
        Ok(document) if document.format() == Some(Format::Apgcode) => Ok(document),
        Err(error) if looks_like_one && error.kind() == ErrorKind::Unsupported => {
            Err(error.context(name).into())
        }
        Err(error) if looks_like_one => {
            Err(error.context(format_args!("{name}: no such file, and not a valid apgcode")).into())
        }
        _ if name.starts_with('[') => Err(Failure::error(format_args!(
            "{name}: no such file; to give a matrix as text, pipe it to `-`"
        ))),
        _ => Err(Failure::error(format_args!(
            "{name}: no such file, and no built-in pattern of that name (see `life patterns`); a search's soup is soup:SYMMETRY:ID"
        ))),
    }
}
