//! The period, displacement and speed of a periodic pattern.

/// The offset by which a pattern has moved, in cells.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Displacement {
    /// Horizontal offset, positive to the right.
    pub dx: i64,
    /// Vertical offset, positive downwards.
    pub dy: i64,
}

impl Displacement {
    pub(crate) const NONE: Self = Self { dx: 0, dy: 0 };
}

/// The start, period and displacement of a repeating sequence of patterns or populations.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Cycle {
    pub(crate) start: u64,
    pub(crate) period: u64,
    pub(crate) displacement: Displacement,
}

impl Cycle {
    /// Returns the first generation of the cycle.
    pub fn start(&self) -> u64 {
        self.start
    }

    /// Returns the period: the smallest number of generations between repeats.
    pub fn period(&self) -> u64 {
        self.period
    }

    /// Returns the offset `(dx, dy)` by which the pattern moves in one period, in cells. Positive
    /// values point right and down.
    pub fn displacement(&self) -> (i64, i64) {
        (self.displacement.dx, self.displacement.dy)
    }

    /// Returns the speed in lowest terms, such as `c/4 diagonal`, `2c/5 orthogonal` or `(2,1)c/6
    /// oblique`, where `c` is one cell per generation. Returns `None` if the pattern does not move.
    pub fn speed(&self) -> Option<String> {
        if self.displacement == Displacement::NONE {
            return None;
        }
        let dx = self.displacement.dx.unsigned_abs();
        let dy = self.displacement.dy.unsigned_abs();
        let common = gcd(gcd(dx, dy), self.period);
        let far = dx.max(dy) / common;
        let near = dx.min(dy) / common;
        let period = self.period / common;

        let cells = if far == 1 { String::new() } else { far.to_string() };
        let per = if period == 1 { String::new() } else { format!("/{period}") };
        Some(if near == 0 {
            format!("{cells}c{per} orthogonal")
        } else if near == far {
            format!("{cells}c{per} diagonal")
        } else {
            format!("({far},{near})c{per} oblique")
        })
    }
}

/// Returns the greatest common divisor of `a` and `b`.
pub fn gcd(a: u64, b: u64) -> u64 {
    if b == 0 { a } else { gcd(b, a % b) }
}
