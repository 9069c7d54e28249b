//! Saves files atomically, so that a failure never leaves a partly written file.

use std::fs::{self, OpenOptions};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use life_core::{Error, ErrorKind, Result};

use crate::document::{Document, Warning};
use crate::format::Format;
use crate::write::{write, write_gzip};

/// Maximum length of a chain of symbolic links. Linux has the same limit.
const MAX_LINKS: usize = 40;

/// Writes `document` to a file, and returns the warnings of [`write()`].
///
/// The format is [chosen by the file extension](Format::from_path), and defaults to RLE. The output
/// is gzip-compressed if the name ends in `.gz`.
///
/// The file is written through an [`AtomicFile`], so a failure leaves any existing file unchanged.
///
/// # Errors
/// Returns the errors of [`AtomicFile::new`] and [`AtomicFile::save`].
pub fn save(document: &Document, path: impl AsRef<Path>) -> Result<Vec<Warning>> {
    let format = Format::from_path(&path).unwrap_or(Format::Rle);
    AtomicFile::new(path)?.save(document, format)
}

/// A file that is replaced atomically: either completely or not at all.
///
/// The contents are written to a temporary file in the same folder, which is renamed over the
/// target once it is complete. If the path is a symbolic link, the link is kept and its target is
/// replaced or created. On Unix the permissions and the group are preserved, and so is the owner if
/// the user has the privilege to set it.
#[derive(Debug)]
pub struct AtomicFile {
    named: PathBuf,
    /// The path in `named`, with symbolic links resolved.
    target: PathBuf,
}

impl AtomicFile {
    /// Creates a handle for `path` and checks that the file can be written, so that a program can
    /// fail before a long computation instead of after it. Leaves nothing on disk.
    ///
    /// On most systems, the file name can be at most 247 bytes long instead of the usual 255. This
    /// is because writing uses a temporary file whose name is 8 bytes longer.
    ///
    /// # Errors
    /// Returns `Unsupported` for a folder, a device or a pipe, and `Io` if the file is read-only or
    /// cannot be created. The message starts with the path.
    pub fn new(path: impl AsRef<Path>) -> Result<Self> {
        let named = path.as_ref().to_owned();
        let target = resolve_symlinks(&named);
        let file = Self { named, target };
        file.check_writable().map_err(|error| error.context(file.named.display()))?;
        Ok(file)
    }

    /// Returns the path that was passed to [`new`](Self::new), without resolving symbolic links.
    pub fn path(&self) -> &Path {
        &self.named
    }

    /// Calls `fill` with a buffered writer, and replaces the file only if `fill` and all writes
    /// succeed.
    ///
    /// # Errors
    /// Returns any error from `fill`, or `Io` if writing fails. The path is not added to the
    /// message.
    pub fn replace<T, E: From<Error>>(
        &self,
        fill: impl FnOnce(&mut dyn Write) -> Result<T, E>,
    ) -> Result<T, E> {
        system::replace(&self.target, fill)
    }

    /// Replaces the file with `document` in the given format, gzip-compressed if the file name ends
    /// in `.gz`. Returns the warnings of [`write()`].
    ///
    /// # Errors
    /// Returns the errors of [`write()`], with the path added at the start of the message.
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
            let message = "this path names a folder; add a file name after it";
            return Err(Error::new(ErrorKind::Unsupported, message));
        }
        match fs::metadata(&self.named) {
            Ok(old) if old.is_file() => {
                // The file is replaced by a rename, which needs write permission only on the folder
                // and so would overwrite even a read-only file. Open the file to check its own
                // permission.
                OpenOptions::new().write(true).open(&self.named)?;
            }
            Ok(_) => {
                let message = "this path is not a regular file, so it cannot be replaced";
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

/// Returns `true` if `path` ends in a separator, `.` or `..`. The check uses the path's text,
/// because the methods of `Path` ignore a trailing `/` or `/.`.
fn names_a_folder(path: &Path) -> bool {
    let text = path.to_string_lossy();
    let last_part = text.rsplit(std::path::is_separator).next();
    matches!(last_part, Some("" | "." | "..")) && !text.is_empty()
}

/// Follows symbolic links from `path` and returns the final target, even if it does not exist.
fn resolve_symlinks(path: &Path) -> PathBuf {
    let mut target = path.to_owned();
    for _ in 0..MAX_LINKS {
        let Ok(next) = fs::read_link(&target) else { break };
        // A relative link is resolved against the folder that contains the link.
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

    /// Creates the temporary file that will replace `target`.
    fn create(target: &Path) -> Result<AtomicWriteFile> {
        #[cfg_attr(not(unix), expect(unused_mut))]
        let mut options = AtomicWriteFile::options();
        // `atomic_write_file` copies the owner and the group in one call. If the user may not set
        // the owner, that call fails and the group is lost too. Disable it, and let
        // `copy_ownership` handle the two separately.
        #[cfg(unix)]
        atomic_write_file::unix::OpenOptionsExt::preserve_owner(&mut options, false);
        let file = options.open(target).map_err(|error| match Error::from(error) {
            error if target.exists() => error.context(
                "cannot replace the file, because no temporary file can be created in its folder",
            ),
            error => error,
        })?;
        #[cfg(unix)]
        copy_ownership(target, &file)?;
        Ok(file)
    }

    /// Gives `file` the same owner and group as `target`, as far as the user is permitted to.
    /// Returns an error if the group cannot be kept and its members would therefore lose read
    /// access.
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

/// Stubs for targets without an operating system, such as the browser, which have no file system.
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
        Error::new(ErrorKind::Unsupported, "this platform has no file system")
    }
}
