//! The command line.

use std::path::PathBuf;

use clap::{Parser, ValueEnum};

#[derive(Parser)]
pub(crate) struct Options {
    /// The tables to measure [default: all]
    pub(crate) tables: Vec<Table>,

    /// Another program for the `boards` table. It is run as `COMMAND WIDTH HEIGHT GENERATIONS`,
    /// steps the soup of seed 1 with dead edges, and prints the population and the seconds that the
    /// stepping took
    #[arg(long, value_name = "NAME=COMMAND")]
    pub(crate) peer: Vec<String>,

    /// Draw the `boards` table into this SVG file
    #[arg(long, value_name = "FILE")]
    pub(crate) chart: Option<PathBuf>,

    /// Golly's Patterns folder
    #[arg(long, value_name = "DIR", default_value = "/usr/share/golly/Patterns")]
    pub(crate) patterns: PathBuf,

    /// A further folder of pattern files for `auto-range`
    #[arg(long, value_name = "DIR")]
    pub(crate) folder: Vec<PathBuf>,

    /// `auto-range` leaves out a run that no engine ends within this many seconds
    #[arg(long, value_name = "SECONDS", default_value = "1")]
    pub(crate) longest: f64,

    /// Only the rows of the `plane`, `sparse`, `auto` and `auto-range` tables whose name contains this
    #[arg(long, value_name = "TEXT", default_value = "")]
    pub(crate) only: String,

    /// The fewest rounds of each comparison
    #[arg(long, default_value = "5", value_parser = clap::value_parser!(u32).range(1..))]
    pub(crate) rounds: u32,

    /// A comparison on a board goes on with more rounds until it has taken this long
    #[arg(long, default_value = "6")]
    pub(crate) seconds: u64,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
pub(crate) enum Table {
    Four,
    FrontDoor,
    Arrays,
    Textbook,
    Batch,
    Engines,
    Boards,
    Shapes,
    Threads,
    Plane,
    Sparse,
    Auto,
    /// `auto` against the better of its engines on every pattern. Not a default, since it takes long
    AutoRange,
    /// The costs by which `auto` chooses. Not a default
    Costs,
}
