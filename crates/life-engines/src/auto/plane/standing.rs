//! What the account is told about the run.

use life_core::Engine;
use life_hashlife::HashLife;
use life_sparse::Sparse;

use super::account::Run;
use crate::auto::costs::Costs;

/// The engine that holds the cells.
#[derive(Debug)]
#[expect(clippy::large_enum_variant, reason = "there is only one")]
pub(super) enum Leader {
    Sparse(Sparse),
    HashLife(HashLife),
}

pub(super) struct Standing<'a> {
    pub(super) leader: &'a Leader,
    pub(super) costs: Costs,
    pub(super) live_cells_per_tile: f64,
    pub(super) asked: u64,
    pub(super) made_by_earlier_calls: u64,
}

impl Run for Standing<'_> {
    fn generations_asked(&self) -> f64 {
        self.asked as f64
    }

    fn generations_expected(&self) -> f64 {
        self.asked as f64 + self.made_by_earlier_calls as f64
    }

    fn population(&self) -> f64 {
        match self.leader {
            Leader::Sparse(sparse) => sparse.population() as f64,
            Leader::HashLife(hashlife) => hashlife.population() as f64,
        }
    }

    fn tiles(&self) -> f64 {
        match self.leader {
            Leader::Sparse(sparse) => sparse.tile_numbers() as f64,
            Leader::HashLife(_) => self.population() / self.live_cells_per_tile,
        }
    }

    fn copy_cost(&self) -> f64 {
        self.tiles() * self.costs.tile_copy
    }
}
