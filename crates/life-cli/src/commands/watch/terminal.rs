//! Sets up and restores the terminal for the viewer: raw mode, mouse capture and the alternate
//! screen.

use std::io::{self, Write};

use crossterm::event::{DisableMouseCapture, EnableMouseCapture};
use crossterm::terminal::{
    self, Clear, ClearType, DisableLineWrap, EnableLineWrap, EnterAlternateScreen,
    LeaveAlternateScreen,
};
use crossterm::{cursor, execute, queue};

/// The size of the terminal, in characters.
#[derive(Clone, Copy, Default, PartialEq)]
pub(super) struct Size {
    pub(super) columns: u16,
    pub(super) lines: u16,
}

pub(super) fn size() -> io::Result<Size> {
    let (columns, lines) = terminal::size()?;
    Ok(Size { columns, lines })
}

/// The terminal in full-screen mode. Dropping this value restores the terminal's normal mode.
#[derive(Default)]
pub(super) struct Terminal {
    /// The screen's size and text at the last redraw, kept so that the next redraw can skip
    /// unchanged lines.
    size: Size,
    lines: Vec<String>,
}

impl Terminal {
    pub(super) fn take_over() -> io::Result<Self> {
        // Restore the terminal before a panic message is printed, or the message would disappear
        // along with the alternate screen.
        let print_panic = std::panic::take_hook();
        std::panic::set_hook(Box::new(move |panic| {
            restore();
            print_panic(panic);
        }));
        let terminal = Self::default();
        terminal::enable_raw_mode()?;
        execute!(io::stdout(), EnterAlternateScreen, EnableMouseCapture)?;
        execute!(io::stdout(), DisableLineWrap, cursor::Hide)?;
        Ok(terminal)
    }

    /// Redraws the lines that changed since the last call. The terminal truncates overlong lines.
    pub(super) fn show(&mut self, size: Size, lines: Vec<String>) -> io::Result<()> {
        let mut output = Vec::new();
        for (y, line) in (0..size.lines).zip(&lines) {
            if size != self.size || self.lines.get(usize::from(y)) != Some(line) {
                queue!(output, cursor::MoveTo(0, y), Clear(ClearType::CurrentLine))?;
                output.extend(line.bytes());
            }
        }
        self.size = size;
        self.lines = lines;
        io::stdout().write_all(&output)?;
        io::stdout().flush()
    }
}

impl Drop for Terminal {
    fn drop(&mut self) {
        restore();
    }
}

/// Restores the terminal's normal mode. Errors are ignored, because a terminal that has been closed
/// does not need restoring.
fn restore() {
    let _ = execute!(io::stdout(), cursor::Show, EnableLineWrap);
    let _ = execute!(io::stdout(), DisableMouseCapture, LeaveAlternateScreen);
    let _ = terminal::disable_raw_mode();
}
