//! Games that differ from another in one secret.
//!
//! A secret is chosen here by where it lies, as a player would describe it, and not by asking the
//! code under test what it thinks is hidden.

use super::TurnStart;
use crate::base::{Name, Seat, Seats};
use crate::engine::state::{CardId, EventId, Holder, Place, Reason, State, Value};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum SecretKind {
    /// A card of the player whose turn it is.
    OwnHand,
    /// A card of each of the others.
    OtherHands,
    DrawPileOrder,
    FaceDownPile,
    Roles,
    RememberedValue,
}

impl SecretKind {
    pub const ALL: [SecretKind; 6] = [
        SecretKind::OwnHand,
        SecretKind::OtherHands,
        SecretKind::DrawPileOrder,
        SecretKind::FaceDownPile,
        SecretKind::Roles,
        SecretKind::RememberedValue,
    ];
}

/// The start of a turn with one secret changed.
pub struct Twin {
    pub turn: TurnStart,
    changed_cards: Vec<CardId>,
    changed_roles: Vec<Seat>,
    /// The player whose concealed general is changed.
    changed_general: Option<Seat>,
    /// Whether the changed cards are hidden from whoever holds them.
    is_hidden_from_holder: bool,
    /// Who may know of the change so far.
    knowers: Seats,
    /// The first event after the change.
    first_event: EventId,
}

impl Twin {
    fn unchanged(turn: &TurnStart) -> Twin {
        Twin {
            turn: turn.clone(),
            changed_cards: Vec::new(),
            changed_roles: Vec::new(),
            changed_general: None,
            is_hidden_from_holder: false,
            knowers: Seats::NONE,
            first_event: turn.state.history.end(),
        }
    }

    /// The twin in which a concealed player has this general instead, if there is such a player.
    pub fn concealing(general: Name, skills: &[Name], turn: &TurnStart) -> Option<Twin> {
        let mut twin = Twin::unchanged(turn);
        let state = &mut twin.turn.state;
        let seat = state
            .seats()
            .find(|seat| state.player(*seat).concealed.is_some())?;
        let concealed = state.player_mut(seat).concealed.as_mut()?;
        concealed.general = general;
        concealed.skills = skills.to_vec();
        twin.changed_general = Some(seat);
        twin.knowers = seat.into();
        Some(twin)
    }

    /// The twin with another last card in a place that is hidden even from its holder.
    pub fn with_unseen_card(place: Place, turn: &TurnStart) -> Option<Twin> {
        let mut twin = Twin::unchanged(turn);
        twin.is_hidden_from_holder = true;
        twin.change_card(*turn.state.cards_at(place).last()?);
        Some(twin)
    }

    /// Who sees a card just because it lies in a place.
    fn onlookers(&self, place: Place) -> Seats {
        match place {
            Place::DrawPile | Place::GamePile(_) => Seats::NONE,
            Place::Hand(_) | Place::Pile(..) if self.is_hidden_from_holder => Seats::NONE,
            Place::Hand(holder) | Place::Pile(holder, _) => holder.into(),
            _ => Seats::ALL,
        }
    }

    /// `None` if the game has no secret of this kind.
    pub fn new(kind: SecretKind, turn: &TurnStart) -> Option<Twin> {
        let state = &turn.state;
        let mut twin = Twin::unchanged(turn);
        let others = state.seats().filter(|seat| *seat != turn.seat);
        match kind {
            SecretKind::OwnHand => twin.change_card_of(turn.seat, Place::Hand(turn.seat)),
            SecretKind::OtherHands => {
                for seat in others {
                    twin.change_card_of(seat, Place::Hand(seat));
                }
            }
            SecretKind::DrawPileOrder => twin.change_card(*state.draw_pile.last()?),
            SecretKind::FaceDownPile => {
                for seat in state.seats() {
                    for (name, _) in &state.player(seat).piles {
                        twin.change_card_of(seat, Place::Pile(seat, *name));
                    }
                }
            }
            SecretKind::Roles => twin.swap_roles(others.collect()),
            SecretKind::RememberedValue => twin.change_remembered_general(),
        }
        if twin.turn.state == *state {
            return None;
        }
        Some(twin)
    }

    /// Changes the last card in a place that nobody but its holder has seen.
    fn change_card_of(&mut self, holder: Seat, place: Place) {
        let state = &self.turn.state;
        let mut cards = state.cards_at(place).iter().copied();
        if let Some(card) = cards.rfind(|card| state.card(*card).seen_by == holder.into()) {
            self.change_card(card);
        }
    }

    /// Swaps a card's face with one of another kind from the bottom of the draw pile.
    fn change_card(&mut self, card: CardId) {
        let state = &mut self.turn.state;
        let face = state.card(card).face;
        let is_suitable = |other: &CardId| {
            state.card(*other).face.kind != face.kind
                && state.card(*other).seen_by == Seats::NONE
                && !self.changed_cards.contains(other)
        };
        let other = state.draw_pile.iter().copied().find(is_suitable).unwrap();
        state.card_mut(card).face = state.card(other).face;
        state.card_mut(other).face = face;
        self.changed_cards.extend([card, other]);
    }

    /// Swaps two different roles that have not been shown.
    fn swap_roles(&mut self, mut seats: Vec<Seat>) {
        let state = &mut self.turn.state;
        seats.retain(|seat| !state.player(*seat).role_known);
        let Some(first) = seats.pop() else {
            return;
        };
        let role = state.player(first).role;
        let Some(&second) = seats.iter().find(|seat| state.player(**seat).role != role) else {
            return;
        };
        state.player_mut(first).role = state.player(second).role;
        state.player_mut(second).role = role;
        self.changed_roles = vec![first, second];
        self.knowers = Seats::from(first).with(second);
    }

    /// In a list of generals that a player keeps in secret, replaces one that has not been shown.
    fn change_remembered_general(&mut self) {
        let state = &mut self.turn.state;
        let mut mentioned: Vec<Value> = Vec::new();
        for general in state.players.iter().filter_map(|player| player.general) {
            mentioned.extend([general.into(), general.bare().into()]);
        }
        for note in &state.notes {
            mentioned.extend_from_slice(note.value.items());
        }
        let mut pool = state.general_pool.iter().copied();
        let is_unused = |id| !mentioned.contains(&Value::Word(id));
        let unused = pool
            .find(|id| is_unused(*id) && is_unused(id.bare()))
            .unwrap();
        let is_mentioned_once =
            |item: &Value| mentioned.iter().filter(|other| *other == item).count() == 1;
        for note in &mut state.notes {
            if let Holder::Player(holder) = note.key.holder
                && note.seen_by == holder.into()
                && let Value::List(items) = &mut note.value
                && let Some(item) = items.iter_mut().find(|item| is_mentioned_once(item))
            {
                *item = unused.into();
                self.knowers = holder.into();
                return;
            }
        }
    }

    /// Who may know of the change, now that the twin has come to this state.
    pub fn update_knowers(&mut self, state: &State) -> Seats {
        let mut knowers = self.knowers;
        for id in &self.changed_cards {
            let card = state.card(*id);
            knowers = knowers
                .union(self.onlookers(card.place))
                .union(card.seen_by);
        }
        for (_, event) in state.history.since(self.first_event) {
            let moves = event.moves().iter();
            for moved in moves.filter(|moved| self.changed_cards.contains(&moved.card)) {
                knowers = knowers.union(self.onlookers(moved.to));
                // A skill may show a card as it moves it, but nobody else sees a draw.
                if moved.reason != Reason::Draw {
                    knowers = knowers.union(moved.seen_by);
                }
            }
        }
        let mut changed_roles = self.changed_roles.iter();
        if state.outcome.is_some() || changed_roles.any(|seat| !state.player(*seat).is_alive()) {
            knowers = Seats::ALL;
        }
        if let Some(seat) = self.changed_general
            && (state.player(seat).concealed.is_none() || !state.player(seat).is_alive())
        {
            knowers = Seats::ALL;
        }
        self.knowers = knowers;
        knowers
    }
}
