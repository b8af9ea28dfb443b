//! The twins of games with cards that not even their holder sees, which no bundled pack has.

use std::rc::Rc;

use super::comparing::{Compared, TwinComparison};
use super::recording::{record_turn, replay_turn};
use super::twins::Twin;
use super::{PLAYERS, first_round, program_with};
use crate::base::{Seat, THREAD_STACK};
use crate::engine::state::Place;

const DATA: &str = r#"
[pack]
id = "dark"
version = "1.0.0"
api = 1

[general.mole]
kingdom = "wei"
gender = "male"
hp = 4
skills = ["grope"]
"#;

/// Each player's hand and pile are hidden from them, and they select from those and the game's pile.
const SCRIPT: &str = r#"
local grope = sgs.skill("grope")
grope:modify("hand_visible", false)
grope:on("game_start", {
  ask = false,
  run = function(me)
    me:add_to_pile("burrow", game:peek(2), { hidden = true })
    game:add_to_pile("heap", game:peek(2), { hidden = true })
  end,
})
grope:active({
  limit = "phase",
  cards = { from = "hand", pile = "burrow", game_pile = "heap" },
  targets = { others = true },
  run = function(_, choice)
    choice.target:take(choice.card)
  end,
})
"#;

/// Compares each turn of the first round with a twin that has another card in its player's `place`.
fn compare_first_turns(place: fn(Seat) -> Place) -> Compared {
    let program = program_with(DATA, SCRIPT);
    let game = program.game();
    let mut compared = Compared::default();
    for turn in first_round(&program, &game, &[name!("dark:mole"); PLAYERS], 0) {
        let Some(twin) = Twin::with_unseen_card(place(turn.seat), &turn) else {
            continue;
        };
        let real = Rc::new(record_turn(&program, &game, &turn));
        let replayed = replay_turn(&program, &game, twin, real.clone());
        let label = format!("the turn of {:?}", turn.seat);
        TwinComparison::new(label, &mut compared).compare(&real, &replayed);
    }
    compared
}

fn check(place: fn(Seat) -> Place) {
    let thread = std::thread::Builder::new().stack_size(THREAD_STACK);
    let comparing = thread.spawn(move || compare_first_turns(place));
    let compared = comparing.unwrap().join().unwrap();
    assert!(
        compared.updates > 0 && compared.questions > 0,
        "{compared:?}"
    );
    assert!(compared.look_aheads > 0, "{compared:?}");
}

#[test]
fn a_hidden_hand_changes_nothing_for_its_owner() {
    check(Place::Hand);
}

#[test]
fn a_hidden_pile_changes_nothing_for_its_owner() {
    check(|seat| Place::Pile(seat, name!("dark:burrow")));
}

#[test]
fn a_hidden_pile_of_the_game_changes_nothing_for_anybody() {
    check(|_| Place::GamePile(name!("dark:heap")));
}
