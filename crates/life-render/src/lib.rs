//! Draws an engine's cells as a PNG, a run as a looping GIF, or a benchmark as an SVG [`chart`].
//!
//! A [`Canvas`] is a fixed frame around some cells, at a [`Scale`]. Cells are read through
//! [`Engine::read_zoomed`](life_core::Engine::read_zoomed), so a pattern that is trillions of cells
//! wide costs no more than its pixels.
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

/// For `life-frontend`. It is not promised, and may change in any release.
#[doc(hidden)]
pub mod internal {
    pub use crate::gif_file::GifFile;
    #[cfg(feature = "census")]
    pub use crate::sheet::{Sheet, SheetItem, object_svg};
}
