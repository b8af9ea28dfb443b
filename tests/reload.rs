//! `sgs play --watch`: edits in the middle of a running game, and the design aids.

mod support;

use support::plain_table::{PlainTable, SCHOOL_TOML, StudyMod, hand_size};

/// Takes the menu's first item, which is the skill Study, and returns the hand's size after it.
fn study(table: &mut PlainTable) -> usize {
    hand_size(&table.send("1", "invokes Study"))
}

/// A script's line that declares a skill, which draws as many cards as the Lua `count` gives.
fn drawing_skill(id: &str, count: &str) -> String {
    format!("sgs.skill('{id}'):active({{ run = function(me) me:draw({count}) end }})\n")
}

#[test]
fn an_edited_skill_behaves_anew_and_the_state_is_kept() {
    let study_mod = StudyMod::new("me:draw(1) me:lose_hp(1) me:add_mark('ink', 2)");
    let mut table = study_mod.play(&["--watch"]);
    assert_eq!(study(&mut table), 7);

    study_mod.write_skill("study", "me:draw(me:mark('ink') + 1)");
    let reloaded = table.wait_for("Reloaded");
    assert!(reloaded.contains("study.lua"), "{reloaded}");
    assert!(!reloaded.contains("school.toml"), "{reloaded}");
    assert_eq!(hand_size(&reloaded), 7);

    let after = table.send("1", "invokes Study");
    assert!(after.contains("Hp 3/4"), "{after}");
    assert_eq!(hand_size(&after), 10);
    assert_eq!(table.finish(), Some(0));
}

#[test]
fn a_broken_edit_shows_its_error_and_the_last_good_content_stays() {
    let study_mod = StudyMod::new("me:draw(1)");
    let mut table = study_mod.play(&["--watch"]);
    study_mod.write_skill("study", "me:draw(5");
    let output = table.wait_for("Not reloaded");
    assert!(output.contains("study.lua:"), "{output}");
    assert_eq!(study(&mut table), 7);

    study_mod.write_skill("study", "me:draw(5)");
    table.wait_for("Reloaded");
    assert_eq!(study(&mut table), 12);
}

#[test]
fn an_edit_during_another_question_waits_for_the_next_rest_point() {
    let study_mod = StudyMod::new("me:draw(1)");
    let mut table = study_mod.play(&["--watch"]);
    table.send("0", "Discard 2 cards");
    study_mod.write_skill("study", "me:draw(2)");
    let output = table.wait_for("The edit will take effect");
    assert!(!output.contains("Reloaded"), "{output}");
    assert_eq!(hand_size(&table.send("1 2", "Reloaded")), 6);
    assert_eq!(study(&mut table), 8);
}

#[test]
fn a_failed_skill_gets_another_chance() {
    let study_mod = StudyMod::new("error('oops')");
    let mut table = study_mod.play(&["--watch"]);
    let failed = table.send("1", "oops");
    assert!(!failed.contains("Invoke Study"), "{failed}");

    study_mod.write_skill("study", "me:draw(2)");
    let mended = table.wait_for("Study had failed, and is on again");
    assert!(mended.contains("Invoke Study"), "{mended}");
    assert_eq!(study(&mut table), 8);
    assert_eq!(table.finish(), Some(0));
}

#[test]
fn a_skill_list_applies_while_the_deck_and_hp_wait() {
    let study_mod = StudyMod::new("me:draw(1)");
    let mut table = study_mod.play(&["--watch"]);
    study_mod.write_skill("rest", "me:draw(3)");
    table.wait_for("rest.lua");
    let data = SCHOOL_TOML
        .replace(r#"["study"]"#, r#"["rest"]"#)
        .replace("hp = 4", "hp = 6")
        .replace("80 x", "70 x");
    study_mod.write("data/school.toml", &data);
    let output = table.wait_for("Reloaded");
    for words in [
        "loses the skill Study",
        "gains the skill rest",
        "new game: the deck `quiet`",
        "new game: the hp of",
    ] {
        assert!(output.contains(words), "{words}:\n{output}");
    }
    let after = table.send("1", "invokes rest");
    assert!(after.contains("Hp 4/4"), "{after}");
    assert_eq!(hand_size(&after), 9, "{after}");
}

#[test]
fn a_deleted_skill_or_card_in_use_stays_until_the_game_ends() {
    let study_mod = StudyMod::new("me:draw(1)");
    study_mod.write(
        "data/tonic.toml",
        "[card.tonic]\nname = \"Tonic\"\ntype = \"weapon\"\nrange = 4\n",
    );
    study_mod.write_skill("rest", "me:draw(3)");
    let mut table = study_mod.play(&["--watch"]);
    table.send("give tonic", "is given Tonic");
    table.send("give rest", "is given the skill");

    study_mod.remove("data/tonic.toml");
    table.wait_for("Tonic is deleted");
    study_mod.remove("scripts/rest.lua");
    table.wait_for("rest is deleted");
    study_mod.write_skill("study", "me:draw(2)");
    table.wait_for("study.lua");

    table.send("1", "uses Tonic");
    table.send("t", "range 4");
    assert_eq!(study(&mut table), 8);
    assert_eq!(hand_size(&table.send("2", "invokes rest")), 11);
}

#[test]
fn rewinding_goes_back_action_by_action_and_keeps_the_edit() {
    let study_mod = StudyMod::new("me:draw(1)");
    let mut table = study_mod.play(&["--watch"]);
    table.send("rewind", "nothing to take back");
    table.send("1", "invokes Study");
    table.send("1", "invokes Study");
    study_mod.write_skill("study", "me:draw(4)");
    table.wait_for("Reloaded");
    assert_eq!(hand_size(&table.send("rewind", "Rewound")), 7);
    assert_eq!(hand_size(&table.send("rewind", "Rewound")), 6);
    assert_eq!(study(&mut table), 10);
}

#[test]
fn aids_give_cards_and_hp_and_the_last_blow_can_be_taken_back() {
    let study_mod = StudyMod::new("me:draw(1)");
    let mut table = study_mod.play(&["--watch"]);
    table.send("hp 9", "Hp 9/9");
    table.send("hp 2 1", "Seat 2 now has 1/4 hp");
    table.send("hp 0", "Hp must be from 1");
    table.send("give 7 slash", "No living player has seat 7");
    table.send("give slahs", "did you mean `slash`?");
    table.send("give 2 mashu", "Seat 2 is given the skill");
    table.send("give duel club K", "Duel ♣K");
    table.send("1", "Game over");
    let output = table.send("rewind", "Rewound");
    assert!(output.contains("1.  Duel ♣K"), "{output}");
    assert_eq!(hand_size(&table.send("rewind", "Rewound")), 6);
}

#[test]
fn aids_show_and_clear_notes() {
    let study_mod = StudyMod::new(
        "me:draw(me:recall('read') and 1 or 3) me:remember('read', { by = me }, { lasts = 'turn' }) \
         game:add_mark('ink', 2)",
    );
    let mut table = study_mod.play(&["--watch"]);
    assert_eq!(study(&mut table), 9);
    let notes = table.send("notes", "the game: mark ink = 2 (this game)");
    let note = "seat 1: note read = {by = seat 1} (this turn)";
    assert!(notes.contains(note), "{notes}");
    table.send("notes 2", "armed effects: 0");
    table.send("notes 7", "There is no seat 7");
    table.send("forget raed", "did you mean `read`?");
    table.send("forget 2 read", "There is no such note");
    table.send("forget 1 read", "cleared: 1");
    assert_eq!(study(&mut table), 12);
    table.send("forget", "cleared: 2");
    table.send("rewind", "Rewound");
    assert_eq!(study(&mut table), 13);
}

#[test]
fn a_skill_deleted_from_a_file_is_kept_while_its_neighbour_changes() {
    let study_mod = StudyMod::new("me:draw(1)");
    study_mod.write("scripts/amounts.lua", "return { many = 5 }");
    let lines = [
        &drawing_skill("study", "1"),
        "local amounts = require('amounts')\n",
        &drawing_skill("cram", "amounts.many"),
    ];
    study_mod.write("scripts/study.lua", &lines.concat());
    let mut table = study_mod.play(&["--watch"]);
    table.send("give cram", "is given the skill");

    study_mod.write("scripts/study.lua", &drawing_skill("study", "2"));
    table.wait_for("cram is deleted");
    study_mod.remove("scripts/amounts.lua");
    let output = table.wait_for("amounts.lua");
    assert_eq!(output.matches("Invoke").count(), 2, "{output}");
    assert_eq!(study(&mut table), 8);
    assert_eq!(hand_size(&table.send("2", "invokes cram")), 13);

    study_mod.write_skill("cram", "me:draw(1)");
    table.wait_for("cram.lua");
    assert_eq!(hand_size(&table.send("2", "invokes cram")), 14);
}

#[test]
fn a_game_outlives_its_whole_pack() {
    let study_mod = StudyMod::new("me:draw(1)");
    let mut table = study_mod.play(&["--watch"]);
    study_mod.write(
        "data/pack.toml",
        "[pack]\nid = \"college\"\nversion = \"1\"\napi = 1\n",
    );
    table.wait_for("Scholar is deleted");
    let output = table.send("1", "Scholar (you) invokes Study");
    assert_eq!(hand_size(&output), 7);
}

#[test]
fn a_deleted_card_keeps_its_script_and_the_effect_that_it_arms() {
    let study_mod = StudyMod::new("me:draw(1)");
    let script = r#"
        local awake
        local tea = sgs.card("tea", { targets = "self", effect = function(me) me:arm(awake) end })
        awake = tea:effect("awake"):modify("attack_range", 2)
    "#;
    let data = "[card.tea]\ntype = \"basic\"\n";
    study_mod.write("data/tea.toml", data);
    study_mod.write("scripts/tea.lua", script);
    let mut table = study_mod.play(&["--watch"]);
    table.send("give tea", "is given tea");

    study_mod.remove("scripts/tea.lua");
    let output = table.wait_for("Not reloaded");
    assert!(output.contains("`tea` has no script"), "{output}");
    study_mod.remove("data/tea.toml");
    table.wait_for("tea is deleted");
    table.send("1", "uses tea");
    table.send("t", "range 3");
}
