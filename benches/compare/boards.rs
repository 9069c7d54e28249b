//! Cell updates per second on boards.

use std::time::Instant;

use life_engines::bitpacked::{self, Kernel};
use life_engines::{Config, Edges, Factory, Pattern, Registry, Soup};

use crate::process::{self, check_population};
use crate::{Options, Result, chart, figure, print_header, print_row};

const SIDES: [usize; 4] = [256, 1024, 4096, 16384];

/// About 10 ms for `bitpacked`. On a shared machine, only a short run is ever left undisturbed.
const UPDATES: u64 = 1 << 30;

/// Makes one timed run, and returns 10⁹ cell updates per second.
pub(crate) type Contestant<'a> = Box<dyn Fn() -> Result<f64> + 'a>;

/// A soup, and how to run it.
#[derive(Clone)]
struct Work {
    factory: Factory,
    config: Config,
    soup: Pattern,
    cells: u64,
    generations: u64,
    calls: u64,
    threads: usize,
}

impl Work {
    fn new(width: usize, height: usize, edges: Edges) -> Result<Self> {
        let (cells, soup) = (width as u64 * height as u64, Soup::new(width, height).pattern()?);
        let generations = (UPDATES / cells.max(1 << 13)).next_multiple_of(32).max(32);
        let (factory, config) = (bitpacked::factory(), Config::board(width, height, edges));
        Ok(Self { factory, config, soup, cells, generations, calls: 1, threads: 1 })
    }

    fn square(side: usize) -> Result<Self> {
        Self::new(side, side, Edges::Dead)
    }

    fn in_single_steps(&self) -> Self {
        Self { generations: 1, calls: self.generations, ..self.clone() }
    }

    fn rate(&self, seconds: f64) -> f64 {
        (self.cells * self.generations * self.calls) as f64 / seconds / 1e9
    }

    /// The rate and the final population. More than one thread means rayon's global pool, entered
    /// from outside as a program would.
    fn run(&self) -> Result<(f64, u128)> {
        let run = || {
            let mut engine = self.factory.build(&self.config)?;
            // An untimed step has the system supply the engine's pages, and wakes the threads.
            engine.advance(self.generations.min(16))?;
            engine.load(&self.soup)?;
            let began = Instant::now();
            (0..self.calls).try_for_each(|_| engine.advance(self.generations))?;
            Ok((self.rate(began.elapsed().as_secs_f64()), engine.population()))
        };
        if self.threads > 1 {
            run()
        } else {
            rayon::ThreadPoolBuilder::new().num_threads(1).build()?.install(run)
        }
    }

    fn contestant(self) -> Contestant<'static> {
        Box::new(move || Ok(self.run()?.0))
    }
}

pub(crate) fn best(options: &Options, contestants: &[Contestant<'_>]) -> Result<Vec<f64>> {
    let mut best = vec![0.0; contestants.len()];
    let began = Instant::now();
    for _ in (0..)
        .take_while(|&round| round < options.rounds || began.elapsed().as_secs() < options.seconds)
    {
        for (best, contestant) in best.iter_mut().zip(contestants) {
            *best = contestant()?.max(*best);
        }
    }
    Ok(best)
}

pub(crate) fn engine_at_1024(factory: &Factory) -> Result<Contestant<'static>> {
    // A first run tells how many generations take 10 ms.
    let work = Work { factory: factory.clone(), generations: 4, ..Work::square(1024)? };
    let generations = ((work.run()?.0 * 1e7) as u64 / work.cells).max(1);
    Ok(Work { generations, ..work }.contestant())
}

pub(crate) fn engines(options: &Options) -> Result {
    let (soup, registry) = (Work::square(1024)?, Registry::builtin());
    let on_boards = registry
        .iter()
        .filter(|factory| factory.name() != "auto" && factory.supports(&soup.config));
    let factories: Vec<_> =
        [life_engines::conformance::reference()].into_iter().chain(on_boards.cloned()).collect();
    let mut contestants = Vec::new();
    for factory in &factories {
        contestants.push(engine_at_1024(factory)?);
    }
    let rates = best(options, &contestants)?;
    print_header("Engines at 1024², one thread", &["Engine", "10⁹ updates/s", "× reference"]);
    for (factory, rate) in factories.iter().zip(&rates) {
        print_row([format!("`{}`", factory.name()), figure(*rate), figure(rate / rates[0])]);
    }
    Ok(())
}

pub(crate) fn against_peers(options: &Options) -> Result {
    let peers: Option<Vec<_>> = options.peer.iter().map(|peer| peer.split_once('=')).collect();
    let (peers, has_bgolly, folder) =
        (peers.ok_or("--peer takes NAME=COMMAND")?, process::has_bgolly(), tempfile::tempdir()?);
    let mut names = vec!["ceiling", "bitpacked", "bitpacked, single steps"];
    names.extend(peers.iter().map(|peer| peer.0).chain(has_bgolly.then_some("bgolly QuickLife")));

    let mut columns = Vec::new();
    for side in SIDES {
        let work = &Work::square(side)?;
        let mut contestants =
            vec![Box::new(ceiling), work.clone().contestant(), work.in_single_steps().contestant()];
        let (_, population) = work.run()?;
        for &(name, command) in &peers {
            contestants.push(Box::new(move || {
                let line = format!("{command} {side} {side} {}", work.generations);
                let outcome = process::self_timed(&line.split_whitespace().collect::<Vec<_>>())?;
                check_population(name, outcome.population, population)
                    .map(|()| work.rate(outcome.seconds))
            }));
        }
        let mut rates = best(options, &contestants)?;
        // Golly takes its turns apart, or it would leave the others few rounds. At 16384², loading
        // would take it far longer than the run.
        if has_bgolly && side <= 4096 {
            let file =
                process::save_rle(&work.soup, &work.config, &folder.path().join("soup.rle"))?;
            let short = Work { generations: work.generations.min(1000), ..work.clone() };
            let (_, population) = short.run()?;
            let golly = Box::new(move || {
                let (loading, all) = (
                    process::bgolly("QuickLife", &file, 0)?,
                    process::bgolly("QuickLife", &file, short.generations)?,
                );
                check_population("bgolly", all.population, population)
                    .map(|()| short.rate(all.seconds - loading.seconds))
            });
            rates.push(best(options, &[work.clone().contestant(), golly])?[1]);
        }
        columns.push(rates);
    }

    let sizes = SIDES.map(|side| format!("{side}²"));
    print_header(
        "Boards, one thread, 10⁹ cell updates per second",
        &[&[""][..], &sizes.each_ref().map(String::as_str)].concat(),
    );
    let row = |label: String, cell: &dyn Fn(&[f64]) -> Option<String>| {
        print_row(
            [label].into_iter().chain(columns.iter().map(|rates| cell(rates).unwrap_or_default())),
        );
    };
    for (i, name) in names.iter().enumerate() {
        row(name.to_string(), &|rates| rates.get(i).copied().map(figure));
    }
    row("bitpacked ÷ ceiling".to_owned(), &|rates| {
        Some(format!("{:.0}%", 100.0 * rates[1] / rates[0]))
    });
    for (i, name) in names.iter().enumerate().skip(3) {
        row(format!("bitpacked ÷ {name}"), &|rates| {
            Some(format!("{}×", figure(rates[1] / rates.get(i)?)))
        });
    }
    if let Some(path) = &options.chart {
        std::fs::write(path, chart::svg(&names, &sizes, &columns, Kernel::best().name())?)?;
    }
    Ok(())
}

fn ceiling() -> Result<f64> {
    let began = Instant::now();
    Ok(life_kernel::ceiling_probe(Kernel::best(), 3_000_000) as f64
        / began.elapsed().as_secs_f64()
        / 1e9)
}

pub(crate) fn shapes(options: &Options) -> Result {
    print_header(
        "Shapes and rules, one thread",
        &["Board", "10⁹ updates/s", "Compared with", "Share"],
    );
    let compare = |label: String, work: Work, side: usize| -> Result {
        let rates = best(options, &[work.contestant(), Work::square(side)?.contestant()])?;
        print_row([
            label,
            figure(rates[0]),
            format!("{side}²"),
            format!("{:.0}%", 100.0 * rates[0] / rates[1]),
        ]);
        Ok(())
    };
    for side in SIDES {
        compare(format!("{side}² torus"), Work::new(side, side, Edges::Wrap)?, side)?;
    }
    compare("1000×1000 torus".to_owned(), Work::new(1000, 1000, Edges::Wrap)?, 1024)?;
    let awkward = [
        (1000, 1000, 1024),
        (1920, 1080, 1024),
        (4097, 4097, 4096),
        (64, 100_000, 4096),
        (100_000, 64, 4096),
    ];
    for (width, height, side) in awkward.into_iter().chain([(65_536, 65_536, 16_384)]) {
        compare(format!("{width}×{height}"), Work::new(width, height, Edges::Dead)?, side)?;
    }
    for (rule, side) in
        [("B36/S23", 256), ("B36/S23", 1024), ("B3678/S34678", 4096), ("B1357/S02468", 16384)]
    {
        let work = Work::square(side)?;
        compare(
            format!("{side}², {rule}"),
            Work { config: work.config.with_rule(rule.parse()?), ..work },
            side,
        )?;
    }
    Ok(())
}

pub(crate) fn threads(options: &Options) -> Result {
    let threads = rayon::current_num_threads();
    print_header(
        &format!("Speed on {threads} threads ÷ speed on one"),
        &["Board", "`bitpacked`", "in single steps", "`parallel`"],
    );
    for side in [64, 256, 512, 768, 1024, 2048, 4096, 16384] {
        let work = Work::square(side)?;
        let bytes = Work {
            factory: life_engines::parallel::factory(),
            generations: (work.generations / 16).max(2),
            ..work.clone()
        };
        let mut row = vec![format!("{side}²")];
        for work in [work.clone(), work.in_single_steps(), bytes] {
            let rates =
                best(options, &[work.clone().contestant(), Work { threads, ..work }.contestant()])?;
            row.push(format!("{:.2}", rates[1] / rates[0]));
        }
        print_row(row);
    }
    Ok(())
}
