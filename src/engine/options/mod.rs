//! The options that set up a table, as people write them, and what they mean for the loaded
//! content.

mod pool;
mod request;
mod table;

pub use pool::with_later_packs;
pub use request::TableRequest;
pub use table::*;
