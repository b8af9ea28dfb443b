//! A table in this process, played by one person or by several who share a screen.

use std::collections::VecDeque;
use std::sync::mpsc::{Receiver, RecvTimeoutError, channel};
use std::time::{Duration, Instant};

use super::{Connection, Disconnected};
use crate::base::Seat;
use crate::play::room::{LiveTable, Viewer, ViewerId};
use crate::protocol::{ClientMessage, Frame, ServerMessage, View};

pub struct Local {
    table: LiveTable,
    inbox: Receiver<(usize, ServerMessage)>,
    people: Vec<Person>,
    /// Whose messages are passed on.
    looking: usize,
    screen: SharedScreen,
}

#[derive(Clone, Copy, PartialEq)]
enum SharedScreen {
    /// It is shared, and nobody has been asked yet.
    Unclaimed,
    HandedOver,
    InUse,
}

struct Person {
    seat: Option<Seat>,
    viewer: ViewerId,
    unread: VecDeque<ServerMessage>,
    /// Whether the table has an open question for them.
    is_asked: bool,
    last_view: Option<View>,
}

impl Local {
    /// Attaches the people as hosts, or with none a spectator, and begins the game.
    pub fn new(table: LiveTable, seats: &[Seat]) -> Local {
        let (sender, inbox) = channel();
        let seats: Vec<Option<Seat>> = if seats.is_empty() {
            vec![None]
        } else {
            seats.iter().copied().map(Some).collect()
        };
        let attach = |(index, seat)| {
            let sender = sender.clone();
            let outbox = Box::new(move |message| sender.send((index, message)).is_ok());
            let viewer = table.attach(Viewer {
                seat,
                is_host: true,
                outbox,
            });
            Person {
                seat,
                viewer,
                unread: VecDeque::new(),
                is_asked: false,
                last_view: None,
            }
        };
        let people: Vec<Person> = seats.into_iter().enumerate().map(attach).collect();
        table.begin();
        let screen = if people.len() > 1 {
            SharedScreen::Unclaimed
        } else {
            SharedScreen::InUse
        };
        Local {
            table,
            inbox,
            people,
            looking: 0,
            screen,
        }
    }

    /// Files a message, or returns it if it is for whoever may be looking.
    fn sort(&mut self, index: usize, message: ServerMessage) -> Option<ServerMessage> {
        let (is_shared, person) = (self.people.len() > 1, &mut self.people[index]);
        match &message {
            ServerMessage::Attached { .. }
            | ServerMessage::News(_)
            | ServerMessage::Trace { .. }
                if is_shared =>
            {
                return (index == 0).then_some(message);
            }
            // Whoever sent the ping may have handed the screen over by now.
            ServerMessage::Pong => return Some(message),
            ServerMessage::Question(_) => person.is_asked = true,
            ServerMessage::Closed { .. } => person.is_asked = false,
            ServerMessage::Update { frame, .. } if is_shared => {
                person.last_view = Some(frame.view.clone());
                self.screen = if frame.view.result.is_some() {
                    SharedScreen::InUse
                } else {
                    self.screen
                };
            }
            ServerMessage::Ended { .. } => self.screen = SharedScreen::InUse,
            _ => {}
        }
        person.unread.push_back(message);
        None
    }

    /// Once whoever is looking has nothing left to answer, calls the next person who has.
    fn hand_over(&mut self) -> Option<ServerMessage> {
        if self.screen == SharedScreen::HandedOver
            || (self.screen == SharedScreen::InUse && self.people[self.looking].is_asked)
        {
            return None;
        }
        self.looking = self.people.iter().position(|person| person.is_asked)?;
        self.screen = SharedScreen::HandedOver;
        let person = &mut self.people[self.looking];
        if !person
            .unread
            .iter()
            .any(|message| matches!(message, ServerMessage::Update { .. }))
        {
            let frame = person.last_view.clone().map(|view| {
                Box::new(Frame {
                    events: Vec::new(),
                    view,
                })
            });
            frame.into_iter().for_each(|frame| {
                person
                    .unread
                    .push_front(ServerMessage::Update { recap: true, frame })
            });
        }
        for message in &mut person.unread {
            if let ServerMessage::Update { recap, .. } = message {
                *recap = true;
            }
        }
        person.seat.map(|seat| ServerMessage::HandOver { seat })
    }
}

impl Connection for Local {
    fn send(&mut self, message: ClientMessage) {
        match (message, self.screen) {
            (ClientMessage::Ready, SharedScreen::HandedOver) => self.screen = SharedScreen::InUse,
            (message, _) => self
                .table
                .deliver(self.people[self.looking].viewer, message),
        }
    }

    fn receive(&mut self, timeout: Duration) -> Result<Option<ServerMessage>, Disconnected> {
        let start = Instant::now();
        loop {
            let unread = (self.screen == SharedScreen::InUse)
                .then(|| self.people[self.looking].unread.pop_front());
            if let Some(message) = unread.flatten().or_else(|| self.hand_over()) {
                return Ok(Some(message));
            }
            match self
                .inbox
                .recv_timeout(timeout.saturating_sub(start.elapsed()))
            {
                Ok((index, message)) => {
                    if let Some(message) = self.sort(index, message) {
                        return Ok(Some(message));
                    }
                }
                Err(RecvTimeoutError::Timeout) => return Ok(None),
                Err(RecvTimeoutError::Disconnected) => return Err(Disconnected),
            }
        }
    }
}
