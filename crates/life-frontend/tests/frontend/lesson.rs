//! Tests that the text, figures and results of each lesson agree with one another.

use life_engines::{Edges, Rule, Soup};
use life_frontend::lesson::{Cell, Lesson, Look, Method, Outline, Rows, Step};

fn lessons() -> impl Iterator<Item = Lesson> {
    let sizes = [(1, 1), (5, 1), (1, 4), (2, 2), (3, 4), (6, 5), (4, 7)];
    sizes.into_iter().flat_map(|(width, height)| {
        (0..4).map(move |seed| {
            let board = Soup::new(width, height).with_seed(seed).grid().unwrap().to_rows();
            Lesson { board, rule: Rule::LIFE, edges: Edges::Dead }
        })
    })
}

fn steps(lesson: &Lesson, method: Method) -> Vec<Step> {
    let last = lesson.step(method, 0).unwrap().last;
    (0..=last).map(|index| lesson.step(method, index).unwrap()).collect()
}

fn cells(step: &Step) -> impl Iterator<Item = &Cell> {
    step.figures.iter().flat_map(|figure| &figure.rows).flat_map(|row| &row.cells)
}

/// Returns the column and row of the cell that a step outlines as the current cell.
fn current_position(step: &Step) -> (usize, usize) {
    let boards = step.figures.iter().filter(|figure| figure.is_board);
    let mut rows = boards.flat_map(|figure| figure.rows.iter().enumerate());
    let is_current = |cell: &Cell| cell.outline == Some(Outline::Current);
    rows.find_map(|(y, row)| Some((row.cells.iter().position(is_current)?, y))).unwrap()
}

fn count_in(words: &str) -> Option<usize> {
    let (before, _) = words.split_once(" live neighbour")?;
    before.rsplit(' ').next()?.parse().ok()
}

#[test]
fn the_outlined_cells_give_the_number_in_the_sentence() {
    for method in Method::ALL {
        let mut checked = 0;
        for lesson in lessons() {
            for step in &steps(&lesson, method)[1..] {
                let Some(count) = count_in(&step.words) else { continue };
                let counted: Vec<&Cell> =
                    cells(step).filter(|cell| cell.outline == Some(Outline::Counted)).collect();
                let is_live = |cell: &&&Cell| cell.value == 1 || cell.look == Look::Dies;
                assert_eq!(counted.iter().filter(is_live).count(), count, "{step:#?}");
                let reads_a_new_cell = counted.iter().any(|cell| cell.look == Look::New);
                assert!(method == Method::Naive || !reads_a_new_cell, "{step:#?}");
                checked += 1;
            }
        }
        assert!(checked > 100, "{method:?} has only {checked} counts");
    }
}

#[test]
fn the_named_rule_matches_the_count_and_the_cell() {
    let rules = [
        ("underpopulation", 1, 0..=1),
        ("survives", 1, 2..=3),
        ("overpopulation", 1, 4..=8),
        ("is born by reproduction", 0, 3..=3),
    ];
    for method in Method::ALL {
        for (name, old_state, counts) in &rules {
            let mut checked = 0;
            for lesson in lessons() {
                for step in steps(&lesson, method).iter().filter(|step| step.words.contains(name)) {
                    let (x, y) = current_position(step);
                    assert_eq!(lesson.board[y][x], *old_state, "{step:#?}");
                    assert!(counts.contains(&count_in(&step.words).unwrap()), "{step:#?}");
                    checked += 1;
                }
            }
            assert!(checked > 0, "{method:?} never says {name:?}");
        }
    }
}

#[test]
fn the_second_pass_shows_true_equations_for_its_row() {
    for lesson in lessons() {
        let marked = lesson.parity_marks().unwrap().marked;
        let steps = steps(&lesson, Method::Marks);
        let second_pass: Vec<&Step> = steps.iter().filter(|step| step.lines == ["%= 2"]).collect();
        assert_eq!(second_pass.len(), marked.len());
        for (step, row) in second_pass.iter().zip(&marked) {
            for mark in 0..4 {
                let equation = format!("`{mark} % 2` is {}", mark % 2);
                assert_eq!(step.words.contains(&equation), row.contains(&mark), "{}", step.words);
            }
        }
    }
}

#[test]
fn in_every_step_of_bits_the_digits_agree_with_the_counts() {
    let mut checked = 0;
    for lesson in lessons() {
        for step in steps(&lesson, Method::Bits) {
            let Some(variables) = step.figures.get(2) else { continue };
            let Some(counts) = variables.rows.iter().find(|row| row.label.contains("count")) else {
                continue;
            };
            let (followed_column, y) = current_position(&step);
            if let Some(count) = count_in(&step.words) {
                assert_eq!(counts.cells[followed_column].value as usize, count, "{step:#?}");
            }
            for (x, count) in counts.cells.iter().map(|cell| cell.value).enumerate() {
                let is_alive = lesson.board[y][x] == 1;
                for row in &variables.rows {
                    let expected = match row.label.as_str() {
                        "ones" => count & 1 != 0,
                        "twos" => count & 2 != 0,
                        "four_or_more" => count >= 4,
                        "two_or_three" => count == 2 || count == 3,
                        "odd_or_alive" => count % 2 == 1 || is_alive,
                        "lives" => count == 3 || (count == 2 && is_alive),
                        _ => continue,
                    };
                    assert_eq!(row.cells[x].value, i8::from(expected), "{}: {step:#?}", row.label);
                    checked += 1;
                }
            }
        }
    }
    assert!(checked > 1000, "only {checked} digits were checked");
}

#[test]
fn each_method_ends_at_the_next_generation() {
    for method in Method::ALL {
        for lesson in lessons() {
            let last = lesson.step(method, usize::MAX).unwrap();
            let result = &last.figures[usize::from(method == Method::Naive)];
            let values = |cells: &[Cell]| cells.iter().map(|cell| cell.value).collect();
            let rows: Rows = result.rows.iter().map(|row| values(&row.cells)).collect();
            let mut next = lesson.board.clone();
            life_engines::step(&mut next).unwrap();
            assert_eq!(rows, next, "{method:?}");
        }
    }
}

#[test]
fn the_naive_method_stops_at_its_first_wrong_cell() {
    let board = vec![vec![0, 1, 0], vec![0, 0, 1], vec![1, 1, 1], vec![0, 0, 0]];
    let steps = steps(&Lesson { board, rule: Rule::LIFE, edges: Edges::Dead }, Method::Naive);
    let [.., count, write, _] = &steps[..] else { panic!("too few steps") };
    assert!(count.words.starts_with("Row 2, column 1 is dead, with 2 live"), "{}", count.words);
    assert!(write.words.contains("first wrong cell: it should be 1"), "{}", write.words);
}

#[test]
fn the_words_add_up_to_the_result_as_their_labels_say() {
    for edges in [Edges::Dead, Edges::Wrap] {
        let board = Soup::new(32, 9).grid().unwrap().to_rows();
        let steps = Lesson { board, rule: Rule::LIFE, edges }.added_words().unwrap();
        for lines in &steps.rows {
            let [neighbours @ .., ones, twos, four_or_more, row, next] = &lines[..] else {
                panic!("too few lines");
            };
            assert_eq!(neighbours.len(), 8);
            for x in 0..32 {
                let two_or_three = twos.cells[x] & !four_or_more.cells[x];
                assert_eq!(two_or_three & (ones.cells[x] | row.cells[x]), next.cells[x]);
            }
        }
    }
}
