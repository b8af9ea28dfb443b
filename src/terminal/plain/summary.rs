//! The table as one seat sees it.

use crate::narration::Narrator;
use crate::rules::{PlayerView, Standing, View};
use crate::state::{Life, Place};
use crate::table::{Name, Seat, columns};

pub fn table(narrator: &Narrator, view: &View) -> Vec<String> {
    let table = view.table();
    let (mode, round, pile) = (narrator.title(table.mode), table.round, table.draw_pile);
    let mut lines = vec![match round {
        0 => mode,
        _ => say!(narrator, "{mode}, round {round}, {pile} in the draw pile", "{mode}第{round}轮，牌堆剩余{pile}张"),
    }];
    let players = || table.order.iter().map(|seat| (*seat, &table.players[seat.index()]));
    let rows: Vec<_> = players().map(|(seat, player)| row(narrator, view, seat, player)).collect();
    for ((seat, player), line) in players().zip(columns(&rows)) {
        lines.push(line);
        let details = details(narrator, player, view.viewer == Some(seat));
        lines
            .extend((!details.is_empty()).then(|| format!("        {}", details.join(narrator.lang.pick("; ", "；")))));
    }
    lines
}

fn row(narrator: &Narrator, view: &View, seat: Seat, player: &PlayerView) -> Vec<String> {
    let standing = &player.standing;
    let turn = if view.current() == Some(seat) { '*' } else { ' ' };
    let role = standing.role.map(|role| narrator.role(role)).unwrap_or_default();
    let mut row = vec![format!(" {turn}{:>2}", seat.index() + 1), narrator.seat(seat), role];
    match standing.life {
        _ if standing.general.is_none() => {}
        Life::Dead => row.push(say!(narrator, "dead", "已阵亡")),
        Life::Benched => row.push(say!(narrator, "away", "暂离")),
        Life::Alive => {
            let reach = view.viewer.filter(|viewer| view.standing(*viewer).life == Life::Alive).map(|viewer| {
                match viewer == seat {
                    true => say!(narrator, "range {}", "攻击范围{}", view.attack_range(seat)),
                    false => say!(narrator, "distance {}", "距离{}", view.distance(viewer, seat)),
                }
            });
            row.push(standing.kingdom.map(|kingdom| narrator.word(kingdom)).unwrap_or_default());
            row.extend([hp_and_hand(narrator, standing), reach.filter(|_| view.round() > 0).unwrap_or_default()]);
            row.push(
                player
                    .skills
                    .iter()
                    .map(|skill| narrator.title(*skill))
                    .collect::<Vec<_>>()
                    .join(narrator.lang.pick(", ", "")),
            );
        }
    }
    row
}

pub fn hp_and_hand(narrator: &Narrator, &Standing { hp, max_hp, hand_size, .. }: &Standing) -> String {
    say!(narrator, "hp {hp}/{max_hp}  hand {hand_size}", "体力{hp}/{max_hp}  手牌{hand_size}")
}

/// What lies in front of a player, and the cards of another's hand that the viewer knows.
fn details(narrator: &Narrator, player: &PlayerView, is_viewer: bool) -> Vec<String> {
    let labelled = |label: String, items: String| {
        (!items.is_empty()).then(|| say!(narrator, "{label}: {items}", "{label}：{items}"))
    };
    let Standing { shield, chained, face_down, .. } = player.standing;
    let effects = narrator.list(player.effects.iter().map(|effect| narrator.title(*effect)));
    let known = if is_viewer { String::new() } else { narrator.faces(&player.hand) };
    let plain = [
        face_down.then(|| say!(narrator, "face down", "已翻面")),
        chained.then(|| say!(narrator, "chained", "已横置")),
        (shield > 0).then(|| say!(narrator, "shield {shield}", "护甲{shield}")),
        labelled(say!(narrator, "equipment", "装备"), narrator.faces(&player.equipment)),
        labelled(say!(narrator, "delayed", "判定区"), narrator.faces(&player.delayed)),
        labelled(say!(narrator, "known in hand", "已知手牌"), known),
        labelled(say!(narrator, "affected by", "生效中"), effects),
    ];
    let piles = player.piles.iter().map(|(name, cards)| {
        let face = |card: &Option<_>| card.map_or("?".into(), |face| narrator.face(face));
        labelled(narrator.word(*name), narrator.list(cards.iter().map(face)))
    });
    let marks = player.marks.iter().map(|(name, about, count)| {
        let about = about.map(|seat| format!(" ({})", narrator.seat(seat))).unwrap_or_default();
        labelled(narrator.word(*name) + &about, count.to_string())
    });
    let notes = player.notes.iter().map(|(name, words)| {
        let word = |word: &String| Name::existing(word).map_or(word.clone(), |word| narrator.word(word));
        labelled(narrator.word(*name), narrator.list(words.iter().map(word)))
    });
    let card_marks = player.card_marks.iter().map(|(face, name, count)| {
        labelled(format!("{} ({})", narrator.word(*name), narrator.face(*face)), count.to_string())
    });
    let texts = player.texts.iter().map(|(skill, text)| labelled(narrator.title(*skill), narrator.word(*text)));
    plain.into_iter().chain(piles).chain(marks).chain(card_marks).chain(notes).chain(texts).flatten().collect()
}

/// A seat's own hp and hand.
pub fn status(narrator: &Narrator, view: &View, seat: Seat) -> String {
    let Standing { hp, max_hp, .. } = view.standing(seat);
    let hand = view.cards_at(Place::Hand(seat)).into_iter().filter_map(|card| view.card(card));
    let hand = narrator.list(hand.map(|card| narrator.face(card.face())));
    let hand = if hand.is_empty() { say!(narrator, "empty", "无") } else { hand };
    say!(narrator, "Hp {hp}/{max_hp}. Hand: {hand}", "体力{hp}/{max_hp}，手牌：{hand}")
}

/// Generals' names, numbered where two are the same.
pub fn seat_names(narrator: &Narrator, view: &View) -> Vec<String> {
    let generals: Vec<Option<String>> =
        view.seats().map(|seat| view.standing(seat).general.map(|id| narrator.general(id))).collect();
    let name = |seat: Seat| {
        let (general, number, own) = (&generals[seat.index()], seat.index() + 1, view.viewer == Some(seat));
        let is_unique = generals.iter().filter(|other| *other == general).count() == 1;
        match general {
            Some(name) if is_unique || own => name.clone(),
            Some(name) => format!("{name}#{number}"),
            None => say!(narrator, "Seat {number}", "{number}号位"),
        }
    };
    view.seats().map(name).collect()
}
