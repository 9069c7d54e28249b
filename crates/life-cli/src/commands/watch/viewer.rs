//! The state of the viewer, and its handling of keys and mouse clicks.

use std::time::Duration;

use crossterm::event::KeyCode;
use life_engines::{Point, Topology};

use super::camera::Camera;
use super::worker::{Frame, Reply, Request, Worker};
use crate::failure::Result;
use life_frontend::Loaded;

/// Frames per second for the five slowest speed settings, which advance one generation per frame.
/// Each faster setting stays at 30 frames per second, and doubles the number of generations per
/// frame.
const FRAME_RATES: [u32; 5] = [1, 2, 5, 15, 30];
const INITIAL_SPEED: usize = 3;
const TOP_SPEED: usize = FRAME_RATES.len() + 40;

pub(super) struct Viewer {
    pub(super) title: String,
    pub(super) topology: Topology,
    /// Generation of the loaded pattern, which is the earliest that the viewer can step back to.
    first_generation: u64,
    pub(super) camera: Camera,
    /// The frame that is currently displayed.
    pub(super) frame: Option<Frame>,
    /// Generation that the worker thread has been asked to reach, if any.
    pub(super) target: Option<u64>,
    pub(super) is_running: bool,
    /// Position of the editing cursor, or `None` outside edit mode.
    pub(super) cursor: Option<Point>,
    speed: usize,
    pub(super) message: String,
    pub(super) worker: Worker,
}

impl Viewer {
    pub(super) fn new(loaded: Loaded) -> Result<Self> {
        let config = loaded.metadata.config();
        let title = match loaded.metadata.name() {
            Some(name) => format!("{} {}", life_frontend::printable(name), config.rule()),
            None => config.rule().to_string(),
        };
        let first_generation = loaded.engine.generation();
        Ok(Self {
            title,
            topology: config.topology(),
            first_generation,
            camera: Camera::default(),
            frame: None,
            target: Some(first_generation),
            is_running: true,
            cursor: None,
            speed: INITIAL_SPEED,
            message: String::new(),
            worker: Worker::spawn(loaded)?,
        })
    }

    /// Pauses and enters edit mode, with the cursor in the middle of the board.
    pub(super) fn start_drawing(&mut self) {
        let last = self.topology.extent().last();
        self.is_running = false;
        self.cursor = Some(Point::new(last.x / 2, last.y / 2));
    }

    pub(super) fn receive(&mut self, reply: Reply) {
        match reply {
            Reply::Frame(frame) => {
                let is_at_target = self.target == Some(frame.totals.generation);
                if is_at_target && self.worker.has_finished_with(&frame) {
                    self.target = None;
                }
                self.camera.follow(self.topology, frame.totals.bounds);
                self.frame = Some(frame);
            }
            Reply::Message(message) => self.message = message,
            Reply::Stopped(cause) => {
                self.message = cause;
                self.is_running = false;
                self.target = None;
            }
        }
    }

    pub(super) fn press(&mut self, key: KeyCode) {
        self.message.clear();
        match key {
            KeyCode::Char('e') | KeyCode::Esc if self.cursor.is_some() => self.cursor = None,
            KeyCode::Char('e') => self.put_cursor(self.camera.centre()),
            KeyCode::Char('t') => {
                self.put_cursor(self.cursor.unwrap_or(self.camera.centre()));
                self.toggle(self.cursor);
            }
            KeyCode::Enter if self.cursor.is_some() => self.toggle(self.cursor),
            KeyCode::Char('r') => {
                self.worker.send(Request::Reset);
                self.target = Some(self.first_generation);
                self.camera.fit_again();
            }
            KeyCode::Char(' ') => {
                self.cursor = None;
                self.is_running = !self.is_running;
                self.target = None;
            }
            KeyCode::Char('n' | '.') | KeyCode::Enter => {
                self.pause();
                self.step_forwards();
            }
            KeyCode::Char('b' | ',') | KeyCode::Backspace => {
                self.pause();
                self.step_back();
            }
            KeyCode::Char('+' | '=') => self.speed = (self.speed + 1).min(TOP_SPEED),
            KeyCode::Char('-') => self.slow_down(),
            KeyCode::Left | KeyCode::Char('h') => self.shift(-1, 0),
            KeyCode::Right | KeyCode::Char('l') => self.shift(1, 0),
            KeyCode::Up | KeyCode::Char('k') => self.shift(0, -1),
            KeyCode::Down | KeyCode::Char('j') => self.shift(0, 1),
            KeyCode::Char('i') => self.camera.zoom_by(-1),
            KeyCode::Char('o') => self.camera.zoom_by(1),
            KeyCode::Char('f') => {
                let live = self.frame.as_ref().and_then(|frame| frame.totals.bounds);
                self.camera.fit(self.topology, live);
            }
            KeyCode::Char('s') => {
                self.message = "saving...".to_owned();
                self.worker.send(Request::Save);
            }
            _ => {}
        }
    }

    /// Toggles the cell under a mouse click. Each terminal character shows two pixels, one above
    /// the other, and the click applies to the upper one.
    pub(super) fn click(&mut self, column: usize, line: usize) {
        self.message.clear();
        self.toggle(self.frame.as_ref().and_then(|frame| frame.view.cell_at(column, 2 * line)));
    }

    fn toggle(&mut self, cell: Option<Point>) {
        match cell {
            None => {
                self.message = "zoomed out too far to toggle a cell; press i to zoom in".to_owned()
            }
            Some(cell) if self.topology.extent().contains(cell) => {
                self.pause();
                // An edit cancels any step that is still in progress.
                self.target = None;
                self.camera.keep_in_sight(cell);
                self.worker.send(Request::Toggle(cell));
            }
            Some(_) => self.message = "that cell is outside the board".to_owned(),
        }
    }

    /// Moves the cursor in edit mode, and otherwise pans the view.
    fn shift(&mut self, dx: i64, dy: i64) {
        match self.cursor {
            Some(cursor) => self.put_cursor(Point::new(cursor.x + dx, cursor.y + dy)),
            None => self.camera.pan(dx, dy),
        }
    }

    fn put_cursor(&mut self, wanted: Point) {
        let first = self.topology.extent().origin();
        let last = self.topology.extent().last();
        let cursor = Point::new(wanted.x.clamp(first.x, last.x), wanted.y.clamp(first.y, last.y));
        self.pause();
        self.camera.keep_in_sight(cursor);
        self.cursor = Some(cursor);
    }

    fn pause(&mut self) {
        if self.is_running {
            self.is_running = false;
            self.target = None;
        }
    }

    fn slow_down(&mut self) {
        self.speed = self.speed.saturating_sub(1);
        if self.is_running {
            // Cancel the step in progress. Its number of generations was set by the previous,
            // higher speed, so it may take far too long.
            self.target = None;
        }
    }

    pub(super) fn step_forwards(&mut self) {
        self.set_target(self.pending_generation().saturating_add(self.stride()));
    }

    fn step_back(&mut self) {
        let earlier = self.pending_generation().saturating_sub(self.stride());
        self.set_target(earlier.max(self.first_generation));
    }

    fn set_target(&mut self, generation: u64) {
        if generation != self.pending_generation() {
            self.target = Some(generation);
        }
    }

    /// Returns the generation that will be displayed once the worker thread reaches its target.
    fn pending_generation(&self) -> u64 {
        let shown = self.frame.as_ref().map(|frame| frame.totals.generation);
        self.target.or(shown).unwrap_or(self.first_generation)
    }

    pub(super) fn frame_rate(&self) -> u32 {
        FRAME_RATES[self.speed.min(FRAME_RATES.len() - 1)]
    }

    pub(super) fn frame_time(&self) -> Duration {
        Duration::from_secs(1) / self.frame_rate()
    }

    /// Returns the number of generations per frame, which is also the size of a manual step.
    pub(super) fn stride(&self) -> u64 {
        1 << (self.speed + 1).saturating_sub(FRAME_RATES.len())
    }
}
