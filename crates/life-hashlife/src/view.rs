//! Read-only queries on the quadtree: its population, its bounding box, a picture of a region, and
//! a snapshot of all its cells. One node can occur many times in the tree, so the traversals
//! memoize their results or remove duplicates.

use hashbrown::HashMap;
use life_core::internal::{MACROCELL_CENTRE, remember};
use life_core::tree::{self, NodeId, TreeBuilder};
use life_core::{Grid, Pattern, Point, Rect, Result};

use crate::id::{EMPTY, Id, LEAF_LEVEL};
use crate::leaf::{leaf_row, leaf_words};
use crate::placed::Placed;
use crate::store::Store;

/// Inserts a value into the memo table `known`, or clears the table if allocation fails. The
/// queries that use the table, such as counting the population, cannot return an error, so a lack
/// of memory only makes them slower.
fn memoize_or_clear<V>(known: &mut HashMap<Id, V>, id: Id, value: V) {
    if remember(known, id, value).is_err() {
        known.clear();
    }
}

pub(crate) fn population(store: &Store, id: Id, level: u32, known: &mut HashMap<Id, u128>) -> u128 {
    if id == EMPTY || level == LEAF_LEVEL {
        return store.cells(id).iter().map(|word| word.count_ones()).sum::<u32>().into();
    }
    if let Some(&count) = known.get(&id) {
        return count;
    }
    let count =
        store.children(id).map(|child| population(store, child, level - 1, known)).iter().sum();
    memoize_or_clear(known, id, count);
    count
}

pub(crate) fn bounds(store: &Store, root: Placed) -> Option<Rect> {
    let far = root.side() - 1;
    let left = root.x + gap(store, root, Side::Left)?;
    let top = root.y + gap(store, root, Side::Top)?;
    let right = root.x + far - gap(store, root, Side::Right)?;
    let bottom = root.y + far - gap(store, root, Side::Bottom)?;
    Some(Rect::spanning(
        Point::new(left as i64, top as i64),
        Point::new(right as i64, bottom as i64),
    ))
}

#[derive(Clone, Copy)]
enum Side {
    Left,
    Top,
    Right,
    Bottom,
}

/// Returns the number of empty rows or columns between the given `side` of the quadtree's root and
/// the nearest live cell, or `None` if there are no live cells.
fn gap(store: &Store, root: Placed, side: Side) -> Option<i128> {
    let near_quadrants = match side {
        Side::Left => [0, 2],
        Side::Top => [0, 1],
        Side::Right => [1, 3],
        Side::Bottom => [2, 3],
    };
    let far_quadrants = near_quadrants.map(|quadrant| 3 - quadrant);

    // Descend one level at a time, keeping the distinct non-empty squares that are closest to
    // `side`.
    let mut outermost = vec![root.id];
    let mut gap = 0;
    for level in (LEAF_LEVEL..root.level).rev() {
        let half = |quadrants: [usize; 2]| -> Vec<Id> {
            let children =
                outermost.iter().flat_map(|&id| quadrants.map(|q| store.children(id)[q]));
            children.filter(|&id| id != EMPTY).collect()
        };
        let mut next = half(near_quadrants);
        if next.is_empty() {
            next = half(far_quadrants);
            gap += 1 << level;
        }
        next.sort_unstable();
        next.dedup();
        outermost = next;
    }
    let words = outermost.iter().flat_map(|&leaf| leaf_words(store.cells(leaf), Point::ORIGIN));
    let live = Rect::around_words(words)?;
    let in_leaf = match side {
        Side::Left => live.origin().x,
        Side::Top => live.origin().y,
        Side::Right => 15 - live.last().x,
        Side::Bottom => 15 - live.last().y,
    };
    Some(gap + i128::from(in_leaf))
}

/// Records whether a quadtree node has live cells in its bottom row, and whether it has any above
/// that row. When zoomed out, the bottom row may be drawn in a different pixel from the rest of the
/// node.
#[derive(Clone, Copy)]
struct LiveParts {
    above_last_row: bool,
    in_last_row: bool,
}

/// The state for drawing a region of the plane into a grid, possibly zoomed out.
pub(crate) struct Viewport<'a> {
    store: &'a Store,
    out: &'a mut Grid,
    origin: Point,
    zoom: u32,
    area: Rect,
    known: HashMap<Id, LiveParts>,
}

impl<'a> Viewport<'a> {
    pub(crate) fn draw(
        store: &'a Store,
        root: Placed,
        origin: Point,
        zoom: u32,
        out: &'a mut Grid,
    ) {
        out.clear();
        let Some(area) = out.rect_at(origin).map(|squares| squares.unzoomed(zoom)) else { return };
        let mut viewport =
            Self { store, out, origin, zoom: zoom.min(63), area, known: HashMap::new() };
        for quadrant in root.quadrants(store) {
            viewport.draw_square(quadrant);
        }
    }

    fn draw_square(&mut self, square: Placed) {
        if square.id == EMPTY || !square.touches(self.area) {
            return;
        }
        if square.level == LEAF_LEVEL {
            for (at, bits) in leaf_words(self.store.cells(square.id), square.corner()) {
                self.out.draw_word(self.origin, self.zoom, at, bits);
            }
        } else if square.level <= self.zoom.min(62) {
            // The square is no larger than a pixel, but it may still overlap two. The quadtree is
            // centred on (0, 1), so its squares sit one cell lower than the pixel boundaries, and a
            // square's last row may fall in the pixel below.
            let parts = self.live_parts(square.id, square.level);
            let top = square.corner();
            let bottom = Point::new(top.x, (square.y + square.side() - 1) as i64);
            self.out.draw_word(self.origin, self.zoom, top, parts.above_last_row.into());
            self.out.draw_word(self.origin, self.zoom, bottom, parts.in_last_row.into());
        } else {
            for quadrant in square.quadrants(self.store) {
                self.draw_square(quadrant);
            }
        }
    }

    fn live_parts(&mut self, id: Id, level: u32) -> LiveParts {
        if id == EMPTY || level == LEAF_LEVEL {
            let leaf = self.store.cells(id);
            return LiveParts {
                above_last_row: (0..15).any(|y| leaf_row(leaf, y) != 0),
                in_last_row: leaf_row(leaf, 15) != 0,
            };
        }
        if let Some(&parts) = self.known.get(&id) {
            return parts;
        }
        let [nw, ne, sw, se] = self.store.children(id);
        let west = self.live_parts(sw, level - 1);
        let east = self.live_parts(se, level - 1);
        let parts = LiveParts {
            above_last_row: nw != EMPTY
                || ne != EMPTY
                || west.above_last_row
                || east.above_last_row,
            in_last_row: west.in_last_row || east.in_last_row,
        };
        memoize_or_clear(&mut self.known, id, parts);
        parts
    }
}

pub(crate) fn snapshot(store: &Store, root: Placed) -> Result<Pattern> {
    let mut tree = TreeBuilder::new().with_memory_limit(u64::MAX);
    let node = export(store, root.id, root.level, &mut tree, &mut HashMap::new())?;
    tree.finish(node, MACROCELL_CENTRE)
}

fn export(
    store: &Store,
    id: Id,
    level: u32,
    tree: &mut TreeBuilder,
    known: &mut HashMap<Id, Option<NodeId>>,
) -> Result<Option<NodeId>> {
    if id == EMPTY {
        return Ok(None);
    }
    if let Some(&node) = known.get(&id) {
        return Ok(node);
    }
    let mut children = [None; 4];
    for (q, child) in children.iter_mut().enumerate() {
        *child = if level == LEAF_LEVEL {
            let rows = std::array::from_fn(|y| {
                (leaf_row(store.cells(id), q / 2 * 8 + y) >> (q % 2 * 8)) as u8
            });
            tree.add(tree::Square::Leaf(u64::from_le_bytes(rows)))?
        } else {
            export(store, store.children(id)[q], level - 1, tree, known)?
        };
    }
    let node = tree.add(tree::Square::Branch { level, children })?;
    remember(known, id, node)?;
    Ok(node)
}
