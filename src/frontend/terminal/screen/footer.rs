//! The bottom line: what is being typed, or else a status message, or else the keys.

use ratatui::layout::Rect;

use super::canvas::Canvas;
use super::chip::{Chip, first_row};
use super::item::ScreenAction::{
    ClosePage, Hint, OpenHelp, OpenLog, OpenRules, OpenTable, Quit, Rewind, StartTyping, ViewFrom,
};
use super::item::TypingPurpose::{Answer, Chat, Command, LookUp};
use super::item::{ScreenAction, ScreenItem};
use super::state::Screen;
use super::style::{FAINT, KEY, NOTABLE};
use crate::protocol::Viewpoint::{Open, Spectator};

impl Screen<'_> {
    pub(super) fn draw_footer(&self, canvas: &mut Canvas, area: Rect) {
        if let Some(line) = &self.input_line {
            line.draw(canvas, area, self.lang);
        } else if let Some(message) = &self.status_message {
            canvas.put(area, &Chip::new(message, NOTABLE.reversed()));
        } else {
            let keys = match self.page {
                Some(_) => self.page_keys(),
                None => self.table_keys(),
            };
            canvas.put_row(area, &first_row(keys, area.width.into()));
        }
    }

    fn page_keys(&self) -> Vec<Chip> {
        let lang = self.lang;
        let close = if self.has_question() {
            lang.pick("close: a question is waiting", "关闭：有问题等你回答")
        } else {
            lang.pick("close", "关闭")
        };
        vec![
            clickable("Esc", close, ClosePage),
            key_chip("↑↓ PgUp PgDn", lang.pick("scroll", "滚动")),
        ]
    }

    /// The most needed come first, since the line may not hold them all.
    fn table_keys(&self) -> Vec<Chip> {
        let lang = self.lang;
        let has_view = self.client.view.is_some();
        let mut keys = vec![
            clickable("?", lang.pick("help", "帮助"), OpenHelp),
            clickable("q", lang.pick("quit", "退出"), Quit),
        ];
        if self.has_question() {
            keys.push(key_chip("a-z", lang.pick("pick", "选择")));
        }
        if has_view && !self.question_takes_text() {
            keys.push(key_chip("1-0", lang.pick("seat", "座位")));
        }
        if self.client.replay.is_some() {
            keys.extend([
                clickable("o", lang.pick("all cards", "明牌"), ViewFrom(Open)),
                clickable("s", lang.pick("spectator", "旁观"), ViewFrom(Spectator)),
            ]);
        }
        if self.question_takes_text() {
            keys.push(clickable(
                "0-9 =",
                lang.pick("type", "输入"),
                StartTyping(Answer),
            ));
        }
        if self.client.lobby.is_some() {
            keys.push(clickable("C", lang.pick("chat", "聊天"), StartTyping(Chat)));
        }
        if self.client.aids {
            keys.extend([
                clickable(":", lang.pick("aids", "辅助"), StartTyping(Command)),
                clickable("R", lang.pick("rewind", "退回"), Rewind),
            ]);
        }
        if self.has_question() {
            keys.push(clickable("H", lang.pick("hint", "提示"), Hint));
        }
        if has_view {
            keys.push(clickable("I", lang.pick("rules", "规则"), OpenRules));
        }
        keys.push(clickable("L", lang.pick("log", "日志"), OpenLog));
        if has_view {
            keys.extend([
                clickable("T", lang.pick("table", "局势"), OpenTable),
                clickable("/", lang.pick("look up", "查询"), StartTyping(LookUp)),
            ]);
        }
        keys
    }
}

fn key_chip(key: &str, meaning: &str) -> Chip {
    Chip::new(key, KEY).append(format!(" {meaning} "), FAINT)
}

/// A key's chip, on which a click does what the key does.
fn clickable(key: &str, meaning: &str, action: ScreenAction) -> Chip {
    key_chip(key, meaning).with_item(ScreenItem::Button(action))
}
