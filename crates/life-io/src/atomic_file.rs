//! Saves to a path, without ever leaving half a file there.

use std::fs::{self, OpenOptions};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use life_core::{Error, ErrorKind, Result};

use crate::document::{Document, Warning};
use crate::format::Format;
use crate::write::{write, write_gzip};

/// The longest chain of symbolic links that Linux follows.
const MAX_LINKS: usize = 40;

/// Writes `document` to a file, in the [format that its name asks for](Format::from_path) or else
/// as RLE, and packed if the name ends in `.gz`. Returns the warnings of [`write()`].
///
/// The file is an [`AtomicFile`], so a failure leaves an older file as it was.
///
/// # Errors
/// As for [`AtomicFile::new`] and [`AtomicFile::save`].
pub fn save(document: &Document, path: impl AsRef<Path>) -> Result<Vec<Warning>> {
    let format = Format::from_path(&path).unwrap_or(Format::Rle);
    AtomicFile::new(path)?.save(document, format)
}

/// A file that is replaced whole or not at all.
///
/// The text goes to a new file in the same folder, which takes the name once it is whole. A
/// symbolic link stays, and the file behind it is replaced or created. On Unix the permissions and
/// the group are kept, and so is the owner if the user has the privilege to change it.
#[derive(Debug)]
pub struct AtomicFile {
    named: PathBuf,
    /// The same file, behind any symbolic links.
    target: PathBuf,
}

impl AtomicFile {
    /// Checks that the file can be written, so that a program can fail before its work and not
    /// after it. Nothing is left on disk.
    ///
    /// # Errors
    /// With the path in front: `Unsupported` for a folder, a device or a pipe, and `Io` if the file
    /// is read-only or cannot be created. The new file's name is 8 bytes longer at first, so on most
    /// systems a name may have 247.
    pub fn new(path: impl AsRef<Path>) -> Result<Self> {
        let named = path.as_ref().to_owned();
        let target = behind_links(&named);
        let file = Self { named, target };
        file.check_writable().map_err(|error| error.context(file.named.display()))?;
        Ok(file)
    }

    /// The path, as it was given.
    pub fn path(&self) -> &Path {
        &self.named
    }

    /// Calls `fill` with a buffered writer, and replaces the file only if all goes well.
    ///
    /// # Errors
    /// Those of `fill`, and `Io`. The path is not added to them.
    pub fn replace<T, E: From<Error>>(
        &self,
        fill: impl FnOnce(&mut dyn Write) -> Result<T, E>,
    ) -> Result<T, E> {
        system::replace(&self.target, fill)
    }

    /// Replaces the file with `document`, packed if the name ends in `.gz`. Returns the warnings of
    /// [`write()`].
    ///
    /// # Errors
    /// As for [`write()`], with the path in front.
    pub fn save(&self, document: &Document, format: Format) -> Result<Vec<Warning>> {
        let extension = self.named.extension().unwrap_or_default();
        let saved = if extension.eq_ignore_ascii_case("gz") {
            self.replace(|output| write_gzip(document, format, output))
        } else {
            self.replace(|output| write(document, format, output))
        };
        saved.map_err(|error| error.context(self.named.display()))
    }

    fn check_writable(&self) -> Result<()> {
        if names_a_folder(&self.named) || names_a_folder(&self.target) {
            let message = "this names a folder; add a file's name after it";
            return Err(Error::new(ErrorKind::Unsupported, message));
        }
        match fs::metadata(&self.named) {
            Ok(old) if old.is_file() => {
                // Renaming asks only the folder's permission, and would replace a read-only file.
                OpenOptions::new().write(true).open(&self.named)?;
            }
            Ok(_) => {
                let message = "only a regular file can be replaced";
                return Err(Error::new(ErrorKind::Unsupported, message));
            }
            Err(error)
                if matches!(error.kind(), io::ErrorKind::NotFound | io::ErrorKind::Unsupported) => {
            }
            Err(error) => return Err(error.into()),
        }
        system::try_creating(&self.target)
    }
}

/// `Path` itself overlooks a last `/` or `/.`.
fn names_a_folder(path: &Path) -> bool {
    let text = path.to_string_lossy();
    let last_part = text.rsplit(std::path::is_separator).next();
    matches!(last_part, Some("" | "." | "..")) && !text.is_empty()
}

/// The file that a symbolic link leads to, whether or not it exists.
fn behind_links(path: &Path) -> PathBuf {
    let mut target = path.to_owned();
    for _ in 0..MAX_LINKS {
        let Ok(next) = fs::read_link(&target) else { break };
        // A relative link starts from its own folder.
        target.pop();
        target.push(next);
    }
    target
}

#[cfg(not(target_os = "unknown"))]
mod system {
    use std::io::{BufWriter, Write};
    use std::path::Path;

    use atomic_write_file::AtomicWriteFile;
    use life_core::{Error, Result};

    pub(super) fn try_creating(target: &Path) -> Result<()> {
        Ok(create(target)?.discard()?)
    }

    /// Creates the file that will replace `target`.
    fn create(target: &Path) -> Result<AtomicWriteFile> {
        #[cfg_attr(not(unix), expect(unused_mut))]
        let mut options = AtomicWriteFile::options();
        // The library changes the owner and the group together, so it loses both without privileges.
        #[cfg(unix)]
        atomic_write_file::unix::OpenOptionsExt::preserve_owner(&mut options, false);
        let file = options.open(target).map_err(|error| match Error::from(error) {
            error if target.exists() => {
                error.context("a file is replaced by a new one, and its folder takes no new file")
            }
            error => error,
        })?;
        #[cfg(unix)]
        copy_ownership(target, &file)?;
        Ok(file)
    }

    /// Keeps the owner if the user has the privilege, and the group if the user belongs to it.
    #[cfg(unix)]
    fn copy_ownership(target: &Path, file: &std::fs::File) -> Result<()> {
        use std::io;
        use std::os::unix::fs::{MetadataExt, fchown};

        const GROUP_READS: u32 = 0o040;
        const OTHERS_READ: u32 = 0o004;

        let Ok(old) = target.metadata() else { return Ok(()) };
        let keeps_group = fchown(file, Some(old.uid()), Some(old.gid())).is_ok()
            || fchown(file, None, Some(old.gid())).is_ok()
            || file.metadata()?.gid() == old.gid();
        if !keeps_group && old.mode() & (GROUP_READS | OTHERS_READ) == GROUP_READS {
            let cause = "you are not in this file's group, whose members could not read its \
                         replacement; save under another name";
            return Err(io::Error::new(io::ErrorKind::PermissionDenied, cause).into());
        }
        Ok(())
    }

    pub(super) fn replace<T, E: From<Error>>(
        target: &Path,
        fill: impl FnOnce(&mut dyn Write) -> Result<T, E>,
    ) -> Result<T, E> {
        let mut output = BufWriter::new(create(target)?);
        let value = fill(&mut output)?;
        let file = output.into_inner().map_err(|error| Error::from(error.into_error()))?;
        file.commit().map_err(Error::from)?;
        Ok(value)
    }
}

/// A target with no operating system, such as a browser, has no files.
#[cfg(target_os = "unknown")]
mod system {
    use std::io::Write;
    use std::path::Path;

    use life_core::{Error, ErrorKind, Result};

    pub(super) fn try_creating(_target: &Path) -> Result<()> {
        Err(no_files())
    }

    pub(super) fn replace<T, E: From<Error>>(
        _target: &Path,
        _fill: impl FnOnce(&mut dyn Write) -> Result<T, E>,
    ) -> Result<T, E> {
        Err(no_files().into())
    }

    fn no_files() -> Error {
        Error::new(ErrorKind::Unsupported, "this platform has no files")
    }
}
