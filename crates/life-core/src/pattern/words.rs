//! Walks a quadtree in reading order.

use super::{Corner, Tree};
use crate::Point;
use crate::tree::{LEAF_LEVEL, NodeId, children, leaf_bits};

/// The squares of one level that have live cells in some band of rows, from left to right.
struct Band {
    top: i128,
    level: u32,
    squares: Vec<(i128, NodeId)>,
}

/// Splits bands into their upper and lower halves until they are one leaf high, then reads their
/// eight rows.
pub(super) struct TreeWords<'a> {
    tree: &'a Tree,
    /// Bands still to read, the topmost last.
    waiting: Vec<Band>,
    /// The band being read, as the left edge and the rows of each leaf.
    leaves: Vec<(i64, [u8; 8])>,
    top: i64,
    row: usize,
    next_leaf: usize,
}

impl<'a> TreeWords<'a> {
    pub(super) fn new(tree: &'a Tree, corner: Corner) -> Self {
        let squares = tree.root.map(|root| (corner.x, root)).into_iter().collect();
        let waiting = vec![Band { top: corner.y, level: tree.level, squares }];
        Self { tree, waiting, leaves: Vec::new(), top: 0, row: 7, next_leaf: 0 }
    }

    fn next_band(&mut self) -> Option<()> {
        let mut band = self.waiting.pop()?;
        while band.level > LEAF_LEVEL {
            let half = 1 << (band.level - 1);
            for lower in [1, 0] {
                let halves = band.squares.iter().flat_map(|&(x, id)| {
                    let children = children(self.tree.square(Some(id)));
                    [(x, children[2 * lower]), (x + half, children[2 * lower + 1])]
                });
                let squares: Vec<_> = halves.filter_map(|(x, id)| Some((x, id?))).collect();
                if !squares.is_empty() {
                    let top = band.top + lower as i128 * half;
                    self.waiting.push(Band { top, level: band.level - 1, squares });
                }
            }
            band = self.waiting.pop()?;
        }
        let rows = |id| leaf_bits(self.tree.square(Some(id))).to_le_bytes();
        self.leaves = band.squares.into_iter().map(|(x, id)| (x as i64, rows(id))).collect();
        (self.top, self.row) = (band.top as i64, 0);
        Some(())
    }
}

impl Iterator for TreeWords<'_> {
    type Item = (Point, u64);

    fn next(&mut self) -> Option<Self::Item> {
        loop {
            if self.next_leaf == self.leaves.len() {
                (self.row, self.next_leaf) = (self.row + 1, 0);
            }
            if self.row >= 8 {
                self.leaves.clear();
                self.next_band()?;
            }
            let left = self.leaves[self.next_leaf].0;
            let mut bits = 0;
            for &(x, rows) in
                self.leaves[self.next_leaf..].iter().take_while(|leaf| leaf.0 < left + 64)
            {
                bits |= u64::from(rows[self.row]) << (x - left);
                self.next_leaf += 1;
            }
            if bits != 0 {
                return Some((Point::new(left, self.top + self.row as i64), bits));
            }
        }
    }
}

/// Regroups words in reading order so that each starts at a multiple of 64. The result depends on
/// the cells alone.
pub(super) fn aligned(
    words: impl Iterator<Item = (Point, u64)>,
) -> impl Iterator<Item = (Point, u64)> {
    let mut pieces = words.flat_map(split_at_64).peekable();
    std::iter::from_fn(move || {
        let (at, mut bits) = pieces.next()?;
        while let Some((_, more)) = pieces.next_if(|piece| piece.0 == at) {
            bits |= more;
        }
        Some((at, bits))
    })
}

/// The parts of a word on either side of a multiple of 64.
pub(super) fn split_at_64((at, bits): (Point, u64)) -> impl Iterator<Item = (Point, u64)> {
    let (left, wide) = (at.x & !63, u128::from(bits) << (at.x & 63));
    let pieces = [(left, wide as u64), (left.wrapping_add(64), (wide >> 64) as u64)];
    pieces
        .into_iter()
        .filter(|piece| piece.1 != 0)
        .map(move |(x, bits)| (Point::new(x, at.y), bits))
}
