//! The members of events about turns, hp and players.

use super::call::Call;
use super::{Member, MemberOutput, field, ok, query, verb};
use crate::base::Keyword;
use crate::engine::lua::errors::Result;
use crate::engine::lua::input::Input;
use crate::engine::rules::limits;
use crate::engine::state::{DamageDetail, Detail, Timing, Timing::*, Value};

const BEFORE_DAMAGE: &[Timing] = &[DamageCalculating, DealingDamage, TakingDamage];
const BEFORE_DRAW: &[Timing] = &[InitialCards, DrawCount, Drawing];

const AMOUNT: Member = field("amount", "integer", "How much.", |c| {
    ok(c.event(|e| e.amount))
});
const EXTRA: Member = field("extra", "boolean", "Whether a skill granted it.", |c| {
    ok(c.event(|e| e.detail == Detail::Extra))
});
const KILLER: Member = field(
    "killer",
    "Player?",
    "The source of the damage behind it.",
    source,
);

const fn add(timings: &'static [Timing]) -> Member {
    verb(
        "add",
        "change: integer",
        "",
        timings,
        "Raises or lowers the amount.",
        |c| set_amount(c, c.event(|e| e.amount) + c.arg(0).change()?),
    )
}

const fn set(timings: &'static [Timing]) -> Member {
    verb(
        "set",
        "amount: integer",
        "",
        timings,
        "Sets the amount.",
        |c| set_amount(c, c.arg(0).integer(0..=limits::AMOUNT)?),
    )
}

const fn prevent(timings: &'static [Timing]) -> Member {
    verb("prevent", "", "", timings, "Keeps it from happening.", stop)
}

#[rustfmt::skip]
pub(super) static COMMON: &[Member] = &[
    field("kind", "EventKind", "What kind of event it is.", |c| ok(c.event(|e| e.kind.name()))),
    field("player", "Player", "Whom it happens to; nil for a use, a move, or a moment of the whole game.", |c| ok(c.event(|e| e.player))),
    field("skill", "string?", "The skill that causes it, or that it is about.", |c| ok(c.event(|e| e.skill))),
    field("phase", "Phase?", "The phase that it is about, or else the one in which it happens.", |c| ok(c.event(|e| e.phase.map(Keyword::name)))),
    field("parent", "any", "The event inside which it happens.", |c| ok(c.event(|e| e.parent))),
    field("stopped", "boolean", "Whether it was prevented, cancelled, skipped or supplied.", |c| ok(c.event(|e| e.stopped))),
    query("enclosing", "kind: EventKind", "any", "The nearest event of a kind inside which it happens.", |c| {
        let kind = c.arg(0).keyword()?;
        let mut ancestors = std::iter::successors(c.event(|e| e.parent), |id| c.game.event(*id, |e| e.parent));
        ok(ancestors.find(|id| c.game.event(*id, |e| e.kind == kind)))
    }),
];

#[rustfmt::skip]
pub(super) static TURN: &[Member] = &[EXTRA, verb("skip", "", "", &[BeforeTurn], "The player loses this turn.", stop)];

#[rustfmt::skip]
pub(super) static PHASE: &[Member] = &[
    EXTRA,
    verb("skip", "", "", &[PhaseChanging], "Skips the phase.", stop),
    verb("replace", "phase: Phase", "", &[PhaseChanging], "Has another phase in its place.", |c| {
        let phase = c.arg(0).keyword()?;
        c.edit(|e| e.phase = Some(phase))
    }),
];

pub(super) static DRAW: &[Member] = &[
    AMOUNT,
    add(BEFORE_DRAW),
    set(BEFORE_DRAW),
    prevent(BEFORE_DRAW),
];

#[rustfmt::skip]
pub(super) static DAMAGE: &[Member] = &[
    field("source", "Player?", "Who deals it. A dead source counts as none.", source),
    field("target", "Player", "Who takes it.", |c| ok(c.event(|e| e.player))),
    AMOUNT,
    field("element", "Element", "Its element.", |c| ok(damage(c).element.name())),
    field("card", "Card?", "The card that deals it.", card),
    field("direct", "boolean", "Whether it is a card's damage to its own target, and not passed on.", |c| ok(damage(c).aim.is_some())),
    field("chain", "boolean", "Whether it came along a chain.", |c| ok(damage(c).chain)),
    field("transferred", "boolean", "Whether it was transferred.", |c| ok(damage(c).transferred)),
    field("distance", "integer?", "The source's distance to the victim just before hp dropped.", |c| ok(damage(c).distance)),
    field("source_kingdom", "string?", "The source's kingdom just before hp dropped.", |c| ok(damage(c).source_kingdom)),
    add(BEFORE_DAMAGE),
    set(BEFORE_DAMAGE),
    prevent(BEFORE_DAMAGE),
    verb("set_element", "element: Element", "", BEFORE_DAMAGE, "Changes its element.", |c| {
        let element = c.arg(0).keyword()?;
        c.edit(|e| e.as_damage_mut().into_iter().for_each(|damage| damage.element = element))
    }),
    verb("set_source", "source: Player?", "", BEFORE_DAMAGE, "Changes its source, or with nil takes it away.", |c| {
        let source = c.arg(0).optional(Input::player)?.filter(|source| c.game.is_alive(*source));
        c.edit(|e| e.source = source)
    }),
    verb("transfer", "target: Player", "DamageEvent?", BEFORE_DAMAGE, "Prevents it, and at once resolves the same damage on another player.", |c| {
        ok(c.game.transfer_damage(c.id(), c.arg(0).player()?)?)
    }),
];

pub(super) static HP_LOSS: &[Member] = &[
    AMOUNT,
    add(&[LosingHp]),
    set(&[LosingHp]),
    prevent(&[LosingHp]),
];

#[rustfmt::skip]
pub(super) static RECOVERY: &[Member] = &[
    AMOUNT,
    field("source", "Player?", "Whose card or skill causes it.", source),
    field("card", "Card?", "The card that causes it.", card),
    add(&[Recovering]),
    set(&[Recovering]),
    prevent(&[Recovering]),
];

#[rustfmt::skip]
pub(super) static HP_CHANGE: &[Member] = &[
    field("amount", "integer", "The change, negative for a drop.", |c| ok(c.event(|e| e.amount))),
    field("reason", "\"damage\"|\"loss\"|\"recovery\"|\"set\"", "Why hp changes.", name),
    verb("avert_dying", "", "", &[HpChanging, HpChanged], "The player doesn't start dying from this drop.", avert),
];

#[rustfmt::skip]
pub(super) static DYING: &[Member] = &[KILLER, verb("avert_death", "", "", &[], "The player lives on, even at 0 hp or less.", avert)];
pub(super) static RESCUE: &[Member] = &[field("rescuer", "Player", "Whose chance it is.", source)];
pub(super) static DEATH: &[Member] = &[KILLER];

#[rustfmt::skip]
pub(super) static CHANGE: &[Member] = &[
    field("name", "string?", "The mark, the attribute, or the option that was chosen.", name),
    field("amount", "integer", "The change of a mark or of max hp.", |c| ok(c.event(|e| e.amount))),
    field("card", "Card?", "The card that was unequipped.", card),
];

#[rustfmt::skip]
pub(super) static SKILL: &[Member] = &[
    field("user", "Player", "Who invoked it.", source),
    field("targets", "List<Player>", "The targets that it declared.", declared_targets),
];

#[rustfmt::skip]
pub(super) static CUSTOM: &[Member] = &[
    field("name", "string", "Its name.", name),
    field("data", "any", "What it was raised with, or last set to.", |c| ok(c.event(|e| if let Detail::Custom(data) = &e.detail { data.clone() } else { Value::Nil }))),
    verb("set_data", "data: any", "", &[], "Replaces its data, for later listeners and for the script that raised it.", |c| {
        let data = c.arg(0).plain()?;
        c.edit(|e| e.detail = Detail::Custom(data))
    }),
    verb("cancel", "", "", &[], "Drops later listeners, and sets `stopped`.", stop),
];

pub(super) fn source(c: &Call) -> Result<MemberOutput> {
    ok(c.event(|event| event.source))
}

pub(super) fn card(c: &Call) -> Result<MemberOutput> {
    ok(c.event(|event| event.card.clone()))
}

pub(super) fn name(c: &Call) -> Result<MemberOutput> {
    ok(c.event(|event| event.name))
}

pub(super) fn declared_targets(c: &Call) -> Result<MemberOutput> {
    ok(c.event(|event| match &event.detail {
        Detail::Skill { targets } | Detail::Need { targets, .. } => targets.clone(),
        _ => Default::default(),
    }))
}

pub(super) fn stop(c: &Call) -> Result<MemberOutput> {
    c.edit(|event| event.stopped = true)
}

fn avert(c: &Call) -> Result<MemberOutput> {
    c.edit(|event| event.detail = Detail::Averted)
}

fn damage(c: &Call) -> DamageDetail {
    c.event(|event| event.as_damage().copied())
        .unwrap_or_default()
}

/// Damage reduced to 0 never happened, so later triggers are dropped. A draw of 0 can still be raised again.
fn set_amount(c: &Call, amount: i32) -> Result<MemberOutput> {
    c.edit(|event| {
        event.amount = amount.clamp(0, limits::AMOUNT);
        event.stopped |= amount <= 0 && event.as_damage().is_some();
    })
}
