//! Resolving the names in a scenario to players, cards, skills and other content.

use itertools::Itertools;

use super::suite::ScenarioSource;
use crate::base::source::canonical_path;
use crate::base::source::{self, Diagnostic, normalize};
use crate::base::{Name, Seat, Text, did_you_mean};
use crate::engine::content::{Catalog, Face, Pack, suggest};
use crate::engine::rules::Rulebook;

pub(super) type Resolved<T> = Result<T, Diagnostic>;

/// Looks names up for one scenario. Its errors have no location: the caller adds that.
pub(super) struct NameResolver<'a> {
    pub book: &'a Rulebook,
    /// The packs of the mod that the file is in.
    own_packs: Vec<Name>,
    /// Those packs, followed by the packs that they know.
    scope: Vec<Name>,
    /// The players' ids, by seat.
    pub players: Vec<String>,
}

/// The form in which spellings are compared. Unlike [`source::spelling_key`], it keeps a number's sign.
pub(super) fn fold(word: &str) -> String {
    let normalized = normalize(word);
    if normalized.parse::<i32>().is_ok() {
        normalized
    } else {
        source::spelling_key(word)
    }
}

/// Whether `folded` is the id, with or without its pack, or the name in either language.
pub(super) fn is_spelling_of(folded: &str, id: Name, name: &Text) -> bool {
    let spellings = [id.as_str(), id.bare().as_str(), &name.en, &name.zh];
    spellings.iter().any(|spelling| fold(spelling) == folded)
}

/// The quoted strings in a pack's scripts. This does not parse Lua, so it may find too many.
pub(super) fn string_literals(pack: &Pack) -> impl Iterator<Item = &str> {
    pack.scripts
        .iter()
        .flat_map(|script| script.file.text.lines())
        .flat_map(|line| between_quotes(line, '"').chain(between_quotes(line, '\'')))
}

fn between_quotes(line: &str, quote: char) -> impl Iterator<Item = &str> {
    line.split(quote).skip(1).step_by(2)
}

/// The packs of the mod that a scenario's file is in.
pub(super) fn own_packs(book: &Rulebook, case: &ScenarioSource) -> Vec<Name> {
    let Some(mod_folder) = case.mod_folder.as_deref().map(canonical_path) else {
        return Vec::new();
    };
    let mut packs = Vec::new();
    for pack in &book.content.packs {
        if let Some(root) = &pack.root
            && canonical_path(root) == mod_folder
        {
            packs.push(pack.id);
        }
    }
    // In a mod of several packs, a folder such as tests/scenarios/PACK says which is meant.
    for folder in case.path.iter().rev() {
        if let Some(pack) = packs.iter().find(|pack| folder == pack.as_str()) {
            return vec![*pack];
        }
    }
    packs
}

impl<'a> NameResolver<'a> {
    pub fn new(book: &'a Rulebook, case: &ScenarioSource) -> NameResolver<'a> {
        let own_packs = own_packs(book, case);
        let mut scope = own_packs.clone();
        for pack in &own_packs {
            scope.extend(book.content.scopes.known_to(*pack));
        }
        NameResolver {
            book,
            own_packs,
            scope,
            players: Vec::new(),
        }
    }

    pub fn player(&self, written: &str) -> Resolved<Seat> {
        let wanted = normalize(written).to_lowercase();
        let ids = &self.players;
        if let Some(index) = ids.iter().position(|id| id.to_lowercase() == wanted) {
            return Ok(Seat(index as u8));
        }
        let all = ids.join(", ");
        let message = text!("unknown player `{written}`", "未知的角色 `{written}`");
        let help = text!("the players are: {all}", "在座的角色有：{all}");
        Err(Diagnostic::error(message).help(help))
    }

    /// A player's id, spelt as it is in `players`.
    pub fn player_id(&self, written: &str) -> Resolved<String> {
        let seat = self.player(written)?;
        Ok(self.players[seat.index()].clone())
    }

    /// One card, or several alike as in `3 x peach`.
    pub fn cards(&self, written: &str) -> Resolved<Vec<Face>> {
        let content = &self.book.content;
        let (count, face) = content
            .parse_cards(written, &self.scope)
            .or_else(|_| content.parse_cards(written, &[]))?;
        Ok(vec![face; count])
    }

    pub fn card(&self, written: &str) -> Resolved<Face> {
        let content = &self.book.content;
        content
            .parse_card(written, &self.scope)
            .or_else(|_| content.parse_card(written, &[]))
    }

    pub fn general(&self, written: &str) -> Resolved<Name> {
        let generals = &self.book.content.generals;
        self.find(generals, written, |_, general| general.name.clone())
    }

    pub fn deck(&self, written: &str) -> Resolved<Name> {
        let decks = &self.book.content.decks;
        self.find(decks, written, |_, deck| deck.name.clone())
    }

    pub fn mode(&self, written: &str) -> Resolved<Name> {
        self.find(&self.book.modes, written, |id, _| self.book.title(id))
    }

    pub fn skill(&self, written: &str) -> Resolved<Name> {
        self.find(&self.book.skills, written, |id, _| {
            self.book.skill_title(id)
        })
    }

    pub fn term(&self, written: &str) -> Resolved<Name> {
        self.find(&self.book.content.terms, written, |_, term| term.clone())
    }

    /// A skill, or a card, mode or option, whose scripts can ask questions too.
    pub fn script(&self, written: &str) -> Resolved<Name> {
        let skill = self.skill(written);
        if skill.as_ref().is_ok_and(|id| !self.gives_way(*id)) {
            return skill;
        }
        let cards = &self.book.content.cards;
        let card = self.find(cards, written, |_, card| card.name.clone());
        let options = &self.book.options;
        let option = self.find(options, written, |id, _| self.book.title(id));
        let meanings = [&skill, &card, &self.mode(written), &option];
        let found = meanings.into_iter().flatten().copied();
        found.min_by_key(|id| self.gives_way(*id)).map_or(skill, Ok)
    }

    /// What an event's `skill` can be.
    pub fn skill_or_equipment(&self, written: &str) -> Resolved<Name> {
        let id = self.script(written)?;
        let card = self.book.content.cards.get(id);
        let is_equipment = card.is_some_and(|card| card.card_type.slot().is_some());
        if is_equipment || self.book.skills.get(id).is_some() {
            return Ok(id);
        }
        let mut error = Diagnostic::error(text!(
            "`{written}` is neither a skill nor equipment",
            "`{written}` 既不是技能，也不是装备"
        ));
        if card.is_some() {
            error = error.help(text!(
                "write `card = \"{written}\"`",
                "请写成 `card = \"{written}\"`"
            ));
        }
        Err(error)
    }

    /// An effect that can be armed, written `SKILL.NAME`.
    pub fn named_effect(&self, written: &str) -> Resolved<Name> {
        self.find(&self.book.armable, written, |_, _| Text::default())
    }

    /// Anything whose uses are counted.
    pub fn skill_or_effect(&self, written: &str) -> Resolved<Name> {
        if written.contains('.') {
            self.named_effect(written)
        } else {
            self.script(written)
        }
    }

    pub fn role(&self, mode: Name, written: &str) -> Resolved<Name> {
        let roles = &self.book.mode(mode).roles;
        let roles: Vec<_> = roles.iter().map(|role| (role.id, &role.name)).collect();
        let mode = mode.bare();
        let unknown = text!(
            "the mode `{mode}` has no role `{written}`",
            "模式 `{mode}` 没有身份 `{written}`"
        );
        find_among(&roles, written, unknown)
    }

    pub fn kingdom(&self, written: &str) -> Resolved<Name> {
        let kingdoms = self.book.content.kingdoms.iter();
        // The first that fits is taken, and a later pack's gives way.
        let kingdoms = kingdoms.sorted_by_key(|(_, kingdom)| kingdom.is_later);
        let kingdoms: Vec<_> = kingdoms.map(|(id, kingdom)| (*id, &kingdom.name)).collect();
        let unknown = text!("unknown kingdom `{written}`", "未知的势力 `{written}`");
        find_among(&kingdoms, written, unknown)
    }

    /// Like [`NameResolver::kingdom`], but the word `none` stands for having no kingdom.
    pub fn kingdom_or_none(&self, written: &str) -> Resolved<Option<Name>> {
        match self.kingdom(written) {
            Err(_) if matches!(fold(written).as_str(), "none" | "无") => Ok(None),
            found => found.map(Some),
        }
    }

    /// The full name of a mark, note or pile. Scripts needn't declare these, so their strings are
    /// searched too: first in the file's own packs, and then in `likely_packs`.
    pub fn mark(&self, written: &str, likely_packs: &[Name]) -> Resolved<Name> {
        let content = &self.book.content;
        if let Some((prefix, _)) = written.split_once(':')
            && content.packs.iter().any(|pack| pack.id.as_str() == prefix)
            && let Some(qualified) = Name::from_untrusted(written)
        {
            return Ok(qualified);
        }
        if let Some(name) = Name::existing(written)
            && let Some(declared) = content.marks.find(name, &self.scope)
            && !self.gives_way(declared)
        {
            return Ok(declared);
        }
        if let Some(pack) = self.pack_that_quotes(written, likely_packs) {
            let pack_scope = content.scopes.known_to(pack);
            let declared = content.marks.find(Name::new(written), pack_scope);
            return Ok(declared.unwrap_or_else(|| Name::qualified(pack, written)));
        }
        self.find(&content.marks, written, |_, name| name.clone())
            .map_err(|_| self.unknown_mark(written))
    }

    /// A mark, note or pile in a check. Written bare, it stays bare and stands for every pack's.
    pub fn expected_mark(&self, written: &str) -> Resolved<Name> {
        let name = self.mark(written, &[])?;
        if written.contains(':') {
            Ok(name)
        } else {
            Ok(name.bare())
        }
    }

    fn pack_that_quotes(&self, written: &str, likely_packs: &[Name]) -> Option<Name> {
        let packs = self.book.content.packs.iter();
        let best = packs
            .filter(|pack| string_literals(pack).any(|literal| literal == written))
            .min_by_key(|pack| {
                // `false` sorts first, so own packs win, then likely ones, and then mods.
                let is_foreign = !self.own_packs.contains(&pack.id);
                let is_unlikely = !likely_packs.contains(&pack.id);
                (is_foreign, is_unlikely, pack.is_bundled())
            });
        best.map(|pack| pack.id)
    }

    fn unknown_mark(&self, written: &str) -> Diagnostic {
        let content = &self.book.content;
        let declared = content.marks.iter().map(|(id, _)| id.bare().as_str());
        let quoted = content.packs.iter().flat_map(string_literals);
        Diagnostic::error(text!(
            "no script uses a note, mark or pile called `{written}`",
            "没有脚本用到名为 `{written}` 的记录值、标记或牌堆"
        ))
        .help(did_you_mean(written, declared.chain(quoted)))
        .help(text!(
            "a name that a script builds is written `PACK:NAME`",
            "由脚本拼出的名字请写成 `扩展包:名字`"
        ))
    }

    /// Finds an entry by its exact id, or else by any spelling of its id or of the name that
    /// players see, which `name_of` gives.
    fn find<T>(
        &self,
        catalog: &Catalog<T>,
        written: &str,
        name_of: impl Fn(Name, &T) -> Text,
    ) -> Resolved<Name> {
        let by_id = self.find_by_id(catalog, written);
        if let Some(id) = by_id.filter(|id| !self.gives_way(*id)) {
            return Ok(id);
        }
        let folded = fold(written);
        let (later_ids, earlier_ids): (Vec<Name>, Vec<Name>) = catalog
            .iter()
            .filter(|(id, entry)| is_spelling_of(&folded, *id, &name_of(*id, entry)))
            .map(|(id, _)| id)
            .partition(|id| self.gives_way(*id));
        let found = self
            .nearest(earlier_ids, &folded)
            .or(by_id)
            .or_else(|| self.nearest(later_ids, &folded));
        // The catalog words the error, and suggests what may have been meant.
        found.map_or_else(|| catalog.resolve(written, &[]), Ok)
    }

    /// Whether an id is from a later pack that the mod doesn't know, and so is the last resort.
    fn gives_way(&self, id: Name) -> bool {
        let is_known = id.pack().is_some_and(|pack| self.scope.contains(&pack));
        self.book.content.scopes.is_later(id) && !is_known
    }

    /// The entry with this id in the mod's scope, or else the only such entry in any pack.
    fn find_by_id<T>(&self, catalog: &Catalog<T>, written: &str) -> Option<Name> {
        let id = Name::existing(written)?;
        catalog
            .find(id, &self.scope)
            .or_else(|| catalog.find(id, &[]))
    }

    /// Of the ids that have the spelling `folded`, the nearest in scope, or else the only one.
    fn nearest(&self, mut ids: Vec<Name>, folded: &str) -> Option<Name> {
        // A match of the id wins over a match of the name.
        let matches_id = |id: &Name| fold(id.bare().as_str()) == folded;
        if ids.iter().any(matches_id) {
            ids.retain(matches_id);
        }
        for pack in &self.scope {
            if let Some(id) = ids.iter().find(|id| id.pack() == Some(*pack)) {
                return Some(*id);
            }
        }
        match ids[..] {
            [only] => Some(only),
            _ => None,
        }
    }
}

/// Finds an id in a short list of ids and names, or fails with the message `unknown`.
fn find_among(entries: &[(Name, &Text)], written: &str, unknown: Text) -> Resolved<Name> {
    let folded = fold(written);
    for (id, name) in entries {
        if is_spelling_of(&folded, *id, name) {
            return Ok(*id);
        }
    }
    let ids: Vec<&str> = entries.iter().map(|(id, _)| id.as_str()).collect();
    Err(Diagnostic::error(unknown).help(suggest(written, &ids)))
}
