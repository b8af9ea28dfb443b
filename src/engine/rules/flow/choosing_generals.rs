//! Running a mode's bids and drafts, at the end of which every player has a general.
//!
//! A table's options may fix a seat's general, as `balance` does. A mode needs no code for that.
//! The general takes the place of the seat's first pick, or else of whatever the mode seats there.

use crate::base::{Name, Seat};
use crate::engine::rules::{Flow, Game, HandlerContext};
use crate::engine::state::{GeneralPileKey, GeneralPosition, Opening, Player, State};

/// How many generals each player chooses from, unless the mode has its own way.
const GENERALS_OFFERED: usize = 3;

/// A general that a seat had before the opening.
struct FixedGeneral {
    seat: Seat,
    general: Name,
    /// An experiment may have changed them.
    skills: Vec<Name>,
}

impl Game {
    pub(super) fn choose_generals(&self, opening: Opening, order: &[Seat]) -> Flow {
        match opening {
            Opening::Chosen => self.play_opening(order)?,
            Opening::Random => {
                // However much chance the opening uses up, the game that follows has the same luck.
                let game_random = self.write(|state| {
                    let opening_random = state.random.clone().split();
                    std::mem::replace(&mut state.random, opening_random)
                });
                self.play_opening(order)?;
                self.write(|state| state.random = game_random);
            }
            Opening::Skipped => {}
        }
        // Whoever still has no general is offered just one, and so gets it without being asked.
        self.offer_generals(order, &[], 1)?;
        self.write(|state| state.general_piles.retain(|pile| pile.is_kept));
        Ok(())
    }

    fn play_opening(&self, order: &[Seat]) -> Flow {
        let Some((script, handler)) = self.read(|state| self.book.general_chooser(state)) else {
            return self.offer_generals(order, &[], GENERALS_OFFERED);
        };
        let mode = self.book.modes.get(self.read(|state| state.mode));
        let starts_unseated = mode.is_some_and(|mode| mode.starts_unseated);
        let fixed = self.read(|state| self.fixed_generals(state));
        if starts_unseated {
            self.unseat(&fixed);
        }
        self.call(HandlerContext::new(script, order[0]), handler, &[]);
        self.proceed()?;
        for &seat in order {
            self.seat_from_pile(seat, GeneralPileKey::starting(seat));
        }
        // At a table of people, a `choose_generals` has the last word on a general that it finds.
        if starts_unseated || self.picks_at_random() {
            for fixed in &fixed {
                self.reseat(fixed);
            }
        }
        Ok(())
    }

    fn fixed_generals(&self, state: &State) -> Vec<FixedGeneral> {
        let mut fixed = Vec::new();
        for seat in state.seats() {
            let player = state.player(seat);
            if let Some(general) = player.true_general() {
                fixed.push(FixedGeneral {
                    seat,
                    general,
                    skills: self.main_skills(player),
                });
            }
        }
        fixed
    }

    /// The skills of a player's main general, even while it is a secret.
    fn main_skills(&self, player: &Player) -> Vec<Name> {
        if player.concealed.is_some() || player.has_deputy_or_hidden() {
            self.book.skills_at(player, GeneralPosition::Main)
        } else {
            self.book.permanent_skills(player)
        }
    }

    /// Until its pick comes, a fixed general is as secret as any other.
    fn unseat(&self, fixed: &[FixedGeneral]) {
        for fixed in fixed {
            let seat = fixed.seat;
            self.write(|state| {
                let generals: Vec<Name> = state.player(seat).true_generals().collect();
                self.book.unseat_generals(state, seat);
                clear_generals_of(state.player_mut(seat), &fixed.skills);
                state.pile_generals(GeneralPileKey::fixed(seat), &generals, seat.into());
            });
        }
        self.refresh_listeners();
    }

    /// Makes a fixed general its player's main one, with just the skills that were fixed.
    fn reseat(&self, fixed: &FixedGeneral) {
        let seat = fixed.seat;
        let player = self.read(|state| state.player(seat).clone());
        let skills = self.main_skills(&player);
        let printed = player
            .true_general()
            .map_or(&[][..], |general| self.book.skills_of(general));
        let mut unwanted = skills.clone();
        unwanted.retain(|skill| printed.contains(skill) && !fixed.skills.contains(skill));
        let has_all = fixed.skills.iter().all(|skill| skills.contains(skill));
        if player.true_general() == Some(fixed.general) && has_all && unwanted.is_empty() {
            return;
        }
        let deputy = player.true_general_at(GeneralPosition::Deputy);
        let is_hidden = !player.hidden.is_empty();
        self.write(|state| {
            if deputy.is_some() || is_hidden {
                let main = (fixed.general, &fixed.skills[..]);
                self.book
                    .deal_pair_with_skills(state, seat, main, deputy, is_hidden);
            } else {
                clear_generals_of(state.player_mut(seat), &[printed, &fixed.skills].concat());
                self.book
                    .deal_general(state, seat, fixed.general, Some(&fixed.skills));
            }
        });
        self.refresh_listeners();
    }
}

/// Takes a player's generals away, along with these skills.
fn clear_generals_of(player: &mut Player, skills: &[Name]) {
    let nobody = Player::default();
    player.general = None;
    player.concealed = None;
    player.kingdom = None;
    player.gender = nobody.gender;
    player.hp = nobody.hp;
    player.max_hp = nobody.max_hp;
    player.shield = 0;
    player.charge = 0;
    player.skills.retain(|grant| !skills.contains(&grant.skill));
}
