//! Test cases for two kinds of unusual rule. Under a B0 rule, a cell with no live neighbours is
//! born. A rule that is not Life-like cannot be expressed as a count of the eight neighbours.

use life_core::internal::Block;
use life_core::{Config, Point, Rule, Soup};

use crate::boards::{BOTH_EDGES, soup_case};
use crate::case::{Call, Case, soup};
use crate::vectors::all_neighbourhoods;

/// Rules under which a random pattern settles down. They test the engines that skip settled
/// regions.
const SETTLING: [&str; 4] = ["B3/S2-i34q", "B2-a/S12", "B2/S34H", "B2/S013V"];

/// Rules under which a random pattern never settles. The first three depend only on whether the
/// number of live neighbours is odd, so miscounting by one always changes the result.
const CHAOTIC: [&str; 7] = [
    "B135/S0246H",
    "B13/S024V",
    "B02468/S1357",
    "B0123478/S34678",
    "B013/S1H",
    "B02/S4V",
    "B01e2cik3-q4anw5r7/S2-i3-jq4cq5q7e8",
];

fn parse(rule: &str) -> Rule {
    rule.parse().expect("the rule is valid")
}

/// Returns a rule that gives a random result for each of the 512 possible 3×3 blocks, and therefore
/// has no symmetry. If `has_b0` is true, a cell is born in the centre of an empty block.
fn asymmetric(seed: u64, has_b0: bool) -> Rule {
    let table = Soup::new(512, 1).with_seed(seed).grid().expect("the grid is small");
    Rule::from_fn(|cells| match Block::from_rows(cells) {
        Block::EMPTY => has_b0,
        Block(index) => table.get(index.into(), 0),
    })
}

/// Returns a rule under which patterns drift: a cell's next state is the XOR of its north-east and
/// west neighbours.
fn drifting() -> Rule {
    Rule::from_fn(|[above, middle, _]| above[2] ^ middle[0])
}

pub(crate) fn rules() -> impl Iterator<Item = Rule> {
    let tables = [asymmetric(1, false), asymmetric(2, true), drifting()];
    SETTLING.into_iter().chain(CHAOTIC).map(parse).chain(tables)
}

/// Returns test cases that each advance a finite board once. They need no other engine methods, so
/// they can also test a plain step function.
pub(crate) fn single_runs() -> Vec<Case> {
    let mut cases = Vec::new();
    for edges in BOTH_EDGES {
        for rule in rules() {
            let config = Config::board(130, 66, edges).with_rule(rule);
            let start = all_neighbourhoods(1, 1);
            cases.push(Case::new("all neighbourhoods", config.clone(), start, [Call::Advance(1)]));
            cases.push(Case::new("an empty board", config, Vec::new(), [Call::Advance(2)]));
            for size in [(1, 1), (2, 5), (5, 2), (25, 25), (62, 3), (64, 9), (129, 7), (1030, 4)] {
                cases.push(soup_case("a board of an awkward size", size, edges, rule, &[1]));
                cases.push(soup_case("a board of an awkward size", size, edges, rule, &[6]));
            }
            cases.push(soup_case("a long run", (131, 21), edges, rule, &[51]));
        }
        for rule in [asymmetric(3, false), asymmetric(4, true)] {
            cases.push(soup_case("several bands and deep passes", (9, 1100), edges, rule, &[35]));
            cases.push(soup_case("a tall and narrow board", (2, 1 << 16), edges, rule, &[2]));
        }
    }
    cases
}

pub(crate) fn on_engines() -> impl Iterator<Item = Case> {
    let mut cases = single_runs();
    for rule in rules() {
        let config = Config::plane().with_rule(rule);
        let start = all_neighbourhoods(-61, -30);
        cases.push(Case::new("all neighbourhoods", config.clone(), start, [Call::Advance(1)]));
        let start = soup(Point::new(-7, 15), 12, 12, 1);
        cases.push(Case::new("a soup that spreads", config, start, [2, 3, 37].map(Call::Advance)));
    }
    for rule in SETTLING.map(parse) {
        let start = soup(Point::new(-20, -15), 40, 40, 2);
        let edit = Call::Set(Point::new(1, 1), true);
        let calls = [Call::Advance(150), edit, Call::Fork, Call::Advance(49)];
        cases.push(Case::new("a soup that settles", Config::plane().with_rule(rule), start, calls));
    }
    cases.into_iter()
}
