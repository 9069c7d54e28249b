//! The `costs` table: measures the unit costs, in nanoseconds, that the `auto` engine uses to
//! choose an engine. The inputs are soups (random boards) of two sizes.

use life_engines::analysis::internal::bench::Sample;
use life_engines::hashlife::{HashLife, Kernel};
use life_engines::sparse::Sparse;
use life_engines::{Config, Edges, Engine, Grid, Point, Registry, Soup};

use crate::table::{figure, print_header, print_row};
use crate::timing::sample;
use crate::{Options, Result};

pub(crate) fn of_each_engine(options: &Options) -> Result {
    let columns =
        ["Soup", "packed cell", "byte cell", "visit", "hashlife step", "tile copy", "cell copy"];
    print_header("Costs, nanoseconds", &columns);
    for rule in ["B3/S23", "B36/S23", "B3/S2-i34q"] {
        for side in [256, 2048] {
            let costs = costs(rule, side, options)?.into_iter().map(|time| figure(time * 1e9));
            print_row([format!("{side}², {rule}")].into_iter().chain(costs));
        }
    }
    Ok(())
}

fn costs(rule: &str, side: usize, options: &Options) -> Result<Vec<f64>> {
    let soup = &Soup::new(side, side).pattern()?;
    let cells = (side * side) as u64;
    let board = Config::board(side, side, Edges::Dead).with_rule(rule.parse()?);
    let plane = Config::plane().with_rule(board.rule());
    let dense = |name| loaded(Registry::builtin().build(name, &board)?, soup);
    let sparse = || loaded(Sparse::new(&plane, Kernel::best())?, soup);
    let hashlife = || HashLife::new(&plane, Kernel::best());
    let mut grid = Grid::new(side, side)?;
    let copy_tiles = |from: &mut Sparse| hashlife().load(&from.snapshot()?);
    let mut copy_cells = |from: &mut Box<dyn Engine>| {
        from.read(Point::ORIGIN, &mut grid);
        Ok(())
    };
    options.seconds(vec![
        Box::new(|| per_unit(dense("bitpacked")?, |it| it.advance(200), |_| 200 * cells)),
        Box::new(|| per_unit(dense("rowbuffer")?, |it| it.advance(20), |_| 20 * cells)),
        Box::new(|| per_unit(sparse()?, |it| it.advance(2000), Sparse::work)),
        Box::new(|| per_unit(loaded(hashlife(), soup)?, |it| it.advance(2000), HashLife::work)),
        Box::new(|| per_unit(sparse()?, copy_tiles, |it| it.tile_numbers() as u64)),
        Box::new(|| per_unit(dense("bitpacked")?, &mut copy_cells, |_| cells)),
    ])
}

fn loaded<E: Engine>(mut engine: E, soup: &life_engines::Pattern) -> Result<E> {
    engine.load(soup)?;
    Ok(engine)
}

/// Times `work`, and divides by the number of `units` that the engine reports afterwards.
fn per_unit<E>(
    engine: E,
    work: impl FnOnce(&mut E) -> life_engines::Result<()>,
    units: impl Fn(&E) -> u64,
) -> Result<Sample<()>> {
    let run = sample(engine, |engine| Ok(work(engine)?))?;
    Ok(Sample { seconds: run.seconds / units(&run.output) as f64, output: (), is_complete: true })
}
