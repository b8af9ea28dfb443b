//! New content for a running table. It waits in the room until the game comes to a point where it can take it up.

use super::Room;
use super::audience::RuleTexts;
use crate::base::source::Diagnostic;
use crate::base::{THREAD_STACK, Text};
use crate::engine::content::Sources;
use crate::engine::lua::Program;
use crate::play::record::RecordLine;
use crate::play::watcher::Watcher;
use crate::protocol::{News, NewsKind, ServerMessage};

#[derive(Default)]
pub(super) struct Reloads {
    waiting: Option<Program>,
    files_are_broken: bool,
}

impl Room {
    pub fn has_reload(&self) -> bool {
        self.reloads.waiting.is_some() && !self.journal.is_catching_up()
    }

    /// Follow it with [`Room::adopt`] and a checkpoint, or with [`Room::reject_reload`].
    pub fn take_reload(&mut self) -> Option<Program> {
        self.has_reload()
            .then(|| self.reloads.waiting.take())
            .flatten()
    }

    /// `in_play` is `loaded`, or that with old definitions that the game still needs. The lines, which only hosts are
    /// told, say what it means for this game.
    pub fn adopt(&mut self, loaded: &Program, in_play: Program, lines: Vec<Text>) {
        self.journal.hash.clone_from(&loaded.book.content.hash);
        self.audience
            .change_library(RuleTexts::new(self.launch.game, in_play.clone()));
        self.launch.program = in_play;
        self.recorded_rules.clear();
        let brief = text!("The mods have been reloaded.", "扩展已重新加载。");
        self.journal.write(RecordLine::Note(brief.clone()));
        for (is_host, lines) in [(true, lines), (false, vec![brief])] {
            let news = ServerMessage::News(News {
                kind: NewsKind::Reloaded,
                lines,
                problem: None,
            });
            self.audience
                .send(|viewer| viewer.is_host == is_host, &news);
        }
    }

    pub fn reject_reload(&mut self, problems: &[Diagnostic]) {
        problems
            .iter()
            .for_each(|problem| self.report(NewsKind::Problem, problem));
        self.tell_hosts(text!(
            "Not reloaded: the game goes on with the last good content.",
            "未重新加载：游戏继续使用上一次无误的内容。"
        ));
    }

    /// Says that something has to wait for a rest point.
    pub fn tell_deferred(&mut self, Text { en, zh }: Text) {
        self.tell_hosts(text!(
            "{en} will take effect once the current action or phase is over.",
            "{zh}将在当前操作或阶段结束后生效。"
        ));
    }

    pub(super) fn offer_reload(
        &mut self,
        program: Program,
        problems: &[Diagnostic],
        was_asked_for: bool,
    ) {
        let is_broken = problems.iter().any(Diagnostic::is_error);
        let was_broken = std::mem::replace(&mut self.reloads.files_are_broken, is_broken);
        let hash = &program.book.content.hash;
        if is_broken {
            self.reject_reload(problems);
        } else if *hash == self.journal.hash {
            self.reloads.waiting = None;
            if was_broken || was_asked_for {
                let lines = vec![text!(
                    "The files hold what is already in play.",
                    "文件与当前使用的内容一致。"
                )];
                self.send_hosts(&ServerMessage::News(News {
                    kind: NewsKind::Unchanged,
                    lines,
                    problem: None,
                }));
            }
        } else if self
            .reloads
            .waiting
            .as_ref()
            .is_none_or(|waiting| waiting.book.content.hash != *hash)
        {
            problems
                .iter()
                .for_each(|problem| self.report(NewsKind::Problem, problem));
            self.reloads.waiting = Some(program);
            if !self.is_at_rest {
                self.tell_deferred(text!("The edit", "修改"));
            }
        }
    }
}

/// Loads the sources on a thread of its own after each save, and hands over what came of it, until that returns false.
pub fn watch(
    mut watcher: Watcher,
    sources: Sources,
    mut hand_over: impl FnMut(Program, Vec<Diagnostic>) -> bool + Send + 'static,
) -> std::io::Result<()> {
    let watch = move || {
        loop {
            watcher.wait();
            let (program, problems) = Program::load(&sources);
            if !hand_over(program, problems) {
                return;
            }
        }
    };
    std::thread::Builder::new()
        .name("watcher".into())
        .stack_size(THREAD_STACK)
        .spawn(watch)
        .map(drop)
}
