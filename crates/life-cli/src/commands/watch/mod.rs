//! The viewer. The engine has a thread of its own, so keys work however slow a generation is.

mod camera;
mod screen;
mod timeline;
mod worker;

use std::io::{self, IsTerminal};
use std::thread;
use std::time::{Duration, Instant};

use camera::Camera;
use life_engines::Topology;
use ratatui::DefaultTerminal;
use ratatui::crossterm::event::{self, Event, KeyCode, KeyEvent, KeyModifiers};
use worker::{Reply, Request, Shot, Worker};

use crate::failure::{Failure, INTERRUPTED, Result};
use crate::input::Input;
use crate::interrupts::Interrupts;

/// Frames per second at the lowest speeds. Each speed above those doubles the generations a frame.
const FRAME_RATES: [u32; 5] = [1, 2, 5, 15, 30];
const FIRST_SPEED: usize = 3;
const TOP_SPEED: usize = FRAME_RATES.len() + 40;

/// Watch a pattern run in the terminal
#[derive(clap::Args)]
#[command(after_help = "Keys:
  space  pause or run    n  step          b  step back     + -  speed
  arrows or hjkl  pan    i o  zoom        f  fit           s  save       q  quit

Examples:
  life watch gosper-gun
  life run acorn -n 1000 | life watch -")]
pub(crate) struct Watch {
    #[command(flatten)]
    input: Input,
}

impl Watch {
    pub(super) fn run(self) -> Result {
        let loaded = self.input.load()?;
        if !io::stdout().is_terminal() {
            return Err(Failure::error(
                "`life watch` needs a terminal; `life render` makes a picture",
            ));
        }
        let config = loaded.about.config();
        let mut viewer = Viewer {
            title: format!("{} {}", loaded.about.name().unwrap_or_default(), config.rule())
                .trim()
                .to_owned(),
            topology: config.topology(),
            first_generation: loaded.about.generation(),
            camera: Camera::default(),
            shot: None,
            target: Some(0),
            is_running: true,
            speed: FIRST_SPEED,
            message: String::new(),
            worker: Worker::spawn(loaded)?,
        };
        let interrupts = Interrupts::watch();
        thread::Builder::new().spawn(exit_when_the_terminal_closes)?;
        // This also makes a panic restore the terminal.
        let result = ratatui::try_init()
            .map_err(Failure::from)
            .and_then(|mut terminal| viewer.run(&mut terminal, &interrupts));
        let _ = ratatui::try_restore();
        result
    }
}

/// Reading keys from a terminal that has gone spins for ever, so the main loop cannot notice.
fn exit_when_the_terminal_closes() {
    while io::stdout().is_terminal() {
        thread::sleep(Duration::from_millis(200));
    }
    std::process::exit(INTERRUPTED.into());
}

struct Viewer {
    title: String,
    topology: Topology,
    first_generation: u64,
    camera: Camera,
    /// What is on the screen.
    shot: Option<Shot>,
    /// The generation that the worker is heading for, counted from the loaded one.
    target: Option<u64>,
    is_running: bool,
    speed: usize,
    message: String,
    worker: Worker,
}

impl Viewer {
    fn run(&mut self, terminal: &mut DefaultTerminal, interrupts: &Interrupts) -> Result {
        let (mut asked, mut last_step, mut is_stale) = (None, Instant::now(), true);
        while !interrupts.has_come() {
            while let Some(reply) = self.worker.reply() {
                self.receive(reply);
                is_stale = true;
            }
            let frame_time = Duration::from_secs(1) / self.frame_rate();
            if self.is_running && self.target.is_none() && last_step.elapsed() >= frame_time {
                last_step = Instant::now();
                self.step_by(self.stride().into());
            }

            self.camera.resize(screen::pixels(terminal.size()?));
            let wanted = (self.camera.view(), self.target);
            if asked.replace(wanted) != Some(wanted) {
                self.worker.send(Request::Show { view: wanted.0, target: wanted.1 });
            }
            if std::mem::take(&mut is_stale) {
                terminal.draw(|frame| screen::draw(frame, self))?;
            }

            if event::poll(Duration::from_millis(5))? {
                is_stale = true;
                match event::read()? {
                    Event::Key(KeyEvent {
                        code: KeyCode::Char('c'),
                        modifiers: KeyModifiers::CONTROL,
                        ..
                    }) => break,
                    Event::Key(KeyEvent { code: KeyCode::Char('q') | KeyCode::Esc, .. }) => {
                        return Ok(());
                    }
                    Event::Key(key) if !key.is_release() => self.press(key.code),
                    _ => {}
                }
            }
        }
        Err(Failure::Interrupted)
    }

    fn receive(&mut self, reply: Reply) {
        match reply {
            Reply::Shot(shot) => {
                self.target = self.target.filter(|&target| target != shot.generation);
                self.camera.follow(self.topology, shot.bounds);
                self.shot = Some(shot);
            }
            Reply::Message(message) => self.message = message,
            Reply::Stopped(cause) => {
                (self.message, self.is_running, self.target) = (cause, false, None)
            }
        }
    }

    fn press(&mut self, key: KeyCode) {
        self.message.clear();
        match key {
            KeyCode::Char(' ') => (self.is_running, self.target) = (!self.is_running, None),
            KeyCode::Char('n' | '.') | KeyCode::Enter => self.pause_and_step(1),
            KeyCode::Char('b' | ',') | KeyCode::Backspace => self.pause_and_step(-1),
            KeyCode::Char('+' | '=') => self.speed = (self.speed + 1).min(TOP_SPEED),
            KeyCode::Char('-') => {
                self.speed = self.speed.saturating_sub(1);
                // A stride that turned out too long is given up.
                self.target = self.target.filter(|_| !self.is_running);
            }
            KeyCode::Left | KeyCode::Char('h') => self.camera.pan(-1, 0),
            KeyCode::Right | KeyCode::Char('l') => self.camera.pan(1, 0),
            KeyCode::Up | KeyCode::Char('k') => self.camera.pan(0, -1),
            KeyCode::Down | KeyCode::Char('j') => self.camera.pan(0, 1),
            KeyCode::Char('i') => self.camera.zoom_by(-1),
            KeyCode::Char('o') => self.camera.zoom_by(1),
            KeyCode::Char('f') => {
                self.camera.fit(self.topology, self.shot.as_ref().and_then(|shot| shot.bounds))
            }
            KeyCode::Char('s') => {
                self.message = "saving...".to_owned();
                self.worker.send(Request::Save);
            }
            _ => {}
        }
    }

    fn pause_and_step(&mut self, direction: i128) {
        if std::mem::take(&mut self.is_running) {
            self.target = None;
        }
        self.step_by(direction * i128::from(self.stride()));
    }

    fn step_by(&mut self, generations: i128) {
        let from = self.target.or(self.shot.as_ref().map(|shot| shot.generation)).unwrap_or(0);
        let last = u64::MAX - self.first_generation;
        let to = (i128::from(from) + generations).clamp(0, last.into()) as u64;
        if to != from {
            self.target = Some(to);
        }
    }

    fn frame_rate(&self) -> u32 {
        FRAME_RATES[self.speed.min(FRAME_RATES.len() - 1)]
    }

    /// The generations in a frame, and in a step.
    fn stride(&self) -> u64 {
        1 << (self.speed + 1).saturating_sub(FRAME_RATES.len())
    }
}
