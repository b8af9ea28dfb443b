//! A record as a connection. It answers `replay` and `look_up`.

use std::collections::VecDeque;
use std::time::Duration;

use super::connection::{Connection, Disconnected};
use crate::play::record::Replay;
use crate::protocol::{ClientMessage, Refusal, RefusalCode, Rule, ServerMessage, Viewpoint};

pub struct ReplayConnection {
    replay: Replay,
    replies: VecDeque<ServerMessage>,
}

impl ReplayConnection {
    /// The connection's first message shows `frame`.
    pub fn new(replay: Replay, viewpoint: Viewpoint, frame: usize) -> ReplayConnection {
        let mut playback = ReplayConnection {
            replay,
            replies: VecDeque::new(),
        };
        playback.send(ClientMessage::Replay {
            code: None,
            viewpoint,
            from: frame,
            count: None,
        });
        playback
    }

    fn reply_to(&mut self, message: ClientMessage) -> ServerMessage {
        match message {
            ClientMessage::Replay {
                viewpoint,
                from,
                count,
                ..
            } => ServerMessage::Frames(Box::new(self.replay.frames(viewpoint, from, count))),
            ClientMessage::LookUp { text } => self.look_up(&text),
            ClientMessage::Ping => ServerMessage::Pong,
            _ => {
                let reason = text!("This is a replay.", "这是录像回放。");
                Refusal::new(RefusalCode::NotAllowed, reason).into()
            }
        }
    }

    fn look_up(&self, text: &str) -> ServerMessage {
        let matches = self.replay.rules().filter(|rule| is_called(rule, text));
        let rules: Vec<Rule> = matches.cloned().collect();
        if rules.is_empty() {
            let reason = text!(
                "nothing in this game is called `{text}`",
                "这局游戏中没有名为 `{text}` 的内容"
            );
            return Refusal::new(RefusalCode::NotFound, reason).into();
        }
        ServerMessage::Found { rules }
    }
}

/// Whether `text` is the rule's id, with or without its pack, or its name in either language.
fn is_called(rule: &Rule, text: &str) -> bool {
    let id_without_pack = rule.id.rsplit(':').next().unwrap_or_default();
    let names = [&rule.id, id_without_pack, &rule.name.en, &rule.name.zh];
    names.iter().any(|name| name.eq_ignore_ascii_case(text))
}

impl Connection for ReplayConnection {
    fn send(&mut self, message: ClientMessage) {
        let reply = self.reply_to(message);
        self.replies.push_back(reply);
    }

    fn receive(&mut self, timeout: Duration) -> Result<Option<ServerMessage>, Disconnected> {
        // Callers poll in a loop, which would spin if this returned at once.
        if self.replies.is_empty() {
            std::thread::sleep(timeout);
        }
        Ok(self.replies.pop_front())
    }
}
