//! The `boards` and `shapes` tables: cell updates per second of the `bitpacked` engine.

use life_engines::analysis::SweepReport;
use life_engines::analysis::internal::bench::{Case, Outcome, Row, Sample, averaged};
use life_engines::bitpacked::{self, Kernel};
use life_engines::{Config, Edges, Pattern, Rule, Soup, render};

use crate::table::{figure, percent, print_header, print_row};
use crate::timing::{Contestant, measure, sample, with_output};
use crate::{Options, Result, process};

const SIDES: [usize; 4] = [256, 1024, 4096, 16384];
const GENERATIONS: u64 = 1024;

/// Largest board side on which Golly is timed. Beyond it, Golly takes far longer to load the board
/// than to run it.
const LARGEST_SIDE_FOR_GOLLY: usize = 4096;

/// Times `calls` calls that each advance by `generations`. The output is the final population.
fn run(config: &Config, soup: &Pattern, calls: u64, generations: u64) -> Result<Sample<u128>> {
    let sample = averaged(|| {
        let mut engine = bitpacked::factory().build(config)?;
        engine.load(soup)?;
        sample(engine, |engine| Ok((0..calls).try_for_each(|_| engine.advance(generations))?))
    })?;
    Ok(with_output(sample, |engine| engine.population()))
}

pub(crate) fn against_peers(options: &Options) -> Result {
    let mut report = SweepReport::new(Rule::LIFE, Some(Edges::Dead), GENERATIONS);
    let folder = tempfile::tempdir()?;
    let has_bgolly = process::has_bgolly();
    for size in SIDES {
        let config = &Config::board(size, size, Edges::Dead);
        let soup = &Soup::new(size, size).pattern()?;
        let mut names = vec!["bitpacked", "in single steps"];
        let mut contestants: Vec<Contestant<'_, u128>> = vec![
            Box::new(|| run(config, soup, 1, GENERATIONS)),
            Box::new(|| run(config, soup, GENERATIONS, 1)),
        ];
        for peer in &options.peer {
            let (name, command) = peer.split_once('=').ok_or("--peer takes NAME=COMMAND")?;
            let line = format!("{command} {size} {size} {GENERATIONS}");
            names.push(name);
            contestants.push(Box::new(move || {
                let sample = process::self_timed(&Vec::from_iter(line.split_whitespace()))?;
                Ok(with_output(sample, |output| output.population))
            }));
        }
        if has_bgolly && size <= LARGEST_SIDE_FOR_GOLLY {
            let file = process::save_rle(soup, config, &folder.path().join("soup.rle"))?;
            names.push("Golly QuickLife");
            contestants.push(Box::new(move || {
                let loading = process::bgolly("QuickLife", &file, 0)?;
                let whole = process::bgolly("QuickLife", &file, GENERATIONS)?;
                let stepping = Sample { seconds: whole.seconds - loading.seconds, ..whole };
                Ok(with_output(stepping, |output| output.population))
            }));
        }
        for (name, measurement) in names.into_iter().zip(measure(options.rounds(), contestants)?) {
            let case = Case { size, density: 0.5, threads: 1 };
            let outcome = Outcome::Timed { timing: measurement.timing, memory: 0 };
            report.rows.push(Row { engine: name.to_owned(), case, outcome });
        }
    }
    println!("\n{report}\nThe CPU's logic units allow {} billion.", figure(ceiling(options)?));
    if let Some(path) = &options.chart {
        std::fs::write(path, render::chart(&report)?)?;
    }
    Ok(())
}

/// Returns an upper bound on the speed, in billions of cell updates per second, by timing a loop
/// that executes only the bitwise instructions of the Life kernel.
fn ceiling(options: &Options) -> Result<f64> {
    let probe = |updates: &mut u128| {
        *updates = life_kernel::ceiling_probe(Kernel::best(), 3_000_000);
        Ok(())
    };
    let measured = measure(options.rounds(), vec![Box::new(|| sample(0, probe))])?;
    Ok(measured[0].output as f64 / measured[0].timing.median / 1e9)
}

pub(crate) fn shapes(options: &Options) -> Result {
    print_header("Shapes and rules", &["Board", "10⁹ updates/s", "Beside", "Share"]);
    let tori = [32, 64, 128, 256, 1000, 1024, 4096, 16384];
    let tori = tori.map(|side| (Config::board(side, side, Edges::Wrap), side));
    let oblongs = [(1920, 1080), (4097, 4097), (64, 100_000), (100_000, 64)];
    let oblongs = oblongs.map(|(width, height)| (Config::board(width, height, Edges::Dead), 4096));
    let mut shapes = [&tori[..], &oblongs].concat();
    for rule in ["B36/S23", "B036/S23", "B2/S34H", "B13/S012V", "B3/S2-i34q"] {
        shapes.push((Config::board(1024, 1024, Edges::Dead).with_rule(rule.parse()?), 1024));
    }
    for (config, side) in shapes {
        let name = format!("{}, {}", config.topology(), config.rule());
        if name.contains(&options.only) {
            let square = Config::board(side, side, Edges::Dead);
            let seconds = options.seconds(vec![per_cell(config)?, per_cell(square)?])?;
            let rate = figure(1e-9 / seconds[0]);
            print_row([name, rate, format!("{side}²"), percent(seconds[1], seconds[0])]);
        }
    }
    Ok(())
}

/// Returns a contestant that reports the seconds per cell update on a random board. Its output is
/// `()`, because results on different boards cannot be compared.
fn per_cell(config: Config) -> Result<Contestant<'static, ()>> {
    let board = config.topology().extent();
    let soup = Soup::new(board.width() as usize, board.height() as usize).pattern()?;
    let cells = board.width() * board.height();
    let generations = ((1 << 30) / cells).clamp(32, 1 << 14);
    Ok(Box::new(move || {
        let seconds = run(&config, &soup, 1, generations)?.seconds / (cells * generations) as f64;
        Ok(Sample { seconds, output: (), is_complete: true })
    }))
}
