//! What holds for the state at every question.

use super::probe::{SampleOutcome, sample_questions};
use super::tables::for_all_tables;
use crate::base::{Random, Seat};
use crate::engine::content::Face;
use crate::engine::rules::{Ask, Redeal};
use crate::engine::state::{CardId, Place, State};

const EVERY_QUESTION: usize = 1;
/// Redealing is slow, so it is tried at about one question in this many.
const REDEAL_INTERVAL: usize = 8;
/// With this many unseen cards, a shuffle that changes nothing is as good as impossible.
const ENOUGH_UNSEEN_CARDS: usize = 20;

/// The cards in all the piles and zones, in order of their ids.
fn cards_in_zones(state: &State) -> Vec<CardId> {
    let mut cards = [&state.draw_pile[..], &state.discard_pile, &state.processing].concat();
    for player in &state.players {
        cards.extend(&player.hand);
        cards.extend(&player.equipment);
        cards.extend(&player.delayed);
        for (_, pile) in player.piles.iter() {
            cards.extend(pile);
        }
    }
    for (_, pile) in &state.piles {
        cards.extend(pile);
    }
    cards.sort_unstable();
    cards
}

#[test]
fn each_card_is_in_exactly_one_place() {
    for_all_tables(|table, game| {
        let deck: Vec<Face> = table.deal().cards.iter().map(|card| card.face).collect();
        sample_questions(table, game, EVERY_QUESTION, move |ask, _| {
            let state = ask.game_with_secrets().state();
            let cards_in_game: Vec<CardId> = (0..state.cards.len() as u16)
                .map(CardId)
                .filter(|id| state.card(*id).place != Place::Void)
                .collect();
            assert_eq!(cards_in_zones(&state), cards_in_game);

            let faces: Vec<Face> = state.cards.iter().map(|card| card.face).collect();
            assert!(faces.starts_with(&deck), "a card of the deck has changed");
            SampleOutcome::Checked
        })
    });
}

#[test]
fn hp_never_exceeds_max_hp() {
    for_all_tables(|table, game| {
        sample_questions(table, game, EVERY_QUESTION, |ask, _| {
            for player in &ask.game_with_secrets().state().players {
                assert!(player.hp <= player.max_hp, "{player:?}");
            }
            SampleOutcome::Checked
        })
    });
}

#[test]
fn redealing_what_a_seat_cannot_see_leaves_its_view_the_same() {
    for_all_tables(|table, game| sample_questions(table, game, REDEAL_INTERVAL, check_redeal));
}

fn check_redeal(ask: &Ask, random: &mut Random) -> SampleOutcome {
    let game = ask.game_with_secrets();
    let real_state = game.state().clone();
    let viewer = Seat(random.below(real_state.players.len()) as u8);
    let visible_facts = || {
        let view = game.view(Some(viewer));
        let mut ranges = Vec::new();
        for seat in view.seats() {
            let distances = [view.distance(viewer, seat), view.distance(seat, viewer)];
            ranges.push((distances, view.attack_range(seat)));
        }
        (view.table(), ranges)
    };

    let facts_before = visible_facts();
    game.redeal(&Redeal::new(viewer, random.next_seed()));
    let has_changed = game.state().cards != real_state.cards;
    assert!(
        has_changed || unseen_in_draw_pile(&real_state, viewer) < ENOUGH_UNSEEN_CARDS,
        "nothing was redealt"
    );
    assert_eq!(visible_facts(), facts_before);
    game.write(|state| *state = real_state);

    if has_changed {
        SampleOutcome::Checked
    } else {
        SampleOutcome::NotCounted
    }
}

fn unseen_in_draw_pile(state: &State, viewer: Seat) -> usize {
    let cards = state.draw_pile.iter().map(|id| state.card(*id));
    cards.filter(|card| !card.seen_by.contains(viewer)).count()
}
