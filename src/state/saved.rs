//! Checking a state that comes from a file, before anything follows its ids.

use super::{Card, CardId, Detail, Event, EventId, Holder, Lasts, Place, State, Value};
use crate::table::{MAX_SEATS, Seat};

/// Every seat, card and event that a state mentions.
#[derive(Default)]
struct Mentions {
    seats: Vec<Seat>,
    cards: Vec<CardId>,
    events: Vec<EventId>,
}

impl State {
    /// Describes the first thing that no game could have come to.
    pub fn check_saved(&self) -> Result<(), String> {
        let mut order = self.order.clone();
        order.sort_unstable();
        if !(2..=MAX_SEATS).contains(&self.players.len()) || !order.into_iter().eq(self.seats()) {
            return Err("the seats are wrong".into());
        }
        let (mut all, end) = (Mentions::default(), self.history.end());
        all.state(self);
        let seat = all.seats.iter().find(|seat| seat.index() >= self.players.len()).map(|it| format!("{it:?}"));
        let card = all.cards.iter().find(|card| card.index() >= self.cards.len()).map(|it| format!("{it:?}"));
        let start = self.history.starts().into_iter().find(|start| *start > end);
        let event = all.events.into_iter().find(|event| *event >= end).or(start).map(|it| format!("{it:?}"));
        if let Some(unknown) = seat.or(card).or(event) {
            return Err(format!("there is no {unknown}"));
        }
        if self.cards.iter().any(|card| card.face.rank.is_some_and(|rank| !(1..=13).contains(&rank))) {
            return Err("a card's rank is wrong".into());
        }
        if self.history.since(EventId(0)).any(|(id, event)| event.parent >= Some(id)) {
            return Err("an event comes before its cause".into());
        }
        if self.lap_position >= self.order.len() {
            return Err("the place in the round is wrong".into());
        }
        self.check_invariants(true)
    }
}

impl Mentions {
    fn state(&mut self, state: &State) {
        self.seats.extend(state.extra_turns.iter().chain([&state.turn.player]));
        self.events.extend(state.turn.event.into_iter().chain(state.turn.phase_event));
        for card in &state.cards {
            self.place(card.place);
            self.events.extend(card.kept_by);
        }
        for held in state.players.iter().flat_map(|player| &player.skills) {
            self.seats.extend(held.giver);
            self.lasts(held.lasts);
            self.value(&held.data);
        }
        for note in &state.notes {
            self.seats.extend(note.key.about);
            self.lasts(note.lasts);
            self.value(&note.value);
            match note.key.holder {
                Holder::Game => {}
                Holder::Player(seat) => self.seats.push(seat),
                Holder::Card(card) => self.cards.push(card),
                Holder::Event(event) => self.events.push(event),
            }
        }
        state.history.since(EventId(0)).for_each(|(_, event)| self.event(event));
    }

    fn event(&mut self, event: &Event) {
        self.seats.extend([event.player, event.source, event.turn_of].into_iter().flatten());
        event.card.iter().for_each(|card| self.card(card));
        match &event.detail {
            Detail::Use(detail) => {
                self.events.extend(detail.aims.iter().chain(&detail.answering));
                self.seats.extend(detail.terms.damage_source);
            }
            Detail::Aim(detail) => self.seats.extend(detail.victim.into_iter().chain(detail.terms.damage_source)),
            Detail::Damage(detail) => self.events.extend(detail.aim),
            Detail::Need { targets, .. } | Detail::Skill { targets } => self.seats.extend(targets),
            Detail::Pindian { cards, winner } => {
                cards.iter().for_each(|card| self.card(card));
                self.seats.extend(winner);
            }
            Detail::Custom(value) => self.value(value),
            _ => {}
        }
        for moved in event.moves() {
            self.cards.push(moved.card);
            [moved.from, moved.to].into_iter().for_each(|place| self.place(place));
        }
    }

    fn card(&mut self, card: &Card) {
        self.cards.extend(&card.parts);
    }

    fn place(&mut self, place: Place) {
        self.seats.extend(place.holder());
    }

    fn lasts(&mut self, lasts: Lasts) {
        match lasts {
            Lasts::Event(event) => self.events.push(event),
            Lasts::NextTurn(seat) | Lasts::Skill(seat, _) => self.seats.push(seat),
            _ => {}
        }
    }

    fn value(&mut self, value: &Value) {
        match value {
            Value::Player(seat) => self.seats.push(*seat),
            Value::Card(card) => self.cards.push(*card),
            Value::Played(card) => self.card(card),
            Value::Event(event) => self.events.push(*event),
            Value::List(items) => items.iter().for_each(|item| self.value(item)),
            Value::Record(fields) => fields.iter().for_each(|(_, item)| self.value(item)),
            _ => {}
        }
    }
}
