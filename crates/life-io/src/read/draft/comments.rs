//! Reads the comments and titles around a pattern, and applies those that state a rule or a
//! generation.

use life_core::internal::text::quoted;
use life_core::{ErrorKind, Result};

use super::Draft;
use crate::document::Note;
use crate::read::lines::{is_comment, is_markup, lead_in};
use crate::read::matrix::values::is_empty_row;
use crate::read::tags::{Statement, generation_heading, statement, strip_one_space, tagged};
use crate::read::text::{Location, Text, to_string};
use crate::universe::rule_in_comment;

/// Maximum number of bytes of memory for all comments together, including per-string overhead.
const MAX_COMMENT_BYTES: usize = 64 << 20;

impl Draft<'_> {
    /// Consumes the lines before the byte offset `end`, and records them as comments. This includes
    /// lines of free text that have no comment marker, such as a title.
    pub(in crate::read) fn read_preamble(&mut self, text: &mut Text<'_>, end: u64) -> Result<()> {
        // Leave the blank lines after the last comment unread. If the pattern is drawn as rows of
        // characters, those lines are its empty top rows.
        while let Some(skipped) = blank_lines(text, end)? {
            text.skip(skipped)?;
            let location = text.location();
            let line = take_preamble_line(text)?;
            self.comment_or_title(line.trim(), location)?;
        }
        Ok(())
    }

    pub(in crate::read) fn comment_or_title(
        &mut self,
        line: &str,
        location: Location,
    ) -> Result<()> {
        if is_comment(line) || is_markup(line) {
            return self.comment(line, location);
        }
        if line.is_empty() || is_empty_row(line) {
            return Ok(());
        }
        if let Some(generation) = generation_heading(line) {
            return self.set_generation(generation, location);
        }
        if rule_in_comment(line).is_none() {
            self.warn(location, format!("{} was taken as a title, not as cells", quoted(line)));
        }
        self.note(Note::Comment, line, location)
    }

    /// Handles a comment line in any format. A line that gives the rule (`#R B36/S23`) or the
    /// generation (`#G 100`) sets that value, and an ordinary comment is stored as text.
    ///
    /// A position (`#P 3 4`) is an error here. Only the RLE and Life 1.05 readers support such
    /// lines, and they handle them separately.
    pub(in crate::read) fn comment(&mut self, line: &str, location: Location) -> Result<()> {
        self.has_plaintext_comments |= line.starts_with('!');
        match statement(line) {
            Some(Statement::Rule(rule)) => self.set_rule(rule, location),
            Some(Statement::Generation(generation)) => self.set_generation(generation, location),
            Some(Statement::Position) => {
                let cause =
                    "gives a position, which is allowed only before an RLE header or in Life 1.05";
                Err(location.invalid(format!("{} {cause}", quoted(line))))
            }
            None => self.keep(line, location),
        }
    }

    /// Stores a comment line as the name (`#N` or `!Name:`), the author (`#O` or `!Author:`) or a
    /// plain comment.
    pub(in crate::read) fn keep(&mut self, line: &str, location: Location) -> Result<()> {
        if is_markup(line) {
            return self.count_as_comment(line, location);
        }
        let (note, text) = match (tagged(line), line.split_once(':')) {
            (Some(('N', text)), _) => (Note::Name, text),
            (Some(('O', text)), _) => (Note::Author, text),
            (Some(('C' | 'c' | 'D', text)), _) => (Note::Comment, text),
            (_, Some((key, text))) if key.eq_ignore_ascii_case("!Name") => (Note::Name, text),
            (_, Some((key, text))) if key.eq_ignore_ascii_case("!Author") => (Note::Author, text),
            _ => {
                let text = line.strip_prefix("//").or(line.strip_prefix(['#', '!']));
                (Note::Comment, strip_one_space(text.unwrap_or(line)))
            }
        };
        self.note(note, text, location)
    }

    pub(in crate::read) fn note(
        &mut self,
        note: Note,
        text: &str,
        location: Location,
    ) -> Result<()> {
        self.count_as_comment(text, location)?;
        if matches!(note, Note::Comment) && rule_in_comment(text).is_some() {
            self.commented_rule.get_or_insert((self.document.comments.len(), location));
        }
        self.document.add_note(note, text);
        Ok(())
    }

    /// Applies the rule from a comment such as `Rule: B36/S23`, unless the file has specified a
    /// rule in its format's standard syntax.
    pub(in crate::read) fn use_commented_rule(&mut self) -> Result<()> {
        let commented = self.commented_rule.take().filter(|_| !self.document.has_stated_rule);
        let Some((index, location)) = commented else { return Ok(()) };
        let comment = self.document.comments.remove(index);
        self.set_rule(rule_in_comment(&comment).unwrap_or(&comment), location)
    }

    /// Counts `text` towards `MAX_COMMENT_BYTES`, and returns an error once that limit is exceeded.
    /// Discarded lines are counted too, so that endless input without cells is rejected.
    pub(in crate::read) fn count_as_comment(
        &mut self,
        text: &str,
        location: Location,
    ) -> Result<()> {
        self.comment_bytes += text.len() + size_of::<String>();
        if self.comment_bytes > MAX_COMMENT_BYTES {
            let cause = "the comments are longer than the limit of 64 MiB";
            return Err(location.error(ErrorKind::OutOfRange, cause));
        }
        Ok(())
    }
}

/// Returns the number of bytes before the next non-whitespace byte, or `None` if there is only
/// whitespace up to the byte offset `end`.
fn blank_lines(text: &mut Text<'_>, end: u64) -> Result<Option<usize>> {
    let left = end.saturating_sub(text.offset()) as usize;
    Ok(text.look_ahead(left)?.iter().take(left).position(|byte| !byte.is_ascii_whitespace()))
}

/// Consumes and returns one line of the text before the pattern. If the pattern starts partway
/// through the line, as in `[code]x = 3, y = 3`, consumes only the text before it (see
/// [`lead_in`]).
pub(in crate::read) fn take_preamble_line(text: &mut Text<'_>) -> Result<String> {
    let line = text.peek_line()?;
    let Some(len) = lead_in(line) else { return Ok(text.take_line()?.unwrap_or_default()) };
    let taken = to_string(&line[..len]);
    text.skip_within_line(len);
    Ok(taken)
}
