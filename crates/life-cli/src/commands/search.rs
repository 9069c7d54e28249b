//! `life search`: runs many soups (random starting patterns) until they stabilise, and counts the
//! objects that they leave.

use std::path::PathBuf;

use life_engines::census::{self, Symmetry};
use life_engines::{ErrorKind, Rule};

use crate::failure::{Failure, Result, say};
use crate::input::start_threads;
use crate::progress::Progress;
use crate::{output, values};

/// Run many random 16x16 patterns (soups), and count the objects they leave, as CSV
#[derive(clap::Args)]
#[command(after_help = "Each soup is generated from its ID: the prefix followed by a number.
The soups are the same as in apgsearch. To view a soup, run `life watch soup:C1:ID`.

Examples:
  life search --prefix k_life --count 1e5
  life search --prefix k_life --count 1e9 --symmetry D8_1 -o d8.csv")]
pub(crate) struct Search {
    /// Random seed: each soup's ID is this text plus a number. May contain letters, digits and _
    #[arg(long, value_name = "P")]
    prefix: String,

    /// Index of the first soup to run
    #[arg(long, value_name = "S", default_value = "0", value_parser = values::count)]
    start: u64,

    /// Number of soups to run, such as 1000, 1e6 or 2^30
    #[arg(long, value_name = "N", value_parser = values::count)]
    count: u64,

    /// Symmetry of the soups in apgsearch's notation, such as C1 (none), C2_4, D4_+1 or D8_1
    #[arg(long, value_name = "NAME", default_value = "C1")]
    symmetry: Symmetry,

    /// Rule to run, such as B36/S23 or B3/S2-i34q
    #[arg(short, long, default_value = "B3/S23")]
    rule: Rule,

    /// Number of threads [default: one per core]
    #[arg(long, value_name = "N", value_parser = values::threads())]
    threads: Option<u16>,

    /// Also save the results to this file. If the file exists, resume the search from it
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
}

impl Search {
    pub(super) fn run(self) -> Result {
        let end = self.start.checked_add(self.count);
        let end = end
            .ok_or_else(|| Failure::usage("--start plus --count exceeds the limit of 2^64 - 1"))?;
        let mut search =
            census::Search::new(self.rule, self.symmetry, &self.prefix).map_err(Failure::usage)?;
        let file = self.output.as_deref().filter(|path| path.as_os_str() != "-");
        start_threads(self.threads)?;
        if let Some(path) = file {
            search.resume(path)?;
        }

        let soups = self.start..end;
        let to_do: u64 = search.missing(soups.clone()).iter().map(|gap| gap.end - gap.start).sum();
        if search.soups() > 0 {
            let done = search.soups();
            say(format_args!("resuming with {done} soups done already; {to_do} remaining"));
        }
        let mut progress = Progress::new(search.soups(), search.soups() + to_do).counting("soups");
        let poll = &mut |search: &census::Search| progress.poll(search.soups());
        let outcome = match file {
            Some(path) => search.run_saving(soups, path, poll),
            None => search.run_with(soups, poll),
        };
        progress.clear();

        if outcome.as_ref().is_err_and(|error| error.kind() == ErrorKind::Interrupted) {
            let soups = search.soups();
            match file {
                Some(_) => say(format_args!(
                    "interrupted with {soups} soups saved; run the same command to resume"
                )),
                None => say(format_args!(
                    "interrupted after {soups} soups; use -o FILE to make a search resumable"
                )),
            }
        }
        // Print the partial results even if the search failed or was interrupted.
        let has_result = outcome.is_ok() || search.soups() > 0;
        let printed = if has_result { search.write_csv(output::stdout()) } else { Ok(()) };
        Ok(outcome.and(printed)?)
    }
}
