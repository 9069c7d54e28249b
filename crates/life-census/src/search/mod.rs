//! Runs many random starting patterns, called *soups*, and totals the objects that they leave.
//!
//! [`soup`] generates the soups, and [`workers`] distributes them among threads. [`fast_path`]
//! counts the objects for nearly every soup. [`file`](mod@file) saves the totals, together with the
//! [`ranges`] of completed soups.

mod fast_path;
mod file;
mod ranges;
pub(crate) mod soup;
mod workers;

use std::io::{Read, Write};
use std::ops::{ControlFlow, Range};
use std::path::Path;
use std::sync::Arc;
use std::time::{Duration, Instant};

use hashbrown::HashMap;
use life_core::internal::text::quoted;
use life_core::{Error, ErrorKind, Result, Rule};
use life_io::AtomicFile;
use ranges::Ranges;

use crate::census::{Object, commonest_first};
use crate::objects::apgcode::check_has_codes;
use crate::search::soup::Symmetry;

const MAX_PREFIX_LEN: usize = 64;
const SAVE_EVERY: Duration = Duration::from_secs(2);

/// A count of the objects, such as blocks and gliders, that remain after running many *soups*. A
/// soup is a numbered random starting pattern.
///
/// A soup's ID is the search's prefix followed by the soup's number, as in `k_life17`. The result
/// depends only on which soups have been completed, and not on their order, the number of threads,
/// or how the work was divided and [merged](Self::merge).
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Search {
    rule: Rule,
    symmetry: Symmetry,
    prefix: String,
    done: Ranges,
    finds: HashMap<Arc<str>, Find>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct Find {
    count: u64,
    first_soup: u64,
}

fn invalid(message: impl Into<String>) -> Error {
    Error::new(ErrorKind::InvalidInput, message)
}

impl Search {
    /// Creates a search with no completed soups.
    ///
    /// # Errors
    /// Returns `InvalidInput` unless the prefix consists of 1 to 64 ASCII letters, digits and `_`.
    /// Returns `Unsupported` if the rule has B0 (birth with no live neighbours), or is not
    /// invariant under rotation and reflection.
    pub fn new(rule: Rule, symmetry: Symmetry, prefix: &str) -> Result<Self> {
        check_has_codes(rule)?;
        let is_plain = prefix.bytes().all(|byte| byte.is_ascii_alphanumeric() || byte == b'_');
        if !is_plain || !(1..=MAX_PREFIX_LEN).contains(&prefix.len()) {
            let prefix = quoted(prefix);
            return Err(invalid(format!(
                "the prefix {prefix} must be 1 to {MAX_PREFIX_LEN} letters, digits or _"
            )));
        }
        let prefix = prefix.to_owned();
        Ok(Self { rule, symmetry, prefix, done: Ranges::default(), finds: HashMap::new() })
    }

    /// Returns the rule under which the soups are run.
    pub fn rule(&self) -> Rule {
        self.rule
    }

    /// Returns the symmetry of the soups.
    pub fn symmetry(&self) -> Symmetry {
        self.symmetry
    }

    /// Returns the prefix shared by all soup IDs in this search. For example, the ID `k_life17` has
    /// the prefix `k_life`.
    pub fn prefix(&self) -> &str {
        &self.prefix
    }

    /// Returns the number of completed soups.
    pub fn soups(&self) -> u64 {
        self.done.len()
    }

    /// Returns the ranges of completed soup numbers, in ascending order.
    pub fn done(&self) -> &[Range<u64>] {
        self.done.as_slice()
    }

    /// Returns the subranges of `soups` that have not been completed, in ascending order.
    pub fn missing(&self, soups: Range<u64>) -> Vec<Range<u64>> {
        self.done.gaps_in(soups)
    }

    /// Returns the objects found so far, most common first.
    pub fn objects(&self) -> Vec<Object> {
        let objects = self.finds.iter().map(|(code, find)| Object {
            apgcode: code.to_string(),
            count: find.count,
            first_soup: Some(format!("{}{}", self.prefix, find.first_soup)),
        });
        commonest_first(objects.collect())
    }

    /// Runs the random starting patterns whose numbers are in `soups`, skipping those already
    /// completed. Adds the objects that they leave to the totals. Uses as many threads as the
    /// current thread pool has.
    ///
    /// # Errors
    /// Returns `MemoryLimit` if a soup needs too much memory. The soups completed before the error
    /// are kept.
    pub fn run(&mut self, soups: Range<u64>) -> Result<()> {
        self.run_with(soups, &mut |_| ControlFlow::Continue(()))
    }

    /// Like [`run`](Self::run), but calls `poll` with the current state of the search many times
    /// per second, on the calling thread.
    ///
    /// # Errors
    /// Returns the same errors as [`run`](Self::run), and `Interrupted` if `poll` returns `Break`.
    pub fn run_with(
        &mut self,
        soups: Range<u64>,
        poll: &mut dyn FnMut(&Self) -> ControlFlow<()>,
    ) -> Result<()> {
        workers::run(self, soups, poll)
    }

    /// Like [`run_with`](Self::run_with), but saves the search to `path` at the start, every two
    /// seconds, and at the end, even after an error. To continue from an existing file, call
    /// [`resume`](Self::resume) first.
    ///
    /// # Errors
    /// Returns the same errors as [`run_with`](Self::run_with) and [`save`](Self::save).
    pub fn run_saving(
        &mut self,
        soups: Range<u64>,
        path: impl AsRef<Path>,
        poll: &mut dyn FnMut(&Self) -> ControlFlow<()>,
    ) -> Result<()> {
        self.save(&path)?;
        let mut last_saved = Instant::now();
        let mut saved = Ok(());
        let searched = self.run_with(soups, &mut |search| {
            if last_saved.elapsed() >= SAVE_EVERY {
                saved = search.save(&path);
                last_saved = Instant::now();
            }
            if saved.is_err() { ControlFlow::Break(()) } else { poll(search) }
        });
        self.save(&path).and(saved).and(searched)
    }

    /// Adds the completed soups and object counts of `other` to this search.
    ///
    /// # Errors
    /// Returns `InvalidInput` if the rule, symmetry or prefix differs, or if both searches contain
    /// the same soup. Returns `OutOfRange` if the total count would exceed `u64::MAX`.
    pub fn merge(&mut self, other: &Self) -> Result<()> {
        for (what, ours, theirs) in [
            ("rule", self.rule.to_string(), other.rule.to_string()),
            ("symmetry", self.symmetry.to_string(), other.symmetry.to_string()),
            ("prefix", self.prefix.clone(), other.prefix.clone()),
        ] {
            if ours != theirs {
                return Err(invalid(format!(
                    "the searches cannot be merged: the {what} is {theirs}, not {ours}"
                )));
            }
        }
        if let Some(number) = other.done().iter().find_map(|range| self.done.first_of(range)) {
            return Err(invalid(format!(
                "the searches overlap: both have the soup {}{number}",
                self.prefix
            )));
        }
        if self.total() + other.total() > u64::MAX.into() {
            return Err(Error::new(ErrorKind::OutOfRange, "the object count exceeds 2^64 - 1"));
        }
        self.add(other);
        Ok(())
    }

    fn includes(&self, other: &Self) -> bool {
        let is_alike = self.rule == other.rule
            && self.symmetry == other.symmetry
            && self.prefix == other.prefix;
        other.done().iter().all(|soups| is_alike && self.missing(soups.clone()).is_empty())
    }

    fn total(&self) -> u128 {
        self.finds.values().map(|find| u128::from(find.count)).sum()
    }

    fn add(&mut self, other: &Self) {
        for range in other.done() {
            self.done.insert(range.clone());
        }
        for (code, &find) in &other.finds {
            self.add_find(code, find);
        }
    }

    fn add_find(&mut self, code: &Arc<str>, new: Find) {
        if let Some(find) = self.finds.get_mut(code) {
            find.count = find.count.saturating_add(new.count);
            find.first_soup = find.first_soup.min(new.first_soup);
        } else {
            self.finds.insert(Arc::clone(code), new);
        }
    }

    /// Writes the objects as CSV, with a header row and the columns
    /// `apgcode,count,name,first_soup`. An apgcode is the standard identifier of an object, such as
    /// `xs4_33` for the block.
    ///
    /// # Errors
    /// Returns `Io` if writing fails.
    pub fn write_csv(&self, output: impl Write) -> Result<()> {
        file::write_table(self, output)
    }

    /// Writes a search file: metadata lines that start with `#`, followed by the objects as CSV.
    ///
    /// # Errors
    /// Returns `Io` if writing fails.
    pub fn write(&self, output: impl Write) -> Result<()> {
        file::write(self, output)
    }

    /// Reads a search file, including one that has been re-saved by a spreadsheet program.
    ///
    /// # Errors
    /// - `InvalidInput`, with the line number, if the input is not a valid search file or the
    ///   counts do not add up to the stated total.
    /// - `Unsupported` if the file has a later format version.
    /// - `OutOfRange` if the input is larger than 256 MiB.
    /// - `Io` if reading fails.
    pub fn read(input: impl Read) -> Result<Self> {
        file::read(input)
    }

    /// Saves the search to `path`, atomically replacing any existing file.
    ///
    /// # Errors
    /// Returns `Io` if writing fails. Error messages include the path.
    ///
    /// Results may take days to compute, so this refuses to overwrite a file if data could be lost.
    /// If the file contains soups that this search lacks, the error is `InvalidInput`. If the file
    /// is not empty and cannot be read as a search, the error is the one from [`read`](Self::read).
    pub fn save(&self, path: impl AsRef<Path>) -> Result<()> {
        let path = path.as_ref();
        let file = AtomicFile::new(path)?;
        let old = Self::saved_at(path).map_err(|error| {
            error.context("the file is left as it is, since it cannot be read as a search file")
        })?;
        if old.is_some_and(|old| !self.includes(&old)) {
            let message =
                "the file holds soups that would be lost; merge it, or choose another name";
            return Err(invalid(message).context(path.display()));
        }
        file.replace(|output| self.write(output)).map_err(|error| error.context(path.display()))
    }

    /// Reads the search saved at `path`. Returns `None` if the path does not exist, is an empty
    /// file, or is not a regular file.
    fn saved_at(path: &Path) -> Result<Option<Self>> {
        match path.metadata() {
            Ok(file) if file.is_file() && file.len() > 0 => Self::open(path).map(Some),
            Err(error) if error.kind() != std::io::ErrorKind::NotFound => {
                Err(Error::from(error).context(path.display()))
            }
            _ => Ok(None),
        }
    }

    /// Reads the search file at `path`.
    ///
    /// # Errors
    /// Returns the same errors as [`read`](Self::read), prefixed with the path.
    pub fn open(path: impl AsRef<Path>) -> Result<Self> {
        let file = std::fs::File::open(&path).map_err(Error::from);
        file.and_then(Self::read).map_err(|error| error.context(path.as_ref().display()))
    }

    /// Merges the search saved at `path` into this search. Does nothing if the file is missing or
    /// empty.
    ///
    /// # Errors
    /// Returns the same errors as [`open`](Self::open) and [`merge`](Self::merge), prefixed with
    /// the path.
    pub fn resume(&mut self, path: impl AsRef<Path>) -> Result<()> {
        let path = path.as_ref();
        let Some(saved) = Self::saved_at(path)? else { return Ok(()) };
        self.merge(&saved).map_err(|error| error.context(path.display()))
    }
}
