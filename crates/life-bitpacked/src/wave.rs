//! Takes one slab through several generations, reading it from memory only once.
//!
//! A strip can go to the next generation as soon as its two neighbours have reached this one. So
//! the generations cross the slab together, each a strip behind the one before, and all the strips
//! in play stay in the cache.
//!
//! A torus has no first strip, because strip 0 needs the last one. There, each generation starts
//! one strip further east than the one before, and goes once round the ring.

use life_core::{Edges, Result};
use life_kernel::{East, Stepper, Strip, Words};

use crate::bits::with_bit;
use crate::layout::{Layout, STRIP};
use crate::slab::Slab;

/// The old cells that strips still need after their neighbours have been overwritten.
pub(crate) struct Wave {
    layout: Layout,
    stepper: Stepper,
    /// For each generation, the odd words of the strip that it stepped last.
    carries: Words,
    /// For each generation on a torus, the even words of the strip that it started with.
    firsts: Words,
    /// On a torus, the last column of the board.
    seam: Words,
}

impl Wave {
    pub(crate) fn new(layout: Layout, stepper: Stepper) -> Result<Self> {
        let column = layout.longest_column();
        let torus_column = if layout.edges == Edges::Wrap { column } else { 0 };
        Ok(Self {
            layout,
            stepper,
            carries: Words::new(layout.depth * column)?,
            firsts: Words::new(layout.depth * torus_column)?,
            seam: Words::new(torus_column)?,
        })
    }

    /// Advances `slab`. One more ghost row goes stale in each generation, from the outside in.
    pub(crate) fn cross(&mut self, slab: &mut Slab, generations: usize) {
        let Layout { strips, edges, .. } = self.layout;
        // How many strips each generation is behind the one before. On a torus it starts a strip
        // further east, so it waits for one more.
        let lag = if edges == Edges::Wrap { 2 } else { 1 };
        let mut finished_generations = 0;
        for time in 0..strips + lag * (generations - 1) {
            for generation in finished_generations..generations {
                let Some(strips_done) = time.checked_sub(lag * generation) else { break };
                if edges == Edges::Wrap {
                    self.step_on_torus(slab, generation, strips_done);
                } else {
                    self.step_on_board(slab, generation, strips_done);
                }
            }
            if time + 1 == lag * finished_generations + strips {
                finished_generations += 1;
            }
        }
        if edges == Edges::Wrap && !self.layout.width.is_multiple_of(STRIP) {
            let last = slab.words[2 * (strips - 1) * slab.column_len..].chunks_mut(slab.column_len);
            for (column, mask) in last.zip(self.layout.last_masks()) {
                column.iter_mut().for_each(|word| *word &= mask);
            }
        }
    }

    fn step_on_board(&mut self, slab: &mut Slab, generation: usize, strip: usize) {
        let len = slab.column_len;
        let (even, rest) = slab.words[2 * strip * len..].split_at_mut(len);
        let (odd, rest) = rest.split_at_mut(len);
        let east = match rest.get(..len) {
            Some(next_strip) => East::Strip(next_strip),
            None => East::Edge(self.layout.last_masks()),
        };
        let carry = &mut self.carries[generation * len..][..len];
        self.stepper.step_strip(Strip { even, odd, carry, has_west: strip > 0, east });
        // While the first row of padding stays dead, the others cannot reach the board.
        if let Some(padding) = slab.first_padding {
            even[padding] = 0;
            odd[padding] = 0;
        }
    }

    /// Steps the strip that follows the `done` strips which `generation` has already stepped.
    fn step_on_torus(&mut self, slab: &mut Slab, generation: usize, done: usize) {
        let Layout { strips, width, .. } = self.layout;
        let len = slab.column_len;
        let strip = (generation + done) % strips;
        let carry = &mut self.carries[generation * len..][..len];
        let first = &mut self.firsts[generation * len..][..len];
        let words = &mut *slab.words;
        let seam = &mut self.seam[..len];
        if done == 0 {
            first.copy_from_slice(&words[2 * strip * len..][..len]);
            let west = if strip == 0 { width } else { strip * STRIP } - 1;
            copy_as_carry(words, west, carry);
        }
        let is_partial = strip == strips - 1 && !width.is_multiple_of(STRIP);
        if is_partial {
            copy_as_carry(words, width - 1, seam);
        }

        let (before, rest) = words.split_at_mut(2 * strip * len);
        let (even, rest) = rest.split_at_mut(len);
        let (odd, after) = rest.split_at_mut(len);
        let east = match after.get(..len) {
            _ if done == strips - 1 => &*first,
            Some(next) => next,
            None => &before[..len],
        };
        if is_partial {
            // The board ends inside the strip, so column 0 is repeated in the first spare column.
            let column = if width % 2 == 0 { &mut *even } else { &mut *odd };
            let bit = width % STRIP / 2;
            for (word, wrapped) in column.iter_mut().zip(east) {
                *word = with_bit(*word, bit, wrapped & 1);
            }
        }
        self.stepper.step_strip(Strip {
            even,
            odd,
            carry,
            has_west: true,
            east: East::Strip(east),
        });
        if is_partial {
            carry.copy_from_slice(seam);
        }
    }
}

/// Puts column `x` of the board into the top bits of `carry`, where the kernel looks for it.
fn copy_as_carry(words: &[u64], x: usize, carry: &mut [u64]) {
    let column = &words[(x / STRIP * 2 + x % 2) * carry.len()..][..carry.len()];
    match 63 - x % STRIP / 2 {
        0 => carry.copy_from_slice(column),
        shift => carry.iter_mut().zip(column).for_each(|(carry, word)| *carry = word << shift),
    }
}
