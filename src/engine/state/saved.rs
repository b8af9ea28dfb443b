//! Checking a state that comes from a file, before anything follows its ids.

use super::{Card, CardId, Detail, Event, EventId, Holder, Lasts, Place, Stage, State, Value};
use crate::base::{MAX_SEATS, Name, Seat};

/// No game counts so far, and sums of such numbers can't overflow.
const LARGEST_NUMBER: i64 = 100_000_000;

/// Every seat, card, event and number that a state mentions.
#[derive(Default)]
struct Mentions {
    seats: Vec<Seat>,
    cards: Vec<CardId>,
    events: Vec<EventId>,
    /// Of cards as they were played.
    kinds: Vec<Name>,
    numbers: Vec<i64>,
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
        let seat = all
            .seats
            .iter()
            .find(|seat| seat.index() >= self.players.len())
            .map(|it| format!("{it:?}"));
        let card = all
            .cards
            .iter()
            .find(|card| card.index() >= self.cards.len())
            .map(|it| format!("{it:?}"));
        let start = self.history.starts().into_iter().find(|start| *start > end);
        let event = all
            .events
            .into_iter()
            .find(|event| *event >= end)
            .or(start)
            .map(|it| format!("{it:?}"));
        if let Some(unknown) = seat.or(card).or(event) {
            return Err(format!("there is no {unknown}"));
        }
        if self
            .cards
            .iter()
            .any(|card| card.face.rank.is_some_and(|rank| !(1..=13).contains(&rank)))
        {
            return Err("a card's rank is wrong".into());
        }
        if self
            .history
            .since(EventId(0))
            .any(|(id, event)| event.parent >= Some(id))
        {
            return Err("an event comes before its cause".into());
        }
        if self.lap_position >= self.order.len() {
            return Err("the place in the round is wrong".into());
        }
        if let Some(number) = all
            .numbers
            .iter()
            .find(|number| number.abs() > LARGEST_NUMBER)
        {
            return Err(format!("{number} is out of range"));
        }
        if self.players.iter().any(|player| player.max_hp < 0) {
            return Err("a max hp is negative".into());
        }
        if matches!(self.stage, Stage::BetweenPhases | Stage::Playing) && self.turn.event.is_none()
        {
            return Err("the turn has not begun".into());
        }
        self.check_invariants(true)
    }

    /// The kinds of card in the history and in what scripts remember, of which the game may have no physical one.
    pub fn played_kinds(&self) -> Vec<Name> {
        let mut all = Mentions::default();
        all.state(self);
        all.kinds
    }
}

impl Mentions {
    fn state(&mut self, state: &State) {
        self.seats
            .extend(state.extra_turns.iter().chain([&state.turn.player]));
        self.events
            .extend(state.turn.event.into_iter().chain(state.turn.phase_event));
        let counts = [state.round, state.turns, state.grants, state.questions];
        self.numbers.extend(
            counts
                .into_iter()
                .chain([state.turn.phases_entered, state.turn.actions])
                .map(i64::from),
        );
        for player in &state.players {
            self.numbers.extend(
                player
                    .use_counts()
                    .chain([player.hp, player.max_hp, player.shield])
                    .map(i64::from),
            );
        }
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
        state
            .history
            .since(EventId(0))
            .for_each(|(_, event)| self.event(event));
    }

    fn event(&mut self, event: &Event) {
        self.seats.extend(
            [event.player, event.source, event.turn_of]
                .into_iter()
                .flatten(),
        );
        event.card.iter().for_each(|card| self.card(card));
        self.numbers.push(event.amount.into());
        match &event.detail {
            Detail::Use(detail) => {
                self.events
                    .extend(detail.aims.iter().chain(&detail.answering));
                self.seats.extend(detail.terms.damage_source);
            }
            Detail::Aim(detail) => self
                .seats
                .extend(detail.victim.into_iter().chain(detail.terms.damage_source)),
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
            [moved.from, moved.to]
                .into_iter()
                .for_each(|place| self.place(place));
        }
    }

    fn card(&mut self, card: &Card) {
        self.cards.extend(&card.parts);
        self.kinds.push(card.kind);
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
