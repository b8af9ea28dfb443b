//! The globals that a rewritten script uses to be metered. `rewriting` puts them in the source, and
//! `sandbox` defines them.
//!
//! A hook is called, or else indexed as `hook[value]`, which gives the value back. Lua counts no
//! step for an index, so those are free when there is nothing to charge.

/// Called with the result of a `..`.
pub const JOINED: &str = "__joined";
/// Called with the steps that a stretch of code costs.
pub const STRETCH: &str = "__stretch";
/// Called with values that are passed on, however many they are.
pub const PASSED: &str = "__passed";
/// Called with what follows the `in` of a `for`.
pub const WALKED: &str = "__walked";
/// Called in place of `==`, in a script that has an `__eq`.
pub const EQUAL: &str = "__equal";

/// Indexed by a value that Lua will compare or read as a number, which is slow for a long string.
pub const OPERAND: &str = "__operand";
/// Indexed by the right side of `//` or `%`.
pub const DIVISOR: &str = "__divisor";
/// Indexed by what Lua 5.4 would hold as a float, on its way to becoming text.
pub const FLOAT_AS_TEXT: &str = "__float_as_text";
/// Indexed by a whole number that is written with more digits than a number can hold.
pub const HUGE_INTEGER: &str = "__huge_integer";

pub const ALL: &[&str] = &[
    JOINED,
    STRETCH,
    PASSED,
    WALKED,
    EQUAL,
    OPERAND,
    DIVISOR,
    FLOAT_AS_TEXT,
    HUGE_INTEGER,
];
