//! A sharded, open-addressing hash table that finds the id of a quadtree square from its contents.
//! The table holds only ids and hash bits. The contents, which are the keys, stay in the `Store`.

use life_core::internal::ones;
use life_kernel::{equal_lanes, prefetch};

use crate::id::{EMPTY, Id};

/// Number of independent sub-tables, called shards. Resizing and garbage collection rebuild one
/// shard at a time, which avoids long pauses between progress callbacks and avoids doubling the
/// memory use.
pub(crate) const SHARDS: usize = 64;

const SLOTS: usize = 8;

pub(crate) struct Table {
    shards: [Shard; SHARDS],
    /// Number of buckets that each shard is expected to need when the engine reaches its memory
    /// limit. Shards grow in smaller steps once they near this size, to avoid overshooting the
    /// limit.
    full_size: usize,
}

/// A bucket of eight slots, which fills one cache line and is searched without branches.
///
/// Each slot holds an id and a *tag*, which is 32 bits of the key's hash. Resizing therefore does
/// not need the keys, and a lookup almost never reads a key that does not match. Slots are filled
/// in order, and a full bucket overflows into the next.
#[derive(Clone, Copy, Default)]
#[repr(align(64))]
struct Bucket {
    tags: [u32; SLOTS],
    ids: [Id; SLOTS],
}

struct Shard {
    buckets: Vec<Bucket>,
    len: usize,
}

impl Shard {
    fn new(buckets: usize) -> Self {
        Self { buckets: vec![Bucket::default(); buckets], len: 0 }
    }

    #[inline]
    fn home(&self, tag: u32) -> usize {
        ((u64::from(tag) * self.buckets.len() as u64) >> 32) as usize
    }

    #[inline]
    fn next(&self, index: usize) -> usize {
        if index + 1 == self.buckets.len() { 0 } else { index + 1 }
    }

    #[inline]
    fn insert(&mut self, tag: u32, id: Id) {
        let mut index = self.home(tag);
        while self.buckets[index].ids[SLOTS - 1] != EMPTY {
            index = self.next(index);
        }
        let bucket = &mut self.buckets[index];
        let slot = equal_lanes(&bucket.ids, EMPTY).trailing_zeros() as usize % SLOTS;
        bucket.tags[slot] = tag;
        bucket.ids[slot] = id;
        self.len += 1;
    }

    #[inline(never)]
    fn rebuild(&mut self, buckets: usize, keep: impl Fn(Id) -> bool) {
        let old = std::mem::replace(self, Self::new(buckets));
        // Keep a count of the filled slots in each new bucket. Reading the count is faster than
        // searching a recently written bucket for a free slot.
        let mut filled = vec![0u8; buckets];
        for bucket in &old.buckets {
            for (&tag, &id) in bucket.tags.iter().zip(&bucket.ids) {
                if id == EMPTY || !keep(id) {
                    continue;
                }
                let mut index = self.home(tag);
                while usize::from(filled[index]) == SLOTS {
                    index = self.next(index);
                }
                let slot = usize::from(filled[index]);
                self.buckets[index].tags[slot] = tag;
                self.buckets[index].ids[slot] = id;
                filled[index] += 1;
                self.len += 1;
            }
        }
    }
}

impl Table {
    /// Creates a small table that is expected to grow to at most `ids` entries.
    pub(crate) fn new(ids: usize) -> Self {
        let mut table = Self { shards: std::array::from_fn(|_| Shard::new(2)), full_size: 0 };
        table.expect(ids);
        table
    }

    pub(crate) fn expect(&mut self, ids: usize) {
        self.full_size = ids / SHARDS / SLOTS * 3 / 2;
    }

    pub(crate) fn bytes(&self) -> usize {
        self.shards.iter().map(|shard| size_of_val(&shard.buckets[..])).sum()
    }

    #[inline]
    fn home(&self, hash: u64) -> &Bucket {
        let shard = &self.shards[shard_of(hash)];
        &shard.buckets[shard.home(hash as u32)]
    }

    #[inline]
    pub(crate) fn prefetch(&self, hash: u64) {
        prefetch(self.home(hash));
    }

    /// Returns a cheap guess at the result of [`find`](Self::find), by searching only the first
    /// bucket for `hash`. The guess is the first id there whose stored hash bits match, or `EMPTY`
    /// if there is none. It may be wrong, so the caller must compare the key.
    #[inline]
    pub(crate) fn guess(&self, hash: u64) -> Id {
        let bucket = self.home(hash);
        let slots = equal_lanes(&bucket.tags, hash as u32);
        std::hint::select_unpredictable(
            slots == 0,
            EMPTY,
            bucket.ids[slots.trailing_zeros() as usize % SLOTS],
        )
    }

    /// Returns the id that was inserted with `hash` and that `is_wanted` accepts, if any. The table
    /// stores only part of each hash, so `is_wanted` must compare the key.
    #[inline]
    pub(crate) fn find(&self, hash: u64, is_wanted: impl Fn(Id) -> bool) -> Option<Id> {
        let shard = &self.shards[shard_of(hash)];
        let mut index = shard.home(hash as u32);
        loop {
            let bucket = &shard.buckets[index];
            let slots = equal_lanes(&bucket.tags, hash as u32);
            for slot in ones(slots.into()) {
                let id = bucket.ids[slot % SLOTS];
                if is_wanted(id) {
                    return Some(id);
                }
            }
            if bucket.ids[SLOTS - 1] == EMPTY {
                return None;
            }
            index = shard.next(index);
        }
    }

    #[inline]
    pub(crate) fn insert(&mut self, hash: u64, id: Id) {
        let shard = &mut self.shards[shard_of(hash)];
        shard.insert(hash as u32, id);
        let size = shard.buckets.len();
        if shard.len > size * SLOTS * 4 / 5 {
            // Each shard has a different growth factor, so that the shards do not all resize at the
            // same time.
            let grown = size + size * (96 + shard_of(hash)) / 256;
            shard.rebuild(grown.min(self.full_size).max(size + size / 8 + 1), |_| true);
        }
    }

    pub(crate) fn retain(&mut self, shard: usize, keep: impl Fn(Id) -> bool) {
        let shard = &mut self.shards[shard];
        shard.rebuild(shard.buckets.len(), keep);
    }
}

#[inline]
fn shard_of(hash: u64) -> usize {
    (hash >> 58) as usize
}
