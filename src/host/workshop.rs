//! What `--watch` adds to a game: reloads and aids that wait for a rest point, and positions to rewind to.

use std::sync::Arc;

use super::changes::{Change, changed_files};
use super::{Aid, News};
use crate::content::{Diagnostic, Sources, Watcher};
use crate::rules::{Game, Position, Rulebook};
use crate::script::Program;
use crate::sim::GameOptions;
use crate::table::Text;

/// Older actions can't be taken back.
const MAX_REWINDS: usize = 1_000;

pub struct Workshop {
    sources: Sources,
    options: GameOptions,
    watcher: Watcher,
    /// What the files held when they were last taken up, without definitions kept for this game.
    book: Arc<Rulebook>,
    files_are_broken: bool,
    waiting_program: Option<Program>,
    waiting_aids: Vec<Aid>,
    /// The position before each action: a person's first answer after a rest point, or an aid.
    earlier: Vec<Position>,
    acted_since_rest: bool,
}

impl Workshop {
    pub fn new(sources: Sources, options: GameOptions, watcher: Watcher, program: &Program) -> Workshop {
        Workshop {
            sources,
            options,
            watcher,
            book: program.book.clone(),
            files_are_broken: false,
            waiting_program: None,
            waiting_aids: Vec::new(),
            earlier: Vec::new(),
            acted_since_rest: false,
        }
    }

    pub(super) fn has_saved_files(&mut self) -> bool {
        self.watcher.poll()
    }

    pub(super) fn has_waiting(&self) -> bool {
        self.waiting_program.is_some() || !self.waiting_aids.is_empty()
    }

    /// Reads the files. If they are sound and changed, they wait to be applied.
    pub(super) fn load(&mut self, at_rest: bool) -> Vec<News> {
        let (program, diagnostics) = Program::load(&self.sources);
        let is_broken = diagnostics.iter().any(Diagnostic::is_error);
        let was_broken = std::mem::replace(&mut self.files_are_broken, is_broken);
        let mut news: Vec<News> = diagnostics.into_iter().map(News::Problem).collect();
        let hash = &program.book.content.hash;
        if is_broken {
            news.push(not_reloaded());
        } else if *hash == self.book.content.hash {
            self.waiting_program = None;
            return was_broken.then(unchanged).into_iter().collect();
        } else if self.waiting_program.as_ref().is_none_or(|waiting| waiting.book.content.hash != *hash) {
            self.waiting_program = Some(program);
            news.extend((!at_rest).then(|| later(text!("The edit", "修改"))));
        }
        news
    }

    /// Like [`Workshop::load`], but never silent.
    pub(super) fn load_on_request(&mut self, at_rest: bool) -> Vec<News> {
        let mut news = self.load(at_rest);
        news.extend((news.is_empty() && self.waiting_program.is_none()).then(unchanged));
        news
    }

    pub(super) fn queue(&mut self, aid: Aid, at_rest: bool) -> Vec<News> {
        self.waiting_aids.push(aid);
        (!at_rest).then(|| later(text!("That", "此命令"))).into_iter().collect()
    }

    pub(super) fn note_rest(&mut self) {
        self.acted_since_rest = false;
    }

    pub(super) fn note_action(&mut self, game: &Game) {
        if !std::mem::replace(&mut self.acted_since_rest, true) {
            game.position().into_iter().for_each(|position| self.remember(position));
        }
    }

    fn remember(&mut self, position: Position) {
        if self.earlier.len() == MAX_REWINDS {
            self.earlier.remove(0);
        }
        self.earlier.push(position);
    }

    pub(super) fn can_rewind(&self) -> bool {
        !self.earlier.is_empty()
    }

    pub(super) fn rewind(&mut self, news: &mut Vec<News>) -> Option<Position> {
        self.waiting_aids.clear();
        self.acted_since_rest = false;
        news.push(News::Note(text!("Rewound to before your last action.", "已退回到你上一次操作之前。")));
        self.earlier.pop()
    }

    /// Applies whatever is waiting.
    pub(super) fn apply(&mut self, program: &mut Program, position: &mut Position, news: &mut Vec<News>) {
        if let Some(new) = self.waiting_program.take() {
            self.reload(program, new, position, news);
        }
        for aid in std::mem::take(&mut self.waiting_aids) {
            let before = position.clone();
            let outcome = aid.apply(&program.book, &mut position.checkpoint);
            if outcome.is_ok() {
                self.remember(before);
            }
            news.push(News::Note(outcome.unwrap_or_else(|refusal| refusal)));
        }
    }

    fn reload(&mut self, program: &mut Program, new: Program, position: &mut Position, news: &mut Vec<News>) {
        let (in_play, on_disk) =
            (Change { old: &program.book, new: &new.book }, Change { old: &self.book, new: &new.book });
        let mut adapted = position.clone();
        let files = changed_files(&self.book.content, &new.book.content).join(", ");
        let mut lines = vec![text!("Reloaded {files}", "已重新加载 {files}")];
        lines.extend(in_play.adapt(&mut adapted));
        let state = &adapted.checkpoint;
        let merged = match new.keeping(program) {
            Ok(merged) => merged,
            Err(_) if !in_play.needs_old_definitions(state) => new.clone(),
            Err(problems) => {
                let why = text!(
                    "this is the old text of something deleted that the game still uses",
                    "这是已被删除、但本局仍在使用的内容的旧版本"
                );
                news.extend(problems.into_iter().map(|problem| News::Problem(problem.help(why.clone()))));
                return news.push(not_reloaded());
            }
        };
        lines.extend(on_disk.kept(state));
        lines.extend(on_disk.deferred(&self.options, state));
        self.earlier.iter_mut().for_each(|position| drop(in_play.adapt(position)));
        (self.book, *program, *position) = (new.book, merged, adapted);
        news.push(News::Reloaded(lines));
    }
}

fn not_reloaded() -> News {
    News::Note(text!(
        "Not reloaded: the game goes on with the last good content.",
        "未重新加载：游戏继续使用上一次无误的内容。"
    ))
}

fn unchanged() -> News {
    News::Note(text!("The files hold what is already in play.", "文件与当前使用的内容一致。"))
}

fn later(Text { en, zh }: Text) -> News {
    News::Note(text!(
        "{en} will take effect once the current action or phase is over.",
        "{zh}将在当前操作或阶段结束后生效。"
    ))
}
