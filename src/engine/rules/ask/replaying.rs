//! Keeping the answers since the last rest point, and giving those of a loaded position again.

use crate::engine::rules::{Answer, Flow, Game, Gather, KeptAnswer, Question, Step};

impl Game {
    /// The answers that the loaded position holds for these questions. `None` once it has no more
    /// that fit, so that the controller is asked.
    pub(super) fn replay_answers(
        &self,
        questions: &[Question],
        gather: Gather,
    ) -> Flow<Option<Vec<Answer>>> {
        let is_before_trial = self.run.trial.borrow().is_some();
        if questions.is_empty() {
            // No step is kept for a window in which nobody is asked.
            let is_replaying = is_before_trial || !self.run.steps_to_replay.borrow().is_empty();
            return Ok(is_replaying.then(Vec::new));
        }
        if let Some(kept) = self.next_kept_answers()
            && let Some(answers) = self.resolve_answers(questions, &kept, gather)
        {
            self.keep_step(Step::Answers(kept));
            return Ok(Some(answers));
        }
        self.run.steps_to_replay.borrow_mut().clear();
        if is_before_trial {
            // A trial that has lost the real game's track can say nothing about it.
            return Err(self.interrupt());
        }
        Ok(None)
    }

    /// Turns off the scripts that had failed before these answers.
    fn next_kept_answers(&self) -> Option<Vec<KeptAnswer>> {
        loop {
            let step = self.run.steps_to_replay.borrow_mut().pop_front()?;
            match step {
                Step::Answers(kept) => return Some(kept),
                Step::Broke(script) => {
                    self.run.broken_scripts.borrow_mut().push(script);
                    self.keep_step(step);
                }
            }
        }
    }

    /// `None` unless they are all legal.
    fn resolve_answers(
        &self,
        questions: &[Question],
        kept: &[KeptAnswer],
        gather: Gather,
    ) -> Option<Vec<Answer>> {
        let mut answers = Vec::with_capacity(kept.len());
        for (question, kept) in questions.iter().zip(kept) {
            let answer = kept.resolve(&self.book, &self.state(), question)?;
            answers.push(answer);
        }
        gather.drop_needless(&mut answers);
        match self.first_refusal(questions, &answers, gather) {
            None => Some(answers),
            Some(_) => None,
        }
    }

    /// Adds a controller's answers to the position. `broken_before` is how many scripts had failed
    /// when it was asked.
    pub(super) fn keep_answers(
        &self,
        questions: &[Question],
        answers: &[Answer],
        broken_before: usize,
    ) -> Flow {
        let mut steps = Vec::new();
        for script in &self.run.broken_scripts.borrow()[broken_before..] {
            steps.push(Step::Broke(*script));
        }
        let mut kept = Vec::with_capacity(answers.len());
        for (question, answer) in questions.iter().zip(answers) {
            kept.push(KeptAnswer::new(&self.book, &self.state(), question, answer));
        }
        steps.push(Step::Answers(kept));
        for step in steps {
            self.with_controller(|controller| {
                controller.accepted(&step);
                Ok(())
            })?;
            self.keep_step(step);
        }
        Ok(())
    }

    fn keep_step(&self, step: Step) {
        if let Some(position) = &mut *self.run.position.borrow_mut() {
            position.steps.push(step);
        }
    }
}
