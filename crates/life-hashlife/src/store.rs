//! Storage for *squares*, the leaves and nodes of HashLife's quadtree. Each distinct square is
//! stored only once. A node also caches its *results*: the cells at its centre some generations
//! later.

use std::ops::Range;

use life_core::{Config, Error, Result};
use life_kernel::{Leaf, prefetch};

use crate::entries::{Entries, Entry};
use crate::id::{EMPTY, Id, IdSet};
use crate::table::Table;

/// Selects one of the two cached *results* of a quadtree node. A result is the node's central
/// square some generations later.
///
/// The discriminant is the index of the word that holds the result in the node's [`Entry`]. A
/// single advance of the pattern can need both results, so if they shared a word they would keep
/// evicting each other.
#[derive(Clone, Copy)]
pub(crate) enum Reach {
    /// The result as far ahead as the node's own cells can determine. For a node that is n cells
    /// wide, this is n / 4 generations.
    Full = 2,
    /// The result after fewer generations than `Full` covers.
    Short = 3,
}

/// The cached future of a quadtree node. `result` is the id of the node's central square some
/// generations later, and `tag` identifies that number of generations.
#[derive(Clone, Copy)]
pub(crate) struct CachedResult {
    pub(crate) result: Id,
    pub(crate) tag: u32,
}

impl CachedResult {
    pub(crate) const NOTHING: Self = Self { result: EMPTY, tag: 0 };
}

/// Distance, in keys, between the stages of the pipeline in [`Store::find_all`]. While it compares
/// key `i`, it prefetches the entry for key `i + 16` and the hash bucket for key `i + 32`.
const PIPELINE_GAP: usize = 16;

/// Memory needed for each leaf or node of the quadtree, in bytes. Besides its [`Entry`], it needs
/// an 8-byte slot in the hash table. That counts as 12 bytes, because the table is assumed to be
/// two thirds full. One more byte covers its two mark bits for garbage collection.
const BYTES_PER_SQUARE: u64 = size_of::<Entry>() as u64 + 12 + 1;

/// Maximum number of quadtree nodes that are advanced together in one batch. Batching lets their
/// CPU cache misses overlap.
pub(crate) const MAX_BATCH: usize = 128;

/// Number of spare entries to keep allocated. It covers all the quadtree leaves and nodes that can
/// be created between two calls to [`Store::is_full`].
const SLACK: usize = 16 * MAX_BATCH;

pub(crate) struct Store {
    config: Config,
    entries: Entries,
    pub(crate) table: Table,
    /// The ids that survived the last garbage collection. All other ids are reused in ascending
    /// order.
    pub(crate) survivors: IdSet,
    pub(crate) next_free: usize,
    /// The indices of the sub-tables of `table` from which garbage collection has yet to remove
    /// unreachable ids. The range is empty unless a collection was interrupted.
    pub(crate) unswept: Range<usize>,
    pub(crate) len: usize,
    pub(crate) max_len: usize,
    /// Number of quadtree leaves and nodes created since this counter was last reset. `count_work`
    /// in the `jump` module reads it to estimate the work done, and then resets it.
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

    /// Returns the id of the 16×16 leaf that holds `cells`, creating the leaf if necessary.
    pub(crate) fn leaf(&mut self, cells: Leaf) -> Id {
        self.intern(&cells)
    }

    /// Returns the id of the node with these children, creating the node if necessary.
    pub(crate) fn node(&mut self, children: [Id; 4]) -> Id {
        self.intern(&children)
    }

    /// Finds or creates the quadtree leaf or node for each key, and replaces the contents of `ids`
    /// with their ids.
    ///
    /// A lookup misses the CPU cache twice: for the hash table bucket, and for the entry that the
    /// bucket points to. So the keys pass through a three-stage pipeline (prefetch the bucket,
    /// prefetch the entry, compare), with the stages far enough apart to hide the memory latency.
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

/// The hash key of a square in the quadtree: the cells of a leaf, or the ids of a node's four
/// children. A leaf and a node can have identical bits, so the lowest bit of the hash distinguishes
/// them (1 for a leaf, 0 for a node).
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

/// Hashes two words: XORs each with a constant, multiplies them, and XORs the halves of the 128-bit
/// product. The constants (digits of pi) stop a common input, such as 0, from making the product
/// zero.
#[inline]
fn mix(a: u64, b: u64) -> u64 {
    let product = u128::from(a ^ 0x243f_6a88_85a3_08d3) * u128::from(b ^ 0x1319_8a2e_0370_7344);
    (product >> 64) as u64 ^ product as u64
}
