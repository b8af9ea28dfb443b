//! What holds in every game, tested on random tables drawn from all packs, decks and modes.

use std::cell::{Cell, RefCell};
use std::rc::Rc;
use std::sync::LazyLock;

use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed, TestRunner};

use crate::base::{MAX_SEATS, Random, Seat, THREAD_STACK, Text};
use crate::engine::bot::{BotKind, BotOptions, Bots};
use crate::engine::content::{Face, Sources};
use crate::engine::lua::Program;
use crate::engine::options::{GameOptions, SimOptions};
use crate::engine::rules::{
    Answer, Ask, Controller, Game, GameSettings, Interrupt, Position, Selection, Step, Topic,
};
use crate::engine::state::{CardId, Place, State};

/// `PROPTEST_CASES` asks for more.
const TABLES: u32 = 24;
/// A game is cut off after this many questions, which keeps a debug build quick.
const QUESTIONS: usize = 400;
const PROBE_STREAM: u64 = 99;

static PROGRAM: LazyLock<Program> = LazyLock::new(|| {
    let (program, diagnostics) = Program::load(&Sources::default());
    assert_eq!(diagnostics, []);
    program
});

#[derive(Clone, Debug)]
struct RandomTable {
    options: SimOptions,
    choose_generals: bool,
    seed: u64,
}

fn tables() -> impl Strategy<Value = RandomTable> {
    let content = &PROGRAM.book.content;
    let modes = prop::sample::select(
        content
            .modes
            .iter()
            .map(|(id, _)| id.to_string())
            .collect::<Vec<_>>(),
    );
    let decks = prop::sample::select(
        content
            .decks
            .iter()
            .map(|(id, _)| id.to_string())
            .collect::<Vec<_>>(),
    );
    let bots = prop::sample::select(vec![BotKind::Random, BotKind::Basic, BotKind::Eager]);
    let table = |(players, mode, deck, bot, mix_skills, choose_generals, seed): (
        _,
        _,
        _,
        _,
        bool,
        bool,
        _,
    )| {
        let table = GameOptions {
            players,
            mode,
            deck,
            packs: vec!["all".into()],
            bots: vec![bot],
            ..GameOptions::default()
        };
        let options = SimOptions {
            table,
            mix_skills,
            no_hints: false,
        };
        RandomTable {
            options,
            choose_generals: choose_generals && !mix_skills,
            seed,
        }
    };
    (
        2..=MAX_SEATS,
        modes,
        decks,
        bots,
        any::<bool>(),
        any::<bool>(),
        0..1_000_000u64,
    )
        .prop_map(table)
        .prop_filter("the mode must seat that many", |table| {
            table.options.table.resolve(&PROGRAM.book).is_ok()
        })
}

/// Checks `property` on random tables, the same ones each time. It returns how often it had something to check.
fn for_all_tables(property: fn(&RandomTable, &Game) -> usize) {
    let run = move || {
        let cases = if std::env::var_os("PROPTEST_CASES").is_some() {
            Config::default().cases
        } else {
            TABLES
        };
        let fixed = Config {
            rng_seed: RngSeed::Fixed(1),
            failure_persistence: None,
            ..Config::default()
        };
        let (game, checks) = (PROGRAM.game(), Cell::new(0));
        // A panic can leave the machine in the middle of a call, so a failing table is not shrunk.
        let result = TestRunner::new(Config {
            cases,
            max_shrink_iters: 0,
            ..fixed
        })
        .run(&tables(), |table| {
            checks.set(checks.get() + property(&table, &game));
            Ok(())
        });
        result.unwrap_or_else(|failure| panic!("{failure}"));
        assert!(
            checks.get() > cases as usize,
            "only {} checks were made",
            checks.get()
        );
    };
    std::thread::Builder::new()
        .stack_size(THREAD_STACK)
        .spawn(run)
        .unwrap()
        .join()
        .unwrap();
}

/// Looks at each question before the bots answer it.
trait Probe: 'static {
    /// May give an illegal answer to be tried first.
    fn probe(&mut self, ask: &Ask, random: &mut Random) -> Option<Answer>;

    fn accepted(&mut self, _step: &Step) {}
}

struct Probed<P> {
    probe: P,
    bots: Bots,
    random: Random,
    questions: usize,
    /// The state in which an illegal answer was given.
    awaiting_refusal: Option<State>,
    was_refused: bool,
}

impl<P: Probe> Controller for Probed<P> {
    fn answer(&mut self, ask: &Ask) -> Result<Answer, Interrupt> {
        if !std::mem::take(&mut self.was_refused) {
            self.questions += 1;
            if let Some(illegal) = self.probe.probe(ask, &mut self.random) {
                self.awaiting_refusal = Some(ask.referee().state().clone());
                return Ok(illegal);
            }
        }
        if self.questions >= QUESTIONS {
            Err(Interrupt)
        } else {
            self.bots.answer(ask)
        }
    }

    fn refused(&mut self, ask: &Ask, reason: Text) {
        let before = self
            .awaiting_refusal
            .take()
            .unwrap_or_else(|| panic!("a bot was refused: {}", reason.en));
        assert!(
            before == *ask.referee().state(),
            "a refused answer changed the game"
        );
        self.was_refused = true;
    }

    fn accepted(&mut self, step: &Step) {
        assert!(
            self.awaiting_refusal.is_none(),
            "an illegal answer was accepted: {step:?}"
        );
        self.probe.accepted(step);
    }
}

impl RandomTable {
    fn deal(&self) -> State {
        let mut setup = self.options.table.resolve(&PROGRAM.book).unwrap();
        setup.choose_generals = self.choose_generals;
        self.options.deal(&setup, &PROGRAM.book, self.seed)
    }

    fn play<P: Probe>(&self, game: &Game, probe: P) -> P {
        let bots = Bots::new(
            &PROGRAM,
            &self.options.table.bots_by_seat(self.seed),
            self.seed,
            BotOptions::default(),
        );
        let random = Random::new(self.seed, PROBE_STREAM);
        let probed = Probed {
            probe,
            bots,
            random,
            questions: 0,
            awaiting_refusal: None,
            was_refused: false,
        };
        let probed = Rc::new(RefCell::new(probed));
        game.settings.set(GameSettings {
            keep_position: true,
            verify: true,
            ..GameSettings::default()
        });
        game.load(self.deal()).unwrap();
        game.run(probed.clone());
        assert_eq!(game.violation(), None);
        assert_eq!(
            game.take_faults()
                .iter()
                .map(|fault| fault.diagnostic().message.en)
                .collect::<Vec<_>>(),
            [""; 0]
        );
        Rc::into_inner(probed).unwrap().into_inner().probe
    }

    /// Calls `check` at about one question in `interval`, and counts the calls.
    fn sample(
        &self,
        game: &Game,
        interval: usize,
        check: impl Fn(&Ask, &mut Random) -> Option<Answer> + 'static,
    ) -> usize {
        struct Sampler<F>(F, usize, usize);
        impl<F: Fn(&Ask, &mut Random) -> Option<Answer> + 'static> Probe for Sampler<F> {
            fn probe(&mut self, ask: &Ask, random: &mut Random) -> Option<Answer> {
                let Sampler(check, interval, calls) = self;
                let is_due = random.below(*interval) == 0;
                *calls += usize::from(is_due);
                is_due.then(|| check(ask, random)).flatten()
            }
        }
        self.play(game, Sampler(check, interval, 0)).2
    }
}

#[test]
fn each_card_is_in_exactly_one_place() {
    for_all_tables(|table, game| {
        let deck: Vec<Face> = table.deal().cards.iter().map(|card| card.face).collect();
        table.sample(game, 1, move |ask, _| {
            let state = ask.referee().state();
            let mut listed =
                [&state.draw_pile[..], &state.discard_pile, &state.processing].concat();
            for player in &state.players {
                let piles = player.piles.iter().map(|(_, cards)| cards);
                listed.extend(
                    piles
                        .chain([&player.hand, &player.equipment, &player.delayed])
                        .flatten(),
                );
            }
            listed.sort_unstable();
            let ids = (0..state.cards.len() as u16).map(CardId);
            assert_eq!(
                listed,
                ids.filter(|id| state.card(*id).place != Place::Void)
                    .collect::<Vec<_>>()
            );
            assert!(
                deck.iter()
                    .eq(state.cards.iter().take(deck.len()).map(|card| &card.face))
            );
            None
        })
    });
}

#[test]
fn hp_never_exceeds_max_hp() {
    for_all_tables(|table, game| {
        table.sample(game, 1, |ask, _| {
            ask.referee()
                .state()
                .players
                .iter()
                .for_each(|player| assert!(player.hp <= player.max_hp, "{player:?}"));
            None
        })
    });
}

/// Follows [`Ask::next`] at random, which must never lead to a dead end.
fn random_walk(ask: &Ask, offer: usize, random: &mut Random) -> Selection {
    let offer = &ask.question.offers[offer];
    let starts = |option: &Option<_>| {
        ask.complete(
            offer,
            &Selection {
                option: *option,
                ..Selection::default()
            },
        )
        .is_some()
    };
    let options: Vec<_> = offer
        .options
        .iter()
        .copied()
        .map(Some)
        .filter(starts)
        .collect();
    let mut choice = Selection {
        option: random.pick(&options).copied().flatten(),
        ..Selection::default()
    };
    loop {
        let next = ask.next(offer, &choice);
        let picks = next.cards.len() + next.targets.len();
        assert!(
            next.complete || picks > 0,
            "{choice:?} is a dead end of {offer:?}"
        );
        match random.below(picks + usize::from(next.complete)) {
            pick if pick < next.cards.len() => choice.cards.push(next.cards[pick]),
            pick if pick < picks => choice.targets.push(next.targets[pick - next.cards.len()]),
            _ => return choice,
        }
    }
}

/// Whether a front end that shows only what the question and [`Ask::next`] give could send this.
fn is_offered(ask: &Ask, answer: &Answer) -> bool {
    let question = ask.question;
    match answer {
        Answer::Decline => question.optional,
        Answer::Skip(index) => {
            question.topic == Topic::Trigger
                && question
                    .offers
                    .get(*index)
                    .is_some_and(|offer| !offer.compulsory)
        }
        Answer::Take { offer, choice } => question.offers.get(*offer).is_some_and(|offer| {
            let mut partial = Selection {
                option: choice.option,
                ..Selection::default()
            };
            choice.option.map_or(offer.options.is_empty(), |option| {
                offer.options.contains(&option)
            }) && choice.cards.iter().all(|card| {
                ask.next(offer, &partial)
                    .cards
                    .contains(card)
                    .then(|| partial.cards.push(*card))
                    .is_some()
            }) && choice.targets.iter().all(|seat| {
                ask.next(offer, &partial)
                    .targets
                    .contains(seat)
                    .then(|| partial.targets.push(*seat))
                    .is_some()
            }) && ask.next(offer, &partial).complete
        }),
    }
}

/// An offered answer with one thing changed, which may or may not still be on offer.
fn mutate(ask: &Ask, mut offer: usize, mut choice: Selection, random: &mut Random) -> Answer {
    let offers = &ask.question.offers;
    match random.below(12) {
        0 => return Answer::Decline,
        1 => return Answer::Skip(random.below(offers.len() + 1)),
        2 => offer = random.below(offers.len() + 1),
        3 => choice.option = choice.option.xor(Some(name!("no_such_option"))),
        4 => drop(choice.cards.pop()),
        5 => drop(choice.targets.pop()),
        6 => choice
            .cards
            .extend(random.pick(&offers[offer].pool).copied()),
        7 => choice.cards.push(CardId(random.below(200) as u16)),
        8 => choice.cards.push(CardId::stand_in(random.below(8))),
        9 => choice.targets.reverse(),
        kind => {
            choice
                .targets
                .truncate(choice.targets.len().saturating_sub(kind % 2));
            choice.targets.push(Seat(random.below(MAX_SEATS + 2) as u8));
        }
    }
    Answer::Take { offer, choice }
}

#[test]
fn offered_answers_are_accepted_and_others_are_refused_with_nothing_changed() {
    for_all_tables(|table, game| {
        table.sample(game, 4, |ask, random| {
            let mut illegal = Vec::new();
            for offer in 0..ask.question.offers.len() {
                let choice = random_walk(ask, offer, random);
                assert_eq!(
                    ask.check(&Answer::Take {
                        offer,
                        choice: choice.clone()
                    }),
                    Ok(()),
                    "{choice:?}"
                );
                for _ in 0..3 {
                    let answer = mutate(ask, offer, choice.clone(), random);
                    let is_offered = is_offered(ask, &answer);
                    assert_eq!(
                        ask.check(&answer).is_ok(),
                        is_offered,
                        "{answer:?} to {:?}",
                        ask.question
                    );
                    illegal.extend((!is_offered).then_some(answer));
                }
            }
            // Where several seats are asked at once, a refusal asks them all again, which `Probed` doesn't follow.
            let is_alone = matches!(
                ask.question.topic,
                Topic::Play | Topic::Trigger | Topic::Discard | Topic::Pick
            );
            random.pick(&illegal).filter(|_| is_alone).cloned()
        })
    });
}

/// Moments of a game, each with the state at its question and the number of steps before it.
#[derive(Default)]
struct Moments {
    moments: Vec<(Position, State, usize)>,
    steps: Vec<Step>,
}

impl Probe for Moments {
    fn probe(&mut self, ask: &Ask, random: &mut Random) -> Option<Answer> {
        let game = ask.referee();
        if random.below(QUESTIONS / 8) == 0 {
            self.moments.push((
                game.position().unwrap(),
                game.state().clone(),
                self.steps.len(),
            ));
        }
        None
    }

    fn accepted(&mut self, step: &Step) {
        self.steps.push(step.clone());
    }
}

struct StopAtQuestion(Option<State>);

impl Controller for StopAtQuestion {
    fn answer(&mut self, ask: &Ask) -> Result<Answer, Interrupt> {
        self.0 = Some(ask.referee().state().clone());
        Err(Interrupt)
    }
}

fn replay(game: &Game, position: Position) -> State {
    let stop = Rc::new(RefCell::new(StopAtQuestion(None)));
    game.load(position).unwrap();
    game.run(stop.clone());
    stop.borrow_mut()
        .0
        .take()
        .expect("the replay reaches a question")
}

#[test]
fn a_checkpoint_and_the_answers_since_give_the_same_state() {
    for_all_tables(|table, game| {
        let Moments { moments, steps } = table.play(game, Moments::default());
        for (position, state, _) in &moments {
            assert!(
                replay(game, position.clone()) == *state,
                "question {} differs",
                state.questions
            );
        }
        // Going on from an early moment to the last shows that the state holds all that matters later.
        if let [.., (_, last_state, end)] = &moments[..] {
            let (early, _, start) = &moments[moments.len() / 3];
            let mut saved: Position =
                serde_json::from_str(&serde_json::to_string(early).unwrap()).unwrap();
            assert!(saved == *early, "JSON changed the position");
            saved.steps.extend_from_slice(&steps[*start..*end]);
            assert!(
                replay(&PROGRAM.game(), saved) == *last_state,
                "a fresh machine played another game"
            );
        }
        moments.len()
    });
}

#[test]
fn redealing_what_a_seat_cannot_see_leaves_its_view_the_same() {
    for_all_tables(|table, game| {
        table.sample(game, 8, |ask, random| {
            let game = ask.referee();
            let real = game.state().clone();
            let viewer = Seat(random.below(real.players.len()) as u8);
            let look = || {
                let view = game.view(Some(viewer));
                let reach = |seat| {
                    (
                        view.distance(viewer, seat),
                        view.distance(seat, viewer),
                        view.attack_range(seat),
                    )
                };
                (view.table(), view.seats().map(reach).collect::<Vec<_>>())
            };
            let (before, open_hands) = (look(), game.open_hands(viewer));
            game.write(|state| state.redeal(viewer, open_hands, random.split()));
            let unseen = real
                .draw_pile
                .iter()
                .filter(|id| !real.card(**id).seen_by.contains(viewer))
                .count();
            assert!(
                unseen < 20 || game.state().cards != real.cards,
                "nothing was redealt"
            );
            assert_eq!(look(), before);
            game.write(|state| *state = real);
            None
        })
    });
}
