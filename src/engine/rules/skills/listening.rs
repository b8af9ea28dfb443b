//! Building the index of listeners, and deciding whether a listener works just now.

use std::rc::Rc;

use super::listeners::{Group, HOOKS, Hook, Listener, Listeners};
use super::pattern::{Mismatch, require};
use crate::base::{Name, Seat, Seats};
use crate::engine::content::CardType;
use crate::engine::rules::{
    Computed, Effect, EffectKind, Game, Modifier, Query, ScriptId, ScriptKind, Whose,
};
use crate::engine::state::{CardId, State, Value};

impl Game {
    /// Whether any listener could care about what happens to one of `subjects`.
    #[inline]
    pub fn hears(&self, hook: Hook, subjects: Seats) -> bool {
        self.listeners.watched_seats[hook.index()]
            .get()
            .intersection(subjects)
            != Seats::NONE
    }

    pub fn listeners(&self) -> Rc<Listeners> {
        self.listeners.index.borrow().clone()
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
        self.listeners
            .watched_seats
            .iter()
            .for_each(|heard| heard.set(Seats::NONE));
        for listener in &all {
            starts[usize::from(listener.hook) + 1] += 1;
            let only = listener
                .owner
                .filter(|_| self.effect(listener).whose == Whose::Own);
            self.listeners.watched_seats[usize::from(listener.hook)]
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
        self.listeners.index.replace(Rc::new(Listeners {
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
            let pierced = self
                .run
                .pierced_armor
                .borrow()
                .iter()
                .any(|(_, seat)| *seat == owner);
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
