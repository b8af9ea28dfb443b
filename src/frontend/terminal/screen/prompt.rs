//! The words of the question panel: the prompt at its top, and the answer's progress at its bottom.

use super::paragraph::Paragraph;
use super::state::Screen;
use super::style::{FAINT, NOTABLE, STRONG};
use crate::base::Seat;
use crate::protocol::{Bounds, Next, Offer, Outcome, Picking, Selection, View};

impl Screen<'_> {
    /// The open question, or else the result, or else whom the table is waiting for.
    pub(super) fn prompt(&self, view: &View) -> Paragraph {
        let lang = self.lang;
        if let Some(question) = self.client.question() {
            return Paragraph::new(question.prompt.get(lang), NOTABLE.bold());
        }
        if let Some(result) = &view.result {
            let line = format!("{}{}", self.own_result(view, result), result.line.get(lang));
            return Paragraph::new(line, NOTABLE.bold().reversed());
        }
        if self.has_ended {
            return Paragraph::new(lang.pick("The table has closed.", "牌桌已关闭。"), STRONG);
        }
        if let Some(seats) = &self.client.waiting
            && !seats.is_empty()
        {
            let names = self.seat_names(seats);
            return Paragraph::new(say!(self, "Waiting for {names}…", "等待{names}……"), FAINT);
        }
        Paragraph::blank()
    }

    /// It is empty for a spectator, in a draw, and on a screen that several people are looking at.
    fn own_result(&self, view: &View, result: &Outcome) -> &'static str {
        match view.viewer {
            None => "",
            Some(_) if result.winners.is_empty() || self.is_shared => "",
            Some(seat) if result.winners.contains(&seat) => self.lang.pick("You win! ", "你赢了！"),
            Some(_) => self.lang.pick("You lose. ", "你输了。"),
        }
    }

    fn seat_names(&self, seats: &[Seat]) -> String {
        let Some(view) = &self.client.view else {
            return String::new();
        };
        let names: Vec<&str> = seats
            .iter()
            .filter_map(|seat| view.seat(*seat))
            .map(|seat| seat.name.get(self.lang))
            .collect();
        names.join(self.lang.pick(", ", "、"))
    }

    /// What the answer still needs, and whom it is aimed at.
    pub(super) fn answer_progress(&self) -> String {
        let lang = self.lang;
        let Some(builder) = &self.client.builder else {
            return String::new();
        };
        let (Some(offer), Some(selection), Some(next)) =
            (builder.offer(), builder.selection(), builder.next())
        else {
            if self.picker.is_choosing_use() {
                return lang.pick("Use it how?", "请选择用法").into();
            }
            return String::new();
        };
        if builder.needs_option() {
            return lang.pick("Choose one", "请选择一项").into();
        }
        if offer.picking == Picking::Whole {
            // The table's note says what the set of cards is, or why it is illegal.
            return next.note.as_ref().map_or("", |note| note.get(lang)).into();
        }
        self.card_and_target_progress(offer, selection, next)
    }

    fn card_and_target_progress(
        &self,
        offer: &Offer,
        selection: &Selection,
        next: &Next,
    ) -> String {
        let mut parts = Vec::new();
        if !next.cards.is_empty() {
            let count = count_of(selection.cards.len(), next.cards.len(), offer.cards);
            parts.push(say!(self, "Cards {count}", "选牌 {count}"));
        }
        if !next.targets.is_empty() {
            let count = count_of(
                selection.targets.len(),
                next.targets.len(),
                next.target_count,
            );
            parts.push(say!(self, "Targets {count}", "选目标 {count}"));
        }
        if !selection.targets.is_empty() {
            parts.push(format!("→ {}", self.seat_names(&selection.targets)));
        }
        parts.join("  ")
    }
}

/// Such as "1/2" or "0/1-3". A range ends at the most that there are to pick.
fn count_of(picked: usize, available: usize, bounds: Bounds) -> String {
    let Bounds { min, mut max } = bounds;
    if min < max {
        max = (picked + available).clamp(min, max);
    }
    if min < max {
        format!("{picked}/{min}-{max}")
    } else {
        format!("{picked}/{max}")
    }
}
