//! Prints the tables of `docs/performance.md`, for maintainers. Users compare engines with
//! `life bench --sweep`.
//!
//! Everything runs on one thread. Times are medians of interleaved rounds. If the programs or
//! engines being compared (the contestants) produce different results, the run ends with an error.

mod arrays;
mod auto;
mod auto_range;
mod boards;
mod costs;
mod dispatch;
mod plane;
mod process;
mod table;
mod timing;

use std::path::PathBuf;

use clap::{Parser, ValueEnum};
use life_engines::analysis::internal::bench::ThreadPool;
use life_engines::bitpacked::Kernel;

type Error = Box<dyn std::error::Error + Send + Sync>;
type Result<T = ()> = std::result::Result<T, Error>;

/// Print the tables of docs/performance.md. To compare engines, use `life bench --sweep`
#[derive(Parser)]
struct Options {
    /// Tables to measure [default: all except auto-range and costs]
    tables: Vec<Table>,

    /// Add another program to the `boards` table. It is run as `COMMAND WIDTH HEIGHT GENERATIONS`,
    /// and must advance the random board of seed 1 with dead edges, then print the final population
    /// and the seconds spent advancing
    #[arg(long, value_name = "NAME=COMMAND")]
    peer: Vec<String>,

    /// Write a chart of the `boards` table to this SVG file
    #[arg(long, value_name = "FILE")]
    chart: Option<PathBuf>,

    /// Path of Golly's Patterns directory
    #[arg(long, value_name = "DIR", default_value = "/usr/share/golly/Patterns")]
    patterns: PathBuf,

    /// Additional directory of pattern files for `auto-range`
    #[arg(long, value_name = "DIR")]
    folder: Vec<PathBuf>,

    /// In `auto-range`, skip runs that no engine finishes within this many seconds
    #[arg(long, value_name = "SECONDS", default_value = "1")]
    longest: f64,

    /// Measure only the rows whose name contains TEXT (in tables that have named rows)
    #[arg(long, value_name = "TEXT", default_value = "")]
    only: String,

    /// Minimum number of timing rounds after the warm-up
    #[arg(long, default_value = "5")]
    rounds: u32,

    /// Keep adding rounds to each comparison until it has taken this many seconds
    #[arg(long, default_value = "2")]
    seconds: u64,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum Table {
    /// Each engine's `step` function on nested vectors, and the textbook solutions
    Arrays,
    /// The top-level `advance` compared with each function that it dispatches to
    Dispatch,
    /// `bitpacked` compared with Golly, any --peer program, and the CPU's peak rate
    Boards,
    /// `bitpacked` on tori, on non-square boards and with other rules
    Shapes,
    /// The engines for the unbounded plane compared with Golly and lifelib
    Plane,
    /// `sparse` compared with Golly's QuickLife on long-lived and growing patterns (methuselahs and
    /// puffers)
    Sparse,
    /// `auto` compared with the engines that it chooses from, on a few workloads
    Auto,
    /// `auto` compared with the engines that it chooses from, on every available pattern, worst
    /// case first. Takes an hour
    AutoRange,
    /// The cost of each engine's unit of work, which `auto` uses to choose an engine
    Costs,
}

fn main() -> Result {
    let options = Options::parse();
    println!("Kernel: {}", Kernel::best());
    let pool = ThreadPool::new(1)?;
    for &table in Table::value_variants() {
        let is_default =
            options.tables.is_empty() && !matches!(table, Table::AutoRange | Table::Costs);
        if is_default || options.tables.contains(&table) {
            pool.run(|| print_table(table, &options))?;
        }
    }
    Ok(())
}

fn print_table(table: Table, options: &Options) -> Result {
    match table {
        Table::Arrays => arrays::step_functions(options),
        Table::Dispatch => dispatch::beside_named_calls(options),
        Table::Boards => boards::against_peers(options),
        Table::Shapes => boards::shapes(options),
        Table::Plane => plane::against_peers(options),
        Table::Sparse => plane::sparse_against_quicklife(options),
        Table::Auto => auto::against_its_engines(options),
        Table::AutoRange => auto_range::worst_first(options),
        Table::Costs => costs::of_each_engine(options),
    }
}
