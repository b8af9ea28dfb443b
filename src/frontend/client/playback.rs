//! A record as a connection. It answers `replay` and `look_up`.

use std::collections::VecDeque;
use std::time::Duration;

use super::{Connection, Disconnected};
use crate::play::record::Replay;
use crate::protocol::{ClientMessage, Refusal, RefusalCode, Rule, ServerMessage, Viewpoint};

pub struct Playback {
    replay: Replay,
    replies: VecDeque<ServerMessage>,
}

impl Playback {
    /// Its first message is this frame.
    pub fn new(replay: Replay, viewpoint: Viewpoint, frame: usize) -> Playback {
        let mut playback = Playback {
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

    fn look_up(&self, text: &str) -> ServerMessage {
        let is_meant = |rule: &&Rule| {
            let bare = rule.id.rsplit(':').next().unwrap_or_default();
            [&rule.id, bare, &rule.name.en, &rule.name.zh]
                .iter()
                .any(|word| word.eq_ignore_ascii_case(text))
        };
        let rules: Vec<Rule> = self.replay.rules().filter(is_meant).cloned().collect();
        let unknown = text!(
            "nothing in this game is called `{text}`",
            "这局游戏中没有名为 `{text}` 的内容"
        );
        if rules.is_empty() {
            Refusal::new(RefusalCode::NotFound, unknown).into()
        } else {
            ServerMessage::Found { rules }
        }
    }
}

impl Connection for Playback {
    fn send(&mut self, message: ClientMessage) {
        self.replies.push_back(match message {
            ClientMessage::Replay {
                viewpoint,
                from,
                count,
                ..
            } => ServerMessage::Frames(Box::new(self.replay.frames(viewpoint, from, count))),
            ClientMessage::LookUp { text } => self.look_up(&text),
            ClientMessage::Ping => ServerMessage::Pong,
            _ => Refusal::new(
                RefusalCode::NotAllowed,
                text!("This is a replay.", "这是录像回放。"),
            )
            .into(),
        });
    }

    fn receive(&mut self, timeout: Duration) -> Result<Option<ServerMessage>, Disconnected> {
        if self.replies.is_empty() {
            std::thread::sleep(timeout);
        }
        Ok(self.replies.pop_front())
    }
}
