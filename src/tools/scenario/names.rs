//! What the words in a scenario refer to. Failures get their place from the caller.

use super::ScenarioSource;
use super::suite::identity;
use crate::base::source::{Diagnostic, normalize};
use crate::base::{Keyword, Name, Seat, Text, did_you_mean};
use crate::engine::content::{Catalog, Color, Face, Pack, Suit, suggest};
use crate::engine::rules::Rulebook;
use crate::engine::state::Zone;

pub(super) type Resolved<T> = Result<T, Diagnostic>;

pub(super) struct NameResolver<'a> {
    pub book: &'a Rulebook,
    /// The packs of the mod that the file is in.
    own: Vec<Name>,
    /// Those, and the packs that they see.
    scope: Vec<Name>,
    /// By seat.
    pub players: Vec<String>,
}

/// A number keeps its sign.
fn fold(word: &str) -> String {
    Some(normalize(word))
        .filter(|word| word.parse::<i32>().is_ok())
        .unwrap_or_else(|| crate::base::source::fold(word))
}

fn spells(folded: &str, id: Name, name: &Text) -> bool {
    [id.as_str(), id.bare().as_str(), &name.en, &name.zh]
        .iter()
        .any(|spelling| fold(spelling) == folded)
}

/// The strings that a pack's scripts quote.
fn literals(pack: &Pack) -> impl Iterator<Item = &str> {
    let lines = pack
        .scripts
        .iter()
        .flat_map(|script| script.file.text.lines());
    lines.flat_map(|line| {
        ['"', '\'']
            .into_iter()
            .flat_map(move |quote| line.split(quote).skip(1).step_by(2))
    })
}

/// The packs of the mod that a scenario's file is in.
pub(super) fn own_packs(book: &Rulebook, case: &ScenarioSource) -> Vec<Name> {
    let home = case.home.as_deref().map(identity);
    let at_home = |pack: &&Pack| home.is_some() && pack.root.as_deref().map(identity) == home;
    let mut own: Vec<Name> = book
        .content
        .packs
        .iter()
        .filter(at_home)
        .map(|pack| pack.id)
        .collect();
    // In a mod of several packs, a folder such as tests/scenarios/PACK says which is meant.
    if let Some(&named) = case
        .path
        .iter()
        .rev()
        .find_map(|part| own.iter().find(|pack| part == pack.as_str()))
    {
        own = vec![named];
    }
    own
}

impl<'a> NameResolver<'a> {
    pub fn new(book: &'a Rulebook, case: &ScenarioSource) -> NameResolver<'a> {
        let own = own_packs(book, case);
        let seen = own.iter().flat_map(|pack| book.content.scopes.of(*pack));
        let scope = own.iter().chain(seen).copied().collect();
        NameResolver {
            book,
            own,
            scope,
            players: Vec::new(),
        }
    }

    pub fn player(&self, written: &str) -> Resolved<Seat> {
        let lowered = normalize(written).to_lowercase();
        let seat = self
            .players
            .iter()
            .position(|id| id.to_lowercase() == lowered);
        seat.map(|seat| Seat(seat as u8)).ok_or_else(|| {
            let ids: Vec<&str> = self.players.iter().map(String::as_str).collect();
            let all = ids.join(", ");
            Diagnostic::error(text!(
                "unknown player `{written}`",
                "未知的角色 `{written}`"
            ))
            .help(text!("the players are: {all}", "在座的角色有：{all}"))
        })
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

    /// By id in the mod's scope, by unique id, or by any spelling of the id or of the name that players see.
    fn find<T>(
        &self,
        catalog: &Catalog<T>,
        written: &str,
        name: impl Fn(Name, &T) -> Text,
    ) -> Resolved<Name> {
        let exact = |id| {
            catalog
                .find(id, &self.scope)
                .or_else(|| catalog.find(id, &[]))
        };
        let spelt = || {
            let folded = fold(written);
            let mut ids: Vec<Name> = catalog
                .iter()
                .filter(|(id, entry)| spells(&folded, *id, &name(*id, entry)))
                .map(|(id, _)| id)
                .collect();
            if ids.iter().any(|id| fold(id.bare().as_str()) == folded) {
                ids.retain(|id| fold(id.bare().as_str()) == folded);
            }
            let nearest = self
                .scope
                .iter()
                .find_map(|pack| ids.iter().find(|id| id.pack() == Some(*pack)));
            nearest.or(ids.first().filter(|_| ids.len() == 1)).copied()
        };
        Name::existing(written)
            .and_then(exact)
            .or_else(spelt)
            .map_or_else(|| catalog.resolve(written, &[]), Ok)
    }

    pub fn general(&self, written: &str) -> Resolved<Name> {
        self.find(&self.book.content.generals, written, |_, general| {
            general.name.clone()
        })
    }

    pub fn deck(&self, written: &str) -> Resolved<Name> {
        self.find(&self.book.content.decks, written, |_, deck| {
            deck.name.clone()
        })
    }

    pub fn mode(&self, written: &str) -> Resolved<Name> {
        self.find(&self.book.modes, written, |id, _| self.book.title(id))
    }

    pub fn skill(&self, written: &str) -> Resolved<Name> {
        self.find(&self.book.skills, written, |id, _| self.book.title(id))
    }

    pub fn term(&self, written: &str) -> Resolved<Name> {
        self.find(&self.book.content.terms, written, |_, term| term.clone())
    }

    /// A skill, or a card or mode, whose scripts can ask questions too.
    pub fn script(&self, written: &str) -> Resolved<Name> {
        self.skill(written).or_else(|unknown| {
            let card = self.find(&self.book.content.cards, written, |_, card| {
                card.name.clone()
            });
            card.or_else(|_| self.mode(written)).map_err(|_| unknown)
        })
    }

    pub fn role(&self, mode: Name, written: &str) -> Resolved<Name> {
        let roles = self
            .book
            .mode(mode)
            .roles
            .iter()
            .map(|role| (role.id, &role.name));
        let mode = mode.bare();
        one_of(
            written,
            roles,
            text!(
                "the mode `{mode}` has no role `{written}`",
                "模式 `{mode}` 没有身份 `{written}`"
            ),
        )
    }

    pub fn kingdom(&self, written: &str) -> Resolved<Name> {
        let kingdoms = self
            .book
            .content
            .kingdoms
            .iter()
            .map(|(id, kingdom)| (*id, &kingdom.name));
        one_of(
            written,
            kingdoms,
            text!("unknown kingdom `{written}`", "未知的势力 `{written}`"),
        )
    }

    /// The full name of a mark or pile. Scripts needn't declare these, so their strings are searched, first in
    /// the file's own packs and then in `likely` ones.
    pub fn mark(&self, written: &str, likely: &[Name]) -> Resolved<Name> {
        let content = &self.book.content;
        let is_pack = |id: &str| content.packs.iter().any(|pack| pack.id.as_str() == id);
        if let Some(name) = written
            .split_once(':')
            .filter(|(pack, _)| is_pack(pack))
            .and_then(|_| Name::bounded(written))
        {
            return Ok(name);
        }
        if let Some(declared) =
            Name::existing(written).and_then(|name| content.marks.find(name, &self.scope))
        {
            return Ok(declared);
        }
        let users = content
            .packs
            .iter()
            .filter(|pack| literals(pack).any(|literal| literal == written));
        match users.min_by_key(|pack| {
            (
                !self.own.contains(&pack.id),
                !likely.contains(&pack.id),
                pack.is_bundled(),
            )
        }) {
            Some(pack) => {
                let shared = content
                    .marks
                    .find(Name::new(written), content.scopes.of(pack.id));
                Ok(shared.unwrap_or_else(|| Name::qualified(pack.id, written)))
            }
            None => self
                .find(&content.marks, written, |_, name| name.clone())
                .map_err(|_| {
                    let declared = content.marks.iter().map(|(id, _)| id.bare().as_str());
                    Diagnostic::error(text!(
                        "no script uses a mark or pile called `{written}`",
                        "没有脚本用到名为 `{written}` 的标记或牌堆"
                    ))
                    .help(did_you_mean(
                        written,
                        declared.chain(content.packs.iter().flat_map(literals)),
                    ))
                    .help(text!(
                        "a name that a script builds is written `PACK:NAME`",
                        "由脚本拼出的名字请写成 `扩展包:名字`"
                    ))
                }),
        }
    }

    /// Fails if nothing that is loaded could offer `written` as an option or a prompt.
    pub fn option(&self, written: &str) -> Resolved<()> {
        let content = &self.book.content;
        let words = || {
            let terms = content.terms.iter().map(|(id, _)| id.bare().as_str());
            let built_in = ["top", "bottom"]
                .into_iter()
                .chain(Suit::words())
                .chain(Color::words())
                .chain(Zone::words());
            built_in
                .chain(terms)
                .map(|word| -> &str { word })
                .chain(content.packs.iter().flat_map(literals))
        };
        let folded = fold(written);
        let is_known = written.parse::<i32>().is_ok()
            || words().any(|word| fold(word) == folded)
            || Suit::ALL.iter().any(|suit| suit.zh() == written)
            || self.term(written).is_ok()
            || self
                .general(written)
                .or_else(|_| self.script(written))
                .or_else(|_| self.kingdom(written))
                .is_ok();
        if is_known {
            return Ok(());
        }
        let cards = content.cards.iter().map(|(id, _)| id.bare().as_str());
        Err(Diagnostic::error(text!(
            "unknown card, player or option `{written}`",
            "未知的牌、角色或选项 `{written}`"
        ))
        .help(did_you_mean(written, cards.chain(words()))))
    }
}

fn one_of<'a>(
    written: &str,
    choices: impl Iterator<Item = (Name, &'a Text)> + Clone,
    unknown: Text,
) -> Resolved<Name> {
    let folded = fold(written);
    let found = choices
        .clone()
        .find(|(id, name)| spells(&folded, *id, name));
    found.map(|(id, _)| id).ok_or_else(|| {
        Diagnostic::error(unknown).help(suggest(
            written,
            &choices.map(|(id, _)| id.as_str()).collect::<Vec<_>>(),
        ))
    })
}

/// Whether `written` is an option's or a prompt's bare name, or the words that players see for it.
pub(super) fn names_option(book: &Rulebook, written: &str, option: Name) -> bool {
    let (content, folded, bare) = (&book.content, fold(written), option.bare());
    let terms = content
        .terms
        .namesakes(bare)
        .iter()
        .filter_map(|id| content.terms.get(*id));
    let generals = content
        .generals
        .namesakes(bare)
        .iter()
        .filter_map(|id| Some(&content.generals.get(*id)?.name));
    let kingdom = content.kingdoms.get(&bare).map(|kingdom| &kingdom.name);
    let scripts = content
        .cards
        .namesakes(bare)
        .iter()
        .chain(book.skills.namesakes(bare))
        .map(|id| book.title(*id));
    let keyword = Suit::parse(bare.as_str())
        .map(Suit::text)
        .or(Color::parse(bare.as_str()).map(Color::text));
    let mut names = terms
        .chain(generals)
        .chain(kingdom)
        .cloned()
        .chain(scripts)
        .chain(keyword);
    spells(&folded, option, &Text::default()) || names.any(|name| spells(&folded, option, &name))
}
