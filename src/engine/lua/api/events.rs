//! The members that every event has, those that several kinds share, and those of events about
//! turns and players.

use super::call::{Call, MemberResult, ok};
use super::member::{ANY_TIMING, Member, event_action, field, query};
use crate::base::Keyword;
use crate::engine::lua::signature::params;
use crate::engine::rules::limits;
use crate::engine::state::{Detail, SeatList, Timing, Value};

const BEFORE_DRAW: &[Timing] = &[Timing::InitialCards, Timing::DrawCount, Timing::Drawing];

pub(super) static COMMON: &[Member] = &[
    field("kind", "EventKind")
        .doc("What kind of event it is.")
        .code(|call| ok(call.event(|event| event.kind.name()))),
    field("player", "Player")
        .doc("Whom it happens to; nil for a use, a move, or a moment of the whole game.")
        .code(|call| ok(call.event(|event| event.player))),
    field("skill", "string?")
        .doc("The skill that causes it, or that it is about.")
        .code(|call| ok(call.event(|event| event.skill))),
    field("phase", "Phase?")
        .doc("The phase that it is about, or else the one in which it happens.")
        .code(|call| ok(call.event(|event| event.phase.map(Keyword::name)))),
    field("parent", "any")
        .doc("The event inside which it happens.")
        .code(|call| ok(call.event(|event| event.parent))),
    field("stopped", "boolean")
        .doc("Whether it was prevented, cancelled, skipped or supplied.")
        .code(|call| ok(call.event(|event| event.stopped))),
    query("enclosing")
        .params(params![required("kind", "EventKind")])
        .returns("any")
        .doc("The nearest event of a kind inside which it happens.")
        .code(enclosing),
];

pub(super) static TURN: &[Member] = &[
    EXTRA,
    event_action("skip", &[Timing::BeforeTurn])
        .doc("The player loses this turn.")
        .code(stop_event),
];

pub(super) static PHASE: &[Member] = &[
    EXTRA,
    event_action("skip", &[Timing::PhaseChanging])
        .doc("Skips the phase.")
        .code(stop_event),
    event_action("replace", &[Timing::PhaseChanging])
        .params(params![required("phase", "Phase")])
        .doc("Has another phase in its place.")
        .code(replace_phase),
];

pub(super) static DRAW: &[Member] = &[
    AMOUNT,
    add_member(BEFORE_DRAW),
    set_member(BEFORE_DRAW),
    prevent_member(BEFORE_DRAW),
];

pub(super) static CHANGE: &[Member] = &[
    field("name", "string?")
        .doc("The mark, the attribute, the slot, the option that was chosen, or the skill's new state.")
        .code(event_name),
    field("amount", "integer")
        .doc("The change of a mark, of charge, of shield, of slots or of max hp.")
        .code(|call| ok(call.event(|event| event.amount))),
    field("card", "Card?")
        .doc("The card that was unequipped.")
        .code(event_card),
    field("position", "Position?")
        .doc("Which general was revealed.")
        .code(revealed_position),
    field("shown", "boolean")
        .doc("Whether generals were turned up without being revealed, as at death.")
        .code(are_generals_shown),
];

pub(super) static SKILL: &[Member] = &[
    field("user", "Player")
        .doc("Who invoked it.")
        .code(event_source),
    field("targets", "List<Player>")
        .doc("The targets that it declared.")
        .code(declared_targets),
];

pub(super) static CUSTOM: &[Member] = &[
    field("name", "string").doc("Its name.").code(event_name),
    field("data", "any")
        .doc("What it was raised with, or last set to.")
        .code(custom_data),
    event_action("set_data", ANY_TIMING)
        .params(params![maybe_nil("data", "any")])
        .doc("Replaces its data, for later listeners and for the script that raised it.")
        .code(set_data),
    event_action("cancel", ANY_TIMING)
        .doc("Drops later listeners, and sets `stopped`.")
        .code(stop_event),
];

// Members that several kinds of event have. The functions take the timings at which they work.

const EXTRA: Member = field("extra", "boolean")
    .doc("Whether a skill granted it.")
    .code(|call| ok(call.event(|event| event.detail == Detail::Extra)));

pub(super) const AMOUNT: Member = field("amount", "integer")
    .doc("How much.")
    .code(|call| ok(call.event(|event| event.amount)));

pub(super) const fn add_member(timings: &'static [Timing]) -> Member {
    event_action("add", timings)
        .params(params![required("change", "integer")])
        .doc("Raises or lowers the amount.")
        .code(add_to_amount)
}

pub(super) const fn set_member(timings: &'static [Timing]) -> Member {
    event_action("set", timings)
        .params(params![required("amount", "integer")])
        .doc("Sets the amount.")
        .code(set_amount)
}

pub(super) const fn prevent_member(timings: &'static [Timing]) -> Member {
    event_action("prevent", timings)
        .doc("Keeps it from happening.")
        .code(stop_event)
}

pub(super) fn event_source(call: &Call) -> MemberResult {
    ok(call.event(|event| event.source))
}

pub(super) fn event_card(call: &Call) -> MemberResult {
    ok(call.event(|event| event.card.clone()))
}

pub(super) fn event_name(call: &Call) -> MemberResult {
    ok(call.event(|event| event.name))
}

pub(super) fn declared_targets(call: &Call) -> MemberResult {
    let targets = call.event(|event| match &event.detail {
        Detail::Skill { targets } | Detail::Need { targets, .. } => targets.clone(),
        _ => SeatList::new(),
    });
    ok(targets)
}

pub(super) fn stop_event(call: &Call) -> MemberResult {
    call.edit_event(|event| event.stopped = true);
    ok(())
}

fn revealed_position(call: &Call) -> MemberResult {
    let timings = [Timing::GeneralTurnedUp, Timing::GeneralRevealed];
    ok(call.event(|event| {
        let is_reveal = timings.iter().any(|timing| event.reached.contains(timing));
        if is_reveal { event.name } else { None }
    }))
}

fn are_generals_shown(call: &Call) -> MemberResult {
    ok(
        call.event(|event| {
            event.reached.contains(&Timing::GeneralTurnedUp) && event.name.is_none()
        }),
    )
}

fn enclosing(call: &Call) -> MemberResult {
    let kind = call.arg(0).keyword()?;
    let mut ancestor = call.event(|event| event.parent);
    while let Some(id) = ancestor {
        if call.game.event(id, |event| event.kind == kind) {
            return ok(id);
        }
        ancestor = call.game.event(id, |event| event.parent);
    }
    ok(())
}

fn add_to_amount(call: &Call) -> MemberResult {
    let change = call.arg(0).signed_amount()?;
    let amount = call.event(|event| event.amount);
    change_amount(call, amount + change)
}

fn set_amount(call: &Call) -> MemberResult {
    let amount = call.arg(0).integer(0..=limits::AMOUNT)?;
    change_amount(call, amount)
}

fn change_amount(call: &Call, amount: i32) -> MemberResult {
    call.edit_event(|event| {
        event.amount = amount.clamp(0, limits::AMOUNT);
        // Damage that is reduced to 0 never happened, so later triggers are dropped. A draw of 0
        // can still be raised again.
        if amount <= 0 && event.as_damage().is_some() {
            event.stopped = true;
        }
    });
    ok(())
}

fn replace_phase(call: &Call) -> MemberResult {
    let phase = call.arg(0).keyword()?;
    call.edit_event(|event| event.phase = Some(phase));
    ok(())
}

fn custom_data(call: &Call) -> MemberResult {
    let data = call.event(|event| match &event.detail {
        Detail::Custom(data) => data.clone(),
        _ => Value::Nil,
    });
    ok(data)
}

fn set_data(call: &Call) -> MemberResult {
    let data = call.arg(0).plain_data()?;
    call.edit_event(|event| event.detail = Detail::Custom(data));
    ok(())
}
