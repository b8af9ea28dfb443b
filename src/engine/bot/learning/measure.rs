//! Measures what has changed between the start of a trial and the point where its fork stopped.

use crate::base::{Name, Seat};
use crate::engine::bot::change::{HP_VALUE, PlayerChange, TURN_VALUE, net_extra_turns};
use crate::engine::bot::knowledge::is_attack;
use crate::engine::content::Suit;
use crate::engine::rules::Rulebook;
use crate::engine::state::{
    CardId, CardIds, Detail, Event, EventId, EventKind, Lasts, Phase, Place, PlannedPhase, Stage,
    State,
};

/// The value to a player of an equipped card, a delayed trick and a card in a pile. These don't
/// depend on the card, since no lesson may depend on another.
const EQUIPPED_CARD_VALUE: f32 = 1.3;
const DELAYED_CARD_VALUE: f32 = -1.5;
const PILED_CARD_VALUE: f32 = 0.5;
/// What it gains to put a newly drawn card in the place of one's worst.
const SIFTED_CARD_VALUE: f32 = 0.35;
/// What is taken off the value of an attack card that is kept, since a turn has room for only one.
const UNUSED_ATTACK_DISCOUNT: f32 = 0.4;
/// A delayed trick that is about to be judged counts for less, so that putting it off is a gain.
const DUE_DELAYED_CARD_VALUE: f32 = -0.5;
/// The value of a point of max hp, and of being chained.
const MAX_HP_VALUE: f32 = 1.0;
const CHAINED_VALUE: f32 = -0.6;

/// Traces are the things in a state that can't be given a value by counting them: skills, marks,
/// notes, charge, states of skills, and the subject's own cards in play.
#[derive(Clone, Default, PartialEq)]
pub struct Traces {
    /// How many outlast the current turn.
    lasting: i64,
    /// How many end with the current turn or sooner.
    passing: i64,
    /// Who has which skill or armed effect. Two answers may each arm one, but not the same.
    grants: Vec<(Seat, Name)>,
}

impl Traces {
    /// Whether the difference to another fork's traces goes on after this turn. Marks that were
    /// spent on something for this turn are only its cost.
    pub fn outlast_turn_beside(&self, other: &Traces) -> bool {
        let has_paid_for_turn = self.lasting < other.lasting && self.passing > other.passing;
        self.lasting != other.lasting && !has_paid_for_turn
    }

    fn add(&mut self, lasts: Lasts, count: i32) {
        if lasts > Lasts::Turn {
            self.lasting += i64::from(count);
        } else {
            self.passing += i64::from(count);
        }
    }
}

/// A pindian that was held for the subject.
#[derive(Clone, Copy)]
pub struct SubjectPindian {
    pub challenger: Seat,
    pub opponent: Seat,
    pub is_won: bool,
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
    pub traces: Traces,
    stage: Stage,
    phases_to_come: Vec<PlannedPhase>,
    /// Where the selected cards are.
    pub selected_places: Vec<Place>,
    /// Those of them that are on top of the draw pile.
    pub selected_on_top: CardIds,
    /// By seat, how many cards are in the hand, the selected ones among them.
    pub hand_sizes: Vec<usize>,
    pub pindian: Option<SubjectPindian>,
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
    pub book: &'a Rulebook,
    /// The fork is played to the end of a turn, and not just until the decision is resolved.
    pub plays_on: bool,
    pub subject: Name,
    pub start: &'a State,
    /// These cards are left out of every count, because `basic` values them one by one.
    pub selected: &'a [CardId],
}

impl TrialMeter<'_> {
    pub fn measure(&self, end: &State) -> TrialResult {
        let start = self.start;
        let top_cards = end.draw_pile.iter().rev().copied();
        TrialResult {
            selected_on_top: top_cards
                .take_while(|card| self.selected.contains(card))
                .collect(),
            hand_sizes: end.players.iter().map(|player| player.hand.len()).collect(),
            pindian: self.first_pindian(end),
            changes: start.seats().map(|seat| self.change(end, seat)).collect(),
            traces: self.traces(end),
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
            // A death counts as the loss of hp that caused it, and not of the player's cards.
            let hp_lost = if before.is_alive() {
                self.hp_lost_before_rescue(end, seat)
                    .unwrap_or(0)
                    .max(before.hp)
                    .max(1)
            } else {
                0
            };
            return PlayerChange::damage(hp_lost as f32);
        }
        let hp_before = before.hp.max(0) + before.shield;
        let hp_after = after.hp.max(0) + after.shield;
        let hp_gained = match self.hp_lost_before_rescue(end, seat) {
            Some(hp_lost) => -hp_lost as f32,
            None => (hp_after - hp_before) as f32,
        };
        PlayerChange {
            hp_lost: (-hp_gained).max(0.0),
            hp_healed: hp_gained.max(0.0),
            cards: self.cards_value(end, seat) - self.cards_value(self.start, seat)
                + self.value_of_sifting(end, seat),
            other: self.other_value(end, seat) - self.other_value(self.start, seat),
        }
    }

    /// All the hp that a player has lost, if that left them dying. Whether somebody then had a card
    /// to rescue them with says nothing about the subject.
    fn hp_lost_before_rescue(&self, end: &State, seat: Seat) -> Option<i32> {
        let mut hp_lost: i32 = 0;
        let mut was_dying = false;
        for (_, event) in end.history.since(self.start.history.end()) {
            if event.player != Some(seat) {
                continue;
            }
            match event.kind {
                EventKind::HpChange => hp_lost = hp_lost.saturating_sub(event.amount.min(0)),
                EventKind::Dying => was_dying = true,
                _ => {}
            }
        }
        (was_dying && hp_lost > 0 && self.start.player(seat).hp > 0).then_some(hp_lost)
    }

    fn count_unselected(&self, cards: &[CardId]) -> f32 {
        let unselected = cards.iter().filter(|card| !self.selected.contains(card));
        unselected.count() as f32
    }

    /// The value of a player's hand and equipment.
    fn cards_value(&self, state: &State, seat: Seat) -> f32 {
        let player = state.player(seat);
        let mut value = self.count_unselected(&player.hand);
        if self.plays_on {
            let kinds = player.hand.iter().map(|card| state.card(*card).face.kind);
            let attack_count = kinds.filter(|kind| is_attack(self.book, *kind)).count();
            value -= UNUSED_ATTACK_DISCOUNT * attack_count as f32;
        }
        value + EQUIPPED_CARD_VALUE * self.count_unselected(&player.equipment)
    }

    /// What a player gains by drawing cards and discarding as many, since they keep the better ones.
    fn value_of_sifting(&self, end: &State, seat: Seat) -> f32 {
        // Over whole turns everybody draws and discards.
        if self.plays_on {
            return 0.0;
        }
        let hand_before = self.start.player(seat).hand.iter();
        let is_discarded = |card: &&CardId| {
            end.card(**card).place == Place::DiscardPile && !self.selected.contains(card)
        };
        let hand_after = end.player(seat).hand.iter();
        let is_drawn = |card: &&CardId| self.start.card(**card).place == Place::DrawPile;
        let replaced = hand_before
            .filter(is_discarded)
            .count()
            .min(hand_after.filter(is_drawn).count());
        SIFTED_CARD_VALUE * replaced as f32
    }

    /// The value of all that a player has besides hp, hand and equipment.
    fn other_value(&self, state: &State, seat: Seat) -> f32 {
        let player = state.player(seat);
        let delayed = player.delayed.iter();
        let piled_count: f32 = player
            .piles
            .iter()
            .map(|(_, cards)| self.count_unselected(cards))
            .sum();
        let mut value: f32 = delayed
            .map(|card| self.delayed_value(state, *card, seat))
            .sum();
        value += PILED_CARD_VALUE * piled_count;
        value += MAX_HP_VALUE * player.max_hp as f32;
        if player.chained {
            value += CHAINED_VALUE;
        }
        value + TURN_VALUE * net_extra_turns(state, seat)
    }

    fn delayed_value(&self, state: &State, card: CardId, seat: Seat) -> f32 {
        let was_there = self.start.card(card).place == Place::Delayed(seat);
        // One that is the subject counts as a trace, since its value is being learned.
        if self.is_subject(state, card) || (was_there && self.selected.contains(&card)) {
            return 0.0;
        }
        let turn = &self.start.turn;
        let has_yet_to_draw = turn.plan.iter().any(|planned| planned.phase == Phase::Draw);
        if was_there && turn.player == seat && has_yet_to_draw {
            return DUE_DELAYED_CARD_VALUE;
        }
        DELAYED_CARD_VALUE
    }

    fn is_subject(&self, state: &State, card: CardId) -> bool {
        state.card(card).face.kind == self.subject
    }

    fn traces(&self, state: &State) -> Traces {
        let mut traces = Traces::default();
        for (seat, player) in state.seats().zip(&state.players) {
            for grant in &player.skills {
                traces.add(grant.lasts, 1);
                traces.grants.push((seat, grant.skill));
            }
            traces.add(Lasts::Game, player.charge);
            traces.add(Lasts::Game, player.skill_states.len() as i32);
            for card in player.delayed.iter().chain(&player.equipment) {
                if self.is_subject(state, *card) {
                    traces.add(Lasts::Game, 1);
                }
            }
        }
        for note in state.notes.iter() {
            let count = if note.key.is_mark { note.count() } else { 1 };
            traces.add(note.lasts, count);
        }
        traces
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

    fn first_pindian(&self, end: &State) -> Option<SubjectPindian> {
        for (_, event) in end.history.since(self.start.history.end()) {
            if let Detail::Pindian { winner, .. } = event.detail
                && event.skill == Some(self.subject)
            {
                return Some(SubjectPindian {
                    challenger: event.source?,
                    opponent: event.player?,
                    is_won: winner == event.source,
                });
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
}
