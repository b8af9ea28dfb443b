//! What a program implements in order to play.

use std::cell::RefCell;

use super::Error;
use super::observed::PendingQuestion;
use super::runner::SessionRunner;
use crate::protocol::{Event, Next, Question, Selection, View};

/// Answers for the seats that a [`Setup`](super::Setup) gives it.
pub trait Controller {
    /// An illegal answer ends the game with an error.
    fn answer(&mut self, ask: &Ask) -> Answer;

    /// What has happened as `view.viewer` saw it, and the table after that.
    fn observe(&mut self, events: &[Event], view: &View) {
        let _ = (events, view);
    }
}

/// What a controller says to a question.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Answer {
    /// Takes an offer, with a complete selection.
    Take(Selection),
    /// Legal if the question has a [`decline`](Question::decline).
    Decline,
    /// Leaves the game unfinished.
    Quit,
}

/// An open question. Its legal answers are too many to list, so they are explored one pick at a
/// time.
pub struct Ask<'a> {
    pub(super) runner: &'a RefCell<SessionRunner>,
    pub(super) pending: &'a PendingQuestion,
    pub(super) view: &'a View,
}

impl Ask<'_> {
    /// The question, with its offers.
    pub fn question(&self) -> &Question {
        &self.pending.question
    }

    /// The table as the seat that is asked sees it.
    pub fn view(&self) -> &View {
        self.view
    }

    /// What may be added to a selection and whether it is complete, or why it is illegal so far.
    pub fn next(&self, selection: &Selection) -> Result<Next, Error> {
        let mut runner = self.runner.borrow_mut();
        runner.run(|session| session.next(self.pending.at, selection))
    }

    /// What the seat's bot would answer.
    pub fn hint(&self) -> Answer {
        let hint = self.pending.hint.get_or_init(|| {
            let mut runner = self.runner.borrow_mut();
            runner.run(|session| Ok(session.hint(self.pending.at)))
        });
        match hint {
            Ok(Some(selection)) => Answer::Take(selection.clone()),
            Ok(None) => Answer::Decline,
            Err(_) => Answer::Quit,
        }
    }
}
