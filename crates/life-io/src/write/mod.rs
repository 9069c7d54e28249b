//! Writes a document in any writable format, and warns about information that the format loses.

mod area;
mod golly;
mod life;
mod long_runs;
mod macrocell;
mod notes;
mod picture;
mod rle;
mod sink;

use std::io::Write;

use flate2::Compression;
use flate2::write::GzEncoder;
use life_core::{Config, Edges, Error, ErrorKind, Pattern, Point, Rect, Result, Rule, check};
use sink::Sink;

use self::area::{live_area, matrix_area};
use self::long_runs::LongRuns;
use crate::background;
use crate::board::Board;
use crate::document::Document;
use crate::document::Warning;
use crate::format::Format;
use crate::limits::{MAX_PREAMBLE, MAX_TEXT_BYTES};

/// Writes `document` in `format`, and returns a warning for each of these problems:
///
/// - The format cannot store the rule or the topology.
/// - The document had cell states other than dead and alive.
/// - Golly, a widely used Life simulator, would misread the file.
///
/// RLE and macrocell preserve everything except extra cell states, such as those of the LifeHistory
/// rule. They also support B0 rules, in which cells with no live neighbours are born, so empty
/// space can be alive. For such a rule they follow Golly's convention, and store the cells that
/// differ from empty space.
///
/// This function buffers its output, and flushes `output` before it returns.
///
/// # Errors
/// These errors are returned before anything is written:
///
/// - `OutOfRange` if the output would take several GiB, if a cell is outside the board, or if the
///   board or the comments are too large to read back.
/// - `InvalidInput` if the board's width or height is zero.
/// - `Unsupported` if the format is read-only, or cannot store a B0 pattern on the plane.
///
/// Writing can then fail with `Io` or `MemoryLimit`, or with `OutOfRange` if the output exceeds 4
/// GiB.
pub fn write(document: &Document, format: Format, output: impl Write) -> Result<Vec<Warning>> {
    let stored = stored_form(document, format)?;
    write_stored(&stored, format, output)?;
    warnings(document, &stored, format)
}

/// Writes `document` like [`write()`], but compresses the output with gzip.
///
/// # Errors
/// Returns the errors of [`write()`].
pub fn write_gzip(document: &Document, format: Format, output: impl Write) -> Result<Vec<Warning>> {
    // Validate before creating the encoder, which writes a gzip header even if it is dropped
    // unused.
    let stored = stored_form(document, format)?;
    let mut encoder = GzEncoder::new(output, Compression::default());
    write_stored(&stored, format, &mut encoder)?;
    encoder.finish().and_then(|mut output| output.flush())?;
    warnings(document, &stored, format)
}

fn write_stored(document: &Document, format: Format, mut output: impl Write) -> Result<()> {
    let board = Board::of(document.topology);
    let cells = in_file_coordinates(document)?;
    let mut sink = Sink::new(&mut output);
    match format {
        Format::Rle => rle::write(document, &cells, &mut sink),
        Format::Macrocell => macrocell::write(document, &cells, &mut sink),
        Format::Life105 => life::write_105(document, &cells, &mut sink),
        Format::Life106 => life::write_106(&cells, &mut sink),
        Format::Plaintext => picture::write_plaintext(document, &mut sink),
        Format::Json => picture::write_json(document, board, &mut sink),
        Format::Csv => picture::write_csv(document, board, &mut sink),
        Format::Apgcode => unreachable!("`stored_form` refuses it"),
    }?;
    sink.finish()
}

fn in_file_coordinates(document: &Document) -> Result<Pattern> {
    let corner = Board::of(document.topology).map_or(Point::ORIGIN, Board::top_left);
    document.pattern.translate(corner.x, corner.y)
}

/// Returns a copy of `document` with the rule and the cells as they will be stored in `format`, or
/// an error if the document cannot be written.
fn stored_form(document: &Document, format: Format) -> Result<Document> {
    if format == Format::Apgcode {
        return Err(Error::new(ErrorKind::Unsupported, "apgcodes can be read but not written"));
    }
    let board = Board::of(document.topology);
    check_readable(document, board, format)?;
    let mut stored = document.clone();
    if !can_store_rule(format, document.rule) {
        stored.rule = Rule::LIFE;
    }
    if let Some(board) = board {
        if background::is_alive(stored.rule, stored.generation) {
            let limit = Config::DEFAULT_MEMORY_LIMIT;
            stored.pattern = background::inverted(&stored.pattern, stored.topology, limit)?;
        }
        if stored.rule.has_b0() && board.edges == Edges::Dead {
            stored.comments.push(background::DEAD_EDGES_COMMENT.to_owned());
        }
    } else if document.is_on_live_background != background::is_alive(stored.rule, stored.generation)
    {
        let message = format!(
            "under the rule {}, empty space can come alive, and {format} cannot store this \
             pattern on the unbounded plane; put it on a torus",
            document.rule
        );
        return Err(Error::new(ErrorKind::Unsupported, message));
    }
    check_size(&stored, board, format)?;
    Ok(stored)
}

/// Returns `true` if `format` can store `rule`. A B0 rule (birth with no live neighbours) needs a
/// format that also stores the board and the generation, because they determine whether empty space
/// is alive.
fn can_store_rule(format: Format, rule: Rule) -> bool {
    format.stores_full_state()
        || matches!(format, Format::Life105 | Format::Plaintext) && !rule.has_b0()
}

fn check_size(document: &Document, board: Option<Board>, format: Format) -> Result<()> {
    // Allow only half of the size limit, because the estimate is rough.
    let limit = u128::from(MAX_TEXT_BYTES / 2);
    let bytes = estimated_bytes(document, board, format)?;
    if bytes > limit {
        let gib = bytes >> 30;
        let rle_fits =
            format != Format::Rle && estimated_bytes(document, board, Format::Rle)? <= limit;
        let better = if rle_fits { Format::Rle } else { Format::Macrocell };
        let message =
            format!("the {format} output would take about {gib} GiB; write it as {better} instead");
        return Err(Error::new(ErrorKind::OutOfRange, message));
    }
    Ok(())
}

/// Returns an error if this crate could not read the written file back, because it would exceed a
/// limit such as the size of the board or the length of the comments.
fn check_readable(document: &Document, board: Option<Board>, format: Format) -> Result<()> {
    let too_large = |message: &str| Err(Error::new(ErrorKind::OutOfRange, message));
    if board.is_some() {
        let (width, height, _) = check::board(&document.config())?;
        if width.max(height) as u64 > Point::LIMIT as u64 {
            return too_large("the board's width or height exceeds the limit of 2^62");
        }
    }
    // Allow 32 extra bytes for the name, the author and each comment. This covers a line prefix
    // such as `#C`, and the per-string overhead that the reader counts towards its limit. The total
    // must stay 4096 bytes below that limit, as a margin.
    let notes = document.name.iter().chain(&document.author).chain(&document.comments);
    let has_notes = !matches!(format, Format::Life106 | Format::Json | Format::Csv);
    if has_notes && notes.map(|note| note.len() + 32).sum::<usize>() > MAX_PREAMBLE - 4096 {
        return too_large("the comments are longer than the limit of 16 MiB");
    }
    check::load(&document.config(), &document.pattern)
}

fn estimated_bytes(document: &Document, board: Option<Board>, format: Format) -> Result<u128> {
    let population = document.pattern.population();
    Ok(match format {
        Format::Rle => match LongRuns::of(&document.pattern)? {
            Some(long_runs) => long_runs.count().saturating_mul(4),
            None => population.saturating_mul(2),
        },
        Format::Life105 => population.saturating_mul(4),
        Format::Life106 => population.saturating_mul(12),
        Format::Plaintext => cells_in(live_area(&document.pattern)),
        Format::Json | Format::Csv => {
            cells_in(matrix_area(&document.pattern, board)).saturating_mul(2)
        }
        Format::Macrocell | Format::Apgcode => 0,
    })
}

fn warnings(document: &Document, stored: &Document, format: Format) -> Result<Vec<Warning>> {
    let Document { rule, topology, .. } = document;
    let board = Board::of(*topology);
    let is_matrix = matches!(format, Format::Json | Format::Csv);
    let mut warnings = Vec::new();
    if document.had_extra_states {
        warnings
            .push("marked cells (states above 1) are written as plain live or dead cells".into());
    }
    if stored.rule != *rule {
        warnings
            .push(format!("{format} cannot hold the rule {rule}, and will read back as B3/S23"));
    }
    if is_matrix && !matches!(board, Some(Board { edges: Edges::Dead, .. })) {
        warnings.push(format!(
            "{format} cannot hold the {topology}, and will read back as a board with dead edges"
        ));
    } else if !is_matrix && !format.stores_full_state() && board.is_some() {
        warnings
            .push(format!("{format} cannot hold the {topology}, and will read back on the plane"));
    }
    warnings.extend(golly::misreading(stored, &in_file_coordinates(stored)?, format));
    Ok(warnings.into_iter().map(Warning).collect())
}

fn cells_in(rect: Rect) -> u128 {
    u128::from(rect.width()) * u128::from(rect.height())
}
