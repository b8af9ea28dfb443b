//! From options to a first state, and from there to the first turn.

use super::{Answer, Flow, Frame, Game, Gather, Notice, Rulebook, Selection, Topic};
use crate::state::{Event, EventKind, Place, Stage, State, Timing};
use crate::table::{MAX_SEATS, Name, Random, Seat, Text};

const OPENING_HAND: i32 = 4;

/// The options of one game, with ids already resolved.
#[derive(Clone, Debug, PartialEq, serde::Serialize, serde::Deserialize)]
pub struct Setup {
    pub mode: Name,
    /// One for each player.
    pub seats: Vec<SeatSetup>,
    pub cards: Vec<crate::content::Face>,
    /// Repeated if it is smaller than the table.
    pub general_pool: Vec<Name>,
    /// No general starts with these, and nobody gains them.
    #[serde(default)]
    pub banned_skills: Vec<Name>,
    /// Whether players pick their generals, or get them at random.
    pub choose_generals: bool,
}

#[derive(Clone, Debug, Default, PartialEq, serde::Serialize, serde::Deserialize)]
pub struct SeatSetup {
    pub general: Option<Name>,
    /// In place of the general's own.
    pub skills: Option<Vec<Name>>,
}

impl Setup {
    /// Says why these options can't make a game.
    pub fn check(&self, book: &Rulebook) -> Result<(), Text> {
        let (players, cards, mode) = (self.seats.len(), self.cards.len(), book.mode(self.mode));
        if !(2..=MAX_SEATS).contains(&players) {
            return Err(Setup::wrong_size(players));
        }
        if !mode.roles.is_empty() && !mode.tables.contains_key(&players) {
            let (id, sizes) =
                (self.mode.bare(), mode.tables.keys().map(usize::to_string).collect::<Vec<_>>().join(", "));
            return Err(text!(
                "the mode `{id}` is for {sizes} players, not {players}",
                "模式 `{id}` 的人数须为 {sizes}，而不是 {players}"
            ));
        }
        if self.general_pool.is_empty() && self.seats.iter().any(|seat| seat.general.is_none()) {
            return Err(text!("no general is in play", "没有可用的武将"));
        }
        let needed = Setup::cards_needed(players);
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
        state.stage = Stage::Setup { choose_generals: self.choose_generals };
        state.general_pool = self.general_pool.as_slice().into();
        state.banned_skills.clone_from(&self.banned_skills);

        let mode = book.mode(self.mode);
        let mut roles = mode.tables.get(&self.seats.len()).cloned().unwrap_or_default();
        if mode.shuffle_roles {
            state.random.shuffle(&mut roles);
        }
        for (seat, role) in state.seats().zip(roles) {
            book.seat_role(&mut state, seat, role);
        }
        let leads = |seat: &Seat| book.role(self.mode, state.player(*seat).role).is_some_and(|role| role.leader);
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
                book.seat_general(&mut state, seat, general, self.seats[seat.index()].skills.as_deref());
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
        let is_fixed = |general: &Option<Name>| fixed().any(|fixed| fixed.is_some() && fixed == *general);
        let mut unless_fixed = |general: Option<Name>| {
            let others = std::iter::repeat_with(&mut draw).take(self.general_pool.len());
            std::iter::once(general).chain(others).find(|general| !is_fixed(general)).unwrap_or(general)
        };
        fixed().zip(drawn).map(|(fixed, drawn)| fixed.or_else(|| unless_fixed(drawn))).collect()
    }
}

impl Rulebook {
    pub fn seat_role(&self, state: &mut State, seat: Seat, role: Name) {
        let open = self.role(state.mode, Some(role)).is_some_and(|role| role.open);
        let player = state.player_mut(seat);
        (player.role, player.role_known) = (Some(role), open);
    }

    /// Gives a seat its general, at full hp.
    pub fn seat_general(&self, state: &mut State, seat: Seat, id: Name, skills: Option<&[Name]>) {
        let Some(general) = self.content.generals.get(id) else { return };
        let player = state.player_mut(seat);
        (player.general, player.kingdom, player.gender) = (Some(id), general.kingdom, general.gender);
        (player.hp, player.max_hp) = (general.hp, general.hp);
        for &skill in skills.unwrap_or(self.skills_of(id)) {
            if !state.banned_skills.contains(&skill) {
                state.grant(seat, skill);
            }
        }
    }
}

impl Game {
    pub(super) fn set_up(&self, choose_generals: bool) -> Flow {
        let (mode, order) = self.read(|state| (state.mode, state.order.clone()));
        if let Some(mode) = self.book.modes.get(mode).filter(|_| choose_generals) {
            match mode.choose_generals {
                Some(choose) => drop(self.call(Frame::new(mode.script, order[0]), choose, &[])),
                None => self.offer_generals(&order, &[], 3)?,
            }
            self.proceed()?;
        }
        self.offer_generals(&order, &[], 1)?;
        for &seat in &order {
            let (general, kingdom) = self.read(|state| (state.player(seat).general, state.player(seat).kingdom));
            self.notify(|| Notice::Attribute { player: seat, attribute: name!("general"), value: general });
            if let Some(kingdom) = self.choose_kingdom(seat, kingdom)? {
                self.write(|state| state.player_mut(seat).kingdom = Some(kingdom));
            }
        }
        self.announce(Timing::GeneralsRevealed, Event::new(EventKind::Moment, None))?;
        for &seat in &order {
            self.deal_opening_hand(seat)?;
        }
        self.write(|state| state.stage = Stage::BetweenTurns);
        self.announce(Timing::GameStart, Event::new(EventKind::Moment, None)).map(drop)
    }

    /// The kingdom that a player counts as, if a general of this one has to choose.
    pub fn choose_kingdom(&self, seat: Seat, kingdom: Option<Name>) -> Flow<Option<Name>> {
        match kingdom.and_then(|kingdom| self.book.content.kingdoms.get(&kingdom)) {
            Some(kingdom) if !kingdom.becomes.is_empty() => {
                self.choose_option(seat, kingdom.becomes.clone(), false, false, None)
            }
            _ => Ok(None),
        }
    }

    /// The deal triggers no skill about moving cards.
    fn deal_opening_hand(&self, seat: Seat) -> Flow {
        let id =
            self.announce(Timing::InitialCards, Event { amount: OPENING_HAND, ..Event::new(EventKind::Draw, seat) })?;
        if self.read(|state| state.player(seat).life == crate::state::Life::Dead) {
            return Ok(());
        }
        let cards = self.top_cards(self.settled_amount(id) as usize)?;
        self.write(|state| cards.iter().for_each(|card| state.relocate(*card, Place::Hand(seat))));
        self.let_see(&cards, seat.into());
        self.notify(|| Notice::Move {
            from: Place::DrawPile,
            to: Place::Hand(seat),
            reason: crate::state::Reason::Draw,
            by: Some(seat),
            bottom: false,
            count: cards.len(),
            cards: self.read(|state| cards.iter().map(|card| state.card(*card).face).collect()),
            seen_by: seat.into(),
        });
        Ok(())
    }

    /// The generals in play that no seat has.
    pub fn unused_generals(&self) -> Vec<Name> {
        self.read(|state| {
            let unused = |general: &Name| state.players.iter().all(|player| player.general != Some(*general));
            state.general_pool.iter().copied().filter(unused).collect()
        })
    }

    /// Those of `seats` with no general yet pick one in secret, from `always` and up to `count` random others each.
    pub fn offer_generals(&self, seats: &[Seat], always: &[Name], count: usize) -> Flow {
        let seats: Vec<Seat> =
            seats.iter().copied().filter(|seat| self.read(|state| state.player(*seat).general.is_none())).collect();
        if seats.is_empty() {
            return Ok(());
        }
        let mut bag = self.unused_generals();
        bag.retain(|general| !always.contains(general));
        let count = count.min(bag.len() / seats.len()).max(usize::from(always.is_empty()));
        let hands: Vec<Vec<Name>> = self.write(|state| {
            let mut draw = || {
                if bag.is_empty() {
                    bag = state.general_pool.to_vec();
                }
                (!bag.is_empty()).then(|| bag.swap_remove(state.random.below(bag.len())))
            };
            seats.iter().map(|_| always.iter().copied().chain((0..count).filter_map(|_| draw())).collect()).collect()
        });
        let mut picks: Vec<(Seat, Option<Name>)> =
            seats.iter().zip(&hands).map(|(seat, hand)| (*seat, hand.first().copied())).collect();
        let questions = || {
            let choices = seats.iter().zip(hands).filter(|(_, options)| options.len() > 1);
            let ask = |(seat, options): (&Seat, _)| {
                self.choice_question(*seat, Topic::General, &Selection { options, ..Selection::default() }, false)
            };
            choices.map(ask).collect()
        };
        for (question, answer) in self.gather(Gather::All, questions)? {
            if let (Some(pick), Answer::Take { choice, .. }) =
                (picks.iter_mut().find(|(seat, _)| *seat == question.seat), answer)
            {
                pick.1 = choice.option;
            }
        }
        for (seat, general) in picks {
            general
                .into_iter()
                .for_each(|general| self.write(|state| self.book.seat_general(state, seat, general, None)));
        }
        self.refresh_listeners();
        Ok(())
    }
}
