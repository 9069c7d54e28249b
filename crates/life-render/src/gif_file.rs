//! Writes a looping GIF, in which each frame holds only the pixels that have changed.

use std::io::{self, Write};
use std::ops::Range;
use std::time::Duration;

use life_core::{Engine, Error, ErrorKind, Result};

use crate::canvas::Canvas;
use crate::palette::UNCHANGED;

/// Converts a frame duration to hundredths of a second, the unit that GIF uses. The minimum is 0.02
/// seconds, because browsers show any shorter frame for 0.1 seconds.
pub(crate) fn hundredths(frame_time: Duration) -> Result<u16> {
    let hundredths = (frame_time.as_millis() + 5) / 10;
    if !(2..=60_000).contains(&hundredths) {
        let seconds = frame_time.as_secs_f64();
        let message = format!("a frame must last from 0.02 to 600 seconds, not {seconds}");
        return Err(Error::new(ErrorKind::OutOfRange, message));
    }
    Ok(hundredths as u16)
}

/// An encoder that writes a looping GIF one frame at a time.
#[expect(missing_debug_implementations, reason = "the GIF encoder does not implement Debug")]
pub struct GifFile<'a, W: Write> {
    encoder: gif::Encoder<W>,
    canvas: &'a mut Canvas,
    hundredths_per_frame: u16,
    /// The palette indices of the previous frame. Empty before the first frame.
    shown: Vec<u8>,
}

impl<'a, W: Write> GifFile<'a, W> {
    /// Starts a GIF with the given number of `frames`. If `frame_time` is `None`, a short animation
    /// is slowed down to last about two seconds, so that it is easy to follow.
    ///
    /// # Errors
    /// Returns `Io` if writing fails, and `OutOfRange` unless `frame_time` is from 0.02 to 600
    /// seconds.
    pub fn new(
        canvas: &'a mut Canvas,
        output: W,
        frames: u64,
        frame_time: Option<Duration>,
    ) -> Result<Self> {
        let hundredths_per_frame = match frame_time {
            Some(time) => hundredths(time)?,
            None => (200 / frames.max(1)).clamp(6, 35) as u16,
        };
        let mut encoder = gif::Encoder::new(output, canvas.width(), canvas.height(), &canvas.rgb())
            .map_err(gif_error)?;
        encoder.set_repeat(gif::Repeat::Infinite).map_err(gif_error)?;
        Ok(Self { encoder, canvas, hundredths_per_frame, shown: Vec::new() })
    }

    /// Appends a frame that shows the engine's current generation.
    ///
    /// # Errors
    /// Returns `Io` if writing fails, and `MemoryLimit` if there is not enough memory to read the
    /// cells.
    pub fn add(&mut self, engine: &dyn Engine) -> Result<()> {
        let width = usize::from(self.canvas.width());
        let pixels = self.canvas.draw(engine)?;
        // Before the first frame, fill `shown` with the transparent colour `UNCHANGED`. The canvas
        // never draws that colour, so every pixel of the first frame counts as changed.
        self.shown.resize(pixels.len(), UNCHANGED);
        let (columns, rows) = changed_box(&self.shown, pixels, width);

        let mut buffer = Vec::with_capacity(columns.len() * rows.len());
        for row in rows.clone() {
            let span = row * width + columns.start..row * width + columns.end;
            let pairs = self.shown[span.clone()].iter().zip(&pixels[span.clone()]);
            buffer.extend(pairs.map(|(&old, &new)| if old == new { UNCHANGED } else { new }));
            self.shown[span.clone()].copy_from_slice(&pixels[span]);
        }
        let frame = gif::Frame {
            left: columns.start as u16,
            top: rows.start as u16,
            width: columns.len() as u16,
            height: rows.len() as u16,
            delay: self.hundredths_per_frame,
            dispose: gif::DisposalMethod::Keep,
            transparent: Some(UNCHANGED),
            buffer: buffer.into(),
            ..gif::Frame::default()
        };
        self.encoder.write_frame(&frame).map_err(gif_error)?;
        self.canvas.add_to_trails(engine)
    }

    /// Writes the GIF trailer, which completes the file.
    ///
    /// # Errors
    /// Returns `Io` if writing fails.
    pub fn finish(self) -> Result<()> {
        self.encoder.into_inner().map(drop).map_err(gif_error)
    }
}

/// Returns the column and row ranges of the bounding box of the pixels that differ. If none differ,
/// returns the top left pixel, because a GIF frame cannot be empty.
fn changed_box(old: &[u8], new: &[u8], width: usize) -> (Range<usize>, Range<usize>) {
    let mut found: Option<(Range<usize>, Range<usize>)> = None;
    let rows = old.chunks(width).zip(new.chunks(width)).enumerate();
    for (y, (old, new)) in rows.filter(|(_, (old, new))| old != new) {
        let differs = |x: &usize| old[*x] != new[*x];
        let (columns, rows) = found.get_or_insert((width..0, y..y));
        columns.start = (0..columns.start).find(differs).unwrap_or(columns.start);
        columns.end = (columns.end..width).rfind(differs).map_or(columns.end, |x| x + 1);
        rows.end = y + 1;
    }
    found.unwrap_or((0..1, 0..1))
}

fn gif_error(error: gif::EncodingError) -> Error {
    match error {
        gif::EncodingError::Io(error) => error.into(),
        other => io::Error::other(other).into(),
    }
}
