//! `--help` and mistakes of usage, in the language of `--lang` or of the locale.

mod support;

use support::commands::Lab;
use unicode_width::UnicodeWidthStr;

fn subcommands(help: &str) -> impl Iterator<Item = &str> {
    let lines = help
        .lines()
        .skip_while(|line| *line != "命令:")
        .skip(1)
        .take_while(|line| !line.is_empty());
    lines
        .filter_map(|line| line.split_whitespace().next())
        .filter(|name| *name != "help")
}

#[test]
fn every_page_of_the_chinese_help_has_no_english_heading_and_fits_80_columns() {
    let (lab, mut due, mut pages) = (Lab::new(), vec![String::new()], 0);
    while let Some(command) = due.pop() {
        let help = lab.run(&format!("{command} --help --lang zh"), 0).0;
        let (body, _examples) = help.split_once("\n示例:\n").expect(&help);
        assert!(
            body.contains(&format!("用法: sgs{command} ")) && body.contains("\n选项:\n"),
            "{help}"
        );
        for line in body.lines() {
            assert!(
                line.width() <= 80 && !(line.is_ascii() && line.ends_with(':')),
                "{line}"
            );
            assert!(
                !line.contains("default") && !line.to_lowercase().contains("possible"),
                "{line}"
            );
        }
        due.extend(subcommands(&help).map(|name| format!("{command} {name}")));
        pages += 1;
    }
    assert!(pages > 15);
}

#[test]
fn the_flag_comes_before_the_locale() {
    let lab = Lab::new();
    let in_china = |line| {
        String::from_utf8(
            lab.command(line)
                .env("LC_ALL", "zh_CN.UTF-8")
                .output()
                .unwrap()
                .stdout,
        )
    };
    assert!(in_china("help serve").unwrap().contains("[默认：7447]"));
    assert!(
        in_china("serve -h --lang=EN")
            .unwrap()
            .contains("[default: 7447]")
    );
    assert!(lab.run("serve -h", 0).0.contains("[default: 7447]"));
}

#[test]
fn mistakes_of_usage_are_told_in_chinese() {
    let lab = Lab::new();
    for (line, words) in [
        ("", "用法: sgs"),
        ("plya", "是否想写 `play`"),
        ("play --sed 1", "无法识别的参数 `--sed`"),
        ("show", "缺少 `<ID>`"),
        ("play --plain --stdio", "`--plain` 不能与 `--stdio` 同用"),
        ("play --seed 1 --seed 2", "只能出现一次"),
        ("play --seed", "需要一个值"),
        ("play --bot best", "可选的值有 random, basic, search"),
        ("play --players 11", "不能是 `11`"),
    ] {
        let done = lab
            .command(line)
            .env("LC_ALL", "zh_CN.UTF-8")
            .output()
            .unwrap();
        assert!(
            done.status.code() == Some(2) && String::from_utf8_lossy(&done.stderr).contains(words),
            "{done:?}"
        );
    }
}
