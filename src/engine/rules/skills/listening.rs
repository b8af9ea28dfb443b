//! Building the index of listeners, and deciding whether a listener works just now.

use std::rc::Rc;

use super::context::NO_GRANT;
use super::cues::cues_of;
use super::listeners::{EffectId, Hook, Listener, ListenerIndex, TriggerGroup};
use super::pattern::{Mismatch, require};
use crate::base::{Name, Seat, Seats};
use crate::engine::content::CardType;
use crate::engine::rules::{
    Computed, Effect, EffectKind, Game, Modifier, Query, ScriptId, ScriptKind, Whose,
};
use crate::engine::state::{CardId, GeneralPosition, SkillGrant, State, Timing, Value};

/// Room for the listeners of a typical table, so that the list seldom has to grow.
const TYPICAL_LISTENER_COUNT: usize = 64;

/// Who has a script's effects, and how they came by them. The fields are those of [`Listener`].
#[derive(Clone, Copy)]
struct ListenerOrigin {
    owner: Option<Seat>,
    grant: u32,
    position: Option<GeneralPosition>,
    equipment: Option<CardId>,
    lent_by: Option<EffectId>,
    is_armor: bool,
}

impl ListenerOrigin {
    const MODE: ListenerOrigin = ListenerOrigin {
        owner: None,
        grant: NO_GRANT,
        position: None,
        equipment: None,
        lent_by: None,
        is_armor: false,
    };

    fn player(seat: Seat) -> ListenerOrigin {
        ListenerOrigin {
            owner: Some(seat),
            ..ListenerOrigin::MODE
        }
    }
}

impl Game {
    /// Whether any listener could care about what happens to one of `subjects`.
    #[inline]
    pub fn has_listeners(&self, hook: Hook, subjects: Seats) -> bool {
        let watched = self.listeners.watched_seats[hook.index()].get();
        watched.intersection(subjects) != Seats::NONE
    }

    pub fn listeners(&self) -> Rc<ListenerIndex> {
        self.listeners.index.borrow().clone()
    }

    pub fn effect(&self, listener: &Listener) -> &Effect {
        &self.book.script(listener.script).effects[usize::from(listener.effect)]
    }

    /// Rebuilds the index. Call it after skills, equipment or roles change.
    pub fn refresh_listeners(&self) {
        let mut all = Vec::with_capacity(TYPICAL_LISTENER_COUNT);
        let mut hiding = Seats::NONE;
        self.read(|state| {
            for seat in state.seats() {
                self.add_player_listeners(state, seat, &mut all);
                if !state.player(seat).hidden.is_empty() {
                    hiding = hiding.with(seat);
                }
            }
            if let Some(mode) = self.book.modes.get(state.mode) {
                self.add_listeners(mode.script, ListenerOrigin::MODE, &mut all);
            }
            for option in self.book.option_rules(state) {
                self.add_listeners(option.script, ListenerOrigin::MODE, &mut all);
            }
        });
        self.listeners.hiding.set(hiding);
        self.refresh_watched_seats(&all);
        let index = ListenerIndex::new(&all);
        self.listeners.index.replace(Rc::new(index));
    }

    fn refresh_watched_seats(&self, all: &[Listener]) {
        let watched_seats = &self.listeners.watched_seats;
        for watched in watched_seats {
            watched.set(Seats::NONE);
        }
        for listener in all {
            let seats = match listener.owner {
                Some(owner) if self.effect(listener).whose == Whose::Own => owner.into(),
                _ => Seats::ALL,
            };
            watched_seats[usize::from(listener.hook)].update(|watched| watched.union(seats));
        }
        // Some events exist only if somebody listens, and that must not depend on a secret.
        if self.is_anybody_hiding() {
            for watched in &watched_seats[..Timing::COUNT] {
                watched.set(Seats::ALL);
            }
        }
    }

    fn add_player_listeners(&self, state: &State, seat: Seat, all: &mut Vec<Listener>) {
        let first_of_player = all.len();
        self.add_granted_listeners(state, seat, all);
        self.add_lent_listeners(state, seat, first_of_player, all);
        if !state.player(seat).hidden.is_empty() {
            self.add_listeners_of_hiding_player(state, seat, first_of_player, all);
        }
        for &card in &state.player(seat).equipment {
            let origin = ListenerOrigin {
                equipment: Some(card),
                ..ListenerOrigin::player(seat)
            };
            self.add_equipment_listeners(state.card(card).face.kind, origin, all);
        }
    }

    /// Adds the equipment that the listeners from `first` on lend.
    #[inline]
    fn add_lent_listeners(&self, state: &State, seat: Seat, first: usize, all: &mut Vec<Listener>) {
        for index in first..all.len() {
            let lender = &all[index];
            if let Some(kind) = self.lent_equipment(state, seat, lender) {
                let Listener { script, effect, .. } = *lender;
                let origin = ListenerOrigin {
                    position: lender.position,
                    lent_by: Some(EffectId { script, effect }),
                    ..ListenerOrigin::player(seat)
                };
                self.add_equipment_listeners(kind, origin, all);
            }
        }
    }

    /// Adds a player's hidden skills. Their revealed ones are the listeners from `first` on.
    fn add_listeners_of_hiding_player(
        &self,
        state: &State,
        seat: Seat,
        first: usize,
        all: &mut Vec<Listener>,
    ) {
        // A hidden passive skill may be revealed for the sake of a revealed one.
        let mut with_cues = all[first..].to_vec();
        with_cues.retain(|listener| self.effect(listener).cue.is_some());
        self.add_cues(&with_cues, all);

        let player = state.player(seat);
        let mode = self.book.modes.get(state.mode);
        let stacks_skills = mode.is_some_and(|mode| mode.stacks_skills);
        for (index, hidden) in player.hidden.iter().enumerate() {
            let mut listeners = Vec::new();
            self.add_hidden_listeners(state, seat, hidden.position, &hidden.skills, &mut listeners);
            // A skill that the player has twice listens as it will once both are revealed, but
            // either of two hidden generals may be the one that is revealed to use it.
            listeners.retain(|listener| {
                let giver = listener.lender().unwrap_or(*listener);
                let skill = self.book.script(giver.script).id;
                let is_held = player.has_skill(skill);
                let mut earlier = player.hidden[..index].iter();
                if !is_held && !earlier.any(|other| other.skills.contains(&skill)) {
                    return true;
                }
                let adds_nothing = is_held && listener.listens_for(Hook::Activation);
                stacks_skills && !adds_nothing && !self.effect(listener).silent
            });
            all.append(&mut listeners);
        }
    }

    /// Adds the listeners and cues of a hidden general that has these skills.
    pub(super) fn add_hidden_listeners(
        &self,
        state: &State,
        seat: Seat,
        position: GeneralPosition,
        skills: &[Name],
        all: &mut Vec<Listener>,
    ) {
        let origin = ListenerOrigin {
            position: Some(position),
            ..ListenerOrigin::player(seat)
        };
        let has_lord_skills = self
            .book
            .has_lord_skills(state.mode, state.player(seat).role);
        let mut listeners = Vec::new();
        for &skill in skills {
            if let Some(&id) = self.book.skills.get(skill)
                && (has_lord_skills || !self.book.script(id).tags.lord)
            {
                self.add_listeners(id, origin, &mut listeners);
            }
        }
        self.add_lent_listeners(state, seat, 0, &mut listeners);
        self.add_cues(&listeners, all);
        listeners.retain(|listener| match self.effect(listener).kind {
            EffectKind::Modify(modifier, _) => modifier.can_be_supposed(),
            _ => true,
        });
        all.append(&mut listeners);
    }

    /// Adds the cues of some listeners' effects, once for each effect.
    fn add_cues(&self, listeners: &[Listener], all: &mut Vec<Listener>) {
        for listener in listeners {
            for (timing, priority) in cues_of(self.effect(listener)) {
                let cue = Listener {
                    is_cue: true,
                    priority,
                    hook: Hook::Timing(timing).index() as u8,
                    ..*listener
                };
                if !all.contains(&cue) {
                    all.push(cue);
                }
            }
        }
    }

    /// Adds a player's skills and armed effects. A skill that was granted twice listens once, but
    /// an effect listens once for each time that it was armed.
    fn add_granted_listeners(&self, state: &State, seat: Seat, all: &mut Vec<Listener>) {
        let player = state.player(seat);
        for (position, grant) in player.skills.iter().enumerate() {
            let Some(id) = self.book.skill_or_named_effect(grant.skill) else {
                continue;
            };
            let script = self.book.script(id);
            if script.is_armable() {
                if !grant.used_up {
                    let origin = ListenerOrigin {
                        grant: grant.number,
                        ..ListenerOrigin::player(seat)
                    };
                    self.add_listeners(id, origin, all);
                }
                continue;
            }
            if script.tags.lord && !self.book.has_lord_skills(state.mode, player.role) {
                continue;
            }
            let origin = ListenerOrigin {
                position: grant.position,
                ..ListenerOrigin::player(seat)
            };
            let earlier_grants = &player.skills[..position];
            if earlier_grants
                .iter()
                .all(|other| other.skill != grant.skill)
            {
                self.add_listeners(id, origin, all);
            } else if self.is_stacked(state, grant, earlier_grants) {
                self.add_stacked_listeners(id, origin, all);
            }
        }
    }

    /// Whether a skill counts again because the player's other general has it too.
    fn is_stacked(&self, state: &State, grant: &SkillGrant, earlier_grants: &[SkillGrant]) -> bool {
        let is_from_other_general = |other: &SkillGrant| {
            other.skill == grant.skill
                && other.position.is_some()
                && other.position != grant.position
        };
        let mode = self.book.modes.get(state.mode);
        grant.position.is_some()
            && mode.is_some_and(|mode| mode.stacks_skills)
            && earlier_grants.iter().any(is_from_other_general)
    }

    /// Modifiers and triggers count twice. A second offer of an active skill or a conversion would
    /// add nothing, and bookkeeping has to be done once.
    fn add_stacked_listeners(&self, id: ScriptId, origin: ListenerOrigin, all: &mut Vec<Listener>) {
        let mut again = Vec::new();
        self.add_listeners(id, origin, &mut again);
        again.retain(|listener| {
            !listener.listens_for(Hook::Activation) && !self.effect(listener).silent
        });
        all.append(&mut again);
    }

    /// The equipment whose skill the listener gives its owner, if it is a `default_equipment`
    /// modifier and the slot is empty.
    fn lent_equipment(&self, state: &State, seat: Seat, listener: &Listener) -> Option<Name> {
        let EffectKind::Modify(Modifier::DefaultEquipment, Computed::Fixed(Value::Word(kind))) =
            self.effect(listener).kind
        else {
            return None;
        };
        let fills_slot = |card: &CardId| self.type_of(*card) == self.book.card(kind).card_type;
        let is_slot_empty = !state.player(seat).equipment.iter().any(fills_slot);
        is_slot_empty.then_some(kind)
    }

    fn add_equipment_listeners(
        &self,
        kind: Name,
        mut origin: ListenerOrigin,
        all: &mut Vec<Listener>,
    ) {
        if let Some(&script) = self.book.skills.get(kind) {
            origin.is_armor = self.book.card(kind).card_type == CardType::Armor;
            self.add_listeners(script, origin, all);
        }
    }

    fn add_listeners(&self, id: ScriptId, origin: ListenerOrigin, all: &mut Vec<Listener>) {
        let script = self.book.script(id);
        let group = match script.kind {
            ScriptKind::Skill => TriggerGroup::General,
            ScriptKind::Equipment => TriggerGroup::Equipment,
            ScriptKind::Card | ScriptKind::Mode => TriggerGroup::Card,
        };
        for (position, effect) in script.effects.iter().enumerate() {
            let listener_for = |hook: Hook| Listener {
                script: id,
                effect: position as u16,
                owner: origin.owner,
                grant: origin.grant,
                position: origin.position,
                group,
                is_cue: false,
                priority: 0,
                equipment: origin.equipment,
                lent_by: origin.lent_by,
                is_armor: origin.is_armor,
                hook: hook.index() as u8,
            };
            match &effect.kind {
                EffectKind::Trigger(trigger) => {
                    for &timing in &trigger.timings {
                        all.push(Listener {
                            priority: trigger.priority,
                            // A player orders a reveal among their own skills.
                            group: trigger.reveals.map_or(group, |_| TriggerGroup::General),
                            ..listener_for(Hook::Timing(timing))
                        });
                    }
                }
                EffectKind::Modify(modifier, _) => {
                    all.push(listener_for(Hook::Modifier(*modifier)));
                }
                EffectKind::Active | EffectKind::Convert(_) => {
                    all.push(listener_for(Hook::Activation));
                }
            }
        }
    }

    /// The listeners that a player had from a skill, for when it is no longer in the index.
    pub fn listeners_of_lost_skill(&self, seat: Seat, script: ScriptId) -> Vec<Listener> {
        let mut listeners = Vec::new();
        self.add_listeners(script, ListenerOrigin::player(seat), &mut listeners);
        listeners
    }

    /// The listeners that a player had from equipment, for when it is no longer in the index.
    pub fn listeners_of_lost_equipment(&self, seat: Seat, kind: Name) -> Vec<Listener> {
        let mut listeners = Vec::new();
        self.add_equipment_listeners(kind, ListenerOrigin::player(seat), &mut listeners);
        listeners
    }

    /// Tests whether the skill works just now, leaving aside whether its owner lives. `query` is
    /// what the effect is asked about, if it is a modifier.
    pub fn check_working(
        &self,
        listener: &Listener,
        query: Option<&Query>,
    ) -> Result<(), Mismatch> {
        require(!self.is_broken(listener.script), "failed")?;
        require(!self.is_dormant(listener), "hidden")?;
        if let Some(card) = listener.equipment {
            require(!self.is_spent(card), "spent")?;
        }
        if let Some(lender) = listener.lender() {
            self.check_working(&lender, None)?;
        }
        if let Some(owner) = listener.owner {
            self.check_state(listener, owner)?;
            let is_ignored = listener.is_armor && self.is_armor_ignored(listener, owner, query);
            require(!is_ignored, "armor_ignored")?;
            require(!self.is_disabled(listener, owner), "skill_disabled")?;
        }
        Ok(())
    }

    fn is_disabled(&self, listener: &Listener, owner: Seat) -> bool {
        let hook = Hook::Modifier(Modifier::SkillDisabled);
        if !self.has_listeners(hook, owner.into()) {
            return false;
        }
        // Effects that are already armed run their course, and an effect that disables skills
        // can't itself be disabled.
        if listener.grant != NO_GRANT || listener.listens_for(hook) {
            return false;
        }
        let query = Query {
            skill: Some(self.book.script(listener.script).title),
            ..Query::about(owner)
        };
        self.modifier_applies(Modifier::SkillDisabled, &query)
    }
}
