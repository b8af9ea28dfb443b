//! The top line: the state of the game on the left, and the clock or a replay's position on the
//! right.

use std::time::Instant;

use ratatui::layout::Rect;

use super::canvas::Canvas;
use super::chip::{Chip, first_row};
use super::state::Screen;
use super::style::{FAINT, KEY, NOTABLE, PLAIN, RED, STRONG};
use crate::protocol::{Frames, View, Viewpoint};

/// The clock turns red when this little time is left.
const URGENT_SECONDS: u64 = 5;

impl Screen<'_> {
    pub(super) fn draw_header(&self, canvas: &mut Canvas, area: Rect, now: Instant) {
        let mut rest = area;
        if let Some(seconds) = self.seconds_left(now) {
            rest = canvas.put_right(rest, &self.clock_chip(seconds));
        }
        if let Some(replay) = &self.client.replay {
            rest = canvas.put_right(rest, &self.replay_position_chip(replay));
        }

        let mut facts = Vec::new();
        if let Some(lobby) = &self.client.lobby {
            facts.push(Chip::new(&lobby.code, KEY));
        }
        if let Some(view) = &self.client.view {
            facts.extend(self.game_chips(view));
        }
        let separated = facts
            .into_iter()
            .map(|chip| chip.append(" │", FAINT))
            .collect();
        canvas.put_row(rest, &first_row(separated, rest.width.into()));
    }

    /// It stands out when the time is the player's own.
    fn clock_chip(&self, seconds: u64) -> Chip {
        let mut style = if seconds <= URGENT_SECONDS {
            RED
        } else {
            PLAIN
        };
        if self.has_question() {
            style = style.bold().reversed();
        }
        Chip::new(say!(self, " {seconds} s ", " {seconds} 秒 "), style)
    }

    fn replay_position_chip(&self, replay: &Frames) -> Chip {
        let viewpoint = match replay.viewpoint {
            Viewpoint::Seat(seat) => say!(self, "seat {}", "{} 号位视角", seat.index() + 1),
            Viewpoint::Spectator => say!(self, "spectator", "旁观视角"),
            Viewpoint::Open => say!(self, "all cards", "明牌视角"),
        };
        let label = format!(" {viewpoint} {}/{} ", replay.from + 1, replay.total);
        Chip::new(label, STRONG.reversed())
    }

    /// The mode, the round, whose turn it is, and the sizes of the piles.
    fn game_chips(&self, view: &View) -> Vec<Chip> {
        let lang = self.lang;
        let mode = Chip::new(view.mode.name.get(lang), STRONG).with_rule(&view.mode.rule);
        let mut chips = vec![mode];
        if view.viewer.is_none() && self.client.replay.is_none() {
            chips.push(Chip::new(lang.pick("watching", "旁观中"), NOTABLE));
        }
        if let Some(round) = &view.round_label {
            chips.push(Chip::new(round.get(lang), PLAIN));
        }
        if let Some(current) = view.current.and_then(|seat| view.seat(seat)) {
            let phase = view.phase.as_ref().map_or("", |phase| phase.name.get(lang));
            let label = format!("{} {phase}", current.name.get(lang));
            chips.push(Chip::new(label, STRONG));
        }
        for pile in &view.piles {
            let label = format!("{} {}", pile.name.get(lang), pile.count);
            chips.push(Chip::new(label, PLAIN));
        }
        chips
    }
}
