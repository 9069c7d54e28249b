//! Runs a pattern until it settles, then identifies and counts the remaining objects.
//!
//! The still lifes, oscillators and spaceships that remain are called *ash*, and a count of them is
//! a *census*. The ash is divided into the smallest components that behave the same in isolation.
//! Each component is identified by its [`apgcode`], a canonical string such as `xs4_33` for the
//! block.
//!
//! A [`Search`] totals the censuses of many *soups*, which are random starting patterns. Soups and
//! apgcodes are compatible with Adam P. Goucher's apgsearch program and Catagolue database.
//!
//! ```
//! # mod life_engines { pub use life_census as census; pub use life_core::*; pub use life_io as io; pub use life_sparse as sparse; }
//! use life_engines::census::{Search, Symmetry, census};
//! use life_engines::{Config, Rule};
//!
//! let mut life = life_engines::sparse::factory().build(&Config::plane())?;
//! life.load(life_engines::io::named("acorn")?.pattern())?;
//! let ash = census(&mut life, 10_000)?;
//! assert_eq!(ash.settles_at(), Some(5206));
//! assert_eq!((ash.objects()[0].name(), ash.objects()[0].count()), (Some("blinker"), 41));
//!
//! let mut search = Search::new(Rule::LIFE, Symmetry::C1, "k_life")?;
//! search.run(0..100)?;
//! assert_eq!(search.objects()[0].apgcode(), "xs4_33");
//! # Ok::<(), life_engines::Error>(())
//! ```
//!
//! To read the source, start at `settle`, which takes the census of any pattern. It relies on
//! `objects` to name what it finds, and on `growth` for patterns that never settle. `search` runs
//! many soups, with a fast path for nearly all of them.

#![forbid(unsafe_code)]

mod cells;
mod census;
mod description;
mod growth;
mod objects;
mod search;
#[cfg(feature = "serde")]
mod serialized;
mod settle;
mod simulator;

pub use census::{Census, Growth, GrowthKind, Object};
pub use description::{Description, describe};
pub use objects::apgcode::apgcode;
pub use search::Search;
pub use search::soup::{Symmetry, soup};
pub use settle::ash_bounds::ash_bounds;
pub use settle::{DEFAULT_GENERATIONS, census, census_with};

/// Items used by `life-frontend`. They are not part of the stable API, and may change in any
/// release.
#[doc(hidden)]
pub mod internal {
    pub use crate::objects::names::NAMES;
}
