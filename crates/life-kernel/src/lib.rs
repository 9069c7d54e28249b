//! The bit-sliced circuits that step 64 to 512 cells per instruction, and the choice of CPU.
//!
//! A register holds one bit of many cells. Adding the neighbours is then a small circuit of AND, OR
//! and XOR, which works on all those cells at once:
//!
//! ```text
//!   west ─┐
//!   cell ─┼─ full adder ─ row sum, 0 to 3 ─┐ above ─┐
//!   east ─┘                                │ own   ─┼─ rule circuit ─ next state
//!                     (made once, used by  │ below ─┘
//!                      three rows)        ─┘
//! ```
//!
//! The circuits are written once, against a private vector trait with a thin file per CPU. A
//! [`Stepper`] pairs a [`Kernel`] with a rule, and runs it on five shapes of memory: a [`Strip`] of
//! a board, [rows](Stepper::step_rows) in reading order, a [`Stack`] of small boards, a [`Tile`] of
//! the sparse plane, and a block of HashLife's [`Leaf`]s. [`Kernel::pack`] and [`Kernel::unpack`]
//! move a caller's own cells in and out.
//!
//! ```
//! use life_core::Rule;
//! use life_kernel::{Kernel, Stepper, Tile, TileChange};
//!
//! let mut blinker = Tile::EMPTY;
//! blinker.set_row(5, 0b111);
//! let mut around = [&Tile::EMPTY; 9];
//! around[4] = &blinker;
//!
//! let (mut next, mut changes) = ([Tile::EMPTY], [TileChange::default()]);
//! Stepper::new(Kernel::best(), Rule::LIFE).step_tiles(|_| around, 1, &mut next, &mut changes);
//! assert_eq!([4, 5, 6].map(|y| next[0].row(y)), [0b010; 3]);
//! ```
//!
//! All of the workspace's `unsafe` is in this crate's `arch` module.

#[allow(unsafe_code)]
mod arch;
mod block;
mod circuit;
mod pack;
mod rows;
mod stack;
mod strip;
#[cfg(test)]
mod tests;
mod tile;
mod transpose;
mod vector;
mod words;

use std::fmt;

use arch::Isa;
pub use arch::lookup::{equal_lanes, prefetch};
pub use block::Leaf;
use circuit::{AnyRule, Circuit, Conway, RuleTable};
use life_core::Rule;
pub use pack::Strides;
pub use stack::Stack;
pub use strip::{East, Strip};
pub use tile::{Tile, TileChange};
use vector::{Narrow, Wide};
pub use words::Words;

/// An instruction set that this CPU can run.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Kernel(Isa);

impl Kernel {
    /// Every kernel that this CPU can run, the fastest first. The last is `portable`.
    pub fn available() -> impl Iterator<Item = Self> {
        Isa::available().map(Self)
    }

    /// The fastest kernel that this CPU can run.
    pub fn best() -> Self {
        Self::available().next().unwrap_or(Self(Isa::PORTABLE))
    }

    /// `avx512-vbmi2`, `avx512`, `avx2`, `neon` or `portable`.
    pub fn name(self) -> &'static str {
        self.0.name()
    }
}

impl fmt::Display for Kernel {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

impl fmt::Debug for Kernel {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Kernel({self})")
    }
}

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
        Self { kernel, table: (rule != Rule::LIFE).then(|| RuleTable::new(rule)) }
    }

    /// The kernel in use.
    pub fn kernel(&self) -> Kernel {
        self.kernel
    }

    /// The number of 64-bit lanes in a vector, which is the number of bands in a [`Strip`].
    pub fn lanes(&self) -> usize {
        self.kernel.0.lanes()
    }

    #[inline]
    fn run<S: Step>(&self, step: S) -> S::Output {
        match &self.table {
            None => self.kernel.0.run((step, Conway)),
            Some(table) => self.kernel.0.run((step, AnyRule(*table))),
        }
    }
}

/// Runs `rounds` × 12 independent logic instructions on full vectors, and returns how many cell
/// updates of B3/S23 that many instructions would pay for. Timing it gives the core's ceiling.
///
/// The circuit takes 8 instructions where the CPU has ternary logic, and 16 elsewhere.
pub fn ceiling_probe(kernel: Kernel, rounds: u64) -> u128 {
    kernel.0.run(circuit::Probe { rounds })
}

/// Work that is compiled once for each instruction set. All that `run` calls must be inlined into
/// it, or it would be compiled without that instruction set and call each intrinsic as a function.
trait Job {
    type Output;

    fn run<W: Wide, N: Narrow>(self) -> Self::Output;
}

/// A [`Job`] that is also compiled once for each circuit.
trait Step {
    type Output;

    fn run<W: Wide, N: Narrow>(self, circuit: impl Circuit) -> Self::Output;
}

impl<S: Step, C: Circuit> Job for (S, C) {
    type Output = S::Output;

    #[inline(always)]
    fn run<W: Wide, N: Narrow>(self) -> S::Output {
        self.0.run::<W, N>(self.1)
    }
}
