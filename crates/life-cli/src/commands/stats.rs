use std::io::{self, IsTerminal, Write};
use std::time::{Duration, Instant};

use super::samples;
use crate::failure::Result;
use crate::input::Input;
use crate::progress::Progress;
use crate::{output, values};

/// A reader sees each row within about this time, and fast rows still share a write.
const FLUSH_EVERY: Duration = Duration::from_millis(50);

/// Print the population and the bounding box as CSV
#[derive(clap::Args)]
#[command(after_help = "Examples:
  life stats acorn -n 5206
  life stats --soup 1024x1024 -n 1000 --every 100 > decay.csv")]
pub(crate) struct Stats {
    /// How many generations, such as 1000, 1e6 or 2^30
    #[arg(short = 'n', long, value_name = "N", default_value = "0", value_parser = values::count)]
    generations: u64,

    /// Print every K-th generation too, not only the first and the last
    #[arg(long, value_name = "K", value_parser = values::positive_count)]
    every: Option<u64>,

    #[command(flatten)]
    input: Input,
}

impl Stats {
    pub(super) fn run(self) -> Result {
        let mut loaded = self.input.load()?;
        loaded.generation_after(self.generations)?;
        let rows_show_progress = self.every.is_some() && io::stdout().is_terminal();
        let mut progress = Progress::new(self.generations).without_bar_if(rows_show_progress);
        let (mut out, mut flushed) = (output::stdout(), None::<Instant>);
        writeln!(out, "generation,population,x,y,width,height")?;
        for generation in samples(self.generations, self.every.unwrap_or(u64::MAX)) {
            progress
                .advance_to(&mut *loaded.engine, generation, 0)
                .map_err(|error| loaded.stopped_by(error))?;
            if generation == self.generations {
                progress.clear();
            }
            let engine = &loaded.engine;
            let (x, y, width, height) = engine.bounds().map_or((0, 0, 0, 0), |live| {
                (live.origin().x, live.origin().y, live.width(), live.height())
            });
            writeln!(
                out,
                "{},{},{x},{y},{width},{height}",
                loaded.generation_after(generation)?,
                engine.population()
            )?;
            if flushed.is_none_or(|at| at.elapsed() > FLUSH_EVERY) {
                out.flush()?;
                flushed = Some(Instant::now());
            }
        }
        Ok(out.flush()?)
    }
}
