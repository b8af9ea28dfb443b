//! Checking a state that comes from a file, before anything follows its ids.

use super::card::HIGHEST_RANK;
use super::{
    Card, CardId, Detail, Event, EventId, Holder, Lasts, Note, Place, Player, State, Value,
};
use crate::base::{MAX_SEATS, Name, Seat};

/// No game counts so far, and sums of such numbers can't overflow.
const LARGEST_NUMBER: i64 = 100_000_000;
const MIN_SEATS: usize = 2;

impl State {
    /// Describes the first thing that no game could have come to.
    pub fn check_saved(&self) -> Result<(), String> {
        self.check_seats()?;
        self.check_references()?;
        let mut ranks = self.cards.iter().filter_map(|card| card.face.rank);
        if !ranks.all(|rank| (1..=HIGHEST_RANK).contains(&rank)) {
            return Err("a card's rank is wrong".into());
        }
        let mut events = self.history.since(EventId(0));
        if events.any(|(id, event)| event.parent >= Some(id)) {
            return Err("an event comes before its cause".into());
        }
        self.check_invariants(true)
    }

    /// The kinds of card in the history and in what scripts remember, of which the game may have no
    /// physical one.
    pub fn played_kinds(&self) -> Vec<Name> {
        References::of(self).kinds
    }

    fn check_seats(&self) -> Result<(), String> {
        let mut order = self.order.clone();
        order.sort_unstable();
        let count_is_possible = (MIN_SEATS..=MAX_SEATS).contains(&self.players.len());
        if count_is_possible && order.into_iter().eq(self.seats()) {
            Ok(())
        } else {
            Err("the seats are wrong".into())
        }
    }

    fn check_references(&self) -> Result<(), String> {
        let References {
            seats,
            cards,
            events,
            numbers,
            ..
        } = References::of(self);
        let end = self.history.end();
        if let Some(seat) = seats.iter().find(|seat| seat.index() >= self.players.len()) {
            return Err(format!("there is no {seat:?}"));
        }
        if let Some(card) = cards.iter().find(|card| card.index() >= self.cards.len()) {
            return Err(format!("there is no {card:?}"));
        }
        if let Some(event) = events.iter().find(|event| **event >= end) {
            return Err(format!("there is no {event:?}"));
        }
        // A window that has no event yet starts at the end.
        if let Some(start) = self.history.starts().iter().find(|start| **start > end) {
            return Err(format!("there is no {start:?}"));
        }
        if let Some(number) = numbers.iter().find(|number| number.abs() > LARGEST_NUMBER) {
            return Err(format!("{number} is out of range"));
        }
        Ok(())
    }
}

/// Every seat, card, event and number that a state mentions.
#[derive(Default)]
struct References {
    seats: Vec<Seat>,
    cards: Vec<CardId>,
    events: Vec<EventId>,
    /// The kinds of the cards as they were played.
    kinds: Vec<Name>,
    numbers: Vec<i64>,
}

impl References {
    fn of(state: &State) -> References {
        let mut found = References::default();
        let turn = &state.turn;
        found.seats.extend(&state.extra_turns);
        found.seats.push(turn.player);
        found.add_event_id(turn.event);
        found.add_event_id(turn.phase_event);
        let counts = [
            state.round,
            state.turns,
            state.grants,
            state.questions,
            turn.phases_entered,
            turn.actions,
        ];
        found.numbers.extend(counts.map(i64::from));
        for player in &state.players {
            found.add_player(player);
        }
        for card in &state.cards {
            found.add_place(card.place);
            found.add_event_id(card.kept_by);
        }
        for pile in &state.general_piles {
            found.add_seat(pile.key.holder);
        }
        for note in &state.notes {
            found.add_note(note);
        }
        for (_, event) in state.history.since(EventId(0)) {
            found.add_event(event);
        }
        found
    }

    fn add_seat(&mut self, seat: Option<Seat>) {
        if let Some(seat) = seat {
            self.seats.push(seat);
        }
    }

    fn add_event_id(&mut self, id: Option<EventId>) {
        if let Some(id) = id {
            self.events.push(id);
        }
    }

    fn add_player(&mut self, player: &Player) {
        self.numbers
            .extend([player.hp, player.max_hp, player.shield].map(i64::from));
        self.numbers
            .extend([player.charge, player.extra_max_charge].map(i64::from));
        if let Some(concealed) = &player.concealed {
            self.numbers.push(concealed.hp_bonus.into());
        }
        for uses in &player.use_counts {
            self.add_seat(uses.target);
            self.numbers
                .extend(uses.counts.map(|counted| i64::from(counted.count)));
        }
        for grant in &player.skills {
            self.add_seat(grant.giver);
            self.add_lasts(grant.lasts);
            self.add_value(&grant.data);
        }
    }

    fn add_note(&mut self, note: &Note) {
        self.add_seat(note.key.about);
        self.add_lasts(note.lasts);
        self.add_value(&note.value);
        match note.key.holder {
            Holder::Game => {}
            Holder::Player(seat) => self.seats.push(seat),
            Holder::Card(card) => self.cards.push(card),
            Holder::Event(event) => self.events.push(event),
        }
    }

    fn add_event(&mut self, event: &Event) {
        self.add_seat(event.player);
        self.add_seat(event.source);
        self.add_seat(event.turn_of);
        if let Some(card) = &event.card {
            self.add_card(card);
        }
        self.numbers.push(event.amount.into());
        match &event.detail {
            Detail::None | Detail::Extra | Detail::Averted | Detail::Substitution => {}
            Detail::Use(detail) => {
                self.events.extend(&detail.aims);
                self.add_event_id(detail.answering);
                self.seats.extend(detail.former_users.iter());
                self.add_seat(detail.modifiers.damage_source);
            }
            Detail::Aim(detail) => {
                self.add_seat(detail.victim);
                self.add_seat(detail.modifiers.damage_source);
            }
            Detail::Damage(detail) => self.add_event_id(detail.aim),
            Detail::Move(moves) => {
                for moved in moves {
                    self.cards.push(moved.card);
                    self.add_place(moved.from);
                    self.add_place(moved.to);
                }
            }
            Detail::Need { targets, .. } | Detail::Skill { targets } => self.seats.extend(targets),
            Detail::Pindian {
                more_opponents,
                cards,
                winner,
            } => {
                self.seats.extend(more_opponents);
                for card in cards {
                    self.add_card(card);
                }
                self.add_seat(*winner);
            }
            Detail::Custom(value) => self.add_value(value),
        }
    }

    fn add_card(&mut self, card: &Card) {
        self.cards.extend(&card.parts);
        self.kinds.push(card.kind);
    }

    fn add_place(&mut self, place: Place) {
        self.add_seat(place.holder());
    }

    fn add_lasts(&mut self, lasts: Lasts) {
        match lasts {
            Lasts::Event(event) => self.events.push(event),
            Lasts::NextTurn(seat) | Lasts::Skill(seat, _) | Lasts::Role(seat) => {
                self.seats.push(seat);
            }
            Lasts::Phase | Lasts::Turn | Lasts::Round | Lasts::Game => {}
        }
    }

    fn add_value(&mut self, value: &Value) {
        match value {
            Value::Player(seat) => self.seats.push(*seat),
            Value::Card(card) => self.cards.push(*card),
            Value::Played(card) => self.add_card(card),
            Value::Event(event) => self.events.push(*event),
            Value::List(items) => {
                for item in items {
                    self.add_value(item);
                }
            }
            Value::Record(fields) => {
                for (_, item) in fields {
                    self.add_value(item);
                }
            }
            Value::Nil
            | Value::Bool(_)
            | Value::Number(_)
            | Value::Word(_)
            | Value::Function(_) => {}
        }
    }
}
