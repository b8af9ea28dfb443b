//! The members of events about damage, hp, dying and death.

use super::call::{Call, MemberResult, ok};
use super::events::{
    AMOUNT, add_member, event_card, event_name, event_source, prevent_member, set_member,
};
use super::member::{ANY_TIMING, Member, event_action, field};
use crate::base::Keyword;
use crate::engine::lua::input::Input;
use crate::engine::lua::signature::params;
use crate::engine::state::{DamageDetail, Detail, Timing};

const BEFORE_DAMAGE: &[Timing] = &[
    Timing::DamageStarting,
    Timing::DamageCalculating,
    Timing::DealingDamage,
    Timing::TakingDamage,
];

pub(super) static DAMAGE: &[Member] = &[
    field("source", "Player?")
        .doc("Who deals it. A dead source counts as none.")
        .code(event_source),
    field("target", "Player")
        .doc("Who takes it.")
        .code(|call| ok(call.event(|event| event.player))),
    AMOUNT,
    field("element", "Element")
        .doc("Its element.")
        .code(|call| ok(damage(call).element.name())),
    field("card", "Card?")
        .doc("The card that deals it.")
        .code(event_card),
    field("direct", "boolean")
        .doc("Whether it is a card's damage to its own target, and not passed on.")
        .code(|call| ok(damage(call).aim.is_some())),
    field("chain", "boolean")
        .doc("Whether it came along a chain.")
        .code(|call| ok(damage(call).chain)),
    field("transferred", "boolean")
        .doc("Whether it was transferred.")
        .code(|call| ok(damage(call).transferred)),
    field("distance", "integer?")
        .doc("The source's distance to the victim just before hp dropped.")
        .code(|call| ok(damage(call).distance)),
    field("source_kingdom", "string?")
        .doc("The source's kingdom just before hp dropped.")
        .code(|call| ok(damage(call).source_kingdom)),
    add_member(BEFORE_DAMAGE),
    set_member(BEFORE_DAMAGE),
    prevent_member(BEFORE_DAMAGE),
    event_action("set_element", BEFORE_DAMAGE)
        .params(params![required("element", "Element")])
        .doc("Changes its element.")
        .code(set_element),
    event_action("set_source", BEFORE_DAMAGE)
        .params(params![maybe_nil("source", "Player?")])
        .doc("Changes its source, or with nil takes it away.")
        .code(set_source),
    event_action("transfer", BEFORE_DAMAGE)
        .params(params![required("target", "Player")])
        .returns("DamageEvent?")
        .doc("Prevents it, and at once resolves the same damage on another player.")
        .code(transfer),
];

pub(super) static HP_LOSS: &[Member] = &[
    AMOUNT,
    add_member(&[Timing::LosingHp]),
    set_member(&[Timing::LosingHp]),
    prevent_member(&[Timing::LosingHp]),
];

pub(super) static RECOVERY: &[Member] = &[
    AMOUNT,
    field("source", "Player?")
        .doc("Whose card or skill causes it.")
        .code(event_source),
    field("card", "Card?")
        .doc("The card that causes it.")
        .code(event_card),
    add_member(&[Timing::Recovering]),
    set_member(&[Timing::Recovering]),
    prevent_member(&[Timing::Recovering]),
];

pub(super) static HP_CHANGE: &[Member] = &[
    field("amount", "integer")
        .doc("The change, negative for a drop.")
        .code(|call| ok(call.event(|event| event.amount))),
    field("reason", "\"damage\"|\"loss\"|\"recovery\"|\"set\"")
        .doc("Why hp changes.")
        .code(event_name),
    event_action("avert_dying", &[Timing::HpChanging, Timing::HpChanged])
        .doc("The player doesn't start dying from this drop.")
        .code(avert),
];

pub(super) static DYING: &[Member] = &[
    KILLER,
    field("fatal", "boolean")
        .doc("Whether the player would die if the dying ended now.")
        .code(|call| ok(call.game.is_fatal(call.event_id()))),
    event_action("avert_death", ANY_TIMING)
        .doc("The player lives on, even at 0 hp or less.")
        .code(avert),
];

pub(super) static RESCUE: &[Member] = &[field("rescuer", "Player")
    .doc("Whose chance it is.")
    .code(event_source)];

pub(super) static DEATH: &[Member] = &[KILLER];

const KILLER: Member = field("killer", "Player?")
    .doc("The source of the damage behind it.")
    .code(event_source);

fn damage(call: &Call) -> DamageDetail {
    let detail = call.event(|event| event.as_damage().copied());
    detail.unwrap_or_default()
}

fn set_element(call: &Call) -> MemberResult {
    let element = call.arg(0).keyword()?;
    call.edit_event(|event| {
        if let Some(damage) = event.as_damage_mut() {
            damage.element = element;
        }
    });
    ok(())
}

fn set_source(call: &Call) -> MemberResult {
    let source = call.arg(0).optional(Input::player)?;
    let living_source = source.filter(|source| call.game.is_alive(*source));
    call.edit_event(|event| event.source = living_source);
    ok(())
}

fn transfer(call: &Call) -> MemberResult {
    let target = call.arg(0).player()?;
    ok(call.game.transfer_damage(call.event_id(), target)?)
}

fn avert(call: &Call) -> MemberResult {
    call.edit_event(|event| event.detail = Detail::Averted);
    ok(())
}
