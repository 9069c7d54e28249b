//! The two classic ways to keep a cell's old and new state in one integer.

/// An encoding of a cell's old and new state as one integer code. A cell that does not change keeps
/// its 0 or 1, so cells that have not been updated yet need no special handling.
pub(crate) trait Encoding {
    const DIES: i8;
    const IS_BORN: i8;

    fn was_alive(code: i8) -> bool;

    fn will_be_alive(code: i8) -> bool;

    #[inline]
    fn mark(was_alive: bool, will_be_alive: bool) -> i8 {
        match (was_alive, will_be_alive) {
            (false, false) => 0,
            (true, true) => 1,
            (true, false) => Self::DIES,
            (false, true) => Self::IS_BORN,
        }
    }
}

/// The encoding that marks deaths with 2 and births with 3. A cell was alive if its code is 1 or 2,
/// and will be alive if its code is odd.
pub(crate) struct Parity;

impl Encoding for Parity {
    const DIES: i8 = 2;
    const IS_BORN: i8 = 3;

    #[inline]
    fn was_alive(code: i8) -> bool {
        code == 1 || code == Self::DIES
    }

    #[inline]
    fn will_be_alive(code: i8) -> bool {
        code % 2 != 0
    }
}

/// The encoding that marks deaths with -1 and births with 2. A cell was alive if its code is 1 or
/// -1, and will be alive if its code is positive.
pub(crate) struct Signed;

impl Encoding for Signed {
    const DIES: i8 = -1;
    const IS_BORN: i8 = 2;

    #[inline]
    fn was_alive(code: i8) -> bool {
        code.abs() == 1
    }

    #[inline]
    fn will_be_alive(code: i8) -> bool {
        code > 0
    }
}
