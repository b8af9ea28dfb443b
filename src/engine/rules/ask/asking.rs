//! Putting questions to the controller, or answering them from a replay, and checking every answer.

use crate::base::{Seat, Text};
use crate::engine::rules::{
    Answer, Ask, Controller, Flow, Game, Gather, Halted, Interrupt, Offer, Question, Selection,
    Step, Topic, limits,
};

impl Game {
    /// An optional question from whatever is running.
    pub fn question(&self, seat: Seat, topic: Topic, offers: Vec<Offer>) -> Question {
        let (cause, event) = (self.cause(), self.run.event_stack.borrow().last().copied());
        Question {
            seat,
            decider: seat,
            topic,
            offers,
            optional: true,
            cause,
            prompt: None,
            event,
            timing: None,
            request: None,
        }
    }

    /// A question with no offers is declined without being asked.
    pub fn ask(&self, question: Question) -> Flow<(Option<Question>, Answer)> {
        let answered = self.gather(Gather::All, || vec![question])?.pop();
        Ok(
            answered.map_or((None, Answer::Decline), |(question, answer)| {
                (Some(question), answer)
            }),
        )
    }

    /// Asks several seats at once. The questions are built late, because a trial first redeals what they depend on.
    pub fn gather(
        &self,
        gather: Gather,
        build: impl FnOnce() -> Vec<Question>,
    ) -> Flow<Vec<(Question, Answer)>> {
        self.proceed()?;
        self.write(|state| state.questions += 1);
        let forced = self.enter_trial();
        let mut questions = build();
        questions.retain(|question| !question.offers.is_empty() || question.topic == Topic::Play);
        if questions.is_empty() && gather == Gather::All {
            return Ok(Vec::new());
        }
        for question in &mut questions {
            question.decider = self.decider(question.seat);
        }
        // What a controller explores must not count against the script that asks, or a replay would differ.
        let steps = self.calls.steps.get() + limits::STEPS_PER_QUESTION * questions.len() as u64;
        let answers = match self.replayed(&questions, gather)? {
            Some(answers) => answers,
            None => self.ask_controller(&questions, gather, forced)?,
        };
        self.calls.steps.set(steps);
        self.proceed()?;
        let mut answered: Vec<(Question, Answer)> = questions.into_iter().zip(answers).collect();
        for (question, answer) in &mut answered {
            if let Answer::Take { offer, choice } = answer {
                choice
                    .cards
                    .iter_mut()
                    .for_each(|card| *card = question.offers[*offer].real(*card));
            }
        }
        Ok(answered)
    }

    fn replayed(&self, questions: &[Question], gather: Gather) -> Flow<Option<Vec<Answer>>> {
        if questions.is_empty() {
            return Ok((!self.run.steps_to_replay.borrow().is_empty()
                || self.run.trial.borrow().is_some())
            .then(Vec::new));
        }
        loop {
            let step = self.run.steps_to_replay.borrow_mut().pop_front();
            match step {
                Some(Step::Broke(script)) => {
                    self.run.broken_scripts.borrow_mut().push(script);
                    self.keep_step(Step::Broke(script));
                }
                Some(Step::Answers(answers))
                    if self.first_refusal(questions, &answers, gather).is_none() =>
                {
                    self.keep_step(Step::Answers(answers.clone()));
                    return Ok(Some(answers));
                }
                None if self.run.trial.borrow().is_none() => return Ok(None),
                _ => {
                    self.run.steps_to_replay.borrow_mut().clear();
                    // A trial that has lost the real game's track can say nothing about it.
                    return if self.run.trial.borrow().is_some() {
                        Err(self.interrupt())
                    } else {
                        Ok(None)
                    };
                }
            }
        }
    }

    fn ask_controller(
        &self,
        questions: &[Question],
        gather: Gather,
        forced: Option<(Seat, Answer)>,
    ) -> Flow<Vec<Answer>> {
        self.flush_log();
        let was_broken = self.run.broken_scripts.borrow().len();
        let forced = forced.and_then(|(seat, answer)| {
            Some((questions.iter().position(|q| q.seat == seat)?, answer))
        });
        let open = questions
            .iter()
            .enumerate()
            .filter(|(index, _)| forced.as_ref().is_none_or(|(at, _)| at != index));
        let asks: Vec<Ask> = open
            .map(|(_, question)| Ask {
                question,
                game: self,
            })
            .collect();
        let mut refusals = 0;
        let answers = loop {
            let mut answers = self.with_controller(|controller| match &asks[..] {
                [ask] if gather == Gather::All => Ok(vec![controller.answer(ask)?]),
                _ => controller.answer_together(&asks, gather),
            })?;
            if let Some((at, answer)) = forced.as_ref().filter(|(at, _)| *at <= answers.len()) {
                answers.insert(*at, answer.clone());
            }
            let taken = answers
                .iter()
                .position(|answer| gather == Gather::First && *answer != Answer::Decline);
            answers.truncate(
                taken
                    .map_or(questions.len(), |taken| taken + 1)
                    .min(questions.len()),
            );
            let Some((index, reason)) = self.first_refusal(questions, &answers, gather) else {
                break answers;
            };
            refusals += 1;
            if refusals >= limits::REFUSALS || forced.is_some() || self.is_halted() {
                break questions
                    .iter()
                    .map(|question| self.default_answer(question))
                    .collect();
            }
            self.with_controller(|controller| {
                controller.refused(
                    &Ask {
                        question: &questions[index],
                        game: self,
                    },
                    reason,
                );
                Ok(())
            })?;
        };
        if self.settings.get().keep_position && !questions.is_empty() {
            let broke: Vec<Step> = self.run.broken_scripts.borrow()[was_broken..]
                .iter()
                .copied()
                .map(Step::Broke)
                .collect();
            for step in broke.into_iter().chain([Step::Answers(answers.clone())]) {
                self.with_controller(|controller| {
                    controller.accepted(&step);
                    Ok(())
                })?;
                self.keep_step(step);
            }
        }
        Ok(answers)
    }

    fn keep_step(&self, step: Step) {
        if let Some(position) = &mut *self.run.position.borrow_mut() {
            position.steps.push(step);
        }
    }

    fn first_refusal(
        &self,
        questions: &[Question],
        answers: &[Answer],
        gather: Gather,
    ) -> Option<(usize, Text)> {
        for (index, question) in questions.iter().enumerate() {
            let Some(answer) = answers.get(index) else {
                return Some((index, text!("no answer", "没有作答")));
            };
            if let Err(reason) = self.check_answer(question, answer) {
                return Some((index, reason));
            }
            if gather == Gather::First && *answer != Answer::Decline {
                break;
            }
        }
        None
    }

    pub fn check_answer(&self, question: &Question, answer: &Answer) -> Result<(), Text> {
        let offer = |index: &usize| {
            question
                .offers
                .get(*index)
                .ok_or_else(|| text!("that is not on offer", "没有这个选项"))
        };
        let allowed = match answer {
            Answer::Take {
                offer: index,
                choice,
            } => {
                return self
                    .selecting(question.seat, question.request.as_ref(), offer(index)?)
                    .check(choice, true);
            }
            Answer::Skip(index) => question.topic == Topic::Trigger && !offer(index)?.compulsory,
            // A script that fails while it is being explored can leave a question with no other way out.
            Answer::Decline => question.optional || self.first_take(question).is_none(),
        };
        if allowed {
            Ok(())
        } else {
            Err(text!("this can't be declined", "此项不能拒绝"))
        }
    }

    pub fn default_answer(&self, question: &Question) -> Answer {
        (!question.optional)
            .then(|| self.first_take(question))
            .flatten()
            .unwrap_or(Answer::Decline)
    }

    fn first_take(&self, question: &Question) -> Option<Answer> {
        question
            .offers
            .iter()
            .enumerate()
            .find_map(|(index, offer)| {
                let choice = self
                    .selecting(question.seat, question.request.as_ref(), offer)
                    .complete(&Selection::default())?;
                Some(Answer::Take {
                    offer: index,
                    choice,
                })
            })
    }

    pub fn with_controller<T>(
        &self,
        call: impl FnOnce(&mut dyn Controller) -> Result<T, Interrupt>,
    ) -> Flow<T> {
        let controller = self.machine.controller.borrow().clone().ok_or(Halted)?;
        let result = call(&mut *controller.borrow_mut());
        result.map_err(|Interrupt| self.interrupt())
    }

    fn interrupt(&self) -> Halted {
        self.run.halted.set(true);
        Halted
    }
}
