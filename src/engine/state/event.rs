//! Events. One type serves an event in flight and its entry in the history.

use smallvec::SmallVec;

use super::{Card, EventId, EventKind, Moved, Phase, SeatList, Subject, Timing, Value};
use crate::base::{Name, Seat, Seats};
use crate::engine::content::Element;

/// Something that happens in a game. Skills act at its timings, and may change it.
#[derive(Clone, Debug, PartialEq)]
pub struct Event {
    pub kind: EventKind,
    /// The event during which it happens.
    pub parent: Option<EventId>,
    /// Whom it happens to.
    pub player: Option<Seat>,
    /// Who causes it.
    pub source: Option<Seat>,
    pub card: Option<Card>,
    /// The skill that causes it, or that it is about.
    pub skill: Option<Name>,
    /// The mark, attribute, option, reason or custom event that it is about.
    pub name: Option<Name>,
    /// Only `player` knows `name`, as with an option that is chosen in secret.
    pub is_secret: bool,
    pub amount: i32,
    /// The phase that it is about, or else the one in which it happens.
    pub phase: Option<Phase>,
    pub turn_of: Option<Seat>,
    /// Its timings so far.
    pub reached: SmallVec<[Timing; 8]>,
    /// Prevented, cancelled, skipped or answered: later triggers of its timing are dropped.
    pub stopped: bool,
    pub finished: bool,
    /// A mark, note or effect lasts until this event finishes.
    pub awaited: bool,
    pub detail: Detail,
}

/// What only some kinds of event have.
#[derive(Clone, Debug, Default, PartialEq)]
pub enum Detail {
    #[default]
    None,
    /// An extra turn or phase.
    Extra,
    /// The dying or death that would follow is averted.
    Averted,
    /// A substitute enters.
    Substitution,
    Use(UseDetail),
    Aim(AimDetail),
    Damage(DamageDetail),
    Move(Vec<Moved>),
    Need {
        using: bool,
        targets: SeatList,
    },
    Pindian {
        /// The opponents after the first, who is the event's `player`.
        more_opponents: Vec<Seat>,
        /// The challenger's card, then each opponent's.
        cards: Vec<Card>,
        winner: Option<Seat>,
    },
    Skill {
        targets: SeatList,
    },
    Custom(Value),
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct UseDetail {
    /// One event for each target.
    pub aims: SmallVec<[EventId; 4]>,
    /// What targets added later start with.
    pub modifiers: AimModifiers,
    /// It counts towards the card's limit.
    pub counted: bool,
    pub rescuing: bool,
    /// The aim that it is used to offset.
    pub answering: Option<EventId>,
    /// How many more times it resolves.
    pub repeats: u8,
    /// Those whom another player has replaced as its user. They still count as having used it.
    pub former_users: Seats,
    /// The way round from the user in which it takes effect, in place of action order.
    pub direction: Option<Direction>,
}

keywords! {
    /// A way round the table. Seat order is counter-clockwise.
    pub enum Direction {
        CounterClockwise = "counter_clockwise" "逆时针",
        Clockwise = "clockwise" "顺时针",
    }
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct AimDetail {
    pub modifiers: AimModifiers,
    pub offset: bool,
    /// A second player named with the target, who is not a target.
    pub victim: Option<Seat>,
    /// Its first timing is `target_specified`.
    pub late: bool,
}

/// How a card will resolve on one target.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct AimModifiers {
    pub extra_damage: i32,
    /// Who deals the card's damage, whoever its script names.
    pub damage_source: Option<Seat>,
    /// Answers needed beyond the first, from the target and from anybody else.
    pub extra_answers: [u8; 2],
    pub cannot_be_offset: bool,
    /// The target can't give what the effect demands either.
    pub unanswerable: bool,
    pub ineffective: bool,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct DamageDetail {
    pub element: Element,
    pub chain: bool,
    pub transferred: bool,
    /// The aim of the card that deals it, if the victim is that card's own target.
    pub aim: Option<EventId>,
    /// This and the kingdom are as they were just before hp dropped.
    pub distance: Option<i32>,
    pub source_kingdom: Option<Name>,
}

impl Event {
    pub fn new(kind: EventKind, player: impl Into<Option<Seat>>) -> Event {
        Event {
            kind,
            parent: None,
            player: player.into(),
            source: None,
            card: None,
            skill: None,
            name: None,
            is_secret: false,
            amount: 0,
            phase: None,
            turn_of: None,
            reached: SmallVec::new(),
            stopped: false,
            finished: false,
            awaited: false,
            detail: Detail::None,
        }
    }

    /// The players whose own event this is at a timing.
    pub fn subjects(&self, timing: Timing) -> Seats {
        let only = |seat: Option<Seat>| seat.map_or(Seats::NONE, Seats::from);
        match (timing.subject(), &self.detail) {
            // A substitute has the moments of the set-up to itself.
            (Subject::Everyone, _) if self.player.is_some() => only(self.player),
            (Subject::Everyone, _) => Seats::ALL,
            (Subject::Player, _) => only(self.player),
            (Subject::Source, Detail::Use(detail)) if timing != Timing::CardFinished => {
                only(self.source).union(detail.former_users)
            }
            (Subject::Source, _) => only(self.source),
            (Subject::Involved, Detail::Move(moves)) => {
                let mut holders = Seats::NONE;
                for moved in moves {
                    holders = holders.union(only(moved.from.holder()));
                    holders = holders.union(only(moved.to.holder()));
                }
                holders
            }
            (Subject::Involved, Detail::Pindian { .. }) => self.contestants().into_iter().collect(),
            (Subject::Involved, _) => only(self.player).union(only(self.source)),
        }
    }

    /// The players of a pindian in the order of its cards: the challenger, then the opponents.
    pub fn contestants(&self) -> SeatList {
        let mut players: SeatList = self.source.into_iter().chain(self.player).collect();
        if let Detail::Pindian { more_opponents, .. } = &self.detail {
            players.extend_from_slice(more_opponents);
        }
        players
    }

    /// The card with which a player competes in a pindian, once it is shown.
    pub fn pindian_card(&self, seat: Seat) -> Option<&Card> {
        let Detail::Pindian { cards, .. } = &self.detail else {
            return None;
        };
        let position = self.contestants().iter().position(|other| *other == seat)?;
        cards.get(position)
    }

    /// Which of some players of a pindian has the highest rank, unless that is shared.
    pub fn highest_of(&self, players: &[Seat]) -> Option<Seat> {
        let mut ranks = Vec::new();
        for &seat in players {
            ranks.push((self.pindian_card(seat)?.rank, seat));
        }
        let (highest, seat) = *ranks.iter().max()?;
        let sharers = ranks.iter().filter(|(rank, _)| *rank == highest);
        (sharers.count() == 1).then_some(seat)
    }

    pub fn moves(&self) -> &[Moved] {
        if let Detail::Move(moves) = &self.detail {
            moves
        } else {
            &[]
        }
    }

    pub fn as_use(&self) -> Option<&UseDetail> {
        match &self.detail {
            Detail::Use(detail) => Some(detail),
            _ => None,
        }
    }

    pub fn as_use_mut(&mut self) -> Option<&mut UseDetail> {
        match &mut self.detail {
            Detail::Use(detail) => Some(detail),
            _ => None,
        }
    }

    pub fn as_aim(&self) -> Option<&AimDetail> {
        match &self.detail {
            Detail::Aim(detail) => Some(detail),
            _ => None,
        }
    }

    pub fn as_aim_mut(&mut self) -> Option<&mut AimDetail> {
        match &mut self.detail {
            Detail::Aim(detail) => Some(detail),
            _ => None,
        }
    }

    pub fn as_damage(&self) -> Option<&DamageDetail> {
        match &self.detail {
            Detail::Damage(detail) => Some(detail),
            _ => None,
        }
    }

    pub fn as_damage_mut(&mut self) -> Option<&mut DamageDetail> {
        match &mut self.detail {
            Detail::Damage(detail) => Some(detail),
            _ => None,
        }
    }
}
