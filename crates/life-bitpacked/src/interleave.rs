//! Converts 128 cells between reading order and the kernel's even and odd words.
//!
//! Plainly, that moves each bit by itself. But four cells `abcd` are sorted into `acbd` by trading
//! the middle two. Two such fours are joined by trading the middle two pairs, and so on: each round
//! trades the two middle quarters of every group of 4, 8, 16, 32 and 64 bits.

#[derive(Clone, Copy)]
struct Round {
    /// The bits in a quarter of a group.
    quarter: u32,
    /// The second quarter of every group.
    mask: u64,
}

impl Round {
    const fn new(quarter: u32) -> Self {
        let first_bit_of_each_group = u64::MAX / (u64::MAX >> (64 - 4 * quarter));
        let second_quarter = ((1 << quarter) - 1) << quarter;
        Self { quarter, mask: first_bit_of_each_group * second_quarter }
    }
}

const ROUNDS: [Round; 5] =
    [Round::new(1), Round::new(2), Round::new(4), Round::new(8), Round::new(16)];

/// From the left and right 64 cells to the even and odd ones.
#[inline]
pub(crate) fn split(words: [u64; 2]) -> [u64; 2] {
    trade_halves(ROUNDS.into_iter().fold(words, trade))
}

/// From the even and odd cells to the left and right 64.
#[inline]
pub(crate) fn merge(words: [u64; 2]) -> [u64; 2] {
    ROUNDS.into_iter().rfold(trade_halves(words), trade)
}

#[inline]
fn trade(words: [u64; 2], Round { quarter, mask }: Round) -> [u64; 2] {
    words.map(|word| {
        let difference = (word ^ word >> quarter) & mask;
        word ^ difference ^ difference << quarter
    })
}

#[inline]
fn trade_halves([a, b]: [u64; 2]) -> [u64; 2] {
    [a & 0xffff_ffff | b << 32, a >> 32 | b & !0xffff_ffff]
}
