mod life;
mod macrocell;
mod picture;
mod rle;
mod sink;

use std::io::Write;

use flate2::Compression;
use flate2::write::GzEncoder;
use life_core::{Edges, Error, ErrorKind, Pattern, Point, Rect, Result, Rule, Topology, check};
use sink::Sink;

use crate::universe::top_left;
use crate::{Document, Format, MAX_PREAMBLE, MAX_TEXT_BYTES, Warning};

/// Writes `document`, and returns a warning for the rule or the grid if `format` cannot hold it.
///
/// RLE and macrocell keep everything. The output is buffered here, and flushed.
///
/// # Errors
/// Before anything is written: `OutOfRange` if the text would be several GiB, a cell is off the
/// board, or the board or the comments are too large to read back; `InvalidInput` for a board with
/// no cells; and `Unsupported` for a format that is only read. After that: `Io`, `MemoryLimit`, and
/// `OutOfRange` if the text does pass 4 GiB.
pub fn write(document: &Document, format: Format, mut output: impl Write) -> Result<Vec<Warning>> {
    let cells = prepare(document, format)?;
    let mut sink = Sink::new(&mut output);
    match format {
        Format::Rle => rle::write(document, &cells, &mut sink),
        Format::Macrocell => macrocell::write(document, &cells, &mut sink),
        Format::Life105 => life::write_105(document, &cells, &mut sink),
        Format::Life106 => life::write_106(&cells, &mut sink),
        Format::Plaintext => picture::write_plaintext(document, &mut sink),
        Format::Json => picture::write_json(document, &mut sink),
        Format::Csv => picture::write_csv(document, &mut sink),
        Format::Apgcode => unreachable!("`prepare` refuses it"),
    }?;
    sink.finish()?;
    Ok(losses(document, format))
}

/// [`write()`], through gzip.
///
/// # Errors
/// As for [`write()`].
pub fn write_gzip(document: &Document, format: Format, output: impl Write) -> Result<Vec<Warning>> {
    // An encoder writes its header even when it is dropped unused.
    prepare(document, format)?;
    let mut encoder = GzEncoder::new(output, Compression::default());
    let warnings = write(document, format, &mut encoder)?;
    encoder.finish().and_then(|mut output| output.flush())?;
    Ok(warnings)
}

/// Refuses what cannot be written, and returns the cells in the file's coordinates.
fn prepare(document: &Document, format: Format) -> Result<Pattern> {
    if format == Format::Apgcode {
        return Err(Error::new(ErrorKind::Unsupported, "apgcodes are read, but not written"));
    }
    check_readable(document, format)?;
    // Half the limit, because the estimate is rough.
    let fits = |format| estimated_bytes(document, format) <= u128::from(MAX_TEXT_BYTES / 2);
    if !fits(format) {
        let gib = estimated_bytes(document, format) >> 30;
        let better = if fits(Format::Rle) { Format::Rle } else { Format::Macrocell };
        let message = format!(
            "as {format}, this pattern would take about {gib} GiB; write it as {better} instead"
        );
        return Err(Error::new(ErrorKind::OutOfRange, message));
    }
    let corner = top_left(document.topology);
    document.pattern.translate(corner.x, corner.y)
}

/// Refuses what the readers would.
fn check_readable(document: &Document, format: Format) -> Result<()> {
    let too_large = |message: &str| Err(Error::new(ErrorKind::OutOfRange, message));
    if document.topology != Topology::Plane {
        let (width, height, _) = check::board(&document.config())?;
        if width.max(height) as u64 > Point::LIMIT as u64 {
            return too_large("a side of the board is past the limit of 2^62");
        }
    }
    // 32 bytes cover a note's prefix, and a reader's bookkeeping.
    let notes = document.name.iter().chain(&document.author).chain(&document.comments);
    let has_notes = !matches!(format, Format::Life106 | Format::Json | Format::Csv);
    if has_notes && notes.map(|note| note.len() + 32).sum::<usize>() > MAX_PREAMBLE - 4096 {
        return too_large("the comments are longer than the limit of 16 MiB");
    }
    check::load(&document.config(), &document.pattern)
}

fn estimated_bytes(document: &Document, format: Format) -> u128 {
    let area = |rect: Rect| u128::from(rect.width()) * u128::from(rect.height());
    let population = document.pattern.population();
    match format {
        Format::Rle => population.saturating_mul(2),
        Format::Life105 => population.saturating_mul(4),
        Format::Life106 => population.saturating_mul(12),
        Format::Plaintext => area(live_area(document)),
        Format::Json | Format::Csv => area(matrix_area(document)).saturating_mul(2),
        Format::Macrocell | Format::Apgcode => 0,
    }
}

/// The box of the live cells. One dead cell stands for an empty pattern, so that it reads back.
fn live_area(document: &Document) -> Rect {
    document.pattern.bounds().unwrap_or(Rect::spanning(Point::ORIGIN, Point::ORIGIN))
}

/// A matrix shows the whole board, dead margins too.
fn matrix_area(document: &Document) -> Rect {
    if document.topology == Topology::Plane {
        live_area(document)
    } else {
        document.topology.extent()
    }
}

fn losses(document: &Document, format: Format) -> Vec<Warning> {
    let Document { rule, topology, .. } = document;
    let keeps_all = matches!(format, Format::Rle | Format::Macrocell);
    let is_matrix = matches!(format, Format::Json | Format::Csv);
    let mut warnings = Vec::new();
    if !keeps_all && format != Format::Life105 && *rule != Rule::LIFE {
        warnings
            .push(format!("{format} cannot hold the rule {rule}, and will read back as B3/S23"));
    }
    if is_matrix && !matches!(topology, Topology::Board { edges: Edges::Dead, .. }) {
        warnings.push(format!(
            "{format} cannot hold the {topology}, and will read back as a board with dead edges"
        ));
    } else if !is_matrix && !keeps_all && *topology != Topology::Plane {
        warnings
            .push(format!("{format} cannot hold the {topology}, and will read back on the plane"));
    }
    warnings.into_iter().map(Warning).collect()
}

/// Writes the name, the author and the comments, each behind its prefix.
fn write_notes(
    document: &Document,
    [name, author, comment]: [&str; 3],
    sink: &mut Sink<'_>,
) -> Result<()> {
    let names = document.name.iter().map(|text| (name, text));
    let authors = document.author.iter().map(|text| (author, text));
    let mut notes =
        names.chain(authors).chain(document.comments.iter().map(|text| (comment, text)));
    notes.try_for_each(|(prefix, text)| sink.line(format!("{prefix} {text}").trim_end()))
}
