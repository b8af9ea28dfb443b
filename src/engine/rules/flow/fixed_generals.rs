//! Generals that a table's options fix for a seat, as `balance` does.
//!
//! A mode needs no code for them. Such a general takes the place of the seat's first pick of a
//! starting general, or else of whatever the mode seats there.

use crate::base::{Name, Seat};
use crate::engine::rules::{Game, Rulebook, limits};
use crate::engine::state::{GeneralPileKey, GeneralPosition, Player, State};

/// The main general that a seat had before the opening.
pub(super) struct FixedGeneral {
    seat: Seat,
    general: Name,
    /// An experiment may have changed them.
    skills: Vec<Name>,
    /// It has been taken off its seat, so a script may have seated it with its printed skills.
    is_unseated: bool,
}

/// What a script has added to the values that a player was seated with.
struct HpBonus {
    hp: i32,
    max_hp: i32,
}

impl Rulebook {
    pub(super) fn fixed_generals(&self, state: &State) -> Vec<FixedGeneral> {
        let mut fixed = Vec::new();
        for seat in state.seats() {
            let player = state.player(seat);
            let Some(general) = player.true_general() else {
                continue;
            };
            let skills = if player.concealed.is_some() || player.has_deputy_or_hidden() {
                self.skills_at(player, GeneralPosition::Main)
            } else {
                self.permanent_skills(player)
            };
            fixed.push(FixedGeneral {
                seat,
                general,
                skills,
                is_unseated: false,
            });
        }
        fixed
    }

    /// Takes a player's generals away, with all that they gave.
    fn clear_seat(&self, state: &mut State, fixed: &FixedGeneral) {
        self.unseat_generals(state, fixed.seat);
        let nobody = Player::default();
        let player = state.player_mut(fixed.seat);
        player.kingdom = nobody.kingdom;
        player.gender = nobody.gender;
        player.hp = nobody.hp;
        player.max_hp = nobody.max_hp;
        player.shield = nobody.shield;
        player.charge = nobody.charge;
        let skills = &mut player.skills;
        skills.retain(|grant| !fixed.skills.contains(&grant.skill));
    }

    fn hp_bonus(&self, player: &Player) -> HpBonus {
        if let Some(concealed) = &player.concealed {
            return HpBonus {
                hp: concealed.hp_bonus,
                max_hp: concealed.hp_bonus,
            };
        }
        let anonymous = Player::default();
        let printed = player.general.and_then(|id| self.content.generals.get(id));
        HpBonus {
            hp: player.hp - printed.map_or(anonymous.hp, |general| general.hp),
            max_hp: player.max_hp - printed.map_or(anonymous.max_hp, |general| general.max_hp),
        }
    }

    fn replace_main(&self, state: &mut State, fixed: &FixedGeneral) {
        let player = state.player(fixed.seat);
        let bonus = self.hp_bonus(player);
        let is_hidden = !player.hidden.is_empty();
        let mut deputy = player.true_general_at(GeneralPosition::Deputy);
        if deputy == Some(fixed.general) {
            deputy = player.true_general();
        }
        self.clear_seat(state, fixed);
        let main = (fixed.general, &fixed.skills[..]);
        self.deal_pair_with_skills(state, fixed.seat, main, deputy, is_hidden);

        let player = state.player_mut(fixed.seat);
        if let Some(concealed) = &mut player.concealed {
            concealed.hp_bonus = bonus.max_hp;
        } else {
            player.max_hp = (player.max_hp + bonus.max_hp).clamp(1, limits::AMOUNT);
            player.hp = (player.hp + bonus.hp).clamp(1, player.max_hp);
        }
    }
}

impl Game {
    /// Until its pick comes, the general waits in a pile, where it is as secret as any other.
    pub(super) fn unseat(&self, fixed: &mut FixedGeneral) {
        fixed.is_unseated = true;
        let seat = fixed.seat;
        self.write(|state| {
            let generals: Vec<Name> = state.player(seat).true_generals().collect();
            self.book.clear_seat(state, fixed);
            state.pile_generals(GeneralPileKey::fixed(seat), &generals, seat.into());
        });
        self.refresh_listeners();
    }

    /// Makes the general its player's main one, with just the skills that were fixed. The deputy
    /// stays, and so does any hp that the mode has added.
    pub(super) fn reseat(&self, fixed: &FixedGeneral) {
        let is_as_fixed = self.read(|state| {
            let has_general = state.player(fixed.seat).true_general() == Some(fixed.general);
            let has_skills = !fixed.is_unseated
                || fixed.skills == self.book.unbanned_skills_of(state, fixed.general);
            has_general && has_skills
        });
        if !is_as_fixed {
            self.write(|state| self.book.replace_main(state, fixed));
            self.refresh_listeners();
        }
    }
}
