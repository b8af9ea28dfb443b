//! Cards, choices and modifiers' queries.

use super::call::{Call, This};
use super::{Member, field, ok, query};
use crate::base::{Keyword, Name};
use crate::engine::lua::handle::Temporary;
use crate::engine::rules::Selection;
use crate::engine::state::{CardIds, Place, Value};

#[rustfmt::skip]
pub(super) static MEMBERS: &[Member] = &[
    field("name", "string", "Its id, such as `fire_slash`.", |c| ok(c.card().kind)),
    field("family", "string", "The card that it is a kind of, such as `slash`.", |c| ok(c.game.book.card(c.card().kind).family)),
    field("type", "CardType", "Its type, as in TOML.", |c| ok(c.game.book.card(c.card().kind).card_type.name())),
    field("category", "\"basic\"|\"trick\"|\"equipment\"", "Which of the three broad types it is.", |c| ok(Name::new(c.game.book.card(c.card().kind).card_type.category()))),
    field("element", "Element", "The element of its damage.", |c| ok(c.game.book.card(c.card().kind).element.name())),
    field("suit", "Suit?", "Its suit.", |c| ok(c.card().suit.map(Keyword::name))),
    field("color", "Color?", "Its colour.", |c| ok(c.card().color.map(Keyword::name))),
    field("rank", "integer", "Its rank from 1 to 13, or 0 if it has none.", |c| ok(i32::from(c.card().rank.unwrap_or(0)))),
    field("parts", "List<Card>", "The physical cards that it is made of; none if it is virtual.", |c| ok(c.parts())),
    field("via", "string?", "The skill that made it.", |c| ok(c.card().via)),
    field("zone", "Zone?", "Where it is, if all its parts are in one place.", |c| ok(place(c).map(|place| place.zone().name()))),
    field("holder", "Player?", "The player in whose zones or piles it is.", |c| ok(place(c).and_then(Place::holder))),
    query("is", "pattern: Pattern", "boolean", "Whether it fits a pattern.", |c| ok(c.game.matches(&c.arg(0).pattern()?, &c.card()))),
];

#[rustfmt::skip]
pub(super) static CHOICE: &[Member] = &[
    field("player", "Player", "Who selects.", |c| ok(c.choice(|seat, _| seat))),
    field("cards", "List<Card>", "The cards, in the order of selection.", |c| ok(chosen_cards(c))),
    field("card", "Card", "The first card; nil if there is none.", |c| ok(chosen_cards(c).first().copied())),
    field("targets", "List<Player>", "The targets, in the order of selection.", |c| ok(c.choice(|_, choice| choice.targets.clone()))),
    field("target", "Player", "The first target; nil if there is none.", |c| ok(c.choice(|_, choice| choice.targets.first().copied()))),
];

#[rustfmt::skip]
pub(super) static QUERY: &[Member] = &[
    field("player", "Player", "Whose value it is.", |c| ok(asked(c, 0))),
    field("other", "Player?", "The far end of a distance, a card's target or user, or whoever looks at a hand.", |c| ok(asked(c, 1))),
    field("card", "Card", "The card, for a modifier that is about one.", |c| ok(asked(c, 2))),
    field("skill", "string", "The skill, for a modifier that is about one.", |c| ok(asked(c, 3))),
];

fn place(c: &Call) -> Option<Place> {
    let parts = c.parts();
    let first = c.place_of(*parts.first()?);
    parts
        .iter()
        .all(|part| c.place_of(*part) == first)
        .then_some(first)
}

fn chosen_cards(c: &Call) -> CardIds {
    let visible = |_, choice: &Selection| {
        choice
            .cards
            .iter()
            .copied()
            .filter(|card| card.stand_in_number().is_none())
            .collect()
    };
    c.choice(visible).unwrap_or_default()
}

/// A query's fields, by their position in [`QUERY`].
fn asked(c: &Call, position: usize) -> Value {
    let This::Temporary(Temporary::Query {
        player,
        other,
        card,
        skill,
    }) = &c.this
    else {
        return Value::Nil;
    };
    match position {
        0 => (*player).into(),
        1 => (*other).into(),
        2 => card.clone().into(),
        _ => (*skill).into(),
    }
}
