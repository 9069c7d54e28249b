//! Times the engines beside other programs, and prints the tables of `docs/performance.md`.
//!
//! Contestants take turns within each round and the best round counts, so a noisy machine touches
//! all of them alike. A population that differs ends the run with an error.

mod arrays;
mod auto;
mod auto_range;
mod boards;
mod chart;
mod contest;
mod costs;
mod four;
mod front_door;
mod options;
mod plane;
mod process;
mod result;
mod sparse;
mod table;
mod textbook;
mod work;

use clap::{Parser, ValueEnum};
use life_engines::bitpacked::Kernel;

use crate::options::{Options, Table};
use crate::result::Result;

fn main() -> Result {
    let options = Options::parse();
    let cpu = cpu_name().unwrap_or_else(|| "unknown".to_owned());
    println!("CPU: {cpu}; kernel: {}", Kernel::best());
    for &table in Table::value_variants() {
        let is_default =
            options.tables.is_empty() && !matches!(table, Table::AutoRange | Table::Costs);
        if is_default || options.tables.contains(&table) {
            measure(table, &options)?;
        }
    }
    Ok(())
}

fn measure(table: Table, options: &Options) -> Result {
    match table {
        Table::Four => four::ranked(options),
        Table::FrontDoor => front_door::beside_named_calls(options),
        Table::Arrays => arrays::single_boards(options),
        Table::Textbook => textbook::beside_twins(options),
        Table::Batch => arrays::batches(options),
        Table::Engines => boards::engines(options),
        Table::Boards => boards::against_peers(options),
        Table::Shapes => boards::shapes(options),
        Table::Threads => boards::threads(options),
        Table::Plane => plane::against_peers(options),
        Table::Sparse => sparse::against_quicklife(options),
        Table::AutoRange => auto_range::worst_first(options),
        Table::Costs => costs::of_each_engine(options),
        Table::Auto => auto::against_its_engines(options),
    }
}

/// Known on Linux.
fn cpu_name() -> Option<String> {
    let info = std::fs::read_to_string("/proc/cpuinfo").ok()?;
    let line = info.lines().find(|line| line.starts_with("model name"))?;
    let (_, name) = line.split_once(": ")?;
    Some(name.to_owned())
}
