use life_core::Rule;
use life_core::internal::{Counts, Neighbourhood};

use crate::circuit::Design;
use crate::circuit::conway::Conway;
use crate::circuit::counting::Polynomial;
use crate::circuit::hexagonal::SixNeighbours;
use crate::circuit::lookup::{Lookup, Tables};
use crate::kernel::Kernel;
use crate::vector::{Job, Narrow, Wide};

/// A rule made ready to run on one kernel.
#[derive(Clone, Copy, Debug)]
pub struct Stepper {
    kernel: Kernel,
    pub(crate) design: AnyDesign,
}

/// The shortest circuit that can run a rule.
#[derive(Clone, Copy, Debug)]
#[expect(clippy::large_enum_variant, reason = "a step of a small board must not allocate")]
pub(crate) enum AnyDesign {
    Conway,
    Counting(Polynomial),
    Six(SixNeighbours),
    Lookup(Tables),
}

impl AnyDesign {
    #[inline]
    pub(crate) fn new(rule: Rule) -> Self {
        match rule.counts() {
            Some(Counts::LIFE) => Self::Conway,
            Some(counts) if counts.neighbourhood == Neighbourhood::Moore => {
                Self::Counting(Polynomial::new(counts))
            }
            Some(counts) => Self::Six(SixNeighbours::new(counts)),
            None => Self::Lookup(Tables::new(&rule.table())),
        }
    }
}

impl Stepper {
    /// A stepper for any rule.
    #[inline]
    pub fn new(kernel: Kernel, rule: Rule) -> Self {
        Self { kernel, design: AnyDesign::new(rule) }
    }

    /// The kernel in use.
    pub fn kernel(&self) -> Kernel {
        self.kernel
    }

    /// The number of 64-bit lanes in a vector, which is the number of sections in [`Strips`](crate::Strips).
    pub fn lanes(&self) -> usize {
        self.kernel.0.lanes()
    }

    #[inline]
    pub(crate) fn run<J: RuleJob>(&self, job: J) -> J::Output {
        let isa = self.kernel.0;
        match &self.design {
            AnyDesign::Conway => isa.run(WithDesign { job, design: Conway }),
            &AnyDesign::Counting(design) => isa.run(WithDesign { job, design }),
            &AnyDesign::Six(design) => isa.run(WithDesign { job, design }),
            AnyDesign::Lookup(tables) => isa.run(WithLookup { job, lookup: tables.design() }),
        }
    }
}

/// A [`Job`] that is also compiled once for each circuit.
pub(crate) trait RuleJob: Sized {
    type Output;

    /// As for [`Job::JOINS_WORDS`].
    const JOINS_WORDS: bool = false;

    fn run<W: Wide, N: Narrow>(self, design: impl Design) -> Self::Output;

    /// A table is so much slower than a count that some jobs have a way of their own for it.
    #[cfg_attr(optimised, inline(always))]
    fn run_by_table<W: Wide, N: Narrow>(self, lookup: Lookup<'_>) -> Self::Output {
        self.run::<W, N>(lookup)
    }
}

struct WithDesign<J, D> {
    job: J,
    design: D,
}

impl<J: RuleJob, D: Design> Job for WithDesign<J, D> {
    type Output = J::Output;

    const JOINS_WORDS: bool = J::JOINS_WORDS;

    #[cfg_attr(optimised, inline(always))]
    fn run<W: Wide, N: Narrow>(self) -> J::Output {
        self.job.run::<W, N>(self.design)
    }
}

struct WithLookup<'a, J> {
    job: J,
    lookup: Lookup<'a>,
}

impl<J: RuleJob> Job for WithLookup<'_, J> {
    type Output = J::Output;

    #[cfg_attr(optimised, inline(always))]
    fn run<W: Wide, N: Narrow>(self) -> J::Output {
        self.job.run_by_table::<W, N>(self.lookup)
    }
}
