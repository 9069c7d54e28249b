//! Benchmarks of every `Engine` and `Grid` operation except long runs, on a small and a large
//! torus.
//!
//! Benchmarks are named `OPERATION/ENGINE/WIDTH` and `grid/OPERATION/WIDTH`. A useful baseline is
//! `frame/ENGINE`, the cost of one animation frame: one step, one read and one copy to pixels.

mod settings;

use std::hint::black_box;

use criterion::{BatchSize, BenchmarkId, Criterion};
use life_engines::{Config, Edges, Engine, Grid, Pattern, Point, Registry, Result, Soup};

const SIZES: [(usize, usize); 2] = [(64, 64), (1920, 1080)];
const MIDDLE: Point = Point::new(30, 30);

/// The cells and buffers that the operations use.
struct Inputs {
    soup: Grid,
    pattern: Pattern,
    brush: Pattern,
    view: Grid,
    zoomed: Grid,
    bytes: Vec<u8>,
    pixels: Vec<u32>,
}

impl Inputs {
    fn new(width: usize, height: usize) -> Result<Self> {
        let soup = Soup::new(width, height).grid()?;
        Ok(Self {
            pattern: Pattern::from_grid(Point::ORIGIN, soup.clone())?,
            brush: Soup::new(16, 16).pattern()?.move_to(MIDDLE)?,
            view: Grid::new(width, height)?,
            zoomed: Grid::new(width / 4, height / 4)?,
            bytes: soup.to_rows().concat(),
            pixels: vec![0; width * height],
            soup,
        })
    }
}

fn keep<T>(value: T) -> Result<()> {
    black_box(value);
    Ok(())
}

type EngineOperation = fn(&mut dyn Engine, &mut Inputs) -> Result<()>;

#[expect(clippy::unit_arg, reason = "operations without a result have the same form as the others")]
const ENGINE_OPERATIONS: [(&str, EngineOperation); 14] = [
    ("read", |life, it| keep(life.read(Point::ORIGIN, &mut it.view))),
    ("read_zoomed", |life, it| life.read_zoomed(Point::ORIGIN, 2, &mut it.zoomed)),
    ("write", |life, it| life.write(Point::ORIGIN, &it.soup)),
    ("load", |life, it| life.load(&it.pattern)),
    ("snapshot", |life, _| keep(life.snapshot()?)),
    ("fork", |life, _| keep(life.fork()?)),
    ("population", |life, _| keep(life.population())),
    ("bounds", |life, _| keep(life.bounds())),
    ("get", |life, _| keep(life.get(MIDDLE))),
    ("set", |life, _| life.set(MIDDLE, true)),
    ("stamp", |life, it| life.stamp(&it.brush)),
    ("paint", |life, it| life.paint(&it.brush)),
    ("erase", |life, it| life.erase(&it.brush)),
    ("frame", |life, it| {
        life.step()?;
        life.read(Point::ORIGIN, &mut it.view);
        it.view.copy_to(&mut it.pixels, 0xff00_0000, 0xffff_ffff)
    }),
];

type GridOperation = fn(&mut Inputs) -> Result<()>;

#[expect(clippy::unit_arg, reason = "all operations share one form, with or without a result")]
const GRID_OPERATIONS: [(&str, GridOperation); 11] = [
    ("fill_u32", |it| keep(it.pixels.fill(black_box(0xff00_0000)))),
    ("copy_to_u32", |it| it.soup.copy_to(&mut it.pixels, 0xff00_0000, 0xffff_ffff)),
    ("copy_to_u8", |it| it.soup.copy_to(&mut it.bytes, 0, 1)),
    ("copy_to_bytes", |it| keep(it.soup.copy_to_bytes(&mut it.bytes))),
    ("copy_from", |it| it.view.copy_from(&it.bytes, |&cell| cell == 1)),
    ("from_flat", |it| keep(Grid::from_flat(&it.bytes, it.soup.width(), it.soup.height())?)),
    ("to_rows", |it| keep(it.soup.to_rows::<u8>())),
    ("population", |it| keep(it.soup.population())),
    ("bounds", |it| keep(it.soup.bounds())),
    ("cells", |it| keep(it.soup.cells().last())),
    ("changes_since", |it| keep(it.soup.changes_since(&it.view).last())),
];

fn main() -> Result<()> {
    let mut criterion = settings::criterion();
    for (name, operation) in ENGINE_OPERATIONS {
        engines(&mut criterion, name, operation)?;
    }
    let mut group = settings::group(&mut criterion, "grid");
    for (name, operation) in GRID_OPERATIONS {
        for (width, height) in SIZES {
            let mut inputs = Inputs::new(width, height)?;
            group.bench_function(BenchmarkId::new(name, width), |bencher| {
                bencher.iter(|| operation(&mut inputs).expect("the sizes match"));
            });
        }
    }
    group.finish();
    criterion.final_summary();
    Ok(())
}

fn engines(criterion: &mut Criterion, name: &str, operation: EngineOperation) -> Result<()> {
    let mut group = settings::group(criterion, name);
    for (width, height) in SIZES {
        let config = Config::board(width, height, Edges::Wrap);
        let mut inputs = Inputs::new(width, height)?;
        let other_soup = Soup::new(width, height).with_seed(2).pattern()?;
        for factory in Registry::builtin().iter().filter(|factory| factory.supports(&config)) {
            // Use a new engine for each call, so that the random board has not stabilised and edits
            // always change cells.
            let loaded = || {
                let mut life = factory.build(&config).expect("the board fits");
                life.load(&other_soup).expect("the soup fits");
                life
            };
            let engines_at_once = BatchSize::NumIterations((1 << 16) / (width * height) as u64 + 1);
            group.bench_function(BenchmarkId::new(factory.name(), width), |bencher| {
                let run = |life: &mut Box<_>| operation(life, &mut inputs).expect("it is valid");
                bencher.iter_batched_ref(loaded, run, engines_at_once);
            });
        }
    }
    group.finish();
    Ok(())
}
