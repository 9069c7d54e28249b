//! Formats the results of a benchmark sweep as text tables. A sweep times engines over a range of
//! board sizes, densities and thread counts.

use std::fmt;

use life_core::internal::text::{printable, significant};

use super::report::{Case, Outcome, SweepReport};

const COLUMN_WIDTH: usize = 15;

impl fmt::Display for SweepReport {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "{}", self.workload())?;
        writeln!(
            f,
            "Billions of cell updates per second: the median ± half the range of the runs."
        )?;
        writeln!(f, "Speeds include the cells that an engine skips because they cannot change.")?;
        let sizes = self.distinct(|row| row.case.size);
        let mut cases = Vec::new();
        for density in self.distinct(|row| row.case.density) {
            for threads in self.distinct(|row| row.case.threads) {
                let columns =
                    Vec::from_iter(sizes.iter().map(|&size| Case { size, density, threads }));
                self.write_speeds(f, &columns)?;
                cases.extend(columns);
            }
        }

        writeln!(f, "\n{:>11}  density  threads  fastest", "size")?;
        for case in cases {
            let Case { size, density, threads } = case;
            let verdict = printable(&self.ranking(case).verdict());
            writeln!(f, "{:>11}  {density:>7}  {threads:>7}  {verdict}", board(size))?;
        }
        self.write_notes(f)
    }
}

impl SweepReport {
    /// Writes a table of speeds with one row per engine. The cases in `columns` must differ only in
    /// board size.
    fn write_speeds(&self, f: &mut fmt::Formatter<'_>, columns: &[Case]) -> fmt::Result {
        let Case { density, threads, .. } = columns[0];
        let engines = self.distinct(|row| row.engine.as_str());
        let plural = if threads == 1 { "" } else { "s" };
        let heading = format!("density {density}, {threads} thread{plural}");
        let width = engines.iter().map(|name| name.chars().count()).fold(24, usize::max);
        write!(f, "\n{heading:width$}")?;
        for case in columns {
            write!(f, "{:>COLUMN_WIDTH$}", board(case.size))?;
        }
        for engine in engines {
            write!(f, "\n{:width$}", printable(engine))?;
            for &case in columns {
                let entry = match self.row(engine, case).map(|row| &row.outcome) {
                    Some(Outcome::Timed { timing, .. }) => {
                        let rate = significant(self.cell_updates(case) / timing.median / 1e9);
                        format!("{rate} {:>4}", format!("±{:.0}%", timing.spread_percent()))
                    }
                    other => other.map_or("", Outcome::status).to_owned(),
                };
                write!(f, "{entry:>COLUMN_WIDTH$}")?;
            }
        }
        writeln!(f)
    }

    fn write_notes(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let notes = self.distinct(|row| match &row.outcome {
            Outcome::Timed { .. } => None,
            Outcome::TooSlow => Some("Too slow: a run exceeded the time limit.".to_owned()),
            Outcome::DifferentCells => Some(format!(
                "WRONG RESULT: the cells of {} do not match those of most engines, so it \
                 is not ranked. Check it with the conformance suite.",
                row.engine
            )),
            Outcome::Failed(error) => Some(format!("Failed: {}: {error}.", row.engine)),
        });
        let left_out = self.left_out.iter().map(|cause| format!("Not run at any size: {cause}."));
        writeln!(f)?;
        for note in notes.into_iter().flatten().chain(left_out) {
            writeln!(f, "{}", printable(&note))?;
        }
        if cfg!(debug_assertions) {
            writeln!(f, "This is a debug build. Use --release for meaningful speeds.")?;
        }
        if self.engines_agree() {
            writeln!(f, "The cells of all timed engines agree.")?;
        }
        Ok(())
    }
}

fn board(size: usize) -> String {
    format!("{size}x{size}")
}
