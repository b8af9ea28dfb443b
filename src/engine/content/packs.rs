//! Reads `[pack]` tables, and settles the order of the packs and the scope of each.

use rustc_hash::FxHashMap;

use super::discover::PackFiles;
use super::order::{Dependency, dependency_order};
use super::{Node, Origin, Pack, Scopes};
use crate::base::source::Diagnostic;
use crate::base::{Name, Text, did_you_mean};

/// A pack with its data files, whose definitions have not been read yet.
pub(super) struct ParsedPack {
    pub pack: Pack,
    pub documents: Vec<Node>,
    /// The items of its `requires`, as they were written.
    requirement_nodes: Vec<Node>,
}

impl ParsedPack {
    /// Gives nothing if pack.toml could not be read, which has been reported.
    fn new(files: PackFiles) -> Option<ParsedPack> {
        let header = files.header().or(files.manifest())?;
        let requirement_nodes = header.list("requires").to_vec();
        let documents = files.documents.iter();
        let pack = Pack {
            id: Name::new(files.id()),
            name: header
                .text("name")
                .unwrap_or_else(|| Text::same(files.id())),
            version: header.string("version").unwrap_or_default().into(),
            location: header.get("id").unwrap_or(header).location.clone(),
            requires: Vec::new(),
            origin: files.origin,
            root: files.root,
            data_files: documents.map(|node| node.location.file.clone()).collect(),
            scripts: files.scripts,
            undecoded_files: files.undecoded_files,
        };
        Some(ParsedPack {
            pack,
            documents: files.documents,
            requirement_nodes,
        })
    }
}

/// Puts each pack after those it requires, and fills in [`Pack::requires`].
pub(super) fn in_loading_order(
    found: Vec<PackFiles>,
    diagnostics: &mut Vec<Diagnostic>,
) -> Vec<ParsedPack> {
    let mut packs: Vec<ParsedPack> = Vec::new();
    let mut positions: FxHashMap<Name, usize> = FxHashMap::default();
    for parsed in found.into_iter().filter_map(ParsedPack::new) {
        if let Some(&first) = positions.get(&parsed.pack.id) {
            diagnostics.push(duplicate_pack(&parsed.pack, &packs[first].pack));
        } else {
            positions.insert(parsed.pack.id, packs.len());
            packs.push(parsed);
        }
    }

    let ids: Vec<Name> = packs.iter().map(|parsed| parsed.pack.id).collect();
    let mut requirements = Vec::new();
    for parsed in &mut packs {
        let mut required = Vec::new();
        for node in &parsed.requirement_nodes {
            let Some(id) = node.as_str().map(Name::new) else {
                continue;
            };
            if let Some(&position) = positions.get(&id) {
                required.push(Dependency { position, node });
                parsed.pack.requires.push(id);
            } else {
                diagnostics.push(node.locate(unknown_pack(id, &ids)));
            }
        }
        requirements.push(required);
    }

    let order = dependency_order(&requirements, "requires", diagnostics);
    let mut unplaced: Vec<Option<ParsedPack>> = packs.into_iter().map(Some).collect();
    order
        .into_iter()
        .filter_map(|position| unplaced[position].take())
        .collect()
}

fn duplicate_pack(pack: &Pack, first: &Pack) -> Diagnostic {
    let id = pack.id;
    let place = &first.location;
    let message = text!(
        "the pack `{id}` is already defined at {place}",
        "扩展包 `{id}` 已在 {place} 定义"
    );
    let help = text!("give one of them another `id`", "请为其中之一换一个 `id`");
    Diagnostic::error(message)
        .help(help)
        .at(pack.location.clone())
}

fn unknown_pack(id: Name, known: &[Name]) -> Diagnostic {
    let error = Diagnostic::error(text!("unknown pack `{id}`", "未知的扩展包 `{id}`"));
    match did_you_mean(id.as_str(), known.iter().map(|id| id.as_str())) {
        Some(suggestion) => error.help(suggestion),
        None => error.help(text!(
            "load its mod too, with `--mod DIR`",
            "请用 `--mod DIR` 一并加载它所在的扩展"
        )),
    }
}

pub(super) fn scopes(parsed_packs: &[ParsedPack]) -> Scopes {
    let mut later_packs = Vec::new();
    let mut known_to_all = Vec::new();
    for ParsedPack { pack, .. } in parsed_packs {
        match pack.origin {
            Origin::Original | Origin::Extra => known_to_all.push(pack.id),
            Origin::Later => later_packs.push(pack.id),
            Origin::Mod => {}
        }
    }
    let mut scopes = Scopes::new(later_packs);
    for ParsedPack { pack, .. } in parsed_packs {
        let mut known = vec![pack.id];
        for id in pack.requires.iter().chain(&known_to_all) {
            if !known.contains(id) {
                known.push(*id);
            }
        }
        // Only the words of these are searched for the later packs that they need.
        let borrows = matches!(pack.origin, Origin::Mod | Origin::Extra);
        scopes.add(pack.id, known, borrows);
    }
    scopes
}
