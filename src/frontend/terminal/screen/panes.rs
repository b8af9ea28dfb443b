//! Draws the panes of text that scroll: the log, the rules, and a page that covers the table.

use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::{Layout, Rect};

use super::canvas::Canvas;
use super::chip::Chip;
use super::item::{Pane, SCROLL_STEP, ScreenAction, ScreenItem};
use super::paragraph::{Paragraph, wrap_paragraphs};
use super::state::Screen;
use super::style::{FAINT, KEY, PLAIN};

/// An event's rows after its first are indented by this, so that events can be told apart.
const LOG_INDENT: usize = 2;

/// How many of a pane's rows are scrolled out of sight.
#[derive(Clone, Copy)]
pub struct HiddenRows {
    above: usize,
    below: usize,
}

impl HiddenRows {
    /// `offset` counts from the top.
    pub fn at_offset(offset: usize, row_count: usize, height: u16) -> HiddenRows {
        HiddenRows {
            above: offset,
            below: row_count.saturating_sub(offset + usize::from(height)),
        }
    }
}

impl Screen<'_> {
    /// `title` is shown in the pane's top line.
    pub(super) fn draw_log(&self, canvas: &mut Canvas, area: Rect, title: &[Chip]) {
        let [top, body] = Layout::vertical([Length(1), Fill(1)]).areas(area);
        let height = usize::from(body.height);
        // One row more than is shown tells whether the log can scroll further up.
        let wanted = self.scroll.get(Pane::Log).saturating_add(height + 1);
        let lines = self.last_log_lines(wanted, body.width);

        let below = self.scroll.clamp(Pane::Log, lines.len(), body.height);
        let above = lines.len().saturating_sub(below + height);
        canvas.put_lines(body, &lines[above..]);
        canvas.hit_map.add_pane(area, Pane::Log);

        let before_arrows = self.draw_arrows(canvas, top, Pane::Log, HiddenRows { above, below });
        let after_title = canvas.put_row(before_arrows, title);
        canvas.fill(after_title, "─", FAINT);
    }

    /// At least `count` rows from the end of the log, if it has them, with the oldest first. The
    /// log may be long, so no more events are wrapped than that takes.
    fn last_log_lines(&self, count: usize, width: u16) -> Vec<Chip> {
        let mut lines = Vec::new();
        for event in self.client.log.iter().rev() {
            if lines.len() >= count {
                break;
            }
            let event_lines = wrap_paragraphs(&[self.log_paragraph(event)], width, LOG_INDENT);
            lines.extend(event_lines.into_iter().rev());
        }
        lines.reverse();
        lines
    }

    pub(super) fn draw_text_pane(
        &self,
        canvas: &mut Canvas,
        area: Rect,
        pane: Pane,
        paragraphs: &[Paragraph],
    ) {
        let [mut top, body] = Layout::vertical([Length(1), Fill(1)]).areas(area);
        let lines = wrap_paragraphs(paragraphs, body.width, 0);
        let offset = self.scroll.clamp(pane, lines.len(), body.height);
        canvas.put_lines(body, &lines[offset..]);
        canvas.hit_map.add_pane(area, pane);

        if pane == Pane::Page {
            let close = Chip::new("[Esc]", KEY)
                .append(self.lang.pick("Close ", "关闭 "), PLAIN)
                .with_item(ScreenItem::Button(ScreenAction::ClosePage));
            top = canvas.put(top, &close);
        }
        let hidden = HiddenRows::at_offset(offset, lines.len(), body.height);
        let before_arrows = self.draw_arrows(canvas, top, pane, hidden);
        canvas.fill(before_arrows, "─", FAINT);
    }

    /// Shows at the end of a row which ways a pane can scroll, and returns the rest of the row.
    pub(super) fn draw_arrows(
        &self,
        canvas: &mut Canvas,
        row: Rect,
        pane: Pane,
        hidden: HiddenRows,
    ) -> Rect {
        let mut rest = row;
        if hidden.below > 0 {
            let label = self.lang.pick(" ▾more", " ▾更多");
            rest = canvas.put_right(rest, &arrow_chip(label, pane, SCROLL_STEP));
        }
        if hidden.above > 0 {
            rest = canvas.put_right(rest, &arrow_chip(" ▴ ", pane, -SCROLL_STEP));
        }
        rest
    }
}

fn arrow_chip(label: &str, pane: Pane, rows: isize) -> Chip {
    let action = ScreenAction::Scroll(pane, rows);
    Chip::new(label, KEY).with_item(ScreenItem::Button(action))
}
