//! Advances all strips by several generations, in an order that minimises cache misses.
//!
//! A strip can advance as soon as both of its neighbours have reached its generation. Several
//! generations therefore sweep across the strips together as a *wave*, each one strip behind the
//! previous generation, and the active strips stay in the cache. This technique is known as time
//! skewing or wavefront blocking.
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
    /// Panics if `scratch` is smaller than [`Strips::scratch_columns`] columns, or if `strips` was
    /// created for a different number of lanes.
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
        // Number of time steps by which each generation trails the previous generation. On a torus,
        // each generation starts one strip further east, so it has to wait one extra step.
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
struct Wave<'a, V: Wide> {
    evens: &'a mut [V::Words],
    odds: &'a mut [V::Words],
    /// Word offset of each strip's odd column, followed by the offsets of the spare columns. Each
    /// generation of a wave passes one spare column along from strip to strip.
    odd_columns: &'a mut [usize],
    /// Scratch columns, used only on a torus. The first holds the board's easternmost cells. Then,
    /// for each generation, one column holds the old even column of the first strip stepped.
    scratch: &'a mut [V::Words],
    strips: usize,
    width: usize,
    wraps: bool,
    joins_rows: bool,
    /// The number of vectors in a column.
    len: usize,
    /// Index within a column of the first padding row below the board, if there is padding that has
    /// to be cleared.
    first_padding: Option<usize>,
    /// Masks of the even and odd cells of the last strip that are within the board.
    last_masks: [u64; 2],
}

impl<'a, V: Wide> Wave<'a, V> {
    #[cfg_attr(optimised, inline(always))]
    fn new(cells: &'a mut Strips, scratch: &'a mut [u64]) -> Self {
        let strips = cells.strips();
        let len = cells.column_len / V::LANES;
        // A torus with padding ends in ghost rows (copies of the opposite edge). Those separate the
        // padding from the real cells, so the padding does not need to be cleared.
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

    /// Returns the range in `odds` of column `odd_columns[index]`, which is either a strip's odd
    /// column or a spare column.
    #[cfg_attr(optimised, inline(always))]
    fn odd_range(&self, index: usize) -> std::ops::Range<usize> {
        let start = self.odd_columns[index] / V::LANES - self.evens.len();
        start..start + self.len
    }

    /// Steps the next strip for the wave's `generation`, which has already stepped `done` strips.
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
        // Clearing the first padding row is enough to stop the other padding rows from affecting
        // the board.
        if let Some(padding) = self.first_padding {
            let odd = self.odd_range(strip);
            cast_slice_mut::<_, u64>(&mut self.evens[strip * len..])[padding] = 0;
            cast_slice_mut::<_, u64>(&mut self.odds[odd])[padding] = 0;
        }
    }

    /// Saves the old cells that are needed where the sweep wraps around the torus, before stepping
    /// overwrites them.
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

/// Copies a column, shifting each word left by `bits`. The shift is used to move a west neighbour's
/// cell into the top bit, where the stepping code expects it.
#[cfg_attr(optimised, inline(always))]
fn shift_column<V: Wide>(from: &[V::Words], to: &mut [V::Words], bits: u32) {
    for (from, to) in from.iter().zip(to) {
        *to = V::load(from).shl(bits as i32).words();
    }
}

/// Copies the board's westernmost cells from `even` into `to` at position `x`, just beyond the east
/// edge of a torus, so that the easternmost cells get their wrapped neighbours.
#[cfg_attr(optimised, inline(always))]
fn copy_first_cells<V: Wide>(even: &[V::Words], to: &mut [V::Words], x: usize) {
    let on_board = V::splat(bit_of(x) - 1);
    let shift = bit_of(x).trailing_zeros() as i32;
    for (from, to) in even.iter().zip(to) {
        *to = V::load(to).and(on_board).or(V::load(from).shl(shift)).words();
    }
}
