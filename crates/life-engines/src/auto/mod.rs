//! The `auto` engine, which switches between the other engines to suit the pattern.
//!
//! On a [board], it switches between `sparse` and a *dense* engine, which computes every cell. Once
//! the board repeats, it skips whole periods. On the [plane], it switches between `sparse` and
//! `hashlife`. A [budget] limits the work that is spent on making these choices.
//!
//! Running time is estimated, not measured: a table of costs converts the work that the engines
//! report into [ticks](life_core::tick) of about a millisecond. So `auto` needs no clock, and makes
//! the same choices on every run. Each choice is logged at debug level.

mod board;
mod budget;
mod forward;
#[cfg(all(feature = "sparse", feature = "hashlife"))]
mod plane;
#[cfg(all(test, feature = "bitpacked", feature = "sparse", feature = "hashlife"))]
mod tests;

use life_core::{Config, Engine, Error, ErrorKind, Factory, Result, Topology};

/// The engines that compute every cell of a board, fastest first.
const DENSE_ENGINES: [&str; 4] = ["bitpacked", "parallel", "rowbuffer", "inplace"];

/// The engines that `auto` can choose from, which depend on the enabled Cargo features.
struct Engines {
    dense: Vec<Factory>,
    sparse: Option<Factory>,
    hashlife: Option<Factory>,
}

/// Returns the factory for an `auto` engine that chooses among `engines`, or `None` if none of them
/// is usable.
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

    let summary = "switches between bitpacked, sparse and hashlife to suit the pattern";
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
            (Topology::Board { .. }, sparse, _) => {
                Ok(Box::new(board::OnBoard::new(config, &self.dense, sparse.as_ref())?))
            }
            #[cfg(all(feature = "sparse", feature = "hashlife"))]
            (Topology::Plane, Some(_), Some(_)) => Ok(Box::new(plane::OnPlane::new(config)?)),
            (Topology::Plane, Some(only), _) | (Topology::Plane, _, Some(only)) => {
                only.build(config)
            }
            (unknown, _, _) => Err(Error::unknown_kind(unknown)),
        }
    }
}

fn has_kind(result: &Result<()>, kind: ErrorKind) -> bool {
    result.as_ref().is_err_and(|error| error.kind() == kind)
}
