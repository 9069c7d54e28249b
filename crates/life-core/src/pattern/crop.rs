//! Extracts an arbitrarily positioned square region of a pattern as a quadtree.

use hashbrown::HashMap;

use super::form::{Form, Pattern};
use crate::memory::remember;
use crate::tree::{
    Corner, LEAF_LEVEL, NodeId, Square, Tree, TreeBuilder, WORD_LEVEL, children, leaf_bits,
    quadrants,
};
use crate::{Grid, Rect, Result};

/// Copies a square region of `pattern` into `builder`. The region is 2^`level` cells wide, and its
/// top-left cell is `corner`. Returns the region's node, or `None` if the region is empty.
pub(super) fn square(
    pattern: &Pattern,
    builder: &mut TreeBuilder,
    corner: Corner,
    level: u32,
) -> Result<Option<NodeId>> {
    let Some(bounds) = pattern.bounds else { return Ok(None) };
    if !bounds.touches_square(corner.x, corner.y, level) {
        return Ok(None);
    }
    match &pattern.form {
        Form::Empty => Ok(None),
        Form::Dense(grid) => from_grid(grid, pattern.corner, bounds, builder, corner, level),
        Form::Tree(tree) if level > tree.level => {
            let children =
                quadrants(|q| square(pattern, builder, corner.quadrant(level, q), level - 1))?;
            builder.branch(level, children)
        }
        Form::Tree(tree) => {
            let offset = Corner { x: corner.x - pattern.corner.x, y: corner.y - pattern.corner.y };
            let under = |q: usize| {
                let x = (offset.x >> level) + (q % 2) as i128;
                let y = (offset.y >> level) + (q / 2) as i128;
                descend(tree, level, x, y)
            };
            let mut shift = Shift { tree, builder, offset, cache: HashMap::new() };
            shift.square(core::array::from_fn(under), level)
        }
    }
}

fn from_grid(
    grid: &Grid,
    grid_corner: Corner,
    bounds: Rect,
    builder: &mut TreeBuilder,
    corner: Corner,
    level: u32,
) -> Result<Option<NodeId>> {
    if !bounds.touches_square(corner.x, corner.y, level) {
        return Ok(None);
    }
    if level <= WORD_LEVEL {
        let (x, y) = ((corner.x - grid_corner.x) as i64, (corner.y - grid_corner.y) as i64);
        let rows: [u64; 64] = core::array::from_fn(|row| grid.word(x, y + row as i64));
        return builder.block(&rows, 0, level);
    }
    let children = quadrants(|q| {
        from_grid(grid, grid_corner, bounds, builder, corner.quadrant(level, q), level - 1)
    })?;
    builder.branch(level, children)
}

/// Divides the tree into squares of side 2^`level`, and returns the node for the square in column
/// `x` and row `y`. Returns `None` if that square is empty or outside the tree.
fn descend(tree: &Tree, level: u32, x: i128, y: i128) -> Option<NodeId> {
    let depth = tree.level - level;
    if (x | y) >> depth != 0 {
        return None;
    }
    let mut id = tree.root;
    for bit in (0..depth).rev() {
        let quadrant = 2 * (y >> bit & 1) + (x >> bit & 1);
        id = children(tree.square(id))[quadrant as usize];
    }
    id
}

/// State for rebuilding a quadtree so that the boundaries between its nodes are shifted by
/// `offset`.
///
/// Each new node overlaps a 2×2 group of old nodes of the same size. Its position within that group
/// is the same for all nodes of that size. Equal groups therefore produce equal nodes, and `cache`
/// maps each group to its new node.
struct Shift<'a> {
    tree: &'a Tree,
    builder: &'a mut TreeBuilder,
    offset: Corner,
    cache: HashMap<[Option<NodeId>; 4], Option<NodeId>>,
}

impl Shift<'_> {
    fn square(&mut self, mut group: [Option<NodeId>; 4], level: u32) -> Result<Option<NodeId>> {
        let [x, y] = [self.offset.x, self.offset.y].map(|offset| offset & ((1 << level) - 1));
        // `group` holds four adjacent nodes of the old tree: NW, NE, SW and SE. The new node is the
        // same size as one of them, and starts at offset (x, y) within the group. `group` is also
        // the cache key, so clearing the nodes that are not needed gives more cache hits.
        if x == 0 {
            group[1] = None;
            group[3] = None;
        }
        if y == 0 {
            group[2] = None;
            group[3] = None;
        }
        if group == [None; 4] {
            return Ok(None);
        }
        if let Some(&cached) = self.cache.get(&group) {
            return Ok(cached);
        }
        let squares = group.map(|id| self.tree.square(id));
        let node = if level == LEAF_LEVEL {
            // The four old leaves in `group` cover 16×16 cells. The new leaf is the 8×8 part of
            // them whose top-left cell is at (x, y).
            let leaves = squares.map(|leaf| leaf_bits(leaf).to_le_bytes());
            let row = |y: usize| [leaves[y / 8 * 2][y % 8], leaves[y / 8 * 2 + 1][y % 8]];
            let rows =
                core::array::from_fn(|i| (u16::from_le_bytes(row(y as usize + i)) >> x) as u8);
            self.builder.add(Square::Leaf(u64::from_le_bytes(rows)))?
        } else {
            // The children of the four old nodes in `group` form a 4×4 grid. Each quadrant of the
            // new node overlaps a 2×2 part of that grid.
            let below = squares.map(children);
            let at = |x: usize, y: usize| below[y / 2 * 2 + x / 2][y % 2 * 2 + x % 2];
            let (left, top) = ((x >> (level - 1)) as usize, (y >> (level - 1)) as usize);
            let children = quadrants(|q| {
                let group = core::array::from_fn(|i| at(left + q % 2 + i % 2, top + q / 2 + i / 2));
                self.square(group, level - 1)
            })?;
            self.builder.branch(level, children)?
        };
        remember(&mut self.cache, group, node)?;
        Ok(node)
    }
}
