//! Notices as events.

use serde_json::json;

use super::narrator::{BilingualNarrator, keyword, place};
use crate::base::{Seat, Text};
use crate::engine::content::{Element, Face};
use crate::engine::rules::{Game, LogEvent, PlayedCard};
use crate::protocol::{Event, EventWithSecrets, Weight};

/// `people` get lines that address them.
pub(super) fn happening(
    teller: &mut BilingualNarrator,
    game: &Game,
    notice: &LogEvent,
    people: &[Seat],
) -> EventWithSecrets {
    // A seat is named after its general, which would make this line say nothing.
    let names_general =
        matches!(notice, LogEvent::Attribute { attribute, .. } if *attribute == name!("general"));
    if names_general {
        teller.number_seats();
    }
    let mut happening = EventWithSecrets::from(event(teller, notice));
    let public = notice.seen_by(None);
    if public.as_ref() != Some(notice) {
        let sees_all = |seat: &Seat| notice.seen_by(Some(*seat)).as_ref() == Some(notice);
        happening.seen_by = Some(game.view(None).seats().filter(sees_all).collect());
        happening.otherwise = public.map(|public| Box::new(event(teller, &public)));
    }
    for &seat in people.iter().filter(|_| happening.event.line.is_some()) {
        let own = notice
            .seen_by(Some(seat))
            .and_then(|seen| teller.addressing(seat, |teller| line(teller, &seen)));
        happening.own_lines.extend(own.map(|line| (seat, line)));
    }
    if names_general {
        teller.name_seats(game);
    }
    happening
}

fn line(teller: &BilingualNarrator, notice: &LogEvent) -> Option<Text> {
    let is_routine = matches!(notice, LogEvent::Phase { skipped: false, .. });
    teller.text_if(|narrator| narrator.notice(notice).filter(|_| !is_routine))
}

fn event(teller: &BilingualNarrator, notice: &LogEvent) -> Event {
    let faces = |faces: &[Face]| faces.iter().map(|face| teller.card(*face)).collect();
    let by = |seat: &Seat| Event {
        source: Some(*seat),
        ..Event::default()
    };
    let on = |seat: Option<Seat>| Event {
        targets: seat.into_iter().collect(),
        ..Event::default()
    };
    let changed = |seat: &Seat, amount: &i32| Event {
        amount: Some((*amount).into()),
        ..on(Some(*seat))
    };
    let played = |seat, PlayedCard { face, via, .. }: &PlayedCard| Event {
        cards: faces(&[*face]),
        about: via.map(|skill| teller.title(skill)),
        ..by(seat)
    };
    let data = match notice {
        LogEvent::Round { number } => Event {
            weight: Weight::Round,
            amount: Some((*number).into()),
            ..on(None)
        },
        LogEvent::Turn { player, .. } => Event {
            weight: Weight::Turn,
            ..by(player)
        },
        LogEvent::Phase { player, phase, .. } => Event {
            about: Some(keyword(*phase)),
            ..by(player)
        },
        LogEvent::Use {
            player,
            card,
            targets,
            ..
        } => Event {
            targets: targets.clone(),
            ..played(player, card)
        },
        LogEvent::Response { player, card } => played(player, card),
        LogEvent::Skill {
            player,
            skill,
            targets,
            ..
        } => Event {
            targets: targets.clone(),
            about: Some(teller.title(*skill)),
            ..by(player)
        },
        LogEvent::Move {
            from,
            to,
            by,
            count,
            cards,
            ..
        } => {
            let (from, to, amount) = (place(*from), place(*to), Some(*count as i64));
            Event {
                from,
                to,
                amount,
                source: *by,
                cards: faces(cards),
                ..on(None)
            }
        }
        LogEvent::Damage {
            player,
            source,
            amount,
            element,
            ..
        } => {
            let about = (*element != Element::Normal).then(|| keyword(*element));
            Event {
                source: *source,
                about,
                ..changed(player, amount)
            }
        }
        LogEvent::HpLoss { player, amount, .. } | LogEvent::Recovery { player, amount, .. } => {
            changed(player, amount)
        }
        LogEvent::Mark {
            player,
            mark,
            count,
            ..
        } => Event {
            about: Some(teller.word(*mark)),
            ..changed(player, count)
        },
        LogEvent::Judgement {
            player,
            card,
            cause,
            by,
        } => {
            let about = cause.map(|cause| teller.title(cause));
            Event {
                source: *by,
                cards: faces(&[*card]),
                about,
                ..on(Some(*player))
            }
        }
        LogEvent::Delayed { player, card } => Event {
            cards: faces(&[card.face]),
            ..on(Some(*player))
        },
        LogEvent::Show { player, cards, .. } => Event {
            cards: faces(cards),
            ..on(*player)
        },
        LogEvent::Pindian {
            players,
            cards,
            winner,
        } => Event {
            source: *winner,
            targets: players.to_vec(),
            cards: faces(cards),
            ..on(None)
        },
        LogEvent::Offset { player, card } | LogEvent::Ineffective { player, card } => Event {
            about: Some(teller.title(*card)),
            ..on(*player)
        },
        LogEvent::Target {
            player, card: id, ..
        }
        | LogEvent::SkillChange {
            player, skill: id, ..
        } => Event {
            about: Some(teller.title(*id)),
            ..on(Some(*player))
        },
        LogEvent::Death { player, killer, .. } => Event {
            source: *killer,
            ..on(Some(*player))
        },
        LogEvent::GameOver { winners, .. } => Event {
            weight: Weight::Round,
            targets: winners.clone(),
            ..on(None)
        },
        _ => on(crate::engine::narration::subject(notice)),
    };
    let kind = json!(notice)["event"].as_str().unwrap_or_default().into();
    Event {
        kind,
        line: line(teller, notice),
        ..data
    }
}
