//! The steps of the methods that go a cell at a time: count its neighbours, and then write it.

use std::ops::Range;

use life_engines::Result;

use super::figure::live_neighbours;
use super::{Cell, Figure, Lesson, Look, Marked, Method, Outline, Row, Rows, SHIFTS, Step, naive};

#[derive(Clone, Copy, PartialEq, Eq)]
struct Place {
    x: usize,
    y: usize,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Stage {
    Start,
    CopyRow(usize),
    Count(Place),
    Write(Place),
    /// The marks are all in place.
    EndOfFirstPass,
    End,
}

/// What a method writes into each cell, and what else it holds.
struct Work<'a> {
    lesson: &'a Lesson,
    method: Method,
    written: Rows,
    /// The right result.
    next: Rows,
    marks: Option<Marked>,
    bands: Vec<Range<usize>>,
}

pub(super) fn step(lesson: &Lesson, method: Method, index: usize) -> Result<Step> {
    let work = Work::new(lesson, method)?;
    let stages = work.stages();
    let last = stages.len() - 1;
    let mut step = Step::new(method, index.min(last), last);
    let so_far = &stages[..=step.index];
    step.figures = work.figures(so_far)?;
    match stages[step.index] {
        Stage::Start => {}
        Stage::CopyRow(y) => work.tell_copy(&mut step, y),
        Stage::Count(place) => work.tell_count(&mut step, place),
        Stage::Write(place) => work.tell_write(&mut step, place),
        Stage::EndOfFirstPass => {
            step.words = "The first pass is done. Each cell tells both its old state and its new \
                          one, so a second pass can take the marks away."
                .to_owned();
            step.line = if method == Method::Marks { "%= 2" } else { "> 0 {" };
        }
        Stage::End => work.tell_end(&mut step),
    }
    if let Some(marks) = work.marks.as_ref().filter(|_| step.index < last) {
        step.key = vec![
            (Cell::new(0, Look::Old), "was dead"),
            (Cell::new(1, Look::Old), "was alive"),
            (Cell::new(marks.dies, Look::Dies), "was alive, dies"),
            (Cell::new(marks.is_born, Look::Born), "was dead, is born"),
        ];
    }
    Ok(step)
}

impl<'a> Work<'a> {
    fn new(lesson: &'a Lesson, method: Method) -> Result<Self> {
        let (bands, next) = lesson.bands()?;
        let marks = match method {
            Method::Marks => Some(lesson.parity_marks()?),
            Method::SignedMarks => Some(lesson.signed_marks()?),
            _ => None,
        };
        let written = match &marks {
            Some(marks) => marks.marked.clone(),
            None if method == Method::Naive => overwritten_naively(&lesson.board),
            None => next.clone(),
        };
        Ok(Self { lesson, method, written, next, marks, bands })
    }

    fn stages(&self) -> Vec<Stage> {
        let width = self.lesson.width();
        let row = |y| (0..width).map(move |x| Place { x, y });
        let mut places: Vec<Place> = (0..self.next.len()).flat_map(row).collect();
        if self.method == Method::TwoBuffers {
            // The threads work at the same time, so the lesson has them take turns.
            places
                .sort_by_key(|place| (place.y - self.bands[self.band_of(place.y)].start, place.x));
        }

        let mut stages = vec![Stage::Start];
        for place in places {
            if self.method == Method::PreviousRow && place.x == 0 {
                stages.push(Stage::CopyRow(place.y));
            }
            stages.extend([Stage::Count(place), Stage::Write(place)]);
            if self.is_wrong(place) {
                break;
            }
        }
        stages.extend(self.marks.is_some().then_some(Stage::EndOfFirstPass));
        stages.push(Stage::End);
        stages
    }

    fn band_of(&self, y: usize) -> usize {
        self.bands.partition_point(|band| band.end <= y)
    }

    fn is_wrong(&self, Place { x, y }: Place) -> bool {
        self.method == Method::Naive && self.written[y][x] != self.next[y][x]
    }

    fn written_cell(&self, place: Place) -> Cell {
        let value = self.written[place.y][place.x];
        let look = match &self.marks {
            Some(marks) if value == marks.dies => Look::Dies,
            Some(marks) if value == marks.is_born => Look::Born,
            // A cell that does not change is left alone.
            Some(_) => Look::Old,
            None if self.is_wrong(place) => Look::Wrong,
            None => Look::New,
        };
        Cell::new(value, look)
    }

    fn figures(&self, so_far: &[Stage]) -> Result<Vec<Figure>> {
        let stage = so_far[so_far.len() - 1];
        if stage == Stage::End {
            return Ok(self.final_figures());
        }
        let old = &self.lesson.board;
        let mut figures = if self.method == Method::TwoBuffers {
            let mut new = Figure::board("The new board", old, Look::Blank);
            for (y, row) in new.rows.iter_mut().enumerate() {
                row.label = format!("thread {}", self.thread_of(y));
            }
            vec![Figure::board("The old board", old, Look::Old), new]
        } else {
            vec![Figure::board("The board", old, Look::Old)]
        };
        let target = figures.len() - 1;
        for &stage in so_far {
            if let Stage::Write(place) = stage {
                figures[target].rows[place.y].cells[place.x] = self.written_cell(place);
            }
        }

        let y = match stage {
            Stage::CopyRow(y) | Stage::Count(Place { y, .. }) | Stage::Write(Place { y, .. }) => y,
            _ => return Ok(figures),
        };
        if self.method == Method::PreviousRow {
            let lines = &self.lesson.remembered_rows()?.rows[y];
            let above = if y == 0 { "off the board".to_owned() } else { format!("old row {y}") };
            let copies = vec![
                Row::new(format!("above: {above}"), &lines[0].cells, Look::Old),
                Row::new(format!("middle: old row {}", y + 1), &lines[1].cells, Look::Old),
            ];
            figures.push(Figure::loose_rows("The copies", copies));
        }
        match stage {
            Stage::Count(place) | Stage::Write(place) => self.outline(&mut figures, place),
            _ => {
                for cell in &mut figures[1].rows[1].cells {
                    cell.outline = Some(Outline::Computed);
                }
            }
        }
        Ok(figures)
    }

    fn thread_of(&self, y: usize) -> char {
        ['A', 'B'][self.band_of(y)]
    }

    fn final_figures(&self) -> Vec<Figure> {
        if self.method != Method::Naive {
            let before = Figure::board("What it was", &self.lesson.board, Look::Old);
            return vec![Figure::board("The board", &self.next, Look::New), before];
        }
        let mut board = Figure::board("The board", &self.written, Look::New);
        for (y, row) in board.rows.iter_mut().enumerate() {
            for (x, cell) in row.cells.iter_mut().enumerate() {
                *cell = self.written_cell(Place { x, y });
            }
        }
        vec![board, Figure::board("The right answer", &self.next, Look::New)]
    }

    /// Outlines each neighbour in the figure where the method reads it.
    fn outline(&self, figures: &mut [Figure], Place { x, y }: Place) {
        for (dx, dy, _) in SHIFTS {
            let is_in_a_copy = self.method == Method::PreviousRow && dy < 1;
            let neighbour = match is_in_a_copy {
                true => figures[1].beside(x, 1, dx, dy),
                false => figures[0].beside(x, y, dx, dy),
            };
            if let Some(cell) = neighbour {
                cell.outline = Some(Outline::Counted);
            }
        }
        for figure in figures {
            let y = if figure.is_board { y } else { 1 };
            figure.rows[y].cells[x].outline = Some(Outline::Current);
        }
    }

    /// The count that the method arrives at, which only the naive one gets wrong.
    fn count(&self, Place { x, y }: Place) -> i8 {
        if self.method != Method::Naive {
            return self.lesson.counts()[y][x];
        }
        let (earlier, later) = SHIFTS.split_at(4);
        let sum = |lesson: &Lesson, shifts: &[(i8, i8, &str)]| -> i8 {
            shifts.iter().map(|&(dx, dy, _)| lesson.shifted(y, dx, dy)[x]).sum()
        };
        sum(&self.overwritten(), earlier) + sum(self.lesson, later)
    }

    /// Names the neighbours that have changed before their turn to be counted.
    fn spoilt_neighbours(&self, Place { x, y }: Place) -> String {
        let mut names = Vec::new();
        for &(dx, dy, _) in &SHIFTS[..4] {
            let old = self.lesson.shifted(y, dx, dy)[x];
            if old != self.overwritten().shifted(y, dx, dy)[x] {
                let row = (y + 1).saturating_add_signed(dy.into());
                let column = (x + 1).saturating_add_signed(dx.into());
                names.push(format!(" row {row}, column {column} was {old}"));
            }
        }
        names.join(";") + "."
    }

    fn overwritten(&self) -> Lesson {
        Lesson { board: self.written.clone(), ..*self.lesson }
    }

    fn tell_copy(&self, step: &mut Step, y: usize) {
        let above = match y {
            0 => "Above the first row all cells are dead, so `above` is all 0.".to_owned(),
            _ => format!("The copy of row {y} has moved up to `above`."),
        };
        step.words =
            format!("Before row {} is overwritten, it is copied to `middle`. {above}", y + 1);
        step.line = "let middle";
    }

    fn tell_count(&self, step: &mut Step, place: Place) {
        let Place { x, y } = place;
        let count = self.count(place);
        let state = if self.lesson.board[y][x] == 1 { "alive" } else { "dead" };
        let cell =
            format!("Row {}, column {} is {state}, with {}.", y + 1, x + 1, live_neighbours(count));
        let true_count = self.lesson.counts()[y][x];
        let counted = step.figures[0].rows.iter().flat_map(|row| &row.cells);
        let counted: Vec<&Cell> =
            counted.filter(|cell| cell.outline == Some(Outline::Counted)).collect();
        let mark = |look| counted.iter().find(|cell| cell.look == look).map(|cell| cell.value);

        let mut remark = String::new();
        match self.method {
            Method::Naive if count != true_count => {
                remark =
                    format!(" But it really had {true_count}:{}", self.spoilt_neighbours(place));
            }
            Method::PreviousRow => {
                remark = " This row and the one above are read in the copies.".to_owned();
            }
            Method::TwoBuffers => {
                remark = format!(
                    " Thread {} counts them in the old board, which nobody writes.",
                    self.thread_of(y)
                );
            }
            _ => {
                if let Some(mark) = mark(Look::Dies) {
                    remark += &format!(" A {mark} was alive, so it counts.");
                }
                if let Some(mark) = mark(Look::Born) {
                    remark += &format!(" A {mark} was dead, so it does not count.");
                }
            }
        }
        step.words = cell + &remark;
        step.line = match self.method {
            Method::Marks | Method::SignedMarks => "let was_alive",
            _ => "neighbours +=",
        };
    }

    fn tell_write(&self, step: &mut Step, place: Place) {
        let was_alive = self.lesson.board[place.y][place.x] == 1;
        let Cell { value, look, .. } = self.written_cell(place);
        let is_alive = look == Look::Born || value == 1;
        let fate = match (was_alive, is_alive) {
            (true, true) => "stays alive",
            (true, false) => "dies",
            (false, true) => "is born",
            (false, false) => "stays dead",
        };
        let writing = match look {
            Look::Dies | Look::Born => format!("It is marked {value}."),
            Look::Old => format!("It keeps its {value}."),
            Look::Wrong => {
                step.key.push((Cell::new(value, Look::Wrong), "wrong"));
                format!(
                    "This is the first wrong cell: it should be {}, but a neighbour was overwritten \
                     too early.",
                    1 - value
                )
            }
            _ if self.method == Method::TwoBuffers => {
                format!(
                    "Thread {} puts {value} in its own band of the new board.",
                    self.thread_of(place.y)
                )
            }
            _ => format!("The cell is overwritten with {value}."),
        };
        step.words = format!("With {}, it {fate}. {writing}", live_neighbours(self.count(place)));
        step.line = match (self.method, look) {
            (Method::Marks, Look::Dies) | (Method::SignedMarks, Look::Born) => "] = 2;",
            (Method::Marks, Look::Born) => "] = 3;",
            (Method::SignedMarks, Look::Dies) => "] = -1;",
            (_, Look::Old) if was_alive => "if board[row][column] == 1",
            (_, Look::Old) => "if board[row][column] == 0",
            (Method::TwoBuffers, _) if is_alive => "new_row[column] = 1",
            (Method::TwoBuffers, _) => "if neighbours == 3",
            _ => "= if lives",
        };
    }

    fn tell_end(&self, step: &mut Step) {
        let cells = step.figures[0].rows.iter().flat_map(|row| &row.cells);
        let wrong = cells.filter(|cell| cell.look == Look::Wrong).count();
        let result = match (&self.marks, self.method) {
            (Some(marks), _) => {
                format!(
                    "The second pass turns each {} into 0 and each {} into 1, by `{}`.",
                    marks.dies, marks.is_born, marks.decoding
                )
            }
            (None, Method::Naive) if wrong == 0 => "On this board it is right, by luck.".to_owned(),
            (None, Method::Naive) => {
                step.key.push((Cell::new(1, Look::Wrong), "wrong"));
                let cells = if wrong == 1 { "cell" } else { "cells" };
                format!("Going on like this leaves {wrong} wrong {cells}.")
            }
            (None, Method::TwoBuffers) => {
                "The new board takes the place of the old one.".to_owned()
            }
            (None, _) => "This is the next generation.".to_owned(),
        };
        step.words = format!("{result} {}", self.method.moral());
        step.line = match self.method {
            Method::Marks => "%= 2",
            Method::SignedMarks => "> 0 {",
            Method::TwoBuffers => "*board = new",
            Method::PreviousRow => "above = middle",
            _ => "neighbours +=",
        };
    }
}

fn overwritten_naively(board: &Rows) -> Rows {
    let mut wide = board.iter().map(|row| row.iter().map(|&cell| cell.into()).collect()).collect();
    naive::game_of_life(&mut wide);
    wide.iter().map(|row| row.iter().map(|&cell| cell as i8).collect()).collect()
}
