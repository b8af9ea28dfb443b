//! What `--watch` adds to a game: reloads and aids that wait for a rest point, and positions to rewind to.

use std::sync::Arc;

use super::aids::Adjustment;
use super::changes::{ContentChange, changed_files};
use crate::base::source::Diagnostic;
use crate::engine::lua::Program;
use crate::engine::options::GameOptions;
use crate::engine::rules::{Game, Position, Rulebook};
use crate::play::record::CheckpointCause;
use crate::play::room::{Room, Stopped};
use crate::protocol::Aid;

/// Older actions can't be taken back.
const MAX_REWINDS: usize = 1_000;

pub(super) struct WatchSession {
    options: GameOptions,
    /// What the files held when they were last taken up, without definitions kept for this game.
    book: Arc<Rulebook>,
    waiting_aids: Vec<Adjustment>,
    /// The position before each action: a person's first answer after a rest point, or an aid.
    earlier: Vec<Position>,
    acted_since_rest: bool,
    /// Why the game has been interrupted.
    stop: Option<CheckpointCause>,
}

impl WatchSession {
    pub fn new(options: GameOptions, program: &Program) -> WatchSession {
        let (book, waiting_aids, earlier) = (program.book.clone(), Vec::new(), Vec::new());
        WatchSession {
            options,
            book,
            waiting_aids,
            earlier,
            acted_since_rest: false,
            stop: None,
        }
    }

    /// Takes aids, and stops the game for a rewind or, at a rest point, for whatever is waiting.
    pub fn attend(&mut self, room: &mut Room, at_rest: bool) -> Result<(), Stopped> {
        for (own_seat, aid) in room.take_aids() {
            match aid {
                Aid::Rewind if !self.earlier.is_empty() => {
                    self.stop = Some(CheckpointCause::Rewind)
                }
                Aid::Rewind => room.tell_hosts(text!(
                    "There is nothing to take back.",
                    "没有可以撤回的操作。"
                )),
                aid => match Adjustment::read(&aid, own_seat, &room.program().book) {
                    Ok(aid) => {
                        self.waiting_aids.push(aid);
                        if !at_rest {
                            room.tell_deferred(text!("That", "此命令"));
                        }
                    }
                    Err(Diagnostic { message, help, .. }) => {
                        room.tell_hosts_lines([vec![message], help].concat())
                    }
                },
            }
        }
        if at_rest && self.stop.is_none() {
            self.stop = room
                .has_reload()
                .then_some(CheckpointCause::Reload)
                .or(self.waiting_aids.first().map(|_| CheckpointCause::Aid));
        }
        if self.stop.is_some() {
            Err(Stopped)
        } else {
            Ok(())
        }
    }

    pub fn note_rest(&mut self) {
        self.acted_since_rest = false;
    }

    pub fn note_action(&mut self, game: &Game) {
        if !std::mem::replace(&mut self.acted_since_rest, true) {
            game.position()
                .into_iter()
                .for_each(|position| self.remember(position));
        }
    }

    fn remember(&mut self, position: Position) {
        if self.earlier.len() == MAX_REWINDS {
            self.earlier.remove(0);
        }
        self.earlier.push(position);
    }

    /// The position to go on from, if any. A game that is over may still be rewound.
    pub fn after_stop(
        &mut self,
        room: &mut Room,
        game: &Game,
    ) -> Option<(CheckpointCause, Position)> {
        while self.stop.is_none() && room.has_aids() {
            room.wait_for_aids().ok()?;
            self.attend(room, false).ok();
        }
        let cause = self.stop.take()?;
        let mut position = if cause == CheckpointCause::Rewind {
            self.rewind(room)?
        } else {
            game.position()?
        };
        if let Some(new) = room.take_reload() {
            self.reload(room, new, &mut position);
        }
        for aid in std::mem::take(&mut self.waiting_aids) {
            let before = position.clone();
            match aid.apply(&room.program().book, &mut position.checkpoint) {
                Ok(done) => {
                    self.remember(before);
                    room.announce(done);
                }
                Err(refusal) => room.tell_hosts(refusal),
            }
        }
        Some((cause, position))
    }

    fn rewind(&mut self, room: &mut Room) -> Option<Position> {
        self.waiting_aids.clear();
        self.acted_since_rest = false;
        room.announce(text!(
            "Rewound to before the last action.",
            "已退回到上一次操作之前。"
        ));
        self.earlier.pop()
    }

    fn reload(&mut self, room: &mut Room, new: Program, position: &mut Position) {
        let program = room.program().clone();
        let (in_play, on_disk) = (
            ContentChange {
                old: &program.book,
                new: &new.book,
            },
            ContentChange {
                old: &self.book,
                new: &new.book,
            },
        );
        let mut adapted = position.clone();
        let files = changed_files(&self.book.content, &new.book.content).join(", ");
        let mut lines = vec![text!("Reloaded {files}", "已重新加载 {files}")];
        lines.extend(in_play.adapt(&mut adapted));
        let state = &adapted.checkpoint;
        let merged = match new.keeping(&program) {
            Ok(merged) => merged,
            Err(_) if !in_play.needs_old_definitions(state) => new.clone(),
            Err(problems) => {
                let why = text!(
                    "this is the old text of something deleted that the game still uses",
                    "这是已被删除、但本局仍在使用的内容的旧版本"
                );
                return room.reject_reload(&Vec::from_iter(
                    problems.into_iter().map(|it| it.help(why.clone())),
                ));
            }
        };
        lines.extend(on_disk.kept(state));
        lines.extend(on_disk.deferred(&self.options, state));
        self.earlier
            .iter_mut()
            .for_each(|position| drop(in_play.adapt(position)));
        room.adopt(&new, merged, lines);
        (self.book, *position) = (new.book, adapted);
    }
}
