//! Chooses what a picture shows, from the user's options and the cells.

use life_engines::census::ash_bounds;
use life_engines::render::{Animation, Canvas, Scale};
use life_engines::{Engine, Poll, Rect, Result, Topology};

/// The options of a picture. With neither, ships that have escaped are left out.
#[derive(Clone, Copy, Debug, Default)]
pub struct Framing {
    /// The size of a cell, in place of one that fits.
    pub scale: Option<Scale>,
    /// The cells to draw.
    pub crop: Option<Rect>,
}

/// The cells that a picture must hold.
#[derive(Clone, Copy, Debug, Default)]
pub struct Shown {
    wanted: Option<Rect>,
    all: Option<Rect>,
}

impl Shown {
    /// The box around all cells, if some are left out.
    pub fn full_bounds_if_cropped(&self) -> Option<Rect> {
        self.all.filter(|_| self.wanted != self.all)
    }
}

impl Framing {
    /// For the engine's present cells.
    ///
    /// # Errors
    /// `MemoryLimit`.
    pub fn for_picture(&self, engine: &dyn Engine) -> Result<Shown> {
        let mut shown = Shown::default();
        self.widen(&mut shown, engine)?;
        Ok(shown)
    }

    /// For all frames, which on the plane takes a run of its own.
    ///
    /// # Errors
    /// Those of [`Animation::preview`].
    pub fn for_animation(
        &self,
        engine: &mut dyn Engine,
        animation: &Animation,
        poll: Poll<'_>,
    ) -> Result<Shown> {
        let mut shown = Shown::default();
        if self.crop.is_none() && engine.config().topology() == Topology::Plane {
            animation.preview(engine, poll, |engine| self.widen(&mut shown, engine))?;
        }
        Ok(shown)
    }

    /// A canvas for what is `shown`.
    ///
    /// # Errors
    /// Those of [`Canvas::new`].
    pub fn canvas(&self, topology: Topology, shown: Shown, default: Scale) -> Result<Canvas> {
        let scale = self.scale.unwrap_or(default);
        match self.crop {
            Some(cells) => Canvas::cropped(cells, scale),
            None => Canvas::new(topology, shown.wanted, scale),
        }
    }

    /// The file of a still picture, and [`Shown::full_bounds_if_cropped`].
    ///
    /// # Errors
    /// Those of [`Canvas::new`].
    pub fn png(&self, engine: &dyn Engine, default: Scale) -> Result<(Vec<u8>, Option<Rect>)> {
        let shown = self.for_picture(engine)?;
        let mut file = Vec::new();
        self.canvas(engine.config().topology(), shown, default)?.write_png(engine, &mut file)?;
        Ok((file, shown.full_bounds_if_cropped()))
    }

    fn widen(&self, shown: &mut Shown, engine: &dyn Engine) -> Result<()> {
        let all = engine.bounds();
        let is_default = self.scale.is_none() && self.crop.is_none();
        let wanted = if is_default { ash_bounds(engine)? } else { all };
        shown.all = shown.all.into_iter().chain(all).reduce(Rect::union);
        shown.wanted = shown.wanted.into_iter().chain(wanted).reduce(Rect::union);
        Ok(())
    }
}
