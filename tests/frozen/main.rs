//! What users wrote for, or stored with, each format version still works. `docs/compatibility.md` says how to add to it.

mod commands;
mod fixtures;
#[path = "../support/mod.rs"]
mod support;
#[rustfmt::skip]
#[path = "v1/program.rs"]
mod program;
mod protocol;
mod stored;
mod whole_api;
