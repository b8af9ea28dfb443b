//! The members of cards, of selections and of the queries that modifiers answer.

use super::call::{Call, MemberResult, This, ok};
use super::member::{Member, field, query};
use crate::base::{Keyword, Name};
use crate::engine::content::{CardKind, CardType};
use crate::engine::lua::runtime::{ModifierQuery, Temporary};
use crate::engine::lua::signature::params;
use crate::engine::rules::Selection;
use crate::engine::state::{CardIds, Place};

pub(super) static MEMBERS: &[Member] = &[
    field("name", "string")
        .doc("Its id, such as `fire_slash`.")
        .code(|call| ok(call.card().kind)),
    field("family", "string")
        .doc("The card that it is a kind of, such as `slash`.")
        .code(|call| ok(card_kind(call).family)),
    field("type", "CardType")
        .doc("Its type, as in TOML.")
        .code(|call| ok(card_kind(call).card_type.name())),
    field("category", "\"basic\"|\"trick\"|\"equipment\"")
        .doc("Which of the three broad types it is.")
        .code(|call| ok(Name::new(card_kind(call).card_type.category()))),
    field("element", "Element")
        .doc("The element of its damage.")
        .code(|call| ok(card_kind(call).element.name())),
    field("damaging", "boolean")
        .doc("Whether it counts as a card that deals damage, as in TOML.")
        .code(|call| ok(card_kind(call).damaging)),
    field("name_length", "integer")
        .doc("How many characters the Chinese name of its family has, so 1 for any Slash.")
        .code(name_length),
    field("range", "integer?")
        .doc("The range that is printed on it, if it is a weapon.")
        .code(printed_range),
    field("suit", "Suit?")
        .doc("Its suit.")
        .code(|call| ok(call.card().suit.map(Keyword::name))),
    field("color", "Color?")
        .doc("Its colour.")
        .code(|call| ok(call.card().color.map(Keyword::name))),
    field("rank", "integer")
        .doc("Its rank from 1 to 13, or 0 if it has none.")
        .code(|call| ok(i32::from(call.card().rank.unwrap_or(0)))),
    field("parts", "List<Card>")
        .doc("The physical cards that it is made of; none if it is virtual.")
        .code(|call| ok(call.card_parts())),
    field("via", "string?")
        .doc("The skill that made, changed or supplied it.")
        .code(|call| ok(call.card().via)),
    field("zone", "Zone?")
        .doc("Where it is, if all its parts are in one place.")
        .code(|call| ok(card_place(call).map(|place| place.zone().name()))),
    field("holder", "Player?")
        .doc("The player in whose zones or piles it is.")
        .code(|call| ok(card_place(call).and_then(Place::holder))),
    field("face_up", "boolean")
        .doc("Whether it lies face up in a hand.")
        .code(is_face_up),
    query("is")
        .params(params![required("pattern", "Pattern")])
        .returns("boolean")
        .doc("Whether it fits a pattern.")
        .code(is),
];

/// The members of a `Choice`, as scripts call a selection.
pub(super) static CHOICE: &[Member] = &[
    field("player", "Player")
        .doc("Who selects.")
        .code(selecting_player),
    field("cards", "List<Card>")
        .doc("The cards, in the order of selection.")
        .code(|call| ok(selected_cards(call))),
    field("card", "Card")
        .doc("The first card; nil if there is none.")
        .code(|call| ok(selected_cards(call).first().copied())),
    field("targets", "List<Player>")
        .doc("The targets, in the order of selection.")
        .code(|call| ok(selection(call).map(|selection| selection.targets.clone()))),
    field("target", "Player")
        .doc("The first target; nil if there is none.")
        .code(first_target),
];

pub(super) static QUERY: &[Member] = &[
    field("player", "Player")
        .doc("Whose value it is.")
        .code(|call| ok(modifier_query(call).map(|query| query.player))),
    field("other", "Player?")
        .doc("The far end of a distance, a card's target or user, or whoever looks at a hand.")
        .code(|call| ok(modifier_query(call).and_then(|query| query.other))),
    field("card", "Card")
        .doc("The card, for a modifier that is about one.")
        .code(|call| ok(modifier_query(call).and_then(|query| query.card.clone()))),
    field("skill", "string")
        .doc("The skill, for a modifier that is about one.")
        .code(|call| ok(modifier_query(call).and_then(|query| query.skill))),
];

fn is(call: &Call) -> MemberResult {
    let pattern = call.arg(0).pattern()?;
    ok(call.game.matches(&pattern, &call.card()))
}

fn is_face_up(call: &Call) -> MemberResult {
    let parts = call.card_parts();
    ok(call.game.lie_face_up(&parts))
}

fn name_length(call: &Call) -> MemberResult {
    let family = call.game.book.card(card_kind(call).family);
    ok(family.name.zh.chars().count() as i32)
}

fn printed_range(call: &Call) -> MemberResult {
    let kind = card_kind(call);
    ok((kind.card_type == CardType::Weapon).then_some(kind.range))
}

fn card_kind<'a>(call: &Call<'a>) -> &'a CardKind {
    call.game.book.card(call.card().kind)
}

/// Where the card is, if it has parts and they are all in one place.
fn card_place(call: &Call) -> Option<Place> {
    let parts = call.card_parts();
    let place = call.place_of(*parts.first()?);
    let are_together = parts.iter().all(|part| call.place_of(*part) == place);
    are_together.then_some(place)
}

fn selection<'a>(call: &'a Call) -> Option<&'a Selection> {
    match &call.this {
        This::Temporary(Temporary::Selection(_, selection)) => Some(selection),
        _ => None,
    }
}

fn selecting_player(call: &Call) -> MemberResult {
    match call.this {
        This::Temporary(Temporary::Selection(seat, _)) => ok(seat),
        _ => ok(()),
    }
}

/// The stand-ins for cards that are picked blind are left out.
fn selected_cards(call: &Call) -> CardIds {
    let Some(selection) = selection(call) else {
        return CardIds::new();
    };
    let cards = selection.cards.iter().copied();
    cards
        .filter(|card| card.stand_in_number().is_none())
        .collect()
}

fn first_target(call: &Call) -> MemberResult {
    let target = selection(call).and_then(|selection| selection.targets.first());
    ok(target.copied())
}

fn modifier_query<'a>(call: &'a Call) -> Option<&'a ModifierQuery> {
    match &call.this {
        This::Temporary(Temporary::Query(query)) => Some(query),
        _ => None,
    }
}
