//! The files for an author's editor, and where in a mod they go.

use super::translation::translated_schema;
use super::{annotations, reference, selene};
use crate::base::Lang;
use crate::engine::content;
use crate::tools::scenario;

pub struct GeneratedFile {
    /// Relative to the mod's folder.
    pub path: String,
    pub text: String,
}

impl GeneratedFile {
    pub(super) fn new(path: &str, text: impl Into<String>) -> GeneratedFile {
        GeneratedFile {
            path: path.into(),
            text: text.into(),
        }
    }
}

/// The files that follow the version of `sgs`, and that nobody edits.
pub fn generated_files(lang: Lang) -> Vec<GeneratedFile> {
    let data_schema = translated_schema(content::json_schema(), lang);
    let scenario_schema = translated_schema(scenario::json_schema(), lang);
    vec![
        GeneratedFile::new(".sgs/sgs.lua", annotations::stub_file(lang)),
        GeneratedFile::new(".sgs/selene.yml", selene::standard_library()),
        GeneratedFile::new(".sgs/data.schema.json", data_schema),
        GeneratedFile::new(".sgs/scenario.schema.json", scenario_schema),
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
