use std::path::{Path, PathBuf};

use life_engines::census::Search;

use crate::failure::{Failure, Result};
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
            check_nothing_is_lost(&path, &sum)?;
            sum.save(path)?;
        }
        Ok(sum.write_csv(output::stdout())?)
    }
}

/// A search that `sum` is about to replace may have taken days.
fn check_nothing_is_lost(path: &Path, sum: &Search) -> Result {
    if !path.is_file() {
        return Ok(());
    }
    let Ok(old) = Search::open(path) else { return Ok(()) };
    let is_alike = old.rule() == sum.rule()
        && old.symmetry() == sum.symmetry()
        && old.prefix() == sum.prefix();
    if is_alike && old.done().iter().all(|soups| sum.missing(soups.clone()).is_empty()) {
        return Ok(());
    }
    Err(Failure::error(format_args!(
        "{} holds soups that the sum does not; merge it too, or choose another name",
        path.display()
    )))
}
