//! Finding what a mod defines that no game can hold.
//!
//! The check's own games hand out every skill and card, so they would never show this.

use itertools::Itertools;
use rustc_hash::FxHashSet;

use super::mentions::Mentions;
use crate::base::source::{Diagnostic, Location};
use crate::base::{Name, Text, shell_line};
use crate::engine::content::{Content, Deck, Pack};
use crate::engine::rules::{Rulebook, ScriptKind};

/// With these a script makes a card that no deck holds.
const CARD_VERBS: [&str; 5] = ["into", "create_card", "use_card", "supply", "change_card"];
const SKILL_VERBS: [&str; 2] = ["gain_skill", "borrow"];
/// With this a script changes a kingdom or a role.
const BECOMING_VERBS: [&str; 1] = ["become"];

/// Definitions of one kind that are out of play, each with its place.
type Definitions<'a> = Vec<(Name, &'a Location)>;

/// One warning for each kind of definition, since a library of skills may have dozens.
pub(super) fn check(book: &Rulebook, packs: &[Name]) -> Vec<Diagnostic> {
    // Nobody could act on a warning about an embedded pack.
    let is_examined = |pack: &&Pack| pack.root.is_some() && packs.contains(&pack.id);
    let examined: Vec<&Pack> = book.content.packs.iter().filter(is_examined).collect();
    let mentions = Mentions::in_packs(book, |pack| !pack.is_bundled() || packs.contains(&pack.id));
    let content = &book.content;
    let all_decks = content.decks.iter().map(|(_, deck)| deck);
    let findings = [
        (
            cards_outside(all_decks, content, &mentions),
            text!("no deck has these cards", "没有任何牌堆包含这些牌"),
            how_to_deal_cards(),
        ),
        (
            unheld_skills(book, &mentions),
            text!("no general has these skills", "没有任何武将拥有这些技能"),
            text!(
                "add them to a general's `skills`; the skill of equipment needs the id of its card",
                "请把它们加入某个武将的 `skills`；装备技能的 id 须与装备牌相同"
            ),
        ),
        (
            empty_kingdoms(content, &mentions),
            text!("no general has these kingdoms", "没有任何武将属于这些势力"),
            text!(
                "name them in a general's `kingdom`",
                "请把它们写入某个武将的 `kingdom`"
            ),
        ),
        (
            undealt_roles(content, &mentions),
            text!(
                "no table deals these roles",
                "没有任何人数配置会分配这些身份"
            ),
            text!(
                "add them to the mode's `tables`",
                "请把它们加入该模式的 `tables`"
            ),
        ),
        (
            unread_options(book, &mentions),
            text!("no script reads these options", "没有任何脚本读取这些选项"),
            text!(
                "give them effects with `sgs.option(ID)`, or read them with `game:option(ID)`",
                "请用 `sgs.option(ID)` 定义其效果，或用 `game:option(ID)` 读取它们"
            ),
        ),
    ];

    let mut warnings = Vec::new();
    for (mut definitions, Text { en, zh }, help) in findings {
        definitions.retain(|(_, place)| examined.iter().any(|pack| holds(pack, place)));
        let Some((_, first_place)) = definitions.first() else {
            continue;
        };
        let ids = quoted_ids(&definitions);
        let warning = Diagnostic::warning(text!(
            "{en}, so they never come into play: {ids}",
            "{zh}，因此它们永远不会登场：{ids}"
        ));
        // What the games find inside a wider place would be taken for the same mistake.
        let start = first_place.span.start;
        let file = first_place.file.clone();
        warnings.push(warning.help(help).at(Location {
            file,
            span: start..start,
        }));
    }
    warnings
}

/// Warns if a game with this deck would go without cards that the mods define.
pub fn cards_left_out_warning(book: &Rulebook, deck: &str) -> Option<Diagnostic> {
    let content = &book.content;
    let deck_id = content.decks.resolve(deck, &[]).ok()?;
    let mentions = Mentions::in_packs(book, |pack| !pack.is_bundled());
    let mut cards = cards_outside(content.decks.get(deck_id), content, &mentions);
    let mods = || content.packs.iter().filter(|pack| !pack.is_bundled());
    cards.retain(|(_, place)| mods().any(|pack| holds(pack, place)));
    let (first_card, _) = cards.first()?;

    let ids = quoted_ids(&cards);
    let warning = Diagnostic::warning(text!(
        "the deck `{deck}` lacks these cards, so they are not in play: {ids}",
        "牌堆 `{deck}` 中没有这些牌，因此它们不会登场：{ids}"
    ));
    let has_card = |deck: &Deck| deck.cards.iter().any(|face| face.kind == *first_card);
    let help = match content.decks.iter().find(|(_, deck)| has_card(deck)) {
        Some((other, _)) => {
            let flag = shell_line(["--deck", content.decks.short_id(other).as_str()]);
            text!("try `{flag}`", "可以试试 `{flag}`")
        }
        None => how_to_deal_cards(),
    };
    Some(warning.help(help))
}

fn unread_options<'a>(book: &'a Rulebook, mentions: &Mentions) -> Definitions<'a> {
    let mut unread = Vec::new();
    for (id, option) in book.content.options.iter() {
        let mut choices = option.kind.choices().iter();
        let brings_deck = choices.any(|choice| choice.deck.is_some());
        if !brings_deck && book.options.get(id).is_none() && !mentions.may_bring(id, &["option"]) {
            unread.push((id, &option.location));
        }
    }
    unread
}

fn how_to_deal_cards() -> Text {
    text!(
        "add them to the `cards` of a `[deck.ID]`, and play with `--deck ID`",
        "请把它们加入某个 `[deck.ID]` 的 `cards`，并用 `--deck ID` 开局"
    )
}

/// Whether a place is in one of a pack's files.
fn holds(pack: &Pack, place: &Location) -> bool {
    let scripts = pack.scripts.iter().map(|script| &script.file);
    let mut files = pack.data_files.iter().chain(scripts);
    files.any(|file| file.path == place.file.path)
}

fn quoted_ids(definitions: &Definitions) -> String {
    let mut ids = definitions.iter().map(|(id, _)| format!("`{}`", id.bare()));
    ids.join(", ")
}

/// The cards that none of the decks holds and no script makes.
fn cards_outside<'a>(
    decks: impl IntoIterator<Item = &'a Deck>,
    content: &'a Content,
    mentions: &Mentions,
) -> Definitions<'a> {
    let faces = decks.into_iter().flat_map(|deck| &deck.cards);
    let dealt: FxHashSet<Name> = faces.map(|face| face.kind).collect();
    let mut in_play = FxHashSet::default();
    for (id, card) in content.cards.iter() {
        if dealt.contains(&id) || mentions.may_bring(id, &CARD_VERBS) {
            // The head of a family is in play through its members.
            in_play.extend([id, card.family]);
        }
    }
    let cards = content.cards.iter().filter(|(id, _)| !in_play.contains(id));
    cards.map(|(id, card)| (id, &card.location)).collect()
}

fn unheld_skills<'a>(book: &'a Rulebook, mentions: &Mentions) -> Definitions<'a> {
    let held: FxHashSet<&Name> = book.general_skills.iter().flatten().collect();
    let mut skills = Vec::new();
    for (id, script) in book.skills.iter() {
        let script = book.script(*script);
        // An override is in play wherever the skill that it replaces was.
        let is_own_skill = script.kind == ScriptKind::Skill && id.pack() == Some(script.pack);
        // A draft is listed as one, and may well be waiting for its general.
        let should_play = is_own_skill && !book.is_draft(id);
        if should_play && !held.contains(&id) && !mentions.may_bring(id, &SKILL_VERBS) {
            skills.push((id, &script.location));
        }
    }
    skills
}

fn empty_kingdoms<'a>(content: &'a Content, mentions: &Mentions) -> Definitions<'a> {
    let generals = content.generals.iter();
    let mut in_play: FxHashSet<Name> = generals
        .flat_map(|(_, general)| general.kingdoms.iter().copied())
        .collect();
    in_play.extend(
        content
            .kingdoms
            .values()
            .flat_map(|kingdom| &kingdom.becomes),
    );
    let mut kingdoms = Vec::new();
    for (id, kingdom) in &content.kingdoms {
        if !in_play.contains(id) && !mentions.may_bring(*id, &BECOMING_VERBS) {
            kingdoms.push((*id, &kingdom.location));
        }
    }
    kingdoms
}

fn undealt_roles<'a>(content: &'a Content, mentions: &Mentions) -> Definitions<'a> {
    let mut roles = Vec::new();
    for (_, mode) in content.modes.iter() {
        for role in &mode.roles {
            let is_dealt = mode.tables.values().any(|table| table.contains(&role.id));
            if !is_dealt && !mentions.may_bring(role.id, &BECOMING_VERBS) {
                roles.push((role.id, &mode.location));
            }
        }
    }
    roles
}
