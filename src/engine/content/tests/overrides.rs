//! Overrides and `--set`, and which ids packs may share.

use super::*;
use crate::engine::lua::Program;

/// A mod that has [`Mod::raid`] in its `requires`.
fn requiring_raid(id: &str, data: &str) -> Mod {
    Mod::new(id, data).with("data/pack.toml", manifest(id, "'raid'"))
}

#[test]
fn an_override_patches_the_keys_given_and_keeps_the_id() {
    let patch = "[general.guan_yu]\noverride = true\nhp = 5\n\
                 [skill.forage]\noverride = true\nparams.cards = 2";
    let content = load(&[&requiring_raid("patch", patch), &Mod::raid()], &[]).clean();
    let general = get(&content.generals, "standard:guan_yu");
    assert_eq!(general.hp, 5);
    assert_eq!(general.kingdom(), Some(name!("shu")));
    assert_eq!(general.name.zh, "关羽");
    let skill = get(&content.skills, "raid:forage");
    assert_eq!(skill.text.en, "You may draw 2.");
    assert_eq!(skill.params.len(), 2);
}

#[test]
fn an_overridden_value_is_read_in_the_scope_of_its_author() {
    let content = load_data("[general.guan_yu]\noverride = true\nskills = ['forage']").clean();
    assert_eq!(
        get(&content.generals, "standard:guan_yu").skills[0].pack,
        Some(name!("raid"))
    );
}

#[test]
fn an_override_needs_a_target_in_scope() {
    load_data("[general.guan_yo]\noverride = true")
        .reports(&[&["main.toml:1", "did you mean `guan_yu`?"]]);
    for id in ["scout", "'raid:scout'"] {
        let stranger = Mod::new("stranger", &format!("[general.{id}]\noverride = true"));
        load(&[&Mod::raid(), &stranger], &[]).reports(&[&["main.toml:1", "`requires`"]]);
    }
}

#[test]
fn an_id_may_repeat_only_between_unrelated_packs() {
    load(
        &[&Mod::raid().with("data/more.toml", "[skill.forage]")],
        &[],
    )
    .reports(&[&["more.toml:1", "generals.toml:8"]]);
    load(
        &[&Mod::raid(), &requiring_raid("other", "[skill.forage]")],
        &[],
    )
    .reports(&[&["main.toml:1", "override"]]);
    let content = load(&[&Mod::raid(), &Mod::new("other", GENERALS)], &[]).clean();
    assert_eq!(
        content.generals.with_bare_id(name!("scout")),
        [name!("raid:scout"), name!("other:scout")]
    );
}

#[test]
fn two_unrelated_overrides_of_one_key_get_a_warning() {
    let patch = |key: &str| format!("[general.guan_yu]\noverride = true\n{key}");
    let first = Mod::new("raid", &patch("hp = 5"));
    let content = load(&[&first, &Mod::new("two", &patch("hp = 6"))], &[])
        .reports(&[&["warning", "also overridden"]]);
    assert_eq!(get(&content.generals, "standard:guan_yu").hp, 6);
    load(&[&first, &Mod::new("two", &patch("kingdom = 'wei'"))], &[]).clean();
    load(&[&first, &requiring_raid("two", &patch("hp = 6"))], &[]).clean();
}

#[test]
fn an_override_that_nearly_names_a_param_gets_a_warning() {
    let patch = requiring_raid("patch", "[skill.forage]\noverride = true\nparams.card = 2");
    load(&[&Mod::raid(), &patch], &[]).reports(&[&["warning", "did you mean `cards`?"]]);
}

#[test]
fn an_override_of_a_skill_without_a_table_is_kept_for_the_scripts() {
    let patch = requiring_raid(
        "patch",
        "[skill.grudge]\noverride = true\ntext = 'Deal {n}.'\nparams.n = 1",
    );
    let content = load(&[&Mod::raid(), &patch], &["skill.grudge.params.n=2"]).clean();
    let [patch] = &content.skill_patches[..] else {
        panic!("{:?}", content.skill_patches)
    };
    assert_eq!(patch.written, "grudge");
    assert_eq!(patch.pack, name!("patch"));
    assert_eq!(patch.name, None);
    assert_eq!(patch.text.as_ref().unwrap().zh, "Deal 2.");
}

/// A mod whose skill `grudge` has a script but no table.
fn grudge_mod() -> Mod {
    let script = "sgs.skill('grudge'):modify('hand_limit', 1)";
    Mod::new("raid", "").with("scripts/grudge.lua", script)
}

fn grudge_override(id: &str, requires: &str, keys: &str) -> Mod {
    Mod::new(id, &format!("[skill.grudge]\noverride = true\n{keys}"))
        .with("data/pack.toml", manifest(id, requires))
}

#[test]
fn a_later_override_of_a_skill_without_a_table_changes_the_text_of_an_earlier_one() {
    let first = grudge_override("one", "'raid'", "text = 'Deal {n}.'\nparams.n = 1");
    let second = grudge_override("two", "'raid', 'one'", "params.n = 2");
    let content = load(&[&grudge_mod(), &first, &second], &[]).clean();
    let text = content.skill_patches[0].text.as_ref().unwrap();
    assert_eq!(text.en, "Deal 2.");
}

#[test]
fn every_override_of_a_skill_without_a_table_outlives_a_reload() {
    let first = grudge_override("one", "'raid'", "params.a = 1\nhints.bonus = 2");
    let second = grudge_override("two", "'raid'", "params.b = 2");
    let load_program = |raid: &Mod| {
        let content = load(&[raid, &first, &second], &[]).clean();
        Program::from_content(content, &mut Vec::new())
    };
    // The old program has a skill that the new one lacks, so that there is something to keep.
    let raid = grudge_mod();
    let new = load_program(&raid);
    let deleted_script = "sgs.skill('gone'):modify('hand_limit', 1)";
    let old = load_program(&raid.with("scripts/gone.lua", deleted_script));

    let book = new.keeping_deleted_from(&old).unwrap().book;
    let id = name!("raid:grudge");
    let script = book.script(*book.skills.get(id).unwrap());
    assert!(script.params.keys().eq(["a", "b"]));
    assert_eq!(book.content.skills.get(id).unwrap().hints.bonus, Some(2.0));
}

#[test]
fn two_mods_may_declare_one_kingdom() {
    let jin = |color| {
        format!(
            "[kingdom.jin]\ncolor = '{color}'\n{}",
            GENERALS.replace("wei", "jin")
        )
    };
    let content = load(
        &[
            &Mod::new("one", &jin("#AA00AA")),
            &Mod::new("two", &jin("#000000")),
        ],
        &[],
    )
    .clean();
    assert_eq!(content.kingdoms[&name!("jin")].color, "#aa00aa");
    assert_eq!(
        get(&content.generals, "two:scout").kingdom(),
        Some(name!("jin"))
    );
    load_data(&jin("purple")).reports(&[&["main.toml:2", "not a colour"]]);
}

#[test]
fn set_changes_any_value_and_needs_no_quotes() {
    let sets = [
        "skill.forage.params.cards=2",
        "general.raid:scout.hp = 4",
        "general.scout.name.zh=探子",
        "general.scout.kingdom=wu",
        "general.scout.skills=[wusheng, forage]",
        "card.longbow.name=7",
        "card.longbow.hints.keep=2.5",
    ];
    let content = load(&[&Mod::raid()], &sets).clean();
    let scout = get(&content.generals, "raid:scout");
    let longbow = get(&content.cards, "raid:longbow");
    assert_eq!(scout.hp, 4);
    assert_eq!(scout.kingdom(), Some(name!("wu")));
    assert_eq!(scout.name.en, "Scout");
    assert_eq!(scout.name.zh, "探子");
    assert_eq!(scout.skills[0].written, "wusheng");
    assert_eq!(scout.skills[0].pack, None);
    assert_eq!(longbow.name.en, "7");
    assert_eq!(longbow.hints.keep, Some(2.5));
    assert_eq!(
        get(&content.skills, "raid:forage").text.en,
        "You may draw 2."
    );
}

#[test]
fn a_wrong_set_names_the_flag() {
    let raid = Mod::raid();
    for (set, words) in [
        ("general.scout.hp", "TABLE.ID.KEY=VALUE"),
        ("genral.scout.hp=4", "did you mean `general`?"),
        ("general.scuot.hp=4", "did you mean `scout`?"),
        ("general.scout.ph=4", "did you mean `hp`?"),
        ("general.scout.hp=0", "from 1 to 99"),
        ("general.scout.hp=", "from 1 to 99"),
        ("general.scout.kingdom=wie", "did you mean `wei`?"),
        ("skill.forage.params.card=2", "did you mean `cards`?"),
        ("skill.forage.params.cards=two", "another type"),
        ("deck.standard.count.slahs=2", "did you mean `slash`?"),
        ("deck.standard.count.slash=2000", "too large"),
    ] {
        load(&[&raid], &[set]).reports(&[&[&format!("--set {set}:"), words]]);
    }
}
