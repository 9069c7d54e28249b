//! The rows of a 16×16 leaf, four of which share a word.

use life_core::Point;
use life_kernel::Leaf;

pub(crate) fn leaf_row(leaf: &Leaf, y: usize) -> u64 {
    leaf[y / 4] >> (y % 4 * 16) & 0xffff
}

/// The leaf whose row `y` is the low 16 bits of `row(y)`.
pub(crate) fn leaf_from_rows(row: impl Fn(usize) -> u64) -> Leaf {
    std::array::from_fn(|word| (0..4).map(|y| (row(4 * word + y) & 0xffff) << (16 * y)).sum())
}

pub(crate) fn leaf_words(leaf: &Leaf, corner: Point) -> impl Iterator<Item = (Point, u64)> {
    (0..16).map(move |y| (Point::new(corner.x, corner.y + y as i64), leaf_row(leaf, y)))
}
