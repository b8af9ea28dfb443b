//! Drivers of the `sgs` binary, which the tests share.

#![allow(
    dead_code,
    unused_imports,
    reason = "each test program uses only some of them"
)]

pub mod commands;
pub mod plain_table;
pub mod server;
pub mod stdio_table;
