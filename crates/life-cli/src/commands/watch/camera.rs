//! Which part of the universe is on the screen.

use life_engines::{Point, Rect, Topology};

use crate::commands::board_or_box;

/// At the closest, a cell is 4 pixels wide.
const MIN_ZOOM: i32 = -2;
const MAX_ZOOM: i32 = 62;

/// A viewport for `Engine::read_zoomed`, each bit of which is drawn `magnify` pixels wide.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct View {
    pub(super) origin: Point,
    pub(super) zoom: u32,
    pub(super) magnify: usize,
    pub(super) size: (usize, usize),
}

#[derive(Default)]
pub(super) struct Camera {
    centre: Point,
    /// A pixel is 2^`zoom` cells wide.
    zoom: i32,
    pixels: (usize, usize),
    mode: Mode,
}

#[derive(Default, PartialEq)]
enum Mode {
    #[default]
    NotYetFitted,
    /// Fits again whenever cells leave the screen.
    Following,
    MovedByHand,
}

impl Camera {
    pub(super) fn resize(&mut self, pixels: (usize, usize)) {
        if std::mem::replace(&mut self.pixels, pixels) != pixels && self.mode == Mode::Following {
            self.mode = Mode::NotYetFitted;
        }
    }

    pub(super) fn view(&self) -> View {
        let (zoom, magnify) = (self.zoom.max(0) as u32, 1 << (-self.zoom).max(0));
        let size = (self.pixels.0.div_ceil(magnify), self.pixels.1.div_ceil(magnify));
        let origin = Point::new(
            (self.centre.x >> zoom) - size.0 as i64 / 2,
            (self.centre.y >> zoom) - size.1 as i64 / 2,
        );
        View { origin, zoom, magnify, size }
    }

    /// Moves by an eighth of the screen.
    pub(super) fn pan(&mut self, dx: i64, dy: i64) {
        let View { zoom, size, .. } = self.view();
        let moved = |from: i64, direction: i64, len: usize| {
            let cells = i128::from(direction) * ((len as i128 / 8).max(1) << zoom);
            (i128::from(from) + cells).clamp((-Point::LIMIT).into(), Point::LIMIT.into()) as i64
        };
        self.centre =
            Point::new(moved(self.centre.x, dx, size.0), moved(self.centre.y, dy, size.1));
        self.mode = Mode::MovedByHand;
    }

    pub(super) fn zoom_by(&mut self, levels: i32) {
        (self.zoom, self.mode) =
            ((self.zoom + levels).clamp(MIN_ZOOM, MAX_ZOOM), Mode::MovedByHand);
    }

    /// Shows the whole board, or on the plane all the `live` cells.
    pub(super) fn fit(&mut self, topology: Topology, live: Option<Rect>) {
        self.mode = Mode::Following;
        let Some(area) = board_or_box(topology, live) else { return };
        let middle = |first: i64, len: u64| first.wrapping_add_unsigned(len / 2);
        self.centre = Point::new(
            middle(area.origin().x, area.width()),
            middle(area.origin().y, area.height()),
        );
        self.zoom = MIN_ZOOM + 1;
        while self.zoom < MAX_ZOOM && !self.shows(area) {
            self.zoom += 1;
        }
    }

    pub(super) fn follow(&mut self, topology: Topology, live: Option<Rect>) {
        let has_left = self.mode == Mode::Following
            && board_or_box(topology, live).is_some_and(|area| !self.shows(area));
        if has_left || self.mode == Mode::NotYetFitted {
            self.fit(topology, live);
        }
    }

    fn shows(&self, area: Rect) -> bool {
        let View { origin, zoom, size, .. } = self.view();
        let last = Point::new(origin.x + size.0 as i64 - 1, origin.y + size.1 as i64 - 1);
        Rect::spanning(origin, last).unzoomed(zoom).intersection(area) == Some(area)
    }
}
