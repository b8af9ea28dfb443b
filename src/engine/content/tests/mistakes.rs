//! A mistake in a data file gets one report, at its line, with help.

use super::*;

/// Some text of a sound file, what it is replaced with, and words that the report must have.
type MistakeCase = (&'static str, &'static str, &'static [&'static str]);

/// Makes each mistake on its own in a file of [`Mod::raid`], and lists all the cases that fail.
#[track_caller]
fn assert_one_report_each(file: &str, cases: &[MistakeCase]) {
    let mut failures = Vec::new();
    for (right, wrong, words) in cases {
        let reports = load(&[&Mod::raid().edited(file, right, wrong)], &[]).reports;
        if reports.len() != 1 || !words.iter().all(|word| reports[0].contains(word)) {
            let reports = reports.join("\n");
            failures.push(format!("{wrong} should give {words:?}:\n{reports}"));
        }
    }
    assert!(failures.is_empty(), "{}", failures.join("\n\n"));
}

#[test]
fn each_mistake_in_a_general_or_skill_gets_one_report_at_its_line() {
    let cases: &[MistakeCase] = &[
        (
            "hp = 3",
            "hp = 0",
            &["generals.toml:5", "from 1 to 99, not 0"],
        ),
        ("hp = 3", "hp = \"3\"", &["generals.toml:5", "write `3`"]),
        (
            "hp = 3",
            "hp = 99999999999999999999",
            &["generals.toml:5", "out of range"],
        ),
        ("hp = 3", "", &["generals.toml:1", "lacks the key `hp`"]),
        (
            "hp = 3",
            "hp = 3\nhp = 4",
            &[
                "generals.toml:6",
                "`hp` is defined twice",
                "generals.toml:5",
            ],
        ),
        (
            "[skill.forage]",
            "[general.scout]",
            &["generals.toml:8", "generals.toml:1", "override"],
        ),
        ("hp = 3", "hp ＝ 3", &["generals.toml:5", "full-width"]),
        ("hp = 3", "hp = ３", &["generals.toml:5", "full-width"]),
        (
            "hp = 3",
            "hp\u{3000}= 3",
            &["generals.toml:5", "full-width space"],
        ),
        (
            "hp = 3",
            "hp\u{a0}= 3",
            &["generals.toml:5", "no-break space"],
        ),
        (
            "[general.scout]",
            "```toml\n[general.scout]",
            &["generals.toml:1", "Markdown fence"],
        ),
        (
            "\"male\"",
            "\"ｍａｌｅ\"",
            &["generals.toml:4", "did you mean `male`?"],
        ),
        ("\"wei\"", "\"\"", &["generals.toml:3", "[kingdom.ID]"]),
        (
            "gender =",
            "gendre =",
            &["generals.toml:4", "did you mean `gender`?"],
        ),
        (
            "\"male\"",
            "\"mael\"",
            &["generals.toml:4", "did you mean `male`?"],
        ),
        ("\"male\"", "male", &["generals.toml:4", "quoted"]),
        ("\"male\"", "“male”", &["generals.toml:4", "full-width"]),
        ("\"male\"", "\"male”", &["generals.toml:4", "full-width"]),
        (
            "\"wei\"",
            "\"wie\"",
            &["generals.toml:3", "did you mean `wei`?", "[kingdom.wie]"],
        ),
        (
            "general.scout",
            "general.cao_cao",
            &[
                "generals.toml:1",
                "override",
                "data/standard/generals.toml:",
            ],
        ),
        (
            "general.scout",
            "generals.scout",
            &["generals.toml:1", "did you mean `general`?"],
        ),
        (
            "general.scout",
            "general.my-scout",
            &["generals.toml:1", "not a valid id"],
        ),
        (
            "[general.scout]",
            "【general.scout】",
            &["generals.toml:1", "full-width"],
        ),
        (
            "[skill.forage]",
            "［skill.forage］",
            &["generals.toml:8", "full-width"],
        ),
        (
            "[skill.forage]",
            "[skill.forage",
            &["generals.toml:8", "invalid TOML"],
        ),
        (
            "\"forage\", ",
            "\"forage\"， ",
            &["generals.toml:6", "full-width"],
        ),
        (
            "\"mashu\"]",
            "\"mashu\"",
            &["generals.toml:6", "invalid TOML"],
        ),
        (
            "\"mashu\"",
            "\"forage\"",
            &["generals.toml:6", "listed twice"],
        ),
        (
            "[\"forage\", \"mashu\"]",
            "\"forage\"",
            &["generals.toml:6", "write `[\"forage\"]`"],
        ),
        ("zh =", "cn =", &["generals.toml:2", "unknown key `cn`"]),
        (
            "{cards}",
            "{crads}",
            &["generals.toml:10", "did you mean `cards`?"],
        ),
        (
            "cards = 1",
            "cards = { a = 1 }",
            &["generals.toml:11", "not a table"],
        ),
    ];
    assert_one_report_each("data/generals.toml", cases);
}

#[test]
fn each_mistake_in_a_card_or_deck_gets_one_report_at_its_line() {
    let cases: &[MistakeCase] = &[
        (
            "heart 5",
            "heart 15",
            &["cards.toml:8", "`15` is not a rank"],
        ),
        (
            "heart 5",
            "haert 5",
            &["cards.toml:8", "did you mean `heart`?"],
        ),
        (" heart 5", "", &["cards.toml:8", "needs a suit and a rank"]),
        (
            "longbow heart",
            "lognbow heart",
            &["cards.toml:8", "did you mean `longbow`?"],
        ),
        (
            "3 x peach",
            "999999999 x peach",
            &["cards.toml:8", "1 to 2000"],
        ),
        (
            "3 x peach",
            "1999 x peach",
            &["cards.toml:8", "the limit is 2000"],
        ),
        ("3 x peach", "3 peach", &["cards.toml:8", "`3 x NAME`"]),
        ("[\"standard\"]", "[\"raid\"]", &["cards.toml:6", "cycle"]),
        (
            "[\"standard\"]",
            "[\"standrad\"]",
            &["cards.toml:6", "did you mean `standard`?"],
        ),
        (
            "spade 7",
            "spade 2",
            &["cards.toml:7", "no `slash spade 2` to remove", "♠7"],
        ),
        (
            "\"weapon\"",
            "\"wepon\"",
            &["cards.toml:2", "did you mean `weapon`?"],
        ),
        (
            "\"weapon\"",
            "\"armor\"",
            &["cards.toml:3", "warning", "does nothing"],
        ),
        (
            "range = 6",
            "offsets = [\"slahs\"]",
            &["cards.toml:3", "did you mean `slash`?"],
        ),
    ];
    assert_one_report_each("data/cards.toml", cases);
}

#[test]
fn each_mistake_in_a_manifest_gets_one_report_at_its_line() {
    let cases: &[MistakeCase] = &[
        ("api = 1", "api = 99", &["pack.toml:4", "for a newer sgs"]),
        ("api = 1", "", &["pack.toml:1", "lacks the key `api`"]),
        ("\"0.1.0\"", "1.0", &["pack.toml:3", "write `\"1.0\"`"]),
        (
            "\"raid\"",
            "\"night raid\"",
            &["pack.toml:2", "not a valid id"],
        ),
        (
            "\"standard\"",
            "\"standrad\"",
            &["pack.toml:5", "did you mean `standard`?"],
        ),
        ("\"standard\"", "\"raid\"", &["pack.toml:5", "cycle"]),
    ];
    assert_one_report_each("data/pack.toml", cases);
}

#[test]
fn one_run_reports_every_problem_even_after_a_syntax_error() {
    let broken = Mod::raid()
        .edited("data/cards.toml", "heart 5", "heart 15")
        .edited("data/generals.toml", "\", zh", "\"，zh")
        .edited("data/generals.toml", "hp = 3", "hp = 0")
        .edited("data/generals.toml", "text =", "txet =");
    let content = load(&[&broken], &[]).reports(&[
        &["cards.toml:8"],
        &["generals.toml:2", "full-width"],
        &["generals.toml:5"],
        &["generals.toml:10"],
    ]);
    assert_eq!(get(&content.generals, "raid:scout").skills.len(), 2);
}

#[test]
fn a_skill_reference_keeps_its_line_for_the_check_against_scripts() {
    let content = load(
        &[&Mod::raid().edited("data/generals.toml", "mashu", "mashuu")],
        &[],
    )
    .clean();
    let reference = &get(&content.generals, "raid:scout").skills[1];
    assert_eq!(reference.written, "mashuu");
    assert_eq!(reference.pack, Some(name!("raid")));
    assert!(reference.location.to_string().ends_with("generals.toml:6"));
}

#[test]
fn a_mode_must_deal_its_own_roles_to_every_seat() {
    let mode = "[mode.hunt]\nroles.fox = {}\ntables.2 = ['fox', 'fxo']\n\
                tables.3 = ['fox']\ntables.11 = []";
    load_data(mode).reports(&[
        &[":3", "did you mean `fox`?"],
        &[":4", "need 3 roles, not 1"],
        &[":5", "2 to 10"],
    ]);
    load_data("[mode.hunt.roles.fox]").reports(&[&["needs `tables`"]]);
}

#[test]
fn a_flood_of_problems_is_cut_short() {
    let data: String = (0..5000)
        .map(|n| format!("[card.c{n}]\ntype = 'basic'\nfamily = 'unknown'\n"))
        .collect();
    let reports = load_data(&data).reports;
    assert_eq!(reports.len(), 501);
    assert!(reports[500].contains("too many problems"));
}

#[test]
fn deep_nesting_is_refused() {
    let path = ["a"; 70].join(".");
    let nested = format!(
        "x = {}1{}",
        format!("{{ {path} = ").repeat(70),
        "}".repeat(70)
    );
    load_data(&nested).reports(&[&["unknown key `x`"], &["nested too deeply"]]);
    load_data(&format!("x = {}", "[".repeat(100_000))).reports(&[&["main.toml:1", "invalid TOML"]]);
}

#[test]
fn syntax_errors_are_reported_in_chinese() {
    let values = [
        "",
        "male",
        r#""open"#,
        "'open",
        r#""""open"#,
        r#""\q""#,
        r#""\u12""#,
        "[1 2]",
        "[1,,2]",
        "[1",
        "{ a = 1",
        "{ a 1 }",
        "{ a = 1 b = 2 }",
        "1 2",
        "01",
        "1__0",
        "--1",
        "1.",
        "0xg",
        "True",
        "= 1",
        "]",
        "}",
    ];
    let lines = [
        "a",
        "a b = 1",
        "= 1",
        "[a",
        "[[a]",
        "[]",
        "a]",
        "a! = 1",
        "a = 1\na.b = 2",
        "a = {}\n[a.b]",
    ];
    for value in values {
        assert_error_is_in_chinese(&format!("a = {value}"));
    }
    for line in lines {
        assert_error_is_in_chinese(line);
    }
}

#[track_caller]
fn assert_error_is_in_chinese(toml: &str) {
    let file = SourceFile::decode("a.toml".into(), toml.as_bytes()).unwrap();
    let mut diagnostics = Vec::new();
    Node::parse(&file, &Shape::Map(&Shape::Param), &mut diagnostics);
    // What is between backticks is code, and stays as it is.
    let prose: String = diagnostics[0].message.zh.split('`').step_by(2).collect();
    let has_english = prose
        .replace("Unicode", "")
        .contains(|c: char| c.is_ascii_lowercase());
    assert!(!has_english, "{toml}: {prose}");
}

#[test]
fn a_placeholder_in_a_term_is_warned_of() {
    let data = "[terms]\nraised = { en = \"Draw {cards} cards\", zh = \"摸{cards}张牌\" }\n";
    load_data(data).reports(&[&["main.toml:2", "`{cards}` is shown as it is written"]]);
}
