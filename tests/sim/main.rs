//! `sgs sim`, `sgs report` and `sgs balance`, through the real binary.

#[path = "../support/mod.rs"]
mod support;

use serde_json::{Value, json};
use support::commands::Lab;

/// Short games with bots that need no lessons, for tests that are about the counting and not the play.
const DUELS: &str = "--players 2 --mode free --bot random";

fn keys(object: &Value) -> Vec<&str> {
    object
        .as_object()
        .unwrap()
        .keys()
        .map(String::as_str)
        .collect()
}

fn total(object: &Value, field: &str) -> u64 {
    object
        .as_object()
        .unwrap()
        .values()
        .map(|entry| entry[field].as_u64().unwrap())
        .sum()
}

mod soak {
    use super::*;

    fn soak(flags: &str) {
        let lab = Lab::new();
        let decks = lab.json("list decks");
        let largest = decks
            .as_array()
            .unwrap()
            .iter()
            .max_by_key(|deck| deck["cards"].as_array().unwrap().len());
        let deck = largest.unwrap()["id"].as_str().unwrap();
        for players in 2..=10 {
            let results = lab.json(&format!(
                "sim --games 4 --seed {players}00 --players {players} --packs all --deck {deck} --verify {flags}"
            ));
            assert_eq!(
                (&results["games"], &results["errors"]),
                (&json!(4), &json!(0))
            );
            assert_eq!(total(&results["generals"], "games"), 4 * players);
        }
    }

    #[test]
    fn random_bots_finish_at_every_table() {
        soak("--bot random");
    }

    #[test]
    fn basic_bots_finish_at_every_table() {
        soak("--bot basic");
    }

    #[test]
    fn any_mix_of_skills_finishes() {
        soak("--bot random,eager --mix-skills");
    }
}

mod sim {
    use super::*;

    #[test]
    fn the_counts_add_up() {
        let results = Lab::new().json("sim --games 6 --players 4 --bot basic,random");
        let fixed = [
            "games", "turns", "draws", "errors", "digest", "sides", "generals", "bots", "skills",
            "cards",
        ];
        assert_eq!(keys(&results)[..fixed.len()], fixed);
        assert_eq!(keys(&results["sides"]), ["lord", "rebel", "renegade"]);
        let wins: u64 = results["sides"]
            .as_object()
            .unwrap()
            .values()
            .map(|wins| wins.as_u64().unwrap())
            .sum();
        assert_eq!(wins + results["draws"].as_u64().unwrap(), 6);
        assert_eq!(
            (
                &results["bots"]["basic"]["games"],
                &results["bots"]["random"]["games"]
            ),
            (&json!(12), &json!(12))
        );
        assert_eq!(
            total(&results["generals"], "wins"),
            total(&results["roles"], "wins")
        );
        assert_eq!(keys(&results["generals"]).len(), 25);
        assert_eq!(keys(&results["lengths"][0]), ["rounds", "games"]);
        assert!(results["cards"]["slash"]["used"].as_u64().unwrap() > 0);
    }

    #[test]
    fn threads_change_nothing_and_seeds_do() {
        let lab = Lab::new();
        let run = |flags: &str| {
            lab.json(&format!(
                "sim --games 12 --players 3 --generals cao_cao,guan_yu,hua_tuo {flags}"
            ))
        };
        assert_eq!(run("--threads 1"), run("--threads 3"));
        assert_ne!(run("--seed 1")["digest"], run("--seed 2")["digest"]);
    }

    #[test]
    fn a_skill_that_never_comes_up_is_listed_with_zeros() {
        let (lab, line) = (
            Lab::new(),
            format!("sim --games 2 {DUELS} --generals cao_cao"),
        );
        assert_eq!(
            lab.json(&line)["skills"]["hujia"],
            json!({ "offered": 0, "used": 0 })
        );
        assert!(lab.json(&line)["skills"].get("wusheng").is_none());
        assert!(
            lab.run(&format!("{line} --lang zh"), 0)
                .0
                .lines()
                .any(|line| line.contains("从未发动") && line.contains("护驾"))
        );
    }

    #[test]
    fn bans_take_out_generals_cards_and_skills() {
        let results = Lab::new().json(&format!(
            "sim --games 4 {DUELS} --generals zhou_yu,lv_bu --ban lv_bu,peach，yingzi"
        ));
        assert_eq!(keys(&results["generals"]), ["zhou_yu"]);
        assert!(
            results["cards"].get("peach").is_none() && results["skills"].get("yingzi").is_none()
        );
        assert!(results["skills"].get("fanjian").is_some());
    }

    #[test]
    fn mixed_skills_come_from_several_generals() {
        let lab = Lab::new();
        let log = lab
            .run(
                &format!("sim {DUELS} --generals zhou_yu,diao_chan --mix-skills --games 4 --trace"),
                0,
            )
            .0;
        let has = |player: &str, skill: &str| {
            log.lines()
                .any(|line| line.contains(player) && line.contains(skill))
        };
        let name = |skill: &str| {
            lab.json(&format!("sim {DUELS} --games 1"))["names"]["skills"][skill]["en"].to_string()
        };
        assert!(
            has("Zhou Yu", name("biyue").trim_matches('"'))
                && has("Diao", name("yingzi").trim_matches('"'))
        );
    }

    #[test]
    fn wrong_options_are_explained() {
        let lab = Lab::new();
        lab.refuses("sim --generals cao_coa", 2, "did you mean `cao_cao`?");
        lab.refuses("sim --ban slsah", 2, "did you mean `slash`?");
        lab.refuses("sim --packs standrad", 2, "did you mean `standard`?");
        lab.refuses("sim --mode team --players 3", 2, "2, 4, 6, 8, 10");
        lab.refuses("sim --ban standard", 2, "no general is in play");
        lab.refuses(
            "sim --seed 18446744073709551615 --games 2",
            2,
            "largest seed",
        );
        lab.refuses("sim --out results.txt", 2, ".json, .csv or .html");
        lab.refuses("sim --out missing/results.json", 1, "can't write");
    }

    #[test]
    fn a_fault_is_told_once_with_a_command_that_repeats_it() {
        let data = "[general.clumsy]\ngender = \"male\"\nhp = 4\nskills = [\"trip\"]";
        let script = "sgs.skill(\"trip\", { compulsory = true }):on(\"turn_start\", {\n  run = function() error(\"ouch\") end,\n})";
        let lab = Lab::with_mod("it's mine", data, script);
        let (out, errors) = lab.run(
            &format!("sim --json --mod \"it's mine\" {DUELS} --generals clumsy --games 5 --seed 7"),
            1,
        );
        assert_eq!(serde_json::from_str::<Value>(&out).unwrap()["errors"], 5);
        assert_eq!(errors.matches("skills.lua:2").count(), 1, "{errors}");
        let command = errors
            .lines()
            .find_map(|line| line.split_once("to reproduce it: sgs "))
            .unwrap()
            .1;
        assert!(command.contains("--games 1 --seed 7") && lab.run(command, 1).1.contains("ouch"));
    }

    #[test]
    fn telling_games_does_not_change_them() {
        let (lab, line) = (Lab::new(), format!("sim --games 3 {DUELS}"));
        let quiet = lab.json(&line);
        assert_eq!(lab.json(&format!("{line} --log plain.txt")), quiet);
        assert_eq!(lab.json(&format!("{line} --log tree.txt --trace")), quiet);
        assert_eq!(lab.read("plain.txt").matches("=== Seed").count(), 3);
        assert!(lab.read("tree.txt").lines().count() > lab.read("plain.txt").lines().count());
    }

    #[cfg(unix)]
    #[test]
    fn ctrl_c_keeps_the_games_so_far() {
        use std::io::Read;
        use std::process::{Command, Stdio};

        let lab = Lab::new();
        let mut command = lab.command(&format!(
            "sim {DUELS} --games 1000000000 --trace --out part.json"
        ));
        let mut child = command
            .stdout(Stdio::piped())
            .stderr(Stdio::null())
            .spawn()
            .unwrap();
        child
            .stdout
            .as_mut()
            .unwrap()
            .read_exact(&mut [0; 100_000])
            .unwrap();
        assert!(
            Command::new("sh")
                .args(["-c", &format!("kill -INT {}", child.id())])
                .status()
                .unwrap()
                .success()
        );
        assert!(child.wait_with_output().unwrap().status.success());
        let part: Value = serde_json::from_str(&lab.read("part.json")).unwrap();
        assert_eq!(
            part,
            lab.json(&format!("sim {DUELS} --games {}", part["games"]))
        );
    }

    #[test]
    fn names_stay_text_in_every_format() {
        let data = "[general.trap]\nname = \"=1+1<script>陷阱\"\ngender = \"male\"\nhp = 4";
        let lab = Lab::with_mod("mod", data, "");
        lab.run(&format!("sim --mod mod {DUELS} --generals trap --games 2 --out a.csv --out a.html --out a.json"), 0);
        let (sheet, page) = (lab.read("a.csv"), lab.read("a.html"));
        assert!(
            sheet.starts_with(
                "\u{feff}table,id,name,games,wins,win_rate,win_rate_low,win_rate_high"
            )
        );
        assert!(
            sheet.contains("\r\ngenerals,trap,'=1+1<script>陷阱,4,2,0.5000,0.0945,0.9055,"),
            "{sheet}"
        );
        assert!(
            page.contains("=1+1&lt;script&gt;陷阱")
                && !page.contains("<script")
                && page.contains("<svg")
        );
        lab.write(
            "b.json",
            lab.read("a.json").replace("<script>", "\\u001b[2J"),
        );
        assert!(lab.run("report b.json", 0).0.contains("=1+1\u{fffd}[2J"));
    }
}

mod report {
    use super::*;

    #[test]
    fn parts_merge_into_the_whole_run() {
        let lab = Lab::new();
        let whole = lab.json("sim --bot random --players 3 --seed 10 --games 9 --out whole.html");
        for (seed, games) in [(10, 4), (14, 1), (15, 4)] {
            lab.run(
                &format!(
                    "sim --bot random --players 3 --seed {seed} --games {games} --out {seed}.json"
                ),
                0,
            );
        }
        assert_eq!(
            lab.json("report 15.json 10.json --out gap.json")["seeds"]
                .as_array()
                .unwrap()
                .len(),
            2
        );
        assert_eq!(lab.json("report gap.json 14.json --out merged.html"), whole);
        assert_eq!(lab.read("merged.html"), lab.read("whole.html"));
    }

    #[test]
    fn runs_that_do_not_belong_together_are_refused() {
        let lab = Lab::with_mod("mod", "", "");
        for (file, flags) in [
            ("a", ""),
            ("overlap", "--seed 2"),
            ("bots", "--seed 5 --bot eager"),
            ("mod", "--seed 5 --mod mod"),
        ] {
            lab.run(
                &format!("sim {DUELS} --games 2 {flags} --out {file}.json"),
                0,
            );
        }
        lab.refuses("report a.json overlap.json", 1, "overlap at 2");
        lab.refuses("report a.json bots.json", 1, "options differ");
        lab.refuses("report a.json mod.json", 1, "content differs");
        let saved = lab.read("a.json");
        for (text, words) in [
            (
                saved.replace("\"version\": 1", "\"version\": 1.0"),
                "a whole number from 1, not 1.0",
            ),
            (
                saved.replacen("\"games\": 2", "\"games\": null", 1),
                "b.json:2:",
            ),
            (
                saved.replacen("\"games\": 2", "\"games\": 3", 1),
                "don't add up",
            ),
            (
                saved.lines().take(3).collect::<Vec<_>>().join("\n"),
                "b.json:3",
            ),
            ("[]".into(), "not the results of a run"),
        ] {
            lab.write("b.json", text);
            lab.refuses("report b.json", 1, words);
        }
    }

    fn every_kind_of_run() -> [(String, &'static str); 3] {
        [
            (format!("sim {DUELS}"), "sgs-sim"),
            (
                format!("balance cao_cao {DUELS} --generals guan_yu --against soldier"),
                "sgs-balance",
            ),
            ("doudizhu sim --bot random".into(), "sgs-doudizhu-sim"),
        ]
    }

    #[test]
    fn every_saved_result_has_its_version_and_opens_again() {
        let lab = Lab::new();
        for (line, format) in every_kind_of_run() {
            let shown = lab
                .run(
                    &format!("{line} --games 3 --out a.json --out a.csv --out a.html"),
                    0,
                )
                .0;
            let saved: Value = serde_json::from_str(&lab.read("a.json")).unwrap();
            assert_eq!(
                (&saved["format"], &saved["version"]),
                (&json!(format), &json!(1))
            );
            let is_heading =
                |row: &str| row.starts_with("run,format,") && row.contains(&format!(",{format} 1"));
            assert!(lab.read("a.csv").lines().any(is_heading));
            assert!(
                lab.read("a.html")
                    .contains(&format!(r#"<meta name="format" content="{format} 1">"#))
            );
            assert_eq!(lab.run("report a.json", 0).0, shown);
        }
    }

    #[test]
    fn results_from_a_newer_sgs_get_one_refusal_whatever_they_hold() {
        let lab = Lab::new();
        let refuses = |text: String| {
            lab.write("new.json", text);
            let errors = lab.run("report old.json new.json", 1).1;
            assert!(
                errors.starts_with("error: new.json is from a newer sgs")
                    && errors.matches("error").count() == 1,
                "{errors}"
            );
        };
        for (line, format) in every_kind_of_run() {
            lab.run(&format!("{line} --games 1 --out old.json"), 0);
            refuses(
                lab.read("old.json")
                    .replace("\"version\": 1", "\"version\": 2"),
            );
            let deep = "[".repeat(500) + &"]".repeat(500);
            refuses(format!(
                r#"{{"games": {deep}, "seeds": 1e999, "engine": {{}}, "format": "{format}", "version": 2}} more"#
            ));
        }
        let later = lab
            .read("old.json")
            .replace(env!("CARGO_PKG_VERSION"), "999.0.0");
        refuses(later.replace("random", "oracle"));
        refuses(later.replace("sgs-doudizhu-sim", "sgs-league"));
        lab.write("later.json", later.replacen('{', "{\"added\": 1,", 1));
        lab.run("report later.json", 0);
    }

    #[test]
    fn balance_results_are_checked_and_not_merged() {
        let lab = Lab::new();
        let mut found = lab.json(&format!(
            "balance cao_cao {DUELS} --generals guan_yu --games 2 --out a.json"
        ));
        assert_eq!(keys(&found["field"]), ["games", "wins", "win_rate"]);
        lab.refuses("report a.json a.json", 1, "can't be merged");
        found["skills"][0]["difference"]["high"] = json!(1e300);
        lab.write("b.json", found.to_string());
        lab.refuses("report b.json --out b.html", 1, "don't add up");
    }
}

mod balance {
    use super::*;

    const GENERALS: &str = r#"
[general.giant]
gender = "male"
hp = 8

[general.twin]
kingdom = "shu"
gender = "male"
hp = 4
skills = ["wusheng"]
"#;
    const POOL: &str =
        "--mod mod --generals guan_yu,zhang_fei,gan_ning,lv_bu --players 2 --mode free";

    #[test]
    fn a_general_with_eight_hp_ranks_first() {
        let found =
            Lab::with_mod("mod", GENERALS, "").json(&format!("balance giant {POOL} --games 80"));
        assert_eq!(
            (&found["rank"]["place"], &found["rank"]["of"]),
            (&json!(1), &json!(5))
        );
        assert!(
            found["advantage"]["low"].as_f64().unwrap() > 0.0
                && found["advantage"]["within_noise"] == false
        );
    }

    #[test]
    fn an_exact_copy_is_not_told_apart() {
        let found = Lab::with_mod("mod", GENERALS, "")
            .json(&format!("balance twin {POOL} --games 60 --against guan_yu"));
        let original = &found["against"][0];
        assert_eq!(
            (&original["changed"], &original["wins"]),
            (&json!(0), &found["wins"])
        );
        assert_eq!(original["difference"]["within_noise"], true);
        let [twin, original] = ["twin", "guan_yu"].map(|id| &found["generals"][id]["win_rate"]);
        assert!(
            twin["low"].as_f64() < original["high"].as_f64()
                && original["low"].as_f64() < twin["high"].as_f64()
        );
    }

    #[test]
    fn a_sweep_compares_values_on_the_same_seeds() {
        let line = format!(
            "balance soldier --generals soldier,guan_yu {DUELS} --games 60 --sweep general.soldier.hp=1,4,12"
        );
        let lab = Lab::new();
        let sweep = &lab.json(&format!("{line} --out page.html"))["sweep"];
        assert!(sweep[0]["difference"]["high"].as_f64().unwrap() < 0.0);
        assert_eq!(
            (&sweep[1]["id"], &sweep[1]["changed"]),
            (&json!("general.soldier.hp=4"), &json!(0))
        );
        assert!(sweep[2]["difference"]["low"].as_f64().unwrap() > 0.0);
        assert!(
            ["weaker", "the same games", "stronger", "bots&#39; results"]
                .iter()
                .all(|words| lab.read("page.html").contains(words))
        );
    }

    #[test]
    fn every_role_comes_up_as_often_as_it_is_dealt_on_any_number_of_threads() {
        let (lab, line) = (
            Lab::new(),
            "balance cao_cao --generals guan_yu --bot random --players 4 --seed 0 --games 8",
        );
        let found = lab.json(&format!("{line} --threads 1"));
        assert!(
            ["lord", "loyalist", "rebel", "renegade"]
                .iter()
                .all(|role| found["roles"][role]["games"] == 2)
        );
        assert_eq!(
            (&found["skills"][0]["id"], &found["skills"][1]["id"]),
            (&json!("jianxiong"), &json!("hujia"))
        );
        assert_eq!(lab.json(&format!("{line} --threads 3")), found);
    }

    #[test]
    fn wrong_options_are_explained() {
        let lab = Lab::new();
        lab.refuses("balance guan_yo", 2, "did you mean `guan_yu`?");
        lab.refuses("balance guan_yu --generals guan_yu", 2, "no general but");
        lab.refuses("balance guan_yu --sweep hp", 2, "KEY=VALUE");
        lab.refuses(
            "balance guan_yu --sweep general.guan_yu.hp=3,0",
            1,
            "--sweep general.guan_yu.hp=0",
        );
    }
}
