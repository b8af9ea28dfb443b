//! The lines that show an open question.

use super::form::{AnswerForm, FormItem};
use super::summary::Summary;
use crate::base::columns;
use crate::frontend::client::Pick;
use crate::protocol::{CardKey, OfferKind, Question, Selection};

pub struct Showing<'a> {
    pub summary: Summary<'a>,
    pub form: &'a AnswerForm,
}

impl Showing<'_> {
    fn question(&self) -> &Question {
        &self.form.draft.question
    }

    /// A heading, and then the choices.
    pub fn lines(&self) -> Vec<String> {
        let mut menu = self.form.menu();
        let row = |(number, item): &(usize, FormItem)| {
            [vec![format!("{number:>3}.")], self.label(*item)].concat()
        };
        let mut lines = vec![self.heading(menu.first().map(|(_, item)| *item))];
        if self.question().takes_text {
            menu.retain(|(_, item)| *item == FormItem::Decline);
            lines.push(match self.question().cards.is_empty() {
                true => say!(
                    self.summary,
                    "  Type your answer, or `hint`.",
                    "  请输入回答，或输入 hint 获得提示。"
                ),
                false => say!(
                    self.summary,
                    "  Type the cards, or `hint`.",
                    "  请输入要出的牌，或输入 hint 获得提示。"
                ),
            });
        }
        lines.extend(columns(&menu.iter().map(row).collect::<Vec<_>>()));
        lines
    }

    fn heading(&self, first: Option<FormItem>) -> String {
        let (summary, draft) = (&self.summary, &self.form.draft);
        let prompt = summary.say(&self.question().prompt);
        let Some((offer, selection)) = draft.offer().zip(draft.selection()) else {
            return prompt;
        };
        let (cards, targets) = (
            selection
                .cards
                .get(offer.start.cards.len()..)
                .unwrap_or_default(),
            &selection.targets,
        );
        let chosen = cards
            .iter()
            .map(|key| self.card(*key))
            .chain(targets.iter().map(|seat| summary.name(*seat)));
        let chosen = summary.list(chosen);
        if self.question().takes_text || (offer.kind == OfferKind::Choose && chosen.is_empty()) {
            return prompt;
        }
        let wanted = match first {
            Some(FormItem::Pick(Pick::Card(_))) => offer.cards.of_cards(summary.lang),
            Some(FormItem::Pick(Pick::Target(_))) => draft
                .next()
                .map(|next| next.target_count.of_players(summary.lang))
                .unwrap_or_default(),
            _ => say!(summary, "one", "一项"),
        };
        let so_far = if chosen.is_empty() {
            chosen
        } else {
            say!(summary, " (so far: {chosen})", "（已选：{chosen}）")
        };
        match (offer.kind, &offer.skill) {
            (OfferKind::Choose, _) if matches!(first, Some(FormItem::Pick(Pick::Card(_)))) => {
                prompt + &so_far
            }
            (OfferKind::Choose, _) => {
                say!(summary, "Choose {wanted}{so_far}", "请选择{wanted}{so_far}")
            }
            (OfferKind::Aim, _) => say!(
                summary,
                "{prompt} Choose {wanted}{so_far}",
                "{prompt}请选择{wanted}{so_far}"
            ),
            (OfferKind::Invoke, Some(skill)) => {
                say!(
                    summary,
                    "{}: choose {wanted}{so_far}",
                    "{}请选择{wanted}{so_far}",
                    summary.title(skill)
                )
            }
            _ => say!(
                summary,
                "{}. Choose {wanted}{so_far}",
                "{}，请选择{wanted}{so_far}",
                summary.say(&offer.label)
            ),
        }
    }

    fn card(&self, key: CardKey) -> String {
        self.question()
            .cards
            .get(key)
            .map(|card| self.summary.say(&card.label))
            .unwrap_or_default()
    }

    fn label(&self, item: FormItem) -> Vec<String> {
        let (summary, question) = (&self.summary, self.question());
        vec![match item {
            FormItem::Pick(Pick::Offer(index)) => summary.say(&question.offers[index].label),
            FormItem::Pick(Pick::Option(index)) => {
                let option = self.form.draft.offer().map(|offer| &offer.options[index]);
                let words = option
                    .into_iter()
                    .flat_map(|option| [&option.term.name].into_iter().chain(&option.details));
                return words.map(|words| summary.say(words)).collect();
            }
            FormItem::Pick(Pick::Card(key)) => self.card(key),
            FormItem::Pick(Pick::Target(seat)) => return summary.target(seat),
            FormItem::Enough => say!(summary, "Done", "选好了"),
            FormItem::Decline => question
                .decline
                .as_ref()
                .map(|label| summary.say(label))
                .unwrap_or_default(),
        }]
    }

    /// A whole answer in words; `None` is declining.
    pub fn hint(&self, selection: Option<&Selection>) -> String {
        let summary = &self.summary;
        let Some((selection, offer)) =
            selection.and_then(|it| Some((it, self.question().offers.get(it.offer)?)))
        else {
            return self.label(FormItem::Decline).concat();
        };
        let is_named = offer.kind != OfferKind::Choose && !self.question().takes_text;
        let option = offer
            .options
            .iter()
            .find(|option| Some(&option.term.id) == selection.option.as_ref());
        let names = is_named
            .then_some(&offer.label)
            .into_iter()
            .chain(option.map(|option| &option.term.name));
        let cards = selection
            .cards
            .iter()
            .skip(offer.start.cards.len())
            .map(|key| self.card(*key));
        let targets = selection.targets.iter().map(|seat| summary.name(*seat));
        summary.list(
            names
                .map(|name| summary.say(name))
                .chain(cards)
                .chain(targets),
        )
    }

    /// The keys of the rules that bear on a numbered pick.
    pub fn subjects(&self, number: usize) -> Vec<String> {
        let question = self.question();
        let keys = match self.form.find(number) {
            Some(FormItem::Pick(Pick::Offer(index))) => {
                return question.offers[index].rules.clone();
            }
            Some(FormItem::Pick(Pick::Option(index))) => {
                let own = self
                    .form
                    .draft
                    .offer()
                    .and_then(|offer| offer.options[index].term.rule.as_ref());
                own.or(question.rule.as_ref())
            }
            Some(FormItem::Pick(Pick::Card(key))) => question
                .cards
                .get(key)
                .and_then(|it| it.card.as_ref()?.rule.as_ref()),
            Some(FormItem::Pick(Pick::Target(seat))) => self
                .summary
                .view
                .seat(seat)
                .and_then(|seat| seat.general.as_ref()?.rule.as_ref()),
            _ => None,
        };
        keys.into_iter().cloned().collect()
    }
}
