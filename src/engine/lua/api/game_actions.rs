//! The code of the actions of the global `game`, which `game` lists.

use super::call::{Call, MemberResult, ok};
use super::card_warnings::{check_bottom, check_move, check_zone};
use super::player_cards::available_cards;
use super::timing_warnings::{check_in_phase, check_in_turn};
use crate::base::Name;
use crate::engine::content::Face;
use crate::engine::lua::errors::{LuaCallError, Result};
use crate::engine::lua::input::Input;
use crate::engine::lua::tables;
use crate::engine::rules::MoveOptions;
use crate::engine::rules::limits::CARDS;
use crate::engine::state::{CardId, Detail, Event, EventKind, Place, Reason, Timing, Value};

pub(super) fn peek(call: &Call) -> MemberResult {
    let count = call.arg(0).amount()?;
    ok(call.game.top_cards(count as usize)?)
}

pub(super) fn reveal(call: &Call) -> MemberResult {
    let game = call.game;
    let count = call.arg(0).amount()?;
    let cards = game.top_cards(count as usize)?;
    ok(game.move_to(&cards, Place::Processing, game.move_options(Reason::Put))?)
}

pub(super) fn move_cards(call: &Call) -> MemberResult {
    let cards = call.arg(0).cards()?;
    let destination = call.arg(1).destination()?;
    let moves: Vec<_> = cards.iter().map(|card| (*card, destination)).collect();
    make_moves(call, &moves, call.arg(2))
}

pub(super) fn add_to_pile(call: &Call) -> MemberResult {
    let pile = Place::GamePile(call.arg(0).label()?);
    let cards = available_cards(call, call.arg(1))?;
    let moves: Vec<_> = cards.iter().map(|card| (*card, pile)).collect();
    make_moves(call, &moves, call.arg(2))
}

pub(super) fn move_together(call: &Call) -> MemberResult {
    let parts = call.arg(0);
    let mut moves = Vec::new();
    for part in parts.value.items() {
        moves.extend(parts.with_value(part).moves()?);
    }
    make_moves(call, &moves, call.arg(1))
}

fn make_moves(call: &Call, moves: &[(CardId, Place)], options: Input) -> MemberResult {
    let options = move_options(call, options)?;
    for &(card, to) in moves {
        check_move(call, card, to, options);
    }
    check_bottom(call, moves, options);
    ok(call.game.move_for_script(moves, options)?)
}

fn move_options(call: &Call, options: Input) -> Result<MoveOptions> {
    let fields = options.table(&tables::MOVE_OPTIONS)?;
    let reason = fields.get("reason").optional(Input::keyword)?;
    let options = MoveOptions {
        bottom: fields.get("bottom").flag()?,
        ..call.game.move_options(reason.unwrap_or(Reason::Put))
    };
    fields.add_visibility(options)
}

pub(super) fn create_card(call: &Call) -> MemberResult {
    let game = call.game;
    let rank = call.arg(2).optional(Input::rank)?;
    let face = Face {
        kind: call.arg(0).card_kind()?,
        suit: call.arg(1).optional(Input::keyword)?,
        rank,
    };
    let destination = call.arg(3).optional(Input::destination)?;
    let destination = destination.unwrap_or(Place::Processing);
    if game.read(|state| state.cards.len() >= CARDS) {
        let message = text!(
            "a game may have {CARDS} cards",
            "一局游戏最多只能有 {CARDS} 张牌"
        );
        return Err(LuaCallError::new(message).fatal());
    }
    let card = game.write(|state| state.create_card(face, Place::Void));
    check_zone(call, card, destination);
    game.move_to(&[card], destination, game.move_options(Reason::Put))?;
    ok(card)
}

pub(super) fn shuffle(call: &Call) -> MemberResult {
    let mut items = call.arg(0).plain_data()?.items().to_vec();
    call.game.write(|state| state.random.shuffle(&mut items));
    ok(Value::List(items))
}

pub(super) fn random(call: &Call) -> MemberResult {
    let list = call.arg(0).plain_data()?;
    let items = list.items();
    ok(call.game.write(|state| state.random.pick(items).cloned()))
}

pub(super) fn raise(call: &Call) -> MemberResult {
    let name = call.arg(0).label()?;
    let data = call.arg(2).plain_data()?;
    let player = call.arg(1).player()?;
    let event = Event {
        name: Some(name),
        detail: Detail::Custom(data),
        skill: call.game.causing_skill(),
        ..Event::new(EventKind::Custom, player)
    };
    ok(call.game.announce(Timing::Raised, event)?)
}

pub(super) fn end_phase(call: &Call) -> MemberResult {
    check_in_phase(call);
    let whole_turn = false;
    call.game.end_early(whole_turn);
    ok(())
}

pub(super) fn end_turn(call: &Call) -> MemberResult {
    check_in_turn(call);
    let whole_turn = true;
    call.game.end_early(whole_turn);
    ok(())
}

pub(super) fn offer_redraw(call: &Call) -> MemberResult {
    let players = call.arg(0).player_set()?;
    ok(call.game.offer_redraw(players)?)
}

pub(super) fn check_victory(call: &Call) -> MemberResult {
    ok(call.game.check_victory()?)
}

pub(super) fn end_game(call: &Call) -> MemberResult {
    let winners = call.arg(0).player_set()?;
    let halted = call.game.declare_winners(winners);
    Err(halted.into())
}

pub(super) fn offer_generals(call: &Call) -> MemberResult {
    let always: Vec<Name> = call.arg(2).list_of(Input::general)?;
    let mut players = call.arg(0).players()?;
    let count = call.arg(1).amount()? as usize;
    players.sort_by_key(|seat| call.game.read(|state| state.position(*seat)));
    players.dedup();
    ok(call.game.offer_generals(&players, &always, count)?)
}
