//! Playing one turn, and keeping all that the adapter would send to each viewer.

use std::cell::RefCell;
use std::rc::Rc;

use serde_json::json;

use super::twins::Twin;
use super::{BOT_OPTIONS, PLAYERS, TurnStart, eager_bots};
use crate::base::{Seat, Seats};
use crate::engine::bot::{BotKind, Bots};
use crate::engine::lua::Program;
use crate::engine::rules::{
    Action, Answer, Ask, Controller, Game, GameSettings, Gather, Interrupt, LogEntry, Offer, Topic,
};
use crate::engine::state::{Stage, State};
use crate::play::games::sanguosha::events::event_with_secrets;
use crate::play::games::sanguosha::narrator::BilingualNarrator;
use crate::play::games::sanguosha::questions::QuestionAdapter;
use crate::play::games::sanguosha::view::view;
use crate::protocol::{
    self, EventWithSecrets, Frame, Selection, StoredView, ViewWithSecrets, Viewpoint,
};

/// A longer turn is cut short, to keep the test fast.
const MOST_MOMENTS: usize = 40;

/// What was sent during a turn. The protocol's types hold exactly what goes on the wire, and rule
/// texts are sent for the keys that they mention, so equal values mean equal bytes.
#[derive(Default)]
pub struct Recording {
    pub moments: Vec<Moment>,
    /// In a twin: for each moment, who may know the secret by then.
    pub knowers: Vec<Seats>,
}

pub enum Moment {
    Update(SentUpdate),
    Round(Round),
    Rest,
}

pub struct SentUpdate {
    events: Vec<EventWithSecrets>,
    pub view: ViewWithSecrets,
}

/// The questions that are open at once.
pub struct Round {
    gather: Gather,
    /// Those whom the table is said to wait for, whether they are asked or passed over.
    seats: Seats,
    asked: Vec<Asked>,
}

pub struct Asked {
    seat: Seat,
    pub question: protocol::Question,
    pub look_ahead: Option<LookAhead>,
    offers: Vec<Offer>,
    answer: Answer,
}

pub struct LookAhead {
    /// The whole state where a fork stopped.
    pub fork: State,
    /// What `search` would answer.
    pub hint: Option<Selection>,
}

impl Moment {
    pub fn lines_up_with(&self, other: &Moment) -> bool {
        match (self, other) {
            (Moment::Update(_), Moment::Update(_)) | (Moment::Rest, Moment::Rest) => true,
            (Moment::Round(round), Moment::Round(other)) => round.lines_up_with(other),
            _ => false,
        }
    }
}

impl SentUpdate {
    /// What the adapter makes of these entries. `people` get lines that address them.
    pub fn new(
        narrator: &mut BilingualNarrator,
        game: &Game,
        entries: &[LogEntry],
        people: &[Seat],
    ) -> SentUpdate {
        narrator.name_seats(game);
        let mut events = Vec::new();
        for entry in entries {
            events.push(event_with_secrets(narrator, game, &entry.log_event, people));
        }
        SentUpdate {
            events,
            view: view(narrator, game, people),
        }
    }

    pub fn sent_to(&self, viewpoint: Viewpoint) -> Frame {
        let events = self.events.iter();
        Frame {
            events: events
                .filter_map(|event| event.seen_from(viewpoint))
                .collect(),
            view: self.view.seen_from(viewpoint),
        }
    }

    /// A replay has to show each viewer what they were sent, except that it says "you" to nobody.
    pub fn check_replay(&self, person: Seat) {
        let stored_view = StoredView::read(&self.view.to_json()).unwrap();
        let events: Vec<EventWithSecrets> = serde_json::from_value(json!(self.events)).unwrap();
        for viewpoint in Viewpoint::all(PLAYERS) {
            let mut live = self.sent_to(viewpoint);
            let mut replayed = Frame {
                events: events
                    .iter()
                    .filter_map(|event| event.seen_from(viewpoint))
                    .collect(),
                view: stored_view.seen_from(viewpoint),
            };
            if viewpoint == Viewpoint::Seat(person) {
                for event in live.events.iter_mut().chain(&mut replayed.events) {
                    event.line = None;
                }
            }
            assert_eq!(replayed, live, "from {viewpoint:?}");
        }
    }
}

impl Round {
    pub fn asked_of(&self, seat: Seat) -> Option<&Asked> {
        self.asked.iter().find(|asked| asked.seat == seat)
    }

    /// Where the first to answer wins, it is a secret who is asked, so that may differ.
    fn lines_up_with(&self, other: &Round) -> bool {
        self.gather == other.gather && (self.gather == Gather::First || self.seats == other.seats)
    }
}

impl Asked {
    /// The same answer to the twin's question, whose offers may be in other positions.
    fn answer_again(&self, ask: &Ask) -> Option<Answer> {
        let position_of = |index: usize| {
            let taken = &self.offers[index];
            let is_one_card = matches!(taken.action, Action::Play | Action::Recast(None));
            let mut offers = ask.question.offers.iter();
            offers.position(|offer| {
                offer.action == taken.action && (!is_one_card || offer.pool == taken.pool)
            })
        };
        let mut answer = self.answer.clone();
        if let Answer::Take { offer, .. } | Answer::Skip(offer) = &mut answer {
            *offer = position_of(*offer)?;
        }
        ask.check(&answer).ok()?;
        Some(answer)
    }
}

/// Where the answers come from.
enum Source {
    Bots(Box<Bots>),
    /// A twin repeats the answers of the real game.
    RealGame(Box<Twin>, Rc<Recording>),
}

struct Recorder {
    program: Program,
    source: Source,
    narrator: BilingualNarrator,
    /// The player whose turn it is, who is treated as a person.
    person: Seat,
    last_view: ViewWithSecrets,
    /// The seats that have looked ahead. Once is enough for each, as it is slow.
    have_looked_ahead: Seats,
    /// A twin could not repeat an answer of the real game, so nothing later can be compared.
    has_parted: bool,
    recording: Recording,
}

pub fn record_turn(program: &Program, game: &Game, turn: &TurnStart) -> Recording {
    let bots = Box::new(eager_bots(program));
    play(program, game, turn.clone(), Source::Bots(bots))
}

pub fn replay_turn(program: &Program, game: &Game, twin: Twin, real: Rc<Recording>) -> Recording {
    let turn = twin.turn.clone();
    play(program, game, turn, Source::RealGame(Box::new(twin), real))
}

fn play(program: &Program, game: &Game, turn: TurnStart, source: Source) -> Recording {
    let recorder = Rc::new(RefCell::new(Recorder {
        program: program.clone(),
        source,
        narrator: BilingualNarrator::new(program.book.clone()),
        person: turn.seat,
        last_view: ViewWithSecrets::default(),
        have_looked_ahead: Seats::NONE,
        has_parted: false,
        recording: Recording::default(),
    }));
    game.settings.set(GameSettings {
        keep_position: true,
        log: true,
        report_passes: true,
        ..GameSettings::default()
    });
    game.load(turn.state).unwrap();
    game.run(recorder.clone());
    assert!(game.take_faults().is_empty());
    std::mem::take(&mut recorder.borrow_mut().recording)
}

impl Recorder {
    /// Who may know the secret by now; nobody in the real game, which has none in particular.
    fn knowers(&mut self, game: &Game) -> Seats {
        match &mut self.source {
            Source::Bots(_) => Seats::NONE,
            Source::RealGame(twin, _) => twin.update_knowers(&game.state()),
        }
    }

    fn keep(&mut self, moment: Moment, knowers: Seats) {
        if self.has_parted {
            return;
        }
        self.recording.moments.push(moment);
        self.recording.knowers.push(knowers);
    }

    fn stop_if_done(&self) -> Result<(), Interrupt> {
        let is_revealed = self.recording.knowers.last() == Some(&Seats::ALL);
        if is_revealed || self.has_parted || self.recording.moments.len() >= MOST_MOMENTS {
            return Err(Interrupt);
        }
        Ok(())
    }

    fn open_question(&mut self, ask: &Ask, knowers: Seats) -> Asked {
        let seat = ask.question.decider;
        let question = self.narrator.addressing(seat, |narrator| {
            QuestionAdapter::new(*ask).question(narrator, &self.last_view)
        });
        // The play phase is where the person has the most to weigh.
        let is_worth_it = seat != self.person || ask.question.topic == Topic::Play;
        let mut look_ahead = None;
        if is_worth_it && !self.have_looked_ahead.contains(seat) && !knowers.contains(seat) {
            self.have_looked_ahead = self.have_looked_ahead.with(seat);
            look_ahead = Some(look_ahead_from(&self.program, ask));
        }
        Asked {
            seat,
            question,
            look_ahead,
            offers: ask.question.offers.clone(),
            answer: Answer::Decline,
        }
    }

    /// Fills in the answers, or fails if the twin can't repeat those of the real game.
    fn answer_round(&mut self, round: &mut Round, asks: &[Ask]) -> Result<(), Interrupt> {
        match &mut self.source {
            Source::Bots(bots) => {
                let answers = bots.answer_together(asks, round.gather)?;
                for (asked, answer) in round.asked.iter_mut().zip(answers) {
                    asked.answer = answer;
                }
            }
            Source::RealGame(_, real) => {
                let Some(Moment::Round(real)) = real.moments.get(self.recording.moments.len())
                else {
                    return Err(Interrupt);
                };
                if !real.lines_up_with(round) {
                    return Err(Interrupt);
                }
                for in_real in &real.asked {
                    let position = round
                        .asked
                        .iter()
                        .position(|asked| asked.seat == in_real.seat);
                    match position {
                        Some(at) => {
                            round.asked[at].answer =
                                in_real.answer_again(&asks[at]).ok_or(Interrupt)?
                        }
                        None if in_real.answer == Answer::Decline => {}
                        None => return Err(Interrupt),
                    }
                }
                // A seat that only the twin asks declines, if it may.
                for (ask, asked) in asks.iter().zip(&round.asked) {
                    ask.check(&asked.answer).map_err(|_| Interrupt)?;
                }
            }
        }
        Ok(())
    }
}

impl Controller for Recorder {
    fn answer(&mut self, ask: &Ask) -> Result<Answer, Interrupt> {
        let mut answers = self.answer_together(&[*ask], Gather::All)?;
        Ok(answers.remove(0))
    }

    fn answer_together(&mut self, asks: &[Ask], gather: Gather) -> Result<Vec<Answer>, Interrupt> {
        self.stop_if_done()?;
        let knowers = match asks.first() {
            Some(ask) => self.knowers(ask.game_with_secrets()),
            None => self.recording.knowers.last().copied().unwrap_or_default(),
        };
        let asked = asks
            .iter()
            .map(|ask| self.open_question(ask, knowers))
            .collect();
        let seats = asks.iter().map(|ask| ask.question.decider).collect();
        let mut round = Round {
            gather,
            seats,
            asked,
        };
        let answered = self.answer_round(&mut round, asks);
        let answers = round
            .asked
            .iter()
            .map(|asked| asked.answer.clone())
            .collect();
        self.keep(Moment::Round(round), knowers);
        self.has_parted = answered.is_err();
        answered?;
        Ok(answers)
    }

    fn passed_over(&mut self, game: &Game, decider: Seat) {
        if self.stop_if_done().is_err() {
            return;
        }
        let mut round = Round {
            gather: Gather::All,
            seats: decider.into(),
            asked: Vec::new(),
        };
        let answered = self.answer_round(&mut round, &[]);
        let knowers = self.knowers(game);
        self.keep(Moment::Round(round), knowers);
        self.has_parted = answered.is_err();
    }

    fn observe(&mut self, game: &Game, entries: &[LogEntry]) {
        let update = SentUpdate::new(&mut self.narrator, game, entries, &[self.person]);
        self.last_view = update.view.clone();
        if let Source::Bots(_) = self.source {
            update.check_replay(self.person);
        }
        let knowers = self.knowers(game);
        self.keep(Moment::Update(update), knowers);
    }

    fn rest(&mut self, game: &Game) -> Result<(), Interrupt> {
        let has_begun = !self.recording.moments.is_empty();
        let knowers = self.knowers(game);
        self.keep(Moment::Rest, knowers);
        if has_begun && game.state().stage == Stage::BetweenTurns {
            return Err(Interrupt);
        }
        self.stop_if_done()
    }
}

/// Plays a fork on to its first rest point.
struct UntilRest(Bots);

impl Controller for UntilRest {
    fn answer(&mut self, ask: &Ask) -> Result<Answer, Interrupt> {
        self.0.answer(ask)
    }

    fn rest(&mut self, _: &Game) -> Result<(), Interrupt> {
        Err(Interrupt)
    }
}

pub fn look_ahead_from(program: &Program, ask: &Ask) -> LookAhead {
    let controller = Rc::new(RefCell::new(UntilRest(eager_bots(program))));
    let keep_state = |fork: &Game| fork.state().clone();
    let fork = ask.fork_with_roles(ask.default_answer(), 1, &[], controller, keep_state);
    let mut search = Bots::new(program, &[BotKind::Search; PLAYERS], 1, BOT_OPTIONS);
    let hint = match search.answer(ask).unwrap() {
        Answer::Take { offer, selection } => {
            Some(QuestionAdapter::new(*ask).selection(offer, &selection))
        }
        Answer::Decline | Answer::Skip(_) => None,
    };
    LookAhead {
        fork: fork.unwrap(),
        hint,
    }
}
