//! A position as version 1 of the record stores it. Files depend on every name here, so a type may
//! only gain a field that is left out at its default. For any other change, the next version gets
//! types of its own, and a migration from these.
//!
//! They borrow only values whose spelling is promised elsewhere: ids, seats, and the words that
//! scripts use, such as phases and timings.

use serde::{Deserialize, Serialize};

use crate::base::{MAX_SEATS, Name, Seat, Seats};
use crate::engine::content::{Color, Element, Gender, Suit};
use crate::engine::state::{
    Direction, Ending, EventKind, GeneralPosition, Phase, Reason, SkillState, Timing,
};

pub type CardId = u16;
pub type EventId = u32;

pub const USUAL_TREASURE_SLOTS: u8 = 1;

#[derive(Serialize, Deserialize)]
pub struct State {
    pub mode: Name,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub options: Vec<(Name, OptionValue)>,
    pub general_pool: Vec<Name>,
    pub banned_skills: Vec<Name>,
    pub random: Random,
    pub players: Vec<Player>,
    pub order: Vec<Seat>,
    pub cards: Vec<CardState>,
    pub draw_pile: Vec<CardId>,
    pub discard_pile: Vec<CardId>,
    pub processing: Vec<CardId>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub piles: Vec<(Name, Vec<CardId>)>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub general_piles: Vec<GeneralPile>,
    pub stage: Stage,
    pub turn: Turn,
    pub lap_position: usize,
    pub extra_turns: Vec<Seat>,
    pub round: u32,
    pub turns: u32,
    pub notes: Vec<Note>,
    pub history: History,
    pub broken: Vec<Name>,
    pub grants: u32,
    pub questions: u32,
    pub digest: u64,
    pub outcome: Option<Outcome>,
}

#[derive(Serialize, Deserialize)]
#[serde(untagged)]
pub enum OptionValue {
    Flag(bool),
    Number(i32),
    Choice(Name),
}

#[derive(Serialize, Deserialize)]
pub struct GeneralPile {
    pub holder: Option<Seat>,
    pub name: Name,
    pub kept: bool,
    /// Each with who sees it.
    pub generals: Vec<(Name, Seats)>,
}

/// A ChaCha8 generator.
#[derive(Serialize, Deserialize)]
pub struct Random {
    pub seed: [u8; 32],
    pub stream: u64,
    pub word_pos: u64,
}

#[derive(Serialize, Deserialize)]
pub struct Player {
    pub general: Option<Name>,
    pub kingdom: Option<Name>,
    pub gender: Gender,
    pub role: Option<Name>,
    pub role_known: bool,
    pub life: Life,
    pub hp: i32,
    pub max_hp: i32,
    pub shield: i32,
    pub chained: bool,
    pub face_down: bool,
    pub hand: Vec<CardId>,
    pub equipment: Vec<CardId>,
    /// For weapons, armor, defensive horses and offensive horses.
    pub slots: [u8; 4],
    /// Left out if it is [`USUAL_TREASURE_SLOTS`].
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub treasure_slots: Option<u8>,
    pub delayed: Vec<CardId>,
    pub piles: Vec<(Name, Vec<CardId>)>,
    pub skills: Vec<SkillGrant>,
    pub tallies: Vec<UseCount>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub concealed: Option<ConcealedGeneral>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub deputy: Option<Name>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub hidden: Vec<HiddenGeneral>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub struck: Vec<GeneralPosition>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub fixed: Option<FixedValues>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub skill_states: Vec<(Name, SkillState)>,
    #[serde(default, skip_serializing_if = "is_zero")]
    pub charge: i32,
    #[serde(default, skip_serializing_if = "is_zero")]
    pub extra_max_charge: i32,
}

fn is_zero(number: &i32) -> bool {
    *number == 0
}

#[derive(Serialize, Deserialize)]
pub struct HiddenGeneral {
    pub position: GeneralPosition,
    pub general: Name,
    pub skills: Vec<Name>,
    pub seen_by: Seats,
}

#[derive(Serialize, Deserialize)]
pub struct FixedValues {
    pub hp: bool,
    pub max_hp: bool,
    pub kingdom: bool,
}

#[derive(Serialize, Deserialize)]
pub struct ConcealedGeneral {
    pub general: Name,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub deputy: Option<Name>,
    pub skills: Vec<Name>,
    pub hp_bonus: i32,
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Life {
    Alive,
    Benched,
    Dead,
}

#[derive(Serialize, Deserialize)]
pub struct SkillGrant {
    pub skill: Name,
    pub grant: u32,
    pub lasts: Lasts,
    pub giver: Option<Seat>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub position: Option<GeneralPosition>,
    pub data: Value,
    pub used_up: bool,
}

#[derive(Serialize, Deserialize)]
pub struct UseCount {
    pub name: Name,
    pub effect: Option<u16>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub target: Option<Seat>,
    /// For the phase, turn, round and game: where that began, and the count in it.
    pub counts: [(EventId, i32); 4],
}

#[derive(Serialize, Deserialize)]
pub struct CardState {
    pub face: Face,
    pub place: Place,
    pub seen_by: Seats,
    pub acts_as: Option<Name>,
    pub kept_by: Option<EventId>,
}

#[derive(Serialize, Deserialize)]
pub struct Face {
    pub kind: Name,
    pub suit: Option<Suit>,
    pub rank: Option<u8>,
}

#[derive(Serialize, Deserialize)]
pub struct Card {
    pub kind: Name,
    pub suit: Option<Suit>,
    pub color: Option<Color>,
    pub rank: Option<u8>,
    pub parts: Vec<CardId>,
    pub via: Option<Name>,
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Place {
    DrawPile,
    DiscardPile,
    Processing,
    Void,
    Hand(Seat),
    Equipment(Seat),
    Delayed(Seat),
    Pile(Seat, Name),
    GamePile(Name),
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Stage {
    Setup {
        choose_generals: bool,
        #[serde(default, skip_serializing_if = "std::ops::Not::not")]
        random_picks: bool,
    },
    Prepared(Phase),
    BetweenTurns,
    BetweenPhases,
    Playing,
}

#[derive(Serialize, Deserialize)]
pub struct Turn {
    pub player: Seat,
    pub running: bool,
    pub event: Option<EventId>,
    pub plan: Vec<PlannedPhase>,
    /// A priority, and a position in action order.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub paused_start: Option<(i16, u8)>,
    pub phases_entered: u32,
    pub phase: Option<Phase>,
    pub phase_event: Option<EventId>,
    pub phase_over: bool,
    pub actions: u32,
    pub failed: Vec<Name>,
}

#[derive(Serialize, Deserialize)]
pub struct PlannedPhase {
    pub phase: Phase,
    pub extra: bool,
    pub skipped: bool,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub unskippable: bool,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub at_once: bool,
}

#[derive(Serialize, Deserialize)]
pub struct Outcome {
    pub ending: Ending,
    pub winners: Seats,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub scores: Option<[i32; MAX_SEATS]>,
}

#[derive(Serialize, Deserialize)]
pub struct Note {
    pub key: NoteKey,
    pub value: Value,
    pub lasts: Lasts,
    pub seen_by: Seats,
}

#[derive(Serialize, Deserialize)]
pub struct NoteKey {
    pub holder: Holder,
    pub name: Name,
    pub about: Option<Seat>,
    pub is_mark: bool,
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Holder {
    Game,
    Player(Seat),
    Card(CardId),
    Event(EventId),
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Lasts {
    Event(EventId),
    Phase,
    Turn,
    Round,
    NextTurn(Seat),
    Skill(Seat, Name),
    Role(Seat),
    Game,
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Value {
    Nil,
    Bool(bool),
    Number(f64),
    Word(Name),
    Player(Seat),
    Card(CardId),
    Played(Card),
    Event(EventId),
    List(Vec<Value>),
    Record(Vec<(Name, Value)>),
}

/// The events before `first_open` are stored apart, in the checkpoint's own `history`.
#[derive(Serialize, Deserialize)]
pub struct History {
    /// Always empty.
    pub sealed: Vec<()>,
    pub first_open: EventId,
    pub open: Vec<Event>,
    /// Where the current phase, turn, round and game began.
    pub starts: [EventId; 4],
}

#[derive(Serialize, Deserialize)]
pub struct Event {
    pub kind: EventKind,
    pub parent: Option<EventId>,
    pub player: Option<Seat>,
    pub source: Option<Seat>,
    pub card: Option<Card>,
    pub skill: Option<Name>,
    pub name: Option<Name>,
    /// Older files lack it, and their secret choices are read as open ones.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub secret: bool,
    pub amount: i32,
    pub phase: Option<Phase>,
    pub turn_of: Option<Seat>,
    pub reached: Vec<Timing>,
    pub stopped: bool,
    pub finished: bool,
    pub awaited: bool,
    pub detail: Detail,
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Detail {
    None,
    Extra,
    Averted,
    Substitution,
    Use {
        aims: Vec<EventId>,
        terms: AimModifiers,
        counted: bool,
        rescuing: bool,
        answering: Option<EventId>,
        repeats: u8,
        #[serde(default, skip_serializing_if = "Option::is_none")]
        former_users: Option<Seats>,
        #[serde(default, skip_serializing_if = "Option::is_none")]
        direction: Option<Direction>,
    },
    Aim {
        terms: AimModifiers,
        offset: bool,
        victim: Option<Seat>,
        #[serde(default, skip_serializing_if = "std::ops::Not::not")]
        late: bool,
    },
    Damage {
        element: Element,
        chain: bool,
        transferred: bool,
        aim: Option<EventId>,
        distance: Option<i32>,
        source_kingdom: Option<Name>,
    },
    Move(Vec<Moved>),
    Need {
        using: bool,
        targets: Vec<Seat>,
    },
    Pindian {
        #[serde(default, skip_serializing_if = "Vec::is_empty")]
        more_opponents: Vec<Seat>,
        cards: Vec<Card>,
        winner: Option<Seat>,
    },
    Skill {
        targets: Vec<Seat>,
    },
    Custom(Value),
}

#[derive(Serialize, Deserialize)]
pub struct AimModifiers {
    pub extra_damage: i32,
    pub damage_source: Option<Seat>,
    pub extra_answers: [u8; 2],
    pub cannot_be_offset: bool,
    pub unanswerable: bool,
    pub ineffective: bool,
}

#[derive(Serialize, Deserialize)]
pub struct Moved {
    pub card: CardId,
    pub from: Place,
    pub to: Place,
    pub reason: Reason,
    pub seen_by: Seats,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub equipping: bool,
}

/// An offer is given by its position in the question.
#[derive(Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Answer {
    Decline,
    Skip(usize),
    Take { offer: usize, choice: Selection },
}

#[derive(Serialize, Deserialize)]
pub struct Selection {
    pub option: Option<Name>,
    pub cards: Vec<CardId>,
    pub targets: Vec<Seat>,
}
