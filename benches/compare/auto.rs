//! The `auto` table: compares the `auto` engine with the engines that it chooses from. Each time is
//! for a whole single-threaded process.

use std::fmt::Write;
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};

use crate::table::{figure, print_header, print_row, times};
use crate::timing::Contestant;
use crate::{Options, Result, process};

/// Workloads on finite boards, as arguments to `life stats`.
const ON_BOARDS: [&str; 7] = [
    "glider --size 6000x6000 --edges wrap -n 10000",
    "acorn --size 2000x2000 -n 30000",
    "gosper-gun --size 2000x2000 -n 30000",
    "--soup 2000x2000 -n 30000",
    "--soup 2000x2000 --rule B2/S -n 10000",
    "--soup 512x512 --rule B2/S -n 100000",
    "glider --size 100x101 --edges wrap -n 1e7",
];

const ON_THE_PLANE: [&str; 8] = [
    "--soup 1024x1024 --edges none -n 10000",
    "--soup 256x256 --edges none -n 100000",
    "--soup 3000x3000 --edges none -n 3000",
    "--soup 1024x1024 --edges none --rule B3678/S34678 -n 10000",
    "--soup 256x256 --edges none --rule B3678/S34678 -n 10000",
    "scattered.lif -n 1000",
    "gosper-gun -n 100000 --every 50",
    "gosper-gun -n 300000 --every 50",
];

pub(crate) fn against_its_engines(options: &Options) -> Result {
    let life = process::build_life()?;
    let folder = tempfile::tempdir()?;
    let scattered = folder.path().join("scattered.lif").display().to_string();
    std::fs::write(&scattered, scattered_cells()?)?;

    let run = |work: &str, engine: &str| {
        let words =
            work.split(' ').map(|word| if word == "scattered.lif" { &scattered } else { word });
        let mut arguments: Vec<&str> = words.collect();
        arguments.extend(["-e", engine, "--threads", "1"]);
        process::stats(&life, &arguments)
    };
    let tables = [(&ON_BOARDS[..], "bitpacked"), (&ON_THE_PLANE[..], "hashlife")];
    for (workloads, other) in tables {
        print_header("Seconds", &["`life stats`", "auto", "sparse", other, "auto ÷ the better"]);
        for work in workloads.iter().filter(|work| work.contains(&options.only)) {
            let contestant = |engine| -> Contestant<'_, _> { Box::new(move || run(work, engine)) };
            let seconds = options.seconds(["auto", "sparse", other].map(contestant).into())?;
            let mut row = vec![format!("`{work}`")];
            row.extend(seconds.iter().copied().map(figure));
            row.push(times(seconds[0] / seconds[1].min(seconds[2])));
            print_row(row);
        }
    }
    Ok(())
}

/// Returns a Life 1.06 file with 100,000 random cells in a square of side 2^30.
fn scattered_cells() -> Result<String> {
    let random = |seed: u32| BuildHasherDefault::<DefaultHasher>::new().hash_one(seed) % (1 << 30);
    let mut text = "#Life 1.06\n".to_owned();
    for cell in 0..100_000 {
        writeln!(text, "{} {}", random(2 * cell), random(2 * cell + 1))?;
    }
    Ok(text)
}
