//! Selects the bitwise logic, or *circuit*, that computes a rule. Each operation on cells is then
//! dispatched to code that is specialised for that circuit and for the CPU's instruction set.

use life_core::Rule;
use life_core::internal::{Counts, Neighbourhood};

use crate::circuit::Design;
use crate::circuit::conway::Conway;
use crate::circuit::counting::Polynomial;
use crate::circuit::hexagonal::Hexagonal;
use crate::circuit::lookup::{Lookup, Tables};
use crate::kernel::Kernel;
use crate::vector::{Job, Narrow, Wide};

/// A rule that has been prepared to run on the SIMD instruction set of a particular [`Kernel`].
#[derive(Clone, Copy, Debug)]
pub struct Stepper {
    kernel: Kernel,
    pub(crate) design: AnyDesign,
}

/// The logic circuit that computes a rule. Of the circuits that support the rule, the one with the
/// fewest operations is selected.
#[derive(Clone, Copy, Debug)]
#[expect(
    clippy::large_enum_variant,
    reason = "boxing would add an allocation each time a small board is stepped"
)]
pub(crate) enum AnyDesign {
    Conway,
    Counting(Polynomial),
    Hexagonal(Hexagonal),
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
            Some(counts) => Self::Hexagonal(Hexagonal::new(counts)),
            None => Self::Lookup(Tables::new(&rule.table())),
        }
    }
}

impl Stepper {
    /// Creates a stepper that runs `rule` on `kernel`. Every rule is supported.
    #[inline]
    pub fn new(kernel: Kernel, rule: Rule) -> Self {
        Self { kernel, design: AnyDesign::new(rule) }
    }

    /// Returns the SIMD instruction set that this stepper runs on.
    pub fn kernel(&self) -> Kernel {
        self.kernel
    }

    /// Returns the number of 64-bit lanes in the kernel's SIMD vectors. [`Strips`](crate::Strips)
    /// divides its rows into this many sections, one per lane.
    pub fn lanes(&self) -> usize {
        self.kernel.0.lanes()
    }

    #[inline]
    pub(crate) fn run<J: RuleJob>(&self, job: J) -> J::Output {
        let isa = self.kernel.0;
        match &self.design {
            AnyDesign::Conway => isa.run(WithDesign { job, design: Conway }),
            &AnyDesign::Counting(design) => isa.run(WithDesign { job, design }),
            &AnyDesign::Hexagonal(design) => isa.run(WithDesign { job, design }),
            AnyDesign::Lookup(tables) => isa.run(WithLookup { job, lookup: tables.design() }),
        }
    }
}

/// A SIMD operation that depends on the rule. A plain [`Job`] is compiled once per instruction set.
/// A `RuleJob` is compiled once per combination of instruction set and [`AnyDesign`] variant, which
/// selects the logic for the rule.
pub(crate) trait RuleJob: Sized {
    type Output;

    /// True if the job shifts bits across word boundaries. See [`Job::USES_FUNNEL_SHIFTS`].
    const USES_FUNNEL_SHIFTS: bool = false;

    fn run<W: Wide, N: Narrow>(self, design: impl Design) -> Self::Output;

    /// Runs the job for a rule that needs a lookup table. Table lookup is much slower than counting
    /// neighbours, so some jobs override this method with a different algorithm.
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

    const USES_FUNNEL_SHIFTS: bool = J::USES_FUNNEL_SHIFTS;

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
