//! Holds each distinct square once.

use std::ops::Range;

use life_core::{Config, Error, Result};
use life_kernel::{Leaf, prefetch};

use crate::entries::{Entries, Entry};
use crate::id::{EMPTY, Id, IdSet};
use crate::table::Table;

/// Which of a node's two results is meant. The value is the index of its word in the node's entry.
/// One jump can need both, and in a single word they would evict each other without end.
#[derive(Clone, Copy)]
pub(crate) enum Reach {
    /// As far on as the node's level allows.
    Full = 2,
    /// Less far.
    Short = 3,
}

/// A result, and the tag that says how many generations on it is.
#[derive(Clone, Copy)]
pub(crate) struct Remembered {
    pub(crate) result: Id,
    pub(crate) tag: u32,
}

impl Remembered {
    pub(crate) const NOTHING: Self = Self { result: EMPTY, tag: 0 };
}

/// How many look-ups lie between two stages of [`Store::find_all`].
const PIPELINE_GAP: usize = 16;

/// The bytes of a square: its entry, its slot in a table two thirds full, and its two mark bits.
const BYTES_PER_SQUARE: u64 = size_of::<Entry>() as u64 + 12 + 1;

/// The most nodes whose results are worked out together.
pub(crate) const MAX_BATCH: usize = 128;

/// Room for the squares that can be made between two checks of [`Store::is_full`].
const SLACK: usize = 16 * MAX_BATCH;

pub(crate) struct Store {
    config: Config,
    entries: Entries,
    pub(crate) table: Table,
    /// The entries that survived the last collection. The others are reused in order.
    pub(crate) survivors: IdSet,
    pub(crate) next_free: usize,
    /// The shards of the table that an interrupted collection has yet to sweep.
    pub(crate) unswept: Range<usize>,
    pub(crate) len: usize,
    pub(crate) max_len: usize,
    /// The squares that were made since a jump last counted them as work.
    pub(crate) new_squares: u64,
}

impl Store {
    pub(crate) fn new(config: &Config) -> Self {
        let max_len = most_squares(config.memory_limit());
        Self {
            config: config.clone(),
            entries: Entries::new(),
            table: Table::new(max_len),
            survivors: IdSet::default(),
            next_free: 1,
            unswept: 0..0,
            len: 1,
            max_len,
            new_squares: 0,
        }
    }

    pub(crate) fn set_memory_limit(&mut self, bytes: u64) {
        self.config = self.config.clone().with_memory_limit(bytes);
        self.max_len = most_squares(bytes);
        self.table.expect(self.max_len);
    }

    pub(crate) fn config(&self) -> &Config {
        &self.config
    }

    pub(crate) fn bytes(&self) -> u64 {
        (size_of_val(&self.entries[..]) + self.table.bytes() + self.survivors.bytes()) as u64
    }

    /// One more than the highest id so far.
    pub(crate) fn id_range(&self) -> usize {
        self.entries.len()
    }

    /// Whether it is time to collect. Memory that the system refuses lowers the limit.
    #[inline]
    pub(crate) fn is_full(&mut self) -> bool {
        if self.len + SLACK > self.entries.capacity() && !self.entries.try_reserve(2 * SLACK) {
            self.max_len = self.max_len.min(self.entries.capacity().saturating_sub(SLACK));
        }
        self.len >= self.max_len
    }

    pub(crate) fn over_limit(&self) -> Error {
        let reached = self.config.memory_limit().min((self.max_len as u64 + 1) * BYTES_PER_SQUARE);
        Error::over_memory_limit(reached)
    }

    /// For work that cannot stop for a collection.
    pub(crate) fn check_room(&mut self) -> Result<()> {
        if self.is_full() { Err(self.over_limit()) } else { Ok(()) }
    }

    #[inline]
    pub(crate) fn cells(&self, leaf: Id) -> &Leaf {
        &self.entries[leaf as usize]
    }

    /// NW, NE, SW and SE.
    #[inline]
    pub(crate) fn children(&self, node: Id) -> [Id; 4] {
        let [north, south, ..] = self.entries[node as usize];
        [north as Id, (north >> 32) as Id, south as Id, (south >> 32) as Id]
    }

    #[inline]
    pub(crate) fn remembered(&self, node: Id, reach: Reach) -> Remembered {
        let word = self.entries[node as usize][reach as usize];
        Remembered { result: word as Id, tag: (word >> 32) as u32 }
    }

    #[inline]
    pub(crate) fn remember(
        &mut self,
        node: Id,
        reach: Reach,
        Remembered { result, tag }: Remembered,
    ) {
        self.entries[node as usize][reach as usize] = u64::from(tag) << 32 | u64::from(result);
    }

    #[inline]
    pub(crate) fn prefetch(&self, id: Id) {
        prefetch(&self.entries[id as usize]);
    }

    /// Finds or makes a leaf.
    pub(crate) fn leaf(&mut self, cells: Leaf) -> Id {
        self.intern(&cells)
    }

    /// Finds or makes a node.
    pub(crate) fn node(&mut self, children: [Id; 4]) -> Id {
        self.intern(&children)
    }

    /// Replaces `ids` with the square for each key, found or made.
    ///
    /// A look-up misses the cache twice, for its bucket and for its entry. So the keys go down a
    /// pipeline of three stages, far enough apart for the memory to answer in between.
    pub(crate) fn find_all<K: Contents>(&mut self, keys: &[K], ids: &mut Vec<Id>) {
        let gap = keys.len().min(PIPELINE_GAP);
        ids.resize(keys.len(), EMPTY);
        for first in 0..keys.len() + 2 * gap {
            let second = first.wrapping_sub(gap);
            let third = first.wrapping_sub(2 * gap);
            if let Some(key) = keys.get(first) {
                self.table.prefetch(key.hash());
            }
            if let Some(key) = keys.get(second) {
                ids[second] = self.table.guess(key.hash());
                self.prefetch(ids[second]);
            }
            if let Some(key) = keys.get(third)
                && !key.matches(&self.entries[ids[third] as usize])
            {
                ids[third] = self.intern(key);
            }
        }
    }

    fn intern<K: Contents>(&mut self, key: &K) -> Id {
        if key.matches(&[0; 4]) {
            return EMPTY;
        }
        let found = self.table.find(key.hash(), |id| key.matches(&self.entries[id as usize]));
        found.unwrap_or_else(|| self.add(key.entry(), key.hash()))
    }

    #[inline]
    fn add(&mut self, entry: Entry, hash: u64) -> Id {
        while self.survivors.contains(self.next_free as Id) {
            self.next_free += 1;
        }
        let id = self.next_free;
        match self.entries.get_mut(id) {
            Some(free) => *free = entry,
            None => self.entries.push(entry),
        }
        self.next_free = id + 1;
        self.len += 1;
        self.new_squares += 1;
        self.table.insert(hash, id as Id);
        id as Id
    }
}

fn most_squares(memory_limit: u64) -> usize {
    let by_ids = u64::from(Id::MAX) - 2 * SLACK as u64;
    (memory_limit / BYTES_PER_SQUARE).min(by_ids) as usize
}

/// What identifies a square: a leaf's cells or a node's children. The lowest bit of the hash tells
/// which, since the two can have the same words.
pub(crate) trait Contents {
    fn entry(&self) -> Entry;
    fn hash(&self) -> u64;
    fn matches(&self, entry: &Entry) -> bool;
}

impl Contents for Leaf {
    #[inline]
    fn entry(&self) -> Entry {
        *self
    }

    #[inline]
    fn hash(&self) -> u64 {
        mix(mix(self[0], self[1]), mix(self[2], self[3])) | 1
    }

    #[inline]
    fn matches(&self, entry: &Entry) -> bool {
        self == entry
    }
}

impl Contents for [Id; 4] {
    #[inline]
    fn entry(&self) -> Entry {
        let pair = |west: Id, east: Id| u64::from(east) << 32 | u64::from(west);
        [pair(self[0], self[1]), pair(self[2], self[3]), 0, 0]
    }

    #[inline]
    fn hash(&self) -> u64 {
        let [north, south, ..] = self.entry();
        mix(north, south) & !1
    }

    #[inline]
    fn matches(&self, entry: &Entry) -> bool {
        let [north, south, ..] = self.entry();
        (north ^ entry[0]) | (south ^ entry[1]) == 0
    }
}

/// Folds a 128-bit product. The constants are digits of pi, so that no likely input is zero.
#[inline]
fn mix(a: u64, b: u64) -> u64 {
    let product = u128::from(a ^ 0x243f_6a88_85a3_08d3) * u128::from(b ^ 0x1319_8a2e_0370_7344);
    (product >> 64) as u64 ^ product as u64
}
