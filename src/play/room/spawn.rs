//! A table's thread, from its start to its end.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::mpsc::channel;

use super::audience::Recap;
use super::game_loop::GameLoop;
use super::serving::Room;
use super::{Launch, LiveTable};
use crate::base::{THREAD_STACK, Text};
use crate::play::session::{GameFeatures, Opening, Session, Start};

impl Launch {
    /// The table waits for [`LiveTable::begin`], so that viewers can be attached first.
    pub fn spawn(self, start: Start) -> Result<LiveTable, Text> {
        let recap = match &start {
            Start::New(..) => Recap::default(),
            Start::Resume(record) => Recap::of(record)?,
        };
        let opening = start.open(self.content.as_ref())?;
        let (commands, inbox) = channel();
        let builder = std::thread::Builder::new()
            .name("table".into())
            .stack_size(THREAD_STACK);
        match builder.spawn(move || run(Room::new(self, recap, inbox), opening)) {
            Ok(thread) => Ok(LiveTable::new(commands, thread)),
            Err(error) => Err(text!(
                "can't start a table: {error}",
                "无法创建牌桌：{error}"
            )),
        }
    }
}

/// A panic is a fault of the engine's, but it costs only one table, whose viewers are told.
fn run(mut room: Room, opening: Opening) -> Result<(), Text> {
    let played = catch_unwind(AssertUnwindSafe(|| play(&mut room, opening)));
    let outcome = played.unwrap_or_else(|_| Err(text!("the engine has failed", "引擎出错")));
    room.close(outcome.clone().err());
    outcome
}

/// The record is closed when this returns, since whoever plays again or replays may want it at
/// once.
fn play(room: &mut Room, opening: Opening) -> Result<(), Text> {
    if room.wait_to_begin().is_err() {
        return Ok(());
    }
    let features = GameFeatures {
        aids: room.launch.aids,
        trace: room.launch.trace,
        hides_passes: true,
        has_one_screen: room.launch.has_one_screen,
    };
    let session = Session::start(room.audience.rule_texts.clone(), opening, features)?;
    GameLoop::new(room, session).run()
}
