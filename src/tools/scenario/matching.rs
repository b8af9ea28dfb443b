//! Whether a step answers a question, and with what.

use super::names::names_option;
use super::search::{Identity, TooMany, WantedSelection, card_fit, face_fit, selections};
use super::step::{CardOrSkill, Deed, ScenarioStep, StepAction, Verb};
use crate::base::Name;
use crate::engine::content::Face;
use crate::engine::rules::{Action, Answer, Ask, Offer, Purpose, Topic};
use crate::engine::state::Timing;

/// Ranks the readings that a step allows only for convenience after those that it spells out.
const LENIENT: u8 = 10;

pub(super) enum Match {
    Answer(Answer),
    /// The step leaves out something that has several legal values.
    Ambiguous,
    TooMany,
    None,
}

impl ScenarioStep {
    pub fn is_for(&self, ask: &Ask) -> bool {
        [ask.question.seat, ask.question.decider].contains(&self.seat)
    }

    pub fn answer(&self, ask: &Ask) -> Match {
        let at_play = ask.question.topic == Topic::Play;
        match &self.verb {
            _ if !self.is_for(ask) => Match::None,
            Verb::Do(action) => action.answer(ask),
            Verb::End if at_play => Match::Answer(Answer::Decline),
            Verb::Decline(subject) if !at_play => {
                refusal(ask, subject.as_ref()).map_or(Match::None, Match::Answer)
            }
            _ => Match::None,
        }
    }

    /// Whether the step, with anything in place of what it leaves out, is a legal answer.
    pub fn is_offered(&self, ask: &Ask) -> Result<bool, TooMany> {
        Ok(match &self.verb {
            Verb::Do(action) => self.is_for(ask) && action.example(ask)?.is_some(),
            _ => matches!(self.answer(ask), Match::Answer(_)),
        })
    }
}

impl StepAction {
    /// Some legal answer that agrees with the step.
    pub fn example(&self, ask: &Ask) -> Result<Option<Answer>, TooMany> {
        for (offer, wanted) in self.readings(ask) {
            if let Some(choice) = selections(ask, &ask.question.offers[offer], wanted, 1)?.pop() {
                return Ok(Some(Answer::Take { offer, choice }));
            }
        }
        Ok(None)
    }

    fn answer(&self, ask: &Ask) -> Match {
        let mut result = Match::None;
        for (offer, wanted) in self.readings(ask) {
            // A list that may be empty can only be written by leaving it out.
            let (cards, targets) = (wanted.cards.or(Some(&[])), wanted.targets.or(Some(&[])));
            let attempts = [
                WantedSelection {
                    cards,
                    targets,
                    ..wanted
                },
                WantedSelection { cards, ..wanted },
                WantedSelection { targets, ..wanted },
            ];
            for wanted in attempts.into_iter().chain([wanted]) {
                match selections(ask, &ask.question.offers[offer], wanted, 2).as_deref() {
                    Ok([]) => continue,
                    Ok([choice]) => {
                        return Match::Answer(Answer::Take {
                            offer,
                            choice: choice.clone(),
                        });
                    }
                    Ok(_) => result = Match::Ambiguous,
                    Err(TooMany) => return Match::TooMany,
                }
                break;
            }
        }
        result
    }

    /// The offers that the step may mean, the likeliest first.
    fn readings(&self, ask: &Ask) -> Vec<(usize, WantedSelection<'_>)> {
        let mut readings = Vec::new();
        for (index, offer) in ask.question.offers.iter().enumerate() {
            let Some(wanted) = self.clauses(ask, offer) else {
                continue;
            };
            let ranked = match &self.deed {
                Deed::Choose { .. } => self
                    .choices(ask, offer, wanted)
                    .into_iter()
                    .map(|wanted| (0, wanted))
                    .collect(),
                Deed::Play(card) => Vec::from_iter(self.play(ask, offer, card, wanted)),
                Deed::Recast(card) => Vec::from_iter(self.recast(ask, offer, card, wanted)),
                Deed::Invoke(skill) => {
                    Vec::from_iter(invocation(ask, offer, *skill).map(|rank| (rank, wanted)))
                }
            };
            readings.extend(
                ranked
                    .into_iter()
                    .map(|(rank, wanted)| (rank, index, wanted)),
            );
        }
        readings.sort_by_key(|(rank, ..)| *rank);
        readings
            .into_iter()
            .map(|(_, index, wanted)| (index, wanted))
            .collect()
    }

    /// What `as`, `with` and `->` ask of an offer, unless `as` names another.
    fn clauses(&self, ask: &Ask, offer: &Offer) -> Option<WantedSelection<'_>> {
        let wanted = WantedSelection {
            cards: self.with.as_deref(),
            targets: self.targets.as_deref(),
            ..WantedSelection::default()
        };
        let Some(label) = &self.label else {
            return Some(wanted);
        };
        let is_named = |name: &Name| names_option(&ask.referee().book, label, *name);
        match offer.options.iter().copied().find(is_named) {
            Some(option) => Some(WantedSelection {
                option: Some(option),
                ..wanted
            }),
            None => offer
                .prompt
                .or(ask.question.prompt)
                .filter(is_named)
                .map(|_| wanted),
        }
    }

    fn play<'a>(
        &self,
        ask: &Ask,
        offer: &Offer,
        card: &Face,
        wanted: WantedSelection<'a>,
    ) -> Option<(u8, WantedSelection<'a>)> {
        let (game, question) = (ask.referee(), ask.question);
        let made = WantedSelection {
            made: Some(*card),
            ..wanted
        };
        let is_via = self.via.is_some_and(|via| is_of_skill(ask, offer, via));
        match offer.action {
            Action::Play if self.via.is_none() => {
                let only_card = WantedSelection {
                    cards: None,
                    ..wanted
                };
                Some((
                    card_fit(game, *offer.pool.first()?, card, false)?,
                    only_card,
                ))
            }
            Action::Convert(_, kind) if is_via => Some((kind_fit(ask, kind, card)?, made)),
            Action::Aim(kind) => {
                let maker = ask.card(offer, &Default::default())?.via;
                [None, maker, question.cause]
                    .contains(&self.via)
                    .then_some((kind_fit(ask, kind, card)?, made))
            }
            Action::Invoke(_) if is_via => {
                let need = question
                    .event
                    .filter(|_| question.timing == Some(Timing::CardNeeded));
                let needed =
                    need.and_then(|need| game.event(need, |need| Some(need.card.as_ref()?.kind)));
                needed
                    .is_none_or(|kind| kind_fit(ask, kind, card).is_some())
                    .then_some((LENIENT, wanted))
            }
            _ => None,
        }
    }

    fn recast<'a>(
        &self,
        ask: &Ask,
        offer: &Offer,
        card: &'a Face,
        wanted: WantedSelection<'a>,
    ) -> Option<(u8, WantedSelection<'a>)> {
        let book = &ask.referee().book;
        let itself = WantedSelection {
            cards: Some(std::slice::from_ref(card)),
            ..wanted
        };
        let is_plain = self.via.is_none() && self.with.is_none();
        match offer.action {
            Action::Recast(None) if is_plain => Some((
                card_fit(ask.referee(), *offer.pool.first()?, card, false)?,
                wanted,
            )),
            Action::Recast(Some(_)) if self.via.is_none() || self.via == offer.skill(book) => {
                let names_result = !is_plain && book.card(card.kind).recastable;
                (names_result || self.with.is_none())
                    .then_some((LENIENT, if names_result { wanted } else { itself }))
            }
            _ => None,
        }
    }

    /// The items as an option, as cards and as players.
    fn choices<'a>(
        &'a self,
        ask: &Ask,
        offer: &Offer,
        wanted: WantedSelection<'a>,
    ) -> Vec<WantedSelection<'a>> {
        let Deed::Choose {
            option,
            cards,
            players,
        } = &self.deed
        else {
            return Vec::new();
        };
        if !matches!(offer.action, Action::Choose | Action::Aim(_)) && !offer.compulsory {
            return Vec::new();
        }
        let option = offer
            .options
            .iter()
            .find(|name| names_option(&ask.referee().book, option, **name));
        let as_option = option.map(|option| WantedSelection {
            option: Some(*option),
            ..wanted
        });
        let as_cards = (cards.is_some() && self.with.is_none()).then_some(WantedSelection {
            cards: cards.as_deref(),
            ..wanted
        });
        let as_players = players.is_some() && self.targets.is_none();
        let as_players = as_players.then_some(WantedSelection {
            targets: players.as_deref(),
            ..wanted
        });
        [as_option, as_cards, as_players]
            .into_iter()
            .flatten()
            .collect()
    }
}

fn kind_fit(ask: &Ask, kind: Name, pattern: &Face) -> Option<u8> {
    face_fit(&ask.referee().book, Face { kind, ..*pattern }, pattern)
}

/// Equipment that a player only counts as wearing also goes by the skill that lends it.
fn is_of_skill(ask: &Ask, offer: &Offer, skill: Name) -> bool {
    let (book, lender) = (
        &ask.referee().book,
        offer.listener().and_then(|listener| listener.lender()),
    );
    offer.skill(book) == Some(skill)
        || lender.is_some_and(|lender| book.script(lender.script).title == skill)
}

fn invocation(ask: &Ask, offer: &Offer, skill: Name) -> Option<u8> {
    let is_yes_or_no = ask.question.optional && offer.options.len() == 1 && offer.pool.is_empty();
    match offer.action {
        Action::Choose if is_yes_or_no && ask.question.cause == Some(skill) => Some(LENIENT),
        _ if !is_of_skill(ask, offer, skill) => None,
        Action::Invoke(_) | Action::Confirm(_) => Some(0),
        Action::Convert(..) => Some(LENIENT),
        _ => None,
    }
}

/// How to decline, if the question offers the card or skill.
fn refusal(ask: &Ask, subject: Option<&CardOrSkill>) -> Option<Answer> {
    let (game, question) = (ask.referee(), ask.question);
    let Some(CardOrSkill { card, script }) = subject else {
        return question.optional.then_some(Answer::Decline);
    };
    let of_skill = |offer: &Offer| script.is_some_and(|skill| is_of_skill(ask, offer, skill));
    if question.topic == Topic::Trigger {
        return question
            .offers
            .iter()
            .position(|offer| !offer.compulsory && of_skill(offer))
            .map(Answer::Skip);
    }
    let of_card = |offer: &Offer| {
        card.as_ref().is_some_and(|card| match offer.action {
            Action::Convert(_, kind) | Action::Aim(kind) => kind_fit(ask, kind, card).is_some(),
            action => {
                let fits = |id| {
                    card_fit(game, ask.unmask(offer, id), card, action == Action::Choose).is_some()
                };
                offer.pool.iter().copied().any(fits)
            }
        })
    };
    // The rules ask for these themselves, whichever script happens to be running.
    let by_the_rules = question
        .request
        .as_ref()
        .is_some_and(|it| matches!(it.purpose, Purpose::Offset | Purpose::Rescue));
    let is_cause = script.is_some() && question.cause == *script && !by_the_rules;
    let is_named = is_cause
        || question
            .offers
            .iter()
            .any(|offer| of_skill(offer) || of_card(offer));
    (question.optional && is_named).then_some(Answer::Decline)
}

/// The answer to a question that no step takes, if there is nothing to decide.
pub(super) fn unprompted_answer(ask: &Ask) -> Option<Answer> {
    let question = ask.question;
    let is_trigger = question.topic == Topic::Trigger;
    if is_trigger && !question.offers.first()?.compulsory {
        return Some(Answer::Skip(0));
    }
    if !is_trigger && question.optional {
        return Some(Answer::Decline);
    }
    let mut only = None;
    for (index, offer) in
        question
            .offers
            .iter()
            .enumerate()
            .take(if is_trigger { 1 } else { usize::MAX })
    {
        for choice in selections(ask, offer, WantedSelection::default(), 2).ok()? {
            let identity = (offer.action, Identity::of(ask, offer, &choice));
            match &only {
                None => {
                    only = Some((
                        identity,
                        Answer::Take {
                            offer: index,
                            choice,
                        },
                    ))
                }
                Some((known, _)) if *known == identity => {}
                Some(_) => return None,
            }
        }
    }
    only.map(|(_, answer)| answer)
}
