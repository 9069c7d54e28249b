use std::fs;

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
fn the_digits_of_a_column_are_its_count() {
    for lesson in lessons() {
        let rules = steps(&lesson, Method::Bits).into_iter().filter(|step| step.line == "let next");
        let digits: Vec<Step> = rules.collect();
        assert_eq!(digits.len(), lesson.board.len());
        for (step, counts) in digits.iter().zip(lesson.counts()) {
            for (x, count) in counts.into_iter().enumerate() {
                let [row, ones, twos, four_or_more, next] =
                    [0, 1, 2, 3, 4].map(|word| step.figures[2].rows[word].cells[x].value);
                assert_eq!((ones + 2 * twos, four_or_more), (count % 4, i8::from(count >= 4)));
                assert_eq!(twos & !four_or_more & (ones | row), next);
            }
        }
    }
}

#[test]
fn each_method_ends_at_the_next_generation_and_marks_lines_of_its_source() {
    for method in Method::ALL {
        let file = match method.name().trim_end_matches("-signed") {
            "naive" => "src/lesson/naive.rs".to_owned(),
            engine => format!("../life-{engine}/src/textbook.rs"),
        };
        let source = fs::read_to_string(file).unwrap();
        for lesson in lessons() {
            let steps = steps(&lesson, method);
            for step in &steps {
                assert!(source.contains(step.line), "{method:?} has no line {:?}", step.line);
            }
            let result = &steps[steps.len() - 1].figures[usize::from(method == Method::Naive)];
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
