//! `sgs serve` and `sgs join`, run as users run them, over sockets on loopback.

mod doudizhu;
mod games;
mod guards;
mod join;
mod lobby;
#[path = "../support/mod.rs"]
mod support;
mod versions;
