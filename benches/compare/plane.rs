//! Whole processes on the unbounded plane.

use std::process::Command;

use life_engines::{Config, Soup};

use crate::process::{self, Outcome, check_population};
use crate::{Options, Result, figure, print_header, print_row};

const LIFELIB: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/run_lifelib.py");

/// The file under Golly's Patterns (none for the 1024² soup), the generations, and whether
/// stepping through them ends in reasonable time.
const ROWS: [(&str, u64, bool); 8] = [
    ("", 10_000, true),
    ("Life/Methuselahs/lidka-predecessor.rle", 30_000, true),
    ("HashLife/metapixel-p216-gun.mc.gz", 1 << 20, false),
    ("HashLife/demonoid-c512-hashlife-friendly.mc.gz", 1 << 19, false),
    ("HashLife/hexadecimal.mc.gz", 1 << 18, false),
    ("Life/Miscellaneous/twinprimes.rle", 1 << 20, false),
    ("HashLife/metapixel-galaxy.mc.gz", 1 << 20, false),
    ("Life/Breeders/breeder.lif", 1 << 30, false),
];

const COLUMNS: [&str; 6] = ["auto", "sparse", "hashlife", "QuickLife", "HashLife", "lifelib"];

pub(crate) fn against_peers(options: &Options) -> Result {
    let (life, folder) = (build_life()?, tempfile::tempdir()?);
    let soup = Soup::new(1024, 1024).pattern()?;
    let soup = process::save_rle(&soup, &Config::plane(), &folder.path().join("1024² soup.rle"))?;
    let (has_bgolly, has_lifelib) =
        (process::has_bgolly(), process::succeeds(&["python3", "-c", "import lifelib"]));

    let ratios = ["QuickLife ÷ sparse", "HashLife ÷ hashlife", "Peak MiB, hashlife / HashLife"];
    print_header(
        "The plane, one thread, seconds",
        &[&["Pattern", "Generations"][..], &COLUMNS, &ratios].concat(),
    );
    for (path, generations, is_stepwise) in ROWS {
        let file = if path.is_empty() {
            soup.clone()
        } else {
            options.patterns.join(path).display().to_string()
        };
        let name = file
            .rsplit(['/', '\\'])
            .next()
            .and_then(|name| name.split('.').next())
            .unwrap_or_default();
        if !name.contains(&options.only) {
            continue;
        }
        if !std::fs::exists(&file)? {
            eprintln!("{file} is missing, so it is left out");
            continue;
        }
        let count = generations.to_string();
        let run = |column: &str| match column {
            "sparse" | "QuickLife" if !is_stepwise => None,
            "QuickLife" | "HashLife" => {
                has_bgolly.then(|| process::bgolly(column, &file, generations))
            }
            "lifelib" => has_lifelib.then(|| {
                // It reads only some formats, so it gets the same cells as macrocell.
                let copy = folder.path().join("copy.mc");
                let document = life_engines::io::Document::new(
                    life_engines::io::open(&file)?.pattern().clone(),
                );
                life_engines::io::write(
                    &document,
                    life_engines::io::Format::Macrocell,
                    std::fs::File::create(&copy)?,
                )?;
                process::self_timed(&["python3", LIFELIB, &copy.display().to_string(), &count])
            }),
            engine => Some(process::run(
                &[
                    &life,
                    "stats",
                    &file,
                    "-n",
                    &count,
                    "-e",
                    engine,
                    "--edges",
                    "none",
                    "--threads",
                    "1",
                ],
                |line, seconds| Some((line.split(',').nth(1)?.parse().ok()?, seconds)),
            )),
        };

        let mut best: [Option<Outcome>; 6] = Default::default();
        // The quick stepwise programs go on alone, since a short run varies most.
        let extra_rounds = if is_stepwise { 6 * options.rounds } else { 0 };
        for round in 0..options.rounds + extra_rounds {
            let takes_part = |column| {
                round < options.rounds || matches!(column, "auto" | "sparse" | "QuickLife")
            };
            for (i, column) in
                COLUMNS.into_iter().enumerate().filter(|&(_, column)| takes_part(column))
            {
                let Some(outcome) = run(column).transpose()? else { continue };
                check_population(
                    column,
                    outcome.population,
                    best[0].as_ref().unwrap_or(&outcome).population,
                )?;
                best[i] =
                    best[i].take().filter(|best| best.seconds < outcome.seconds).or(Some(outcome));
            }
        }
        let seconds = |i: usize| Some(best[i].as_ref()?.seconds);
        let ratio = |theirs: usize, ours: usize| {
            Some(format!("{}×", figure(seconds(theirs)? / seconds(ours)?)))
        };
        let mib = |i: usize| Some(best[i].as_ref()?.peak_kib?.div_ceil(1024));
        let length = if generations.is_power_of_two() {
            format!("2^{}", generations.ilog2())
        } else {
            count.clone()
        };
        let measured = (0..COLUMNS.len()).map(|i| seconds(i).map(figure));
        let derived = [
            ratio(3, 1),
            ratio(4, 2),
            mib(2).zip(mib(4)).map(|(ours, theirs)| format!("{ours} / {theirs}")),
        ];
        print_row(
            [name.to_owned(), length]
                .into_iter()
                .chain(measured.chain(derived).map(Option::unwrap_or_default)),
        );
    }
    Ok(())
}

/// Builds the release binary, which lands beside this one.
fn build_life() -> Result<String> {
    let mut cargo = Command::new(env!("CARGO"));
    cargo
        .args(["build", "--quiet", "--release", "-p", "life-cli"])
        .current_dir(env!("CARGO_MANIFEST_DIR"));
    if !cargo.status()?.success() || cfg!(debug_assertions) {
        return Err("the comparison needs a release build of itself and of `life`".into());
    }
    Ok(std::env::current_exe()?
        .with_file_name(format!("life{}", std::env::consts::EXE_SUFFIX))
        .display()
        .to_string())
}
