//! A served table before its game: its code, its options, who is there, and the chat.

use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::{Layout, Rect};

use super::canvas::Canvas;
use super::chip::Chip;
use super::paragraph::{Paragraph, wrap_paragraphs};
use super::state::Screen;
use super::style::{FAINT, NOTABLE, PLAIN, STRONG};
use crate::base::Seat;
use crate::frontend::terminal::settings::settings_line;
use crate::protocol::{Lobby, Occupant};

/// With ten seats, more would leave no room for the chat on the smallest screen.
const MAX_SETTINGS_ROWS: usize = 2;

impl Screen<'_> {
    pub(super) fn draw_waiting_room(&self, canvas: &mut Canvas, area: Rect, lobby: &Lobby) {
        let lines = self.lobby_lines(lobby, area.width);
        let heights = [Length(lines.len() as u16), Fill(1), Length(1)];
        let [top, log, bottom] = Layout::vertical(heights).areas(area);
        canvas.put_lines(top, &lines);
        self.draw_log(canvas, log, &[]);
        if self.buttons().is_empty() {
            let message = self
                .lang
                .pick("Waiting for the game to start…", "等待房主开始游戏……");
            canvas.put(bottom, &Chip::new(message, FAINT));
        } else {
            self.draw_buttons(canvas, bottom);
        }
    }

    fn lobby_lines(&self, lobby: &Lobby, width: u16) -> Vec<Chip> {
        let code = &lobby.code;
        let invitation = say!(
            self,
            "Friends join with the code {code}",
            "朋友可凭桌号 {code} 加入"
        );
        let mut lines = vec![Chip::new(invitation, NOTABLE.bold())];

        let settings = Paragraph::new(settings_line(self.client, self.lang), FAINT);
        let settings_rows = wrap_paragraphs(&[settings], width, 0);
        lines.extend(settings_rows.into_iter().take(MAX_SETTINGS_ROWS));

        for index in 0..lobby.seats.len() {
            lines.push(self.chair_line(lobby, index));
        }
        if !lobby.spectators.is_empty() {
            let title = Chip::new(self.lang.pick("Watching: ", "旁观："), FAINT);
            lines.push(title.append(lobby.spectators.join(", "), PLAIN));
        }
        lines
    }

    fn chair_line(&self, lobby: &Lobby, index: usize) -> Chip {
        let lang = self.lang;
        let chair = &lobby.seats[index];
        let number = Chip::new(format!("{:>3}  ", index + 1), PLAIN);
        let line = match chair.occupant {
            Occupant::Nobody => number.append(lang.pick("free", "空位"), FAINT),
            Occupant::Bot => number.append(lang.pick("bot", "电脑"), PLAIN),
            Occupant::Person => number.append(chair.name.as_deref().unwrap_or("?"), STRONG),
        };

        let mut notes = String::new();
        if self.client.seat.map(Seat::index) == Some(index) {
            notes += lang.pick(" (you)", "（你）");
        }
        if lobby.owner.map(Seat::index) == Some(index) {
            notes += lang.pick(" (starts the game)", "（房主）");
        }
        if chair.occupant == Occupant::Person && !chair.connected {
            notes += lang.pick(" (offline)", "（掉线）");
        }
        line.append(notes, FAINT)
    }
}
