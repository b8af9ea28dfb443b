//! Mods made of random declarations and random calls of the API, played under the check of invariants.

mod author;
mod values;

use std::cell::RefCell;
use std::collections::BTreeSet;
use std::rc::Rc;
use std::sync::{Arc, LazyLock};

use serde_json::json;

use self::author::Author;
use super::{Dice, FuzzCase, Sitting, assert_clear, assert_printable, fuzz};
use crate::base::source::SourceFile;
use crate::base::{Lang, Name, Random, Seat};
use crate::engine::bot::{BotKind, BotOptions, Bots};
use crate::engine::content::{Content, ScriptFile, Sources};
use crate::engine::lua::Program;
use crate::engine::lua::api::CLASSES;
use crate::engine::narration::Narrator;
use crate::engine::options::GameOptions;
use crate::engine::rules::{
    Answer, Ask, Controller, Game, GameSettings, Interrupt, LogEntry, LogEvent, Position,
};
use crate::engine::state::State;
use crate::play::games::{Hosted, Sanguosha, through_json, with_content};
use crate::play::record::{Record, RecordFile, Replay, Seed, TableSetup};
use crate::play::room::Launch;
use crate::play::session::{Start, verify};

const SKILLS: usize = 25;
const GAMES_PER_MOD: usize = 4;
/// A game is cut off after this many questions and rest points.
const MOMENTS: usize = 60;
const SEEDS_PER_LIVE_GAME: u64 = 8;
const LIVE_QUESTIONS: usize = 12;
/// Bots that learn skills by trial take too long for a usual run.
const SEEDS_PER_LEARNER: u64 = 500;

const CARDS: [&str; 4] = ["odd_basic", "odd_trick", "odd_delayed", "odd_answer"];
const EQUIPMENT: [&str; 2] = ["odd_weapon", "odd_armor"];
const GENERALS: [&str; 4] = ["odd_a", "odd_b", "odd_c", "odd_d"];
const MODE: &str = "odd_mode";
const DATA: &str = r#"
pack = { id = "odd", version = "1.0.0", api = 1, requires = ["standard", "maneuvering"] }
card.odd_basic = { type = "basic", rescues = "anyone" }
card.odd_trick = { type = "trick", recastable = true }
card.odd_delayed = { type = "delayed_trick" }
card.odd_answer = { type = "trick", offsets = ["slash", "trick"], offsets_for = "anyone" }
card.odd_weapon = { type = "weapon", range = 2 }
card.odd_armor = { type = "armor" }
marks.slash = "Mark"
terms.slash = "Term"
mode.odd_mode = {}

[deck.odd]
extends = ["standard", "maneuvering"]
cards = [
  "4 x odd_basic heart 2", "4 x odd_trick spade 3", "4 x odd_delayed club 4", "4 x odd_answer heart 9",
  "4 x odd_weapon diamond 5", "4 x odd_armor club K",
]
"#;

static CONTENT: LazyLock<Content> = LazyLock::new(|| {
    let folder = tempfile::tempdir().unwrap();
    std::fs::create_dir(folder.path().join("data")).unwrap();
    let general = |(index, id): (usize, &&str)| {
        let skills: Vec<String> = (index..SKILLS)
            .step_by(GENERALS.len())
            .map(skill_id)
            .collect();
        format!("[general.{id}]\ngender = \"male\"\nhp = 4\nskills = {skills:?}\n")
    };
    let generals: String = GENERALS.iter().enumerate().map(general).collect();
    std::fs::write(
        folder.path().join("data/pack.toml"),
        format!("{DATA}{generals}"),
    )
    .unwrap();
    let (content, problems) = Content::load(&Sources {
        mods: vec![folder.path().into()],
        ..Sources::default()
    });
    assert_eq!(problems, []);
    content
});

struct RandomScript {
    id: String,
    /// The call that makes the script, and then each declaration.
    pieces: Vec<String>,
    /// Takes the first piece's place if that is refused, so that other files can still name the script.
    fallback: String,
}

impl RandomScript {
    /// Drops the pieces that hold these bytes, and says whether that changed anything.
    fn drop_pieces(&mut self, faults: &[usize]) -> bool {
        let (before, mut end) = (self.pieces.clone(), 0);
        for (index, piece) in self.pieces.iter_mut().enumerate() {
            let start = end;
            end += piece.len();
            if faults.iter().any(|fault| (start..end).contains(fault)) {
                *piece = if index == 0 {
                    self.fallback.clone()
                } else {
                    String::new()
                };
            }
        }
        self.pieces != before
    }
}

fn write_mod(random: &mut Random) -> Vec<RandomScript> {
    let mut author = Author::new(random, &CONTENT);
    let mut file = |factory: &str, id: &str, plain_spec: &str| RandomScript {
        id: id.into(),
        pieces: author.script(factory, id),
        fallback: author::heading(factory, id, plain_spec),
    };
    let mut files: Vec<RandomScript> = (0..SKILLS)
        .map(|index| file("skill", &skill_id(index), "{}"))
        .collect();
    files.extend(EQUIPMENT.map(|id| file("skill", id, "{}")));
    files.extend(CARDS.map(|id| file("card", id, "{ targets = 1, effect = function() end }")));
    files.push(file("mode", MODE, "{ winners = function() end }"));
    files
}

fn skill_id(index: usize) -> String {
    format!("skill_{index:02}")
}

fn load(case: &mut FuzzCase, files: &mut [RandomScript]) -> Program {
    loop {
        case.input = listing(files.iter());
        let script = |file: &RandomScript| {
            let source = SourceFile::new(file.id.clone(), file.pieces.concat());
            ScriptFile {
                module: file.id.clone(),
                file: Arc::new(source),
            }
        };
        let (mut content, mut problems) = (CONTENT.clone(), Vec::new());
        content.packs.last_mut().unwrap().scripts = files.iter().map(script).collect();
        let program = Program::from_content(content, &mut problems);
        problems.iter().for_each(assert_clear);
        problems.retain(|problem| problem.is_error());
        let Some(first) = problems.first() else {
            return program;
        };
        assert!(
            problems
                .iter()
                .all(|problem| !problem.message.en.contains("syntax error")),
            "{problems:?}"
        );
        let mut has_mended = false;
        for file in &mut *files {
            let places = problems
                .iter()
                .flat_map(|problem| &problem.location)
                .filter(|at| at.file.path == file.id);
            has_mended |=
                file.drop_pieces(&places.map(|place| place.span.start).collect::<Vec<_>>());
        }
        assert!(
            has_mended,
            "sound code is blamed: {}",
            first.render(Lang::En, false)
        );
    }
}

fn listing<'a>(files: impl Iterator<Item = &'a RandomScript>) -> String {
    files
        .map(|file| format!("-- {}.lua\n{}\n", file.id, file.pieces.concat()))
        .collect()
}

/// Lets bots answer, and looks at the game as front ends and records would.
struct ObservingBots {
    bots: Bots,
    narrator: Narrator,
    moments: usize,
    printed: Vec<String>,
    last_rest: Option<State>,
}

impl ObservingBots {
    fn go_on(&mut self) -> Result<(), Interrupt> {
        self.moments += 1;
        if self.moments < MOMENTS {
            Ok(())
        } else {
            Err(Interrupt)
        }
    }
}

impl Controller for ObservingBots {
    fn answer(&mut self, ask: &Ask) -> Result<Answer, Interrupt> {
        self.go_on()?;
        if self.moments.is_multiple_of(4) {
            ask.view().table();
            assert_printable(&self.narrator.prompt(ask));
            ask.question
                .offers
                .iter()
                .for_each(|offer| assert_printable(&self.narrator.offer(ask, offer)));
        }
        self.bots.answer(ask)
    }

    fn observe(&mut self, _: &Game, entries: &[LogEntry]) {
        for LogEntry { notice, .. } in entries {
            match notice {
                LogEvent::Print { text } => self.printed.push(text.clone()),
                _ if notice.is_trace() => {}
                _ => assert_printable(&self.narrator.notice(notice).unwrap_or_default()),
            }
        }
    }

    fn rest(&mut self, game: &Game) -> Result<(), Interrupt> {
        if self.moments.is_multiple_of(8) {
            self.last_rest = Some(game.state().clone());
        }
        self.go_on()
    }
}

fn play(program: &Program, game: &Game, first: &State, bot: BotKind, trace: bool) -> ObservingBots {
    let bots = Bots::new(
        program,
        &vec![bot; first.players.len()],
        0,
        BotOptions {
            hints: true,
            simulations: 3,
        },
    );
    let narrator = Narrator::new(
        &program.book,
        if trace { Lang::En } else { Lang::Zh },
        Vec::new(),
    );
    let watcher = ObservingBots {
        bots,
        narrator,
        moments: 0,
        printed: Vec::new(),
        last_rest: None,
    };
    let watcher = Rc::new(RefCell::new(watcher));
    game.settings.set(GameSettings {
        keep_position: bot.needs_position(),
        log: trace,
        trace,
        report_passes: trace,
        verify: true,
    });
    game.load(first.clone()).unwrap();
    game.run(watcher.clone());
    assert_eq!(game.violation(), None);
    game.take_faults()
        .iter()
        .for_each(|fault| assert_clear(&fault.diagnostic()));
    Rc::into_inner(watcher).unwrap().into_inner()
}

fn deal(case: &mut FuzzCase, program: &Program, files: &[RandomScript]) -> State {
    let random = &mut case.random;
    let mode = random.one_of(&["identity", "identity", "free", MODE]);
    let options = GameOptions {
        players: 2 + random.below(4),
        mode: mode.into(),
        deck: "odd".into(),
        packs: vec!["all".into()],
        ..GameOptions::default()
    };
    let mut setup = options.resolve(&program.book).unwrap();
    setup.choose_generals = random.one_in(8);
    let ids: Vec<String> = (0..2 + random.below(14))
        .map(|_| skill_id(random.below(SKILLS)))
        .collect();
    for seat in &mut setup.seats {
        let general = random.one_of(&setup.general_pool);
        let own = ids
            .iter()
            .filter(|_| !random.one_in(3))
            .map(|id| Name::qualified(name!("odd"), id));
        let skills: BTreeSet<Name> = own
            .chain(program.book.skills_of(general).iter().copied())
            .collect();
        seat.skills = Some(skills.into_iter().collect());
    }
    let in_play = files
        .iter()
        .enumerate()
        .filter(|(index, file)| *index >= SKILLS || ids.contains(&file.id));
    case.input = format!(
        "{}{mode}: {:?}",
        listing(in_play.map(|(_, file)| file)),
        setup.seats
    );
    setup.deal(&program.book, random.split())
}

fn assert_can_be_saved(state: State) {
    assert_eq!(state.check_saved(), Ok(()));
    let position = Position::from(state);
    let read = through_json(&position);
    assert!(read == position, "JSON changed the state");
}

/// A table shows whatever scripts make and ask, and its record plays the same again.
fn play_live(program: &Program, random: &mut Random) {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("game.jsonl");
    let options = json!({ "players": 3, "deck": "odd", "generals": GENERALS, "bots": ["random"], "random_generals": true });
    let setup = TableSetup::new(
        Sanguosha.id(),
        serde_json::from_value(options).unwrap(),
        Seed::Number(random.seed()),
        vec![Seat(0)],
    );
    let launch = || {
        Launch::new(with_content(
            &Sanguosha,
            program.clone(),
            Sources::default(),
        ))
    };
    let mut sitting = Sitting::at(
        launch()
            .spawn(Start::New(setup, Some(RecordFile::create(&path).unwrap())))
            .unwrap(),
    );
    sitting.play(LIVE_QUESTIONS);
    sitting.leave();
    let record = Record::read(&path).unwrap();
    Replay::new(&record).unwrap();
    verify(&record, launch().content.as_ref()).unwrap();
}

#[test]
fn random_scripts_play_sound_and_repeatable_games() {
    let mut succeeded = BTreeSet::new();
    let was_full_run = fuzz(8, 30, |case| {
        let mut files = write_mod(&mut case.random);
        let program = load(case, &mut files);
        let (game, twin) = (program.game(), program.game());
        for _ in 0..GAMES_PER_MOD {
            let first = deal(case, &program, &files);
            let learns = case.seed % SEEDS_PER_LEARNER == SEEDS_PER_LEARNER - 1;
            let kinds = if learns {
                [BotKind::Basic, BotKind::Search]
            } else {
                [BotKind::Random, BotKind::Eager]
            };
            let bot = case.random.one_of(&kinds);
            let ObservingBots {
                printed, last_rest, ..
            } = play(&program, &game, &first, bot, true);
            for line in printed {
                case.count(line != author::REFUSED);
                succeeded.insert(line);
            }
            last_rest.into_iter().for_each(assert_can_be_saved);
            play(&program, &twin, &first, bot, false);
            assert!(
                *game.state() == *twin.state(),
                "the same seed gave another game"
            );
        }
        if case.seed % SEEDS_PER_LIVE_GAME == 1 {
            case.input = listing(files.iter());
            play_live(&program, &mut case.random);
        }
    });
    let members: BTreeSet<&str> = CLASSES
        .iter()
        .flat_map(|class| class.members())
        .map(|member| member.name)
        .collect();
    let missed: Vec<_> = members
        .iter()
        .filter(|name| !succeeded.contains(**name))
        .collect();
    println!("members that were never called successfully: {missed:?}");
    assert!(
        !was_full_run || missed.len() * 3 < members.len(),
        "many members were not reached"
    );
}
