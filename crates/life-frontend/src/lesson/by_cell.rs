//! Step-by-step lessons for the solution methods that process one cell at a time, by counting its
//! neighbours and then writing its new state.
//!
//! To produce a step of a lesson, the method is replayed from the start, directly on the grids of
//! cells that are displayed. Neighbours are counted from the same cells that are highlighted on the
//! screen, so the text cannot disagree with the picture.

use life_engines::Result;

use super::figure::{fate, live_neighbours};
use super::{Cell, Figure, Lesson, Look, Marked, Method, Outline, Row, Rows, SHIFTS, Step};

#[derive(Clone, Copy, PartialEq, Eq)]
struct Position {
    x: usize,
    y: usize,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Stage {
    Start,
    CopyBoard,
    CopyRow(usize),
    CreateRow(usize),
    Count(Position),
    Write(Position),
    /// The second pass over the given row. In-place methods first mark each changed cell with a
    /// temporary value, such as 2, and this pass replaces those values with 0 or 1.
    RemoveMarks(usize),
    End,
}

struct Replay<'a> {
    lesson: &'a Lesson,
    method: Method,
    /// The correct next generation.
    expected: Rows,
    marks: Option<Marked>,
    /// The grids that the student sees: first the board, then any extra storage that `method` uses,
    /// such as a copy of the board.
    figures: Vec<Figure>,
}

pub(super) fn step(lesson: &Lesson, method: Method, index: usize) -> Result<Step> {
    let mut replay = Replay::new(lesson, method)?;
    let stages = replay.stages();
    let last = stages.len() - 1;
    let mut step = Step::new(method, index.min(last), last);
    for &stage in &stages[..step.index] {
        replay.apply(stage);
    }

    let stage = stages[step.index];
    replay.describe(stage, &mut step);
    replay.apply(stage);
    replay.outline(stage);
    if let Some(marks) = replay.marks.as_ref().filter(|_| stage != Stage::End) {
        step.key = vec![
            (Cell::new(0, Look::Old), "was dead"),
            (Cell::new(1, Look::Old), "was alive"),
            (Cell::new(marks.dies, Look::Dies), "was alive, dies"),
            (Cell::new(marks.is_born, Look::Born), "was dead, is born"),
        ];
        if matches!(stage, Stage::RemoveMarks(_)) {
            step.key.push((Cell::new(0, Look::New), "finished"));
        }
    }
    if replay.wrong_cells() > 0 {
        step.key.push((Cell::new(1, Look::Wrong), "wrong"));
    }
    step.figures = replay.figures;
    Ok(step)
}

impl<'a> Replay<'a> {
    fn new(lesson: &'a Lesson, method: Method) -> Result<Self> {
        let marks = match method {
            Method::Marks => Some(lesson.parity_marks()?),
            Method::SignedMarks => Some(lesson.signed_marks()?),
            _ => None,
        };
        let figures = match method {
            Method::TwoBuffers => vec![
                Figure::board("The old board", &lesson.board, Look::Old),
                Figure::board("The new board", &lesson.board, Look::Blank),
            ],
            _ => vec![Figure::board("The board", &lesson.board, Look::Old)],
        };
        Ok(Self { lesson, method, expected: lesson.parity_marks()?.next, marks, figures })
    }

    fn positions(&self) -> impl Iterator<Item = Position> + use<> {
        let width = self.lesson.width();
        (0..self.expected.len()).flat_map(move |y| (0..width).map(move |x| Position { x, y }))
    }

    fn stages(&self) -> Vec<Stage> {
        let mut stages = vec![Stage::Start];
        if self.method == Method::Copy {
            stages.push(Stage::CopyBoard);
        }
        let last_position = self.first_wrong_position();
        for position in self.positions() {
            match (self.method, position.x) {
                (Method::PreviousRow, 0) => stages.push(Stage::CopyRow(position.y)),
                (Method::TwoBuffers, 0) => stages.push(Stage::CreateRow(position.y)),
                _ => {}
            }
            stages.extend([Stage::Count(position), Stage::Write(position)]);
            if Some(position) == last_position {
                break;
            }
        }
        if self.marks.is_some() {
            stages.extend((0..self.expected.len()).map(Stage::RemoveMarks));
        }
        stages.push(Stage::End);
        stages
    }

    /// Returns a new replay in which the naive method has processed the whole board. That method
    /// overwrites each cell immediately, so it can get later cells wrong.
    fn finished_naively(&self) -> Self {
        let mut replay = Self {
            lesson: self.lesson,
            method: Method::Naive,
            expected: self.expected.clone(),
            marks: None,
            figures: vec![Figure::board("The board", &self.lesson.board, Look::Old)],
        };
        self.positions().for_each(|position| replay.apply(Stage::Write(position)));
        replay
    }

    /// Returns the position of the first cell that `Method::Naive` gets wrong by overwriting a
    /// neighbour too early. The lesson for that method stops at this cell. Returns `None` for the
    /// other methods, or if no cell is wrong.
    fn first_wrong_position(&self) -> Option<Position> {
        if self.method != Method::Naive {
            return None;
        }
        let board = &self.finished_naively().figures[0];
        self.positions().find(|&Position { x, y }| board.rows[y].cells[x].look == Look::Wrong)
    }

    fn wrong_cells(&self) -> usize {
        let cells = self.figures[0].rows.iter().flat_map(|row| &row.cells);
        cells.filter(|cell| cell.look == Look::Wrong).count()
    }

    /// Returns the neighbour at offset (`dx`, `dy`) from the given position, or `None` if it is
    /// outside the board. The cell comes from the displayed grid that `self.method` reads: either
    /// the board or a saved copy.
    fn neighbour(&mut self, Position { x, y }: Position, dx: i8, dy: i8) -> Option<&mut Cell> {
        match self.method {
            Method::Copy => self.figures[1].beside(x, y, dx, dy),
            Method::PreviousRow if dy < 1 => self.figures[1].beside(x, 1, dx, dy),
            _ => self.figures[0].beside(x, y, dx, dy),
        }
    }

    fn neighbours(&mut self, position: Position) -> Vec<Cell> {
        let cell = |&(dx, dy, _): &(i8, i8, &str)| self.neighbour(position, dx, dy).cloned();
        SHIFTS.iter().filter_map(cell).collect()
    }

    /// Returns the number of live neighbours that `self.method` finds for the cell at `position`.
    /// Only `Method::Naive` can get this wrong, because it reads neighbours that it has already
    /// overwritten.
    fn count(&mut self, position: Position) -> i8 {
        let is_live = |cell: &&Cell| cell.value == 1 || cell.look == Look::Dies;
        self.neighbours(position).iter().filter(is_live).count() as i8
    }

    fn was_alive(&self, Position { x, y }: Position) -> bool {
        self.lesson.board[y][x] == 1
    }

    /// Returns the value and display style that the cell at `position` has once `self.method` has
    /// written its new state.
    fn written(&mut self, position: Position) -> Cell {
        let count = self.count(position);
        let was_alive = self.was_alive(position);
        let lives = count == 3 || (count == 2 && was_alive);
        let value = i8::from(lives);
        match &self.marks {
            Some(marks) if was_alive && !lives => Cell::new(marks.dies, Look::Dies),
            Some(marks) if !was_alive && lives => Cell::new(marks.is_born, Look::Born),
            Some(_) => Cell::new(value, Look::Old),
            None if value != self.expected[position.y][position.x] => Cell::new(value, Look::Wrong),
            None => Cell::new(value, Look::New),
        }
    }

    /// Updates the displayed grids in `figures` to show the changes that the example solution makes
    /// to its variables during `stage`.
    fn apply(&mut self, stage: Stage) {
        let old = &self.lesson.board;
        let dead_row = || vec![0; self.lesson.width()];
        match stage {
            Stage::Start | Stage::Count(_) => {}
            Stage::CopyBoard => self.figures.push(Figure::board("The copy: old", old, Look::Old)),
            Stage::CopyRow(y) => {
                let above = match y {
                    0 => Row::new("above: off the board", &dead_row(), Look::Old),
                    _ => Row::new(format!("above: old row {y}"), &old[y - 1], Look::Old),
                };
                let middle = Row::new(format!("middle: old row {}", y + 1), &old[y], Look::Old);
                self.figures.truncate(1);
                self.figures.push(Figure::loose_rows("The copies", vec![above, middle]));
            }
            Stage::CreateRow(y) => self.figures[1].set_row(y, &dead_row(), Look::New),
            Stage::Write(position) => {
                let target = usize::from(self.method == Method::TwoBuffers);
                self.figures[target].rows[position.y].cells[position.x] = self.written(position);
            }
            Stage::RemoveMarks(y) => self.figures[0].set_row(y, &self.expected[y], Look::New),
            Stage::End if self.method == Method::Naive => {
                self.figures = self.finished_naively().figures;
                self.figures.push(Figure::board("The right answer", &self.expected, Look::New));
            }
            Stage::End => {
                let board = Figure::board("The board", &self.expected, Look::New);
                self.figures = vec![board, Figure::board("Before", old, Look::Old)];
            }
        }
    }

    fn outline(&mut self, stage: Stage) {
        match stage {
            Stage::Count(position) | Stage::Write(position) => {
                for (dx, dy, _) in SHIFTS {
                    if let Some(cell) = self.neighbour(position, dx, dy) {
                        cell.outline = Some(Outline::Counted);
                    }
                }
                for figure in &mut self.figures {
                    let y = if figure.is_board { position.y } else { 1 };
                    figure.rows[y].cells[position.x].outline = Some(Outline::Current);
                }
            }
            Stage::CopyRow(_) => self.figures[1].rows[1].outline_as_computed(),
            Stage::CreateRow(y) => self.figures[1].rows[y].outline_as_computed(),
            Stage::RemoveMarks(y) => self.figures[0].rows[y].outline_as_computed(),
            Stage::Start | Stage::CopyBoard | Stage::End => {}
        }
    }

    /// Fills in `step` with the text that explains `stage`, and with the lines of the example
    /// solution to highlight. Call this before `self.apply(stage)`, because the text is based on
    /// the cells as they are before the stage.
    fn describe(&mut self, stage: Stage, step: &mut Step) {
        match stage {
            Stage::Start => {}
            Stage::CopyBoard => {
                step.words = "Every row of the board is copied into `old`.".to_owned();
                step.lines = vec!["old = "];
            }
            Stage::CopyRow(0) => {
                step.words = "Before row 1 is overwritten, it is copied to `middle`. Above the \
                              first row all cells are dead, so `above` starts as all 0."
                    .to_owned();
                step.lines = vec!["middle = "];
            }
            Stage::CopyRow(y) => {
                step.words = format!(
                    "The copy of row {y} becomes `above`. Before row {} is overwritten, it is \
                     copied to `middle`.",
                    y + 1
                );
                step.lines = vec!["middle = ", "above = middle"];
            }
            Stage::CreateRow(y) => {
                step.words = format!("Row {} of the new board, `result`, starts as all 0.", y + 1);
                step.lines = vec!["result = "];
            }
            Stage::Count(position) => {
                step.words = self.count_text(position);
                step.lines = self.count_lines(position);
            }
            Stage::Write(position) => {
                step.words = self.write_text(position);
                step.lines = self.write_lines(position);
            }
            Stage::RemoveMarks(y) => {
                step.words = self.second_pass_text(y);
                step.lines = vec![if self.method == Method::Marks { "%= 2" } else { "> 0" }];
            }
            Stage::End => {
                step.words = format!("{} {}", self.result_text(), self.method.conclusion());
                step.lines.extend((self.method == Method::TwoBuffers).then_some("= updated"));
            }
        }
    }

    fn count_text(&mut self, position: Position) -> String {
        let Position { x, y } = position;
        let count = self.count(position);
        let state = if self.was_alive(position) { "alive" } else { "dead" };
        let mut text =
            format!("Row {}, column {} is {state}, with {}.", y + 1, x + 1, live_neighbours(count));

        let true_count = self.lesson.counts()[y][x];
        let neighbours = self.neighbours(position);
        let mark = |look| neighbours.iter().find(|cell| cell.look == look).map(|cell| cell.value);
        match self.method {
            Method::Naive if count != true_count => {
                let changed = self.changed_neighbours(position).join("; ");
                text += &format!(" The correct count is {true_count}, because {changed}.");
            }
            Method::Copy => text += " Neighbours are read from the copy.",
            Method::PreviousRow => text += " This row and the one above are read from copies.",
            Method::TwoBuffers => text += " Neighbours are read from the old board.",
            _ => {}
        }
        if let Some(mark) = mark(Look::Dies) {
            text += &format!(" A neighbour marked {mark} was alive, so it counts.");
        }
        if let Some(mark) = mark(Look::Born) {
            text += &format!(" A neighbour marked {mark} was dead, so it does not count.");
        }
        text
    }

    /// Lists the neighbours of `position` that the naive method has already changed. Each entry
    /// gives one neighbour's old value, as in "row 1, column 2 was 0".
    fn changed_neighbours(&mut self, position: Position) -> Vec<String> {
        let mut descriptions = Vec::new();
        for (dx, dy, _) in SHIFTS {
            let old = self.lesson.shifted(position.y, dx, dy)[position.x];
            if self.neighbour(position, dx, dy).is_some_and(|cell| cell.value != old) {
                let row = (position.y + 1).saturating_add_signed(dy.into());
                let column = (position.x + 1).saturating_add_signed(dx.into());
                descriptions.push(format!("row {row}, column {column} was {old}"));
            }
        }
        descriptions
    }

    fn count_lines(&mut self, position: Position) -> Vec<&'static str> {
        let has_neighbours = !self.neighbours(position).is_empty();
        // Each pair holds a fragment of a line in the example solution, and whether that line runs
        // for this cell. Only the lines that run are highlighted.
        let guarded = match self.method {
            Method::Marks | Method::SignedMarks => {
                vec![("board[r][c]", true), ("neighbours += 1", self.count(position) > 0)]
            }
            Method::PreviousRow => vec![
                ("+= above[c]", true),
                ("+= middle[c]", self.lesson.width() > 1),
                ("+= board[row + 1][c]", position.y + 1 < self.expected.len()),
            ],
            _ => vec![("neighbours += ", has_neighbours), ("neighbours = 0", !has_neighbours)],
        };
        guarded.into_iter().filter_map(|(line, runs)| runs.then_some(line)).collect()
    }

    fn write_text(&mut self, position: Position) -> String {
        let Cell { value, look, .. } = self.written(position);
        let effect = match (look, self.method, value) {
            (Look::Dies | Look::Born, ..) => format!("It is marked {value}."),
            (Look::Old, ..) => format!("Nothing is written, so it stays {value}."),
            (Look::Wrong, ..) => format!(
                "This is the first wrong cell: it should be {}, but a neighbour was overwritten \
                 too early.",
                1 - value
            ),
            (_, Method::TwoBuffers, 0) => "Nothing is written: the new cell is already 0.".into(),
            (_, Method::TwoBuffers, _) => "The new cell is set to 1.".into(),
            _ => format!("The cell is overwritten with {value}."),
        };
        let count = self.count(position);
        let fate = fate(self.was_alive(position), count);
        format!("With {}, it {fate}. {effect}", live_neighbours(count))
    }

    fn write_lines(&mut self, position: Position) -> Vec<&'static str> {
        let Cell { value, look, .. } = self.written(position);
        match (look, self.method, value) {
            (Look::Dies | Look::Born, _, -1) => vec!["] = -1"],
            (Look::Dies | Look::Born, _, 2) => vec!["] = 2"],
            (Look::Dies | Look::Born, ..) => vec!["] = 3"],
            // The example solution writes nothing for an unchanged cell, so highlight its two `if`
            // conditions, which are both false.
            (Look::Old, ..) => vec!["neighbours != 2", "board[row][column] == 0"],
            (_, Method::TwoBuffers, 0) => vec!["neighbours == 3"],
            (_, Method::TwoBuffers, _) => vec!["result[column] = 1"],
            _ => vec!["lives = ", "board[row][column] = "],
        }
    }

    fn second_pass_text(&self, y: usize) -> String {
        let mut equations: Vec<String> = Vec::new();
        for (cell, new) in self.figures[0].rows[y].cells.iter().zip(&self.expected[y]) {
            let equation = match self.method {
                Method::Marks => format!("`{} % 2` is {new}", cell.value),
                _ if *new == 1 => format!("{} is positive and becomes 1", cell.value),
                _ => format!("{} is not positive and becomes 0", cell.value),
            };
            if !equations.contains(&equation) {
                equations.push(equation);
            }
        }
        let introduction = match y {
            0 => "All neighbours have been counted. A second pass now writes the new states.",
            _ => "The second pass continues.",
        };
        format!("{introduction} In row {}: {}.", y + 1, equations.join("; "))
    }

    fn result_text(&self) -> String {
        match self.method {
            Method::Naive => match self.finished_naively().wrong_cells() {
                0 => "On this board, the method happens to give the right result.".to_owned(),
                1 => "Finishing the board this way leaves 1 wrong cell.".to_owned(),
                wrong => format!("Finishing the board this way leaves {wrong} wrong cells."),
            },
            Method::TwoBuffers => "The new rows are put into the caller's board.".to_owned(),
            _ => "This is the next generation.".to_owned(),
        }
    }
}
