use life_core::Rule;

use crate::circuit::{AnyRule, Circuit, Conway, RuleTable};
use crate::job::Job;
use crate::kernel::Kernel;
use crate::vector::{Narrow, Wide};

/// A rule made ready to run on one kernel.
#[derive(Clone, Copy, Debug)]
pub struct Stepper {
    kernel: Kernel,
    /// `None` for B3/S23, which has its own, shorter circuit.
    table: Option<RuleTable>,
}

impl Stepper {
    /// A stepper for any rule.
    pub fn new(kernel: Kernel, rule: Rule) -> Self {
        let table = if rule == Rule::LIFE { None } else { Some(RuleTable::new(rule)) };
        Self { kernel, table }
    }

    /// The kernel in use.
    pub fn kernel(&self) -> Kernel {
        self.kernel
    }

    /// The number of 64-bit lanes in a vector, which is the number of sections in a [`Strip`](crate::Strip).
    pub fn lanes(&self) -> usize {
        self.kernel.0.lanes()
    }

    #[inline]
    pub(crate) fn run<J: RuleJob>(&self, job: J) -> J::Output {
        match &self.table {
            None => self.kernel.0.run(WithCircuit { job, circuit: Conway }),
            Some(table) => self.kernel.0.run(WithCircuit { job, circuit: AnyRule(*table) }),
        }
    }
}

/// A [`Job`] that is also compiled once for each circuit.
pub(crate) trait RuleJob {
    type Output;

    fn run<W: Wide, N: Narrow>(self, circuit: impl Circuit) -> Self::Output;
}

struct WithCircuit<J, C> {
    job: J,
    circuit: C,
}

impl<J: RuleJob, C: Circuit> Job for WithCircuit<J, C> {
    type Output = J::Output;

    #[inline(always)]
    fn run<W: Wide, N: Narrow>(self) -> J::Output {
        self.job.run::<W, N>(self.circuit)
    }
}
