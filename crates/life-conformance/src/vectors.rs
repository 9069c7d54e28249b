//! Test vectors: patterns with well-known results. They check the reference implementation as well
//! as the code under test.

use life_core::{Config, Edges, Point};

use crate::case::{Call, Case, picture};

pub(crate) const GLIDER: &str = ".O./..O/OOO";

/// Patterns with known results, as `(name, rule, initial cells, generations, final cells)`. Both
/// sets of cells are drawn from the same top-left corner, with `O` for a live cell and `/` between
/// rows.
const IN_OPEN_SPACE: [(&str, &str, &str, u64, &str); 11] = [
    ("block", "B3/S23", "OO/OO", 1, "OO/OO"),
    ("beehive", "B3/S23", ".OO./O..O/.OO.", 1, ".OO./O..O/.OO."),
    ("loaf", "B3/S23", ".OO./O..O/.O.O/..O.", 7, ".OO./O..O/.O.O/..O."),
    ("blinker", "B3/S23", "/OOO", 1, ".O/.O/.O"),
    ("toad", "B3/S23", "/.OOO/OOO.", 1, "..O./O..O/O..O/.O.."),
    ("beacon", "B3/S23", "OO/OO/..OO/..OO", 1, "OO/O/...O/..OO"),
    (
        "pentadecathlon",
        "B3/S23",
        "..O....O/OO.OOOO.OO/..O....O",
        15,
        "..O....O/OO.OOOO.OO/..O....O",
    ),
    ("glider", "B3/S23", GLIDER, 4, "/..O./...O/.OOO"),
    (
        "lightweight spaceship",
        "B3/S23",
        "O..O/....O/O...O/.OOOO",
        4,
        "..O..O/......O/..O...O/...OOOO",
    ),
    ("domino under Seeds", "B2/S", "/OO", 1, "OO//OO"),
    ("lone cell under B1/S0", "B1/S0", "/.O", 1, "OOO/OOO/OOO"),
];

/// Tiny boards with known results, as `(name, edges, board, board after one generation of B3/S23)`.
/// A board is drawn with `O` for a live cell and `/` between rows.
const ON_TINY_BOARDS: [(&str, Edges, &str, &str); 10] = [
    ("the example of LeetCode 289", Edges::Dead, ".O./..O/OOO/...", ".../O.O/.OO/.O."),
    ("three cells of four", Edges::Dead, "OO/O.", "OO/OO"),
    ("one cell", Edges::Dead, "O", "."),
    ("one row", Edges::Dead, "OOOO.O", ".OO..."),
    ("one column", Edges::Dead, "O/O/O/./O", "./O/././."),
    ("a cell that is its own eight neighbours", Edges::Wrap, "O", "."),
    ("a torus one row high", Edges::Wrap, "..O..", ".OOO."),
    ("a torus one column wide", Edges::Wrap, "././O/./.", "./O/O/O/."),
    ("a block on a 2x2 torus", Edges::Wrap, "OO/OO", "../.."),
    ("a domino on a 2x2 torus", Edges::Wrap, "OO/..", "OO/.."),
];

fn in_open_space(config: Config, at: Point) -> impl Iterator<Item = Case> {
    IN_OPEN_SPACE.into_iter().map(move |(name, rule, before, generations, after)| {
        let config = config.clone().with_rule(rule.parse().expect("the table's rules are valid"));
        let calls = [Call::Advance(generations), Call::Expect(picture(at.x, at.y, after))];
        Case::new(name, config, picture(at.x, at.y, before), calls)
    })
}

pub(crate) fn on_boards() -> impl Iterator<Item = Case> {
    let tiny = ON_TINY_BOARDS.into_iter().map(|(name, edges, before, after)| {
        let width = before.find('/').unwrap_or(before.len());
        let height = before.split('/').count();
        let calls = [Call::Advance(1), Call::Expect(picture(0, 0, after))];
        Case::new(name, Config::board(width, height, edges), picture(0, 0, before), calls)
    });
    let open = |edges| in_open_space(Config::board(23, 17, edges), Point::new(6, 6));
    tiny.chain(open(Edges::Dead)).chain(open(Edges::Wrap))
}

pub(crate) fn on_the_plane() -> impl Iterator<Item = Case> {
    [Point::ORIGIN, Point::new(-2, -1)]
        .into_iter()
        .flat_map(|at| in_open_space(Config::plane(), at))
}

/// Returns four gliders, one for each direction of travel. Each has its top-left corner at (x, y).
pub(crate) fn gliders(x: i64, y: i64) -> [Vec<Point>; 4] {
    [GLIDER, ".O./O../OOO", "OOO/..O/.O.", "OOO/O../.O."].map(|glider| picture(x, y, glider))
}

/// Returns the 3×3 block whose cells are the bits of `index`, with its top left at (x, y).
pub(crate) fn neighbourhood(index: i64, x: i64, y: i64) -> impl Iterator<Item = Point> {
    (0..9)
        .filter(move |bit| index >> bit & 1 == 1)
        .map(move |bit| Point::new(x + bit % 3, y + bit / 3))
}

/// Returns the live cells of all 512 possible 3×3 blocks, spaced out over an area of 128×64 cells
/// whose top left is at (x, y).
pub(crate) fn all_neighbourhoods(x: i64, y: i64) -> Vec<Point> {
    (0..512)
        .flat_map(|index| neighbourhood(index, x + index % 32 * 4, y + index / 32 * 4))
        .collect()
}

/// Returns B3/S23 and the 17 rules that have a single birth or survival count, such as `B2/S` and
/// `B/S5`. If a cell's neighbours are miscounted, at least one of these rules gives a wrong result.
pub(crate) fn distinguishing_rules() -> impl Iterator<Item = life_core::Rule> {
    let births = (1..=8).map(|count| format!("B{count}/S"));
    let rules =
        births.chain((0..=8).map(|count| format!("B/S{count}"))).chain(["B3/S23".to_owned()]);
    rules.map(|rule| rule.parse().expect("these rules are valid"))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::model::Model;

    #[test]
    fn the_model_gives_the_known_results_on_the_plane() {
        for case in on_the_plane() {
            let [Call::Advance(generations), Call::Expect(cells)] = &case.calls[..] else {
                panic!("{case:?}")
            };
            let mut model = Model::new(&case.config, &case.start);
            assert!(model.advance_to(*generations));
            assert_eq!(&model.cells(), cells, "{}", case.name);
        }
    }

    #[test]
    fn the_model_skips_the_periods_of_a_glider() {
        let far = 1 << 40;
        let mut model = Model::new(&Config::plane(), &picture(0, 0, GLIDER));
        assert!(model.advance_to(4 * far as u64));
        assert_eq!(model.cells(), picture(far, far, GLIDER));
    }
}
