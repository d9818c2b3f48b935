//! Room on the native stack, so that deep work ends at one of gioco's limits and on any thread.

/// Moves to a new stack of `fresh` bytes if fewer than `needed` are left.
#[cfg(not(target_family = "wasm"))]
#[inline]
pub fn with_room<T>(needed: usize, fresh: usize, work: impl FnOnce() -> T) -> T {
    stacker::maybe_grow(needed, fresh, work)
}

/// The page's build has one stack, which is large enough from the start.
#[cfg(target_family = "wasm")]
#[inline]
pub fn with_room<T>(_needed: usize, _fresh: usize, work: impl FnOnce() -> T) -> T {
    work()
}
