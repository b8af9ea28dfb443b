//! `sgs play --watch`: edits in the middle of a running game, and the design aids.

mod support;

use support::plain_table::{DATA, Mod, Session, hand_size};

fn watched(body: &str) -> (Mod, Session) {
    let folder = Mod::with_study(body);
    let session = folder.play(&["--watch"]);
    (folder, session)
}

#[test]
fn an_edited_skill_behaves_anew_and_the_state_is_kept() {
    let (folder, mut session) = watched("me:draw(1) me:lose_hp(1) me:add_mark('ink', 2)");
    assert_eq!(hand_size(&session.send("1", "invokes Study")), 7);

    folder.write_skill("study", "me:draw(me:mark('ink') + 1)");
    let reloaded = session.until("Reloaded");
    assert!(
        reloaded.contains("study.lua") && !reloaded.contains("school.toml"),
        "{reloaded}"
    );
    assert_eq!(hand_size(&reloaded), 7);

    let after = session.send("1", "invokes Study");
    assert!(after.contains("Hp 3/4"), "{after}");
    assert_eq!(hand_size(&after), 10);
    assert_eq!(session.finish(), Some(0));
}

#[test]
fn a_broken_edit_shows_its_error_and_the_last_good_content_stays() {
    let (folder, mut session) = watched("me:draw(1)");
    folder.write_skill("study", "me:draw(5");
    assert!(session.until("Not reloaded").contains("study.lua:"));
    assert_eq!(hand_size(&session.send("1", "invokes Study")), 7);

    folder.write_skill("study", "me:draw(5)");
    session.until("Reloaded");
    assert_eq!(hand_size(&session.send("1", "invokes Study")), 12);
}

#[test]
fn an_edit_during_another_question_waits_for_the_next_rest_point() {
    let (folder, mut session) = watched("me:draw(1)");
    session.send("0", "Discard 2 cards");
    folder.write_skill("study", "me:draw(2)");
    assert!(
        !session
            .until("The edit will take effect")
            .contains("Reloaded")
    );
    assert_eq!(hand_size(&session.send("1 2", "Reloaded")), 6);
    assert_eq!(hand_size(&session.send("1", "invokes Study")), 8);
}

#[test]
fn a_failed_skill_gets_another_chance() {
    let (folder, mut session) = watched("error('oops')");
    assert!(!session.send("1", "oops").contains("Invoke Study"));
    folder.write_skill("study", "me:draw(2)");
    session.until("Study had failed, and is on again");
    assert_eq!(hand_size(&session.send("1", "invokes Study")), 8);
    assert_eq!(session.finish(), Some(0));
}

#[test]
fn a_skill_list_applies_while_the_deck_and_hp_wait() {
    let (folder, mut session) = watched("me:draw(1)");
    folder.write_skill("rest", "me:draw(3)");
    session.until("rest.lua");
    let data = DATA
        .replace(r#"["study"]"#, r#"["rest"]"#)
        .replace("hp = 4", "hp = 6")
        .replace("80 x", "70 x");
    folder.write("data/school.toml", &data);
    let output = session.until("Reloaded");
    for words in [
        "loses the skill Study",
        "gains the skill rest",
        "new game: the deck `quiet`",
        "new game: the hp of",
    ] {
        assert!(output.contains(words), "{words}:\n{output}");
    }
    let after = session.send("1", "invokes rest");
    assert!(
        after.contains("Hp 4/4") && hand_size(&after) == 9,
        "{after}"
    );
}

#[test]
fn a_deleted_skill_or_card_in_use_stays_until_the_game_ends() {
    let folder = Mod::with_study("me:draw(1)");
    folder.write(
        "data/tonic.toml",
        "[card.tonic]\nname = \"Tonic\"\ntype = \"weapon\"\nrange = 4\n",
    );
    folder.write_skill("rest", "me:draw(3)");
    let mut session = folder.play(&["--watch"]);
    session.send("give tonic", "is given Tonic");
    session.send("give rest", "is given the skill");

    std::fs::remove_file(folder.0.path().join("data/tonic.toml")).unwrap();
    session.until("Tonic is deleted");
    std::fs::remove_file(folder.0.path().join("scripts/rest.lua")).unwrap();
    session.until("rest is deleted");
    folder.write_skill("study", "me:draw(2)");
    session.until("study.lua");

    session.send("1", "uses Tonic");
    session.send("t", "range 4");
    assert_eq!(hand_size(&session.send("1", "invokes Study")), 8);
    assert_eq!(hand_size(&session.send("2", "invokes rest")), 11);
}

#[test]
fn rewinding_goes_back_action_by_action_and_keeps_the_edit() {
    let (folder, mut session) = watched("me:draw(1)");
    session.send("rewind", "nothing to take back");
    session.send("1", "invokes Study");
    session.send("1", "invokes Study");
    folder.write_skill("study", "me:draw(4)");
    session.until("Reloaded");
    assert_eq!(hand_size(&session.send("rewind", "Rewound")), 7);
    assert_eq!(hand_size(&session.send("rewind", "Rewound")), 6);
    assert_eq!(hand_size(&session.send("1", "invokes Study")), 10);
}

#[test]
fn aids_give_cards_and_hp_and_the_last_blow_can_be_taken_back() {
    let (_folder, mut session) = watched("me:draw(1)");
    session.send("hp 9", "Hp 9/9");
    session.send("hp 2 1", "Seat 2 now has 1/4 hp");
    session.send("hp 0", "Hp must be from 1");
    session.send("give 7 slash", "No living player has seat 7");
    session.send("give slahs", "did you mean `slash`?");
    session.send("give 2 mashu", "Seat 2 is given the skill");
    session.send("give duel club K", "Duel ♣K");
    session.send("1", "Game over");
    assert!(session.send("rewind", "Rewound").contains("1.  Duel ♣K"));
    assert_eq!(hand_size(&session.send("rewind", "Rewound")), 6);
}

#[test]
fn a_skill_deleted_from_a_file_is_kept_while_its_neighbour_changes() {
    let folder = Mod::with_study("me:draw(1)");
    let skill = |id: &str, count: &str| {
        format!("sgs.skill('{id}'):active({{ run = function(me) me:draw({count}) end }})\n")
    };
    folder.write("scripts/amounts.lua", "return { many = 5 }");
    folder.write(
        "scripts/study.lua",
        &(skill("study", "1")
            + "local amounts = require('amounts')\n"
            + &skill("cram", "amounts.many")),
    );
    let mut session = folder.play(&["--watch"]);
    session.send("give cram", "is given the skill");

    folder.write("scripts/study.lua", &skill("study", "2"));
    session.until("cram is deleted");
    std::fs::remove_file(folder.0.path().join("scripts/amounts.lua")).unwrap();
    assert_eq!(session.until("amounts.lua").matches("Invoke").count(), 2);
    assert_eq!(hand_size(&session.send("1", "invokes Study")), 8);
    assert_eq!(hand_size(&session.send("2", "invokes cram")), 13);

    folder.write_skill("cram", "me:draw(1)");
    session.until("cram.lua");
    assert_eq!(hand_size(&session.send("2", "invokes cram")), 14);
}

#[test]
fn a_game_outlives_its_whole_pack() {
    let (folder, mut session) = watched("me:draw(1)");
    folder.write(
        "data/pack.toml",
        "[pack]\nid = \"college\"\nversion = \"1\"\napi = 1\n",
    );
    session.until("Scholar is deleted");
    assert_eq!(
        hand_size(&session.send("1", "Scholar (you) invokes Study")),
        7
    );
}

#[test]
fn a_deleted_card_keeps_its_script_and_the_effect_that_it_arms() {
    let folder = Mod::with_study("me:draw(1)");
    let script = r#"
        local awake
        local tea = sgs.card("tea", { targets = "self", effect = function(me) me:arm(awake) end })
        awake = tea:effect("awake"):modify("attack_range", 2)
    "#;
    let data = "[card.tea]\ntype = \"basic\"\n";
    folder.write("data/tea.toml", data);
    folder.write("scripts/tea.lua", script);
    let mut session = folder.play(&["--watch"]);
    session.send("give tea", "is given tea");

    std::fs::remove_file(folder.0.path().join("scripts/tea.lua")).unwrap();
    assert!(
        session
            .until("Not reloaded")
            .contains("`tea` has no script")
    );
    std::fs::remove_file(folder.0.path().join("data/tea.toml")).unwrap();
    session.until("tea is deleted");
    session.send("1", "uses tea");
    session.send("t", "range 3");
}
