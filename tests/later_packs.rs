//! A later bundled pack changes no mod and no stored file, and is loaded only when it is needed.
//!
//! The folder `release` stands in for the bundled packs, so that the tests choose what clashes.

mod support;

use std::path::Path;

use serde_json::{Value, json};
use support::commands::Sandbox;
use support::server::Server;
use support::stdio_table::StdioTable;

const FAME_DATA: &str = r#"
[general.cao_zhi]
name = { en = "Cao Zhi", zh = "曹植" }
kingdom = "wei"
gender = "male"
hp = 3
skills = ["luoying"]

[skill.luoying]
name = { en = "Fallen Petals", zh = "落英" }
params = { extra = 2 }

[skill.xinzhan]
name = "Mind Games"

[card.wooden_ox]
name = { en = "Wooden Ox", zh = "木牛流马" }
type = "armor"

[deck.revised]
extends = ["standard"]
cards = ["wooden_ox diamond 5"]

[marks]
power = "Authority"

[terms]
retreat = "Flee the field"
"#;

/// The skill with no effect gets a warning, which shows that the pack has been loaded.
const FAME_SCRIPT: &str = r#"
local luoying = sgs.skill("luoying")
luoying:modify("hand_limit", luoying.params.extra)
luoying:active({ run = function(me) me:add_mark("power", 5) end })
sgs.skill("xinzhan")
"#;
const FAME_IS_LOADED: &str = "`xinzhan` has no effect";

const CLASHING_DATA: &str = r#"
[general.cao_zhi]
name = { en = "Cao Zhi", zh = "曹植" }
gender = "male"
hp = 5
skills = ["luoying"]

[skill.luoying]
override = true
params = { extra = 7 }

[card.cart]
name = { en = "Wooden Ox", zh = "木牛流马" }
type = "weapon"
range = 4

[deck.revised]
extends = ["standard"]
cards = ["wooden_ox heart 2"]
"#;

const CLASHING_SCRIPT: &str = r#"
local has_helper = pcall(require, "helper")
local luoying = sgs.skill("luoying")
luoying:modify("hand_limit", has_helper and 0 or luoying.params.extra)
luoying:active({ limit = "phase", run = function(me) me:add_mark("power", 1) end })
"#;

const MODS: &str = "--mod release --mod m";
const FEW_GAMES: &str = "--games 2 --seed 1 --players 2 --mode free --bot random";

fn copy_folder(sandbox: &Sandbox, folder: &Path) {
    let project = Path::new(env!("CARGO_MANIFEST_DIR"));
    for entry in project.join(folder).read_dir().unwrap() {
        let path = folder.join(entry.unwrap().file_name());
        if project.join(&path).is_dir() {
            copy_folder(sandbox, &path);
        } else {
            let contents = std::fs::read(project.join(&path)).unwrap();
            sandbox.write(&format!("release/{}", path.display()), contents);
        }
    }
}

/// The mod `m`, beside a release that has `standard` and a small `fame`.
fn with_release(data: &str, script: &str) -> Sandbox {
    let sandbox = Sandbox::with_mod("m", data, script);
    copy_folder(&sandbox, Path::new("data/standard"));
    copy_folder(&sandbox, Path::new("scripts/standard"));
    let manifest = "[pack]\nid = 'fame'\nversion = '1'\napi = 1\n";
    sandbox.write("release/data/fame/pack.toml", manifest);
    sandbox.write("release/data/fame/all.toml", FAME_DATA);
    sandbox.write("release/scripts/fame/skills.lua", FAME_SCRIPT);
    sandbox.write("release/scripts/fame/helper.lua", "return {}");
    sandbox
}

/// Runs a scenario of the mod that must pass, and returns whether `fame` was loaded for it.
#[track_caller]
fn passes(sandbox: &Sandbox, scenario: &str) -> bool {
    let file = format!("[[scenario]]\nname = 's'\n{scenario}");
    sandbox.write("m/tests/scenarios/s.toml", file);
    let output = sandbox.command("test m --mod release").output().unwrap();
    let printed = String::from_utf8([output.stdout, output.stderr].concat()).unwrap();
    assert!(output.status.success(), "{printed}");
    printed.contains(FAME_IS_LOADED)
}

fn keys(object: &Value) -> Vec<&str> {
    object
        .as_object()
        .unwrap()
        .keys()
        .map(|key| &**key)
        .collect()
}

#[test]
fn in_a_mods_files_its_own_ids_names_and_marks_come_first() {
    let sandbox = with_release(CLASHING_DATA, CLASHING_SCRIPT);
    let loaded = passes(
        &sandbox,
        r#"
players = [
  { general = "曹植", skills = ["fame:luoying"], hand = ["木牛流马", "Wooden Ox"] },
  { general = "fame:cao_zhi" },
  { general = "cao_zhi" },
]
steps = ["a play wooden_ox", "a invoke luoying", "a invoke fame:luoying"]
expect.a.attack_range = 4
expect.a.marks = { "trial:power" = 1, "fame:power" = 5 }
expect.b.hand_limit = 5
expect.c.hand_limit = 12
"#,
    );
    assert!(loaded);
}

#[test]
fn on_the_command_line_a_bare_id_is_the_mods() {
    let sandbox = with_release(CLASHING_DATA, CLASHING_SCRIPT);
    let both = "--generals cao_zhi,fame:cao_zhi --deck revised";
    let results = sandbox.json(&format!("sim {MODS} {FEW_GAMES} {both}"));
    assert_eq!(keys(&results["generals"]), ["cao_zhi", "fame:cao_zhi"]);
    let skills = keys(&results["skills"]);
    assert!(skills.contains(&"luoying") && skills.contains(&"fame:luoying"));
    assert!(keys(&results["cards"]).contains(&"cart"));

    for (written, id) in [
        ("cao_zhi", "cao_zhi"),
        ("曹植", "cao_zhi"),
        ("wooden ox", "cart"),
    ] {
        let shown = sandbox.json(&format!("show {MODS} '{written}'"));
        assert_eq!(shown.as_array().unwrap().len(), 1, "{shown}");
        assert_eq!(shown[0]["id"], id);
    }
    let sets = "--set general.cao_zhi.hp=9 --set skill.luoying.params.extra=1";
    let shown = |id| sandbox.json(&format!("show {MODS} {sets} {id}"));
    assert_eq!(shown("cao_zhi")[0]["hp"], 9);
    assert_eq!(shown("fame:cao_zhi")[0]["hp"], 3);
    assert_eq!(shown("fame:luoying")[0]["params"]["extra"], 2);
}

#[test]
fn a_ban_of_what_a_mod_has_spares_the_later_pack() {
    let sandbox = with_release("[general.fame]\ngender = 'male'\nhp = 4", "");
    let results = sandbox.json(&format!(
        "sim {MODS} {FEW_GAMES} --packs fame,trial --ban fame"
    ));
    assert_eq!(keys(&results["generals"]), ["cao_zhi"]);
}

#[test]
fn a_mods_own_words_are_not_shown_as_a_later_packs_terms() {
    let script = r#"sgs.skill("waver"):active({
  run = function(me)
    me:add_mark("power", 1)
    me:choose_option({ "retreat", "stay" })
  end,
})"#;
    let sandbox = with_release("", script);
    let scenario = "players = [{ skills = ['waver'] }, { general = 'cao_zhi' }]
steps = ['a invoke waver', 'a choose retreat']
expect.a.marks = { power = 1 }";
    assert!(passes(&sandbox, scenario));
    let (trace, _) = sandbox.run("test m --mod release --trace", 0);
    assert!(trace.contains("power"), "{trace}");
    assert!(
        !trace.contains("Authority") && !trace.contains("Flee"),
        "{trace}"
    );
}

#[test]
fn a_mod_borrows_with_no_flag_and_pays_only_then() {
    let plain = with_release("", "");
    assert!(!passes(&plain, "players = [{}, {}]\nexpect.a.hp = 4"));
    for general in ["cao_zhi", "曹植"] {
        let scenario =
            format!("players = [{{ general = '{general}' }}, {{}}]\nexpect.a.hand_limit = 5");
        assert!(passes(&plain, &scenario));
    }

    let in_data = "[general.poet]\ngender = 'male'\nhp = 4\nskills = ['luoying']";
    let scenario = "players = [{ general = 'poet' }, {}]\nexpect.a.hand_limit = 6";
    assert!(passes(&with_release(in_data, ""), scenario));
    let patched = format!("{in_data}\n[skill.luoying]\noverride = true\nparams.extra = 3");
    assert!(passes(
        &with_release(&patched, ""),
        &scenario.replace('6', "7")
    ));

    let in_script =
        "sgs.skill('learn'):active({ run = function(me) me:gain_skill('luoying') end })";
    let scenario = "players = [{ skills = ['learn'] }, {}]
steps = ['a invoke learn']
expect.a.hand_limit = 6";
    assert!(passes(&with_release("", in_script), scenario));
}

#[test]
fn a_mod_that_requires_a_later_pack_shares_its_marks_and_scripts() {
    let script = "require('helper')
sgs.skill('rise'):active({ run = function(me) me:add_mark('power', 1) end })";
    let scenario = "players = [{ skills = ['rise'] }, {}]
steps = ['a invoke rise']
expect.a.marks = { 'fame:power' = 1 }";
    assert!(passes(
        &with_release("requires = ['fame']", script),
        scenario
    ));
}

#[test]
fn games_load_a_later_pack_only_if_they_name_it_and_go_the_same_either_way() {
    let sandbox = with_release("", "");
    let sim = |flags: &str| {
        let (json, warnings) = sandbox.run(&format!("sim {MODS} {FEW_GAMES} --json {flags}"), 0);
        let mut results: Value = serde_json::from_str(&json).unwrap();
        results["options"].take();
        (results, warnings.contains(FAME_IS_LOADED))
    };
    let (without, loaded) = sim("");
    assert!(!loaded);
    assert_eq!(sim("--ban cao_zhi"), (without, true));
    for flags in [
        "--packs all",
        "--packs fame",
        "--deck revised",
        "--set general.cao_zhi.hp=4",
    ] {
        assert!(sim(flags).1, "{flags}");
    }
    sandbox.assert_fails(&format!("sim {MODS} --generals cao_zhii"), 2, "`cao_zhi`");
}

#[test]
fn a_player_can_look_up_what_is_not_loaded() {
    let sandbox = with_release("", "");
    let mut table = StdioTable::start(sandbox.command(&format!("play {MODS} --seed 1")));
    table.wait_for(&["question"]);
    table.send(json!({ "type": "look_up", "text": "落英" }));
    let reply = table.wait_for(&["found", "error"]);
    assert!(reply.to_string().contains("Fallen Petals"), "{reply}");
}

/// The checkpoint with the pool of a record's game, when it is resumed with these packs stored.
fn pool_on_resuming(sandbox: &Sandbox, packs: Value) -> String {
    let header = json!({
        "format": "sgs-record", "version": 1, "engine": "0.1.0", "started": 1, "content": "",
        "mods": ["release", "m"], "sets": [], "game": "sanguosha",
        "options": { "players": 2, "packs": packs },
        "seed": 1, "people": [0], "time_limit_ms": 0, "pace_ms": 0,
    });
    sandbox.write("game.jsonl", format!("{header}\n"));
    let resume = "play --resume game.jsonl --plain --watch";
    sandbox.command(resume).output().unwrap();
    let record = sandbox.read("game.jsonl");
    let mut lines = record.lines();
    let checkpoint = lines.find(|line| line.contains("general_pool"));
    checkpoint.unwrap().into()
}

#[test]
fn a_stored_all_is_the_original_packs_and_the_mods() {
    let sandbox = with_release("[general.poet]\ngender = 'male'\nhp = 4", "");
    let pool = pool_on_resuming(&sandbox, json!(["all"]));
    assert!(pool.contains("trial:poet") && pool.contains("standard:guan_yu"));
    assert!(!pool.contains("fame:"));
    assert!(pool_on_resuming(&sandbox, json!(["all", "fame"])).contains("fame:cao_zhi"));

    let mut results = sandbox.json(&format!("sim {MODS} {FEW_GAMES} --packs all"));
    results["options"]["packs"] = json!(["all"]);
    sandbox.write("old.json", results.to_string());
    let (report, _) = sandbox.run("report old.json", 0);
    let packs = "standard,fire,forest,god,maneuvering,mountain,wind,trial";
    assert!(report.contains(packs), "{report}");
}

#[test]
fn what_is_stored_today_names_the_later_packs() {
    let today = json!(["all", "fame", "revised", "hegemony", "contest"]);
    let sandbox = Sandbox::new();
    let results = sandbox.json(&format!("sim {FEW_GAMES} --packs all"));
    assert_eq!(results["options"]["packs"], today);

    let play = "play --packs all --plain --record game.jsonl";
    sandbox.command(play).output().unwrap();
    let record = sandbox.read("game.jsonl");
    let header: Value = serde_json::from_str(record.lines().next().unwrap()).unwrap();
    assert_eq!(header["options"]["packs"], today);

    let server = Server::start(&[]);
    let create = json!({ "game": "sanguosha", "options": { "players": 2, "packs": ["all"] } });
    let players = server.table(1, create);
    let stored = std::fs::read(server.table_file(&players[0].code)).unwrap();
    let table: Value = serde_json::from_slice(&stored).unwrap();
    assert_eq!(table["plan"]["options"]["packs"], today);
}
