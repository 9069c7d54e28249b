//! Prints Markdown tables, and formats the numbers in them.

pub(crate) use life_core::internal::text::significant as figure;

pub(crate) fn print_header(title: &str, columns: &[&str]) {
    println!("\n{title}\n");
    println!("| {} |", columns.join(" | "));
    println!("|---|{}", "--:|".repeat(columns.len() - 1));
}

pub(crate) fn print_row(cells: impl IntoIterator<Item = String>) {
    let cells: Vec<String> = cells.into_iter().collect();
    println!("| {} |", cells.join(" | "));
}

pub(crate) fn percent(part: f64, whole: f64) -> String {
    format!("{:.0}%", 100.0 * part / whole)
}

/// Formats a ratio, such as `1.25×`.
pub(crate) fn times(ratio: f64) -> String {
    format!("{}×", figure(ratio))
}
