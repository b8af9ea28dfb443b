//! Generals' pictures, which must stay inside their mod.

use super::*;

/// A mod that holds `art/a.PNG`, and whose general names `path` as its image.
fn mod_with_image(path: &str) -> Mod {
    Mod::new(
        "raid",
        &format!("[general.scout]\ngender = 'male'\nhp = 3\nimage = '{path}'\n"),
    )
    .with("art/a.PNG", "dots")
}

fn loaded_image(raid: &Mod) -> image::Image {
    let content = load(&[raid], &[]).clean();
    get(&content.generals, "raid:scout").image.clone().unwrap()
}

#[test]
fn an_image_is_read_from_its_mod() {
    let raid = mod_with_image("art/a.PNG");
    let image = loaded_image(&raid);
    assert_eq!(image.media_type, "image/png");
    assert_eq!(image.read(), Some(b"dots".into()));
}

#[test]
fn an_image_must_be_a_picture_inside_the_mod() {
    let other = mod_with_image("art/a.PNG");
    let absolute = other.path().join("art/a.PNG").display().to_string();
    let cases = [
        ("../a.png", "leaves the mod's folder"),
        (&absolute, "leaves the mod's folder"),
        ("art/b.png", "cannot read `art/b.png`"),
        (r"art\a.PNG", "write `/` between folders"),
        ("data/pack.toml", "is not a PNG"),
        ("art", "is not a PNG"),
    ];
    for (path, cause) in cases {
        load(&[&mod_with_image(path)], &[]).reports(&[&["main.toml:4", cause]]);
    }
}

#[cfg(unix)]
#[test]
fn a_link_cannot_lead_out_even_after_loading() {
    let raid = mod_with_image("art/a.PNG");
    let other = mod_with_image("art/a.PNG");
    let image = loaded_image(&raid);
    assert!(image.read().is_some());
    std::fs::remove_file(raid.path().join("art/a.PNG")).unwrap();
    std::os::unix::fs::symlink(
        other.path().join("art/a.PNG"),
        raid.path().join("art/a.PNG"),
    )
    .unwrap();
    assert_eq!(image.read(), None);
    load(&[&raid], &[]).reports(&[&["main.toml:4", "leaves the mod's folder"]]);
}
