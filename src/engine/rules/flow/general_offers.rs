//! The plainest way to choose generals: each player is offered a few, and is seated with one.

use super::setup::draw_general;
use crate::base::{Name, Seat};
use crate::engine::rules::{Answer, Flow, Game, Gather, Question, SelectionRule, Topic};
use crate::engine::state::{GeneralPileKey, State};

/// The generals that one player chooses from.
struct GeneralOffer {
    seat: Seat,
    options: Vec<Name>,
    /// The first option, until the player picks another.
    picked: Option<Name>,
}

impl Game {
    /// Those of `seats` who have no general yet pick one in secret, each from `always` and up to
    /// `count` random others.
    pub fn offer_generals(&self, seats: &[Seat], always: &[Name], count: usize) -> Flow {
        let mut seats = seats.to_vec();
        for &seat in &seats {
            self.seat_from_pile(seat, GeneralPileKey::fixed(seat));
        }
        seats.retain(|seat| self.read(|state| state.player(*seat).true_general().is_none()));
        if seats.is_empty() {
            return Ok(());
        }
        let mut offers = self.deal_general_offers(&seats, always, count);
        if self.picks_at_random() {
            for offer in &mut offers {
                offer.picked = self.random_pick(&offer.options);
            }
        } else {
            self.ask_for_generals(&mut offers)?;
        }
        for offer in offers {
            if let Some(general) = offer.picked {
                self.write(|state| self.book.deal_general(state, offer.seat, general, None));
            }
        }
        self.refresh_listeners();
        Ok(())
    }

    /// Seats a player who has no general with those of a pile, if it has any.
    pub(super) fn seat_from_pile(&self, seat: Seat, pile: GeneralPileKey) {
        let generals = self.read(|state| state.generals_in(pile));
        let is_seated = self.read(|state| state.player(seat).true_general().is_some());
        if !is_seated && let Some(&main) = generals.first() {
            // The log calls a player by their general, so the picks are told first.
            self.flush_log();
            self.write(|state| match generals.get(1) {
                Some(&deputy) => {
                    let is_hidden = false;
                    self.book
                        .deal_pair(state, seat, main, Some(deputy), is_hidden);
                }
                None => self.book.deal_general(state, seat, main, None),
            });
            self.clear_generals(pile);
            self.refresh_listeners();
        }
    }

    fn deal_general_offers(
        &self,
        seats: &[Seat],
        always: &[Name],
        count: usize,
    ) -> Vec<GeneralOffer> {
        let is_shuffled = self.picks_at_random();
        let mut bag = if is_shuffled {
            self.shuffled_free_generals()
        } else {
            self.free_generals()
        };
        bag.retain(|general| !always.contains(general));
        let stacked = self.read(|state| state.generals_in(GeneralPileKey::stacked()).len());
        // Everybody gets as many as the others, and at least one option even if generals repeat.
        let mut count = count.min((bag.len() + stacked) / seats.len());
        if always.is_empty() {
            count = count.max(1);
        }
        let mut offers = Vec::new();
        for &seat in seats {
            let mut options = always.to_vec();
            for _ in 0..count {
                let drawn = self.write(|state| next_general(state, &mut bag, is_shuffled));
                if let Some(general) = drawn
                    && (stacked == 0 || !options.contains(&general))
                {
                    options.push(general);
                }
            }
            offers.push(GeneralOffer {
                seat,
                picked: options.first().copied(),
                options,
            });
        }
        offers
    }

    fn ask_for_generals(&self, offers: &mut [GeneralOffer]) -> Flow {
        let answered = self.gather(Gather::All, || self.general_questions(offers))?;
        for (question, answer) in answered {
            if let Answer::Take { selection, .. } = answer
                && let Some(offer) = offers.iter_mut().find(|offer| offer.seat == question.seat)
            {
                offer.picked = selection.option;
            }
        }
        Ok(())
    }

    /// A question for each player who has more than one option.
    fn general_questions(&self, offers: &[GeneralOffer]) -> Vec<Question> {
        let mut questions = Vec::new();
        for offer in offers {
            if offer.options.len() > 1 {
                let rule = SelectionRule {
                    options: offer.options.clone(),
                    ..SelectionRule::default()
                };
                questions.push(self.mandatory_question(offer.seat, Topic::General, &rule));
            }
        }
        questions
    }
}

fn next_general(state: &mut State, bag: &mut Vec<Name>, is_shuffled: bool) -> Option<Name> {
    if let Some(stacked) = state.take_general(GeneralPileKey::stacked()) {
        return Some(stacked);
    }
    if is_shuffled && !bag.is_empty() {
        return Some(bag.remove(0));
    }
    draw_general(bag, &state.general_pool, &mut state.random)
}
