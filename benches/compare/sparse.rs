//! `sparse` beside Golly's QuickLife, and on several threads. Whole processes are timed.

use crate::options::Options;
use crate::process::{self, best_seconds};
use crate::result::Result;
use crate::table::{figure, print_header, print_row, times};

/// The folders of Golly's collection, and how far their patterns are run.
const FOLDERS: [(&str, u64); 2] = [("Life/Methuselahs", 30_000), ("Life/Puffers", 10_000)];

pub(crate) fn against_quicklife(options: &Options) -> Result {
    let life = process::build_life()?;
    if process::has_bgolly() {
        print_collection(options, &life)?;
    }
    print_threads(options, &life)
}

fn print_collection(options: &Options, life: &str) -> Result {
    let headings = ["Pattern", "Generations", "sparse", "QuickLife", "QuickLife ÷ sparse"];
    print_header("The plane, one thread, seconds", &headings);
    let mut ratios = Vec::new();
    for (folder, generations) in FOLDERS {
        let entries = std::fs::read_dir(options.patterns.join(folder))?;
        let mut paths = entries.map(|entry| Ok(entry?.path())).collect::<Result<Vec<_>>>()?;
        paths.sort();
        for path in paths {
            let file = path.display().to_string();
            if !file.contains(&options.only) {
                continue;
            }
            let ours = || process::life(life, "sparse", &file, generations);
            let theirs = || process::bgolly("QuickLife", &file, generations);
            let seconds = best_seconds(options.rounds, &[&ours, &theirs])?;
            let ratio = seconds[1] / seconds[0];
            let name = path.file_stem().unwrap_or_default().display().to_string();
            print_row([
                name,
                generations.to_string(),
                figure(seconds[0]),
                figure(seconds[1]),
                times(ratio),
            ]);
            ratios.push(ratio);
        }
    }
    let mean_log = ratios.iter().map(|ratio| ratio.ln()).sum::<f64>() / ratios.len() as f64;
    println!("\nThe geometric mean of {} ratios is {}.", ratios.len(), times(mean_log.exp()));
    Ok(())
}

fn print_threads(options: &Options, life: &str) -> Result {
    let headings = ["Generations", "one thread", "two", "one ÷ two"];
    print_header("`sparse` on a 3000² soup on the plane, seconds", &headings);
    for generations in ["1000", "10000"] {
        let on = |threads: &str| {
            let soup = ["--soup", "3000x3000", "--edges", "none", "-e", "sparse"];
            process::stats(life, &[&soup[..], &["-n", generations, "--threads", threads]].concat())
        };
        let seconds = best_seconds(options.rounds, &[&|| on("1"), &|| on("2")])?;
        let ratio = times(seconds[0] / seconds[1]);
        print_row([generations.to_owned(), figure(seconds[0]), figure(seconds[1]), ratio]);
    }
    Ok(())
}
