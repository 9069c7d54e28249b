//! Whole processes on the unbounded plane.

use std::collections::HashMap;
use std::fs::File;

use life_engines::io::{self, Document, Format};
use life_engines::{Config, Soup};
use tempfile::TempDir;

use crate::options::Options;
use crate::process::{self, Outcome, check_population};
use crate::result::Result;
use crate::table::{figure, print_header, print_row, times};

const LIFELIB: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/run_lifelib.py");

/// A row of the table.
struct Case {
    /// The file under Golly's Patterns, or `None` for the 1024² soup.
    path: Option<&'static str>,
    generations: u64,
    /// Whether stepping through the generations ends in reasonable time.
    is_stepwise: bool,
}

impl Case {
    const fn stepwise(path: Option<&'static str>, generations: u64) -> Self {
        Self { path, generations, is_stepwise: true }
    }

    const fn for_hashlife(path: &'static str, generations: u64) -> Self {
        Self { path: Some(path), generations, is_stepwise: false }
    }
}

const CASES: [Case; 8] = [
    Case::stepwise(None, 10_000),
    Case::stepwise(Some("Life/Methuselahs/lidka-predecessor.rle"), 30_000),
    Case::for_hashlife("HashLife/metapixel-p216-gun.mc.gz", 1 << 20),
    Case::for_hashlife("HashLife/demonoid-c512-hashlife-friendly.mc.gz", 1 << 19),
    Case::for_hashlife("HashLife/hexadecimal.mc.gz", 1 << 18),
    Case::for_hashlife("Life/Miscellaneous/twinprimes.rle", 1 << 20),
    Case::for_hashlife("HashLife/metapixel-galaxy.mc.gz", 1 << 20),
    Case::for_hashlife("Life/Breeders/breeder.lif", 1 << 30),
];

/// Three of our engines, Golly's two algorithms, and lifelib.
const COLUMNS: [&str; 6] = ["auto", "sparse", "hashlife", "QuickLife", "HashLife", "lifelib"];

/// A short run varies most, so on a stepwise case these columns go on alone for more rounds.
const QUICK_COLUMNS: [&str; 3] = ["auto", "sparse", "QuickLife"];

/// The fastest run of each column that took part.
type Outcomes = HashMap<&'static str, Outcome>;

pub(crate) fn against_peers(options: &Options) -> Result {
    let programs = Programs::find()?;
    let soup = Soup::new(1024, 1024).pattern()?;
    let soup_path = programs.folder.path().join("1024² soup.rle");
    let soup_file = process::save_rle(&soup, &Config::plane(), &soup_path)?;

    let mut headings = vec!["Pattern", "Generations"];
    headings.extend(COLUMNS);
    headings.extend(["QuickLife ÷ sparse", "HashLife ÷ hashlife", "Peak MiB, hashlife / HashLife"]);
    print_header("The plane, one thread, seconds", &headings);

    for case in &CASES {
        let file = match case.path {
            Some(path) => options.patterns.join(path).display().to_string(),
            None => soup_file.clone(),
        };
        let name = pattern_name(&file);
        if !name.contains(&options.only) {
            continue;
        }
        if !std::fs::exists(&file)? {
            eprintln!("{file} is missing, so it is left out");
            continue;
        }
        let outcomes = programs.fastest_runs(case, &file, options.rounds)?;
        print_case(name, case.generations, &outcomes);
    }
    Ok(())
}

/// The file's name, without its folder and its extensions.
fn pattern_name(file: &str) -> &str {
    let name = file.rsplit(['/', '\\']).next().unwrap_or_default();
    name.split('.').next().unwrap_or_default()
}

/// The programs that can take part.
struct Programs {
    life_binary: String,
    has_bgolly: bool,
    has_lifelib: bool,
    /// For the files that are written for them.
    folder: TempDir,
}

impl Programs {
    fn find() -> Result<Self> {
        Ok(Self {
            life_binary: process::build_life()?,
            has_bgolly: process::has_bgolly(),
            has_lifelib: process::succeeds(&["python3", "-c", "import lifelib"]),
            folder: tempfile::tempdir()?,
        })
    }

    fn fastest_runs(&self, case: &Case, file: &str, rounds: u32) -> Result<Outcomes> {
        let extra_rounds = if case.is_stepwise { 6 * rounds } else { 0 };
        let mut fastest = Outcomes::new();
        for round in 0..rounds + extra_rounds {
            let columns: &[&str] = if round < rounds { &COLUMNS } else { &QUICK_COLUMNS };
            for &column in columns {
                if !self.takes_part(column, case) {
                    continue;
                }
                let outcome = self.run(column, file, case.generations)?;
                if let Some(auto) = fastest.get("auto") {
                    check_population(column, outcome.population, auto.population)?;
                }
                let best = fastest.entry(column).or_insert(outcome);
                if outcome.seconds <= best.seconds {
                    *best = outcome;
                }
            }
        }
        Ok(fastest)
    }

    fn takes_part(&self, column: &str, case: &Case) -> bool {
        match column {
            "sparse" => case.is_stepwise,
            "QuickLife" => case.is_stepwise && self.has_bgolly,
            "HashLife" => self.has_bgolly,
            "lifelib" => self.has_lifelib,
            _ => true,
        }
    }

    fn run(&self, column: &str, file: &str, generations: u64) -> Result<Outcome> {
        match column {
            "QuickLife" | "HashLife" => process::bgolly(column, file, generations),
            "lifelib" => self.run_lifelib(file, generations),
            engine => process::life(&self.life_binary, engine, file, generations),
        }
    }

    /// It reads only some formats, so it gets the same cells as macrocell.
    fn run_lifelib(&self, file: &str, generations: u64) -> Result<Outcome> {
        let document = Document::new(io::open(file)?.pattern().clone());
        let copy = self.folder.path().join("copy.mc").display().to_string();
        io::write(&document, Format::Macrocell, File::create(&copy)?)?;
        process::self_timed(&["python3", LIFELIB, &copy, &generations.to_string()])
    }
}

fn print_case(name: &str, generations: u64, outcomes: &Outcomes) {
    let mut row = vec![name.to_owned()];
    if generations.is_power_of_two() {
        row.push(format!("2^{}", generations.ilog2()));
    } else {
        row.push(generations.to_string());
    }
    for column in COLUMNS {
        let seconds = outcomes.get(column).map(|outcome| figure(outcome.seconds));
        row.push(seconds.unwrap_or_default());
    }
    row.push(time_ratio(outcomes, "QuickLife", "sparse").unwrap_or_default());
    row.push(time_ratio(outcomes, "HashLife", "hashlife").unwrap_or_default());
    row.push(peak_memories(outcomes).unwrap_or_default());
    print_row(row);
}

fn time_ratio(outcomes: &Outcomes, theirs: &str, ours: &str) -> Option<String> {
    Some(times(outcomes.get(theirs)?.seconds / outcomes.get(ours)?.seconds))
}

/// In MiB: that of our HashLife, and that of Golly's.
fn peak_memories(outcomes: &Outcomes) -> Option<String> {
    let ours = outcomes.get("hashlife")?.peak_kib?.div_ceil(1024);
    let theirs = outcomes.get("HashLife")?.peak_kib?.div_ceil(1024);
    Some(format!("{ours} / {theirs}"))
}
