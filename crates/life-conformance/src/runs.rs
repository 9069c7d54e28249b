//! Test cases for functions that advance a batch of boards and record intermediate generations. The
//! expected results come from the reference implementation.

use life_core::{Config, Edges, Rule, Soup};

use crate::boards::{BOTH_EDGES, parity_rule};
use crate::families;
use crate::reference::step_board;

/// A test case that advances a batch of boards and records some of their generations. It holds the
/// inputs and the expected results.
#[doc(hidden)]
#[derive(Debug)]
pub struct WholeRun {
    /// Size and edges of each board.
    pub config: Config,
    /// The initial cells of all the boards. If `rules` has several entries, there is either one
    /// board for each rule, or a single board that is run under every rule.
    pub boards: Vec<u8>,
    /// The rules to run. If there is only one, it applies to every board.
    pub rules: Vec<Rule>,
    /// Number of generations to run.
    pub generations: u64,
    /// Interval between recorded generations.
    pub every: u64,
    /// The expected cells: the first recorded generation of every board, then the second of every
    /// board, and so on.
    pub history: Vec<u8>,
}

struct Shape {
    width: usize,
    height: usize,
    boards: usize,
}

/// Returns test cases with one rule for many boards, one rule per board, and many rules for one
/// board. Some have just under or just over 256 or 512 boards, because that many boards fill a SIMD
/// vector at one bit each.
#[doc(hidden)]
pub fn whole_runs() -> impl Iterator<Item = WholeRun> {
    BOTH_EDGES.into_iter().flat_map(runs_with)
}

fn runs_with(edges: Edges) -> Vec<WholeRun> {
    let mut runs = Vec::new();
    let mut add = |[width, height, boards]: [usize; 3], rules: Vec<Rule>, generations, every| {
        runs.push(run(Shape { width, height, boards }, edges, rules, generations, every));
    };
    for boards in [0, 1, 7, 255, 257, 513] {
        add([5, 4, boards], vec![Rule::LIFE], 5, 2);
        add([5, 4, boards], life_like_rules(boards), 3, 1);
    }
    add([7, 9, 1], life_like_rules(600), 4, 4);
    add([6, 5, 700], mixed_rules(700), 3, 1);
    add([70, 9, 5], mixed_rules(5), 101, 50);
    for width in [1, 62, 63, 64, 65, 130] {
        add([width, 3, 1], vec![parity_rule()], 3, 1);
    }
    // Check that populations above 255 are counted correctly. These random 19×27 boards start with
    // about 256 live cells each, and the second rule makes all 513 cells alive.
    add([19, 27, 20], vec![parity_rule()], 1, 1);
    add([19, 27, 20], vec![Rule::from_fn(|_| true)], 1, 9);
    add([3, 3, 9], vec![Rule::LIFE], 0, 1);
    // These boards become periodic long before the last generation.
    add([4, 4, 9], vec![Rule::LIFE], 1003, 251);
    add([3, 4, 2], vec![parity_rule()], 3001, 2999);
    runs
}

/// Returns `count` Life-like rules. Such a rule depends only on a cell's state and its number of
/// live neighbours, so it fits in 18 bits. Multiplying the index by 162,013, which is about 2^18
/// divided by the golden ratio, spreads the rules evenly over all 2^18 possibilities.
fn life_like_rules(count: usize) -> Vec<Rule> {
    let rule = |index: usize| {
        let bits = index * 162_013 % (1 << 18);
        let counts = |from: usize| -> Vec<u8> {
            (0..=8).filter(|&count| bits >> (from + usize::from(count)) & 1 == 1).collect()
        };
        Rule::new(&counts(0), &counts(9)).expect("no count is above 8")
    };
    (0..count).map(rule).collect()
}

/// Returns `count` rules of three kinds:
///
/// - Life-like rules, which depend on the number of live neighbours but not on their arrangement.
/// - One rule that depends on the arrangement. It is repeated many times, so that enough boards
///   have this rule to be stepped together in SIMD vectors.
/// - Assorted other rules, each of which occurs only a few times.
fn mixed_rules(count: usize) -> Vec<Rule> {
    let common: Rule = "B3/S2-i34q".parse().expect("this is a rule");
    let rare: Vec<Rule> = families::rules().collect();
    let mut rules = life_like_rules(count);
    for (index, rule) in rules.iter_mut().enumerate() {
        match index % 7 {
            1 | 2 => *rule = common,
            4 if index < 300 => *rule = rare[index % rare.len()],
            _ => {}
        }
    }
    rules
}

fn run(shape: Shape, edges: Edges, rules: Vec<Rule>, generations: u64, every: u64) -> WholeRun {
    let Shape { width, height, boards } = shape;
    let soup = |seed: usize| {
        let grid = Soup::new(width, height).with_seed(seed as u64).grid();
        grid.expect("the board is small").to_rows::<u8>().concat()
    };
    let count = if boards == 1 { rules.len() } else { boards };
    let mut current: Vec<Vec<u8>> = (0..count).map(|index| soup(index % boards)).collect();
    let mut history = current.concat();
    for generation in 1..=generations {
        for (board, &rule) in current.iter_mut().zip(rules.iter().cycle()) {
            step_board(&board.clone(), board, width, rule, edges);
        }
        if generation % every == 0 || generation == generations {
            history.extend(current.concat());
        }
    }
    let config = Config::board(width, height, edges);
    let boards = (0..boards).flat_map(soup).collect();
    WholeRun { config, boards, rules, generations, every, history }
}
