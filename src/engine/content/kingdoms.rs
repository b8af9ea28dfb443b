//! Builds the kingdoms, and finds the one that a value names.

use super::build::ModelBuilder;
use super::catalog::quoted_list;
use super::definitions::Definitions;
use super::{Catalog, DefinitionKind, Kingdom, Node, TomlEntry, check_id, suggest};
use crate::base::Name;
use crate::base::source::{Diagnostic, has_too_many_problems, spelling_key};

/// Grey.
const DEFAULT_COLOR: &str = "#808080";
/// What people put between two kingdoms in one string.
const SEPARATORS: [char; 8] = ['/', '／', ',', '，', '、', '&', '|', '+'];

impl ModelBuilder<'_> {
    pub(super) fn kingdom(&mut self, _: Name, entry: &TomlEntry) -> Kingdom {
        let table = &entry.node;
        let color = table.get("color").and_then(|node| self.color(node));
        let later_packs = self.definitions.scopes.later_packs();
        let author = self.definitions.author(table);
        Kingdom {
            is_later: author.is_some_and(|pack| later_packs.contains(&pack)),
            name: entry.display_name(),
            color: color.unwrap_or_else(|| DEFAULT_COLOR.into()),
            becomes: self.kingdom_ids(table, "becomes"),
            location: entry.location.clone(),
        }
    }

    fn color(&mut self, node: &Node) -> Option<String> {
        let written = node.as_str()?;
        if is_hex_color(written) {
            return Some(written.to_lowercase());
        }
        self.diagnostics.push(node.error(text!(
            "`{written}` is not a colour like `#3a6ea5`",
            "`{written}` 不是形如 `#3a6ea5` 的颜色"
        )));
        None
    }

    /// The bare ids of the kingdoms that a key lists.
    pub(super) fn kingdom_ids(&mut self, table: &Node, key: &str) -> Vec<Name> {
        let nodes = table.list(key).iter();
        nodes.filter_map(|node| self.kingdom_id(node)).collect()
    }

    /// The bare id of the kingdom that a string names.
    pub(super) fn kingdom_id(&mut self, node: &Node) -> Option<Name> {
        if has_too_many_problems(self.diagnostics) {
            return None;
        }
        let found = find_kingdom(node.as_str()?, self.definitions);
        node.report(found, self.diagnostics)
    }
}

/// By its id or, failing that, by its name in either language.
fn find_kingdom(written: &str, definitions: &Definitions) -> Result<Name, Diagnostic> {
    let kingdoms = definitions.of(DefinitionKind::Kingdom);
    let unknown = match kingdoms.resolve(written, &[]) {
        Ok(id) => return Ok(id.bare()),
        Err(unknown) => Diagnostic::error(unknown.message),
    };
    let wanted = spelling_key(written);
    let mut named = Vec::new();
    for (id, entry) in kingdoms.iter() {
        let name = entry.display_name();
        if spelling_key(&name.en) == wanted || spelling_key(&name.zh) == wanted {
            named.push(id);
        }
    }
    // A later pack's name gives way to any other pack's.
    if !named.iter().all(|id| definitions.scopes.is_later(*id)) {
        named.retain(|id| !definitions.scopes.is_later(*id));
    }
    let named: Vec<Name> = named.into_iter().map(Name::bare).collect();
    match named[..] {
        [] => Err(add_kingdom_help(unknown, written, kingdoms)),
        [only] => Ok(only),
        _ => {
            let ids = quoted_list(&named);
            let ambiguous = Diagnostic::error(text!(
                "several kingdoms are called `{written}`",
                "多个势力都叫 `{written}`"
            ));
            Err(ambiguous.help(text!("write one of {ids}", "请写成 {ids} 之一")))
        }
    }
}

fn add_kingdom_help(error: Diagnostic, written: &str, kingdoms: &Catalog<TomlEntry>) -> Diagnostic {
    if written.contains(SEPARATORS) {
        return error.help(text!(
            "write several kingdoms as a list, such as `[\"wei\", \"wu\"]`",
            "多个势力请写成列表，例如 `[\"魏\", \"吴\"]`"
        ));
    }
    let known: Vec<&str> = kingdoms.ids().map(|id| id.bare().as_str()).collect();
    let id = if check_id(written).is_ok() {
        written
    } else {
        "ID"
    };
    error.help(suggest(written, &known)).help(text!(
        "to add a kingdom, write a `[kingdom.{id}]` table",
        "若要新增势力，请写一个 `[kingdom.{id}]` 表"
    ))
}

/// Whether it has the form `#rrggbb`.
fn is_hex_color(written: &str) -> bool {
    let Some(digits) = written.strip_prefix('#') else {
        return false;
    };
    let mut red_green_blue = [0; 3];
    hex::decode_to_slice(digits, &mut red_green_blue).is_ok()
}
