//! Notices as events.

use serde_json::json;

use super::teller::{Teller, keyword, place};
use crate::base::{Seat, Text};
use crate::engine::content::{Element, Face};
use crate::engine::rules::{Game, Notice, Shown};
use crate::protocol::{Event, Happening, Weight};

/// `people` get lines that address them.
pub(super) fn happening(teller: &mut Teller, game: &Game, notice: &Notice, people: &[Seat]) -> Happening {
    // A seat is named after its general, which would make this line say nothing.
    let names_general = matches!(notice, Notice::Attribute { attribute, .. } if *attribute == name!("general"));
    if names_general {
        teller.number_seats();
    }
    let mut happening = Happening::from(event(teller, notice));
    let public = notice.seen_by(None);
    if public.as_ref() != Some(notice) {
        let sees_all = |seat: &Seat| notice.seen_by(Some(*seat)).as_ref() == Some(notice);
        happening.seen_by = Some(game.view(None).seats().filter(sees_all).collect());
        happening.otherwise = public.map(|public| Box::new(event(teller, &public)));
    }
    for &seat in people.iter().filter(|_| happening.event.line.is_some()) {
        let own = notice.seen_by(Some(seat)).and_then(|seen| teller.addressing(seat, |teller| line(teller, &seen)));
        happening.own_lines.extend(own.map(|line| (seat, line)));
    }
    if names_general {
        teller.name_seats(game);
    }
    happening
}

fn line(teller: &Teller, notice: &Notice) -> Option<Text> {
    let is_routine = matches!(notice, Notice::Phase { skipped: false, .. });
    teller.text_if(|narrator| narrator.notice(notice).filter(|_| !is_routine))
}

fn event(teller: &Teller, notice: &Notice) -> Event {
    let faces = |faces: &[Face]| faces.iter().map(|face| teller.card(*face)).collect();
    let by = |seat: &Seat| Event { source: Some(*seat), ..Event::default() };
    let on = |seat: Option<Seat>| Event { targets: seat.into_iter().collect(), ..Event::default() };
    let changed = |seat: &Seat, amount: &i32| Event { amount: Some((*amount).into()), ..on(Some(*seat)) };
    let played = |seat, Shown { face, via, .. }: &Shown| Event {
        cards: faces(&[*face]),
        about: via.map(|skill| teller.title(skill)),
        ..by(seat)
    };
    let data = match notice {
        Notice::Round { number } => Event { weight: Weight::Round, amount: Some((*number).into()), ..on(None) },
        Notice::Turn { player, .. } => Event { weight: Weight::Turn, ..by(player) },
        Notice::Phase { player, phase, .. } => Event { about: Some(keyword(*phase)), ..by(player) },
        Notice::Use { player, card, targets, .. } => Event { targets: targets.clone(), ..played(player, card) },
        Notice::Response { player, card } => played(player, card),
        Notice::Skill { player, skill, targets, .. } => {
            Event { targets: targets.clone(), about: Some(teller.title(*skill)), ..by(player) }
        }
        Notice::Move { from, to, by, count, cards, .. } => {
            let (from, to, amount) = (place(*from), place(*to), Some(*count as i64));
            Event { from, to, amount, source: *by, cards: faces(cards), ..on(None) }
        }
        Notice::Damage { player, source, amount, element, .. } => {
            let about = (*element != Element::Normal).then(|| keyword(*element));
            Event { source: *source, about, ..changed(player, amount) }
        }
        Notice::HpLoss { player, amount, .. } | Notice::Recovery { player, amount, .. } => changed(player, amount),
        Notice::Mark { player, mark, count, .. } => Event { about: Some(teller.word(*mark)), ..changed(player, count) },
        Notice::Judgement { player, card, cause, by } => {
            let about = cause.map(|cause| teller.title(cause));
            Event { source: *by, cards: faces(&[*card]), about, ..on(Some(*player)) }
        }
        Notice::Delayed { player, card } => Event { cards: faces(&[card.face]), ..on(Some(*player)) },
        Notice::Show { player, cards, .. } => Event { cards: faces(cards), ..on(*player) },
        Notice::Pindian { players, cards, winner } => {
            Event { source: *winner, targets: players.to_vec(), cards: faces(cards), ..on(None) }
        }
        Notice::Offset { player, card } | Notice::Ineffective { player, card } => {
            Event { about: Some(teller.title(*card)), ..on(*player) }
        }
        Notice::Target { player, card: id, .. } | Notice::SkillChange { player, skill: id, .. } => {
            Event { about: Some(teller.title(*id)), ..on(Some(*player)) }
        }
        Notice::Death { player, killer, .. } => Event { source: *killer, ..on(Some(*player)) },
        Notice::GameOver { winners, .. } => Event { weight: Weight::Round, targets: winners.clone(), ..on(None) },
        _ => on(crate::engine::narration::subject(notice)),
    };
    let kind = json!(notice)["event"].as_str().unwrap_or_default().into();
    Event { kind, line: line(teller, notice), ..data }
}
