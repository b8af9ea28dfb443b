//! What later releases bundle must not break a mod, and a mod that is written for them must be
//! refused plainly.

use std::collections::BTreeSet;

use super::*;
use crate::engine::content::discover::discover;
use crate::engine::content::later_packs::unneeded_packs;
use crate::engine::lua::Program;

/// The bundled packs of a later release, in which `fame` has this data.
fn later_release(fame: &str) -> Mod {
    Mod::empty()
        .with("data/fame/pack.toml", manifest("fame", "") + fame)
        .with(
            "data/standard/pack.toml",
            manifest("standard", "") + "[kingdom.wei]",
        )
        .with(
            "data/wind/pack.toml",
            manifest("wind", "") + "[card.kite]\ntype = 'armor'",
        )
}

#[test]
fn a_pack_bundled_later_takes_no_id_from_a_mod_or_an_original_pack() {
    let release = later_release(&format!("[card.kite]\ntype = 'weapon'\n{GENERALS}"));
    let own = Mod::new(
        "raid",
        &format!("[deck.own]\ncards = ['kite heart 2']\n{GENERALS}"),
    );
    let content = load(&[&release, &own], &[]).clean();
    assert_eq!(
        get(&content.decks, "raid:own").cards[0].kind,
        name!("wind:kite")
    );
    assert_eq!(
        content
            .generals
            .find(name!("scout"), content.scopes.of(name!("raid"))),
        Some(name!("raid:scout"))
    );
}

#[test]
fn a_pack_bundled_later_gives_way_to_a_mod_with_its_id() {
    let content = load(
        &[
            &later_release("[deck.new]"),
            &Mod::new("fame", "[deck.old]"),
        ],
        &[],
    )
    .clean();
    assert_eq!(content.decks.ids().collect::<Vec<_>>(), [name!("fame:old")]);
    load(&[&Mod::new("wind", "")], &[]).reports(&[&["the pack `wind` is already defined"]]);
}

#[test]
fn a_later_pack_goes_with_one_that_it_requires() {
    let release = later_release("").with("data/revised/pack.toml", manifest("revised", "'fame'"));
    let content = load(&[&release, &Mod::new("fame", "")], &[]).clean();
    assert_eq!(content.scopes.later_packs(), []);
}

#[test]
fn of_two_later_packs_a_bare_id_means_the_older() {
    let revised = manifest("revised", "") + "[deck.new]";
    let release = later_release("[deck.new]").with("data/revised/pack.toml", revised);
    let decks = load(&[&release], &[]).clean().decks;
    assert_eq!(decks.find(name!("new"), &[]), Some(name!("fame:new")));
    assert_eq!(decks.short_id(name!("revised:new")), name!("revised:new"));
}

#[test]
fn an_extra_pack_of_a_replacing_folder_is_always_loaded() {
    let release = later_release("").with("data/home/pack.toml", manifest("home", ""));
    let sources = Sources {
        mods: vec![release.path().into()],
        sets: Vec::new(),
    };
    let (content, _) = Content::load_for(&sources, &Demand::NOTHING);
    let ids: Vec<&str> = content.packs.iter().map(|pack| pack.id.as_str()).collect();
    assert_eq!(ids, ["standard", "wind", "home"]);
}

/// Otherwise it would make a difference whether a later pack is loaded.
#[test]
fn every_later_pack_is_listed_and_leaves_the_others_alone() {
    let content = load(&[], &[]).clean();
    assert_eq!(
        content.packs.len(),
        ORIGINAL_PACKS.len() + LATER_PACKS.len()
    );
    assert_eq!(content.scopes.later_packs(), LATER_PACKS.map(Name::new));
    assert!(content.overrides.is_empty());
    let (without, _) = Content::load_for(&Sources::default(), &Demand::NOTHING);
    assert_eq!(without.packs.len(), ORIGINAL_PACKS.len());
    let usual_kingdoms = content.usual_kingdoms().map(|(id, _)| id);
    assert!(usual_kingdoms.eq(without.kingdoms.into_keys()));
    assert_eq!(content.hash, without.hash);
}

#[test]
fn each_id_of_a_later_pack_is_found_without_parsing_it() {
    let (program, _) = Program::load(&Sources::default());
    let book = &program.book;
    let content = &book.content;
    let ids = content.generals.ids().chain(book.skills.ids());
    let ids = ids.chain(content.cards.ids()).chain(content.decks.ids());
    let packs = discover(&[], &mut Vec::new()).unwrap();
    for id in ids.chain(content.modes.ids()) {
        if content.scopes.is_later(id) {
            let unneeded = unneeded_packs(&packs, &[id.bare().as_str()]);
            assert!(!unneeded.contains(&id.pack().unwrap().to_string()), "{id}");
        }
    }
}

#[test]
fn a_mod_keeps_its_kingdom_when_one_is_bundled_later() {
    let jin = |color| format!("[kingdom.jin]\ncolor = '{color}'");
    let mods = [
        later_release(&jin("#000000")),
        Mod::new("one", &jin("#111111")),
        Mod::new("two", &jin("#222222")),
    ];
    assert_eq!(
        load(&mods.each_ref(), &[]).clean().kingdoms[&name!("jin")].color,
        "#111111"
    );
}

#[test]
fn in_offsets_a_card_comes_before_a_type() {
    let content = load_data(
        "[card.armor]\ntype = 'basic'\n[card.drill]\ntype = 'basic'\noffsets = ['armor', 'trick']",
    )
    .clean();
    let drill = get(&content.cards, "raid:drill");
    assert_eq!(drill.offsets_families, [name!("raid:armor")]);
    assert_eq!(drill.offsets_types, [CardType::Trick]);
}

/// What the original packs define now, each as `pack:id/kind`.
fn current_original_ids() -> BTreeSet<String> {
    let content = load(&[], &[]).clean();
    let original_packs: Vec<Name> = content
        .packs
        .iter()
        .filter(|pack| pack.origin == Origin::Original)
        .map(|pack| pack.id)
        .collect();
    let ids_by_kind: [(&str, Vec<Name>); 5] = [
        ("general", content.generals.ids().collect()),
        ("skill", content.skills.ids().collect()),
        ("card", content.cards.ids().collect()),
        ("deck", content.decks.ids().collect()),
        ("mode", content.modes.ids().collect()),
    ];
    let mut found = BTreeSet::new();
    for (kind, ids) in ids_by_kind {
        for id in ids {
            if original_packs.contains(&id.pack().unwrap()) {
                found.insert(format!("{id}/{kind}"));
            }
        }
    }
    found
}

/// The same as they were released. Each line of the file is a pack, a kind, and its ids.
fn released_original_ids() -> BTreeSet<String> {
    let mut released = BTreeSet::new();
    for line in include_str!("original_ids.txt").lines() {
        let mut words = line.split(' ');
        let pack = words.next().unwrap();
        let kind = words.next().unwrap();
        for id in words {
            released.insert(format!("{pack}:{id}/{kind}"));
        }
    }
    released
}

/// A mod may not repeat an id of a pack that it requires, so a new id would break mods. It belongs
/// in a new pack.
#[test]
fn the_original_packs_keep_exactly_their_ids() {
    let current = current_original_ids();
    let released = released_original_ids();
    assert!(released.contains("standard:slash/card"));
    let differences: Vec<&String> = current.symmetric_difference(&released).collect();
    assert!(differences.is_empty(), "{differences:?}");
}

#[test]
fn a_newer_api_is_all_that_is_reported() {
    let junk = "= broken\n".repeat(30);
    for header in [
        "[pack]\nid = { name = 'raid' }\nlicense = 'MIT'\napi = 2\n[relic.ring]".into(),
        "\n\n\npack = { api = 2, requires = { wind = '^2' } }".into(),
        format!("include <more>\n\n[pack]\napi = 2\n{junk}"),
    ] {
        let newer = Mod::raid()
            .with("data/pack.toml", header)
            .with("data/new.toml", "[general.x]\nhp = [3, 4]");
        let newer = newer
            .with("data/bytes.toml", [0xff, 0, 0xff])
            .with("scripts/new.luau", "");
        let dependent = Mod::new("more", "[general.scout]\noverride = true")
            .with("data/pack.toml", manifest("more", "'raid'"));
        let content = load(&[&dependent, &newer], &["general.scout.hp=4"]).reports(&[&[
            "pack.toml:4",
            "for a newer sgs",
            "needs api 2",
            "update sgs",
        ]]);
        assert_eq!(content.packs[0].id.as_str(), BASE_PACK);
        assert!(content.packs.iter().all(Pack::is_bundled));
    }
}
