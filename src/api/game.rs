//! A game that a program plays one answer at a time.

use std::cell::RefCell;

use super::observed::Observed;
use super::runner::SessionRunner;
use super::{Answer, Ask, Error, Update};
use crate::base::Seat;
use crate::play::session::Reply;
use crate::protocol::{Outcome, View};

/// A game in progress, which [`Engine::start`](super::Engine::start) gives.
///
/// It stands at a question for one of its [`Setup`](super::Setup)'s seats, or at its end. It runs
/// only inside these methods, and stays on the thread that started it.
pub struct Game {
    runner: RefCell<SessionRunner>,
    observed: Observed,
}

impl Game {
    pub(super) fn new(mut runner: SessionRunner, seats: &[Seat]) -> Result<Game, Error> {
        let mut observed = Observed::new(seats);
        runner.run(|session| {
            observed.play_on(session);
            Ok(())
        })?;
        Ok(Game {
            runner: RefCell::new(runner),
            observed,
        })
    }

    /// The open question. `None` once the game is over or has been quit.
    pub fn ask(&self) -> Option<Ask<'_>> {
        let pending = self.observed.pending.as_ref()?;
        let view = self.view(Some(pending.seat))?;
        Some(Ask {
            runner: &self.runner,
            pending,
            view,
        })
    }

    /// Answers the open question, and plays on to the next. After an illegal answer, the question
    /// stays open and nothing has changed.
    pub fn answer(&mut self, answer: &Answer) -> Result<(), Error> {
        let Some(pending) = &self.observed.pending else {
            return Err(Error::new(text!(
                "no question is open",
                "现在没有需要回答的问题"
            )));
        };
        let at = pending.at;
        let observed = &mut self.observed;
        self.runner.get_mut().run(|session| {
            // Exploring the question may have made a script fail.
            observed.collect_problems(session);
            match answer {
                Answer::Take(selection) => session.answer(at, Reply::Take(selection))?,
                Answer::Decline => session.answer(at, Reply::Decline)?,
                Answer::Quit => {
                    observed.pending = None;
                    return Ok(());
                }
            }
            observed.play_on(session);
            Ok(())
        })
    }

    /// The table as one of the setup's seats sees it now. A setup with no seats has the view of
    /// `None`, a spectator.
    pub fn view(&self, viewer: Option<Seat>) -> Option<&View> {
        self.observed
            .views
            .iter()
            .find(|view| view.viewer == viewer)
    }

    /// What the setup's seats have seen since the last call, oldest first. Updates pile up until
    /// they are taken.
    pub fn take_updates(&mut self) -> Vec<Update> {
        std::mem::take(&mut self.observed.updates)
    }

    /// `None` until the game is over.
    pub fn outcome(&self) -> Option<&Outcome> {
        self.observed.views.first()?.result.as_ref()
    }

    /// What didn't stop the game: scripts that failed and were switched off, or a record that
    /// couldn't be written.
    pub fn problems(&self) -> &[Error] {
        &self.observed.problems
    }

    /// A separate game at the same question, in which the same answers lead to the same end. It has
    /// no record, and no updates to begin with.
    ///
    /// Its hidden cards are the real ones, so looking ahead in it is not fair play. Like a saved
    /// game, it lacks what scripts keep in variables of their own, and it fails if that matters at
    /// once.
    pub fn try_clone(&self) -> Result<Game, Error> {
        let runner = self.runner.borrow().copy()?;
        Ok(Game {
            runner: RefCell::new(runner),
            observed: self.observed.without_updates(),
        })
    }
}
