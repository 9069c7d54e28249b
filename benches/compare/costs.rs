//! The costs by which `auto` chooses, in nanoseconds, on soups of two sizes.

use std::time::Instant;

use life_engines::hashlife::{HashLife, Kernel};
use life_engines::sparse::Sparse;
use life_engines::{Config, Edges, Engine, Grid, Point, Registry, Soup};

use crate::contest::Pool;
use crate::options::Options;
use crate::result::Result;
use crate::table::{figure, print_header, print_row};

const GENERATIONS: u64 = 2000;

pub(crate) fn of_each_engine(options: &Options) -> Result {
    let columns =
        ["Soup", "packed cell", "byte cell", "visit", "hashlife step", "tile copy", "cell copy"];
    print_header("Costs, nanoseconds", &columns);
    for rule in ["B3/S23", "B36/S23", "B3/S2-i34q"] {
        for side in [256, 2048] {
            let mut least = [f64::INFINITY; 6];
            for _ in 0..options.rounds {
                let costs = Pool::new(1)?.run(|| costs(rule, side))?;
                least = std::array::from_fn(|index| least[index].min(costs[index]));
            }
            print_row([format!("{side}², {rule}")].into_iter().chain(least.map(figure)));
        }
    }
    Ok(())
}

fn costs(rule: &str, side: usize) -> Result<[f64; 6]> {
    let soup = Soup::new(side, side).pattern()?;
    let cells = (side * side) as f64;
    let board = Config::board(side, side, Edges::Dead).with_rule(rule.parse()?);
    let plane = Config::plane().with_rule(board.rule());

    let mut packed = Registry::builtin().build("bitpacked", &board)?;
    let mut bytes = Registry::builtin().build("rowbuffer", &board)?;
    let mut sparse = Sparse::new(&plane, Kernel::best())?;
    let mut hashlife = HashLife::new(&plane, Kernel::best());
    for engine in [&mut *packed, &mut *bytes, &mut sparse, &mut hashlife] {
        engine.load(&soup)?;
    }
    let packed_cell = nanoseconds(|| packed.advance(200))? / (200.0 * cells);
    let byte_cell = nanoseconds(|| bytes.advance(20))? / (20.0 * cells);
    let visit = nanoseconds(|| sparse.advance(GENERATIONS))? / sparse.work() as f64;
    let step = nanoseconds(|| hashlife.advance(GENERATIONS))? / hashlife.work() as f64;

    let mut copy = HashLife::new(&plane, Kernel::best());
    let tile_copy = nanoseconds(|| copy.load(&sparse.snapshot()?))? / sparse.tile_numbers() as f64;
    let mut grid = Grid::new(side, side)?;
    let cell_copy = nanoseconds(|| {
        packed.read(Point::ORIGIN, &mut grid);
        Ok(())
    })? / cells;
    Ok([packed_cell, byte_cell, visit, step, tile_copy, cell_copy])
}

fn nanoseconds(work: impl FnOnce() -> life_engines::Result<()>) -> Result<f64> {
    let began = Instant::now();
    work()?;
    Ok(began.elapsed().as_nanos() as f64)
}
