//! The generals that stand in for concealed and hidden ones in a redealt game.

use super::visibility::Secrets;
use crate::base::{Keyword, Name, Random, Seat};
use crate::engine::rules::flow::setup::draw_general;
use crate::engine::rules::{Arg, Game, HandlerContext};
use crate::engine::state::{GeneralPosition, State};

/// How many guesses at one player's generals the mode may refuse. The last one then stands.
const MOST_GUESSES: usize = 200;

/// A main and a deputy, indexed by [`GeneralPosition`].
type Pair = [Option<Name>; 2];

impl Game {
    pub(super) fn guess_generals(&self, secrets: &Secrets, mut random: Random) {
        if secrets.generals.is_empty() && secrets.hidden_generals.is_empty() {
            return;
        }
        let mut free = self.read(|state| unaccounted_generals(state, secrets));
        self.write(|state| self.guess_concealed(state, &secrets.generals, &free, &mut random));
        for seat in self.read(State::seats) {
            self.guess_hidden(seat, secrets, &mut free, &mut random);
        }
        if !secrets.hidden_generals.is_empty() {
            self.refresh_listeners();
        }
    }

    /// Gives each of these seats a general that it could be concealing.
    fn guess_concealed(
        &self,
        state: &mut State,
        seats: &[Seat],
        free: &[Name],
        random: &mut Random,
    ) {
        if seats.is_empty() {
            return;
        }
        let candidates = self.concealable_generals(free);
        let mut bag = Vec::new();
        for &seat in seats {
            let Some(general) = draw_general(&mut bag, &candidates, random) else {
                return;
            };
            let mut skills = self.book.unbanned_skills_of(state, general);
            let mut deputy = state.player(seat).true_general_at(GeneralPosition::Deputy);
            if deputy.is_some() {
                let guess = random.pick(free).copied().unwrap_or(general);
                skills.extend(self.book.unbanned_skills_of(state, guess));
                deputy = Some(guess);
            }
            if let Some(concealed) = &mut state.player_mut(seat).concealed {
                concealed.general = general;
                concealed.deputy = deputy;
                concealed.skills = skills;
            }
        }
    }

    /// Those of `free` that start concealed. Options and scripts can conceal any other, so without
    /// such a general all that are loaded will do.
    fn concealable_generals(&self, free: &[Name]) -> Vec<Name> {
        let mut generals = free.to_vec();
        generals.retain(|general| self.book.conceals(self.book.skills_of(*general)));
        if generals.is_empty() {
            generals.extend(self.book.content.generals.ids());
        }
        generals
    }

    /// Replaces those of a seat's hidden generals that are secrets, and takes the guesses out of
    /// `free`.
    fn guess_hidden(
        &self,
        seat: Seat,
        secrets: &Secrets,
        free: &mut Vec<Name>,
        random: &mut Random,
    ) {
        let mut positions = GeneralPosition::ALL.to_vec();
        positions.retain(|position| secrets.hidden_generals.contains(&(seat, *position)));
        if positions.is_empty() {
            return;
        }
        if free.len() < positions.len() {
            free.extend(self.book.content.generals.ids());
        }
        let mut pair: Pair = self.read(|state| {
            let positions = [GeneralPosition::Main, GeneralPosition::Deputy];
            positions.map(|position| state.player(seat).true_general_at(position))
        });
        for _ in 0..MOST_GUESSES {
            for &position in &positions {
                pair[position as usize] = random.pick(free).copied();
            }
            let [main, deputy] = pair;
            if main != deputy && self.could_have(seat, pair) {
                break;
            }
        }
        for position in positions {
            if let Some(general) = pair[position as usize] {
                free.retain(|other| *other != general);
                self.write(|state| self.replace_hidden(state, seat, position, general));
            }
        }
    }

    /// Whether the mode finds that these generals agree with what is public of a player.
    fn could_have(&self, seat: Seat, [main, deputy]: Pair) -> bool {
        let Some(mode) = self.book.modes.get(self.read(|state| state.mode)) else {
            return true;
        };
        let mut args = vec![Arg::Player(seat)];
        let pack = self.book.script(mode.script).pack;
        for id in main.into_iter().chain(deputy) {
            args.push(Arg::Id { id, pack });
        }
        let context = HandlerContext::new(mode.script, seat);
        self.passes(context, mode.could_have, &args)
    }

    fn replace_hidden(
        &self,
        state: &mut State,
        seat: Seat,
        position: GeneralPosition,
        general: Name,
    ) {
        let mut skills = self.book.unbanned_skills_of(state, general);
        let player = state.player_mut(seat);
        if player.struck.contains(&position) {
            skills.clear();
        }
        if let Some(hidden) = player.hidden_at_mut(position) {
            hidden.general = general;
            hidden.skills = skills;
        }
    }
}

/// The generals of the pool, but for those that the viewer knows to be at a seat or in a pile.
fn unaccounted_generals(state: &State, secrets: &Secrets) -> Vec<Name> {
    let mut generals = state.general_pool.to_vec();
    for seat in state.seats() {
        for &position in GeneralPosition::ALL {
            let is_secret = secrets.generals.contains(&seat)
                || secrets.hidden_generals.contains(&(seat, position));
            if !is_secret && let Some(known) = state.player(seat).true_general_at(position) {
                generals.retain(|general| *general != known);
            }
        }
    }
    for (pile_index, pile) in state.general_piles.iter().enumerate() {
        for (index, piled) in pile.generals.iter().enumerate() {
            if !secrets.piled_generals.contains(&(pile_index, index)) {
                generals.retain(|general| *general != piled.general);
            }
        }
    }
    generals
}
