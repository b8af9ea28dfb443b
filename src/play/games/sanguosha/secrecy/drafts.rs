//! The twins of openings: another general in an offer or among the face-down ones, or another
//! line-up. They are played from the deal to the first play-phase question.

use std::cell::RefCell;
use std::rc::Rc;

use crate::base::{Name, Random, Seat, Seats, THREAD_STACK};
use crate::engine::content::Sources;
use crate::engine::lua::Program;
use crate::engine::options::GameOptions;
use crate::engine::rules::{
    Answer, Ask, Controller, Game, GameSettings, Interrupt, LogEntry, Redeal, Selection, Topic,
};
use crate::engine::state::{GeneralPileKey, Opening, State};
use crate::play::games::sanguosha::events::event_with_secrets;
use crate::play::games::sanguosha::narrator::BilingualNarrator;
use crate::play::games::sanguosha::questions::QuestionAdapter;
use crate::play::games::sanguosha::view::view;
use crate::protocol::{
    Event, EventWithSecrets, Question, StoredView, View, ViewWithSecrets, Viewpoint,
};

/// One way to play an opening. Every pick is the first option, but for those of reserves.
#[derive(Clone)]
struct Draft {
    mode: &'static str,
    players: usize,
    /// The generals that are dealt first.
    order: Vec<Name>,
    /// The seats that take the last option as a reserve.
    prefer_last: Seats,
}

/// Something that a viewer is sent, or that a bot in their seat works with.
#[derive(Debug, PartialEq)]
enum Received {
    Update(Vec<Event>, Box<View>),
    Waiting(Seat),
    Question(Box<Question>),
    /// A fork as it stands right after its redeal.
    Fork(Box<State>),
}

struct DraftRecorder {
    draft: Draft,
    program: Program,
    narrator: BilingualNarrator,
    last_view: ViewWithSecrets,
    received: Vec<(Viewpoint, Received)>,
}

impl DraftRecorder {
    fn pick(&self, ask: &Ask) -> Answer {
        let question = ask.question;
        let options = &question.offers[0].options;
        let takes_last = question.prompt == Some(name!("pick_reserve"))
            && self.draft.prefer_last.contains(question.seat);
        let option = if takes_last {
            options.last()
        } else {
            options.first()
        };
        Answer::Take {
            offer: 0,
            selection: Selection {
                option: option.copied(),
                ..Selection::default()
            },
        }
    }

    /// What each seat's redeal makes of the game as it stands.
    fn keep_forks(&mut self, game: &Game) {
        let fork = self.program.game();
        for seat in Seat::first(self.draft.players) {
            fork.load(game.state().clone()).unwrap();
            fork.redeal(&Redeal::new(seat, 1));
            let state = Box::new(fork.state().clone());
            self.received
                .push((Viewpoint::Seat(seat), Received::Fork(state)));
        }
    }
}

impl Controller for DraftRecorder {
    fn answer(&mut self, ask: &Ask) -> Result<Answer, Interrupt> {
        let seat = ask.question.decider;
        let question = self.narrator.addressing(seat, |narrator| {
            QuestionAdapter::new(*ask).question(narrator, &self.last_view)
        });
        let question = Received::Question(Box::new(question));
        self.received.push((Viewpoint::Seat(seat), question));
        for viewpoint in Viewpoint::all(self.draft.players) {
            self.received.push((viewpoint, Received::Waiting(seat)));
        }
        self.keep_forks(ask.game_with_secrets());
        match ask.question.topic {
            Topic::Play => Err(Interrupt),
            Topic::General => Ok(self.pick(ask)),
            _ => Ok(ask.default_answer()),
        }
    }

    fn observe(&mut self, game: &Game, entries: &[LogEntry]) {
        self.narrator.name_seats(game);
        let mut events = Vec::new();
        for entry in entries {
            let event = event_with_secrets(&mut self.narrator, game, &entry.log_event, &[]);
            events.push(event);
        }
        self.last_view = view(&self.narrator, game, &[]);
        let stored_view = StoredView::read(&self.last_view.to_json()).unwrap();
        let stored_events: Vec<EventWithSecrets> =
            serde_json::from_value(serde_json::json!(events)).unwrap();
        for viewpoint in Viewpoint::all(self.draft.players) {
            let seen = |events: &[EventWithSecrets]| -> Vec<Event> {
                let events = events.iter();
                events
                    .filter_map(|event| event.seen_from(viewpoint))
                    .collect()
            };
            let view = self.last_view.seen_from(viewpoint);
            assert_eq!(stored_view.seen_from(viewpoint), view, "a replay differs");
            assert_eq!(seen(&stored_events), seen(&events), "a replay differs");
            let update = Received::Update(seen(&events), Box::new(view));
            self.received.push((viewpoint, update));
        }
    }
}

impl Draft {
    /// It deals the mode's pool in the order of the data files.
    fn new(program: &Program, mode: &'static str, players: usize) -> Draft {
        let book = &program.book;
        Draft {
            mode,
            players,
            order: book.content.pool_of(book.modes.resolve(mode, &[]).unwrap()),
            prefer_last: Seats::NONE,
        }
    }

    /// The twin that deals the pool's last general, which is never reached, in this place.
    fn with_another_at(&self, index: usize) -> Draft {
        let mut twin = self.clone();
        twin.order.swap(index, self.order.len() - 1);
        twin
    }

    fn deal(&self, program: &Program) -> State {
        let options = GameOptions {
            mode: self.mode.into(),
            players: self.players,
            ..GameOptions::default()
        };
        let mut setup = options.resolve(&program.book).unwrap();
        setup.opening = Opening::Chosen;
        let mut state = setup.deal(&program.book, Random::new(1, 0));
        state.pile_generals(GeneralPileKey::stacked(), &self.order, Seats::NONE);
        state
    }

    fn play(&self, program: &Program) -> Vec<(Viewpoint, Received)> {
        let recorder = Rc::new(RefCell::new(DraftRecorder {
            draft: self.clone(),
            program: program.clone(),
            narrator: BilingualNarrator::new(program.book.clone()),
            last_view: ViewWithSecrets::default(),
            received: Vec::new(),
        }));
        let game = program.game();
        game.settings.set(GameSettings {
            log: true,
            ..GameSettings::default()
        });
        game.load(self.deal(program)).unwrap();
        game.run(recorder.clone());
        assert!(game.take_faults().is_empty());
        std::mem::take(&mut recorder.borrow_mut().received)
    }

    fn seats_with(&self, program: &Program, role: Name) -> Seats {
        let state = self.deal(program);
        let seats = state.seats();
        seats
            .filter(|seat| state.player(*seat).role == Some(role))
            .collect()
    }

    /// The knowers must be sent something else in the twin, and everybody else just the same.
    fn compare(&self, program: &Program, twin: &Draft, knowers: Seats) {
        let real = self.play(program);
        let twin = twin.play(program);
        for viewpoint in Viewpoint::all(self.players) {
            let in_real = received_by(&real, viewpoint);
            let in_twin = received_by(&twin, viewpoint);
            if viewpoint.is_among(knowers) {
                assert!(in_real != in_twin, "{viewpoint:?} notices nothing");
                continue;
            }
            assert_eq!(in_real.len(), in_twin.len(), "to {viewpoint:?}");
            for (in_real, in_twin) in in_real.iter().zip(in_twin) {
                assert_eq!(*in_real, in_twin, "to {viewpoint:?}");
            }
        }
    }
}

fn received_by(all: &[(Viewpoint, Received)], viewpoint: Viewpoint) -> Vec<&Received> {
    let own = all.iter().filter(|(to, _)| *to == viewpoint);
    own.map(|(_, received)| received).collect()
}

fn with_program(check: fn(&Program)) {
    let thread = std::thread::Builder::new().stack_size(THREAD_STACK);
    let checking = thread.spawn(move || check(&Program::load(&Sources::default()).0));
    checking.unwrap().join().unwrap();
}

#[test]
fn a_face_down_pick_changes_nothing_for_the_opponent() {
    with_program(|program| {
        let draft = Draft::new(program, "1v1", 2);
        // The seventh general is the first face-down one, and the seventh pick is cool's.
        let twin = draft.with_another_at(6);
        draft.compare(program, &twin, draft.seats_with(program, name!("cool")));
    });
}

#[test]
fn a_line_up_changes_nothing_for_the_opponent() {
    with_program(|program| {
        let draft = Draft::new(program, "1v1", 2);
        let warm = draft.seats_with(program, name!("warm"));
        let twin = Draft {
            prefer_last: warm,
            ..draft.clone()
        };
        draft.compare(program, &twin, warm);
    });
}

#[test]
fn an_offer_changes_nothing_for_the_other_team() {
    with_program(|program| {
        let draft = Draft::new(program, "2v2", 4);
        let twin = draft.with_another_at(1);
        draft.compare(program, &twin, draft.seats_with(program, name!("warm")));
    });
}

#[test]
fn an_offer_changes_nothing_for_the_other_bidders() {
    with_program(|program| {
        let draft = Draft::new(program, "landlord", 3);
        let first = draft.deal(program).order[0];
        draft.compare(program, &draft.with_another_at(1), first.into());
    });
}

#[test]
fn an_offer_changes_nothing_for_the_others_where_generals_start_hidden() {
    with_program(|program| {
        let draft = Draft::new(program, "hegemony", 3);
        let first = draft.deal(program).order[0];
        draft.compare(program, &draft.with_another_at(6), first.into());
    });
}
