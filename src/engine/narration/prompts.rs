//! The line that says what an open question asks. It uses only what the asked seat may know.

use super::Narrator;
use super::offers::is_for_pile_bottom;
use crate::base::Seat;
use crate::engine::rules::{
    Action, Ask, ExtraTargets, Offer, Pattern, PublicEvent, Purpose, Question, Request, Selection,
    Topic, View,
};
use crate::engine::state::{EventKind, Timing};

impl Narrator {
    /// What is asked and why, on one line.
    pub fn prompt(&self, ask: &Ask) -> String {
        let question = ask.question;
        let mut prompt = match question.prompt {
            Some(term) => self.word(term),
            None => self.default_prompt(ask),
        };
        if let [only_offer] = &question.offers[..] {
            prompt += &self.terms_of_only_offer(ask, only_offer);
            if question.topic == Topic::General
                && let Some(player) = only_offer.holder
            {
                let player = self.seat(player);
                prompt = say!(self, "For {player}: {prompt}", "为{player}选将：{prompt}");
            }
        }
        if let Some(asker) = ask.asker()
            && !is_self_explanatory(question)
        {
            let view = ask.view();
            let cause = self.script_title(view.book(), view.book().script(asker));
            prompt = say!(self, "{cause}: {prompt}", "{cause}{prompt}");
        }
        self.address_reader(prompt)
    }

    /// A front end may take an only offer for the player without showing its label. So this adds
    /// its skill and its cost, where the prompt leaves them out.
    fn terms_of_only_offer(&self, ask: &Ask, offer: &Offer) -> String {
        let question = ask.question;
        let price = self.full_price(ask, offer);
        match offer.action {
            Action::Convert(..) if question.topic != Topic::Play => {
                let skill = self.offered_skill(ask, offer);
                say!(self, " Only by {skill}{price}", "须发动{skill}{price}")
            }
            Action::Choose if question.prompt.is_some() => price,
            Action::Play | Action::Aim(_) | Action::Choose
                if question.topic != Topic::Play && !offer.turns_up().is_empty() =>
            {
                price
            }
            _ => String::new(),
        }
    }

    /// The prompt of a question for which no script has given one.
    fn default_prompt(&self, ask: &Ask) -> String {
        let question = ask.question;
        let first_offer = question.offers.first();
        let card_bounds = first_offer.map(|offer| offer.cards).unwrap_or_default();
        let cards = self.number_of_cards(card_bounds);
        match question.topic {
            Topic::Play => say!(self, "Your play phase", "你的出牌阶段"),
            Topic::Trigger => self.trigger_prompt(ask),
            Topic::Confirm => say!(self, "Go ahead?", "是否执行？"),
            Topic::Card => match &question.request {
                Some(request) => self.request_prompt(ask, request),
                None => self.choice_prompt(first_offer),
            },
            Topic::Discard => say!(self, "Discard {cards}", "请弃置{cards}"),
            Topic::Pick => match first_offer.and_then(|offer| offer.holder) {
                Some(holder) => {
                    let holder = self.seat(holder);
                    say!(
                        self,
                        "Pick {cards} from {holder}",
                        "请选择{holder}的{cards}"
                    )
                }
                None => say!(self, "Pick {cards}", "请选择{cards}"),
            },
            Topic::Pindian => say!(self, "Choose your card for the pindian", "请选择拼点牌"),
            Topic::Arrange if first_offer.is_some_and(is_for_pile_bottom) => say!(
                self,
                "Choose the cards for the bottom of the draw pile, highest first",
                "请选择置于牌堆底的牌，先选的在上"
            ),
            Topic::Arrange => say!(
                self,
                "Order the cards on top of the draw pile, highest first",
                "请排列牌堆顶的牌，先选的在上"
            ),
            Topic::Share => say!(
                self,
                "Choose cards and who gets them; you keep the rest",
                "请选择要分配的牌和获得者，其余归你"
            ),
            Topic::General => say!(self, "Choose your general", "请选择武将"),
            Topic::Choose => self.choice_prompt(first_offer),
        }
    }

    fn choice_prompt(&self, offer: Option<&Offer>) -> String {
        let selection = offer
            .map(|offer| self.what_to_select(offer))
            .unwrap_or_default();
        if selection.is_empty() {
            say!(self, "Choose one", "请选择一项")
        } else {
            say!(self, "Choose {selection}", "请选择{selection}")
        }
    }

    fn trigger_prompt(&self, ask: &Ask) -> String {
        let question = ask.question;
        let mut occasion = String::new();
        if let Some(timing) = question.timing
            && let Some(event) = question.event
        {
            let event = ask.view().event(event);
            occasion = self.in_brackets(&self.occasion(question.seat, timing, &event));
        }
        let mut offers = question.offers.iter();
        if offers.all(|offer| offer.position_to_reveal(ask.view().book()).is_some()) {
            return match &question.offers[..] {
                [only_offer] => {
                    let reveal = self.offer_label(ask, only_offer);
                    say!(self, "{reveal}?", "是否{reveal}？")
                }
                _ => say!(self, "Reveal a general?", "是否明置武将牌？"),
            };
        }
        if let [only_offer] = &question.offers[..] {
            let skill = self.offered_skill(ask, only_offer) + &self.full_price(ask, only_offer);
            if question.optional {
                say!(
                    self,
                    "Invoke {skill}?{occasion}",
                    "是否发动{skill}？{occasion}"
                )
            } else {
                say!(
                    self,
                    "{skill} takes effect{occasion}",
                    "{skill}生效{occasion}"
                )
            }
        } else if question.optional {
            say!(
                self,
                "Invoke a skill?{occasion}",
                "是否发动技能？{occasion}"
            )
        } else {
            say!(
                self,
                "Which skill goes first?{occasion}",
                "先结算哪个技能？{occasion}"
            )
        }
    }

    /// The timing at which a trigger is offered, with what its event is about.
    fn occasion(&self, asked: Seat, timing: Timing, event: &PublicEvent) -> String {
        let timing = self.keyword(timing);
        match self.event_summary(asked, event) {
            Some(summary) => say!(self, "{timing}: {summary}", "{timing}：{summary}"),
            None => timing,
        }
    }

    /// Returns `None` if there is nothing to say but that the event is the asked player's own.
    fn event_summary(&self, asked: Seat, event: &PublicEvent) -> Option<String> {
        if matches!(event.kind, EventKind::Aim | EventKind::Use) && event.card.is_some() {
            return Some(self.aimed_card(event));
        }
        if event.kind == EventKind::Judgement
            && let Some(card) = event.card
            && let Some(player) = event.player
        {
            return Some(self.list([self.seat(player), self.face(card)]));
        }
        let mut parts = Vec::new();
        if let Some(player) = event.player
            && player != asked
        {
            parts.push(self.seat(player));
        }
        if event.kind == EventKind::Phase
            && let Some(phase) = event.phase
        {
            parts.push(say!(self, "{} phase", "{}", self.keyword(phase)));
        }
        let summary = self.list(parts);
        if summary.is_empty() {
            None
        } else {
            Some(summary)
        }
    }

    /// The prompt of a question that calls for a card.
    fn request_prompt(&self, ask: &Ask, request: &Request) -> String {
        let view = ask.view();
        let wanted = match ask.question.offers.first().map(|offer| offer.action) {
            Some(Action::Aim(kind)) => self.title(kind),
            _ => self.pattern(&request.wanted),
        };
        let targets = self.seats(&request.targets);
        if request.purpose == Purpose::Rescue {
            let dying = request.targets.first();
            let hp = dying.map_or(0, |seat| view.status(*seat).hp);
            return say!(
                self,
                "{targets} is dying (hp {hp}). Use {wanted}?",
                "{targets}濒死（体力{hp}），是否使用{wanted}？"
            );
        }
        if let Some(aim) = request.answering {
            let card = self.card_to_answer(&view, &view.event(aim));
            return if request.purpose == Purpose::Respond {
                say!(
                    self,
                    "Respond to {card} with {wanted}?",
                    "是否打出{wanted}响应{card}？"
                )
            } else {
                say!(
                    self,
                    "Use {wanted} to offset {card}?",
                    "是否使用{wanted}抵消{card}？"
                )
            };
        }
        if request.purpose == Purpose::Respond {
            say!(self, "Respond with {wanted}?", "是否打出{wanted}？")
        } else if request.extra_targets == ExtraTargets::Asked {
            say!(
                self,
                "Add targets to {wanted}, beside {targets}?",
                "除{targets}外，是否为{wanted}额外指定目标？"
            )
        } else if targets.is_empty() {
            say!(self, "Use {wanted}?", "是否使用{wanted}？")
        } else if may_add_targets(ask, request) {
            say!(
                self,
                "Use {wanted} on {targets}? You may pick extra targets.",
                "是否对{targets}使用{wanted}？可以额外指定目标。"
            )
        } else {
            say!(
                self,
                "Use {wanted} on {targets}?",
                "是否对{targets}使用{wanted}？"
            )
        }
    }

    /// In a chain of cards that offset each other, what matters to the player is the card that
    /// began it, so that one is named too.
    fn card_to_answer(&self, view: &View, aim: &PublicEvent) -> String {
        let card = self.aimed_card(aim);
        let Some(mut root) = answered_aim(view, aim) else {
            return card;
        };
        while let Some(earlier) = answered_aim(view, &root) {
            root = earlier;
        }
        let origin = say!(self, "over {}", "起因：{}", self.aimed_card(&root));
        card + &self.in_brackets(&origin)
    }

    /// Such as "A's Slash ♠7 on B".
    fn aimed_card(&self, aim: &PublicEvent) -> String {
        let card = aim.card.map(|face| self.face(face)).unwrap_or_default();
        let user = aim.source.map(|seat| self.seat(seat));
        let target = aim.player.map(|seat| self.seat(seat));
        match (user, target) {
            (Some(user), Some(target)) if aim.source != aim.player => {
                say!(
                    self,
                    "{user}'s {card} on {target}",
                    "{user}对{target}使用的{card}"
                )
            }
            (Some(user), _) => say!(self, "{user}'s {card}", "{user}使用的{card}"),
            (None, Some(target)) => say!(self, "{card} on {target}", "{target}的{card}"),
            (None, None) => card,
        }
    }

    /// Such as "Slash or Jink (red)".
    fn pattern(&self, pattern: &Pattern) -> String {
        let mut kinds: Vec<String> = pattern.names.iter().map(|name| self.title(*name)).collect();
        for card_type in &pattern.types {
            kinds.push(self.keyword(*card_type));
        }
        let kinds = if kinds.is_empty() {
            say!(self, "a card", "一张牌")
        } else {
            kinds.join(self.lang.pick(" or ", "或"))
        };
        let mut traits: Vec<String> = pattern
            .suits
            .iter()
            .map(|suit| self.keyword(*suit))
            .collect();
        if let Some(color) = pattern.color {
            traits.push(self.keyword(color));
        }
        kinds + &self.in_brackets_if_any(&self.list(traits))
    }
}

/// Whether some card on offer could have more targets than the request demands.
fn may_add_targets(ask: &Ask, request: &Request) -> bool {
    ask.question.offers.iter().any(|offer| {
        let Some(selection) = ask.complete(offer, &Selection::default()) else {
            return false;
        };
        let Some(card) = ask.card(offer, &selection) else {
            return false;
        };
        let names_victim = ask.view().book().card_rules(card.kind).victim.is_some();
        request.purpose == Purpose::Use
            && !names_victim
            && !ask.next(offer, &selection).targets.is_empty()
    })
}

/// Whether the prompt is clear without the name of the skill, card or mode that asks.
fn is_self_explanatory(question: &Question) -> bool {
    if matches!(question.topic, Topic::Play | Topic::General) {
        return true;
    }
    match &question.request {
        Some(request) => request.answering.is_some() || request.purpose == Purpose::Rescue,
        None => false,
    }
}

/// If the card of `aim` was used to offset another card, the aim of that other card.
fn answered_aim(view: &View, aim: &PublicEvent) -> Option<PublicEvent> {
    let card_use = view.event(aim.parent?);
    Some(view.event(card_use.answering?))
}
