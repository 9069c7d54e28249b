//! Generates test cases with random rules, random cells and random sequences of engine calls. The
//! seed is fixed, so every run has the same cases.

use std::ops::Range;

use life_core::{Config, Edges, Point, Rule, Soup};
use proptest::prelude::*;
use proptest::strategy::ValueTree;
use proptest::test_runner::TestRunner;
use proptest::{collection, sample};

use crate::case::{Call, Case, soup};

const NAME: &str = "a random sequence of calls";

pub(crate) fn on_boards() -> impl Iterator<Item = Case> {
    let side = || prop_oneof![1..6usize, 1..70usize, 120..140usize];
    let edges = prop_oneof![Just(Edges::Dead), Just(Edges::Wrap)];
    let cases = (side(), side(), edges, rules(), any::<u64>()).prop_flat_map(
        |(width, height, edges, rule, seed)| {
            // The ranges include points outside the board. Setting a live cell there must fail, and
            // reading there must return dead cells.
            calls(-3..width as i64 + 1, -3..height as i64 + 1).prop_map(move |calls| {
                let config = Config::board(width, height, edges).with_rule(rule);
                Case::new(NAME, config, soup(Point::ORIGIN, width, height, seed), calls)
            })
        },
    );
    draw(cases, 400)
}

pub(crate) fn on_the_plane() -> impl Iterator<Item = Case> {
    let centres = || prop_oneof![3 => Just(0), 1 => -(1i64 << 61)..1 << 61];
    let cases =
        (centres(), centres(), rules(), any::<u64>()).prop_flat_map(|(x, y, rule, seed)| {
            calls(x - 35..x + 35, y - 35..y + 35).prop_map(move |calls| {
                let start = soup(Point::new(x - 10, y - 10), 20, 20, seed);
                Case::new(NAME, Config::plane().with_rule(rule), start, calls)
            })
        });
    draw(cases, 150)
}

fn draw(cases: impl Strategy<Value = Case>, count: usize) -> impl Iterator<Item = Case> {
    let mut runner = TestRunner::deterministic();
    (0..count).map(move |_| cases.new_tree(&mut runner).expect("nothing is filtered out").current())
}

fn rules() -> impl Strategy<Value = Rule> {
    let counts = |first: u8| sample::subsequence((first..=8).collect::<Vec<_>>(), 0..=7);
    let any_rule =
        (counts(1), counts(0)).prop_map(|(b, s)| Rule::new(&b, &s).expect("there is no B0"));
    prop_oneof![Just(Rule::LIFE), any_rule]
}

fn calls(columns: Range<i64>, rows: Range<i64>) -> impl Strategy<Value = Vec<Call>> {
    let point = || (columns.clone(), rows.clone()).prop_map(|(x, y)| Point::new(x, y));
    let size = || (prop_oneof![0..5usize, 0..140usize], 0..12usize);
    let write = (point(), size(), sample::select(&[0.0, 0.1, 0.5][..]), any::<u64>());
    let brush = || {
        let shape = (point(), 1..8usize, 1..8usize, any::<u64>());
        shape.prop_map(|(origin, width, height, seed)| soup(origin, width, height, seed))
    };
    let brush_call = prop_oneof![
        brush().prop_map(Call::Stamp),
        brush().prop_map(Call::Paint),
        brush().prop_map(Call::Erase),
    ];
    let call = prop_oneof![
        3 => brush_call,
        1 => Just(Call::Fork),
        4 => prop_oneof![0..4u64, 0..20u64].prop_map(Call::Advance),
        1 => (0..10u64).prop_map(Call::Interrupt),
        2 => (point(), any::<bool>()).prop_map(|(point, alive)| Call::Set(point, alive)),
        2 => write.prop_map(|(origin, (width, height), density, seed)| {
            let soup = Soup::new(width, height).with_seed(seed).with_density(density);
            Call::Write(origin, soup.grid().expect("the grid is small"))
        }),
        1 => (collection::vec(point(), 0..9), prop_oneof![0..9u64, u64::MAX - 9..])
            .prop_map(|(cells, generation)| Call::Load(cells, generation)),
        3 => (point(), prop_oneof![Just(0), 0..9u32], size()).prop_map(|(at, zoom, (width, height))| {
            Call::Read { origin: Point::new((at.x >> zoom) - 1, (at.y >> zoom) - 1), zoom, width, height }
        }),
    ];
    collection::vec(call, 1..13)
}
