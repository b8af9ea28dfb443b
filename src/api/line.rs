//! Talking to a table's thread in step with it, so that what a controller is asked never depends on timing.

use std::cell::RefCell;
use std::collections::VecDeque;
use std::sync::mpsc::{Receiver, channel};

use super::Error;
use crate::base::Seat;
use crate::play::room::{LiveTable, Viewer, ViewerId};
use crate::protocol::{ClientMessage, Question, ServerMessage};

/// A message, with the index of the viewer that it is for.
type Post = (usize, ServerMessage);

pub(super) struct Line {
    table: LiveTable,
    viewers: Vec<ViewerId>,
    inbox: Receiver<Post>,
    /// What came while a reply was awaited.
    unread: RefCell<VecDeque<Post>>,
}

impl Line {
    /// Attaches a viewer for each seat, or for `None` a spectator, and begins the game.
    pub fn open(table: LiveTable, seats: &[Option<Seat>]) -> Line {
        let (sender, inbox) = channel();
        let attach = |(index, &seat)| {
            let sender = sender.clone();
            let outbox = Box::new(move |message| sender.send((index, message)).is_ok());
            table.attach(Viewer {
                seat,
                is_host: false,
                outbox,
            })
        };
        let viewers = seats.iter().enumerate().map(attach).collect();
        table.begin();
        Line {
            table,
            viewers,
            inbox,
            unread: RefCell::default(),
        }
    }

    /// `None` once the table has ended.
    pub fn receive(&self) -> Option<Post> {
        let unread = self.unread.borrow_mut().pop_front();
        unread.or_else(|| self.inbox.recv().ok())
    }

    /// Waits until the table has dealt with a message, and returns its `next`, `hint` or `pong`.
    pub fn request(
        &self,
        viewer: usize,
        message: ClientMessage,
    ) -> Result<Option<ServerMessage>, Error> {
        let is_answer = matches!(
            message,
            ClientMessage::Answer { .. } | ClientMessage::Decline { .. }
        );
        self.table.deliver(self.viewers[viewer], message);
        if is_answer {
            self.table
                .deliver(self.viewers[viewer], ClientMessage::Ping);
        }
        for (index, message) in &self.inbox {
            match message {
                ServerMessage::Refused(refusal) => return Err(Error::new(refusal.message)),
                ServerMessage::Next { .. } | ServerMessage::Hint { .. } | ServerMessage::Pong => {
                    return Ok(Some(message));
                }
                _ => self.unread.borrow_mut().push_back((index, message)),
            }
        }
        Ok(None)
    }

    /// Whether an earlier seat's answer has made a question needless.
    pub fn is_withdrawn(&self, viewer: usize, asked: &Question) -> bool {
        let closes = |message: &_| matches!(message, ServerMessage::Closed { question, .. } if *question == asked.id);
        self.unread
            .borrow()
            .iter()
            .any(|(index, message)| *index == viewer && closes(message))
    }

    /// Stops the table, and waits until it has let go of its record.
    pub fn close(self) -> Result<(), Error> {
        self.table.stop();
        self.table.finish().map_err(Error::new)
    }

    pub fn broken() -> Error {
        Error::new(text!("the table has ended", "牌桌已结束"))
    }
}
