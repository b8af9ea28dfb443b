//! Front ends. They show views and send answers, and know no rules.

pub mod client;
pub mod server;
pub mod terminal;
pub mod web;
