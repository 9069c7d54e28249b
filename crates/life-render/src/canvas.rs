//! Rasterises the cells in a fixed viewport.
//!
//! The viewport is divided into *squares* of 2^`zoom` cells per side, each drawn in one colour.
//! When zoomed in, a square is one cell and may cover many pixels. When zoomed out, a square is one
//! pixel and covers many cells.

use std::io::{self, Write};

use life_core::{Engine, Error, ErrorKind, Grid, Point, Rect, Result, Topology};

use crate::palette::{self, DEAD, GRID_LINE, Palette};
use crate::scale::{Choice, Ratio, Scale};

const MAX_SIDE: u64 = 32_768;
const MAX_PIXELS: u64 = 1 << 28;
const MAX_ZOOM: u32 = 63;
const MAX_FITTED_PIXELS_PER_CELL: u64 = 24;
const MIN_PIXELS_FOR_GRID_LINES: u64 = 6;

/// Limits the detail used to shade a zoomed-out pixel. The pixel is divided into at most
/// 2^`MAX_DETAIL` regions per side, and its shade shows how many regions contain live cells.
const MAX_DETAIL: u32 = 2;

/// Returns the area to draw. For a finite board, this is the whole board. For the unbounded plane,
/// it is `live`, the bounding box of the live cells.
pub fn visible_area(topology: Topology, live: Option<Rect>) -> Option<Rect> {
    match topology {
        Topology::Board { .. } => Some(topology.extent()),
        Topology::Plane => live,
        _ => None,
    }
}

/// A fixed viewport onto the universe, in which any generation can be drawn.
#[derive(Debug)]
pub struct Canvas {
    ratio: Ratio,
    has_grid_lines: bool,
    /// The viewport, measured in *squares* of 2^`ratio.zoom` cells per side, as
    /// `Engine::read_zoomed` expects. Each square is drawn in one colour.
    squares: Rect,
    /// A bitmap that divides each square of the viewport into 2^`detail` × 2^`detail` regions, with
    /// one bit per region. A bit is set if its region contains a live cell.
    subsamples: Grid,
    detail: u32,
    pixels: Vec<u8>,
    palette: Palette,
    /// Number of frames over which a dead cell fades out, or 0 to disable trails.
    trail_length: u16,
    /// For each square of the viewport, the number of frames left until its trail has faded out.
    /// Empty until `add_to_trails` is first called.
    trails: Vec<u16>,
}

impl Canvas {
    /// Creates a canvas that shows the whole of a finite board, or the bounding box `live` on the
    /// unbounded plane.
    ///
    /// # Errors
    /// Returns `OutOfRange` if the image would exceed 32,768 pixels per side or 2^28 pixels in
    /// total, and `MemoryLimit` if allocation fails.
    pub fn new(topology: Topology, live: Option<Rect>, scale: Scale) -> Result<Self> {
        let has_margin = topology == Topology::Plane && matches!(scale.0, Choice::ToFit { .. });
        let one_cell = Rect::spanning(Point::ORIGIN, Point::ORIGIN);
        let viewport =
            Viewport { cells: visible_area(topology, live).unwrap_or(one_cell), has_margin };
        Self::around(&viewport, scale)
    }

    /// Creates a canvas that shows exactly the rectangle `cells`, with no margin.
    ///
    /// # Errors
    /// Returns the same errors as [`new`](Self::new).
    pub fn cropped(cells: Rect, scale: Scale) -> Result<Self> {
        Self::around(&Viewport { cells, has_margin: false }, scale)
    }

    fn around(viewport: &Viewport, scale: Scale) -> Result<Self> {
        let is_fitted = matches!(scale.0, Choice::ToFit { .. });
        let ratio = match scale.0 {
            Choice::Exact(ratio) => ratio,
            Choice::ToFit { side } => viewport.largest_ratio_within(side),
        };

        let squares = viewport.squares(ratio.zoom);
        let width = squares.width().saturating_mul(ratio.pixels);
        let height = squares.height().saturating_mul(ratio.pixels);
        if width.max(height) > MAX_SIDE || width * height > MAX_PIXELS {
            let message = format!(
                "a picture of {width}x{height} pixels exceeds the limit of {MAX_SIDE} per side \
                 or 2^28 in total"
            );
            return Err(Error::new(ErrorKind::OutOfRange, message));
        }

        let detail = ratio.zoom.min(MAX_DETAIL);
        let subsamples =
            Grid::new((squares.width() as usize) << detail, (squares.height() as usize) << detail)?;
        let has_grid_lines = is_fitted && ratio.pixels >= MIN_PIXELS_FOR_GRID_LINES;
        Ok(Self {
            ratio,
            has_grid_lines,
            squares,
            subsamples,
            detail,
            pixels: Vec::new(),
            palette: Palette::DEFAULT,
            trail_length: 0,
            trails: Vec::new(),
        })
    }

    /// Sets the RGB colour of live cells. The default is green.
    #[must_use]
    pub fn with_alive(self, alive: [u8; 3]) -> Self {
        Self { palette: Palette { alive, ..self.palette }, ..self }
    }

    /// Sets the RGB colour of dead cells. The default is nearly black.
    #[must_use]
    pub fn with_dead(self, dead: [u8; 3]) -> Self {
        Self { palette: Palette { dead, ..self.palette }, ..self }
    }

    /// Enables trails: cells that have died fade out over the given number of `frames`.
    ///
    /// An animation updates the trails automatically. For a PNG, call
    /// [`add_to_trails`](Self::add_to_trails) for each of the preceding generations.
    #[must_use]
    pub fn with_trails(self, frames: u16) -> Self {
        Self { trail_length: frames, trails: Vec::new(), ..self }
    }

    /// Updates the [trails](Self::with_trails) that make dead cells fade out gradually. Existing
    /// trails fade by one frame, and each live cell of `engine` starts a new trail.
    ///
    /// # Errors
    /// Returns `MemoryLimit` if there is not enough memory to read the cells.
    pub fn add_to_trails(&mut self, engine: &dyn Engine) -> Result<()> {
        if self.trail_length == 0 {
            return Ok(());
        }
        self.read(engine)?;
        let width = self.squares.width() as usize;
        self.trails.resize(width * self.squares.height() as usize, 0);
        self.trails.iter_mut().for_each(|frames_left| *frames_left = frames_left.saturating_sub(1));
        for (x, y) in self.subsamples.cells() {
            self.trails[(y >> self.detail) * width + (x >> self.detail)] = self.trail_length;
        }
        Ok(())
    }

    /// Returns the image width in pixels.
    pub fn width(&self) -> u16 {
        (self.squares.width() * self.ratio.pixels) as u16
    }

    /// Returns the image height in pixels.
    pub fn height(&self) -> u16 {
        (self.squares.height() * self.ratio.pixels) as u16
    }

    /// Writes the engine's current generation as a PNG image.
    ///
    /// # Errors
    /// Returns `Io` if writing fails, and `MemoryLimit` if there is not enough memory to read the
    /// cells.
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
        let first_subsample =
            Point::new(first_square.x << self.detail, first_square.y << self.detail);
        engine.read_zoomed(first_subsample, self.ratio.zoom - self.detail, &mut self.subsamples)
    }

    /// Draws the engine's current generation, and returns one palette index per pixel in row-major
    /// order.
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
        let mut live_subsamples = 0;
        for row in 0..side {
            let subsamples = self.subsamples.word(x * side, y * side + row) & ((1 << side) - 1);
            live_subsamples += subsamples.count_ones();
        }
        let trail = self.trails.get(y as usize * self.squares.width() as usize + x as usize);
        match (palette::index(live_subsamples, (side * side) as u32), trail) {
            (DEAD, Some(&frames_left @ 1..)) => {
                palette::trail_index(frames_left, self.trail_length)
            }
            (index, _) => index,
        }
    }
}

/// The rectangle of cells that an image must show, and whether to add a margin around it.
struct Viewport {
    cells: Rect,
    has_margin: bool,
}

impl Viewport {
    /// Returns the rectangle that covers the cells and the margin, in units of 2^`zoom` cells.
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
