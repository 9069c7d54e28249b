//! Saves to a path, without ever leaving half a file there.

use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};

use life_core::{Error, ErrorKind, Result};

use super::{write, write_gzip};
use crate::{Document, Format, Warning};

/// Writes `document` to a file, in the [format that its name asks for](Format::from_path) or else
/// as RLE, and packed if the name ends in `.gz`. Returns the warnings of [`write()`].
///
/// The text goes to a new file in the same folder, which takes the name once it is whole. So a
/// failure leaves an older file as it was.
///
/// # Errors
/// As for [`write()`], with the path in front, and `Unsupported` for a folder, a device or a pipe.
pub fn save(document: &Document, path: impl AsRef<Path>) -> Result<Vec<Warning>> {
    let path = path.as_ref();
    let format = Format::from_path(path).unwrap_or(Format::Rle);
    let is_gzip = path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("gz"));
    let fill = |file: &File| {
        if is_gzip { write_gzip(document, format, file) } else { write(document, format, file) }
    };
    replace(path, fill).map_err(|error| error.context(path.display()))
}

fn replace<T>(path: &Path, fill: impl FnOnce(&File) -> Result<T>) -> Result<T> {
    // A symbolic link stays, and the file behind it is replaced.
    let target = fs::canonicalize(path).unwrap_or_else(|_| path.to_owned());
    let old = fs::metadata(&target).ok();
    if old.as_ref().is_some_and(|old| !old.is_file()) {
        return Err(Error::new(ErrorKind::Unsupported, "only a regular file can be replaced"));
    }
    let (draft, file) = create_beside(&target)?;
    let finish = || {
        old.map_or(Ok(()), |old| file.set_permissions(old.permissions()))?;
        let value = fill(&file)?;
        file.sync_all()?;
        drop(file);
        fs::rename(&draft, &target)?;
        Ok(value)
    };
    finish().inspect_err(|_| drop(fs::remove_file(&draft)))
}

fn create_beside(target: &Path) -> io::Result<(PathBuf, File)> {
    let mut number = 0u64;
    loop {
        let draft = target.with_file_name(format!(".life-{number}.tmp"));
        match File::create_new(&draft) {
            Err(error) if error.kind() == io::ErrorKind::AlreadyExists => number += 1,
            result => return Ok((draft, result?)),
        }
    }
}
