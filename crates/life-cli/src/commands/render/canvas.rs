//! Turns cells into pixels, in one fixed frame.

use std::str::FromStr;

use life_engines::{Engine, Grid, Point, Rect, Topology};

use crate::commands::board_or_box;
use crate::failure::{Failure, Result};

const MAX_SIDE: u64 = 32_768;
const MAX_PIXELS: u64 = 1 << 28;
const MAX_DEFAULT_PIXELS_PER_CELL: u64 = 24;

/// When zoomed out, a pixel's shade tells how many of 4×4 parts of its square have live cells.
const DETAIL: u32 = 2;

const DEAD: u8 = 0;
const ALIVE: u8 = 1;
const GRID_LINE: u8 = 2;
const FIRST_SHADE: u8 = 3;
const SHADES: u32 = 13;

/// Red, green and blue for each index.
pub(super) fn palette() -> Vec<u8> {
    let (dead, alive) = ([13, 17, 23], [126, 231, 135]);
    // Even the faintest shade is bright enough for a lone glider to show.
    let shade = |step: u32| {
        std::array::from_fn(|i| (dead[i] + (alive[i] - dead[i]) * (8 + step) / (8 + SHADES)) as u8)
    };
    let named = [dead, alive, [26, 32, 41]].map(|colour: [u32; 3]| colour.map(|value| value as u8));
    named.into_iter().chain((0..SHADES).map(shade)).flatten().collect()
}

/// A square of 2^`zoom` cells a side is `pixels` wide. One of the two is trivial.
#[derive(Clone, Copy)]
pub(super) struct Scale {
    pixels: u64,
    zoom: u32,
}

impl FromStr for Scale {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let scale = match text.strip_prefix("1/") {
            Some(cells) => cells.parse().map(|cells: f64| 1.0 / cells),
            None => text.parse(),
        };
        match scale {
            Ok(pixels @ 1.0..=1024.0) if pixels.fract() == 0.0 => {
                Ok(Self { pixels: pixels as u64, zoom: 0 })
            }
            Ok(fraction @ 1e-19..1.0)
                if 0.5f64.powi(-fraction.log2().round() as i32) == fraction =>
            {
                Ok(Self { pixels: 1, zoom: -fraction.log2().round() as u32 })
            }
            _ => Err("expected a whole number from 1 to 1024, or 1/2, 1/4, 1/8 and so on"),
        }
    }
}

pub(super) struct Canvas {
    scale: Scale,
    has_grid_lines: bool,
    /// The squares in the picture, as `Engine::read_zoomed` counts them.
    squares: Rect,
    /// Each square as 2^`detail` bits a side.
    view: Grid,
    detail: u32,
    pixels: Vec<u8>,
}

impl Canvas {
    /// A frame around the board, or on the plane around the `live` cells.
    pub(super) fn new(
        topology: Topology,
        live: Option<Rect>,
        chosen: Option<Scale>,
        side: u64,
    ) -> Result<Self> {
        let cells =
            board_or_box(topology, live).unwrap_or(Rect::spanning(Point::ORIGIN, Point::ORIGIN));
        let has_margin = topology == Topology::Plane && chosen.is_none();
        let squares_at = |zoom: u32| {
            let margin = if has_margin {
                2 + (cells.width().max(cells.height()) >> zoom) as i64 / 64
            } else {
                0
            };
            let corner =
                |cell: Point, by: i64| Point::new((cell.x >> zoom) + by, (cell.y >> zoom) + by);
            Rect::spanning(corner(cells.origin(), -margin), corner(cells.last(), margin))
        };
        let longest = |zoom: u32| squares_at(zoom).width().max(squares_at(zoom).height());
        let scale = chosen.unwrap_or_else(|| {
            let zoom = (0..63).find(|&zoom| longest(zoom) <= side).unwrap_or(63);
            Scale { zoom, pixels: (side / longest(zoom)).clamp(1, MAX_DEFAULT_PIXELS_PER_CELL) }
        });

        let squares = squares_at(scale.zoom);
        let [width, height] =
            [squares.width(), squares.height()].map(|len| len.saturating_mul(scale.pixels));
        if width.max(height) > MAX_SIDE || width * height > MAX_PIXELS {
            return Err(Failure::error(format_args!(
                "a picture of {width}x{height} pixels is past the limit of {MAX_SIDE} a side \
                 or 2^28 in all; lower --scale"
            )));
        }
        let detail = scale.zoom.min(DETAIL);
        let view =
            Grid::new((squares.width() as usize) << detail, (squares.height() as usize) << detail)?;
        Ok(Self {
            scale,
            has_grid_lines: chosen.is_none() && scale.pixels >= 6,
            squares,
            view,
            detail,
            pixels: Vec::new(),
        })
    }

    /// The width and the height in pixels.
    pub(super) fn size(&self) -> (u16, u16) {
        (
            (self.squares.width() * self.scale.pixels) as u16,
            (self.squares.height() * self.scale.pixels) as u16,
        )
    }

    /// The engine's cells as an index into the [`palette`] for each pixel, row after row.
    pub(super) fn draw(&mut self, engine: &dyn Engine) -> Result<&[u8]> {
        let (origin, side) = (self.squares.origin(), self.scale.pixels as usize);
        let origin = Point::new(origin.x << self.detail, origin.y << self.detail);
        engine.read_zoomed(origin, self.scale.zoom - self.detail, &mut self.view)?;

        let (width, lines) = (usize::from(self.size().0), usize::from(self.has_grid_lines));
        self.pixels.clear();
        for y in 0..self.squares.height() as i64 {
            let row = self.pixels.len();
            for x in 0..self.squares.width() as i64 {
                let colour = self.colour(x, y);
                self.pixels
                    .extend((0..side).map(|i| if i < side - lines { colour } else { GRID_LINE }));
            }
            (1..side - lines).for_each(|_| self.pixels.extend_from_within(row..row + width));
            self.pixels.resize(row + side * width, GRID_LINE);
        }
        Ok(&self.pixels)
    }

    fn colour(&self, x: i64, y: i64) -> u8 {
        let parts = 1 << self.detail;
        let in_row =
            |row| (self.view.word(x * parts, y * parts + row) & ((1 << parts) - 1)).count_ones();
        match (0..parts).map(in_row).sum::<u32>() {
            0 => DEAD,
            live if live == 1 << (2 * self.detail) => ALIVE,
            live => FIRST_SHADE + ((live * SHADES) >> (2 * self.detail)) as u8,
        }
    }
}
