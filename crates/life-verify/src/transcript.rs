//! Records each board that is sent to a user's solution, together with the solution's reply, so
//! that a failure can be explained.

use std::collections::HashMap;

use life_conformance::Failure;

use crate::reply::{Board, Reply, excerpt, quote_lines, to_json};

/// Maximum board width and height that `life explain` accepts. All LeetCode boards are within it.
const MAX_SIDE_TO_EXPLAIN: usize = 32;

#[derive(Default)]
pub(crate) struct Transcript {
    replies: HashMap<Board, Reply>,
    /// The reason why the user's solution failed to reply, such as a crash or a timeout. Once this
    /// is set, no more boards are sent, and this error is reported instead of the test results.
    fatal_error: Option<String>,
}

impl Transcript {
    /// Calls `ask` to run the user's solution on `board`, records the reply, and replaces `board`
    /// with the solution's answer.
    pub(crate) fn record(
        &mut self,
        board: &mut Board,
        ask: impl FnOnce(&Board) -> Result<Reply, String>,
    ) {
        if self.fatal_error.is_some() {
            return;
        }
        match ask(board) {
            Ok(reply) => {
                let question = std::mem::replace(board, reply.board.clone());
                self.replies.insert(question, reply);
            }
            Err(why) => {
                self.fatal_error = Some(format!("{why}\ninput: {}", excerpt(&to_json(board))))
            }
        }
    }

    /// Returns the number of boards that passed, or an explanation of the failure.
    pub(crate) fn conclude(self, verdict: Result<usize, Failure>) -> Result<usize, String> {
        match self.fatal_error {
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
        if reply.returned_a_new_board && reply.board == *question {
            report += "\nThe solution returns a new board, and leaves its argument as it was. \
                       LeetCode ignores what is returned: change the board in place.";
        } else if self.replies.iter().all(|(question, reply)| reply.board == *question) {
            report += "\nNo board was changed. Assigning to the parameter only rebinds the \
                       name: write to its cells.";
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
