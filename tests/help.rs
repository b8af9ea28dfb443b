//! `--help` and mistakes of usage, in the language of `--lang` or of the locale.

mod support;

use std::process::Output;

use support::commands::Sandbox;
use unicode_width::UnicodeWidthStr;

const USAGE_STATUS: i32 = 2;

/// The subcommands that a page of Chinese help lists, but for clap's own `help`.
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

fn run_in_chinese_locale(sandbox: &Sandbox, line: &str) -> Output {
    let mut command = sandbox.command(line);
    command.env("LC_ALL", "zh_CN.UTF-8").output().unwrap()
}

#[test]
fn every_page_of_the_chinese_help_has_no_english_heading_and_fits_80_columns() {
    let sandbox = Sandbox::new();
    let mut unvisited = vec![String::new()];
    let mut pages = 0;
    while let Some(command) = unvisited.pop() {
        let (help, _) = sandbox.run(&format!("{command} --help --lang zh"), 0);
        let (body, _examples) = help.split_once("\n示例:\n").expect(&help);
        assert!(body.contains(&format!("用法: sgs{command} ")), "{help}");
        assert!(body.contains("\n选项:\n"), "{help}");
        for line in body.lines() {
            let is_english_heading = line.is_ascii() && line.ends_with(':');
            assert!(!is_english_heading, "{line}");
            assert!(line.width() <= 80, "{line}");
            assert!(!line.contains("default"), "{line}");
            assert!(!line.to_lowercase().contains("possible"), "{line}");
        }
        unvisited.extend(subcommands(&help).map(|name| format!("{command} {name}")));
        pages += 1;
    }
    assert!(pages > 15);
}

#[test]
fn the_flag_comes_before_the_locale() {
    let sandbox = Sandbox::new();
    let by_locale = run_in_chinese_locale(&sandbox, "help serve").stdout;
    assert!(
        String::from_utf8(by_locale)
            .unwrap()
            .contains("[默认：7447]")
    );
    let by_flag = run_in_chinese_locale(&sandbox, "serve -h --lang=EN").stdout;
    assert!(
        String::from_utf8(by_flag)
            .unwrap()
            .contains("[default: 7447]")
    );
    let (by_default, _) = sandbox.run("serve -h", 0);
    assert!(by_default.contains("[default: 7447]"));
}

#[test]
fn mistakes_of_usage_are_explained_in_chinese() {
    let sandbox = Sandbox::new();
    for (line, message) in [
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
        let output = run_in_chinese_locale(&sandbox, line);
        let stderr = String::from_utf8_lossy(&output.stderr);
        assert_eq!(output.status.code(), Some(USAGE_STATUS), "{stderr}");
        assert!(stderr.contains(message), "{stderr}");
    }
}
