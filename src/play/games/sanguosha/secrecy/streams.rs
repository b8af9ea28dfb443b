//! All that onlookers are sent while some players keep their generals a secret.
//!
//! Those players are asked other questions in each twin, so twins can't be compared moment by
//! moment. They play by a rule that ignores their generals, and everybody else is a bot.

use std::cell::RefCell;
use std::rc::Rc;

use super::eager_bots;
use super::recording::{LookAhead, SentUpdate, look_ahead_from};
use crate::base::{Name, Seat, Seats};
use crate::engine::bot::Bots;
use crate::engine::content::Face;
use crate::engine::lua::Program;
use crate::engine::rules::{
    Action, Answer, Ask, Controller, Game, GameSettings, Gather, Interrupt, LogEntry, Selection,
};
use crate::engine::state::{Place, State};
use crate::play::games::sanguosha::narrator::BilingualNarrator;
use crate::play::games::sanguosha::questions::QuestionAdapter;
use crate::protocol::{self, Frame, ViewWithSecrets, Viewpoint};

/// One thing that an onlooker is sent, or works out.
#[derive(Debug, PartialEq)]
pub enum Sent {
    Update(Box<Frame>),
    /// The table waits for these players, or with `None` for whoever answers first.
    Waiting(Option<Seats>),
    Question(Box<protocol::Question>),
    /// The table where a fork stopped, and what `search` would answer.
    LookAhead(ForkTable, Option<protocol::Selection>),
}

/// All of a fork that a bot could weigh. Its counts of events and questions may differ.
#[derive(Debug, PartialEq)]
pub struct ForkTable {
    cards: Vec<(Face, Place)>,
    hp: Vec<i32>,
    generals: Vec<Name>,
}

impl ForkTable {
    fn of(state: &State) -> ForkTable {
        let players = state.players.iter();
        let seated = players.clone().flat_map(|player| player.true_generals());
        ForkTable {
            cards: state
                .cards
                .iter()
                .map(|card| (card.face, card.place))
                .collect(),
            hp: players.map(|player| player.hp).collect(),
            generals: seated.collect(),
        }
    }
}

pub struct Stream {
    pub viewpoint: Viewpoint,
    pub sent: Vec<Sent>,
    last_view: Option<protocol::View>,
    /// Its viewer has looked at a keeper's general, so nothing later can be compared.
    has_ended: bool,
}

impl Stream {
    fn send(&mut self, sent: Sent) {
        if !self.has_ended {
            self.sent.push(sent);
        }
    }

    /// Like a room, it sends no update that has no news.
    fn update(&mut self, frame: Frame) {
        if frame.events.is_empty() && self.last_view.as_ref() == Some(&frame.view) {
            return;
        }
        self.last_view = Some(frame.view.clone());
        self.send(Sent::Update(Box::new(frame)));
    }

    /// Like a room, it doesn't say twice in a row whom the table waits for.
    fn wait_for(&mut self, seats: Option<Seats>) {
        let waiting = Sent::Waiting(seats);
        if self.sent.last() != Some(&waiting) {
            self.send(waiting);
        }
    }
}

pub struct Watched {
    /// One for a spectator, and one for each seat that keeps no secret.
    pub streams: Vec<Stream>,
    /// How many offers that reveal a general were turned down.
    pub declined_reveals: usize,
}

struct Watcher {
    program: Program,
    keepers: Seats,
    last_turn: u32,
    bots: Bots,
    narrator: BilingualNarrator,
    last_view: ViewWithSecrets,
    /// The seats that have looked ahead. Once is enough for each, as it is slow.
    have_looked_ahead: Seats,
    /// A death or the end of the game shows generals, so nothing later can be compared.
    is_secret_out: bool,
    watched: Watched,
}

/// Plays some turns from a state in which the `keepers` have secret generals.
pub fn watch(program: &Program, game: &Game, state: State, keepers: Seats, turns: u32) -> Watched {
    let onlookers = state.seats().filter(|seat| !keepers.contains(*seat));
    let viewpoints = onlookers.map(Viewpoint::Seat).chain([Viewpoint::Spectator]);
    let streams = viewpoints.map(|viewpoint| Stream {
        viewpoint,
        sent: Vec::new(),
        last_view: None,
        has_ended: false,
    });
    let watcher = Rc::new(RefCell::new(Watcher {
        program: program.clone(),
        keepers,
        last_turn: state.turns + turns,
        bots: eager_bots(program),
        narrator: BilingualNarrator::new(program.book.clone()),
        last_view: ViewWithSecrets::default(),
        have_looked_ahead: Seats::NONE,
        is_secret_out: false,
        watched: Watched {
            streams: streams.collect(),
            declined_reveals: 0,
        },
    }));
    game.settings.set(GameSettings {
        keep_position: true,
        log: true,
        report_passes: true,
        ..GameSettings::default()
    });
    game.load(state).unwrap();
    game.run(watcher.clone());
    assert!(game.take_faults().is_empty());
    let watcher = Rc::into_inner(watcher).unwrap();
    watcher.into_inner().watched
}

impl Watcher {
    /// Plays the first card that needs no general, and else does as little as the rules allow.
    fn keepers_answer(&mut self, ask: &Ask) -> Answer {
        let mut answer = None;
        for (index, offer) in ask.question.offers.iter().enumerate() {
            if !offer.turns_up().is_empty() {
                self.watched.declined_reveals += 1;
            } else if answer.is_none()
                && offer.action == Action::Play
                && let Some(selection) = ask.complete(offer, &Selection::default())
            {
                answer = Some(Answer::Take {
                    offer: index,
                    selection,
                });
            }
        }
        answer.unwrap_or_else(|| ask.default_answer())
    }

    fn send_question(&mut self, ask: &Ask) {
        let seat = ask.question.decider;
        let question = self.narrator.addressing(seat, |narrator| {
            QuestionAdapter::new(*ask).question(narrator, &self.last_view)
        });
        let mut streams = self.watched.streams.iter_mut();
        let stream = streams
            .find(|stream| stream.viewpoint == Viewpoint::Seat(seat))
            .unwrap();
        stream.send(Sent::Question(Box::new(question)));
        if !self.have_looked_ahead.contains(seat) {
            self.have_looked_ahead = self.have_looked_ahead.with(seat);
            let LookAhead { fork, hint } = look_ahead_from(&self.program, ask);
            stream.send(Sent::LookAhead(ForkTable::of(&fork), hint));
        }
    }

    fn wait_for(&mut self, seats: Option<Seats>) {
        if !self.is_secret_out {
            for stream in &mut self.watched.streams {
                stream.wait_for(seats);
            }
        }
    }
}

impl Controller for Watcher {
    fn answer(&mut self, ask: &Ask) -> Result<Answer, Interrupt> {
        let mut answers = self.answer_together(&[*ask], Gather::All)?;
        Ok(answers.remove(0))
    }

    fn answer_together(&mut self, asks: &[Ask], gather: Gather) -> Result<Vec<Answer>, Interrupt> {
        if self.is_secret_out {
            return Err(Interrupt);
        }
        let asked = asks.iter().map(|ask| ask.question.decider).collect();
        self.wait_for((gather == Gather::All).then_some(asked));
        let mut answers = Vec::new();
        for ask in asks {
            if self.keepers.contains(ask.question.decider) {
                answers.push(self.keepers_answer(ask));
            } else {
                self.send_question(ask);
                answers.push(self.bots.answer(ask)?);
            }
        }
        Ok(answers)
    }

    fn passed_over(&mut self, _: &Game, decider: Seat) {
        self.wait_for(Some(decider.into()));
    }

    fn observe(&mut self, game: &Game, entries: &[LogEntry]) {
        let mut keepers = self.keepers.iter();
        self.is_secret_out |= keepers.any(|seat| !game.is_alive(seat));
        self.is_secret_out |= game.state().outcome.is_some();
        if self.is_secret_out {
            return;
        }
        let Viewpoint::Seat(person) = self.watched.streams[0].viewpoint else {
            panic!("some seat must keep no secret");
        };
        let update = SentUpdate::new(&mut self.narrator, game, entries, &[person]);
        update.check_replay(person);
        let lookers = lookers_at(&game.state(), self.keepers);
        for stream in &mut self.watched.streams {
            stream.has_ended |= stream.viewpoint.is_among(lookers);
            stream.update(update.sent_to(stream.viewpoint));
        }
        self.last_view = update.view;
    }

    fn rest(&mut self, game: &Game) -> Result<(), Interrupt> {
        if self.is_secret_out || game.state().turns > self.last_turn {
            return Err(Interrupt);
        }
        Ok(())
    }
}

/// Those whom a card or a skill has shown a hidden general of one of these players.
fn lookers_at(state: &State, owners: Seats) -> Seats {
    let hidden = owners.iter().flat_map(|seat| &state.player(seat).hidden);
    hidden.fold(Seats::NONE, |lookers, general| {
        lookers.union(general.seen_by)
    })
}
