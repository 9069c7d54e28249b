//! The `boards` table as a bar chart.

use std::fmt::Write;

use crate::{Result, figure};

const COLOURS: [&str; 6] = ["#d0d7de", "#1a7f37", "#6fdd8b", "#0969da", "#bf8700", "#8250df"];
const WIDTH: f64 = 760.0;
const BASELINE: f64 = 300.0;
const TALLEST: f64 = 210.0;

/// `columns[size][contestant]` is a rate. A column may lack the last contestants.
pub(crate) fn svg(
    names: &[&str],
    sizes: &[String],
    columns: &[Vec<f64>],
    kernel: &str,
) -> Result<String> {
    let mut out = String::new();
    let colour = |i: usize| COLOURS[i % COLOURS.len()];
    writeln!(
        out,
        r#"<svg xmlns="http://www.w3.org/2000/svg" width="{WIDTH}" height="330" font-family="sans-serif" font-size="12">"#
    )?;
    writeln!(out, r#"<rect width="100%" height="100%" fill="white"/>"#)?;
    writeln!(
        out,
        r#"<text x="20" y="26" font-size="15" font-weight="bold">Billions of cell updates per second, one thread, {kernel}</text>"#
    )?;
    let mut x = 20;
    for (i, name) in names.iter().enumerate() {
        let text = name.replace('&', "&amp;").replace('<', "&lt;");
        writeln!(
            out,
            r#"<rect x="{x}" y="42" width="12" height="12" fill="{}"/><text x="{}" y="52">{text}</text>"#,
            colour(i),
            x + 17
        )?;
        x += 36 + 13 * name.len() / 2;
    }

    let highest = columns.iter().flatten().copied().fold(0.0, f64::max);
    let group = (WIDTH - 40.0) / columns.len() as f64;
    let bar = (group - 24.0) / names.len() as f64;
    for (index, (size, rates)) in sizes.iter().zip(columns).enumerate() {
        let left = 32.0 + index as f64 * group;
        for (i, rate) in rates.iter().enumerate() {
            let (x, height) = (left + i as f64 * bar, TALLEST * rate / highest);
            let (y, width, middle) = (BASELINE - height, bar - 2.0, x + bar / 2.0 - 1.0);
            writeln!(
                out,
                r#"<rect x="{x:.1}" y="{y:.1}" width="{width:.1}" height="{height:.1}" fill="{}"/>"#,
                colour(i)
            )?;
            writeln!(
                out,
                r#"<text x="{middle:.1}" y="{:.1}" text-anchor="middle" font-size="11">{}</text>"#,
                y - 4.0,
                figure(*rate)
            )?;
        }
        writeln!(
            out,
            r#"<text x="{:.1}" y="{}" text-anchor="middle">{size}</text>"#,
            left + group / 2.0 - 12.0,
            BASELINE + 18.0
        )?;
    }
    Ok(out + "</svg>\n")
}
