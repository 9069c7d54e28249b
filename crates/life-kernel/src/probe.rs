//! A microbenchmark that measures the peak throughput of bitwise instructions on one core.

use std::hint::black_box;

use crate::circuit::XOR3;
use crate::kernel::Kernel;
use crate::vector::{Job, Narrow, Wide};

/// Runs a microbenchmark that gives an upper bound on how fast one core can compute Conway's Life.
///
/// It executes `rounds` × 12 independent bitwise instructions on full-width vectors, and returns
/// the number of cell updates that so many instructions could compute. Divide the result by the
/// elapsed time to get the bound in cell updates per second.
///
/// Updating one vector of cells takes 8 instructions on a CPU with three-input logic instructions
/// (AVX-512), and 16 on other CPUs.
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
        // Use 12 independent registers, so that no instruction has to wait for an earlier result.
        // This is enough for a core that starts six instructions per cycle, each taking two cycles.
        let mut registers = [W::splat(0); 12];
        for register in &mut registers {
            *register = W::splat(black_box(1));
        }
        let a = W::splat(black_box(2));
        let b = W::splat(black_box(3));
        let mut rounds = self.rounds;
        // `black_box` stops the compiler from unrolling the loop and cancelling pairs of XORs.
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
