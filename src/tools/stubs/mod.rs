//! What an author's editor needs, made from the lists that the bindings use, and the mod that `sgs new` starts from.

mod annotations;
mod api;
mod reference;
mod selene;
mod template;
mod translation;
mod words;

use crate::base::Lang;
pub use template::{pack_id, starter_files};
#[cfg(test)]
pub use words::{keywords, unions};

pub struct GeneratedFile {
    /// Relative to the mod's folder.
    pub path: String,
    pub text: String,
}

impl GeneratedFile {
    fn new(path: &str, text: impl Into<String>) -> GeneratedFile {
        GeneratedFile {
            path: path.into(),
            text: text.into(),
        }
    }
}

/// The files that follow the version of `sgs`, and that nobody edits.
pub fn generated_files(lang: Lang) -> Vec<GeneratedFile> {
    vec![
        GeneratedFile::new(".sgs/sgs.lua", annotations::stubs(lang)),
        GeneratedFile::new(".sgs/selene.yml", selene::standard_library()),
        GeneratedFile::new(
            ".sgs/data.schema.json",
            translation::schema(crate::engine::content::json_schema(), lang),
        ),
        GeneratedFile::new(
            ".sgs/scenario.schema.json",
            translation::schema(crate::tools::scenario::json_schema(), lang),
        ),
        GeneratedFile::new(".sgs/lua-api.md", reference::api_page(lang)),
        GeneratedFile::new(".sgs/timings.md", reference::timings_page()),
    ]
}

/// Settings that point each tool at the generated files. Once written they are the author's.
pub fn settings_files() -> Vec<GeneratedFile> {
    vec![
        GeneratedFile::new(".luarc.json", include_str!("settings/luarc.json")),
        GeneratedFile::new(".taplo.toml", include_str!("settings/taplo.toml")),
        GeneratedFile::new("selene.toml", include_str!("settings/selene.toml")),
    ]
}
