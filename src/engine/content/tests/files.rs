//! Which of a mod's files are read, and in which encodings.

use super::*;

fn utf16(text: &str, bytes: fn(u16) -> [u8; 2]) -> Vec<u8> {
    text.encode_utf16().flat_map(bytes).collect()
}

fn gb18030(text: &str) -> Vec<u8> {
    encoding_rs::GB18030.encode(text).0.into()
}

/// Every file gets the byte order mark, CRLF line ends and the encoding.
fn raid_saved_on_windows(encode: fn(&str) -> Vec<u8>, mark: &str) -> Mod {
    let mut raid = Mod::raid();
    for file in [
        "data/pack.toml",
        "data/generals.toml",
        "data/cards.toml",
        "scripts/forage.lua",
    ] {
        let text = raid.read(file).replace('\n', "\r\n");
        raid = raid.with(file, encode(&format!("{mark}{text}")));
    }
    raid
}

#[test]
fn every_encoding_gives_the_same_content() {
    let plain = load(&[&Mod::raid()], &[]).clean();
    let encoders: [fn(&str) -> Vec<u8>; 4] = [
        |text| text.into(),
        |text| utf16(text, u16::to_le_bytes),
        |text| utf16(text, u16::to_be_bytes),
        gb18030,
    ];
    for encode in encoders {
        for mark in ["", "\u{feff}"] {
            let content = load(&[&raid_saved_on_windows(encode, mark)], &[]).clean();
            assert_eq!(content.hash, plain.hash);
            assert_eq!(get(&content.generals, "raid:scout").name.zh, "斥候");
        }
    }
}

#[test]
fn gb18030_that_is_also_valid_utf8_is_still_chinese() {
    let decode = |bytes: &[u8]| {
        SourceFile::decode(String::new(), bytes)
            .unwrap()
            .text
            .clone()
    };
    assert!(std::str::from_utf8(&gb18030("杀")).is_ok());
    assert_eq!(decode(&gb18030("name = '杀'")), "name = '杀'");
    for text in ["Lǚ Bù", "café · 3 × 2", "Маг"] {
        assert_eq!(decode(text.as_bytes()), text);
    }
}

#[test]
fn what_is_not_text_or_too_large_is_refused() {
    load(&[&Mod::raid().with("data/x.toml", b"# ok\n\xff\xff")], &[])
        .reports(&[&["x.toml:2", "not text"]]);
    load(&[&Mod::raid().with("scripts/x.lua", [0; 64])], &[]).reports(&[&["x.lua:1", "not text"]]);
    load(
        &[&Mod::raid().with("data/x.toml", vec![b'\n'; 5 << 20])],
        &[],
    )
    .reports(&[&["x.toml:1", "too large"]]);
}

#[test]
fn hidden_and_backup_files_are_ignored_and_a_misnamed_one_is_noted() {
    let mut littered = Mod::raid();
    for name in [
        ".a.toml",
        ".git/a.toml",
        "a.toml~",
        "#a.toml#",
        "a.toml.bak",
        "a.toml.swp",
        "~$a.toml",
        "notes.md",
        "b.toml.txt",
    ] {
        littered = littered.with(&format!("data/{name}"), "?");
    }
    load(&[&littered], &[]).reports(&[&["warning", "b.toml.txt", "not loaded"]]);
}

#[cfg(unix)]
#[test]
fn link_loops_dead_links_and_pipes_are_refused() {
    use std::os::unix::fs::symlink;
    let raid = Mod::raid();
    let data = raid.path().join("data");
    symlink(&data, data.join("again")).unwrap();
    symlink("nowhere", data.join("dead.toml")).unwrap();
    symlink("nowhere", data.join(".#lock.toml")).unwrap();
    symlink(&data, data.join(".hidden")).unwrap();
    let mut mkfifo = std::process::Command::new("mkfifo");
    let status = mkfifo.arg(data.join("pipe.toml")).status().unwrap();
    assert!(status.success());
    load(&[&raid], &[]).reports(&[
        &["again", "loop"],
        &["cannot read", "dead.toml"],
        &["pipe.toml", "ordinary file"],
    ]);
}
