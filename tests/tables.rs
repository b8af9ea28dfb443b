//! A mode's own players, deck and pool, and table options, in every way of setting up a table.

mod support;

use serde_json::{Value, json};
use support::commands::Sandbox;
use support::server::{Player, Server};

const DATA: &str = r#"
[mode.1x1]
players = 2
deck = "short"
packs = ["wind"]
min_generals = 6

[mode.club]
players = 3
packs = []
generals_with = "title"

[deck.short]
cards = ["30 x slash spade 7"]

[option.year]
name = { en = "Year", zh = "年份" }
modes = ["1x1"]
choices.classic = {}
choices.2012 = { name = "新版", deck = "full" }

[option.gift]
max = 3

[option.crowd]
min_generals_per_player = 9

[general.scout]
gender = "male"
hp = 3

[general.poet]
title = "Poet"
gender = "male"
hp = 3
"#;

const SCRIPT: &str = r#"
local function winners()
  if #game.players == 1 then return game.players end
end
sgs.mode("1x1", { winners = winners }):on("game_start", { run = function()
  print("year", game:option("year"), "crowd", game:option("crowd"), "cards", #game.draw_pile)
end })
sgs.mode("club", { winners = winners })
sgs.option("gift"):on("initial_cards", { run = function(_, deal) deal:add(game:option("gift")) end })
"#;

const INVALID: i32 = 1;
const USAGE: i32 = 2;

fn sandbox() -> Sandbox {
    Sandbox::with_mod(".", DATA, SCRIPT)
}

fn sim(sandbox: &Sandbox, flags: &str) -> Value {
    sandbox.json(&format!("sim --games 1 {flags}"))
}

fn pool(sandbox: &Sandbox, flags: &str) -> Vec<String> {
    let results = sim(sandbox, flags);
    let generals = results["generals"].as_object().unwrap();
    generals.keys().cloned().collect()
}

fn trace(sandbox: &Sandbox, flags: &str) -> String {
    sandbox
        .run(&format!("sim --trace {flags}"), 0)
        .0
        .replace('\t', " ")
}

fn header(sandbox: &Sandbox, record: &str) -> Value {
    serde_json::from_str(sandbox.read(record).lines().next().unwrap()).unwrap()
}

#[test]
fn a_mode_brings_its_players_and_deck_and_flags_win() {
    let sandbox = sandbox();
    let table = |flags| {
        let options = &sim(&sandbox, flags)["options"];
        json!([options["players"], options["deck"]])
    };
    assert_eq!(table("--mode 1x1"), json!([2, "short"]));
    assert_eq!(
        table("--mode 1x1 --players 3 --deck full"),
        json!([3, "full"])
    );
    assert_eq!(table("--mode 1x1 --option year=2012"), json!([2, "full"]));
    assert_eq!(
        table("--mode 1x1 --option year=2012 --deck short"),
        json!([2, "short"])
    );
    assert_eq!(table("--mode free"), json!([8, "standard"]));
}

#[test]
fn a_pool_is_the_modes_packs_and_every_mod() {
    let sandbox = sandbox();
    let own = pool(&sandbox, "--mode 1x1");
    assert_eq!(own.len(), 8 + 2, "{own:?}");
    assert!(own.contains(&"yu_ji".into()) && own.contains(&"scout".into()));
    assert_eq!(pool(&sandbox, "--mode 1x1 --packs standard").len(), 25);
    assert_eq!(pool(&sandbox, "--mode club"), ["poet"]);

    sandbox.write(
        "data/more.toml",
        "[general.guan_yu]\noverride = true\ntitle = 'Beard'",
    );
    assert_eq!(pool(&sandbox, "--mode club").len(), 2);
}

#[test]
fn an_exclusive_mode_keeps_its_generals_to_itself() {
    let sandbox = Sandbox::with_mod(
        ".",
        &DATA.replace("packs = []", "packs = []\nexclusive = true"),
        SCRIPT,
    );
    assert_eq!(pool(&sandbox, "--mode club"), ["poet"]);
    for flags in ["", "--packs all"] {
        assert!(!pool(&sandbox, flags).contains(&"poet".into()), "{flags}");
    }
    sandbox.assert_fails("sim --packs standard,trial", USAGE, "use `--mode club`");
    assert_eq!(pool(&sandbox, "--generals poet"), ["poet"]);
}

#[test]
fn scripts_read_options_however_they_are_typed() {
    let sandbox = sandbox();
    assert!(trace(&sandbox, "--mode 1x1").contains("year classic crowd false cards 22"));
    for typed in [
        "--option year=2012 --option gift=2",
        "--option 年份＝新版，GIFT=２",
    ] {
        let trace = trace(&sandbox, &format!("--mode 1x1 {typed}"));
        assert!(trace.contains("year 2012 crowd false cards 148"), "{trace}");
    }
    let stored = &sim(&sandbox, "--mode 1x1 --option gift")["options"]["options"];
    assert_eq!(*stored, json!({ "gift": 1, "year": "classic" }));
}

#[test]
fn an_option_that_is_off_changes_nothing() {
    let sandbox = Sandbox::new();
    let plain = sim(&sandbox, "");
    let off = sim(&sandbox, "--option redraws=0");
    assert_eq!(plain["digest"], off["digest"]);
    assert_eq!(plain["options"], off["options"]);
    assert_ne!(
        plain["digest"],
        sim(&sandbox, "--option redraws=2")["digest"]
    );
}

#[test]
fn flags_that_cant_work_are_explained_in_both_languages() {
    let sandbox = sandbox();
    for (flags, english, chinese) in [
        ("--option gfit=1", "`gift`", "没有选项 `gfit`"),
        (
            "--option year=2012",
            "it is an option of `1x1`",
            "它是 `1x1` 的选项",
        ),
        ("--option gift=4", "it takes 0 to 3", "它的取值为 0 到 3"),
        (
            "--mode 1x1 --option year=clasic",
            "`classic`",
            "不是选项 `year` 的有效值",
        ),
        (
            "--mode 1x1 --generals scout,scout,poet",
            "needs 6 different generals",
            "只有 2 名",
        ),
        (
            "--option crowd",
            "the option `crowd` needs 72",
            "选项 `crowd`",
        ),
        ("--mode 国战", "write its id, `hegemony`", "请写它的 id"),
        (
            "--mode team --players 5",
            "try `--players 8`",
            "可改用 `--players 8`",
        ),
    ] {
        for command in ["sim", "balance scout"] {
            sandbox.assert_fails(&format!("{command} {flags}"), USAGE, english);
        }
        sandbox.assert_fails(&format!("play --plain --lang zh {flags}"), USAGE, chinese);
    }
    sandbox.assert_fails(
        "balance scout --sweep option.gift.default=1,2",
        USAGE,
        "this one changes it",
    );
}

#[test]
fn the_printed_command_repeats_a_game_that_overrides_the_modes_deck() {
    let sandbox = sandbox();
    let play = "play --mode 1x1 --deck standard --option gift=1 --humans 0 --plain --seed 3";
    let (first, _) = sandbox.run(play, 0);
    let (_, command) = first.split_once("sgs play ").unwrap();
    let command = command.lines().next().unwrap();
    assert!(command.contains("--option gift=1"), "{command}");
    let (second, _) = sandbox.run(&format!("play {command}"), 0);
    // The first line is the command, in which the current folder is then a mod twice over.
    assert!(first.lines().skip(1).eq(second.lines().skip(1)), "{second}");
}

#[test]
fn a_record_stores_what_the_mode_brought_and_resumes_with_its_options() {
    let sandbox = sandbox();
    let play = "play --mode 1x1 --option gift=2 --general scout --plain --record game.jsonl";
    sandbox.command(play).output().unwrap();
    let options = &header(&sandbox, "game.jsonl")["options"];
    assert_eq!(options["players"], 2);
    assert_eq!(options["deck"], "short");
    assert_eq!(options["option.gift"], 2);
    assert_eq!(options["option.year"], "classic");

    let resumed = sandbox
        .command("play --resume game.jsonl --plain")
        .output()
        .unwrap();
    assert_eq!(
        String::from_utf8_lossy(&resumed.stderr)
            .matches("error")
            .count(),
        0
    );
    assert!(sandbox.read("game.jsonl").contains(r#"["trial:gift",2]"#));
}

#[test]
fn a_scenario_has_its_modes_deck_and_gives_options() {
    let sandbox = sandbox();
    let scenario = |rest: &str| {
        let start = "[[scenario]]\nname = 's'\nmode = '1x1'\nphase = 'setup'\nplayers = [{}, {}]";
        sandbox.write("tests/scenarios/s.toml", format!("{start}\n{rest}"));
    };
    scenario("options = { gift = 1 }\nexpect.b.hand = ['5 x slash spade 7']");
    sandbox.run("test", 0);
    scenario("options = { gift = 9 }\nexpect.b.hp = 4");
    let (stdout, stderr) = sandbox.run("test", INVALID);
    assert!((stdout + &stderr).contains("it takes 0 to 3"));
}

#[test]
fn the_lobby_offers_a_modes_table_and_sets_it_up() {
    let sandbox = sandbox();
    let server = Server::start(&["--mod", sandbox.0.path().to_str().unwrap()]);
    let welcome = Player::connect(&server).ask(json!({"type": "hello", "version": 1}), "welcome");
    let modes = welcome["games"][0]["settings"][1]["choices"]
        .as_array()
        .unwrap();
    let mode = modes.iter().find(|mode| mode["id"] == "1x1").unwrap();
    assert_eq!(
        mode["defaults"],
        json!({ "players": 2, "deck": "short", "packs": ["wind", "trial"] })
    );
    let settings = mode["settings"].as_array().unwrap();
    let year = settings
        .iter()
        .find(|setting| setting["key"] == "option.year")
        .unwrap();
    assert_eq!(year["choices"][1]["defaults"], json!({ "deck": "full" }));

    let create = json!({ "options": { "mode": "1x1", "option.year": 2012 } });
    let owner = &mut server.table(1, create)[0];
    assert_eq!(owner.lobby["seats"].as_array().unwrap().len(), 2);
    assert_eq!(owner.lobby["options"]["deck"], "full");
    assert_eq!(owner.lobby["options"]["option.year"], "2012");

    let create =
        json!({ "type": "create", "game": "sanguosha", "options": { "option.year": 2012 } });
    assert_eq!(Player::named(&server, "Bo").refusal(create), "invalid");
}

#[test]
fn list_and_show_tell_of_tables_and_options() {
    let sandbox = sandbox();
    let mode = &sandbox.json("show 1x1")[0];
    assert_eq!(mode["players"], 2);
    assert_eq!(mode["deck"], "short");
    assert_eq!(
        sandbox.json("show year")[0]["choices"],
        json!(["classic", "2012"])
    );
    assert!(
        sandbox
            .run("show 1x1", 0)
            .0
            .contains("Options: Year (year)")
    );
    assert!(sandbox.run("list options", 0).0.contains("0 to 3"));
}

#[test]
fn check_plays_each_value_of_a_modes_options_and_reports_a_table_that_cant_start() {
    let failing = format!(
        "{SCRIPT}\nsgs.option('year'):on('game_start', {{ run = function() assert(game:option('year') ~= '2012', 'too new') end }})"
    );
    let sandbox = Sandbox::with_mod(
        ".",
        &DATA.replace("min_generals = 6", "min_generals = 1"),
        &failing,
    );
    let (stdout, stderr) = sandbox.run("check", INVALID);
    let printed = stdout + &stderr;
    assert!(
        printed.contains("too new") && printed.contains("--option year=2012"),
        "{printed}"
    );

    let sandbox = Sandbox::with_mod(
        ".",
        &DATA.replace("min_generals = 6", "min_generals = 60"),
        SCRIPT,
    );
    let (stdout, stderr) = sandbox.run("check --games 0", INVALID);
    assert!((stdout + &stderr).contains("needs 60 different generals"));
}

#[test]
fn mistakes_in_the_tables_are_reported_at_their_place() {
    for (data, message) in [
        ("[mode.m]\ndeck = 'ful'", "`full`"),
        ("[mode.m]\npacks = ['wnd']", "`wind`"),
        (
            "[mode.m]\npacks = ['wind']\ngenerals = ['guan_yu']",
            "can't go with `packs`",
        ),
        ("[mode.m]\ngenerals_with = 'titel'", "`title`"),
        (
            "[mode.m]\nplayers = 3\nroles.r = {}\ntables.2 = ['r', 'r']",
            "roles only for 2",
        ),
        ("[mode.m]\n[option.o]\nmodes = ['fre']", "`free`"),
        ("[mode.m]\n[option.o]\nmin = 1", "needs `max`"),
        (
            "[mode.m]\n[option.o]\nmin = 3\nmax = 2",
            "less than the `min`",
        ),
        (
            "[mode.m]\n[option.o]\ndefault = 5",
            "for a number add `max`",
        ),
        (
            "[mode.m]\n[option.o]\nmax = 2\nchoices.a = {}",
            "either `choices`",
        ),
        ("[mode.m]\n[option.o]\nchoices = {}", "`choices` is empty"),
    ] {
        let sandbox = Sandbox::with_mod(".", data, "sgs.mode('m', { winners = function() end })");
        let (_, stderr) = sandbox.run("list modes", INVALID);
        assert!(
            stderr.contains(message) && stderr.contains("pack.toml:"),
            "{data}\n{stderr}"
        );
    }
}

#[test]
fn check_plays_hegemony_with_a_general_that_has_companions() {
    let data = "[general.scout]\nkingdom = 'wei'\ngender = 'male'\nhp = 4\nskills = ['alone']\ncompanions = []";
    let script = "sgs.skill('alone'):on('turn_start', { run = function() assert(game.mode ~= 'hegemony', 'in a pair') end })";
    let (stdout, stderr) = Sandbox::with_mod(".", data, script).run("check", INVALID);
    assert!((stdout + &stderr).contains("in a pair"));
}
