//! Rust programs play both games through the public API.

mod support;

use sanguosha::protocol::{Event, Seat, Selection, View};
use sanguosha::{Answer, Ask, Controller, Engine, Game, Setup, Update};
use support::commands::Sandbox;

/// Answers with a function, and keeps what it was asked and told.
struct RecordingController<F> {
    answer: F,
    received: Vec<String>,
    last_view: Option<View>,
}

fn recording_controller<F: FnMut(&Ask) -> Answer>(answer: F) -> RecordingController<F> {
    RecordingController {
        answer,
        received: Vec::new(),
        last_view: None,
    }
}

impl<F: FnMut(&Ask) -> Answer> Controller for RecordingController<F> {
    fn answer(&mut self, ask: &Ask) -> Answer {
        self.received.push(format!(
            "{:?} is asked: {}",
            ask.view().viewer,
            ask.question().prompt.en
        ));
        (self.answer)(ask)
    }

    fn observe(&mut self, events: &[Event], view: &View) {
        self.received.extend(
            events
                .iter()
                .filter_map(|event| Some(event.line.as_ref()?.en.clone())),
        );
        self.last_view = Some(view.clone());
    }
}

fn three_players() -> Setup {
    Setup::new("sanguosha", 3)
        .option("players", 3)
        .option("mode", "free")
}

#[test]
fn several_seats_play_both_games_to_the_same_end_each_time() {
    let engine = Engine::load(&[]).unwrap();
    for setup in [
        three_players(),
        Setup::new("doudizhu", 3).option("deals", 2),
    ] {
        let play = || {
            let mut controller = recording_controller(|ask| ask.hint());
            let played = engine
                .play(
                    &setup.clone().seats(&[Seat(0), Seat(1), Seat(2)]),
                    &mut controller,
                )
                .unwrap();
            assert!(!played.outcome.unwrap().winners.is_empty() && played.problems.is_empty());
            controller.received
        };
        let heard = play();
        assert!((0..3).all(|seat| {
            heard
                .iter()
                .any(|line| line.starts_with(&format!("Some(Seat({seat})) is asked")))
        }));
        assert_eq!(heard, play());
    }
}

#[test]
fn a_selection_is_built_pick_by_pick_from_the_seats_own_view() {
    let mut picks = 0;
    let mut controller = recording_controller(|ask| {
        let view = ask.view();
        assert_eq!(view.seats[0].hand.len(), view.seats[0].hand_size);
        assert!(view.round > 1 || view.seats[2].hand.len() < view.seats[2].hand_size.max(1));
        let plain = ask
            .question()
            .offers
            .iter()
            .find(|offer| offer.options.is_empty() && offer.skill.is_none());
        let Some(offer) = plain else {
            return ask.hint();
        };
        let mut selection = offer.start.clone();
        loop {
            let next = ask.next(&selection).unwrap();
            match (next.complete, next.cards.first()) {
                (true, _) => return Answer::Take(selection),
                (_, Some(card)) => selection.cards.push(*card),
                _ => selection.targets.push(next.targets[0]),
            }
            picks += 1;
        }
    });
    let played = Engine::load(&[])
        .unwrap()
        .play(&three_players(), &mut controller)
        .unwrap();
    assert_eq!(played.outcome, controller.last_view.unwrap().result);
    assert!(played.outcome.is_some() && picks > 0);
}

#[test]
fn a_game_that_is_quit_can_be_replayed_from_its_record() {
    let (sandbox, mut answers) = (Sandbox::new(), 0);
    let mut controller = recording_controller(|ask| {
        answers += 1;
        if answers < 5 {
            ask.hint()
        } else {
            Answer::Quit
        }
    });
    let played = Engine::load(&[]).unwrap().play(
        &three_players().record(sandbox.path("game.jsonl")),
        &mut controller,
    );
    assert!(played.unwrap().outcome.is_none());
    assert!(
        sandbox
            .run("replay game.jsonl --plain", 0)
            .0
            .contains("Round 1")
    );
}

#[test]
fn mistakes_come_back_as_errors() {
    let engine = Engine::load(&[]).unwrap();
    let refusal = |setup: Setup| {
        let mut selection = Selection::default();
        selection.offer = 99;
        engine
            .play(
                &setup,
                &mut recording_controller(|_| Answer::Take(selection.clone())),
            )
            .unwrap_err()
            .to_string()
    };
    assert!(refusal(Setup::new("chess", 1)).contains("no game called `chess`"));
    assert!(refusal(three_players().option("playres", 4)).contains("`players`"));
    assert!(refusal(three_players().seats(&[Seat(200)])).contains("no seat 200"));
    assert!(refusal(three_players()).contains("not on offer"));

    let sandbox = Sandbox::with_mod("m", "[general.hero]\ngender = 'male'\nhp = 'many'", "");
    assert!(
        Engine::load(&[sandbox.path("m")])
            .err()
            .unwrap()
            .message
            .zh
            .contains("pack.toml:7")
    );
}

#[test]
fn a_spectator_learns_of_a_script_that_failed() {
    let script = "sgs.skill('bad', { compulsory = true }):on('turn_start', { run = function(me) me:drwa(1) end })";
    let sandbox = Sandbox::with_mod(
        "m",
        "[general.hero]\ngender = 'male'\nhp = 2\nskills = ['bad']",
        script,
    );
    let mut controller = recording_controller(|_| unreachable!());
    let setup = three_players().option("generals", ["hero"]).seats(&[]);
    let played = Engine::load(&[sandbox.path("m")])
        .unwrap()
        .play(&setup, &mut controller)
        .unwrap();
    assert!(played.outcome.is_some() && controller.last_view.unwrap().viewer.is_none());
    assert!(
        matches!(&played.problems[..], [only] if only.to_string().contains("skills.lua:1")),
        "{played:?}"
    );
}

/// Follows the hints for some answers, or to the end, and returns what was seen.
fn follow_hints(game: &mut Game, answers: usize) -> Vec<Update> {
    for _ in 0..answers {
        let Some(ask) = game.ask() else { break };
        let hint = ask.hint();
        game.answer(&hint).unwrap();
    }
    game.take_updates()
}

#[test]
fn a_game_is_stepped_and_an_illegal_answer_leaves_its_question_open() {
    let engine = Engine::load(&[]).unwrap();
    let mut game = engine.start(&three_players()).unwrap();
    let question = game.ask().unwrap().question().clone();
    let mut nonsense = Selection::default();
    nonsense.offer = 99;
    assert!(game.answer(&Answer::Take(nonsense)).is_err());
    assert_eq!(*game.ask().unwrap().question(), question);
    assert!(game.view(Some(Seat(1))).is_none() && game.outcome().is_none());

    let updates = follow_hints(&mut game, usize::MAX);
    assert_eq!(
        game.view(Some(Seat(0))),
        Some(&updates.last().unwrap().view)
    );
    assert!(game.answer(&Answer::Decline).is_err());
    let played = engine
        .play(
            &three_players(),
            &mut recording_controller(|ask| ask.hint()),
        )
        .unwrap();
    assert_eq!(game.outcome(), Some(&played.outcome.unwrap()));
}

#[test]
fn a_copy_made_at_any_question_goes_on_as_the_original_does() {
    let engine = Engine::load(&[]).unwrap();
    let everybody = [Seat(0), Seat(1), Seat(2)];
    let sanguosha = three_players().option("packs", ["all"]);
    let doudizhu = Setup::new("doudizhu", 3).option("deals", 2);
    let against_chance = three_players().option("bots", ["random"]);
    for setup in [
        sanguosha.seats(&everybody),
        doudizhu.seats(&everybody),
        against_chance,
    ] {
        let mut game = engine.start(&setup).unwrap();
        game.take_updates();
        let mut copies = 0;
        while game.ask().is_some() && copies < 60 {
            let mut copy = game.try_clone().unwrap();
            assert_eq!(
                copy.ask().unwrap().question(),
                game.ask().unwrap().question()
            );
            assert_eq!(follow_hints(&mut copy, 1), follow_hints(&mut game, 1));
            copies += 1;
        }
        assert!(copies > 10);
        let mut copy = game.try_clone().unwrap();
        assert_eq!(
            follow_hints(&mut copy, usize::MAX),
            follow_hints(&mut game, usize::MAX)
        );
        assert_eq!(
            game.try_clone().unwrap().outcome(),
            Some(game.outcome().unwrap())
        );
    }
}

#[test]
fn looking_ahead_in_copies_changes_neither_the_game_nor_its_record() {
    let sandbox = Sandbox::new();
    let engine = Engine::load(&[]).unwrap();
    let mut game = engine
        .start(&three_players().record(sandbox.path("game.jsonl")))
        .unwrap();
    let mut undisturbed = engine.start(&three_players()).unwrap();
    assert_eq!(
        follow_hints(&mut game, 3),
        follow_hints(&mut undisturbed, 3)
    );
    let record = sandbox.read("game.jsonl");
    assert!(!follow_hints(&mut game.try_clone().unwrap(), 5).is_empty());
    assert_eq!(sandbox.read("game.jsonl"), record);
    assert!(game.ask().is_some());
    assert_eq!(
        follow_hints(&mut game, 5),
        follow_hints(&mut undisturbed, 5)
    );
    drop(game);
    assert!(sandbox.read("game.jsonl").len() > record.len());
    sandbox.run("replay game.jsonl --verify", 0);
}

#[test]
fn a_deep_script_needs_no_large_stack_of_the_callers() {
    let script =
        "sgs.skill('echo', { compulsory = true }):on({ 'turn_start', 'recovered', 'hp_lost' }, {
        run = function(me) if me.wounded then me:recover(1) else me:lose_hp(1) end end })";
    let sandbox = Sandbox::with_mod(
        "m",
        "[general.hero]\ngender = 'male'\nhp = 3\nskills = ['echo']",
        script,
    );
    let play = move || {
        let engine = Engine::load(&[sandbox.path("m")]).unwrap();
        let game = engine
            .start(&three_players().option("generals", ["hero"]))
            .unwrap();
        game.try_clone().unwrap().problems()[0].to_string()
    };
    let small_thread = std::thread::Builder::new().stack_size(128 << 10);
    let problem = small_thread.spawn(play).unwrap().join().unwrap();
    assert!(problem.contains("64"), "{problem}");
}

#[test]
fn a_bot_of_ones_own_is_measured_on_the_deals_of_sim() {
    let engine = Engine::load(&[]).unwrap();
    let setup = Setup::new("sanguosha", 1)
        .option("players", 2)
        .option("mode", "free")
        .option("random_generals", true);
    let follower = engine
        .simulate(&setup, 6, |_| recording_controller(|ask| ask.hint()))
        .unwrap();
    let no_own_seat = engine
        .simulate(&setup.clone().seats(&[]), 6, |_| {
            recording_controller(|_| unreachable!())
        })
        .unwrap();
    let winners = |simulation: &sanguosha::Simulation| -> Vec<_> {
        simulation
            .games
            .iter()
            .map(|played| played.outcome.clone().unwrap().winners)
            .collect()
    };
    assert_eq!(winners(&follower), winners(&no_own_seat));
    let sim = Sandbox::new().json("sim --players 2 --mode free --seed 1 --games 6");
    assert_eq!(
        [&sim["seats"][0]["wins"], &sim["seats"][1]["wins"]],
        follower.wins[..]
    );

    let idle = |ask: &Ask| {
        if ask.question().decline.is_some() {
            Answer::Decline
        } else {
            ask.hint()
        }
    };
    let idler = engine
        .simulate(&setup, 6, |_| recording_controller(idle))
        .unwrap();
    assert!(idler.wins == [0, 6] && follower.wins[0] > 0);

    let cheat = |seed| {
        recording_controller(move |ask| {
            if seed < 3 {
                ask.hint()
            } else {
                Answer::Take(Selection::default())
            }
        })
    };
    let error = engine.simulate(&setup, 4, cheat).unwrap_err();
    assert!(error.to_string().contains("seed 3"), "{error}");
}
