//! Takes the census of many random soups.
//!
//! [`soup`] generates the soups, [`workers`] distributes them among threads, and [`fast_path`] takes
//! the census of nearly all of them. [`file`](mod@file) saves the totals, with the [`ranges`] of soups done.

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

/// The objects of some numbered soups. A soup's ID is the prefix and its number, as in `k_life17`.
///
/// The result depends only on which soups are done: not on their order, the threads, or how the
/// work was shared and [merged](Self::merge).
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
    /// A search with no soups done.
    ///
    /// # Errors
    /// `InvalidInput` unless the prefix is 1 to 64 ASCII letters, digits and `_`, and `Unsupported`
    /// for a rule with B0, or without the symmetries of a square.
    pub fn new(rule: Rule, symmetry: Symmetry, prefix: &str) -> Result<Self> {
        check_has_codes(rule)?;
        let is_plain = prefix.bytes().all(|byte| byte.is_ascii_alphanumeric() || byte == b'_');
        if !is_plain || !(1..=MAX_PREFIX_LEN).contains(&prefix.len()) {
            let prefix = quoted(prefix);
            return Err(invalid(format!(
                "the prefix {prefix} is not 1 to {MAX_PREFIX_LEN} letters, digits and _"
            )));
        }
        let prefix = prefix.to_owned();
        Ok(Self { rule, symmetry, prefix, done: Ranges::default(), finds: HashMap::new() })
    }

    /// The rule.
    pub fn rule(&self) -> Rule {
        self.rule
    }

    /// The symmetry of the soups.
    pub fn symmetry(&self) -> Symmetry {
        self.symmetry
    }

    /// What the ID of each soup starts with.
    pub fn prefix(&self) -> &str {
        &self.prefix
    }

    /// How many soups are done.
    pub fn soups(&self) -> u64 {
        self.done.len()
    }

    /// The numbers of the soups that are done, in order.
    pub fn done(&self) -> &[Range<u64>] {
        self.done.as_slice()
    }

    /// The numbers among `soups` that are not done, in order.
    pub fn missing(&self, soups: Range<u64>) -> Vec<Range<u64>> {
        self.done.gaps_in(soups)
    }

    /// The objects, the commonest first.
    pub fn objects(&self) -> Vec<Object> {
        let objects = self.finds.iter().map(|(code, find)| Object {
            apgcode: code.to_string(),
            count: find.count,
            first_soup: Some(format!("{}{}", self.prefix, find.first_soup)),
        });
        commonest_first(objects.collect())
    }

    /// Adds those of `soups` that are not done yet, on as many threads as the ambient pool has.
    ///
    /// # Errors
    /// `MemoryLimit`. The soups that were finished are kept.
    pub fn run(&mut self, soups: Range<u64>) -> Result<()> {
        self.run_with(soups, &mut |_| ControlFlow::Continue(()))
    }

    /// [`run`](Self::run) with a callback, which is shown the search on this thread many times a
    /// second.
    ///
    /// # Errors
    /// As for [`run`](Self::run), and `Interrupted` if `poll` breaks.
    pub fn run_with(
        &mut self,
        soups: Range<u64>,
        poll: &mut dyn FnMut(&Self) -> ControlFlow<()>,
    ) -> Result<()> {
        workers::run(self, soups, poll)
    }

    /// [`run_with`](Self::run_with), saving to `path` at the start, every two seconds, and however
    /// the run ends. To go on from what is there, [`resume`](Self::resume) first.
    ///
    /// # Errors
    /// As for [`run_with`](Self::run_with) and [`save`](Self::save).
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

    /// Adds the soups of `other`.
    ///
    /// # Errors
    /// `InvalidInput` if the rule, the symmetry or the prefix differs, or a soup is in both.
    /// `OutOfRange` if a count would pass `u64::MAX`.
    pub fn merge(&mut self, other: &Self) -> Result<()> {
        for (what, ours, theirs) in [
            ("rule", self.rule.to_string(), other.rule.to_string()),
            ("symmetry", self.symmetry.to_string(), other.symmetry.to_string()),
            ("prefix", self.prefix.clone(), other.prefix.clone()),
        ] {
            if ours != theirs {
                return Err(invalid(format!(
                    "the searches do not belong together: the {what} is {theirs}, not {ours}"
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
            return Err(Error::new(ErrorKind::OutOfRange, "the objects are more than 2^64 - 1"));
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

    /// Writes the columns `apgcode,count,name,first_soup`, under a header.
    ///
    /// # Errors
    /// `Io`.
    pub fn write_csv(&self, output: impl Write) -> Result<()> {
        file::write_table(self, output)
    }

    /// Writes a search file: what was searched, as lines that start with `#`, and then the CSV.
    ///
    /// # Errors
    /// `Io`.
    pub fn write(&self, output: impl Write) -> Result<()> {
        file::write(self, output)
    }

    /// Reads a search file, also one that a spreadsheet has saved again.
    ///
    /// # Errors
    /// `InvalidInput`, with the line, for anything else or if the counts do not add up. `Unsupported`
    /// for a later version, `OutOfRange` for more than 256 MiB, and `Io`.
    pub fn read(input: impl Read) -> Result<Self> {
        file::read(input)
    }

    /// Replaces the file at `path`, whole or not at all.
    ///
    /// # Errors
    /// With the path in front: `Io`, and `InvalidInput` if the file is a search with soups that this
    /// one lacks, which may have taken days. A file that is not empty and cannot be read may hold
    /// such soups too, so it is left alone, with the error of [`read`](Self::read).
    pub fn save(&self, path: impl AsRef<Path>) -> Result<()> {
        let path = path.as_ref();
        let file = AtomicFile::new(path)?;
        let old = Self::saved_at(path).map_err(|error| {
            error.context("the file is left as it is, since it cannot be read as a search")
        })?;
        if old.is_some_and(|old| !self.includes(&old)) {
            let message =
                "the file holds soups that would be lost; merge it, or choose another name";
            return Err(invalid(message).context(path.display()));
        }
        file.replace(|output| self.write(output)).map_err(|error| error.context(path.display()))
    }

    /// `None` if nothing is stored at `path`: there is no file, an empty one, or a device.
    fn saved_at(path: &Path) -> Result<Option<Self>> {
        match path.metadata() {
            Ok(file) if file.is_file() && file.len() > 0 => Self::open(path).map(Some),
            Err(error) if error.kind() != std::io::ErrorKind::NotFound => {
                Err(Error::from(error).context(path.display()))
            }
            _ => Ok(None),
        }
    }

    /// Reads the file at `path`.
    ///
    /// # Errors
    /// As for [`read`](Self::read), with the path in front.
    pub fn open(path: impl AsRef<Path>) -> Result<Self> {
        let file = std::fs::File::open(&path).map_err(Error::from);
        file.and_then(Self::read).map_err(|error| error.context(path.as_ref().display()))
    }

    /// Adds the search that is saved at `path`, unless there is no such file or it is empty.
    ///
    /// # Errors
    /// As for [`open`](Self::open) and [`merge`](Self::merge), with the path in front.
    pub fn resume(&mut self, path: impl AsRef<Path>) -> Result<()> {
        let path = path.as_ref();
        let Some(saved) = Self::saved_at(path)? else { return Ok(()) };
        self.merge(&saved).map_err(|error| error.context(path.display()))
    }
}
