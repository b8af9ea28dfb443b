//! What any game needs: seats, names, text in two languages, a seeded random number generator,
//! and source files with their diagnostics.

#[macro_use]
mod text;
#[macro_use]
mod keyword;
#[macro_use]
mod name;
mod bot_kind;
mod columns;
mod pairing;
mod random;
#[cfg(feature = "cli")]
mod replace;
mod seat;
mod shell;
pub mod source;
mod stack;
#[cfg(feature = "cli")]
pub mod stdout;

pub use bot_kind::BotKind;
pub use columns::{aligned_columns, columns};
pub use keyword::Keyword;
pub use name::Name;
pub use pairing::can_pair_all;
pub use random::{Digest, Random, RandomPosition};
#[cfg(feature = "cli")]
pub use replace::replace_file;
pub use seat::{MAX_SEATS, Seat, Seats};
pub use shell::shell_line;
pub use stack::THREAD_STACK;
pub use text::{Lang, Text, did_you_mean, one_line, printable};
