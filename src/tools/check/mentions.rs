//! The ids that scripts and params mention, as a sign that they can bring something into play.

use rustc_hash::FxHashSet;

use crate::base::Name;
use crate::engine::content::Pack;
use crate::engine::rules::Rulebook;

/// A string that follows one of these defines or tests something, and brings nothing into play.
const IDLE_CONTEXTS: [&str; 8] = [
    "sgs.skill(",
    "sgs.card(",
    "has_skill(",
    "lose_skill(",
    "==",
    "~=",
    " card =",
    "{card =",
];
/// A skill that is defined after one of these can be handed on without its id.
const KEEPING_CONTEXTS: [&str; 2] = ["= sgs.skill(", "return sgs.skill("];

/// It errs towards finding a mention, since a false warning is worse than none.
#[derive(Default)]
pub(super) struct Mentions<'a> {
    /// Every name in the scripts' code.
    words: FxHashSet<&'a str>,
    /// Strings, without the pack of a full id.
    strings: FxHashSet<&'a str>,
    /// The strings that `..` follows.
    prefixes: FxHashSet<&'a str>,
}

impl<'a> Mentions<'a> {
    pub fn in_packs(book: &'a Rulebook, is_searched: impl Fn(&Pack) -> bool) -> Mentions<'a> {
        let mut mentions = Mentions::default();
        for pack in book.content.packs.iter().filter(|pack| is_searched(pack)) {
            let lines = pack
                .scripts
                .iter()
                .flat_map(|script| script.file.text.lines());
            for line in lines.filter(|line| !line.trim_start().starts_with("--")) {
                mentions.add_line(line);
            }
        }
        for value in book
            .scripts
            .iter()
            .flat_map(|script| script.params.values())
        {
            mentions.add_param(value);
        }
        mentions
    }

    /// Whether the scripts mention an id, and use one of the `verbs` that could bring it into play.
    pub fn may_bring(&self, id: Name, verbs: &[&str]) -> bool {
        let id = id.bare().as_str();
        let is_mentioned =
            self.strings.contains(id) || self.prefixes.iter().any(|prefix| id.starts_with(prefix));
        is_mentioned && verbs.iter().any(|verb| self.words.contains(verb))
    }

    fn add_line(&mut self, line: &'a str) {
        let words = line.split(|c: char| !c.is_alphanumeric() && c != '_');
        self.words.extend(words);
        let pieces: Vec<&str> = line.split(['"', '\'']).collect();
        for [before, string, after] in pieces.array_windows() {
            let follows = |context: &&str| before.trim_end().ends_with(context);
            if KEEPING_CONTEXTS.iter().any(follows) || !IDLE_CONTEXTS.iter().any(follows) {
                self.add_string(string);
            }
            if !string.is_empty() && after.trim_start().starts_with("..") {
                self.prefixes.insert(without_pack(string));
            }
        }
    }

    fn add_param(&mut self, value: &'a toml::Value) {
        if let Some(string) = value.as_str() {
            self.add_string(string);
        }
        for item in value.as_array().into_iter().flatten() {
            self.add_param(item);
        }
    }

    fn add_string(&mut self, string: &'a str) {
        self.strings.insert(without_pack(string));
    }
}

fn without_pack(id: &str) -> &str {
    id.split_once(':').map_or(id, |(_, bare)| bare)
}
