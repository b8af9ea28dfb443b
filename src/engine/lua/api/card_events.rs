//! The members of events about cards.

use super::call::Call;
use super::events::{card, declared_targets, name, source, stop};
use super::{Member, MemberOutput, action, field, ok, query, verb};
use crate::base::{Keyword, Seat};
use crate::engine::lua::errors::{LuaCallError, Result};
use crate::engine::lua::input::Input;
use crate::engine::lua::tables;
use crate::engine::rules::limits;
use crate::engine::state::{
    AimModifiers, Card, CardIds, Detail, EventId, Moved, Timing, Timing::*, UseDetail, Value, Zones,
};

const BEFORE_FINAL: &[Timing] = &[SpecifyingTarget, BecomingTarget];

#[rustfmt::skip]
pub(super) static NEED: &[Member] = &[
    field("card", "Card", "The card that is needed, or that a conversion has declared.", card),
    field("using", "boolean", "Whether it will be used, rather than responded with.", |c| ok(c.event(|e| matches!(e.detail, Detail::Need { using: true, .. })))),
    field("targets", "List<Player>", "Whom it will be used on, if that is known.", declared_targets),
    verb("supply", "card: Card|string?, parts?: Card|Card[]", "boolean", &[], "Supplies a card, or by name a virtual or converted one. Nil supplies nothing.", |c| {
        let card = c.arg(0).optional(|card| c.card_from(card, &c.arg(1).cards()?))?;
        ok(card.map(|card| c.game.supply(c.id(), card)).is_some())
    }),
];

#[rustfmt::skip]
pub(super) static USE: &[Member] = &[
    field("targets", "List<Player>", "Its targets, in action order.", |c| ok(c.game.targets_of(c.id()))),
    field("aims", "List<AimEvent>", "An aim for each target.", |c| ok(Value::list(c.game.aims_of(c.id())))),
    field("answering", "AimEvent?", "The aim that it is used to offset.", |c| ok(usage(c, |detail| detail.answering))),
    field("rescuing", "boolean", "Whether it is used in a rescue.", |c| ok(usage(c, |detail| detail.rescuing))),
    field("damages", "List<DamageEvent>", "The damage that its card has dealt so far.", |c| ok(Value::list(c.game.damages_of(c.id())))),
    verb("cancel", "", "", &[], "Stops it. At `card_declared` the card isn't used at all.", stop),
    verb("change_card", "name: string", "", &[CardDeclared], "Makes it another card, with the same suit, colour and rank.", |c| {
        let kind = c.arg(0).card_kind()?;
        for event in c.game.aims_of(c.id()).into_iter().chain([c.id()]) {
            c.game.edit(event, |e| e.card.iter_mut().for_each(|card| card.kind = kind));
        }
        ok(())
    }),
    verb("add_target", "target: Player", "boolean", &[CardDeclared, CardUsed], "Adds a target, until targets are final. Whether it is legal is the script's business.", |c| add_target(c, c.id())),
    verb("uncount", "", "", &[], "Keeps it from counting towards the card's limit.", |c| {
        c.game.uncount(c.id());
        ok(())
    }),
    verb("resolve_again", "", "", &[CardDeclared, CardUsed], "Has it take effect on its targets once more.", |c| {
        c.edit(|e| e.as_use_mut().into_iter().for_each(|detail| detail.repeats = (detail.repeats + 1).min(limits::REPEATS as u8)))
    }),
];

#[rustfmt::skip]
pub(super) static AIM: &[Member] = &[
    field("target", "Player", "The target; nil for a card that answers another.", |c| ok(c.event(|e| e.player))),
    field("victim", "Player", "The second player named, for a card that has one.", |c| ok(c.event(|e| e.as_aim()?.victim))),
    field("use", "UseEvent", "The use; nil when a delayed trick comes up.", |c| ok(use_of(c))),
    field("first", "boolean", "Whether it is the use's first target, for what happens once per card.", |c| {
        // A target who has died meanwhile doesn't reach the timing, so the next one is first.
        let timing = c.event(|e| e.reached.last().copied());
        let got_as_far = |aim: &EventId| c.game.event(*aim, |aim| timing.is_none_or(|timing| aim.reached.contains(&timing)));
        ok(use_of(c).is_none_or(|id| c.game.aims_of(id).into_iter().find(got_as_far) == Some(c.id())))
    }),
    verb("cancel", "", "", &[], "The player is no longer a target.", |c| {
        c.game.cancel_aim(c.id());
        ok(())
    }),
    verb("redirect", "target: Player", "boolean", BEFORE_FINAL, "Makes another player the target instead.", |c| {
        c.arg(0).player()?;
        c.game.cancel_aim(c.id());
        use_of(c).map_or(ok(false), |id| add_target(c, id))
    }),
    verb("ignore_armor", "", "", &[], "Ignores the target's armor until the card is offset or ineffective, or its damage is settled.", |c| {
        c.game.pierce(c.id());
        ok(())
    }),
    verb("undo_offset", "", "", &[CardOffset], "The card takes effect after all.", |c| {
        c.game.set_offset(c.id(), false);
        ok(())
    }),
    action("demand", "card: Pattern, player?: Player", "boolean", "In a card's effect: asks the target, or another player, for the responses needed, and tells whether all came.", |c| {
        let wanted = c.arg(0).pattern()?;
        let player = c.arg(1).optional(Input::player)?.or(c.event(|e| e.player));
        ok(player.map(|seat| c.game.demand(c.id(), seat, wanted)).transpose()?.unwrap_or(false))
    }),
];

#[rustfmt::skip]
pub(super) static TERMS: &[Member] = &[
    field("user", "Player", "Who uses the card; nil when a delayed trick comes up.", source),
    field("card", "Card", "The card.", card),
    verb("make_ineffective", "", "", &[], "The card has no effect, and no answer is asked for.", |c| set_terms(c, |terms| terms.ineffective = true)),
    verb("forbid_offset", "", "", &[], "No card can offset it.", |c| set_terms(c, |terms| terms.cannot_be_offset = true)),
    verb("forbid_answers", "", "", &[], "No card can offset it, and the target can't give what its effect demands.", |c| {
        set_terms(c, |terms| (terms.cannot_be_offset, terms.unanswerable) = (true, true))
    }),
    verb("require_answers", "count: integer, of?: \"target\"|\"user\"", "", &[], "The target, or the user, needs this many answers in a row where one would do.", |c| {
        let extra = c.arg(0).integer(1..=limits::REPEATS as i32)? as u8 - 1;
        let side = usize::from(c.arg(1).optional(|of| of.one_of(&["target", "user"]))? == Some("user"));
        set_terms(c, |terms| terms.extra_answers[side] = terms.extra_answers[side].max(extra))
    }),
    verb("set_damage_source", "source: Player", "", &[], "Makes a player the source of the card's damage. Once they are dead it has none.", |c| {
        let source = c.arg(0).player()?;
        set_terms(c, |terms| terms.damage_source = Some(source))
    }),
    verb("add_damage", "change: integer", "", &[], "Changes the base damage that the card deals to its target.", |c| {
        let change = c.arg(0).change()?;
        set_terms(c, |terms| terms.extra_damage = (terms.extra_damage + change).clamp(-limits::AMOUNT, limits::AMOUNT))
    }),
];

pub(super) static RESPONSE: &[Member] = &[field("card", "Card", "The card.", card)];

#[rustfmt::skip]
pub(super) static JUDGEMENT: &[Member] = &[
    field("card", "Card", "The judgement card as the judging player sees it; nil at `judge_start`.", card),
    field("name", "string", "The skill or card that calls for it.", name),
    verb("replace", "card: Card, options?: RetrialOptions", "", &[Judging], "`me` responds with a physical card, which becomes the judgement card.", |c| {
        let take_old = c.options(1, &tables::RETRIAL_OPTIONS)?.get("take_old").flag()?;
        let [card] = c.arg(0).cards()?[..] else { return Err(c.arg(0).wrong(text!("one physical card", "一张实体牌"))) };
        ok(c.game.replace_judgement(c.id(), c.actor(), card, take_old)?)
    }),
];

#[rustfmt::skip]
pub(super) static PINDIAN: &[Member] = &[
    field("challenger", "Player", "Who starts it; `player` is the opponent.", source),
    field("cards", "List<Card>", "The challenger's card, then the opponent's, once they are shown.", |c| ok(Value::list(pindian(c).0))),
    field("winner", "Player?", "Who wins; nobody on a tie.", |c| ok(pindian(c).1)),
    verb("add_rank", "player: Player, change: integer", "", &[PindianShown], "Changes the rank of a player's card, within 1 to 13.", |c| {
        let (seat, change) = (Some(c.arg(0).player()?), c.arg(1).change()?);
        c.edit(|e| {
            let side = [e.source, e.player].iter().position(|side| *side == seat);
            if let (Detail::Pindian { cards, .. }, Some(side)) = (&mut e.detail, side) && let Some(card) = cards.get_mut(side) {
                card.rank = Some((i32::from(card.rank.unwrap_or(0)) + change).clamp(1, 13) as u8);
            }
        })
    }),
];

#[rustfmt::skip]
pub(super) static MOVE: &[Member] = &[
    field("cards", "List<Card>", "Every card in it.", |c| ok(moved(c, |_| true))),
    field("reason", "Reason", "Why they move.", |c| ok(c.event(|e| e.moves().last().map(|moved| moved.reason.name())))),
    field("by", "Player?", "Who causes it.", source),
    query("lost", "player: Player, zones?: Zones", "List<Card>", "The cards that a player loses from these zones; hand and equipment by default.", |c| concerning(c, Moved::leaves)),
    query("gained", "player: Player, zones?: Zones", "List<Card>", "The cards that a player gains in these zones.", |c| concerning(c, Moved::enters)),
    query("discarded", "player: Player, zones?: Zones", "List<Card>", "The cards of a player's that are discarded from these zones.", |c| concerning(c, Moved::is_discarded_from)),
    query("entering", "zones: Zones", "List<Card>", "The cards that go to such zones, whoever's they are.", |c| {
        let zones = c.arg(0).zones()?;
        ok(moved(c, |moved| moved.goes_to(zones)))
    }),
    verb("redirect", "cards: Card|Card[]?, to: Destination", "", &[CardsMoving], "Sends some of the cards elsewhere.", |c| {
        let (cards, to) = (c.arg(0).cards()?, c.arg(1).destination()?);
        edit_moves(c, |moves| moves.iter_mut().filter(|moved| cards.contains(&moved.card)).for_each(|moved| moved.to = to))
    }),
    verb("cancel", "cards?: Card|Card[]", "", &[CardsMoving], "Leaves some of the cards, or all, where they are.", |c| {
        let Some(cards) = c.arg(0).optional(Input::cards)? else { return stop(c) };
        edit_moves(c, |moves| moves.retain(|moved| !cards.contains(&moved.card)))
    }),
];

fn usage<T>(c: &Call, look: impl FnOnce(&UseDetail) -> T) -> Option<T> {
    c.event(|event| event.as_use().map(look))
}

fn use_of(c: &Call) -> Option<EventId> {
    c.event(|aim| aim.parent)
        .filter(|parent| c.game.event(*parent, |parent| parent.as_use().is_some()))
}

fn add_target(c: &Call, id: EventId) -> Result<MemberOutput> {
    if c.game.aims_of(id).iter().any(|aim| {
        c.game
            .event(*aim, |aim| aim.reached.contains(&TargetSpecified))
    }) {
        let help = text!(
            "change them at `becoming_target` or earlier",
            "请在 `becoming_target` 或更早的时机修改"
        );
        return Err(
            LuaCallError::new(text!("the targets are already final", "目标已经确定")).help(help),
        );
    }
    ok(c.game.add_target(id, c.arg(0).player()?))
}

/// On a use, it changes the terms for every target, those added later too.
fn set_terms(c: &Call, change: impl Fn(&mut AimModifiers)) -> Result<MemberOutput> {
    for id in c.game.aims_of(c.id()).into_iter().chain([c.id()]) {
        c.game.edit(id, |event| match &mut event.detail {
            Detail::Use(detail) => change(&mut detail.terms),
            Detail::Aim(detail) => change(&mut detail.terms),
            _ => {}
        });
    }
    ok(())
}

fn pindian(c: &Call) -> (Vec<Card>, Option<Seat>) {
    c.event(|event| {
        if let Detail::Pindian { cards, winner } = &event.detail {
            (cards.clone(), *winner)
        } else {
            Default::default()
        }
    })
}

fn moved(c: &Call, test: impl Fn(&Moved) -> bool) -> CardIds {
    c.event(|event| {
        event
            .moves()
            .iter()
            .filter(|moved| test(moved))
            .map(|moved| moved.card)
            .collect()
    })
}

fn concerning(c: &Call, test: fn(&Moved, Seat, Zones) -> bool) -> Result<MemberOutput> {
    let (seat, zones) = (
        c.arg(0).player()?,
        c.arg(1).optional(Input::zones)?.unwrap_or(Zones::OWNED),
    );
    ok(moved(c, |moved| test(moved, seat, zones)))
}

fn edit_moves(c: &Call, change: impl FnOnce(&mut Vec<Moved>)) -> Result<MemberOutput> {
    c.edit(|event| {
        if let Detail::Move(moves) = &mut event.detail {
            change(moves);
        }
    })
}
