//! Collects live cells in any order, then stores them as a dense grid or a quadtree, depending on
//! their density.

use alloc::vec::Vec;

use super::form::Pattern;
use super::words::split_at_64;
use crate::geometry::check_word;
use crate::memory::reserve_one;
use crate::tree::{
    Corner, LEAF_LEVEL, NodeId, Square, TreeBuilder, WORD_LEVEL, children, leaf_bits, quadrants,
};
use crate::{Config, Grid, Point, Rect, Result};

/// Builds a [`Pattern`] from 64-cell bitmasks and horizontal runs of live cells, added in any
/// order.
///
/// Time and memory depend on the number of calls, not on the length of the runs or the distances
/// between them.
#[derive(Debug)]
pub struct PatternBuilder {
    memory_limit: u64,
    spans: Vec<Span>,
}

/// A horizontal range of `64 * words` cells. It starts at `at`, whose column is a multiple of 64.
/// If `words` is 1, `bits` can hold any mix of live and dead cells. In a longer span, every cell is
/// alive.
#[derive(Clone, Copy, Debug)]
struct Span {
    at: Point,
    bits: u64,
    words: u64,
}

impl Span {
    fn area(&self) -> Rect {
        Rect::spanning(self.at, Point::new(self.end() as i64 - 1, self.at.y))
    }

    /// Returns the column just past the end of the span.
    fn end(&self) -> i128 {
        i128::from(self.at.x) + 64 * i128::from(self.words)
    }
}

impl Pattern {
    /// Creates a pattern from the positions of its live cells, in any order. Duplicates are
    /// ignored.
    ///
    /// # Errors
    /// Returns `OutOfRange` if a cell exceeds the coordinate limit, or `MemoryLimit` if memory runs
    /// out.
    pub fn from_cells(cells: impl IntoIterator<Item = Point>) -> Result<Self> {
        let mut builder = PatternBuilder::new();
        for cell in cells {
            builder.add_word(cell, 1)?;
        }
        builder.finish()
    }
}

impl Default for PatternBuilder {
    fn default() -> Self {
        Self::new()
    }
}

impl PatternBuilder {
    /// Creates a builder with a memory limit of 4 GiB.
    pub fn new() -> Self {
        Self { memory_limit: Config::DEFAULT_MEMORY_LIMIT, spans: Vec::new() }
    }

    /// Sets the memory limit in bytes.
    ///
    /// Until [`finish`](Self::finish) is called, the builder keeps the cells in a list of 32-byte
    /// entries. An entry holds either 64 adjacent cells or one long horizontal run of live cells.
    #[must_use]
    pub fn with_memory_limit(self, bytes: u64) -> Self {
        Self { memory_limit: bytes, ..self }
    }

    /// Adds up to 64 live cells: for each set bit *i* of `bits`, the cell *i* columns to the right
    /// of `at`.
    ///
    /// # Errors
    /// Returns `OutOfRange` if a cell exceeds the coordinate limit, or `MemoryLimit` if memory runs
    /// out.
    #[inline]
    pub fn add_word(&mut self, at: Point, bits: u64) -> Result<()> {
        check_word(at, bits)?;
        split_at_64((at, bits)).try_for_each(|(at, bits)| self.push(Span { at, bits, words: 1 }))
    }

    /// Adds a horizontal run of `len` live cells whose leftmost cell is `start`.
    ///
    /// # Errors
    /// Returns the same errors as [`add_word`](Self::add_word).
    pub fn add_run(&mut self, start: Point, len: u64) -> Result<()> {
        if len <= 64 {
            return self.add_word(start, low_bits(len));
        }
        Point::checked(i128::from(start.x) + i128::from(len) - 1, start.y.into())?;
        let head = 64 - (start.x & 63) as u64;
        let words = (len - head) / 64;
        let tail = (len - head) % 64;
        let after = |cells: u64| Point::new(start.x.wrapping_add_unsigned(cells), start.y);
        self.add_word(start, low_bits(head))?;
        if words > 0 {
            self.push(Span { at: after(head), bits: !0, words })?;
        }
        self.add_word(after(len - tail), low_bits(tail))
    }

    #[inline]
    fn push(&mut self, span: Span) -> Result<()> {
        match self.spans.last_mut() {
            Some(last) if last.at == span.at && last.words >= span.words => last.bits |= span.bits,
            _ => {
                reserve_one(&mut self.spans, self.memory_limit)?;
                self.spans.push(span);
            }
        }
        Ok(())
    }

    /// Builds the pattern from all the cells added so far.
    ///
    /// # Errors
    /// Returns `MemoryLimit` if the pattern needs a quadtree that exceeds the memory limit, or if
    /// allocation fails.
    pub fn finish(self) -> Result<Pattern> {
        let Some(area) = self.spans.iter().map(Span::area).reduce(Rect::union) else {
            return Ok(Pattern::default());
        };
        let origin = area.origin();
        let width = area.width();
        let height = area.height();

        // Use a dense grid only if it needs at most about twice the memory of `spans`. A `Span` is
        // the size of four words, so that allows eight words per span. A grid of up to 256 words is
        // always allowed.
        let grid_words = u128::from(width / 64) * u128::from(height);
        if grid_words <= 8 * self.spans.len() as u128 + 256 && width <= usize::MAX as u64 {
            let mut grid = Grid::new(width as usize, height as usize)?;
            for Span { at, bits, words } in self.spans {
                for word in 0..words as i64 {
                    grid.put_word(at.x - origin.x + 64 * word, at.y - origin.y, bits, bits);
                }
            }
            return Pattern::from_grid(origin, grid);
        }
        let level = u128::from(width.max(height)).next_power_of_two().ilog2();
        let mut tree = TreeBuilder::new().with_memory_limit(self.memory_limit);
        let root = build(&mut tree, self.spans, origin.into(), level, None)?;
        tree.into_tree(root, level)?.into_pattern(origin.into())
    }
}

/// Returns a word with the lowest `count` bits set. `count` must be at most 64.
fn low_bits(count: u64) -> u64 {
    ((1u128 << count) - 1) as u64
}

/// Builds the quadtree node of side 2^`level` at `corner`. A cell is alive in the result if it is
/// alive in either `spans` or `stripes`.
///
/// `spans` lists horizontal ranges of cells. `stripes` is a node of the same size, in which each
/// row is either all dead or all alive. A span is moved into `stripes` as soon as it covers the
/// node's full width. This keeps long runs cheap, because they are not subdivided further.
fn build(
    tree: &mut TreeBuilder,
    mut spans: Vec<Span>,
    corner: Corner,
    level: u32,
    mut stripes: Option<NodeId>,
) -> Result<Option<NodeId>> {
    let row_of = |span: &Span| (i128::from(span.at.y) - corner.y) as u128;
    let crosses = |span: &mut Span| {
        span.words > 1 && i128::from(span.at.x) <= corner.x && span.end() >= corner.x + (1 << level)
    };
    for span in spans.extract_if(.., crosses) {
        stripes = with_stripe(tree, stripes, level, row_of(&span))?;
    }
    if spans.is_empty() {
        return Ok(stripes);
    }
    if level == WORD_LEVEL {
        let mut rows = [0; 64];
        read_stripes(tree, stripes, &mut rows);
        for span in &spans {
            rows[row_of(span) as usize] |= span.bits;
        }
        return tree.block(&rows, 0, level);
    }
    let centre = corner.quadrant(level, 3);
    let mut parts: [Vec<Span>; 4] = Default::default();
    for span in spans {
        let west = if i128::from(span.at.y) < centre.y { 0 } else { 2 };
        if i128::from(span.at.x) < centre.x {
            parts[west].push(span);
        }
        if span.end() > centre.x {
            parts[west + 1].push(span);
        }
    }
    let below = children(tree.square(stripes));
    let children = quadrants(|q| {
        build(tree, core::mem::take(&mut parts[q]), corner.quadrant(level, q), level - 1, below[q])
    })?;
    tree.branch(level, children)
}

/// Returns a copy of the quadtree node `stripes` in which every cell of row `row` is alive. Each
/// row of `stripes` must be either all dead or all alive.
fn with_stripe(
    tree: &mut TreeBuilder,
    stripes: Option<NodeId>,
    level: u32,
    row: u128,
) -> Result<Option<NodeId>> {
    if level == LEAF_LEVEL {
        return tree.add(Square::Leaf(leaf_bits(tree.square(stripes)) | 0xff << (8 * (row % 8))));
    }
    let mut children = children(tree.square(stripes));
    let west = 2 * (row >> (level - 1) & 1) as usize;
    let striped = with_stripe(tree, children[west], level - 1, row)?;
    children[west] = striped;
    children[west + 1] = striped;
    tree.branch(level, children)
}

fn read_stripes(tree: &TreeBuilder, stripes: Option<NodeId>, rows: &mut [u64]) {
    match tree.square(stripes) {
        None => {}
        Some(Square::Leaf(bits)) => {
            rows.copy_from_slice(&bits.to_le_bytes().map(|row| if row == 0 { 0 } else { !0 }));
        }
        Some(Square::Branch { children: [upper, _, lower, _], .. }) => {
            let (upper_rows, lower_rows) = rows.split_at_mut(rows.len() / 2);
            read_stripes(tree, upper, upper_rows);
            read_stripes(tree, lower, lower_rows);
        }
    }
}
