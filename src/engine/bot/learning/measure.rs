//! Measures what has changed between the start of a trial and the point where its fork stopped.

use crate::base::{Name, Seat};
use crate::engine::bot::change::{HP_VALUE, PlayerChange, TURN_VALUE, net_extra_turns};
use crate::engine::bot::profile::CardDestinations;
use crate::engine::content::Suit;
use crate::engine::rules::{Computed, EffectKind, Modifier, Pool, Rulebook};
use crate::engine::state::{
    CardId, Event, EventId, EventKind, Lasts, Place, PlannedPhase, Stage, State, Value,
};

/// The value to a player of an equipped card, a delayed trick and a card in a pile. These don't
/// depend on the card, since no lesson may depend on another.
const EQUIPPED_CARD_VALUE: f32 = 1.3;
const DELAYED_CARD_VALUE: f32 = -1.5;
const PILED_CARD_VALUE: f32 = 0.5;
/// The value of a point of max hp, and of being chained.
const MAX_HP_VALUE: f32 = 1.0;
const CHAINED_VALUE: f32 = -0.6;

/// Traces are the things in a state that can't be given a value by counting them: skills, marks,
/// notes, charge, states of skills, and the subject's own cards in play. This is how many there are.
#[derive(Clone, Copy, Default, PartialEq)]
pub struct TraceCounts {
    /// Those that outlast the current turn.
    pub lasting: i64,
    /// Those that end with the current turn or sooner.
    pub passing: i64,
}

impl TraceCounts {
    fn add(&mut self, lasts: Lasts, count: i32) {
        if lasts > Lasts::Turn {
            self.lasting += i64::from(count);
        } else {
            self.passing += i64::from(count);
        }
    }
}

/// A judgement that was made for the subject.
#[derive(Clone, Copy)]
pub struct SubjectJudgement {
    pub player: Seat,
    pub suit: Suit,
}

/// What is known of a fork where it stopped.
pub struct TrialResult {
    /// By seat.
    pub changes: Vec<PlayerChange>,
    pub traces: TraceCounts,
    stage: Stage,
    phases_to_come: Vec<PlannedPhase>,
    /// Where the selected cards are.
    pub selected_places: Vec<Place>,
    pub judgement: Option<SubjectJudgement>,
    /// Somebody died, which leaves traces of its own.
    pub has_death: bool,
}

impl TrialResult {
    /// Whether two forks differ in something that only playing on can put a value on.
    pub fn differs_in_future_from(&self, other: &TrialResult) -> bool {
        self.traces != other.traces
            || self.stage != other.stage
            || self.phases_to_come != other.phases_to_come
    }
}

/// Compares states with the one in which a trial started.
#[derive(Clone, Copy)]
pub struct TrialMeter<'a> {
    pub subject: Name,
    pub start: &'a State,
    /// These cards are left out of every count, because `basic` values them one by one.
    pub selected: &'a [CardId],
}

impl TrialMeter<'_> {
    pub fn measure(&self, end: &State) -> TrialResult {
        let start = self.start;
        TrialResult {
            changes: start.seats().map(|seat| self.change(end, seat)).collect(),
            traces: self.count_traces(end),
            stage: end.stage,
            phases_to_come: end.turn.plan.clone(),
            selected_places: self.selected.iter().map(|id| end.card(*id).place).collect(),
            judgement: self.first_judgement(end),
            has_death: end.action_order().len() < start.action_order().len(),
        }
    }

    fn change(&self, end: &State, seat: Seat) -> PlayerChange {
        let before = self.start.player(seat);
        let after = end.player(seat);
        if !after.is_alive() {
            // A death counts as the loss of the hp that the player had, and not of their cards.
            let hp_lost = if before.is_alive() {
                before.hp.max(1)
            } else {
                0
            };
            return PlayerChange::damage(hp_lost as f32);
        }
        let hp_before = before.hp.max(0) + before.shield;
        let hp_after = after.hp.max(0) + after.shield;
        let hp_gained = (hp_after - hp_before) as f32;
        PlayerChange {
            hp_lost: (-hp_gained).max(0.0),
            hp_healed: hp_gained.max(0.0),
            cards: self.cards_value(end, seat) - self.cards_value(self.start, seat),
            other: self.other_value(end, seat) - self.other_value(self.start, seat),
        }
    }

    fn count_unselected(&self, cards: &[CardId]) -> f32 {
        let unselected = cards.iter().filter(|card| !self.selected.contains(card));
        unselected.count() as f32
    }

    /// The value of a player's hand and equipment.
    fn cards_value(&self, state: &State, seat: Seat) -> f32 {
        let player = state.player(seat);
        self.count_unselected(&player.hand)
            + EQUIPPED_CARD_VALUE * self.count_unselected(&player.equipment)
    }

    /// The value of all that a player has besides hp, hand and equipment.
    fn other_value(&self, state: &State, seat: Seat) -> f32 {
        let player = state.player(seat);
        // A delayed trick that is the subject counts as a trace, since its value is being learned.
        let delayed_count = player
            .delayed
            .iter()
            .filter(|card| !self.is_subject(state, **card) && !self.selected.contains(card))
            .count();
        let piled_count: f32 = player
            .piles
            .iter()
            .map(|(_, cards)| self.count_unselected(cards))
            .sum();
        let mut value = DELAYED_CARD_VALUE * delayed_count as f32;
        value += PILED_CARD_VALUE * piled_count;
        value += MAX_HP_VALUE * player.max_hp as f32;
        if player.chained {
            value += CHAINED_VALUE;
        }
        value + TURN_VALUE * net_extra_turns(state, seat)
    }

    fn is_subject(&self, state: &State, card: CardId) -> bool {
        state.card(card).face.kind == self.subject
    }

    fn count_traces(&self, state: &State) -> TraceCounts {
        let mut counts = TraceCounts::default();
        for player in &state.players {
            for grant in &player.skills {
                counts.add(grant.lasts, 1);
            }
            counts.add(Lasts::Game, player.charge);
            counts.add(Lasts::Game, player.skill_states.len() as i32);
            for card in player.delayed.iter().chain(&player.equipment) {
                if self.is_subject(state, *card) {
                    counts.add(Lasts::Game, 1);
                }
            }
        }
        for note in state.notes.iter() {
            let count = if note.key.is_mark { note.count() } else { 1 };
            counts.add(note.lasts, count);
        }
        counts
    }

    fn first_judgement(&self, end: &State) -> Option<SubjectJudgement> {
        for (_, event) in end.history.since(self.start.history.end()) {
            if event.kind == EventKind::Judgement
                && event.name == Some(self.subject)
                && let Some(player) = event.player
                && let Some(card) = &event.card
                && let Some(suit) = card.suit
            {
                return Some(SubjectJudgement { player, suit });
            }
        }
        None
    }

    /// By seat, what happened inside the subject's conversion, which is over before its card is
    /// used. It is read from the history, since the state also shows what the card did.
    pub fn conversion_side_effects(&self, end: &State) -> Vec<PlayerChange> {
        let mut changes = vec![PlayerChange::NONE; self.start.players.len()];
        let mut events_inside: Vec<EventId> = Vec::new();
        for (id, event) in end.history.since(self.start.history.end()) {
            let is_conversion = events_inside.is_empty()
                && event.kind == EventKind::Skill
                && event.skill == Some(self.subject);
            let is_inside = event
                .parent
                .is_some_and(|parent| events_inside.contains(&parent));
            if is_conversion || is_inside {
                events_inside.push(id);
                self.add_event_changes(event, &mut changes);
            }
        }
        changes
    }

    fn add_event_changes(&self, event: &Event, changes: &mut [PlayerChange]) {
        if event.kind == EventKind::HpChange
            && let Some(seat) = event.player
        {
            let change = &mut changes[seat.index()];
            change.hp_lost += (-event.amount).max(0) as f32;
            change.other += HP_VALUE * event.amount.max(0) as f32;
        }
        for moved in event.moves() {
            if self.selected.contains(&moved.card) {
                continue;
            }
            if let Some(seat) = moved.from.owner() {
                changes[seat.index()].cards -= 1.0;
            }
            if let Some(seat) = moved.to.owner() {
                changes[seat.index()].cards += 1.0;
            }
        }
    }

    /// Where the selected cards went in a fork. It is `None` if the result follows no card.
    pub fn destinations(
        &self,
        book: &Rulebook,
        result: &TrialResult,
        user: Seat,
        target: Option<Seat>,
    ) -> Option<CardDestinations> {
        if result.selected_places.is_empty() {
            return None;
        }
        let mut lost = 0.0;
        let mut to_user = 0.0;
        let mut to_target = 0.0;
        let mut stored = 0.0;
        for (card, &to) in self.selected.iter().zip(&result.selected_places) {
            let from = self.start.card(*card).place;
            if from.holder().is_some() && from != to {
                lost += 1.0;
                if self.is_store(book, to) {
                    stored += 1.0;
                }
            }
            let Some(owner) = to.owner() else {
                continue;
            };
            if owner == user && from.holder() != Some(user) {
                to_user += 1.0;
            }
            if owner != user && Some(owner) == target && from != to {
                to_target += 1.0;
            }
        }
        let count = result.selected_places.len() as f32;
        Some(CardDestinations {
            lost: lost / count,
            to_user: to_user / count,
            to_target: to_target / count,
            stored: stored / count,
        })
    }

    /// Whether cards that go to a place stay of use: it is a pile that they can be played from, or
    /// one that the subject pays with and that had run out.
    fn is_store(&self, book: &Rulebook, place: Place) -> bool {
        let Place::Pile(_, pile) = place else {
            return false;
        };
        let had_run_out = self.start.cards_at(place).is_empty();
        is_playable_pile(book, pile) || (had_run_out && self.pays_with(book, pile))
    }

    fn pays_with(&self, book: &Rulebook, pile: Name) -> bool {
        let Some(&script) = book.skills.get(self.subject) else {
            return false;
        };
        let effects = book.script(script).effects.iter();
        effects
            .filter_map(|effect| effect.selection.cards.as_ref())
            .any(|cards| matches!(cards.pool, Pool::Own(_, Some(name)) if name == pile))
    }
}

/// Whether some skill lets the cards of a pile be played like hand cards.
fn is_playable_pile(book: &Rulebook, pile: Name) -> bool {
    let mut effects = book.scripts.iter().flat_map(|script| &script.effects);
    effects.any(|effect| match &effect.kind {
        EffectKind::Modify(Modifier::PileAsHand, Computed::Fixed(name)) => {
            *name == Value::from(pile)
        }
        _ => false,
    })
}
