//! Checks that a pattern read from an apgcode behaves as the code claims. An apgcode is a short
//! text encoding of an object, such as `xp2_7`. Its prefix is `xs` for an object that never
//! changes, `xp` for one that repeats in place, and `xq` for a spaceship, which repeats while
//! moving.
//!
//! An apgcode does not include its rule, so a spaceship from another rule would silently be run
//! under B3/S23 and disintegrate. To detect this, the pattern is run until its shape first recurs,
//! which must happen after exactly the stated period.

use std::ops::ControlFlow;

use life_analysis::{Analysis, analyse_with};
use life_core::internal::Hint;
use life_core::internal::text::quoted;
use life_core::{Config, Error, ErrorKind, Pattern, Result, Rule};

/// Number of progress callbacks after which the check of an apgcode's prefix is abandoned. The
/// simulation calls back after every generation, and also after every millisecond of stepping. So
/// this limits both the number of generations and the time.
const MAX_POLLS: u64 = 1 << 14;

/// Memory limit, in bytes, for simulating a pattern to check its apgcode prefix. By limiting the
/// pattern's size, it also limits the time that one generation can take.
const MEMORY_LIMIT: u64 = 512 << 10;

/// How much of an apgcode's prefix was verified, when no error was found. The prefix states how the
/// pattern behaves: for example, `xp2` means an oscillator of period 2.
#[derive(PartialEq)]
pub(super) enum Checked {
    Fully,
    /// The check reached its time or memory limit before it could confirm or refute the prefix.
    Partly,
}

/// Runs `cells` under `rule` to check that they behave as the apgcode `prefix` claims. For example,
/// `xp2` claims an oscillator of period 2. Returns an error only if the claim is proved false, not
/// if the check is inconclusive.
pub(super) fn check_prefix(prefix: &str, cells: &Pattern, rule: Rule) -> Result<Checked> {
    let (kind, number) = prefix.split_at_checked(2).unwrap_or_default();
    let stated_period = if kind == "xs" { 1 } else { number.parse().unwrap_or(0) };
    let is_ship = kind == "xq";
    let analysis = analyse(cells, rule, stated_period);
    let Some(analysis) = analysis.ok().filter(|analysis| !analysis.was_interrupted()) else {
        return Ok(Checked::Partly);
    };
    let stated = description(stated_period, is_ship);
    let truth = match analysis.cycle().filter(|cycle| cycle.start() == 0) {
        Some(cycle) => description(cycle.period(), cycle.speed().is_some()),
        None => "not".to_owned(),
    };
    if truth == stated {
        return Ok(Checked::Fully);
    }
    let message = format!(
        "an apgcode that starts with {} is {stated}, but under {rule} this one is {truth}; \
         give its rule with ",
        quoted(prefix),
    );
    Err(Error::new(ErrorKind::Unsupported, message).with_hint(Hint::SetRule, "Reader::with_rule"))
}

fn analyse(cells: &Pattern, rule: Rule, generations: u64) -> Result<Analysis> {
    let config = Config::plane().with_rule(rule).with_memory_limit(MEMORY_LIMIT);
    let mut engine = life_sparse::factory().build(&config)?;
    engine.load(cells)?;
    let mut polls = 0;
    analyse_with(&mut engine, generations, &mut |_| {
        polls += 1;
        if polls < MAX_POLLS { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
    })
}

fn description(period: u64, moves: bool) -> String {
    match (period, moves) {
        (_, true) => format!("a spaceship of period {period}"),
        (1, false) => "a still life".to_owned(),
        (_, false) => format!("an oscillator of period {period}"),
    }
}
