//! Labels for the answers to an open question: its offers, their cards, and declining. They use
//! only what the asked seat may know.

use super::Narrator;
use crate::engine::rules::{Action, Ask, Bounds, Offer, Topic};
use crate::engine::state::{CardId, Place, Window};
use crate::protocol;

impl Narrator {
    /// What taking an offer does, and what it costs.
    pub fn offer_label(&self, ask: &Ask, offer: &Offer) -> String {
        if let Some(label) = self.reveal_label(ask, offer) {
            return label;
        }
        let skill = self.offered_skill(ask, offer);
        let costs = self.costs(ask, offer);
        let price = self.in_brackets_if_any(&self.list(costs.clone()));
        match offer.action {
            Action::Play => self.only_card(ask, offer) + &price,
            Action::Aim(kind) => self.title(kind) + &price,
            Action::Convert(_, kind) => {
                let kind = self.title(kind);
                if offer.cards.max == 0 {
                    return say!(self, "{skill}: {kind}{price}", "{skill}：{kind}{price}");
                }
                let cards = self.number_of_cards(offer.cards);
                say!(
                    self,
                    "{skill}: {cards} as {kind}{price}",
                    "{skill}：将{cards}当{kind}{price}"
                )
            }
            Action::Recast(None) => {
                let card = self.only_card(ask, offer);
                say!(self, "Recast {card}{price}", "重铸{card}{price}")
            }
            Action::Recast(Some(_)) => {
                let cards = self.number_of_cards(offer.cards);
                say!(
                    self,
                    "{skill}: recast {cards}{price}",
                    "{skill}：重铸{cards}{price}"
                )
            }
            Action::Invoke(_) => {
                let terms = self.list(costs.into_iter().chain(self.selection_parts(offer)));
                let terms = self.in_brackets_if_any(&terms);
                say!(self, "Invoke {skill}{terms}", "发动{skill}{terms}")
            }
            Action::Confirm(_) => say!(self, "Yes", "是"),
            Action::Choose => {
                let selection = self.what_to_select(offer);
                if selection.is_empty() {
                    self.list(offer.options.iter().map(|option| self.word(*option)))
                } else {
                    say!(self, "Choose {selection}{price}", "选择{selection}{price}")
                }
            }
        }
    }

    /// The label of an offer that is only to reveal a general.
    fn reveal_label(&self, ask: &Ask, offer: &Offer) -> Option<String> {
        let view = ask.view();
        let position = offer.position_to_reveal(view.book())?;
        let general = view.player(ask.question.seat).known_general(position);
        let which = self.general_at(position, general);
        Some(say!(self, "Reveal the {which}", "明置{which}"))
    }

    /// What declining a question does.
    pub fn decline_label(&self, ask: &Ask) -> String {
        let question = ask.question;
        match question.topic {
            Topic::Play => say!(self, "End the phase", "结束出牌"),
            Topic::Arrange if question.offers.iter().any(Offer::picks_for_pile_bottom) => {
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
            let pile = match ask.place_of(offer, card) {
                Place::Pile(_, pile) | Place::GamePile(pile) => Some(self.word(pile)),
                _ => None,
            };
            return say!(self, "a face-down card", "一张未知的牌")
                + &self.optional_in_brackets(pile);
        };
        let zone = match view.place(card) {
            Some(Place::Pile(_, pile) | Place::GamePile(pile)) => Some(self.word(pile)),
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
        if let Some(script) = offer.script() {
            let view = ask.view();
            label += &self.script_title(view.book(), view.book().script(script));
        }
        if let Some(listener) = offer.listener() {
            let script = ask.view().book().script(listener.script);
            let half = script.effects[usize::from(listener.effect)].half();
            label += &self.optional_in_brackets(half.map(|half| self.keyword(half)));
        }
        if let Some(prompt) = offer.prompt {
            label += &self.in_brackets(&self.word(prompt));
        }
        label
    }

    /// All that an offer takes from the player, in brackets, or nothing if it is free.
    pub(super) fn full_price(&self, ask: &Ask, offer: &Offer) -> String {
        let mut costs = self.costs(ask, offer);
        costs.extend(self.discard_cost(offer));
        self.in_brackets_if_any(&self.list(costs))
    }

    /// The generals that an offer reveals, each with any passive skill for whose sake it does.
    fn reveals(&self, ask: &Ask, offer: &Offer) -> Vec<String> {
        let view = ask.view();
        let book = view.book();
        let own_position = offer.listener().and_then(|listener| listener.position);
        let mut reveals = Vec::new();
        for position in offer.turns_up().iter() {
            let general = view.player(ask.question.seat).known_general(position);
            let which = general.map_or_else(|| self.keyword(position), |id| self.word(id));
            reveals.push(match offer.needs {
                Some(script) if own_position != Some(position) => {
                    let skill = self.script_title(book, book.script(script));
                    say!(self, "reveal {which} for {skill}", "为{skill}明置{which}")
                }
                _ => say!(self, "reveal {which}", "明置{which}"),
            });
        }
        reveals
    }

    /// What an offer reveals, and what its effect declares as its cost, apart from the cards that
    /// are selected.
    fn costs(&self, ask: &Ask, offer: &Offer) -> Vec<String> {
        let mut costs = self.reveals(ask, offer);
        let Some(listener) = offer.listener().filter(|listener| !listener.is_cue) else {
            return costs;
        };
        let view = ask.view();
        let script = view.book().script(listener.script);
        let effect = &script.effects[usize::from(listener.effect)];
        if effect.cost.hp > 0 {
            costs.push(say!(self, "lose {} hp", "失去{}点体力", effect.cost.hp));
        }
        if let Some((mark, count)) = effect.cost.mark
            && count > 0
        {
            let mark = self.word(mark);
            costs.push(say!(self, "spend {count} {mark}", "移去{count}枚“{mark}”"));
        }
        if effect.cost.charge > 0 {
            let points = effect.cost.charge;
            costs.push(say!(self, "spend {points} charge", "消耗{points}点蓄力点"));
        }
        if effect.cost.phase_body {
            costs.push(say!(self, "give up the phase", "放弃此阶段"));
        }
        let game_limit = effect.limit.filter(|limit| limit.per == Window::Game);
        let uses_per_game = if script.is_once_a_game(effect) {
            Some(1)
        } else {
            game_limit.map(|limit| limit.count)
        };
        match uses_per_game {
            Some(1) => costs.push(say!(self, "once a game", "每局限一次")),
            Some(uses) => costs.push(say!(self, "{uses} times a game", "每局限{uses}次")),
            None => {}
        }
        costs
    }

    fn discard_cost(&self, offer: &Offer) -> Option<String> {
        if !offer.discards || offer.cards.max == 0 {
            return None;
        }
        let cards = self.number_of_cards(offer.cards);
        Some(say!(self, "discard {cards}", "弃置{cards}"))
    }

    /// What an offer has the player select, such as "discard 1 card, 1 player". It may be empty.
    pub(super) fn what_to_select(&self, offer: &Offer) -> String {
        self.list(self.selection_parts(offer))
    }

    fn selection_parts(&self, offer: &Offer) -> Vec<String> {
        let mut parts = Vec::new();
        if let Some(discard) = self.discard_cost(offer) {
            parts.push(discard);
        } else if offer.cards.max > 0 {
            parts.push(self.number_of_cards(offer.cards));
        }
        if offer.targets.max > 0 {
            parts.push(self.number_of_players(offer.targets));
        }
        parts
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
