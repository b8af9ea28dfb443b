//! Words for an open question and its offers, from what the asked seat may know.

use super::Narrator;
use crate::base::Seat;
use crate::engine::rules::{
    Action, Ask, Bounds, Offer, Pattern, PublicEvent, Purpose, Request, Topic,
};
use crate::engine::state::{CardId, EventKind, Place, Timing};
use crate::protocol;

impl Narrator {
    /// What is asked and why, on one line.
    pub fn prompt(&self, ask: &Ask) -> String {
        let question = ask.question;
        let words = question
            .prompt
            .map_or_else(|| self.usual_prompt(ask), |prompt| self.word(prompt));
        let is_plain =
            |request: &Request| request.answering.is_some() || request.purpose == Purpose::Rescue;
        let told = question.request.as_ref().is_some_and(is_plain);
        let explains = !told && !matches!(question.topic, Topic::Play | Topic::General);
        self.addressed(match question.cause.filter(|_| explains) {
            Some(cause) => say!(self, "{}: {words}", "{}{words}", self.title(cause)),
            None => words,
        })
    }

    fn usual_prompt(&self, ask: &Ask) -> String {
        let question = ask.question;
        let offer = question.offers.first();
        let cards = self.some_cards(offer.map(|offer| offer.cards).unwrap_or_default());
        match (question.topic, &question.request) {
            (Topic::Play, _) => say!(self, "Your play phase", "你的出牌阶段"),
            (Topic::Trigger, _) => {
                let event = question.event.map(|event| ask.view().event(event));
                let moment = self.aside(
                    question
                        .timing
                        .zip(event)
                        .map(|(timing, event)| self.moment(question.seat, timing, &event)),
                );
                match (&question.offers[..], question.optional) {
                    ([only], true) => {
                        say!(
                            self,
                            "Invoke {}?{moment}",
                            "是否发动{}？{moment}",
                            self.skill_of(ask, only)
                        )
                    }
                    ([only], false) => {
                        say!(
                            self,
                            "{} takes effect{moment}",
                            "{}生效{moment}",
                            self.skill_of(ask, only)
                        )
                    }
                    (_, true) => say!(self, "Invoke a skill?{moment}", "是否发动技能？{moment}"),
                    (_, false) => say!(
                        self,
                        "Which skill goes first?{moment}",
                        "先结算哪个技能？{moment}"
                    ),
                }
            }
            (Topic::Confirm, _) => say!(self, "Go ahead?", "是否执行？"),
            (Topic::Card, Some(request)) => self.card_request(ask, request),
            (Topic::Discard, _) => say!(self, "Discard {cards}", "请弃置{cards}"),
            (Topic::Pick, _) => match offer.and_then(|offer| offer.holder) {
                Some(holder) => say!(
                    self,
                    "Pick {cards} from {}",
                    "请选择{}的{cards}",
                    self.seat(holder)
                ),
                None => say!(self, "Pick {cards}", "请选择{cards}"),
            },
            (Topic::Pindian, _) => say!(self, "Choose your card for the pindian", "请选择拼点牌"),
            (Topic::Arrange, _)
                if offer.is_some_and(|offer| offer.options == [name!("bottom")]) =>
            {
                say!(
                    self,
                    "Choose the cards for the bottom of the draw pile, highest first",
                    "请选择置于牌堆底的牌，先选的在上"
                )
            }
            (Topic::Arrange, _) => {
                say!(
                    self,
                    "Order the cards on top of the draw pile, highest first",
                    "请排列牌堆顶的牌，先选的在上"
                )
            }
            (Topic::Share, _) => {
                say!(
                    self,
                    "Choose cards and who gets them; you keep the rest",
                    "请选择要分配的牌和获得者，其余归你"
                )
            }
            (Topic::General, _) => say!(self, "Choose your general", "请选择武将"),
            (Topic::Choose | Topic::Card, _) => match offer.map(|offer| self.selection(offer)) {
                Some(selection) if !selection.is_empty() => {
                    say!(self, "Choose {selection}", "请选择{selection}")
                }
                _ => say!(self, "Choose one", "请选择一项"),
            },
        }
    }

    fn card_request(&self, ask: &Ask, request: &Request) -> String {
        let view = ask.view();
        let wanted = match ask.question.offers.first().map(|offer| offer.action) {
            Some(Action::Aim(kind)) => self.title(kind),
            _ => self.pattern(&request.wanted),
        };
        let targets = self.seats(&request.targets);
        match (
            request.purpose,
            request.answering.map(|aim| view.event(aim)),
        ) {
            (Purpose::Rescue, _) => {
                let hp = request
                    .targets
                    .first()
                    .map_or(0, |seat| view.standing(*seat).hp);
                say!(
                    self,
                    "{targets} is dying (hp {hp}). Use {wanted}?",
                    "{targets}濒死（体力{hp}），是否使用{wanted}？"
                )
            }
            (_, Some(aim)) => {
                let mut what = self.aimed_card(&aim);
                // In a chain of answers, what matters is the card at its root.
                let answered =
                    |aim: &PublicEvent| Some(view.event(view.event(aim.parent?).answering?));
                if let Some(root) = std::iter::successors(answered(&aim), answered).last() {
                    what += &self.aside(Some(say!(
                        self,
                        "over {}",
                        "起因：{}",
                        self.aimed_card(&root)
                    )));
                }
                match request.purpose {
                    Purpose::Respond => say!(
                        self,
                        "Respond to {what} with {wanted}?",
                        "是否打出{wanted}响应{what}？"
                    ),
                    _ => say!(
                        self,
                        "Use {wanted} to offset {what}?",
                        "是否使用{wanted}抵消{what}？"
                    ),
                }
            }
            (Purpose::Respond, _) => say!(self, "Respond with {wanted}?", "是否打出{wanted}？"),
            _ if targets.is_empty() => say!(self, "Use {wanted}?", "是否使用{wanted}？"),
            _ => say!(
                self,
                "Use {wanted} on {targets}?",
                "是否对{targets}使用{wanted}？"
            ),
        }
    }

    /// Such as "A's Slash ♠7 on B".
    fn aimed_card(&self, aim: &PublicEvent) -> String {
        let card = aim.card.map(|face| self.face(face)).unwrap_or_default();
        match (
            aim.source.map(|seat| self.seat(seat)),
            aim.player.map(|seat| self.seat(seat)),
        ) {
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

    fn moment(&self, asked: Seat, timing: Timing, event: &PublicEvent) -> String {
        let about = match (event.kind, event.card, event.player) {
            (EventKind::Aim | EventKind::Use, Some(_), _) => Some(self.aimed_card(event)),
            (EventKind::Judgement, Some(card), Some(player)) => {
                Some(self.list([self.seat(player), self.face(card)]))
            }
            (kind, _, player) => {
                let phase = event
                    .phase
                    .filter(|_| kind == EventKind::Phase)
                    .map(|phase| say!(self, "{} phase", "{}", self.keyword(phase)));
                let other = player
                    .filter(|seat| *seat != asked)
                    .map(|seat| self.seat(seat));
                Some(self.list(other.into_iter().chain(phase))).filter(|about| !about.is_empty())
            }
        };
        let timing = self.keyword(timing);
        about.map_or(timing.clone(), |about| {
            say!(self, "{timing}: {about}", "{timing}：{about}")
        })
    }

    fn pattern(&self, pattern: &Pattern) -> String {
        let names = pattern.names.iter().map(|name| self.title(*name));
        let kinds: Vec<String> = names
            .chain(pattern.types.iter().map(|kind| self.keyword(*kind)))
            .collect();
        let kinds = if kinds.is_empty() {
            say!(self, "a card", "一张牌")
        } else {
            kinds.join(self.lang.pick(" or ", "或"))
        };
        let suits = pattern.suits.iter().map(|suit| self.keyword(*suit));
        let traits = self.list(suits.chain(pattern.color.map(|color| self.keyword(color))));
        kinds + &self.aside(Some(traits).filter(|traits| !traits.is_empty()))
    }

    /// What taking an offer does.
    pub fn offer(&self, ask: &Ask, offer: &Offer) -> String {
        let only_card = || {
            offer
                .pool
                .first()
                .map(|card| self.pool_card(ask, offer, *card))
                .unwrap_or_default()
        };
        let (skill, selection) = (self.skill_of(ask, offer), self.selection(offer));
        let selects = self.aside(Some(selection.clone()).filter(|selection| !selection.is_empty()));
        match offer.action {
            Action::Play => only_card(),
            Action::Aim(kind) => self.title(kind),
            Action::Convert(_, kind) if offer.cards.max == 0 => {
                say!(self, "{skill}: {}", "{skill}：{}", self.title(kind))
            }
            Action::Convert(_, kind) => {
                say!(
                    self,
                    "{skill}: {} as {}",
                    "{skill}：将{}当{}",
                    self.some_cards(offer.cards),
                    self.title(kind)
                )
            }
            Action::Recast(None) => say!(self, "Recast {}", "重铸{}", only_card()),
            Action::Recast(Some(_)) => {
                say!(
                    self,
                    "{skill}: recast {}",
                    "{skill}：重铸{}",
                    self.some_cards(offer.cards)
                )
            }
            Action::Invoke(_) => say!(self, "Invoke {skill}{selects}", "发动{skill}{selects}"),
            Action::Confirm(_) => say!(self, "Yes", "是"),
            Action::Choose if selection.is_empty() => {
                self.list(offer.options.iter().map(|option| self.word(*option)))
            }
            Action::Choose => say!(self, "Choose {selection}", "选择{selection}"),
        }
    }

    /// A card of an offer's pool, with where it lies unless that is plain.
    pub fn pool_card(&self, ask: &Ask, offer: &Offer, card: CardId) -> String {
        let view = ask.view();
        let Some(seen) = view.card(card) else {
            return say!(self, "a face-down card", "一张未知的牌");
        };
        let zone = match view.place(card) {
            Some(Place::Pile(_, pile)) => Some(self.word(pile)),
            Some(Place::Hand(_)) if offer.holder.is_none() => None,
            place => place
                .filter(|place| place.holder().is_some())
                .map(|place| self.keyword(place.zone())),
        };
        self.face(seen.face()) + &self.aside(zone)
    }

    /// The skill that an offer invokes, and whose it is if it is lent.
    fn skill_of(&self, ask: &Ask, offer: &Offer) -> String {
        let skill = offer
            .skill(ask.view().book())
            .map(|skill| self.title(skill))
            .unwrap_or_default();
        let lender = offer
            .listener()
            .and_then(|listener| listener.owner)
            .filter(|seat| *seat != ask.question.seat);
        let lender = lender
            .map(|seat| say!(self, "{}'s ", "{}的", self.seat(seat)))
            .unwrap_or_default();
        lender + &skill + &self.aside(offer.prompt.map(|prompt| self.word(prompt)))
    }

    /// What an offer has the player select, such as "discard 1 card, 1 player".
    fn selection(&self, offer: &Offer) -> String {
        let cards = (offer.cards.max > 0).then(|| self.some_cards(offer.cards));
        let cards = cards.map(|cards| {
            if offer.discards {
                say!(self, "discard {cards}", "弃置{cards}")
            } else {
                cards
            }
        });
        self.list(
            cards
                .into_iter()
                .chain((offer.targets.max > 0).then(|| self.some_players(offer.targets))),
        )
    }

    fn some_cards(&self, Bounds { min, max }: Bounds) -> String {
        protocol::Bounds { min, max }.of_cards(self.lang)
    }

    fn some_players(&self, Bounds { min, max }: Bounds) -> String {
        protocol::Bounds { min, max }.of_players(self.lang)
    }

    /// What declining a question does.
    pub fn declining(&self, ask: &Ask) -> String {
        let is_bottom = ask
            .question
            .offers
            .iter()
            .any(|offer| offer.options == [name!("bottom")]);
        match ask.question.topic {
            Topic::Play => say!(self, "End the phase", "结束出牌"),
            Topic::Arrange if is_bottom => say!(self, "None", "不放"),
            Topic::Arrange => say!(self, "Leave them in this order", "保持此顺序"),
            Topic::Share => say!(self, "Keep them", "留给自己"),
            Topic::Trigger | Topic::Confirm | Topic::Card => say!(self, "No", "否"),
            _ => say!(self, "Decline", "放弃"),
        }
    }
}
