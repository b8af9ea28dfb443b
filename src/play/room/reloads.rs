//! New content for a running table. It waits in the room until the game can take it up.

use std::sync::Arc;

use super::serving::Room;
use crate::base::source::Diagnostic;
use crate::play::session::{LoadedGame, Reloaded};
use crate::protocol::{News, NewsKind, ServerMessage};

impl Room {
    /// A save that changes nothing goes unmentioned, unless it mends the files.
    pub(super) fn reload_after_save(
        &mut self,
        content: Arc<dyn LoadedGame>,
        problems: &[Diagnostic],
    ) {
        let mentions_no_change = self.reloads.files_are_broken;
        self.offer_reload(content, problems, mentions_no_change);
    }

    pub(super) fn reload_on_request(&mut self) {
        let (content, problems) = self.launch.content.reload();
        self.offer_reload(content, &problems, true);
    }

    fn offer_reload(
        &mut self,
        content: Arc<dyn LoadedGame>,
        problems: &[Diagnostic],
        mentions_no_change: bool,
    ) {
        self.reloads.files_are_broken = problems.iter().any(Diagnostic::is_error);
        if self.reloads.files_are_broken {
            self.reject_reload(problems);
            return;
        }
        if content.hash() == self.reloads.hash_in_play {
            self.reloads.waiting = None;
            if mentions_no_change {
                let line = text!(
                    "The files hold what is already in play.",
                    "文件与当前使用的内容一致。"
                );
                self.tell_hosts(NewsKind::Unchanged, vec![line]);
            }
            return;
        }
        let waiting_hash = self.reloads.waiting.as_ref().map(|waiting| waiting.hash());
        if waiting_hash == Some(content.hash()) {
            return;
        }
        for warning in problems {
            self.report(NewsKind::Problem, warning);
        }
        self.reloads.waiting = Some(content);
        if !self.reloads.apply_at_once {
            let line = text!(
                "The edit will take effect once the current action or phase is over.",
                "修改将在当前操作或阶段结束后生效。"
            );
            self.tell_hosts(NewsKind::Note, vec![line]);
        }
    }

    pub(super) fn reject_reload(&mut self, problems: &[Diagnostic]) {
        for problem in problems {
            self.report(NewsKind::Problem, problem);
        }
        let line = text!(
            "Not reloaded: the game goes on with the last good content.",
            "未重新加载：游戏继续使用上一次无误的内容。"
        );
        self.tell_hosts(NewsKind::Note, vec![line]);
    }

    /// Only hosts get the details, which name files.
    pub(super) fn announce_reload(&mut self, reloaded: Reloaded) {
        self.reloads.hash_in_play = reloaded.hash;
        self.tell_hosts(NewsKind::Reloaded, reloaded.details);
        let news = News {
            kind: NewsKind::Reloaded,
            lines: vec![Reloaded::summary()],
            problem: None,
        };
        self.audience
            .send(|viewer| !viewer.is_host, &ServerMessage::News(news));
    }
}
