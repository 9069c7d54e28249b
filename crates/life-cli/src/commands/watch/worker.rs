//! The worker thread, which owns the engine and produces frames for the viewer.

use std::ops::ControlFlow;
use std::sync::mpsc::{self, Receiver, Sender, TryRecvError};
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

use life_engines::{ErrorKind, Grid, Point, Rect};

use super::camera::View;
use super::timeline::Timeline;
use crate::failure::Result;
use life_frontend::Loaded;

/// How often the worker thread sends an intermediate frame to the viewer while it is advancing to a
/// distant generation.
const SHOW_EVERY: Duration = Duration::from_secs(1);

/// The state that the viewer wants to display: `view` at generation `target`, or at the current
/// generation if `target` is `None`.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Goal {
    pub(super) view: View,
    pub(super) target: Option<u64>,
}

pub(super) enum Request {
    /// Asks the worker thread for a view of a given generation, replacing any earlier `Show`
    /// request.
    Show(Goal),
    Toggle(Point),
    Reset,
    Save,
}

pub(super) enum Reply {
    Frame(Frame),
    Message(String),
    /// The engine failed with this error message, so the viewer should pause.
    Stopped(String),
}

pub(super) struct Frame {
    pub(super) view: View,
    pub(super) cells: Grid,
    pub(super) totals: Totals,
    pub(super) engine: String,
    /// Number of requests that the worker thread had handled when it sent this frame, or `None` if
    /// it was still advancing towards a requested generation.
    idle_after: Option<u64>,
}

/// Statistics of a whole generation, independent of which part is in view.
#[derive(Clone, Copy)]
pub(super) struct Totals {
    pub(super) generation: u64,
    pub(super) population: u128,
    pub(super) bounds: Option<Rect>,
}

pub(super) struct Worker {
    requests: Option<Sender<Request>>,
    requests_sent: u64,
    replies: Receiver<Reply>,
    thread: Option<JoinHandle<()>>,
}

impl Worker {
    pub(super) fn spawn(loaded: Loaded) -> Result<Self> {
        let (requests, inbox) = mpsc::channel();
        let (outbox, replies) = mpsc::channel();
        let timeline = Timeline::new(loaded)?;
        let server = Server {
            timeline,
            inbox,
            outbox,
            view: None,
            target: None,
            shown_view: None,
            totals: None,
            requests_handled: 0,
        };
        let thread = thread::Builder::new().spawn(move || server.serve())?;
        Ok(Self { requests: Some(requests), requests_sent: 0, replies, thread: Some(thread) })
    }

    pub(super) fn send(&mut self, request: Request) {
        self.requests_sent += 1;
        if let Some(requests) = &self.requests {
            // The error can be ignored. Sending fails only if the worker thread has exited, and
            // that thread keeps running until this sender is dropped.
            let _ = requests.send(request);
        }
    }

    /// Returns `true` if the worker sent `frame` after completing every request so far.
    ///
    /// It is not enough to check that `frame` shows the requested generation. An outdated frame may
    /// happen to show that generation although the worker has since moved on.
    pub(super) fn has_finished_with(&self, frame: &Frame) -> bool {
        frame.idle_after == Some(self.requests_sent)
    }

    pub(super) fn reply(&self) -> Option<Reply> {
        self.replies.try_recv().ok()
    }
}

/// Joins the worker thread, so that a save in progress always completes.
impl Drop for Worker {
    fn drop(&mut self) {
        self.requests = None;
        if let Some(thread) = self.thread.take() {
            let _ = thread.join();
        }
    }
}

/// The part of the worker that runs on the background thread. It handles the viewer's requests,
/// advances the engine, and sends back frames to display.
struct Server {
    timeline: Timeline,
    inbox: Receiver<Request>,
    outbox: Sender<Reply>,
    view: Option<View>,
    target: Option<u64>,
    /// The position and zoom of the last frame that was sent, or `None` to force a new frame.
    shown_view: Option<View>,
    totals: Option<Totals>,
    requests_handled: u64,
}

/// Error returned when the viewer has closed its end of the channel.
struct Disconnected;

impl Server {
    fn serve(mut self) {
        while self.serve_once().is_ok() {}
    }

    fn serve_once(&mut self) -> Result<(), Disconnected> {
        // If the view has changed, draw it before advancing, so that panning never waits for the
        // engine.
        let first_request = match self.target {
            None => Some(self.inbox.recv().map_err(|_| Disconnected)?),
            Some(target) if self.shown_view == self.view => self.seek(target)?,
            Some(_) => None,
        };
        if let Some(request) = first_request {
            self.handle(request);
        }
        while let Ok(request) = self.inbox.try_recv() {
            self.handle(request);
        }
        self.show();
        Ok(())
    }

    fn handle(&mut self, request: Request) {
        self.requests_handled += 1;
        match request {
            Request::Show(goal) => {
                self.view = Some(goal.view);
                self.target = goal.target;
            }
            Request::Save => {
                self.send(Reply::Message(self.timeline.save()));
                self.shown_view = None;
            }
            Request::Toggle(cell) => self.change(|timeline| timeline.toggle(cell)),
            Request::Reset => self.change(Timeline::reset),
        }
    }

    fn change(&mut self, change: impl FnOnce(&mut Timeline) -> life_engines::Result<()>) {
        self.target = None;
        self.totals = None;
        if let Err(error) = change(&mut self.timeline) {
            self.send(Reply::Stopped(error.to_string()));
        }
    }

    /// Moves the simulation towards generation `target`. Stops when it gets there, when
    /// `SHOW_EVERY` has elapsed, or when a request arrives from the viewer. Returns that request,
    /// if there was one.
    fn seek(&mut self, target: u64) -> Result<Option<Request>, Disconnected> {
        let began = Instant::now();
        let mut received = Err(TryRecvError::Empty);
        let sought = self.timeline.seek(target, &mut |_| {
            received = self.inbox.try_recv();
            let inbox_is_empty = matches!(received, Err(TryRecvError::Empty));
            if inbox_is_empty && began.elapsed() < SHOW_EVERY {
                ControlFlow::Continue(())
            } else {
                ControlFlow::Break(())
            }
        });
        match sought {
            Ok(()) => {
                self.target = None;
                // The viewer waits for a frame that confirms the target was reached, so force one
                // even if the generation is unchanged.
                self.shown_view = None;
            }
            Err(error) if error.kind() == ErrorKind::Interrupted => {}
            Err(error) => {
                self.send(Reply::Stopped(error.to_string()));
                self.target = None;
            }
        }
        match received {
            Ok(request) => Ok(Some(request)),
            Err(TryRecvError::Empty) => Ok(None),
            Err(TryRecvError::Disconnected) => Err(Disconnected),
        }
    }

    /// Sends a frame to the viewer, unless it would be identical to the previous frame.
    fn show(&mut self) {
        let Some(view) = self.view else { return };
        let engine = self.timeline.engine();
        let generation = engine.generation();
        let totals = match self.totals {
            Some(totals) if totals.generation == generation => {
                if self.shown_view == Some(view) {
                    return;
                }
                totals
            }
            _ => Totals { generation, population: engine.population(), bounds: engine.bounds() },
        };
        self.totals = Some(totals);
        self.shown_view = Some(view);
        match self.read(view) {
            Ok(cells) => {
                let engine = engine.name().to_owned();
                let idle_after = self.target.is_none().then_some(self.requests_handled);
                self.send(Reply::Frame(Frame { view, cells, totals, engine, idle_after }));
            }
            Err(error) => self.send(Reply::Stopped(error.to_string())),
        }
    }

    fn read(&self, view: View) -> life_engines::Result<Grid> {
        let mut cells = Grid::new(view.bits.width, view.bits.height)?;
        self.timeline.engine().read_zoomed(view.origin, view.zoom, &mut cells)?;
        Ok(cells)
    }

    fn send(&self, reply: Reply) {
        // Sending fails if the viewer has exited. The error can be ignored, because the next
        // attempt to receive a request also detects the exit.
        let _ = self.outbox.send(reply);
    }
}
