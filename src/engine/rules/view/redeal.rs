//! Turning a game into one that a seat can't tell from it, for trying out answers.
//!
//! The result depends on the seed and on what the seat knows, never on what the secrets really are.

use super::guessed_piles::guess_piled_generals;
use super::guesses::Guesser;
use super::visibility::{Secrets, Visibility};
use crate::base::{Digest, Name, Random, Seat};
use crate::engine::rules::flow::setup::draw_general;
use crate::engine::rules::{Game, Redeal};
use crate::engine::state::{CardId, State};

/// The stream that shuffles cards and roles, and then becomes the game's generator.
const DEAL_STREAM: u64 = 0;
/// Guesses have their own stream, so that their number doesn't change the game's luck.
const GUESS_STREAM: u64 = 1;
/// The same goes for the guesses at concealed generals.
const GENERAL_STREAM: u64 = 2;

impl Game {
    pub fn redeal(&self, redeal: &Redeal) {
        let visibility = self.view(Some(redeal.viewer)).visibility;
        self.write(|state| {
            let secrets = visibility.secrets(state);
            let mut random = Random::new(redeal.seed, DEAL_STREAM);
            shuffle_faces(state, &secrets.cards, &mut random);
            shuffle_roles(state, &secrets.roles, &mut random);
            assume_roles(state, &secrets.roles, &redeal.roles);
            state.random = random;
            state.digest = Digest::default();
            self.guess_generals(state, &secrets.generals, redeal.seed);
            guess_piled_generals(state, visibility, &secrets.piled_generals, redeal.seed);
            if !redeal.keeps_script_values {
                self.guess_values(state, visibility, &secrets, redeal.seed);
            }
        });
    }

    /// Gives each of these seats a general that it could be concealing.
    fn guess_generals(&self, state: &mut State, seats: &[Seat], seed: u64) {
        if seats.is_empty() {
            return;
        }
        let mut random = Random::new(seed, GENERAL_STREAM);
        let candidates = self.candidate_generals(state, seats);
        let mut bag = Vec::new();
        for &seat in seats {
            let Some(general) = draw_general(&mut bag, &candidates, &mut random) else {
                return;
            };
            let mut skills = self.book.skills_of(general).to_vec();
            skills.retain(|skill| !state.banned_skills.contains(skill));
            if let Some(concealed) = &mut state.player_mut(seat).concealed {
                concealed.general = general;
                concealed.skills = skills;
            }
        }
    }

    /// The generals of the pool that start concealed and that the viewer sees at no seat. Options
    /// and scripts can conceal any other, so without such a general all that are loaded will do.
    fn candidate_generals(&self, state: &State, secret_seats: &[Seat]) -> Vec<Name> {
        let mut generals = state.general_pool.to_vec();
        generals.retain(|general| self.book.conceals(self.book.skills_of(*general)));
        for seat in state.seats().filter(|seat| !secret_seats.contains(seat)) {
            generals.retain(|general| state.player(seat).true_general() != Some(*general));
        }
        if generals.is_empty() {
            generals.extend(self.book.content.generals.ids());
        }
        generals
    }

    fn guess_values(
        &self,
        state: &mut State,
        visibility: Visibility,
        secrets: &Secrets,
        seed: u64,
    ) {
        if secrets.values.is_empty() && secrets.choices.is_empty() {
            return;
        }
        let random = Random::new(seed, GUESS_STREAM);
        let mut guesser = Guesser::new(&self.book, state, visibility, random);
        for secret in &secrets.values {
            guesser.replace_value(state, secret);
        }
        for &event in &secrets.choices {
            guesser.replace_choice(state, event);
        }
        self.run.has_guesses.set(guesser.has_guessed());
    }
}

/// The faces are sorted first, so that how they really lay leaves no trace.
fn shuffle_faces(state: &mut State, cards: &[CardId], random: &mut Random) {
    let mut faces: Vec<_> = cards.iter().map(|id| state.card(*id).face).collect();
    faces.sort_unstable();
    random.shuffle(&mut faces);
    for (id, face) in cards.iter().zip(faces) {
        state.card_mut(*id).face = face;
    }
}

/// The roles are sorted first, like the faces.
fn shuffle_roles(state: &mut State, seats: &[Seat], random: &mut Random) {
    let mut roles: Vec<_> = seats.iter().map(|seat| state.player(*seat).role).collect();
    roles.sort_unstable();
    random.shuffle(&mut roles);
    for (seat, role) in seats.iter().zip(roles) {
        state.player_mut(*seat).role = role;
    }
}

fn assume_roles(state: &mut State, seats: &[Seat], guesses: &[Name]) {
    for seat in seats {
        if let Some(role) = guesses.get(seat.index()) {
            state.player_mut(*seat).role = Some(*role);
        }
    }
}
