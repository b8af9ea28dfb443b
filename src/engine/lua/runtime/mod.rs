//! A machine's state, and the values that cross between Lua and Rust.

mod chunks;
mod from_lua;
mod handle;
mod machine_core;
mod steps;
mod to_lua;
mod walks;
mod warnings;

pub use from_lua::FunctionOwner;
pub use handle::{Handle, ModifierQuery, Temporary};
pub use machine_core::{LuaHelpers, MachineCore, MachineMode};
pub use steps::out_of_steps;
pub use to_lua::IdSpelling;
