//! The boards that a solution was given and its replies, from which a failure is explained.

use std::collections::HashMap;

use life_conformance::Failure;

use crate::reply::{Board, Reply, excerpt, quote_lines, to_json};

/// `life explain` refuses a larger board. No board of LeetCode's is larger.
const MAX_SIDE_TO_EXPLAIN: usize = 32;

#[derive(Default)]
pub(crate) struct Transcript {
    replies: HashMap<Board, Reply>,
    /// Why the solution gave no reply. It is then not asked again, and the verdict means nothing.
    breakdown: Option<String>,
}

impl Transcript {
    /// Replaces `board` with the answer that `ask` gets to it.
    pub(crate) fn record(
        &mut self,
        board: &mut Board,
        ask: impl FnOnce(&Board) -> Result<Reply, String>,
    ) {
        if self.breakdown.is_some() {
            return;
        }
        match ask(board) {
            Ok(reply) => {
                let question = std::mem::replace(board, reply.board.clone());
                self.replies.insert(question, reply);
            }
            Err(why) => {
                self.breakdown = Some(format!("{why}\ninput: {}", excerpt(&to_json(board))))
            }
        }
    }

    /// The number of boards, or what is wrong.
    pub(crate) fn conclude(self, verdict: Result<usize, Failure>) -> Result<usize, String> {
        match self.breakdown {
            Some(why) => Err(why),
            None => verdict.map_err(|failure| self.explain(&failure)),
        }
    }

    fn explain(&self, failure: &Failure) -> String {
        let mut report = failure.to_string();
        let Some((question, reply)) = failure.input().and_then(|b| self.replies.get_key_value(b))
        else {
            return report;
        };
        report += &format!("\n\ninput:  {}", excerpt(&to_json(question)));
        report += &format!("\nanswer: {}", excerpt(&to_json(&reply.board)));
        if reply.has_returned_another && reply.board == *question {
            report += "\nThe solution returns a new board, and leaves its argument as it was. \
                       LeetCode ignores what is returned: change the board in place.";
        } else if self.replies.iter().all(|(question, reply)| reply.board == *question) {
            report += "\nNo board was changed. Assigning to the parameter only renames it: write to its cells.";
        }
        if !reply.printed.trim().is_empty() {
            report += &format!("\non this board, it printed:{}", quote_lines(&reply.printed));
        }
        if question.len().max(question[0].len()) <= MAX_SIDE_TO_EXPLAIN {
            report += "\n\nTo see the right answer worked out, run:";
            report += &format!("\n  life explain \"{}\"", to_json(question));
        }
        report
    }
}
