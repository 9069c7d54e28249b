//! The store, which interns squares so that each distinct square exists once, and caches their
//! results.

use std::ops::Range;

use life_core::{Config, Error, Result};
use life_kernel::{Leaf, prefetch};

use crate::entries::{Entries, Entry};
use crate::id::{EMPTY, Id, IdSet};
use crate::table::Table;

/// Selects one of a node's two cached results. The discriminant is the index of the result's word
/// in the node's entry. One jump can need both results, and if they shared a word they would keep
/// evicting each other.
#[derive(Clone, Copy)]
pub(crate) enum Reach {
    /// The result after the maximum number of generations for the node's level, 2^(level - 2).
    Full = 2,
    /// The result after fewer generations than the maximum.
    Short = 3,
}

/// A cached result, with a tag that identifies the number of generations it was computed for.
#[derive(Clone, Copy)]
pub(crate) struct CachedResult {
    pub(crate) result: Id,
    pub(crate) tag: u32,
}

impl CachedResult {
    pub(crate) const NOTHING: Self = Self { result: EMPTY, tag: 0 };
}

/// Number of keys by which each pipeline stage of [`Store::find_all`] trails the previous stage.
const PIPELINE_GAP: usize = 16;

/// Memory per square: its entry, its slot in a hash table that is two thirds full, and its two
/// garbage collection mark bits (rounded up to a byte).
const BYTES_PER_SQUARE: u64 = size_of::<Entry>() as u64 + 12 + 1;

/// Maximum number of nodes whose results are computed in one batch.
pub(crate) const MAX_BATCH: usize = 128;

/// Spare capacity for the squares that can be created between two calls to [`Store::is_full`].
const SLACK: usize = 16 * MAX_BATCH;

pub(crate) struct Store {
    config: Config,
    entries: Entries,
    pub(crate) table: Table,
    /// The ids that survived the last garbage collection. All other ids are reused in ascending
    /// order.
    pub(crate) survivors: IdSet,
    pub(crate) next_free: usize,
    /// The hash table shards that an interrupted garbage collection has yet to sweep.
    pub(crate) unswept: Range<usize>,
    pub(crate) len: usize,
    pub(crate) max_len: usize,
    /// Number of squares created since a jump last added them to its work counter.
    pub(crate) new_squares: u64,
}

impl Store {
    pub(crate) fn new(config: &Config) -> Self {
        let max_len = max_squares(config.memory_limit());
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
        self.max_len = max_squares(bytes);
        self.table.expect(self.max_len);
    }

    pub(crate) fn config(&self) -> &Config {
        &self.config
    }

    pub(crate) fn bytes(&self) -> u64 {
        (size_of_val(&self.entries[..]) + self.table.bytes() + self.survivors.bytes()) as u64
    }

    /// Returns one more than the highest id allocated so far.
    pub(crate) fn id_range(&self) -> usize {
        self.entries.len()
    }

    /// Returns `true` if the store has reached `max_len` and needs a garbage collection. Also
    /// reserves spare capacity, and lowers `max_len` if that allocation fails.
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

    /// Returns a `MemoryLimit` error if the store is full. Used by operations that cannot pause for
    /// a garbage collection.
    pub(crate) fn check_capacity(&mut self) -> Result<()> {
        if self.is_full() { Err(self.over_limit()) } else { Ok(()) }
    }

    #[inline]
    pub(crate) fn cells(&self, leaf: Id) -> &Leaf {
        &self.entries[leaf as usize]
    }

    /// Returns the children of `node` in the order NW, NE, SW, SE.
    #[inline]
    pub(crate) fn children(&self, node: Id) -> [Id; 4] {
        let [north, south, ..] = self.entries[node as usize];
        [north as Id, (north >> 32) as Id, south as Id, (south >> 32) as Id]
    }

    #[inline]
    pub(crate) fn cached_result(&self, node: Id, reach: Reach) -> CachedResult {
        let word = self.entries[node as usize][reach as usize];
        CachedResult { result: word as Id, tag: (word >> 32) as u32 }
    }

    #[inline]
    pub(crate) fn cache_result(
        &mut self,
        node: Id,
        reach: Reach,
        CachedResult { result, tag }: CachedResult,
    ) {
        self.entries[node as usize][reach as usize] = u64::from(tag) << 32 | u64::from(result);
    }

    #[inline]
    pub(crate) fn prefetch(&self, id: Id) {
        prefetch(&self.entries[id as usize]);
    }

    /// Returns the id of the leaf with these cells, creating the leaf if necessary.
    pub(crate) fn leaf(&mut self, cells: Leaf) -> Id {
        self.intern(&cells)
    }

    /// Returns the id of the node with these children, creating the node if necessary.
    pub(crate) fn node(&mut self, children: [Id; 4]) -> Id {
        self.intern(&children)
    }

    /// Interns every key, and replaces the contents of `ids` with the resulting ids.
    ///
    /// A lookup misses the CPU cache twice: for its bucket and for its entry. So the keys pass
    /// through a three-stage pipeline (prefetch the bucket, prefetch the entry, compare), with the
    /// stages far enough apart to hide the memory latency.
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

fn max_squares(memory_limit: u64) -> usize {
    let by_ids = u64::from(Id::MAX) - 2 * SLACK as u64;
    (memory_limit / BYTES_PER_SQUARE).min(by_ids) as usize
}

/// The hash key of a square: a leaf's cells or a node's children. A leaf and a node can consist of
/// the same words, so the lowest bit of the hash distinguishes them (1 for a leaf).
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

/// Hashes two words by XORing the halves of their 128-bit product. The constants are digits of pi,
/// chosen so that no likely input makes a factor zero.
#[inline]
fn mix(a: u64, b: u64) -> u64 {
    let product = u128::from(a ^ 0x243f_6a88_85a3_08d3) * u128::from(b ^ 0x1319_8a2e_0370_7344);
    (product >> 64) as u64 ^ product as u64
}
