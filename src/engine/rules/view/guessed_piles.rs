//! The generals that stand in for the face-down ones of piles in a redealt game.

use super::visibility::Visibility;
use crate::base::{Name, Random};
use crate::engine::rules::flow::setup::draw_general;
use crate::engine::state::{Player, State};

/// The stream of a redeal's seed that these guesses come from.
const PILE_STREAM: u64 = 10;

/// Replaces the generals at these places, each given by its pile's index and its own.
pub(super) fn guess_piled_generals(
    state: &mut State,
    visibility: Visibility,
    places: &[(usize, usize)],
    seed: u64,
) {
    if places.is_empty() {
        return;
    }
    let mut random = Random::new(seed, PILE_STREAM);
    let mut bag = state.general_pool.to_vec();
    bag.retain(|general| !is_known_to_be_taken(state, visibility, *general));
    for &(pile, index) in places {
        let guess = draw_general(&mut bag, &state.general_pool, &mut random);
        if let Some(guess) = guess {
            state.general_piles[pile].generals[index].general = guess;
        }
    }
}

/// The seats' secret generals have been replaced by now, so they tell nothing.
fn is_known_to_be_taken(state: &State, visibility: Visibility, general: Name) -> bool {
    let mut seated = state.players.iter().flat_map(Player::true_generals);
    let mut piled = state.piled_generals();
    seated.any(|seated| seated == general)
        || piled
            .any(|piled| piled.general == general && visibility.sees_piled_general(state, piled))
}
