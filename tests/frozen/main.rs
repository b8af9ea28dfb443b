//! What users wrote for, or stored with, each format version still works. `docs/compatibility.md` says how to add to it.

mod commands;
mod fixtures;
#[expect(dead_code, reason = "other tests use the rest")]
#[path = "../lab/mod.rs"]
mod lab;
#[path = "v1/program.rs"]
mod program;
mod protocol;
#[expect(dead_code, unused_imports, reason = "other tests use the rest")]
#[path = "../server/served/mod.rs"]
mod served;
mod stored;
mod whole_api;
