//! The engine `auto`.
//!
//! On a [board](board) it moves the cells between a dense engine and `sparse`, and leaps over whole
//! periods by [skipping](skipping). On the [plane](plane), `sparse` and `hashlife` take turns.
//!
//! Time is counted in [ticks](life_core::tick) of about a millisecond, from the work that the engines
//! report and its [costs](costs). That needs no clock, and makes the same choices on every run.

#[cfg(feature = "sparse")]
mod board;
#[cfg(feature = "sparse")]
mod costs;
mod forward;
#[cfg(all(feature = "sparse", feature = "hashlife"))]
mod plane;
mod skipping;
#[cfg(all(test, feature = "bitpacked", feature = "sparse", feature = "hashlife"))]
mod tests;

use life_core::{Config, Engine, Error, Factory, Result, Topology};
use skipping::Skipping;

/// The engines that compute every cell of a board, the fastest first.
const DENSE_ENGINES: [&str; 4] = ["bitpacked", "parallel", "rowbuffer", "inplace"];

/// The engines that were compiled in.
struct Engines {
    dense: Vec<Factory>,
    sparse: Option<Factory>,
    hashlife: Option<Factory>,
}

/// `auto` over `engines`, if there are any.
pub(crate) fn factory(engines: &[Factory]) -> Option<Factory> {
    let find = |name: &str| engines.iter().find(|factory| factory.name() == name).cloned();
    let engines = Engines {
        dense: DENSE_ENGINES.into_iter().filter_map(find).collect(),
        sparse: find("sparse"),
        hashlife: find("hashlife"),
    };
    let runs_b0 = !engines.dense.is_empty();
    let runs_boards = runs_b0 || engines.sparse.is_some();
    let runs_the_plane = engines.sparse.is_some() || engines.hashlife.is_some();

    let summary = "moves between bitpacked, sparse and hashlife as it pays";
    let auto = Factory::new("auto", summary, move |config| engines.build(config)).with_any_rule();
    let auto = if runs_b0 { auto } else { auto.without_b0() };
    match (runs_boards, runs_the_plane) {
        (true, true) => Some(auto),
        (true, false) => Some(auto.boards_only()),
        (false, true) => Some(auto.plane_only()),
        (false, false) => None,
    }
}

impl Engines {
    fn build(&self, config: &Config) -> Result<Box<dyn Engine>> {
        match (config.topology(), &self.sparse, &self.hashlife) {
            (Topology::Board { .. }, Some(sparse), _) if self.dense.is_empty() => {
                Ok(Box::new(Skipping::new(sparse.build(config)?)))
            }
            (Topology::Board { .. }, _, _) => Ok(Box::new(Skipping::new(self.on_a_board(config)?))),
            #[cfg(all(feature = "sparse", feature = "hashlife"))]
            (Topology::Plane, Some(_), Some(_)) => Ok(Box::new(plane::OnPlane::new(config)?)),
            (Topology::Plane, Some(only), _) | (Topology::Plane, _, Some(only)) => {
                only.build(config)
            }
            (unknown, _, _) => Err(Error::unknown_kind(unknown)),
        }
    }

    /// A board starts in a dense engine, so whatever its cells become, there is room for them.
    fn on_a_board(&self, config: &Config) -> Result<Box<dyn Engine>> {
        let mut first_error = None;
        // A slower engine may need less memory for a narrow board.
        for dense in &self.dense {
            match dense.build(config) {
                #[cfg(feature = "sparse")]
                Ok(engine) => return Ok(board::with_sparse_where_it_pays(dense, engine)),
                #[cfg(not(feature = "sparse"))]
                Ok(engine) => return Ok(engine),
                Err(error) => first_error = first_error.or(Some(error)),
            }
        }
        Err(first_error.unwrap_or_else(|| Error::unknown_kind(config.topology())))
    }
}
