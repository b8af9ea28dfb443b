//! Labels for the answers to an open question: its offers, their cards, and declining. They use
//! only what the asked seat may know.

use super::Narrator;
use crate::engine::rules::{Action, Ask, Bounds, Offer, Topic};
use crate::engine::state::{CardId, Place};
use crate::protocol;

impl Narrator {
    /// What taking an offer does.
    pub fn offer_label(&self, ask: &Ask, offer: &Offer) -> String {
        let skill = self.offered_skill(ask, offer);
        match offer.action {
            Action::Play => self.only_card(ask, offer),
            Action::Aim(kind) => self.title(kind),
            Action::Convert(_, kind) => {
                let kind = self.title(kind);
                if offer.cards.max == 0 {
                    return say!(self, "{skill}: {kind}", "{skill}：{kind}");
                }
                let cards = self.number_of_cards(offer.cards);
                say!(
                    self,
                    "{skill}: {cards} as {kind}",
                    "{skill}：将{cards}当{kind}"
                )
            }
            Action::Recast(None) => say!(self, "Recast {}", "重铸{}", self.only_card(ask, offer)),
            Action::Recast(Some(_)) => {
                let cards = self.number_of_cards(offer.cards);
                say!(self, "{skill}: recast {cards}", "{skill}：重铸{cards}")
            }
            Action::Invoke(_) => {
                let selection = self.in_brackets_if_any(&self.what_to_select(offer));
                say!(self, "Invoke {skill}{selection}", "发动{skill}{selection}")
            }
            Action::Confirm(_) => say!(self, "Yes", "是"),
            Action::Choose => {
                let selection = self.what_to_select(offer);
                if selection.is_empty() {
                    self.list(offer.options.iter().map(|option| self.word(*option)))
                } else {
                    say!(self, "Choose {selection}", "选择{selection}")
                }
            }
        }
    }

    /// What declining a question does.
    pub fn decline_label(&self, ask: &Ask) -> String {
        let question = ask.question;
        match question.topic {
            Topic::Play => say!(self, "End the phase", "结束出牌"),
            Topic::Arrange if question.offers.iter().any(is_for_pile_bottom) => {
                say!(self, "None", "不放")
            }
            Topic::Arrange => say!(self, "Leave them in this order", "保持此顺序"),
            Topic::Share => say!(self, "Keep them", "留给自己"),
            Topic::Trigger | Topic::Confirm | Topic::Card => say!(self, "No", "否"),
            _ => say!(self, "Decline", "放弃"),
        }
    }

    /// A card of an offer's pool, with where it lies unless that is obvious.
    pub fn pool_card(&self, ask: &Ask, offer: &Offer, card: CardId) -> String {
        let view = ask.view();
        let Some(visible) = view.card(card) else {
            return say!(self, "a face-down card", "一张未知的牌");
        };
        let zone = match view.place(card) {
            Some(Place::Pile(_, pile)) => Some(self.word(pile)),
            // This is the asked player's own hand.
            Some(Place::Hand(_)) if offer.holder.is_none() => None,
            Some(place) if place.holder().is_some() => Some(self.keyword(place.zone())),
            _ => None,
        };
        self.face(visible.face()) + &self.optional_in_brackets(zone)
    }

    /// The card of an offer to play or recast one particular card.
    fn only_card(&self, ask: &Ask, offer: &Offer) -> String {
        match offer.pool.first() {
            Some(card) => self.pool_card(ask, offer, *card),
            None => String::new(),
        }
    }

    /// The skill that an offer invokes, and whose it is if it is another player's.
    pub(super) fn offered_skill(&self, ask: &Ask, offer: &Offer) -> String {
        let mut label = String::new();
        if let Some(listener) = offer.listener()
            && let Some(owner) = listener.owner
            && owner != ask.question.seat
        {
            label += &say!(self, "{}'s ", "{}的", self.seat(owner));
        }
        if let Some(skill) = offer.skill(ask.view().book()) {
            label += &self.title(skill);
        }
        if let Some(prompt) = offer.prompt {
            label += &self.in_brackets(&self.word(prompt));
        }
        label
    }

    /// What an offer has the player select, such as "discard 1 card, 1 player". It may be empty.
    pub(super) fn what_to_select(&self, offer: &Offer) -> String {
        let mut parts = Vec::new();
        if offer.cards.max > 0 {
            let cards = self.number_of_cards(offer.cards);
            if offer.discards {
                parts.push(say!(self, "discard {cards}", "弃置{cards}"));
            } else {
                parts.push(cards);
            }
        }
        if offer.targets.max > 0 {
            parts.push(self.number_of_players(offer.targets));
        }
        self.list(parts)
    }

    pub(super) fn number_of_cards(&self, Bounds { min, max }: Bounds) -> String {
        protocol::Bounds { min, max }.of_cards(self.lang)
    }

    fn number_of_players(&self, Bounds { min, max }: Bounds) -> String {
        protocol::Bounds { min, max }.of_players(self.lang)
    }
}

/// Arranging the draw pile takes a question for its top and one for its bottom, and only the
/// offer's option says which is being asked.
pub(super) fn is_for_pile_bottom(offer: &Offer) -> bool {
    offer.options == [name!("bottom")]
}
