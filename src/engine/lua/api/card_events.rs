//! The members of needs, responses, judgements and moves of cards.

use super::call::{Call, MemberResult, ok};
use super::card_warnings::{check_parts, check_supplied, check_zone};
use super::events::{declared_targets, event_card, event_name, event_source, stop_event};
use super::member::{ANY_TIMING, Member, event_action, field, query};
use crate::base::{Keyword, Seat};
use crate::engine::lua::input::Input;
use crate::engine::lua::signature::params;
use crate::engine::lua::tables;
use crate::engine::state::{CardIds, Detail, Moved, Place, Timing, Zones};

pub(super) static NEED: &[Member] = &[
    field("card", "Card")
        .doc("The card that is needed, or that a conversion has declared.")
        .code(event_card),
    field("using", "boolean")
        .doc("Whether it will be used, rather than responded with.")
        .code(is_needed_for_use),
    field("targets", "List<Player>")
        .doc("Whom it will be used on, if that is known.")
        .code(declared_targets),
    event_action("supply", ANY_TIMING)
        .params(params![
            maybe_nil("card", "Card|string?"),
            optional("parts", "Card|Card[]")
        ])
        .returns("boolean")
        .doc("Supplies a card, or by name a virtual or converted one. Nil supplies nothing.")
        .code(supply),
];

pub(super) static RESPONSE: &[Member] = &[field("card", "Card").doc("The card.").code(event_card)];

pub(super) static JUDGEMENT: &[Member] = &[
    field("card", "Card")
        .doc("The judgement card as the judging player sees it; nil at `judge_start`.")
        .code(event_card),
    field("name", "string")
        .doc("The skill or card that calls for it.")
        .code(event_name),
    event_action("replace", &[Timing::Judging])
        .params(params![
            required("card", "Card"),
            optional("options", "RetrialOptions")
        ])
        .doc("`me` responds with a physical card, which becomes the judgement card.")
        .code(replace_judgement),
];

pub(super) static MOVE: &[Member] = &[
    field("cards", "List<Card>")
        .doc("Every card in it.")
        .code(|call| ok(moved_cards(call, |_| true))),
    field("reason", "Reason")
        .doc("Why they move.")
        .code(move_reason),
    field("by", "Player?")
        .doc("Who causes it.")
        .code(event_source),
    query("lost")
        .params(params![
            required("player", "Player"),
            optional("zones", "Zones")
        ])
        .returns("List<Card>")
        .doc("The cards that a player loses from these zones; hand and equipment by default.")
        .code(lost),
    query("gained")
        .params(params![
            required("player", "Player"),
            optional("zones", "Zones")
        ])
        .returns("List<Card>")
        .doc("The cards that a player gains in these zones.")
        .code(gained),
    query("discarded")
        .params(params![
            required("player", "Player"),
            optional("zones", "Zones")
        ])
        .returns("List<Card>")
        .doc("The cards of a player's that are discarded from these zones.")
        .code(discarded),
    query("entering")
        .params(params![required("zones", "Zones")])
        .returns("List<Card>")
        .doc("The cards that go to such zones, whoever's they are.")
        .code(entering),
    query("leaving")
        .params(params![required("zones", "Zones")])
        .returns("List<Card>")
        .doc("The cards that come from such zones, whoever's they are.")
        .code(leaving),
    query("leaving_pile")
        .params(params![required("name", "string"), optional("player", "Player")])
        .returns("List<Card>")
        .doc("The cards that leave a pile of this name: that player's, or with no player the game's.")
        .code(leaving_pile),
    query("entering_pile")
        .params(params![required("name", "string"), optional("player", "Player")])
        .returns("List<Card>")
        .doc("The cards that go to a pile of this name: that player's, or with no player the game's.")
        .code(entering_pile),
    event_action("redirect", &[Timing::CardsMoving])
        .params(params![
            maybe_nil("cards", "Card|Card[]?"),
            required("to", "Destination")
        ])
        .doc("Sends some of the cards elsewhere. On the draw pile the first ends up highest.")
        .code(redirect_move),
    event_action("cancel", &[Timing::CardsMoving])
        .params(params![optional("cards", "Card|Card[]")])
        .doc("Leaves some of the cards, or all, where they are.")
        .code(cancel_move),
];

fn is_needed_for_use(call: &Call) -> MemberResult {
    let using = call.event(|event| matches!(event.detail, Detail::Need { using: true, .. }));
    ok(using)
}

fn supply(call: &Call) -> MemberResult {
    if !call.arg(0).is_given() {
        return ok(false);
    }
    let parts = call.arg(1).cards()?;
    let card = call.card_or_name(call.arg(0), &parts)?;
    check_parts(call, call.arg(0), &parts);
    check_supplied(call, &card);
    call.game.supply(call.event_id(), card);
    ok(true)
}

fn replace_judgement(call: &Call) -> MemberResult {
    let options = call.table_arg(1, &tables::RETRIAL_OPTIONS)?;
    let take_old = options.get("take_old").flag()?;
    let argument = call.arg(0);
    let [card] = argument.cards()?[..] else {
        return Err(argument.must_be(text!("one physical card", "一张实体牌")));
    };
    let game = call.game;
    ok(game.replace_judgement(call.event_id(), call.actor(), card, take_old)?)
}

fn move_reason(call: &Call) -> MemberResult {
    let reason = call.event(|event| event.moves().last().map(|moved| moved.reason));
    ok(reason.map(Keyword::name))
}

fn lost(call: &Call) -> MemberResult {
    cards_of_player(call, Moved::leaves)
}

fn gained(call: &Call) -> MemberResult {
    cards_of_player(call, Moved::enters)
}

fn discarded(call: &Call) -> MemberResult {
    cards_of_player(call, Moved::is_discarded_from)
}

/// The moved cards that pass a test with the arguments `player` and `zones`.
fn cards_of_player(call: &Call, test: fn(&Moved, Seat, Zones) -> bool) -> MemberResult {
    let player = call.arg(0).player()?;
    let zones = call.arg(1).zones_or_owned()?;
    ok(moved_cards(call, |moved| test(moved, player, zones)))
}

fn entering(call: &Call) -> MemberResult {
    let zones = call.arg(0).zones()?;
    ok(moved_cards(call, |moved| moved.goes_to(zones)))
}

fn leaving(call: &Call) -> MemberResult {
    let zones = call.arg(0).zones()?;
    ok(moved_cards(call, |moved| moved.comes_from(zones)))
}

fn leaving_pile(call: &Call) -> MemberResult {
    cards_of_pile(call, |moved, pile| moved.from == pile && moved.to != pile)
}

fn entering_pile(call: &Call) -> MemberResult {
    cards_of_pile(call, |moved, pile| moved.to == pile && moved.from != pile)
}

/// The moved cards that pass a test with the pile that the arguments `name` and `player` give.
fn cards_of_pile(call: &Call, test: fn(&Moved, Place) -> bool) -> MemberResult {
    let name = call.arg(0).label()?;
    let pile = match call.arg(1).optional(Input::player)? {
        Some(seat) => Place::Pile(seat, name),
        None => Place::GamePile(name),
    };
    ok(moved_cards(call, |moved| test(moved, pile)))
}

fn moved_cards(call: &Call, test: impl Fn(&Moved) -> bool) -> CardIds {
    call.event(|event| {
        let passing = event.moves().iter().filter(|moved| test(moved));
        passing.map(|moved| moved.card).collect()
    })
}

fn redirect_move(call: &Call) -> MemberResult {
    let cards = call.arg(0).cards()?;
    let destination = call.arg(1).destination()?;
    let planned = moved_cards(call, |_| true);
    for &card in &cards {
        check_zone(call, card, destination);
        if !planned.contains(&card) {
            let message = text!(
                "`redirect` leaves out a card that is not in this move",
                "`redirect` 不会移动不在本次移动中的牌"
            );
            let help = text!("move it with `game:move`", "请用 `game:move` 移动它");
            call.game.warn(message, help);
        }
    }
    edit_moves(call, |moves| {
        for moved in moves.iter_mut() {
            if cards.contains(&moved.card) {
                moved.to = destination;
            }
        }
        // The order of the plan is the order in which cards lie on the draw pile.
        if destination == Place::DrawPile {
            moves.sort_by_key(|moved| cards.iter().position(|card| *card == moved.card));
        }
    });
    ok(())
}

fn cancel_move(call: &Call) -> MemberResult {
    let Some(cards) = call.arg(0).optional(Input::cards)? else {
        return stop_event(call);
    };
    edit_moves(call, |moves| {
        moves.retain(|moved| !cards.contains(&moved.card));
    });
    ok(())
}

fn edit_moves(call: &Call, change: impl FnOnce(&mut Vec<Moved>)) {
    call.edit_event(|event| {
        if let Detail::Move(moves) = &mut event.detail {
            change(moves);
        }
    });
}
