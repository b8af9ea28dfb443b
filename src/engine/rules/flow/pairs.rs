//! Seating one or two generals, the skills that each gives, and letting the mode finish the table.
//!
//! All that is secret of a hidden general is in `Player::hidden`. The player's other fields describe
//! only what is revealed, so no rule that reads them can give it away.

use crate::base::{Keyword, Name, Seat, Seats};
use crate::engine::content::{Gender, General};
use crate::engine::rules::{Flow, Game, GeneralChange, LogEvent, Rulebook};
use crate::engine::state::{
    ConcealedGeneral, Event, EventKind, FixedValues, GeneralPosition, HiddenGeneral, Lasts, Player,
    SkillGrant, Stage, State, Timing,
};

impl Rulebook {
    /// A general's skills, without those that are banned in this game.
    pub fn unbanned_skills_of(&self, state: &State, general: Name) -> Vec<Name> {
        let mut skills = self.skills_of(general).to_vec();
        skills.retain(|skill| !state.banned_skills.contains(skill));
        skills
    }

    /// Gives a seat the generals that it starts the game with, in place of any that it has, with no
    /// rules involved. Open ones are concealed together if a skill of either says so.
    pub fn deal_pair(
        &self,
        state: &mut State,
        seat: Seat,
        main: Name,
        deputy: Option<Name>,
        is_hidden: bool,
    ) {
        // Options may have given the seat this general with other skills than its own.
        let main_skills = if state.player(seat).true_general() == Some(main) {
            self.skills_at(state.player(seat), GeneralPosition::Main)
        } else {
            self.unbanned_skills_of(state, main)
        };
        self.deal_pair_with_skills(state, seat, (main, &main_skills), deputy, is_hidden);
    }

    /// Like [`Rulebook::deal_pair`], with these skills in place of the main general's own.
    pub(super) fn deal_pair_with_skills(
        &self,
        state: &mut State,
        seat: Seat,
        (main, main_skills): (Name, &[Name]),
        deputy: Option<Name>,
        is_hidden: bool,
    ) {
        self.unseat_generals(state, seat);
        self.seat_general(state, seat, main, Some(&[]));
        self.grant_at(state, seat, GeneralPosition::Main, main_skills);
        if let Some(deputy) = deputy {
            self.seat_deputy(state, seat, deputy);
        }
        if is_hidden {
            self.hide_from_the_start(state, seat);
        } else {
            self.conceal_pair_if_due(state, seat, main);
        }
    }

    /// Gives a seat a deputy with its skills, with no rules involved.
    pub fn seat_deputy(&self, state: &mut State, seat: Seat, deputy: Name) {
        self.add_deputy(state.player_mut(seat), deputy);
        let skills = self.unbanned_skills_of(state, deputy);
        self.grant_at(state, seat, GeneralPosition::Deputy, &skills);
    }

    /// All of seating a deputy but its skills. The player must have their main general.
    pub(super) fn add_deputy(&self, player: &mut Player, deputy: Name) {
        player.deputy = Some(deputy);
        if let Some((hp, max_hp)) = self.printed_hp(player) {
            player.hp = hp;
            player.max_hp = max_hp;
        }
    }

    /// The hp and max hp that are printed on the generals that a player shows. Of two, it is their
    /// average, rounded down.
    pub(super) fn printed_hp(&self, player: &Player) -> Option<(i32, i32)> {
        let generals = &self.content.generals;
        let main = generals.get(player.general?)?;
        let Some(deputy) = player.deputy.and_then(|id| generals.get(id)) else {
            return Some((main.hp, main.max_hp));
        };
        Some((
            main.hp.midpoint(deputy.hp),
            main.max_hp.midpoint(deputy.max_hp),
        ))
    }

    /// Leaves the player with the skills that no general gave, such as a role's.
    pub(super) fn unseat_generals(&self, state: &mut State, seat: Seat) {
        for &position in GeneralPosition::ALL {
            self.take_skills_at(state, seat, position);
        }
        let player = state.player_mut(seat);
        player.general = None;
        player.deputy = None;
        player.concealed = None;
        player.hidden.clear();
        player.struck.clear();
    }

    /// Nothing that is printed on the generals may show, so the mode has to set hp.
    fn hide_from_the_start(&self, state: &mut State, seat: Seat) {
        for &position in GeneralPosition::ALL {
            self.put_face_down(state, seat, position);
        }
        let anonymous = Player::default();
        let player = state.player_mut(seat);
        player.kingdom = anonymous.kingdom;
        player.hp = anonymous.hp;
        player.max_hp = anonymous.max_hp;
        player.shield = anonymous.shield;
    }

    fn conceal_pair_if_due(&self, state: &mut State, seat: Seat, main: Name) {
        let player = state.player(seat);
        let mut skills = self.skills_at(player, GeneralPosition::Main);
        for skill in self.skills_at(player, GeneralPosition::Deputy) {
            if !skills.contains(&skill) {
                skills.push(skill);
            }
        }
        if !self.conceals(&skills) {
            return;
        }
        let concealed = ConcealedGeneral {
            general: main,
            deputy: player.deputy,
            skills,
            hp_bonus: 0,
        };
        self.unseat_generals(state, seat);
        let player = state.player_mut(seat);
        player.shield = 0;
        player.conceal(concealed);
    }

    /// Hides a general that nobody else has seen, with no rules involved.
    pub fn put_face_down(&self, state: &mut State, seat: Seat, position: GeneralPosition) {
        let Some(general) = state.player(seat).shown_general(position) else {
            return;
        };
        let hidden = HiddenGeneral {
            position,
            general,
            skills: self.skills_at(state.player(seat), position),
            seen_by: Seats::NONE,
        };
        self.take_skills_at(state, seat, position);
        self.store_hidden(state.player_mut(seat), hidden);
    }

    /// Does all of hiding a general but taking its skills away.
    pub(super) fn store_hidden(&self, player: &mut Player, hidden: HiddenGeneral) {
        *player.shown_general_mut(hidden.position) = None;
        player.hidden.push(hidden);
        player.hidden.sort_by_key(|general| general.position);
        self.settle_gender(player);
    }

    /// Turns a hidden general up, with its skills and no rules involved.
    pub fn put_face_up(&self, state: &mut State, seat: Seat, position: GeneralPosition) {
        let player = state.player_mut(seat);
        let Some(hidden) = player.hidden_at(position).cloned() else {
            return;
        };
        player.hidden.retain(|other| other.position != position);
        *player.shown_general_mut(position) = Some(hidden.general);
        self.settle_gender(player);
        self.grant_at(state, seat, position, &hidden.skills);
    }

    fn first_shown_general(&self, player: &Player) -> Option<&General> {
        self.content.generals.get(player.shown_generals().next()?)
    }

    /// The first kingdom of the first general that a player shows.
    pub fn printed_kingdom(&self, player: &Player) -> Option<Name> {
        self.first_shown_general(player)?.kingdom()
    }

    /// A player has the gender of the first general that they show.
    pub(super) fn settle_gender(&self, player: &mut Player) {
        let general = self.first_shown_general(player);
        player.gender = general.map_or(Gender::None, |general| general.gender);
    }

    fn grant_at(&self, state: &mut State, seat: Seat, position: GeneralPosition, skills: &[Name]) {
        let skills_before = self.held_skills(state.player(seat));
        for &skill in skills {
            state.grant(seat, skill).position = Some(position);
        }
        self.settle_skills(state, seat, &skills_before);
    }

    /// Takes away the skills that one general gives, with no rules involved.
    pub fn take_skills_at(&self, state: &mut State, seat: Seat, position: GeneralPosition) {
        let skills_before = self.held_skills(state.player(seat));
        let numbers = self.grants_at(state.player(seat), position);
        let grants = &mut state.player_mut(seat).skills;
        grants.retain(|grant| !numbers.contains(&grant.number));
        self.settle_skills(state, seat, &skills_before);
    }

    /// Which general gives a grant. One that doesn't say belongs to a general on which its skill is
    /// printed, unless it is only lent.
    pub fn position_of_grant(
        &self,
        player: &Player,
        grant: &SkillGrant,
    ) -> Option<GeneralPosition> {
        if grant.position.is_some() || grant.lasts != Lasts::Game {
            return grant.position;
        }
        GeneralPosition::ALL.iter().copied().find(|position| {
            let general = player.shown_general(*position);
            general.is_some_and(|id| self.skills_of(id).contains(&grant.skill))
        })
    }

    /// The numbers of the grants that one general gives.
    pub(super) fn grants_at(&self, player: &Player, position: GeneralPosition) -> Vec<u32> {
        let grants = player.skills.iter();
        grants
            .filter(|grant| self.position_of_grant(player, grant) == Some(position))
            .map(|grant| grant.number)
            .collect()
    }

    /// The skills that one general gives, or will give once it is no secret.
    pub fn skills_at(&self, player: &Player, position: GeneralPosition) -> Vec<Name> {
        if let Some(hidden) = player.hidden_at(position) {
            return hidden.skills.clone();
        }
        if let Some(concealed) = &player.concealed {
            return self.concealed_skills_at(concealed, position);
        }
        let mut skills = Vec::new();
        for grant in &player.skills {
            if self.position_of_grant(player, grant) == Some(position)
                && !skills.contains(&grant.skill)
            {
                skills.push(grant.skill);
            }
        }
        skills
    }

    fn concealed_skills_at(
        &self,
        concealed: &ConcealedGeneral,
        position: GeneralPosition,
    ) -> Vec<Name> {
        let of_main = self.skills_of(concealed.general);
        let of_deputy = concealed.deputy.map_or(&[][..], |id| self.skills_of(id));
        let mut skills = concealed.skills.clone();
        skills.retain(|skill| match position {
            GeneralPosition::Main => of_main.contains(skill) || !of_deputy.contains(skill),
            GeneralPosition::Deputy => of_deputy.contains(skill),
        });
        skills
    }

    /// The general that gives a player a skill, or would once revealed. A revealed one goes first.
    pub fn position_of_skill(&self, player: &Player, skill: Name) -> Option<GeneralPosition> {
        let grants = player.skills.iter().filter(|grant| grant.skill == skill);
        let revealed = grants.filter_map(|grant| self.position_of_grant(player, grant));
        revealed.min().or_else(|| {
            let mut hidden = player.hidden.iter();
            let holder = hidden.find(|general| general.skills.contains(&skill))?;
            Some(holder.position)
        })
    }
}

impl Game {
    /// Sets max hp and hp as if they were printed so. No skill hears of it.
    pub fn set_starting_hp(&self, seat: Seat, max_hp: i32, hp: i32) -> bool {
        if !self.is_alive(seat) {
            return false;
        }
        self.write(|state| {
            let player = state.player_mut(seat);
            player.max_hp = max_hp;
            player.hp = hp.min(max_hp);
        });
        // Before the first round there is no earlier hp that a line could tell a change from.
        if self.read(|state| state.round > 0) {
            self.log_hp(seat);
        }
        true
    }

    /// The player loses one general's skills for good, whether or not it is hidden. Returns whether
    /// they have such a general.
    pub fn strike_general(&self, seat: Seat, position: GeneralPosition) -> Flow<bool> {
        let (has_general, grants) = self.read(|state| {
            let player = state.player(seat);
            let is_shown = player.shown_general(position).is_some();
            let has_general = is_shown || player.hidden_at(position).is_some();
            (has_general, self.book.grants_at(player, position))
        });
        if !has_general || !self.is_alive(seat) {
            return Ok(false);
        }
        self.write(|state| {
            let player = state.player_mut(seat);
            if let Some(hidden) = player.hidden_at_mut(position) {
                hidden.skills.clear();
            }
            if !player.struck.contains(&position) {
                player.struck.push(position);
            }
        });
        self.refresh_listeners();
        self.log_general(seat, position, GeneralChange::Struck);
        self.revoke(seat, |grant| grants.contains(&grant.number))?;
        Ok(true)
    }

    /// The entry names the general only if everybody sees it.
    pub(super) fn log_general(&self, seat: Seat, position: GeneralPosition, change: GeneralChange) {
        self.log(|| LogEvent::General {
            player: seat,
            position,
            general: self.read(|state| state.player(seat).shown_general(position)),
            change,
        });
    }

    /// Tells the table what a player with a deputy or a hidden general starts with.
    pub(super) fn log_pair(&self, seat: Seat) {
        for &position in GeneralPosition::ALL {
            if self.read(|state| state.player(seat).true_general_at(position).is_some()) {
                self.log_general(seat, position, GeneralChange::Seated);
            }
        }
    }

    /// Lets the mode and the options finish a table at which everybody has their generals.
    pub(super) fn set_table(&self) -> Flow {
        if self.is_heeded_at_all(Timing::TableSet) {
            let before = self.read(|state| state.players.clone());
            self.announce(Timing::TableSet, Event::new(EventKind::Moment, None))?;
            self.write(|state| {
                for (player, before) in state.players.iter_mut().zip(&before) {
                    restore_fixed_values(player, before);
                }
            });
        }
        self.write(|state| {
            if state.players.iter().any(Player::has_deputy_or_hidden) {
                self.give_printed_kingdoms(state);
            }
            for player in &mut state.players {
                player.fixed = FixedValues::default();
            }
        });
        Ok(())
    }

    /// For those who show a general and whom the mode has given no kingdom. One with several
    /// chooses later, except at a prepared table, where nobody is asked.
    fn give_printed_kingdoms(&self, state: &mut State) {
        let is_prepared = matches!(state.stage, Stage::Prepared(_));
        for player in &mut state.players {
            if player.kingdom.is_none()
                && !player.fixed.kingdom
                && let Some(general) = self.book.first_shown_general(player)
                && (is_prepared || general.sole_kingdom().is_some())
            {
                player.kingdom = general.kingdom();
            }
        }
    }
}

fn restore_fixed_values(player: &mut Player, before: &Player) {
    let FixedValues {
        hp,
        max_hp,
        kingdom,
    } = before.fixed;
    if max_hp {
        player.max_hp = before.max_hp;
    }
    if hp || max_hp {
        player.hp = before.hp;
        player.max_hp = player.max_hp.max(player.hp);
    }
    if kingdom {
        player.kingdom = before.kingdom;
    }
}
