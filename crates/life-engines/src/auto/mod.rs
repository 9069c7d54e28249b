//! The engine `auto`. `policy` makes the choices, and `switching` carries them out.

mod policy;
mod switching;

use life_core::{Error, Factory, Topology};
use switching::Switching;

/// `auto` over the engines that were compiled in, if there are any.
pub(crate) fn factory(engines: &[Factory]) -> Option<Factory> {
    const SUMMARY: &str =
        "bitpacked on a board; on the plane, moves between sparse and hashlife as it pays";

    let find = |name: &str| engines.iter().find(|factory| factory.name() == name).cloned();
    let for_boards = policy::BOARD_ENGINES.into_iter().filter_map(find).reduce(or_else);
    let for_the_plane = match (find("sparse"), find("hashlife")) {
        (Some(sparse), Some(hashlife)) => Some(switching(sparse, hashlife)),
        (sparse, hashlife) => sparse.or(hashlife),
    };

    let named_auto =
        |only: Factory| Factory::new("auto", SUMMARY, move |config| only.build(config));
    match (for_boards, for_the_plane) {
        (Some(boards), Some(plane)) => Some(named_auto(by_topology(boards, plane))),
        (Some(boards), None) => Some(named_auto(boards).boards_only()),
        (None, Some(plane)) => Some(named_auto(plane).plane_only()),
        (None, None) => None,
    }
}

fn switching(sparse: Factory, hashlife: Factory) -> Factory {
    Factory::new("auto", "", move |config| {
        Ok(Box::new(Switching::new(config, sparse.clone(), hashlife.clone())?))
    })
}

fn by_topology(for_boards: Factory, for_the_plane: Factory) -> Factory {
    Factory::new("auto", "", move |config| match config.topology() {
        Topology::Board { .. } => for_boards.build(config),
        Topology::Plane => for_the_plane.build(config),
        other => Err(Error::unknown_kind(other)),
    })
}

/// Builds `best` if it can, and else `other`, which may need less memory for a narrow board.
fn or_else(best: Factory, other: Factory) -> Factory {
    Factory::new("auto", "", move |config| {
        best.build(config).or_else(|error| other.build(config).or(Err(error)))
    })
}
