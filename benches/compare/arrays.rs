//! The `arrays` table: cell updates per second of the step functions for `Vec<Vec<T>>` boards.

use life_benches::{StepFunction, TEXTBOOK_FUNCTIONS, soup_rows, tuned_functions};
use life_engines::analysis::internal::bench::averaged;
use life_engines::matrix::Cell;

use crate::table::{figure, print_header, print_row};
use crate::timing::{Contestant, sample};
use crate::{Options, Result};

const SIZES: [(usize, usize); 5] = [(3, 4), (25, 25), (256, 256), (1024, 1024), (4096, 4096)];

/// Total number of cells in each set of small boards that is timed together. A set fits in the CPU
/// cache, but is too large for the branch predictor to memorise.
const CELLS_PER_SET: usize = 1 << 14;

pub(crate) fn step_functions(options: &Options) -> Result {
    let names = TEXTBOOK_FUNCTIONS.map(|(name, _)| name);
    let title = "One generation of the caller's rows, 10⁹ cells per second";
    print_header(title, &[&["Board"][..], &names].concat());
    print_rows::<u8>("`u8`", tuned_functions(), options)?;
    print_rows::<i32>("`i32`", tuned_functions(), options)?;
    print_rows("`i32`, textbook", TEXTBOOK_FUNCTIONS, options)
}

fn print_rows<T: Cell>(
    kind: &str,
    steps: [(&str, StepFunction<T>); 5],
    options: &Options,
) -> Result {
    for (width, height) in SIZES {
        let count = (CELLS_PER_SET / (width * height)).max(1);
        let rows = soup_rows::<T>(width, height * count);
        let boards: &Vec<Vec<Vec<T>>> = &rows.chunks(height).map(<[_]>::to_vec).collect();
        let contestant = |(_, step): (&str, StepFunction<T>)| -> Contestant<'_, _> {
            let step_all = move |boards: &mut Vec<_>| {
                boards.iter_mut().for_each(step);
                Ok(())
            };
            Box::new(move || averaged(|| sample(boards.clone(), step_all)))
        };
        let seconds = options.seconds(steps.map(contestant).into())?;
        let rates = seconds.iter().map(|time| figure((count * width * height) as f64 / time / 1e9));
        print_row([format!("{width}×{height} {kind}")].into_iter().chain(rates));
    }
    Ok(())
}
