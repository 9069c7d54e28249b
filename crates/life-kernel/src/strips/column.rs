//! Advances one *strip* by one generation. A strip is a vertical slice of the board, 128 cells
//! wide. This is the inner loop of the `bitpacked` engine.
//!
//! A strip is stored as two arrays of 64-bit words, with one word per row. Its cells at even x are
//! in one array, and those at odd x are in the other. Each array is called a *column*.
//!
//! Strips are stepped from west to east. The odd column cannot be updated in place, because the
//! next strip needs its old values, and saving a copy would cost one store per row. Instead, the
//! new values go to a spare buffer, and the caller then swaps the roles of the two buffers:
//!
//! ```text
//!                odd column            spare buffer
//! before         this strip, old       previous strip, old
//! after          this strip, old       this strip, new
//! swapped        this strip, new       this strip, old (read by the next strip)
//! ```

use crate::circuit::{Circuit, Move, NextLanes, PreviousLanes, RotatedLanes, Row};
use crate::vector::Wide;

/// The buffers that are read and written when stepping one *strip*: a vertical slice of the board,
/// 128 cells wide.
///
/// A strip is stored as two *columns*, each with one word per row. The even column holds the cells
/// at even x, and the odd column holds those at odd x. All columns in use have the same length,
/// which is a multiple of two. The methods' `WEST` and `EAST` parameters say whether there is
/// another strip on that side.
pub(super) struct Columns<'a, V: Wide> {
    /// The strip's cells at even x, which are updated in place.
    pub(super) even: &'a mut [V::Words],
    /// The strip's cells at odd x. They are updated in place only if this is the board's only
    /// strip. Otherwise their new values go to `west`, because the next strip to the east needs the
    /// old values.
    pub(super) odd: &'a mut [V::Words],
    /// A buffer with two uses. If `WEST` is true, it initially holds the old odd column of the
    /// strip to the west. If `WEST` or `EAST` is true, it receives this strip's new odd column.
    pub(super) west: &'a mut [V::Words],
    /// The even column of the strip to the east, which has not been stepped yet. Used only if
    /// `EAST` is true.
    pub(super) east: &'a [V::Words],
    /// Masks of the bits that are inside the board, as `[even column, odd column]`. Used only for
    /// the easternmost strip (`EAST` is false), which may extend past the board's edge.
    pub(super) masks: [u64; 2],
    /// True if the strip wraps vertically, so that the first row is below the last.
    pub(super) joins_rows: bool,
}

/// The values that the rule's logic circuit precomputes for one row of 128 cells, such as sums of
/// adjacent cells. Index 0 is for the cells at even x, and index 1 is for the cells at odd x.
type Halves<R> = [R; 2];

/// The two rows that one iteration of the stepping loop passes to the next, so that they stay in
/// registers. Each iteration steps a pair of rows. `upper` is the first row of the next pair, and
/// `above` is the row above that.
struct Carried<R> {
    above: Halves<R>,
    upper: Halves<R>,
}

impl<V: Wide> Columns<'_, V> {
    /// Advances this 128-cell-wide strip of the board by one generation, from top to bottom and two
    /// rows at a time. Each SIMD lane works on its own range of rows. A row is loaded before it is
    /// overwritten, and its old value then stays in registers.
    #[cfg_attr(optimised, inline(always))]
    pub(super) fn step<const WEST: bool, const EAST: bool, C: Circuit<V>>(
        mut self,
        circuit: &mut C,
    ) {
        let rows = self.even.len();
        // These assertions let the compiler remove the bounds checks in the loops.
        assert!(rows >= 2 && self.odd.len() == rows);
        assert!((!WEST && !EAST || self.west.len() == rows) && (!EAST || self.east.len() == rows));

        // Each SIMD lane holds its own range of consecutive rows. So the row above a lane's first
        // row is the last row of the previous lane, and the row below its last row is the first row
        // of the next lane.
        let last = self.read::<WEST, EAST, C::Row>(rows - 1);
        let first = self.read::<WEST, EAST, C::Row>(0);
        let (above, below_last) = if self.joins_rows {
            (moved::<RotatedLanes<true>, _, _>(last), moved::<RotatedLanes<false>, _, _>(first))
        } else {
            (moved::<PreviousLanes, _, _>(last), moved::<NextLanes, _, _>(first))
        };
        let mut carried = Carried { above, upper: first };

        let mut y = 0;
        // Step two pairs of rows per iteration. With only one pair, each iteration would need extra
        // register-to-register moves to pass `carried` to the next.
        while const { !V::IS_EMULATED && C::Row::STAYS_IN_REGISTERS } && y + 4 < rows {
            let mut window = self.window::<WEST, EAST>(y, 5);
            window.step_pair::<WEST, EAST, C>(0, circuit, &mut carried);
            window.step_pair::<WEST, EAST, C>(2, circuit, &mut carried);
            y += 4;
        }
        while y + 2 < rows {
            self.window::<WEST, EAST>(y, 3).step_pair::<WEST, EAST, C>(0, circuit, &mut carried);
            y += 2;
        }
        let lower = self.read::<WEST, EAST, C::Row>(rows - 1);
        let last_rows = [carried.above, carried.upper, lower, below_last];
        self.write::<WEST, EAST, C>(rows - 2, circuit, last_rows);
    }

    /// Reborrows `len` rows starting at row `first`, so that constant indices into the result need
    /// no bounds checks.
    #[cfg_attr(optimised, inline(always))]
    fn window<const WEST: bool, const EAST: bool>(
        &mut self,
        first: usize,
        len: usize,
    ) -> Columns<'_, V> {
        Columns {
            even: &mut self.even[first..][..len],
            odd: &mut self.odd[first..][..len],
            west: if WEST || EAST { &mut self.west[first..][..len] } else { &mut [] },
            east: if EAST { &self.east[first..][..len] } else { &[] },
            masks: self.masks,
            joins_rows: self.joins_rows,
        }
    }

    /// Steps rows `y` and `y + 1`.
    #[cfg_attr(optimised, inline(always))]
    fn step_pair<const WEST: bool, const EAST: bool, C: Circuit<V>>(
        &mut self,
        y: usize,
        circuit: &mut C,
        carried: &mut Carried<C::Row>,
    ) {
        let lower = self.read::<WEST, EAST, C::Row>(y + 1);
        let below = self.read::<WEST, EAST, C::Row>(y + 2);
        self.write::<WEST, EAST, C>(y, circuit, [carried.above, carried.upper, lower, below]);
        *carried = Carried { above: lower, upper: below };
    }

    #[cfg_attr(optimised, inline(always))]
    fn read<const WEST: bool, const EAST: bool, R: Row<V>>(&self, y: usize) -> Halves<R> {
        let even = V::load(&self.even[y]);
        let odd = V::load(&self.odd[y]);
        let mut west = odd.shl(1);
        let mut east = even.shr(1);
        if WEST {
            west = west.or(V::load(&self.west[y]).shr(63));
        }
        if EAST {
            east = east.or(V::load(&self.east[y]).shl(63));
        }
        R::read_pair(west, even, odd, east)
    }

    /// Writes the next state of rows `y` and `y + 1`.
    #[cfg_attr(optimised, inline(always))]
    fn write<const WEST: bool, const EAST: bool, C: Circuit<V>>(
        &mut self,
        y: usize,
        circuit: &mut C,
        [above, upper, lower, below]: [Halves<C::Row>; 4],
    ) {
        let old = [V::load(&self.even[y]), V::load(&self.even[y + 1])];
        let new = circuit.two_rows([above[0], upper[0], lower[0], below[0]], old);
        [self.even[y], self.even[y + 1]] = clip::<V, EAST>(new, self.masks[0]);

        let old = [V::load(&self.odd[y]), V::load(&self.odd[y + 1])];
        let new = circuit.two_rows([above[1], upper[1], lower[1], below[1]], old);
        let new_odd = if WEST || EAST { &mut *self.west } else { &mut *self.odd };
        [new_odd[y], new_odd[y + 1]] = clip::<V, EAST>(new, self.masks[1]);
    }
}

#[cfg_attr(optimised, inline(always))]
fn moved<M: Move, V: Wide, R: Row<V>>([even, odd]: Halves<R>) -> Halves<R> {
    [even.moved::<M>(), odd.moved::<M>()]
}

/// Clears the bits of `rows` that lie beyond the board's east edge, by applying `mask`. If `EAST`
/// is true, the board continues to the east of these rows, so they are returned unchanged.
#[cfg_attr(optimised, inline(always))]
fn clip<V: Wide, const EAST: bool>(rows: [V; 2], mask: u64) -> [V::Words; 2] {
    let mask = V::splat(if EAST { !0 } else { mask });
    [rows[0].and(mask).words(), rows[1].and(mask).words()]
}
