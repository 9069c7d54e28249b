use std::path::{Path, PathBuf};

use clap::builder::{PossibleValuesParser, TypedValueParser};
use life_engines::ErrorKind;
use life_engines::analysis::analyse_with;
use life_engines::io::{Document, Format};

use super::info::DEFAULT_GENERATIONS;
use crate::checkpoint::save_beside;
use crate::failure::{Failure, Result, say, warn};
use crate::input::{Input, Loaded};
use crate::output::{Destination, has_extension};
use crate::progress::Progress;
use crate::values;

/// Advance a pattern and write the result
#[derive(clap::Args)]
#[command(after_help = "Examples:
  echo '[[0,1,0],[0,0,1],[1,1,1],[0,0,0]]' | life run -
  life run gosper-gun -n 2^40 -o gun.mc
  life run --soup 64x64 --edges wrap --until-stable
  life run old.lif -n 0 -o new.rle.gz")]
pub(crate) struct Run {
    /// How many generations, such as 1000, 1e6 or 2^30 [default: 1]
    #[arg(short = 'n', long, value_name = "N", value_parser = values::count)]
    generations: Option<u64>,

    /// Write here, not to stdout. The file is replaced only on success; `.gz` packs it
    #[arg(short, long, value_name = "OUT")]
    output: Option<PathBuf>,

    /// The format [default: by OUT's extension, else json for a matrix, mc for mc, and rle]
    #[arg(long, value_name = "F", ignore_case = true, value_parser = formats())]
    format: Option<Format>,

    /// Stop at the first generation that repeats, or after N [default N: 20000]
    #[arg(long)]
    until_stable: bool,

    #[command(flatten)]
    input: Input,
}

fn formats() -> impl TypedValueParser<Value = Format> {
    PossibleValuesParser::new(Format::writable().map(Format::name))
        .try_map(|name| name.parse::<Format>())
}

impl Run {
    pub(super) fn run(self) -> Result {
        let is_picture = |out: &PathBuf| has_extension(out, "png") || has_extension(out, "gif");
        if self.format.is_none() && self.output.as_ref().is_some_and(is_picture) {
            return Err(Failure::usage(
                "`life run` writes pattern files; `life render` draws pictures",
            ));
        }
        let destination = Destination::new(self.output.as_deref())?;
        let mut loaded = self.input.load()?;
        let generations =
            self.generations.unwrap_or(if self.until_stable { DEFAULT_GENERATIONS } else { 1 });
        let target = loaded.generation_after(generations)?;
        let format = self.format.or(self.output.as_ref().and_then(Format::from_path));
        let format = format.unwrap_or(match loaded.about.format() {
            Some(Format::Json | Format::Csv) => Format::Json,
            Some(Format::Macrocell) => Format::Macrocell,
            _ => Format::Rle,
        });

        let (result, is_interrupted) = if self.until_stable {
            settle(&mut loaded, generations)
        } else {
            advance(&mut loaded, generations)
        }?;
        drop(loaded);
        if !is_interrupted {
            destination.save(&result, format)?.iter().for_each(warn);
            return Ok(());
        }
        say(format_args!("interrupted at generation {}", result.generation()));
        if let Destination::File { named, .. } = &destination {
            let saved = save_beside(named, &result)?;
            let mut flags = self.input.engine_flags();
            flags.extend(self.until_stable.then(|| "--until-stable".to_owned()));
            flags.extend(
                (Format::from_path(named) != Some(format)).then(|| format!("--format {format}")),
            );
            let flags: String = flags.iter().map(|flag| format!(" {flag}")).collect();
            let (saved, left, out) =
                (for_shell(&saved), target - result.generation(), for_shell(named));
            say(format_args!(
                "saved as {saved}; to resume:\n  life run {saved} -n {left} -o {out}{flags}"
            ));
        }
        Err(Failure::Interrupted)
    }
}

/// The state reached, and whether Ctrl-C stopped the run there.
fn advance(loaded: &mut Loaded, generations: u64) -> Result<(Document, bool)> {
    let outcome = Progress::new(generations).advance_to(&mut *loaded.engine, generations, 0);
    let reached = loaded.engine.generation();
    let is_interrupted = match outcome {
        Err(error) if error.kind() != ErrorKind::Interrupted => {
            return Err(loaded.stopped_by(error));
        }
        outcome => outcome.is_err(),
    };
    Ok((loaded.document(loaded.engine.snapshot()?, reached)?, is_interrupted))
}

fn settle(loaded: &mut Loaded, generations: u64) -> Result<(Document, bool)> {
    let mut progress = Progress::new(generations);
    let analysis = analyse_with(&mut *loaded.engine, generations, &mut |done| progress.poll(done))?;
    drop(progress);
    let document = loaded.document(analysis.pattern().clone(), analysis.generation())?;
    let is_interrupted = analysis.was_interrupted();
    match analysis.cycle() {
        Some(_) => say(format_args!(
            "stable at generation {}: {}",
            document.generation(),
            super::info::verdict(&analysis)
        )),
        None if is_interrupted => {}
        None => warn(format_args!(
            "not stable by generation {}; -n sets how far to go",
            document.generation()
        )),
    }
    Ok((document, is_interrupted))
}

fn for_shell(path: &Path) -> String {
    let text = path.to_string_lossy();
    if text.chars().all(|c| c.is_alphanumeric() || "./_-".contains(c)) {
        return text.into_owned();
    }
    format!("'{}'", text.replace('\'', r"'\''"))
}
