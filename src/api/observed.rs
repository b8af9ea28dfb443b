//! Plays a session from one of a program's questions to the next, and collects what its seats see.

use std::cell::OnceCell;
use std::rc::Rc;

use super::Error;
use crate::base::{MAX_SEATS, Seat};
use crate::play::session::{Feed, Progress, Session};
use crate::protocol::{
    Event, EventWithSecrets, Question, QuestionId, Selection, View, ViewWithSecrets, Viewpoint,
};

/// What one seat, or a spectator, has seen happen.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Update {
    pub events: Vec<Event>,
    /// The table after the events. Its `viewer` says whose update this is.
    pub view: View,
}

/// The question that waits for the program's answer.
#[derive(Clone)]
pub(super) struct PendingQuestion {
    /// Its index in the session's open ask.
    pub at: usize,
    /// The seat that answers.
    pub seat: Seat,
    pub question: Question,
    /// A bot thinks once, so that how often it is asked doesn't change the game.
    pub hint: OnceCell<Result<Option<Selection>, Error>>,
}

/// All that a program knows of a game.
pub(super) struct Observed {
    /// One for each of its seats, or one for a spectator.
    feeds: Vec<Feed>,
    /// The latest of each feed.
    pub views: Vec<View>,
    pub updates: Vec<Update>,
    pub problems: Vec<Error>,
    pub pending: Option<PendingQuestion>,
    /// Each seat has ids of its own, since a common count would tell when others are asked.
    last_ids: [QuestionId; MAX_SEATS],
}

impl Observed {
    pub fn new(seats: &[Seat]) -> Observed {
        let mut viewpoints: Vec<_> = seats.iter().copied().map(Viewpoint::Seat).collect();
        if viewpoints.is_empty() {
            viewpoints.push(Viewpoint::Spectator);
        }
        let empty_view = |viewpoint: &Viewpoint| View {
            viewer: viewpoint.seat(),
            ..View::default()
        };
        Observed {
            views: viewpoints.iter().map(empty_view).collect(),
            feeds: viewpoints.into_iter().map(Feed::new).collect(),
            updates: Vec::new(),
            problems: Vec::new(),
            pending: None,
            last_ids: [0; MAX_SEATS],
        }
    }

    pub fn without_updates(&self) -> Observed {
        Observed {
            feeds: self.feeds.clone(),
            views: self.views.clone(),
            updates: Vec::new(),
            problems: self.problems.clone(),
            pending: self.pending.clone(),
            last_ids: self.last_ids,
        }
    }

    /// Lets bots answer until one of the program's seats has to, or the game is over.
    pub fn play_on(&mut self, session: &mut Session) {
        self.pending = None;
        loop {
            while let Some(at) = session.next_bot() {
                session.answer_by_bot(at);
            }
            if let Some(&at) = session.ask().missing().first() {
                self.open_question(session, at);
                break;
            }
            let has_ask = self.advance_to_ask(session);
            if !has_ask {
                break;
            }
        }
        self.collect_problems(session);
    }

    /// A seat that is passed over counts as asked. False if the game ends first. What happens on
    /// the way becomes one update.
    fn advance_to_ask(&mut self, session: &mut Session) -> bool {
        let mut unseen = Vec::new();
        let mut last_view = None;
        let has_ask = loop {
            match session.advance() {
                Progress::Frame { events, view } => {
                    unseen.extend(events);
                    last_view = Some(view);
                }
                Progress::Asking { .. } | Progress::PassedOver(_) => break true,
                Progress::Over => break false,
                _ => {}
            }
        };
        if let Some(view) = last_view {
            self.add_updates(&unseen, &view);
        }
        has_ask
    }

    fn add_updates(&mut self, events: &[EventWithSecrets], view: &Rc<ViewWithSecrets>) {
        for (feed, latest) in self.feeds.iter_mut().zip(&mut self.views) {
            if let Some(frame) = feed.frame(events, view) {
                latest.clone_from(&frame.view);
                self.updates.push(Update {
                    events: frame.events,
                    view: frame.view,
                });
            }
        }
    }

    fn open_question(&mut self, session: &mut Session, at: usize) {
        let seat = session.ask().seats[at];
        self.last_ids[seat.index()] += 1;
        let question = Question {
            id: self.last_ids[seat.index()],
            ..session.question(at)
        };
        self.pending = Some(PendingQuestion {
            at,
            seat,
            question,
            hint: OnceCell::new(),
        });
    }

    pub fn collect_problems(&mut self, session: &mut Session) {
        if let Some(failure) = session.take_record_failure() {
            self.problems.push(Error::of(&[failure]));
        }
        for fault in session.take_faults() {
            self.problems.push(Error::of(&[fault]));
        }
    }
}
