//! Concealed generals, and their entering the game.
//!
//! Until it enters, all that is secret of a general is in `Player::concealed`. The player's other
//! fields describe an anonymous general, so no rule that reads them can give the real one away.

use crate::base::{Name, Seat};
use crate::engine::rules::{Flow, Game, LogEvent, Rulebook, limits};
use crate::engine::state::{
    ConcealedGeneral, Event, EventKind, Lasts, Player, SkillGrant, State, Timing,
};

impl Rulebook {
    /// Whether a general with these skills starts the game concealed.
    pub fn conceals(&self, skills: &[Name]) -> bool {
        skills.iter().any(|skill| self.tags_of(*skill).concealed)
    }

    /// Gives a seat the general that it starts the game with: concealed if one of its skills says
    /// so, and otherwise as [`Rulebook::seat_general`] does.
    pub fn deal_general(&self, state: &mut State, seat: Seat, id: Name, skills: Option<&[Name]>) {
        let mut skills = skills.unwrap_or(self.skills_of(id)).to_vec();
        skills.retain(|skill| !state.banned_skills.contains(skill));
        if self.conceals(&skills) {
            state.player_mut(seat).conceal(ConcealedGeneral {
                general: id,
                deputy: None,
                skills,
                hp_bonus: 0,
            });
        } else {
            self.seat_general(state, seat, id, Some(&skills));
        }
    }

    /// The skills that are concealed along with a player's general: all that aren't only lent.
    pub fn permanent_skills(&self, player: &Player) -> Vec<Name> {
        let mut skills = self.held_skills(player);
        skills.retain(|skill| {
            let mut grants = player.skills.iter();
            grants.any(|grant| grant.skill == *skill && grant.lasts == Lasts::Game)
        });
        skills
    }
}

impl Game {
    pub fn is_concealed(&self, seat: Seat) -> bool {
        self.read(|state| state.player(seat).concealed.is_some())
    }

    /// What a mode adds to a concealed player's max hp, such as a leader's bonus, is meant for
    /// their real general. Returns whether the change was put aside for it.
    pub(super) fn defer_max_hp(&self, seat: Seat, change: i32) -> bool {
        let is_by_mode = self.is_mode_acting();
        self.write(|state| match &mut state.player_mut(seat).concealed {
            Some(concealed) if is_by_mode => {
                let bonus = concealed.hp_bonus + change;
                concealed.hp_bonus = bonus.clamp(-limits::AMOUNT, limits::AMOUNT);
                true
            }
            _ => false,
        })
    }

    /// Lets a living player's concealed general enter. Returns whether there was one.
    pub fn enter_general(&self, seat: Seat) -> Flow<bool> {
        if !self.is_alive(seat) {
            return Ok(false);
        }
        let Some(concealed) = self.write(|state| state.player_mut(seat).concealed.take()) else {
            return Ok(false);
        };
        self.log(|| LogEvent::Concealment {
            player: seat,
            concealed: false,
        });
        let old_shield = self.read(|state| state.player(seat).shield);
        self.write(|state| self.take_printed_values(state, seat, &concealed));
        self.reveal_general(seat)?;
        self.log_hp(seat);
        let shield = self.read(|state| state.player(seat).shield);
        if shield != old_shield {
            self.log(|| LogEvent::Shield {
                player: seat,
                shield,
            });
        }
        self.exchange_skills(seat, |_| false, &concealed.skills, Lasts::Game)?;
        if self.is_alive(seat) {
            self.announce(Timing::GeneralEntered, Event::new(EventKind::Change, seat))?;
        }
        Ok(true)
    }

    /// All but the skills. Shields that the anonymous general was given stay.
    fn take_printed_values(&self, state: &mut State, seat: Seat, concealed: &ConcealedGeneral) {
        let old_shield = std::mem::take(&mut state.player_mut(seat).shield);
        self.book
            .seat_general(state, seat, concealed.general, Some(&[]));
        let player = state.player_mut(seat);
        if let Some(deputy) = concealed.deputy {
            self.book.add_deputy(player, deputy);
        }
        player.max_hp = (player.max_hp + concealed.hp_bonus).clamp(1, limits::AMOUNT);
        player.hp = (player.hp + concealed.hp_bonus).clamp(1, player.max_hp);
        player.shield = (player.shield + old_shield).min(limits::AMOUNT);
    }

    /// Conceals a general in the middle of a game. It will enter with the max hp and the skills
    /// that it has now. Returns whether it did.
    pub fn conceal_general(&self, seat: Seat) -> Flow<bool> {
        if !self.is_alive(seat) {
            return Ok(false);
        }
        let Some(concealed) = self.read(|state| self.as_concealed(state.player(seat))) else {
            return Ok(false);
        };
        let skills = concealed.skills.clone();
        let is_lost =
            |grant: &SkillGrant| grant.lasts == Lasts::Game && skills.contains(&grant.skill);
        // The skills go first, since one may put back a kingdom or gender as it is lost.
        self.revoke(seat, is_lost)?;
        if !self.is_alive(seat) || self.is_concealed(seat) {
            return Ok(false);
        }
        self.write(|state| state.player_mut(seat).conceal(concealed));
        self.log(|| LogEvent::Concealment {
            player: seat,
            concealed: true,
        });
        Ok(true)
    }

    fn as_concealed(&self, player: &Player) -> Option<ConcealedGeneral> {
        if !player.hidden.is_empty() {
            return None;
        }
        let general = player.general?;
        let (_, printed_max_hp) = self.book.printed_hp(player)?;
        Some(ConcealedGeneral {
            general,
            deputy: player.deputy,
            skills: self.book.permanent_skills(player),
            hp_bonus: player.max_hp - printed_max_hp,
        })
    }
}
