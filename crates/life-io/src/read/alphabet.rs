//! Infers which characters stand for live and dead cells in a pattern that is drawn as rows of
//! text. Such a pattern is called a *picture*, and its characters are called *marks*.
//!
//! `.`, `-` and `_` are dead cells, and any single other character can be the live mark. That
//! includes characters that would otherwise start a comment, such as `#`.

use life_core::Result;

use super::lines::{Line, Lines, is_comment, is_markup};
use super::matrix::values::is_bare_row;
use super::tags::statement;

pub(super) const DEAD_MARKS: [char; 3] = ['.', '-', '_'];

/// Characters that stand for live cells in plaintext and Life 1.05 files. One pattern may use
/// several of them, provided that its dead cells are drawn with `DEAD_MARKS` rather than spaces.
pub(super) const CLASSIC_MARKS: [char; 5] = ['O', '*', 'o', 'X', 'x'];

#[derive(Clone, Copy)]
pub(super) struct Alphabet {
    /// The character that stands for live cells, or `None` if none has been seen yet. It is the
    /// first character outside comments that is not whitespace, a dead cell or a repeat count.
    pub(super) live: Option<char>,
}

impl Alphabet {
    pub(super) fn of(lines: Lines<'_>) -> Self {
        let mut rows = lines.filter(|line| !is_comment(&line.text) && !is_markup(&line.text));
        let live = rows.find_map(|row| {
            let is_count = |mark: &char| mark.is_ascii_digit() && has_counts(&row.text);
            row.text.chars().find(|mark| is_live_mark(*mark) && !is_count(mark))
        });
        Self { live }
    }

    pub(super) fn has_classic_marks(self) -> bool {
        self.live.is_some_and(|mark| CLASSIC_MARKS.contains(&mark))
    }

    /// Returns whether `line`, a trimmed line of a pattern drawn as text, is a row of cells rather
    /// than a comment.
    pub(super) fn is_row(self, line: &str) -> bool {
        if !is_comment(line) && !is_markup(line) {
            return true;
        }
        could_be_row_of(self.live.unwrap_or('#'), line) || is_row_of_hashes(line)
    }

    /// Returns `true` if a comment line could be a row of cells with a typo, such as `# . ? .`.
    pub(super) fn resembles_row(self, comment: &str) -> bool {
        let mark = self.live.unwrap_or('#');
        let is_cell = |c: char| c == mark || DEAD_MARKS.contains(&c);
        // In prose, characters such as `.` and `-` come straight after a letter or a digit. One
        // that comes after anything else is probably a cell.
        let mut pairs = comment.chars().zip(comment.chars().skip(1));
        comment.starts_with(mark)
            && statement(comment).is_none()
            && pairs.any(|(previous, c)| is_cell(c) && !previous.is_alphanumeric())
    }

    /// Returns an error if a line could be either a row of cells or a comment. This can happen when
    /// the character for live cells, such as `#`, also starts comments. For example, `#-----` and
    /// `#####` could be rows, or just decoration around a comment. If all rows have the same
    /// length, such lines are accepted as rows.
    pub(super) fn check_rows_like_comments(self, lines: Lines<'_>) -> Result<()> {
        let mark = self.live.unwrap_or('#');
        let mut follows_comment = false;
        let mut previous_solid_row = None;
        let mut ambiguous_row = None;
        let mut widths = Vec::new();
        let mut is_interrupted = false;
        for line in lines {
            if !self.is_row(&line.text) {
                follows_comment = line.text.starts_with(mark);
                ambiguous_row = ambiguous_row.or(previous_solid_row.filter(|_| follows_comment));
                continue;
            }
            let starts_like_comment = line.text.starts_with(mark) && is_comment(&line.text);
            let is_solid = starts_like_comment && line.text.chars().all(|c| c == mark);
            let is_divider = starts_like_comment && line.text.ends_with(['-', '_']);
            if is_solid && follows_comment || is_divider {
                ambiguous_row.get_or_insert(line.location);
            }
            is_interrupted |= follows_comment && !widths.is_empty();
            widths.push(line.width());
            previous_solid_row = is_solid.then_some(line.location);
            follows_comment = false;
        }
        let is_rectangle = matches!(widths[..], [(2..), _, ..])
            && widths.iter().all(|&width| width == widths[0])
            && !is_interrupted;
        let Some(location) = ambiguous_row.filter(|_| !is_rectangle) else { return Ok(()) };
        let other = if mark == '!' { '#' } else { '!' };
        Err(location.invalid(format!(
            "this line of '{mark}' may be live cells or part of a comment; in a picture that is \
             drawn with '{mark}', make the rows equally long and start comments with '{other}'"
        )))
    }
}

/// Returns whether the line `first` is the first row of a pattern drawn as text. `first` must not
/// be a comment.
pub(super) fn starts_picture<'a>(
    first: &Line<'a>,
    following: impl Iterator<Item = Line<'a>> + Clone,
) -> bool {
    if is_classic(&first.text) {
        return true;
    }
    let rows = [first.clone()].into_iter().chain(following.clone());
    let first_mark = rows.clone().find_map(|row| row.text.chars().find(|&c| is_live_mark(c)));
    if let Some(digit) = first_mark.filter(char::is_ascii_digit) {
        return is_drawn_with_digit(digit, first.width(), rows);
    }
    let has_dead_marks = first.text.contains(DEAD_MARKS);
    let own_marks = live_marks(&[first]);
    let Some(next) = following.into_iter().next() else {
        return has_dead_marks && own_marks.len() <= 1;
    };
    // A valid picture uses only one character for live cells. But also accept two lines that look
    // like rows apart from a stray character, so that the parser reports the typo. Otherwise the
    // first row would be mistaken for a title and skipped.
    let all_marks = live_marks(&[first, &next]);
    let shares_its_mark = matches!(own_marks[..], [mark] if next.text.contains(mark));
    let is_alike = first.width() == next.width() && !is_bare_row(&next.text);
    all_marks.len() <= 1 || has_dead_marks && shares_its_mark || is_alike && all_marks.len() == 2
}

/// Returns `true` if `rows` are a pattern drawn with `digit` for live cells, as in `.1.1`. Digits
/// usually indicate a matrix of numbers instead, so this requires rows of equal length that cannot
/// be read as numbers.
fn is_drawn_with_digit<'a>(
    digit: char,
    width: usize,
    rows: impl Iterator<Item = Line<'a>> + Clone,
) -> bool {
    let mut rows = rows.take_while(|row| {
        let mut words = row.text.split_whitespace();
        let is_evenly_spaced = words.clone().count() == 1 || words.all(|word| word.len() == 1);
        row.width() == width && is_evenly_spaced && has_only(digit, &row.text)
    });
    let is_decimal_cell = |row: &str| matches!(row.trim_end_matches('0'), "0." | "1.");
    rows.clone().any(|row| row.text.contains(digit))
        && rows.any(|row| row.text.contains(DEAD_MARKS) && !is_decimal_cell(&row.text))
}

/// Returns the distinct characters in `lines` that could stand for live cells. Stops at three,
/// because the caller only needs to know whether there are more than two.
fn live_marks(lines: &[&Line<'_>]) -> Vec<char> {
    let mut marks = Vec::new();
    for mark in lines.iter().flat_map(|line| line.text.chars()) {
        if marks.len() < 3 && is_live_mark(mark) && !marks.contains(&mark) {
            marks.push(mark);
        }
    }
    marks
}

pub(super) fn is_live_mark(c: char) -> bool {
    !DEAD_MARKS.contains(&c) && !c.is_whitespace() && !c.is_control()
}

fn has_only(live: char, line: &str) -> bool {
    line.chars().all(|c| c == live || !is_live_mark(c))
}

/// Returns `true` if a line has only the characters that plaintext pattern files normally use, such
/// as `.`, `O` and `*`. Such a line is recognised as cells without looking at adjacent lines.
pub(super) fn is_classic(line: &str) -> bool {
    let allows_digits = has_counts(line);
    line.chars().all(|c| {
        let is_mark = c == '.' || c == '#' || CLASSIC_MARKS.contains(&c);
        is_mark || c.is_whitespace() || allows_digits && c.is_ascii_digit()
    })
}

/// Returns whether any digits in `line` should be read as repeat counts. For example, `12.O` means
/// 12 dead cells and then a live one.
fn has_counts(line: &str) -> bool {
    line.ends_with(['O', '*']) && !line.starts_with('0') && !line.contains(' ')
}

/// Returns `true` if a line could be a row that uses `live` for live cells, allowing for a typo.
pub(super) fn could_be_row_of(live: char, line: &str) -> bool {
    let marks = line.chars().take_while(|&c| c == live).count();
    let starts_like_cells = match line.chars().nth(marks) {
        Some('.') => marks >= 1,
        Some(next) => live == '#' && marks >= 2 && !next.is_whitespace(),
        None => false,
    };
    // The length check excludes a line that is just `#O`, which is the comment tag for a pattern's
    // author.
    let is_mixed = live == '#' && marks >= 1 && line.len() > 2 && is_classic(line);
    has_only(live, line) || starts_like_cells || is_mixed && !line.contains(' ')
}

/// Returns `true` if a line contains both `#` and `.` and nothing else, as in `#..#`. Such a line
/// is a row of cells, not a comment, even if the other rows use a different character for live
/// cells.
pub(super) fn is_row_of_hashes(line: &str) -> bool {
    line.contains('#') && line.contains('.') && line.chars().all(|c| c == '#' || c == '.')
}
