use std::fmt;

use life_core::Pattern;

use crate::cycle::{Cycle, Displacement};
use crate::history::MAX_POPULATION_PERIOD;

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
            Some(Cycle { period: 1, .. }) if self.pattern.population() == 0 => Fate::Dies,
            Some(Cycle { displacement: Displacement::NONE, period: 1, .. }) => Fate::StillLife,
            Some(Cycle { displacement: Displacement::NONE, .. }) => Fate::Oscillator,
            Some(_) => Fate::Spaceship,
        }
    }

    /// The fate in words for people, such as `spaceship of period 4, moving (1, 1) at c/4 diagonal`.
    pub fn verdict(&self) -> String {
        let fate = self.fate();
        let generation = self.generation;
        let Some(cycle) = self.cycle else {
            if self.was_interrupted {
                return format!("{fate}: the search was stopped at generation {generation}");
            }
            return format!("{fate}: the cells have not repeated by generation {generation}");
        };
        match (fate, cycle.speed()) {
            (Fate::Dies, _) => format!("{fate} at generation {generation}"),
            (Fate::StillLife, _) => fate.to_string(),
            (_, None) => format!("{fate} of period {}", cycle.period),
            (_, Some(speed)) => {
                let Displacement { dx, dy } = cycle.displacement;
                format!("{fate} of period {}, moving ({dx}, {dy}) at {speed}", cycle.period)
            }
        }
    }

    /// What the population of unsettled cells does, in words for people.
    pub fn population_trend(&self) -> Option<String> {
        if self.cycle.is_some() {
            return None;
        }
        let last = self.pattern.population();
        let Some(cycle) = self.population_cycle else {
            let generation = self.generation;
            let finding = if self.was_interrupted {
                "the search for a period was cut short".to_owned()
            } else {
                format!("no period up to {MAX_POPULATION_PERIOD} has shown by then")
            };
            return Some(format!("{last} at generation {generation}; {finding}"));
        };
        let since = format!("from generation {} on, as far as it was run", cycle.start);
        Some(match cycle.period {
            1 => format!("{last} {since}"),
            period => format!("repeats with period {period} {since}; {last} at the end"),
        })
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
