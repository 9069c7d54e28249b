//! `life census`: counts the separate objects, such as blocks and gliders, that a pattern leaves
//! once it has stabilised.

use life_engines::ErrorKind;
use life_engines::census::{DEFAULT_GENERATIONS, census_with};

use crate::failure::{Failure, Result, warn};
use crate::input::Input;
use crate::progress::Progress;
use crate::{output, values};

/// Run a pattern until it stabilises, and count the objects it leaves, as CSV
#[derive(clap::Args)]
#[command(after_help = "Objects are separate still lifes, oscillators and spaceships.
Each kind is identified by its Catagolue code (apgcode), such as xs4_33 for the block.

Examples:
  life census acorn
  life census soup:C1:k_life17
  life census --soup 512x512 --edges none")]
pub(crate) struct Census {
    /// Maximum number of generations to run [default: 131072]
    #[arg(short = 'n', long, value_name = "MAX", value_parser = values::count)]
    generations: Option<u64>,

    #[command(flatten)]
    input: Input,
}

impl Census {
    pub(super) fn run(self) -> Result {
        // Start at generation 0, so that the generation number cannot overflow even if the pattern
        // was saved near `u64::MAX`. The output does not depend on that number.
        let mut loaded = self.input.load_transformed(|input| input.with_generation(0))?;
        let generations = self.generations.unwrap_or(DEFAULT_GENERATIONS);
        let mut progress = Progress::new(0, generations);
        // Counting objects fails with `Unsupported` on a finite board, and also under some rules.
        // `--edges none` fixes only the first problem, so suggest it only if the rule is supported.
        let rule_is_supported = loaded.has_a_rule_for_a_census();
        let engine = &mut *loaded.engine;
        let census = census_with(engine, generations, &mut |generation| progress.poll(generation))
            .map_err(|error| match rule_is_supported {
                true => Failure::with_advice(error, ErrorKind::Unsupported, "add --edges none"),
                false => error.into(),
            })?;
        progress.clear();
        match census.growth() {
            Some(growth) if growth.period().is_some() => {
                warn("the pattern grows forever; the objects it keeps producing are not counted");
            }
            Some(_) => warn(
                "the pattern was still growing; the objects it keeps producing are not counted",
            ),
            None if census.settles_at().is_none() => {
                warn(format_args!(
                    "objects listed as PATHOLOGICAL have not settled after {generations} \
                     generations, or have over 2^24 cells across all phases; use -n to run longer"
                ));
            }
            None => {}
        }
        Ok(census.write_csv(output::stdout())?)
    }
}
