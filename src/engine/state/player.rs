//! One player.

use serde::{Deserialize, Serialize};

use super::{CardId, EventId, History, Lasts, Value, Window};
use crate::base::{Name, Seat};
use crate::engine::content::Gender;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Life {
    Alive,
    /// Out of the game until revived, but not dead.
    Benched,
    Dead,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Player {
    pub general: Option<Name>,
    pub kingdom: Option<Name>,
    pub gender: Gender,
    pub role: Option<Name>,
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
    pub slots: [u8; 4],
    /// Oldest first.
    pub delayed: Vec<CardId>,
    pub piles: Vec<(Name, Vec<CardId>)>,
    /// Skills and armed effects. Equipment skills follow from `equipment`.
    pub skills: Vec<SkillGrant>,
    tallies: Vec<UseCount>,
}

/// One grant of a skill, or one arming of an effect.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct SkillGrant {
    pub skill: Name,
    pub grant: u32,
    pub lasts: Lasts,
    pub giver: Option<Seat>,
    pub data: Value,
    /// A `once` effect that is running for the last time.
    pub used_up: bool,
}

/// Uses of one effect or family of cards. A count is current while its window has the start noted with it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
struct UseCount {
    name: Name,
    effect: Option<u16>,
    counts: [(EventId, i32); 4],
}

impl Default for Player {
    fn default() -> Player {
        Player {
            general: None,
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
            slots: [1; 4],
            delayed: Vec::new(),
            piles: Vec::new(),
            skills: Vec::new(),
            tallies: Vec::new(),
        }
    }
}

impl Player {
    pub fn is_alive(&self) -> bool {
        self.life == Life::Alive
    }

    pub fn lost_hp(&self) -> i32 {
        self.max_hp - self.hp.max(0)
    }

    pub fn holds(&self, skill: Name) -> bool {
        self.skills.iter().any(|held| held.skill == skill)
    }

    pub fn pile(&self, name: Name) -> &[CardId] {
        self.piles
            .iter()
            .find(|(pile, _)| *pile == name)
            .map_or(&[], |(_, cards)| cards)
    }

    pub(super) fn pile_mut(&mut self, name: Name) -> &mut Vec<CardId> {
        let position = self
            .piles
            .iter()
            .position(|(pile, _)| *pile == name)
            .unwrap_or_else(|| {
                self.piles.push((name, Vec::new()));
                self.piles.len() - 1
            });
        &mut self.piles[position].1
    }

    /// Uses of one effect of a skill, or with `None` of a family of cards.
    pub fn uses(&self, name: Name, effect: Option<u16>, window: Window, history: &History) -> i32 {
        let tally = self
            .tallies
            .iter()
            .find(|tally| tally.name == name && tally.effect == effect);
        let current = tally.map(|tally| tally.counts[window as usize]);
        current
            .filter(|(start, _)| *start == history.start(window))
            .map_or(0, |(_, count)| count)
    }

    /// Uses of all of a skill's effects in the whole game.
    pub fn lifetime_uses(&self, skill: Name) -> i32 {
        let tallies = self.tallies.iter().filter(|tally| tally.name == skill);
        tallies
            .map(|tally| tally.counts[Window::Game as usize].1)
            .sum()
    }

    pub fn count_use(
        &mut self,
        name: Name,
        effect: Option<u16>,
        change: i32,
        starts: [EventId; 4],
    ) {
        let tally = match self
            .tallies
            .iter()
            .position(|tally| tally.name == name && tally.effect == effect)
        {
            Some(position) => &mut self.tallies[position],
            None => self.tallies.push_mut(UseCount {
                name,
                effect,
                counts: starts.map(|start| (start, 0)),
            }),
        };
        for (count, start) in tally.counts.iter_mut().zip(starts) {
            *count = (
                start,
                (change + if count.0 == start { count.1 } else { 0 }).max(0),
            );
        }
    }

    pub(super) fn use_counts(&self) -> impl Iterator<Item = i32> {
        self.tallies
            .iter()
            .flat_map(|tally| tally.counts)
            .map(|(_, count)| count)
    }

    pub fn forget_uses(&mut self, name: Name) {
        self.tallies.retain(|tally| tally.name != name);
    }
}
