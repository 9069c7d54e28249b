//! `life bench --sweep`: times the engines over several board sizes, densities and thread counts.

use std::ops::ControlFlow;
use std::path::PathBuf;

use indicatif::{ProgressBar, ProgressStyle};
use life_engines::analysis::Sweep;
use life_engines::bitpacked::Kernel;
use life_engines::{Factory, render};
use life_frontend::Boundary;

use crate::failure::{Failure, Result};
use crate::input::Input;
use crate::output::{self, Destination};
use crate::values;

#[derive(clap::Args)]
#[command(next_help_heading = "Sweep (each of these flags implies --sweep)")]
#[group(conflicts_with_all = ["source", "soup", "size", "density", "seed", "max_memory", "json"])]
pub(super) struct SweepFlags {
    /// Benchmark random square boards of several sizes and densities, and report the fastest engine
    /// for each combination
    #[arg(long)]
    sweep: bool,

    /// Side lengths of the boards, in cells [default: 64,256,1024,4096]
    #[arg(long, value_name = "N,...", value_delimiter = ',', value_parser = values::side)]
    sizes: Vec<usize>,

    /// Fractions of cells that start alive [default: 0.02,0.35]
    #[arg(long, value_name = "D,...", value_delimiter = ',', value_parser = values::density)]
    densities: Vec<f64>,

    /// Print CSV instead of tables
    #[arg(long)]
    csv: bool,

    /// Also write a chart of the results to this SVG file
    #[arg(long, value_name = "FILE")]
    chart: Option<PathBuf>,
}

impl SweepFlags {
    pub(super) fn is_requested(&self) -> bool {
        let has_cases = !self.sizes.is_empty() || !self.densities.is_empty();
        self.sweep || has_cases || self.csv || self.chart.is_some()
    }

    pub(super) fn run(self, sweep: Sweep, input: &Input, engines: &[Factory]) -> Result {
        const STEPS: u64 = 1000;

        let sweep = self.configure(sweep, input)?;
        // Check the chart's path first, so that a bad path fails before the lengthy measurement.
        let chart_file =
            self.chart.as_deref().map(|path| Destination::new(Some(path))).transpose()?;
        let style = ProgressStyle::with_template("{bar:20} {percent}%  {elapsed}");
        let bar = ProgressBar::new(STEPS).with_style(style.expect("the template is valid"));
        let report = sweep.run_with(engines, &mut |fraction| {
            bar.set_position((fraction * STEPS as f64) as u64);
            ControlFlow::Continue(())
        });
        bar.finish_and_clear();
        let report = report?;

        // Write the chart before printing, because a broken pipe on stdout exits the program.
        let saved = chart_file.map_or(Ok(()), |file| {
            let svg = render::chart(&report)?;
            file.write(|out| Ok(out.write_all(svg.as_bytes())?))
        });
        if self.csv {
            output::print(report.to_csv())?;
        } else {
            output::print(format_args!("Kernel {}; {report}", Kernel::best()))?;
        }
        if !report.engines_agree() {
            return Err(Failure::error("the engines produced different results"));
        }
        Ok(saved?)
    }

    fn configure(&self, mut sweep: Sweep, input: &Input) -> Result<Sweep> {
        if !self.sizes.is_empty() {
            sweep = sweep.with_sizes(self.sizes.iter().copied());
        }
        if !self.densities.is_empty() {
            sweep = sweep.with_densities(self.densities.iter().copied());
        }
        if !input.threads.is_empty() {
            sweep = sweep.with_threads(input.threads.iter().map(|&threads| threads.into()));
        }
        let (rule, boundary) = input.rule_and_boundary()?;
        Ok(match boundary {
            Some(Boundary::Board(edges)) => sweep.with_edges(edges).with_rule(rule),
            Some(Boundary::Plane) => sweep.on_the_plane().with_rule(rule),
            None => sweep.with_rule(rule),
        })
    }
}
