//! Detects the syntax of a file from its first line of data. Comments and *titles*, which are lines
//! of free text above the cells, are skipped.
//!
//! Formats that start with a header or with brackets are tried first. Patterns drawn as text,
//! called *pictures*, and rows of plain numbers have no header. They are recognised by comparing a
//! line with the lines below it.

use life_core::internal::text::quoted;
use life_core::{Error, ErrorKind, Result};

use super::alphabet::{self, Alphabet};
use super::coordinates::Columns;
use super::foreign::reject_arrays_and_images;
use super::lines::{Line, Lines, is_comment, is_markup, is_rle_header};
use super::matrix::labels::Labels;
use super::matrix::values;
use super::matrix::wrapper::{self, Opening};
use super::size_line::SizeLine;
use super::tags::{Statement, statement, tagged};
use super::text::Text;
use crate::limits::MAX_PREAMBLE;

/// Maximum number of lines of free text that may precede the cells. Input with more is rejected as
/// prose.
const MAX_TITLES: usize = 20;

/// Number of further lines that must be buffered before deciding whether a line starts the pattern.
/// A file may give the board's width and height on separate lines, so this is enough to see both of
/// them and the first row of cells.
const LOOKAHEAD_LINES: usize = 3;

pub(super) enum Syntax {
    Rle,
    Macrocell,
    Life105,
    Life106,
    Apgcode,
    Picture,
    /// A matrix with one row per line, optionally under column labels.
    Rows(Option<Labels>),
    /// A matrix in brackets, or a JSON object.
    Brackets,
    Coordinates(Columns),
}

pub(super) struct Layout {
    pub(super) syntax: Syntax,
    /// Byte offset of the line that gives the board size, or of the data if there is no such line.
    /// All earlier lines are comments or titles.
    pub(super) start: u64,
    pub(super) size_line: Option<SizeLine>,
}

/// Detects the syntax from the start of `text`. Consumes only leading blank lines.
pub(super) fn detect(text: &mut Text<'_>) -> Result<Layout> {
    reject_arrays_and_images(text.look_ahead(1 << 16)?)?;
    text.skip_blank_lines()?;
    let location = text.location();
    let offset = text.offset();
    let mut len = 1 << 16;
    loop {
        let head = text.look_ahead(len)?;
        let is_final_window = head.len() < len || len >= MAX_PREAMBLE;
        // If more input can be buffered, the last line of `head` may be cut off, so leave it out.
        // Keep it if more than 4096 bytes of it are buffered, which is enough to identify it.
        let last_line = head.iter().rposition(|&byte| byte == b'\n').map_or(0, |end| end + 1);
        let head = if is_final_window || head.len() - last_line > 4096 {
            head
        } else {
            &head[..last_line]
        };
        match find_layout(Lines::new(head, offset, location), is_final_window) {
            Err(_) if !is_final_window => len *= 16,
            result => return result,
        }
    }
}

/// Detects the syntax of the input, and where its data starts, from the buffered `lines`. If
/// `is_final_window` is false, more input can still be buffered. An error then only tells the
/// caller to retry with more lines.
fn find_layout(mut lines: Lines<'_>, is_final_window: bool) -> Result<Layout> {
    let whole_text = lines.clone();
    // Remember the position after the last title line. The loop skips lines that start with `#` as
    // comments. If `#` turns out to stand for live cells, those lines are rows, and are read again
    // from this position.
    let mut after_titles = lines.clone();
    let mut titles: Vec<Line<'_>> = Vec::new();
    while let Some(line) = lines.next() {
        let strict_syntax = strict_syntax(&line, &lines)?;
        if strict_syntax.is_none() && is_ignorable(&line.text) {
            continue;
        }
        if let Some(syntax) = strict_syntax {
            return Ok(Layout { syntax, start: line.offset, size_line: None });
        }
        if !is_final_window && lines.clone().nth(LOOKAHEAD_LINES).is_none() {
            return Err(line.location.invalid("more input is needed to detect the format"));
        }
        if let Some(layout) = sized_board(&line, &lines)? {
            return Ok(layout);
        }
        let follows_title =
            titles.last().is_some_and(|title| title.location.line + 1 == line.location.line);
        match headerless_syntax(&line, &lines, follows_title)? {
            Some(Syntax::Picture) => return picture(after_titles, whole_text),
            Some(syntax) => return Ok(Layout { syntax, start: line.offset, size_line: None }),
            None if titles.len() == MAX_TITLES => return Err(unknown_format(&titles[0])),
            None => {
                titles.push(line);
                after_titles = lines.clone();
            }
        }
    }
    let alphabet = Alphabet::of(after_titles.clone());
    if is_final_window && after_titles.clone().any(|line| alphabet.is_row(&line.text)) {
        return picture(after_titles, whole_text);
    }
    Err(titles.first().map_or_else(|| no_cells(&whole_text), unknown_format))
}

fn is_ignorable(line: &str) -> bool {
    is_comment(line) || is_markup(line) || values::is_empty_row(line)
}

/// Returns the syntax of the file if `line` identifies it unambiguously, for example because it is
/// a format's header or opens a matrix in brackets. Otherwise returns `None`.
fn strict_syntax(line: &Line<'_>, following: &Lines<'_>) -> Result<Option<Syntax>> {
    let Line { text, location, .. } = line;
    let lower: String = text.chars().take(16).flat_map(char::to_lowercase).collect();
    let tag: String = lower.split_whitespace().collect();
    let unsupported = |what: &str| Err(location.error(ErrorKind::Unsupported, what));
    let syntax = if tag.starts_with("[m2]") {
        Syntax::Macrocell
    } else if tag.starts_with("#life1.05") {
        Syntax::Life105
    } else if tag.starts_with("#life1.06") {
        Syntax::Life106
    } else if tag.starts_with("#mcell") {
        return unsupported("MCell files are not supported");
    } else if values::is_spreadsheet_error(text.as_bytes()) {
        Syntax::Rows(None)
    } else if is_ignorable(text) {
        return Ok(None);
    } else if tag.starts_with('<') && text.contains(char::is_alphabetic) {
        return Err(location.invalid("this is HTML or XML, not a pattern file"));
    } else if text.contains(|c: char| c.is_control() && c != '\t') {
        let cause = "this is binary data, or UTF-16 without a byte order mark; save it as UTF-8";
        return Err(location.invalid(cause));
    } else if is_cellless_apgcode(&lower) {
        return unsupported(
            "apgcodes that start with yl, ov_ or zz_ encode no cells; give the starting pattern that produced the object instead",
        );
    } else if is_apgcode(&lower) {
        Syntax::Apgcode
    } else if is_rle_header(text) || is_rle_body(text) {
        Syntax::Rle
    } else if let Some(opening) = Opening::find(line.rest)
        && !is_citation(line, &opening, following)
    {
        Syntax::Brackets
    } else {
        return Ok(Columns::parse(text, *location)?.map(Syntax::Coordinates));
    };
    Ok(Some(syntax))
}

/// Returns `true` if the brackets on a line hold a citation, as in `Source: [1]`, not a matrix.
fn is_citation(line: &Line<'_>, opening: &Opening, following: &Lines<'_>) -> bool {
    let pattern_follows = || {
        following.clone().next().is_some_and(|next| {
            is_rle_header(&next.text) || is_apgcode(&next.text) || alphabet::is_classic(&next.text)
        })
    };
    opening.has_one_value(line.rest) && (opening.is_in_prose(&line.text) || pattern_follows())
}

/// Detects input that starts with the board size, followed by a matrix or a pattern drawn as text.
/// The size must be on `line`, and may continue on the next line. Returns `None` for any other
/// input.
fn sized_board(line: &Line<'_>, following: &Lines<'_>) -> Result<Option<Layout>> {
    let mut rows = following.clone();
    let Some(size_line) = SizeLine::parse(line, &mut rows) else { return Ok(None) };
    let Some(first_row) = rows.next() else { return Ok(None) };
    let syntax = match strict_syntax(&first_row, &rows)? {
        None if alphabet::could_be_row_of('#', &first_row.text) => Some(Syntax::Picture),
        None if !is_ignorable(&first_row.text) => headerless_syntax(&first_row, &rows, false)?,
        syntax => syntax,
    };
    let is_board =
        |syntax: &Syntax| matches!(syntax, Syntax::Picture | Syntax::Rows(_) | Syntax::Brackets);
    let layout = |syntax| Layout { syntax, start: line.offset, size_line: Some(size_line) };
    Ok(syntax.filter(is_board).map(layout))
}

/// Returns the syntax of the cells that start at `line`, which are either a matrix or a pattern
/// drawn as text. Returns `None` if the line is just free text, such as a title.
fn headerless_syntax(
    line: &Line<'_>,
    following: &Lines<'_>,
    follows_title: bool,
) -> Result<Option<Syntax>> {
    let mut rows = following.clone().filter(|row| !is_ignorable(&row.text));
    let next = following.clone().find(|row| !values::is_empty_row(&row.text));
    if let Some(labels) = next.as_ref().and_then(|first_row| Labels::parse(line, first_row)) {
        return Ok(Some(Syntax::Rows(Some(labels))));
    }
    let is_underline = follows_title
        && line.text.chars().all(|c| c == '-' || c == '=')
        && next.is_some_and(|next| next.width() != line.width());
    if is_underline {
        return Ok(None);
    }
    if alphabet::starts_picture(line, rows.clone()) {
        return Ok(Some(Syntax::Picture));
    }
    if !values::is_bare_row(&line.text) {
        return wrapper::reject_if_expression(line).map(|()| None);
    }
    // The line looks like a matrix row. It is a title only if it has values that are not valid
    // cells, and the next line is RLE or a pattern drawn as text.
    let is_heading = !values::has_only_values(&line.text)
        && rows.next().is_some_and(|next| {
            is_rle_header(&next.text) || is_rle_body(&next.text) || alphabet::is_classic(&next.text)
        });
    Ok((!is_heading).then_some(Syntax::Rows(None)))
}

/// Returns the syntax and start offset of a pattern drawn as text. Its first row may be among the
/// lines that were skipped as comments, because `#` can stand for a live cell.
fn picture(after_titles: Lines<'_>, whole_text: Lines<'_>) -> Result<Layout> {
    let alphabet = Alphabet::of(after_titles.clone());
    alphabet.check_rows_like_comments(after_titles.clone())?;
    let is_first_row = |line: &Line<'_>| {
        let is_row = alphabet.is_row(&line.text) || alphabet.resembles_row(&line.text);
        is_row && line.offset >= after_titles.offset()
            || is_comment(&line.text) && alphabet::is_row_of_hashes(&line.text)
    };
    let first_row = whole_text.clone().find(is_first_row).ok_or_else(|| no_cells(&whole_text))?;
    let mut preamble = whole_text.take_while(|line| line.offset < first_row.offset);
    let (syntax, start) = match preamble.find(|line| is_life_105_tag(&line.text)) {
        Some(tag) if alphabet::is_classic(&first_row.text) && alphabet.has_classic_marks() => {
            (Syntax::Life105, tag.offset)
        }
        _ => (Syntax::Picture, first_row.offset),
    };
    Ok(Layout { syntax, start, size_line: None })
}

fn unknown_format(first_title: &Line<'_>) -> Error {
    let formats = "RLE, plaintext, Life 1.05 or 1.06, macrocell, apgcode, 0/1 matrix, coordinates";
    let title = quoted(&first_title.text);
    first_title.location.invalid(format!("{title} matches no known format ({formats})"))
}

fn no_cells(text: &Lines<'_>) -> Error {
    let location = text.location();
    match text.remaining_bytes() {
        0 => location.invalid("the input is empty"),
        MAX_PREAMBLE.. => {
            location.error(ErrorKind::OutOfRange, "the first 16 MiB hold only comments")
        }
        _ => location.invalid("the input has comments, but no cells"),
    }
}

fn is_life_105_tag(line: &str) -> bool {
    matches!(tagged(line), Some(('P' | 'p', _)))
        || matches!(statement(line), Some(Statement::Rule(_)))
}

fn is_rle_body(line: &str) -> bool {
    let body = line.split('!').next().unwrap_or_default();
    let only = |tags: &str| {
        body.chars().all(|c| c.is_ascii_digit() || c.is_whitespace() || tags.contains(c))
    };
    let is_marked = line.contains(['$', '!']) || body.contains(|c: char| c.is_ascii_digit());
    let is_two_state = only("bo$") && body.contains(['b', 'o', '$']) && is_marked;
    let is_multi_state = only("boBO.A$") && body.contains('$');
    let is_drawn_with_dollars = line.chars().all(|c| "$. ".contains(c));
    (is_two_state || is_multi_state) && !is_drawn_with_dollars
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
