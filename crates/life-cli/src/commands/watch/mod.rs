//! The viewer. The engine has a thread of its own, so keys work however slow a generation is.

mod camera;
mod screen;
mod terminal;
mod timeline;
mod viewer;
mod worker;

use std::io::{self, IsTerminal};
use std::thread;
use std::time::{Duration, Instant};

use crossterm::event::{self, Event, KeyCode, KeyModifiers, MouseButton, MouseEventKind};
use terminal::Terminal;
use viewer::Viewer;
use worker::{Goal, Request};

use crate::failure::{Failure, INTERRUPTED, Result};
use crate::input::Input;
use crate::interrupts::Interrupts;

/// How long to wait for a key before looking for the worker's replies.
const KEY_WAIT: Duration = Duration::from_millis(5);

/// Watch a pattern run in the terminal
#[derive(clap::Args)]
#[command(after_help = "Keys:
  space  pause or run    n  step          b  step back     + -  speed
  arrows or hjkl  pan    i o  zoom        f  fit           s  save       q  quit
  r  restart    e  edit, with the arrows    t or a click  toggle a cell

Examples:
  life watch gosper-gun
  life watch --size 60x40    (an empty board to draw on)
  life run acorn -n 1000 | life watch -")]
pub(crate) struct Watch {
    #[command(flatten)]
    input: Input,
}

impl Watch {
    pub(super) fn run(self) -> Result {
        let input = self.input.or_empty();
        let loaded = input.load()?;
        if !io::stdout().is_terminal() {
            return Err(Failure::error(
                "`life watch` needs a terminal; `life render` makes a picture",
            ));
        }
        let mut viewer = Viewer::new(loaded)?;
        if input.is_empty() {
            viewer.start_drawing();
        }
        let interrupts = Interrupts::watch();
        thread::Builder::new().spawn(exit_when_the_terminal_closes)?;
        show(&mut viewer, &mut Terminal::take_over()?, &interrupts)
    }
}

/// Reading keys from a terminal that has gone spins for ever, so the main loop cannot notice.
fn exit_when_the_terminal_closes() {
    while io::stdout().is_terminal() {
        thread::sleep(Duration::from_millis(200));
    }
    std::process::exit(INTERRUPTED.into());
}

/// Passes keys to the viewer, its goals to the worker, and the worker's replies to the screen.
fn show(viewer: &mut Viewer, terminal: &mut Terminal, interrupts: &Interrupts) -> Result {
    let mut last_goal = None;
    let mut last_step = Instant::now();
    let mut is_stale = true;
    while !interrupts.has_come() {
        while let Some(reply) = viewer.worker.reply() {
            viewer.receive(reply);
            is_stale = true;
        }
        let is_waiting = viewer.is_running && viewer.target.is_none();
        if is_waiting && last_step.elapsed() >= viewer.frame_time() {
            last_step = Instant::now();
            viewer.step_forwards();
        }

        let size = terminal::size()?;
        viewer.camera.resize(screen::pixels(size));
        let goal = Goal { view: viewer.camera.view(), target: viewer.target };
        if last_goal != Some(goal) {
            last_goal = Some(goal);
            viewer.worker.send(Request::Show(goal));
        }
        if is_stale {
            terminal.show(size, screen::lines(size, viewer))?;
            is_stale = false;
        }

        if !event::poll(KEY_WAIT)? {
            continue;
        }
        is_stale = true;
        let event = event::read()?;
        if let Event::Mouse(mouse) = event
            && mouse.kind == MouseEventKind::Down(MouseButton::Left)
            && 2 * usize::from(mouse.row) < screen::pixels(size).height
        {
            viewer.click(mouse.column.into(), mouse.row.into());
        }
        let Event::Key(key) = event else { continue };
        match key.code {
            KeyCode::Char('c') if key.modifiers == KeyModifiers::CONTROL => break,
            _ if key.is_release() => {}
            KeyCode::Char('q') => return Ok(()),
            KeyCode::Esc if viewer.cursor.is_none() => return Ok(()),
            code => viewer.press(code),
        }
    }
    Err(Failure::Interrupted)
}
