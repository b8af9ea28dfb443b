//! Tables of help, and the rows that both front ends for people show.

use crate::base::{Lang, columns};

/// A command or a key, and what it does in each language.
pub struct HelpRow {
    input: &'static str,
    en: &'static str,
    zh: &'static str,
}

impl HelpRow {
    pub fn new(input: &'static str, en: &'static str, zh: &'static str) -> HelpRow {
        HelpRow { input, en, zh }
    }
}

/// Lays the rows out in two columns.
pub fn help_lines(rows: &[HelpRow], indent: &str, lang: Lang) -> Vec<String> {
    let mut cells = Vec::new();
    for row in rows {
        let input = format!("{indent}{}", row.input);
        let meaning = lang.pick(row.en, row.zh).to_string();
        cells.push(vec![input, meaning]);
    }
    columns(&cells)
}

/// The commands of the design aids.
pub fn aids_help() -> Vec<HelpRow> {
    vec![
        HelpRow::new(
            "rewind",
            "go back to before your last action (r for short)",
            "退回到你上一次操作之前（可简写为 r）",
        ),
        HelpRow::new(
            "give [SEAT] CARD",
            "put a new card in a hand",
            "把一张新牌放入手牌",
        ),
        HelpRow::new(
            "give [SEAT] SKILL",
            "give a skill, or make it unused again",
            "给予技能，或重置其使用次数",
        ),
        HelpRow::new("hp [SEAT] NUMBER", "set hp", "设置体力"),
        HelpRow::new(
            "notes [SEAT]",
            "list notes, marks and armed effects",
            "列出记录值、标记和已布置的效果",
        ),
        HelpRow::new(
            "forget [SEAT] [NAME]",
            "clear one of them, or all",
            "清除其中一项或全部",
        ),
        HelpRow::new(
            "reload",
            "read the files now; saving one does this too",
            "立即重新加载；保存文件时也会自动加载",
        ),
    ]
}
