//! Quadtree access to patterns, for engines and file formats that handle patterns too large to
//! expand into individual cells.
//!
//! A [`TreeBuilder`] builds a [`Pattern`] from quadtree nodes ([`Square`]s), and [`Pattern::fold`]
//! traverses a pattern as such nodes.
//!
//! [`Pattern`]: crate::Pattern
//! [`Pattern::fold`]: crate::Pattern::fold
//!
//! This example starts from an 8×8 leaf with one live cell. Each level repeats the previous node
//! four times, so a few dozen nodes describe a square that is 2^40 cells wide.
//!
//! ```
//! # mod life_engines { pub use life_core::*; }
//! use life_engines::Point;
//! use life_engines::tree::{Square, TreeBuilder};
//!
//! let mut tree = TreeBuilder::new();
//! let mut node = tree.add(Square::Leaf(1))?;
//! for level in 4..=40 {
//!     node = tree.add(Square::Branch { level, children: [node; 4] })?;
//! }
//! assert_eq!(tree.finish(node, Point::ORIGIN)?.population(), 1 << 74);
//! # Ok::<(), life_engines::Error>(())
//! ```

mod builder;
mod corner;
mod finished;
pub(crate) mod square;

pub use builder::TreeBuilder;
pub(crate) use corner::Corner;
pub(crate) use finished::Tree;
pub(crate) use square::{LEAF_LEVEL, WORD_LEVEL, children, leaf_bits, quadrants};
pub use square::{NodeId, Square};
