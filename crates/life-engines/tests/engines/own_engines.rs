//! Tests of the adapters, such as `matrix::factory`, that turn a user's step function into an
//! engine.

use std::collections::{HashMap, HashSet};

use life_conformance::{assert_conforms, check};
use life_engines::bytes::{self, ByteBoard, Scratch};
use life_engines::rowbuffer::textbook::game_of_life;
use life_engines::{Config, Edges, ErrorKind, Point, Rule, cells, matrix, rowbuffer};

fn next_generation(live: &HashSet<Point>, rule: Rule) -> HashSet<Point> {
    let mut blocks: HashMap<Point, u8> = HashMap::new();
    for cell in live {
        for i in 0..9 {
            *blocks.entry(Point::new(cell.x + i % 3 - 1, cell.y + i / 3 - 1)).or_default() += 1;
        }
    }
    blocks.retain(|cell, block| {
        let alive = live.contains(cell);
        rule.next(alive, *block - u8::from(alive))
    });
    blocks.into_keys().collect()
}

#[test]
fn a_leetcode_function_conforms() {
    let mine = matrix::factory("mine", "", game_of_life);
    assert_conforms(&mine);
    let high_life = Config::board(9, 9, Edges::Dead).with_rule("B36/S23".parse().unwrap());
    for config in [high_life, Config::board(9, 9, Edges::Wrap), Config::plane()] {
        assert_eq!(mine.build(&config).unwrap_err().kind(), ErrorKind::Unsupported);
    }
}

#[test]
fn a_function_that_leaves_an_invalid_board_changes_nothing() {
    let leaves_marks = matrix::factory("marks", "", |board: &mut Vec<Vec<i32>>| board[1][0] = 3);
    let drops_a_row = matrix::factory("short", "", |board: &mut Vec<Vec<i32>>| board.truncate(1));
    for (factory, cause) in [(leaves_marks, "not 3"), (drops_a_row, "its size changed to 2x1")] {
        let mut life = factory.build(&Config::board(2, 2, Edges::Dead)).unwrap();
        life.set(Point::new(1, 1), true).unwrap();
        let error = life.advance(2).unwrap_err().to_string();
        assert!(error.contains(cause), "{error}");
        assert_eq!((life.generation(), life.population()), (0, 1));
    }
}

#[test]
fn a_function_over_a_set_conforms() {
    assert_conforms(&cells::factory("set", "", next_generation));
}

#[test]
fn a_narrowed_factory_is_tested_under_its_own_rule_and_edges() {
    let high_life: Rule = "B36/S23".parse().unwrap();
    assert_conforms(&rowbuffer::factory().rule_only(high_life).edges_only(Edges::Wrap));

    let life = matrix::factory("mine", "", game_of_life);
    assert!(check(&life.clone().rule_only(high_life)).is_err());
    assert!(check(&life.clone().edges_only(Edges::Wrap)).is_err());
    let supports_nothing = life.rule_only("B0/S".parse().unwrap()).without_b0();
    assert!(check(&supports_nothing).is_err());
}

#[test]
fn each_engine_and_each_fork_has_its_own_state() {
    let mark_next_cell = |board: &mut ByteBoard, _: &mut Scratch, calls: &mut usize| {
        board.cells_mut()[*calls] = 1;
        *calls += 1;
    };
    let factory = bytes::stateful_factory("counter", "", |_, _| 0, |_| 0, mark_next_cell);
    let config = Config::board(9, 1, Edges::Dead);
    let mut first = factory.build(&config).unwrap();
    first.advance(2).unwrap();
    let mut engines = [first.fork().unwrap(), factory.build(&config).unwrap(), first];
    engines.iter_mut().for_each(|engine| engine.step().unwrap());
    assert_eq!(engines.map(|engine| engine.population()), [3, 1, 3]);
}
