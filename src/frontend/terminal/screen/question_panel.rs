//! The panel under the seats: the prompt, what can be picked, the player's own cards, and the
//! buttons.

use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::{Layout, Rect};

use super::canvas::{Canvas, nth_row};
use super::chip::{Chip, ChipRow, flow, grid};
use super::fit::{common_prefix, wrap};
use super::item::Pane;
use super::panes::HiddenRows;
use super::paragraph::wrap_paragraphs;
use super::picks::PickLetters;
use super::state::Screen;
use super::style::{FAINT, NOTABLE, PLAIN, card_style};
use crate::frontend::client::{Pick, SelectionBuilder};
use crate::protocol::{Offer, View};

/// A longer prompt loses its middle, to leave room for the picks. Either end may name a cost.
const MAX_PROMPT_ROWS: usize = 3;
/// What the focus mark and the key take before a pick's label.
const KEY_CELLS: usize = 4;
const BUTTON_ROWS: u16 = 1;
/// A list of generals takes about one part in this many of the table's height.
const GENERALS_HEIGHT_DIVISOR: u16 = 3;

/// The panel's contents, which are laid out before drawing because they decide its height.
pub struct QuestionPanel {
    prompt: Vec<Chip>,
    /// The part that scrolls.
    rows: Vec<ChipRow>,
}

impl QuestionPanel {
    /// The height at which nothing needs scrolling.
    pub fn full_height(&self) -> usize {
        self.prompt.len() + self.rows.len() + usize::from(BUTTON_ROWS)
    }
}

impl Screen<'_> {
    /// `table_area` is that of the whole table, of which the panel will get the bottom.
    pub(super) fn question_panel(&self, view: &View, table_area: Rect) -> QuestionPanel {
        let letters = self.pick_letters();
        let width = usize::from(table_area.width);
        let generals_height = usize::from(table_area.height.div_ceil(GENERALS_HEIGHT_DIVISOR));
        let mut rows = match &self.client.builder {
            Some(builder) => self.listed_pick_rows(builder, &letters, width, generals_height),
            None => Vec::new(),
        };
        self.add_own_card_rows(&mut rows, view, &letters, table_area);
        rows.extend(self.general_pile_rows(view, width, generals_height));

        let mut prompt = wrap_paragraphs(&[self.prompt(view)], table_area.width, 0);
        if prompt.len() > MAX_PROMPT_ROWS {
            prompt.drain(1..=prompt.len() - MAX_PROMPT_ROWS);
            let first_row = prompt[0].clone().append("…", FAINT);
            prompt[0] = first_row.shortened(table_area.width.into());
        }
        QuestionPanel { prompt, rows }
    }

    /// The cards, the offers and the options each begin a row.
    fn listed_pick_rows(
        &self,
        builder: &SelectionBuilder,
        letters: &PickLetters,
        width: usize,
        generals_height: usize,
    ) -> Vec<ChipRow> {
        let mut cards = Vec::new();
        let mut offers = Vec::new();
        let mut options = Vec::new();
        for pick in self.listed_picks(builder) {
            match pick {
                Pick::Card(key) => cards.push(self.listed_card_chip(builder, key, letters)),
                Pick::Offer(index) => offers.push(index),
                Pick::Option(index) => {
                    if let Some(offer) = builder.offer() {
                        options.push(self.option_chip(offer, index, letters));
                    }
                }
                Pick::Target(_) => {}
            }
        }
        let mut rows = flow(cards, width);
        rows.extend(flow(
            self.offer_chips(builder, &offers, letters, width),
            width,
        ));
        if let Some(offer) = builder.offer()
            && self.is_picking_general()
            && options.len() > generals_height
        {
            rows.extend(self.brief_option_rows(offer, letters, width, generals_height));
        } else {
            rows.extend(grid(options, width));
        }
        rows
    }

    fn listed_card_chip(
        &self,
        builder: &SelectionBuilder,
        key: usize,
        letters: &PickLetters,
    ) -> Chip {
        let pick = Pick::Card(key);
        let card = &builder.question.cards[key];
        match &card.card {
            Some(face) => {
                self.pick_chip(pick, letters, card.label.get(self.lang), card_style(face))
            }
            None => self.pick_chip(
                pick,
                letters,
                self.lang.pick("▒ face down", "▒ 暗牌"),
                PLAIN,
            ),
        }
    }

    fn offer_chips(
        &self,
        builder: &SelectionBuilder,
        indices: &[usize],
        letters: &PickLetters,
        width: usize,
    ) -> Vec<Chip> {
        let offers = &builder.question.offers;
        let label_at = |index: usize| offers[index].label.get(self.lang);

        // The uses of one card or skill often begin alike, as in "1 card as ". That is shown once.
        let mut prefix = "";
        if self.picker.is_choosing_use() {
            let labels: Vec<&str> = indices.iter().map(|index| label_at(*index)).collect();
            prefix = common_prefix(&labels);
        }
        let mut chips = Vec::new();
        if !prefix.is_empty() {
            chips.push(Chip::new(prefix.trim_end(), PLAIN));
        }

        for &index in indices {
            let mut label = label_at(index)[prefix.len()..].to_string();
            if self.picker.is_closed_group(builder, index) {
                if let Some(skill) = &offers[index].skill {
                    label = skill.name.get(self.lang).to_string();
                }
                label.push('…');
            }
            // A long label is wrapped and not cut, because its cost comes last.
            let mut lines = wrap(&label, width.saturating_sub(KEY_CELLS), 0).into_iter();
            let first_line = lines.next().unwrap_or_default();
            chips.push(self.pick_chip(Pick::Offer(index), letters, &first_line, PLAIN));
            for line in lines {
                chips.push(Chip::new(" ".repeat(KEY_CELLS) + &line, PLAIN));
            }
        }
        chips
    }

    fn option_chip(&self, offer: &Offer, index: usize, letters: &PickLetters) -> Chip {
        let option = &offer.options[index];
        let mut details = String::new();
        for detail in &option.details {
            details += "  ";
            details += detail.get(self.lang);
        }
        let name = option.term.name.get(self.lang);
        let chip = self.pick_chip(Pick::Option(index), letters, name, PLAIN);
        chip.append(details, FAINT)
    }

    pub(super) fn draw_question_panel(
        &self,
        canvas: &mut Canvas,
        area: Rect,
        panel: &QuestionPanel,
    ) {
        let heights = [
            Length(panel.prompt.len() as u16),
            Fill(1),
            Length(BUTTON_ROWS),
        ];
        let [prompt_area, body, bottom] = Layout::vertical(heights).areas(area);
        canvas.put_lines(prompt_area, &panel.prompt);

        let rows = &panel.rows;
        for row in rows {
            canvas.hit_map.add_to_focus_order(row);
        }
        if self.scrolls_to_focus {
            self.scroll_to_focus(rows, body.height);
        }
        let offset = self.scroll.clamp(Pane::Question, rows.len(), body.height);
        for (index, row) in rows[offset..].iter().enumerate() {
            canvas.put_row(nth_row(body, index), row);
        }
        canvas.hit_map.add_pane(body, Pane::Question);

        let hidden = HiddenRows::at_offset(offset, rows.len(), body.height);
        let before_arrows = self.draw_arrows(canvas, bottom, Pane::Question, hidden);
        let after_buttons = self.draw_buttons(canvas, before_arrows);
        let progress = Chip::new(format!(" {}", self.answer_progress()), NOTABLE);
        canvas.put(after_buttons, &progress);
    }

    /// Scrolls as little as brings the focused row into sight.
    fn scroll_to_focus(&self, rows: &[ChipRow], height: u16) {
        let is_focused = |chip: &Chip| chip.item.is_some() && chip.item == self.focus;
        let Some(focused_row) = rows.iter().position(|row| row.iter().any(is_focused)) else {
            return;
        };
        let min_offset = (focused_row + 1).saturating_sub(height.max(1).into());
        let offset = self
            .scroll
            .get(Pane::Question)
            .clamp(min_offset, focused_row);
        self.scroll.set(Pane::Question, offset);
    }
}
