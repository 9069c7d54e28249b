use std::path::{Path, PathBuf};

use clap::builder::{PossibleValuesParser, TypedValueParser};
use life_engines::analysis::{DEFAULT_GENERATIONS, Fate, analyse_with};
use life_engines::io::{Document, Format};
use life_engines::{Engine, Error, ErrorKind};

use crate::checkpoint::save_beside;
use crate::failure::{Failure, Result, say, warn};
use crate::input::Input;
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
            let message = "`life run` writes pattern files; `life render` draws pictures";
            return Err(Failure::usage(message));
        }
        let destination = Destination::new(self.output.as_deref())?;
        let mut loaded = self.input.load()?;
        let default_generations = if self.until_stable { DEFAULT_GENERATIONS } else { 1 };
        let target = loaded.target(self.generations.unwrap_or(default_generations))?;
        let format = self.format_for(&loaded.about);

        let mut progress = Progress::new(loaded.engine.generation(), target);
        let outcome = if self.until_stable {
            settle(&mut loaded.engine, target, &mut progress)
        } else {
            progress.advance_to(&mut loaded.engine, target)
        };
        drop(progress);
        let is_interrupted = match outcome {
            Ok(()) => false,
            Err(error) if error.kind() == ErrorKind::Interrupted => true,
            Err(error) => return Err(loaded.stopped_by(error)),
        };
        let reached = loaded.document()?;
        drop(loaded);

        if !is_interrupted {
            destination.save(&reached, format)?.iter().for_each(warn);
            return Ok(());
        }
        say(format_args!("interrupted at generation {}", reached.generation()));
        if let Destination::File(file) = &destination {
            let saved = save_beside(file.path(), &reached)?;
            let left = target - reached.generation();
            let command = self.resume_command(&saved, left, file.path(), format);
            say(format_args!("saved as {}; to resume:\n  {command}", for_shell(&saved)));
        }
        Err(Failure::Interrupted)
    }

    fn format_for(&self, input: &Document) -> Format {
        let like_the_input = match input.format() {
            Some(Format::Json | Format::Csv) => Format::Json,
            Some(Format::Macrocell) => Format::Macrocell,
            _ => Format::Rle,
        };
        let by_name = self.output.as_ref().and_then(Format::from_path);
        self.format.or(by_name).unwrap_or(like_the_input)
    }

    fn resume_command(&self, saved: &Path, generations: u64, out: &Path, format: Format) -> String {
        let mut words =
            vec![format!("life run {} -n {generations} -o {}", for_shell(saved), for_shell(out))];
        words.extend(self.input.engine_flags());
        if self.until_stable {
            words.push("--until-stable".to_owned());
        }
        if Format::from_path(out) != Some(format) {
            words.push(format!("--format {format}"));
        }
        words.join(" ")
    }
}

/// Advances to the first generation that repeats, or else to `target`, and says which it was.
fn settle(
    engine: &mut dyn Engine,
    target: u64,
    progress: &mut Progress,
) -> life_engines::Result<()> {
    let generations = target - engine.generation();
    let analysis = analyse_with(engine, generations, &mut |generation| progress.poll(generation))?;
    progress.clear();
    let generation = analysis.generation();
    match analysis.fate() {
        _ if analysis.was_interrupted() => return Err(Error::interrupted(generation)),
        Fate::Unsettled => {
            warn(format_args!("not stable by generation {generation}; -n sets how far to go"))
        }
        Fate::Dies => say(format_args!("stable at generation {generation}: dies")),
        _ => say(format_args!("stable at generation {generation}: {}", analysis.verdict())),
    }
    Ok(())
}

fn for_shell(path: &Path) -> String {
    let text = path.to_string_lossy();
    if text.chars().all(|c| c.is_alphanumeric() || "./_-".contains(c)) {
        return text.into_owned();
    }
    format!("'{}'", text.replace('\'', r"'\''"))
}
