//! A seat's generals, its side, and piles of generals, in the words that both tables use.

use crate::base::Lang;
use crate::protocol::{GeneralPile, Rule, SeatView, Term, View};

/// It stands for a face-down general, and before the name of a hidden one that the viewer knows.
pub const FACE_DOWN: &str = "▒";

/// The names of a seat's main and deputy. For a seat with one open general it is the seat's name.
pub fn general_names(seat: &SeatView, lang: Lang) -> Vec<String> {
    if seat.deputy.is_none() && seat.hidden.is_empty() {
        return vec![seat.name.get(lang).into()];
    }
    let mut names = Vec::new();
    for (position, general) in [("main", &seat.general), ("deputy", &seat.deputy)] {
        // A stand-in has no rule.
        let known = general.as_ref().filter(|general| general.rule.is_some());
        let name = known.map(|general| general.name.get(lang));
        if seat.hidden.iter().any(|hidden| hidden == position) {
            let name = name.unwrap_or(lang.pick("hidden", "暗将"));
            names.push(format!("{FACE_DOWN}{name}"));
        } else {
            names.extend(name.map(String::from));
        }
    }
    names
}

/// Whether it is another seat of the viewer's side.
pub fn is_teammate(view: &View, seat: &SeatView) -> bool {
    let Some(own) = view.own() else {
        return false;
    };
    own.seat != seat.seat && own.side.is_some() && own.side == seat.side
}

/// Whether seats win together by their kingdoms.
pub fn is_kingdom_a_side(seat: &SeatView) -> bool {
    match (&seat.side, &seat.kingdom) {
        (Some(side), Some(kingdom)) => side.id == kingdom.id,
        _ => false,
    }
}

/// The seat's role or, if it has none, a side that isn't its kingdom.
pub fn role_or_side(seat: &SeatView) -> Option<&Term> {
    let side = seat.side.as_ref().filter(|_| !is_kingdom_a_side(seat));
    seat.role.as_ref().or(side)
}

pub fn filled(piles: &[GeneralPile]) -> impl Iterator<Item = &GeneralPile> {
    piles.iter().filter(|pile| !pile.generals.is_empty())
}

/// Such as "Reserves: Guan Yu, ▒".
pub fn pile_line(pile: &GeneralPile, lang: Lang) -> String {
    let mut names = Vec::new();
    for general in &pile.generals {
        let name = general.as_ref().map(|general| general.name.get(lang));
        names.push(name.unwrap_or(FACE_DOWN));
    }
    let names = names.join(lang.pick(", ", "、"));
    let colon = lang.pick(": ", "：");
    format!("{}{colon}{names}", pile.name.get(lang))
}

/// A general's kingdom, hp and skills, on one line.
pub fn general_summary(rule: &Rule, lang: Lang) -> String {
    let mut parts: Vec<String> = Vec::new();
    parts.extend(rule.facts.first().map(|kingdom| kingdom.get(lang).into()));
    parts.extend(rule.hp.map(|hp| format!("♥{hp}")));
    let skills = rule.skills.iter();
    parts.extend(skills.map(|skill| skill.name.get(lang).into()));
    parts.join(" ")
}
