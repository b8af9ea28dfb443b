//! What is made of records: replays, scenarios and statistics.

use super::*;

#[test]
fn a_replay_steps_both_ways_from_any_seat_after_the_mod_has_gone() {
    let sandbox = school();
    study_twice(&sandbox);
    std::fs::remove_dir_all(sandbox.0.path().join("school")).unwrap();
    let shown = |input: &[&str]| {
        typing(&sandbox, "replay game.jsonl", input)
            .rsplit("> ")
            .nth(1)
            .unwrap()
            .to_string()
    };
    assert!(shown(&["end"]).contains("hand 8") && shown(&["end", "p"]).contains("hand 7"));
    assert!(shown(&["end", "p", ""]).contains("Scholar draws Jink ♥2"));
    let other = shown(&["end", "seat 2"]);
    assert!(
        other.contains("Scholar draws 1 card") && !other.contains("known in hand"),
        "{other}"
    );
    assert_eq!(
        shown(&["end", "seat 2", "open"])
            .matches("known in hand")
            .count(),
        2
    );
    assert!(shown(&["? study"]).contains("Draw cards."));
    assert!(
        sandbox
            .run("replay game.jsonl --lang zh --seat 2", 0)
            .0
            .contains("摸了1张牌")
    );
    sandbox.assert_fails("replay game.jsonl --seat 3", 2, "the table has 2 seats");
    sandbox.assert_fails("play --resume game.jsonl", 1, "school");
}

#[test]
fn moments_of_a_game_become_scenarios_that_pass() {
    let (sandbox, _) = finished_game();
    let mut plays = 0;
    for at in ["--at 1", "--at 12", "--at 30", ""] {
        let (scenario, errors) = sandbox.run(&format!("replay game.jsonl --to-scenario {at}"), 0);
        let has_no_steps = scenario.contains("steps = []");
        assert_eq!(
            errors.lines().count(),
            usize::from(has_no_steps),
            "{errors}\n{scenario}"
        );
        plays += scenario.matches(" play ").count();
        sandbox.write(&format!("moments/moment{at}.toml"), scenario);
    }
    assert!(
        plays > 0
            && sandbox
                .run("test moments", 0)
                .0
                .ends_with("4 passed, 0 failed\n")
    );
    sandbox.assert_fails(
        "replay game.jsonl --to-scenario --at 99999",
        2,
        "the record has",
    );
}

/// The scenario and the warnings for a game in which the scholar gives these answers. At the start
/// of the game Study runs `prepare`, and it can be used while `condition` holds.
fn export_study(prepare: &str, condition: &str, answers: &[&str]) -> (Sandbox, String, String) {
    let script = format!(
        "local study = sgs.skill('study')
        local keen = study:effect('keen'):modify('attack_range', 2)
        study:on('game_start', {{ ask = false, run = function(me, event) {prepare} end }})
        study:active({{ when = function(me) return {condition} end, run = function(me) me:draw(1) end }})"
    );
    let sandbox = Sandbox::with_mod("school", SCHOOL, &script);
    let play = format!("play {SCHOOL_TABLE} --record game.jsonl");
    typing(&sandbox, &play, answers);
    let (scenario, warnings) = sandbox.run("replay game.jsonl --to-scenario", 0);
    sandbox.write("exported.toml", &scenario);
    (sandbox, scenario, warnings)
}

#[test]
fn a_scenario_carries_notes_marks_and_effects() {
    let prepare = "
        me:remember('plan', { player = 'b', foe = me.others[1], card = me.hand[3], odds = { 0.5, 1e300 } })
        me:remember('debt', 2, { about = me.others[1], visible = me, lasts = 'skill' })
        me.hand[2]:add_mark('ink')
        game:remember('season', '冬')
        me:arm(keen, { data = true })
        me:gain_skill('mashu', { lasts = 'skill' })";
    let condition = "me:recall('plan').foe == me.others[1] and me:recall('plan').player == 'b'
        and me:recall('plan').card == me.hand[3] and me:recall('plan').odds[2] == 1e300
        and me:recall('debt', me.others[1]) == 2 and me.hand[2]:mark('ink') == 1
        and game:recall('season') == '冬' and me.attack_range == 3 and me:has_skill('mashu')";
    let (sandbox, scenario, warnings) = export_study(prepare, condition, &["1"]);
    assert_eq!(warnings, "", "{scenario}");
    assert!(
        scenario.contains(r#"steps = ["a invoke study"]"#),
        "{scenario}"
    );
    let debt = r#"lasts = { skill = "trial:study", player = "a" }, visible = ["a"] }"#;
    assert!(scenario.contains(debt), "{scenario}");
    sandbox.run("test --mod school exported.toml", 0);
}

#[test]
fn a_scenario_keeps_its_steps_and_names_a_note_that_it_cannot_hold() {
    let prepare = "me:remember('dawn', event)";
    let (sandbox, scenario, warnings) = export_study(prepare, "me:recall('dawn') ~= nil", &["1"]);
    assert!(scenario.contains("a invoke study"), "{scenario}");
    for text in [&scenario, &warnings] {
        assert!(text.contains("left out: a's note `trial:dawn`"), "{text}");
        assert!(text.contains("fails as it stands"), "{text}");
    }
    sandbox.run("test --mod school exported.toml", 1);
}

#[test]
fn a_scenario_with_no_steps_says_why() {
    let (_, scenario, warnings) = export_study("", "true", &[]);
    for text in [&scenario, &warnings] {
        assert!(text.contains("nobody has answered a question"), "{text}");
    }
}

#[test]
fn sim_records_a_game_with_an_error_and_its_scenario_shows_the_error() {
    let script = "sgs.skill('study'):on('phase_start', { phase = 'finish', run = function() error('spilt ink') end })";
    let sandbox = Sandbox::with_mod("school", SCHOOL, script);
    let errors = sandbox
        .run(
            "sim --mod school --games 2 --players 2 --generals scholar --bot random",
            1,
        )
        .1;
    let replay = errors
        .lines()
        .find_map(|line| line.split_once(": sgs replay "))
        .expect(&errors)
        .1;
    assert!(
        sandbox
            .run(&format!("replay {replay}"), 0)
            .0
            .contains("The script of Study has failed")
    );
    sandbox.run(&format!("replay {replay} --verify"), 0);
    sandbox.write(
        "fault.toml",
        sandbox.run(&format!("replay {replay} --to-scenario"), 0).0,
    );
    let (out, errors) = sandbox.run("test --mod school fault.toml", 1);
    assert!((out + &errors).contains("spilt ink"));
}

#[test]
fn stats_count_and_save_the_games_that_one_person_finished_without_aids() {
    let sandbox = Sandbox::with_mod("school", SCHOOL, &study("me:lose_hp(9)"));
    assert!(
        sandbox
            .run("stats", 0)
            .0
            .contains("No game has been finished")
    );
    let play = |flags: &str| {
        assert!(
            typing(&sandbox, &format!("play {SCHOOL_TABLE} {flags}"), &["1"]).contains("Game over")
        )
    };
    play("");
    play("--watch");
    sandbox.write(
        ".data/results.jsonl",
        sandbox.read(".data/results.jsonl") + "{\"torn",
    );
    sandbox.write(
        "school/scripts/skills.lua",
        study("me.others[1]:lose_hp(9)"),
    );
    play("--record elsewhere.jsonl");
    let stats = sandbox.json("stats");
    assert_eq!(
        [&stats["games"], &stats["wins"], &stats["losses"]],
        [2, 1, 1]
    );
    assert_eq!(
        stats["generals"]["trial:scholar"],
        json!({ "games": 2, "wins": 1 })
    );
    let (out, errors) = sandbox.run("stats --out mine.csv", 0);
    assert!(
        out.contains("Won 1, lost 1") && errors.contains("results.jsonl:2"),
        "{out}{errors}"
    );
    assert!(sandbox.read("mine.csv").contains("Scholar"));
}
