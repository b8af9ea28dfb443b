//! Who may know what of the log. `visibility.rs` says the same for the state.
//!
//! The match names every variant and every field, with no `..` and no catch-all arm, so that a new
//! one doesn't compile until it is listed here. Writing `field: _` says that whoever learns of the
//! event learns that field too.

use std::borrow::Cow;

use super::visibility::Visibility;
use crate::base::Seats;
use crate::engine::rules::{LogEvent, PlayedCard};

impl Visibility {
    /// What the viewer learns of a log event; `None` if not even that it happened.
    pub fn log_event(self, log_event: &LogEvent) -> Option<Cow<'_, LogEvent>> {
        match *log_event {
            // Everybody learns how many cards move or are shown, but not which.
            LogEvent::Move {
                from,
                to,
                reason,
                by,
                bottom,
                is_scripted,
                count,
                cards: _,
                seen_by,
            } => {
                if self.viewpoint.is_among(seen_by) {
                    return Some(Cow::Borrowed(log_event));
                }
                Some(Cow::Owned(LogEvent::Move {
                    from,
                    to,
                    reason,
                    by,
                    bottom,
                    is_scripted,
                    count,
                    cards: Vec::new(),
                    seen_by,
                }))
            }
            LogEvent::Show {
                player,
                count,
                cards: _,
                seen_by,
            } => {
                if self.viewpoint.is_among(seen_by) {
                    return Some(Cow::Borrowed(log_event));
                }
                Some(Cow::Owned(LogEvent::Show {
                    player,
                    count,
                    cards: Vec::new(),
                    seen_by,
                }))
            }
            LogEvent::Generals {
                holder,
                pile,
                picker,
                count,
                generals: _,
                seen_by,
            } => {
                if self.viewpoint.is_among(seen_by) {
                    return Some(Cow::Borrowed(log_event));
                }
                Some(Cow::Owned(LogEvent::Generals {
                    holder,
                    pile,
                    picker,
                    count,
                    generals: Vec::new(),
                    // It is left out so that all who missed the generals get the same event.
                    seen_by: Seats::NONE,
                }))
            }
            LogEvent::GeneralSeen {
                player,
                owner,
                position,
                general: _,
            } => {
                if self.viewpoint.is_among(Seats::from(player).with(owner)) {
                    return Some(Cow::Borrowed(log_event));
                }
                Some(Cow::Owned(LogEvent::GeneralSeen {
                    player,
                    owner,
                    position,
                    general: None,
                }))
            }
            LogEvent::Chose {
                player: _,
                option: _,
                cause: _,
                seen_by,
            } => {
                if self.viewpoint.is_among(seen_by) {
                    Some(Cow::Borrowed(log_event))
                } else {
                    None
                }
            }

            // A trace is for the author of a skill, and no viewer sees any of it.
            LogEvent::Timing {
                timing: _,
                player: _,
            }
            | LogEvent::NotFired {
                player: _,
                skill: _,
                place: _,
                reason: _,
            }
            | LogEvent::Print { text: _ }
            | LogEvent::Warning {
                place: _,
                message: _,
                help: _,
            } => None,

            // Everybody learns all of these.
            LogEvent::Round { number: _ }
            | LogEvent::Turn {
                player: _,
                extra: _,
            }
            | LogEvent::Phase {
                player: _,
                phase: _,
                skipped: _,
            }
            | LogEvent::Use {
                player: _,
                card:
                    PlayedCard {
                        face: _,
                        via: _,
                        parts: _,
                    },
                targets: _,
                victim: _,
            }
            | LogEvent::Response {
                player: _,
                card:
                    PlayedCard {
                        face: _,
                        via: _,
                        parts: _,
                    },
            }
            | LogEvent::Delayed {
                player: _,
                card:
                    PlayedCard {
                        face: _,
                        via: _,
                        parts: _,
                    },
            }
            | LogEvent::Target {
                player: _,
                card: _,
                added: _,
            }
            | LogEvent::Offset { player: _, card: _ }
            | LogEvent::Ineffective { player: _, card: _ }
            | LogEvent::Skill {
                player: _,
                skill: _,
                targets: _,
                card: _,
            }
            | LogEvent::ArmedEffect {
                player: _,
                giver: _,
                skill: _,
                targets: _,
            }
            | LogEvent::Reshuffle
            | LogEvent::Damage {
                player: _,
                source: _,
                amount: _,
                element: _,
                hp: _,
            }
            | LogEvent::Prevented { player: _ }
            | LogEvent::HpLoss {
                player: _,
                amount: _,
                hp: _,
            }
            | LogEvent::Recovery {
                player: _,
                amount: _,
                hp: _,
            }
            | LogEvent::Hp {
                player: _,
                hp: _,
                max_hp: _,
            }
            | LogEvent::Shield {
                player: _,
                shield: _,
            }
            | LogEvent::Dying { player: _, hp: _ }
            | LogEvent::Death {
                player: _,
                killer: _,
                role: _,
            }
            | LogEvent::Presence {
                player: _,
                present: _,
            }
            | LogEvent::Substitute { player: _ }
            | LogEvent::Score {
                player: _,
                score: _,
            }
            | LogEvent::Judgement {
                player: _,
                card: _,
                cause: _,
                by: _,
            }
            | LogEvent::Pindian {
                players: _,
                cards: _,
                winner: _,
            }
            | LogEvent::TurnOver {
                player: _,
                face_down: _,
            }
            | LogEvent::Chain {
                player: _,
                chained: _,
            }
            | LogEvent::Attribute {
                player: _,
                attribute: _,
                value: _,
            }
            | LogEvent::Slots {
                player: _,
                slot: _,
                count: _,
            }
            | LogEvent::SeatSwap { players: _ }
            | LogEvent::Mark {
                player: _,
                mark: _,
                about: _,
                count: _,
            }
            | LogEvent::SkillChange {
                player: _,
                skill: _,
                gained: _,
            }
            | LogEvent::SkillState {
                player: _,
                skill: _,
                state: _,
                goes_on: _,
            }
            | LogEvent::Charge {
                player: _,
                points: _,
                max: _,
            }
            | LogEvent::Concealment {
                player: _,
                concealed: _,
            }
            | LogEvent::General {
                player: _,
                position: _,
                general: _,
                change: _,
            }
            | LogEvent::Fault { script: _ }
            | LogEvent::GameOver {
                ending: _,
                winners: _,
                roles: _,
            } => Some(Cow::Borrowed(log_event)),
        }
    }
}
