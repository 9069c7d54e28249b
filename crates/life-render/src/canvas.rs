//! Turns cells into pixels, in one fixed frame.

use std::io::{self, Write};

use life_core::{Engine, Error, ErrorKind, Grid, Point, Rect, Result, Topology};

use crate::palette::{self, DEAD, GRID_LINE, Palette};
use crate::scale::{Choice, Ratio, Scale};

const MAX_SIDE: u64 = 32_768;
const MAX_PIXELS: u64 = 1 << 28;
const MAX_ZOOM: u32 = 63;
const MAX_FITTED_PIXELS_PER_CELL: u64 = 24;
const MIN_PIXELS_FOR_GRID_LINES: u64 = 6;

/// When zoomed out, a pixel's shade tells how many of 4×4 parts of its square have live cells.
const MAX_DETAIL: u32 = 2;

/// What there is to see: a whole board, or on the plane the box of the `live` cells, if any.
pub fn visible_area(topology: Topology, live: Option<Rect>) -> Option<Rect> {
    match topology {
        Topology::Board { .. } => Some(topology.extent()),
        Topology::Plane => live,
        _ => None,
    }
}

/// A frame on the universe, in which any generation can be drawn.
#[derive(Debug)]
pub struct Canvas {
    ratio: Ratio,
    has_grid_lines: bool,
    /// The squares in the picture, as `Engine::read_zoomed` counts them.
    squares: Rect,
    /// Each square as 2^`detail` bits a side.
    parts: Grid,
    detail: u32,
    pixels: Vec<u8>,
    palette: Palette,
    /// The frames in which a trail fades out.
    trail_length: u16,
    /// The frames that the trail of each square has left. It is empty until there is a trail.
    trails: Vec<u16>,
}

impl Canvas {
    /// A frame around the board, or on the plane around the `live` cells.
    ///
    /// # Errors
    /// `OutOfRange` for more than 32,768 pixels a side or 2^28 in all, and `MemoryLimit`.
    pub fn new(topology: Topology, live: Option<Rect>, scale: Scale) -> Result<Self> {
        let has_margin = topology == Topology::Plane && matches!(scale.0, Choice::ToFit { .. });
        let one_cell = Rect::spanning(Point::ORIGIN, Point::ORIGIN);
        let frame = Frame { cells: visible_area(topology, live).unwrap_or(one_cell), has_margin };
        Self::around(&frame, scale)
    }

    /// A frame around just these `cells`, with no margin.
    ///
    /// # Errors
    /// As for [`new`](Self::new).
    pub fn cropped(cells: Rect, scale: Scale) -> Result<Self> {
        Self::around(&Frame { cells, has_margin: false }, scale)
    }

    fn around(frame: &Frame, scale: Scale) -> Result<Self> {
        let is_fitted = matches!(scale.0, Choice::ToFit { .. });
        let ratio = match scale.0 {
            Choice::Exact(ratio) => ratio,
            Choice::ToFit { side } => frame.largest_ratio_within(side),
        };

        let squares = frame.squares(ratio.zoom);
        let width = squares.width().saturating_mul(ratio.pixels);
        let height = squares.height().saturating_mul(ratio.pixels);
        if width.max(height) > MAX_SIDE || width * height > MAX_PIXELS {
            let message = format!(
                "a picture of {width}x{height} pixels is past the limit of {MAX_SIDE} a side \
                 or 2^28 in all"
            );
            return Err(Error::new(ErrorKind::OutOfRange, message));
        }

        let detail = ratio.zoom.min(MAX_DETAIL);
        let parts =
            Grid::new((squares.width() as usize) << detail, (squares.height() as usize) << detail)?;
        let has_grid_lines = is_fitted && ratio.pixels >= MIN_PIXELS_FOR_GRID_LINES;
        Ok(Self {
            ratio,
            has_grid_lines,
            squares,
            parts,
            detail,
            pixels: Vec::new(),
            palette: Palette::DEFAULT,
            trail_length: 0,
            trails: Vec::new(),
        })
    }

    /// The same, with live cells of this red, green and blue in place of green.
    #[must_use]
    pub fn with_alive(self, alive: [u8; 3]) -> Self {
        Self { palette: Palette { alive, ..self.palette }, ..self }
    }

    /// The same, with dead cells of this red, green and blue in place of near black.
    #[must_use]
    pub fn with_dead(self, dead: [u8; 3]) -> Self {
        Self { palette: Palette { dead, ..self.palette }, ..self }
    }

    /// The same, on which cells that have died fade out in so many `frames`. An animation leaves
    /// trails by itself. For a PNG, [add](Self::add_to_trails) the generations before it.
    #[must_use]
    pub fn with_trails(self, frames: u16) -> Self {
        Self { trail_length: frames, trails: Vec::new(), ..self }
    }

    /// Fades the trails by a frame, and starts one at each of the engine's live cells.
    ///
    /// # Errors
    /// `MemoryLimit`.
    pub fn add_to_trails(&mut self, engine: &dyn Engine) -> Result<()> {
        if self.trail_length == 0 {
            return Ok(());
        }
        self.read(engine)?;
        let width = self.squares.width() as usize;
        self.trails.resize(width * self.squares.height() as usize, 0);
        self.trails.iter_mut().for_each(|frames_left| *frames_left = frames_left.saturating_sub(1));
        for (x, y) in self.parts.cells() {
            self.trails[(y >> self.detail) * width + (x >> self.detail)] = self.trail_length;
        }
        Ok(())
    }

    /// The width in pixels.
    pub fn width(&self) -> u16 {
        (self.squares.width() * self.ratio.pixels) as u16
    }

    /// The height in pixels.
    pub fn height(&self) -> u16 {
        (self.squares.height() * self.ratio.pixels) as u16
    }

    /// Writes the engine's cells as a PNG.
    ///
    /// # Errors
    /// `Io`, and `MemoryLimit`.
    pub fn write_png(&mut self, engine: &dyn Engine, output: impl Write) -> Result<()> {
        let mut encoder = png::Encoder::new(output, self.width().into(), self.height().into());
        encoder.set_color(png::ColorType::Indexed);
        encoder.set_palette(self.rgb());
        let mut writer = encoder.write_header().map_err(png_error)?;
        writer.write_image_data(self.draw(engine)?).map_err(png_error)?;
        writer.finish().map_err(png_error)
    }

    pub(crate) fn rgb(&self) -> Vec<u8> {
        self.palette.rgb()
    }

    fn read(&mut self, engine: &dyn Engine) -> Result<()> {
        let first_square = self.squares.origin();
        let first_part = Point::new(first_square.x << self.detail, first_square.y << self.detail);
        engine.read_zoomed(first_part, self.ratio.zoom - self.detail, &mut self.parts)
    }

    /// The engine's cells as an index into the palette for each pixel, row after row.
    pub(crate) fn draw(&mut self, engine: &dyn Engine) -> Result<&[u8]> {
        self.read(engine)?;
        self.pixels.clear();
        for y in 0..self.squares.height() as i64 {
            self.draw_row_of_squares(y);
        }
        Ok(&self.pixels)
    }

    fn draw_row_of_squares(&mut self, y: i64) {
        let side = self.ratio.pixels as usize;
        let filled = if self.has_grid_lines { side - 1 } else { side };
        let start = self.pixels.len();
        for x in 0..self.squares.width() as i64 {
            let colour = self.colour(x, y);
            self.pixels.extend(std::iter::repeat_n(colour, filled));
            self.pixels.extend(std::iter::repeat_n(GRID_LINE, side - filled));
        }
        let first_line = start..self.pixels.len();
        for _ in 1..filled {
            self.pixels.extend_from_within(first_line.clone());
        }
        self.pixels.resize(start + side * first_line.len(), GRID_LINE);
    }

    fn colour(&self, x: i64, y: i64) -> u8 {
        let side = 1 << self.detail;
        let mut live_parts = 0;
        for row in 0..side {
            let parts = self.parts.word(x * side, y * side + row) & ((1 << side) - 1);
            live_parts += parts.count_ones();
        }
        let trail = self.trails.get(y as usize * self.squares.width() as usize + x as usize);
        match (palette::index(live_parts, (side * side) as u32), trail) {
            (DEAD, Some(&frames_left @ 1..)) => {
                palette::trail_index(frames_left, self.trail_length)
            }
            (index, _) => index,
        }
    }
}

/// The cells that a picture must hold.
struct Frame {
    cells: Rect,
    has_margin: bool,
}

impl Frame {
    /// The squares of 2^`zoom` cells a side that cover the cells and the margin.
    fn squares(&self, zoom: u32) -> Rect {
        let longest_side = self.cells.width().max(self.cells.height()) >> zoom;
        let margin = if self.has_margin { 2 + longest_side as i64 / 64 } else { 0 };
        let (first, last) = (self.cells.origin(), self.cells.last());
        Rect::spanning(
            Point::new((first.x >> zoom) - margin, (first.y >> zoom) - margin),
            Point::new((last.x >> zoom) + margin, (last.y >> zoom) + margin),
        )
    }

    fn largest_ratio_within(&self, side: u64) -> Ratio {
        let squares_a_side =
            |zoom: u32| self.squares(zoom).width().max(self.squares(zoom).height());
        let zoom = (0..MAX_ZOOM).find(|&zoom| squares_a_side(zoom) <= side).unwrap_or(MAX_ZOOM);
        let pixels = (side / squares_a_side(zoom)).clamp(1, MAX_FITTED_PIXELS_PER_CELL);
        Ratio { pixels, zoom }
    }
}

fn png_error(error: png::EncodingError) -> Error {
    match error {
        png::EncodingError::IoError(error) => error.into(),
        other => io::Error::other(other).into(),
    }
}
