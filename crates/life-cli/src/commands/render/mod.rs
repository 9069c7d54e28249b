mod canvas;

use std::io::Write;
use std::path::PathBuf;

use canvas::{Canvas, Scale, palette};
use life_engines::analysis::{Fate, analyse};
use life_engines::{Engine, Rect, Topology};

use super::samples;
use crate::failure::{Failure, Result};
use crate::input::Input;
use crate::output::{Destination, has_extension};
use crate::progress::Progress;
use crate::values;

const DEFAULT_GIF_GENERATIONS: u64 = 120;
const DEFAULT_MAX_FRAMES: u64 = 240;
const MAX_FRAMES: u64 = 10_000;

/// The longest side, in pixels, that the default scale aims for.
const PNG_SIDE: u64 = 1280;
const GIF_SIDE: u64 = 720;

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
        let engine = &mut *self.input.load()?.engine;
        if is_gif { self.gif(engine, &destination) } else { self.png(engine, &destination) }
    }

    fn png(&self, engine: &mut dyn Engine, destination: &Destination) -> Result {
        let generation = self.generations.unwrap_or(0);
        Progress::new(generation).advance_to(engine, generation, 0)?;
        let mut canvas =
            Canvas::new(engine.config().topology(), engine.bounds(), self.scale, PNG_SIDE)?;
        let (width, height) = canvas.size();
        destination.write(|out| {
            let mut encoder = png::Encoder::new(out, width.into(), height.into());
            encoder.set_color(png::ColorType::Indexed);
            encoder.set_palette(palette());
            let mut writer = encoder.write_header().map_err(Failure::error)?;
            writer
                .write_image_data(canvas.draw(engine)?)
                .and_then(|()| writer.finish())
                .map_err(Failure::error)
        })
    }

    fn gif(&self, engine: &mut dyn Engine, destination: &Destination) -> Result {
        let start = engine.snapshot()?;
        let last = self.generations.map_or_else(|| default_length(engine), Ok)?;
        let every = self.every.unwrap_or(last.div_ceil(DEFAULT_MAX_FRAMES).max(1));
        if last.div_ceil(every) >= MAX_FRAMES {
            return Err(Failure::error(format_args!(
                "that is more than {MAX_FRAMES} frames; raise --every"
            )));
        }

        // On the plane, a first run finds the frame that holds all of the second.
        let scouted = if engine.config().topology() == Topology::Plane { last } else { 0 };
        let (mut progress, mut live) = (Progress::new(scouted.saturating_add(last)), None);
        engine.load(&start)?;
        for generation in samples(scouted, every) {
            progress.advance_to(engine, generation, 0)?;
            live = engine.bounds().into_iter().chain(live).reduce(Rect::union);
        }
        let mut canvas = Canvas::new(engine.config().topology(), live, self.scale, GIF_SIDE)?;
        let (width, height) = canvas.size();
        // In hundredths of a second. A short loop is slowed, so that the eye can follow it.
        let delay = (200 / (last / every + 1)).clamp(6, 35) as u16;

        engine.load(&start)?;
        destination.write(|out: &mut dyn Write| {
            let mut encoder =
                gif::Encoder::new(out, width, height, &palette()).map_err(Failure::error)?;
            encoder.set_repeat(gif::Repeat::Infinite).map_err(Failure::error)?;
            for generation in samples(last, every) {
                progress.advance_to(engine, generation, scouted)?;
                let frame = gif::Frame {
                    width,
                    height,
                    delay,
                    buffer: canvas.draw(engine)?.into(),
                    ..gif::Frame::default()
                };
                encoder.write_frame(&frame).map_err(Failure::error)?;
            }
            encoder.into_inner().map(drop).map_err(Failure::error)
        })
    }
}

/// The last generation of a loop that has no seam, if there is a short one.
fn default_length(engine: &mut dyn Engine) -> Result<u64> {
    let analysis = analyse(engine, DEFAULT_GIF_GENERATIONS)?;
    Ok(match (analysis.fate(), analysis.cycle()) {
        (Fate::StillLife | Fate::Oscillator, Some(cycle)) if cycle.start() == 0 => {
            cycle.period() - 1
        }
        _ => DEFAULT_GIF_GENERATIONS,
    })
}
