//! Renders a pattern as a PNG, its evolution as a looping GIF, or a benchmark as an SVG
//! [`chart`](fn@chart).
//!
//! A [`Canvas`] is a fixed viewport onto the universe, at a given [`Scale`]. Cells are read through
//! [`Engine::read_zoomed`](life_core::Engine::read_zoomed), so the cost depends on the number of
//! pixels, even for a pattern that is trillions of cells wide.
//!
//! ```
//! # mod life_engines { pub use life_core::*; pub use life_io as io; pub use life_render as render; pub use life_sparse as sparse; }
//! use life_engines::Config;
//! use life_engines::render::{Canvas, Scale};
//!
//! let mut life = life_engines::sparse::factory().build(&Config::plane())?;
//! life.load(life_engines::io::named("acorn")?.pattern())?;
//! life.advance(100)?;
//!
//! let mut png = Vec::new();
//! let mut canvas = Canvas::new(life.config().topology(), life.bounds(), Scale::PICTURE)?;
//! canvas.write_png(&life, &mut png)?;
//! assert!(png.starts_with(b"\x89PNG"));
//! # Ok::<(), life_engines::Error>(())
//! ```

#![forbid(unsafe_code)]

mod animation;
mod canvas;
#[cfg(not(target_os = "unknown"))]
mod chart;
mod gif_file;
mod palette;
mod scale;
#[cfg(feature = "census")]
mod sheet;

pub use animation::Animation;
pub use canvas::{Canvas, visible_area};
#[cfg(not(target_os = "unknown"))]
pub use chart::chart;
pub use scale::Scale;

/// Items used by `life-frontend`. They are not part of the stable API, and may change in any
/// release.
#[doc(hidden)]
pub mod internal {
    pub use crate::gif_file::GifFile;
    #[cfg(feature = "census")]
    pub use crate::sheet::{Sheet, SheetItem, object_svg};
}
