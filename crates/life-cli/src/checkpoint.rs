//! Files that keep a state to resume from.

use std::fs;
use std::path::{Path, PathBuf};

use life_engines::io::{AtomicFile, Document, Format, write};
use life_engines::{ErrorKind, Result};

use crate::output::has_extension;

/// Leaves room for the generation within the 255 bytes that a file name may have.
const MAX_STEM_BYTES: usize = 200;

/// Saves `document` beside `like`, in a format that loses nothing, under a new name that gives the
/// generation.
pub(crate) fn save_beside(like: &Path, document: &Document) -> Result<PathBuf> {
    let format = lossless_format(like, document);
    let path = free_name(like, document.generation(), format);
    AtomicFile::new(&path)?.save(document, format)?;
    Ok(path)
}

fn lossless_format(like: &Path, document: &Document) -> Format {
    let wants_tree = Format::from_path(like) == Some(Format::Macrocell)
        || document.format() == Some(Format::Macrocell);
    // Writing into an empty buffer fails with `Io`, unless RLE refuses the document before that.
    let is_too_large =
        write(document, Format::Rle, &mut [][..]).is_err_and(|error| error.kind() != ErrorKind::Io);
    if wants_tree || is_too_large { Format::Macrocell } else { Format::Rle }
}

/// Such as `out.gen1234.rle`, or `out.gen1234-2.rle` if that is taken.
fn free_name(like: &Path, generation: u64, format: Format) -> PathBuf {
    let is_gzip = has_extension(like, "gz");
    let unpacked = if is_gzip { like.with_extension("") } else { like.to_owned() };
    let mut stem = unpacked.file_stem().unwrap_or_default().to_string_lossy().into_owned();
    while stem.len() > MAX_STEM_BYTES {
        stem.pop();
    }
    let gzip = if is_gzip { ".gz" } else { "" };

    let mut path = like.with_file_name(format!("{stem}.gen{generation}.{format}{gzip}"));
    let mut copy = 1;
    while fs::symlink_metadata(&path).is_ok() {
        copy += 1;
        path = like.with_file_name(format!("{stem}.gen{generation}-{copy}.{format}{gzip}"));
    }
    path
}
