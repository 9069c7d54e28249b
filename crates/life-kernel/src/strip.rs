//! Steps a strip of a board, 128 cells wide, in place.

use bytemuck::{cast_slice, cast_slice_mut};

use crate::circuit::{Circuit, Design, NextLanes, PreviousLanes, Row};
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
    #[inline(never)]
    pub fn step_strip(&self, strip: Strip<'_>) {
        self.run(strip);
    }
}

impl RuleJob for Strip<'_> {
    type Output = ();

    const JOINS_WORDS: bool = true;

    #[cfg_attr(optimised, inline(always))]
    fn run<W: Wide, N: Narrow>(self, design: impl Design) {
        let circuit = &mut design.build();
        let even = cast_slice_mut(self.even);
        let odd = cast_slice_mut(self.odd);
        let carry = cast_slice_mut(self.carry);
        let (east, masks) = match self.east {
            East::Strip(east) => (cast_slice(east), [!0; 2]),
            East::Edge(masks) => (&[][..], masks),
        };
        let columns = Columns::<W> { even, odd, carry, east, masks };
        match (self.has_west, self.east) {
            (true, East::Strip(_)) => columns.step::<true, true, _>(circuit),
            (true, East::Edge(_)) => columns.step::<true, false, _>(circuit),
            (false, East::Strip(_)) => columns.step::<false, true, _>(circuit),
            (false, East::Edge(_)) => columns.step::<false, false, _>(circuit),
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

/// What the circuit has read at the even and at the odd cells of a row.
type Halves<R> = [R; 2];

/// What one pair of rows leaves for the next: the row above it, and its first.
struct Carried<R> {
    above: Halves<R>,
    upper: Halves<R>,
}

impl<V: Wide> Columns<'_, V> {
    /// Walks down all sections at once, two rows at a time. Each row is read once and stays in
    /// registers, which is also why the old rows can be overwritten.
    #[cfg_attr(optimised, inline(always))]
    fn step<const WEST: bool, const EAST: bool, C: Circuit<V>>(self, circuit: &mut C) {
        let rows = self.even.len();
        assert!(rows >= 2 && rows.is_multiple_of(2) && self.odd.len() == rows);
        assert!(self.carry.len() == rows && (!EAST || self.east.len() == rows));
        let mut rest = self;

        // Above a section is the last row of the section before, and below it the first of the next.
        let last = rest.read::<WEST, EAST, C::Row>(rows - 1);
        let first = rest.read::<WEST, EAST, C::Row>(0);
        let above = [last[0].moved::<PreviousLanes>(), last[1].moved::<PreviousLanes>()];
        let below_last = [first[0].moved::<NextLanes>(), first[1].moved::<NextLanes>()];
        let mut carried = Carried { above, upper: first };

        // Two pairs in one turn spare the moves that would put the rows back in their registers.
        while const { !V::IS_EMULATED && C::Row::STAYS_IN_REGISTERS } && rest.even.len() > 4 {
            rest = rest.step_pair::<WEST, EAST, C>(circuit, &mut carried);
            rest = rest.step_pair::<WEST, EAST, C>(circuit, &mut carried);
        }
        while rest.even.len() > 2 {
            rest = rest.step_pair::<WEST, EAST, C>(circuit, &mut carried);
        }
        let lower = rest.read::<WEST, EAST, C::Row>(1);
        rest.write::<EAST, C>(circuit, [carried.above, carried.upper, lower, below_last]);
    }

    /// Steps the first two rows, and returns the others.
    #[cfg_attr(optimised, inline(always))]
    fn step_pair<const WEST: bool, const EAST: bool, C: Circuit<V>>(
        mut self,
        circuit: &mut C,
        carried: &mut Carried<C::Row>,
    ) -> Self {
        let lower = self.read::<WEST, EAST, C::Row>(1);
        let below = self.read::<WEST, EAST, C::Row>(2);
        self.write::<EAST, C>(circuit, [carried.above, carried.upper, lower, below]);
        *carried = Carried { above: lower, upper: below };

        let Self { even, odd, carry, east, masks } = self;
        let east = if EAST { &east[2..] } else { east };
        Self { even: &mut even[2..], odd: &mut odd[2..], carry: &mut carry[2..], east, masks }
    }

    #[cfg_attr(optimised, inline(always))]
    fn read<const WEST: bool, const EAST: bool, R: Row<V>>(&self, y: usize) -> Halves<R> {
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
        R::read_pair(west, even, odd, east)
    }

    /// Replaces the first two rows.
    #[cfg_attr(optimised, inline(always))]
    fn write<const EAST: bool, C: Circuit<V>>(
        &mut self,
        circuit: &mut C,
        [above, upper, lower, below]: [Halves<C::Row>; 4],
    ) {
        let old = [V::load(&self.even[0]), V::load(&self.even[1])];
        let new = circuit.two_rows([above[0], upper[0], lower[0], below[0]], old);
        [self.even[0], self.even[1]] = clip::<V, EAST>(new, self.masks[0]);

        let old = [V::load(&self.odd[0]), V::load(&self.odd[1])];
        if EAST {
            self.carry[0] = old[0].words();
            self.carry[1] = old[1].words();
        }
        let new = circuit.two_rows([above[1], upper[1], lower[1], below[1]], old);
        [self.odd[0], self.odd[1]] = clip::<V, EAST>(new, self.masks[1]);
    }
}

/// Kills the cells beyond a dead edge.
#[cfg_attr(optimised, inline(always))]
fn clip<V: Wide, const EAST: bool>(rows: [V; 2], mask: u64) -> [V::Words; 2] {
    let mask = V::splat(if EAST { !0 } else { mask });
    [rows[0].and(mask).words(), rows[1].and(mask).words()]
}
