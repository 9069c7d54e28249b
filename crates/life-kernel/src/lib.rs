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
//! B3/S23 has the shortest circuit, in `conway`. Other counts are in `counting` and `six`, and
//! `lookup` runs any rule from its table.
//!
//! The circuits are written once, against a private vector trait with a thin file per CPU. A
//! [`Stepper`] pairs a [`Kernel`] with a rule, and runs it on five shapes of memory: the [`Strips`]
//! of a board, [rows](Stepper::step_rows) in reading order, a [`Stack`] of small boards, a [`Tile`] of
//! the sparse plane, and a block of HashLife's [`Leaf`]s. [`Kernel::pack`] and [`Kernel::unpack`]
//! move a caller's own cells in and out.
//!
//! Each of those is compiled once, here, for each instruction set and circuit.
//!
//! **This crate is internal.** Only [`Kernel`]'s `available`, `best` and `name` are promised, as
//! other crates re-export them.
//!
//! All of the workspace's `unsafe` is in this crate's `arch` module.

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
