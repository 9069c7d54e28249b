//! The methods that have a lesson, and what is said of each.

use std::str::FromStr;

use life_engines::{Error, ErrorKind, Result};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Method {
    Naive,
    Marks,
    SignedMarks,
    PreviousRow,
    TwoBuffers,
    Bits,
}

impl Method {
    pub const ALL: [Self; 6] = [
        Self::Naive,
        Self::Marks,
        Self::SignedMarks,
        Self::PreviousRow,
        Self::TwoBuffers,
        Self::Bits,
    ];

    /// That of its engine, if it has one.
    pub fn name(self) -> &'static str {
        match self {
            Self::Naive => "naive",
            Self::Marks => "inplace",
            Self::SignedMarks => "inplace-signed",
            Self::PreviousRow => "rowbuffer",
            Self::TwoBuffers => "parallel",
            Self::Bits => "bitpacked",
        }
    }

    pub fn idea(self) -> &'static str {
        match self {
            Self::Naive => {
                "A cell has 8 neighbours, diagonals included. A live cell (1) stays alive with 2 or 3 \
                 live ones, and a dead cell (0) is born with 3. Cells off the board are dead. All \
                 cells must change at once. What goes wrong if we overwrite them one by one?"
            }
            Self::Marks => {
                "This is the usual answer to \"in place\". A changed cell gets a mark that still tells \
                 its old state: one that dies becomes 2, and one that is born becomes 3. So 1 and 2 \
                 count as live neighbours."
            }
            Self::SignedMarks => {
                "The same trick with other marks: here a cell that dies becomes -1, and one that is \
                 born becomes 2. So 1 and -1 count as live neighbours."
            }
            Self::PreviousRow => {
                "A row's counts need three old rows: the one above, itself, and the one below. The one \
                 below has not been touched yet. So keep copies of the other two, and count in those."
            }
            Self::TwoBuffers => {
                "Not in place: read only the old board, and write only a new one. Then the order of the \
                 cells does not matter. So two workers, threads A and B, can run at the same time, \
                 each on its own band of rows."
            }
            Self::Bits => {
                "Not in place, but the fastest. Copy the board into bits, so that a row of up to 32 \
                 cells is one binary number, a word. Shifting the three rows around a cell brings its \
                 eight neighbours into its own column. Adding those eight words counts for every \
                 column at once."
            }
        }
    }

    /// Why an overwritten cell does no harm, or why it does.
    pub(super) fn moral(self) -> &'static str {
        match self {
            Self::Naive => {
                "An overwritten cell has lost its old state, which its later neighbours still need. \
                 Each of the other methods keeps that state somewhere."
            }
            Self::Marks | Self::SignedMarks => {
                "No overwritten cell did harm, because each mark still told what its cell had been."
            }
            Self::PreviousRow => {
                "No overwritten cell did harm, because its row was copied first, and was counted \
                 only in the copy."
            }
            Self::TwoBuffers => {
                "No cell was overwritten while it was needed, and no two threads wrote the same row, \
                 so neither had to wait."
            }
            Self::Bits => {
                "No overwritten cell did harm, because every count was made in the packed copy, \
                 which never changes. That was the last method. For LeetCode's \
                 \"in place\", take the marks."
            }
        }
    }

    pub(super) fn cost(self) -> &'static str {
        match self {
            Self::Naive => "Time O(mn), extra space O(1), but the answer is wrong",
            Self::Marks | Self::SignedMarks => "Time O(mn) in two passes, extra space O(1)",
            Self::PreviousRow => "Time O(mn), extra space O(n) for two rows",
            Self::TwoBuffers => "Time O(mn) shared by the threads, extra space O(mn)",
            Self::Bits => "Time O(mn), of which counting takes O(mn/32); extra space mn bits",
        }
    }
}

impl FromStr for Method {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let found = Self::ALL.into_iter().find(|method| method.name() == text);
        found.ok_or_else(|| Error::new(ErrorKind::InvalidInput, format!("unknown method {text:?}")))
    }
}
