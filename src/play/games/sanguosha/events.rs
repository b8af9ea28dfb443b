//! The rules' log events as the protocol's events.
//!
//! Nothing here decides what is secret. Each version is made from what a viewer's own view shows of
//! the log event.

use super::narrator::{BilingualNarrator, keyword_term, protocol_place};
use crate::base::{Seat, Text};
use crate::engine::content::Element;
use crate::engine::narration::subject;
use crate::engine::rules::{Game, GeneralChange, LogEvent, PlayedCard};
use crate::protocol::{Event, EventWithSecrets, Versions, Viewpoint, Weight};

/// A log event as each viewer learns it. `people` get lines that address them.
pub(super) fn event_with_secrets(
    narrator: &mut BilingualNarrator,
    game: &Game,
    log_event: &LogEvent,
    people: &[Seat],
) -> EventWithSecrets {
    // Seats are named after their generals, so the line that reveals one would say "X is X".
    let reveals_general = match log_event {
        LogEvent::Attribute { attribute, .. } => *attribute == name!("general"),
        LogEvent::Concealment { .. } | LogEvent::Substitute { .. } => true,
        LogEvent::General { change, .. } => *change != GeneralChange::Struck,
        _ => false,
    };
    if reveals_general {
        narrator.number_seats();
    }
    let event = all_versions(narrator, game, log_event, people);
    if reveals_general {
        narrator.name_seats(game);
    }
    event
}

fn all_versions(
    narrator: &mut BilingualNarrator,
    game: &Game,
    log_event: &LogEvent,
    people: &[Seat],
) -> EventWithSecrets {
    let seat_count = game.view(Viewpoint::Spectator).seats().count();
    let learned = Versions::collect(seat_count, |viewpoint| {
        game.view(viewpoint).log_event(log_event)
    });
    let mut own_lines = Vec::new();
    for &seat in people {
        if let Some(Some(seen)) = learned.get(Viewpoint::Seat(seat))
            && let Some(own_line) = narrator.addressing(seat, |narrator| line(narrator, seen))
        {
            own_lines.push((seat, own_line));
        }
    }
    let rendered = learned.map(|seen| seen.map(|seen| render(narrator, &seen)));
    EventWithSecrets::new(rendered, own_lines)
}

fn line(narrator: &BilingualNarrator, log_event: &LogEvent) -> Option<Text> {
    // A line for every phase of every turn would crowd out the rest of the log.
    if let LogEvent::Phase { skipped: false, .. } = log_event {
        return None;
    }
    narrator.text_if(|narrator| narrator.log_line(log_event))
}

fn render(narrator: &BilingualNarrator, log_event: &LogEvent) -> Event {
    let mut event = Event {
        kind: kind(log_event).into(),
        line: line(narrator, log_event),
        ..Event::default()
    };
    add_data(&mut event, narrator, log_event);
    event
}

/// The protocol's name for a log event. Clients and records rely on these words.
fn kind(log_event: &LogEvent) -> &'static str {
    match log_event {
        LogEvent::Round { .. } => "round",
        LogEvent::Turn { .. } => "turn",
        LogEvent::Phase { .. } => "phase",
        LogEvent::Use { .. } => "use",
        LogEvent::Response { .. } => "response",
        LogEvent::Delayed { .. } => "delayed",
        LogEvent::Target { .. } => "target",
        LogEvent::Offset { .. } => "offset",
        LogEvent::Ineffective { .. } => "ineffective",
        LogEvent::Skill { .. } | LogEvent::ArmedEffect { .. } => "skill",
        LogEvent::Chose { .. } => "chose",
        LogEvent::Move { .. } => "move",
        LogEvent::Show { .. } => "show",
        LogEvent::Reshuffle => "reshuffle",
        LogEvent::Damage { .. } => "damage",
        LogEvent::Prevented { .. } => "prevented",
        LogEvent::HpLoss { .. } => "hp_loss",
        LogEvent::Recovery { .. } => "recovery",
        LogEvent::Hp { .. } => "hp",
        LogEvent::Shield { .. } => "shield",
        LogEvent::Dying { .. } => "dying",
        LogEvent::Death { .. } => "death",
        LogEvent::Presence { .. } => "presence",
        LogEvent::Substitute { .. } => "substitute",
        LogEvent::Score { .. } => "score",
        LogEvent::Judgement { .. } => "judgement",
        LogEvent::Pindian { .. } => "pindian",
        LogEvent::TurnOver { .. } => "turn_over",
        LogEvent::Chain { .. } => "chain",
        LogEvent::Attribute { .. } => "attribute",
        LogEvent::Slots { .. } => "slots",
        LogEvent::SeatSwap { .. } => "seat_swap",
        LogEvent::Mark { .. } => "mark",
        LogEvent::SkillChange { .. } => "skill_change",
        LogEvent::SkillState { .. } => "skill_state",
        LogEvent::Charge { .. } => "charge",
        LogEvent::Concealment { .. } => "concealment",
        LogEvent::Generals { .. } => "generals",
        LogEvent::General { .. } => "general",
        LogEvent::GeneralSeen { .. } => "general_seen",
        LogEvent::Fault { .. } => "fault",
        LogEvent::GameOver { .. } => "game_over",
        LogEvent::Timing { .. } => "timing",
        LogEvent::NotFired { .. } => "not_fired",
        LogEvent::Print { .. } => "print",
        LogEvent::Warning { .. } => "warning",
    }
}

/// Fills in what a client needs to draw lines and move cards.
fn add_data(event: &mut Event, narrator: &BilingualNarrator, log_event: &LogEvent) {
    match log_event {
        LogEvent::Round { number } => {
            event.weight = Weight::Round;
            event.amount = Some(i64::from(*number));
        }
        LogEvent::Turn { player, .. } => {
            event.weight = Weight::Turn;
            event.source = Some(*player);
        }
        LogEvent::Phase { player, phase, .. } => {
            event.source = Some(*player);
            event.about = Some(keyword_term(*phase));
        }
        LogEvent::Use {
            player,
            card,
            targets,
            ..
        } => {
            event.source = Some(*player);
            event.targets.clone_from(targets);
            add_played_card(event, narrator, card);
        }
        LogEvent::Response { player, card } => {
            event.source = Some(*player);
            add_played_card(event, narrator, card);
        }
        LogEvent::Skill {
            player,
            skill,
            targets,
            ..
        } => {
            event.source = Some(*player);
            event.targets.clone_from(targets);
            event.about = Some(narrator.skill(*skill));
        }
        LogEvent::ArmedEffect {
            player,
            giver,
            skill,
            targets,
        } => {
            event.source = Some(*giver);
            event.targets = vec![*player];
            event
                .targets
                .extend(targets.iter().filter(|target| *target != player));
            event.about = Some(narrator.skill(*skill));
        }
        LogEvent::Move {
            from,
            to,
            by,
            count,
            cards,
            ..
        } => {
            event.source = *by;
            event.from = protocol_place(*from);
            event.to = protocol_place(*to);
            event.amount = Some(*count as i64);
            event.cards = narrator.cards(cards);
        }
        LogEvent::Damage {
            player,
            source,
            amount,
            element,
            ..
        } => {
            event.source = *source;
            event.targets = vec![*player];
            event.amount = Some(i64::from(*amount));
            if *element != Element::Normal {
                event.about = Some(keyword_term(*element));
            }
        }
        LogEvent::HpLoss { player, amount, .. } | LogEvent::Recovery { player, amount, .. } => {
            event.targets = vec![*player];
            event.amount = Some(i64::from(*amount));
        }
        LogEvent::Score { player, score } => {
            event.source = Some(*player);
            event.amount = Some(i64::from(*score));
        }
        LogEvent::Mark {
            player,
            mark,
            count,
            ..
        } => {
            event.targets = player.as_slice().to_vec();
            event.amount = Some(i64::from(*count));
            event.about = Some(narrator.word(*mark));
        }
        LogEvent::Judgement {
            player,
            card,
            cause,
            by,
        } => {
            event.source = *by;
            event.targets = vec![*player];
            event.cards = vec![narrator.card(*card)];
            event.about = cause.map(|cause| narrator.title(cause));
        }
        LogEvent::Delayed { player, card } => {
            event.targets = vec![*player];
            event.cards = vec![narrator.card(card.face)];
        }
        LogEvent::Show { player, cards, .. } => {
            event.targets = player.as_slice().to_vec();
            event.cards = narrator.cards(cards);
        }
        LogEvent::Pindian {
            players,
            cards,
            winner,
        } => {
            event.source = *winner;
            event.targets.clone_from(players);
            event.cards = narrator.cards(cards);
        }
        LogEvent::Offset { player, card } | LogEvent::Ineffective { player, card } => {
            event.targets = player.as_slice().to_vec();
            event.about = Some(narrator.title(*card));
        }
        LogEvent::Target { player, card, .. } => {
            event.targets = vec![*player];
            event.about = Some(narrator.title(*card));
        }
        LogEvent::SkillChange { player, skill, .. }
        | LogEvent::SkillState { player, skill, .. } => {
            event.targets = vec![*player];
            event.about = Some(narrator.skill(*skill));
        }
        LogEvent::Generals {
            holder,
            pile,
            picker,
            count,
            ..
        } => {
            event.source = *picker;
            event.targets = holder.as_slice().to_vec();
            event.amount = Some(*count as i64);
            event.about = Some(narrator.word(*pile));
        }
        LogEvent::General {
            player, general, ..
        } => {
            event.targets = vec![*player];
            event.about = general.map(|id| narrator.general(id));
        }
        LogEvent::GeneralSeen {
            player,
            owner,
            general,
            ..
        } => {
            event.source = Some(*player);
            event.targets = vec![*owner];
            event.about = general.map(|id| narrator.general(id));
        }
        LogEvent::Death { player, killer, .. } => {
            event.source = *killer;
            event.targets = vec![*player];
        }
        LogEvent::GameOver { winners, .. } => {
            event.weight = Weight::Round;
            event.targets.clone_from(winners);
        }
        _ => event.targets = subject(log_event).as_slice().to_vec(),
    }
}

fn add_played_card(event: &mut Event, narrator: &BilingualNarrator, card: &PlayedCard) {
    event.cards = vec![narrator.card(card.face)];
    event.about = card.via.map(|skill| narrator.skill(skill));
}
