//! Rewrites compiler errors and stack traces so that they refer to the user's own file.

use crate::folder::Build;
use crate::languages::JAVA_IMPORTS;
use crate::reply::excerpt;

/// Maximum number of consecutive stack frames to show. Infinite recursion produces hundreds, which
/// would push the cause of the error out of the message.
const MAX_FRAMES: usize = 8;

/// Finds the first reference to a line of the user's solution in `report`, a compiler error or
/// stack trace. Returns " at line N of FILE: CODE", to append to an error message. CODE is the text
/// of line N.
pub(crate) fn place(build: &Build, report: &str) -> Option<String> {
    let file = build.language.file;
    let number = report.lines().find_map(|line| line_number(file, line))?;
    let line = build.source.lines().nth(number.checked_sub(1)?)?;
    Some(format!(" at line {number} of {}: {}", build.name, excerpt(line.trim())))
}

/// Extracts the line number from a reference such as `solution.rs:12`, or Python's `"solution.py",
/// line 12`.
fn line_number(file: &str, line: &str) -> Option<usize> {
    let (_, rest) = line.split_once(file)?;
    let rest = rest.strip_prefix(':').or(rest.strip_prefix("\", line "))?;
    rest.split(|c: char| !c.is_ascii_digit()).next()?.parse().ok()
}

/// Rewrites `report`, a compiler error or stack trace, for the user. Replaces the temporary file
/// name with the user's file name, and removes the lines that concern only the test harness.
pub(crate) fn clean_up(build: &Build, report: &str) -> String {
    let file = build.language.file;
    let mut lines = Vec::new();
    let mut frames = 0;
    let mut report = report.lines();
    while let Some(line) = report.next() {
        if line.starts_with(JAVA_IMPORTS) {
            // javac is quoting line 1 of the solution, to which `JAVA_IMPORTS` was prepended. Show
            // the user's original line instead, and drop the next line, whose `^` marker would
            // point at the wrong column.
            lines.extend(build.source.lines().next());
            report.next();
            continue;
        }
        let text = line.trim_start();
        // After its summary, AddressSanitizer prints a memory map, which does not help the user.
        if text.starts_with("SUMMARY: ") {
            break;
        }
        let is_frame = text.starts_with("at ") || text.starts_with('#');
        let is_noise = ["In file included", "note: run with", "====", "AddressSanitizer"]
            .iter()
            .any(|start| text.starts_with(start));
        if text.is_empty() || is_noise || (is_frame && !line.contains(file)) {
            continue;
        }
        frames = if is_frame { frames + 1 } else { 0 };
        if frames <= MAX_FRAMES {
            lines.push(line);
        }
    }
    let folder = format!("{}/", build.folder.path().display());
    lines.join("\n").replace(&folder, "").replace(file, &build.name)
}
