use super::*;

fn utf16(text: &str, bytes: fn(u16) -> [u8; 2]) -> Vec<u8> {
    text.encode_utf16().flat_map(bytes).collect()
}

fn gb18030(text: &str) -> Vec<u8> {
    encoding_rs::GB18030.encode(text).0.into()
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
    for (encode, mark) in encoders
        .into_iter()
        .flat_map(|encode| [(encode, ""), (encode, "\u{feff}")])
    {
        let mut saved = Mod::raid();
        for file in [
            "data/pack.toml",
            "data/generals.toml",
            "data/cards.toml",
            "scripts/forage.lua",
        ] {
            let bytes = encode(&format!("{mark}{}", saved.read(file).replace('\n', "\r\n")));
            saved = saved.with(file, bytes);
        }
        let content = load(&[&saved], &[]).clean();
        assert_eq!(
            (
                &content.hash,
                get(&content.generals, "raid:scout").name.zh.as_str()
            ),
            (&plain.hash, "斥候")
        );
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
    let names =
        ".a.toml .git/a.toml a.toml~ #a.toml# a.toml.bak a.toml.swp ~$a.toml notes.md b.toml.txt";
    let littered = names.split(' ').fold(Mod::raid(), |folder, name| {
        folder.with(&format!("data/{name}"), "?")
    });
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
    assert!(
        std::process::Command::new("mkfifo")
            .arg(data.join("pipe.toml"))
            .status()
            .unwrap()
            .success()
    );
    load(&[&raid], &[]).reports(&[
        &["again", "loop"],
        &["cannot read", "dead.toml"],
        &["pipe.toml", "ordinary file"],
    ]);
}
