//! Times the engines beside other programs, and prints the tables of `docs/performance.md`.
//!
//! Contestants take turns within each round and the best round counts, so a noisy machine touches
//! all of them alike. A population that differs ends the run with an error.

mod arrays;
mod boards;
mod chart;
mod plane;
mod process;

use std::path::PathBuf;

use clap::{Parser, ValueEnum};

type Result<T = ()> = std::result::Result<T, Box<dyn std::error::Error + Send + Sync>>;

#[derive(Parser)]
struct Options {
    /// The tables to measure [default: all]
    tables: Vec<Table>,

    /// Another program for the `boards` table. It is run as `COMMAND WIDTH HEIGHT GENERATIONS`,
    /// steps the soup of seed 1 with dead edges, and prints the population and the seconds that the
    /// stepping took
    #[arg(long, value_name = "NAME=COMMAND")]
    peer: Vec<String>,

    /// Draw the `boards` table into this SVG file
    #[arg(long, value_name = "FILE")]
    chart: Option<PathBuf>,

    /// Golly's Patterns folder
    #[arg(long, value_name = "DIR", default_value = "/usr/share/golly/Patterns")]
    patterns: PathBuf,

    /// Only the rows of the `plane` table whose name contains this
    #[arg(long, value_name = "TEXT", default_value = "")]
    only: String,

    /// The fewest rounds of each comparison
    #[arg(long, default_value = "5", value_parser = clap::value_parser!(u32).range(1..))]
    rounds: u32,

    /// A comparison on a board goes on with more rounds until it has taken this long
    #[arg(long, default_value = "6")]
    seconds: u64,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum Table {
    Arrays,
    Batch,
    Engines,
    Boards,
    Shapes,
    Threads,
    Plane,
}

fn main() -> Result {
    let options = Options::parse();
    let cpu = std::fs::read_to_string("/proc/cpuinfo").unwrap_or_default();
    let cpu = cpu
        .lines()
        .find_map(|line| line.strip_prefix("model name")?.split_once(": "))
        .map_or("unknown", |name| name.1);
    println!("CPU: {cpu}; kernel: {}", life_engines::bitpacked::Kernel::best());
    for table in Table::value_variants()
        .iter()
        .filter(|table| options.tables.is_empty() || options.tables.contains(table))
    {
        match table {
            Table::Arrays => arrays::single_boards(&options),
            Table::Batch => arrays::batches(&options),
            Table::Engines => boards::engines(&options),
            Table::Boards => boards::against_peers(&options),
            Table::Shapes => boards::shapes(&options),
            Table::Threads => boards::threads(&options),
            Table::Plane => plane::against_peers(&options),
        }?;
    }
    Ok(())
}

fn print_header(title: &str, columns: &[&str]) {
    println!("\n{title}\n\n| {} |\n|---|{}", columns.join(" | "), "--:|".repeat(columns.len() - 1));
}

fn print_row(cells: impl IntoIterator<Item = String>) {
    println!("| {} |", cells.into_iter().collect::<Vec<_>>().join(" | "));
}

/// Three significant digits.
fn figure(value: f64) -> String {
    format!("{value:.*}", (2.0 - value.log10().floor()).clamp(0.0, 6.0) as usize)
}
