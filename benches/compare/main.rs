//! Prints the tables of `docs/performance.md`, for maintainers. Users compare engines with
//! `life bench --sweep`.
//!
//! Everything runs on one thread. Times are medians of interleaved rounds, and a result that differs
//! between contestants ends the run with an error.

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
    /// The tables to measure [default: all except auto-range and costs]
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

    /// A further folder of pattern files for `auto-range`
    #[arg(long, value_name = "DIR")]
    folder: Vec<PathBuf>,

    /// `auto-range` leaves out a run that no engine finishes within this many seconds
    #[arg(long, value_name = "SECONDS", default_value = "1")]
    longest: f64,

    /// Measure only the rows whose name contains this, in the tables that have named rows
    #[arg(long, value_name = "TEXT", default_value = "")]
    only: String,

    /// The minimum number of rounds after the warm-up
    #[arg(long, default_value = "5")]
    rounds: u32,

    /// Keep adding rounds to a comparison until it has taken this long
    #[arg(long, default_value = "2")]
    seconds: u64,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum Table {
    /// Each crate's `step` on a caller's rows, and the textbook solutions
    Arrays,
    /// The top-level `advance` beside each call that it chooses among
    Dispatch,
    /// `bitpacked` beside Golly, any --peer, and the CPU's limit
    Boards,
    /// `bitpacked` on tori, oblong boards and other rules
    Shapes,
    /// The engines for the plane beside Golly and lifelib
    Plane,
    /// `sparse` beside QuickLife on Golly's methuselahs and puffers
    Sparse,
    /// `auto` beside the engines that it chooses among, on a few workloads
    Auto,
    /// `auto` beside those engines on every available pattern, worst first. This takes an hour
    AutoRange,
    /// The cost of each engine's unit of work, by which `auto` chooses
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
