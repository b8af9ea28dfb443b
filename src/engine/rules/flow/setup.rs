//! From a game's options to its first state.

use itertools::Itertools;

use super::phase::CARDS_PER_DRAW_PHASE;
use crate::base::{MAX_SEATS, Name, Random, Seat, Text};
use crate::engine::content::{Face, OptionValues};
use crate::engine::rules::Rulebook;
use crate::engine::state::{Opening, Place, Stage, State};

/// How many cards each player starts with.
pub const OPENING_HAND: i32 = 4;

/// A game needs an opponent.
const MIN_SEATS: usize = 2;

/// The options of one game, with ids already resolved.
#[derive(Clone, Debug, PartialEq)]
pub struct GameSetup {
    pub mode: Name,
    /// The table options that are on.
    pub options: OptionValues,
    /// One for each player.
    pub seats: Vec<SeatSetup>,
    pub cards: Vec<Face>,
    /// The generals that may be dealt. They repeat if there are fewer than players.
    pub general_pool: Vec<Name>,
    /// No general starts with these, and nobody gains them.
    pub banned_skills: Vec<Name>,
    pub opening: Opening,
}

/// What the options fix for one seat.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct SeatSetup {
    pub general: Option<Name>,
    /// In place of the general's own.
    pub skills: Option<Vec<Name>>,
}

impl GameSetup {
    /// Says why these options can't make a game.
    pub fn check(&self, book: &Rulebook) -> Result<(), Text> {
        self.check_size(book)?;
        let players = self.seats.len();
        if self.general_pool.is_empty() && self.seats.iter().any(|seat| seat.general.is_none()) {
            return Err(text!("no general is in play", "没有可用的武将"));
        }
        let cards = self.cards.len();
        let needed = GameSetup::cards_needed(players);
        if cards < needed {
            return Err(text!(
                "the deck is too small: it has {cards} cards, and {players} players need at least {needed}",
                "牌堆太小：只有 {cards} 张牌，而 {players} 名玩家至少需要 {needed} 张"
            ));
        }
        Ok(())
    }

    /// Says why the mode can't be played by this many.
    pub fn check_size(&self, book: &Rulebook) -> Result<(), Text> {
        let players = self.seats.len();
        if !(MIN_SEATS..=MAX_SEATS).contains(&players) {
            return Err(GameSetup::wrong_size(players));
        }
        let mode = book.mode(self.mode);
        if !mode.roles.is_empty() && !mode.tables.contains_key(&players) {
            let id = self.mode.bare();
            let sizes = mode.tables.keys().join(", ");
            return Err(text!(
                "the mode `{id}` is for {sizes} players, not {players}",
                "模式 `{id}` 的人数须为 {sizes}，而不是 {players}"
            ));
        }
        Ok(())
    }

    /// The message for a number of players that no mode can have.
    pub fn wrong_size(players: usize) -> Text {
        text!(
            "a table has {MIN_SEATS} to {MAX_SEATS} players, not {players}",
            "一桌须有 {MIN_SEATS} 至 {MAX_SEATS} 名玩家，而不是 {players} 名"
        )
    }

    /// The cards for the opening hands and the first draw phase.
    pub fn cards_needed(players: usize) -> usize {
        players * OPENING_HAND as usize + CARDS_PER_DRAW_PHASE as usize
    }

    /// Deals roles and generals and shuffles the deck. Check the options first.
    pub fn deal(&self, book: &Rulebook, mut random: Random) -> State {
        // Generals come from a stream of their own, so that fixing one leaves the roles and the
        // cards as they were.
        let mut general_random = random.split();
        let mut state = State::new(self.mode, self.seats.len(), random);
        state.stage = Stage::Setup {
            opening: self.opening,
        };
        state.options.clone_from(&self.options);
        state.general_pool = self.general_pool.as_slice().into();
        state.banned_skills.clone_from(&self.banned_skills);

        self.deal_roles(book, &mut state);

        let mut faces = self.cards.clone();
        state.random.shuffle(&mut faces);
        for face in faces {
            state.create_card(face, Place::DrawPile);
        }

        let generals = self.starting_generals(book, &mut general_random);
        for (seat, general) in state.seats().zip(generals) {
            if let Some(general) = general {
                let skills = self.seats[seat.index()].skills.as_deref();
                book.deal_general(&mut state, seat, general, skills);
            }
        }
        state
    }

    /// Gives each seat its role, and lets the leader go first.
    fn deal_roles(&self, book: &Rulebook, state: &mut State) {
        let mode = book.mode(self.mode);
        let table = mode.tables.get(&self.seats.len());
        let mut roles = table.cloned().unwrap_or_default();
        if mode.shuffle_roles {
            state.random.shuffle(&mut roles);
        }
        for (seat, role) in state.seats().zip(roles) {
            book.seat_role(state, seat, role);
        }
        let leader = state
            .seats()
            .find(|seat| book.is_leader(self.mode, state.player(*seat).role));
        let first = leader.unwrap_or_default();
        state.order.rotate_left(first.index());
        state.turn.player = first;
    }

    /// Whether every seat is dealt a general from the whole pool before the opening.
    pub fn deals_evenly(&self, book: &Rulebook) -> bool {
        match self.opening {
            Opening::Chosen => false,
            Opening::Random => {
                let mode = book.modes.get(self.mode);
                mode.is_none_or(|mode| mode.deals_evenly)
            }
            Opening::Skipped => true,
        }
    }

    /// The general of each seat, or `None` for one that gets it in the opening.
    fn starting_generals(&self, book: &Rulebook, random: &mut Random) -> Vec<Option<Name>> {
        if self.opening == Opening::Chosen {
            return self.seats.iter().map(|seat| seat.general).collect();
        }
        // Every seat draws, even one whose general is fixed, so that fixing it changes the others
        // as little as possible.
        let mut bag = Vec::new();
        let mut generals = Vec::with_capacity(self.seats.len());
        for _ in &self.seats {
            generals.push(draw_general(&mut bag, &self.general_pool, random));
        }
        let deals_evenly = self.deals_evenly(book);
        for (seat, general) in self.seats.iter().zip(&mut generals) {
            // Skills that are fixed need a general to carry them.
            let needs_general = deals_evenly || seat.skills.is_some();
            if seat.general.is_some() || !needs_general {
                *general = seat.general;
            } else if general.is_some_and(|drawn| self.is_fixed(drawn)) {
                let substitute = self.draw_unfixed(&mut bag, random);
                *general = substitute.or(*general);
            }
        }
        generals
    }

    /// Whether the options give the general to some seat.
    fn is_fixed(&self, general: Name) -> bool {
        self.seats.iter().any(|seat| seat.general == Some(general))
    }

    /// Draws until a general comes up that isn't fixed, but gives up after a pool's worth of draws.
    fn draw_unfixed(&self, bag: &mut Vec<Name>, random: &mut Random) -> Option<Name> {
        for _ in 0..self.general_pool.len() {
            let general = draw_general(bag, &self.general_pool, random)?;
            if !self.is_fixed(general) {
                return Some(general);
            }
        }
        None
    }
}

/// Takes a random general out of `bag`, which is refilled from `pool` when it is empty.
pub fn draw_general(bag: &mut Vec<Name>, pool: &[Name], random: &mut Random) -> Option<Name> {
    if bag.is_empty() {
        bag.extend_from_slice(pool);
    }
    if bag.is_empty() {
        return None;
    }
    let position = random.below(bag.len());
    Some(bag.swap_remove(position))
}

impl Rulebook {
    /// Gives a seat its role, which is known to all if the mode says so.
    pub fn seat_role(&self, state: &mut State, seat: Seat, role: Name) {
        let is_open = self.is_open_role(state.mode, role);
        let player = state.player_mut(seat);
        player.role = Some(role);
        player.role_known = is_open;
    }

    /// Gives a seat its general, with its starting hp and shield, and with `skills` or else the general's own.
    pub fn seat_general(&self, state: &mut State, seat: Seat, id: Name, skills: Option<&[Name]>) {
        let Some(general) = self.content.generals.get(id) else {
            return;
        };
        let player = state.player_mut(seat);
        player.general = Some(id);
        player.kingdom = general.sole_kingdom();
        player.gender = general.gender;
        player.hp = general.hp;
        player.max_hp = general.max_hp;
        player.shield = general.shield;
        let skills_before = self.held_skills(state.player(seat));
        for &skill in skills.unwrap_or(self.skills_of(id)) {
            if !state.banned_skills.contains(&skill) {
                state.grant(seat, skill);
            }
        }
        self.settle_skills(state, seat, &skills_before);
    }
}
