//! What a typed line means.

use crate::base::source::{Diagnostic, normalize};
use crate::base::{Seat, Text, did_you_mean};
use crate::protocol::{Aid, ClientMessage};

pub enum TypedCommand {
    Numbers(Vec<usize>),
    /// An empty line.
    Enter,
    /// An answer to a question that takes text.
    Words,
    Back,
    Hint,
    Quit,
    Table,
    Help,
    /// The rules of a numbered choice, an id or a name.
    Explain(String),
    Aid(Aid),
}

const WORDS: [&str; 9] = [
    "back", "hint", "table", "help", "quit", "rewind", "reload", "give", "hp",
];

impl TypedCommand {
    /// Where a question `takes_text`, numbers and single letters may be cards, so only whole words are commands.
    pub fn parse(line: &str, takes_text: bool) -> Result<TypedCommand, Diagnostic> {
        let line = normalize(line);
        if takes_text && !(line.is_empty() || line.starts_with('?') || is_command(&line)) {
            return Ok(TypedCommand::Words);
        }
        let numbers = line
            .split([' ', ',', '、'])
            .filter(|word| !word.is_empty())
            .map(str::parse);
        if let Ok(numbers) = numbers.collect::<Result<Vec<usize>, _>>() {
            return Ok(if numbers.is_empty() {
                TypedCommand::Enter
            } else {
                TypedCommand::Numbers(numbers)
            });
        }
        let (word, rest) = match line.strip_prefix('?') {
            Some(rest) => ("help", rest.trim()),
            None => line.split_once(' ').unwrap_or((&line, "")),
        };
        Ok(match (word.to_lowercase().as_str(), rest) {
            ("b" | "back", "") => TypedCommand::Back,
            ("q" | "quit", "") => TypedCommand::Quit,
            ("r" | "rewind", "") => TypedCommand::Aid(Aid::Rewind),
            ("reload", "") => TypedCommand::Aid(Aid::Reload),
            ("hint", "") => TypedCommand::Hint,
            ("t" | "table", "") => TypedCommand::Table,
            ("h" | "help", "") => TypedCommand::Help,
            ("h" | "help", subject) => TypedCommand::Explain(subject.into()),
            ("give", _) => TypedCommand::Aid(gift(seat_and_rest(rest))?),
            ("hp", _) => TypedCommand::Aid(hp(seat_and_rest(rest))?),
            _ => {
                let error = text!(
                    "Type a number from the list, or ? for help.",
                    "请输入列表中的数字，或输入 ? 查看帮助。"
                );
                let is_typo = word.len() > 2 && !WORDS.contains(&word);
                return Err(
                    Diagnostic::error(error).help(did_you_mean(word, WORDS).filter(|_| is_typo))
                );
            }
        })
    }
}

/// What a line asks of a server, if anything.
pub fn request(line: &str) -> Option<ClientMessage> {
    let (word, rest) = line.split_once(char::is_whitespace).unwrap_or((line, ""));
    match (word.to_lowercase().as_str(), rest) {
        ("say", text) => Some(ClientMessage::Chat { text: text.into() }),
        ("bots", "") => Some(ClientMessage::FillBots),
        ("start", "") => Some(ClientMessage::Start),
        ("leave", "") => Some(ClientMessage::Leave),
        _ => None,
    }
}

pub fn is_command(line: &str) -> bool {
    WORDS.contains(
        &line
            .split(' ')
            .next()
            .unwrap_or_default()
            .to_lowercase()
            .as_str(),
    )
}

fn seat_and_rest(words: &str) -> (Option<Seat>, &str) {
    let named = words
        .split_once(' ')
        .and_then(|(seat, rest)| Some((seat.parse::<u8>().ok()?.checked_sub(1)?, rest)));
    named.map_or((None, words), |(seat, rest)| (Some(Seat(seat)), rest))
}

fn gift((seat, what): (Option<Seat>, &str)) -> Result<Aid, Diagnostic> {
    if what.is_empty() {
        Err(usage("give [SEAT] CARD|SKILL"))
    } else {
        Ok(Aid::Give {
            seat,
            what: what.into(),
        })
    }
}

fn hp((seat, amount): (Option<Seat>, &str)) -> Result<Aid, Diagnostic> {
    amount
        .parse()
        .map(|hp| Aid::Hp { seat, hp })
        .map_err(|_| usage("hp [SEAT] NUMBER"))
}

fn usage(form: &str) -> Diagnostic {
    Diagnostic::error(text!("Write `{form}`.", "写法是 `{form}`。"))
}

/// Each command with what it does.
pub fn help(with_aids: bool) -> Vec<(&'static str, Text)> {
    let mut rows = vec![
        (
            "2",
            text!(
                "take choice 2; players go by their seat numbers",
                "选择第 2 项；角色按座位号选择"
            ),
        ),
        (
            "2 4",
            text!(
                "several picks in a row, such as a card and its target",
                "连续选择，例如先选牌再选目标"
            ),
        ),
        (
            "0",
            text!(
                "decline, end the phase, or finish a selection",
                "放弃、结束阶段或完成选择"
            ),
        ),
        (
            "b",
            text!(
                "take back the last line of an unfinished answer",
                "撤销尚未完成的回答中的上一步"
            ),
        ),
        ("t", text!("show the table", "查看场上局势")),
        ("? 2", text!("the rules of choice 2", "查看第 2 项的规则")),
        (
            "? NAME",
            text!(
                "the rules of a general, skill or card",
                "查看武将、技能或卡牌的规则"
            ),
        ),
        (
            "hint",
            text!("what a bot would answer", "查看电脑会怎样回答"),
        ),
        ("q", text!("quit", "退出")),
    ];
    rows.extend(aids_help().into_iter().filter(|_| with_aids));
    rows
}

pub fn aids_help() -> Vec<(&'static str, Text)> {
    vec![
        (
            "rewind",
            text!(
                "go back to before your last action (r for short)",
                "退回到你上一次操作之前（可简写为 r）"
            ),
        ),
        (
            "give [SEAT] CARD",
            text!("put a new card in a hand", "把一张新牌放入手牌"),
        ),
        (
            "give [SEAT] SKILL",
            text!(
                "give a skill, or make it unused again",
                "给予技能，或重置其使用次数"
            ),
        ),
        ("hp [SEAT] NUMBER", text!("set hp", "设置体力")),
        (
            "reload",
            text!(
                "read the files now; saving one does this too",
                "立即重新加载；保存文件时也会自动加载"
            ),
        ),
    ]
}

/// The help for a question that takes text.
pub fn typing_help(with_aids: bool) -> Vec<(&'static str, Text)> {
    let own = [
        (
            "10 J Q K A",
            text!(
                "play cards, in any order and case; spaces are optional",
                "出牌；顺序、大小写不限，可不加空格"
            ),
        ),
        ("0", text!("pass", "不出或不叫")),
        (
            "hint",
            text!("what a bot would answer", "查看电脑会怎样回答"),
        ),
        ("table", text!("show the table", "查看场上局势")),
        ("? rules", text!("the rules of the game", "查看游戏规则")),
        ("quit", text!("leave the game", "退出")),
        (
            "rewind",
            text!("take back your last move", "撤回你的上一步"),
        ),
    ];
    own.into_iter()
        .filter(|(form, _)| with_aids || *form != "rewind")
        .collect()
}
