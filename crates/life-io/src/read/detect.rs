//! Tells the format from the first line that holds cells, or from a header before it.

use life_core::internal::text::quoted;
use life_core::{Error, ErrorKind, Result};

use super::foreign::refuse_arrays_and_images;
use super::labels::Labels;
use super::lines::{is_comment, is_markup, is_rle_header, lead_in};
use super::size_line::SizeLine;
use super::tags::{Statement, statement, tagged};
use super::text::{MAX_LINE, Place, Text, to_string};
use super::{hashes, matrix_start};
use crate::format::Format;
use crate::limits::MAX_PREAMBLE;

/// The most lines of prose before the cells. A text with more is an article, not a pattern.
const MAX_TITLE_LINES: usize = 20;

pub(super) struct Layout {
    pub(super) format: Format,
    /// The offset of the line that decided it. Lines before it are comments and titles.
    pub(super) start: u64,
    /// What that line holds, if it describes the rows below it.
    pub(super) size_line: Option<SizeLine>,
    pub(super) labels: Option<Labels>,
}

impl Layout {
    fn new(format: Format, start: u64) -> Self {
        Self { format, start, size_line: None, labels: None }
    }
}

/// A line of prose before the cells.
struct Title {
    place: Place,
    quoted: String,
}

/// Takes only blank lines from `text`.
pub(super) fn detect(text: &mut Text<'_>) -> Result<Layout> {
    refuse_arrays_and_images(text.look_ahead(1 << 16)?)?;
    text.skip_blank_lines()?;
    let place = text.place();
    let offset = text.offset();
    let mut len = 1 << 16;
    loop {
        let head = text.look_ahead(len)?;
        let is_all = head.len() < len || len >= MAX_PREAMBLE;
        // A line that the window cuts short is judged only if enough of it shows.
        let last_line = head.iter().rposition(|&byte| byte == b'\n').map_or(0, |end| end + 1);
        let head = if is_all || head.len() - last_line > 4096 { head } else { &head[..last_line] };
        match classify(head, place, is_all) {
            Ok(layout) => return Ok(Layout { start: offset + layout.start, ..layout }),
            Err(error) if is_all => return Err(error),
            Err(_) => len *= 16,
        }
    }
}

/// What one line says of the format.
enum Line {
    Starts(Format),
    /// A row of a matrix with a mistake in it, unless a picture or runs follow.
    DoubtfulRow,
    /// `#P` or `#R`, after which a picture is Life 1.05.
    Life105Tag,
    Comment,
    Title,
}

/// The first line that is neither a comment nor a title decides. Offsets count from `head`.
///
/// Unless `head` `is_all` that will be seen, an error only asks for more of it.
fn classify(head: &[u8], first: Place, is_all: bool) -> Result<Layout> {
    let mut titles = Vec::new();
    let mut first_tag = None;
    let mut doubtful_row = None;
    let mut first_row_of_hashes = None;
    // Once a picture of `#` is ruled out, it stays so up to the line that ruled it out.
    let mut may_be_hashes = true;
    let mut follows_comment = false;
    let mut place = first;
    let mut rest = head;
    while !rest.is_empty() && titles.len() <= MAX_TITLE_LINES {
        let start = (head.len() - rest.len()) as u64;
        let line = first_line(rest);
        let after = &rest[line.len()..];
        let text = to_string(line);
        let trimmed = text.trim();
        if may_be_hashes && hashes::could_be_row(trimmed.as_bytes()) {
            may_be_hashes =
                rest.contains(&b'#') && hashes::is_picture(rest, place, follows_comment)?;
            if may_be_hashes && is_all {
                return Ok(Layout::new(Format::Plaintext, start));
            } else if may_be_hashes {
                break;
            }
        }
        if hashes::is_surely_row(trimmed.as_bytes()) {
            first_row_of_hashes = first_row_of_hashes.or(Some(start));
        }

        let kind = judge(trimmed, place);
        if let Some(start) = doubtful_row {
            match kind {
                Ok(Line::Starts(Format::Plaintext)) if text.contains(['.', '*']) => {}
                Ok(Line::Starts(Format::Rle) | Line::Comment) => {}
                _ => return Ok(Layout::new(Format::Csv, start)),
            }
        }
        let mut kind = kind?;
        if matches!(kind, Line::Starts(Format::Csv) | Line::DoubtfulRow | Line::Title) {
            let next_line = first_filled_line(after);
            if !is_all && !next_line.ends_with(b"\n") {
                return Err(place.invalid("the next line is not in sight"));
            }
            if let Some(layout) = heading(&text, next_line, start, place) {
                return Ok(layout);
            }
        }
        if matches!(kind, Line::Starts(Format::Json))
            && matrix_start::has_few_cells(trimmed)
            && other_cells_follow(trimmed, after, place)
        {
            kind = Line::Title;
        }
        match (kind, first_tag) {
            (Line::Starts(Format::Plaintext | Format::Life105), Some(start)) => {
                return Ok(Layout::new(Format::Life105, start));
            }
            (Line::Starts(Format::Plaintext), None) => {
                return Ok(Layout::new(Format::Plaintext, first_row_of_hashes.unwrap_or(start)));
            }
            (Line::Starts(format), _) => return Ok(Layout::new(format, start)),
            (Line::DoubtfulRow, _) => doubtful_row = Some(start),
            (Line::Life105Tag, None) => first_tag = Some(start),
            (Line::Life105Tag | Line::Comment, _) => {}
            (Line::Title, _) => {
                titles.push(Title { place, quoted: quoted(trimmed) });
                may_be_hashes = true;
            }
        }
        if !trimmed.is_empty() {
            follows_comment = trimmed.starts_with('#');
        }
        rest = after;
        place = if line.ends_with(b"\n") { place.next_line() } else { place.right(line.len()) };
    }
    match doubtful_row {
        Some(start) if is_all => Ok(Layout::new(Format::Csv, start)),
        _ => Err(no_format(head, first, titles.first())),
    }
}

/// The first line with its end, or only its [`lead_in`].
fn first_line(text: &[u8]) -> &[u8] {
    let line = text.split_inclusive(|&byte| byte == b'\n').next().unwrap_or(text);
    &line[..lead_in(line).unwrap_or(line.len())]
}

fn first_filled_line(text: &[u8]) -> &[u8] {
    let mut lines = text.split_inclusive(|&byte| byte == b'\n');
    lines.find(|line| !line.trim_ascii().is_empty()).unwrap_or_default()
}

/// The layout, if `line` gives the labels or the size of a board that starts with `first_row`.
fn heading(line: &str, first_row: &[u8], start: u64, place: Place) -> Option<Layout> {
    if line.len().max(first_row.len()) > MAX_LINE {
        return None;
    }
    let first_row = to_string(first_row);
    if let Some(labels) = Labels::parse(line, &first_row, place) {
        return Some(Layout { labels: Some(labels), ..Layout::new(Format::Csv, start) });
    }
    let first_row = first_row.trim();
    let size_line = SizeLine::parse(line.trim(), first_row, place)?;
    let format = match judge(first_row, place).ok()? {
        _ if hashes::could_be_row(first_row.as_bytes()) => Format::Plaintext,
        Line::Starts(format @ (Format::Csv | Format::Json | Format::Plaintext)) => format,
        Line::DoubtfulRow => Format::Csv,
        _ => return None,
    };
    Some(Layout { size_line: Some(size_line), ..Layout::new(format, start) })
}

/// Whether the next cells in `text` cannot belong to a matrix that starts in `bracketed_line`.
fn other_cells_follow(bracketed_line: &str, text: &[u8], place: Place) -> bool {
    let mut titles = 0;
    for line in text.split(|&byte| byte == b'\n') {
        let line = to_string(line);
        let line = line.trim();
        match judge(line, place) {
            _ if hashes::is_surely_row(line.as_bytes()) => return true,
            Ok(Line::Comment | Line::Life105Tag) => {}
            Ok(Line::Title) if titles < MAX_TITLE_LINES => titles += 1,
            Ok(Line::Starts(Format::Json | Format::Csv)) => {
                return matrix_start::is_closed_aside(bracketed_line);
            }
            // Source code may go on with `x = 3`, or with an ellipsis.
            Ok(Line::Starts(Format::Rle)) if is_rle_header(line) => {
                return line.contains(['y', 'Y']);
            }
            Ok(Line::Starts(Format::Plaintext)) if line == "..." => {}
            Ok(Line::Starts(_)) => return true,
            Ok(Line::Title | Line::DoubtfulRow) | Err(_) => return false,
        }
    }
    false
}

fn judge(text: &str, place: Place) -> Result<Line> {
    if text.is_empty() || is_markup(text) {
        return Ok(Line::Comment);
    }
    let lower: String = text.chars().take(16).flat_map(char::to_lowercase).collect();
    let tag: String = lower.split_whitespace().collect();
    let refuse = |what: &str| Err(place.error(ErrorKind::Unsupported, what));
    let format = if tag.starts_with("[m2]") {
        Format::Macrocell
    } else if tag.starts_with("#life1.05") {
        Format::Life105
    } else if tag.starts_with("#life1.06") {
        Format::Life106
    } else if tag.starts_with("#mcell") {
        return refuse("MCell files are not supported");
    } else if tag.starts_with('<') {
        return Err(place.invalid("this is HTML or XML, not a pattern file"));
    } else if matrix_start::is_spreadsheet_error(text.as_bytes()) {
        Format::Csv
    } else if is_comment(text) {
        return Ok(if is_life_105_tag(text) { Line::Life105Tag } else { Line::Comment });
    } else if text.contains(|c: char| c.is_control() && c != '\t') {
        return Err(place.invalid("this is binary data, not a pattern file"));
    } else if is_cellless_apgcode(&lower) {
        return refuse(
            "apgcodes that start with yl, ov_ or zz_ hold no cells; give the soup that made it",
        );
    } else if is_apgcode(&lower) {
        Format::Apgcode
    } else if is_rle_header(text) || is_rle_body(text) {
        Format::Rle
    } else if is_picture(text) {
        Format::Plaintext
    } else if matrix_start::is_bracketed(text) {
        Format::Json
    } else if !matrix_start::is_bare_row(text) {
        return Ok(Line::Title);
    } else if matrix_start::has_only_values(text) {
        Format::Csv
    } else {
        return Ok(Line::DoubtfulRow);
    };
    Ok(Line::Starts(format))
}

fn is_life_105_tag(line: &str) -> bool {
    matches!(tagged(line), Some(('P' | 'p', _)))
        || matches!(statement(line), Some(Statement::Rule(_)))
}

fn no_format(head: &[u8], first: Place, first_title: Option<&Title>) -> Error {
    if let Some(Title { place, quoted }) = first_title {
        let formats = "RLE, plaintext, Life 1.05 or 1.06, macrocell, apgcode, 0/1 matrix";
        place.invalid(format!("{quoted} starts no known format ({formats})"))
    } else if head.is_empty() {
        first.invalid("the input is empty")
    } else if head.len() >= MAX_PREAMBLE {
        first.error(ErrorKind::OutOfRange, "the first 16 MiB hold only comments")
    } else {
        first.invalid("the input has comments, but no cells")
    }
}

fn is_rle_body(line: &str) -> bool {
    let body = line.split('!').next().unwrap_or_default();
    let only = |tags: &str| {
        body.chars().all(|c| c.is_ascii_digit() || c.is_whitespace() || tags.contains(c))
    };
    let is_marked = line.contains(['$', '!']) || body.contains(|c: char| c.is_ascii_digit());
    let is_two_state = only("bo$") && body.contains(['b', 'o', '$']) && is_marked;
    let is_multi_state = only("boBO.A$") && body.contains('$');
    is_two_state || is_multi_state
}

fn is_picture(line: &str) -> bool {
    let is_drawn = |c: char| c.is_whitespace() || ".O*oXx#".contains(c);
    // Counts are allowed, but not so freely that a row of decimals or a size would pass.
    let has_counts = line.ends_with(['O', '*']) && !line.starts_with('0') && !line.contains(' ');
    line.chars().all(|c| is_drawn(c) || has_counts && c.is_ascii_digit())
}

fn is_apgcode(lower: &str) -> bool {
    let size =
        ["xs", "xp", "xq"].iter().find_map(|prefix| lower.strip_prefix(prefix)?.split_once('_'));
    size.is_some_and(|(size, _)| size.parse::<u64>().is_ok())
}

fn is_cellless_apgcode(lower: &str) -> bool {
    let is_linear =
        lower.strip_prefix("yl").is_some_and(|rest| rest.starts_with(|c: char| c.is_ascii_digit()));
    is_linear || lower.starts_with("ov_") || lower.starts_with("zz_")
}
