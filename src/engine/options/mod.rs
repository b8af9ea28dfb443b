//! The options that set up a table, as people write them, and what they mean for the loaded
//! content.

mod bans;
mod pool;
mod request;
mod sim;
mod table;

pub use pool::with_later_packs;
pub use request::TableRequest;
pub use sim::{DEAL_STREAM, LINEUP_STREAM, SimOptions};
pub use table::{GameOptions, bot_list, flag_arguments};
