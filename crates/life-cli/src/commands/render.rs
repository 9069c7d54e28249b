use std::path::PathBuf;

use life_engines::census::ash_bounds;
use life_engines::render::{Animation, Canvas, Scale};
use life_engines::{Engine, ErrorKind, Point, Rect, Topology};

use crate::failure::{Failure, Result, say};
use crate::input::Input;
use crate::output::{Destination, has_extension};
use crate::progress::Progress;
use crate::values;

/// Draw a generation as a PNG, or a run as a looping GIF
#[derive(clap::Args)]
#[command(after_help = "Examples:
  life render acorn -n 1000 -o acorn.png
  life render acorn -n 5206 --crop -60,-40,120,80 -o middle.png
  life render gosper-gun -n 120 -o gun.gif
  life render --soup 256x256 -n 2000 --every 10 --scale 2 -o soup.gif")]
pub(crate) struct Render {
    /// The generation of a PNG [default: 0], or the last one of a GIF [default: one period of an
    /// oscillator, else 120]
    #[arg(short = 'n', long, value_name = "N", value_parser = values::count)]
    generations: Option<u64>,

    /// The picture, which must end in .png or .gif
    #[arg(short, long, value_name = "OUT")]
    output: PathBuf,

    /// The generations from one frame of a GIF to the next [default: for at most 240 frames]
    #[arg(long, value_name = "K", value_parser = values::positive_count)]
    every: Option<u64>,

    /// Pixels per cell, such as 4 or 1/16, with no margin or grid lines [default: to fit]
    #[arg(long, value_name = "S")]
    scale: Option<Scale>,

    /// Draw this box of cells [default: the board, or all but the ships that have escaped]
    #[arg(long, value_name = "X,Y,W,H", value_parser = values::rect, allow_hyphen_values = true)]
    crop: Option<Rect>,

    #[command(flatten)]
    input: Input,
}

impl Render {
    pub(super) fn run(self) -> Result {
        let is_gif = has_extension(&self.output, "gif");
        if !is_gif && !has_extension(&self.output, "png") {
            return Err(Failure::usage("OUT must end in .png or .gif"));
        }
        if !is_gif && self.every.is_some() {
            return Err(Failure::usage("--every is for a .gif; a .png shows one generation"));
        }
        let destination = Destination::new(Some(&self.output))?;
        // A picture shows no generation, so the file's own must not limit how far it can run.
        let engine = &mut *self.input.load_changed(|input| input.with_generation(0))?.engine;
        if is_gif { self.gif(engine, &destination) } else { self.png(engine, &destination) }
    }

    fn png(&self, engine: &mut dyn Engine, destination: &Destination) -> Result {
        let generation = self.generations.unwrap_or(0);
        Progress::new(0, generation).advance_to(engine, generation)?;
        let mut frame = Frame::default();
        self.widen(&mut frame, engine)?;
        let mut canvas = self.canvas(engine, &frame, Scale::PICTURE)?;
        Ok(destination.write(|out| canvas.write_png(engine, out))?)
    }

    fn gif(&self, engine: &mut dyn Engine, destination: &Destination) -> Result {
        let last = match self.generations {
            Some(generations) => generations,
            None => Animation::default_length(engine)?,
        };
        let animation = Animation::new(last, self.every)
            .map_err(|error| Failure::advising(error, ErrorKind::OutOfRange, "raise --every"))?;

        // On the plane, a first run finds the frame that holds all of the second.
        let mut progress = Progress::new(0, last);
        let poll = &mut |generation| progress.poll(generation);
        let mut frame = Frame::default();
        if self.crop.is_none() && engine.config().topology() == Topology::Plane {
            animation.preview(engine, poll, |engine| self.widen(&mut frame, engine))?;
        }
        let mut canvas = self.canvas(engine, &frame, Scale::ANIMATION)?;
        Ok(destination.write(|out| animation.write_gif(engine, &mut canvas, out, poll))?)
    }

    /// Makes `frame` hold the engine's cells too.
    fn widen(&self, frame: &mut Frame, engine: &dyn Engine) -> life_engines::Result<()> {
        let all = engine.bounds();
        let is_default = self.scale.is_none() && self.crop.is_none();
        let shown = if is_default { ash_bounds(engine)? } else { all };
        frame.all = frame.all.into_iter().chain(all).reduce(Rect::union);
        frame.shown = frame.shown.into_iter().chain(shown).reduce(Rect::union);
        Ok(())
    }

    fn canvas(&self, engine: &dyn Engine, frame: &Frame, default: Scale) -> Result<Canvas> {
        if let Some(all) = frame.all.filter(|_| frame.shown != frame.all) {
            let Point { x, y } = all.origin();
            let crop = format!("{x},{y},{},{}", all.width(), all.height());
            say(format_args!("escaping ships are left out of the frame; --crop {crop} shows all"));
        }
        let scale = self.scale.unwrap_or(default);
        let canvas = match self.crop {
            Some(cells) => Canvas::cropped(cells, scale),
            None => Canvas::new(engine.config().topology(), frame.shown, scale),
        };
        canvas.map_err(|error| Failure::advising(error, ErrorKind::OutOfRange, "lower --scale"))
    }
}

/// The boxes around all cells, and around those that the picture must hold.
#[derive(Default)]
struct Frame {
    all: Option<Rect>,
    shown: Option<Rect>,
}
