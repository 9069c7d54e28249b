//! Runs the conformance suite on the WebAssembly `simd128` kernel. Node runs the module, and
//! detects a failure as a trap or a non-zero exit code.

use std::ops::ControlFlow;

use life_engines::bitpacked::{self, Kernel, Workspace};
use life_engines::{Config, Edges, Registry, Result, Soup, batch, conformance, hashlife, sparse};

fn main() -> Result<()> {
    let kernel = Kernel::best();
    assert_eq!(kernel.name(), "simd128");
    for factory in [bitpacked::factory(), sparse::factory(), hashlife::factory()] {
        conformance::assert_conforms(&factory);
    }
    let advance = |cells: &mut [u8], config: &Config, generations| {
        Workspace::new(config)?.advance_flat(cells, generations)
    };
    conformance::check_flat_with_any_rule(advance).unwrap();
    conformance::check_flat(bitpacked::advance_flat::<u16>).unwrap();
    conformance::check_flat(bitpacked::advance_flat::<u32>).unwrap();
    conformance::check_flat(bitpacked::advance_flat::<u64>).unwrap();
    conformance::check_batch_with_any_rule(batch::advance::<u8>).unwrap();
    check_whole_runs()?;
    check_every_engine()
}

fn check_whole_runs() -> Result<()> {
    for case in conformance::whole_runs() {
        let run = batch::Run::new(&case.config, case.generations)
            .with_every(case.every)
            .with_rules(&case.rules);
        let mut history = vec![0; case.history.len()];
        run.history(&case.boards, &mut history, &mut |_| ControlFlow::Continue(()))?;
        assert!(history == case.history);
    }
    Ok(())
}

/// Checks that every engine that supports a torus reaches the population that Golly, the reference
/// Life simulator, computes for the same random pattern.
fn check_every_engine() -> Result<()> {
    let board = Config::board(100, 70, Edges::Wrap);
    for factory in Registry::builtin().iter().filter(|factory| factory.supports(&board)) {
        let mut life = factory.build(&board)?;
        life.load(&Soup::new(100, 70).pattern()?)?;
        life.advance(100)?;
        assert_eq!(life.population(), 531);
    }
    Ok(())
}
