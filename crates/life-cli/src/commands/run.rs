//! `life run`: advances a pattern and writes the result, saving a checkpoint if the run ends early.

use std::path::{Path, PathBuf};

use clap::builder::{PossibleValuesParser, TypedValueParser};
use life_engines::analysis::{Fate, analyse_with, default_generations};
use life_engines::io::internal::is_matrix;
use life_engines::io::{Document, Format};
use life_engines::{Config, Engine, Error, ErrorKind};

use crate::checkpoint::save_beside;
use crate::failure::{Failure, Result, say, warn};
use crate::input::Input;
use crate::interrupts::Interrupts;
use crate::output::{Destination, has_extension};
use crate::progress::Progress;
use crate::{shell, values};

/// Advance a pattern by a number of generations and write the result
#[derive(clap::Args)]
#[command(after_help = "Examples:
  echo '[[0,1,0],[0,0,1],[1,1,1],[0,0,0]]' | life run -
  life run gosper-gun -n 2^40 -o gun.mc
  life run --soup 64x64 --edges wrap --until-stable
  life run pulsar --format apgcode
  life run old.lif -n 0 -o new.rle.gz")]
pub(crate) struct Run {
    /// Number of generations to run, such as 1000, 1e6 or 2^30 [default: 1]
    #[arg(short = 'n', long, value_name = "N", value_parser = values::count)]
    generations: Option<u64>,

    /// Write to this file instead of stdout. The file is replaced only on success, and is
    /// compressed with gzip if its name ends in `.gz`
    #[arg(short, long, value_name = "OUT")]
    output: Option<PathBuf>,

    /// Output format [default: from OUT's extension; otherwise json if the input is a 0/1 matrix,
    /// mc if it is a macrocell file, or else rle]
    #[arg(long, value_name = "F", ignore_case = true, value_parser = formats())]
    format: Option<Format>,

    /// Stop as soon as the pattern becomes periodic, running at most N generations [default N:
    /// 20000]
    #[arg(long)]
    until_stable: bool,

    #[command(flatten)]
    input: Input,
}

fn formats() -> impl TypedValueParser<Value = Format> {
    PossibleValuesParser::new(Format::writable().chain([Format::Apgcode]).map(Format::name))
        .try_map(|name| name.parse::<Format>())
}

impl Run {
    pub(super) fn run(self) -> Result {
        let is_picture = |out: &PathBuf| has_extension(out, "png") || has_extension(out, "gif");
        if self.format.is_none() && self.output.as_ref().is_some_and(is_picture) {
            let message = "`life run` cannot write images; use `life render` instead";
            return Err(Failure::usage(message));
        }
        if self.format == Some(Format::Apgcode)
            && self.output.as_ref().is_some_and(|out| has_extension(out, "gz"))
        {
            return Err(Failure::usage(
                "apgcode output cannot be compressed; remove the .gz extension",
            ));
        }
        let destination = Destination::new(self.output.as_deref())?;
        let length = self.generations.or((!self.until_stable).then_some(1));
        let mut loaded = self.input.load_for_run(length)?;
        let first = loaded.engine.generation();
        let default = if self.until_stable { default_generations(&loaded.engine) } else { 1 };
        let target = loaded.target(self.generations.unwrap_or(default))?;
        let format = self.format_for(&loaded.metadata);
        self.warn_of_an_unknown_extension(&destination, format);

        // From here on, exiting on a signal such as Ctrl-C would lose the generations computed so
        // far, so defer signals until the cells are saved.
        let interrupts = Interrupts::watch();
        let mut progress = Progress::new(first, target);
        let advanced = if self.until_stable {
            settle(&mut loaded.engine, target, &mut progress)
        } else {
            progress.advance_to(&mut loaded.engine, target)
        };
        drop(progress);
        let has_file = matches!(destination, Destination::File(_));
        if let Err(error) = &advanced
            && !has_file
        {
            // The run ended early, and without an output file its partial result cannot be saved.
            // Return now, before `loaded.document()` copies the cells, which takes seconds for a
            // huge board.
            let generation = loaded.engine.generation();
            let error = error.clone().context(format_args!("after generation {generation}"));
            return Err(report_early_end(&error, generation));
        }
        let reached = loaded.document()?;
        drop(loaded);

        let early_end = match advanced {
            Ok(()) => match destination.save(&reached, format, &interrupts) {
                Ok(warnings) => {
                    warnings.iter().for_each(warn);
                    return Ok(());
                }
                Err(error) => EarlyEnd { error, generations_left: None },
            },
            Err(error) => EarlyEnd {
                error: error.context(format_args!("after generation {}", reached.generation())),
                generations_left: Some(target - reached.generation()),
            },
        };
        let is_interrupted = early_end.error.kind() == ErrorKind::Interrupted;
        let failure = report_early_end(&early_end.error, reached.generation());
        if let Destination::File(file) = &destination
            && (is_interrupted || reached.generation() > first)
        {
            let saved = save_beside(file.path(), &reached)?;
            say(self.resume_instructions(&early_end, &saved, file.path(), format));
        }
        Err(failure)
    }

    fn warn_of_an_unknown_extension(&self, destination: &Destination, format: Format) {
        let Destination::File(file) = destination else { return };
        let path = file.path();
        let without_gz =
            if has_extension(path, "gz") { path.with_extension("") } else { path.into() };
        if let Some(extension) = without_gz.extension()
            && self.format.is_none()
            && Format::from_path(path).is_none()
        {
            let extension = extension.display();
            warn(format_args!(
                "unknown file extension .{extension}, so {} is written as {format}; see --format",
                path.display()
            ));
        }
    }

    fn format_for(&self, input: &Document) -> Format {
        let like_the_input = match input.format() {
            _ if is_matrix(input) => Format::Json,
            Some(Format::Macrocell) => Format::Macrocell,
            _ => Format::Rle,
        };
        let by_name = self.output.as_ref().and_then(Format::from_path);
        self.format.or(by_name).unwrap_or(like_the_input)
    }

    fn resume_instructions(
        &self,
        end: &EarlyEnd,
        saved: &Path,
        out: &Path,
        format: Format,
    ) -> String {
        let saved = shell::quoted(saved);
        let mut max_memory = self.input.max_memory();
        let when = match (end.error.kind(), end.generations_left) {
            (ErrorKind::Interrupted, _) => "to resume",
            (ErrorKind::MemoryLimit, Some(_)) => {
                max_memory = max_memory.saturating_mul(2).max(Config::DEFAULT_MEMORY_LIMIT);
                "to resume with more memory"
            }
            (ErrorKind::Io, None) => "to write the result after fixing the error",
            (_, None) => return format!("the whole result is saved as {saved}"),
            (_, Some(_)) => return format!("saved as {saved}; the run cannot be resumed"),
        };

        let generations = end.generations_left.unwrap_or(0);
        let mut words =
            vec![format!("life run {saved} -n {generations} -o {}", shell::quoted(out))];
        words.extend(self.input.engine_flags(max_memory));
        if self.until_stable && end.generations_left.is_some() {
            words.push("--until-stable".to_owned());
        }
        if Format::from_path(out) != Some(format) {
            words.push(format!("--format {format}"));
        }
        format!("saved as {saved}; {when}:\n  {}", words.join(" "))
    }
}

/// Prints why the run stopped at `generation`, and returns a `Failure` that will not print the
/// message again. The caller can then print advice below the message.
fn report_early_end(error: &Error, generation: u64) -> Failure {
    if error.kind() == ErrorKind::Interrupted {
        say(format_args!("interrupted at generation {generation}"));
    }
    Failure::from(error.clone()).report_now()
}

/// The reason why a run did not write its result.
struct EarlyEnd {
    error: Error,
    /// Number of generations still to run, or `None` if the run finished and only writing the
    /// result failed.
    generations_left: Option<u64>,
}

/// Advances to the first generation of the pattern's cycle, or to `target` if no cycle is found,
/// and prints the outcome to stderr.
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
            warn(format_args!("not stable by generation {generation}; use -n to run longer"))
        }
        Fate::Dies => say(format_args!("stable at generation {generation}: dies")),
        _ => say(format_args!("stable at generation {generation}: {}", analysis.verdict())),
    }
    Ok(())
}
