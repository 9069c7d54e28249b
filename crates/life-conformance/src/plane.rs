//! Conformance test cases for engines that run on the unbounded plane.

use life_core::{Config, Grid, Point};

use crate::case::{Call, Case, picture, soup};
use crate::vectors::{GLIDER, all_neighbourhoods, distinguishing_rules, gliders};

const LIMIT: i64 = Point::LIMIT;
const FAR: i64 = 1 << 60;

fn case(name: &'static str, start: Vec<Point>, calls: impl IntoIterator<Item = Call>) -> Case {
    Case::new(name, Config::plane(), start, calls)
}

fn read(x: i64, y: i64, zoom: u32) -> Call {
    Call::Read { origin: Point::new(x, y), zoom, width: 70, height: 40 }
}

pub(crate) fn cases() -> impl Iterator<Item = Case> {
    let mut cases = vec![case(
        "the empty plane",
        Vec::new(),
        [
            Call::Advance(1000),
            read(0, 0, 3),
            Call::Load(Vec::new(), u64::MAX - 2),
            Call::Advance(2),
            Call::Advance(1),
        ],
    )];
    for rule in distinguishing_rules() {
        let config = Config::plane().with_rule(rule);
        cases.push(Case::new(
            "all neighbourhoods",
            config,
            all_neighbourhoods(-61, -30),
            [Call::Advance(1)],
        ));
    }
    // Under this rule, a single cell grows by one cell per generation on every side, which is the
    // maximum speed. An engine fails if it reads too narrow a margin around a tile or quadtree
    // node.
    for (at, generations) in [(0, 16), (23, 33), (-1, 64), (31, 65), (-32, 7)] {
        let config = Config::plane().with_rule("B1357/S1357".parse().expect("the rule is valid"));
        cases.push(Case::new(
            "growth at light speed",
            config,
            picture(at, at, "O"),
            [Call::Advance(generations)],
        ));
    }
    // Engines may divide the plane into square tiles. These starting columns send gliders across
    // the corners and sides of such tiles, for any tile size up to 64.
    for start in (-34..34).flat_map(|x| gliders(x, -1)) {
        cases.push(case("a glider crossing tiles", start, [1, 6, 64, 201].map(Call::Advance)));
    }
    for (seed, side) in [(1, 30), (2, 100)] {
        let calls = [
            Call::Advance(1),
            Call::Advance(2),
            Call::Advance(97),
            read(-40, -9, 0),
            Call::Advance(200),
            read(-9, -9, 3),
        ];
        cases.push(case(
            "a soup around the origin",
            soup(Point::new(-20, -15), side, side, seed),
            calls,
        ));
    }

    // The pulsar oscillates with period 3, so it looks static if it is checked only every third
    // generation. An engine that skips static regions must still step it.
    let half_pulsar =
        ["..OOO...OOO", "", "O....O.O....O", "O....O.O....O", "O....O.O....O", "..OOO...OOO"];
    let pulsar: Vec<_> =
        half_pulsar.into_iter().chain([""]).chain(half_pulsar.into_iter().rev()).collect();
    for generations in 1..8 {
        let calls =
            [Call::Advance(generations), Call::Set(Point::new(-99, 0), false), Call::Advance(5)];
        cases.push(case("an oscillator of period 3", picture(5, 5, &pulsar.join("/")), calls));
    }

    let far_apart = [(-FAR, -FAR), (FAR, 7), (0, FAR), (0, 0)]
        .map(|(x, y)| picture(x, y, ".OO/OO./.O."))
        .concat();
    let calls = [
        Call::Advance(1),
        Call::Advance(50),
        read(FAR - 30, -10, 0),
        read(-3, -3, 59),
        read(-1, -1, 63),
    ];
    cases.push(case("cells 2^60 apart", far_apart, calls));
    let calls = [Call::Interrupt(1 << 22), Call::Advance(100_001), Call::Advance(u64::MAX)];
    cases.push(case("a long run, interrupted", picture(0, 0, GLIDER), calls));
    // `Overload` tries to load 1500×1500 random cells. Any engine needs at least one bit for each
    // (275 KiB in total), so it must report that they exceed this limit of 256 KiB.
    let limited = Config::plane().with_memory_limit(256 << 10);
    let calls = [Call::Overload(1500), Call::Advance(9)];
    cases.push(Case::new("a memory limit", limited, picture(0, 0, GLIDER), calls));
    cases.into_iter().chain(edits_to_settled_regions()).chain(at_the_limit())
}

fn edits_to_settled_regions() -> impl Iterator<Item = Case> {
    (0..26).map(|shift| {
        let (x, y) = (shift, 2 * shift - 25);
        let debris =
            [picture(x, y, "OO/OO"), picture(x + 20, y, "OOO"), picture(x - 30, y + 9, "O/O/O")];
        let eraser = Grid::new(3, 3).expect("the grid is small");
        let calls = [
            Call::Advance(40 + shift as u64),
            Call::Set(Point::new(x + 2, y + 2), true),
            Call::Advance(21),
            Call::Write(Point::new(x + 20, y - 1), eraser),
            Call::Advance(2),
            Call::Set(Point::new(x - 29, y + 11), true),
            Call::Advance(30),
        ];
        case("edits to a settled region", debris.concat(), calls)
    })
}

fn at_the_limit() -> impl Iterator<Item = Case> {
    let mut cases = Vec::new();
    for (x, y) in [(LIMIT - 12, LIMIT - 12), (-LIMIT + 10, 0), (0, -LIMIT + 40), (LIMIT - 70, -5)] {
        for start in gliders(x, y) {
            cases.push(case("a glider near the limit", start, [5, 400, 1].map(Call::Advance)));
        }
    }
    // This vertical blinker, a line of three cells, lies on the largest valid x coordinate. It
    // turns horizontal and crosses that limit after one generation, and is back in range after two.
    // The engine must still report an error, even if it computes both generations at once.
    cases.push(case("a blinker on the limit", picture(LIMIT, 0, "O/O/O"), [Call::Advance(2)]));
    let corners =
        [picture(LIMIT - 1, LIMIT - 1, "OO/OO"), picture(-LIMIT, -LIMIT, "OO/OO")].concat();
    let calls = [
        Call::Advance(100),
        Call::Set(Point::new(LIMIT + 1, 0), true),
        Call::Set(Point::new(0, i64::MIN), true),
        Call::Set(Point::new(i64::MAX, 0), false),
        Call::Set(Point::new(LIMIT, -LIMIT), true),
        read(LIMIT - 5, LIMIT - 5, 0),
        read(i64::MAX - 5, i64::MIN, 0),
        read(i64::MIN, i64::MAX - 5, 9),
        read(-20, -20, 58),
        Call::Advance(3),
    ];
    cases.push(case("blocks in the corners of the plane", corners, calls));
    cases.into_iter()
}
