//! The facts about a seat, as chips. `seats.rs` fits them into the seat's box.

use ratatui::style::Style;

use super::chip::Chip;
use super::state::Screen;
use super::style::{FAINT, FRIENDLY, NOTABLE, PLAIN, RED, STRONG, card_style, color_style};
use crate::base::Lang;
use crate::frontend::terminal::generals::{
    FACE_DOWN, filled, is_kingdom_a_side, is_teammate, role_or_side,
};
use crate::protocol::{Badge, Card, Life, Occupant, SeatView, View};

/// Hp is shown in red from this down, where one more damage may kill.
const CRITICAL_HP: i32 = 1;

/// The seats as they sit round the table.
pub fn seats_in_order(view: &View) -> Vec<&SeatView> {
    view.order
        .iter()
        .filter_map(|seat| view.seat(*seat))
        .collect()
}

/// The viewer's distance to another seat.
pub fn distance_to(view: &View, seat: &SeatView) -> Option<i32> {
    let distance = view.own()?.distances.get(seat.seat.index())?;
    distance.filter(|distance| *distance > 0)
}

pub fn badge_label(badge: &Badge, lang: Lang) -> String {
    let name = badge.term.name.get(lang);
    match &badge.value {
        Some(value) => format!("{name}:{}", value.get(lang)),
        None => name.to_string(),
    }
}

pub fn badge_chip(badge: &Badge, lang: Lang) -> Chip {
    Chip::new(badge_label(badge, lang), NOTABLE).with_rule(&badge.term.rule)
}

impl Screen<'_> {
    /// What a seat always shows, such as its hp, hand size and role.
    pub(super) fn vital_chips(&self, view: &View, seat: &SeatView) -> Vec<Chip> {
        let lang = self.lang;
        let mut chips = Vec::new();
        if seat.life == Life::Dead {
            chips.push(Chip::new(lang.pick("dead", "阵亡"), FAINT));
        } else {
            if let Some(hp) = hp_chip(view, seat) {
                chips.push(hp);
            }
            chips.push(Chip::new(say!(self, "▤{}", "牌{}", seat.hand_size), PLAIN));
        }
        if view.viewer == Some(seat.seat) {
            chips.push(Chip::new(lang.pick("you", "你"), STRONG.reversed()));
        }
        if is_teammate(view, seat) {
            chips.push(Chip::new(lang.pick("ally", "友方"), FRIENDLY));
        }
        if let Some(role) = role_or_side(seat) {
            chips.push(Chip::new(role.name.get(lang), NOTABLE.bold()).with_rule(&role.rule));
        }
        if is_kingdom_vital(seat) {
            chips.extend(self.kingdom_chip(seat));
        }
        if let Some(score) = seat.score {
            chips.push(Chip::new(say!(self, "score {score}", "得分{score}"), PLAIN));
        }
        if seat.life == Life::Benched {
            chips.push(Chip::new(lang.pick("benched", "离场"), NOTABLE));
        }
        if let Some(result) = &view.result
            && result.winners.contains(&seat.seat)
        {
            chips.push(Chip::new(lang.pick("★wins", "★胜"), NOTABLE.bold()));
        }
        chips
    }

    /// What a seat shows if there is room: its kingdom, distance and range.
    pub(super) fn optional_chips(&self, view: &View, seat: &SeatView) -> Vec<Chip> {
        let mut chips = Vec::new();
        if !is_kingdom_vital(seat) {
            chips.extend(self.kingdom_chip(seat));
        }
        if let Some(distance) = distance_to(view, seat) {
            chips.push(Chip::new(say!(self, "↔{distance}", "距{distance}"), FAINT));
        }
        if let Some(range) = seat.range {
            chips.push(Chip::new(say!(self, "range {range}", "范围{range}"), FAINT));
        }
        chips
    }

    fn kingdom_chip(&self, seat: &SeatView) -> Option<Chip> {
        let name = seat.kingdom.as_ref()?.name.get(self.lang);
        Some(Chip::new(name, color_style(seat.color.as_deref())))
    }

    /// Another player's skills. The viewer's own are in the question panel.
    pub(super) fn skill_chips(&self, view: &View, seat: &SeatView) -> Vec<Chip> {
        if view.viewer == Some(seat.seat) {
            return Vec::new();
        }
        let mut chips = Vec::new();
        for (sign, skills) in [("", &seat.skills), (FACE_DOWN, &seat.hidden_skills)] {
            for skill in skills {
                let label = format!("{sign}{}", skill.name.get(self.lang));
                chips.push(Chip::new(label, FAINT).with_rule(&skill.rule));
            }
        }
        chips
    }

    /// What lies in front of a seat. The most urgent comes first, since the last may not fit.
    pub(super) fn detail_chips(&self, view: &View, seat: &SeatView) -> Vec<Chip> {
        let lang = self.lang;
        let mut chips = Vec::new();
        for card in &seat.delayed {
            chips.push(self.short_card_chip("!", card, RED));
        }
        for badge in &seat.badges {
            chips.push(badge_chip(badge, lang));
        }
        for card in &seat.equipment {
            chips.push(self.short_card_chip("·", card, PLAIN));
        }
        for pile in &seat.piles {
            let label = format!("{}×{}", pile.count, pile.name.get(lang));
            chips.push(Chip::new(label, NOTABLE));
        }
        // Before the first round, the viewer's are in the question panel.
        if view.round > 0 || view.viewer != Some(seat.seat) {
            for pile in filled(&seat.general_piles) {
                chips.extend(self.general_pile_chips(pile));
            }
        }
        if let Some(said) = &seat.said {
            chips.push(Chip::new(said.get(lang), STRONG));
        }
        for card in &seat.played {
            chips.push(self.short_card_chip("", card, card_style(card).bold()));
        }
        chips.extend(self.person_chips(seat));
        if view.viewer != Some(seat.seat) {
            for card in &seat.hand {
                chips.push(self.short_card_chip("▤", card, card_style(card).italic()));
            }
        }
        chips
    }

    /// A card by its name alone, or by its corner if it has no name. `sign` says where it lies.
    fn short_card_chip(&self, sign: &str, card: &Card, style: Style) -> Chip {
        let name = match card.name.get(self.lang) {
            "" => &card.corner,
            name => name,
        };
        Chip::new(format!("{sign}{name}"), style).with_rule(&card.rule)
    }

    /// At a served table, who sits in the seat and whether they are connected.
    fn person_chips(&self, seat: &SeatView) -> Vec<Chip> {
        let mut chips = Vec::new();
        if let Some(lobby) = &self.client.lobby
            && let Some(chair) = lobby.seats.get(seat.seat.index())
            && chair.occupant == Occupant::Person
        {
            if !chair.connected {
                chips.push(Chip::new(self.lang.pick("offline", "掉线"), RED));
            }
            if let Some(name) = &chair.name {
                chips.push(Chip::new(format!("@{name}"), PLAIN));
            }
        }
        chips
    }
}

/// With no role, the kingdom may be all that tells friend from foe.
pub fn is_kingdom_vital(seat: &SeatView) -> bool {
    let has_two_generals = seat.deputy.is_some() || !seat.hidden.is_empty();
    is_kingdom_a_side(seat) || (seat.role.is_none() && has_two_generals)
}

fn hp_chip(view: &View, seat: &SeatView) -> Option<Chip> {
    let is_choosing_general = seat.general.is_none() && view.round == 0;
    if is_choosing_general {
        return None;
    }
    let hp = seat.hp?;
    let max_hp = seat.max_hp?;
    let style = if hp <= CRITICAL_HP { RED.bold() } else { PLAIN };
    Some(Chip::new("♥", RED).append(format!("{hp}/{max_hp}"), style))
}
