//! Saves checkpoints: pattern files from which a run can be resumed.

use std::fs;
use std::path::{Path, PathBuf};

use life_engines::io::{AtomicFile, Document, Format, write};
use life_engines::{ErrorKind, Result};

use crate::output::has_extension;

/// Maximum length of a checkpoint's file stem, so that the generation and the extension still fit
/// within the 255-byte limit on file names.
const MAX_STEM_BYTES: usize = 200;

/// Saves `document` in a lossless format in the same directory as `base_path`, and returns the path
/// of the new file. The file is named after `base_path` and the document's generation.
pub(crate) fn save_beside(base_path: &Path, document: &Document) -> Result<PathBuf> {
    let format = lossless_format(base_path, document);
    let path = unused_path(base_path, document.generation(), format);
    AtomicFile::new(&path)?.save(document, format)?;
    Ok(path)
}

fn lossless_format(base_path: &Path, document: &Document) -> Format {
    let prefers_macrocell = Format::from_path(base_path) == Some(Format::Macrocell)
        || document.format() == Some(Format::Macrocell);
    // Test whether the document can be written as RLE, by writing it to a zero-length buffer. The
    // writer validates before it writes, so an `Io` error means that the document passed
    // validation. Any other error means that it was rejected.
    let is_too_large =
        write(document, Format::Rle, &mut [][..]).is_err_and(|error| error.kind() != ErrorKind::Io);
    if prefers_macrocell || is_too_large { Format::Macrocell } else { Format::Rle }
}

/// Returns an unused path such as `out.gen1234.rle`, or `out.gen1234-2.rle` if that file exists.
fn unused_path(base_path: &Path, generation: u64, format: Format) -> PathBuf {
    let is_gzip = has_extension(base_path, "gz");
    let without_gz = if is_gzip { base_path.with_extension("") } else { base_path.to_owned() };
    let mut stem = without_gz.file_stem().unwrap_or_default().to_string_lossy().into_owned();
    while stem.len() > MAX_STEM_BYTES {
        stem.pop();
    }
    let gzip = if is_gzip { ".gz" } else { "" };

    let mut path = base_path.with_file_name(format!("{stem}.gen{generation}.{format}{gzip}"));
    let mut copy = 1;
    while fs::symlink_metadata(&path).is_ok() {
        copy += 1;
        path = base_path.with_file_name(format!("{stem}.gen{generation}-{copy}.{format}{gzip}"));
    }
    path
}
