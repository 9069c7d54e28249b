//! Compiles and runs a user's solution in a temporary folder, together with the test harness that
//! calls the solution.

use std::io;
use std::path::Path;
use std::process::Command;

use tempfile::TempDir;

use crate::languages::{self, BINARY, EXTENSIONS, Language};
use crate::process::Process;
use crate::source;

pub(crate) struct Build {
    pub(crate) folder: TempDir,
    pub(crate) language: &'static Language,
    /// Path of the solution file as the user gave it, for messages.
    pub(crate) name: String,
    /// Contents of the solution file.
    pub(crate) source: String,
}

impl Build {
    pub(crate) fn open(path: &Path) -> Result<Self, String> {
        let name = path.display().to_string();
        let extension = path.extension().unwrap_or_default().to_string_lossy().to_lowercase();
        let Some(language) = languages::by_extension(&extension) else {
            let advice = "for another language, use `life verify -- COMMAND`";
            return Err(format!("{name}: expected a {EXTENSIONS} file; {advice}"));
        };
        source::read(path)
            .and_then(|source| Self::new(language, &name, source))
            .map_err(|error| format!("{name}: {error}"))
    }

    pub(crate) fn new(language: &'static Language, name: &str, source: String) -> io::Result<Self> {
        let folder = tempfile::Builder::new().prefix("life-verify-").tempdir()?;
        for file in (language.files)(&source) {
            let path = folder.path().join(file.name);
            std::fs::create_dir_all(path.parent().unwrap_or(folder.path()))?;
            std::fs::write(path, file.text)?;
        }
        Ok(Self { folder, language, name: name.to_owned(), source })
    }

    /// Starts `line`, one of the language's compile or run commands, in the temporary folder. The
    /// line is split at whitespace, with no support for quoting.
    pub(crate) fn start(&self, line: &str) -> Result<Process, String> {
        let mut words = line.split_whitespace();
        let program = words.next().unwrap_or_default();
        let mut command = match program {
            BINARY => Command::new(self.folder.path().join(BINARY)),
            _ => Command::new(program),
        };
        command.args(words).current_dir(&self.folder);
        command.env("ASAN_OPTIONS", "handle_abort=1:detect_leaks=0").env("RUST_BACKTRACE", "0");
        // glibc reserves 64 MiB of address space for each thread's malloc arena, which soon
        // exhausts a `ulimit -v` limit.
        command.env("MALLOC_ARENA_MAX", "1");
        Process::start(command).map_err(|error| match error.kind() {
            io::ErrorKind::NotFound => format!(
                "`{program}` is not installed, or not on the PATH; {} needs {}",
                self.name, self.language.needs
            ),
            _ => format!("cannot start {program}: {error}"),
        })
    }
}
