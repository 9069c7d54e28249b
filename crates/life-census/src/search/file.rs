//! Reads and writes search files, which record the objects found by running many soups (random
//! starting patterns). A file consists of `#` metadata lines followed by CSV:
//!
//! ```text
//! # life search: version 1
//! # rule: B3/S23
//! # symmetry: C1
//! # prefix: k_life
//! # soups: 0 to 999
//! # objects: 21774
//! apgcode,count,name,first_soup
//! xs4_33,6741,block,k_life0
//! ```
//!
//! Each metadata line is a single CSV text field, so a spreadsheet program preserves it. There is
//! one `soups` line for each range of completed soups. `objects` is the sum of the counts, and
//! serves as a checksum that detects a lost row.

use std::collections::BTreeMap;
use std::io::{Read, Write};

use life_core::internal::text::quoted;
use life_core::{Error, ErrorKind, Result};
use life_io::internal::decode_text;

use super::{Find, Search, invalid};

const VERSION: &str = "version 1";
const COLUMNS: [&str; 4] = ["apgcode", "count", "name", "first_soup"];
const MAX_BYTES: u64 = 256 << 20;

pub(super) fn write(search: &Search, mut output: impl Write) -> Result<()> {
    writeln!(output, "# life search: {VERSION}")?;
    writeln!(output, "# rule: {}", search.rule)?;
    writeln!(output, "# symmetry: {}", search.symmetry)?;
    writeln!(output, "# prefix: {}", search.prefix)?;
    for range in search.done() {
        writeln!(output, "# soups: {} to {}", range.start, range.end - 1)?;
    }
    writeln!(output, "# objects: {}", search.total())?;
    write_table(search, output)
}

/// Writes the objects that `search` has found as CSV. No field can contain a comma or a quote, so
/// no escaping is needed.
pub(super) fn write_table(search: &Search, mut output: impl Write) -> Result<()> {
    writeln!(output, "{}", COLUMNS.join(","))?;
    for object in search.objects() {
        let name = object.name().unwrap_or_default();
        let first_soup = object.first_soup().unwrap_or_default();
        writeln!(output, "{},{},{name},{first_soup}", object.apgcode, object.count)?;
    }
    Ok(output.flush()?)
}

/// A value with its line number in the file, for error messages.
struct Line<T> {
    number: u64,
    value: T,
}

impl<T> Line<T> {
    fn parse<U>(&self, parse: impl FnOnce(&T) -> Result<U>) -> Result<U> {
        parse(&self.value).map_err(|error| error.context(format_args!("line {}", self.number)))
    }
}

#[derive(Default)]
struct Contents {
    /// The `# key: value` metadata lines, grouped by key.
    metadata: BTreeMap<String, Vec<Line<String>>>,
    header: Option<csv::StringRecord>,
    rows: Vec<Line<csv::StringRecord>>,
}

pub(super) fn read(input: impl Read) -> Result<Search> {
    let contents = Contents::of(&decode(input)?)?;
    if !contents.metadata.contains_key("life search") {
        return Err(invalid(
            "this is not a search file: it has no line `# life search: version 1`",
        ));
    }
    contents.note("life search")?.parse(|version| match version.as_str() {
        VERSION => Ok(()),
        other => Err(Error::new(
            ErrorKind::Unsupported,
            format!("this release reads only {VERSION}, not {}", quoted(other)),
        )),
    })?;
    let rule = contents.note("rule")?.parse(|rule| rule.parse())?;
    let symmetry = contents.note("symmetry")?.parse(|symmetry| symmetry.parse())?;
    let mut search =
        contents.note("prefix")?.parse(|prefix| Search::new(rule, symmetry, prefix))?;
    for line in contents.metadata.get("soups").into_iter().flatten() {
        line.parse(|range| add_range(&mut search, range))?;
    }
    for line in &contents.rows {
        line.parse(|row| add_row(&mut search, &contents, row))?;
    }
    contents.note("objects")?.parse(|stated| {
        let total = search.total();
        if u128::from(number(stated)?) != total {
            return Err(invalid(format!(
                "the counts add up to {total}, not {stated}: a row is missing or was changed"
            )));
        }
        Ok(())
    })?;
    Ok(search)
}

fn decode(input: impl Read) -> Result<String> {
    let mut bytes = Vec::new();
    decode_text(input).take(MAX_BYTES + 1).read_to_end(&mut bytes)?;
    if bytes.len() as u64 > MAX_BYTES {
        return Err(Error::new(ErrorKind::OutOfRange, "the file exceeds the limit of 256 MiB"));
    }
    Ok(String::from_utf8_lossy(&bytes).into_owned())
}

impl Contents {
    fn of(text: &str) -> Result<Self> {
        // A spreadsheet may use semicolons or tabs as the delimiter, so detect it from the header.
        let is_header = |line: &&str| {
            let line = line.to_ascii_lowercase();
            COLUMNS.iter().all(|column| line.contains(column))
        };
        let header = text.split(['\n', '\r']).rfind(is_header).unwrap_or_default();
        let delimiter = header.bytes().find(|byte| b",;\t".contains(byte)).unwrap_or(b',');
        let mut builder = csv::ReaderBuilder::new();
        builder.has_headers(false).flexible(true).trim(csv::Trim::All).delimiter(delimiter);

        let mut contents = Self::default();
        for row in builder.from_reader(text.as_bytes()).into_records() {
            let row = row.map_err(|error| invalid(error.to_string()))?;
            let number = row.position().map_or(0, csv::Position::line);
            let first = row.iter().find(|cell| !cell.is_empty()).unwrap_or_default();
            if let Some(note) = first.strip_prefix('#') {
                let (key, value) = note.split_once(':').unwrap_or_default();
                let line = Line { number, value: value.trim().to_owned() };
                contents.metadata.entry(key.trim().to_owned()).or_default().push(line);
            } else if COLUMNS.iter().all(|column| column_index(&row, column).is_some()) {
                contents.header = Some(row);
            } else if !first.is_empty() {
                contents.rows.push(Line { number, value: row });
            }
        }
        Ok(contents)
    }

    /// Returns the field of `row` in the named `column`. The column is looked up in the header,
    /// because a spreadsheet user may have reordered the columns.
    fn cell<'a>(&self, row: &'a csv::StringRecord, column: &str) -> Result<&'a str> {
        let place = self.header.as_ref().and_then(|header| column_index(header, column));
        let cell = place.and_then(|place| row.get(place));
        cell.ok_or_else(|| {
            invalid(format!("expected a header and a value for each of {}", COLUMNS.join(",")))
        })
    }

    fn note(&self, key: &str) -> Result<&Line<String>> {
        match self.metadata.get(key).map(Vec::as_slice) {
            Some([line]) => Ok(line),
            Some([_, second, ..]) => Err(invalid(format!(
                "line {}: a second `# {key}` line is not allowed; to combine search files, merge \
                 them instead of concatenating them",
                second.number
            ))),
            _ => Err(invalid(format!("the line `# {key}: …` is missing"))),
        }
    }
}

fn column_index(header: &csv::StringRecord, column: &str) -> Option<usize> {
    header.iter().position(|name| name.eq_ignore_ascii_case(column))
}

fn number(text: &str) -> Result<u64> {
    text.parse()
        .map_err(|_| invalid(format!("{} is not a whole number in plain digits", quoted(text))))
}

fn add_range(search: &mut Search, text: &str) -> Result<()> {
    let (first, last) =
        text.split_once(" to ").ok_or_else(|| invalid("expected soups such as `0 to 999`"))?;
    let range = number(first)?..number(last)?.wrapping_add(1);
    if range.is_empty() || search.done.first_of(&range).is_some() {
        return Err(invalid(format!(
            "the soups {first} to {last} are not a valid range, or overlap another range"
        )));
    }
    search.done.insert(range);
    Ok(())
}

fn add_row(search: &mut Search, contents: &Contents, row: &csv::StringRecord) -> Result<()> {
    let code = contents.cell(row, "apgcode")?;
    let count = contents.cell(row, "count")?;
    let id = contents.cell(row, "first_soup")?;
    let is_plain = code.bytes().all(|byte| byte.is_ascii_alphanumeric() || byte == b'_');
    if !is_plain || !code.starts_with(['x', 'y', 'z', 'P']) {
        return Err(invalid(format!(
            "{} is not a valid apgcode; check that the row has the columns {}",
            quoted(code),
            COLUMNS.join(",")
        )));
    }
    if search.finds.contains_key(code) {
        return Err(invalid(format!("{} appears in a second row", quoted(code))));
    }
    let is_done = |&soup: &u64| search.done.first_of(&(soup..soup.saturating_add(1))).is_some();
    let first_soup =
        id.strip_prefix(&search.prefix).and_then(|soup| soup.parse().ok()).filter(is_done);
    let first_soup = first_soup
        .ok_or_else(|| invalid(format!("{} is not one of this search's soups", quoted(id))))?;
    search.add_find(&code.into(), Find { count: number(count)?, first_soup });
    Ok(())
}
