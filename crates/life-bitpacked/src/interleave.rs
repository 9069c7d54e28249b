//! Converts 128 cells between reading order and the kernel's even and odd words.

/// Each round trades the two middle quarters of every group of 4, 8, 16, 32 and 64 bits.
const ROUNDS: [(u32, u64); 5] = [
    (1, 0x2222_2222_2222_2222),
    (2, 0x0c0c_0c0c_0c0c_0c0c),
    (4, 0x00f0_00f0_00f0_00f0),
    (8, 0x0000_ff00_0000_ff00),
    (16, 0x0000_0000_ffff_0000),
];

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
fn trade(words: [u64; 2], (shift, mask): (u32, u64)) -> [u64; 2] {
    words.map(|word| {
        let difference = (word ^ word >> shift) & mask;
        word ^ difference ^ difference << shift
    })
}

#[inline]
fn trade_halves([a, b]: [u64; 2]) -> [u64; 2] {
    [a & 0xffff_ffff | b << 32, a >> 32 | b & !0xffff_ffff]
}
