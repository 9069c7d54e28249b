//! apgcodes such as `xq4_153`: strips five rows high, with a character per column.

use life_core::text::quoted;
use life_core::{Point, Result};

use super::detect::is_comment;
use super::draft::Draft;
use super::text::{Text, shown};
use crate::document::Document;

pub(super) fn read(text: &mut Text<'_>, mut draft: Draft<'_>) -> Result<Document> {
    text.skip_while(|byte| byte.is_ascii_whitespace())?;
    let start = text.place();
    let code = text.take_line()?.unwrap_or_default().trim().to_ascii_lowercase();
    let (prefix, strips) = code.split_once('_').unwrap_or_default();

    let (mut cells, mut x, mut top) = (draft.cells(), 0, 0);
    let mut bytes = strips.bytes().zip(prefix.len() + 1..);
    while let Some((byte, column)) = bytes.next() {
        let place = start.right(column);
        let value = |byte: u8| {
            let digit = char::from(byte).to_digit(36).map(i64::from);
            digit.ok_or_else(|| place.invalid(format!("unexpected {} in an apgcode", shown(byte))))
        };
        match byte {
            b'w' => x += 2,
            b'x' => x += 3,
            b'y' => {
                x += 4 + value(
                    bytes.next().ok_or_else(|| place.invalid("the apgcode ends after a 'y'"))?.0,
                )?
            }
            b'z' => (x, top) = (0, top + 5),
            _ => {
                let bits = value(byte)?;
                let added = (0..5).try_for_each(|y| {
                    cells.add_word(Point::new(x, top + y), (bits >> y & 1) as u64)
                });
                added.map_err(|error| place.locate(error))?;
                x += 1;
            }
        }
    }
    let cells = cells.finish().map_err(|error| start.locate(error))?;
    let population = cells.population();
    if strips.is_empty()
        || prefix.strip_prefix("xs").is_some_and(|said| said.parse() != Ok(population))
    {
        return Err(start.invalid(format!(
            "the apgcode starts with {}, but has {population} cells",
            quoted(prefix)
        )));
    }

    while let (place, Some(line)) = (text.place(), text.take_line()?) {
        if !line.trim().is_empty() && !is_comment(line.trim()) {
            return Err(place.invalid(format!("unexpected {} after the apgcode", quoted(&line))));
        }
    }
    draft.document = draft.document.with_name(&code);
    draft.finish(cells)
}
