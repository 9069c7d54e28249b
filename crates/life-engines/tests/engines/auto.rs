//! Tests of the registry and of `auto`, and comparisons between the engines that run the plane.

use std::ops::ControlFlow;

use life_engines::io::{Document, named};
use life_engines::{Config, Edges, Engine, ErrorKind, Factory, Pattern, Point, Registry, Soup};

fn soup(side: usize, seed: u64) -> Pattern {
    Pattern::from_grid(Point::new(-17, -400), Soup::new(side, side).with_seed(seed).grid().unwrap())
        .unwrap()
}

fn load(name: &str, config: &Config, pattern: &Pattern) -> Box<dyn Engine> {
    let mut life = Registry::builtin().build(name, config).unwrap();
    life.load(pattern).unwrap();
    life
}

#[test]
fn engines_are_found_by_name_and_can_be_added() {
    let mut registry = Registry::builtin();
    let error = registry.build("bitpack", &Config::plane()).unwrap_err().to_string();
    assert!(error.ends_with(
        "auto, inplace, inplace-signed, rowbuffer, parallel, bitpacked, sparse, hashlife"
    ));
    assert!(registry.register(life_conformance::reference()).is_none());
    let own = Factory::new("sparse", "mine", |config| life_conformance::reference().build(config));
    assert_eq!(registry.register(own).unwrap().name(), "sparse");
    assert_eq!((&registry).into_iter().filter(|factory| factory.summary() == "mine").count(), 1);
    assert_eq!(registry.get("sparse").unwrap().summary(), "mine");

    let board = Config::board(5, 5, Edges::Dead);
    assert_eq!(registry.build("reference", &board).unwrap().name(), "reference");
    assert_eq!(registry.build("auto", &board).unwrap().name(), "bitpacked");
}

#[test]
fn auto_conforms() {
    life_conformance::assert_conforms(Registry::builtin().get("auto").unwrap());
}

#[test]
fn the_engines_of_the_plane_agree_on_long_runs() {
    for (seed, rule, steps) in [
        (1, "B3/S23", [1, 4097, 30_001]),
        (2, "B36/S23", [777, 3, 20_000]),
        (3, "B3678/S34678", [5000, 1, 64]),
        (4, "B34/S34", [255, 256, 257]),
    ] {
        let config = Config::plane().with_rule(rule.parse().unwrap());
        let mut engines =
            ["sparse", "hashlife", "auto"].map(|name| load(name, &config, &soup(200, seed)));
        for generations in steps {
            let [a, b, c] = engines.each_mut().map(|life| {
                life.set(Point::new(5, -350), true)
                    .and_then(|()| life.advance(generations))
                    .unwrap();
                (life.generation(), life.snapshot().unwrap())
            });
            assert!(a == b && a == c, "{rule}: {a:?}, {b:?}, {c:?}");
        }
    }
}

#[test]
fn auto_gives_regular_patterns_to_hashlife() {
    let mut life = load("auto", &Config::plane(), named("gosper-gun").unwrap().pattern());
    assert_eq!(life.name(), "sparse");
    life.advance(30 << 50).unwrap();
    assert_eq!(
        (life.name(), life.generation(), life.population()),
        ("hashlife", 30 << 50, 36 + (5 << 50))
    );

    let machine =
        Pattern::from_cells((0..70_000).map(|i| Point::new(i % 300 * 9, i / 300 * 9))).unwrap();
    life.load(&machine).unwrap();
    assert_eq!((life.name(), life.generation()), ("hashlife", 0));

    let line: Document = "1000000000o!".parse().unwrap();
    life.load_at(line.pattern(), 7).unwrap();
    assert_eq!((life.name(), life.generation()), ("hashlife", 7));
}

/// This test uses one thread, because the thread count affects when `auto` switches engines.
#[test]
fn auto_keeps_the_cells_when_it_switches_between_interruptions() {
    let one_thread = rayon::ThreadPoolBuilder::new().num_threads(1).build().unwrap();
    one_thread.install(run_chaos_until_auto_switches);
}

fn run_chaos_until_auto_switches() {
    let config = Config::plane().with_rule("B2/S".parse().unwrap());
    let [mut life, mut plain] = ["auto", "sparse"].map(|name| load(name, &config, &soup(100, 1)));
    let mut names = vec![life.name().to_owned()];
    while names.len() < 2 && life.generation() < 2000 {
        life.advance_with(500_000, &mut stop_at_the_second_poll()).unwrap_err();
        names.push(life.name().to_owned());
        names.dedup();
    }
    assert_eq!(names, ["sparse", "hashlife"]);
    plain.advance(life.generation()).unwrap();
    assert_eq!(life.snapshot().unwrap(), plain.snapshot().unwrap());
}

fn stop_at_the_second_poll() -> impl FnMut(u64) -> ControlFlow<()> {
    let mut polls = 0;
    move |_| {
        polls += 1;
        if polls < 2 { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
    }
}

/// Near the memory limit, `hashlife` discards cached results each time that `auto` runs it. The run
/// must then fail with `MemoryLimit`, instead of recomputing those results forever.
#[test]
fn auto_reaches_any_memory_limit_without_stalling() {
    for kibibytes in [60, 100, 150, 220, 293, 400, 600] {
        let config = Config::plane().with_rule("B2/S".parse().unwrap());
        let mut life = load("auto", &config.with_memory_limit(kibibytes << 10), &soup(16, 1));
        let mut polls = 0;
        let stopped = life.advance_with(1_000_000, &mut |_| {
            polls += 1;
            if polls < 20_000 { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
        });
        assert_eq!(stopped.unwrap_err().kind(), ErrorKind::MemoryLimit, "{kibibytes} KiB");
    }
}

#[test]
fn auto_uses_whichever_engine_fits_in_memory() {
    let config = Config::plane().with_memory_limit(200 << 10);
    let blocks =
        (0..40_000).map(|i| Point::new(i % 200 / 2 * 32 + i % 2, i / 400 * 32 + i / 200 % 2));
    let mut life = load("auto", &config, &Pattern::from_cells(blocks).unwrap());
    life.advance(1000).unwrap();
    assert_eq!((life.name(), life.population()), ("hashlife", 40_000));

    let mut life = load("auto", &config.with_rule("B2/S".parse().unwrap()), &soup(9, 1));
    assert_eq!(life.advance(1 << 20).unwrap_err().kind(), ErrorKind::MemoryLimit);

    // `bitpacked` pads each row to 128 cells, so it needs the most memory on a narrow board.
    let narrow = Config::board(1, 10_000, Edges::Dead);
    let build = |bytes| Registry::builtin().build("auto", &narrow.clone().with_memory_limit(bytes));
    assert_eq!(build(15_000).unwrap().name(), "rowbuffer");
    let mut too_large_for_dense = build(9_999).unwrap();
    assert_eq!(too_large_for_dense.name(), "sparse");
    let error = too_large_for_dense.load(&Soup::new(1, 10_000).pattern().unwrap()).unwrap_err();
    assert_eq!(error.kind(), ErrorKind::MemoryLimit);
}

#[test]
fn a_glider_stops_at_the_edge_of_the_range() {
    let mut life = load(
        "auto",
        &Config::plane(),
        &named("glider").unwrap().pattern().translate(1 << 61, 0).unwrap(),
    );
    assert_eq!(life.advance(u64::MAX).unwrap_err().kind(), ErrorKind::OutOfRange);
    assert_eq!((life.population(), life.bounds().unwrap().last().x), (5, Point::LIMIT));
}

#[test]
fn the_empty_plane_reaches_the_last_generation_at_once() {
    for name in ["sparse", "hashlife", "auto"] {
        let mut life = load(name, &Config::plane(), &Pattern::default());
        life.advance(u64::MAX).unwrap();
        assert_eq!(
            (life.generation(), life.step().unwrap_err().kind()),
            (u64::MAX, ErrorKind::OutOfRange)
        );
    }
}

/// The conformance suite allows `fork` to be unsupported, but every built-in engine must support
/// it.
#[test]
fn every_engine_can_be_forked() {
    let glider = named("glider").unwrap().pattern().clone();
    for config in [Config::board(9, 9, Edges::Wrap), Config::plane()] {
        for factory in Registry::builtin().iter().filter(|factory| factory.supports(&config)) {
            let mut life = load(factory.name(), &config, &glider);
            life.advance(4).unwrap();
            let mut ahead = life.fork().unwrap();
            ahead.advance(4).unwrap();
            assert_eq!((life.generation(), life.snapshot()), (4, glider.translate(1, 1)));
            assert_eq!((ahead.generation(), ahead.snapshot()), (8, glider.translate(2, 2)));
        }
    }
}

#[test]
fn a_stamp_takes_memory_for_its_cells_and_not_for_its_box() {
    let mut acorn = load("auto", &Config::plane(), named("acorn").unwrap().pattern());
    acorn.advance(300_000).unwrap();
    let ash = acorn.snapshot().unwrap();
    for name in ["auto", "sparse", "hashlife"] {
        let config = Config::plane().with_memory_limit(1 << 20);
        let block = named("block").unwrap().pattern().translate(5000, 0).unwrap();
        let mut life = load(name, &config, &block);
        life.stamp(&ash).unwrap();
        assert_eq!(life.population(), 633 + 4, "{name}");
        life.erase(&ash).unwrap();
        assert_eq!(life.snapshot().unwrap(), block, "{name}");
    }
}

#[test]
fn a_stamp_of_a_trillion_cells_stays_a_tree() {
    let line: Document = "1000000000000o!".parse().unwrap();
    let mut life = load("auto", &Config::plane(), named("glider").unwrap().pattern());
    life.stamp(line.pattern()).unwrap();
    assert_eq!(life.population(), 1_000_000_000_000 + 4);
}
