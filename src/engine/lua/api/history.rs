//! The search of past events, for `player:history` and `game:history`.

use super::call::{Call, MemberResult, ok};
use crate::base::{Keyword, Seat};
use crate::engine::lua::errors::{LuaCallError, Result};
use crate::engine::lua::input::Input;
use crate::engine::lua::limits::LARGEST_VALUE;
use crate::engine::lua::tables;
use crate::engine::rules::{Filter, Game, Whose};
use crate::engine::state::{Detail, Event, EventId, EventKind, State, Timing, Value, Window};

/// A search costs a step for this many events, so that a loop of searches runs out of steps.
const EVENTS_PER_STEP: u64 = 16;

/// Reads the arguments `timing` and `filter`, and returns the events that fit them. `me` is the
/// player from whose side `whose` and the filter are read.
pub(super) fn search_history(call: &Call, me: Seat, default_whose: Whose) -> MemberResult {
    let timings = read_timings(call.arg(0))?;
    let fields = call.table_arg(1, &tables::HISTORY)?;
    let filter = fields.filter(&timings)?;
    let whose = fields.get("whose").optional(Input::keyword)?;
    let window = fields.get("within").optional(Input::keyword)?;
    let search = HistorySearch {
        me,
        timings,
        filter,
        whose: whose.unwrap_or(default_whose),
        window: window.unwrap_or(Window::Turn),
    };
    let found = search.run(call.game);
    // If there are more than a list may hold, the oldest are left out.
    let excess = found.len().saturating_sub(LARGEST_VALUE);
    ok(Value::list(found[excess..].iter().copied()))
}

fn read_timings(timings: Input) -> Result<Vec<Timing>> {
    let timings: Vec<Timing> = timings.list_of(Input::keyword)?;
    if let Some(timing) = timings
        .iter()
        .find(|timing| timing.is_left_out_of_history())
    {
        let timing = timing.word();
        let message = text!(
            "the history doesn't keep `{timing}`",
            "历史记录不保存 `{timing}`"
        );
        return Err(LuaCallError::new(message).word(timing));
    }
    Ok(timings)
}

struct HistorySearch {
    me: Seat,
    timings: Vec<Timing>,
    filter: Filter,
    whose: Whose,
    window: Window,
}

impl HistorySearch {
    /// The events that fit, oldest first.
    fn run(&self, game: &Game) -> Vec<EventId> {
        game.read(|state| {
            let start = state.history.start(self.window);
            let event_count = state.history.end().0 - start.0;
            game.spend_steps(u64::from(event_count) / EVENTS_PER_STEP);
            let mut found: Vec<EventId> = state
                .history
                .since(start)
                .filter(|(_, event)| self.accepts(game, event))
                .map(|(id, _)| id)
                .collect();
            if self.whose == Whose::Own
                && let Some(&oldest) = found.first()
                && let Some(entry) = last_substitution(state, self.me, oldest)
            {
                // What came before happened to their predecessor.
                found.retain(|id| *id >= entry);
            }
            if self.window == Window::Turn
                && let Some(death) = death_that_ended_turn(state)
            {
                // What followed that death was in nobody's turn.
                found.retain(|id| *id <= death || !state.history.get(*id).finished);
            }
            found
        })
    }

    fn accepts(&self, game: &Game, event: &Event) -> bool {
        let fits_at = |timing: &Timing| {
            event.reached.contains(timing) && self.whose.admits(self.me, event.subjects(*timing))
        };
        self.timings.iter().any(fits_at) && game.check_event(&self.filter, self.me, event).is_ok()
    }
}

/// The event, from `start` on, in which the player's present general took another's place.
fn last_substitution(state: &State, seat: Seat, start: EventId) -> Option<EventId> {
    let mut newest_first = state.history.since(start).rev();
    let (id, _) = newest_first
        .find(|(_, event)| event.detail == Detail::Substitution && event.player == Some(seat))?;
    Some(id)
}

/// Between turns, the death of the last turn's player within that turn.
fn death_that_ended_turn(state: &State) -> Option<EventId> {
    if state.is_turn_in_flight() {
        return None;
    }
    let mut events = state.history.since(state.history.start(Window::Turn));
    let (id, _) = events
        .find(|(_, event)| event.kind == EventKind::Death && event.player == event.turn_of)?;
    Some(id)
}
