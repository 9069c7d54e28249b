//! Bit-sliced Game of Life circuits that process 64 to 512 cells per instruction, with run-time
//! selection of the instruction set.
//!
//! In *bit slicing*, each bit of a register belongs to a different cell. Counting neighbours is
//! then a small circuit of AND, OR and XOR instructions, which processes all of those cells at
//! once:
//!
//! ```text
//!   west ─┐
//!   cell ─┼─ full adder ─ row sum, 0 to 3 ─┐ above ─┐
//!   east ─┘                                │ own   ─┼─ rule circuit ─ next state
//!                     (computed once for   │ below ─┘
//!                      three rows)        ─┘
//! ```
//!
//! A [`Kernel`] is an instruction set that this CPU supports, and a [`Stepper`] pairs a kernel with
//! a rule. The circuits are written once, against the traits in the private `vector` module. Each
//! stepping routine is compiled in this crate, once per instruction set and circuit.
//!
//! # Source layout
//!
//! | Folder | Contents |
//! |---|---|
//! | `circuit` | The adders, and one circuit for each family of rules |
//! | `packing` | Packing of integer or `bool` cells into bits, and bit matrix transposition |
//! | `strips` | [`Strips`], the fastest memory layout for stepping one board |
//! | `stack` | [`Stack`], which steps many small boards at once, one per bit of a vector |
//! | `plane` | The [`Tile`]s of the `sparse` engine and the [`Leaf`] blocks of `hashlife` |
//! | `arch` | The vector types for each instruction set, and CPU feature detection |
//!
//! Conway's Life (B3/S23) has the shortest circuit, in `circuit::conway`. Other rules that depend
//! only on the neighbour count use `circuit::counting` or `circuit::hexagonal`, and
//! `circuit::lookup` runs any rule from a lookup table.
//!
//! In addition to the layouts in `strips`, `stack` and `plane`, [`Stepper::step_rows`] steps bits
//! in plain row-major order. [`Kernel::pack`] and [`Kernel::unpack`] convert a caller's cells to
//! and from that form.
//!
//! # Stability and safety
//!
//! **This crate is internal.** Only [`Kernel::available`], [`Kernel::best`] and [`Kernel::name`]
//! are stable API, because other crates re-export [`Kernel`].
//!
//! Apart from tests, all of the workspace's `unsafe` code is in this crate's `arch` module.

#[allow(unsafe_code)]
mod arch;
mod circuit;
mod kernel;
mod packing;
mod plane;
mod probe;
mod rows;
mod stack;
mod stepper;
mod strips;
#[cfg(test)]
mod tests;
mod vector;
mod words;

pub use arch::lookup::{equal_lanes, prefetch};
pub use kernel::Kernel;
pub use packing::Strides;
pub use plane::block::Leaf;
pub use plane::tile::Tile;
pub use plane::window::{TileChange, TileSteps};
pub use probe::ceiling_probe;
pub use stack::Stack;
pub use stack::rule_per_board::RulePerBoard;
pub use stepper::Stepper;
pub use strips::{Strips, View};
pub use words::Words;
