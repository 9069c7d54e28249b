//! The engine `auto`.
//!
//! `board` and `plane` each hold a `policy`, which chooses between two engines. `switching` carries
//! the choices out, and on a board `skipping` leaps over whole periods.

mod board;
mod forward;
mod plane;
mod policy;
mod skipping;
mod survey;
mod switching;
#[cfg(all(test, feature = "bitpacked", feature = "sparse", feature = "hashlife"))]
mod tests;

use board::OnBoard;
use life_core::{Config, Engine, Error, Factory, Result, Topology};
use plane::{OnPlane, Rates};
use policy::Choice;
use skipping::Skipping;
use switching::{Pair, Switching};

/// The engines that compute every cell, the fastest first.
const DENSE_ENGINES: [&str; 4] = ["bitpacked", "parallel", "rowbuffer", "inplace"];

/// `auto` over the engines that were compiled in, if there are any.
pub(crate) fn factory(engines: &[Factory]) -> Option<Factory> {
    const SUMMARY: &str = "moves between bitpacked, sparse and hashlife as it pays";

    let find = |name: &str| engines.iter().find(|factory| factory.name() == name).cloned();
    let dense_engines = DENSE_ENGINES.into_iter().filter_map(find);
    let with_sparse = dense_engines.map(|dense| on_a_board(dense, find("sparse")));
    let with_any_rule = with_sparse.reduce(or_else);
    let runs_b0 = with_any_rule.is_some();
    let for_boards = with_any_rule.or_else(|| find("sparse")).map(skipping);
    let for_the_plane = match (find("sparse"), find("hashlife")) {
        (Some(sparse), Some(alternative)) => Some(on_the_plane(Pair { sparse, alternative })),
        (sparse, hashlife) => sparse.or(hashlife),
    };

    let named_auto = |only: Factory| {
        let auto = Factory::new("auto", SUMMARY, move |config| only.build(config)).with_any_rule();
        if runs_b0 { auto } else { auto.without_b0() }
    };
    match (for_boards, for_the_plane) {
        (Some(boards), Some(plane)) => Some(named_auto(by_topology(boards, plane))),
        (Some(boards), None) => Some(named_auto(boards).boards_only()),
        (None, Some(plane)) => Some(named_auto(plane).plane_only()),
        (None, None) => None,
    }
}

/// The engines that it builds refuse what they cannot run.
fn part_of_auto(
    build: impl Fn(&Config) -> Result<Box<dyn Engine>> + Send + Sync + 'static,
) -> Factory {
    Factory::new("auto", "", build).with_any_rule()
}

fn on_a_board(dense: Factory, sparse: Option<Factory>) -> Factory {
    let Some(sparse) = sparse else { return dense };
    let pair = Pair { sparse, alternative: dense };
    part_of_auto(move |config| {
        // Whatever the cells become, a board that was accepted has an engine that holds them.
        let engine = pair.alternative.build(config)?;
        let Some(policy) = OnBoard::new(&pair, &engine) else { return Ok(engine) };
        Ok(Box::new(Switching::new(pair.clone(), policy, Choice::Alternative, engine)))
    })
}

fn skipping(factory: Factory) -> Factory {
    part_of_auto(move |config| Ok(Box::new(Skipping::new(factory.build(config)?))))
}

fn on_the_plane(pair: Pair) -> Factory {
    part_of_auto(move |config| {
        let engine = pair.sparse.build(config)?;
        let policy = OnPlane::new(Rates::of(&pair));
        Ok(Box::new(Switching::new(pair.clone(), policy, Choice::Sparse, engine)))
    })
}

fn by_topology(for_boards: Factory, for_the_plane: Factory) -> Factory {
    part_of_auto(move |config| match config.topology() {
        Topology::Board { .. } => for_boards.build(config),
        Topology::Plane => for_the_plane.build(config),
        other => Err(Error::unknown_kind(other)),
    })
}

/// Builds `best` if it can, and else `other`, which may need less memory for a narrow board.
fn or_else(best: Factory, other: Factory) -> Factory {
    part_of_auto(move |config| {
        best.build(config).or_else(|error| other.build(config).or(Err(error)))
    })
}
