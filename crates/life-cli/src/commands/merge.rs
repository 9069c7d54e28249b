use std::path::PathBuf;

use life_engines::census::Search;

use crate::failure::Result;
use crate::output;

/// Add up the files of several searches, as CSV
#[derive(clap::Args)]
#[command(after_help = "Examples:
  life merge monday.csv tuesday.csv -o week.csv")]
pub(crate) struct Merge {
    /// Files of `life search -o`, with the same rule, symmetry and prefix, and different soups
    #[arg(value_name = "FILE", required = true)]
    files: Vec<PathBuf>,

    /// Keep the sum in this search file too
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
