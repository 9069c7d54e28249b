//! Safe wrappers for two operations that speed up hash table lookups but need intrinsics:
//! prefetching and SIMD comparison.

#[cfg(target_arch = "x86_64")]
use std::arch::x86_64::*;

/// Hints that `value` will soon be read, so that several cache misses can overlap.
#[inline]
pub fn prefetch<T>(value: &T) {
    #[cfg(target_arch = "x86_64")]
    // SAFETY: every x86-64 CPU has SSE, and a prefetch neither reads nor faults.
    unsafe {
        _mm_prefetch::<_MM_HINT_T0>(std::ptr::from_ref(value).cast());
    }
    #[cfg(not(target_arch = "x86_64"))]
    let _ = value;
}

/// Returns a mask in which bit *i* is set if `lanes[i]` equals `wanted`.
#[inline]
pub fn equal_lanes(lanes: &[u32; 8], wanted: u32) -> u8 {
    #[cfg(target_arch = "x86_64")]
    // SAFETY: every x86-64 CPU has SSE2, and these intrinsics do not touch memory.
    unsafe {
        let [low, high] = bytemuck::cast(*lanes);
        let wanted = _mm_set1_epi32(wanted as i32);
        let equal = _mm_packs_epi32(_mm_cmpeq_epi32(low, wanted), _mm_cmpeq_epi32(high, wanted));
        _mm_movemask_epi8(_mm_packs_epi16(equal, equal)) as u8
    }
    #[cfg(not(target_arch = "x86_64"))]
    (0..8).map(|i| u8::from(lanes[i] == wanted) << i).sum()
}
