//! The ways to compute a generation that are taught in the lessons, with each lesson's opening and
//! closing text.

use std::str::FromStr;

use life_engines::{Error, ErrorKind, Result};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Method {
    Naive,
    Copy,
    Marks,
    SignedMarks,
    PreviousRow,
    TwoBuffers,
    Bits,
}

impl Method {
    pub const ALL: [Self; 7] = [
        Self::Naive,
        Self::Copy,
        Self::Marks,
        Self::SignedMarks,
        Self::PreviousRow,
        Self::TwoBuffers,
        Self::Bits,
    ];

    /// Returns the lesson's name as used in URLs. If an engine implements the same algorithm, this
    /// is also the engine's name.
    pub fn name(self) -> &'static str {
        match self {
            Self::Naive => "naive",
            Self::Copy => "copy",
            Self::Marks => "inplace",
            Self::SignedMarks => "inplace-signed",
            Self::PreviousRow => "rowbuffer",
            Self::TwoBuffers => "parallel",
            Self::Bits => "bitpacked",
        }
    }

    /// Returns the lesson's opening text, which explains the idea behind this method of computing a
    /// generation.
    pub fn idea(self) -> &'static str {
        match self {
            Self::Naive => {
                "A cell has 8 neighbours, diagonals included. A live cell (1) stays alive with 2 or 3 \
                 live ones, and a dead cell (0) is born with 3. Cells off the board are dead. All \
                 cells must change at once. What goes wrong if we overwrite them one by one?"
            }
            Self::Copy => {
                "The simplest correct answer: copy the board first. Count neighbours in the copy, \
                 which never changes, and write the results into the board."
            }
            Self::Marks => {
                "\"In place\" means without a second board. A changed cell gets a mark that still \
                 shows its old state: one that dies becomes 2, and one that is born becomes 3. So 1 \
                 and 2 count as live neighbours."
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
                "Not in place: there are two boards, or buffers. Read only the old one, and write \
                 only the new one. Each new row depends on the old board alone, so the rows \
                 could be computed in any order."
            }
            Self::Bits => {
                "Not in place, but the fastest. Store each row as one binary number, called a word. \
                 An operation on words acts on every column at once, so a few operations count the \
                 neighbours of a whole row."
            }
        }
    }

    /// Returns the lesson's closing text, which explains why overwriting a cell is safe in this
    /// method, or why it is not.
    pub(super) fn conclusion(self) -> &'static str {
        match self {
            Self::Naive => {
                "An overwritten cell has lost its old state, which its later neighbours still need. \
                 Each of the other methods keeps that state somewhere."
            }
            Self::Copy => {
                "Overwriting was safe, because every count came from the copy. The cost is a second \
                 board, which the next three methods avoid."
            }
            Self::Marks | Self::SignedMarks => {
                "Overwriting was safe, because each mark still showed the cell's old state."
            }
            Self::PreviousRow => {
                "Overwriting was safe, because each row was copied first, and the counts came from \
                 the copies."
            }
            Self::TwoBuffers => {
                "No old cell was ever overwritten. So a program can give different rows to \
                 different processor cores, and compute them at the same time."
            }
            Self::Bits => {
                "Overwriting was safe, because every count came from the words, which never change. \
                 That was the last method. For LeetCode's \"in place\", use the marks."
            }
        }
    }

    pub(super) fn cost(self) -> &'static str {
        match self {
            Self::Naive => "Time O(mn), extra space O(1), but the answer is wrong",
            Self::Copy | Self::TwoBuffers => "Time O(mn), extra space O(mn)",
            Self::Marks | Self::SignedMarks => "Time O(mn) in two passes, extra space O(1)",
            Self::PreviousRow => "Time O(mn), extra space O(n) for two rows",
            Self::Bits => {
                "Time O(mn) to pack and unpack, O(m) to count neighbours a whole row at a time; \
                 extra space mn bits"
            }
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
