//! What a program implements in order to play.

use super::Error;
use super::line::Line;
use crate::protocol::{ClientMessage, Event, Next, Question, Selection, ServerMessage, View};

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

/// An open question. Its legal answers are too many to list, so they are explored one pick at a time.
pub struct Ask<'a> {
    pub(super) line: &'a Line,
    pub(super) viewer: usize,
    pub(super) question: &'a Question,
    pub(super) view: &'a View,
}

impl Ask<'_> {
    /// The question, with its offers.
    pub fn question(&self) -> &Question {
        self.question
    }

    /// The table as the seat that is asked sees it.
    pub fn view(&self) -> &View {
        self.view
    }

    /// What may be added to a selection and whether it is complete, or why it is illegal so far.
    pub fn next(&self, selection: &Selection) -> Result<Next, Error> {
        let select = ClientMessage::Select {
            question: self.question.id,
            selection: selection.clone(),
        };
        match self.line.request(self.viewer, select)? {
            Some(ServerMessage::Next { next, .. }) => Ok(next),
            _ => Err(Line::broken()),
        }
    }

    /// What the seat's bot would answer.
    pub fn hint(&self) -> Answer {
        match self.line.request(
            self.viewer,
            ClientMessage::Hint {
                question: self.question.id,
            },
        ) {
            Ok(Some(ServerMessage::Hint { selection, .. })) => {
                selection.map_or(Answer::Decline, Answer::Take)
            }
            _ => Answer::Quit,
        }
    }
}
