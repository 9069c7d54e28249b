//! Holds each distinct square once.

use std::ops::Range;

use life_core::{Config, Error, Result};
use life_kernel::Leaf;

use crate::table::Table;

/// A square. Its level is not stored: whoever holds an id knows it.
pub(crate) type Id = u32;

/// The empty square of every level. Its cells, its children and its result are all zero.
pub(crate) const EMPTY: Id = 0;

/// A leaf is 16×16.
pub(crate) const LEAF_LEVEL: u32 = 4;

/// A leaf's cells, or a node's four children (two words) and its result with a tag (one word).
type Entry = [u64; 4];

/// An entry, its slot in a table two thirds full, and its bits in two sets of marks.
const BYTES_PER_SQUARE: u64 = size_of::<Entry>() as u64 + 12 + 1;

/// Room for the squares that can be made between two checks of [`Store::is_full`].
const SLACK: usize = 1024;

pub(crate) struct Store {
    config: Config,
    entries: Vec<Entry>,
    pub(crate) table: Table,
    /// A bit for each entry that survived the last collection. The others are reused in order.
    pub(crate) survivors: Vec<u64>,
    pub(crate) next_free: usize,
    /// The shards of the table that an interrupted collection has yet to sweep.
    pub(crate) unswept: Range<usize>,
    pub(crate) len: usize,
    pub(crate) max_len: usize,
}

impl Store {
    pub(crate) fn new(config: &Config) -> Self {
        let max_len = (config.memory_limit() / BYTES_PER_SQUARE)
            .min(u64::from(Id::MAX) - 2 * SLACK as u64) as usize;
        Self {
            config: config.clone(),
            entries: vec![[0; 4]],
            table: Table::new(max_len),
            survivors: Vec::new(),
            next_free: 1,
            unswept: 0..0,
            len: 1,
            max_len,
        }
    }

    pub(crate) fn config(&self) -> &Config {
        &self.config
    }

    pub(crate) fn bytes(&self) -> u64 {
        (size_of_val(&self.entries[..]) + self.table.bytes() + size_of_val(&self.survivors[..]))
            as u64
    }

    /// One more than the highest id so far.
    pub(crate) fn id_range(&self) -> usize {
        self.entries.len()
    }

    /// Whether it is time to collect. Memory that the system refuses lowers the limit.
    #[inline]
    pub(crate) fn is_full(&mut self) -> bool {
        if self.len + SLACK > self.entries.capacity()
            && self.entries.try_reserve(2 * SLACK).is_err()
        {
            self.max_len = self.max_len.min(self.entries.capacity().saturating_sub(SLACK));
        }
        self.len >= self.max_len
    }

    pub(crate) fn over_limit(&self) -> Error {
        let reached = self.config.memory_limit().min((self.max_len as u64 + 1) * BYTES_PER_SQUARE);
        let limit = self.config.clone().with_memory_limit(reached);
        limit.check_memory(u128::from(reached) + 1).expect_err("that is over the limit")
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

    /// A node's remembered result, and the tag that says how many generations on it is.
    #[inline]
    pub(crate) fn result(&self, node: Id) -> (Id, u32) {
        let word = self.entries[node as usize][2];
        (word as Id, (word >> 32) as u32)
    }

    #[inline]
    pub(crate) fn set_result(&mut self, node: Id, result: Id, tag: u32) {
        self.entries[node as usize][2] = u64::from(tag) << 32 | u64::from(result);
    }

    #[inline]
    pub(crate) fn leaf(&mut self, cells: Leaf) -> Id {
        self.leaves([cells])[0]
    }

    #[inline]
    pub(crate) fn node(&mut self, children: [Id; 4]) -> Id {
        self.nodes([children])[0]
    }

    /// Finds or makes several leaves. Asking for them together lets their cache misses overlap.
    #[inline]
    pub(crate) fn leaves<const N: usize>(&mut self, leaves: [Leaf; N]) -> [Id; N] {
        // The lowest bit of a hash tells a leaf from a node with the same words.
        self.intern::<4, N>(leaves, |[a, b, c, d]| mix(mix(a, b), mix(c, d)) | 1)
    }

    /// The same for nodes.
    #[inline]
    pub(crate) fn nodes<const N: usize>(&mut self, nodes: [[Id; 4]; N]) -> [Id; N] {
        let pair = |west: Id, east: Id| u64::from(east) << 32 | u64::from(west);
        let entries = nodes.map(|[nw, ne, sw, se]| [pair(nw, ne), pair(sw, se), 0, 0]);
        self.intern::<2, N>(entries, |[north, south, ..]| mix(north, south) & !1)
    }

    /// The first `KEY` words of an entry are its key.
    #[inline(always)]
    fn intern<const KEY: usize, const N: usize>(
        &mut self,
        entries: [Entry; N],
        hash: impl Fn(Entry) -> u64,
    ) -> [Id; N] {
        let hashes = entries.map(hash);
        if N > 1 {
            hashes.iter().for_each(|&hash| self.table.prefetch(hash));
        }
        let mut ids = [EMPTY; N];
        for i in 0..N {
            let (entry, hash) = (entries[i], hashes[i]);
            if entry != [0; 4] {
                let found =
                    self.table.find(hash, |id| self.entries[id as usize][..KEY] == entry[..KEY]);
                ids[i] = found.unwrap_or_else(|vacant| self.add(entry, hash, vacant));
            }
        }
        ids
    }

    #[inline]
    fn add(&mut self, entry: Entry, hash: u64, vacant: usize) -> Id {
        while self
            .survivors
            .get(self.next_free / 64)
            .is_some_and(|word| word >> (self.next_free % 64) & 1 == 1)
        {
            self.next_free += 1;
        }
        let id = self.next_free;
        match self.entries.get_mut(id) {
            Some(free) => *free = entry,
            None => self.entries.push(entry),
        }
        (self.next_free, self.len) = (id + 1, self.len + 1);
        self.table.insert(hash, vacant, id as Id);
        id as Id
    }
}

/// Folds a 128-bit product. The constants are digits of pi, so that no likely input is zero.
#[inline]
fn mix(a: u64, b: u64) -> u64 {
    let product = u128::from(a ^ 0x243f_6a88_85a3_08d3) * u128::from(b ^ 0x1319_8a2e_0370_7344);
    (product >> 64) as u64 ^ product as u64
}
