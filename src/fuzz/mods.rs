//! A mod's files and `--set` values, changed at random, then checked, looked up and played.

use std::cell::RefCell;
use std::fs;
use std::path::{Path, PathBuf};
use std::rc::Rc;

use serde_json::Value;

use super::{Dice, FuzzCase, assert_can_be_shown, assert_clear, fuzz, mutate};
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

const EXAMPLE: &str = "examples/night_raid";
const QUESTIONS: usize = 40;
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

type Files = Vec<(PathBuf, String)>;

fn sound_files() -> Files {
    let paths = ["data", "scripts"]
        .map(|folder| find_files(&Path::new(EXAMPLE).join(folder), &mut Vec::new()))
        .concat();
    let file = |path: &PathBuf| {
        (
            path.strip_prefix(EXAMPLE).unwrap().into(),
            fs::read_to_string(path).unwrap(),
        )
    };
    paths
        .iter()
        .map(file)
        .chain([("data/more.toml".into(), MORE_DATA.into())])
        .collect()
}

fn check(files: &Files, sets: Vec<String>) -> ModCheck {
    let folder = tempfile::tempdir().unwrap();
    for (path, text) in files {
        let path = folder.path().join(path);
        fs::create_dir_all(path.parent().unwrap())
            .and_then(|()| fs::write(path, text))
            .unwrap();
    }
    ModCheck::read(
        Sources {
            mods: vec![folder.path().into()],
            sets,
        },
        None,
        None,
    )
}

/// Sets something in a file to a changed value.
fn assignment(random: &mut Random, file: &str) -> String {
    let data: Value = toml::from_str(file).unwrap();
    let paths = mutate::paths(&data);
    let path = random.one_of(
        &paths
            .iter()
            .filter(|path| path.matches('/').count() > 2)
            .chain(&paths[..1])
            .collect::<Vec<_>>(),
    );
    let mut value = serde_json::json!([data.pointer(path)]);
    mutate::json(random, &mut value, &data);
    let value = if random.one_in(2) {
        value[0].to_string()
    } else {
        value[0].to_string().replace(['"', '[', ']'], "")
    };
    let set = format!("{}={value}", path[1..].replace('/', "."));
    if random.one_in(4) {
        mutate::text(random, &set, file)
    } else {
        set
    }
}

fn change(case: &mut FuzzCase, files: &mut Files) -> Vec<String> {
    let random = &mut case.random;
    let extension = random.one_of(&["toml", "toml", "toml", "lua"]);
    let mut kin: Vec<usize> = (0..files.len())
        .filter(|index| has_extension(&files[*index].0, extension))
        .collect();
    kin.extend(vec![kin[kin.len() - 1]; 3]);
    let (donor, (path, text)) = (
        files[random.one_of(&kin)].1.clone(),
        &mut files[random.one_of(&kin)],
    );
    if extension == "toml" && random.one_in(3) {
        case.input = assignment(random, text);
        return vec![case.input.clone()];
    }
    for _ in 0..1 + random.below(2) {
        *text = if extension == "lua" {
            mutate::text(random, text, &donor)
        } else {
            mutate::toml(random, text, &donor)
        };
    }
    case.input = format!("{}:\n{text}", path.display());
    Vec::new()
}

struct Opening(Bots, usize);

impl Controller for Opening {
    fn answer(&mut self, ask: &Ask) -> Result<Answer, Interrupt> {
        self.1 += 1;
        if self.1 < QUESTIONS {
            self.0.answer(ask)
        } else {
            Err(Interrupt)
        }
    }
}

fn play_opening(program: &Program, random: &mut Random) {
    let options = GameOptions {
        players: 3,
        mode: "team".into(),
        deck: "frost".into(),
        generals: ["scout", "veteran", "raider", "quartermaster", "guan_yu"]
            .map(String::from)
            .into(),
        ..GameOptions::default()
    };
    let setup = match options.resolve(&program.book) {
        Ok(setup) => setup,
        Err(problem) => return assert_can_be_shown(&problem),
    };
    let (game, bots) = (
        program.game(),
        Bots::new(program, &[BotKind::Eager; 3], 0, BotOptions::default()),
    );
    game.settings.set(GameSettings {
        verify: true,
        ..GameSettings::default()
    });
    game.load(setup.deal(&program.book, random.split()))
        .unwrap();
    game.run(Rc::new(RefCell::new(Opening(bots, 0))));
    assert_eq!(game.violation(), None);
    game.take_faults()
        .iter()
        .for_each(|fault| assert_clear(&fault.diagnostic()));
}

#[test]
fn a_changed_mod_plays_or_is_refused_with_a_place() {
    let sound = sound_files();
    assert_eq!(check(&sound, Vec::new()).problems, []);
    fuzz(25, 10, |case| {
        let mut files = sound.clone();
        let sets = change(case, &mut files);
        let ModCheck {
            program,
            problems,
            is_playable,
            ..
        } = check(&files, sets);
        for problem in &problems {
            if problem.message.en.starts_with("--set") {
                assert_can_be_shown(problem)
            } else {
                assert_clear(problem)
            }
        }
        case.count(is_playable);
        if is_playable {
            for game in GAMES {
                game.info(&program);
                assert!(!game.rules(&program, RuleQuery::All).unwrap().is_empty());
            }
            play_opening(&program, &mut case.random);
        }
    });
}
