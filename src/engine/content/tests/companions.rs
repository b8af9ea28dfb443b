//! The key `companions`, and what else a general needs to be one of a pair.

use super::*;

fn general(id: &str, rest: &str) -> String {
    format!("[general.{id}]\ngender = \"male\"\nhp = 3\n{rest}\n")
}

#[test]
fn a_pair_counts_if_either_lists_the_other() {
    let data = [
        general("scout", r#"companions = ["guide", "loner"]"#),
        general("guide", "companions = []"),
        general("loner", ""),
    ];
    let content = load_data(&data.concat()).clean();
    let guide = get(&content.generals, "raid:guide");
    assert_eq!(guide.companions, Some(vec![name!("raid:scout")]));
    assert_eq!(guide.hearts(), Some(1.5));
    let loner = get(&content.generals, "raid:loner");
    assert_eq!(loner.companions, None);
    assert_eq!(loner.hearts(), None);
}

#[test]
fn wrong_companions_are_reported() {
    let listed = r#"companions = ["guan_yuu", "scout", "liu_bei", "liu_bei"]"#;
    load_data(&general("scout", listed)).reports(&[
        &["unknown general `guan_yuu`", "guan_yu"],
        &["its own companion"],
        &["`liu_bei` is listed twice"],
    ]);
}

#[test]
fn a_kingdom_of_a_later_pack_gives_way_to_a_mods_of_the_same_name() {
    let kingdom = "[kingdom.ye]\nname = \"野心家\"\n";
    let data = general("scout", "kingdom = \"野心家\"") + kingdom;
    let content = load_data(&data).clean();
    assert_eq!(get(&content.generals, "raid:scout").kingdoms, [name!("ye")]);
}
