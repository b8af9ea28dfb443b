//! The page that `?` opens.

use super::paragraph::Paragraph;
use super::style::PLAIN;
use crate::base::Lang;
use crate::frontend::client::Client;
use crate::frontend::terminal::help::{HelpRow, aids_help, help_lines};

pub fn help_page(client: &Client, lang: Lang) -> Vec<Paragraph> {
    let mut rows = if client.replay.is_some() {
        replay_keys()
    } else {
        answering_keys()
    };
    rows.extend(common_keys(lang));
    if client.lobby.is_some() {
        rows.extend(served_keys());
    }
    if client.aids {
        rows.extend(aid_keys());
        rows.extend(aids_help());
    }

    let mut page = Vec::new();
    for line in help_lines(&rows, "", lang) {
        page.push(Paragraph::new(line, PLAIN));
    }
    page.push(Paragraph::blank());
    for line in legend(lang) {
        page.push(Paragraph::new(line, PLAIN));
    }
    page
}

fn answering_keys() -> Vec<HelpRow> {
    vec![
        HelpRow::new(
            "a b c …",
            "pick what is marked [a], or put it back",
            "选择标有 [a] 的项，再按一次取消",
        ),
        HelpRow::new(
            "1 … 9 0",
            "pick a seat, or read about it; 0 is seat 10",
            "选择或查看座位，0 是 10 号位",
        ),
        HelpRow::new(
            "← → ↑ ↓",
            "move to anything and read its rules",
            "移动光标，查看规则",
        ),
        HelpRow::new(
            "Tab",
            "move to the next thing that can be picked",
            "移到下一个可选项",
        ),
        HelpRow::new(
            "Space",
            "pick what ▸ is on, or put it back; skip ahead while bots play",
            "选择或取消 ▸ 所指的项；电脑行动时快进",
        ),
        HelpRow::new(
            "Enter",
            "pick it, or send a finished answer (also y)",
            "选择，或确定已完成的回答（也可按 y）",
        ),
        HelpRow::new("n", "decline, or end the phase", "放弃，或结束阶段"),
        HelpRow::new("Esc", "take back the last pick", "撤销上一步选择"),
        HelpRow::new("H", "pick what a bot would", "提示：按电脑的想法选择"),
    ]
}

fn replay_keys() -> Vec<HelpRow> {
    vec![
        HelpRow::new("← →", "a step back or on", "上一步、下一步"),
        HelpRow::new("↑ ↓", "a turn back or on", "上一回合、下一回合"),
        HelpRow::new("Home End", "the first or last step", "开头、结尾"),
        HelpRow::new("Space", "play or pause", "播放或暂停"),
        HelpRow::new("1 … 9 0", "see what that seat saw", "切换到该座位的视角"),
        HelpRow::new(
            "o  s",
            "see all cards, or what a spectator saw",
            "明牌视角、旁观视角",
        ),
        HelpRow::new(
            "Tab",
            "move to anything and read its rules",
            "移动光标，查看规则",
        ),
    ]
}

fn common_keys(lang: Lang) -> Vec<HelpRow> {
    vec![
        HelpRow::new(
            "I  T  L",
            "read the rule text, the table or the log in full",
            "全屏查看规则、场上局势、日志",
        ),
        HelpRow::new(
            "PgUp PgDn",
            "scroll the log; [ and ] scroll the rule text",
            "滚动日志；[ 和 ] 滚动规则",
        ),
        HelpRow::new(
            "/",
            "look up a general, skill or card",
            "查询武将、技能或卡牌",
        ),
        HelpRow::new("q", "quit", "退出"),
        HelpRow::new(
            lang.pick("Mouse", "鼠标"),
            "click to pick, point to read, right-click to read in full",
            "单击选择，悬停查看规则，右键全屏查看",
        ),
    ]
}

fn served_keys() -> Vec<HelpRow> {
    vec![
        HelpRow::new("C", "chat", "聊天"),
        HelpRow::new(
            ":sit N",
            "change to a free seat, before the first game",
            "在第一局开始前换到 N 号空位",
        ),
        HelpRow::new(
            ":leave",
            "give up your seat; after q it stays yours",
            "让出座位；用 q 退出则会保留座位",
        ),
    ]
}

fn aid_keys() -> Vec<HelpRow> {
    vec![
        HelpRow::new("R", "rewind", "退回上一次操作之前"),
        HelpRow::new(
            ":",
            "type one of these design aids:",
            "输入以下设计辅助命令：",
        ),
    ]
}

/// What the signs on the seats mean.
fn legend(lang: Lang) -> [&'static str; 3] {
    let en = [
        "♥ hp   ▤ cards in hand   ↔ distance   · equipment   ! delayed trick",
        "2×Name a pile   ▤Name a card known to be in hand   ┏━ whose turn",
        "A/B main general and deputy   ▒ a hidden general, or a skill of one",
    ];
    let zh = [
        "♥ 体力   牌 手牌数   距 距离   · 装备   ! 延时锦囊",
        "2×名称 武将牌上的牌   ▤名称 已知的手牌   ┏━ 当前回合角色",
        "甲/乙 主将与副将   ▒ 暗置的武将或其技能",
    ];
    lang.pick(en, zh)
}
