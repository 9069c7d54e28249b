//! Lets several threads write to scattered indices of one buffer, by splitting the buffer into
//! separately locked parts.

use std::sync::{Mutex, PoisonError};

/// Approximate maximum number of separately locked parts into which a slice is split. It is high
/// enough that threads seldom contend for a lock.
const MAX_SHARDS: usize = 1024;

/// A slice that several threads can write to, because it is split into separately locked shards.
///
/// The slice is indexed by *item*, such as a board or a population count. Each item consists of
/// `item_len` consecutive elements.
pub(crate) struct SharedSlice<'a, T> {
    shards: Vec<Mutex<&'a mut [T]>>,
    item_len: usize,
    items_per_shard: usize,
}

impl<'a, T> SharedSlice<'a, T> {
    pub(crate) fn new(slice: &'a mut [T], item_len: usize) -> Self {
        const MIN_SHARD_LEN: usize = 4096;

        let shard_len = (slice.len() / MAX_SHARDS).max(MIN_SHARD_LEN);
        let items_per_shard = shard_len.div_ceil(item_len);
        let shards = slice.chunks_mut(items_per_shard * item_len).map(Mutex::new).collect();
        Self { shards, item_len, items_per_shard }
    }

    /// Gives `visit` mutable access to the item at index `first + offset` for each of `offsets`,
    /// which must be ascending.
    ///
    /// Where possible, consecutive items are passed in one call, as `visit(i, items)`. The slice
    /// `items` starts with the item for `offsets[i]`.
    pub(crate) fn for_each_contiguous(
        &self,
        first: usize,
        offsets: &[usize],
        mut visit: impl FnMut(usize, &mut [T]),
    ) {
        let mut position = 0;
        while position < offsets.len() {
            let item = first + offsets[position];
            let in_shard = item % self.items_per_shard;
            let count = consecutive(&offsets[position..]).min(self.items_per_shard - in_shard);
            let shard = &self.shards[item / self.items_per_shard];
            let mut shard = shard.lock().unwrap_or_else(PoisonError::into_inner);
            visit(position, &mut shard[in_shard * self.item_len..][..count * self.item_len]);
            position += count;
        }
    }
}

impl<T: Copy> SharedSlice<'_, T> {
    /// Writes each `values[i]` to index `first + offsets[i]`. Requires `self.item_len` to be 1.
    pub(crate) fn scatter(&self, first: usize, offsets: &[usize], values: &[T]) {
        self.for_each_contiguous(first, offsets, |position, items| {
            items.copy_from_slice(&values[position..][..items.len()]);
        });
    }
}

/// Returns the length of the run of consecutive integers at the start of `numbers`, which must be
/// ascending.
fn consecutive(numbers: &[usize]) -> usize {
    let has_no_gap = numbers[numbers.len() - 1] - numbers[0] == numbers.len() - 1;
    if has_no_gap {
        return numbers.len();
    }
    numbers.iter().zip(numbers[0]..).take_while(|(number, expected)| *number == expected).count()
}
