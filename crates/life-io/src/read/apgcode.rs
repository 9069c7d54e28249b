//! Reads apgcodes, the object identifiers of the Catagolue pattern database, such as `xq4_153`.
//!
//! The prefix gives the type of object. The rest encodes the cells in strips five rows high, with
//! one character per column.

use life_core::internal::text::quoted;
use life_core::{PatternBuilder, Point, Result};

use super::apgcode_prefix::{Checked, check_prefix};
use super::draft::Draft;
use super::lines::is_comment;
use super::text::{Location, Text, format_byte};
use crate::document::Document;

const STRIP_HEIGHT: i64 = 5;

pub(super) fn read(text: &mut Text<'_>, mut draft: Draft<'_>) -> Result<Document> {
    text.skip_while(|byte| byte.is_ascii_whitespace())?;
    let start = text.location();
    let code = text.take_line()?.unwrap_or_default().trim().to_ascii_lowercase();
    let (prefix, strips) = code.split_once('_').unwrap_or_default();
    if strips.is_empty() {
        return Err(start.invalid("the apgcode has no cells after its underscore"));
    }

    let mut cells = draft.cells();
    read_strips(strips, start.right(prefix.len() + 1), &mut cells)?;
    let cells = cells.finish().map_err(|error| start.locate(error))?;
    // The prefix of a still life, such as `xs4`, states its population.
    let population = cells.population();
    if prefix.strip_prefix("xs").is_some_and(|stated| stated.parse() != Ok(population)) {
        return Err(start.invalid(format!(
            "the apgcode starts with {}, but has {population} cells",
            quoted(prefix)
        )));
    }

    draft.document = draft.document.with_name(&code);
    loop {
        text.skip_while(|byte| byte.is_ascii_whitespace())?;
        let location = text.location();
        let Some(line) = text.take_line()? else { break };
        if !is_comment(&line) {
            return Err(location.invalid(format!("unexpected {} after the apgcode", quoted(&line))));
        }
        draft.comment(line.trim_end(), location)?;
    }
    // The prefix states how the pattern behaves (`xp2` means an oscillator of period 2), which
    // depends on the rule. A comment may specify the rule, so check the prefix only after reading
    // the comments.
    draft.use_commented_rule()?;
    if !draft.is_rule_given() {
        let rule = draft.document.rule;
        let checked = check_prefix(prefix, &cells, rule);
        if checked.map_err(|error| start.locate(error))? == Checked::Partly {
            let what = format!(
                "the pattern is too large or slow to check under the rule {rule}, so it may not \
                 behave as its apgcode claims"
            );
            draft.warn(start, what);
        }
    }
    draft.finish(cells)
}

/// Decodes the part of an apgcode after the underscore into `cells`. The pattern is encoded in
/// horizontal strips of five rows. Each base-32 digit is one column of a strip, with the top cell
/// in bit 0. `w`, `x` and `y` skip empty columns, and `z` starts the next strip down.
fn read_strips(strips: &str, start: Location, cells: &mut PatternBuilder) -> Result<()> {
    let mut x = 0;
    let mut top = 0;
    let mut bytes = strips.bytes().enumerate();
    while let Some((offset, byte)) = bytes.next() {
        let location = start.right(offset);
        match byte {
            b'w' => x += 2,
            b'x' => x += 3,
            b'y' => {
                let Some((_, more)) = bytes.next() else {
                    return Err(location.invalid(
                        "the apgcode ends with 'y', which must be followed by a digit or a letter",
                    ));
                };
                x += 4 + digit(more, location)?;
            }
            b'z' => {
                x = 0;
                top += STRIP_HEIGHT;
            }
            _ => {
                let column = digit(byte, location)?;
                for y in 0..STRIP_HEIGHT {
                    let cell = (column >> y & 1) as u64;
                    cells
                        .add_word(Point::new(x, top + y), cell)
                        .map_err(|error| location.locate(error))?;
                }
                x += 1;
            }
        }
    }
    Ok(())
}

fn digit(byte: u8, location: Location) -> Result<i64> {
    match char::from(byte).to_digit(36) {
        Some(value) => Ok(value.into()),
        None => Err(location.invalid(format!("unexpected {} in an apgcode", format_byte(byte)))),
    }
}
