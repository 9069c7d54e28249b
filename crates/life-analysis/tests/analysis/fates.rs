//! Checks the analysis against the known behaviour of the built-in patterns, which also validates
//! those patterns.

use std::ops::ControlFlow;

use life_analysis::{Analysis, Fate, analyse, analyse_with};
use life_core::{Config, Edges, Engine};

fn load(name: &str) -> Box<dyn Engine> {
    let document = life_io::named(name).unwrap_or_else(|_| name.parse().unwrap());
    let mut engine = life_sparse::factory().build(&document.config()).unwrap();
    engine.load(document.pattern()).unwrap();
    engine
}

fn run(name: &str, max_generations: u64) -> Analysis {
    let mut engine = load(name);
    let analysis = analyse(&mut engine, max_generations).unwrap();
    assert_eq!(engine.generation(), analysis.generation());
    assert_eq!(&engine.snapshot().unwrap(), analysis.pattern());
    assert!(!analysis.was_interrupted());
    analysis
}

fn summary(analysis: &Analysis) -> (Fate, u64, u64) {
    let cycle = analysis.cycle().unwrap();
    assert_eq!(cycle.start(), analysis.generation());
    (analysis.fate(), cycle.start(), cycle.period())
}

#[test]
fn still_lifes_and_oscillators() {
    for name in ["block", "beehive", "loaf", "boat", "eater"] {
        assert_eq!(summary(&run(name, 10)), (Fate::StillLife, 0, 1), "{name}");
    }
    for (name, period) in [
        ("blinker", 2),
        ("toad", 2),
        ("beacon", 2),
        ("pulsar", 3),
        ("pentadecathlon", 15),
        ("xp15_4r4z4r4", 15),
    ] {
        let analysis = run(name, 100);
        assert_eq!(summary(&analysis), (Fate::Oscillator, 0, period), "{name}");
        assert_eq!(analysis.cycle().unwrap().speed(), None);
    }
    assert_eq!(summary(&run("pi", 1000)), (Fate::Oscillator, 173, 2));
}

#[test]
fn spaceships() {
    for (name, period, displacement, speed) in [
        ("glider", 4, (1, 1), "c/4 diagonal"),
        ("lwss", 4, (-2, 0), "c/2 orthogonal"),
        ("mwss", 4, (-2, 0), "c/2 orthogonal"),
        ("hwss", 4, (-2, 0), "c/2 orthogonal"),
        ("copperhead", 10, (0, -1), "c/10 orthogonal"),
        ("#r B2/S\nb2o$o2bo!", 1, (0, -1), "c orthogonal"),
    ] {
        let analysis = run(name, 100);
        assert_eq!(summary(&analysis), (Fate::Spaceship, 0, period), "{name}");
        let cycle = analysis.cycle().unwrap();
        assert_eq!(
            (cycle.displacement(), cycle.speed().unwrap().as_str()),
            (displacement, speed),
            "{name}"
        );
    }
}

#[test]
fn a_fate_is_found_as_soon_as_it_can_be() {
    assert_eq!(summary(&run("diehard", 1000)), (Fate::Dies, 130, 1));
    assert_eq!(summary(&run("diehard", 130)), (Fate::Dies, 130, 1));
    assert_eq!(run("diehard", 129).fate(), Fate::Unsettled);
    assert_eq!(summary(&run("pi", 175)), (Fate::Oscillator, 173, 2));
    assert_eq!(summary(&run("x = 0, y = 0\n!", 0)), (Fate::Dies, 0, 1));
}

#[test]
fn patterns_that_shed_gliders_settle_in_population_only() {
    for (name, start, population) in [("r-pentomino", 1103, 116), ("acorn", 5206, 633)] {
        let analysis = run(name, 6000);
        let cycle = analysis.population_cycle().unwrap();
        assert_eq!((analysis.fate(), analysis.generation()), (Fate::Unsettled, 6000));
        assert_eq!(
            (cycle.start(), cycle.period(), analysis.pattern().population()),
            (start, 1, population)
        );
    }
    assert_eq!(run("rabbits", 18_000).population_cycle().unwrap().start(), 17_331);
}

#[test]
fn guns_never_settle() {
    for (name, period, gliders) in [("gosper-gun", 30, 1), ("simkin-gun", 120, 1)] {
        let (before, after) = (run(name, 600), run(name, 600 + period));
        assert_eq!((after.cycle(), after.population_cycle()), (None, None));
        assert_eq!(after.pattern().population(), before.pattern().population() + 5 * gliders);
    }
}

#[test]
fn on_a_board_only_a_repeat_in_place_counts() {
    for (edges, expected) in
        [(Edges::Wrap, (Fate::Oscillator, 0, 120)), (Edges::Dead, (Fate::StillLife, 15, 1))]
    {
        let mut engine = life_bitpacked::factory().build(&Config::board(10, 6, edges)).unwrap();
        engine.load(life_io::named("glider").unwrap().pattern()).unwrap();
        assert_eq!(summary(&analyse(&mut *engine, 1000).unwrap()), expected);
    }
}

#[test]
fn the_callback_can_cancel_the_search() {
    let mut poll = |generation| {
        if generation < 50 { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
    };
    let analysis = analyse_with(&mut *load("diehard"), 1000, &mut poll).unwrap();
    assert_eq!((analysis.fate(), analysis.generation()), (Fate::Unsettled, 50));
}

#[test]
fn generations_are_numbered_as_the_engine_does() {
    let from = |name, generation, max_generations| {
        let mut engine = load(name);
        engine.load_at(&engine.snapshot().unwrap(), generation).unwrap();
        analyse(&mut engine, max_generations).unwrap()
    };
    assert_eq!(summary(&from("diehard", 1000, 200)), (Fate::Dies, 1130, 1));
    let population = from("r-pentomino", 1 << 40, 1500).population_cycle().unwrap();
    assert_eq!((population.start(), population.period()), ((1 << 40) + 1103, 1));

    let stopped = analyse_with(&mut load("acorn"), 10, &mut |_| ControlFlow::Break(())).unwrap();
    assert!(stopped.was_interrupted());
}

fn glider_on_torus(width: usize, height: usize, generation: u64) -> Box<dyn Engine> {
    let config = Config::board(width, height, Edges::Wrap);
    let mut engine = life_bitpacked::factory().build(&config).unwrap();
    engine.load_at(life_io::named("glider").unwrap().pattern(), generation).unwrap();
    engine
}

#[test]
fn every_cycle_within_the_cap_is_found() {
    for (width, height, period) in [(49, 50, 9800), (53, 47, 9964), (67, 71, 19_028)] {
        for cap in [period, 20_000] {
            let analysis = analyse(&mut glider_on_torus(width, height, 0), cap).unwrap();
            assert_eq!(summary(&analysis), (Fate::Oscillator, 0, period));
        }
    }
    let too_short = analyse(&mut glider_on_torus(49, 50, 0), 9799).unwrap();
    assert_eq!(too_short.verdict(), "unsettled: the cells have not repeated by generation 9799");
}

#[test]
fn a_cycle_is_found_just_below_the_maximum_generation() {
    let first = u64::MAX - 120;
    let mut engine = glider_on_torus(10, 6, first);
    assert_eq!(life_analysis::default_generations(&engine), 120);
    assert_eq!(summary(&analyse(&mut engine, 120).unwrap()), (Fate::Oscillator, first, 120));
    assert_eq!(engine.generation(), first);
}

#[test]
fn the_search_can_be_stopped_at_any_poll() {
    let search = |stop_at: usize| {
        let mut polls = 0;
        let mut engine = load("pi");
        let analysis = analyse_with(&mut engine, 180, &mut |_| {
            polls += 1;
            if polls > stop_at { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
        });
        (analysis.unwrap(), engine, polls)
    };
    let (_, _, all_polls) = search(usize::MAX);
    assert!(all_polls > 190, "the bisection must poll too");
    for stop_at in 170..all_polls {
        let (analysis, engine, _) = search(stop_at);
        assert!(analysis.was_interrupted() && analysis.verdict().contains("was stopped"));
        let mut plain = load("pi");
        plain.advance(analysis.generation()).unwrap();
        assert_eq!(engine.generation(), analysis.generation());
        assert_eq!(engine.snapshot(), plain.snapshot());
    }
}
