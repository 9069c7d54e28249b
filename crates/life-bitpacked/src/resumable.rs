//! A board that can be left in the middle of a pass.
//!
//! A pass over a huge board takes seconds, and cannot be undone, since it works in place. So an
//! interruption returns at once and leaves the rest of the pass for whoever next looks at the
//! cells. A program that is quitting never does.

use std::sync::{Mutex, OnceLock, PoisonError};

use crate::board::{Board, Pass};

/// Exactly one of the two fields holds the board.
pub(crate) struct Resumable {
    whole: OnceLock<Board>,
    left: Mutex<Option<(Board, Pass)>>,
}

impl Resumable {
    pub(crate) fn new(board: Board) -> Self {
        Self { whole: OnceLock::from(board), left: Mutex::new(None) }
    }

    #[inline]
    pub(crate) fn get(&self) -> &Board {
        self.whole.get_or_init(|| {
            let left = self.left.lock().unwrap_or_else(PoisonError::into_inner).take();
            let (mut board, pass) = left.expect("a board that is not whole was left in a pass");
            board.finish_pass(pass);
            board
        })
    }

    #[inline]
    pub(crate) fn get_mut(&mut self) -> &mut Board {
        self.get();
        self.whole.get_mut().expect("`get` has made the board whole")
    }

    /// Puts off the rest of `pass`.
    pub(crate) fn leave_in(&mut self, pass: Pass) {
        self.left = Mutex::new(self.whole.take().map(|board| (board, pass)));
    }

    /// Undoes [`leave_in`](Self::leave_in), for a caller who goes on with the pass.
    pub(crate) fn take_up(&mut self) {
        let left = self.left.get_mut().unwrap_or_else(PoisonError::into_inner);
        if let Some((board, _)) = left.take() {
            self.whole = OnceLock::from(board);
        }
    }
}
