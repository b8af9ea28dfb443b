//! The text files that people write, and diagnostics that point into them.

mod diagnostic;
mod encoding;
mod files;
mod render;
mod width;

pub use diagnostic::{Diagnostic, Location, SourceFile, is_flooded};
pub use encoding::FileEncoding;
pub use files::*;
pub use width::*;
