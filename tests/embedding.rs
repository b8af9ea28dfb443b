//! Rust programs play both games through the public API.

mod support;

use sanguosha::protocol::{Event, Seat, Selection, View};
use sanguosha::{Answer, Ask, Controller, Engine, Setup};
use support::commands::Lab;

/// Answers with a function, and keeps what it was asked and told.
struct Scribe<F> {
    answer: F,
    heard: Vec<String>,
    last_view: Option<View>,
}

fn scribe<F: FnMut(&Ask) -> Answer>(answer: F) -> Scribe<F> {
    Scribe {
        answer,
        heard: Vec::new(),
        last_view: None,
    }
}

impl<F: FnMut(&Ask) -> Answer> Controller for Scribe<F> {
    fn answer(&mut self, ask: &Ask) -> Answer {
        self.heard.push(format!(
            "{:?} is asked: {}",
            ask.view().viewer,
            ask.question().prompt.en
        ));
        (self.answer)(ask)
    }

    fn observe(&mut self, events: &[Event], view: &View) {
        self.heard.extend(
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
            let mut controller = scribe(|ask| ask.hint());
            let played = engine
                .play(
                    &setup.clone().seats(&[Seat(0), Seat(1), Seat(2)]),
                    &mut controller,
                )
                .unwrap();
            assert!(!played.outcome.unwrap().winners.is_empty() && played.problems.is_empty());
            controller.heard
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
    let mut controller = scribe(|ask| {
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
    let (lab, mut answers) = (Lab::new(), 0);
    let mut controller = scribe(|ask| {
        answers += 1;
        if answers < 5 {
            ask.hint()
        } else {
            Answer::Quit
        }
    });
    let played = Engine::load(&[]).unwrap().play(
        &three_players().record(lab.path("game.jsonl")),
        &mut controller,
    );
    assert!(played.unwrap().outcome.is_none());
    assert!(
        lab.run("replay game.jsonl --plain", 0)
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
            .play(&setup, &mut scribe(|_| Answer::Take(selection.clone())))
            .unwrap_err()
            .to_string()
    };
    assert!(refusal(Setup::new("chess", 1)).contains("no game called `chess`"));
    assert!(refusal(three_players().option("playres", 4)).contains("`players`"));
    assert!(refusal(three_players().seats(&[Seat(200)])).contains("no seat 200"));
    assert!(refusal(three_players()).contains("not on offer"));

    let lab = Lab::with_mod("m", "[general.hero]\ngender = 'male'\nhp = 'many'", "");
    assert!(
        Engine::load(&[lab.path("m")])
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
    let lab = Lab::with_mod(
        "m",
        "[general.hero]\ngender = 'male'\nhp = 2\nskills = ['bad']",
        script,
    );
    let mut controller = scribe(|_| unreachable!());
    let setup = three_players().option("generals", ["hero"]).seats(&[]);
    let played = Engine::load(&[lab.path("m")])
        .unwrap()
        .play(&setup, &mut controller)
        .unwrap();
    assert!(played.outcome.is_some() && controller.last_view.unwrap().viewer.is_none());
    assert!(
        matches!(&played.problems[..], [only] if only.to_string().contains("skills.lua:1")),
        "{played:?}"
    );
}
