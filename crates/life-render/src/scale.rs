//! Defines and parses the scale at which cells are drawn.

use std::str::FromStr;

use life_core::{Error, ErrorKind, Result};

const MAX_PIXELS_PER_CELL: f64 = 1024.0;

/// The size at which cells are drawn, in pixels per cell.
///
/// A fixed scale is parsed from a number of pixels per cell, such as `4` or `1/16`. The image then
/// shows exactly the board or the pattern's bounding box.
///
/// A scale from [`to_fit`](Self::to_fit) adapts to the pattern instead. It adds grid lines if the
/// cells are large enough. On the unbounded plane, it also leaves a margin around the pattern.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Scale(pub(crate) Choice);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Choice {
    ToFit { side: u64 },
    Exact(Ratio),
}

/// An exact scale, at which 2^`zoom` cells span `pixels` pixels. When zoomed in, `zoom` is 0 and
/// each cell is `pixels` wide. When zoomed out, `pixels` is 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Ratio {
    pub(crate) pixels: u64,
    pub(crate) zoom: u32,
}

impl Scale {
    /// The default scale for a still image, which fits it within 1280×1280 pixels.
    pub const PICTURE: Self = Self::to_fit(1280);

    /// The default scale for an animation, which fits it within 720×720 pixels.
    pub const ANIMATION: Self = Self::to_fit(720);

    /// Returns a scale that draws cells as large as possible within `side` × `side` pixels, up to
    /// 24 pixels per cell.
    pub const fn to_fit(side: u16) -> Self {
        Self(Choice::ToFit { side: side as u64 })
    }
}

impl FromStr for Scale {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let pixels_per_cell = match text.strip_prefix("1/") {
            Some(cells) => cells.parse().map(f64::recip),
            None => text.parse(),
        };
        match pixels_per_cell.ok().and_then(exact_ratio) {
            Some(ratio) => Ok(Self(Choice::Exact(ratio))),
            None => {
                let message = "expected a whole number from 1 to 1024, or 1/2, 1/4, 1/8 and so on";
                Err(Error::new(ErrorKind::InvalidInput, message))
            }
        }
    }
}

fn exact_ratio(pixels_per_cell: f64) -> Option<Ratio> {
    if (1.0..=MAX_PIXELS_PER_CELL).contains(&pixels_per_cell) && pixels_per_cell.fract() == 0.0 {
        return Some(Ratio { pixels: pixels_per_cell as u64, zoom: 0 });
    }
    let zoom = (1..=63).find(|&zoom| pixels_per_cell * (1u64 << zoom) as f64 == 1.0)?;
    Some(Ratio { pixels: 1, zoom })
}
