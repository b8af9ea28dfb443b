//! A served table before its game: its code, its options, who is there, and the chat.

use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::{Layout, Rect};

use super::Screen;
use super::canvas::{Canvas, Chip, FAINT, NOTABLE, PLAIN, STRONG};
use super::reading::wrapped;
use crate::base::Seat;
use crate::frontend::terminal::settings::settings_line;
use crate::protocol::{Lobby, Occupant};

/// With ten seats, more would leave no room for the chat on the smallest screen.
const SETTINGS_ROWS: usize = 2;

impl Screen<'_> {
    pub(super) fn draw_waiting_room(&self, canvas: &mut Canvas, area: Rect, lobby: &Lobby) {
        let lang = self.lang;
        let invitation = text!(
            "Friends join with the code {}",
            "朋友可凭桌号 {} 加入",
            lobby.code
        );
        let mut lines = vec![Chip::new(invitation.get(lang), NOTABLE.bold())];
        let settings = wrapped(&[(settings_line(self.client, lang), FAINT)], area.width, 0);
        lines.extend(settings.into_iter().take(SETTINGS_ROWS));
        for (index, chair) in lobby.seats.iter().enumerate() {
            let (name, style) = match chair.occupant {
                Occupant::Nobody => (lang.pick("free", "空位"), FAINT),
                Occupant::Bot => (lang.pick("bot", "电脑"), PLAIN),
                Occupant::Person => (chair.name.as_deref().unwrap_or("?"), STRONG),
            };
            let is = |seat: Option<Seat>| seat.is_some_and(|seat| seat.index() == index);
            let notes = [
                (is(self.client.seat), lang.pick(" (you)", "（你）")),
                (is(lobby.owner), lang.pick(" (starts the game)", "（房主）")),
                (
                    chair.occupant == Occupant::Person && !chair.connected,
                    lang.pick(" (offline)", "（掉线）"),
                ),
            ];
            let notes: String = notes
                .into_iter()
                .filter_map(|(applies, note)| applies.then_some(note))
                .collect();
            lines.push(
                Chip::new(format!("{:>3}  ", index + 1), PLAIN)
                    .and(name, style)
                    .and(notes, FAINT),
            );
        }
        if !lobby.spectators.is_empty() {
            lines.push(
                Chip::new(lang.pick("Watching: ", "旁观："), FAINT)
                    .and(lobby.spectators.join(", "), PLAIN),
            );
        }
        let [seats, log, buttons] =
            Layout::vertical([Length(lines.len() as u16), Fill(1), Length(1)]).areas(area);
        canvas.put_lines(seats, &lines);
        self.draw_log(canvas, log, &[]);
        if self.buttons().is_empty() {
            canvas.put(
                buttons,
                &Chip::new(
                    lang.pick("Waiting for the game to start…", "等待房主开始游戏……"),
                    FAINT,
                ),
            );
        }
        self.draw_buttons(canvas, buttons);
    }
}
