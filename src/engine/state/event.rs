//! Events. One type serves an event in flight and its entry in the history.

use serde::{Deserialize, Serialize};
use smallvec::SmallVec;

use super::{Card, CardId, Phase, Place, Reason, SeatList, Subject, Timing, Value, Zone, Zones};
use crate::base::{Name, Seat, Seats};
use crate::engine::content::Element;

/// An index into the [`History`](super::History).
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct EventId(pub u32);

keywords! {
    pub enum EventKind {
        Moment = "moment" "时刻",
        Turn = "turn" "回合",
        Phase = "phase" "阶段",
        Draw = "draw" "摸牌",
        Need = "need" "需要牌",
        Use = "use" "使用",
        Aim = "aim" "目标",
        Response = "response" "打出",
        Damage = "damage" "伤害",
        HpLoss = "hp_loss" "失去体力",
        Recovery = "recovery" "回复",
        HpChange = "hp_change" "体力变化",
        Dying = "dying" "濒死",
        Rescue = "rescue" "求桃",
        Death = "death" "死亡",
        Judgement = "judgement" "判定",
        Pindian = "pindian" "拼点",
        Move = "move" "移动",
        Change = "change" "变化",
        Skill = "skill" "技能",
        Custom = "custom" "自定义",
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Event {
    pub kind: EventKind,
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
    pub amount: i32,
    /// The phase that it is about, or else the one in which it happens.
    pub phase: Option<Phase>,
    pub turn_of: Option<Seat>,
    /// Its timings so far.
    pub reached: SmallVec<[Timing; 8]>,
    /// Prevented, cancelled, skipped or answered: later triggers of its timing are dropped.
    pub stopped: bool,
    pub finished: bool,
    /// Something lasts until it finishes.
    pub awaited: bool,
    pub detail: Detail,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Detail {
    #[default]
    None,
    /// An extra turn or phase.
    Extra,
    /// The dying or death that would follow is averted.
    Averted,
    Use(UseDetail),
    Aim(AimDetail),
    Damage(DamageDetail),
    Move(Vec<Moved>),
    Need {
        using: bool,
        targets: SeatList,
    },
    /// The challenger's card, then the opponent's.
    Pindian {
        cards: Vec<Card>,
        winner: Option<Seat>,
    },
    Skill {
        targets: SeatList,
    },
    Custom(Value),
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct UseDetail {
    pub aims: SmallVec<[EventId; 4]>,
    /// What targets added later start with.
    pub terms: AimModifiers,
    /// It counts towards the card's limit.
    pub counted: bool,
    pub rescuing: bool,
    /// The aim that it is used to offset.
    pub answering: Option<EventId>,
    /// How many more times it resolves.
    pub repeats: u8,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct AimDetail {
    pub terms: AimModifiers,
    pub offset: bool,
    /// A second player named with the target, who is not a target.
    pub victim: Option<Seat>,
}

/// How a card will resolve on one target.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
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

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct DamageDetail {
    pub element: Element,
    pub chain: bool,
    pub transferred: bool,
    /// The aim of the card that deals it, if the victim is that card's own target.
    pub aim: Option<EventId>,
    /// As they were just before hp dropped.
    pub distance: Option<i32>,
    pub source_kingdom: Option<Name>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Moved {
    pub card: CardId,
    pub from: Place,
    pub to: Place,
    pub reason: Reason,
    pub seen_by: Seats,
    /// One of the two moves, to and from the processing zone, by which a player equips a hand card.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub equipping: bool,
}

impl Moved {
    /// From one zone, leaving it is enough. From several, the card must end up in none of them.
    pub fn leaves(&self, seat: Seat, zones: Zones) -> bool {
        let will_return = self.equipping
            && (self.from, self.to) == (Place::Hand(seat), Place::Processing)
            && zones.contains(Zone::Equipment);
        within(self.from, seat, zones) && !within(self.to, seat, zones) && !will_return
    }

    pub fn enters(&self, seat: Seat, zones: Zones) -> bool {
        let returns =
            self.equipping && self.to == Place::Equipment(seat) && zones.contains(Zone::Hand);
        within(self.to, seat, zones) && !within(self.from, seat, zones) && !returns
    }

    pub fn is_discarded_from(&self, seat: Seat, zones: Zones) -> bool {
        self.reason == Reason::Discard && self.leaves(seat, zones)
    }

    pub fn goes_to(&self, zones: Zones) -> bool {
        zones.contains(self.to.zone())
            && (self.to.zone() != self.from.zone() || self.to.zone() <= Zone::Pile)
    }
}

fn within(place: Place, seat: Seat, zones: Zones) -> bool {
    place.holder() == Some(seat) && zones.contains(place.zone())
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
        match (timing.subject(), &self.detail) {
            (Subject::Everyone, _) => Seats::ALL,
            (Subject::Player, _) => self.player.into_iter().collect(),
            (Subject::Source, _) => self.source.into_iter().collect(),
            (Subject::Involved, Detail::Move(moves)) => moves
                .iter()
                .flat_map(|moved| [moved.from.holder(), moved.to.holder()])
                .flatten()
                .collect(),
            (Subject::Involved, _) => self.player.into_iter().chain(self.source).collect(),
        }
    }

    pub fn moves(&self) -> &[Moved] {
        if let Detail::Move(moves) = &self.detail {
            moves
        } else {
            &[]
        }
    }
}

macro_rules! detail_accessors {
    ($($get:ident $get_mut:ident $variant:ident $type:ty,)+) => {
        impl Event {$(
            pub fn $get(&self) -> Option<&$type> {
                if let Detail::$variant(detail) = &self.detail { Some(detail) } else { None }
            }

            pub fn $get_mut(&mut self) -> Option<&mut $type> {
                if let Detail::$variant(detail) = &mut self.detail { Some(detail) } else { None }
            }
        )+}
    };
}

detail_accessors! {
    as_use as_use_mut Use UseDetail,
    as_aim as_aim_mut Aim AimDetail,
    as_damage as_damage_mut Damage DamageDetail,
}
