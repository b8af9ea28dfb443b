//! Steps that name a general where the question offers a position or a skill.

use super::describe::general_to_reveal;
use super::option_names::is_name_of_option;
use crate::base::{Keyword, Name};
use crate::engine::rules::{Ask, Offer};
use crate::engine::state::GeneralPosition;

/// The prompt by which a skill's effect says that all it does is reveal its general.
const REVEAL_PROMPT: &str = "reveal";

/// Whether the offer reveals this general and does nothing else.
pub(super) fn only_reveals(ask: &Ask, offer: &Offer, general: Name) -> bool {
    if general_to_reveal(ask, offer) == Some(general) {
        return true;
    }
    let prompt = offer.prompt.map(|prompt| prompt.bare().as_str());
    let state = ask.game_with_secrets().state();
    let player = state.player(ask.question.seat);
    let mut positions = offer.turns_up().iter();
    prompt == Some(REVEAL_PROMPT)
        && positions.any(|position| player.true_general_at(position) == Some(general))
}

/// The option `main` or `deputy`, if somebody has the written general at that position.
pub(super) fn position_of_named(ask: &Ask, offer: &Offer, written: &str) -> Option<Name> {
    let game = ask.game_with_secrets();
    let state = game.state();
    offer.options.iter().copied().find(|option| {
        let Some(position) = GeneralPosition::parse(option.bare().as_str()) else {
            return false;
        };
        let players = state.players.iter();
        let mut generals = players.filter_map(|player| player.true_general_at(position));
        generals.any(|general| is_name_of_option(&game.book, written, general))
    })
}
