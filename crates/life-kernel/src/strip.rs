//! Steps a strip of a board, 128 cells wide, in place.

use bytemuck::{cast_slice, cast_slice_mut};

use crate::circuit::{Circuit, Coefficients, Sum, add};
use crate::stepper::{RuleJob, Stepper};
use crate::vector::{Narrow, Wide};

/// A part of a board that is 128 cells wide, with dead cells above and below.
///
/// Two choices make most neighbours whole vectors, which need no shifting:
///
/// - A row is two words, one of its even cells and one of its odd cells. So the cell east of an
///   even cell is the same bit of the other word.
/// - The rows are cut into as many sections as the kernel has [lanes](crate::Stepper::lanes). Row `r` of
///   section `b` is at index `r * lanes + b`. So the cell below is the same bit of the next vector.
///
/// All the slices have the same length, a multiple of twice the lanes.
#[derive(Debug)]
pub struct Strip<'a> {
    /// Cells 0, 2, … 126 of each row.
    pub even: &'a mut [u64],
    /// Cells 1, 3, … 127 of each row.
    pub odd: &'a mut [u64],
    /// Going in, the old odd words of the strip to the west, if `has_west`. Coming out, the old odd
    /// words of this strip, if there is one to the east.
    pub carry: &'a mut [u64],
    /// Whether there is a strip to the west, and not a dead edge.
    pub has_west: bool,
    /// What lies to the east.
    pub east: East<'a>,
}

/// What lies east of a [`Strip`].
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub enum East<'a> {
    /// Another strip, of which these are the even words.
    Strip(&'a [u64]),
    /// A dead edge. These masks hold the even and the odd cells that are on the board.
    Edge([u64; 2]),
}

impl Stepper {
    /// Advances a strip by one generation.
    ///
    /// # Panics
    /// If the slices do not have the lengths that [`Strip`] asks for.
    #[inline]
    pub fn step_strip(&self, strip: Strip<'_>) {
        self.run(strip);
    }
}

impl RuleJob for Strip<'_> {
    type Output = ();

    #[inline(always)]
    fn run<W: Wide, N: Narrow>(self, circuit: impl Circuit) {
        let even = cast_slice_mut(self.even);
        let odd = cast_slice_mut(self.odd);
        let carry = cast_slice_mut(self.carry);
        let (east, masks) = match self.east {
            East::Strip(east) => (cast_slice(east), [!0; 2]),
            East::Edge(masks) => (&[][..], masks),
        };
        let columns = Columns::<W> { even, odd, carry, east, masks };
        match (self.has_west, self.east) {
            (true, East::Strip(_)) => columns.step::<true, true>(circuit),
            (true, East::Edge(_)) => columns.step::<true, false>(circuit),
            (false, East::Strip(_)) => columns.step::<false, true>(circuit),
            (false, East::Edge(_)) => columns.step::<false, false>(circuit),
        }
    }
}

struct Columns<'a, V: Wide> {
    even: &'a mut [V::Words],
    odd: &'a mut [V::Words],
    carry: &'a mut [V::Words],
    east: &'a [V::Words],
    masks: [u64; 2],
}

/// The row sums of the even and of the odd cells.
type RowSums<V> = [Sum<V>; 2];

/// The sums that one pair of rows leaves for the next: of the row above it, and of its first.
struct Carried<V> {
    above: RowSums<V>,
    upper: RowSums<V>,
}

impl<V: Wide> Columns<'_, V> {
    /// Walks down all sections at once, two rows at a time. Each row sum is made once and stays in a
    /// register, which is also why the old rows can be overwritten.
    #[inline(always)]
    fn step<const WEST: bool, const EAST: bool>(self, circuit: impl Circuit) {
        let rows = self.even.len();
        assert!(rows >= 2 && rows.is_multiple_of(2) && self.odd.len() == rows);
        assert!(self.carry.len() == rows && (!EAST || self.east.len() == rows));
        let mut coefficients = Coefficients::new();
        let mut all = self;

        // Above a section is the last row of the section before, and below it the first of the next.
        let last = all.sums::<WEST, EAST>(rows - 1);
        let mut carried = Carried {
            above: [last[0].previous_lanes(), last[1].previous_lanes()],
            upper: all.sums::<WEST, EAST>(0),
        };
        let below_last = [carried.upper[0].next_lanes(), carried.upper[1].next_lanes()];

        // Two turns in one spare the moves that would put the sums back in their first registers.
        while all.even.len() > 4 {
            all = all.turn::<WEST, EAST>(circuit, &mut coefficients, &mut carried);
            all = all.turn::<WEST, EAST>(circuit, &mut coefficients, &mut carried);
        }
        if all.even.len() > 2 {
            all = all.turn::<WEST, EAST>(circuit, &mut coefficients, &mut carried);
        }
        let lower = all.sums::<WEST, EAST>(1);
        let sums = [carried.above, carried.upper, lower, below_last];
        all.write::<EAST>(circuit, &mut coefficients, sums);
    }

    /// Steps the first two rows, and returns the others.
    #[inline(always)]
    fn turn<const WEST: bool, const EAST: bool>(
        mut self,
        circuit: impl Circuit,
        coefficients: &mut Coefficients<V>,
        carried: &mut Carried<V>,
    ) -> Self {
        let lower = self.sums::<WEST, EAST>(1);
        let below = self.sums::<WEST, EAST>(2);
        self.write::<EAST>(circuit, coefficients, [carried.above, carried.upper, lower, below]);
        *carried = Carried { above: lower, upper: below };

        let Self { even, odd, carry, east, masks } = self;
        let east = if EAST { &east[2..] } else { east };
        Self { even: &mut even[2..], odd: &mut odd[2..], carry: &mut carry[2..], east, masks }
    }

    #[inline(always)]
    fn sums<const WEST: bool, const EAST: bool>(&self, y: usize) -> RowSums<V> {
        let even = V::load(&self.even[y]);
        let odd = V::load(&self.odd[y]);
        let mut west = odd.shl(1);
        let mut east = even.shr(1);
        if WEST {
            west = west.or(V::load(&self.carry[y]).shr(63));
        }
        if EAST {
            east = east.or(V::load(&self.east[y]).shl(63));
        }
        [add(even, odd, west), add(even, odd, east)]
    }

    /// Replaces the first two rows.
    #[inline(always)]
    fn write<const EAST: bool>(
        &mut self,
        circuit: impl Circuit,
        coefficients: &mut Coefficients<V>,
        [a, b, c, d]: [RowSums<V>; 4],
    ) {
        let old = [V::load(&self.even[0]), V::load(&self.even[1])];
        let new = circuit.two_rows(coefficients, [a[0], b[0], c[0], d[0]], old);
        [self.even[0], self.even[1]] = clip::<V, EAST>(new, self.masks[0]);

        let old = [V::load(&self.odd[0]), V::load(&self.odd[1])];
        if EAST {
            self.carry[0] = old[0].words();
            self.carry[1] = old[1].words();
        }
        let new = circuit.two_rows(coefficients, [a[1], b[1], c[1], d[1]], old);
        [self.odd[0], self.odd[1]] = clip::<V, EAST>(new, self.masks[1]);
    }
}

/// Kills the cells beyond a dead edge.
#[inline(always)]
fn clip<V: Wide, const EAST: bool>(rows: [V; 2], mask: u64) -> [V::Words; 2] {
    let mask = V::splat(if EAST { !0 } else { mask });
    [rows[0].and(mask).words(), rows[1].and(mask).words()]
}
