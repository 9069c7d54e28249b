//! Cell updates per second on boards.

use std::time::Instant;

use life_engines::bitpacked::Kernel;
use life_engines::{Config, Edges, Registry, Rule, parallel};
use life_kernel::{East, Stepper, Strip, Words};

use crate::chart;
use crate::contest::{Contestant, best_rates};
use crate::options::Options;
use crate::process::{self, check_population};
use crate::result::Result;
use crate::table::{figure, percent, print_header, print_row, times};
use crate::work::{Work, engine_at_1024};

const SIDES: [usize; 4] = [256, 1024, 4096, 16384];

/// On a larger board, loading would take Golly far longer than the run.
const LARGEST_SIDE_FOR_GOLLY: usize = 4096;

/// The first rows of the `boards` table. The peers follow them.
const OWN_ROWS: [&str; 4] = ["ceiling", "bare loop", "bitpacked", "bitpacked, single steps"];
const CEILING_ROW: usize = 0;
const BARE_LOOP_ROW: usize = 1;
const BITPACKED_ROW: usize = 2;

pub(crate) fn engines(options: &Options) -> Result {
    let board = Config::board(1024, 1024, Edges::Dead);
    let mut factories = vec![life_conformance::reference()];
    for factory in Registry::builtin().iter() {
        if factory.name() != "auto" && factory.supports(&board) {
            factories.push(factory.clone());
        }
    }
    let mut contestants = Vec::new();
    for factory in &factories {
        contestants.push(engine_at_1024(factory, 1)?);
    }
    let rates = best_rates(options, &contestants)?;
    let reference = rates[0];

    print_header("Engines at 1024², one thread", &["Engine", "10⁹ updates/s", "× reference"]);
    for (factory, rate) in factories.iter().zip(rates) {
        print_row([format!("`{}`", factory.name()), figure(rate), figure(rate / reference)]);
    }
    Ok(())
}

/// Another program, given by `--peer`.
struct Peer<'a> {
    name: &'a str,
    command: &'a str,
}

pub(crate) fn against_peers(options: &Options) -> Result {
    let mut names = OWN_ROWS.to_vec();
    let mut peers = Vec::new();
    for text in &options.peer {
        let (name, command) = text.split_once('=').ok_or("--peer takes NAME=COMMAND")?;
        names.push(name);
        peers.push(Peer { name, command });
    }
    let has_bgolly = process::has_bgolly();
    if has_bgolly {
        names.push("bgolly QuickLife");
    }

    let mut columns = Vec::new();
    for side in SIDES {
        let work = Work::square(side)?;
        let mut rates = rates_beside_peers(options, &work, side, &peers)?;
        // Golly is timed separately. It is so slow that the others would get few rounds.
        if has_bgolly && side <= LARGEST_SIDE_FOR_GOLLY {
            rates.push(golly_rate(options, &work)?);
        }
        columns.push(rates);
    }

    let sizes = SIDES.map(|side| format!("{side}²"));
    print_boards_table(&names, &sizes, &columns);
    if let Some(path) = &options.chart {
        std::fs::write(path, chart::svg(&names, &sizes, &columns, Kernel::best().name())?)?;
    }
    Ok(())
}

/// The rates of [`OWN_ROWS`], and then those of the peers.
fn rates_beside_peers(
    options: &Options,
    work: &Work,
    side: usize,
    peers: &[Peer<'_>],
) -> Result<Vec<f64>> {
    let mut contestants: Vec<Contestant<'_>> = vec![
        Box::new(ceiling),
        Box::new(bare_loop),
        work.clone().contestant(),
        work.in_single_steps().contestant(),
    ];
    let population = work.run()?.final_population;
    for peer in peers {
        contestants.push(Box::new(move || {
            let line = format!("{} {side} {side} {}", peer.command, work.generations);
            let words: Vec<&str> = line.split_whitespace().collect();
            let outcome = process::self_timed(&words)?;
            check_population(peer.name, outcome.population, population)?;
            Ok(work.rate(outcome.seconds))
        }));
    }
    best_rates(options, &contestants)
}

/// QuickLife's rate, without the time that it takes to start and to load the soup.
fn golly_rate(options: &Options, work: &Work) -> Result<f64> {
    let folder = tempfile::tempdir()?;
    let file = process::save_rle(&work.soup, &work.config, &folder.path().join("soup.rle"))?;
    let shortened = Work { generations: work.generations.min(1000), ..work.clone() };
    let population = shortened.run()?.final_population;
    let golly = Box::new(move || {
        let loading = process::bgolly("QuickLife", &file, 0)?;
        let whole = process::bgolly("QuickLife", &file, shortened.generations)?;
        check_population("bgolly", whole.population, population)?;
        Ok(shortened.rate(whole.seconds - loading.seconds))
    });
    let rates = best_rates(options, &[work.clone().contestant(), golly])?;
    Ok(rates[1])
}

fn ceiling() -> Result<f64> {
    let began = Instant::now();
    let updates = life_kernel::ceiling_probe(Kernel::best(), 3_000_000);
    Ok(updates as f64 / began.elapsed().as_secs_f64() / 1e9)
}

/// The kernel's own loop on one strip that stays in the first cache, with no slabs or ghost rows.
fn bare_loop() -> Result<f64> {
    const ROWS: usize = 1024;
    const STRIP_CELLS: usize = 128 * ROWS;
    const GENERATIONS: usize = 8192;

    let stepper = Stepper::new(Kernel::best(), Rule::LIFE);
    let mut words = Words::new(3 * ROWS)?;
    let (even, rest) = words.split_at_mut(ROWS);
    let (odd, carry) = rest.split_at_mut(ROWS);
    let began = Instant::now();
    for _ in 0..GENERATIONS {
        stepper.step_strip(Strip { even, odd, carry, has_west: false, east: East::Edge([!0; 2]) });
    }
    Ok((STRIP_CELLS * GENERATIONS) as f64 / began.elapsed().as_secs_f64() / 1e9)
}

/// `columns[size][row]` is a rate. A column may lack the last row, which is Golly's.
fn print_boards_table(names: &[&str], sizes: &[String], columns: &[Vec<f64>]) {
    let mut headings = vec![""];
    headings.extend(sizes.iter().map(String::as_str));
    print_header("Boards, one thread, 10⁹ cell updates per second", &headings);

    for (row, name) in names.iter().enumerate() {
        print_across(name, columns, |rates| Some(figure(*rates.get(row)?)));
    }
    print_across("bitpacked ÷ ceiling", columns, |rates| {
        Some(percent(rates[BITPACKED_ROW], rates[CEILING_ROW]))
    });
    print_across("bitpacked ÷ bare loop", columns, |rates| {
        Some(percent(rates[BITPACKED_ROW], rates[BARE_LOOP_ROW]))
    });
    for (row, name) in names.iter().enumerate().skip(OWN_ROWS.len()) {
        print_across(&format!("bitpacked ÷ {name}"), columns, |rates| {
            Some(times(rates[BITPACKED_ROW] / rates.get(row)?))
        });
    }
}

/// Prints a row with the `entry` of each column, or a blank where there is none.
fn print_across(label: &str, columns: &[Vec<f64>], entry: impl Fn(&[f64]) -> Option<String>) {
    let mut row = vec![label.to_owned()];
    for rates in columns {
        row.push(entry(rates).unwrap_or_default());
    }
    print_row(row);
}

pub(crate) fn shapes(options: &Options) -> Result {
    print_header(
        "Shapes and rules, one thread",
        &["Board", "10⁹ updates/s", "Compared with", "Share"],
    );
    for side in SIDES {
        let torus = Work::new(side, side, Edges::Wrap)?;
        print_shape(options, format!("{side}² torus"), torus, side)?;
    }
    let torus = Work::new(1000, 1000, Edges::Wrap)?;
    print_shape(options, "1000×1000 torus".to_owned(), torus, 1024)?;

    for (width, height, side_of_square) in [
        (1000, 1000, 1024),
        (1920, 1080, 1024),
        (4097, 4097, 4096),
        (64, 100_000, 4096),
        (100_000, 64, 4096),
        (65_536, 65_536, 16_384),
    ] {
        let work = Work::new(width, height, Edges::Dead)?;
        print_shape(options, format!("{width}×{height}"), work, side_of_square)?;
    }

    for (rule, side) in
        [("B36/S23", 256), ("B36/S23", 1024), ("B3678/S34678", 4096), ("B1357/S02468", 16384)]
    {
        let mut work = Work::square(side)?;
        work.config = work.config.with_rule(rule.parse()?);
        print_shape(options, format!("{side}², {rule}"), work, side)?;
    }
    Ok(())
}

/// Times `work` beside B3/S23 on a square with dead edges, and prints the row.
fn print_shape(options: &Options, label: String, work: Work, side_of_square: usize) -> Result {
    let contestants = [work.contestant(), Work::square(side_of_square)?.contestant()];
    let [shape, square] = best_rates(options, &contestants)?[..] else { unreachable!() };
    print_row([label, figure(shape), format!("{side_of_square}²"), percent(shape, square)]);
    Ok(())
}

pub(crate) fn threads(options: &Options) -> Result {
    let threads = rayon::current_num_threads();
    print_header(
        &format!("Speed on {threads} threads ÷ speed on one"),
        &["Board", "`bitpacked`", "in single steps", "`parallel`"],
    );
    for side in [64, 256, 512, 768, 1024, 2048, 4096, 16384] {
        let bitpacked = Work::square(side)?;
        let single_steps = bitpacked.in_single_steps();
        let parallel = Work {
            factory: parallel::factory(),
            generations: (bitpacked.generations / 16).max(2),
            ..bitpacked.clone()
        };
        let mut row = vec![format!("{side}²")];
        for work in [bitpacked, single_steps, parallel] {
            let contestants = [work.clone().contestant(), Work { threads, ..work }.contestant()];
            let [on_one, on_all] = best_rates(options, &contestants)?[..] else { unreachable!() };
            row.push(format!("{:.2}", on_all / on_one));
        }
        print_row(row);
    }
    Ok(())
}
