//! Runs every engine and step function on a thread with a small stack. A stack overflow aborts the
//! process, which fails the check.
//!
//! The optional argument is the stack size in KiB.

use life_engines::bitpacked::{Kernel, Workspace};
use life_engines::{
    Config, Edges, Factory, Registry, Result, Rule, Soup, batch, bitpacked, hashlife, inplace,
    parallel, rowbuffer, sparse,
};

const GUARANTEED_STACK_KIB: usize = 128;

fn run_engine(factory: &Factory, rule: Rule) -> Result<()> {
    let boards = [Edges::Dead, Edges::Wrap].map(|edges| Config::board(300, 260, edges));
    for config in boards.into_iter().chain([Config::plane()]) {
        if factory.supports(&config) {
            let mut life = factory.build(&config.with_rule(rule))?;
            life.load(&Soup::new(60, 60).pattern()?)?;
            life.advance(37)?;
            assert_eq!(life.snapshot()?.population(), life.population());
        }
    }
    Ok(())
}

fn run_everything(rule: Rule) -> Result<()> {
    for factory in &Registry::builtin() {
        run_engine(factory, rule)?;
    }
    // HashLife's recursion depth grows with the logarithm of the step size, so test a huge step.
    let mut far = hashlife::factory().build(&Config::plane().with_rule(rule))?;
    far.load(&life_engines::Pattern::from_cells(
        [(1, 0), (2, 1), (0, 2), (1, 2), (2, 2)].map(Into::into),
    )?)?;
    far.advance(1 << 61)?;

    let mut rows = Soup::new(600, 20).grid()?.to_rows::<i32>();
    inplace::step_with(&mut rows, rule, Edges::Wrap)?;
    inplace::step_signed_with(&mut rows, rule, Edges::Wrap)?;
    rowbuffer::step_with(&mut rows, rule, Edges::Wrap)?;
    parallel::step_with(&mut rows, rule, Edges::Wrap)?;
    bitpacked::step_with(&mut rows, rule, Edges::Wrap)?;
    for kernel in Kernel::available() {
        run_engine(&bitpacked::factory_with(kernel), rule)?;
        run_engine(&sparse::factory_with(kernel), rule)?;
        run_engine(&hashlife::factory_with(kernel), rule)?;
        let board = Config::board(600, 20, Edges::Wrap).with_rule(rule);
        Workspace::with_kernel(&board, kernel)?.advance_rows(&mut rows, 50)?;
        let small = Config::board(5, 4, Edges::Wrap).with_rule(rule);
        batch::advance_on(kernel, &mut rows.concat(), &small, 2)?;
    }
    Ok(())
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let kib = std::env::args().nth(1).map_or(Ok(GUARANTEED_STACK_KIB), |text| text.parse())?;
    for rule in [Rule::LIFE, "B36/S23".parse()?, "B2/S34H".parse()?, "B3/S2-i34q".parse()?] {
        let thread = std::thread::Builder::new().stack_size(kib << 10);
        thread.spawn(move || run_everything(rule))?.join().expect("the thread ends")?;
    }
    println!("every engine and step function fits in {kib} KiB of stack");
    Ok(())
}
