use std::path::PathBuf;

use life_engines::render::{Animation, Canvas, Scale};
use life_engines::{Engine, ErrorKind, Rect, Topology};

use crate::failure::{Failure, Result};
use crate::input::Input;
use crate::output::{Destination, has_extension};
use crate::progress::Progress;
use crate::values;

/// Draw a generation as a PNG, or a run as a looping GIF
#[derive(clap::Args)]
#[command(after_help = "Examples:
  life render acorn -n 1000 -o acorn.png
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
        let mut canvas = self.canvas(engine, engine.bounds(), Scale::PICTURE)?;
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
        let live = match engine.config().topology() {
            Topology::Board { .. } => None,
            _ => animation.bounds(engine, poll)?,
        };
        let mut canvas = self.canvas(engine, live, Scale::ANIMATION)?;
        Ok(destination.write(|out| animation.write_gif(engine, &mut canvas, out, poll))?)
    }

    fn canvas(&self, engine: &dyn Engine, live: Option<Rect>, default: Scale) -> Result<Canvas> {
        Canvas::new(engine.config().topology(), live, self.scale.unwrap_or(default))
            .map_err(|error| Failure::advising(error, ErrorKind::OutOfRange, "lower --scale"))
    }
}
