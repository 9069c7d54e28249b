//! The result types of cycle detection, and their human-readable descriptions.

use std::fmt;

use life_core::Pattern;

use crate::cycle::{Cycle, Displacement};
use crate::history::MAX_POPULATION_PERIOD;

/// The long-term behaviour of a pattern. Displays as `dies`, `still-life`, `oscillator`,
/// `spaceship` or `unsettled`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Fate {
    /// All cells die.
    Dies,
    /// The pattern stops changing.
    StillLife,
    /// The pattern repeats at the same position. On a torus, this includes a spaceship that wraps
    /// around to its starting position.
    Oscillator,
    /// The pattern repeats at a different position on the unbounded plane.
    Spaceship,
    /// The pattern did not repeat within the generations that were run.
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

/// The result of [`analyse`](crate::analyse).
#[derive(Clone, Debug)]
pub struct Analysis {
    pub(crate) cycle: Option<Cycle>,
    pub(crate) population_cycle: Option<Cycle>,
    pub(crate) generation: u64,
    pub(crate) pattern: Pattern,
    pub(crate) was_interrupted: bool,
}

impl Analysis {
    /// Returns the pattern's long-term behaviour.
    pub fn fate(&self) -> Fate {
        match self.cycle {
            None => Fate::Unsettled,
            Some(Cycle { period: 1, .. }) if self.pattern.population() == 0 => Fate::Dies,
            Some(Cycle { displacement: Displacement::NONE, period: 1, .. }) => Fate::StillLife,
            Some(Cycle { displacement: Displacement::NONE, .. }) => Fate::Oscillator,
            Some(_) => Fate::Spaceship,
        }
    }

    /// Returns a human-readable description of the pattern's long-term behaviour, such as
    /// `spaceship of period 4, moving (1, 1) at c/4 diagonal`.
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

    /// Returns a human-readable description of the population of an unsettled pattern, or `None` if
    /// the pattern itself repeats.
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
                format!("no period up to {MAX_POPULATION_PERIOD} was found by then")
            };
            return Some(format!("{last} at generation {generation}; {finding}"));
        };
        let since = format!("from generation {} until the end of the run", cycle.start);
        Some(match cycle.period {
            1 => format!("{last} {since}"),
            period => format!("repeats with period {period} {since}; {last} at the end"),
        })
    }

    /// Returns the pattern's cycle, or `None` if none was found. A pattern that dies has period 1.
    pub fn cycle(&self) -> Option<Cycle> {
        self.cycle
    }

    /// Returns the cycle of the population count, for a pattern that does not itself repeat. For
    /// example, stable debris with gliders flying away from it never repeats, but its number of
    /// live cells does.
    ///
    /// A cycle is reported only if its period is at most 1024, it lasts until the end of the run,
    /// and it covers at least three periods and 100 generations. Nothing proves that the cycle
    /// continues after the run. The cycle's displacement is always zero.
    pub fn population_cycle(&self) -> Option<Cycle> {
        self.population_cycle
    }

    /// Returns the first generation of the cycle, or the last generation run if no cycle was found.
    pub fn generation(&self) -> u64 {
        self.generation
    }

    /// Returns the pattern at [`generation`](Self::generation).
    pub fn pattern(&self) -> &Pattern {
        &self.pattern
    }

    /// Returns `true` if the callback of [`analyse_with`](crate::analyse_with) cancelled the
    /// analysis before it had a result.
    pub fn was_interrupted(&self) -> bool {
        self.was_interrupted
    }
}
