//! Turning a game into one that a seat can't tell from it, for trying out answers.
//!
//! The result depends on the seed and on what the seat knows, never on what the secrets really are.

use super::guessed_piles::guess_piled_generals;
use super::guesses::Guesser;
use super::visibility::{Secrets, Visibility};
use crate::base::{Digest, Keyword, Name, Random, Seat};
use crate::engine::rules::{Game, Redeal};
use crate::engine::state::{CardId, GeneralPosition, Holder, NoteKey, State};

/// The stream that shuffles cards and roles, and then becomes the game's generator.
const DEAL_STREAM: u64 = 0;
/// Guesses have their own stream, so that their number doesn't change the game's luck.
const GUESS_STREAM: u64 = 1;
/// The same goes for the guesses at concealed and hidden generals.
const GENERAL_STREAM: u64 = 2;

impl Game {
    pub fn redeal(&self, redeal: &Redeal) {
        let visibility = self.view(Some(redeal.viewer)).visibility;
        self.write(|state| drop_withheld_notes(state, redeal.viewer));
        self.run.is_redealt.set(true);
        let secrets = self.read(|state| visibility.secrets(state));
        self.write(|state| {
            let mut random = Random::new(redeal.seed, DEAL_STREAM);
            shuffle_faces(state, &secrets.cards, &mut random);
            shuffle_roles(state, &secrets.roles, &mut random);
            assume_roles(state, &secrets.roles, &redeal.roles);
            state.random = random;
            state.digest = Digest::default();
            if !redeal.keeps_script_values {
                self.guess_values(state, visibility, &secrets, redeal.seed);
            }
        });
        self.guess_generals(&secrets, Random::new(redeal.seed, GENERAL_STREAM));
        self.write(|state| {
            guess_piled_generals(state, visibility, &secrets.piled_generals, redeal.seed);
        });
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

/// That another player withholds marks at all is a secret of their hidden general.
fn drop_withheld_notes(state: &mut State, viewer: Seat) {
    state.notes.retain(|note| match note.key.holder {
        _ if note.key.is_mark => note.seen_by.contains(viewer),
        Holder::Player(seat) if seat != viewer => {
            let mut positions = GeneralPosition::ALL.iter();
            positions.all(|position| note.key != NoteKey::withheld(seat, *position))
        }
        _ => true,
    });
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
