//! The thread that owns the engine.

use std::ops::ControlFlow;
use std::sync::mpsc::{self, Receiver, Sender};
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

use life_engines::{ErrorKind, Grid, Rect};

use super::camera::View;
use super::timeline::Timeline;
use crate::failure::Result;
use crate::input::Loaded;

/// A long advance shows where it has got to this often.
const SHOW_EVERY: Duration = Duration::from_secs(1);

pub(super) enum Request {
    /// Go to `target`, or stay if there is none, and draw `view`. It replaces any earlier one.
    Show {
        view: View,
        target: Option<u64>,
    },
    Save,
}

pub(super) enum Reply {
    Shot(Shot),
    Message(String),
    /// The engine cannot go on, for this reason.
    Stopped(String),
}

pub(super) struct Shot {
    pub(super) view: View,
    pub(super) cells: Grid,
    pub(super) generation: u64,
    pub(super) population: u128,
    pub(super) bounds: Option<Rect>,
    pub(super) engine: String,
}

pub(super) struct Worker {
    requests: Option<Sender<Request>>,
    replies: Receiver<Reply>,
    thread: Option<JoinHandle<()>>,
}

impl Worker {
    pub(super) fn spawn(loaded: Loaded) -> Result<Self> {
        let ((requests, inbox), (outbox, replies)) = (mpsc::channel(), mpsc::channel());
        let timeline = Timeline::new(loaded)?;
        let thread = thread::Builder::new().spawn(move || serve(timeline, &inbox, &outbox))?;
        Ok(Self { requests: Some(requests), replies, thread: Some(thread) })
    }

    pub(super) fn send(&self, request: Request) {
        // The thread ends only when this sender is dropped.
        let _ = self.requests.as_ref().map(|requests| requests.send(request));
    }

    pub(super) fn reply(&self) -> Option<Reply> {
        self.replies.try_recv().ok()
    }
}

/// Waits for the thread, so that a save is never cut short.
impl Drop for Worker {
    fn drop(&mut self) {
        self.requests = None;
        let _ = self.thread.take().map(JoinHandle::join);
    }
}

fn serve(mut timeline: Timeline, inbox: &Receiver<Request>, outbox: &Sender<Reply>) {
    let (mut view, mut target, mut waiting) = (None, None, None);
    // The generation and the view that were last drawn, with the population and the box then.
    let mut shown: Option<(u64, View, u128, Option<Rect>)> = None;
    loop {
        if target.is_none() && waiting.is_none() {
            let Ok(request) = inbox.recv() else { return };
            waiting = Some(request);
        }
        for request in waiting.take().into_iter().chain(inbox.try_iter()) {
            match request {
                Request::Show { view: new_view, target: new_target } => {
                    (view, target) = (Some(new_view), new_target)
                }
                Request::Save => drop(outbox.send(Reply::Message(timeline.save()))),
            }
        }

        let (began, mut is_orphaned) = (Instant::now(), false);
        // A new view is drawn before any more stepping, so panning never waits for the engine.
        let goal = target.filter(|_| shown.is_some_and(|(_, seen, ..)| Some(seen) == view));
        let sought = timeline.seek(goal.unwrap_or(timeline.generation()), &mut |_| {
            let request = inbox.try_recv();
            is_orphaned = matches!(request, Err(mpsc::TryRecvError::Disconnected));
            waiting = request.ok();
            let must_stop = is_orphaned || waiting.is_some() || began.elapsed() > SHOW_EVERY;
            if must_stop { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
        });
        match sought {
            _ if is_orphaned => return,
            Err(error) if error.kind() == ErrorKind::Interrupted => {}
            Err(error) => (_, target) = (outbox.send(Reply::Stopped(error.to_string())), None),
            Ok(()) => target = target.filter(|_| goal.is_none()),
        }

        let (Some(view), generation, engine) = (view, timeline.generation(), timeline.engine())
        else {
            continue;
        };
        let (population, bounds) = match shown {
            Some((then, seen, ..)) if (then, seen) == (generation, view) => continue,
            Some((then, _, population, bounds)) if then == generation => (population, bounds),
            _ => (engine.population(), engine.bounds()),
        };
        shown = Some((generation, view, population, bounds));
        let shot = Grid::new(view.size.0, view.size.1).and_then(|mut cells| {
            engine.read_zoomed(view.origin, view.zoom, &mut cells)?;
            Ok(Shot {
                view,
                cells,
                generation,
                population,
                bounds,
                engine: engine.name().to_owned(),
            })
        });
        let _ =
            outbox.send(shot.map_or_else(|error| Reply::Stopped(error.to_string()), Reply::Shot));
    }
}
