//! The four engines for a board, side by side.

use life_benches::step_functions;
use life_engines::Registry;

use crate::arrays::stepping;
use crate::contest::best_rates;
use crate::options::Options;
use crate::result::Result;
use crate::table::{figure, print_header, print_row, times};
use crate::work::engine_at_1024;

const NAMES: [&str; 4] = ["inplace", "rowbuffer", "parallel", "bitpacked"];

pub(crate) fn ranked(options: &Options) -> Result {
    let threads = rayon::current_num_threads();
    let mut contestants = Vec::new();
    for name in NAMES {
        let function = step_functions::<u8>().into_iter().find(|&(other, _)| other == name);
        let (_, step) = function.ok_or("each of the four has a step function")?;
        let factory = Registry::builtin().get(name)?.clone();
        contestants.push(stepping(step, 1024, 1024, 1)?);
        contestants.push(engine_at_1024(&factory, 1)?);
        contestants.push(engine_at_1024(&factory, threads)?);
    }
    let rates = best_rates(options, &contestants)?;
    let mut rows: Vec<(&str, &[f64; 3])> = NAMES.into_iter().zip(rates.as_chunks().0).collect();
    rows.sort_by(|(_, a), (_, b)| b[0].total_cmp(&a[0]));

    print_header(
        "The four engines at 1024², 10⁹ cells per second, the fastest first",
        &["Name", "Your array", "÷ the slowest", "Engine", &format!("on {threads} threads")],
    );
    let (_, &[slowest, ..]) = rows[NAMES.len() - 1];
    for (name, &[array, engine, on_threads]) in rows {
        print_row([
            format!("`{name}`"),
            figure(array),
            times(array / slowest),
            figure(engine),
            figure(on_threads),
        ]);
    }
    Ok(())
}
