//! Files that keep a state to resume from.

use std::fs;
use std::path::{Path, PathBuf};

use life_engines::ErrorKind;
use life_engines::io::{Document, Format, write};

use crate::failure::Result;
use crate::output::{Destination, has_extension};

/// Saves `document` beside `like`, in a format that loses nothing, under a new name that gives the
/// generation.
pub(crate) fn save_beside(like: &Path, document: &Document) -> Result<PathBuf> {
    let stem = if has_extension(like, "gz") { like.with_extension("") } else { like.to_owned() };
    let stem = stem.file_stem().unwrap_or_default().to_string_lossy();
    // With no room to write to, only an early refusal gives another kind of error.
    let is_too_large =
        write(document, Format::Rle, &mut [][..]).is_err_and(|error| error.kind() != ErrorKind::Io);
    let wants_tree =
        [Format::from_path(like), document.format()].contains(&Some(Format::Macrocell));
    let format = if is_too_large || wants_tree { Format::Macrocell } else { Format::Rle };

    let gzip = if has_extension(like, "gz") { ".gz" } else { "" };
    let name = |copy: String| {
        like.with_file_name(format!("{stem}.gen{}{copy}.{format}{gzip}", document.generation()))
    };
    let mut names =
        std::iter::once(String::new()).chain((2..).map(|copy| format!("-{copy}"))).map(name);
    let path = names.find(|path| fs::symlink_metadata(path).is_err()).unwrap_or_default();
    Destination::new(Some(&path))?.save(document, format)?;
    Ok(path)
}
