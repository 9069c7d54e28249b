//! Tells the format from the first line that holds cells, or from a header before it.

use life_core::text::quoted;
use life_core::{Error, ErrorKind, Result};

use super::matrix_start;
use super::text::{Place, Text, to_string};
use crate::format::Format;
use crate::limits::MAX_PREAMBLE;

/// More lines of prose than this are an article, not a title.
const MAX_TITLE_LINES: usize = 20;

pub(super) struct Layout {
    pub(super) format: Format,
    /// The offset of the line that decided it. Lines before it are comments and titles.
    pub(super) start: u64,
}

/// A line of prose before the cells.
struct Title {
    place: Place,
    quoted: String,
}

/// Takes only blank lines from `text`.
pub(super) fn detect(text: &mut Text<'_>) -> Result<Layout> {
    while text.peek()?.is_some() && text.peek_line()?.trim_ascii().is_empty() {
        text.take_line()?;
    }
    let place = text.place();
    let offset = text.offset();
    let mut len = 1 << 16;
    loop {
        let head = text.look_ahead(len)?;
        let is_all = head.len() < len || len >= MAX_PREAMBLE;
        // A line that the window cuts short is judged only if enough of it shows.
        let last_line = head.iter().rposition(|&byte| byte == b'\n').map_or(0, |end| end + 1);
        let head = if is_all || head.len() - last_line > 4096 { head } else { &head[..last_line] };
        match classify(head, place) {
            Ok(layout) => return Ok(Layout { start: offset + layout.start, ..layout }),
            Err(error) if is_all => return Err(error),
            Err(_) => len *= 16,
        }
    }
}

/// The first line that is neither a comment nor a title decides. Offsets count from `head`.
fn classify(head: &[u8], first: Place) -> Result<Layout> {
    let mut start = 0;
    let mut titles = Vec::new();
    let mut has_blocks = false;
    for (line, bytes) in (first.line..).zip(head.split_inclusive(|&byte| byte == b'\n')) {
        let place = Place { line, column: 1 };
        let text = to_string(bytes);
        let text = text.trim();
        let lower: String = text.chars().take(16).flat_map(char::to_lowercase).collect();
        let refuse = |what: &str| Err(place.error(ErrorKind::Unsupported, what));
        let format = match lower.split_whitespace().collect::<String>() {
            tag if tag.starts_with("[m2]") => Some(Format::Macrocell),
            tag if tag.starts_with("#life1.05") && start == 0 => Some(Format::Life105),
            tag if tag.starts_with("#life1.06") && start == 0 => Some(Format::Life106),
            tag if tag.starts_with("#mcell") => return refuse("MCell files are not supported"),
            tag if tag.starts_with('<') => {
                return Err(place.invalid("this is HTML or XML, not a pattern file"));
            }
            _ if matrix_start::is_spreadsheet_error(text.as_bytes()) => Some(Format::Csv),
            _ if text.is_empty() || is_comment(text) => {
                has_blocks |= lower.starts_with("#p ");
                None
            }
            _ if text.contains(|c: char| c.is_control() && c != '\t') => {
                return Err(place.invalid("this is binary data, not a pattern file"));
            }
            _ if is_cellless_apgcode(&lower) => {
                return refuse("apgcodes that start with yl, ov_ or zz_ hold no cells");
            }
            _ if is_apgcode(&lower) => Some(Format::Apgcode),
            _ if is_rle_header(text) || is_rle_body(text) => Some(Format::Rle),
            _ if is_picture(text) => {
                Some(if has_blocks { Format::Life105 } else { Format::Plaintext })
            }
            _ if matrix_start::is_bracketed(text) => Some(Format::Json),
            _ if matrix_start::is_bare_row(text) => Some(Format::Csv),
            _ => {
                titles.push(Title { place, quoted: quoted(text) });
                None
            }
        };
        if let Some(format) = format {
            return Ok(Layout { format, start: start as u64 });
        }
        if titles.len() > MAX_TITLE_LINES {
            break;
        }
        start += bytes.len();
    }
    Err(no_format(head, first, titles.first()))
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

/// A comment, or the fence around code that was pasted from Markdown.
pub(super) fn is_comment(line: &str) -> bool {
    ["#", "!", "//", "```"].iter().any(|start| line.starts_with(start))
}

pub(super) fn is_rle_header(line: &str) -> bool {
    let value = line.strip_prefix(['x', 'X']).and_then(|rest| rest.trim_start().strip_prefix('='));
    value.is_some_and(|value| {
        value.trim_start().starts_with(|c: char| c.is_ascii_digit() || c == '-')
    })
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
    let is_drawn = |c: char| c.is_whitespace() || ".O*oXx".contains(c);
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
