//! Learning one card, skill or mode: seeded training games in which each of its decisions is tried on forks.
//!
//! Everything else is played by assumption, so no lesson depends on another.

mod fit;
mod subject;
mod table;
mod trial;

use std::cell::RefCell;
use std::rc::Rc;
use std::sync::Arc;

use self::subject::LessonSubject;
use self::trial::Sample;
use super::basic::{Basic, is_learned};
use super::knowledge::{Knowledge, Lessons};
use super::lesson::{Decision, Lesson};
use crate::base::{Name, Random};
use crate::engine::lua::Program;
use crate::engine::rules::{
    Action, Answer, Ask, Controller, Fault, Game, GameSettings, Interrupt, Offer, Topic,
};
use crate::engine::state::{Place, Stage, State};

const MOST_GAMES: u64 = 14;
const TURNS_PER_GAME: u32 = 8;
/// Samples wanted of a decision: if they all agree, if not, and if its effect comes later.
const FEW_SAMPLES: usize = 12;
const SAMPLES: usize = 28;
const LINGERING_SAMPLES: usize = 36;
/// From one game, so that no one table counts for too much.
const SAMPLES_PER_GAME: usize = 10;
/// Decisions and options of one subject. Some scripts make options up as they go.
const MOST_DECISIONS: usize = 16;
/// Later in a play phase the subject is left alone, so that a free skill doesn't fill the game.
const MOST_ACTIONS: u32 = 4;

thread_local! {
    /// Making a script machine costs as much as several lessons.
    static GAME: RefCell<Option<Rc<Game>>> = const { RefCell::new(None) };
}

/// `None` if there is nothing to learn.
pub fn learn(program: &Program, id: Name) -> Option<Lesson> {
    let subject = LessonSubject::new(&program.book, id)?;
    let game = GAME
        .take()
        .filter(|game| Arc::ptr_eq(&game.book, &program.book))
        .unwrap_or_else(|| program.game());
    game.settings.set(GameSettings {
        keep_position: true,
        ..GameSettings::default()
    });
    let basic = |lesson: Lesson| {
        Basic::new(Knowledge::new(
            program.book.clone(),
            Rc::new(PartialLesson(id, lesson)),
            false,
        ))
    };
    let trainer = Rc::new(RefCell::new(Trainer {
        basic: basic(Lesson::default()),
        subject,
        random: Random::new(0, 0),
        records: Vec::new(),
        picks_delayed: false,
        turns_left: 0,
    }));
    let mut faults = Vec::new();
    for seed in 0..MOST_GAMES {
        let mut state = trainer.borrow_mut().begin_game(seed);
        state.broken = faults.iter().map(|fault: &Fault| fault.script).collect();
        let play = |state: State, turns: u32| {
            trainer.borrow_mut().turns_left = turns;
            game.load(state).map(|()| game.run(trainer.clone()))
        };
        // It stops once the opening hands are dealt, to make them less alike.
        if play(state, 0) == Ok(None) {
            let mut state = game.state().clone();
            table::thin_hands(&mut state);
            play(state, TURNS_PER_GAME).ok();
        }
        faults.extend(game.take_faults());
        let mut trainer = trainer.borrow_mut();
        if faults.iter().any(|fault| fault.script == id) || (seed > 0 && trainer.is_satisfied()) {
            break;
        }
        // What a decision leads to depends on how its follow-up questions are answered.
        trainer.basic = basic(if trainer.records.len() > 1 {
            trainer.lesson()
        } else {
            Lesson::default()
        });
    }
    GAME.set(Some(game));
    Some(Lesson {
        faults,
        ..trainer.borrow().lesson()
    })
}

/// The lesson so far.
struct PartialLesson(Name, Lesson);

impl Lessons for PartialLesson {
    fn lesson(&self, subject: Name) -> Option<&Lesson> {
        (subject == self.0).then_some(&self.1)
    }
}

struct DecisionSamples {
    decision: Decision,
    option: Option<Name>,
    samples: Vec<Sample>,
    /// How many samples there were when this game began.
    earlier: usize,
}

struct Trainer {
    subject: LessonSubject,
    basic: Basic,
    random: Random,
    records: Vec<DecisionSamples>,
    picks_delayed: bool,
    turns_left: u32,
}

impl Trainer {
    fn begin_game(&mut self, seed: u64) -> State {
        self.random = Random::new(seed, 1);
        self.records
            .iter_mut()
            .for_each(|record| record.earlier = record.samples.len());
        table::deal(
            &self.basic.knowledge.book,
            &self.subject,
            Random::new(seed, 0),
        )
    }

    fn lacks_samples(&self, record: &DecisionSamples) -> bool {
        let wanted = match &record.samples[..] {
            _ if self.subject.is_laid_on_user && record.decision == Decision::Use => {
                SAMPLES_PER_GAME
            }
            samples if samples.iter().any(|sample| sample.later.is_some()) => LINGERING_SAMPLES,
            [first, rest @ ..] if rest.iter().all(|sample| sample.agrees_with(first)) => {
                FEW_SAMPLES
            }
            _ => SAMPLES,
        };
        record.samples.len()
            < if record.option.is_some() {
                wanted.min(FEW_SAMPLES * 3 / 2)
            } else {
                wanted
            }
    }

    fn is_satisfied(&self) -> bool {
        let met = |decision: &Decision| {
            self.records
                .iter()
                .any(|record| record.decision == *decision)
        };
        self.subject.decisions.iter().all(met)
            && !self.records.iter().any(|record| self.lacks_samples(record))
    }

    fn lesson(&self) -> Lesson {
        let records = self
            .records
            .iter()
            .filter(|record| !record.samples.is_empty());
        let profile = |record: &DecisionSamples| {
            (
                record.decision,
                record.option,
                fit::profile(&record.samples, self.subject.expectation(record.decision)),
            )
        };
        Lesson {
            profiles: records.clone().map(profile).collect(),
            verdicts: fit::verdicts(records.flat_map(|record| &record.samples)),
            picks_delayed: self.picks_delayed,
            faults: Vec::new(),
        }
    }

    /// The subject's decision that an offer stands for.
    fn decision(&self, ask: &Ask, offer: &Offer) -> Option<Decision> {
        let (question, view) = (ask.question, ask.view());
        let decision = match offer.action {
            _ if offer.failed
                || question.topic == Topic::Play && view.actions() >= MOST_ACTIONS =>
            {
                return None;
            }
            Action::Convert(listener, _)
                if view.book().script(listener.script).title == self.subject.id =>
            {
                Decision::Effect(listener.script, listener.effect)
            }
            Action::Play if question.topic == Topic::Play => view
                .card(offer.pool[0])
                .filter(|card| card.kind == self.subject.id)
                .map(|_| Decision::Use)?,
            _ => {
                let (subject, decision) = Decision::of(view.book(), question, offer)?;
                return (subject == self.subject.id && is_learned(question, offer))
                    .then_some(decision);
            }
        };
        self.subject
            .decisions
            .contains(&decision)
            .then_some(decision)
    }

    /// Tries random ways of taking an offer while samples are lacking, and returns one.
    fn explore(&mut self, ask: &Ask, index: usize, decision: Decision) -> Option<Answer> {
        let offer = &ask.question.offers[index];
        let mut answer = None;
        for _ in 0..if ask.question.topic == Topic::Play {
            2
        } else {
            3
        } {
            let choice = ask.random_choice(offer, &mut self.random)?;
            let known = self
                .records
                .iter()
                .position(|record| (record.decision, record.option) == (decision, choice.option));
            let position = known.unwrap_or(self.records.len());
            if position == self.records.len() && position < MOST_DECISIONS {
                self.records.push(DecisionSamples {
                    decision,
                    option: choice.option,
                    samples: Vec::new(),
                    earlier: 0,
                });
            }
            let wanted = |record: &&DecisionSamples| {
                self.lacks_samples(record)
                    && record.samples.len() < record.earlier + SAMPLES_PER_GAME
            };
            let wanted = self.records.get(position).filter(wanted).is_some();
            if wanted {
                let trial = trial::LearningTrial {
                    ask,
                    offer: index,
                    choice: &choice,
                    subject: self.subject.id,
                    seed: self.random.seed(),
                };
                self.records[position]
                    .samples
                    .extend(trial.sample(&mut self.basic));
            }
            answer = Some(Answer::Take {
                offer: index,
                choice,
            });
            if !wanted && offer.options.is_empty() {
                break;
            }
        }
        answer
    }

    fn note_picks(&mut self, ask: &Ask) {
        let (view, question) = (ask.view(), ask.question);
        if question.topic == Topic::Pick && question.cause == Some(self.subject.id) {
            let mut pool = question.offers.iter().flat_map(|offer| &offer.pool);
            self.picks_delayed |=
                pool.any(|card| matches!(view.place(*card), Some(Place::Delayed(_))));
        }
    }
}

impl Controller for Trainer {
    fn answer(&mut self, ask: &Ask) -> Result<Answer, Interrupt> {
        self.note_picks(ask);
        let offers = ask.question.offers.iter().enumerate();
        let own: Vec<(usize, Decision)> = offers
            .filter_map(|(index, offer)| Some((index, self.decision(ask, offer)?)))
            .collect();
        let mut taken = None;
        if let Some(&(index, decision)) = self.random.pick(&own) {
            self.basic.muted = Some((self.subject.id, decision));
            taken = self
                .explore(ask, index, decision)
                .filter(|_| self.random.below(3) > 0);
        } else if ask.question.topic == Topic::Play {
            self.basic.muted = self
                .random
                .pick(&self.subject.decisions)
                .map(|decision| (self.subject.id, *decision));
        }
        Ok(taken.unwrap_or_else(|| self.basic.answer(ask)))
    }

    fn rest(&mut self, game: &Game) -> Result<(), Interrupt> {
        if game.read(|state| state.stage == Stage::BetweenTurns) {
            self.turns_left = self.turns_left.checked_sub(1).ok_or(Interrupt)?;
        }
        Ok(())
    }
}
