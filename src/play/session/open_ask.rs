//! One ask of one or more seats, and the recorded answers that are still to be given again.

use std::collections::VecDeque;

use super::{AcceptedAnswer, Manner, RunningGame};
use crate::base::Seat;
use crate::play::record::AnswerLine;

/// The seats that are asked at once, and which of them have answered.
#[derive(Clone, Default)]
pub struct OpenAsk {
    pub seats: Vec<Seat>,
    pub manner: Manner,
    answers: Vec<AnswerState>,
}

#[derive(Clone, Copy, PartialEq)]
enum AnswerState {
    Missing,
    Declined,
    Acted,
}

impl OpenAsk {
    pub(super) fn new(seats: Vec<Seat>, manner: Manner) -> OpenAsk {
        OpenAsk {
            answers: vec![AnswerState::Missing; seats.len()],
            seats,
            manner,
        }
    }

    /// The indices of the seats whose answers are still needed. In a window, those after a seat
    /// that has acted are not.
    pub fn missing(&self) -> Vec<usize> {
        let mut missing = Vec::new();
        for (at, answer) in self.answers.iter().enumerate() {
            match answer {
                AnswerState::Missing => missing.push(at),
                AnswerState::Acted if self.manner == Manner::Window => break,
                AnswerState::Acted | AnswerState::Declined => {}
            }
        }
        missing
    }

    /// Whether anybody has given an answer other than declining.
    pub fn has_acted(&self) -> bool {
        self.answers.contains(&AnswerState::Acted)
    }

    /// The index of a bot that may answer now.
    pub(super) fn next_bot(&self, people: &[Seat]) -> Option<usize> {
        let mut candidates = self.missing();
        if self.manner == Manner::Window {
            // A bot waits for those before it, as it would among bots alone.
            candidates.truncate(1);
        }
        candidates
            .into_iter()
            .find(|at| !people.contains(&self.seats[*at]))
    }

    pub(super) fn note_answer(&mut self, at: usize, answer: &AcceptedAnswer) {
        self.answers[at] = if answer.declines {
            AnswerState::Declined
        } else {
            AnswerState::Acted
        };
    }

    /// Gives the game a recorded answer. `None` if it doesn't fit.
    pub(super) fn answer_from_record(
        &mut self,
        game: &mut dyn RunningGame,
        line: &AnswerLine,
    ) -> Option<AcceptedAnswer> {
        if self.seats.get(line.at) != Some(&line.seat) {
            return None;
        }
        let answer = game.answer_from_record(line.at, &line.with)?;
        self.note_answer(line.at, &answer);
        Some(answer)
    }
}

/// Numbers a game's asks, and holds the recorded answers to those that are still to come.
#[derive(Default)]
pub(super) struct AskCounter {
    /// How many times one or more seats have been asked.
    pub asks: u64,
    pub answers_ahead: VecDeque<AnswerLine>,
}

impl AskCounter {
    /// Counts an ask, and returns the recorded answers to it. A window with nobody in it isn't
    /// counted.
    pub fn count(&mut self, ask: &OpenAsk) -> Vec<AnswerLine> {
        let mut answers = Vec::new();
        if ask.seats.is_empty() {
            return answers;
        }
        self.asks = self.asks.saturating_add(1);
        while let Some(answer) = self
            .answers_ahead
            .pop_front_if(|answer| answer.ask <= self.asks)
        {
            answers.push(answer);
        }
        answers
    }
}
