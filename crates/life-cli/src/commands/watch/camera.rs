//! Panning and zooming: tracks which part of the universe is on the screen.

use life_engines::render::visible_area;
use life_engines::{Point, Rect, Topology};

/// Closest zoom level. A cell is 2^-zoom pixels wide, so at this level it is 8 pixels wide.
const MIN_ZOOM: i32 = -3;
/// Zoom level at which a small pattern is first shown. A cell is 4 pixels wide.
const INITIAL_ZOOM: i32 = -2;
const MAX_ZOOM: i32 = 62;

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(super) struct Size {
    pub(super) width: usize,
    pub(super) height: usize,
}

/// The part of the universe that is on the screen. `Engine::read_zoomed` reads it into a bitmap
/// whose width and height are given by `bits`. Each bit covers 2^`zoom` × 2^`zoom` cells, and is
/// drawn `magnify` pixels wide.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct View {
    pub(super) origin: Point,
    pub(super) zoom: u32,
    pub(super) magnify: usize,
    pub(super) bits: Size,
}

impl View {
    /// Returns the cell at pixel (`x`, `y`), or `None` if the view is zoomed out so far that a
    /// pixel covers several cells.
    pub(super) fn cell_at(self, x: usize, y: usize) -> Option<Point> {
        if self.zoom > 0 {
            return None;
        }
        let right = (x / self.magnify) as i64;
        let down = (y / self.magnify) as i64;
        Some(Point::new(self.origin.x + right, self.origin.y + down))
    }
}

#[derive(Default)]
pub(super) struct Camera {
    centre: Point,
    /// Zoom level: a pixel is 2^`zoom` cells wide, so negative values magnify.
    zoom: i32,
    pixels: Size,
    mode: Mode,
}

#[derive(Default, PartialEq)]
enum Mode {
    #[default]
    NotYetFitted,
    /// Whenever a live cell leaves the screen, the camera adjusts its position and zoom to show all
    /// live cells again.
    Following,
    Manual,
}

impl Camera {
    pub(super) fn resize(&mut self, pixels: Size) {
        if pixels != self.pixels && self.mode == Mode::Following {
            self.mode = Mode::NotYetFitted;
        }
        self.pixels = pixels;
    }

    pub(super) fn view(&self) -> View {
        let zoom = self.zoom.max(0) as u32;
        let magnify = 1 << (-self.zoom).max(0);
        let bits = Size {
            width: self.pixels.width.div_ceil(magnify),
            height: self.pixels.height.div_ceil(magnify),
        };
        let origin = Point::new(
            (self.centre.x >> zoom) - bits.width as i64 / 2,
            (self.centre.y >> zoom) - bits.height as i64 / 2,
        );
        View { origin, zoom, magnify, bits }
    }

    /// Moves the view by an eighth of the screen in the direction (`dx`, `dy`).
    pub(super) fn pan(&mut self, dx: i64, dy: i64) {
        let view = self.view();
        let moved = |from: i64, direction: i64, bits: usize| {
            let cells = (bits as i128 / 8).max(1) << view.zoom;
            let to = i128::from(from) + i128::from(direction) * cells;
            to.clamp((-Point::LIMIT).into(), Point::LIMIT.into()) as i64
        };
        self.centre.x = moved(self.centre.x, dx, view.bits.width);
        self.centre.y = moved(self.centre.y, dy, view.bits.height);
        self.mode = Mode::Manual;
    }

    pub(super) fn centre(&self) -> Point {
        self.centre
    }

    /// Zooms in until individual cells are visible, and centres on `cell` if it is off the screen.
    pub(super) fn keep_in_sight(&mut self, cell: Point) {
        self.zoom = self.zoom.min(0);
        if !self.shows(Rect::spanning(cell, cell)) {
            self.centre = cell;
        }
        self.mode = Mode::Manual;
    }

    pub(super) fn fit_again(&mut self) {
        self.mode = Mode::NotYetFitted;
    }

    pub(super) fn zoom_by(&mut self, levels: i32) {
        self.zoom = (self.zoom + levels).clamp(MIN_ZOOM, MAX_ZOOM);
        self.mode = Mode::Manual;
    }

    /// Centres and zooms the view to show the whole board. On the unbounded plane, it shows `live`,
    /// the bounding box of the live cells, instead.
    pub(super) fn fit(&mut self, topology: Topology, live: Option<Rect>) {
        self.mode = Mode::Following;
        let Some(area) = visible_area(topology, live) else { return };
        self.centre.x = area.origin().x.wrapping_add_unsigned(area.width() / 2);
        self.centre.y = area.origin().y.wrapping_add_unsigned(area.height() / 2);
        self.zoom = INITIAL_ZOOM;
        while self.zoom < MAX_ZOOM && !self.shows(area) {
            self.zoom += 1;
        }
    }

    pub(super) fn follow(&mut self, topology: Topology, live: Option<Rect>) {
        let must_fit = match self.mode {
            Mode::NotYetFitted => true,
            Mode::Following => visible_area(topology, live).is_some_and(|area| !self.shows(area)),
            Mode::Manual => false,
        };
        if must_fit {
            self.fit(topology, live);
        }
    }

    fn shows(&self, area: Rect) -> bool {
        let View { origin, zoom, bits, .. } = self.view();
        let last = Point::new(origin.x + bits.width as i64 - 1, origin.y + bits.height as i64 - 1);
        Rect::spanning(origin, last).unzoomed(zoom).intersection(area) == Some(area)
    }
}
