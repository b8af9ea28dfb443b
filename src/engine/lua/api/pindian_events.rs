//! The members of pindians.

use super::call::{Call, MemberResult, ok};
use super::events::event_source;
use super::member::{Member, event_action, field, query};
use crate::base::Seat;
use crate::engine::lua::input::RANKS;
use crate::engine::lua::signature::params;
use crate::engine::state::{Detail, Event, SeatList, Timing, Value};

pub(super) static MEMBERS: &[Member] = &[
    field("challenger", "Player")
        .doc("Who starts it; `player` is the opponent, or the first of them.")
        .code(event_source),
    field("opponents", "List<Player>")
        .doc("Those who are challenged.")
        .code(|call| ok(call.event(opponents))),
    field("cards", "List<Card>")
        .doc("The challenger's card, then each opponent's, once they are shown.")
        .code(cards),
    field("winner", "Player?")
        .doc("Who alone has the highest rank; nobody on a tie.")
        .code(|call| ok(call.event(winner))),
    field("losers", "List<Player>")
        .doc("All who take part but the `winner`, so everybody on a tie.")
        .code(losers),
    query("card_of")
        .params(params![required("player", "Player")])
        .returns("Card?")
        .doc("A player's card, once it is shown.")
        .code(card_of),
    query("winner_against")
        .params(params![required("opponent", "Player")])
        .returns("Player?")
        .doc("Who has the higher rank, the challenger or this opponent; nobody on a tie.")
        .code(winner_against),
    event_action("supply", &[Timing::PindianStart])
        .params(params![required("player", "Player"), maybe_nil("card", "Card?")])
        .returns("boolean")
        .doc("Puts a card from anywhere face down as this player's, who then picks none. False if they have one already.")
        .code(supply),
    event_action("add_rank", &[Timing::PindianShown])
        .params(params![
            required("player", "Player"),
            required("change", "integer")
        ])
        .doc("Changes the rank of a player's card, within 1 to 13.")
        .code(add_rank),
];

fn opponents(event: &Event) -> SeatList {
    event.contestants().into_iter().skip(1).collect()
}

fn winner(event: &Event) -> Option<Seat> {
    match event.detail {
        Detail::Pindian { winner, .. } => winner,
        _ => None,
    }
}

fn cards(call: &Call) -> MemberResult {
    let cards = call.event(|event| match &event.detail {
        Detail::Pindian { cards, .. } => cards.clone(),
        _ => Vec::new(),
    });
    ok(Value::list(cards))
}

fn losers(call: &Call) -> MemberResult {
    let winner = call.event(winner);
    let mut players = call.event(Event::contestants);
    players.retain(|seat| Some(*seat) != winner);
    ok(players)
}

fn card_of(call: &Call) -> MemberResult {
    let player = call.arg(0).player()?;
    ok(call.event(|event| event.pindian_card(player).cloned()))
}

fn winner_against(call: &Call) -> MemberResult {
    let opponent = call.arg(0).player()?;
    ok(call.event(|event| event.highest_of(&[event.source?, opponent])))
}

fn supply(call: &Call) -> MemberResult {
    let player = call.arg(0).player()?;
    let argument = call.arg(1);
    if !argument.is_given() || !call.game.is_alive(player) {
        return ok(false);
    }
    let [card] = argument.cards()?[..] else {
        return Err(argument.must_be(text!("one physical card", "一张实体牌")));
    };
    if !call.event(Event::contestants).contains(&player) {
        warn_of_outsider(call);
        return ok(false);
    }
    ok(call
        .game
        .supply_pindian_card(call.event_id(), player, card)?)
}

fn add_rank(call: &Call) -> MemberResult {
    let player = call.arg(0).player()?;
    let change = call.arg(1).signed_amount()?;
    let contestants = call.event(Event::contestants);
    let Some(position) = contestants.iter().position(|seat| *seat == player) else {
        if change != 0 && call.game.is_alive(player) {
            warn_of_outsider(call);
        }
        return ok(());
    };
    call.edit_event(|event| {
        if let Detail::Pindian { cards, .. } = &mut event.detail
            && let Some(card) = cards.get_mut(position)
        {
            let rank = i32::from(card.rank.unwrap_or(0)) + change;
            card.rank = Some(rank.clamp(*RANKS.start(), *RANKS.end()) as u8);
        }
    });
    ok(())
}

fn warn_of_outsider(call: &Call) {
    let message = text!(
        "this player takes no part in the pindian, so nothing changes",
        "该角色没有参与此次拼点，此调用不起作用"
    );
    let help = text!(
        "name its `challenger` or its `player`",
        "请指定拼点的 `challenger` 或 `player`"
    );
    call.game.warn(message, help);
}
