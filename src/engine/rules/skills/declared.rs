//! What scripts declare, as data: skills, their effects and selections, and the rules of cards
//! and modes.

use crate::base::source::Location;
use crate::base::{Name, Seat, Seats};
use crate::engine::content::{Gender, Params};
use crate::engine::rules::{Filter, Modifier, Pattern};
use crate::engine::state::{
    CardIds, Charge, GeneralPosition, Handler, SkillState, Timing, Value, Window, Zones,
};

/// An index into the rulebook's scripts.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ScriptId(pub u32);

impl ScriptId {
    pub fn index(self) -> usize {
        self.0 as usize
    }
}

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
    /// The parent's id, which is what the log and faults name.
    pub title: Name,
    /// The parent's kind.
    pub kind: ScriptKind,
    /// The pack that wrote it. After an override, that is not the pack in its id.
    pub pack: Name,
    pub tags: Tags,
    pub params: Params,
    pub effects: Vec<Effect>,
    pub location: Location,
}

impl Script {
    /// Whether it is a named effect, which works only while it is armed on a player.
    pub fn is_armable(&self) -> bool {
        self.id != self.title
    }

    /// Whether running one of its effects spends the skill's only use.
    pub fn is_once_a_game(&self, effect: &Effect) -> bool {
        (self.tags.limited || self.tags.awakening) && !effect.silent && !self.is_armable()
    }
}

/// The labels that a skill has in the rules.
#[derive(Clone, Copy, Debug, Default)]
pub struct Tags {
    pub compulsory: bool,
    /// It works only for the leader.
    pub lord: bool,
    /// It can be used once a game.
    pub limited: bool,
    /// It happens once a game.
    pub awakening: bool,
    /// Invoking it flips it between yang and yin.
    pub switch: bool,
    /// It works until it succeeds or fails.
    pub mission: bool,
    /// What it brings to its holder's pool.
    pub charge: Option<Charge>,
    /// A general that has it starts the game concealed.
    pub concealed: bool,
}

impl Tags {
    /// The states that such a skill can be in. It starts in the first.
    pub fn states(self) -> &'static [SkillState] {
        if self.switch {
            SkillState::OF_SWITCH
        } else if self.mission {
            SkillState::OF_MISSION
        } else {
            &[]
        }
    }
}

/// What invoking an effect does to the state of its skill.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Transition {
    Flip,
    /// The mission ends with this outcome.
    End(SkillState),
    /// The mission fails, and stays open.
    FailAndGoOn,
}

/// One thing that a script does.
#[derive(Clone, Debug)]
pub struct Effect {
    pub kind: EffectKind,
    pub whose: Whose,
    pub filter: Filter,
    /// A condition, which is tested after the filter.
    pub when: Option<Handler>,
    pub limit: Option<Limit>,
    pub target_limit: Option<TargetLimit>,
    pub cost: Cost,
    pub selection: SelectionRule,
    /// Runs before `run`, and pays what can't be declared as a cost.
    pub pay: Option<Handler>,
    pub run: Option<Handler>,
    /// Where it is offered while its general is hidden, in place of the usual timings.
    pub cue: Option<Cue>,
    /// A term that sets the effect apart from the skill's others in a question.
    pub prompt: Option<Name>,
    /// The effect is only bookkeeping, so it stays out of the log and counts as no use.
    pub silent: bool,
    /// A named effect is disarmed once this has run.
    pub once: bool,
    /// The states of its skill in which it works. With none, it works in all.
    pub states: Vec<SkillState>,
    pub transition: Option<Transition>,
    pub location: Location,
}

impl Effect {
    /// The half of a switch that it is, if it works in only one and flips to the other.
    pub fn half(&self) -> Option<SkillState> {
        match (self.transition, &self.states[..]) {
            (Some(Transition::Flip), [half]) => Some(*half),
            _ => None,
        }
    }

    /// The general that it offers to reveal, if it is a trigger that is only for that.
    pub fn position_to_reveal(&self) -> Option<GeneralPosition> {
        match &self.kind {
            EffectKind::Trigger(trigger) => trigger.reveals,
            _ => None,
        }
    }

    pub fn is_other_half_of(&self, other: &Effect) -> bool {
        self.half()
            .is_some_and(|half| other.half() == Some(half.flipped()))
    }
}

/// A timing at which a hidden general can be revealed for the sake of an effect.
#[derive(Clone, Copy, Debug)]
pub struct Cue {
    pub timing: Timing,
    pub when: Option<Handler>,
}

#[derive(Clone, Debug)]
pub enum EffectKind {
    /// Runs at timings of events.
    Trigger(Trigger),
    /// Is invoked at will in the play phase.
    Active,
    /// Makes a card to use or respond with.
    Convert(Conversion),
    /// Passively changes a value.
    Modify(Modifier, Computed),
}

#[derive(Clone, Debug)]
pub struct Trigger {
    pub timings: Vec<Timing>,
    /// The highest goes first.
    pub priority: i16,
    pub consent: Consent,
    pub each: Each,
    /// Taking it reveals this general of `me`'s, and it is offered only while that can be done.
    pub reveals: Option<GeneralPosition>,
}

/// Who decides whether a trigger runs.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Consent {
    /// Runs before anything is asked.
    Automatic,
    /// Can't be declined, but its owner orders it among their other triggers.
    Compulsory,
    /// Asks its owner.
    Owner,
    /// Asks the player that the handler returns.
    Other(Handler),
}

/// How many times a trigger can run at one timing of an event.
#[derive(Clone, Copy, Debug)]
pub enum Each {
    Once,
    /// Once for each point of the event's amount.
    Point,
    Computed(Handler),
}

#[derive(Clone, Debug)]
pub struct Conversion {
    /// The cards that it can make.
    pub into: Pattern,
    /// Whether `into` lists names, which are offered even if the deck has no such card.
    pub named: bool,
    /// A handler that must supply the card, or else the conversion fails.
    pub attempt: Option<Handler>,
    /// The selected cards are no parts of the card that is made.
    pub is_virtual: bool,
    /// The first target of the card must be the owner of the skill.
    pub on_owner: bool,
    /// The selected cards stay secret, and the card that is made has no suit or rank.
    pub face_down: bool,
    /// The card can only be used at a free moment of the play phase, and can't be recast.
    pub at_will: bool,
}

// Whose events or values an effect is about, as its owner sees it.
keywords! {
    pub enum Whose {
        Own = "own" "自己",
        Other = "other" "其他角色",
        Any = "any" "任意角色",
    }
}

impl Whose {
    /// Whether an effect of `owner` is about something that happens to `subjects`.
    pub fn admits(self, owner: Seat, subjects: Seats) -> bool {
        match self {
            Whose::Own => subjects.contains(owner),
            Whose::Other => subjects != Seats::NONE && subjects != owner.into(),
            Whose::Any => true,
        }
    }
}

/// How often an effect or a card may be used.
#[derive(Clone, Copy, Debug)]
pub struct Limit {
    pub count: i32,
    pub per: Window,
}

/// How often an effect may be used on each player.
#[derive(Clone, Copy, Debug)]
pub struct TargetLimit {
    pub limit: Limit,
    pub counted: Counted,
}

/// The players whom a use counts against.
#[derive(Clone, Copy, Debug)]
pub enum Counted {
    /// Each target that is selected.
    Targets,
    /// The player whose event sets the trigger off.
    Subject,
    /// Whoever is on the other side of the owner's own event.
    OtherParty,
    /// The player that the handler returns.
    Named(Handler),
}

/// What is paid before an effect runs.
#[derive(Clone, Debug, Default)]
pub struct Cost {
    pub hp: i32,
    /// The name of a mark, and how many are spent.
    pub mark: Option<(Name, i32)>,
    /// Charge points.
    pub charge: i32,
    /// The player gives up the body of the phase that is starting.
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
    /// One of the options: see [`Question::default`](crate::engine::rules::Question::default).
    pub default: Option<Name>,
    /// A dead player is asked too.
    pub even_if_dead: bool,
}

impl From<CardSelection> for SelectionRule {
    fn from(cards: CardSelection) -> SelectionRule {
        SelectionRule {
            cards: Some(cards),
            ..SelectionRule::default()
        }
    }
}

/// How many cards or targets are selected.
#[derive(Clone, Copy, Debug)]
pub enum Count {
    /// The least and the most.
    Between(usize, usize),
    /// As many as the handler returns.
    Exactly(Handler),
    /// The least, and a handler that returns the most.
    UpTo(usize, Handler),
    /// One target for each selected card.
    PerCard,
}

/// Which cards may be selected.
#[derive(Clone, Debug)]
pub struct CardSelection {
    pub count: Count,
    pub pool: Pool,
    /// One of the game's piles, whose cards join the pool.
    pub game_pile: Option<Name>,
    pub pattern: Pattern,
    pub test: Option<Handler>,
    pub likeness: Option<Likeness>,
    /// The selected cards are discarded.
    pub discard: bool,
    /// Whether the piles that may be used like the hand go with it, if the script says.
    pub playable: Option<bool>,
}

impl CardSelection {
    /// Whether a card has to be seen for anyone to tell if it may be selected.
    pub fn depends_on_faces(&self) -> bool {
        self.pattern.restricts_face() || self.test.is_some() || self.likeness.is_some()
    }

    /// Any cards of the pool, from `min` to `max` of them.
    pub fn new(min: usize, max: usize, pool: Pool) -> CardSelection {
        CardSelection {
            count: Count::Between(min, max),
            pool,
            game_pile: None,
            pattern: Pattern::default(),
            test: None,
            likeness: None,
            discard: false,
            playable: None,
        }
    }

    /// Who sees the selected cards as they are discarded, wherever a skill sends them. Everybody
    /// does if they have to meet a condition, as proof that they do.
    pub fn witnesses(&self) -> Seats {
        if self.depends_on_faces() {
            Seats::ALL
        } else {
            Seats::NONE
        }
    }
}

/// Where cards are selected from.
#[derive(Clone, Debug)]
pub enum Pool {
    /// The chooser's own zones, and one of their piles if it is named.
    Own(Zones, Option<Name>),
    /// These cards, which are shown to the chooser wherever they lie.
    Listed(CardIds),
    /// Those of the cards that a script lists which the chooser can see.
    Computed(Handler),
    /// That player's zones, with the hand picked blind.
    Theirs(Seat, Zones),
    /// The same, without the visible cards that the chooser may not discard.
    Discardable(Seat, Zones),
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

/// Which players may be targets.
#[derive(Clone, Copy, Debug)]
pub struct TargetRule {
    /// Only players other than the user.
    pub others: bool,
    /// Only the user's allies, or only their enemies.
    pub relation: Option<Relation>,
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
            relation: None,
            reach: Reach::Anywhere,
            among: Seats::ALL,
            wounded: None,
            gender: None,
            holding: None,
            test: None,
        }
    }
}

/// How one player stands to another.
#[derive(Clone, Copy, Debug)]
pub enum Relation {
    Ally,
    Enemy,
}

/// How far away a target may be.
#[derive(Clone, Copy, Debug)]
pub enum Reach {
    Anywhere,
    AttackRange,
    Distance(i32),
}

/// How a kind of card is used, and what it does.
#[derive(Clone, Debug, Default)]
pub struct CardRules {
    pub script: Option<ScriptId>,
    /// Absent for a card that is used only in answer to something.
    pub aiming: Option<(Aiming, TargetRule)>,
    /// Tests a second player who is picked with the target, and is not a target.
    pub victim: Option<Handler>,
    pub limit: Option<Limit>,
    /// Runs once the card is put down, before `card_used`.
    pub declared: Option<Handler>,
    /// Runs before the card takes effect on its first target.
    pub prepare: Option<Handler>,
    /// Returns whether the card has any effect on a target.
    pub affects: Option<Handler>,
    /// Runs for each target.
    pub effect: Option<Handler>,
    /// Runs in place of `effect` if the card is offset or ineffective.
    pub missed: Option<Handler>,
    /// Runs after the card's last target.
    pub finish: Option<Handler>,
    /// The cards with which its target may offset it, then those with which anybody else may.
    pub offsetters: [Pattern; 2],
}

/// How a card gets its targets.
#[derive(Clone, Copy, Debug)]
pub enum Aiming {
    /// It targets its user.
    User,
    /// It targets all who fit its rule.
    Everyone,
    /// Its user picks them.
    Picked(Count),
}

/// The script of a table option, which works as a mode's does while the option is on.
#[derive(Clone, Debug)]
pub struct OptionRules {
    pub script: ScriptId,
    /// Replaces the mode's way of offering generals.
    pub choose_generals: Option<Handler>,
}

#[derive(Clone, Debug)]
pub struct ModeRules {
    pub script: ScriptId,
    /// Returns the winners, or nil if the game goes on.
    pub winners: Handler,
    /// Returns who has the next normal turn, or nil if the round is over.
    pub next_player: Option<Handler>,
    /// Returns a player's score in a game that is won.
    pub score: Option<Handler>,
    /// Whether a skill that both of a player's generals have counts twice.
    pub stacks_skills: bool,
    /// Whether a guess at a player's hidden generals agrees with what is public.
    pub could_have: Option<Handler>,
    /// Returns the kingdom that a player who has none would get by revealing a general now.
    pub kingdom_on_reveal: Option<Handler>,
    /// Replaces the default way of offering generals.
    pub choose_generals: Option<Handler>,
    /// That handler is the mode's `opening`, in which even a fixed general has yet to be seated.
    pub starts_unseated: bool,
    /// Where picks are random, every seat is dealt a general from the whole pool beforehand.
    pub deals_evenly: bool,
}
