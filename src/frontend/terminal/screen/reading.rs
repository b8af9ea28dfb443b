//! What there is to read: the log, the rules of an item, and the table in full.

use itertools::Itertools;

use super::item::ScreenItem;
use super::paragraph::{Paragraph, rule_paragraphs};
use super::seat_facts::{badge_label, distance_to, is_kingdom_vital, seats_in_order};
use super::state::Screen;
use super::style::{FAINT, KEY, NOTABLE, PLAIN, RED, STRONG, color_style};
use crate::frontend::client::{Pick, SelectionBuilder};
use crate::frontend::terminal::generals::{filled, general_names, pile_line};
use crate::protocol::{Card, CardKey, Event, Pile, SeatView, View, Weight};

/// A skill or card that is among this many of the log's last events counts as just used.
const RECENT_EVENTS: usize = 6;

impl Screen<'_> {
    pub(super) fn log_page(&self) -> Vec<Paragraph> {
        let events = self.client.log.iter();
        events.map(|event| self.log_paragraph(event)).collect()
    }

    pub(super) fn log_paragraph(&self, event: &Event) -> Paragraph {
        let line = event.line.as_ref().map_or("", |line| line.get(self.lang));
        match event.weight {
            Weight::Round => return Paragraph::new(format!("══ {line}"), STRONG),
            Weight::Turn => return Paragraph::new(format!("── {line}"), STRONG),
            Weight::Line => {}
        }
        match event.kind.as_str() {
            "chat" => Paragraph::new(format!("» {line}"), KEY),
            "note" => Paragraph::new(format!("* {line}"), NOTABLE),
            "damage" | "hp_loss" | "dying" | "death" => {
                let own_seat = self.client.seat;
                let hits_viewer = own_seat.is_some_and(|seat| event.targets.contains(&seat));
                Paragraph::new(line, if hits_viewer { RED.bold() } else { RED })
            }
            "trace" => Paragraph::new(line, FAINT),
            _ => Paragraph::new(line, PLAIN),
        }
    }

    /// What the rules pane shows: the rules of the most relevant item that has any.
    pub(super) fn current_rules(&self) -> Vec<Paragraph> {
        let Some(view) = &self.client.view else {
            return Vec::new();
        };
        let selection = self
            .client
            .builder
            .as_ref()
            .and_then(SelectionBuilder::selection);
        let taken_offer = selection.map(|selection| ScreenItem::Pick(Pick::Offer(selection.offer)));
        let asker = self
            .client
            .question()
            .and_then(|question| ScreenItem::rule(&question.rule));
        let by_relevance = [
            self.hover.clone(),
            self.focus.clone(),
            taken_offer,
            asker,
            self.just_used(),
            self.client.seat.map(ScreenItem::seat),
            ScreenItem::rule(&view.mode.rule),
        ];
        for item in by_relevance.iter().flatten() {
            if let Some(paragraphs) = self.rules_of(view, item)
                && !paragraphs.is_empty()
            {
                return paragraphs;
            }
        }
        Vec::new()
    }

    /// The skill or card that was used last, if that was recently.
    fn just_used(&self) -> Option<ScreenItem> {
        let mut recent = self.client.log.iter().rev().take(RECENT_EVENTS);
        recent.find_map(|event| match event.kind.as_str() {
            "skill" => ScreenItem::rule(&event.about.as_ref()?.rule),
            "use" => ScreenItem::rule(&event.cards.first()?.rule),
            _ => None,
        })
    }

    fn rules_of(&self, view: &View, item: &ScreenItem) -> Option<Vec<Paragraph>> {
        let builder = self.client.builder.as_ref();
        let paragraphs = match item {
            ScreenItem::Pick(Pick::Target(seat)) => self.seat_with_rules(view, view.seat(*seat)?),
            ScreenItem::Pick(Pick::Offer(index)) => {
                let offer = builder?.question.offers.get(*index)?;
                self.rule_texts(&offer.rules)
            }
            ScreenItem::Pick(Pick::Option(index)) => {
                let option = builder?.offer()?.options.get(*index)?;
                self.rule_texts(&option.term.rule)
            }
            ScreenItem::Pick(Pick::Card(key)) => self.rule_texts(card_rule_keys(builder?, *key)?),
            ScreenItem::Card(place) => {
                let card = view.cards_at(place).get(place.index?)?;
                self.rule_texts(&card.rule)
            }
            ScreenItem::Rule(key) => self.rule_texts([key]),
            ScreenItem::Button(_) => return None,
        };
        Some(paragraphs)
    }

    fn rule_texts<'k>(&self, keys: impl IntoIterator<Item = &'k String>) -> Vec<Paragraph> {
        let mut paragraphs = Vec::new();
        for key in keys {
            if let Some(rule) = self.client.rules.get(key) {
                paragraphs.extend(rule_paragraphs(rule, self.lang));
            }
        }
        paragraphs
    }

    /// A seat in full, and the rules of its skills, its badges and the cards in front of it.
    fn seat_with_rules(&self, view: &View, seat: &SeatView) -> Vec<Paragraph> {
        let mut keys = Vec::new();
        keys.extend(seat.skills.iter().map(|skill| &skill.rule));
        keys.extend(seat.hidden_skills.iter().map(|skill| &skill.rule));
        keys.extend(seat.badges.iter().map(|badge| &badge.term.rule));
        keys.extend(seat.delayed.iter().map(|card| &card.rule));
        keys.extend(seat.equipment.iter().map(|card| &card.rule));

        let mut paragraphs = self.seat_in_full(view, seat);
        paragraphs.extend(self.rule_texts(keys.into_iter().flatten().unique()));
        paragraphs
    }

    /// All that is known of a seat, with nothing shortened.
    fn seat_in_full(&self, view: &View, seat: &SeatView) -> Vec<Paragraph> {
        let lang = self.lang;
        let mut lines = vec![
            self.card_list(lang.pick("Equipment", "装备"), &seat.equipment),
            self.card_list(lang.pick("Delayed", "判定区"), &seat.delayed),
        ];
        if view.viewer != Some(seat.seat) {
            lines.push(self.card_list(lang.pick("Hand", "手牌"), &seat.hand));
        }
        for pile in &seat.piles {
            lines.push(self.pile_line(pile));
        }
        lines.extend(filled(&seat.general_piles).map(|pile| pile_line(pile, lang)));
        lines.push(
            seat.badges
                .iter()
                .map(|badge| badge_label(badge, lang))
                .join("  "),
        );

        let title_style = color_style(seat.color.as_deref()).bold();
        let mut paragraphs = vec![Paragraph::new(self.seat_title(view, seat), title_style)];
        for line in lines {
            if !line.is_empty() {
                paragraphs.push(Paragraph::new(format!("  {line}"), PLAIN));
            }
        }
        paragraphs
    }

    fn seat_title(&self, view: &View, seat: &SeatView) -> String {
        let number = seat.seat.index() + 1;
        let name = general_names(seat, self.lang).join("/");
        let mut parts = vec![format!("{number} {name}")];
        if let Some(kingdom) = &seat.kingdom
            && !is_kingdom_vital(seat)
        {
            parts.push(kingdom.name.get(self.lang).into());
        }
        for chip in self.vital_chips(view, seat) {
            parts.push(chip.text());
        }
        if let Some(distance) = distance_to(view, seat) {
            parts.push(say!(self, "distance {distance}", "距离{distance}"));
        }
        parts.join(" ")
    }

    /// Such as "Title: card, card". It is empty if there are no cards.
    fn card_list(&self, title: &str, cards: &[Card]) -> String {
        if cards.is_empty() {
            return String::new();
        }
        let comma = self.lang.pick(", ", "、");
        let labels = cards.iter().map(|card| card.label(self.lang)).join(comma);
        say!(self, "{title}: {labels}", "{title}：{labels}")
    }

    fn pile_line(&self, pile: &Pile) -> String {
        let title = format!("{} ×{}", pile.name.get(self.lang), pile.count);
        if pile.cards.is_empty() {
            title
        } else {
            self.card_list(&title, &pile.cards)
        }
    }

    /// Every seat in full, then what lies in the middle, then the rules of the mode.
    pub(super) fn table_page(&self) -> Vec<Paragraph> {
        let Some(view) = &self.client.view else {
            return Vec::new();
        };
        let mut page = Vec::new();
        for seat in seats_in_order(view) {
            page.extend(self.seat_in_full(view, seat));
        }
        page.push(Paragraph::blank());
        let cards = self.card_list(self.lang.pick("On the table", "处理区"), &view.table);
        page.push(Paragraph::new(cards, PLAIN));
        for pile in &view.piles {
            page.push(Paragraph::new(self.pile_line(pile), PLAIN));
        }
        for pile in filled(&view.general_piles) {
            page.push(Paragraph::new(pile_line(pile, self.lang), PLAIN));
        }
        for badge in &view.badges {
            page.push(Paragraph::new(badge_label(badge, self.lang), PLAIN));
        }
        page.extend(self.rule_texts(&view.mode.rule));
        page
    }
}

/// The card's own rule, and then the others of the offer that is taken. A face-down card has none.
fn card_rule_keys(builder: &SelectionBuilder, key: CardKey) -> Option<Vec<&String>> {
    let face = builder.question.cards.get(key)?.card.as_ref()?;
    let own_key = face.rule.as_ref();
    let mut keys = Vec::new();
    if let Some(own_key) = own_key {
        keys.push(own_key);
    }
    if let Some(offer) = builder.offer() {
        keys.extend(offer.rules.iter().filter(|key| Some(*key) != own_key));
    }
    Some(keys)
}
