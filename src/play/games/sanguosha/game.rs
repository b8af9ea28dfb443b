//! The controller that plays a game in a room.

use std::cell::RefCell;
use std::rc::Rc;
use std::sync::Arc;

use super::HostOptions;
use super::checkpoint::{self, RecordedAnswer};
use super::events::happening;
use super::narrator::BilingualNarrator;
use super::questions::QuestionAdapter;
use super::view::view;
use super::workshop::WatchSession;
use crate::base::{Seat, Text};
use crate::engine::bot::Bots;
use crate::engine::rules::{
    Answer, Ask, Controller, Game, GameSettings, Gather, Interrupt, LogEntry, Step, Topic,
};
use crate::engine::state::Stage;
use crate::play::record::{Checkpoint, CheckpointCause};
use crate::play::room::{Asking, Manner, Reply, Room, Stopped};
use crate::protocol::{self, NewsKind, Next, Selection, ServerMessage};

pub(super) fn play(room: &Rc<RefCell<Room>>, saved: Option<Checkpoint>) -> Result<(), Text> {
    let (mut program, setup) = (room.borrow().program().clone(), room.borrow().setup.clone());
    let options = HostOptions::read(&setup.options).map_err(|problem| problem.message)?;
    let mut position = match saved {
        Some(saved) => checkpoint::load(&program.book, saved)?,
        None => options
            .deal(&program.book, setup.seed)
            .map_err(|problem| problem.message)?
            .into(),
    };
    let workshop = Rc::new(RefCell::new(WatchSession::new(
        options.sim.table.clone(),
        &program,
    )));
    let mut game = program.game();
    loop {
        game.load(position)?;
        game.settings.set(GameSettings {
            keep_position: true,
            log: true,
            trace: room.borrow().is_traced(),
            verify: false,
        });
        // What bots remember may belong to other content, or to a future that has been taken back.
        let (bots, teller) = (
            options.bots(&program, setup.seed),
            BilingualNarrator::new(program.book.clone()),
        );
        let host = Host {
            room: room.clone(),
            workshop: workshop.clone(),
            bots,
            teller,
            shown_at: None,
        };
        game.run(Rc::new(RefCell::new(host)));
        let room = &mut *room.borrow_mut();
        report_faults(room, &game);
        let Some((cause, next)) = workshop.borrow_mut().after_stop(room, &game) else {
            return Ok(());
        };
        checkpoint::save(room, cause, next.clone());
        (position, program) = (next, room.program().clone());
        if !Arc::ptr_eq(&game.book, &program.book) {
            game = program.game();
        }
    }
}

fn report_faults(room: &mut Room, game: &Game) {
    game.take_faults()
        .iter()
        .for_each(|fault| room.report(NewsKind::Fault, &fault.diagnostic()));
}

struct Host {
    room: Rc<RefCell<Room>>,
    workshop: Rc<RefCell<WatchSession>>,
    bots: Bots,
    teller: BilingualNarrator,
    /// The state's count of questions when the view was last published.
    shown_at: Option<u32>,
}

impl Host {
    fn publish(&mut self, game: &Game, entries: &[LogEntry]) {
        let (room, teller) = (&mut *self.room.borrow_mut(), &mut self.teller);
        if room.has_stopped() {
            return;
        }
        teller.name_seats(game);
        if room.is_traced() {
            let lines = entries
                .iter()
                .filter_map(|entry| teller.text_if(|narrator| narrator.entry(entry)))
                .collect();
            room.send_hosts(&ServerMessage::Trace { lines });
        }
        let (people, notices) = (
            &room.setup.people,
            entries.iter().map(|entry| &entry.notice),
        );
        let events = notices
            .filter(|it| !it.is_trace())
            .map(|it| happening(teller, game, it, people))
            .collect();
        let view = view(teller, game, people);
        self.shown_at = Some(game.state().questions);
        // If the room has stopped, the next question or rest point ends the game.
        room.publish(events, view).ok();
        report_faults(room, game);
    }

    fn ask(&mut self, asks: &[Ask], manner: Manner) -> Result<Vec<Answer>, Interrupt> {
        let of_person = asks
            .iter()
            .find(|ask| self.room.borrow().is_person(ask.question.decider));
        // In a window, an update that came only when somebody is asked would give that away.
        if let Some(game) = of_person
            .map(Ask::referee)
            .filter(|_| manner == Manner::All)
            && self.shown_at != Some(game.state().questions)
        {
            self.publish(game, &[]);
        }
        let shared = self.room.clone();
        let room = &mut *shared.borrow_mut();
        let table = of_person.and(room.view()).cloned().unwrap_or_default();
        let was_broken = asks
            .first()
            .map_or(0, |ask| ask.referee().broken_scripts().len());
        let answers = room
            .ask(
                &mut Round {
                    host: self,
                    asks,
                    table,
                    was_broken,
                },
                manner,
            )
            .map_err(|Stopped| Interrupt)?;
        if let Some(ask) = of_person.filter(|_| room.has_aids()) {
            self.workshop.borrow_mut().note_action(ask.referee());
        }
        Ok(answers.into_iter().map(|given| given.answer).collect())
    }
}

impl Controller for Host {
    fn answer(&mut self, ask: &Ask) -> Result<Answer, Interrupt> {
        self.ask(&[*ask], Manner::All)?.pop().ok_or(Interrupt)
    }

    fn answer_together(&mut self, asks: &[Ask], gather: Gather) -> Result<Vec<Answer>, Interrupt> {
        self.ask(
            asks,
            if gather == Gather::First {
                Manner::Window
            } else {
                Manner::All
            },
        )
    }

    fn accepted(&mut self, step: &Step) {
        self.bots.accepted(step);
    }

    fn observe(&mut self, game: &Game, entries: &[LogEntry]) {
        self.bots.observe(game, entries);
        self.publish(game, entries);
    }

    fn rest(&mut self, game: &Game) -> Result<(), Interrupt> {
        let room = &mut *self.room.borrow_mut();
        if room.has_stopped() {
            return Err(Interrupt);
        }
        if matches!(
            game.state().stage,
            Stage::Setup { .. } | Stage::BetweenTurns
        ) {
            checkpoint::save(room, CheckpointCause::Turn, game.state().clone().into());
        }
        let workshop = &mut *self.workshop.borrow_mut();
        workshop.note_rest();
        workshop.attend(room, true).map_err(|Stopped| Interrupt)?;
        self.bots.rest(game)
    }
}

/// The questions that are open at once.
struct Round<'a> {
    host: &'a mut Host,
    asks: &'a [Ask<'a>],
    table: protocol::ViewWithSecrets,
    was_broken: usize,
}

impl Round<'_> {
    fn given(&self, at: usize, answer: Answer) -> RecordedAnswer {
        RecordedAnswer {
            answer,
            broke: self.asks[at]
                .referee()
                .broken_scripts()
                .split_off(self.was_broken),
        }
    }

    fn bot_answer(&mut self, at: usize) -> Answer {
        let ask = &self.asks[at];
        self.host
            .bots
            .answer(ask)
            .ok()
            .filter(|answer| ask.check(answer).is_ok())
            .unwrap_or_else(|| ask.default_answer())
    }
}

impl Asking for Round<'_> {
    type Answer = RecordedAnswer;

    fn seats(&self) -> Vec<Seat> {
        self.asks.iter().map(|ask| ask.question.decider).collect()
    }

    fn question(&mut self, at: usize) -> protocol::Question {
        let (ask, teller) = (self.asks[at], &mut self.host.teller);
        teller.name_seats(ask.referee());
        teller.addressing(ask.question.decider, |teller| {
            QuestionAdapter::new(ask).question(teller, &self.table)
        })
    }

    fn next(&mut self, at: usize, selection: &Selection) -> Result<Next, Text> {
        QuestionAdapter::new(self.asks[at]).next(selection)
    }

    fn judge(&mut self, at: usize, reply: Reply) -> Result<RecordedAnswer, Text> {
        let answer = match reply {
            Reply::Take(selection) => QuestionAdapter::new(self.asks[at]).answer(selection)?,
            Reply::Decline => Answer::Decline,
            Reply::Text(_) => {
                return Err(text!(
                    "this can't be answered in words",
                    "这个问题不能用文字回答"
                ));
            }
        };
        self.asks[at].check(&answer)?;
        Ok(self.given(at, answer))
    }

    fn bot(&mut self, at: usize) -> RecordedAnswer {
        let answer = self.bot_answer(at);
        self.given(at, answer)
    }

    fn hint(&mut self, at: usize) -> Option<Selection> {
        let Answer::Take { offer, choice } = self.bot_answer(at) else {
            return None;
        };
        Some(QuestionAdapter::new(self.asks[at]).selection(offer, &choice))
    }

    fn accepts(&mut self, at: usize, given: &RecordedAnswer) -> bool {
        given
            .broke
            .iter()
            .for_each(|script| self.asks[at].referee().break_script(*script));
        self.asks[at].check(&given.answer).is_ok()
    }

    fn settles(&self, given: &RecordedAnswer) -> bool {
        given.answer != Answer::Decline
    }

    fn is_rest_point(&self) -> bool {
        self.asks
            .first()
            .is_some_and(|ask| ask.question.topic == Topic::Play)
    }

    fn attend(&mut self, room: &mut Room) -> Result<(), Stopped> {
        // Exploring a selection runs scripts too.
        self.asks
            .iter()
            .take(1)
            .for_each(|ask| report_faults(room, ask.referee()));
        self.host
            .workshop
            .borrow_mut()
            .attend(room, self.is_rest_point())
    }
}
