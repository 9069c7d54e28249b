//! Runs a pattern until it settles, and names the objects that are left. Searches random soups.
//!
//! What is left is the *ash*. It is cut into the smallest parts that each behave alone as they do
//! together, and each is named by its [`apgcode`]. Soups and codes are those of Adam P. Goucher's
//! apgsearch and Catagolue.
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
//! To read the source, start at `settle.rs`, which does the job for any pattern. `quick/`
//! does it many times as fast for nearly every soup, and hands over the rest.

#![forbid(unsafe_code)]

mod arena;
mod catalogue;
mod cells;
mod census;
mod code;
mod course;
mod description;
mod frame;
mod grouping;
mod growth;
mod look_ahead;
mod meetings;
mod names;
mod orbit;
mod parts;
mod populations;
mod power_law;
mod quick;
mod search;
#[cfg(feature = "serde")]
mod serialized;
mod settle;
mod simulator;
mod soup;
mod split;
mod tracking;

pub use census::{Census, Growth, GrowthKind, Object};
pub use code::apgcode;
pub use description::{Description, describe};
pub use frame::ash_bounds;
pub use search::Search;
pub use settle::{DEFAULT_GENERATIONS, census, census_with};
pub use soup::{Symmetry, soup};

/// For `life-frontend`. It is not promised, and may change in any release.
#[doc(hidden)]
pub mod internal {
    pub use crate::names::NAMES;
}
