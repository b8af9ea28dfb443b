//! What `--watch` adds to a game: aids that wait for a rest point, reloads, and positions to rewind
//! to.

use std::collections::VecDeque;
use std::rc::Rc;
use std::sync::Arc;

use super::aids::Adjustment;
use super::changes::{ContentChange, changed_files};
use super::note_aids::show_notes;
use crate::base::source::Diagnostic;
use crate::base::{Seat, Text};
use crate::engine::lua::Program;
use crate::engine::options::GameOptions;
use crate::engine::rules::{Game, Position, Rulebook};
use crate::play::games::hosted::GameWithContent;
use crate::play::record::CheckpointCause;
use crate::play::session::{LoadedGame, Progress, Reloaded};
use crate::protocol::Aid;

/// Older actions can't be taken back.
const MAX_REWINDS: usize = 1_000;

#[derive(Clone)]
pub(super) struct WatchSession {
    options: GameOptions,
    /// What the files held when they were last taken up, without definitions kept for this game.
    book_on_disk: Arc<Rulebook>,
    waiting_aids: Vec<Adjustment>,
    wants_rewind: bool,
    /// The position before each action: a person's first answer after a rest point, or an aid.
    earlier: VecDeque<Rc<Position>>,
    has_acted_since_rest: bool,
}

/// Where a game goes on after its changes, and what to say about them.
pub(super) struct ChangedGame {
    pub cause: CheckpointCause,
    pub position: Position,
    pub reports: Vec<Progress>,
}

impl WatchSession {
    pub fn new(options: GameOptions, program: &Program) -> WatchSession {
        WatchSession {
            options,
            book_on_disk: program.book.clone(),
            waiting_aids: Vec::new(),
            wants_rewind: false,
            earlier: VecDeque::new(),
            has_acted_since_rest: false,
        }
    }

    /// Returns any lines to tell the hosts.
    pub fn queue_aid(
        &mut self,
        aid: &Aid,
        own_seat: Option<Seat>,
        game: &Game,
        is_at_rest: bool,
    ) -> Vec<Text> {
        let book = &game.book;
        if let Aid::Notes { seat } = aid {
            return show_notes(book, &game.state(), *seat);
        }
        if matches!(aid, Aid::Rewind) {
            if self.earlier.is_empty() {
                return vec![text!(
                    "There is nothing to take back.",
                    "没有可以撤回的操作。"
                )];
            }
            self.wants_rewind = true;
            return Vec::new();
        }
        match Adjustment::read(aid, own_seat, book) {
            Ok(adjustment) => self.waiting_aids.push(adjustment),
            Err(problem) => return [vec![problem.message], problem.help].concat(),
        }
        if is_at_rest {
            return Vec::new();
        }
        vec![text!(
            "That will take effect once the current action or phase is over.",
            "此命令将在当前操作或阶段结束后生效。"
        )]
    }

    /// A rewind needn't wait for a rest point.
    pub fn has_aid_due(&self, is_at_rest: bool) -> bool {
        self.wants_rewind || (is_at_rest && !self.waiting_aids.is_empty())
    }

    pub fn note_rest_point(&mut self) {
        self.has_acted_since_rest = false;
    }

    /// Call it when a person has answered, before the game goes on.
    pub fn note_action(&mut self, game: &Game) {
        if self.has_acted_since_rest {
            return;
        }
        self.has_acted_since_rest = true;
        if let Some(position) = game.position() {
            self.remember(position);
        }
    }

    fn remember(&mut self, position: Position) {
        if self.earlier.len() == MAX_REWINDS {
            self.earlier.pop_front();
        }
        self.earlier.push_back(Rc::new(position));
    }

    /// Rewinds, then takes up a reload into `content`, and then applies the other aids.
    pub fn apply_changes(
        &mut self,
        now: Position,
        content: &mut GameWithContent,
        reload: Option<&dyn LoadedGame>,
    ) -> Result<ChangedGame, Text> {
        let cause = if reload.is_some() {
            CheckpointCause::Reload
        } else {
            CheckpointCause::Aid
        };
        let mut changed = ChangedGame {
            cause,
            position: now,
            reports: Vec::new(),
        };
        if self.wants_rewind {
            self.rewind(&mut changed);
        }
        if let Some(reload) = reload {
            let new = GameWithContent::program_of(reload)?;
            let report = match self.reload(content, new, &mut changed.position) {
                Ok(reloaded) => Progress::Reloaded(reloaded),
                Err(problems) => Progress::ReloadRejected(problems),
            };
            changed.reports.push(report);
        }
        for aid in std::mem::take(&mut self.waiting_aids) {
            let before = changed.position.clone();
            match aid.apply(&content.program.book, &mut changed.position.checkpoint) {
                Ok(done) => {
                    self.remember(before);
                    changed.reports.push(Progress::Announcement(done));
                }
                Err(refusal) => changed.reports.push(Progress::HostNote(refusal)),
            }
        }
        Ok(changed)
    }

    fn rewind(&mut self, changed: &mut ChangedGame) {
        self.wants_rewind = false;
        self.waiting_aids.clear();
        self.has_acted_since_rest = false;
        if let Some(earlier) = self.earlier.pop_back() {
            changed.cause = CheckpointCause::Rewind;
            changed.position = Rc::unwrap_or_clone(earlier);
            let note = text!(
                "Rewound to before the last action.",
                "已退回到上一次操作之前。"
            );
            changed.reports.push(Progress::Announcement(note));
        }
    }

    /// An error changes nothing.
    fn reload(
        &mut self,
        content: &mut GameWithContent,
        new: Program,
        position: &mut Position,
    ) -> Result<Reloaded, Vec<Diagnostic>> {
        let old = content.program.clone();
        let in_play = ContentChange {
            old: &old.book,
            new: &new.book,
        };
        let on_disk = ContentChange {
            old: &self.book_on_disk,
            new: &new.book,
        };
        let mut adapted = position.clone();
        let files = changed_files(&self.book_on_disk.content, &new.book.content).join(", ");
        let mut details = vec![text!("Reloaded {files}", "已重新加载 {files}")];
        details.extend(in_play.adapt(&mut adapted));
        let state = &adapted.checkpoint;
        content.program = match new.keeping_deleted_from(&old) {
            Ok(merged) => merged,
            Err(_) if !in_play.needs_old_definitions(state) => new.clone(),
            Err(problems) => return Err(problems.into_iter().map(blame_old_text).collect()),
        };
        details.extend(on_disk.kept(state));
        details.extend(on_disk.deferred(&self.options, state));
        for earlier in &mut self.earlier {
            in_play.adapt(Rc::make_mut(earlier));
        }
        *position = adapted;
        self.book_on_disk = new.book.clone();
        Ok(Reloaded {
            hash: new.book.content.hash.clone(),
            in_play: Arc::new(content.clone()),
            details,
        })
    }
}

fn blame_old_text(problem: Diagnostic) -> Diagnostic {
    problem.help(text!(
        "this is the old text of something deleted that the game still uses",
        "这是已被删除、但本局仍在使用的内容的旧版本"
    ))
}
