//! The lines that show an open question.

use super::draft::{Draft, Menu, Pick};
use crate::narration::Reference;
use crate::rules::{Action, Ask, Topic};
use crate::table::{Name, columns};

pub struct Showing<'a> {
    pub reference: Reference<'a>,
    pub ask: &'a Ask<'a>,
    pub draft: &'a Draft,
}

impl Showing<'_> {
    pub fn lines(&self) -> Vec<String> {
        let menu = self.draft.menu(self.ask);
        let row = |(number, pick): &(usize, Pick)| {
            [format!("{number:>3}.")].into_iter().chain(self.label(*pick)).collect::<Vec<_>>()
        };
        let mut lines = vec![self.heading(&menu)];
        lines.extend(columns(&menu.picks.iter().map(row).collect::<Vec<_>>()));
        lines
    }

    fn heading(&self, menu: &Menu) -> String {
        let (narrator, ask, choice) = (self.reference.narrator, self.ask, &self.draft.choice);
        let Some(offer) = self.draft.offer(ask) else { return narrator.prompt(ask) };
        if offer.action == Action::Choose && choice.cards.is_empty() && choice.targets.is_empty() {
            return narrator.prompt(ask);
        }
        let wanted = match menu.picks.first() {
            Some((_, Pick::Card(_))) => narrator.some_cards(offer.cards),
            Some((_, Pick::Target(_))) => narrator.some_players(menu.target_count),
            _ => narrator.lang.pick("one", "一项").into(),
        };
        let cards = choice.cards.iter().filter(|_| offer.action != Action::Play);
        let cards = cards.map(|card| narrator.pool_card(ask, offer, *card));
        let chosen = narrator.list(cards.chain(choice.targets.iter().map(|seat| narrator.seat(*seat))));
        let so_far =
            if chosen.is_empty() { chosen } else { say!(narrator, " (so far: {chosen})", "（已选：{chosen}）") };
        match offer.action {
            Action::Choose if matches!(menu.picks.first(), Some((_, Pick::Card(_)))) => narrator.prompt(ask) + &so_far,
            Action::Invoke(_) => {
                say!(narrator, "{}: choose {wanted}{so_far}", "{}请选择{wanted}{so_far}", narrator.skill_of(ask, offer))
            }
            Action::Choose => say!(narrator, "Choose {wanted}{so_far}", "请选择{wanted}{so_far}"),
            Action::Aim(_) => {
                say!(narrator, "{} Choose {wanted}{so_far}", "{}请选择{wanted}{so_far}", narrator.prompt(ask))
            }
            _ => {
                say!(narrator, "{}. Choose {wanted}{so_far}", "{}，请选择{wanted}{so_far}", narrator.offer(ask, offer))
            }
        }
    }

    fn label(&self, pick: Pick) -> Vec<String> {
        let (narrator, ask) = (self.reference.narrator, self.ask);
        let topic = ask.question.topic;
        vec![match (pick, self.draft.offer(ask)) {
            (Pick::Offer(index), _) => narrator.offer(ask, &ask.question.offers[index]),
            (Pick::Option(general), _) if topic == Topic::General => return self.reference.general_in_brief(general),
            (Pick::Option(option), _) => narrator.word(option),
            (Pick::Card(card), offer) => offer.map(|offer| narrator.pool_card(ask, offer, card)).unwrap_or_default(),
            (Pick::Target(seat), _) => {
                let standing = ask.view().standing(seat);
                let role = standing.role.map(|role| narrator.role(role)).unwrap_or_default();
                return vec![narrator.seat(seat), role, super::summary::hp_and_hand(narrator, &standing)];
            }
            (Pick::Enough, _) => say!(narrator, "Done", "选好了"),
            (Pick::Decline, _) => match topic {
                Topic::Play => say!(narrator, "End the phase", "结束出牌"),
                Topic::Arrange if self.is_about(name!("bottom")) => say!(narrator, "None", "不放"),
                Topic::Arrange => say!(narrator, "Leave them in this order", "保持此顺序"),
                Topic::Share => say!(narrator, "Keep them", "留给自己"),
                Topic::Trigger | Topic::Confirm | Topic::Card => say!(narrator, "No", "否"),
                _ => say!(narrator, "Decline", "放弃"),
            },
        }]
    }

    fn is_about(&self, option: Name) -> bool {
        self.draft.choice.option == Some(option)
    }

    /// The generals, skills and cards whose rules bear on a numbered pick.
    pub fn subjects(&self, number: usize) -> Vec<Name> {
        let (ask, view) = (self.ask, self.ask.view());
        let kind = |card| view.card(card).map(|card| card.kind);
        let subjects = match self.draft.menu(ask).find(number) {
            Some(Pick::Offer(index)) => {
                let offer = &ask.question.offers[index];
                let card = match offer.action {
                    Action::Play | Action::Recast(None) => offer.pool.first().and_then(|card| kind(*card)),
                    Action::Convert(_, kind) | Action::Aim(kind) => Some(kind),
                    _ => None,
                };
                [offer.skill(view.book()), card]
            }
            Some(Pick::Option(option)) => [Some(option), ask.question.cause],
            Some(Pick::Card(card)) => [kind(card), None],
            Some(Pick::Target(seat)) => [view.standing(seat).general, None],
            _ => [None, None],
        };
        subjects.into_iter().flatten().collect()
    }
}
