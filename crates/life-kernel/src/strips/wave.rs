//! Takes all strips through several generations, with few trips to the outer caches.
//!
//! A strip can go to the next generation as soon as its two neighbours have reached this one. So a
//! few generations cross the strips together as a *wave*, each a strip behind the one before, and
//! the strips in play stay in the cache.
//!
//! A torus has no first strip, because strip 0 needs the last one. There, each generation starts
//! one strip further east than the one before, and goes once round the ring.

use bytemuck::cast_slice_mut;

use super::column::Columns;
use super::{Strips, bit_of, masks_of_first, wave_depth};
use crate::circuit::{Circuit, Design};
use crate::stepper::{RuleJob, Stepper};
use crate::vector::{Narrow, Wide};

impl Stepper {
    /// Advances `strips` by some generations.
    ///
    /// # Panics
    /// If `scratch` holds fewer than [`Strips::scratch_columns`], or the strips were made for another
    /// number of lanes.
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

    const JOINS_WORDS: bool = true;

    #[cfg_attr(optimised, inline(always))]
    fn run<W: Wide, N: Narrow>(self, design: impl Design) {
        let circuit = &mut design.build();
        let mut wave = Wave::<W>::new(self.strips, self.scratch);
        let strips = wave.strips;
        // The number of strips by which each generation trails the one before. On a torus it starts
        // a strip further east, so it waits for one more.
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
        wave.clear_beyond_seam();
    }
}

/// The strips, as vectors.
struct Wave<'a, V: Wide> {
    evens: &'a mut [V::Words],
    odds: &'a mut [V::Words],
    /// As in [`Strips`]. Each generation of a wave carries one spare column from strip to strip.
    odd_columns: &'a mut [usize],
    /// On a torus: the board's last column, and then for each generation the old even column of the
    /// strip that it started with.
    scratch: &'a mut [V::Words],
    strips: usize,
    width: usize,
    wraps: bool,
    joins_rows: bool,
    /// The number of vectors in a column.
    len: usize,
    /// The slot of the first row below the cells, if a column has room for it.
    first_padding: Option<usize>,
    /// The even and the odd cells of the last strip that are on the board.
    last_masks: [u64; 2],
}

impl<'a, V: Wide> Wave<'a, V> {
    #[cfg_attr(optimised, inline(always))]
    fn new(cells: &'a mut Strips, scratch: &'a mut [u64]) -> Self {
        let strips = cells.strips();
        let len = cells.column_len / V::LANES;
        // A padded torus has ghost rows at the bottom, which keep the padding away from its cells.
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

    /// Returns the range in `odds` of a strip's odd column, or of a spare one.
    #[cfg_attr(optimised, inline(always))]
    fn odd_range(&self, index: usize) -> std::ops::Range<usize> {
        let start = self.odd_columns[index] / V::LANES - self.evens.len();
        start..start + self.len
    }

    /// Steps the strip that follows the `done` strips which `generation` has already stepped.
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
            self.odds.get_disjoint_mut(ranges).expect("each column has one owner")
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
        // While the first row of padding stays dead, the others cannot reach the cells.
        if let Some(padding) = self.first_padding {
            let odd = self.odd_range(strip);
            cast_slice_mut::<_, u64>(&mut self.evens[strip * len..])[padding] = 0;
            cast_slice_mut::<_, u64>(&mut self.odds[odd])[padding] = 0;
        }
    }

    /// Saves the old cells that the ring will need after they have been overwritten.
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
                self.odds.get_disjoint_mut(ranges).expect("each column has one owner");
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

    /// Kills the cells that stepping a torus leaves east of its last column.
    #[cfg_attr(optimised, inline(always))]
    fn clear_beyond_seam(&mut self) {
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

/// Copies a column, shifted left. A western neighbour's cells must be in the top bit of their words.
#[cfg_attr(optimised, inline(always))]
fn shift_column<V: Wide>(from: &[V::Words], to: &mut [V::Words], bits: u32) {
    for (from, to) in from.iter().zip(to) {
        *to = V::load(from).shl(bits as i32).words();
    }
}

/// Repeats the first cells of the `even` column at `x`, just beyond the last cells of a torus.
#[cfg_attr(optimised, inline(always))]
fn copy_first_cells<V: Wide>(even: &[V::Words], to: &mut [V::Words], x: usize) {
    let on_board = V::splat(bit_of(x) - 1);
    let shift = bit_of(x).trailing_zeros() as i32;
    for (from, to) in even.iter().zip(to) {
        *to = V::load(to).and(on_board).or(V::load(from).shl(shift)).words();
    }
}
