//! The text files that people write, and diagnostics that point into them.

mod diagnostic;
mod encoding;
mod files;
mod location;
mod render;
mod width;

pub use diagnostic::{Diagnostic, has_too_many_problems};
pub use encoding::FileEncoding;
pub use files::{
    MAX_FILE_BYTES, MAX_FILE_MEGABYTES, at_start_of, canonical_path, display_path, find_files,
    has_extension, has_ignored_name, read_at_most,
};
pub use location::{Location, SourceFile};
pub use width::{full_width_help, is_word_part, normalize, spelling_key};
