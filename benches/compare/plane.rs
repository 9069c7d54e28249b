//! The `plane` and `sparse` tables: times whole processes that run patterns on the unbounded plane.

use std::fs::{self, File};

use life_engines::io::{self, Document, Format};
use life_engines::{Config, Soup};

use crate::table::{figure, print_header, print_row, times};
use crate::timing::{Contestant, measure};
use crate::{Options, Result, process};

const LIFELIB: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/run_lifelib.py");
const SOUP: &str = "1024² soup.rle";

/// Pattern files, relative to Golly's Patterns directory (except the generated `SOUP`), each with
/// the number of generations to run.
const CASES: [(&str, u64); 8] = [
    (SOUP, 10_000),
    ("Life/Methuselahs/lidka-predecessor.rle", 30_000),
    ("HashLife/metapixel-p216-gun.mc.gz", 1 << 20),
    ("HashLife/demonoid-c512-hashlife-friendly.mc.gz", 1 << 19),
    ("HashLife/hexadecimal.mc.gz", 1 << 18),
    ("Life/Miscellaneous/twinprimes.rle", 1 << 20),
    ("HashLife/metapixel-galaxy.mc.gz", 1 << 20),
    ("Life/Breeders/breeder.lif", 1 << 30),
];

/// Maximum number of generations for engines that compute every generation. They are omitted from
/// longer runs.
const LONGEST_STEPWISE_RUN: u64 = 30_000;

/// Table columns: three of this project's engines, two Golly algorithms, and lifelib.
const COLUMNS: [&str; 6] = ["auto", "sparse", "hashlife", "QuickLife", "HashLife", "lifelib"];

pub(crate) fn against_peers(options: &Options) -> Result {
    let life = &process::build_life()?;
    let has_bgolly = process::has_bgolly();
    let has_lifelib = process::succeeds(&["python3", "-c", "import lifelib"]);
    let folder = tempfile::tempdir()?;
    let soup = Soup::new(1024, 1024).pattern()?;
    process::save_rle(&soup, &Config::plane(), &folder.path().join(SOUP))?;

    let headings = [&["Pattern", "Generations"][..], &COLUMNS].concat();
    print_header("The plane: seconds, and peak MiB", &headings);
    for (name, generations) in CASES.into_iter().filter(|(name, _)| name.contains(&options.only)) {
        let path = if name == SOUP { folder.path() } else { &options.patterns }.join(name);
        let file = &path.display().to_string();
        // lifelib reads only some formats, so convert the pattern to macrocell for it.
        let macrocell = &folder.path().join("copy.mc").display().to_string();
        let cells = Document::new(io::open(file)?.pattern().clone());
        io::write(&cells, Format::Macrocell, File::create(macrocell)?)?;

        let takes_part = |column: &&str| match *column {
            "sparse" => generations <= LONGEST_STEPWISE_RUN,
            "QuickLife" => generations <= LONGEST_STEPWISE_RUN && has_bgolly,
            "HashLife" => has_bgolly,
            "lifelib" => has_lifelib,
            _ => true,
        };
        let contestant = |column| -> Contestant<'_, _> {
            Box::new(move || match column {
                "QuickLife" | "HashLife" => process::bgolly(column, file, generations),
                "lifelib" => {
                    process::self_timed(&["python3", LIFELIB, macrocell, &generations.to_string()])
                }
                engine => process::life(life, engine, file, generations),
            })
        };
        let contestants = COLUMNS.into_iter().filter(takes_part).map(contestant).collect();
        let mut entries = measure(options.rounds(), contestants)?.into_iter().map(|it| {
            let peak = it.output.peak_kib.map(|kib| format!(" ({})", kib.div_ceil(1024)));
            figure(it.timing.median) + &peak.unwrap_or_default()
        });
        let entries = COLUMNS.map(|column| takes_part(&column).then(|| entries.next()).flatten());
        let labels = [name.to_owned(), generations.to_string()];
        print_row(labels.into_iter().chain(entries.map(Option::unwrap_or_default)));
    }
    Ok(())
}

pub(crate) fn sparse_against_quicklife(options: &Options) -> Result {
    if !process::has_bgolly() {
        return Ok(());
    }
    let life = process::build_life()?;
    print_header("The plane, seconds", &["Pattern", "sparse", "QuickLife", "QuickLife ÷ sparse"]);
    let mut ratios = Vec::new();
    for (folder, generations) in [("Life/Methuselahs", 30_000), ("Life/Puffers", 10_000)] {
        let entries = fs::read_dir(options.patterns.join(folder))?;
        let mut paths = entries.map(|entry| Ok(entry?.path())).collect::<Result<Vec<_>>>()?;
        paths.retain(|path| path.to_string_lossy().contains(&options.only));
        paths.sort();
        for path in paths {
            let file = path.display().to_string();
            let seconds = options.seconds(vec![
                Box::new(|| process::life(&life, "sparse", &file, generations)),
                Box::new(|| process::bgolly("QuickLife", &file, generations)),
            ])?;
            let name = path.file_stem().unwrap_or_default().display().to_string();
            let ratio = seconds[1] / seconds[0];
            print_row([name, figure(seconds[0]), figure(seconds[1]), times(ratio)]);
            ratios.push(ratio);
        }
    }
    let mean_log = ratios.iter().map(|ratio| ratio.ln()).sum::<f64>() / ratios.len() as f64;
    println!("\nThe geometric mean of {} ratios is {}.", ratios.len(), times(mean_log.exp()));
    Ok(())
}
