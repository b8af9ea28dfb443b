//! A running game: its state, the script machine, and the loop from one rest point to the next.

use std::cell::{Cell, Ref, RefCell};
use std::collections::VecDeque;
use std::rc::Rc;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::ask::fork::Trial;
use super::skills::listeners::{HOOKS, Listeners};
use super::{
    Answer, Fault, HandlerContext, LogEntry, LogEvent, Rulebook, ScriptId, Scripts,
    SharedController, Usage, View,
};
use crate::base::{Name, Random, Seat, Seats, Text};
use crate::engine::state::{CardIds, Ending, EventId, Outcome, Stage, State};

/// The game is over or its controller has interrupted it, so every flow unwinds.
#[derive(Clone, Copy, Debug)]
pub struct Halted;

pub type Flow<T = ()> = Result<T, Halted>;

/// Any moment of a game: the state at a rest point, and what has been answered since.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Position {
    pub checkpoint: State,
    pub steps: Vec<Step>,
}

impl From<State> for Position {
    fn from(checkpoint: State) -> Position {
        Position {
            checkpoint,
            steps: Vec::new(),
        }
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Step {
    /// One for each seat that was asked at once.
    Answers(Vec<Answer>),
    /// A script that failed while a controller explored a question, which a replay wouldn't do.
    Broke(Name),
}

/// Work that a game does only if somebody wants the result.
#[derive(Clone, Copy, Debug, Default)]
pub struct GameSettings {
    /// Needed for [`Game::position`] and for forks.
    pub keep_position: bool,
    /// Pass notices to the controller.
    pub log: bool,
    /// Add timings, and why each skill did or didn't fire, to the log.
    pub trace: bool,
    /// Check the invariants after every move and at every rest point.
    pub verify: bool,
}

/// Plays one game at a time; [`Game::load`] starts the next on the same script machine.
///
/// Scripts and flows call each other, so flows take `&self`. They reach the state only through short closures, and so
/// never hold it across a handler or a question.
pub struct Game {
    pub book: Arc<Rulebook>,
    pub settings: Cell<GameSettings>,
    state: RefCell<State>,
    pub(super) scripts: Box<dyn Scripts>,
    pub(super) controller: RefCell<Option<SharedController>>,
    pub(super) listeners: RefCell<Rc<Listeners>>,
    /// For each hook, the players whose events and values some listener may care about.
    pub(super) heard: [Cell<Seats>; HOOKS],
    /// Events in flight, outermost first.
    pub(super) stack: RefCell<Vec<EventId>>,
    /// The events in flight that clear their cards out of the processing zone.
    pub(super) scopes: RefCell<Vec<EventId>>,
    pub(super) frames: RefCell<Vec<HandlerContext>>,
    /// The effects being invoked, whose costs and `skill_used` set off others while no handler of theirs is running.
    pub(super) invocations: RefCell<Vec<HandlerContext>>,
    pub(super) steps: Cell<u64>,
    /// Cards that count as gone while the action that would spend them is checked.
    pub(super) spent: RefCell<CardIds>,
    /// Aims that ignore their target's armor just now.
    pub(super) pierced: RefCell<Vec<(EventId, Seat)>>,
    /// These two are outside the state because a failing condition sets them while the state is being read.
    pub(super) broken: RefCell<Vec<Name>>,
    outcome: Cell<Option<Outcome>>,
    pub(super) halted: Cell<bool>,
    pub(super) position: RefCell<Option<Position>>,
    pub(super) replay: RefCell<VecDeque<Step>>,
    pub(super) log: RefCell<Vec<LogEntry>>,
    pub(super) faults: RefCell<Vec<Fault>>,
    /// How many of them have been taken. They stay, so that one met in a trial and then in play is told once.
    faults_taken: Cell<usize>,
    violation: RefCell<Option<String>>,
    pub(super) usage: RefCell<Usage>,
    /// Skills already counted as offered in this play phase.
    pub(super) on_offer: RefCell<Vec<ScriptId>>,
    pub(super) sibling: RefCell<Option<Rc<Game>>>,
    pub(super) trial: RefCell<Option<Trial>>,
    /// Scripts that failed in trials, which later trials leave out.
    pub(super) broken_in_trials: RefCell<Vec<Name>>,
}

impl Game {
    pub fn new(book: Arc<Rulebook>, scripts: Box<dyn Scripts>) -> Rc<Game> {
        Rc::new_cyclic(|game| {
            scripts.attach(game.clone());
            Game {
                usage: RefCell::new(Usage::new(&book)),
                book,
                scripts,
                state: RefCell::new(State::new(name!(""), 0, Random::new(0, 0))),
                halted: Cell::new(true),
                settings: Cell::default(),
                controller: RefCell::default(),
                listeners: RefCell::default(),
                heard: std::array::from_fn(|_| Cell::default()),
                stack: RefCell::default(),
                scopes: RefCell::default(),
                frames: RefCell::default(),
                invocations: RefCell::default(),
                steps: Cell::default(),
                spent: RefCell::default(),
                pierced: RefCell::default(),
                broken: RefCell::default(),
                outcome: Cell::default(),
                position: RefCell::default(),
                replay: RefCell::default(),
                log: RefCell::default(),
                faults: RefCell::default(),
                faults_taken: Cell::default(),
                violation: RefCell::default(),
                on_offer: RefCell::default(),
                sibling: RefCell::default(),
                trial: RefCell::default(),
                broken_in_trials: RefCell::default(),
            }
        })
    }

    /// Sets up a new game or a saved position. Its answers are replayed, unlogged, by the next [`Game::run`].
    pub fn load(&self, position: impl Into<Position>) -> Result<(), Text> {
        let position = position.into();
        let state = &position.checkpoint;
        let mut kinds = state
            .cards
            .iter()
            .flat_map(|card| [Some(card.face.kind), card.acts_as])
            .flatten();
        let missing = kinds.find(|kind| self.book.content.cards.get(*kind).is_none());
        if let Some(id) = missing.or(self
            .book
            .modes
            .get(state.mode)
            .is_none()
            .then_some(state.mode))
        {
            return Err(text!(
                "this game needs `{id}`, which is not loaded",
                "这局游戏需要 `{id}`，但它没有被加载"
            ));
        }
        self.forget_script_state();
        self.broken_in_trials.take();
        self.violation.take();
        self.restore(position);
        Ok(())
    }

    pub(super) fn restore(
        &self,
        Position {
            checkpoint: state,
            steps,
        }: Position,
    ) {
        let in_flight = state
            .turn
            .event
            .filter(|_| state.turn.running)
            .into_iter()
            .chain(state.turn.phase_event);
        self.stack.replace(in_flight.collect());
        self.broken.replace(state.broken.clone());
        self.outcome.set(state.outcome);
        self.halted.set(state.outcome.is_some());
        self.replay.replace(steps.into());
        self.position.take();
        self.scopes.borrow_mut().clear();
        self.pierced.borrow_mut().clear();
        self.on_offer.borrow_mut().clear();
        self.log.borrow_mut().clear();
        self.state.replace(state);
        self.refresh_listeners();
    }

    /// Makes scripts start afresh, as they do for each game.
    pub fn forget_script_state(&self) {
        self.scripts.reset();
        self.faults.borrow_mut().drain(..self.faults_taken.take());
        self.sibling
            .borrow()
            .iter()
            .for_each(|sibling| sibling.forget_script_state());
    }

    /// Plays until the game ends or the controller interrupts it. To go on after that, load [`Game::position`].
    pub fn run(&self, controller: SharedController) -> Option<Outcome> {
        self.controller.replace(Some(controller));
        while self.rest().and_then(|()| self.advance()).is_ok() {}
        self.sync_state();
        self.verify(false);
        self.flush_log();
        self.controller.take();
        self.outcome.get()
    }

    fn rest(&self) -> Flow {
        self.proceed()?;
        self.steps.set(0);
        self.sync_state();
        self.verify(true);
        self.checkpoint();
        if self.replay.borrow().is_empty() && self.trial.borrow().is_none() {
            self.flush_log();
            self.with_controller(|controller| controller.rest(self))?;
        }
        self.proceed()
    }

    fn sync_state(&self) {
        self.write(|state| {
            state.broken.clone_from(&self.broken.borrow());
            state.outcome = self.outcome.get();
        });
    }

    fn checkpoint(&self) {
        if self.settings.get().keep_position {
            self.position.replace(Some(self.read(State::clone).into()));
        }
    }

    fn advance(&self) -> Flow {
        match self.read(|state| state.stage) {
            Stage::Setup { choose_generals } => self.set_up(choose_generals),
            Stage::Prepared(phase) => self.start_prepared(phase),
            Stage::BetweenTurns => self.next_turn(),
            Stage::BetweenPhases => self.next_phase(),
            Stage::Playing => self.next_play(),
        }
    }

    /// The last rest point and the answers since, if [`GameSettings::keep_position`] is on.
    pub fn position(&self) -> Option<Position> {
        self.position.borrow().clone()
    }

    /// The whole state, hidden parts too. Don't keep it while the game runs on.
    pub fn state(&self) -> Ref<'_, State> {
        self.state.borrow()
    }

    /// What a seat, or with `None` a spectator, may know.
    pub fn view(&self, viewer: Option<Seat>) -> View<'_> {
        View::new(self, viewer)
    }

    /// The scripts that have failed, in that order.
    pub fn broken_scripts(&self) -> Vec<Name> {
        self.broken.borrow().clone()
    }

    /// Turns a script off as if it had failed.
    pub fn break_script(&self, script: Name) {
        if !self.broken.borrow().contains(&script) {
            self.broken.borrow_mut().push(script);
        }
    }

    /// Those that are new since the last call.
    pub fn take_faults(&self) -> Vec<Fault> {
        let faults = self.faults.borrow();
        faults[self.faults_taken.replace(faults.len())..].to_vec()
    }

    /// The first broken invariant that [`GameSettings::verify`] found.
    pub fn violation(&self) -> Option<String> {
        self.violation.borrow().clone()
    }

    pub(super) fn verify(&self, at_rest: bool) {
        if self.settings.get().verify && self.violation.borrow().is_none() {
            self.violation
                .replace(self.read(|state| state.check_invariants(at_rest)).err());
        }
    }

    #[inline(always)]
    pub fn read<T>(&self, look: impl FnOnce(&State) -> T) -> T {
        look(&self.state.borrow())
    }

    #[inline(always)]
    pub fn write<T>(&self, change: impl FnOnce(&mut State) -> T) -> T {
        change(&mut self.state.borrow_mut())
    }

    #[inline(always)]
    pub fn is_alive(&self, seat: Seat) -> bool {
        self.read(|state| state.player(seat).is_alive())
    }

    pub fn is_halted(&self) -> bool {
        self.halted.get()
    }

    pub fn proceed(&self) -> Flow {
        if self.is_halted() {
            Err(Halted)
        } else {
            Ok(())
        }
    }

    /// Ends the game on the spot.
    pub fn finish(&self, ending: Ending, winners: Seats) -> Halted {
        if !self.halted.replace(true) {
            let outcome = Outcome { ending, winners };
            self.outcome.set(Some(outcome));
            self.notify(|| {
                let roles =
                    self.read(|state| state.players.iter().map(|player| player.role).collect());
                LogEvent::GameOver {
                    ending,
                    winners: winners.iter().collect(),
                    roles,
                }
            });
        }
        Halted
    }
}

#[cfg(test)]
mod tests {
    use serde::de::DeserializeOwned;

    use super::*;
    use crate::engine::state::{Detail, Holder, Lasts};

    fn read<T: DeserializeOwned>(json: &str) -> T {
        serde_json::from_str(json).unwrap()
    }

    /// The frozen records pin the usual shapes.
    #[test]
    fn rare_parts_of_a_saved_position_keep_their_spelling() {
        let steps = [
            Step::Broke(name!("a:b")),
            Step::Answers(vec![Answer::Skip(1)]),
        ];
        assert_eq!(
            read::<[Step; 2]>(r#"[{"broke":"a:b"},{"answers":[{"skip":1}]}]"#),
            steps
        );
        let details = [
            Detail::Averted,
            Detail::Need {
                using: true,
                targets: [Seat(1)][..].into(),
            },
        ];
        assert_eq!(
            read::<[Detail; 2]>(r#"["averted",{"need":{"using":true,"targets":[1]}}]"#),
            details
        );
        let spans = [
            Lasts::Event(EventId(2)),
            Lasts::Phase,
            Lasts::Turn,
            Lasts::Skill(Seat(0), name!("a:b")),
        ];
        assert_eq!(
            read::<[Lasts; 4]>(r#"[{"event":2},"phase","turn",{"skill":[0,"a:b"]}]"#),
            spans
        );
        assert_eq!(read::<Holder>(r#"{"event":2}"#), Holder::Event(EventId(2)));
        assert_eq!(
            read::<[Stage; 2]>(r#"["between_phases","playing"]"#),
            [Stage::BetweenPhases, Stage::Playing]
        );
    }
}
