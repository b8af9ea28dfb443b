//! Reads `[pack]` tables, and settles the order of packs and what each of them sees.

use rustc_hash::FxHashMap;

use super::discover::PackFiles;
use super::order::{Dependency, dependency_order};
use super::{Node, Pack, Scopes};
use crate::base::source::{Diagnostic, Location};
use crate::base::{Name, Text, did_you_mean};

/// The packs in loading order, each with its data files.
pub(super) fn arrange(
    found: Vec<PackFiles>,
    diagnostics: &mut Vec<Diagnostic>,
) -> Vec<(Pack, Vec<Node>)> {
    let mut positions = FxHashMap::default();
    let mut packs: Vec<(Pack, Vec<Node>)> = Vec::new();
    let mut headers = Vec::new();
    for files in found {
        let header = files.header().cloned();
        let Some((pack, data)) = describe(files) else {
            continue;
        };
        let position = *positions.entry(pack.id).or_insert(packs.len());
        if let Some((first, _)) = packs.get(position) {
            let (id, place) = (pack.id, &first.location);
            let message = text!(
                "the pack `{id}` is already defined at {place}",
                "扩展包 `{id}` 已在 {place} 定义"
            );
            let help = text!("give one of them another `id`", "请为其中之一换一个 `id`");
            diagnostics.push(Diagnostic::error(message).help(help).at(pack.location));
        } else {
            packs.push((pack, data));
            headers.push(header);
        }
    }
    let mut requirements: Vec<Vec<Dependency>> = vec![Vec::new(); packs.len()];
    for (position, header) in headers.iter().enumerate() {
        for (written, node) in header.iter().flat_map(|header| header.strings("requires")) {
            let id = Name::new(written);
            if let Some(required) = positions.get(&id) {
                requirements[position].push((*required, node));
                packs[position].0.requires.push(id);
            } else {
                let help = did_you_mean(written, packs.iter().map(|(pack, _)| pack.id.as_str()))
                    .unwrap_or_else(|| {
                        text!(
                            "load its mod too, with `--mod DIR`",
                            "请用 `--mod DIR` 一并加载它所在的扩展"
                        )
                    });
                diagnostics.push(
                    node.error(text!("unknown pack `{id}`", "未知的扩展包 `{id}`"))
                        .help(help),
                );
            }
        }
    }
    let mut packs: Vec<_> = packs.into_iter().map(Some).collect();
    let order = dependency_order(&requirements, "requires", diagnostics);
    order
        .into_iter()
        .filter_map(|position| packs[position].take())
        .collect()
}

/// Nothing if pack.toml could not be read, which has been reported.
fn describe(files: PackFiles) -> Option<(Pack, Vec<Node>)> {
    let header = files.header().unwrap_or(&files.data[files.manifest?]);
    let location: Location = header.get("id").unwrap_or(header).location.clone();
    let pack = Pack {
        id: Name::new(files.id()),
        name: header
            .text("name")
            .unwrap_or_else(|| Text::same(files.id())),
        version: header.string("version").unwrap_or_default().into(),
        requires: Vec::new(),
        origin: files.origin,
        root: files.root,
        data_files: files
            .data
            .iter()
            .map(|document| document.location.file.clone())
            .collect(),
        scripts: files.scripts,
        location,
    };
    Some((pack, files.data))
}

pub(super) fn scopes(packs: &[Pack]) -> Scopes {
    let bundled: Vec<Name> = packs
        .iter()
        .filter(|pack| pack.is_bundled())
        .map(|pack| pack.id)
        .collect();
    let scope = |pack: &Pack| {
        let mut scope = vec![pack.id];
        for id in pack.requires.iter().chain(&bundled) {
            if !scope.contains(id) {
                scope.push(*id);
            }
        }
        (pack.id, scope)
    };
    Scopes(packs.iter().map(scope).collect())
}
