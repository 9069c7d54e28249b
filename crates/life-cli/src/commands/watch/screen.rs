//! Draws the cells, two to a character, above a status line and a key guide.

use life_engines::{Point, Topology};
use ratatui::Frame;
use ratatui::layout::{Constraint, Layout, Rect, Size};
use ratatui::style::{Color, Style, Stylize};
use ratatui::text::Line;

use super::Viewer;
use super::worker::Shot;

const KEYS: &str =
    "space pause  n step  b back  +- speed  ←↑↓→ pan  io zoom  f fit  s save  q quit";

/// The pixels that a terminal of this size has for cells.
pub(super) fn pixels(size: Size) -> (usize, usize) {
    (size.width.into(), 2 * usize::from(size.height.saturating_sub(2)))
}

pub(super) fn draw(frame: &mut Frame<'_>, viewer: &Viewer) {
    let rows = [Constraint::Fill(1), Constraint::Length(1), Constraint::Length(1)];
    let [cells, status, guide] = Layout::vertical(rows).areas(frame.area());
    if let Some(shot) = &viewer.shot {
        draw_cells(frame, cells, shot, viewer.topology);
        frame.render_widget(Line::from(status_line(viewer, shot)).reversed(), status);
    }
    let help = if viewer.message.is_empty() {
        Line::from(KEYS).dim()
    } else {
        Line::from(&*viewer.message).bold()
    };
    frame.render_widget(help, guide);
}

fn draw_cells(frame: &mut Frame<'_>, area: Rect, shot: &Shot, topology: Topology) {
    let has_colour = std::env::var_os("NO_COLOR").is_none_or(|value| value.is_empty());
    let live_style = if has_colour { Style::new().fg(Color::Green) } else { Style::new() };
    let bit = |pixel: usize| pixel / shot.view.magnify;
    let is_off_board = |x: usize, y: usize| {
        let square = Point::new(shot.view.origin.x + x as i64, shot.view.origin.y + y as i64);
        life_engines::Rect::spanning(square, square)
            .unzoomed(shot.view.zoom)
            .intersection(topology.extent())
            .is_none()
    };
    for position in area.positions() {
        let (x, y) = (bit(position.x.into()), 2 * usize::from(position.y));
        let (symbol, style) = match (shot.cells.get(x, bit(y)), shot.cells.get(x, bit(y + 1))) {
            (true, true) => ('█', live_style),
            (true, false) => ('▀', live_style),
            (false, true) => ('▄', live_style),
            _ if is_off_board(x, bit(y)) && is_off_board(x, bit(y + 1)) => {
                ('·', Style::new().dim())
            }
            _ => continue,
        };
        frame.buffer_mut()[position].set_char(symbol).set_style(style);
    }
}

fn status_line(viewer: &Viewer, shot: &Shot) -> String {
    let state = match viewer.target {
        _ if viewer.is_running => "running",
        Some(_) => "working",
        None => "paused",
    };
    let speed = match viewer.stride() {
        1 => format!("{}/s", viewer.frame_rate()),
        stride => format!("step 2^{}", stride.ilog2()),
    };
    let scale = match shot.view.zoom {
        0 => format!("{}:1", shot.view.magnify),
        zoom @ ..=12 => format!("1:{}", 1 << zoom),
        zoom => format!("1:2^{zoom}"),
    };
    let generation = viewer.first_generation + shot.generation;
    format!(
        " {state}  gen {generation}  pop {}  {speed}  zoom {scale}  {}  {}",
        shot.population, shot.engine, viewer.title
    )
}
