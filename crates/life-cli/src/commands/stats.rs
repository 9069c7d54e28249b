//! `life stats`: prints the population and bounding box of selected generations as CSV.

use std::io::{self, IsTerminal, Write};
use std::time::{Duration, Instant};

use life_engines::Engine;
use life_engines::analysis::samples;

use crate::failure::Result;
use crate::input::Input;
use crate::progress::Progress;
use crate::{output, values};

/// Minimum time between flushes of stdout. It is short enough that CSV rows appear promptly, but
/// long enough that a fast run writes many rows at once.
const FLUSH_EVERY: Duration = Duration::from_millis(50);

/// Print the population and bounding box of a pattern over time, as CSV
#[derive(clap::Args)]
#[command(after_help = "Examples:
  life stats acorn -n 5206
  life stats --soup 1024x1024 -n 1000 --every 100 > decay.csv")]
pub(crate) struct Stats {
    /// Number of generations to run, such as 1000, 1e6 or 2^30
    #[arg(short = 'n', long, value_name = "N", default_value = "0", value_parser = values::count)]
    generations: u64,

    /// Print a row every K generations, in addition to the first and last
    #[arg(long, value_name = "K", value_parser = values::positive_count)]
    every: Option<u64>,

    #[command(flatten)]
    input: Input,
}

impl Stats {
    pub(super) fn run(self) -> Result {
        let mut loaded = self.input.load_for_run(Some(self.generations))?;
        let first = loaded.engine.generation();
        let last = loaded.target(self.generations)?;
        let rows_show_progress = self.every.is_some() && io::stdout().is_terminal();
        let mut progress = Progress::new(first, last).without_bar_if(rows_show_progress);

        let mut out = output::stdout();
        let mut last_flush: Option<Instant> = None;
        writeln!(out, "generation,population,x,y,width,height")?;
        for generation in samples(first, last, self.every.unwrap_or(u64::MAX)) {
            let advanced = progress.advance_to(&mut loaded.engine, generation);
            let reached = loaded.engine.generation();
            advanced.map_err(|error| error.context(format_args!("after generation {reached}")))?;
            if generation == last {
                progress.clear();
            }
            write_row(&mut out, &loaded.engine)?;
            if last_flush.is_none_or(|at| at.elapsed() > FLUSH_EVERY) {
                out.flush()?;
                last_flush = Some(Instant::now());
            }
        }
        Ok(out.flush()?)
    }
}

fn write_row(out: &mut impl Write, engine: &dyn Engine) -> io::Result<()> {
    write!(out, "{},{},", engine.generation(), engine.population())?;
    let Some(live) = engine.bounds() else { return writeln!(out, "0,0,0,0") };
    writeln!(out, "{},{},{},{}", live.origin().x, live.origin().y, live.width(), live.height())
}
