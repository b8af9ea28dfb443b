//! The test itself: it plays games with random scripts, and checks that they keep the invariants,
//! repeat, and can be saved and verified.

use std::cell::RefCell;
use std::collections::BTreeSet;
use std::rc::Rc;

use serde_json::json;

use super::generator::REFUSED;
use super::pack::{GENERALS, MODE, SKILL_COUNT, skill_id};
use super::scripts::{RandomScript, listing, load_scripts, write_scripts};
use crate::base::{Lang, Name, Seat};
use crate::engine::bot::{BotKind, BotOptions, Bots};
use crate::engine::content::Sources;
use crate::engine::lua::Program;
use crate::engine::lua::api::CLASSES;
use crate::engine::narration::Narrator;
use crate::engine::options::{GameOptions, with_later_packs};
use crate::engine::rules::{
    Answer, Ask, Controller, Game, GameSettings, Interrupt, LogEntry, LogEvent, Position,
};
use crate::engine::state::Opening;
use crate::engine::state::State;
use crate::fuzz::asserts::{assert_has_cause_and_place, assert_printable};
use crate::fuzz::random_ext::RandomExt;
use crate::fuzz::runner::{FuzzCase, fuzz};
use crate::fuzz::table::FuzzTable;
use crate::play::games::{GameKind, Sanguosha, through_json, with_content};
use crate::play::record::{Record, RecordFile, Replay, Seed, TableSetup};
use crate::play::room::Launch;
use crate::play::session::{Start, verify};

const GAMES_PER_CASE: usize = 4;
/// A game is cut off after this many steps, which are its questions and rest points.
const MAX_STEPS: usize = 60;
/// Describing a question and copying the state are slow, so they are done only at some steps.
const STEPS_PER_DESCRIPTION: usize = 4;
const STEPS_PER_SNAPSHOT: usize = 8;
/// One case in this many also plays at a live table.
const SEEDS_PER_LIVE_GAME: u64 = 3;
const LIVE_QUESTIONS: usize = 12;
/// One case in this many has the bots that learn skills by trial. They are too slow for more.
const SEEDS_PER_LEARNING_BOT: u64 = 500;

/// Lets bots answer, and looks at the game as front ends and records would.
struct ObservingBots {
    bots: Bots,
    narrator: Narrator,
    steps: usize,
    /// What the scripts have printed.
    printed: Vec<String>,
    /// The state at a recent rest point.
    snapshot: Option<State>,
}

impl ObservingBots {
    fn count_step(&mut self) -> Result<(), Interrupt> {
        self.steps += 1;
        if self.steps >= MAX_STEPS {
            return Err(Interrupt);
        }
        Ok(())
    }
}

impl Controller for ObservingBots {
    fn answer(&mut self, ask: &Ask) -> Result<Answer, Interrupt> {
        self.count_step()?;
        if self.steps.is_multiple_of(STEPS_PER_DESCRIPTION) {
            ask.view().table();
            assert_printable(&self.narrator.prompt(ask));
            for offer in ask.question.offers.iter() {
                assert_printable(&self.narrator.offer_label(ask, offer));
            }
        }
        self.bots.answer(ask)
    }

    fn observe(&mut self, _: &Game, entries: &[LogEntry]) {
        for entry in entries {
            let log_event = &entry.log_event;
            if let LogEvent::Print { text } = log_event {
                self.printed.push(text.clone());
            } else if !log_event.is_trace() {
                assert_printable(&self.narrator.log_line(log_event).unwrap_or_default());
            }
        }
    }

    fn rest(&mut self, game: &Game) -> Result<(), Interrupt> {
        if self.steps.is_multiple_of(STEPS_PER_SNAPSHOT) {
            self.snapshot = Some(game.state().clone());
        }
        self.count_step()
    }
}

/// Whether a game keeps a log with a trace. That must not change how it goes.
#[derive(Clone, Copy, PartialEq)]
enum Tracing {
    On,
    Off,
}

fn play(
    program: &Program,
    game: &Game,
    start: &State,
    bot: BotKind,
    tracing: Tracing,
) -> ObservingBots {
    let is_traced = tracing == Tracing::On;
    let bot_options = BotOptions {
        hints: true,
        simulations: 3,
    };
    // Each game is played both ways, so this tries both languages.
    let lang = if is_traced { Lang::En } else { Lang::Zh };
    let controller = Rc::new(RefCell::new(ObservingBots {
        bots: Bots::new(program, &vec![bot; start.players.len()], 0, bot_options),
        narrator: Narrator::new(&program.book, lang, Vec::new()),
        steps: 0,
        printed: Vec::new(),
        snapshot: None,
    }));
    game.settings.set(GameSettings {
        keep_position: bot.needs_position(),
        log: is_traced,
        trace: is_traced,
        report_passes: is_traced,
        verify: true,
    });
    game.load(start.clone()).unwrap();
    game.run(controller.clone());

    assert_eq!(game.violation(), None);
    for fault in game.take_faults() {
        assert_has_cause_and_place(&fault.diagnostic());
    }
    Rc::into_inner(controller).unwrap().into_inner()
}

/// Deals a game in which each seat has some of the random skills, and those of a real general.
fn deal(case: &mut FuzzCase, program: &Program, scripts: &[RandomScript]) -> State {
    let random = &mut case.random;
    let mode = random.one_of(&["identity", "identity", "free", MODE]);
    let options = GameOptions {
        players: random.between(2, 5),
        mode: mode.into(),
        deck: "odd".into(),
        packs: with_later_packs(vec!["all".into()]),
        ..GameOptions::default()
    };
    let mut setup = options.resolve(&program.book).unwrap();
    if random.one_in(8) {
        setup.opening = Opening::Chosen;
    }
    let skills_in_play: Vec<String> = (0..random.between(2, 15))
        .map(|_| skill_id(random.below(SKILL_COUNT)))
        .collect();
    for seat in &mut setup.seats {
        let general = random.one_of(&setup.general_pool);
        let mut skills: BTreeSet<Name> = program.book.skills_of(general).iter().copied().collect();
        for id in &skills_in_play {
            if !random.one_in(3) {
                skills.insert(Name::qualified(name!("odd"), id));
            }
        }
        seat.skills = Some(skills.into_iter().collect());
    }

    let (skill_scripts, other_scripts) = scripts.split_at(SKILL_COUNT);
    let scripts_in_play = skill_scripts
        .iter()
        .filter(|script| skills_in_play.contains(&script.id))
        .chain(other_scripts);
    case.input = format!("{}{mode}: {:?}", listing(scripts_in_play), setup.seats);
    setup.deal(&program.book, random.split())
}

fn pick_bot(case: &mut FuzzCase) -> BotKind {
    if (case.seed + 1).is_multiple_of(SEEDS_PER_LEARNING_BOT) {
        case.random.one_of(&[BotKind::Basic, BotKind::Search])
    } else {
        case.random.one_of(&[BotKind::Random, BotKind::Eager])
    }
}

fn assert_can_be_saved(state: State) {
    assert_eq!(state.check_saved(), Ok(()));
    let position = Position::from(state);
    assert!(
        through_json(&position) == position,
        "JSON changed the state"
    );
}

/// Checks that a table shows whatever the scripts make and ask, and that its record plays the same
/// again.
fn play_at_live_table(case: &mut FuzzCase, program: &Program) {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("game.jsonl");
    let options = json!({
        "players": 3,
        "deck": "odd",
        "generals": GENERALS,
        "bots": ["random"],
        "random_generals": true,
    });
    let options = serde_json::from_value(options).unwrap();
    let seed = Seed::Number(case.random.next_seed());
    let setup = TableSetup::new(Sanguosha.id(), options, seed, vec![Seat(0)]);
    let start = Start::New(setup, Some(RecordFile::create(&path).unwrap()));

    let mut table = FuzzTable::join(launch(program).spawn(start).unwrap());
    if table.play(LIVE_QUESTIONS) > 0 {
        case.mark_reached("live answer");
    }
    table.stop();

    let record = Record::read(&path).unwrap();
    Replay::new(&record).unwrap();
    let verified = verify(&record, launch(program).content.as_ref()).unwrap();
    assert_eq!(verified.skipped_events, 0);
}

fn launch(program: &Program) -> Launch {
    Launch::new(with_content(
        &Sanguosha,
        program.clone(),
        Sources::default(),
    ))
}

/// Adds the names of the members that were called without an error to `called_members`.
fn run_case(case: &mut FuzzCase, called_members: &mut BTreeSet<String>) {
    let mut scripts = write_scripts(&mut case.random);
    let program = load_scripts(case, &mut scripts);
    let traced_game = program.game();
    let untraced_game = program.game();
    for _ in 0..GAMES_PER_CASE {
        let start = deal(case, &program, &scripts);
        let bot = pick_bot(case);
        let observed = play(&program, &traced_game, &start, bot, Tracing::On);
        for line in observed.printed {
            case.count(line != REFUSED);
            called_members.insert(line);
        }
        if let Some(snapshot) = observed.snapshot {
            case.mark_reached("save");
            assert_can_be_saved(snapshot);
        }

        play(&program, &untraced_game, &start, bot, Tracing::Off);
        assert!(
            *traced_game.state() == *untraced_game.state(),
            "the same seed gave another game"
        );
    }
    if case.seed % SEEDS_PER_LIVE_GAME == 1 {
        case.input = listing(&scripts);
        play_at_live_table(case, &program);
    }
}

#[test]
fn random_scripts_play_sound_and_repeatable_games() {
    let mut called_members = BTreeSet::new();
    let summary = fuzz(8, 30, |case| run_case(case, &mut called_members));
    summary.assert_reached(&["save", "live answer"]);

    let all_members: BTreeSet<&str> = CLASSES
        .iter()
        .flat_map(|class| class.members())
        .map(|member| member.name)
        .collect();
    let mut missed = all_members.clone();
    missed.retain(|name| !called_members.contains(*name));
    println!("members that were never called successfully: {missed:?}");
    if summary.is_full_run {
        assert!(
            missed.len() * 3 < all_members.len(),
            "a third of the members or more were not reached"
        );
    }
}
