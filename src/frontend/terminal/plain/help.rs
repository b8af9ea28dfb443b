//! What `?` prints in plain lines.

use crate::frontend::client::Client;
use crate::frontend::terminal::help::{HelpRow, aids_help};

/// For a question that is answered with numbers.
pub fn menu_help(client: &Client) -> Vec<HelpRow> {
    let mut rows = vec![
        HelpRow::new(
            "2",
            "take choice 2; players go by their seat numbers",
            "选择第 2 项；角色按座位号选择",
        ),
        HelpRow::new(
            "2 4",
            "several picks in a row, such as a card and its target",
            "连续选择，例如先选牌再选目标",
        ),
        HelpRow::new(
            "0",
            "decline, end the phase, or finish a selection",
            "放弃、结束阶段或完成选择",
        ),
        HelpRow::new(
            "b",
            "take back the last line of an unfinished answer",
            "撤销尚未完成的回答中的上一步",
        ),
        HelpRow::new("t", "show the table", "查看场上局势"),
        HelpRow::new("? 2", "the rules of choice 2", "查看第 2 项的规则"),
        HelpRow::new(
            "? NAME",
            "the rules of a general, skill or card",
            "查看武将、技能或卡牌的规则",
        ),
        HelpRow::new("hint", "what a bot would answer", "查看电脑会怎样回答"),
        HelpRow::new("q", "quit", "退出"),
    ];
    if client.aids {
        rows.extend(aids_help());
    }
    rows
}

/// For a question that takes text.
pub fn text_question_help(client: &Client) -> Vec<HelpRow> {
    let mut rows = vec![
        HelpRow::new(
            "10 J Q K A",
            "play cards, in any order and case; spaces are optional",
            "出牌；顺序、大小写不限，可不加空格",
        ),
        HelpRow::new("0", "pass", "不出或不叫"),
        HelpRow::new("hint", "what a bot would answer", "查看电脑会怎样回答"),
        HelpRow::new("table", "show the table", "查看场上局势"),
        HelpRow::new("? rules", "the rules of the game", "查看游戏规则"),
        HelpRow::new("quit", "leave the game", "退出"),
    ];
    if client.aids {
        rows.push(HelpRow::new(
            "rewind",
            "take back your last move",
            "撤回你的上一步",
        ));
    }
    rows
}

/// The commands that a served table adds.
pub fn served_help() -> Vec<HelpRow> {
    vec![
        HelpRow::new("say WORDS", "chat", "聊天"),
        HelpRow::new(
            "sit N",
            "change to a free seat, before the first game",
            "在第一局开始前换到 N 号空位",
        ),
        HelpRow::new(
            "bots",
            "fill the free seats with bots, if the table is yours",
            "用电脑玩家补满空位（仅限房主）",
        ),
        HelpRow::new(
            "start",
            "start a game, or the next, if the table is yours",
            "开始游戏或再来一局（仅限房主）",
        ),
        HelpRow::new(
            "leave",
            "give up your seat; after q it stays yours",
            "让出座位；用 q 退出则会保留座位",
        ),
    ]
}

pub fn replay_help() -> Vec<HelpRow> {
    vec![
        HelpRow::new(
            "Enter, p",
            "one step forwards or backwards",
            "前进或后退一步",
        ),
        HelpRow::new("], [", "the next turn, or the last", "下一回合或上一回合"),
        HelpRow::new(
            "40, end",
            "go to step 40, or to the end",
            "跳到第 40 步或结尾",
        ),
        HelpRow::new("seat 2", "see what seat 2 saw", "以 2 号位的视角观看"),
        HelpRow::new(
            "open, spectator",
            "see all cards, or only the public ones",
            "显示所有的牌，或只显示公开的牌",
        ),
        HelpRow::new("t", "show the table", "查看场上局势"),
        HelpRow::new(
            "? NAME",
            "the rules of a general, skill or card",
            "查看武将、技能或卡牌的规则",
        ),
        HelpRow::new("q", "quit", "退出"),
    ]
}
