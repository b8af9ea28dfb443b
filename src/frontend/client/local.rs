//! A table in this process, played by one person or by several who share a screen.

use std::collections::VecDeque;
use std::sync::mpsc::{Receiver, RecvTimeoutError, Sender, channel};
use std::time::{Duration, Instant};

use super::connection::{Connection, Disconnected};
use crate::base::Seat;
use crate::play::room::{LiveTable, Viewer, ViewerId};
use crate::protocol::{ClientMessage, Frame, ServerMessage, View};

/// Each person is a viewer of the table with a queue of messages. Only the queue of the person at
/// the screen is passed on, so nobody sees another's cards.
pub struct LocalConnection {
    table: LiveTable,
    inbox: Receiver<AddressedMessage>,
    people: Vec<Person>,
    /// The index of the person at the screen.
    active_person: usize,
    screen: SharedScreen,
}

struct AddressedMessage {
    /// An index into [`LocalConnection::people`].
    person: usize,
    message: ServerMessage,
}

#[derive(Clone, Copy, PartialEq)]
enum SharedScreen {
    /// Several people share the screen, and none has been asked anything yet.
    Unclaimed,
    /// The next person has been called, and has yet to send `ready`.
    HandedOver,
    InUse,
}

struct Person {
    /// A spectator has none.
    seat: Option<Seat>,
    viewer: ViewerId,
    unread: VecDeque<ServerMessage>,
    /// Whether the table has an open question for them.
    is_asked: bool,
    /// It is kept only on a shared screen.
    last_view: Option<View>,
}

impl Person {
    fn attach(
        table: &LiveTable,
        seat: Option<Seat>,
        index: usize,
        sender: Sender<AddressedMessage>,
    ) -> Person {
        let outbox = Box::new(move |message| {
            let addressed = AddressedMessage {
                person: index,
                message,
            };
            sender.send(addressed).is_ok()
        });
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
    }

    /// Marks the updates that they missed as a recap. A client forgets its view when the screen is
    /// handed over, so if they missed none, their last view is sent again.
    fn prepare_recap(&mut self) {
        let mut has_update = false;
        for message in &mut self.unread {
            if let ServerMessage::Update { recap, .. } = message {
                *recap = true;
                has_update = true;
            }
        }
        if !has_update && let Some(view) = &self.last_view {
            let frame = Box::new(Frame {
                events: Vec::new(),
                view: view.clone(),
            });
            let update = ServerMessage::Update { recap: true, frame };
            self.unread.push_front(update);
        }
    }
}

impl LocalConnection {
    /// Attaches a person to each seat as a host, and begins the game. With no seats it attaches one
    /// spectator.
    pub fn new(table: LiveTable, seats: &[Seat]) -> LocalConnection {
        let (sender, inbox) = channel();
        let mut people = Vec::new();
        for (index, seat) in seats.iter().enumerate() {
            people.push(Person::attach(&table, Some(*seat), index, sender.clone()));
        }
        if people.is_empty() {
            people.push(Person::attach(&table, None, 0, sender));
        }
        table.begin();

        let screen = if people.len() > 1 {
            SharedScreen::Unclaimed
        } else {
            SharedScreen::InUse
        };
        LocalConnection {
            table,
            inbox,
            people,
            active_person: 0,
            screen,
        }
    }

    /// Queues a message for its person, or returns it if it is for whoever is at the screen.
    fn route(&mut self, index: usize, message: ServerMessage) -> Option<ServerMessage> {
        let is_shared = self.people.len() > 1;
        let person = &mut self.people[index];
        match &message {
            // Everybody gets a copy of these, and one copy is enough.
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
                if frame.view.result.is_some() {
                    self.screen = SharedScreen::InUse;
                }
            }
            ServerMessage::Ended { .. } => self.screen = SharedScreen::InUse,
            _ => {}
        }
        person.unread.push_back(message);
        None
    }

    /// The next queued message for the person at the screen.
    fn next_unread(&mut self) -> Option<ServerMessage> {
        if self.screen != SharedScreen::InUse {
            return None;
        }
        self.people[self.active_person].unread.pop_front()
    }

    /// Once the person at the screen has nothing left to answer, calls the next one who has.
    fn hand_over(&mut self) -> Option<ServerMessage> {
        let is_screen_free = match self.screen {
            SharedScreen::Unclaimed => true,
            SharedScreen::HandedOver => false,
            SharedScreen::InUse => !self.people[self.active_person].is_asked,
        };
        if !is_screen_free {
            return None;
        }
        self.active_person = self.people.iter().position(|person| person.is_asked)?;
        self.screen = SharedScreen::HandedOver;
        let person = &mut self.people[self.active_person];
        person.prepare_recap();
        person.seat.map(|seat| ServerMessage::HandOver { seat })
    }
}

impl Connection for LocalConnection {
    fn send(&mut self, message: ClientMessage) {
        if message == ClientMessage::Ready && self.screen == SharedScreen::HandedOver {
            self.screen = SharedScreen::InUse;
            return;
        }
        let viewer = self.people[self.active_person].viewer;
        self.table.deliver(viewer, message);
    }

    fn receive(&mut self, timeout: Duration) -> Result<Option<ServerMessage>, Disconnected> {
        let start = Instant::now();
        loop {
            if let Some(message) = self.next_unread() {
                return Ok(Some(message));
            }
            if let Some(message) = self.hand_over() {
                return Ok(Some(message));
            }
            let time_left = timeout.saturating_sub(start.elapsed());
            let addressed = match self.inbox.recv_timeout(time_left) {
                Ok(addressed) => addressed,
                Err(RecvTimeoutError::Timeout) => return Ok(None),
                Err(RecvTimeoutError::Disconnected) => return Err(Disconnected),
            };
            if let Some(message) = self.route(addressed.person, addressed.message) {
                return Ok(Some(message));
            }
        }
    }
}
