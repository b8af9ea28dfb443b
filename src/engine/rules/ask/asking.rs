//! Putting questions to the controller, and checking every answer.

use crate::base::{Seat, Text};
use crate::engine::rules::{
    Answer, Ask, Controller, Flow, Game, Gather, Halted, Interrupt, KeptAnswer, Offer, Question,
    ScriptId, Selection, Topic, limits,
};

/// The answer that a trial tries, which the controller isn't asked for.
struct ForcedAnswer {
    /// Which of the questions it is for.
    index: usize,
    answer: Answer,
}

/// An illegal or missing answer.
pub(super) struct RefusedAnswer {
    index: usize,
    reason: Text,
}

impl Gather {
    /// Where the first to act wins, drops the answers after theirs.
    pub fn drop_needless(self, answers: &mut Vec<Answer>) {
        if self == Gather::First
            && let Some(winner) = answers.iter().position(|answer| *answer != Answer::Decline)
        {
            answers.truncate(winner + 1);
        }
    }
}

impl<'a> Ask<'a> {
    /// For a controller that has put a question aside. The game must still be waiting for its
    /// answer.
    pub fn new(game: &'a Game, question: &'a Question) -> Ask<'a> {
        Ask { question, game }
    }

    /// The script that the question's `cause` names. Its handler is waiting for the answer.
    pub fn asker(&self) -> Option<ScriptId> {
        self.question.cause?;
        Some(self.game.handler_context()?.script)
    }

    /// What a kept answer means here, if it is legal.
    pub fn recall(&self, kept: &KeptAnswer) -> Option<Answer> {
        let answer = kept.resolve(&self.game.book, &self.game.state(), self.question)?;
        self.game.check_answer(self.question, &answer).ok()?;
        Some(answer)
    }
}

impl Game {
    /// An optional question from whatever is running.
    pub fn question(&self, seat: Seat, topic: Topic, offers: Vec<Offer>) -> Question {
        Question {
            seat,
            decider: seat,
            topic,
            offers,
            optional: true,
            default: None,
            cause: self.cause(),
            prompt: None,
            event: self.run.event_stack.borrow().last().copied(),
            timing: None,
            request: None,
        }
    }

    /// A question with no offers is declined without being asked, and is not returned.
    pub fn ask(&self, question: Question) -> Flow<(Option<Question>, Answer)> {
        let seat = question.seat;
        let mut answered = self.gather(Gather::All, || vec![question])?;
        let Some((question, answer)) = answered.pop() else {
            self.pass_over(seat);
            return Ok((None, Answer::Decline));
        };
        Ok((Some(question), answer))
    }

    pub fn reports_passes(&self) -> bool {
        self.settings.get().report_passes && self.is_logging()
    }

    /// Tells the controller that a seat would have been asked here if it held other cards, so that
    /// a table can hide the difference. It changes no state.
    pub fn pass_over(&self, seat: Seat) {
        if !self.reports_passes() || !self.is_alive(seat) {
            return;
        }
        // Views run scripts, which must not count against the one that is running.
        let steps = self.calls.steps.get();
        self.flush_log();
        let decider = self.decider(seat);
        if let Some(controller) = self.machine.controller.borrow().clone() {
            controller.borrow_mut().passed_over(self, decider);
        }
        self.calls.steps.set(steps);
    }

    /// Asks several seats at once. The questions are built late, because a trial first redeals what
    /// they depend on.
    pub fn gather(
        &self,
        gather: Gather,
        build: impl FnOnce() -> Vec<Question>,
    ) -> Flow<Vec<(Question, Answer)>> {
        self.proceed()?;
        self.write(|state| state.questions += 1);
        let tried = self.enter_trial();
        let mut questions = build();
        questions.retain(|question| !question.offers.is_empty() || question.topic == Topic::Play);
        if questions.is_empty() && gather == Gather::All {
            return Ok(Vec::new());
        }
        for question in &mut questions {
            question.decider = self.decider(question.seat);
            if tried.is_some() {
                self.reshuffle_shared_hand(question);
            }
        }

        // What a controller explores must not count against the script that asks, or a replay
        // would differ.
        let steps = self.calls.steps.get() + limits::STEPS_PER_QUESTION * questions.len() as u64;
        let mut answers = match self.replay_answers(&questions, gather)? {
            Some(answers) => answers,
            None => self.ask_controller(&questions, gather, tried)?,
        };
        self.calls.steps.set(steps);
        self.proceed()?;

        for (question, answer) in questions.iter().zip(&mut answers) {
            replace_stand_ins(question, answer);
        }
        Ok(questions.into_iter().zip(answers).collect())
    }

    /// `tried` is the seat and answer of a trial that begins here.
    fn ask_controller(
        &self,
        questions: &[Question],
        gather: Gather,
        tried: Option<(Seat, Answer)>,
    ) -> Flow<Vec<Answer>> {
        self.flush_log();
        let broken_before = self.run.broken_scripts.borrow().len();
        let forced = tried.and_then(|(seat, answer)| {
            let index = questions
                .iter()
                .position(|question| question.seat == seat)?;
            Some(ForcedAnswer { index, answer })
        });
        let answers = self.ask_until_legal(questions, gather, forced.as_ref())?;
        if self.settings.get().keep_position && !questions.is_empty() {
            self.keep_answers(questions, &answers, broken_before)?;
        }
        Ok(answers)
    }

    /// After too many illegal answers, the engine gives its own.
    fn ask_until_legal(
        &self,
        questions: &[Question],
        gather: Gather,
        forced: Option<&ForcedAnswer>,
    ) -> Flow<Vec<Answer>> {
        let mut refusals = 0;
        loop {
            let answers = self.ask_once(questions, gather, forced)?;
            let Some(refused) = self.first_refusal(questions, &answers, gather) else {
                return Ok(answers);
            };
            refusals += 1;
            if refusals >= limits::REFUSALS || forced.is_some() || self.is_halted() {
                let defaults = questions
                    .iter()
                    .map(|question| self.default_answer(question));
                return Ok(defaults.collect());
            }
            self.with_controller(|controller| {
                controller.refused(&Ask::new(self, &questions[refused.index]), refused.reason);
                Ok(())
            })?;
        }
    }

    fn ask_once(
        &self,
        questions: &[Question],
        gather: Gather,
        forced: Option<&ForcedAnswer>,
    ) -> Flow<Vec<Answer>> {
        let mut asks: Vec<Ask> = questions
            .iter()
            .map(|question| Ask::new(self, question))
            .collect();
        if let Some(forced) = forced {
            asks.remove(forced.index);
        }
        let mut answers = self.with_controller(|controller| match &asks[..] {
            [ask] if gather == Gather::All => Ok(vec![controller.answer(ask)?]),
            _ => controller.answer_together(&asks, gather),
        })?;
        if let Some(forced) = forced
            && forced.index <= answers.len()
        {
            answers.insert(forced.index, forced.answer.clone());
        }
        answers.truncate(questions.len());
        gather.drop_needless(&mut answers);
        Ok(answers)
    }

    pub(super) fn first_refusal(
        &self,
        questions: &[Question],
        answers: &[Answer],
        gather: Gather,
    ) -> Option<RefusedAnswer> {
        for (index, question) in questions.iter().enumerate() {
            let Some(answer) = answers.get(index) else {
                let reason = text!("no answer", "没有作答");
                return Some(RefusedAnswer { index, reason });
            };
            if let Err(reason) = self.check_answer(question, answer) {
                return Some(RefusedAnswer { index, reason });
            }
            if gather == Gather::First && *answer != Answer::Decline {
                break;
            }
        }
        None
    }

    pub fn check_answer(&self, question: &Question, answer: &Answer) -> Result<(), Text> {
        let may_decline = match answer {
            Answer::Take { offer, selection } => {
                let offer = offer_at(question, *offer)?;
                let search = self.selection_search(question.seat, question.request.as_ref(), offer);
                return search.check(selection, true);
            }
            Answer::Skip(offer) => {
                question.topic == Topic::Trigger && !offer_at(question, *offer)?.compulsory
            }
            // A script that fails while it is being explored can leave a question with no other
            // way out.
            Answer::Decline => question.optional || self.first_legal_take(question).is_none(),
        };
        if may_decline {
            Ok(())
        } else {
            Err(text!("this can't be declined", "此项不能拒绝"))
        }
    }

    /// Declines if that is allowed, and else gives the first legal answer.
    pub fn default_answer(&self, question: &Question) -> Answer {
        if question.optional {
            return Answer::Decline;
        }
        self.first_legal_take(question).unwrap_or(Answer::Decline)
    }

    fn first_legal_take(&self, question: &Question) -> Option<Answer> {
        for (index, offer) in question.offers.iter().enumerate() {
            let search = self.selection_search(question.seat, question.request.as_ref(), offer);
            if let Some(selection) = search.complete(&Selection::default()) {
                return Some(Answer::Take {
                    offer: index,
                    selection,
                });
            }
        }
        None
    }

    /// Halts the game if the controller interrupts it.
    pub fn with_controller<T>(
        &self,
        call: impl FnOnce(&mut dyn Controller) -> Result<T, Interrupt>,
    ) -> Flow<T> {
        let controller = self.machine.controller.borrow().clone().ok_or(Halted)?;
        let result = call(&mut *controller.borrow_mut());
        result.map_err(|Interrupt| self.interrupt())
    }

    pub(super) fn interrupt(&self) -> Halted {
        self.run.halted.set(true);
        Halted
    }
}

fn offer_at(question: &Question, index: usize) -> Result<&Offer, Text> {
    question
        .offers
        .get(index)
        .ok_or_else(|| text!("that is not on offer", "没有这个选项"))
}

/// Turns the cards of a blind pick into the real ones.
fn replace_stand_ins(question: &Question, answer: &mut Answer) {
    if let Answer::Take { offer, selection } = answer {
        for card in &mut selection.cards {
            *card = question.offers[*offer].real_card(*card);
        }
    }
}
