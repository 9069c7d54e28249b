//! `life explain`: prints the intermediate states of an algorithm as it computes one generation.

use std::io::IsTerminal;
use std::ops::Range;

use crossterm::style::Stylize;
use life_engines::Edges;
use life_frontend::lesson::{Lesson, Marked, Method, RowByRow, Rows};

use crate::failure::Result;
use crate::input::Input;
use crate::output;

/// Show step by step how an algorithm computes one generation of a small board
#[derive(clap::Args)]
#[command(mut_arg("engines", |arg| {
    arg.value_parser(["inplace", "inplace-signed", "rowbuffer", "parallel", "bitpacked"])
        .help("Algorithm to explain [default: inplace]")
}))]
#[command(
    after_help = "If the input has no board size, it is placed on a board with a one-cell margin.

Examples:
  echo '[[0,1,0],[0,0,1],[1,1,1],[0,0,0]]' | life explain -
  life explain glider -e rowbuffer
  life explain glider -e bitpacked"
)]
pub(crate) struct Explain {
    #[command(flatten)]
    input: Input,
}

struct Explanation {
    text: String,
    is_terminal: bool,
}

impl Explain {
    pub(super) fn run(self) -> Result {
        let method: Method = self.input.one_engine()?.unwrap_or("inplace").parse()?;
        let (document, _) = self.input.read()?;
        let lesson = Lesson::new(document)?;
        let is_terminal = std::io::stdout().is_terminal();
        let mut explanation = Explanation { text: String::new(), is_terminal };
        explanation.show_board_and_counts(&lesson);
        explanation.heading(&method.idea().replace(". ", ".\n"));
        match method {
            Method::PreviousRow => explanation.show_rows(&lesson.remembered_rows()?),
            Method::Bits => {
                explanation.heading("Each `=` row shows one bit of every cell's neighbour count.");
                explanation.show_rows(&lesson.added_words()?);
            }
            Method::TwoBuffers => {
                let (bands, next) = lesson.bands()?;
                explanation.show_bands(&bands, &next);
            }
            Method::SignedMarks => explanation.show_passes(&lesson.signed_marks()?),
            _ => explanation.show_passes(&lesson.parity_marks()?),
        }
        output::print(explanation.text.trim_start())
    }
}

impl Explanation {
    fn show_board_and_counts(&mut self, lesson: &Lesson) {
        let beyond = match lesson.edges {
            Edges::Dead => "Cells off the board are dead.",
            _ => "The edges wrap around.",
        };
        self.heading(&format!("The board. 1 is alive, and 0 is dead. {beyond}"));
        self.picture(&lesson.board, None);

        let rule = lesson.rule;
        if !rule.is_life_like() {
            self.heading(&format!(
                "Under {rule}, the positions of the live neighbours matter, not just their number."
            ));
            return;
        }
        let list = |counts: Vec<u8>| match &counts[..] {
            [] => "no number".to_owned(),
            _ => counts.iter().map(u8::to_string).collect::<Vec<_>>().join(" or "),
        };
        let survival = list(rule.survival().collect());
        let birth = list(rule.birth().collect());
        self.heading(&format!(
            "The number of live neighbours of each cell. A live cell survives with {survival}, \
             and a dead cell comes alive with {birth}."
        ));
        for row in lesson.counts() {
            let counts: Vec<String> = row.iter().map(i8::to_string).collect();
            self.text += &format!("  {}\n", counts.join(" "));
        }
    }

    fn show_passes(&mut self, marks: &Marked) {
        self.heading("The board after the first pass.");
        self.picture(&marks.marked, Some(marks));
        self.text += "\n";
        for (code, meaning) in marks.legend() {
            self.text += &format!("  {}: {meaning}\n", self.cell(code, Some(marks)));
        }
        self.heading(&format!("The result. The second pass computes `{}`.", marks.decoding));
        self.picture(&marks.next, None);
    }

    fn show_rows(&mut self, steps: &RowByRow) {
        for (y, lines) in steps.rows.iter().enumerate() {
            self.heading(&format!("Row {}", y + 1));
            for line in lines {
                self.text += &format!("  {}   {}\n", self.row(&line.cells, None), line.label);
            }
        }
        self.heading("The result.");
        self.picture(&steps.next, None);
    }

    fn show_bands(&mut self, bands: &[Range<usize>], next: &Rows) {
        for (thread, band) in ('A'..).zip(bands) {
            self.heading(&format!("Thread {thread} writes this band of the new board."));
            for y in band.clone() {
                self.text += &format!("  {}   row {}\n", self.row(&next[y], None), y + 1);
            }
        }
        self.heading("The result.");
        self.picture(next, None);
    }

    fn heading(&mut self, heading: &str) {
        self.text += &format!("\n{heading}\n");
    }

    fn picture(&mut self, rows: &Rows, marks: Option<&Marked>) {
        for row in rows {
            self.text += &format!("  {}\n", self.row(row, marks));
        }
    }

    fn row(&self, row: &[i8], marks: Option<&Marked>) -> String {
        row.iter().map(|&code| self.cell(code, marks)).collect::<Vec<_>>().join(" ")
    }

    /// Formats the value of one cell. On a terminal, values are coloured, and padded so that
    /// columns stay aligned when some values are negative.
    fn cell(&self, code: i8, marks: Option<&Marked>) -> String {
        if !self.is_terminal {
            return code.to_string();
        }
        let width = marks.map_or(1, |marks| marks.dies.to_string().len());
        let text = format!("{code:>width$}");
        match marks {
            _ if !output::wants_colour() => text,
            Some(marks) if code == marks.dies => text.red().to_string(),
            Some(marks) if code == marks.is_born => text.green().to_string(),
            _ if code == 0 => text.dim().to_string(),
            _ => text.bold().to_string(),
        }
    }
}
