//! The row of buttons under the question, or under the waiting room.

use ratatui::layout::Rect;

use super::canvas::Canvas;
use super::chip::Chip;
use super::item::{ScreenAction, ScreenItem};
use super::state::Screen;
use super::style::{AVAILABLE, FAINT, STRONG};
use crate::protocol::{LobbyStage, Question};

pub struct Button<'a> {
    /// The name of its key. A key of one letter is bound by being shown here.
    pub key: &'static str,
    label: &'a str,
    pub action: ScreenAction,
}

impl<'a> Button<'a> {
    fn new(key: &'static str, label: &'a str, action: ScreenAction) -> Button<'a> {
        Button { key, label, action }
    }
}

impl Screen<'_> {
    pub(super) fn buttons(&self) -> Vec<Button<'_>> {
        if let Some(question) = self.client.question() {
            self.question_buttons(question)
        } else if self.client.replay.is_some() {
            self.replay_buttons()
        } else if self.owns_table_at(LobbyStage::Waiting) {
            self.waiting_room_buttons()
        } else if self.is_over() {
            self.game_over_buttons()
        } else if self.client.lobby.is_none() {
            let label = self.lang.pick("Skip ahead", "快进");
            vec![Button::new("Space", label, ScreenAction::SkipPauses)]
        } else {
            Vec::new()
        }
    }

    fn owns_table_at(&self, stage: LobbyStage) -> bool {
        self.client.is_owner() && self.client.lobby_stage() == Some(stage)
    }

    fn question_buttons<'q>(&self, question: &'q Question) -> Vec<Button<'q>> {
        let lang = self.lang;
        let confirm = lang.pick("OK", "确定");
        let mut buttons = vec![Button::new("Enter", confirm, ScreenAction::Confirm)];
        if let Some(decline) = &question.decline {
            buttons.push(Button::new("n", decline.get(lang), ScreenAction::Decline));
        }
        if self.picker.can_undo() {
            let back = lang.pick("Back", "返回");
            buttons.push(Button::new("Esc", back, ScreenAction::Back));
        }
        buttons
    }

    fn replay_buttons(&self) -> Vec<Button<'static>> {
        let lang = self.lang;
        let previous_turn = lang.pick("Last turn", "上回合");
        let next_turn = lang.pick("Next turn", "下回合");
        let play_or_pause = match self.next_replay_step {
            Some(_) => lang.pick("Pause", "暂停"),
            None => lang.pick("Play", "播放"),
        };
        vec![
            Button::new("←", lang.pick("Back", "上一步"), ScreenAction::Step(-1)),
            Button::new("→", lang.pick("Next", "下一步"), ScreenAction::Step(1)),
            Button::new("↑", previous_turn, ScreenAction::PreviousTurn),
            Button::new("↓", next_turn, ScreenAction::NextTurn),
            Button::new("Space", play_or_pause, ScreenAction::ToggleAutoPlay),
        ]
    }

    fn waiting_room_buttons(&self) -> Vec<Button<'static>> {
        let fill = self.lang.pick("Fill with bots", "用电脑补满");
        let start = self.lang.pick("Start", "开始");
        vec![
            Button::new("b", fill, ScreenAction::FillBots),
            Button::new("s", start, ScreenAction::Start),
        ]
    }

    fn game_over_buttons(&self) -> Vec<Button<'static>> {
        let mut buttons = Vec::new();
        if self.owns_table_at(LobbyStage::Over) {
            let play_again = self.lang.pick("Play again", "再来一局");
            buttons.push(Button::new("s", play_again, ScreenAction::Start));
        }
        let quit = self.lang.pick("Quit", "退出");
        buttons.push(Button::new("q", quit, ScreenAction::Quit));
        buttons
    }

    /// Returns the rest of the row.
    pub(super) fn draw_buttons(&self, canvas: &mut Canvas, area: Rect) -> Rect {
        let buttons = self.buttons();
        let chips: Vec<Chip> = buttons
            .iter()
            .map(|button| self.button_chip(button))
            .collect();
        canvas.hit_map.add_to_focus_order(&chips);
        canvas.put_row(area, &chips)
    }

    fn button_chip(&self, button: &Button) -> Chip {
        let Button { key, label, action } = *button;
        let item = ScreenItem::Button(action);
        let mark = self.focus_mark(&item);
        let is_enabled = action != ScreenAction::Confirm || self.is_answer_complete();
        let chip = if is_enabled {
            mark.append(format!("[{key}]"), AVAILABLE)
                .append(label, STRONG)
        } else {
            mark.append(format!(" {key} {label}"), FAINT)
        };
        chip.with_item(item)
    }
}
