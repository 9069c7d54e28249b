use life_engines::ErrorKind;
use life_engines::census::{DEFAULT_GENERATIONS, census_with};

use crate::failure::{Failure, Result, warn};
use crate::input::Input;
use crate::progress::Progress;
use crate::{output, values};

/// Run a pattern until it settles, and count the objects, as CSV
#[derive(clap::Args)]
#[command(after_help = "Examples:
  life census acorn
  life census soup:C1:k_life17
  life census --soup 512x512 --edges none")]
pub(crate) struct Census {
    /// The most generations to run [default: 131072]
    #[arg(short = 'n', long, value_name = "MAX", value_parser = values::count)]
    generations: Option<u64>,

    #[command(flatten)]
    input: Input,
}

impl Census {
    pub(super) fn run(self) -> Result {
        // A census shows no generation, so the file's own must not limit how far it can run.
        let mut loaded = self.input.load_changed(|input| input.with_generation(0))?;
        let generations = self.generations.unwrap_or(DEFAULT_GENERATIONS);
        let mut progress = Progress::new(0, generations);
        // Under any other rule, the plane would be refused too.
        let has_a_census = loaded.has_a_rule_for_a_census();
        let engine = &mut *loaded.engine;
        let census = census_with(engine, generations, &mut |generation| progress.poll(generation))
            .map_err(|error| match has_a_census {
                true => Failure::advising(error, ErrorKind::Unsupported, "add --edges none"),
                false => error.into(),
            })?;
        progress.clear();
        match census.growth() {
            Some(growth) if growth.period().is_some() => {
                warn("the pattern grows for ever; what it keeps making is not counted");
            }
            Some(_) => warn("the pattern was still growing; what it keeps making is not counted"),
            None if census.settles_at().is_none() => {
                warn(format_args!(
                    "PATHOLOGICAL stands for what is not settled after {generations} generations, \
                     or has over 2^24 cells in all its phases; -n sets how far to go"
                ));
            }
            None => {}
        }
        Ok(census.write_csv(output::stdout())?)
    }
}
