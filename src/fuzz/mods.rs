//! A mod's files and `--set` values, changed at random, then checked, looked up and played.

use std::cell::RefCell;
use std::fs;
use std::path::{Path, PathBuf};
use std::rc::Rc;

use serde_json::{Value, json};

use super::asserts::{assert_can_be_shown, assert_has_cause_and_place};
use super::mutate;
use super::random_ext::RandomExt;
use super::runner::{FuzzCase, fuzz};
use crate::base::Random;
use crate::base::source::{find_files, has_extension};
use crate::engine::bot::{BotKind, BotOptions, Bots};
use crate::engine::content::Sources;
use crate::engine::lua::Program;
use crate::engine::options::GameOptions;
use crate::engine::rules::{Answer, Ask, Controller, GameSettings, Interrupt};
use crate::play::games::GAMES;
use crate::play::session::RuleQuery;
use crate::tools::check::ModCheck;

const EXAMPLE_MOD: &str = "examples/night_raid";
/// A game is cut off at this question, to keep a case short.
const MAX_QUESTIONS: usize = 40;
const PLAYERS: usize = 3;
/// The kinds of table and key that the example lacks.
const MORE_DATA: &str = r##"
kingdom.jin = { name = "Jin", color = "#aa00aa", becomes = ["wei", "wu"] }
general.guan_yu = { override = true, hp = 5, kingdom = "jin", hidden = false }
skill.wusheng = { override = true, hints = { bonus = 1.5 } }
card.frost_slash = { type = "basic", family = "slash", element = "thunder", hints = { keep = 3 } }
card.parry = { type = "basic", offsets = ["slash", "trick"], offsets_for = "anyone", recastable = true }
card.mule = { type = "defensive_horse", distance = 2 }
card.peach = { override = true, rescues = "self" }
deck.standard = { override = true, count = { slash = 20 }, remove = ["duel"] }
deck.frost = { extends = ["raid"], cards = ["4 x frost_slash club 2", "3 x parry heart 3", "mule heart K"] }
doudizhu.kickers = { override = true, copies = 2 }

[mode.team]
override = true
shuffle_roles = true
roles.warm = { name = "Warm", side = "warm", open = true, leader = true }
roles.cool = { name = "Cool", alone = true }
tables.3 = ["warm", "cool", "cool"]
"##;

#[derive(Clone)]
struct ModFile {
    /// The path within the mod's folder.
    path: PathBuf,
    text: String,
}

fn valid_files() -> Vec<ModFile> {
    let mut files = Vec::new();
    for folder in ["data", "scripts"] {
        for path in find_files(&Path::new(EXAMPLE_MOD).join(folder), &mut Vec::new()) {
            files.push(ModFile {
                path: path.strip_prefix(EXAMPLE_MOD).unwrap().into(),
                text: fs::read_to_string(&path).unwrap(),
            });
        }
    }
    files.push(ModFile {
        path: "data/more.toml".into(),
        text: MORE_DATA.into(),
    });
    files
}

fn check_mod(files: &[ModFile], sets: Vec<String>) -> ModCheck {
    let folder = tempfile::tempdir().unwrap();
    for file in files {
        let path = folder.path().join(&file.path);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, &file.text).unwrap();
    }
    let sources = Sources {
        mods: vec![folder.path().into()],
        sets,
    };
    ModCheck::read(sources, None, None)
}

/// An argument for `--set` that gives something in this data file a changed value.
fn random_set_argument(random: &mut Random, file: &str) -> String {
    let data: Value = toml::from_str(file).unwrap();
    let all_paths = mutate::paths(&data);
    // What can be set is at least as deep as `/general/scout/hp`. The first path is too shallow.
    let mut candidates: Vec<&String> = all_paths
        .iter()
        .filter(|path| path.matches('/').count() > 2)
        .collect();
    candidates.push(&all_paths[0]);
    let path = random.one_of(&candidates);

    // The value is wrapped in an array, since `mutate::json` changes only what is inside its root.
    let mut wrapped = json!([data.pointer(path)]);
    mutate::json(random, &mut wrapped, &data);
    let mut value = wrapped[0].to_string();
    let keeps_punctuation = random.one_in(2);
    if !keeps_punctuation {
        value = value.replace(['"', '[', ']'], "");
    }

    let key = path[1..].replace('/', ".");
    let argument = format!("{key}={value}");
    if random.one_in(4) {
        mutate::text(random, &argument, file)
    } else {
        argument
    }
}

/// Either changes one of the files, or returns an argument for `--set`.
fn change_mod(case: &mut FuzzCase, files: &mut [ModFile]) -> Vec<String> {
    let random = &mut case.random;
    let extension = random.one_of(&["toml", "toml", "toml", "lua"]);
    let mut candidates: Vec<usize> = (0..files.len())
        .filter(|&index| has_extension(&files[index].path, extension))
        .collect();
    // The last file is made more likely, since `MORE_DATA` has the most kinds of key.
    let last = *candidates.last().unwrap();
    candidates.extend([last; 3]);
    let donor = files[random.one_of(&candidates)].text.clone();
    let file = &mut files[random.one_of(&candidates)];

    if extension == "toml" && random.one_in(3) {
        let argument = random_set_argument(random, &file.text);
        case.input = argument.clone();
        return vec![argument];
    }
    for _ in 0..random.between(1, 2) {
        file.text = if extension == "lua" {
            mutate::text(random, &file.text, &donor)
        } else {
            mutate::toml(random, &file.text, &donor)
        };
    }
    case.input = format!("{}:\n{}", file.path.display(), file.text);
    Vec::new()
}

/// Lets bots answer the first questions of a game, and then interrupts it.
struct OpeningBots {
    bots: Bots,
    questions: usize,
}

impl Controller for OpeningBots {
    fn answer(&mut self, ask: &Ask) -> Result<Answer, Interrupt> {
        self.questions += 1;
        if self.questions >= MAX_QUESTIONS {
            return Err(Interrupt);
        }
        self.bots.answer(ask)
    }
}

fn play_opening(case: &mut FuzzCase, program: &Program) {
    let generals = ["scout", "veteran", "raider", "quartermaster", "guan_yu"];
    let options = GameOptions {
        players: PLAYERS,
        mode: "team".into(),
        deck: "frost".into(),
        generals: generals.map(String::from).into(),
        ..GameOptions::default()
    };
    let setup = match options.resolve(&program.book) {
        Ok(setup) => setup,
        // The change may have removed something that the options name.
        Err(problem) => {
            assert_can_be_shown(&problem);
            return;
        }
    };

    let game = program.game();
    game.settings.set(GameSettings {
        verify: true,
        ..GameSettings::default()
    });
    let state = setup.deal(&program.book, case.random.split());
    game.load(state).unwrap();
    let bots = Bots::new(
        program,
        &[BotKind::Eager; PLAYERS],
        0,
        BotOptions::default(),
    );
    let controller = Rc::new(RefCell::new(OpeningBots { bots, questions: 0 }));
    game.run(controller.clone());

    if controller.borrow().questions > 0 {
        case.mark_reached("play");
    }
    assert_eq!(game.violation(), None);
    for fault in game.take_faults() {
        assert_has_cause_and_place(&fault.diagnostic());
    }
}

#[test]
fn a_changed_mod_plays_or_is_refused_with_a_place() {
    let valid_files = valid_files();
    assert_eq!(check_mod(&valid_files, Vec::new()).problems, []);
    let summary = fuzz(25, 10, |case| {
        let mut files = valid_files.clone();
        let sets = change_mod(case, &mut files);
        let check = check_mod(&files, sets);
        for problem in &check.problems {
            // An argument is in no file, so a problem with it has no place.
            if problem.message.en.starts_with("--set") {
                assert_can_be_shown(problem);
            } else {
                assert_has_cause_and_place(problem);
            }
        }

        case.count(check.is_playable);
        if !check.is_playable {
            assert!(!check.problems.is_empty(), "no cause is given");
            return;
        }
        for game in GAMES {
            game.info(&check.program);
            let rules = game.rules(&check.program, RuleQuery::All).unwrap();
            assert!(!rules.is_empty());
        }
        play_opening(case, &check.program);
    });
    summary.assert_reached(&["play"]);
}
