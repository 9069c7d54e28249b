//! Logic instructions and nothing else, to measure what a core can do at most.

use std::hint::black_box;

use crate::circuit::XOR3;
use crate::kernel::Kernel;
use crate::vector::{Job, Narrow, Wide};

/// Runs `rounds` × 12 independent logic instructions on full vectors, and returns how many cell
/// updates of B3/S23 that many instructions would pay for. Timing it gives the core's ceiling.
///
/// The circuit takes 8 instructions where the CPU has ternary logic, and 16 elsewhere.
pub fn ceiling_probe(kernel: Kernel, rounds: u64) -> u128 {
    kernel.0.run(Probe { rounds })
}

struct Probe {
    rounds: u64,
}

impl Job for Probe {
    type Output = u128;

    #[cfg_attr(optimised, inline(always))]
    fn run<W: Wide, N: Narrow>(self) -> u128 {
        // Each register is a chain of its own, so a core that takes two cycles for an instruction
        // can still start six in each.
        let mut registers = [W::splat(0); 12];
        for register in &mut registers {
            *register = W::splat(black_box(1));
        }
        let a = W::splat(black_box(2));
        let b = W::splat(black_box(3));
        let mut rounds = self.rounds;
        // An opaque counter stops unrolling, which would let XORs cancel.
        while black_box(rounds) > 0 {
            rounds -= 1;
            for register in &mut registers {
                *register =
                    if W::TERNARY { W::ternary::<XOR3>(*register, a, b) } else { register.xor(a) };
            }
        }
        for register in registers {
            black_box(register);
        }
        let bits = u128::from(self.rounds) * 12 * 8 * size_of::<W>() as u128;
        let instructions_per_update = if W::TERNARY { 8 } else { 16 };
        bits / instructions_per_update
    }
}
