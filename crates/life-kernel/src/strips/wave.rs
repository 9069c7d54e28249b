//! Advances a board by several generations, in an order that minimises cache misses. The board is
//! stored as [`Strips`], which are vertical bands 128 cells wide.
//!
//! A strip can advance as soon as both of its neighbours have reached its generation. Several
//! generations can therefore sweep across the strips together, as a *wave*. Each generation follows
//! one strip behind the previous generation, so the strips in use stay in the cache. This technique
//! is known as time skewing or wavefront blocking.
//!
//! On a torus, strip 0 depends on the last strip, so there is no natural starting point. Each
//! generation starts one strip further east than the previous generation, and wraps around until it
//! has covered every strip.

use bytemuck::cast_slice_mut;

use super::column::Columns;
use super::{Strips, bit_of, masks_of_first, wave_depth};
use crate::circuit::{Circuit, Design};
use crate::stepper::{RuleJob, Stepper};
use crate::vector::{Narrow, Wide};

impl Stepper {
    /// Advances `strips` in place by `generations`.
    ///
    /// # Panics
    /// Panics if `scratch` has room for fewer columns than [`Strips::scratch_columns`] returns, or
    /// if `strips` and this stepper use different numbers of SIMD lanes.
    #[inline(never)]
    pub fn step_strips(&self, strips: &mut Strips, scratch: &mut [u64], generations: usize) {
        assert_eq!(strips.lanes, self.lanes());
        self.run(Waves { strips, scratch, generations });
    }
}

pub(crate) struct Waves<'a> {
    pub(crate) strips: &'a mut Strips,
    pub(crate) scratch: &'a mut [u64],
    pub(crate) generations: usize,
}

impl RuleJob for Waves<'_> {
    type Output = ();

    const USES_FUNNEL_SHIFTS: bool = true;

    #[cfg_attr(optimised, inline(always))]
    fn run<W: Wide, N: Narrow>(self, design: impl Design) {
        let circuit = &mut design.build();
        let mut wave = Wave::<W>::new(self.strips, self.scratch);
        let strips = wave.strips;
        // One west-to-east pass over the board's vertical strips computes `depth` generations. Each
        // iteration of the `time` loop computes one more strip of every generation. A generation
        // needs the previous generation's results, so it starts `lag` iterations later. On a torus,
        // each generation also starts one strip further east than the previous one, which costs an
        // extra iteration of waiting.
        let lag = if wave.wraps { 2 } else { 1 };
        let mut generations_left = self.generations;
        while generations_left > 0 {
            let depth = wave_depth(strips).min(generations_left);
            for time in 0..strips + lag * (depth - 1) {
                for generation in 0..depth {
                    let done = time.wrapping_sub(lag * generation);
                    if done < strips {
                        wave.step_next_strip(generation, done, circuit);
                    }
                }
            }
            generations_left -= depth;
        }
        wave.clear_beyond_east_edge();
    }
}

/// A mutable view of [`Strips`] as SIMD vectors, with the scratch memory needed to step them.
///
/// A *strip* is a vertical band of the board, 128 cells wide. It is stored as two *columns* with
/// one word per row. The even column holds the cells at even x, and the odd column those at odd x.
/// A *wave* is one sweep across the strips, which computes several generations.
struct Wave<'a, V: Wide> {
    evens: &'a mut [V::Words],
    odds: &'a mut [V::Words],
    /// The word offset of each strip's odd column, followed by the offsets of the spare columns.
    /// Each generation of the wave has one spare. Stepping a strip writes its new odd column into
    /// the spare, and the old odd column becomes the spare for the next strip.
    odd_columns: &'a mut [usize],
    /// Copies of columns from before they were overwritten, used only on a torus. Copy 0 holds the
    /// board's easternmost cells. Copy `1 + g` holds the even column of the strip at which
    /// generation `g` starts. That generation goes all the way around the torus, so its last strip
    /// needs the copy as its east neighbour.
    scratch: &'a mut [V::Words],
    strips: usize,
    width: usize,
    wraps: bool,
    joins_rows: bool,
    /// The number of SIMD vectors in each even or odd column of a strip.
    len: usize,
    /// A column may have unused padding rows below the board's last row. This is the word index of
    /// the first such row within a column, or `None` if there is no padding that has to be cleared.
    first_padding: Option<usize>,
    /// The last strip may extend past the board's east edge. These masks, for its even and its odd
    /// column, select the cells that are on the board.
    last_masks: [u64; 2],
}

impl<'a, V: Wide> Wave<'a, V> {
    #[cfg_attr(optimised, inline(always))]
    fn new(cells: &'a mut Strips, scratch: &'a mut [u64]) -> Self {
        let strips = cells.strips();
        let len = cells.column_len / V::LANES;
        // The storage may have unused padding rows below the board, which must be kept dead so that
        // they do not affect it. A torus does not need this, because copies of the rows at the
        // opposite edge separate its cells from the padding.
        let has_padding = cells.height < cells.column_len && !cells.wraps;
        let first_padding = has_padding.then(|| cells.slot(cells.height));
        let (evens, odds) = cast_slice_mut(&mut cells.words).split_at_mut(strips * len);
        Self {
            evens,
            odds,
            odd_columns: &mut cells.odd_columns,
            scratch: cast_slice_mut(scratch),
            strips,
            width: cells.width,
            wraps: cells.wraps,
            joins_rows: cells.joins_rows,
            len,
            first_padding,
            last_masks: masks_of_first(cells.width - (strips - 1) * Strips::WIDTH),
        }
    }

    /// Returns the range of `self.odds` that stores the odd-x cells of vertical strip `index`. An
    /// `index` of `self.strips` or more selects one of the spare buffers used for stepping instead.
    #[cfg_attr(optimised, inline(always))]
    fn odd_range(&self, index: usize) -> std::ops::Range<usize> {
        let start = self.odd_columns[index] / V::LANES - self.evens.len();
        start..start + self.len
    }

    /// Advances one vertical strip of the board by one generation.
    ///
    /// One pass over the strips computes several generations. `generation` is the index of one of
    /// them, starting at 0. `done` is the number of strips already computed for that generation.
    #[cfg_attr(optimised, inline(always))]
    fn step_next_strip<C: Circuit<V>>(&mut self, generation: usize, done: usize, circuit: &mut C) {
        let Self { strips, len, wraps, joins_rows, .. } = *self;
        let position = if wraps { generation + done } else { done };
        let strip = if position < strips { position } else { position - strips };
        let has_west = wraps || strip > 0;
        let has_east = wraps || strip + 1 < strips;
        let spare = if has_west || has_east { strips + generation } else { strip };
        if wraps {
            self.prepare_torus(generation, strip, done);
        }

        let ranges = [self.odd_range(strip), self.odd_range(spare)];
        let [odd, west] = if spare == strip {
            [&mut self.odds[..len], &mut []]
        } else {
            self.odds.get_disjoint_mut(ranges).expect("the odd and spare columns are disjoint")
        };
        let (before, rest) = self.evens.split_at_mut(strip * len);
        let (even, after) = rest.split_at_mut(len);
        let east = match after.get(..len) {
            _ if !has_east => &[][..],
            _ if done + 1 == strips => &self.scratch[(1 + generation) * len..][..len],
            Some(next) => next,
            None => &before[..len],
        };
        let ends_inside_strip =
            wraps && strip + 1 == strips && !self.width.is_multiple_of(Strips::WIDTH);
        if ends_inside_strip {
            let beyond = if self.width.is_multiple_of(2) { &mut *even } else { &mut *odd };
            copy_first_cells::<V>(east, beyond, self.width);
        }

        let columns = Columns::<V> { even, odd, west, east, masks: self.last_masks, joins_rows };
        match (has_west, has_east) {
            (true, true) => columns.step::<true, true, C>(circuit),
            (true, false) => columns.step::<true, false, C>(circuit),
            (false, true) => columns.step::<false, true, C>(circuit),
            (false, false) => columns.step::<false, false, C>(circuit),
        }
        self.odd_columns.swap(strip, spare);

        if ends_inside_strip && done + 1 < strips {
            let carried = self.odd_range(spare);
            self.odds[carried].copy_from_slice(&self.scratch[..len]);
        }
        // Stepping can create live cells in the unused padding rows below the board. Only the first
        // of those rows touches the board, so it is enough to clear that row.
        if let Some(padding) = self.first_padding {
            let odd = self.odd_range(strip);
            cast_slice_mut::<_, u64>(&mut self.evens[strip * len..])[padding] = 0;
            cast_slice_mut::<_, u64>(&mut self.odds[odd])[padding] = 0;
        }
    }

    /// Saves the cells that will be needed as neighbours across the wrap-around of a torus, before
    /// stepping overwrites them. `strip` is the vertical strip of the board that is about to be
    /// stepped. The other arguments are the same as for [`step_next_strip`](Self::step_next_strip).
    #[cfg_attr(optimised, inline(always))]
    fn prepare_torus(&mut self, generation: usize, strip: usize, done: usize) {
        let Self { strips, width, len, .. } = *self;
        if done == 0 {
            let first = &mut self.scratch[(1 + generation) * len..][..len];
            shift_column::<V>(&self.evens[strip * len..][..len], first, 0);
            let west = if strip == 0 { width } else { strip * Strips::WIDTH } - 1;
            let ranges =
                [self.odd_range(west / Strips::WIDTH), self.odd_range(strips + generation)];
            let [odd, spare] =
                self.odds.get_disjoint_mut(ranges).expect("the odd and spare columns are disjoint");
            let even = &self.evens[west / Strips::WIDTH * len..][..len];
            let column = if west.is_multiple_of(2) { even } else { odd };
            shift_column::<V>(column, spare, bit_of(west).leading_zeros());
        }
        if strip + 1 == strips && done + 1 < strips && !width.is_multiple_of(Strips::WIDTH) {
            let odd = &self.odds[self.odd_range(strip)];
            let column = if width.is_multiple_of(2) { odd } else { &self.evens[strip * len..] };
            shift_column::<V>(column, &mut self.scratch[..len], bit_of(width - 1).leading_zeros());
        }
    }

    /// Clears the leftover bits that stepping a torus writes beyond the board's east edge.
    #[cfg_attr(optimised, inline(always))]
    fn clear_beyond_east_edge(&mut self) {
        if !self.wraps || self.width.is_multiple_of(Strips::WIDTH) {
            return;
        }
        let last = self.strips - 1;
        let odd = self.odd_range(last);
        let columns = [&mut self.evens[last * self.len..], &mut self.odds[odd]];
        for (column, mask) in columns.into_iter().zip(self.last_masks) {
            for words in column {
                *words = V::load(words).and(V::splat(mask)).words();
            }
        }
    }
}

/// Copies `from` to `to`, shifting each word left by `bits`. Each word holds cells of one row. The
/// code that steps a vertical strip of the board expects each row's west neighbour in the top bit
/// of a word, and callers use the shift to put it there.
#[cfg_attr(optimised, inline(always))]
fn shift_column<V: Wide>(from: &[V::Words], to: &mut [V::Words], bits: u32) {
    for (from, to) in from.iter().zip(to) {
        *to = V::load(from).shl(bits as i32).words();
    }
}

/// Copies the cell at x = 0 of each row to position `x`, just beyond the east edge of a torus, so
/// that the easternmost cells get their wrapped neighbours.
///
/// Both slices have one word per row. `even` has the cell at x = 0 in bit 0 of each word, and `to`
/// has the words that contain position `x`.
#[cfg_attr(optimised, inline(always))]
fn copy_first_cells<V: Wide>(even: &[V::Words], to: &mut [V::Words], x: usize) {
    let on_board = V::splat(bit_of(x) - 1);
    let shift = bit_of(x).trailing_zeros() as i32;
    for (from, to) in even.iter().zip(to) {
        *to = V::load(to).and(on_board).or(V::load(from).shl(shift)).words();
    }
}
