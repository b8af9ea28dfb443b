//! Puts the table, as one viewer sees it, into lines of text.

use crate::base::{Lang, Seat, Text, columns};
use crate::frontend::terminal::generals::{
    filled, general_names, is_kingdom_a_side, is_teammate, pile_line, role_or_side,
};
use crate::protocol::{Badge, BadgeKind, Card, Life, Pile, Rule, SeatView, Term, View};

/// The most question marks that stand for a pile's face-down cards, whatever count a server sends.
const MAX_HIDDEN_CARDS: usize = 200;

#[derive(Clone, Copy)]
pub struct Summary<'a> {
    pub lang: Lang,
    pub view: &'a View,
}

impl Summary<'_> {
    /// A text in the summary's language.
    pub fn text(&self, text: &Text) -> String {
        text.get(self.lang).into()
    }

    pub fn list(&self, items: &[String]) -> String {
        items.join(self.lang.pick(", ", "、"))
    }

    /// The name of a skill or a mode, which Chinese puts in brackets.
    pub fn title(&self, term: &Term) -> String {
        let name = self.text(&term.name);
        say!(self, "{name}", "【{name}】")
    }

    pub fn seat_name(&self, seat: Seat) -> String {
        let name = match self.view.seat(seat) {
            Some(seat) => self.text(&seat.name),
            None => String::new(),
        };
        self.with_standing(seat, name)
    }

    /// Adds whether it is the viewer's own seat, or one of their side.
    fn with_standing(&self, seat: Seat, name: String) -> String {
        let seat_view = self.view.seat(seat);
        if self.view.viewer == Some(seat) {
            say!(self, "{name} (you)", "{name}（你）")
        } else if seat_view.is_some_and(|seat| is_teammate(self.view, seat)) {
            say!(self, "{name} (ally)", "{name}（友方）")
        } else {
            name
        }
    }

    fn name_or_blank(&self, term: Option<&Term>) -> String {
        match term {
            Some(term) => self.text(&term.name),
            None => String::new(),
        }
    }

    fn card_labels(&self, cards: &[Card]) -> Vec<String> {
        cards.iter().map(|card| card.label(self.lang)).collect()
    }

    fn card_list(&self, cards: &[Card]) -> String {
        self.list(&self.card_labels(cards))
    }

    /// Adds "label: items" to `parts`, unless there are no items.
    fn push_labelled(&self, parts: &mut Vec<String>, label: &str, items: &str) {
        if !items.is_empty() {
            parts.push(say!(self, "{label}: {items}", "{label}：{items}"));
        }
    }

    /// The whole table: a headline, one or two lines for each seat, and the cards in the middle.
    pub fn table(&self) -> Vec<String> {
        let view = self.view;
        let seats: Vec<&SeatView> = view
            .order
            .iter()
            .filter_map(|seat| view.seat(*seat))
            .collect();
        let rows: Vec<Vec<String>> = seats.iter().map(|seat| self.seat_cells(seat)).collect();

        let mut lines = vec![self.headline()];
        for (seat, line) in seats.iter().zip(columns(&rows)) {
            lines.push(line);
            let details = self.seat_details(seat).join(self.lang.pick("; ", "；"));
            if !details.is_empty() {
                lines.push(format!("        {details}"));
            }
        }
        for pile in view.piles.iter().filter(|pile| is_spread_out(pile)) {
            self.push_labelled(&mut lines, pile.name.get(self.lang), &self.pile_cards(pile));
        }
        lines.extend(filled(&view.general_piles).map(|pile| pile_line(pile, self.lang)));
        let label = self.lang.pick("On the table", "处理区");
        self.push_labelled(&mut lines, label, &self.card_list(&view.table));
        lines
    }

    /// The mode, the round, the sizes of the piles, and the table's badges.
    fn headline(&self) -> String {
        let mut facts = vec![self.title(&self.view.mode)];
        if let Some(round) = &self.view.round_label {
            facts.push(self.text(round));
            for pile in &self.view.piles {
                let name = self.text(&pile.name);
                let count = pile.count;
                facts.push(say!(self, "{count} in the {name}", "{name}{count}张"));
            }
        }
        for badge in &self.view.badges {
            facts.push(self.badge(badge));
        }
        facts.join(self.lang.pick(", ", "，"))
    }

    /// A seat's line of the table, with one string for each column.
    fn seat_cells(&self, seat: &SeatView) -> Vec<String> {
        let is_current = self.view.current == Some(seat.seat);
        let turn_mark = if is_current { '*' } else { ' ' };
        let mut cells = vec![
            format!(" {turn_mark}{:>2}", seat.seat.index() + 1),
            self.with_standing(seat.seat, general_names(seat, self.lang).join("/")),
            self.name_or_blank(role_or_side(seat)),
        ];
        match seat.life {
            Life::Dead => {
                let side = seat.side.as_ref().filter(|_| is_kingdom_a_side(seat));
                cells.extend(side.map(|side| self.text(&side.name)));
                cells.push(say!(self, "dead", "已阵亡"));
                cells.extend(self.score(seat));
            }
            Life::Benched => cells.push(say!(self, "benched", "离场")),
            Life::Alive => {
                cells.push(self.name_or_blank(seat.kingdom.as_ref()));
                cells.push(self.vitals(seat));
                cells.push(self.range_or_distance(seat.seat).unwrap_or_default());
                cells.push(self.skill_list(&seat.skills));
            }
        }
        cells
    }

    fn skill_list(&self, skills: &[Term]) -> String {
        let titles: Vec<String> = skills.iter().map(|skill| self.title(skill)).collect();
        titles.join(self.lang.pick(", ", ""))
    }

    /// The viewer's range for their own seat, and their distance to any other.
    fn range_or_distance(&self, seat: Seat) -> Option<String> {
        let own = self.view.own()?;
        if own.seat == seat {
            let range = own.range?;
            return Some(say!(self, "range {range}", "攻击范围{range}"));
        }
        let distance = own.distances.get(seat.index()).copied().flatten()?;
        Some(say!(self, "distance {distance}", "距离{distance}"))
    }

    /// A seat's hp, score and hand size, as far as the game has them.
    fn vitals(&self, seat: &SeatView) -> String {
        let mut parts = Vec::new();
        let mut has_hp = false;
        if let (Some(hp), Some(max)) = (seat.hp, seat.max_hp) {
            has_hp = true;
            parts.push(say!(self, "hp {hp}/{max}", "体力{hp}/{max}"));
        }
        parts.extend(self.score(seat));
        if has_hp || seat.hand_size > 0 {
            parts.push(say!(self, "hand {}", "手牌{}", seat.hand_size));
        }
        parts.join("  ")
    }

    fn score(&self, seat: &SeatView) -> Option<String> {
        let score = seat.score?;
        Some(say!(self, "score {score}", "得分{score}"))
    }

    /// A seat as a menu of targets lists it, with one string for each column.
    pub fn target_cells(&self, seat: Seat) -> Vec<String> {
        let mut cells = vec![self.seat_name(seat)];
        if let Some(seat) = self.view.seat(seat) {
            let allegiance = seat.role.as_ref().or(seat.side.as_ref());
            cells.push(self.name_or_blank(allegiance));
            cells.push(self.vitals(seat));
        }
        cells
    }

    fn badge(&self, badge: &Badge) -> String {
        let name = self.text(&badge.term.name);
        match &badge.value {
            Some(value) => say!(self, "{name}: {}", "{name}：{}", self.text(value)),
            None if badge.kind == BadgeKind::Effect => {
                say!(self, "affected by {name}", "【{name}】生效中")
            }
            None => name,
        }
    }

    /// What lies in front of a player, and the cards of another's hand that the viewer knows.
    fn seat_details(&self, seat: &SeatView) -> Vec<String> {
        let lang = self.lang;
        let mut parts = Vec::new();
        let hidden = self.skill_list(&seat.hidden_skills);
        self.push_labelled(
            &mut parts,
            lang.pick("hidden skills", "暗置的技能"),
            &hidden,
        );
        let equipment = self.card_list(&seat.equipment);
        self.push_labelled(&mut parts, lang.pick("equipment", "装备"), &equipment);
        let delayed = self.card_list(&seat.delayed);
        self.push_labelled(&mut parts, lang.pick("delayed", "判定区"), &delayed);
        if self.view.viewer != Some(seat.seat) {
            let known = self.card_list(&seat.hand);
            self.push_labelled(&mut parts, lang.pick("known in hand", "已知手牌"), &known);
        }

        let played = self.card_list(&seat.played);
        match &seat.said {
            Some(said) if played.is_empty() => parts.push(self.text(said)),
            Some(said) => self.push_labelled(&mut parts, said.get(lang), &played),
            None => self.push_labelled(&mut parts, lang.pick("played", "已出"), &played),
        }

        for pile in &seat.piles {
            self.push_labelled(&mut parts, pile.name.get(lang), &self.pile_cards(pile));
        }
        parts.extend(filled(&seat.general_piles).map(|pile| pile_line(pile, lang)));
        for badge in &seat.badges {
            parts.push(self.badge(badge));
        }
        parts
    }

    fn pile_cards(&self, pile: &Pile) -> String {
        self.partly_known(&pile.cards, pile.count)
    }

    /// Lists the known ones of so many cards, and a question mark for each of the others.
    fn partly_known(&self, known: &[Card], count: usize) -> String {
        let mut labels = self.card_labels(known);
        let hidden_count = count.saturating_sub(known.len());
        for _ in 0..hidden_count.min(MAX_HIDDEN_CARDS) {
            labels.push("?".into());
        }
        self.list(&labels)
    }

    /// A seat's hp and hand.
    pub fn status(&self, seat: Seat) -> Option<String> {
        let seat = self.view.seat(seat)?;
        let mut status = String::new();
        if let (Some(hp), Some(max)) = (seat.hp, seat.max_hp) {
            status += &say!(self, "Hp {hp}/{max}. ", "体力{hp}/{max}，");
        }
        let hand = if seat.hand_size == 0 && seat.hand.is_empty() {
            say!(self, "empty", "无")
        } else {
            self.partly_known(&seat.hand, seat.hand_size)
        };
        status += &say!(self, "Hand: {hand}", "手牌：{hand}");
        Some(status)
    }
}

/// A heading with the rule's name, id and facts, and then its text, indented.
pub fn rule_lines(rule: &Rule, lang: Lang) -> Vec<String> {
    let name = rule.name.get(lang);
    let kind = rule.kind.name.get(lang);
    let facts: Vec<&str> = rule.facts.iter().map(|fact| fact.get(lang)).collect();
    let heading = format!("{name} ({kind} {})  {}", rule.id, facts.join(" · "));

    let mut lines = vec![heading.trim_end().to_string()];
    for line in rule.text.get(lang).lines() {
        lines.push(format!("  {line}"));
    }
    lines
}

/// Whether a pile of the table's has known cards, and they matter as more than a heap.
fn is_spread_out(pile: &Pile) -> bool {
    pile.id != "discard_pile" && !pile.cards.is_empty()
}
