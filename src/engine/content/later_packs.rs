//! Decides which of the later packs a run needs, so that the others are neither read nor run.
//!
//! A pack is needed if a loaded pack requires it, or if one of its ids is a word in a mod's files
//! or in what the user asks for. A word may match by chance. That costs only time, because loading
//! a later pack changes nothing for those that don't use it.

use memchr::{memchr, memchr_iter};
use rustc_hash::FxHashSet;

use super::discover::PackFiles;
use super::{Node, Origin};

/// The tables whose ids can be written without requiring their pack.
const LENT_KINDS: [&str; 6] = ["general", "skill", "card", "deck", "mode", "option"];

/// Which of the later packs to load, beside those that the mods need.
#[derive(Clone, Debug)]
pub enum Demand {
    Everything,
    /// Those with an id in this text, such as a table's options or some scenarios.
    NamedIn(String),
}

impl Demand {
    pub const NOTHING: Demand = Demand::NamedIn(String::new());
}

/// The kind and the id of a table, as in `[general.scout]`.
type Header<'a> = (&'a str, &'a str);

/// The words of some files, or of a command.
struct Wording<'a> {
    words: FxHashSet<&'a str>,
    /// What the words mean before they mean anything of a later pack.
    own_tables: FxHashSet<Header<'a>>,
}

impl<'a> Wording<'a> {
    fn of_pack(pack: &'a PackFiles) -> Wording<'a> {
        let data = pack.data_files.iter().map(|(_, file)| file);
        let scripts = pack.scripts.iter().map(|script| &script.file);
        let files = data.chain(scripts);
        Wording {
            words: files.flat_map(|file| words(&file.text)).collect(),
            own_tables: pack.documents.iter().flat_map(defined_tables).collect(),
        }
    }

    fn names(&self, header: &Header) -> bool {
        let (_, id) = header;
        self.words.contains(id) && !self.own_tables.contains(header)
    }
}

/// The ids of the later packs that nothing needs. `asked` are the texts that the user gave.
pub(super) fn unneeded_packs(packs: &[PackFiles], asked: &[&str]) -> Vec<String> {
    let wordings = all_wordings(packs, asked);
    let mut needed = Vec::new();
    let mut unneeded = Vec::new();
    for pack in packs {
        if pack.origin != Origin::Later || is_named(pack, &wordings) {
            needed.push(pack);
        } else {
            unneeded.push(pack);
        }
    }
    while let Some(pack) = needed.pop() {
        needed.extend(unneeded.extract_if(.., |other| pack.requires(other.id())));
    }
    unneeded.iter().map(|pack| pack.id().into()).collect()
}

/// One for each mod's pack, and one for what the user asks for.
fn all_wordings<'a>(packs: &'a [PackFiles], asked: &[&'a str]) -> Vec<Wording<'a>> {
    let mut command = Wording {
        words: asked.iter().flat_map(|text| words(text)).collect(),
        own_tables: FxHashSet::default(),
    };
    let mut wordings = Vec::new();
    for pack in packs {
        if matches!(pack.origin, Origin::Mod | Origin::Extra) {
            let wording = Wording::of_pack(pack);
            command.own_tables.extend(&wording.own_tables);
            wordings.push(wording);
        }
    }
    wordings.push(command);
    wordings
}

fn is_named(pack: &PackFiles, wordings: &[Wording]) -> bool {
    let has_pack_id = |wording: &Wording| wording.words.contains(pack.id());
    if wordings.iter().any(has_pack_id) {
        return true;
    }
    let mut lent = pack.data_bytes().into_iter().flat_map(lent_headers);
    lent.any(|header| wordings.iter().any(|wording| wording.names(&header)))
}

/// The ids of later packs are ASCII, so anything else ends a word.
fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(|c: char| !c.is_ascii_alphanumeric() && c != '_')
}

/// Finds `[KIND.ID]` without decoding or parsing the file. A test holds the bundled packs to this
/// spelling.
fn lent_headers(file: &[u8]) -> impl Iterator<Item = Header<'_>> {
    memchr_iter(b'[', file).filter_map(|bracket| {
        let after_bracket = &file[bracket + 1..];
        let is_kind = |kind: &&str| after_bracket.starts_with(kind.as_bytes());
        let kind = LENT_KINDS.into_iter().find(is_kind)?;
        let after_dot = after_bracket[kind.len()..].strip_prefix(b".")?;
        let id = &after_dot[..memchr(b']', after_dot)?];
        Some((kind, str::from_utf8(id).ok()?))
    })
}

/// The tables of a data file, but for overrides.
fn defined_tables(document: &Node) -> Vec<Header<'_>> {
    let mut headers = Vec::new();
    for kind in LENT_KINDS {
        for entry in document.table(kind) {
            if !entry.node.is_override() {
                headers.push((kind, entry.key.as_str()));
            }
        }
    }
    headers
}
