//! The size of stack that scripts need.

/// The bytes of stack that a thread needs to run games.
pub const THREAD_STACK: usize = 16 << 20;
