//! Plays a random table with bots, and lets a test look at the game at each question.

use std::cell::RefCell;
use std::rc::Rc;

use super::tables::{PROGRAM, RandomTable};
use crate::base::{Random, Text};
use crate::engine::bot::{BotOptions, Bots};
use crate::engine::rules::{Answer, Ask, Controller, Game, GameSettings, Interrupt, Step};
use crate::engine::state::State;

/// A game is cut off after this many questions, which keeps a debug build quick.
pub const MAX_QUESTIONS: usize = 400;
/// Probes draw from a stream of the seed that the game doesn't use.
const PROBE_STREAM: u64 = 99;

/// Looks at each question before the bots answer it.
pub trait Probe: 'static {
    /// It may return an illegal answer, which is tried first and must be refused.
    fn probe(&mut self, ask: &Ask, random: &mut Random) -> Option<Answer>;

    fn accepted(&mut self, _step: &Step) {}
}

struct ProbedBots<P> {
    probe: P,
    bots: Bots,
    random: Random,
    questions: usize,
    /// The state in which an illegal answer was given, until that answer is refused.
    state_before_illegal_answer: Option<State>,
    /// The next question is the one just refused, which the probe has already seen.
    is_asked_again: bool,
}

impl<P: Probe> Controller for ProbedBots<P> {
    fn answer(&mut self, ask: &Ask) -> Result<Answer, Interrupt> {
        if self.is_asked_again {
            self.is_asked_again = false;
        } else {
            self.questions += 1;
            if let Some(illegal) = self.probe.probe(ask, &mut self.random) {
                self.state_before_illegal_answer = Some(ask.game_with_secrets().state().clone());
                return Ok(illegal);
            }
        }
        if self.questions >= MAX_QUESTIONS {
            return Err(Interrupt);
        }
        self.bots.answer(ask)
    }

    fn refused(&mut self, ask: &Ask, reason: Text) {
        let Some(before) = self.state_before_illegal_answer.take() else {
            panic!("a bot was refused: {}", reason.en);
        };
        assert!(
            before == *ask.game_with_secrets().state(),
            "a refused answer changed the game"
        );
        self.is_asked_again = true;
    }

    fn accepted(&mut self, step: &Step) {
        assert!(
            self.state_before_illegal_answer.is_none(),
            "an illegal answer was accepted: {step:?}"
        );
        self.probe.accepted(step);
    }
}

/// Plays the table's game, which must have no fault, and gives the probe back.
pub fn play_with_probe<P: Probe>(table: &RandomTable, game: &Game, probe: P) -> P {
    let kinds = table.options.table.bots_by_seat(table.seed);
    let controller = Rc::new(RefCell::new(ProbedBots {
        probe,
        bots: Bots::new(&PROGRAM, &kinds, table.seed, BotOptions::default()),
        random: Random::new(table.seed, PROBE_STREAM),
        questions: 0,
        state_before_illegal_answer: None,
        is_asked_again: false,
    }));
    game.settings.set(GameSettings {
        keep_position: true,
        verify: true,
        ..GameSettings::default()
    });
    game.load(table.deal()).unwrap();
    game.run(controller.clone());

    assert_eq!(game.violation(), None);
    if let Some(fault) = game.take_faults().first() {
        panic!("a script failed: {}", fault.diagnostic().message.en);
    }
    let controller = Rc::into_inner(controller).unwrap().into_inner();
    assert!(
        controller.state_before_illegal_answer.is_none(),
        "an illegal answer was never refused"
    );
    controller.probe
}

/// What a check made of one question.
pub enum SampleOutcome {
    /// The property was put to the test.
    Checked,
    /// The question was too weak a case to count.
    NotCounted,
    /// The property is put to the test by sending this answer, which must be refused.
    TryIllegal(Answer),
}

struct Sampler<F> {
    check: F,
    interval: usize,
    checks: usize,
}

impl<F: Fn(&Ask, &mut Random) -> SampleOutcome + 'static> Probe for Sampler<F> {
    fn probe(&mut self, ask: &Ask, random: &mut Random) -> Option<Answer> {
        let is_sampled = random.below(self.interval) == 0;
        if !is_sampled {
            return None;
        }
        let illegal_answer = match (self.check)(ask, random) {
            SampleOutcome::NotCounted => return None,
            SampleOutcome::Checked => None,
            SampleOutcome::TryIllegal(answer) => Some(answer),
        };
        self.checks += 1;
        illegal_answer
    }
}

/// Calls `check` at about one question in `interval`, and returns how many calls counted.
pub fn sample_questions(
    table: &RandomTable,
    game: &Game,
    interval: usize,
    check: impl Fn(&Ask, &mut Random) -> SampleOutcome + 'static,
) -> usize {
    let sampler = Sampler {
        check,
        interval,
        checks: 0,
    };
    play_with_probe(table, game, sampler).checks
}
