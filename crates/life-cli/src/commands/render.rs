//! `life render`: draws a pattern as a PNG or an animated GIF, or the results of a search as an
//! SVG.

use std::path::PathBuf;

use life_engines::census::Search;
use life_engines::render::Scale;
use life_engines::{Point, Rect};
use life_frontend::{Colour, Picture, Sheet, Wording, frame_time};

use crate::failure::{Failure, Result, say};
use crate::input::Input;
use crate::output::{Destination, has_extension};
use crate::progress::Progress;
use crate::values;

/// Draw one generation as a PNG, a run as an animated GIF, or search results as an SVG
#[derive(clap::Args)]
#[command(after_help = "Examples:
  life render acorn -n 1000 -o acorn.png
  life render acorn -n 5206 --crop -60,-40,120,80 -o middle.png
  life render gosper-gun -n 120 -o gun.gif
  life render acorn -n 400 --trails 60 --alive black --dead white -o trails.png
  life render --soup 256x256 -n 2000 --every 10 --scale 2 -o soup.gif
  life render search.csv -o sheet.svg")]
pub(crate) struct Render {
    /// Generation to draw in a PNG [default: 0], or last generation of a GIF [default: one full
    /// period for an oscillator, otherwise 120]
    #[arg(short = 'n', long, value_name = "N", value_parser = values::count)]
    generations: Option<u64>,

    /// Output file: .png or .gif for a pattern, or .svg for a file written by `life search -o`
    #[arg(short, long, value_name = "OUT")]
    output: PathBuf,

    /// Number of generations between GIF frames [default: chosen to give at most 240 frames]
    #[arg(long, value_name = "K", value_parser = values::positive_count)]
    every: Option<u64>,

    /// Pixels per cell, such as 4 or 1/16. Setting this also removes the margin and grid lines
    /// [default: scale to fit]
    #[arg(long, value_name = "S")]
    scale: Option<Scale>,

    /// Draw only this rectangle of cells [default: the whole board, or on the plane everything
    /// except escaping spaceships]
    #[arg(long, value_name = "X,Y,W,H", value_parser = values::rect, allow_hyphen_values = true)]
    crop: Option<Rect>,

    /// Colour of live cells in CSS syntax, such as black or '#f80' [default: green]
    #[arg(long, value_name = "COLOUR")]
    alive: Option<Colour>,

    /// Colour of dead cells in CSS syntax [default: near black]
    #[arg(long, value_name = "COLOUR")]
    dead: Option<Colour>,

    /// Fade dead cells out gradually, over K frames in a GIF or K generations in a PNG
    #[arg(long, value_name = "K")]
    trails: Option<u16>,

    /// Duration of each GIF frame [default: 0.06, or longer if there are few frames]
    #[arg(long, value_name = "SECONDS")]
    frame_time: Option<f64>,

    #[command(flatten)]
    input: Input,
}

impl Render {
    pub(super) fn run(self) -> Result {
        if has_extension(&self.output, "svg") {
            return self.sheet();
        }
        let is_gif = has_extension(&self.output, "gif");
        if !is_gif && !has_extension(&self.output, "png") {
            return Err(Failure::usage(
                "OUT must end in .png or .gif, or in .svg to draw the results of `life search`",
            ));
        }
        if !is_gif && (self.every.is_some() || self.frame_time.is_some()) {
            return Err(Failure::usage(
                "--every and --frame-time apply only to a .gif; a .png shows one generation",
            ));
        }
        let picture = Picture {
            generations: self.generations,
            every: self.every,
            frame_time: self.frame_time.map(frame_time).transpose().map_err(Failure::usage)?,
            scale: self.scale,
            crop: self.crop,
            alive: self.alive,
            dead: self.dead,
            trails: self.trails.unwrap_or(0),
        };
        let destination = Destination::new(Some(&self.output))?;
        // A pattern may have been saved near the maximum generation, leaving no room to advance it.
        // Reset the generation counter to 0, which is harmless because an image does not show it.
        let engine = &mut *self.input.load_transformed(|input| input.with_generation(0))?.engine;

        let mut all_cells = None;
        destination.write(|out| {
            let mut progress = Progress::new(0, self.generations.unwrap_or(0));
            let poll = &mut |generation| progress.poll(generation);
            let draw = if is_gif { Picture::gif } else { Picture::png };
            all_cells = draw(&picture, engine, out, Wording::COMMAND, poll)?;
            Ok(())
        })?;
        if let Some(all) = all_cells {
            let Point { x, y } = all.origin();
            let crop = format!("{x},{y},{},{}", all.width(), all.height());
            say(format_args!("escaping ships are not shown; use --crop {crop} to include them"));
        }
        Ok(())
    }

    fn sheet(&self) -> Result {
        let has_picture_flags = self.generations.is_some()
            || self.every.is_some()
            || self.scale.is_some()
            || self.crop.is_some()
            || self.alive.is_some()
            || self.dead.is_some()
            || self.trails.is_some()
            || self.frame_time.is_some();
        let Some(path) = self.input.unchanged_source().filter(|_| !has_picture_flags) else {
            return Err(Failure::usage(
                ".svg output draws a file saved by `life search -o`; it uses that file's rule and \
                 takes no other options (to draw a pattern, use .png or .gif)",
            ));
        };
        let destination = Destination::new(Some(&self.output))?;
        let search = match path.to_str() {
            Some("-") => Search::read(std::io::stdin().lock()),
            _ => Search::open(path),
        };
        let search = search
            .map_err(|error| error.context(".svg output needs a file saved by `life search -o`"))?;
        let svg = Sheet::of_search(&search, &search.objects()).to_svg()?;
        Ok(destination.write(|out| Ok(out.write_all(svg.as_bytes())?))?)
    }
}
