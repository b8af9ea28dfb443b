//! The evaluation function of `search`: how good the state at the end of a trial is for one seat.

use super::change::{TURN_VALUE, net_extra_turns, value_of_gaining_hp};
use super::knowledge::Knowledge;
use super::sides::Attitudes;
use crate::base::{Seat, Seats};
use crate::engine::content::CardKind;
use crate::engine::state::{CardId, GeneralPileKey, Life, Player, State};

/// The scores of a game that is over. The score of any other game lies between a loss and a win.
const WIN: f32 = 1.0;
const DRAW: f32 = 0.0;
const LOSS: f32 = -1.0;

/// The value of being in the game, on top of hp and cards.
const LIFE_VALUE: f32 = 3.0;
/// The value of a point of max hp, filled or not.
const MAX_HP_VALUE: f32 = 0.4;
/// The value of a card in one of the player's piles.
const PILED_CARD_VALUE: f32 = 0.5;
/// The value of a charge point.
const CHARGE_VALUE: f32 = 0.4;
/// The value of a general in reserve, with the hp and cards that it will enter with.
const RESERVE_VALUE: f32 = 18.0;
/// A lead of this much value for each other player is most of a win.
const DECISIVE_LEAD_PER_PLAYER: f32 = 11.0;

/// The lead in value that is most of a win at a table of this size.
pub fn decisive_lead(player_count: usize) -> f32 {
    DECISIVE_LEAD_PER_PLAYER * (player_count - 1) as f32
}

/// Scores a state for the seat `me`, from -1 for a loss to 1 for a win.
pub fn score(state: &State, me: Seat, attitudes: &Attitudes, knowledge: &Knowledge) -> f32 {
    if let Some(outcome) = state.outcome {
        return match outcome.winners {
            Seats::NONE => DRAW,
            winners if winners.contains(me) => WIN,
            _ => LOSS,
        };
    }
    let lead: f32 = state
        .seats()
        .map(|seat| attitudes[seat.index()] * player_value(state, seat, knowledge))
        .sum();
    // This sigmoid is almost linear for small leads, and never reaches a win or a loss.
    let decisive = decisive_lead(state.players.len());
    lead / (lead * lead + decisive * decisive).sqrt()
}

/// The value of all that a player has.
fn player_value(state: &State, seat: Seat, knowledge: &Knowledge) -> f32 {
    let player = state.player(seat);
    let reserves = state.generals_in(GeneralPileKey::reserves(seat));
    let reserves_value = RESERVE_VALUE * reserves.len() as f32;
    if player.life == Life::Dead {
        return reserves_value;
    }
    let kind_of = |id: &CardId| -> &CardKind {
        let card = state.card(*id);
        knowledge.book.card(card.acts_as.unwrap_or(card.face.kind))
    };
    let hand = player.hand.iter().map(kind_of);
    let equipment = player.equipment.iter().map(kind_of);
    let delayed = player.delayed.iter().map(kind_of);
    let piled_count: usize = player.piles.iter().map(|(_, cards)| cards.len()).sum();

    let (hp, max_hp) = lasting_hp(player, knowledge);

    let mut value = LIFE_VALUE + reserves_value;
    value += value_of_gaining_hp(0, (hp + player.shield).max(0) as f32);
    value += MAX_HP_VALUE * max_hp as f32;
    value += CHARGE_VALUE * player.charge as f32;
    value += TURN_VALUE * net_extra_turns(state, seat);
    value += hand.map(|kind| knowledge.value_in_hand(kind)).sum::<f32>();
    value += equipment
        .map(|kind| knowledge.value_equipped(kind))
        .sum::<f32>();
    value += delayed
        .map(|kind| knowledge.value_delayed(kind.id))
        .sum::<f32>();
    value += PILED_CARD_VALUE * piled_count as f32;
    value
}

/// Hp and max hp. A concealed player counts with those that they will enter with, or hurting them
/// would look like a favour.
fn lasting_hp(player: &Player, knowledge: &Knowledge) -> (i32, i32) {
    if let Some(concealed) = &player.concealed
        && let Some(general) = knowledge.book.content.generals.get(concealed.general)
    {
        return (
            general.hp + concealed.hp_bonus,
            general.max_hp + concealed.hp_bonus,
        );
    }
    (player.hp, player.max_hp)
}
