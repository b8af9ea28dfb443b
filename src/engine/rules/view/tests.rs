//! Redealing the kinds of secret that no bundled script has.

use std::cell::RefCell;
use std::fs;
use std::rc::Rc;

use crate::base::{Random, Seat};
use crate::engine::content::Sources;
use crate::engine::lua::Program;
use crate::engine::rules::{
    Answer, Ask, Controller, Game, GameSettings, GameSetup, Interrupt, Redeal, SeatSetup, Topic,
};
use crate::engine::state::{Card, CardId, Opening, State, Value};

const KEEPER: Seat = Seat(0);
const OUTSIDER: Seat = Seat(1);

/// At the start of its turn, the keeper makes one secret choice and hides what follows from it in
/// every place that a script has. In its next turn, it relies on what it has remembered.
const SCRIPT: &str = r#"
local values = {
  left = { word = "left", suit = "heart", general = "liu_bei", card = "slash", skill = "mashu" },
  right = { word = "right", suit = "club", general = "cao_cao", card = "jink", skill = "qicai" },
}

local keep = sgs.skill("keep")
local armed = keep:effect("armed")
armed:on("turn_end", { run = function() end })

keep:on("phase_start", {
  phase = "start",
  ask = false,
  run = function(me)
    if me:recall("side") then
      me:draw(#values[me:recall("side")].word)
      return
    end
    local side = me:choose_option({ "left", "right" }, { secret = true })
    local is_left = side == "left"
    local names = { values[side], is_left and me or me.others[1] }
    me:remember("side", side, { visible = me })
    local number = is_left and 1 or 2
    me:remember("shown", { is_left, number, me.hand[number] }, { visible = me })
    me:remember("unshown", names)
    me:remember("count", 5)
    me:arm(armed, { data = names })
    game:raise("hidden", me, names)
  end,
})
"#;

const DATA: &str = r#"
[pack]
id = "keeping"
version = "1.0.0"
api = 1

[general.keeper]
kingdom = "qun"
gender = "male"
hp = 4
skills = ["keep"]
"#;

fn program() -> Program {
    let folder = tempfile::tempdir().unwrap();
    for (path, text) in [("data/pack.toml", DATA), ("scripts/keep.lua", SCRIPT)] {
        let path = folder.path().join(path);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, text).unwrap();
    }
    let (program, diagnostics) = Program::load(&Sources {
        mods: vec![folder.path().into()],
        sets: Vec::new(),
    });
    assert!(diagnostics.is_empty(), "{diagnostics:?}");
    program
}

fn first_state(program: &Program) -> State {
    let content = &program.book.content;
    let seat = |general| SeatSetup {
        general: Some(general),
        skills: None,
    };
    let setup = GameSetup {
        mode: name!("standard:free"),
        seats: vec![
            seat(name!("keeping:keeper")),
            seat(name!("standard:soldier")),
        ],
        cards: content
            .decks
            .get(name!("standard:standard"))
            .unwrap()
            .cards
            .clone(),
        general_pool: content.generals.iter().map(|(id, _)| id).collect(),
        banned_skills: Vec::new(),
        options: Vec::new(),
        opening: Opening::Skipped,
    };
    setup.deal(&program.book, Random::new(1, 0))
}

/// Chooses a side, otherwise does as little as it can, and stops at a seat's play phase.
struct Passive<F> {
    side: &'static str,
    stop_at: Seat,
    on_stop: F,
}

impl<F: FnMut(&Ask)> Controller for Passive<F> {
    fn answer(&mut self, ask: &Ask) -> Result<Answer, Interrupt> {
        let mut answer = ask.default_answer();
        if ask.question.topic == Topic::Play && ask.question.seat == self.stop_at {
            (self.on_stop)(ask);
            return Err(Interrupt);
        }
        if ask.question.topic == Topic::Choose
            && let Answer::Take { selection, .. } = &mut answer
        {
            let mut options = ask.question.offers[0].options.iter().copied();
            selection.option = options.find(|option| option.bare().as_str() == self.side);
        }
        Ok(answer)
    }
}

/// Plays up to the outsider's first play phase, by when the keeper's turn is in the sealed history.
fn play(program: &Program, side: &'static str, on_stop: impl FnMut(&Ask) + 'static) -> Rc<Game> {
    let game = program.game();
    game.settings.set(GameSettings {
        keep_position: true,
        ..GameSettings::default()
    });
    game.load(first_state(program)).unwrap();
    game.run(Rc::new(RefCell::new(Passive {
        side,
        stop_at: OUTSIDER,
        on_stop,
    })));
    assert_eq!(game.state().current(), Some(OUTSIDER));
    game
}

fn redealt(game: &Game, viewer: Seat) -> State {
    let real = game.state().clone();
    game.redeal(&Redeal::new(viewer, 1));
    game.write(|state| std::mem::replace(state, real))
}

fn remembered(state: &State, name: &str) -> Value {
    let mut notes = state.notes.iter();
    let note = notes.find(|note| note.key.name.bare().as_str() == name);
    note.unwrap().value.clone()
}

#[test]
fn a_redeal_hides_secrets_in_notes_grants_and_the_history() {
    let program = program();
    let left = play(&program, "left", |_| {});
    let right = play(&program, "right", |_| {});
    assert!(left.take_faults().is_empty() && right.take_faults().is_empty());
    assert!(left.state().notes != right.state().notes);
    assert!(left.state().players != right.state().players);
    assert!(left.state().history != right.state().history);

    let from_left = redealt(&left, OUTSIDER);
    let from_right = redealt(&right, OUTSIDER);
    assert_eq!(from_left.notes, from_right.notes);
    assert_eq!(from_left.players, from_right.players);
    assert!(from_left == from_right);
    assert_eq!(remembered(&from_left, "count"), Value::Number(5.0));
}

#[test]
fn a_redeal_keeps_what_the_viewer_knows() {
    let game = play(&program(), "left", |_| {});
    let after = redealt(&game, KEEPER);
    let before = game.state();
    for name in ["side", "shown"] {
        assert_eq!(remembered(&after, name), remembered(&before, name));
    }
    assert_eq!(after.player(KEEPER).skills, before.player(KEEPER).skills);
    assert!(after.history == before.history);
}

#[test]
fn a_remembered_card_does_not_keep_a_hidden_face() {
    let game = play(&program(), "left", |_| {});
    let in_hand: CardId = game.state().player(KEEPER).hand[0];
    game.write(|state| {
        let played = Card::physical(in_hand, state.card(in_hand).face);
        state.player_mut(KEEPER).skills.last_mut().unwrap().data = played.into();
    });
    let after = redealt(&game, OUTSIDER);
    let new_face = after.card(in_hand).face;
    assert_ne!(new_face, game.state().card(in_hand).face);
    let grant = after.player(KEEPER).skills.last().unwrap();
    assert_eq!(grant.data, Card::physical(in_hand, new_face).into());
}

#[test]
fn a_script_that_fails_on_a_guess_is_not_blamed() {
    let broken_in_fork = Rc::new(RefCell::new(Vec::new()));
    let found = broken_in_fork.clone();
    let try_ending_the_phase = move |ask: &Ask| {
        let controller = Rc::new(RefCell::new(Passive {
            side: "left",
            stop_at: OUTSIDER,
            on_stop: |_: &Ask| {},
        }));
        let broken = ask.fork_with_roles(Answer::Decline, 1, &[], controller, Game::broken_scripts);
        found.replace(broken.unwrap());
    };
    let game = play(&program(), "left", try_ending_the_phase);
    assert_eq!(*broken_in_fork.borrow(), [name!("keeping:keep")]);
    assert!(game.take_faults().is_empty());
    assert!(game.broken_scripts().is_empty());
}
