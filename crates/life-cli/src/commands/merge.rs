//! `life merge`: combines the result files of several `life search` runs.

use std::path::PathBuf;

use life_engines::census::Search;

use crate::failure::Result;
use crate::output;

/// Combine the result files of several searches, and print the total counts as CSV
#[derive(clap::Args)]
#[command(after_help = "Examples:
  life merge monday.csv tuesday.csv -o week.csv")]
pub(crate) struct Merge {
    /// Files written by `life search -o`. They must have the same rule, symmetry and prefix (random
    /// seed), and no soups in common, so that no starting pattern is counted twice
    #[arg(value_name = "FILE", required = true)]
    files: Vec<PathBuf>,

    /// Also save the combined results to this file, in the same format as the inputs
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
}

impl Merge {
    pub(super) fn run(self) -> Result {
        let mut sum = Search::open(&self.files[0])?;
        for path in &self.files[1..] {
            sum.merge(&Search::open(path)?).map_err(|error| error.context(path.display()))?;
        }
        if let Some(path) = self.output.filter(|path| path.as_os_str() != "-") {
            sum.save(path)?;
        }
        Ok(sum.write_csv(output::stdout())?)
    }
}
