//! Reads a long slice at several places in turn.
//!
//! A core that reads straight through memory mostly waits for it. The CPU fetches ahead for each
//! place that is being read, so with eight places the same cells come about half as fast again.

pub(crate) const STREAMS: usize = 8;

/// Cuts `cells` into parts of whole boards. The first parts get the boards that are left over.
pub(crate) fn split<T>(mut cells: &mut [T], board_len: usize) -> [&mut [T]; STREAMS] {
    std::array::from_fn(|stream| {
        let boards = (cells.len() / board_len).div_ceil(STREAMS - stream);
        cells.split_off_mut(..boards * board_len).unwrap_or_default()
    })
}

/// An item from each stream in turn, until one of them has run out.
pub(crate) fn in_turns<I: Iterator>(mut streams: [I; STREAMS]) -> impl Iterator<Item = I::Item> {
    (0..).map_while(move |turn: usize| streams[turn % STREAMS].next())
}
