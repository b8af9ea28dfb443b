//! One player: their general, health, cards and skills.

use super::{CardId, EventId, History, Lasts, PerWindow, SkillState, Value, Window};
use crate::base::{Name, Seat, Seats};
use crate::engine::content::{CardType, Gender};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Life {
    Alive,
    /// Out of the game until revived, but not dead.
    Benched,
    Dead,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Player {
    /// The general that is shown. There is none until it is chosen, or while it is a secret.
    pub general: Option<Name>,
    /// The second general, likewise.
    pub deputy: Option<Name>,
    /// The main comes first.
    pub hidden: Vec<HiddenGeneral>,
    /// The generals whose skills the player has lost for good.
    pub struck: Vec<GeneralPosition>,
    pub fixed: FixedValues,
    pub concealed: Option<ConcealedGeneral>,
    pub kingdom: Option<Name>,
    pub gender: Gender,
    pub role: Option<Name>,
    /// Whether everybody knows the role.
    pub role_known: bool,
    pub life: Life,
    /// May be negative.
    pub hp: i32,
    pub max_hp: i32,
    pub shield: i32,
    pub chained: bool,
    pub face_down: bool,
    pub hand: Vec<CardId>,
    pub equipment: Vec<CardId>,
    /// How many cards fit in each of `CardType::SLOTS`.
    pub slots: [u8; CardType::SLOTS.len()],
    /// Oldest first.
    pub delayed: Vec<CardId>,
    pub piles: Vec<(Name, Vec<CardId>)>,
    /// Skills and armed effects. Equipment skills follow from `equipment`.
    pub skills: Vec<SkillGrant>,
    pub use_counts: Vec<UseCount>,
    /// The switches and missions that are not in the state in which they start.
    pub skill_states: Vec<(Name, SkillState)>,
    /// Charge points. `Rulebook::charge` gives the whole pool.
    pub charge: i32,
    /// What scripts have added to the maximum that the player's charge skills give.
    pub extra_max_charge: i32,
}

keywords! {
    /// Which of a player's generals. A player with only one has it as their main.
    pub enum GeneralPosition {
        Main = "main" "主将",
        Deputy = "deputy" "副将",
    }
}

/// A general that lies face down, and gives its player nothing until it is revealed.
#[derive(Clone, Debug, PartialEq)]
pub struct HiddenGeneral {
    pub position: GeneralPosition,
    pub general: Name,
    /// The skills that revealing it will give.
    pub skills: Vec<Name>,
    /// Who knows it, apart from its player.
    pub seen_by: Seats,
}

/// What a prepared table says of a player, and the mode may not change as it sets the table.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct FixedValues {
    pub hp: bool,
    pub max_hp: bool,
    pub kingdom: bool,
}

/// A general that a player has, and that has yet to enter.
#[derive(Clone, Debug, PartialEq)]
pub struct ConcealedGeneral {
    pub general: Name,
    /// A second general, which is concealed with it and enters with it.
    pub deputy: Option<Name>,
    /// The skills that it will enter with.
    pub skills: Vec<Name>,
    /// Added to its printed hp and max hp.
    pub hp_bonus: i32,
}

/// One grant of a skill, or one arming of an effect.
#[derive(Clone, Debug, PartialEq)]
pub struct SkillGrant {
    pub skill: Name,
    /// Tells this grant from every other in the game.
    pub number: u32,
    pub lasts: Lasts,
    pub giver: Option<Seat>,
    /// The general that gives it, where there are two or it can be hidden.
    pub position: Option<GeneralPosition>,
    /// What the script armed the effect with.
    pub data: Value,
    /// An armed effect that is over, and is kept only because its handler is still running.
    pub used_up: bool,
}

/// How often a player has used one effect of a skill, or one family of cards.
#[derive(Clone, Debug, PartialEq)]
pub struct UseCount {
    pub name: Name,
    /// `None` for a family of cards.
    pub effect: Option<u16>,
    /// The player on whom these uses were, if they count towards a limit for each target.
    pub target: Option<Seat>,
    pub counts: PerWindow<WindowCount>,
}

/// A count notes which window it is for, so that nothing has to be reset when a new one begins.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct WindowCount {
    pub window_start: EventId,
    pub count: i32,
}

impl UseCount {
    fn is_for(&self, name: Name, effect: Option<u16>, target: Option<Seat>) -> bool {
        self.name == name && self.effect == effect && self.target == target
    }

    /// The uses in the current phase, turn or round, or in the game.
    pub fn within(&self, window: Window, history: &History) -> i32 {
        self.counts[window as usize].since(history.start(window))
    }
}

impl WindowCount {
    /// 0 if the count is for an earlier window.
    fn since(self, window_start: EventId) -> i32 {
        if self.window_start == window_start {
            self.count
        } else {
            0
        }
    }
}

impl Default for Player {
    fn default() -> Player {
        Player {
            general: None,
            deputy: None,
            hidden: Vec::new(),
            struck: Vec::new(),
            fixed: FixedValues::default(),
            concealed: None,
            kingdom: None,
            gender: Gender::Male,
            role: None,
            role_known: false,
            life: Life::Alive,
            hp: 1,
            max_hp: 1,
            shield: 0,
            chained: false,
            face_down: false,
            hand: Vec::new(),
            equipment: Vec::new(),
            slots: [1; CardType::SLOTS.len()],
            delayed: Vec::new(),
            piles: Vec::new(),
            skills: Vec::new(),
            use_counts: Vec::new(),
            skill_states: Vec::new(),
            charge: 0,
            extra_max_charge: 0,
        }
    }
}

impl Player {
    pub fn is_alive(&self) -> bool {
        self.life == Life::Alive
    }

    /// Puts an anonymous general in front of this one, with no rules involved.
    pub fn conceal(&mut self, general: ConcealedGeneral) {
        let anonymous = Player::default();
        self.concealed = Some(general);
        self.general = None;
        self.deputy = None;
        self.kingdom = anonymous.kingdom;
        self.gender = anonymous.gender;
        self.hp = anonymous.hp;
        self.max_hp = anonymous.max_hp;
    }

    pub fn lost_hp(&self) -> i32 {
        self.max_hp - self.hp.max(0)
    }

    pub fn has_skill(&self, skill: Name) -> bool {
        self.skills.iter().any(|grant| grant.skill == skill)
    }

    /// Uses of one effect of a skill, or with `None` of a family of cards.
    pub fn uses(&self, name: Name, effect: Option<u16>, window: Window, history: &History) -> i32 {
        let uses = self.use_count(name, effect, None);
        uses.map_or(0, |uses| uses.within(window, history))
    }

    pub fn use_count(
        &self,
        name: Name,
        effect: Option<u16>,
        target: Option<Seat>,
    ) -> Option<&UseCount> {
        let mut counts = self.use_counts.iter();
        counts.find(|uses| uses.is_for(name, effect, target))
    }

    /// Uses of all of a skill's effects in the whole game.
    pub fn lifetime_uses(&self, skill: Name) -> i32 {
        let of_skill = self.use_counts.iter().filter(|uses| uses.name == skill);
        of_skill
            .filter(|uses| uses.target.is_none())
            .map(|uses| uses.counts[Window::Game as usize].count)
            .sum()
    }

    /// `starts` are those of the current windows. A negative change takes a use back.
    pub fn count_use(
        &mut self,
        name: Name,
        effect: Option<u16>,
        change: i32,
        starts: PerWindow<EventId>,
    ) {
        self.count_use_on(name, effect, None, change, starts);
    }

    /// Uses on a target are counted apart from the total, and don't add to it.
    pub fn count_use_on(
        &mut self,
        name: Name,
        effect: Option<u16>,
        target: Option<Seat>,
        change: i32,
        starts: PerWindow<EventId>,
    ) {
        let known = self
            .use_counts
            .iter()
            .position(|uses| uses.is_for(name, effect, target));
        let uses = match known {
            Some(position) => &mut self.use_counts[position],
            None => {
                let counts = starts.map(|window_start| WindowCount {
                    window_start,
                    count: 0,
                });
                self.use_counts.push_mut(UseCount {
                    name,
                    effect,
                    target,
                    counts,
                })
            }
        };
        for (counted, window_start) in uses.counts.iter_mut().zip(starts) {
            let count = (counted.since(window_start) + change).max(0);
            *counted = WindowCount {
                window_start,
                count,
            };
        }
    }

    pub fn forget_uses(&mut self, name: Name) {
        self.use_counts.retain(|uses| uses.name != name);
    }
}
