//! A hash table of ids, whose keys live elsewhere.

use life_kernel::prefetch;

use crate::store::Id;

/// The table grows and is swept a shard at a time, so neither stalls a poll or doubles the memory.
pub(crate) const SHARDS: usize = 64;

pub(crate) struct Table {
    shards: [Shard; SHARDS],
    /// Doubling stops here, so that the last doubling does not overshoot the memory limit.
    full_size: usize,
}

/// Open addressing with linear probing. A slot holds 32 bits of hash above an id, or 0, so growing
/// needs no keys, and a look-up almost never reads a key that differs.
struct Shard {
    slots: Vec<u64>,
    len: usize,
}

impl Shard {
    #[inline]
    fn home(&self, tag: u32) -> usize {
        ((u64::from(tag) * self.slots.len() as u64) >> 32) as usize
    }

    #[inline]
    fn next(&self, index: usize) -> usize {
        if index + 1 == self.slots.len() { 0 } else { index + 1 }
    }

    #[inline(never)]
    fn rebuild(&mut self, size: usize, keep: impl Fn(Id) -> bool) {
        let old = std::mem::replace(self, Self { slots: vec![0; size], len: 0 });
        for slot in old.slots.into_iter().filter(|&slot| slot != 0 && keep(slot as Id)) {
            let mut index = self.home((slot >> 32) as u32);
            while self.slots[index] != 0 {
                index = self.next(index);
            }
            self.slots[index] = slot;
            self.len += 1;
        }
    }
}

impl Table {
    /// A table that is expected to hold up to `ids`.
    pub(crate) fn new(ids: usize) -> Self {
        let shards = std::array::from_fn(|_| Shard { slots: vec![0; 8], len: 0 });
        Self { shards, full_size: ids / SHARDS * 3 / 2 }
    }

    pub(crate) fn bytes(&self) -> usize {
        self.shards.iter().map(|shard| size_of_val(&shard.slots[..])).sum()
    }

    #[inline]
    pub(crate) fn prefetch(&self, hash: u64) {
        let shard = &self.shards[shard_of(hash)];
        prefetch(&shard.slots[shard.home(hash as u32)]);
    }

    /// The id with this hash for which `is_it` holds, or else the vacant slot for it.
    #[inline]
    pub(crate) fn find(&self, hash: u64, is_it: impl Fn(Id) -> bool) -> Result<Id, usize> {
        let shard = &self.shards[shard_of(hash)];
        let mut index = shard.home(hash as u32);
        loop {
            match shard.slots[index] {
                0 => return Err(index),
                slot if (slot >> 32) as u32 == hash as u32 && is_it(slot as Id) => {
                    return Ok(slot as Id);
                }
                _ => index = shard.next(index),
            }
        }
    }

    #[inline]
    pub(crate) fn insert(&mut self, hash: u64, vacant: usize, id: Id) {
        let shard = &mut self.shards[shard_of(hash)];
        shard.slots[vacant] = hash << 32 | u64::from(id);
        shard.len += 1;
        let size = shard.slots.len();
        if shard.len > size / 4 * 3 {
            shard.rebuild((2 * size).min(self.full_size).max(size + size / 8 + 1), |_| true);
        }
    }

    pub(crate) fn retain(&mut self, shard: usize, keep: impl Fn(Id) -> bool) {
        let shard = &mut self.shards[shard];
        shard.rebuild(shard.slots.len(), keep);
    }
}

#[inline]
fn shard_of(hash: u64) -> usize {
    (hash >> 58) as usize
}
