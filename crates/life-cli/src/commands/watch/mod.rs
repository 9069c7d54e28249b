//! `life watch`: an interactive viewer in the terminal.
//!
//! The engine runs on a worker thread, so the viewer responds to keys even when a generation is
//! slow.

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

/// Time to wait for a key press before checking for replies from the worker thread.
const KEY_WAIT: Duration = Duration::from_millis(5);

/// Watch and edit a running pattern in the terminal
#[derive(clap::Args)]
#[command(after_help = "Keys:
  space         pause or resume           r         reset
  n, b          step forwards or back     e         edit (the arrows move the cursor)
  +, -          run faster or slower      t, click  toggle a cell
  arrows, hjkl  pan                       s         save to the current directory
  i, o          zoom in or out            q         quit
  f             fit to the screen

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
                "`life watch` needs a terminal; use `life render` to make an image",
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

/// Exits the process once stdout is disconnected from its terminal. This needs its own thread,
/// because reading keys from a closed terminal loops forever and so blocks the main loop.
fn exit_when_the_terminal_closes() {
    while io::stdout().is_terminal() {
        thread::sleep(Duration::from_millis(200));
    }
    std::process::exit(INTERRUPTED.into());
}

/// Runs the event loop: passes input to the viewer, tells the worker thread which region and
/// generation the viewer wants to show, and draws the frames that the worker returns.
fn show(viewer: &mut Viewer, terminal: &mut Terminal, interrupts: &Interrupts) -> Result {
    let mut last_goal = None;
    let mut last_step = Instant::now();
    let mut is_stale = true;
    while !interrupts.is_pending() {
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
