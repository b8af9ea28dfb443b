//! From options to a first state.

use crate::base::{MAX_SEATS, Name, Random, Seat, Text};
use crate::engine::content::Face;
use crate::engine::rules::Rulebook;
use crate::engine::state::{Place, Stage, State};

pub const OPENING_HAND: i32 = 4;

/// The options of one game, with ids already resolved.
#[derive(Clone, Debug, PartialEq)]
pub struct GameSetup {
    pub mode: Name,
    /// One for each player.
    pub seats: Vec<SeatSetup>,
    pub cards: Vec<Face>,
    /// Repeated if it is smaller than the table.
    pub general_pool: Vec<Name>,
    /// No general starts with these, and nobody gains them.
    pub banned_skills: Vec<Name>,
    /// Whether players pick their generals, or get them at random.
    pub choose_generals: bool,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct SeatSetup {
    pub general: Option<Name>,
    /// In place of the general's own.
    pub skills: Option<Vec<Name>>,
}

impl GameSetup {
    /// Says why these options can't make a game.
    pub fn check(&self, book: &Rulebook) -> Result<(), Text> {
        let (players, cards, mode) = (self.seats.len(), self.cards.len(), book.mode(self.mode));
        if !(2..=MAX_SEATS).contains(&players) {
            return Err(GameSetup::wrong_size(players));
        }
        if !mode.roles.is_empty() && !mode.tables.contains_key(&players) {
            let (id, sizes) = (
                self.mode.bare(),
                mode.tables
                    .keys()
                    .map(usize::to_string)
                    .collect::<Vec<_>>()
                    .join(", "),
            );
            return Err(text!(
                "the mode `{id}` is for {sizes} players, not {players}",
                "模式 `{id}` 的人数须为 {sizes}，而不是 {players}"
            ));
        }
        if self.general_pool.is_empty() && self.seats.iter().any(|seat| seat.general.is_none()) {
            return Err(text!("no general is in play", "没有可用的武将"));
        }
        let needed = GameSetup::cards_needed(players);
        if cards < needed {
            return Err(text!(
                "the deck is too small: it has {cards} cards, and {players} players need at least {needed}",
                "牌堆太小：只有 {cards} 张牌，而 {players} 名玩家至少需要 {needed} 张"
            ));
        }
        Ok(())
    }

    pub fn wrong_size(players: usize) -> Text {
        text!(
            "a table has 2 to {MAX_SEATS} players, not {players}",
            "一桌须有 2 至 {MAX_SEATS} 名玩家，而不是 {players} 名"
        )
    }

    /// The opening hands and the first draw.
    pub fn cards_needed(players: usize) -> usize {
        players * OPENING_HAND as usize + 2
    }

    /// Deals roles and generals and shuffles the deck. Check the options first.
    ///
    /// Generals come from a stream of their own, so that fixing one leaves roles and cards as they were.
    pub fn deal(&self, book: &Rulebook, mut random: Random) -> State {
        let mut casting = random.split();
        let mut state = State::new(self.mode, self.seats.len(), random);
        state.stage = Stage::Setup {
            choose_generals: self.choose_generals,
        };
        state.general_pool = self.general_pool.as_slice().into();
        state.banned_skills.clone_from(&self.banned_skills);

        let mode = book.mode(self.mode);
        let mut roles = mode
            .tables
            .get(&self.seats.len())
            .cloned()
            .unwrap_or_default();
        if mode.shuffle_roles {
            state.random.shuffle(&mut roles);
        }
        for (seat, role) in state.seats().zip(roles) {
            book.seat_role(&mut state, seat, role);
        }
        let leads = |seat: &Seat| {
            book.role(self.mode, state.player(*seat).role)
                .is_some_and(|role| role.leader)
        };
        let first = state.seats().find(leads).unwrap_or_default();
        state.order.rotate_left(first.index());
        state.turn.player = first;

        let mut faces = self.cards.clone();
        state.random.shuffle(&mut faces);
        for face in faces {
            state.create_card(face, Place::DrawPile);
        }

        for (seat, general) in state.seats().zip(self.cast(&mut casting)) {
            if let Some(general) = general {
                book.seat_general(
                    &mut state,
                    seat,
                    general,
                    self.seats[seat.index()].skills.as_deref(),
                );
            }
        }
        state
    }

    /// Every seat draws, even one whose general is fixed, so that fixing it changes the others as little as possible.
    fn cast(&self, random: &mut Random) -> Vec<Option<Name>> {
        let fixed = || self.seats.iter().map(|seat| seat.general);
        if self.choose_generals {
            return fixed().collect();
        }
        let mut bag = Vec::new();
        let mut draw = || {
            if bag.is_empty() {
                bag.clone_from(&self.general_pool);
            }
            (!bag.is_empty()).then(|| bag.swap_remove(random.below(bag.len())))
        };
        let drawn: Vec<Option<Name>> = self.seats.iter().map(|_| draw()).collect();
        let is_fixed =
            |general: &Option<Name>| fixed().any(|fixed| fixed.is_some() && fixed == *general);
        let mut unless_fixed = |general: Option<Name>| {
            let others = std::iter::repeat_with(&mut draw).take(self.general_pool.len());
            std::iter::once(general)
                .chain(others)
                .find(|general| !is_fixed(general))
                .unwrap_or(general)
        };
        fixed()
            .zip(drawn)
            .map(|(fixed, drawn)| fixed.or_else(|| unless_fixed(drawn)))
            .collect()
    }
}

impl Rulebook {
    pub fn seat_role(&self, state: &mut State, seat: Seat, role: Name) {
        let open = self
            .role(state.mode, Some(role))
            .is_some_and(|role| role.open);
        let player = state.player_mut(seat);
        (player.role, player.role_known) = (Some(role), open);
    }

    /// Gives a seat its general, at full hp.
    pub fn seat_general(&self, state: &mut State, seat: Seat, id: Name, skills: Option<&[Name]>) {
        let Some(general) = self.content.generals.get(id) else {
            return;
        };
        let player = state.player_mut(seat);
        (player.general, player.kingdom, player.gender) =
            (Some(id), general.kingdom, general.gender);
        (player.hp, player.max_hp) = (general.hp, general.hp);
        for &skill in skills.unwrap_or(self.skills_of(id)) {
            if !state.banned_skills.contains(&skill) {
                state.grant(seat, skill);
            }
        }
    }
}
