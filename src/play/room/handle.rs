//! Talking to a table's thread. No call here waits for the game, except [`LiveTable::finish`].

use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::mpsc::Sender;
use std::thread::JoinHandle;

use super::command::RoomCommand;
use super::{Viewer, ViewerId};
use crate::base::source::Diagnostic;
use crate::base::{Seat, Text};
use crate::play::session::LoadedGame;
use crate::protocol::ClientMessage;

/// Dropping it stops the table; the record can be resumed.
pub struct LiveTable {
    commands: Sender<RoomCommand>,
    next_viewer: AtomicU64,
    thread: Option<JoinHandle<Result<(), Text>>>,
}

/// Hands reloads to a table from another thread.
#[derive(Clone)]
pub struct Reloader(Sender<RoomCommand>);

impl Reloader {
    /// Hosts hear of the problems, and content without errors applies when the game can take it up.
    /// False once the table has ended.
    pub fn reload(&self, content: Arc<dyn LoadedGame>, problems: Vec<Diagnostic>) -> bool {
        self.0.send(RoomCommand::Reload(content, problems)).is_ok()
    }
}

impl LiveTable {
    pub(super) fn new(
        commands: Sender<RoomCommand>,
        thread: JoinHandle<Result<(), Text>>,
    ) -> LiveTable {
        LiveTable {
            commands,
            next_viewer: AtomicU64::new(0),
            thread: Some(thread),
        }
    }

    /// Sends the viewer `attached`, the view, the recent log and the open question of its seat.
    pub fn attach(&self, viewer: Viewer) -> ViewerId {
        let id = ViewerId(self.next_viewer.fetch_add(1, Ordering::Relaxed));
        self.send(RoomCommand::Attach(id, viewer));
        id
    }

    /// The seat's question stays open, for whoever attaches next or until the time runs out.
    pub fn detach(&self, viewer: ViewerId) {
        self.send(RoomCommand::Detach(viewer));
    }

    pub fn begin(&self) {
        self.send(RoomCommand::Begin);
    }

    /// The table refuses messages that are not for it: those of the lobby, and `replay`.
    pub fn deliver(&self, viewer: ViewerId, message: ClientMessage) {
        self.send(RoomCommand::Deliver(viewer, message));
    }

    /// Changes which seats people play. A bot takes over any other at once.
    pub fn set_people(&self, people: Vec<Seat>) {
        self.send(RoomCommand::People(people));
    }

    pub fn reloader(&self) -> Reloader {
        Reloader(self.commands.clone())
    }

    /// Waits for the thread to end by itself, as a table of bots does.
    pub fn finish(mut self) -> Result<(), Text> {
        match self.thread.take().map(JoinHandle::join) {
            Some(Ok(outcome)) => outcome,
            _ => Ok(()),
        }
    }

    pub fn stop(&self) {
        self.send(RoomCommand::Stop);
    }

    fn send(&self, command: RoomCommand) {
        // A table that has ended has told its viewers so.
        self.commands.send(command).ok();
    }
}

impl Drop for LiveTable {
    fn drop(&mut self) {
        self.stop();
    }
}
