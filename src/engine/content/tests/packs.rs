//! Finding packs, their order, and the hash of the content.

use super::*;

fn bundled_ids(content: &Content) -> Vec<&str> {
    let packs = content.packs.iter().filter(|pack| pack.is_bundled());
    packs.map(|pack| pack.id.as_str()).collect()
}

fn mod_ids(content: &Content) -> Vec<&str> {
    let packs = content.packs.iter().filter(|pack| !pack.is_bundled());
    packs.map(|pack| pack.id.as_str()).collect()
}

#[test]
fn the_bundled_packs_load_without_a_problem() {
    let content = load(&[], &[]).clean();
    assert_eq!(bundled_ids(&content)[0], "standard");
    assert_eq!(get(&content.decks, "standard:standard").cards.len(), 108);
    let identity = get(&content.modes, "standard:identity");
    assert_eq!(
        identity.tables[&3],
        [name!("lord"), name!("rebel"), name!("renegade")]
    );
    assert_eq!(
        identity.role(name!("loyalist")).unwrap().side,
        name!("lord")
    );
}

#[test]
fn the_checkout_is_the_same_content_as_the_binary() {
    let (content, diagnostics) = Content::load(&Sources {
        mods: vec![env!("CARGO_MANIFEST_DIR").into()],
        sets: vec![],
    });
    assert_eq!(diagnostics, []);
    assert_eq!(bundled_ids(&content)[0], "standard");
    assert!(
        content
            .packs
            .iter()
            .all(|pack| pack.is_bundled() && pack.root.is_some())
    );
    assert_eq!(content.hash, load(&[], &[]).clean().hash);
}

#[test]
fn a_folder_with_the_standard_pack_replaces_the_bundled_ones() {
    let own = Mod::empty()
        .with(
            "data/extra/pack.toml",
            manifest("extra", "") + "[skill.forage]",
        )
        .with(
            "data/standard/pack.toml",
            manifest("standard", "") + "[kingdom.wei]",
        );
    let content = load(&[&Mod::new("raid", GENERALS), &own], &[]).clean();
    assert_eq!(bundled_ids(&content), ["standard", "extra"]);
    assert_eq!(mod_ids(&content), ["raid"]);
    assert_eq!(
        content.scopes.of(name!("raid")),
        [name!("raid"), name!("standard"), name!("extra")]
    );
    assert_eq!(content.skills.with_bare_id(name!("forage")).len(), 2);
}

#[test]
fn a_mod_may_hold_several_packs() {
    let several = Mod::empty()
        .with("data/a/pack.toml", manifest("a", "'b'"))
        .with("data/b/pack.toml", manifest("b", ""))
        .with("scripts/b/z.lua", "")
        .with("scripts/b/lib/util.lua", "")
        .with("scripts/stray.lua", "")
        .with("tests/ignored.toml", "?");
    let content = load(&[&several], &[]).reports(&[&["stray.lua:1", "belongs to no pack"]]);
    assert_eq!(mod_ids(&content), ["b", "a"]);
    let pack_b = content.packs.iter().find(|pack| pack.id == name!("b"));
    let scripts = pack_b.unwrap().scripts.iter();
    let modules: Vec<&str> = scripts.map(|script| script.module.as_str()).collect();
    assert_eq!(modules, ["lib/util", "z"]);
    assert!(is_mod(several.path()));
    assert!(!is_mod(&several.path().join("data")));
}

#[test]
fn a_folder_loads_once_but_two_may_not_share_a_pack_id() {
    let raid = Mod::raid();
    let mods = vec![raid.path().into(), raid.path().join("data/..")];
    let (content, diagnostics) = Content::load(&Sources { mods, sets: vec![] });
    assert_eq!(diagnostics, []);
    assert_eq!(mod_ids(&content), ["raid"]);
    load(&[&raid, &Mod::raid()], &[])
        .reports(&[&["pack.toml:2", "the pack `raid` is already defined"]]);
}

#[test]
fn a_pack_is_declared_in_its_manifest() {
    load(&[&Mod::empty()], &[]).reports(&[&["is not a mod"]]);
    load(&[&Mod::raid().with("data/pack.toml", "")], &[])
        .reports(&[&["pack.toml:1", "needs a `[pack]` table"]]);
    load_data(&manifest("other", "")).reports(&[&["main.toml:1", "belongs in data/pack.toml"]]);
}

#[test]
fn packs_may_not_require_each_other() {
    let pack = |id, other| Mod::empty().with("data/pack.toml", manifest(id, other));
    load(&[&pack("a", "'b'"), &pack("b", "'a'")], &[])
        .reports(&[&["pack.toml:5", "`requires` makes a cycle"]]);
}

#[test]
fn ids_may_be_chinese_and_texts_fall_back() {
    let data = "[general.斥候]\ngender = 'male'\nhp = 3\n[skill.\"屯田\"]\ntext.zh = '摸{张数}张{ }'\nparams = { 张数 = 2 }\n\
                [marks]\n田 = { en = 'Field' }\n[terms]\nrest = 'Rest'";
    let content = load(
        &[&Mod::new("夜袭", "").with("data/武 将/魏.toml", data)],
        &[],
    )
    .clean();
    assert_eq!(get(&content.generals, "夜袭:斥候").name.en, "斥候");
    assert_eq!(get(&content.skills, "夜袭:屯田").text.en, "摸2张{ }");
    assert_eq!(get(&content.marks, "夜袭:田").zh, "Field");
    assert_eq!(get(&content.terms, "夜袭:rest").zh, "Rest");
}

#[test]
fn the_hash_follows_data_scripts_and_sets() {
    let hash = |folder: Mod, sets: &[&str]| load(&[&folder], sets).clean().hash;
    let plain = hash(Mod::raid(), &[]);
    assert_eq!(plain, hash(Mod::raid(), &[]));
    assert_ne!(plain, hash(Mod::raid(), &["general.scout.hp=4"]));
    let other_data = Mod::raid().edited("data/generals.toml", "hp = 3", "hp = 4");
    assert_ne!(plain, hash(other_data, &[]));
    let other_script = Mod::raid().with("scripts/forage.lua", "return");
    assert_ne!(plain, hash(other_script, &[]));
}
