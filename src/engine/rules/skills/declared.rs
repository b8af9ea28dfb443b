//! What scripts declare, as data: skills, their effects and selections, and the rules of cards and modes.

use crate::base::source::Location;
use crate::base::{Name, Seat, Seats};
use crate::engine::content::{Gender, Params};
use crate::engine::rules::{Filter, Modifier, Pattern};
use crate::engine::state::{CardIds, Handler, Timing, Value, Window, Zones};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ScriptId(pub u32);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ScriptKind {
    Skill,
    /// The skill that has an equipment card's id.
    Equipment,
    Card,
    Mode,
}

/// A skill, a card's behaviour, a mode, or a named effect of one of those.
#[derive(Clone, Debug)]
pub struct Script {
    pub id: Name,
    /// Itself, or for a named effect the script that it is part of.
    pub parent: ScriptId,
    /// The parent's id and kind.
    pub title: Name,
    pub kind: ScriptKind,
    /// The pack that wrote it, which after an override is not the id's.
    pub pack: Name,
    pub tags: Tags,
    pub params: Params,
    pub effects: Vec<Effect>,
    pub location: Location,
}

impl Script {
    pub fn is_armable(&self) -> bool {
        self.id != self.title
    }
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Tags {
    pub compulsory: bool,
    pub lord: bool,
    pub limited: bool,
    pub awakening: bool,
}

#[derive(Clone, Debug)]
pub struct Effect {
    pub kind: EffectKind,
    pub whose: Whose,
    pub filter: Filter,
    pub when: Option<Handler>,
    pub limit: Option<Limit>,
    pub cost: Cost,
    pub selection: SelectionRule,
    pub run: Option<Handler>,
    /// Tells the effect from the skill's others in a question.
    pub prompt: Option<Name>,
    /// Bookkeeping that stays out of the log.
    pub silent: bool,
    /// A named effect is disarmed once this has run.
    pub once: bool,
    pub location: Location,
}

#[derive(Clone, Debug)]
pub enum EffectKind {
    Trigger(Trigger),
    Active,
    Convert(Conversion),
    Modify(Modifier, Computed),
}

#[derive(Clone, Debug)]
pub struct Trigger {
    pub timings: Vec<Timing>,
    pub priority: i16,
    pub consent: Consent,
    pub each: Each,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Consent {
    /// Runs before anything is asked.
    Automatic,
    /// Can't be declined, but its owner orders it among their other triggers.
    Compulsory,
    Owner,
    /// Asks the player that the handler returns.
    Other(Handler),
}

#[derive(Clone, Copy, Debug)]
pub enum Each {
    Once,
    Point,
    Computed(Handler),
}

#[derive(Clone, Debug)]
pub struct Conversion {
    pub into: Pattern,
    /// Whether `into` lists names, which are offered even if the deck has no such card.
    pub named: bool,
    /// Must supply the card, or else the conversion fails.
    pub attempt: Option<Handler>,
    /// The chosen cards stay secret and lend it no suit or rank.
    pub face_down: bool,
}

keywords! {
    pub enum Whose {
        Own = "own" "自己",
        Other = "other" "其他角色",
        Any = "any" "任意角色",
    }
}

impl Whose {
    pub fn admits(self, owner: Seat, subjects: Seats) -> bool {
        match self {
            Whose::Own => subjects.contains(owner),
            Whose::Other => subjects != Seats::NONE && subjects != owner.into(),
            Whose::Any => true,
        }
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Limit {
    pub count: i32,
    pub per: Window,
}

#[derive(Clone, Debug, Default)]
pub struct Cost {
    pub hp: i32,
    pub mark: Option<(Name, i32)>,
    /// The body of the phase that is starting.
    pub phase_body: bool,
}

/// A constant, or a function that gives the value when it is needed.
#[derive(Clone, Debug)]
pub enum Computed {
    Fixed(Value),
    By(Handler),
}

/// What a player picks: first an option, then cards, then targets.
#[derive(Clone, Debug, Default)]
pub struct SelectionRule {
    pub options: Vec<Name>,
    pub cards: Option<CardSelection>,
    pub targets: Option<(Count, TargetRule)>,
    /// Judges the whole selection.
    pub valid: Option<Handler>,
}

#[derive(Clone, Copy, Debug)]
pub enum Count {
    Between(usize, usize),
    Exactly(Handler),
    UpTo(usize, Handler),
    /// One target for each selected card.
    PerCard,
}

#[derive(Clone, Debug)]
pub struct CardSelection {
    pub count: Count,
    pub pool: Pool,
    pub pattern: Pattern,
    pub test: Option<Handler>,
    pub likeness: Option<Likeness>,
    pub discard: bool,
}

#[derive(Clone, Debug)]
pub enum Pool {
    Own(Zones, Option<Name>),
    /// Shown to the chooser wherever they are.
    Listed(CardIds),
    /// That player's zones, with the hand picked blind.
    Theirs(Seat, Zones),
}

keywords! {
    pub enum Quality {
        Suit = "suit" "花色",
        Color = "color" "颜色",
        Rank = "rank" "点数",
        Name = "name" "牌名",
        Type = "type" "类别",
    }
}

/// The cards must all share a quality, or all differ in it.
#[derive(Clone, Copy, Debug)]
pub struct Likeness {
    pub quality: Quality,
    pub same: bool,
}

#[derive(Clone, Copy, Debug)]
pub struct TargetRule {
    pub others: bool,
    pub reach: Reach,
    pub among: Seats,
    pub wounded: Option<bool>,
    pub gender: Option<Gender>,
    /// They have a card in one of these zones.
    pub holding: Option<Zones>,
    pub test: Option<Handler>,
}

impl Default for TargetRule {
    fn default() -> TargetRule {
        TargetRule {
            others: false,
            reach: Reach::Anywhere,
            among: Seats::ALL,
            wounded: None,
            gender: None,
            holding: None,
            test: None,
        }
    }
}

#[derive(Clone, Copy, Debug)]
pub enum Reach {
    Anywhere,
    AttackRange,
    Distance(i32),
}

#[derive(Clone, Debug, Default)]
pub struct CardRules {
    pub script: Option<ScriptId>,
    /// Absent for a card that is used only in answer to something.
    pub aiming: Option<(Aiming, TargetRule)>,
    pub victim: Option<Handler>,
    pub limit: Option<Limit>,
    pub prepare: Option<Handler>,
    pub affects: Option<Handler>,
    pub effect: Option<Handler>,
    pub missed: Option<Handler>,
    /// What its target may offset it with, and what anyone else may.
    pub offsetters: [Pattern; 2],
}

#[derive(Clone, Copy, Debug)]
pub enum Aiming {
    User,
    Everyone,
    Picked(Count),
}

#[derive(Clone, Debug)]
pub struct ModeRules {
    pub script: ScriptId,
    pub winners: Handler,
    pub choose_generals: Option<Handler>,
}
