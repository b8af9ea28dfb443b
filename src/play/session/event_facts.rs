//! Comparing events by their ids and numbers. Their wording may differ between releases.

use crate::protocol::{Card, Event};

pub(super) fn have_same_facts(one: &Event, other: &Event) -> bool {
    // Every field is named, so that a new one has to be sorted into fact or wording.
    let Event {
        kind,
        source,
        targets,
        cards,
        amount,
        about,
        from,
        to,
        line: _,
        weight: _,
    } = one;
    let about_id = about.as_ref().map(|term| &term.id);
    let other_about_id = other.about.as_ref().map(|term| &term.id);
    *kind == other.kind
        && *source == other.source
        && *targets == other.targets
        && *amount == other.amount
        && *from == other.from
        && *to == other.to
        && about_id == other_about_id
        && are_same_cards(cards, &other.cards)
}

fn are_same_cards(ones: &[Card], others: &[Card]) -> bool {
    let is_same = |(one, other): (&Card, &Card)| {
        one.id == other.id && one.suit == other.suit && one.rank == other.rank
    };
    ones.len() == others.len() && ones.iter().zip(others).all(is_same)
}
