//! The index of effects that players hold, by what they listen for. Skills that aren't in play cost nothing.

use std::rc::Rc;

use super::pattern::{Mismatch, require};
use crate::base::{Keyword, Name, Seat, Seats};
use crate::engine::content::CardType;
use crate::engine::rules::{
    Computed, Effect, EffectKind, Game, HandlerContext, Modifier, Query, ScriptId, ScriptKind,
    Whose,
};
use crate::engine::state::{CardId, State, Timing, Value};

#[derive(Clone, Copy, Debug)]
pub enum Hook {
    Timing(Timing),
    Modifier(Modifier),
    /// Active skills and conversions.
    Button,
}

pub const HOOKS: usize = Timing::COUNT + Modifier::ALL.len() + 1;

impl Hook {
    fn index(self) -> usize {
        match self {
            Hook::Timing(timing) => timing as usize,
            Hook::Modifier(modifier) => Timing::COUNT + modifier as usize,
            Hook::Button => HOOKS - 1,
        }
    }
}

/// A player handles their triggers in this order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Group {
    General,
    Equipment,
    Card,
}

/// One effect of one player's skill.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Listener {
    pub script: ScriptId,
    pub effect: u16,
    /// Absent for the mode's effects.
    pub owner: Option<Seat>,
    pub(in crate::engine::rules) grant: u32,
    pub(in crate::engine::rules) group: Group,
    pub(in crate::engine::rules) priority: i16,
    /// The card that gives the skill.
    pub(in crate::engine::rules) equipment: Option<CardId>,
    /// The `default_equipment` modifier that gives the skill, if no card does.
    lent_by: Option<(ScriptId, u16)>,
    is_armor: bool,
    hook: u8,
}

impl Listener {
    pub fn frame(&self, me: Seat) -> HandlerContext {
        HandlerContext {
            grant: self.grant,
            ..HandlerContext::new(self.script, me)
        }
    }

    /// The effect through which the owner counts as wearing this equipment.
    pub fn lender(&self) -> Option<Listener> {
        let (script, effect) = self.lent_by?;
        let hook = Hook::Modifier(Modifier::DefaultEquipment).index() as u8;
        Some(Listener {
            script,
            effect,
            hook,
            lent_by: None,
            is_armor: false,
            ..*self
        })
    }
}

pub struct Listeners {
    all: Vec<Listener>,
    /// Where each hook's listeners start in `all`.
    starts: [u32; HOOKS + 1],
}

impl Default for Listeners {
    fn default() -> Listeners {
        Listeners {
            all: Vec::new(),
            starts: [0; HOOKS + 1],
        }
    }
}

impl Listeners {
    pub fn of(&self, hook: Hook) -> &[Listener] {
        &self.all[self.starts[hook.index()] as usize..self.starts[hook.index() + 1] as usize]
    }
}

impl Game {
    /// Whether any listener could care about what happens to one of `subjects`.
    #[inline]
    pub fn hears(&self, hook: Hook, subjects: Seats) -> bool {
        self.heard[hook.index()].get().intersection(subjects) != Seats::NONE
    }

    pub fn listeners(&self) -> Rc<Listeners> {
        self.listeners.borrow().clone()
    }

    pub fn effect(&self, listener: &Listener) -> &Effect {
        &self.book.script(listener.script).effects[usize::from(listener.effect)]
    }

    /// Call after skills, equipment or roles change.
    pub fn refresh_listeners(&self) {
        let mut all = Vec::with_capacity(64);
        self.read(|state| {
            for seat in state.seats() {
                self.add_player_listeners(state, seat, &mut all);
            }
            if let Some(mode) = self.book.modes.get(state.mode) {
                self.add_listeners(mode.script, None, 0, None, &mut all);
            }
        });
        let mut starts = [0; HOOKS + 1];
        self.heard.iter().for_each(|heard| heard.set(Seats::NONE));
        for listener in &all {
            starts[usize::from(listener.hook) + 1] += 1;
            let only = listener
                .owner
                .filter(|_| self.effect(listener).whose == Whose::Own);
            self.heard[usize::from(listener.hook)]
                .update(|heard| heard.union(only.map_or(Seats::ALL, Seats::from)));
        }
        for hook in 0..HOOKS {
            starts[hook + 1] += starts[hook];
        }
        // A counting sort, which keeps each hook's listeners in the order in which they were added.
        let (mut sorted, mut next) = (all.clone(), starts);
        for listener in all {
            let place = &mut next[usize::from(listener.hook)];
            sorted[*place as usize] = listener;
            *place += 1;
        }
        self.listeners.replace(Rc::new(Listeners {
            all: sorted,
            starts,
        }));
    }

    fn add_player_listeners(&self, state: &State, seat: Seat, all: &mut Vec<Listener>) {
        let (player, first) = (state.player(seat), all.len());
        for (position, held) in player.skills.iter().enumerate() {
            let Some(id) = self.book.holdable(held.skill) else {
                continue;
            };
            let script = self.book.script(id);
            if script.is_armable() {
                if !held.used_up {
                    self.add_listeners(id, Some(seat), held.grant, None, all);
                }
            } else if player.skills[..position]
                .iter()
                .all(|earlier| earlier.skill != held.skill)
                && (!script.tags.lord
                    || self
                        .book
                        .role(state.mode, player.role)
                        .is_some_and(|role| role.leader))
            {
                self.add_listeners(id, Some(seat), 0, None, all);
            }
        }
        for position in first..all.len() {
            if let EffectKind::Modify(
                Modifier::DefaultEquipment,
                Computed::Fixed(Value::Word(kind)),
            ) = self.effect(&all[position]).kind
                && !player
                    .equipment
                    .iter()
                    .any(|id| self.type_of(*id) == self.book.card(kind).card_type)
            {
                let (Listener { script, effect, .. }, lent) = (all[position], all.len());
                self.add_equipment_listeners(kind, seat, None, all);
                all[lent..]
                    .iter_mut()
                    .for_each(|listener| listener.lent_by = Some((script, effect)));
            }
        }
        for &id in &player.equipment {
            self.add_equipment_listeners(state.card(id).face.kind, seat, Some(id), all);
        }
    }

    pub fn add_equipment_listeners(
        &self,
        kind: Name,
        seat: Seat,
        card: Option<CardId>,
        all: &mut Vec<Listener>,
    ) {
        if let Some(&script) = self.book.skills.get(kind) {
            let first = all.len();
            self.add_listeners(script, Some(seat), 0, card, all);
            let is_armor = self.book.card(kind).card_type == CardType::Armor;
            all[first..]
                .iter_mut()
                .for_each(|listener| listener.is_armor = is_armor);
        }
    }

    pub fn add_listeners(
        &self,
        id: ScriptId,
        owner: Option<Seat>,
        grant: u32,
        equipment: Option<CardId>,
        all: &mut Vec<Listener>,
    ) {
        let script = self.book.script(id);
        let group = match script.kind {
            ScriptKind::Skill => Group::General,
            ScriptKind::Equipment => Group::Equipment,
            ScriptKind::Card | ScriptKind::Mode => Group::Card,
        };
        for (index, effect) in script.effects.iter().enumerate() {
            let mut add = |hook: Hook, priority| {
                let (effect, hook) = (index as u16, hook.index() as u8);
                all.push(Listener {
                    script: id,
                    effect,
                    owner,
                    grant,
                    group,
                    priority,
                    equipment,
                    lent_by: None,
                    is_armor: false,
                    hook,
                });
            };
            match &effect.kind {
                EffectKind::Trigger(on) => on
                    .timings
                    .iter()
                    .for_each(|timing| add(Hook::Timing(*timing), on.priority)),
                EffectKind::Modify(modifier, _) => add(Hook::Modifier(*modifier), 0),
                EffectKind::Active | EffectKind::Convert(_) => add(Hook::Button, 0),
            }
        }
    }

    pub fn listens_for(&self, listener: &Listener, hook: Hook) -> bool {
        usize::from(listener.hook) == hook.index()
    }

    /// Whether the skill works just now, leaving aside whether its owner lives.
    pub fn is_working(&self, listener: &Listener) -> Result<(), Mismatch> {
        require(!self.is_broken(listener.script), "failed")?;
        require(
            listener.equipment.is_none_or(|card| !self.is_spent(card)),
            "spent",
        )?;
        listener
            .lender()
            .map_or(Ok(()), |lender| self.is_working(&lender))?;
        let Some(owner) = listener.owner else {
            return Ok(());
        };
        if listener.is_armor && !self.listens_for(listener, Hook::Modifier(Modifier::ArmorIgnored))
        {
            let pierced = self.pierced.borrow().iter().any(|(_, seat)| *seat == owner);
            require(
                !pierced && !self.applies(Modifier::ArmorIgnored, &Query::about(owner)),
                "armor_ignored",
            )?;
        }
        // Effects already armed run their course, and what switches skills off can't itself be switched off.
        let switch = Hook::Modifier(Modifier::SkillDisabled);
        if self.hears(switch, owner.into())
            && listener.grant == 0
            && !self.listens_for(listener, switch)
        {
            let query = Query {
                skill: Some(self.book.script(listener.script).title),
                ..Query::about(owner)
            };
            require(
                !self.applies(Modifier::SkillDisabled, &query),
                "skill_disabled",
            )?;
        }
        Ok(())
    }
}
