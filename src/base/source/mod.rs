//! The text files that people write, and diagnostics that point into them.

mod diagnostic;
mod encoding;
mod files;
mod location;
mod render;
mod width;

pub use diagnostic::{Diagnostic, is_flooded};
pub use encoding::FileEncoding;
pub use files::{
    MAX_FILE_BYTES, MAX_FILE_MEGABYTES, at_start_of, find_files, has_extension, has_ignored_name,
    read_at_most, shown,
};
pub use location::{Location, SourceFile};
pub use width::{fold, full_width_help, is_word_part, normalize};
