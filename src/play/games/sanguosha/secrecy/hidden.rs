//! The twins of games with hidden generals, and what a redeal makes of those.

use std::cell::RefCell;
use std::collections::BTreeSet;
use std::rc::Rc;

use itertools::Itertools;

use super::streams::{Sent, Watched, watch};
use super::{PLAYERS, eager_bots, program_with};
use crate::base::{Name, Random, Seat, Seats, THREAD_STACK};
use crate::engine::bot::Bots;
use crate::engine::content::Sources;
use crate::engine::lua::Program;
use crate::engine::options::{GameOptions, TableRequest};
use crate::engine::rules::{Answer, Ask, Controller, Game, Interrupt, LogEvent, Redeal};
use crate::engine::state::{GeneralPosition, Player, Stage, State};

/// With two who hide, half as many twins try every general.
const KEEPERS: [Seat; 2] = [Seat(1), Seat(3)];
const TWINS_PER_DEAL: usize = 4;
const REDEALS: u64 = 20;

const LEAKY_DATA: &str = r#"
[pack]
id = "leaky"
version = "1.0.0"
api = 1
"#;

/// Its holder's distance to a player gives away the length of a hidden general's id.
const LEAKY_SCRIPT: &str = r#"
sgs.skill("pry"):modify("distance_to_others", function(_, query)
  return #(query.other:hidden_general("main") or "")
end)
"#;

/// Plays a mode's opening, and stops before the first turn.
struct UntilFirstTurn(Bots);

impl Controller for UntilFirstTurn {
    fn answer(&mut self, ask: &Ask) -> Result<Answer, Interrupt> {
        self.0.answer(ask)
    }

    fn rest(&mut self, game: &Game) -> Result<(), Interrupt> {
        match game.state().stage {
            Stage::BetweenTurns => Err(Interrupt),
            _ => Ok(()),
        }
    }
}

fn before_first_turn(program: &Program, game: &Game, seed: u64) -> State {
    let request = TableRequest {
        table: GameOptions {
            mode: "hegemony".into(),
            players: PLAYERS,
            ..GameOptions::default()
        },
        gives_players: true,
        gives_deck: false,
    };
    let book = &program.book;
    let setup = request.complete(book).unwrap().resolve(book).unwrap();
    game.settings.set(Default::default());
    game.load(setup.deal(book, Random::new(seed, 0))).unwrap();
    game.run(Rc::new(RefCell::new(UntilFirstTurn(eager_bots(program)))));
    game.state().clone()
}

/// Panics at the first leak. Returns all that was compared.
fn compare<'a>(real: &'a Watched, twin: &Watched, label: &str) -> Vec<&'a Sent> {
    let mut compared = Vec::new();
    for (real, twin) in real.streams.iter().zip(&twin.streams) {
        let label = format!("{label}, to {:?}", real.viewpoint);
        for (index, (in_real, in_twin)) in real.sent.iter().zip(&twin.sent).enumerate() {
            assert_eq!(in_real, in_twin, "{label}, message {index}");
            compared.push(in_real);
        }
        assert_eq!(real.sent.len(), twin.sent.len(), "{label}");
    }
    compared
}

/// A test that compared nothing would pass too.
fn assert_has_every_kind(compared: &[&Sent]) {
    assert!(compared.iter().any(|sent| matches!(sent, Sent::Update(_))));
    assert!(compared.iter().any(|sent| matches!(sent, Sent::Waiting(_))));
    assert!(
        compared
            .iter()
            .any(|sent| matches!(sent, Sent::Question(_)))
    );
    assert!(
        compared
            .iter()
            .any(|sent| matches!(sent, Sent::LookAhead(..)))
    );
}

/// The same state, but that the keepers hide these generals.
fn hiding(program: &Program, state: &State, generals: &[Name]) -> State {
    let mut twin = state.clone();
    for (seat, pair) in KEEPERS.into_iter().zip(generals.chunks(2)) {
        for (hidden, &general) in twin.player_mut(seat).hidden.iter_mut().zip(pair) {
            hidden.general = general;
            hidden.skills = program.book.skills_of(general).to_vec();
        }
    }
    twin
}

fn hide_every_general(program: &Program, game: &Game) {
    let keepers: Seats = KEEPERS.into_iter().collect();
    let turns = PLAYERS as u32;
    let mut waiting = before_first_turn(program, game, 0).general_pool.to_vec();
    let mut declined_reveals = 0;
    for seed in 0..waiting.len() as u64 {
        let state = before_first_turn(program, game, seed);
        let real = watch(program, game, state.clone(), keepers, turns);
        // A general that another seat has waits for the next deal.
        let mut free = waiting.clone();
        for seat in state.seats().filter(|seat| !keepers.contains(*seat)) {
            free.retain(|general| {
                state
                    .player(seat)
                    .true_generals()
                    .all(|own| own != *general)
            });
        }
        for generals in free.chunks(2 * KEEPERS.len()).take(TWINS_PER_DEAL) {
            let twin = watch(
                program,
                game,
                hiding(program, &state, generals),
                keepers,
                turns,
            );
            let label = format!("{generals:?} with seed {seed}");
            assert_has_every_kind(&compare(&real, &twin, &label));
            declined_reveals += twin.declined_reveals;
            waiting.retain(|general| !generals.contains(general));
        }
        if waiting.is_empty() {
            assert!(declined_reveals > 0);
            return;
        }
    }
    panic!("these generals were never hidden: {waiting:?}");
}

/// Seat 0 redeals a table at which seat 1 has revealed its main general, seat 2's deputy is struck,
/// and seat 0 has looked at seat 3's deputy.
fn check_guesses(program: &Program, game: &Game) {
    let book = &program.book;
    let viewer = Seat(0);
    let mut real = before_first_turn(program, game, 0);
    book.put_face_up(&mut real, Seat(1), GeneralPosition::Main);
    real.player_mut(Seat(1)).kingdom = book.printed_kingdom(real.player(Seat(1)));
    real.player_mut(Seat(2)).struck = vec![GeneralPosition::Deputy];
    real.player_mut(Seat(2)).hidden[1].skills.clear();
    real.player_mut(Seat(3)).hidden[1].seen_by = viewer.into();

    let mut guesses_at_seat_4 = BTreeSet::new();
    for seed in 0..REDEALS {
        game.load(real.clone()).unwrap();
        game.redeal(&Redeal::new(viewer, seed));
        let fork = game.state();
        for player in &fork.players {
            let printed = player
                .true_generals()
                .map(|id| book.content.generals.get(id).unwrap());
            let (main, deputy) = printed.collect_tuple().unwrap();
            assert_eq!(main.kingdoms, deputy.kingdoms);
            assert_eq!((main.max_hp + deputy.max_hp) / 2, player.max_hp);
        }
        assert!(
            fork.players
                .iter()
                .flat_map(Player::true_generals)
                .all_unique()
        );
        assert_eq!(fork.player(viewer).hidden, real.player(viewer).hidden);
        assert_eq!(fork.player(Seat(1)).general, real.player(Seat(1)).general);
        assert_eq!(fork.player(Seat(2)).hidden[1].skills, []);
        assert_eq!(
            fork.player(Seat(3)).hidden[1],
            real.player(Seat(3)).hidden[1]
        );
        guesses_at_seat_4.insert(fork.player(Seat(4)).true_general());
    }
    assert!(guesses_at_seat_4.len() > 1);
}

fn check_look(program: &Program, game: &Game) {
    game.load(before_first_turn(program, game, 0)).unwrap();
    let look_at = |general| LogEvent::GeneralSeen {
        player: Seat(0),
        owner: Seat(1),
        position: GeneralPosition::Main,
        general,
    };
    let look = look_at(game.state().player(Seat(1)).true_general());
    let learned_by = |viewer| game.view(viewer).log_event(&look).unwrap().into_owned();
    assert_eq!(learned_by(Some(Seat(0))), look);
    assert_eq!(learned_by(Some(Seat(2))), look_at(None));
    assert_eq!(learned_by(None), look_at(None));
}

/// Looking ahead plays games inside a game, which needs more stack than a test has.
fn run_with_bundled_content(test: fn(&Program, &Game)) {
    let thread = std::thread::Builder::new().stack_size(THREAD_STACK);
    let running = thread.spawn(move || {
        let (program, diagnostics) = Program::load(&Sources::default());
        assert!(diagnostics.is_empty(), "{diagnostics:?}");
        test(&program, &program.game());
    });
    running.unwrap().join().unwrap();
}

#[test]
fn a_hidden_general_changes_nothing_for_the_others() {
    run_with_bundled_content(hide_every_general);
}

#[test]
fn guesses_at_hidden_generals_agree_with_what_the_viewer_knows() {
    run_with_bundled_content(check_guesses);
}

#[test]
fn the_log_tells_others_of_a_look_but_not_what_it_showed() {
    run_with_bundled_content(check_look);
}

#[test]
#[should_panic(expected = "a leak, to Seat")]
fn the_twins_find_a_script_that_leaks_a_hidden_general() {
    let program = program_with(LEAKY_DATA, LEAKY_SCRIPT);
    let game = program.game();
    let keepers = KEEPERS.into_iter().collect();
    let mut state = before_first_turn(&program, &game, 0);
    state.grant(Seat(0), name!("leaky:pry"));
    let generals = [
        name!("hegemony:heg_lv_bu"),
        name!("hegemony:heg_yan_liang_wen_chou"),
    ];
    // No turn is finished, so the table is sent once and nobody looks ahead.
    let turns = 0;
    let [one, other] = generals.map(|general| {
        watch(
            &program,
            &game,
            hiding(&program, &state, &[general]),
            keepers,
            turns,
        )
    });
    compare(&one, &other, "a leak");
}
