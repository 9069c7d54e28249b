use std::fmt;

use life_core::Pattern;

/// What a pattern turns into. It prints as `dies`, `still-life`, `oscillator`, `spaceship` or
/// `unsettled`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Fate {
    /// No cell is left.
    Dies,
    /// The cells stop changing.
    StillLife,
    /// The cells repeat in place. On a torus, so does a spaceship that has gone all the way round.
    Oscillator,
    /// The cells repeat somewhere else on the plane.
    Spaceship,
    /// The cells did not repeat as far as they were run.
    Unsettled,
}

impl fmt::Display for Fate {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Dies => "dies",
            Self::StillLife => "still-life",
            Self::Oscillator => "oscillator",
            Self::Spaceship => "spaceship",
            Self::Unsettled => "unsettled",
        })
    }
}

/// Something that repeats from some generation on.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Cycle {
    pub(crate) start: u64,
    pub(crate) period: u64,
    pub(crate) displacement: (i64, i64),
}

impl Cycle {
    /// The first generation that is repeated.
    pub fn start(&self) -> u64 {
        self.start
    }

    /// The fewest generations between repeats.
    pub fn period(&self) -> u64 {
        self.period
    }

    /// How far the cells move in one period, to the right and down.
    pub fn displacement(&self) -> (i64, i64) {
        self.displacement
    }

    /// The speed in lowest terms, such as `c/4 diagonal`, `2c/5 orthogonal` or `(2,1)c/6 oblique`,
    /// if the cells move.
    pub fn speed(&self) -> Option<String> {
        let (dx, dy) = (self.displacement.0.unsigned_abs(), self.displacement.1.unsigned_abs());
        let common = gcd(gcd(dx, dy), self.period);
        let (far, near, period) = (dx.max(dy) / common, dx.min(dy) / common, self.period / common);
        let cells = if far == 1 { String::new() } else { far.to_string() };
        let per = if period == 1 { String::new() } else { format!("/{period}") };
        match near {
            _ if far == 0 => None,
            0 => Some(format!("{cells}c{per} orthogonal")),
            _ if near == far => Some(format!("{cells}c{per} diagonal")),
            _ => Some(format!("({far},{near})c{per} oblique")),
        }
    }
}

fn gcd(a: u64, b: u64) -> u64 {
    if b == 0 { a } else { gcd(b, a % b) }
}

/// What [`analyse`](crate::analyse) found.
#[derive(Clone, Debug)]
pub struct Analysis {
    pub(crate) cycle: Option<Cycle>,
    pub(crate) population_cycle: Option<Cycle>,
    pub(crate) generation: u64,
    pub(crate) pattern: Pattern,
    pub(crate) was_interrupted: bool,
}

impl Analysis {
    /// What the pattern turns into.
    pub fn fate(&self) -> Fate {
        match self.cycle {
            None => Fate::Unsettled,
            Some(_) if self.pattern.population() == 0 => Fate::Dies,
            Some(Cycle { displacement: (0, 0), period: 1, .. }) => Fate::StillLife,
            Some(Cycle { displacement: (0, 0), .. }) => Fate::Oscillator,
            Some(_) => Fate::Spaceship,
        }
    }

    /// How the cells repeat, unless they are unsettled. A pattern that dies has period 1.
    pub fn cycle(&self) -> Option<Cycle> {
        self.cycle
    }

    /// For unsettled cells, such as debris with gliders flying off: how the population repeats, if
    /// it does so with a period up to 1024, for at least three periods and 100 generations up to
    /// the end of the run. This is an observation, not a proof, and has no displacement.
    pub fn population_cycle(&self) -> Option<Cycle> {
        self.population_cycle
    }

    /// The generation at which the cells settle, or else the last one that was run.
    pub fn generation(&self) -> u64 {
        self.generation
    }

    /// The cells at [`generation`](Self::generation).
    pub fn pattern(&self) -> &Pattern {
        &self.pattern
    }

    /// Whether the callback of [`analyse_with`](crate::analyse_with) stopped the search before it
    /// had an answer.
    pub fn was_interrupted(&self) -> bool {
        self.was_interrupted
    }
}
