//! The full-screen table. It knows only the protocol, so it serves any game: local, served or
//! replayed.
//!
//! `state` defines the `Screen`, and `event_loop` drives it. Each turn of that loop does three
//! things:
//!
//! - It receives the table's `messages`.
//! - It `draw`s a frame on a `canvas`, which also notes what lies where.
//! - It passes `input` to `keyboard` or `mouse`. They run `actions`, or make picks, which the
//!   `picker` turns into an answer.

mod actions;
mod burst;
mod buttons;
mod canvas;
mod chip;
mod draw;
mod event_loop;
mod fit;
mod focus;
mod footer;
mod general_rows;
mod header;
mod help;
mod input;
mod input_line;
mod item;
mod keyboard;
mod messages;
mod mouse;
mod own_cards;
mod panes;
mod paragraph;
mod picker;
mod picks;
mod prompt;
mod question_panel;
mod reading;
mod seat_facts;
mod seats;
mod state;
mod style;
#[cfg(test)]
mod tests;
mod tty;
mod typing;
mod waiting_room;

pub use event_loop::run;
