//! Stdout, and files that are replaced whole or not at all.

use std::fs::{self, OpenOptions};
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};

use atomic_write_file::AtomicWriteFile;
use life_engines::io::{Document, Format, Warning, write, write_gzip};

use crate::failure::{Failure, Result};

/// Buffered stdout, which must be flushed. A closed pipe ends the program quietly.
pub(crate) fn stdout() -> impl Write {
    BufWriter::new(QuietPipe(io::stdout().lock()))
}

pub(crate) fn print(text: impl std::fmt::Display) -> Result {
    let mut out = stdout();
    write!(out, "{text}")?;
    Ok(out.flush()?)
}

struct QuietPipe<W>(W);

fn exit_if_closed(error: &io::Error) {
    if error.kind() == io::ErrorKind::BrokenPipe {
        std::process::exit(0);
    }
}

impl<W: Write> Write for QuietPipe<W> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.0.write(bytes).inspect_err(exit_if_closed)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.0.flush().inspect_err(exit_if_closed)
    }
}

/// Where a result goes.
pub(crate) enum Destination {
    Stdout,
    /// A device or a pipe, which cannot be replaced.
    Stream(PathBuf),
    File {
        named: PathBuf,
        target: PathBuf,
    },
}

impl Destination {
    /// Fails now, not after a long run, if the file cannot be written.
    pub(crate) fn new(path: Option<&Path>) -> Result<Self> {
        let Some(path) = path.filter(|path| *path != Path::new("-")) else {
            return Ok(Self::Stdout);
        };
        let in_path =
            |error: io::Error| Failure::error(format_args!("{}: {error}", path.display()));
        let kind = fs::metadata(path).map(|metadata| metadata.file_type()).ok();
        let is_descriptor = ["/dev/stdout", "/dev/stderr", "/dev/fd", "/proc"]
            .iter()
            .any(|start| path.starts_with(start));
        if is_descriptor || kind.is_some_and(|kind| !kind.is_file() && !kind.is_dir()) {
            return Ok(Self::Stream(path.to_owned()));
        }
        if kind.is_some() {
            OpenOptions::new().write(true).open(path).map_err(in_path)?;
        }
        let target = behind_links(path);
        AtomicWriteFile::open(&target).and_then(AtomicWriteFile::discard).map_err(in_path)?;
        Ok(Self::File { named: path.to_owned(), target })
    }

    /// Calls `fill` with the output. A file is touched only if that succeeds.
    pub(crate) fn write<T>(&self, fill: impl FnOnce(&mut dyn Write) -> Result<T>) -> Result<T> {
        fn flushed<T>(
            mut out: impl Write,
            fill: impl FnOnce(&mut dyn Write) -> Result<T>,
        ) -> Result<T> {
            let value = fill(&mut out)?;
            out.flush()?;
            Ok(value)
        }
        let (path, result) = match self {
            Self::Stdout => return flushed(stdout(), fill),
            Self::Stream(path) => {
                let stream = OpenOptions::new().append(true).open(path).map_err(Failure::from);
                (path, stream.and_then(|stream| flushed(BufWriter::new(QuietPipe(stream)), fill)))
            }
            Self::File { named, target } => {
                let replace = || {
                    let mut file = AtomicWriteFile::open(target)?;
                    let value = flushed(BufWriter::new(&mut file), fill)?;
                    file.commit()?;
                    Ok(value)
                };
                (named, replace())
            }
        };
        result.map_err(|failure| match failure {
            Failure::Error(message) => {
                Failure::error(format_args!("{}: {message}", path.display()))
            }
            other => other,
        })
    }

    pub(crate) fn save(&self, document: &Document, format: Format) -> Result<Vec<Warning>> {
        let is_gzip = match self {
            Self::Stream(path) | Self::File { named: path, .. } => has_extension(path, "gz"),
            Self::Stdout => false,
        };
        self.write(|out| {
            Ok(if is_gzip {
                write_gzip(document, format, out)
            } else {
                write(document, format, out)
            }?)
        })
    }
}

pub(crate) fn has_extension(path: &Path, extension: &str) -> bool {
    path.extension().is_some_and(|own| own.eq_ignore_ascii_case(extension))
}

/// The file that a symbolic link leads to, whether or not it exists, so that the link is kept.
fn behind_links(path: &Path) -> PathBuf {
    let follow = |link: &PathBuf| Some(link.parent()?.join(fs::read_link(link).ok()?));
    std::iter::successors(Some(path.to_owned()), follow).take(40).last().unwrap_or_default()
}
