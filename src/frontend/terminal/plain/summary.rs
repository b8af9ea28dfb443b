//! The table as one seat sees it.

use crate::base::{Lang, Seat, Text, columns};
use crate::protocol::{Badge, BadgeKind, Card, Life, Pile, Rule, SeatView, Term, View};

#[derive(Clone, Copy)]
pub struct Summary<'a> {
    pub lang: Lang,
    pub view: &'a View,
}

impl Summary<'_> {
    pub fn say(&self, text: &Text) -> String {
        text.get(self.lang).into()
    }

    pub fn list(&self, items: impl IntoIterator<Item = String>) -> String {
        items
            .into_iter()
            .collect::<Vec<_>>()
            .join(self.lang.pick(", ", "、"))
    }

    pub fn title(&self, term: &Term) -> String {
        say!(self, "{}", "【{}】", self.say(&term.name))
    }

    pub fn name(&self, seat: Seat) -> String {
        let name = self
            .view
            .seat(seat)
            .map(|seat| self.say(&seat.name))
            .unwrap_or_default();
        if self.view.viewer == Some(seat) {
            say!(self, "{name} (you)", "{name}（你）")
        } else {
            name
        }
    }

    fn term(&self, term: &Option<Term>) -> String {
        term.as_ref()
            .map(|term| self.say(&term.name))
            .unwrap_or_default()
    }

    fn cards(&self, cards: &[Card]) -> String {
        self.list(cards.iter().map(|card| card.label(self.lang)))
    }

    pub fn table(&self) -> Vec<String> {
        let view = self.view;
        let mut facts = vec![self.title(&view.mode)];
        if let Some(round) = &view.round_label {
            facts.push(self.say(round));
            let count = |pile: &Pile| {
                say!(
                    self,
                    "{} in the {}",
                    "{1}{0}张",
                    pile.count,
                    self.say(&pile.name)
                )
            };
            facts.extend(view.piles.iter().map(count));
        }
        facts.extend(view.badges.iter().map(|badge| self.badge(badge)));
        let mut lines = vec![facts.join(self.lang.pick(", ", "，"))];
        let seats = || view.order.iter().filter_map(|seat| view.seat(*seat));
        for (seat, line) in seats().zip(columns(
            &seats().map(|seat| self.row(seat)).collect::<Vec<_>>(),
        )) {
            lines.push(line);
            let details = self.details(seat).join(self.lang.pick("; ", "；"));
            lines.extend((!details.is_empty()).then(|| format!("        {details}")));
        }
        lines.extend(self.labelled(
            say!(self, "On the table", "处理区"),
            self.cards(&view.table),
        ));
        lines
    }

    fn row(&self, seat: &SeatView) -> Vec<String> {
        let turn = if self.view.current == Some(seat.seat) {
            '*'
        } else {
            ' '
        };
        let mut row = vec![
            format!(" {turn}{:>2}", seat.seat.index() + 1),
            self.name(seat.seat),
            self.term(&seat.role),
        ];
        match seat.life {
            Life::Dead => row.push(say!(self, "dead", "已阵亡")),
            Life::Benched => row.push(say!(self, "benched", "离场")),
            Life::Alive => {
                let reach = self.view.own().and_then(|own| match own.seat == seat.seat {
                    true => Some(say!(self, "range {}", "攻击范围{}", own.range?)),
                    false => Some(say!(
                        self,
                        "distance {}",
                        "距离{}",
                        (*own.distances.get(seat.seat.index())?)?
                    )),
                });
                let skills: Vec<String> =
                    seat.skills.iter().map(|skill| self.title(skill)).collect();
                row.extend([
                    self.term(&seat.kingdom),
                    self.standing(seat),
                    reach.unwrap_or_default(),
                ]);
                row.push(skills.join(self.lang.pick(", ", "")));
            }
        }
        row
    }

    fn standing(&self, seat: &SeatView) -> String {
        let hp = seat
            .hp
            .zip(seat.max_hp)
            .map(|(hp, max)| say!(self, "hp {hp}/{max}", "体力{hp}/{max}"));
        let score = seat
            .score
            .map(|score| say!(self, "score {score}", "得分{score}"));
        let hand = (hp.is_some() || seat.hand_size > 0)
            .then(|| say!(self, "hand {}", "手牌{}", seat.hand_size));
        [hp, score, hand]
            .into_iter()
            .flatten()
            .collect::<Vec<_>>()
            .join("  ")
    }

    /// A seat as a choice of target.
    pub fn target(&self, seat: Seat) -> Vec<String> {
        let facts = self
            .view
            .seat(seat)
            .map(|seat| [self.term(&seat.role), self.standing(seat)]);
        [self.name(seat)]
            .into_iter()
            .chain(facts.into_iter().flatten())
            .collect()
    }

    fn labelled(&self, label: String, items: String) -> Option<String> {
        (!items.is_empty()).then(|| say!(self, "{label}: {items}", "{label}：{items}"))
    }

    fn badge(&self, badge: &Badge) -> String {
        let name = self.say(&badge.term.name);
        match &badge.value {
            None if badge.kind == BadgeKind::Effect => {
                say!(self, "affected by {name}", "【{name}】生效中")
            }
            None => name,
            Some(value) => say!(self, "{name}: {}", "{name}：{}", self.say(value)),
        }
    }

    /// What lies in front of a player, and the cards of another's hand that the viewer knows.
    fn details(&self, seat: &SeatView) -> Vec<String> {
        let known = if self.view.viewer == Some(seat.seat) {
            &[]
        } else {
            &seat.hand[..]
        };
        let said = seat.said.as_ref().map(|said| self.say(said));
        let zones = [
            self.labelled(say!(self, "equipment", "装备"), self.cards(&seat.equipment)),
            self.labelled(say!(self, "delayed", "判定区"), self.cards(&seat.delayed)),
            self.labelled(say!(self, "known in hand", "已知手牌"), self.cards(known)),
            self.labelled(
                said.clone().unwrap_or(say!(self, "played", "已出")),
                self.cards(&seat.played),
            )
            .or(said),
        ];
        let piles = seat.piles.iter().map(|pile| {
            let hidden = std::iter::repeat_n(
                "?".into(),
                pile.count.saturating_sub(pile.cards.len()).min(MAX_HIDDEN),
            );
            self.labelled(
                self.say(&pile.name),
                self.list(
                    pile.cards
                        .iter()
                        .map(|it| it.label(self.lang))
                        .chain(hidden),
                ),
            )
        });
        zones
            .into_iter()
            .chain(piles)
            .flatten()
            .chain(seat.badges.iter().map(|badge| self.badge(badge)))
            .collect()
    }

    /// A seat's hp and hand.
    pub fn status(&self, seat: Seat) -> Option<String> {
        let seat = self.view.seat(seat)?;
        let hp = seat
            .hp
            .zip(seat.max_hp)
            .map(|(hp, max)| say!(self, "Hp {hp}/{max}. ", "体力{hp}/{max}，"));
        let hand = if seat.hand.is_empty() {
            say!(self, "empty", "无")
        } else {
            self.cards(&seat.hand)
        };
        Some(hp.unwrap_or_default() + &say!(self, "Hand: {hand}", "手牌：{hand}"))
    }
}

/// Of the face-down cards in a pile.
const MAX_HIDDEN: usize = 200;

pub fn rule_lines(rule: &Rule, lang: Lang) -> Vec<String> {
    let facts: Vec<&str> = rule.facts.iter().map(|fact| fact.get(lang)).collect();
    let heading = format!(
        "{} ({} {})  {}",
        rule.name.get(lang),
        rule.kind.name.get(lang),
        rule.id,
        facts.join(" · ")
    );
    [heading.trim_end().into()]
        .into_iter()
        .chain(rule.text.get(lang).lines().map(|line| format!("  {line}")))
        .collect()
}
