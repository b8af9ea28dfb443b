//! Follows the cards that a trial selected to where they end up.

use super::measure::{TrialMeter, TrialResult};
use crate::base::{Name, Seat};
use crate::engine::bot::profile::CardDestinations;
use crate::engine::rules::{Computed, EffectKind, Modifier, Pool, Rulebook};
use crate::engine::state::{Place, Value};

impl TrialMeter<'_> {
    /// Where the selected cards went because a decision was taken. It is `None` if there are none.
    pub fn destinations(
        &self,
        taken: &TrialResult,
        skipped: &TrialResult,
        user: Seat,
        target: Option<Seat>,
    ) -> Option<CardDestinations> {
        if self.selected.is_empty() {
            return None;
        }
        let mut shares = CardDestinations {
            lost: 0.0,
            ..CardDestinations::SPENT
        };
        let share = 1.0 / self.selected.len() as f32;
        let keeps_hand_size = taken.hand_sizes[user.index()] == skipped.hand_sizes[user.index()];
        for (index, card) in self.selected.iter().enumerate() {
            let from = self.start.card(*card).place;
            let to = taken.selected_places[index];
            // A card that is on its way out anyway costs nothing.
            let would_stay = skipped.selected_places[index] == from;
            if from.holder().is_some() && from != to && would_stay {
                shares.lost += share;
                if self.is_store(to) {
                    shares.stored += share;
                }
            }
            if taken.selected_on_top.contains(card) && from != to {
                shares.to_draw_pile += share;
            }
            if keeps_hand_size && is_between_hand_and_pile(from, to, user) {
                shares.exchanged += share;
            }
            let Some(owner) = to.owner() else {
                continue;
            };
            if owner == user && from.holder() != Some(user) {
                shares.to_user += share;
            }
            if owner != user && Some(owner) == target && from != to {
                shares.to_target += share;
            }
        }
        Some(shares)
    }

    /// Whether cards that go to a place stay of use: it is a pile that they can be played from, or
    /// one that the subject pays with and that had run out.
    fn is_store(&self, place: Place) -> bool {
        let Place::Pile(_, pile) = place else {
            return false;
        };
        let had_run_out = self.start.cards_at(place).is_empty();
        is_playable_pile(self.book, pile) || (had_run_out && self.pays_with(pile))
    }

    fn pays_with(&self, pile: Name) -> bool {
        let Some(&script) = self.book.skills.get(self.subject) else {
            return false;
        };
        let effects = self.book.script(script).effects.iter();
        effects
            .filter_map(|effect| effect.selection.cards.as_ref())
            .any(|cards| matches!(cards.pool, Pool::Own(_, Some(name)) if name == pile))
    }
}

/// Whether some skill lets the cards of a pile be played like hand cards.
fn is_playable_pile(book: &Rulebook, pile: Name) -> bool {
    let mut effects = book.scripts.iter().flat_map(|script| &script.effects);
    effects.any(|effect| match &effect.kind {
        EffectKind::Modify(Modifier::PileAsHand, Computed::Fixed(name)) => {
            *name == Value::from(pile)
        }
        _ => false,
    })
}

fn is_between_hand_and_pile(from: Place, to: Place, seat: Seat) -> bool {
    match (from, to) {
        (Place::Hand(one), Place::Pile(other, _)) | (Place::Pile(one, _), Place::Hand(other)) => {
            one == seat && other == seat
        }
        _ => false,
    }
}
