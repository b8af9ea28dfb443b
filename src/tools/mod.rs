//! What authors run: scenarios, checks, simulations, reports and editor support.

pub mod check;
pub mod report;
pub mod scenario;
pub mod sim;
pub mod stubs;
