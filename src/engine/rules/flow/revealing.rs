//! Revealing, showing and looking at hidden generals, and hiding them again.

use crate::base::{Keyword, Name, Seat, Seats};
use crate::engine::rules::{Flow, Game, GeneralChange, LogEvent, Modifier, Query};
use crate::engine::state::{Event, EventKind, GeneralPosition, HiddenGeneral, State, Timing};

impl Game {
    /// Whether a player may reveal generals just now, if they have hidden ones.
    pub fn may_reveal(&self, seat: Seat) -> bool {
        self.is_alive(seat) && !self.modifier_applies(Modifier::CannotReveal, &Query::about(seat))
    }

    pub fn is_general_hidden(&self, seat: Seat, position: GeneralPosition) -> bool {
        self.read(|state| state.player(seat).hidden_at(position).is_some())
    }

    /// Both halves of a reveal, with nothing between them. Returns whether there was one.
    pub fn reveal_at(&self, seat: Seat, position: GeneralPosition) -> Flow<bool> {
        if !self.may_reveal(seat) || !self.turn_up(seat, position)? {
            return Ok(false);
        }
        self.announce_revealed(seat, position)?;
        Ok(true)
    }

    /// The first half of a reveal, which comes before a skill's cost. Returns whether the general
    /// was hidden.
    pub fn turn_up(&self, seat: Seat, position: GeneralPosition) -> Flow<bool> {
        if !self.is_alive(seat) || !self.is_general_hidden(seat, position) {
            return Ok(false);
        }
        self.write(|state| self.book.put_face_up(state, seat, position));
        self.log_general(seat, position, GeneralChange::Revealed);
        self.publish_withheld(seat, position);
        self.announce_turned_up(seat, Some(position))?;
        Ok(true)
    }

    /// `position` is `None` if the generals are only shown.
    fn announce_turned_up(&self, seat: Seat, position: Option<GeneralPosition>) -> Flow {
        self.refresh_listeners();
        self.announce(Timing::GeneralTurnedUp, change_at(seat, position))?;
        self.write(|state| {
            let player = state.player_mut(seat);
            if player.kingdom.is_none() {
                player.kingdom = self.book.printed_kingdom(player);
            }
        });
        Ok(())
    }

    /// The second half of a reveal, which comes after a skill's cost.
    pub fn announce_revealed(&self, seat: Seat, position: GeneralPosition) -> Flow {
        for skill in self.skills_only_from(seat, position) {
            self.announce_skill_gained(seat, skill)?;
        }
        if self.is_alive(seat) {
            self.announce(Timing::GeneralRevealed, change_at(seat, Some(position)))?;
        }
        // A hidden general is never concealed, so its concealed skills have no other moment.
        let skills = self.read(|state| self.book.skills_at(state.player(seat), position));
        if self.is_alive(seat) && self.book.conceals(&skills) {
            self.announce(Timing::GeneralEntered, Event::new(EventKind::Change, seat))?;
        }
        Ok(())
    }

    /// The skills that a player would lack without one general.
    fn skills_only_from(&self, seat: Seat, position: GeneralPosition) -> Vec<Name> {
        self.read(|state| {
            let player = state.player(seat);
            let mut skills = self.book.skills_at(player, position);
            for grant in &player.skills {
                if grant.position != Some(position) {
                    skills.retain(|skill| *skill != grant.skill);
                }
            }
            skills
        })
    }

    /// Turns a player's hidden generals up without revealing them, as at their death. Returns
    /// whether there were any.
    pub fn show_generals(&self, seat: Seat) -> Flow<bool> {
        if self.read(|state| state.player(seat).hidden.is_empty()) {
            return Ok(false);
        }
        self.log_shown_generals(seat);
        self.write(|state| self.put_all_face_up(state, seat));
        for &position in GeneralPosition::ALL {
            self.publish_withheld(seat, position);
        }
        self.announce_turned_up(seat, None)?;
        Ok(true)
    }

    pub(in crate::engine::rules) fn log_shown_generals(&self, seat: Seat) {
        for hidden in self.read(|state| state.player(seat).hidden.clone()) {
            self.log(|| LogEvent::General {
                player: seat,
                position: hidden.position,
                general: Some(hidden.general),
                change: GeneralChange::Shown,
            });
        }
    }

    pub(in crate::engine::rules) fn put_all_face_up(&self, state: &mut State, seat: Seat) {
        for &position in GeneralPosition::ALL {
            self.book.put_face_up(state, seat, position);
        }
    }

    /// Hides a revealed general, which everybody remembers. Returns whether there was one.
    pub fn hide_general(&self, seat: Seat, position: GeneralPosition) -> Flow<bool> {
        let shown = self.read(|state| state.player(seat).shown_general(position));
        let Some(general) = shown else {
            return Ok(false);
        };
        if !self.is_alive(seat) {
            return Ok(false);
        }
        self.log_general(seat, position, GeneralChange::Hidden);
        let grants = self.read(|state| self.book.grants_at(state.player(seat), position));
        self.write(|state| {
            let player = state.player_mut(seat);
            let hidden = HiddenGeneral {
                position,
                general,
                skills: self.book.skills_at(player, position),
                seen_by: Seats::ALL,
            };
            self.book.store_hidden(player, hidden);
        });
        self.refresh_listeners();
        self.revoke(seat, |grant| grants.contains(&grant.number))?;
        // A skill that has just been lost may have put back a gender that it had changed.
        self.write(|state| self.book.settle_gender(state.player_mut(seat)));
        Ok(true)
    }

    /// Shows `viewer` alone one of `owner`'s hidden generals, and returns it.
    pub fn look_at_general(
        &self,
        viewer: Seat,
        owner: Seat,
        position: GeneralPosition,
    ) -> Option<Name> {
        if !self.is_alive(viewer) {
            return None;
        }
        let general = self.write(|state| {
            let hidden = state.player_mut(owner).hidden_at_mut(position)?;
            hidden.seen_by = hidden.seen_by.with(viewer);
            Some(hidden.general)
        })?;
        self.log(|| LogEvent::GeneralSeen {
            player: viewer,
            owner,
            position,
            general: Some(general),
        });
        Some(general)
    }
}

fn change_at(seat: Seat, position: Option<GeneralPosition>) -> Event {
    Event {
        name: position.map(Keyword::name),
        ..Event::new(EventKind::Change, seat)
    }
}
