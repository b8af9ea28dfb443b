//! Puts an open question, and answers to it, into words.

use super::form::{AnswerForm, FormItem};
use super::summary::Summary;
use crate::base::columns;
use crate::frontend::client::Pick;
use crate::protocol::{CardKey, Offer, OfferKind, OfferOption, Question, Selection};

pub struct MenuFormatter<'a> {
    pub summary: Summary<'a>,
    pub form: &'a AnswerForm,
}

impl MenuFormatter<'_> {
    fn question(&self) -> &Question {
        &self.form.builder.question
    }

    /// An option of the offer that is taken.
    fn option(&self, index: usize) -> Option<&OfferOption> {
        self.form.builder.offer()?.options.get(index)
    }

    /// The line above the menu, which says what is wanted now and what is picked so far.
    pub fn heading(&self) -> String {
        let summary = &self.summary;
        let builder = &self.form.builder;
        let prompt = summary.text(&self.question().prompt);
        let (Some(offer), Some(selection)) = (builder.offer(), builder.selection()) else {
            return prompt;
        };
        let chosen = summary.list(&self.cards_and_targets(offer, selection));
        if self.question().takes_text || (offer.kind == OfferKind::Choose && chosen.is_empty()) {
            return prompt;
        }

        let so_far = if chosen.is_empty() {
            String::new()
        } else {
            say!(summary, " (so far: {chosen})", "（已选：{chosen}）")
        };
        let wanted = self.wanted(offer) + &so_far;
        let wants_cards = self.form.first_item().is_some_and(FormItem::is_card);
        match (offer.kind, &offer.skill) {
            // The prompt of such an offer already says which cards are wanted.
            (OfferKind::Choose, _) if wants_cards => prompt + &so_far,
            (OfferKind::Choose, _) => say!(summary, "Choose {wanted}", "请选择{wanted}"),
            (OfferKind::Aim, _) => {
                say!(
                    summary,
                    "{prompt} Choose {wanted}",
                    "{prompt}请选择{wanted}"
                )
            }
            // The player has read the label, with its cost, unless the offer was taken for them.
            (OfferKind::Invoke, Some(skill)) if self.form.is_begun => {
                let skill = summary.title(skill);
                say!(summary, "{skill}: choose {wanted}", "{skill}请选择{wanted}")
            }
            _ => {
                let label = summary.text(&offer.label);
                say!(
                    summary,
                    "{label}. Choose {wanted}",
                    "{label}，请选择{wanted}"
                )
            }
        }
    }

    /// What the menu asks for, such as "1 or 2 cards".
    fn wanted(&self, offer: &Offer) -> String {
        let lang = self.summary.lang;
        match self.form.first_item() {
            Some(item) if item.is_card() => offer.cards.of_cards(lang),
            Some(item) if item.is_target() => match self.form.builder.next() {
                Some(next) => next.target_count.of_players(lang),
                None => String::new(),
            },
            _ => lang.pick("one", "一项").into(),
        }
    }

    /// The menu itself. For a question that takes text, it lists only the way to decline.
    pub fn lines(&self) -> Vec<String> {
        let mut menu = self.form.menu();
        let mut lines = Vec::new();
        if self.question().takes_text {
            menu.retain(|entry| entry.item == FormItem::Decline);
            lines.push(self.typing_instruction().into());
        }
        let mut rows = Vec::new();
        for entry in menu {
            let mut row = vec![format!("{:>3}.", entry.number)];
            row.extend(self.item_cells(entry.item));
            rows.push(row);
        }
        lines.extend(columns(&rows));
        lines
    }

    fn typing_instruction(&self) -> &'static str {
        let lang = self.summary.lang;
        if self.question().cards.is_empty() {
            lang.pick(
                "  Type your answer, or `hint`.",
                "  请输入回答，或输入 hint 获得提示。",
            )
        } else {
            lang.pick(
                "  Type the cards, or `hint`.",
                "  请输入要出的牌，或输入 hint 获得提示。",
            )
        }
    }

    /// What follows an item's number, with one string for each column.
    fn item_cells(&self, item: FormItem) -> Vec<String> {
        let summary = &self.summary;
        match item {
            FormItem::Pick(Pick::Offer(index)) => {
                vec![summary.text(&self.question().offers[index].label)]
            }
            FormItem::Pick(Pick::Option(index)) => self.option_cells(index),
            FormItem::Pick(Pick::Card(key)) => vec![self.card_label(key)],
            FormItem::Pick(Pick::Target(seat)) => summary.target_cells(seat),
            FormItem::Done => vec![say!(summary, "Done", "选好了")],
            FormItem::Decline => vec![self.decline_label()],
        }
    }

    fn option_cells(&self, index: usize) -> Vec<String> {
        let Some(option) = self.option(index) else {
            return Vec::new();
        };
        let mut cells = vec![self.summary.text(&option.term.name)];
        for detail in &option.details {
            cells.push(self.summary.text(detail));
        }
        cells
    }

    fn card_label(&self, key: CardKey) -> String {
        match self.question().cards.get(key) {
            Some(card) => self.summary.text(&card.label),
            None => String::new(),
        }
    }

    fn decline_label(&self) -> String {
        match &self.question().decline {
            Some(label) => self.summary.text(label),
            None => String::new(),
        }
    }

    /// Names a selection's cards and targets, apart from the cards that its offer starts with.
    fn cards_and_targets(&self, offer: &Offer, selection: &Selection) -> Vec<String> {
        let mut names = Vec::new();
        for key in selection.cards.iter().skip(offer.start.cards.len()) {
            names.push(self.card_label(*key));
        }
        for seat in &selection.targets {
            names.push(self.summary.seat_name(*seat));
        }
        names
    }

    /// A whole answer in words. An answer with no selection declines.
    pub fn describe_answer(&self, selection: Option<&Selection>) -> String {
        let Some(selection) = selection else {
            return self.decline_label();
        };
        let Some(offer) = self.question().offers.get(selection.offer) else {
            return self.decline_label();
        };
        let mut parts = Vec::new();
        if offer.kind != OfferKind::Choose && !self.question().takes_text {
            parts.push(self.summary.text(&offer.label));
        }
        if let Some(id) = &selection.option
            && let Some(option) = offer.options.iter().find(|option| option.term.id == *id)
        {
            parts.push(self.summary.text(&option.term.name));
        }
        parts.extend(self.cards_and_targets(offer, selection));
        self.summary.list(&parts)
    }

    /// The keys of the rules that bear on a number from the menu.
    pub fn rule_keys(&self, number: usize) -> Vec<String> {
        let Some(FormItem::Pick(pick)) = self.form.item(number) else {
            return Vec::new();
        };
        let question = self.question();
        let key = match pick {
            Pick::Offer(index) => return question.offers[index].rules.clone(),
            Pick::Option(index) => {
                let own_key = self
                    .option(index)
                    .and_then(|option| option.term.rule.as_ref());
                own_key.or(question.rule.as_ref())
            }
            Pick::Card(key) => {
                let face = question.cards.get(key).and_then(|card| card.card.as_ref());
                face.and_then(|face| face.rule.as_ref())
            }
            Pick::Target(seat) => {
                let seat = self.summary.view.seat(seat);
                let generals = seat.iter().flat_map(|seat| [&seat.general, &seat.deputy]);
                return generals
                    .flatten()
                    .filter_map(|general| general.rule.clone())
                    .collect();
            }
        };
        match key {
            Some(key) => vec![key.clone()],
            None => Vec::new(),
        }
    }
}
