//! Turns a state into one that a seat can't tell from it.

use super::{CardId, Place, State};
use crate::base::{Name, Random, Seat, Seats};

impl State {
    /// Shuffles the faces and roles that `viewer` hasn't seen, and reseeds. Both are sorted first, so the result
    /// depends on `random` and on what the viewer knows, never on how they really lie.
    pub fn redeal(&mut self, viewer: Seat, open_hands: Seats, mut random: Random) {
        let mut places = vec![Place::DrawPile, Place::Processing];
        for seat in self.seats() {
            places.extend((!open_hands.contains(seat)).then_some(Place::Hand(seat)));
            places.extend(
                self.player(seat)
                    .piles
                    .iter()
                    .map(|(name, _)| Place::Pile(seat, *name)),
            );
        }
        let cards = places
            .iter()
            .flat_map(|place| self.cards_at(*place))
            .copied();
        let unseen: Vec<CardId> = cards
            .filter(|id| !self.card(*id).seen_by.contains(viewer))
            .collect();
        let mut faces: Vec<_> = unseen.iter().map(|id| self.card(*id).face).collect();
        faces.sort_unstable();
        random.shuffle(&mut faces);
        for (id, face) in unseen.into_iter().zip(faces) {
            self.card_mut(id).face = face;
        }

        let unknown: Vec<Seat> = self
            .seats()
            .filter(|seat| *seat != viewer && !self.player(*seat).role_known)
            .collect();
        let mut roles: Vec<_> = unknown.iter().map(|seat| self.player(*seat).role).collect();
        roles.sort_unstable();
        random.shuffle(&mut roles);
        for (seat, role) in unknown.into_iter().zip(roles) {
            self.player_mut(seat).role = role;
        }
        self.random = random;
    }

    /// Replaces the roles that `viewer` doesn't know with guesses, which are listed by seat.
    pub fn assume_roles(&mut self, viewer: Seat, roles: &[Name]) {
        for (seat, role) in self.seats().zip(roles) {
            if seat != viewer && !self.player(seat).role_known {
                self.player_mut(seat).role = Some(*role);
            }
        }
    }
}
