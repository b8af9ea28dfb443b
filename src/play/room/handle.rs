//! Starting a table's thread, and talking to it. No call here waits for the game, except [`LiveTable::finish`].

use std::cell::RefCell;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::rc::Rc;
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::mpsc::{Receiver, Sender, channel};
use std::thread::JoinHandle;

use super::journal::Journal;
use super::{Hosted, Room, Viewer};
use crate::base::source::Diagnostic;
use crate::base::{Seat, THREAD_STACK, Text};
use crate::engine::content::Sources;
use crate::engine::lua::Program;
use crate::play::record::{
    Checkpoint, Header, Record, RecordFile, RecordLine, RecordState, TableSetup,
};
use crate::protocol::{ClientMessage, NewsKind};

pub struct Launch {
    pub game: &'static dyn Hosted,
    pub program: Program,
    /// Where the program came from: the record notes it, and the aid `reload` reads it.
    pub sources: Sources,
    /// Let hosts use design aids.
    pub aids: bool,
    /// Send hosts the tree of events.
    pub trace: bool,
    /// Go on showing the last view after the game, until the table is stopped.
    pub lingers: bool,
    /// Send what happens between two pauses or questions as one update, for viewers that don't pace it themselves.
    pub merges_updates: bool,
    /// How many games these seats have played before, whose questions' ids are not used again.
    pub earlier_games: u32,
    /// These two are called on the table's thread, so they must not block.
    pub on_status: Box<dyn FnMut(Status) + Send>,
    /// Gets the problems and faults that hosts are told.
    pub on_report: Box<dyn Fn(NewsKind, Diagnostic) + Send>,
}

pub enum Start {
    New(TableSetup, Option<RecordFile>),
    /// Goes on in the same file.
    Resume(Box<Record>),
}

#[derive(Clone, Debug, PartialEq)]
pub enum Status {
    /// The game has a result, and its record is complete.
    Over,
    /// A rewind has taken the result back.
    Playing,
    /// The thread is ending, with an error if the game could not go on.
    Ended(Option<Text>),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct ViewerId(u64);

pub(super) enum RoomCommand {
    Begin,
    Attach(ViewerId, Viewer),
    Detach(ViewerId),
    Deliver(ViewerId, ClientMessage),
    Reload(Program, Vec<Diagnostic>),
    People(Vec<Seat>),
    Stop,
}

/// Dropping it stops the table; the record can be resumed.
pub struct LiveTable {
    commands: Sender<RoomCommand>,
    viewers: AtomicU64,
    thread: Option<JoinHandle<Result<(), Text>>>,
}

/// Hands reloads to a table from another thread.
#[derive(Clone)]
pub struct Reloader(Sender<RoomCommand>);

impl Reloader {
    /// Takes what [`Program::load`] gave. Hosts hear of the problems, and a sound program applies when the game can
    /// take it up. False once the table has ended.
    pub fn reload(&self, program: Program, problems: Vec<Diagnostic>) -> bool {
        self.0.send(RoomCommand::Reload(program, problems)).is_ok()
    }
}

impl Launch {
    pub fn new(game: &'static dyn Hosted, program: Program, sources: Sources) -> Launch {
        let (on_status, on_report) = (Box::new(drop), Box::new(|_, _| ()));
        Launch {
            game,
            program,
            sources,
            aids: false,
            trace: false,
            lingers: false,
            merges_updates: false,
            earlier_games: 0,
            on_status,
            on_report,
        }
    }

    /// The table waits for [`LiveTable::begin`], so that viewers can be attached first.
    pub fn spawn(self, start: Start) -> Result<LiveTable, Text> {
        let (commands, inbox) = channel();
        let hash = &self.program.book.content.hash;
        let (room, checkpoint) = match start {
            Start::New(setup, file) => {
                let header =
                    Header::new(setup, hash.clone(), &self.sources.mods, &self.sources.sets);
                let journal = Journal::start(&header, file);
                (Room::new(self, header.setup, journal, inbox), None)
            }
            Start::Resume(record) => {
                let journal = Journal::resume(&record, hash)?;
                let mut room = Room::new(self, record.end.setup.clone(), journal, inbox);
                room.recall(&record)?;
                (room, record.end.checkpoint)
            }
        };
        let thread = std::thread::Builder::new()
            .name("table".into())
            .stack_size(THREAD_STACK);
        let thread = thread.spawn(move || run(room, checkpoint).0);
        let thread = thread
            .map_err(|error| text!("can't start a table: {error}", "无法创建牌桌：{error}"))?;
        Ok(LiveTable {
            commands,
            viewers: AtomicU64::new(0),
            thread: Some(thread),
        })
    }
}

/// Plays a tape's answers again on this thread, and returns the lines that a record would get.
pub(super) fn rerun(launch: Launch, tape: RecordState) -> Result<Vec<RecordLine>, Text> {
    let (commands, inbox): (_, Receiver<RoomCommand>) = channel();
    commands.send(RoomCommand::Begin).ok();
    let setup = TableSetup {
        pace_ms: 0,
        ..tape.setup.clone()
    };
    let (outcome, room) = run(
        Room::new(launch, setup, Journal::rerun(&tape), inbox),
        tape.checkpoint,
    );
    outcome.map(|()| room.borrow_mut().journal.take_lines())
}

/// A panic is a fault of the engine's, but it costs one table, whose viewers are told.
fn run(mut room: Room, checkpoint: Option<Checkpoint>) -> (Result<(), Text>, Rc<RefCell<Room>>) {
    let (game, has_begun) = (room.launch.game, room.wait_to_begin().is_ok());
    let room = Rc::new(RefCell::new(room));
    let played = catch_unwind(AssertUnwindSafe(|| {
        if has_begun {
            game.play(&room, checkpoint)
        } else {
            Ok(())
        }
    }));
    let outcome = played.unwrap_or_else(|_| Err(text!("the engine has failed", "引擎出错")));
    room.borrow_mut().close(outcome.clone().err());
    (outcome, room)
}

impl LiveTable {
    /// Sends the viewer `attached`, the view, the recent log and the open question of its seat.
    pub fn attach(&self, viewer: Viewer) -> ViewerId {
        let id = ViewerId(self.viewers.fetch_add(1, Ordering::Relaxed));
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
        self.thread
            .take()
            .and_then(|thread| thread.join().ok())
            .unwrap_or(Ok(()))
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
