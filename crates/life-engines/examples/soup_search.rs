//! Searches many small soups (random patterns) on all cores for the one that takes longest to
//! become periodic.

use life_engines::analysis::analyse;
use life_engines::{Config, Edges, Engine, Registry, Result, Soup};
use rayon::prelude::*;

fn main() -> Result<()> {
    let (registry, config) = (Registry::builtin(), Config::board(16, 16, Edges::Wrap));
    let lifespan = |life: &mut dyn Engine, seed| -> Result<(u64, u64)> {
        life.load(&Soup::new(16, 16).with_seed(seed).pattern()?)?;
        Ok((analyse(life, 2000)?.generation(), seed))
    };

    // Each batch builds one engine, and reuses it for every soup.
    let best_of_batch = |batch: u64| {
        let mut life = registry.build("bitpacked", &config)?;
        (25 * batch..25 * (batch + 1))
            .try_fold((0, 0), |best, seed| Ok(best.max(lifespan(&mut life, seed)?)))
    };
    let (generations, seed) = (0..8)
        .into_par_iter()
        .map(best_of_batch)
        .try_reduce(|| (0, 0), |a, b| Result::<_>::Ok(a.max(b)))?;
    println!("seed {seed} takes {generations} generations to settle");
    Ok(())
}
