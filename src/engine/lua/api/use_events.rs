//! The members of a card's use, and of its aims. An aim is the part of a use for one target.

use super::call::{Call, MemberResult, ok};
use super::card_warnings::{check_changed_card, check_takes_effect};
use super::events::{event_card, event_source};
use super::member::{ANY_TIMING, Member, action, event_action, field, query};
use super::timing_warnings::{AimChange, check_aim_change};
use crate::engine::lua::errors::{LuaCallError, Result};
use crate::engine::lua::input::Input;
use crate::engine::lua::signature::params;
use crate::engine::lua::tables;
use crate::engine::rules::{Joining, limits};
use crate::engine::state::{AimModifiers, Detail, Event, EventId, Timing, Value};

const BEFORE_TARGETING: &[Timing] = &[Timing::CardDeclared, Timing::CardUsed];
const DURING_TARGETING: &[Timing] = &[Timing::SpecifyingTarget, Timing::BecomingTarget];

// Positions in `AimModifiers::extra_answers`.
const TARGET_SIDE: usize = 0;
const USER_SIDE: usize = 1;

pub(super) static USE: &[Member] = &[
    field("targets", "List<Player>")
        .doc("Its targets, in action order.")
        .code(|call| ok(call.game.targets_of(call.event_id()))),
    field("aims", "List<AimEvent>")
        .doc("An aim for each target.")
        .code(|call| ok(Value::list(call.game.aims_of(call.event_id())))),
    field("answering", "AimEvent?")
        .doc("The aim that it is used to offset.")
        .code(|call| ok(call.event(|event| event.as_use()?.answering))),
    field("rescuing", "boolean")
        .doc("Whether it is used in a rescue.")
        .code(|call| ok(call.event(|event| Some(event.as_use()?.rescuing)))),
    field("damages", "List<DamageEvent>")
        .doc("The damage that its card has dealt so far.")
        .code(|call| ok(Value::list(call.game.damages_of(call.event_id())))),
    event_action("cancel", ANY_TIMING)
        .doc("Stops it. At `card_declared` the card isn't used at all.")
        .code(cancel_use),
    event_action("change_card", &[Timing::CardDeclared])
        .params(params![required("name", "string")])
        .doc("Makes it another card, with the same suit, colour and rank.")
        .code(change_card),
    query("can_add_target")
        .params(params![
            required("target", "Player"),
            optional("options", "RangeOptions")
        ])
        .returns("boolean")
        .doc("Whether a player is a legal target for it, though they may be one already.")
        .code(can_add_target),
    event_action("add_target", BEFORE_TARGETING)
        .params(params![
            required("target", "Player"),
            optional("options", "AddTargetOptions")
        ])
        .returns("boolean")
        .doc(
            "Adds a target, until targets are final. Whether it is legal is the script's business.",
        )
        .code(add_target),
    event_action("set_user", &[Timing::CardUsed])
        .params(params![required("user", "Player")])
        .returns("boolean")
        .doc("Replaces its user, until targets are final. Both count as having used it.")
        .code(set_user),
    event_action("uncount", ANY_TIMING)
        .doc("Keeps it from counting towards the card's limit.")
        .code(uncount),
    event_action("resolve_again", BEFORE_TARGETING)
        .doc("Has it take effect on its targets once more.")
        .code(resolve_again),
    event_action("set_direction", BEFORE_TARGETING)
        .params(params![required(
            "direction",
            "\"counter_clockwise\"|\"clockwise\""
        )])
        .doc(
            "It takes effect on its targets in this direction, starting from its user. Triggers \
             and answers keep action order.",
        )
        .code(set_direction),
];

pub(super) static AIM: &[Member] = &[
    field("target", "Player")
        .doc("The target; nil for a card that answers another.")
        .code(|call| ok(call.event(|event| event.player))),
    field("victim", "Player")
        .doc("The second player named, for a card that has one.")
        .code(|call| ok(call.event(|event| event.as_aim()?.victim))),
    field("use", "UseEvent")
        .doc("The use; nil when a delayed trick comes up.")
        .code(|call| ok(parent_use(call))),
    field("first", "boolean")
        .doc("Whether it is the use's first target, for what happens once per card.")
        .code(is_first_aim),
    event_action("cancel", ANY_TIMING)
        .doc("The player is no longer a target.")
        .code(cancel_aim),
    event_action("redirect", DURING_TARGETING)
        .params(params![required("target", "Player")])
        .returns("boolean")
        .doc("Makes another player the target instead.")
        .code(redirect),
    event_action("ignore_armor", ANY_TIMING)
        .doc(
            "The user ignores the target's armor until the card is offset or ineffective, or its \
             damage is settled.",
        )
        .code(ignore_armor),
    event_action("offset", ANY_TIMING)
        .doc("When its turn comes the card is offset, unless it can't be, and no answer is asked for.")
        .code(offset),
    event_action("undo_offset", &[Timing::CardOffset])
        .doc("The card takes effect after all.")
        .code(undo_offset),
    action("demand")
        .params(params![
            required("card", "Pattern"),
            optional("player", "Player")
        ])
        .returns("boolean")
        .doc(
            "In a card's effect: asks the target, or another player, for the responses needed, \
             and tells whether all came.",
        )
        .code(demand),
];

pub(super) static USE_OR_AIM: &[Member] = &[
    field("user", "Player")
        .doc("Who uses the card; nil when a delayed trick comes up.")
        .code(event_source),
    field("card", "Card").doc("The card.").code(event_card),
    event_action("make_ineffective", ANY_TIMING)
        .doc("The card has no effect, and no answer is asked for.")
        .code(make_ineffective),
    event_action("forbid_offset", ANY_TIMING)
        .doc("No card can offset it.")
        .code(forbid_offset),
    event_action("forbid_answers", ANY_TIMING)
        .doc("No card can offset it, and the target can't give what its effect demands.")
        .code(forbid_answers),
    event_action("require_answers", ANY_TIMING)
        .params(params![
            required("count", "integer"),
            optional("of", "\"target\"|\"user\"")
        ])
        .doc("The target, or the user, needs this many answers in a row where one would do.")
        .code(require_answers),
    event_action("set_damage_source", ANY_TIMING)
        .params(params![required("source", "Player")])
        .doc("Makes a player the source of the card's damage. Once they are dead it has none.")
        .code(set_damage_source),
    event_action("add_damage", ANY_TIMING)
        .params(params![required("change", "integer")])
        .doc("Changes the base damage that the card deals to its target.")
        .code(add_damage),
];

fn cancel_use(call: &Call) -> MemberResult {
    check_aim_change(call, AimChange::Outcome);
    call.game.cancel_use(call.event_id());
    ok(())
}

fn change_card(call: &Call) -> MemberResult {
    let kind = call.arg(0).card_kind()?;
    check_changed_card(call, kind);
    let cause = call.game.cause();
    edit_with_aims(call, |event| {
        if let Some(card) = &mut event.card
            && card.kind != kind
        {
            card.kind = kind;
            card.via = card.via.or(cause);
        }
    });
    ok(())
}

fn add_target(call: &Call) -> MemberResult {
    if !call.game.aims_of(call.event_id()).is_empty() {
        check_takes_effect(call, "add_target");
    }
    let options = call.table_arg(1, &tables::ADD_TARGET_OPTIONS)?;
    let joining = Joining {
        own_victim: options.get("own_victim").flag()?,
        late: options.get("late").flag()?,
    };
    add_target_to(call, call.event_id(), joining)
}

/// Adds the player in the first argument to the targets of a use.
fn add_target_to(call: &Call, card_use: EventId, joining: Joining) -> MemberResult {
    require_open_targets(call, card_use)?;
    let target = call.arg(0).player()?;
    ok(call.game.add_target(card_use, target, joining)?)
}

fn require_open_targets(call: &Call, card_use: EventId) -> Result<()> {
    let aims = call.game.aims_of(card_use);
    let is_final = |aim: &EventId| call.game.has_reached(*aim, Timing::TargetSpecified);
    if aims.iter().any(is_final) {
        let message = text!("the targets are already final", "目标已经确定");
        let help = text!(
            "change them at `becoming_target` or earlier",
            "请在 `becoming_target` 或更早的时机修改"
        );
        return Err(LuaCallError::new(message).help(help));
    }
    Ok(())
}

fn can_add_target(call: &Call) -> MemberResult {
    let target = call.arg(0).player()?;
    let options = call.table_arg(1, &tables::RANGE_OPTIONS)?;
    let ignore_range = options.get("ignore_range").flag()?;
    ok(call
        .game
        .can_add_target(call.event_id(), target, ignore_range))
}

fn set_user(call: &Call) -> MemberResult {
    require_open_targets(call, call.event_id())?;
    let user = call.arg(0).player()?;
    ok(call.game.replace_user(call.event_id(), user))
}

fn uncount(call: &Call) -> MemberResult {
    call.game.exempt_from_limit(call.event_id());
    ok(())
}

fn resolve_again(call: &Call) -> MemberResult {
    check_takes_effect(call, "resolve_again");
    call.edit_event(|event| {
        if let Some(detail) = event.as_use_mut() {
            detail.repeats = (detail.repeats + 1).min(limits::REPEATS as u8);
        }
    });
    ok(())
}

fn set_direction(call: &Call) -> MemberResult {
    let direction = call.arg(0).keyword()?;
    call.edit_event(|event| {
        if let Some(detail) = event.as_use_mut() {
            detail.direction = Some(direction);
        }
    });
    ok(())
}

fn is_first_aim(call: &Call) -> MemberResult {
    let Some(card_use) = parent_use(call) else {
        return ok(true);
    };
    ok(call.game.is_first_aim(card_use, call.event_id()))
}

fn cancel_aim(call: &Call) -> MemberResult {
    check_aim_change(call, AimChange::Effect);
    call.game.cancel_aim(call.event_id());
    ok(())
}

fn redirect(call: &Call) -> MemberResult {
    // The argument is checked first, so that a wrong one cancels nothing.
    call.arg(0).player()?;
    call.game.cancel_aim(call.event_id());
    match parent_use(call) {
        Some(card_use) => add_target_to(call, card_use, Joining::default()),
        None => ok(false),
    }
}

fn ignore_armor(call: &Call) -> MemberResult {
    call.game.pierce_armor(call.event_id());
    ok(())
}

fn offset(call: &Call) -> MemberResult {
    check_aim_change(call, AimChange::Outcome);
    call.game.set_offset(call.event_id(), true);
    ok(())
}

fn undo_offset(call: &Call) -> MemberResult {
    call.game.set_offset(call.event_id(), false);
    ok(())
}

fn demand(call: &Call) -> MemberResult {
    let wanted = call.arg(0).pattern()?;
    let named_player = call.arg(1).optional(Input::player)?;
    let target = call.event(|aim| aim.player);
    match named_player.or(target) {
        Some(seat) => ok(call.game.demand_responses(call.event_id(), seat, wanted)?),
        None => ok(false),
    }
}

fn make_ineffective(call: &Call) -> MemberResult {
    check_aim_change(call, AimChange::Outcome);
    edit_modifiers(call, |modifiers| modifiers.ineffective = true)
}

fn forbid_offset(call: &Call) -> MemberResult {
    check_aim_change(call, AimChange::Outcome);
    edit_modifiers(call, |modifiers| modifiers.cannot_be_offset = true)
}

fn forbid_answers(call: &Call) -> MemberResult {
    check_aim_change(call, AimChange::Effect);
    edit_modifiers(call, |modifiers| {
        modifiers.cannot_be_offset = true;
        modifiers.unanswerable = true;
    })
}

fn require_answers(call: &Call) -> MemberResult {
    check_aim_change(call, AimChange::Effect);
    let count = call.arg(0).integer(1..=limits::REPEATS as i32)?;
    let extra = count as u8 - 1;
    let side = match call.arg(1).optional(|of| of.one_of(&["target", "user"]))? {
        Some("user") => USER_SIDE,
        _ => TARGET_SIDE,
    };
    edit_modifiers(call, |modifiers| {
        modifiers.extra_answers[side] = modifiers.extra_answers[side].max(extra);
    })
}

fn set_damage_source(call: &Call) -> MemberResult {
    check_aim_change(call, AimChange::Effect);
    let source = call.arg(0).player()?;
    edit_modifiers(call, |modifiers| modifiers.damage_source = Some(source))
}

fn add_damage(call: &Call) -> MemberResult {
    let change = call.arg(0).signed_amount()?;
    if change != 0 {
        check_aim_change(call, AimChange::Effect);
    }
    edit_modifiers(call, |modifiers| {
        let extra_damage = modifiers.extra_damage + change;
        modifiers.extra_damage = extra_damage.clamp(-limits::AMOUNT, limits::AMOUNT);
    })
}

/// The use of this aim. A delayed trick that comes up has an aim without one.
fn parent_use(call: &Call) -> Option<EventId> {
    let parent = call.event(|aim| aim.parent)?;
    let is_use = call.game.event(parent, |event| event.as_use().is_some());
    is_use.then_some(parent)
}

/// On a use, it changes the modifiers for every target, those added later too.
fn edit_modifiers(call: &Call, change: impl Fn(&mut AimModifiers)) -> MemberResult {
    edit_with_aims(call, |event| match &mut event.detail {
        Detail::Use(detail) => change(&mut detail.modifiers),
        Detail::Aim(detail) => change(&mut detail.modifiers),
        _ => {}
    });
    ok(())
}

/// Changes this event and, if it is a use, each of its aims.
fn edit_with_aims(call: &Call, change: impl Fn(&mut Event)) {
    for aim in call.game.aims_of(call.event_id()) {
        call.game.edit_event(aim, &change);
    }
    call.edit_event(change);
}
