//! Renders PNG and GIF images from the user's options, and chooses the region that they show.

use std::io::Write;
use std::str::FromStr;
use std::time::Duration;

use life_core::internal::poll_now;
use life_engines::census::ash_bounds;
use life_engines::render::internal::GifFile;
use life_engines::render::{Animation, Canvas, Scale};
use life_engines::{
    Config, Edges, Engine, Error, ErrorKind, Grid, Point, Poll, Rect, Registry, Result, Topology,
};

use crate::wording::Wording;

/// An opaque colour, parsed from CSS syntax such as `white`, `#f80` or `rgb(0 0 128)`.
#[derive(Clone, Copy, Debug)]
pub struct Colour([u8; 3]);

impl FromStr for Colour {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        match csscolorparser::parse(text).map(|colour| colour.to_rgba8()) {
            Ok([red, green, blue, u8::MAX]) => Ok(Self([red, green, blue])),
            _ => {
                let message = format!("{text:?} is not an opaque colour such as white or #ff8800");
                Err(Error::new(ErrorKind::InvalidInput, message))
            }
        }
    }
}

pub fn frame_time(seconds: f64) -> Result<Duration> {
    Duration::try_from_secs_f64(seconds).map_err(|_| {
        Error::new(ErrorKind::InvalidInput, format!("a frame cannot last {seconds} seconds"))
    })
}

/// Options for rendering an image or an animation.
///
/// If neither `scale` nor `crop` is set, spaceships that have escaped from the main pattern are
/// left out of the view. If any are left out, [`png`](Self::png) and [`gif`](Self::gif) return the
/// bounding box of all live cells, including those spaceships. Otherwise they return `None`.
#[derive(Clone, Copy, Debug, Default)]
pub struct Picture {
    /// Number of generations to run. A PNG shows the final generation, and a GIF ends with it.
    pub generations: Option<u64>,
    /// Number of generations between consecutive frames.
    pub every: Option<u64>,
    pub frame_time: Option<Duration>,
    /// Size of a cell in the image. By default, a size is chosen to fit the pattern.
    pub scale: Option<Scale>,
    /// The rectangle of cells to draw.
    pub crop: Option<Rect>,
    pub alive: Option<Colour>,
    pub dead: Option<Colour>,
    /// How long a cell takes to fade out after it dies, in frames for a GIF or in generations for a
    /// PNG.
    pub trails: u16,
}

/// The bounding boxes that determine the region to draw. `all` covers every live cell. `wanted`
/// covers the cells that the image should show, and by default leaves out escaped spaceships.
#[derive(Clone, Copy, Default)]
struct Shown {
    wanted: Option<Rect>,
    all: Option<Rect>,
}

impl Shown {
    fn all_if_some_are_left_out(self) -> Option<Rect> {
        self.all.filter(|_| self.wanted != self.all)
    }
}

impl Picture {
    /// Advances the engine by `self.generations`, and writes the result as a PNG. If the image
    /// leaves out escaped spaceships, returns the bounding box of all live cells.
    pub fn png(
        &self,
        engine: &mut dyn Engine,
        output: impl Write,
        wording: Wording,
        poll: Poll<'_>,
    ) -> Result<Option<Rect>> {
        if self.every.is_some() || self.frame_time.is_some() {
            let message = "the frame interval and the frame time apply only to a .gif";
            return Err(Error::new(ErrorKind::InvalidInput, message));
        }
        if self.trails > 0 && self.generations.is_none() {
            let message =
                format!("trails need a number of generations to run; set {}", wording.generations);
            return Err(Error::new(ErrorKind::InvalidInput, message));
        }
        let generations = self.generations.unwrap_or(0);
        let with_trails = generations.min(self.trails.into());
        engine.advance_with(generations - with_trails, poll)?;

        let mut shown = Shown::default();
        if with_trails == 0 {
            self.widen(&mut shown, engine)?;
        } else {
            shown = self.shown_in(&Animation::new(with_trails, None)?, engine, poll)?;
        }
        let mut canvas = self.canvas(engine, shown, Scale::PICTURE, wording)?;
        for _ in 0..with_trails {
            poll_now(poll, engine.generation())?;
            canvas.add_to_trails(engine)?;
            engine.advance_with(1, poll)?;
        }
        canvas.write_png(engine, output)?;
        Ok(shown.all_if_some_are_left_out())
    }

    /// Writes the engine's current cells as a PNG sized for inline display in a notebook.
    pub fn preview(engine: &dyn Engine, output: impl Write) -> Result<()> {
        let topology = engine.config().topology();
        Canvas::new(topology, ash_bounds(engine)?, Scale::to_fit(512))?.write_png(engine, output)
    }

    /// Runs the engine and writes an animated GIF. The engine is left at the generation of the last
    /// frame. If the animation leaves out escaped spaceships, returns the bounding box of all live
    /// cells.
    pub fn gif(
        &self,
        engine: &mut dyn Engine,
        output: impl Write,
        wording: Wording,
        poll: Poll<'_>,
    ) -> Result<Option<Rect>> {
        let generations = self.generations.map_or_else(|| Animation::default_length(engine), Ok)?;
        let mut animation = Animation::new(generations, self.every)
            .map_err(|error| with_advice(error, "raise", wording.every))?;
        if let Some(frame_time) = self.frame_time {
            animation = animation.with_frame_time(frame_time)?;
        }
        let shown = self.shown_in(&animation, engine, poll)?;
        let mut canvas = self.canvas(engine, shown, Scale::ANIMATION, wording)?;
        animation.write_gif(engine, &mut canvas, output, poll)?;
        Ok(shown.all_if_some_are_left_out())
    }

    /// Writes an animated GIF of precomputed boards, which must all have the given width and
    /// height.
    pub fn gif_of(
        &self,
        (width, height): (usize, usize),
        frames: impl ExactSizeIterator<Item = Result<Grid>>,
        output: impl Write,
        wording: Wording,
        poll: Poll<'_>,
    ) -> Result<()> {
        let board = Config::board(width, height, Edges::Dead);
        let mut engine = Registry::builtin().build("bitpacked", &board)?;
        let mut canvas = self.canvas(&*engine, Shown::default(), Scale::ANIMATION, wording)?;
        let mut file = GifFile::new(&mut canvas, output, frames.len() as u64, self.frame_time)?;
        for (index, cells) in (0..).zip(frames) {
            poll_now(poll, index)?;
            let cells = cells.map_err(|error| error.context(format_args!("frame {index}")))?;
            engine.write(Point::ORIGIN, &cells)?;
            file.add(&*engine)?;
        }
        file.finish()
    }

    /// Returns the bounding boxes of the cells over all frames of `animation`, which determine the
    /// region to draw. Finding them takes an extra run of the simulation. On a finite board or with
    /// `crop` set, the region is already known, so the result is empty.
    fn shown_in(
        &self,
        animation: &Animation,
        engine: &mut dyn Engine,
        poll: Poll<'_>,
    ) -> Result<Shown> {
        let mut shown = Shown::default();
        if self.crop.is_none() && engine.config().topology() == Topology::Plane {
            animation.preview(engine, poll, |engine| self.widen(&mut shown, engine))?;
        }
        Ok(shown)
    }

    fn widen(&self, shown: &mut Shown, engine: &dyn Engine) -> Result<()> {
        let all = engine.bounds();
        let is_default = self.scale.is_none() && self.crop.is_none();
        let wanted = if is_default { ash_bounds(engine)? } else { all };
        shown.all = shown.all.into_iter().chain(all).reduce(Rect::union);
        shown.wanted = shown.wanted.into_iter().chain(wanted).reduce(Rect::union);
        Ok(())
    }

    fn canvas(
        &self,
        engine: &dyn Engine,
        shown: Shown,
        default: Scale,
        wording: Wording,
    ) -> Result<Canvas> {
        let scale = self.scale.unwrap_or(default);
        let canvas = match self.crop {
            Some(cells) => Canvas::cropped(cells, scale),
            None => Canvas::new(engine.config().topology(), shown.wanted, scale),
        };
        let mut canvas = canvas.map_err(|error| with_advice(error, "lower", wording.scale))?;
        if let Some(Colour(alive)) = self.alive {
            canvas = canvas.with_alive(alive);
        }
        if let Some(Colour(dead)) = self.dead {
            canvas = canvas.with_dead(dead);
        }
        Ok(canvas.with_trails(self.trails))
    }
}

/// Appends advice such as "lower --scale" to an `OutOfRange` error. Other errors are unchanged.
fn with_advice(error: Error, change: &str, setting: &str) -> Error {
    match error.kind() {
        ErrorKind::OutOfRange => Error::new(error.kind(), format!("{error}; {change} {setting}")),
        _ => error,
    }
}
