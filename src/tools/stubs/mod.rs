//! The files that `sgs new` writes: a starter mod, and what an author's editor needs. The stubs,
//! schemas and reference pages are made from the same lists as the Lua bindings.

mod annotations;
mod api;
mod files;
mod reference;
mod selene;
mod template;
mod translation;
mod words;

pub use files::{GeneratedFile, generated_files, settings_files};
pub use template::{pack_id, starter_files};
#[cfg(test)]
pub use words::{keywords, unions};
