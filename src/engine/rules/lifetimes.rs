//! The parts of a `Game` that are outside its state, grouped by how long they live.
//!
//! Each `reset` takes its struct apart without `..`, so a new field doesn't compile until it is
//! reset too. They work in place, because a bot that looks ahead restores thousands of positions.

use std::cell::{Cell, RefCell};
use std::collections::VecDeque;

use super::ask::trial::Trial;
use super::skills::supposition::{HiddenCalls, PendingReveal};
use super::usage::CountedModifier;
use super::witness::Witness;
use super::{HandlerContext, Lineup, LogEntry, Position, ScriptId, Step};
use crate::base::{Name, Seat, Seats};
use crate::engine::state::{CardId, CardIds, EventId, Note, Outcome, State};

/// What lives from one `Game::load` to the next.
#[derive(Default)]
pub struct LoadedState {
    /// The first broken invariant that was found.
    pub violation: RefCell<Option<String>>,
    /// Scripts that failed in trials, which later trials leave out.
    pub broken_in_trials: RefCell<Vec<Name>>,
    pub witness: Witness,
}

impl LoadedState {
    pub fn reset(&self) {
        let LoadedState {
            violation,
            broken_in_trials,
            witness,
        } = self;
        violation.replace(None);
        broken_in_trials.borrow_mut().clear();
        witness.reset();
    }
}

/// What lives for one run from a restored position: a loaded game, or a single trial.
#[derive(Default)]
pub struct RunState {
    /// The events in flight, outermost first.
    pub event_stack: RefCell<Vec<EventId>>,
    /// The events in flight that clear their cards out of the processing zone.
    pub scopes: RefCell<Vec<EventId>>,
    /// The aims that ignore their target's armor just now.
    pub piercing_aims: RefCell<Vec<EventId>>,
    pub pending_reveals: RefCell<Vec<PendingReveal>>,
    /// The cards that scripts have put down for players, in pindians whose cards aren't shown yet.
    pub pindian_supplies: RefCell<Vec<(EventId, Seat, CardId)>>,
    /// Who has died since the last rest point, each with the event of their death.
    pub recent_deaths: RefCell<Vec<(Seat, EventId)>>,
    /// The dead whose `death_settled` is still to come. There are none at a rest point.
    pub unsettled_deaths: Cell<Seats>,
    /// The scripts that have failed. This and `outcome` are copied to the state only at rest
    /// points, because a failing condition sets them while the state is being read.
    pub broken_scripts: RefCell<Vec<Name>>,
    pub outcome: Cell<Option<Outcome>>,
    /// The game is over or interrupted.
    pub halted: Cell<bool>,
    /// The last rest point and the steps since, if positions are kept.
    pub position: RefCell<Option<Position>>,
    /// The steps of the restored position that have yet to be played again.
    pub steps_to_replay: RefCell<VecDeque<Step>>,
    /// The entries that the controller has not been given yet.
    pub pending_log: RefCell<Vec<LogEntry>>,
    /// The effects, by script and index, that have been counted as offered in this play phase.
    pub counted_offers: RefCell<Vec<(ScriptId, u16)>>,
    pub(super) counted_modifiers: RefCell<Vec<CountedModifier>>,
    /// Set in a trial, until its replay reaches the real game's open question.
    pub trial: RefCell<Option<Trial>>,
    /// A redeal has made up values in place of scripts' secrets.
    pub has_guesses: Cell<bool>,
    /// There has been a redeal, so a secret that a flow has kept from before it must not come back.
    pub is_redealt: Cell<bool>,
    pub lineups: RefCell<Vec<Lineup>>,
}

impl RunState {
    /// For a game that has nothing loaded, and so can't run.
    pub fn halted() -> RunState {
        RunState {
            halted: Cell::new(true),
            ..RunState::default()
        }
    }

    /// Prepares a run that starts at `checkpoint` and first replays `steps`.
    pub fn reset(&self, checkpoint: &State, steps: Vec<Step>) {
        let RunState {
            event_stack,
            scopes,
            piercing_aims,
            pending_reveals,
            pindian_supplies,
            recent_deaths,
            unsettled_deaths,
            broken_scripts,
            outcome,
            halted,
            position,
            steps_to_replay,
            pending_log,
            counted_offers,
            counted_modifiers,
            trial,
            has_guesses,
            is_redealt,
            lineups,
        } = self;
        event_stack.replace(events_in_flight(checkpoint));
        scopes.borrow_mut().clear();
        piercing_aims.borrow_mut().clear();
        pending_reveals.borrow_mut().clear();
        pindian_supplies.borrow_mut().clear();
        recent_deaths.borrow_mut().clear();
        unsettled_deaths.set(Seats::NONE);
        broken_scripts.replace(checkpoint.broken_scripts.clone());
        outcome.set(checkpoint.outcome);
        halted.set(checkpoint.outcome.is_some());
        position.replace(None);
        steps_to_replay.replace(steps.into());
        pending_log.borrow_mut().clear();
        counted_offers.borrow_mut().clear();
        counted_modifiers.borrow_mut().clear();
        trial.replace(None);
        has_guesses.set(false);
        is_redealt.set(false);
        lineups.borrow_mut().clear();
    }
}

/// At a rest point, only the turn and the phase can be in flight.
fn events_in_flight(checkpoint: &State) -> Vec<EventId> {
    let turn = &checkpoint.turn;
    let mut events = Vec::new();
    if checkpoint.is_turn_in_flight()
        && let Some(event) = turn.event
    {
        events.push(event);
    }
    if let Some(event) = turn.phase_event {
        events.push(event);
    }
    events
}

/// What lives only while handlers run or a selection is checked. It needs no reset: whoever adds
/// to a list removes the same again, and each rest point sets the steps to 0.
#[derive(Default)]
pub struct CallState {
    /// The handlers that are running, outermost first.
    pub handlers: RefCell<Vec<HandlerContext>>,
    /// The effects that are being invoked. They are tracked apart from `handlers` because an
    /// effect's cost and its `skill_used` set off others while no handler of its own is running.
    pub invocations: RefCell<Vec<HandlerContext>>,
    /// How much work the innermost handler has done.
    pub steps: Cell<u64>,
    /// The cards that count as gone while the action that would spend them is checked.
    pub spent_cards: RefCell<CardIds>,
    pub lapsed_notes: RefCell<Vec<LapsedNote>>,
    pub hidden: HiddenCalls,
    /// Whether the condition that is being watched has read a secret. `None` if none is watched.
    pub has_read_secret: Cell<Option<bool>>,
}

/// A remembered value that ended with a turn whose player died, while handlers were running.
pub struct LapsedNote {
    pub note: Note,
    /// How many of the running handlers, from the outermost, can still recall it.
    pub depth: usize,
}

impl CallState {
    /// Ends the innermost handler.
    pub fn leave_handler(&self) {
        let mut handlers = self.handlers.borrow_mut();
        handlers.pop();
        let mut lapsed_notes = self.lapsed_notes.borrow_mut();
        if lapsed_notes.is_empty() {
            return;
        }
        for lapsed in lapsed_notes.iter_mut() {
            lapsed.depth = lapsed.depth.min(handlers.len());
        }
        lapsed_notes.retain(|lapsed| lapsed.depth > 0);
    }

    /// Whether a handler of this arming of an effect is running, or is about to once it is paid for.
    pub fn is_running(&self, grant: u32) -> bool {
        let is_of_grant = |context: &HandlerContext| context.grant == grant;
        self.handlers.borrow().iter().any(is_of_grant)
            || self.invocations.borrow().iter().any(is_of_grant)
    }
}
