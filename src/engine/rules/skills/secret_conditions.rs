//! Noticing that whether a trigger is offered depends on a secret, so that a live table can wait
//! for its player either way.
//!
//! What is noticed is itself no secret: a condition runs the same way until it first reads one.

use crate::base::{Seat, Seats};
use crate::engine::rules::{Filter, Game};
use crate::engine::state::{Event, State, Value};

/// The members of the Lua API that tell of a role.
const ROLE_MEMBERS: [&str; 5] = ["role", "side", "allies", "is_ally", "is_enemy"];

impl Game {
    /// Returns what the test does, and whether a script has read a secret in it.
    pub(super) fn watching_for_secrets<T>(&self, test: impl FnOnce() -> T) -> (T, bool) {
        let outer = self.calls.has_read_secret.replace(Some(false));
        let result = test();
        let has_read_secret = self.calls.has_read_secret.replace(outer);
        (result, has_read_secret == Some(true))
    }

    /// A script is given `value` by a member of the API.
    #[inline]
    pub fn note_read(&self, member: &str, value: &Value) {
        if self.calls.has_read_secret.get() == Some(false) {
            let is_secret = self.read(|state| is_secret(state, member, value));
            self.calls.has_read_secret.set(Some(is_secret));
        }
    }

    /// Whether a move fits a filter in all but its cards, some of which not everybody saw.
    pub(super) fn may_fit_unseen_cards(&self, filter: &Filter, me: Seat, event: &Event) -> bool {
        let mut moves = event.moves().iter();
        if filter.card.is_none() || moves.all(|moved| moved.seen_by == Seats::ALL) {
            return false;
        }
        let for_any_card = Filter {
            card: None,
            ..filter.clone()
        };
        self.check_event(&for_any_card, me, event).is_ok()
    }
}

fn is_secret(state: &State, member: &str, value: &Value) -> bool {
    if ROLE_MEMBERS.contains(&member) {
        let mut players = state.players.iter();
        return players.any(|player| player.role.is_some() && !player.role_known);
    }
    let is_unseen_card = |item: &Value| match item {
        Value::Card(card) => state.card(*card).seen_by != Seats::ALL,
        _ => false,
    };
    match value {
        Value::List(items) => items.iter().any(is_unseen_card),
        single => is_unseen_card(single),
    }
}
