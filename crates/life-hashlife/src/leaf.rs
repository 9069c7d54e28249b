//! Access to the rows of a *leaf*, the smallest square of the quadtree. A leaf has 16×16 cells,
//! stored as four words of four 16-bit rows each.

use life_core::Point;
use life_kernel::Leaf;

pub(crate) fn leaf_row(leaf: &Leaf, y: usize) -> u64 {
    leaf[y / 4] >> (y % 4 * 16) & 0xffff
}

/// Builds a 16×16 quadtree leaf whose row `y` is the low 16 bits of `row(y)`.
pub(crate) fn leaf_from_rows(row: impl Fn(usize) -> u64) -> Leaf {
    std::array::from_fn(|word| (0..4).map(|y| (row(4 * word + y) & 0xffff) << (16 * y)).sum())
}

pub(crate) fn leaf_words(leaf: &Leaf, corner: Point) -> impl Iterator<Item = (Point, u64)> {
    (0..16).map(move |y| (Point::new(corner.x, corner.y + y as i64), leaf_row(leaf, y)))
}

/// Returns the central 16×16 cells of the 32×32 square formed by four 16×16 leaves.
pub(crate) fn middle_of([nw, ne, sw, se]: [&Leaf; 4]) -> Leaf {
    /// A word holds four rows of 16 cells. This mask selects the western 8 cells of each row.
    const WEST: u64 = 0x00ff_00ff_00ff_00ff;

    let joined = |west: u64, east: u64| west >> 8 & WEST | (east & WEST) << 8;
    [joined(nw[2], ne[2]), joined(nw[3], ne[3]), joined(sw[0], se[0]), joined(sw[1], se[1])]
}
