//! The engine `auto`. `policy` makes the choices, and `switching` carries them out.

mod policy;
mod switching;

use life_core::{Config, Engine, Factory, Result, Topology};
use switching::Switching;

/// `auto` over the engines that were compiled in, if there are any.
pub(crate) fn factory(engines: &[Factory]) -> Option<Factory> {
    let find = |name: &str| engines.iter().find(|factory| factory.name() == name).cloned();
    let for_boards = policy::BOARD_ENGINES.into_iter().filter_map(find).reduce(or_else);
    let for_the_plane = match (find("sparse"), find("hashlife")) {
        (Some(sparse), Some(hashlife)) => Some(Factory::new("auto", "", move |config| {
            Ok(Box::new(Switching::new(config, sparse.clone(), hashlife.clone())?))
        })),
        (sparse, hashlife) => sparse.or(hashlife),
    };

    let summary =
        "bitpacked on a board; on the plane, moves between sparse and hashlife as it pays";
    let (boards, plane) = match (for_boards, for_the_plane) {
        (Some(boards), Some(plane)) => (boards, plane),
        (Some(only), None) => {
            return Some(Factory::new("auto", summary, move |c| only.build(c)).boards_only());
        }
        (None, Some(only)) => {
            return Some(Factory::new("auto", summary, move |c| only.build(c)).plane_only());
        }
        (None, None) => return None,
    };
    let build = move |config: &Config| -> Result<Box<dyn Engine>> {
        if config.topology() == Topology::Plane {
            plane.build(config)
        } else {
            boards.build(config)
        }
    };
    Some(Factory::new("auto", summary, build))
}

/// Builds `best` if it can, and else `other`, which may need less memory for a narrow board.
fn or_else(best: Factory, other: Factory) -> Factory {
    Factory::new("auto", "", move |config| {
        best.build(config).or_else(|error| other.build(config).or(Err(error)))
    })
}
