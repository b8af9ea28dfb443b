//! What authors run: scenarios, checks, simulations, reports and editor support.

#[cfg(feature = "cli")]
pub mod check;
#[cfg(feature = "cli")]
pub mod report;
pub mod scenario;
#[cfg(feature = "cli")]
pub mod sim;
#[cfg(feature = "cli")]
pub mod stubs;
