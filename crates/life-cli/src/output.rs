//! Writes results to stdout, to streams, or to files that are replaced atomically.

use std::fs::{self, OpenOptions};
use std::io::{self, BufWriter, IsTerminal, Write};
use std::path::{Path, PathBuf};

use life_engines::io::{AtomicFile, Document, Format, Warning, write, write_gzip};
use life_engines::{Error, Topology};
use life_frontend::{apgcode_of, printable};
use serde_json::json;

use crate::failure::{Result, warn};
use crate::interrupts::Interrupts;

/// Returns a buffered writer to stdout, which the caller must flush. On a broken pipe, the writer
/// exits the program with status 0 and no message.
pub(crate) fn stdout() -> impl Write {
    BufWriter::new(QuietPipe(io::stdout().lock()))
}

pub(crate) fn print(text: impl std::fmt::Display) -> Result {
    let mut out = stdout();
    write!(out, "{text}")?;
    Ok(out.flush()?)
}

/// Prints `value` as indented JSON. Also escapes the control characters that JSON allows in strings
/// but that a terminal could interpret.
pub(crate) fn print_json(value: &serde_json::Value) -> Result {
    let mut text = String::new();
    for c in format!("{value:#}\n").chars() {
        if c.is_ascii() && c != '\x7f' || printable(&c.to_string()).starts_with(c) {
            text.push(c);
        } else {
            text += &format!("\\u{:04x}", u32::from(c));
        }
    }
    print(text)
}

pub(crate) fn wants_colour() -> bool {
    std::env::var_os("NO_COLOR").is_none_or(|value| value.is_empty())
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

/// The destination of a command's output.
pub(crate) enum Destination {
    Stdout,
    /// A device or a pipe, which is written directly because it cannot be replaced atomically.
    Stream(PathBuf),
    File(AtomicFile),
}

impl Destination {
    /// Creates the destination for `path`, where `None` and `-` mean stdout. Checks that a file is
    /// writable, so that a bad path fails before a long run rather than after it.
    pub(crate) fn new(path: Option<&Path>) -> Result<Self> {
        match path {
            None => Ok(Self::Stdout),
            Some(path) if path == Path::new("-") => Ok(Self::Stdout),
            Some(path) if is_stream(path) => Ok(Self::Stream(path.to_owned())),
            Some(path) => Ok(Self::File(AtomicFile::new(path)?)),
        }
    }

    /// Calls `fill` with a writer to the destination. A regular file is replaced only if `fill`
    /// succeeds.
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

    /// Writes `document` in `format`. Stops with an `Interrupted` error as soon as a signal
    /// arrives.
    pub(crate) fn save(
        &self,
        document: &Document,
        format: Format,
        interrupts: &Interrupts,
    ) -> life_engines::Result<Vec<Warning>> {
        let is_gzip = match self {
            Self::Stdout => false,
            Self::Stream(path) => has_extension(path, "gz"),
            Self::File(file) => has_extension(file.path(), "gz"),
        };
        let for_the_terminal;
        let mut document = document;
        if matches!(self, Self::Stdout) && io::stdout().is_terminal() {
            for_the_terminal = with_printable_metadata(document);
            document = &for_the_terminal;
        }
        let saved = self.write(|out| {
            let out = InterruptibleWriter { out, interrupts };
            match (format, is_gzip) {
                (Format::Apgcode, false) => write_apgcode(document, out),
                (_, false) => write(document, format, out),
                (_, true) => write_gzip(document, format, out),
            }
        });
        match saved {
            Err(_) if interrupts.is_pending() => Err(Error::interrupted(document.generation())),
            saved => saved,
        }
    }
}

fn write_apgcode(document: &Document, mut out: impl Write) -> life_engines::Result<Vec<Warning>> {
    let (code, warnings) = apgcode_of(document.pattern(), document.config().rule())?;
    writeln!(out, "{code}")?;
    warnings.iter().for_each(warn);
    Ok(Vec::new())
}

/// Returns a copy of `document` that is safe to print to a terminal, with control characters
/// replaced in its name, author and comments. Output to a file keeps them unchanged.
fn with_printable_metadata(document: &Document) -> Document {
    let mut shown = Document::new(document.pattern().clone())
        .with_config(&document.config())
        .with_generation(document.generation())
        .with_name(&printable(document.name().unwrap_or_default()))
        .with_author(&printable(document.author().unwrap_or_default()));
    for comment in document.comments() {
        shown = shown.with_comment(&printable(comment));
    }
    shown
}

struct InterruptibleWriter<'a> {
    out: &'a mut dyn Write,
    interrupts: &'a Interrupts,
}

impl Write for InterruptibleWriter<'_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        if self.interrupts.is_pending() {
            return Err(io::Error::other("interrupted by a signal"));
        }
        self.out.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.out.flush()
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

/// Returns `topology` as a JSON object whose values match the `--size` and `--edges` options.
pub(crate) fn universe_json(topology: Topology) -> serde_json::Value {
    match topology {
        Topology::Board { width, height, edges } => {
            json!({ "edges": edges.to_string(), "width": width, "height": height })
        }
        Topology::Plane => json!({ "edges": "none", "width": null, "height": null }),
        _ => serde_json::Value::Null,
    }
}
