//! Everything that reads the tree. Each walk visits a shared square once.

use hashbrown::HashMap;
use life_core::tree::{self, NodeId, TreeBuilder};
use life_core::{Grid, Pattern, Point, Rect, Result};
use life_kernel::Leaf;

use crate::square::{CENTRE, Square};
use crate::store::{EMPTY, Id, LEAF_LEVEL, Store};

pub(crate) fn leaf_row(leaf: &Leaf, y: usize) -> u64 {
    leaf[y / 4] >> (y % 4 * 16) & 0xffff
}

fn leaf_words(leaf: &Leaf, corner: Point) -> impl Iterator<Item = (Point, u64)> {
    (0..16).map(move |y| (Point::new(corner.x, corner.y + y as i64), leaf_row(leaf, y)))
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
    known.insert(id, count);
    count
}

pub(crate) fn bounds(store: &Store, root: Square) -> Option<Rect> {
    let [left, top, right, bottom] =
        [[0, 2], [0, 1], [1, 3], [2, 3]].map(|side| gap(store, root, side));
    let far = root.side() - 1;
    let first = Point::new((root.x + left?) as i64, (root.y + top?) as i64);
    Some(Rect::spanning(
        first,
        Point::new((root.x + far - right?) as i64, (root.y + far - bottom?) as i64),
    ))
}

/// The dead rows or columns on one side of the root. `near` names the quadrants along that side.
fn gap(store: &Store, root: Square, near: [usize; 2]) -> Option<i128> {
    // The distinct squares of the outermost band that has live cells, halved again and again.
    let (mut band, mut gap) = (vec![root.id], 0);
    for level in (LEAF_LEVEL..root.level).rev() {
        let half = |quadrants: [usize; 2]| -> Vec<Id> {
            let children = band.iter().flat_map(|&id| quadrants.map(|q| store.children(id)[q]));
            children.filter(|&id| id != EMPTY).collect()
        };
        let mut next = half(near);
        if next.is_empty() {
            (next, gap) = (half(near.map(|q| 3 - q)), gap + (1 << level));
        }
        next.sort_unstable();
        next.dedup();
        band = next;
    }
    let live = Rect::around_words(
        band.iter().flat_map(|&leaf| leaf_words(store.cells(leaf), Point::ORIGIN)),
    )?;
    let in_leaf = match near {
        [0, 2] => live.origin().x,
        [0, 1] => live.origin().y,
        [1, 3] => 15 - live.last().x,
        _ => 15 - live.last().y,
    };
    Some(gap + i128::from(in_leaf))
}

/// A viewport that is being drawn.
pub(crate) struct Canvas<'a> {
    store: &'a Store,
    out: &'a mut Grid,
    origin: Point,
    zoom: u32,
    area: Rect,
    known: HashMap<Id, [bool; 2]>,
}

impl<'a> Canvas<'a> {
    pub(crate) fn draw(
        store: &'a Store,
        root: Square,
        origin: Point,
        zoom: u32,
        out: &'a mut Grid,
    ) {
        out.clear();
        let Some(area) = out.rect_at(origin).map(|squares| squares.unzoomed(zoom)) else { return };
        let mut canvas =
            Self { store, out, origin, zoom: zoom.min(63), area, known: HashMap::new() };
        root.quadrants(store).into_iter().for_each(|quadrant| canvas.draw_square(quadrant));
    }

    fn draw_square(&mut self, square: Square) {
        if square.id == EMPTY || !square.touches(self.area) {
            return;
        }
        if square.level == LEAF_LEVEL {
            for (at, bits) in leaf_words(self.store.cells(square.id), square.corner()) {
                self.out.draw_word(self.origin, self.zoom, at, bits);
            }
        } else if square.level <= self.zoom.min(62) {
            // The tree lies one row below the grid of pixels, so its last row may be in the next.
            let rows = [square.y, square.y + square.side() - 1];
            for (y, is_live) in rows.into_iter().zip(self.live_parts(square.id, square.level)) {
                self.out.draw_word(
                    self.origin,
                    self.zoom,
                    Point::new(square.x as i64, y as i64),
                    is_live.into(),
                );
            }
        } else {
            square
                .quadrants(self.store)
                .into_iter()
                .for_each(|quadrant| self.draw_square(quadrant));
        }
    }

    /// Whether there are live cells above the last row, and in it.
    fn live_parts(&mut self, id: Id, level: u32) -> [bool; 2] {
        if id == EMPTY || level == LEAF_LEVEL {
            let [a, b, c, d] = *self.store.cells(id);
            return [a | b | c | d << 16 != 0, d >> 48 != 0];
        }
        if let Some(&parts) = self.known.get(&id) {
            return parts;
        }
        let [nw, ne, sw, se] = self.store.children(id);
        let [west, east] = [sw, se].map(|id| self.live_parts(id, level - 1));
        let parts = [nw != EMPTY || ne != EMPTY || west[0] || east[0], west[1] || east[1]];
        self.known.insert(id, parts);
        parts
    }
}

pub(crate) fn snapshot(store: &Store, root: Square) -> Result<Pattern> {
    let mut tree = TreeBuilder::new().with_memory_limit(u64::MAX);
    let node = export(store, root.id, root.level, &mut tree, &mut HashMap::new())?;
    tree.finish(node, CENTRE)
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
    known.insert(id, node);
    Ok(node)
}
