//! The log: what happened, as data that is then put into words. It is built only when somebody
//! reads it.

use crate::base::{Name, Seat, Seats, Text};
use crate::engine::content::{CardType, Element, Face};
use crate::engine::state::{Ending, GeneralPosition, Phase, Place, Reason, SkillState};

/// A log event with its place in the tree of events.
#[derive(Clone, Debug, PartialEq)]
pub struct LogEntry {
    /// How many events were in flight.
    pub depth: usize,
    pub log_event: LogEvent,
}

/// A card as it was played.
#[derive(Clone, Debug, PartialEq)]
pub struct PlayedCard {
    pub face: Face,
    /// The skill that made it.
    pub via: Option<Name>,
    /// The physical cards that it is made of.
    pub parts: Vec<Face>,
}

/// What happens to one of a player's generals.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum GeneralChange {
    /// The player starts with it.
    Seated,
    Revealed,
    /// It is turned up by a death or by the end of the game.
    Shown,
    /// It is hidden again.
    Hidden,
    /// Its skills are lost for good.
    Struck,
}

/// Something that has happened, secrets included. Show a viewer only what `View::log_event` gives.
#[derive(Clone, Debug, PartialEq)]
pub enum LogEvent {
    Round {
        number: u32,
    },
    Turn {
        player: Seat,
        extra: bool,
    },
    Phase {
        player: Seat,
        phase: Phase,
        skipped: bool,
    },
    Use {
        player: Seat,
        card: PlayedCard,
        targets: Vec<Seat>,
        victim: Option<Seat>,
    },
    Response {
        player: Seat,
        card: PlayedCard,
    },
    /// A delayed trick comes up.
    Delayed {
        player: Seat,
        card: PlayedCard,
    },
    /// A target is added or cancelled.
    Target {
        player: Seat,
        card: Name,
        added: bool,
    },
    Offset {
        player: Option<Seat>,
        card: Name,
    },
    Ineffective {
        player: Option<Seat>,
        card: Name,
    },
    /// `card` is what a conversion claims to make.
    Skill {
        player: Seat,
        skill: Name,
        targets: Vec<Seat>,
        card: Option<Name>,
    },
    /// A trigger runs that `giver` has armed on another player.
    ArmedEffect {
        player: Seat,
        giver: Seat,
        skill: Name,
        targets: Vec<Seat>,
    },
    Chose {
        player: Seat,
        option: Name,
        cause: Option<Name>,
        seen_by: Seats,
    },
    /// `cards` is empty for those who didn't see them.
    Move {
        from: Place,
        to: Place,
        reason: Reason,
        by: Option<Seat>,
        bottom: bool,
        /// No other entry tells of a move that a script asks for, whatever its reason.
        is_scripted: bool,
        count: usize,
        cards: Vec<Face>,
        seen_by: Seats,
    },
    Show {
        player: Option<Seat>,
        count: usize,
        cards: Vec<Face>,
        seen_by: Seats,
    },
    Reshuffle,
    Damage {
        player: Seat,
        source: Option<Seat>,
        amount: i32,
        element: Element,
        hp: i32,
    },
    Prevented {
        player: Seat,
    },
    HpLoss {
        player: Seat,
        amount: i32,
        hp: i32,
    },
    Recovery {
        player: Seat,
        amount: i32,
        hp: i32,
    },
    /// Hp or max hp is set.
    Hp {
        player: Seat,
        hp: i32,
        max_hp: i32,
    },
    Shield {
        player: Seat,
        shield: i32,
    },
    Dying {
        player: Seat,
        hp: i32,
    },
    Death {
        player: Seat,
        killer: Option<Seat>,
        role: Option<Name>,
    },
    /// Benched or revived.
    Presence {
        player: Seat,
        present: bool,
    },
    /// Another general takes the dead player's place. This doesn't say which.
    Substitute {
        player: Seat,
    },
    /// `by` has replaced the card.
    Judgement {
        player: Seat,
        card: Face,
        cause: Option<Name>,
        by: Option<Seat>,
    },
    Pindian {
        players: Vec<Seat>,
        cards: Vec<Face>,
        winner: Option<Seat>,
    },
    TurnOver {
        player: Seat,
        face_down: bool,
    },
    Chain {
        player: Seat,
        chained: bool,
    },
    /// The general, kingdom, gender or role; a secret role has no value.
    Attribute {
        player: Seat,
        attribute: Name,
        value: Option<Name>,
    },
    Slots {
        player: Seat,
        slot: CardType,
        count: u8,
    },
    SeatSwap {
        players: [Seat; 2],
    },
    /// A mark on the game has no player.
    Mark {
        player: Option<Seat>,
        mark: Name,
        about: Option<Seat>,
        count: i32,
    },
    SkillChange {
        player: Seat,
        skill: Name,
        gained: bool,
    },
    /// A switch has flipped, or a mission has had an outcome. One that `goes_on` stays open.
    SkillState {
        player: Seat,
        skill: Name,
        state: SkillState,
        goes_on: bool,
    },
    Charge {
        player: Seat,
        points: i32,
        max: i32,
    },
    /// The player's general is concealed, or enters. This doesn't say which general it is.
    Concealment {
        player: Seat,
        concealed: bool,
    },
    /// Generals are dealt into a pile, or picked into it. `generals` is empty for those who didn't
    /// see them.
    Generals {
        holder: Option<Seat>,
        pile: Name,
        picker: Option<Seat>,
        count: usize,
        generals: Vec<Name>,
        seen_by: Seats,
    },
    /// `general` is absent if it stays hidden.
    General {
        player: Seat,
        position: GeneralPosition,
        general: Option<Name>,
        change: GeneralChange,
    },
    /// The player looks at a hidden general. `general` is absent for those who don't see it.
    GeneralSeen {
        player: Seat,
        owner: Seat,
        position: GeneralPosition,
        general: Option<Name>,
    },
    /// A script has failed: see [`Game::take_faults`](super::Game::take_faults).
    Fault {
        script: Name,
    },
    /// What the mode gives a player at the end.
    Score {
        player: Seat,
        score: i32,
    },
    GameOver {
        ending: Ending,
        winners: Vec<Seat>,
        roles: Vec<Option<Name>>,
    },
    /// This and the rest appear only in a trace, which no seat sees.
    Timing {
        timing: Name,
        player: Option<Seat>,
    },
    /// `reason` is the key of the declaration that didn't hold, or a word such as `declined`,
    /// `failed` or `selection`.
    NotFired {
        player: Seat,
        skill: Name,
        place: String,
        reason: String,
    },
    Print {
        text: String,
    },
    /// See [`Game::warn`](super::Game::warn).
    Warning {
        place: String,
        message: Text,
        help: Text,
    },
}

impl LogEvent {
    /// Whether it appears only in a trace.
    pub fn is_trace(&self) -> bool {
        matches!(
            self,
            LogEvent::Timing { .. }
                | LogEvent::NotFired { .. }
                | LogEvent::Print { .. }
                | LogEvent::Warning { .. }
        )
    }
}
