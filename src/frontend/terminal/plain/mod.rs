//! A table in plain lines of text: a log, numbered menus, and typed commands.
//!
//! `playing`, `served` and `replaying` each have the main loop for one kind of table.

mod answering;
mod form;
mod help;
mod menu;
mod messages;
mod playing;
mod replaying;
mod served;
mod state;
mod summary;

pub use state::PlainFrontEnd;
