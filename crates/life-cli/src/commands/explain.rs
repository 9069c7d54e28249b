//! Shows one generation of a small board as an algorithm sees it.

use std::io::IsTerminal;

use crossterm::style::Stylize;
use life_engines::io::Document;
use life_engines::{Edges, Grid, Point, Rule, Topology, check, inplace, rowbuffer};

use crate::failure::{Failure, Result};
use crate::input::Input;
use crate::output;

/// With its widest marks, such a row still fits a terminal of 100 columns.
const MAX_SIDE: u64 = 32;

/// Show one generation of a small board, as the algorithm sees it
#[derive(clap::Args)]
#[command(mut_arg("engines", |arg| {
    arg.value_parser(["inplace", "inplace-signed", "rowbuffer"])
        .help("The algorithm [default: inplace]")
}))]
#[command(after_help = "A pattern with no board of its own gets one, with a margin of one cell.

Examples:
  echo '[[0,1,0],[0,0,1],[1,1,1],[0,0,0]]' | life explain -
  life explain glider -e rowbuffer")]
pub(crate) struct Explain {
    #[command(flatten)]
    input: Input,
}

type Rows = Vec<Vec<i8>>;

struct Explanation {
    board: Rows,
    rule: Rule,
    edges: Edges,
    text: String,
    is_terminal: bool,
}

/// The two marks of an encoding, and the last pass that removes them.
struct Marks {
    dies: i8,
    is_born: i8,
    decoding: &'static str,
}

const PARITY: Marks = Marks { dies: 2, is_born: 3, decoding: "cell % 2" };
const SIGNED: Marks = Marks { dies: -1, is_born: 2, decoding: "cell > 0" };

impl Explain {
    pub(super) fn run(self) -> Result {
        let engine = self.input.one_engine()?.unwrap_or("inplace");
        let (document, _) = self.input.read()?;
        let mut explanation = Explanation::new(on_a_board(document)?)?;
        explanation.show_board_and_counts();
        let mut marked = explanation.board.clone();
        let mut next = explanation.board.clone();
        match engine {
            "rowbuffer" => explanation.show_remembered_rows()?,
            "inplace-signed" => {
                inplace::first_pass_signed(&mut marked, explanation.rule, explanation.edges)?;
                inplace::step_signed_with(&mut next, explanation.rule, explanation.edges)?;
                explanation.show_passes(&marked, &next, &SIGNED);
            }
            _ => {
                inplace::first_pass(&mut marked, explanation.rule, explanation.edges)?;
                inplace::step_with(&mut next, explanation.rule, explanation.edges)?;
                explanation.show_passes(&marked, &next, &PARITY);
            }
        }
        output::print(explanation.text.trim_start())
    }
}

fn on_a_board(document: Document) -> Result<Document> {
    let topology = document.config().topology();
    let (width, height) = match (topology, document.pattern().bounds()) {
        (Topology::Plane, Some(live)) => (live.width() + 2, live.height() + 2),
        (Topology::Plane, None) => (3, 3),
        _ => (topology.extent().width(), topology.extent().height()),
    };
    if width.max(height) > MAX_SIDE {
        return Err(Failure::error(format_args!(
            "the board has {height} rows and {width} columns, which is too large to read; \
             the limit is {MAX_SIDE}x{MAX_SIDE}"
        )));
    }
    if topology != Topology::Plane {
        return Ok(document);
    }
    let (width, height) = (width as usize, height as usize);
    Ok(document.placed_on(Topology::Board { width, height, edges: Edges::Dead })?)
}

impl Explanation {
    fn new(document: Document) -> Result<Self> {
        let config = document.config();
        let (width, height, edges) = check::board(&config)?;
        let mut cells = Grid::new(width, height)?;
        document.pattern().read(Point::ORIGIN, &mut cells);
        Ok(Self {
            board: cells.to_rows(),
            rule: config.rule(),
            edges,
            text: String::new(),
            is_terminal: std::io::stdout().is_terminal(),
        })
    }

    fn show_board_and_counts(&mut self) {
        let beyond = match self.edges {
            Edges::Dead => "Cells off the board are dead.",
            _ => "The edges wrap around.",
        };
        self.heading(&format!("The board. 1 is alive, and 0 is dead. {beyond}"));
        self.picture(&self.board.clone(), None);

        let rule = self.rule;
        if !rule.is_life_like() {
            self.heading(&format!(
                "Under {rule}, it matters where the live neighbours are, and not only how many."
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
            "The live neighbours of each cell. A live cell stays with {survival}, \
             and a dead one is born with {birth}."
        ));
        for y in 0..self.board.len() {
            let counts: Vec<String> =
                (0..self.board[y].len()).map(|x| self.neighbours(x, y).to_string()).collect();
            self.text += &format!("  {}\n", counts.join(" "));
        }
    }

    fn neighbours(&self, x: usize, y: usize) -> i8 {
        let around = |at, len| [self.edges.before(at, len), Some(at), self.edges.after(at, len)];
        let mut count = -self.board[y][x];
        for row in around(y, self.board.len()).into_iter().flatten() {
            for column in around(x, self.board[y].len()).into_iter().flatten() {
                count += self.board[row][column];
            }
        }
        count
    }

    fn show_passes(&mut self, marked: &Rows, next: &Rows, marks: &Marks) {
        self.heading("The first pass marks each change. A mark still tells the old state.");
        self.picture(marked, Some(marks));
        self.text += "\n";
        for (code, meaning) in [
            (0, "stays dead"),
            (1, "stays alive"),
            (marks.dies, "was alive, and dies"),
            (marks.is_born, "was dead, and is born"),
        ] {
            self.text += &format!("  {}: {meaning}\n", self.cell(code, Some(marks)));
        }
        self.heading(&format!("The result. The second pass takes `{}`.", marks.decoding));
        self.picture(next, None);
    }

    fn show_remembered_rows(&mut self) -> Result {
        let mut next = self.board.clone();
        let mut remembered: Vec<[Vec<i8>; 2]> = Vec::new();
        rowbuffer::step_watched(&mut next, self.rule, self.edges, |_, above, middle| {
            remembered
                .push([above, middle].map(|row| row.iter().map(|&cell| cell as i8).collect()));
        })?;

        let height = self.board.len();
        let dead_row = vec![0; self.board[0].len()];
        for (y, [above, middle]) in remembered.iter().enumerate() {
            let (below, from) = match self.edges.after(y, height) {
                None => (dead_row.clone(), "off the board"),
                Some(0) => (self.board[0].clone(), "the first row, remembered"),
                Some(below) => (self.board[below].clone(), "still in the board"),
            };
            let is_off_board = self.edges.before(y, height).is_none();
            self.heading(&format!("Row {y}"));
            self.labelled(
                above,
                if is_off_board { "above: off the board" } else { "above: remembered" },
            );
            self.labelled(middle, "this row: remembered");
            self.labelled(&below, &format!("below: {from}"));
            self.labelled(&next[y], &format!("-> written over row {y}"));
        }
        self.heading("The result.");
        self.picture(&next, None);
        Ok(())
    }

    fn heading(&mut self, heading: &str) {
        self.text += &format!("\n{heading}\n");
    }

    fn picture(&mut self, rows: &Rows, marks: Option<&Marks>) {
        for row in rows {
            self.text += &format!("  {}\n", self.row(row, marks));
        }
    }

    fn labelled(&mut self, row: &[i8], label: &str) {
        self.text += &format!("  {}   {label}\n", self.row(row, None));
    }

    fn row(&self, row: &[i8], marks: Option<&Marks>) -> String {
        row.iter().map(|&code| self.cell(code, marks)).collect::<Vec<_>>().join(" ")
    }

    /// On a terminal the cells have colours, and line up under a minus sign.
    fn cell(&self, code: i8, marks: Option<&Marks>) -> String {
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
