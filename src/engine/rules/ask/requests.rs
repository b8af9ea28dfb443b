//! Asking players to use a card or respond with one.

use super::declaring::DeclaredCard;
use crate::base::{Name, Seat};
use crate::engine::rules::flow::card_use::AfterResponse;
use crate::engine::rules::{
    Answer, Flow, Game, Gather, Offer, Purpose, Question, Request, Topic, limits,
};
use crate::engine::state::{Card, EventId};

impl Game {
    /// Asks a player to use a card, and returns the event of the use.
    pub fn ask_use(
        &self,
        seat: Seat,
        request: &Request,
        prompt: Option<Name>,
    ) -> Flow<Option<EventId>> {
        // With `First` a live table pauses even for a player who has no card to rescue with, and
        // so doesn't give that away.
        let gather = match request.purpose {
            Purpose::Rescue => Gather::First,
            _ => Gather::All,
        };
        match self.request_card(&[(seat, request)], gather, prompt)? {
            Some(declared) => self.use_declared(declared, request),
            None => Ok(None),
        }
    }

    /// Asks a player to respond with a card. With `keep` it stays in the processing zone for the
    /// caller.
    pub fn ask_response(
        &self,
        seat: Seat,
        request: &Request,
        keep: bool,
        prompt: Option<Name>,
    ) -> Flow<Option<Card>> {
        let Some(declared) = self.request_card(&[(seat, request)], Gather::All, prompt)? else {
            return Ok(None);
        };
        let afterwards = if keep {
            AfterResponse::KeepUntil(self.innermost_scope())
        } else {
            AfterResponse::Discard
        };
        self.respond(seat, &declared.card, afterwards)?;
        Ok(Some(declared.card))
    }

    /// Asks players for a card, all at once, and returns that of the first in their order who
    /// gives one.
    pub fn request_card(
        &self,
        mut asked: &[(Seat, &Request)],
        gather: Gather,
        prompt: Option<Name>,
    ) -> Flow<Option<DeclaredCard>> {
        for &(seat, request) in asked {
            let supplied = self.let_skills_supply(seat, request)?;
            if supplied.is_some() {
                return Ok(supplied);
            }
        }
        let mut failed_skills = Vec::new();
        while failed_skills.len() < limits::REPEATS {
            let questions = || self.card_questions(asked, &failed_skills, prompt);
            let mut answered = self.gather(gather, questions)?;
            for (question, _) in &answered {
                self.count_conversion_offers(question);
            }
            // Answers stop at the first player who gives a card.
            let Some((question, answer)) = answered.pop() else {
                if let (Gather::All, [(seat, _)]) = (gather, asked) {
                    self.pass_over(*seat);
                }
                break;
            };
            let Answer::Take { offer, selection } = answer else {
                break;
            };
            // If a conversion fails, the question stays open for its player and those after them.
            let position = asked.iter().position(|(seat, _)| *seat == question.seat);
            asked = &asked[position.unwrap_or(0)..];
            let (_, request) = asked[0];
            let offer = &question.offers[offer];
            self.begin_reveals(offer)?;
            let declared = self.declare_card(question.seat, request, offer, &selection)?;
            if declared.is_some() {
                return Ok(declared);
            }
            self.complete_reveals()?;
            if let Some(skill) = offer.skill(&self.book) {
                failed_skills.push(skill);
            }
        }
        Ok(None)
    }

    /// A question for each living player who has something to offer.
    fn card_questions(
        &self,
        asked: &[(Seat, &Request)],
        failed_skills: &[Name],
        prompt: Option<Name>,
    ) -> Vec<Question> {
        let mut questions = Vec::new();
        for &(seat, request) in asked {
            if !self.is_alive(seat) {
                continue;
            }
            let offers = self.card_offers(seat, request, failed_skills);
            if !offers.is_empty() {
                questions.push(Question {
                    request: Some(request.clone()),
                    prompt,
                    ..self.question(seat, Topic::Card, offers)
                });
            }
        }
        questions
    }

    /// A skill that offers several cards in a row counts once.
    fn count_conversion_offers(&self, question: &Question) {
        let mut counted = Vec::new();
        for listener in question.offers.iter().filter_map(Offer::listener) {
            self.count_offer_once(listener, &mut counted);
        }
    }
}
