//! The questions at which the rules are suspended, and the answers that they have got so far.

use serde_json::Value;

use super::saved::RecordedAnswer;
use crate::engine::rules::{Answer, Ask, Game, Gather, KeptAnswer, Question, Topic};
use crate::play::session::AcceptedAnswer;

/// Between asks it has no questions.
#[derive(Clone)]
pub(super) struct OpenQuestions {
    pub questions: Vec<Question>,
    gather: Gather,
    answers: Vec<Option<Answer>>,
    /// How many scripts had failed before anybody explored these questions.
    broken_before: usize,
}

impl OpenQuestions {
    pub fn none() -> OpenQuestions {
        OpenQuestions {
            questions: Vec::new(),
            gather: Gather::All,
            answers: Vec::new(),
            broken_before: 0,
        }
    }

    pub fn new(game: &Game, questions: Vec<Question>, gather: Gather) -> OpenQuestions {
        OpenQuestions {
            answers: vec![None; questions.len()],
            questions,
            gather,
            broken_before: game.broken_scripts().len(),
        }
    }

    pub fn ask<'a>(&'a self, game: &'a Game, at: usize) -> Ask<'a> {
        Ask::new(game, &self.questions[at])
    }

    pub fn is_play_phase_question(&self) -> bool {
        self.questions
            .first()
            .is_some_and(|question| question.topic == Topic::Play)
    }

    /// `answer` must be legal.
    pub fn accept(&mut self, game: &Game, at: usize, answer: Answer) -> AcceptedAnswer {
        let recorded = RecordedAnswer {
            answer: KeptAnswer::new(&game.book, &game.state(), &self.questions[at], &answer),
            broke: game.broken_scripts().split_off(self.broken_before),
        };
        let declines = answer == Answer::Decline;
        self.answers[at] = Some(answer);
        AcceptedAnswer {
            stored: recorded.save(),
            declines,
            was_by_position: false,
        }
    }

    /// `None` if it is not on offer, or not legal.
    pub fn accept_recorded(
        &mut self,
        game: &Game,
        at: usize,
        stored: &Value,
    ) -> Option<AcceptedAnswer> {
        let recorded = RecordedAnswer::load(stored)?;
        for script in recorded.broke {
            game.break_script(script);
        }
        let answer = self.ask(game, at).recall(&recorded.answer)?;
        Some(AcceptedAnswer {
            was_by_position: matches!(recorded.answer, KeptAnswer::ByPosition(_)),
            ..self.accept(game, at, answer)
        })
    }

    /// For the same questions in a copy of the game.
    pub fn take_answers_of(&mut self, original: &OpenQuestions) {
        self.answers.clone_from(&original.answers);
    }

    /// The answers that the rules go on with.
    pub fn into_answers(self) -> Vec<Answer> {
        let mut answers = self
            .answers
            .into_iter()
            .map_while(|answer| answer)
            .collect();
        self.gather.drop_needless(&mut answers);
        answers
    }
}
