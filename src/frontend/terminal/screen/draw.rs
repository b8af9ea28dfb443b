//! Draws a whole frame: it decides which parts are shown, and where.

use std::time::Instant;

use ratatui::Frame;
use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::{Layout, Rect};

use super::canvas::{Canvas, nth_row};
use super::chip::Chip;
use super::item::{Pane, ScreenAction, ScreenItem};
use super::paragraph::{Paragraph, wrap_paragraphs};
use super::seat_facts::badge_chip;
use super::seats::SeatRows;
use super::state::Screen;
use super::style::{FAINT, KEY, PLAIN, STRONG, card_style};
use crate::base::Seat;
use crate::protocol::{LobbyStage, View};

/// A smaller terminal has no room for the table, and gets a message instead.
const MIN_WIDTH: u16 = 60;
const MIN_HEIGHT: u16 = 20;

/// A row of seats takes one part in this many of the table's height, within the bounds below.
const SEAT_HEIGHT_DIVISOR: u16 = 6;
const MIN_SEAT_HEIGHT: u16 = 4;
const MAX_SEAT_HEIGHT: u16 = 8;
/// The far row has this height even with one seat, since it lists that player's skills too.
const MIN_FAR_ROW_HEIGHT: u16 = 3;

/// The log and the rules keep this many rows however large the hand is.
const MIN_MIDDLE_HEIGHT: u16 = 4;
/// The log's and the rules' shares of the width.
const LOG_WIDTH_SHARE: u16 = 4;
const RULES_WIDTH_SHARE: u16 = 3;

/// The question panel takes at least its share of the rows that the seats leave, up to a height
/// that an ordinary question fits in. That way the seats seldom move between questions.
const PANEL_HEIGHT_SHARE: u16 = 3;
const MIDDLE_HEIGHT_SHARE: u16 = 4;
const ORDINARY_PANEL_HEIGHT: u16 = 8;

/// How far the call for the next player is above the middle row, where its button is.
const HAND_OVER_CALL_OFFSET: u16 = 2;

impl Screen<'_> {
    pub(super) fn draw(&mut self, frame: &mut Frame, now: Instant) {
        let area = frame.area();
        self.is_too_small = area.width < MIN_WIDTH || area.height < MIN_HEIGHT;
        let [header, body, footer] = Layout::vertical([Length(1), Fill(1), Length(1)]).areas(area);
        let mut canvas = Canvas::new(frame.buffer_mut(), self.has_color);

        if self.is_too_small {
            self.draw_too_small(&mut canvas, area);
        } else if let Some(seat) = self.client.hand_over {
            self.draw_hand_over(&mut canvas, area, seat);
            if self.status_message.is_some() {
                self.draw_footer(&mut canvas, footer);
            }
        } else {
            self.draw_header(&mut canvas, header, now);
            self.draw_body(&mut canvas, body);
            self.draw_footer(&mut canvas, footer);
        }

        self.hit_map = canvas.hit_map;
        if let Some(cursor) = self.hit_map.cursor {
            frame.set_cursor_position(cursor);
        }
    }

    fn draw_too_small(&self, canvas: &mut Canvas, area: Rect) {
        let size = format!("{}x{}", area.width, area.height);
        let min_size = format!("{MIN_WIDTH}x{MIN_HEIGHT}");
        let message = say!(
            self,
            "The terminal is too small: {size}. \
             Make it {min_size} or more, or quit with q and use --plain.",
            "终端太小：{size}。请调整到至少 {min_size}，或按 q 退出后使用 --plain。"
        );
        let lines = wrap_paragraphs(&[Paragraph::new(message, STRONG)], area.width, 0);
        canvas.put_lines(area, &lines);
    }

    /// Covers a shared screen until the next person has it. A click anywhere takes the cover off.
    fn draw_hand_over(&self, canvas: &mut Canvas, area: Rect, seat: Seat) {
        let number = seat.index() + 1;
        let call = say!(
            self,
            "Pass the screen to player {number}",
            "请把屏幕交给 {number} 号玩家"
        );
        let label = self.lang.pick(" I am looking", " 我准备好了");
        let button = Chip::new("[Enter]", KEY).append(label, PLAIN);

        let middle_row = area.height / 2;
        let call_row = middle_row - HAND_OVER_CALL_OFFSET;
        put_centered(
            canvas,
            nth_row(area, call_row.into()),
            &Chip::new(call, STRONG),
        );
        put_centered(canvas, nth_row(area, middle_row.into()), &button);
        canvas
            .hit_map
            .add_item(area, ScreenItem::Button(ScreenAction::Ready));
    }

    fn draw_body(&self, canvas: &mut Canvas, area: Rect) {
        if let Some(page) = &self.page {
            self.draw_text_pane(canvas, area, Pane::Page, &page.paragraphs);
        } else if let Some(lobby) = &self.client.lobby
            && lobby.stage == LobbyStage::Waiting
        {
            self.draw_waiting_room(canvas, area, lobby);
        } else if let Some(view) = &self.client.view {
            self.draw_table(canvas, area, view);
        } else {
            self.draw_log(canvas, area, &[]);
        }
    }

    /// From the top: the far seats, the log beside the rules, the near seats, the question panel.
    fn draw_table(&self, canvas: &mut Canvas, area: Rect, view: &View) {
        let seats = SeatRows::of(view);
        let panel = self.question_panel(view, area);
        let far_height = seat_row_height(area, seats.far.len()).max(MIN_FAR_ROW_HEIGHT);
        let near_height = seat_row_height(area, seats.near.len());
        let rows_left = area.height - far_height - near_height;
        let heights = [
            Length(far_height),
            Fill(1),
            Length(near_height),
            Length(panel_height(panel.full_height(), rows_left)),
        ];
        let [far_area, middle, near_area, panel_area] = Layout::vertical(heights).areas(area);

        self.draw_seats(canvas, far_area, view, &seats.far);
        self.draw_middle(canvas, middle, view);
        self.draw_seats(canvas, near_area, view, &seats.near);
        self.draw_question_panel(canvas, panel_area, &panel);
    }

    fn draw_middle(&self, canvas: &mut Canvas, area: Rect, view: &View) {
        let widths = [Fill(LOG_WIDTH_SHARE), Length(1), Fill(RULES_WIDTH_SHARE)];
        let [log, divider, rules] = Layout::horizontal(widths).areas(area);

        // The log's top line shows what lies in the middle of the table.
        let mut title = Vec::new();
        for badge in &view.badges {
            title.push(badge_chip(badge, self.lang));
        }
        for card in &view.table {
            let chip = Chip::new(card.label(self.lang), card_style(card).bold());
            title.push(chip.with_rule(&card.rule));
        }
        self.draw_log(canvas, log, &title);

        canvas.fill(divider, "│", FAINT);
        canvas.put(divider, &Chip::new("┬", FAINT));
        self.draw_text_pane(canvas, rules, Pane::Rules, &self.current_rules());
    }
}

fn put_centered(canvas: &mut Canvas, row: Rect, chip: &Chip) {
    let area = row.centered_horizontally(Length(chip.width() as u16));
    canvas.put(area, chip);
}

fn seat_row_height(table_area: Rect, seat_count: usize) -> u16 {
    let height = (table_area.height / SEAT_HEIGHT_DIVISOR).clamp(MIN_SEAT_HEIGHT, MAX_SEAT_HEIGHT);
    if seat_count > 1 {
        height
    } else {
        // A seat that is alone in its row has the whole width, so it needs only half the height.
        height.div_ceil(2)
    }
}

/// `rows_left` is what the panel and the middle of the table have between them.
fn panel_height(full_height: usize, rows_left: u16) -> u16 {
    let share = rows_left * PANEL_HEIGHT_SHARE / (PANEL_HEIGHT_SHARE + MIDDLE_HEIGHT_SHARE);
    let min_height = share.min(ORDINARY_PANEL_HEIGHT);
    let max_height = rows_left - MIN_MIDDLE_HEIGHT;
    full_height.clamp(min_height.into(), max_height.into()) as u16
}
