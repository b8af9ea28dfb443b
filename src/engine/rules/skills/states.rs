//! Switches and missions: the state that each holder's skill is in, and what changes it.

use super::listeners::Listener;
use super::pattern::{Mismatch, require};
use crate::base::{Keyword, Name, Seat};
use crate::engine::rules::{Flow, Game, LogEvent, Rulebook, Tags, Transition};
use crate::engine::state::{Event, EventKind, Player, SkillState, State, Timing, Window};

impl Rulebook {
    /// An unknown skill has none.
    pub fn tags_of(&self, skill: Name) -> Tags {
        match self.skills.get(skill) {
            Some(script) => self.script(*script).tags,
            None => Tags::default(),
        }
    }

    /// `None` unless the skill is a switch or a mission. It needn't be held.
    pub fn skill_state(&self, player: &Player, skill: Name) -> Option<SkillState> {
        let possible = self.tags_of(skill).states();
        // A reload may have made it another kind of skill, which then starts afresh.
        let is_current =
            |(id, state): &&(Name, SkillState)| *id == skill && possible.contains(state);
        match player.skill_states.iter().find(is_current) {
            Some((_, state)) => Some(*state),
            None => possible.first().copied(),
        }
    }

    /// Sets the state of a skill, with no rules involved.
    pub fn put_skill_state(&self, player: &mut Player, skill: Name, state: SkillState) {
        player.skill_states.retain(|(id, _)| *id != skill);
        if self.tags_of(skill).states().first() != Some(&state) {
            player.skill_states.push((skill, state));
        }
    }

    /// Does the bookkeeping for the skills that a player has gained and lost since they had
    /// `before`, with no rules involved. A skill that comes back starts afresh.
    pub fn settle_skills(&self, state: &mut State, seat: Seat, before: &[Name]) {
        let held = self.held_skills(state.player(seat));
        let states = &mut state.player_mut(seat).skill_states;
        states.retain(|(skill, _)| held.contains(skill));
        self.settle_charge(state, seat, before);
    }
}

impl Game {
    /// `None` unless the player has the skill, and it is a switch or a mission.
    pub fn skill_state(&self, seat: Seat, skill: Name) -> Option<SkillState> {
        self.read(|state| {
            let player = state.player(seat);
            if !player.has_skill(skill) && !self.supposed_skills(seat).contains(&skill) {
                return None;
            }
            self.book.skill_state(player, skill)
        })
    }

    /// Tests whether the owner's skill is in a state in which the effect works.
    pub(super) fn check_state(&self, listener: &Listener, owner: Seat) -> Result<(), Mismatch> {
        let wanted = &self.effect(listener).states;
        if wanted.is_empty() {
            return Ok(());
        }
        let skill = self.book.script(listener.script).id;
        let current = self.read(|state| self.book.skill_state(state.player(owner), skill));
        require(
            current.is_some_and(|state| wanted.contains(&state)),
            "state",
        )
    }

    /// Whether two listeners are opposite halves of one player's switch. The rules count those as
    /// one effect.
    pub(super) fn is_other_half(&self, listener: &Listener, other: &Listener) -> bool {
        listener.script == other.script
            && listener.owner == other.owner
            && self.effect(listener).is_other_half_of(self.effect(other))
    }

    /// How often `user` has invoked the opposite half of a switch, where that has a limit too.
    pub(super) fn uses_of_other_half(&self, listener: &Listener, user: Seat, per: Window) -> i32 {
        let script = self.book.script(listener.script);
        if !script.tags.switch {
            return 0;
        }
        let mut uses = 0;
        for (index, other) in (0..).zip(&script.effects) {
            if other.limit.is_some() && self.effect(listener).is_other_half_of(other) {
                uses += self.read(|state| {
                    let player = state.player(user);
                    player.uses(script.id, Some(index), per, &state.history)
                });
            }
        }
        uses
    }

    /// Makes the change of state that comes with invoking an effect, and returns it. No skill
    /// hears of it yet, since the effect has to be paid for and run first.
    pub(super) fn make_transition(&self, listener: &Listener, me: Seat) -> Option<SkillState> {
        let transition = self.effect(listener).transition?;
        let skill = self.book.script(listener.script).id;
        let current = self.skill_state(me, skill)?;
        let (reached, goes_on) = match transition {
            Transition::Flip => (current.flipped(), false),
            Transition::End(outcome) => (outcome, false),
            Transition::FailAndGoOn => (SkillState::Failed, true),
        };
        self.reach_state(me, skill, reached, goes_on);
        Some(reached)
    }

    /// Returns whether the state has changed.
    pub fn set_skill_state(&self, seat: Seat, skill: Name, state: SkillState) -> Flow<bool> {
        let is_new = self
            .skill_state(seat, skill)
            .is_some_and(|old| old != state);
        if !is_new || !self.is_alive(seat) {
            return Ok(false);
        }
        let goes_on = false;
        self.reach_state(seat, skill, state, goes_on);
        self.announce_skill_state(seat, skill, state)?;
        Ok(true)
    }

    fn reach_state(&self, seat: Seat, skill: Name, reached: SkillState, goes_on: bool) {
        if !goes_on {
            self.write(|state| {
                let player = state.player_mut(seat);
                self.book.put_skill_state(player, skill, reached);
            });
        }
        self.log(|| LogEvent::SkillState {
            player: seat,
            skill,
            state: reached,
            goes_on,
        });
    }

    pub(super) fn announce_skill_state(&self, seat: Seat, skill: Name, state: SkillState) -> Flow {
        let event = Event {
            skill: Some(skill),
            name: Some(state.name()),
            ..Event::new(EventKind::Change, seat)
        };
        self.announce(Timing::SkillStateChanged, event)?;
        Ok(())
    }
}
