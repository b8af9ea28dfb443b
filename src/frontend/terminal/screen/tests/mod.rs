//! The screen against a scripted table: protocol messages go in, and cells and protocol messages
//! come out.

mod answering;
mod fixtures;
mod fuzz;
mod generals;
mod harness;
mod pasting;
mod showing;
