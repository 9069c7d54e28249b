//! Puts what a compiler or a crashed program printed in terms of the user's own file.

use crate::folder::Build;
use crate::languages::JAVA_IMPORTS;
use crate::reply::excerpt;

/// Endless recursion leaves hundreds of frames, which would push the cause out of the message.
const MAX_FRAMES: usize = 8;

/// The first line of the solution that `report` points at, as the end of a sentence.
pub(crate) fn place(build: &Build, report: &str) -> Option<String> {
    let file = build.language.file;
    let number = report.lines().find_map(|line| line_number(file, line))?;
    let line = build.source.lines().nth(number.checked_sub(1)?)?;
    Some(format!(" at line {number} of {}: {}", build.name, excerpt(line.trim())))
}

/// Reads `solution.rs:12`, and Python's `"solution.py", line 12`.
fn line_number(file: &str, line: &str) -> Option<usize> {
    let (_, rest) = line.split_once(file)?;
    let rest = rest.strip_prefix(':').or(rest.strip_prefix("\", line "))?;
    rest.split(|c: char| !c.is_ascii_digit()).next()?.parse().ok()
}

/// A report with the user's name for the file, and without what concerns only the driver.
pub(crate) fn for_the_user(build: &Build, report: &str) -> String {
    let file = build.language.file;
    let mut lines = Vec::new();
    let mut frames = 0;
    let mut report = report.lines();
    while let Some(line) = report.next() {
        if line.starts_with(JAVA_IMPORTS) {
            // The compiler quotes the first line with our additions, and then points into it.
            lines.extend(build.source.lines().next());
            report.next();
            continue;
        }
        let text = line.trim_start();
        // The sanitizer goes on with a map of the memory.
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
