//! Renders the evolution of a pattern as a looping GIF.

use std::io::Write;
use std::time::Duration;

use life_analysis::{Fate, analyse, samples};
use life_core::internal::poll_now;
use life_core::{Engine, Error, ErrorKind, Poll, Rect, Result, check};

use crate::canvas::Canvas;
use crate::gif_file::{GifFile, hundredths};

const DEFAULT_GENERATIONS: u64 = 120;
const DEFAULT_MAX_FRAMES: u64 = 240;
const MAX_FRAMES: u64 = 10_000;

/// The length and timing of an animation. Its frames show the engine's current generation, later
/// generations at a fixed interval, and the final generation.
///
/// ```
/// # mod life_engines { pub use life_core::*; pub use life_io as io; pub use life_render as render; pub use life_sparse as sparse; }
/// use std::ops::ControlFlow;
///
/// use life_engines::Config;
/// use life_engines::render::{Animation, Canvas, Scale};
///
/// let mut life = life_engines::sparse::factory().build(&Config::plane())?;
/// life.load(life_engines::io::named("pulsar")?.pattern())?;
/// let poll = &mut |_| ControlFlow::Continue(());
///
/// let animation = Animation::new(Animation::default_length(&mut life)?, None)?;
/// let bounds = animation.bounds(&mut life, poll)?;
/// let mut canvas = Canvas::new(life.config().topology(), bounds, Scale::ANIMATION)?;
/// let mut gif = Vec::new();
/// animation.write_gif(&mut life, &mut canvas, &mut gif, poll)?;
/// assert!(gif.starts_with(b"GIF89a"));
/// # Ok::<(), life_engines::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Animation {
    generations: u64,
    every: u64,
    frame_time: Option<Duration>,
}

impl Animation {
    /// Creates an animation that spans `generations`, with one frame per `every` generations. If
    /// `every` is `None`, the interval is chosen to give at most about 240 frames.
    ///
    /// # Errors
    /// Returns `OutOfRange` for more than 10,000 frames, and `InvalidInput` if `every` is 0.
    pub fn new(generations: u64, every: Option<u64>) -> Result<Self> {
        let every = every.unwrap_or(generations.div_ceil(DEFAULT_MAX_FRAMES).max(1));
        if every == 0 {
            let message = "frames must be at least one generation apart";
            return Err(Error::new(ErrorKind::InvalidInput, message));
        }
        if generations.div_ceil(every) >= MAX_FRAMES {
            let message = format!("the animation would have more than {MAX_FRAMES} frames");
            return Err(Error::new(ErrorKind::OutOfRange, message));
        }
        Ok(Self { generations, every, frame_time: None })
    }

    /// Sets the duration of each frame, rounded to the nearest hundredth of a second. The default
    /// is 0.06 seconds, or longer for an animation with few frames.
    ///
    /// # Errors
    /// Returns `OutOfRange` unless `frame_time` is from 0.02 to 600 seconds.
    pub fn with_frame_time(self, frame_time: Duration) -> Result<Self> {
        hundredths(frame_time)?;
        Ok(Self { frame_time: Some(frame_time), ..self })
    }

    /// Returns a default length, in generations, for an animation of the engine's pattern.
    ///
    /// If the pattern already repeats in place with a short period, the length is chosen so that
    /// the animation shows exactly one period and loops seamlessly. Otherwise the length is 120.
    /// The engine is restored to its initial state afterwards.
    ///
    /// # Errors
    /// Returns any error from the engine.
    pub fn default_length(engine: &mut dyn Engine) -> Result<u64> {
        let first = engine.generation();
        let analysis = run_and_restore(engine, |engine| analyse(engine, DEFAULT_GENERATIONS))?;
        let stays_in_place = matches!(analysis.fate(), Fate::StillLife | Fate::Oscillator);
        match analysis.cycle() {
            Some(cycle) if stays_in_place && cycle.start() == first => Ok(cycle.period() - 1),
            _ => Ok(DEFAULT_GENERATIONS),
        }
    }

    /// Returns the bounding box of the live cells over all frames. This simulates the whole
    /// animation, and restores the engine to its initial state afterwards.
    ///
    /// # Errors
    /// Returns any error from [`Engine::advance_with`].
    pub fn bounds(&self, engine: &mut dyn Engine, poll: Poll<'_>) -> Result<Option<Rect>> {
        let mut boxes = Vec::new();
        self.preview(engine, poll, |engine| {
            boxes.extend(engine.bounds());
            Ok(())
        })?;
        Ok(boxes.into_iter().reduce(Rect::union))
    }

    /// Advances the engine through the animation without drawing it, and calls `visit` at each
    /// frame. Restores the engine to its initial state afterwards.
    ///
    /// # Errors
    /// Returns any error from `visit` or [`Engine::advance_with`].
    pub fn preview(
        &self,
        engine: &mut dyn Engine,
        poll: Poll<'_>,
        visit: impl FnMut(&dyn Engine) -> Result<()>,
    ) -> Result<()> {
        run_and_restore(engine, |engine| self.for_each_frame(engine, poll, visit))
    }

    /// Draws each frame on `canvas`, and writes the frames to `output` as a looping GIF. The engine
    /// is left at the last frame's generation.
    ///
    /// # Errors
    /// Returns `Io` if writing fails, and any error from [`Engine::advance_with`].
    pub fn write_gif(
        &self,
        engine: &mut dyn Engine,
        canvas: &mut Canvas,
        output: impl Write,
        poll: Poll<'_>,
    ) -> Result<()> {
        let frames = self.generations / self.every + 1;
        let mut file = GifFile::new(canvas, output, frames, self.frame_time)?;
        self.for_each_frame(engine, poll, |engine| file.add(engine))?;
        file.finish()
    }

    fn for_each_frame(
        &self,
        engine: &mut dyn Engine,
        poll: Poll<'_>,
        mut visit: impl FnMut(&dyn Engine) -> Result<()>,
    ) -> Result<()> {
        let last = check::advance(engine.generation(), self.generations)?;
        for generation in samples(engine.generation(), last, self.every) {
            // `advance_with` may finish a short run without calling `poll`, so call it here too, to
            // allow cancellation at every frame.
            poll_now(poll, engine.generation())?;
            engine.advance_with(generation - engine.generation(), poll)?;
            visit(engine)?;
        }
        Ok(())
    }
}

/// Calls `work`, then restores the engine's pattern and generation, even if `work` failed.
fn run_and_restore<T>(
    engine: &mut dyn Engine,
    work: impl FnOnce(&mut dyn Engine) -> Result<T>,
) -> Result<T> {
    let cells = engine.snapshot()?;
    let generation = engine.generation();
    let result = work(engine);
    engine.load_at(&cells, generation)?;
    result
}
