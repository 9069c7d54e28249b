//! Stdout, and files that are replaced whole or not at all.

use std::fs::{self, OpenOptions};
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};

use life_engines::Topology;
use life_engines::io::{AtomicFile, Document, Format, Warning, write, write_gzip};
use serde_json::json;

use crate::failure::Result;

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
    File(AtomicFile),
}

impl Destination {
    /// Fails now, not after a long run, if the file cannot be written.
    pub(crate) fn new(path: Option<&Path>) -> Result<Self> {
        match path {
            None => Ok(Self::Stdout),
            Some(path) if path == Path::new("-") => Ok(Self::Stdout),
            Some(path) if is_stream(path) => Ok(Self::Stream(path.to_owned())),
            Some(path) => Ok(Self::File(AtomicFile::new(path)?)),
        }
    }

    /// Calls `fill` with the output. A file is touched only if that succeeds.
    pub(crate) fn write<T>(
        &self,
        fill: impl FnOnce(&mut dyn Write) -> life_engines::Result<T>,
    ) -> life_engines::Result<T> {
        match self {
            Self::Stdout => fill_and_flush(stdout(), fill),
            Self::Stream(path) => {
                write_stream(path, fill).map_err(|error| error.context(path.display()))
            }
            Self::File(file) => {
                file.replace(fill).map_err(|error| error.context(file.path().display()))
            }
        }
    }

    pub(crate) fn save(
        &self,
        document: &Document,
        format: Format,
    ) -> life_engines::Result<Vec<Warning>> {
        match self {
            Self::File(file) => file.save(document, format),
            Self::Stream(path) if has_extension(path, "gz") => {
                self.write(|out| write_gzip(document, format, out))
            }
            Self::Stream(_) | Self::Stdout => self.write(|out| write(document, format, out)),
        }
    }
}

fn is_stream(path: &Path) -> bool {
    const DESCRIPTORS: [&str; 4] = ["/dev/stdout", "/dev/stderr", "/dev/fd", "/proc"];
    let is_descriptor = DESCRIPTORS.iter().any(|start| path.starts_with(start));
    let is_special = fs::metadata(path).is_ok_and(|found| !found.is_file() && !found.is_dir());
    is_descriptor || is_special
}

fn write_stream<T>(
    path: &Path,
    fill: impl FnOnce(&mut dyn Write) -> life_engines::Result<T>,
) -> life_engines::Result<T> {
    let stream = OpenOptions::new().append(true).open(path)?;
    fill_and_flush(BufWriter::new(QuietPipe(stream)), fill)
}

fn fill_and_flush<T>(
    mut out: impl Write,
    fill: impl FnOnce(&mut dyn Write) -> life_engines::Result<T>,
) -> life_engines::Result<T> {
    let value = fill(&mut out)?;
    out.flush()?;
    Ok(value)
}

pub(crate) fn has_extension(path: &Path, extension: &str) -> bool {
    path.extension().is_some_and(|own| own.eq_ignore_ascii_case(extension))
}

/// The universe in the terms of `--size` and `--edges`.
pub(crate) fn universe_json(topology: Topology) -> serde_json::Value {
    match topology {
        Topology::Board { width, height, edges } => {
            json!({ "edges": edges.to_string(), "width": width, "height": height })
        }
        Topology::Plane => json!({ "edges": "none", "width": null, "height": null }),
        _ => serde_json::Value::Null,
    }
}
