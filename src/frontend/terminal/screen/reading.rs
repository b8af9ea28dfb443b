//! What there is to read: rule texts, a seat in full, the log, and the pages that cover the table.

use ratatui::style::Style;

use super::Screen;
use super::canvas::{Chip, FAINT, KEY, NOTABLE, PLAIN, RED, STRONG, tint};
use super::fit::wrap;
use super::item::ScreenItem;
use super::seats::badge_words;
use crate::base::{Lang, Text, columns};
use crate::frontend::client::Pick;
use crate::protocol::{Card, Event, Rule, SeatView, View, Weight};

const RECENT_LINES: usize = 6;

pub type Paragraph = (String, Style);

pub struct ReadingPage {
    pub paragraphs: Vec<Paragraph>,
    /// It tells of a broken file, so a good reload closes it.
    pub is_problem: bool,
}

pub fn wrapped(paragraphs: &[Paragraph], width: u16, indent: usize) -> Vec<Chip> {
    let lines = paragraphs.iter().flat_map(|(words, style)| {
        wrap(words, width.into(), indent)
            .into_iter()
            .map(|line| Chip::new(line, *style))
    });
    lines.collect()
}

pub fn rule_paragraphs(rule: &Rule, lang: Lang) -> [Paragraph; 2] {
    let title: Vec<&str> = [&rule.name]
        .into_iter()
        .chain(&rule.facts)
        .map(|words| words.get(lang))
        .collect();
    [
        (title.join(" · "), tint(rule.color.as_ref()).bold()),
        (rule.text.get(lang).into(), PLAIN),
    ]
}

impl Screen<'_> {
    pub(super) fn log_paragraph(&self, event: &Event) -> Paragraph {
        let line = event.line.as_ref().map_or("", |line| line.get(self.lang));
        let is_mine = self
            .client
            .seat
            .is_some_and(|seat| event.targets.contains(&seat));
        match (event.weight, event.kind.as_str()) {
            (Weight::Round, _) => (format!("══ {line}"), STRONG),
            (Weight::Turn, _) => (format!("── {line}"), STRONG),
            (_, "chat") => (format!("» {line}"), KEY),
            (_, "note") => (format!("* {line}"), NOTABLE),
            (_, "damage" | "hp_loss" | "dying" | "death") => {
                (line.into(), if is_mine { RED.bold() } else { RED })
            }
            (_, "trace") => (line.into(), FAINT),
            _ => (line.into(), PLAIN),
        }
    }

    /// The rules of what the mouse or the focus is on, or else of what is picked, asks, or has just been used.
    pub(super) fn explanation(&self) -> Vec<Paragraph> {
        let draft = self.client.draft.as_ref();
        let taken =
            draft.and_then(|draft| Some(ScreenItem::Pick(Pick::Offer(draft.selection()?.offer))));
        let asker = draft.and_then(|draft| ScreenItem::rule(&draft.question.rule));
        let deed = self
            .client
            .log
            .iter()
            .rev()
            .take(RECENT_LINES)
            .find_map(|event| match &*event.kind {
                "skill" => ScreenItem::rule(&event.about.as_ref()?.rule),
                "use" => ScreenItem::rule(&event.cards.first()?.rule),
                _ => None,
            });
        let own = self.client.seat.map(ScreenItem::seat);
        let mode = self
            .client
            .view
            .as_ref()
            .and_then(|view| ScreenItem::rule(&view.mode.rule));
        let items = [&self.hover, &self.focus, &taken, &asker, &deed, &own, &mode]
            .into_iter()
            .flatten();
        items
            .filter_map(|item| self.explain(item))
            .find(|paragraphs| !paragraphs.is_empty())
            .unwrap_or_default()
    }

    fn explain(&self, item: &ScreenItem) -> Option<Vec<Paragraph>> {
        let (view, draft) = (self.client.view.as_ref()?, self.client.draft.as_ref());
        Some(match item {
            ScreenItem::Pick(Pick::Target(seat)) => self.seat_in_full(view, view.seat(*seat)?),
            ScreenItem::Pick(Pick::Offer(index)) => {
                self.rules(&draft?.question.offers.get(*index)?.rules)
            }
            ScreenItem::Pick(Pick::Option(index)) => {
                self.rules(&draft?.offer()?.options.get(*index)?.term.rule)
            }
            ScreenItem::Pick(Pick::Card(key)) => {
                let own = &draft?.question.cards.get(*key)?.card.as_ref()?.rule;
                let others = draft?.offer().into_iter().flat_map(|offer| &offer.rules);
                self.rules(
                    own.iter()
                        .chain(others.filter(|key| Some(*key) != own.as_ref())),
                )
            }
            ScreenItem::Card(place) => self.rules(&view.cards_at(place).get(place.index?)?.rule),
            ScreenItem::Rule(key) => self.rules([key]),
            ScreenItem::Button(_) => return None,
        })
    }

    fn rules<'a>(&self, keys: impl IntoIterator<Item = &'a String>) -> Vec<Paragraph> {
        let rules = keys
            .into_iter()
            .filter_map(|key| self.client.rules.get(key));
        rules
            .flat_map(|rule| rule_paragraphs(rule, self.lang))
            .collect()
    }

    fn seat_in_full(&self, view: &View, seat: &SeatView) -> Vec<Paragraph> {
        let cards = seat
            .delayed
            .iter()
            .chain(&seat.equipment)
            .map(|card| &card.rule);
        let terms = seat
            .skills
            .iter()
            .chain(seat.badges.iter().map(|badge| &badge.term));
        let mut keys: Vec<&String> = Vec::new();
        for key in terms.map(|term| &term.rule).chain(cards).flatten() {
            keys.extend(Some(key).filter(|key| !keys.contains(key)));
        }
        [self.seat_facts(view, seat), self.rules(keys)].concat()
    }

    fn seat_facts(&self, view: &View, seat: &SeatView) -> Vec<Paragraph> {
        let lang = self.lang;
        let mut title = vec![format!("{} {}", seat.seat.index() + 1, seat.name.get(lang))];
        title.extend(
            seat.kingdom
                .iter()
                .map(|kingdom| kingdom.name.get(lang).to_string()),
        );
        title.extend(
            self.vitals(view, seat)
                .iter()
                .map(|chip| chip.spans.iter().map(|it| &*it.content).collect()),
        );
        let distance = view
            .own()
            .and_then(|own| *own.distances.get(seat.seat.index())?)
            .filter(|steps| *steps > 0);
        title.extend(distance.map(|steps| {
            text!("distance {steps}", "距离{steps}")
                .get(lang)
                .to_string()
        }));
        let hand = if view.viewer == Some(seat.seat) {
            &[][..]
        } else {
            &seat.hand
        };
        let mut lines = vec![
            self.listed(lang.pick("Equipment", "装备"), &seat.equipment),
            self.listed(lang.pick("Delayed", "判定区"), &seat.delayed),
            self.listed(lang.pick("Hand", "手牌"), hand),
        ];
        lines.extend(
            seat.piles
                .iter()
                .map(|pile| self.pile_words(pile.name.get(lang), pile.count, &pile.cards)),
        );
        lines.push(
            seat.badges
                .iter()
                .map(|badge| badge_words(badge, lang))
                .collect::<Vec<_>>()
                .join("  "),
        );
        let lines = lines
            .into_iter()
            .filter(|line| !line.is_empty())
            .map(|line| (format!("  {line}"), PLAIN));
        [(title.join(" "), tint(seat.color.as_ref()).bold())]
            .into_iter()
            .chain(lines)
            .collect()
    }

    /// Empty if there are no cards.
    fn listed(&self, title: &str, cards: &[Card]) -> String {
        let labels: Vec<String> = cards.iter().map(|card| card.label(self.lang)).collect();
        let [colon, comma] = self.lang.pick([": ", ", "], ["：", "、"]);
        if cards.is_empty() {
            String::new()
        } else {
            format!("{title}{colon}{}", labels.join(comma))
        }
    }

    fn pile_words(&self, name: &str, count: usize, cards: &[Card]) -> String {
        let title = format!("{name} ×{count}");
        if cards.is_empty() {
            title
        } else {
            self.listed(&title, cards)
        }
    }

    pub(super) fn table_in_full(&self) -> Vec<Paragraph> {
        let Some(view) = &self.client.view else {
            return Vec::new();
        };
        let seats = view
            .order
            .iter()
            .filter_map(|seat| view.seat(*seat))
            .flat_map(|seat| self.seat_facts(view, seat));
        let piles = view
            .piles
            .iter()
            .map(|pile| self.pile_words(pile.name.get(self.lang), pile.count, &pile.cards));
        let table = self.listed(self.lang.pick("On the table", "处理区"), &view.table);
        let rest = [" ".into(), table]
            .into_iter()
            .chain(piles)
            .map(|line| (line, PLAIN));
        seats
            .chain(rest)
            .chain(self.rules(&view.mode.rule))
            .collect()
    }

    pub(super) fn help(&self) -> Vec<Paragraph> {
        let mut keys = vec![
            (
                "a b c …",
                text!(
                    "pick what is marked [a], or put it back",
                    "选择标有 [a] 的项，再按一次取消"
                ),
            ),
            (
                "1 … 9 0",
                text!(
                    "pick a seat, or read about it; 0 is seat 10",
                    "选择或查看座位，0 是 10 号位"
                ),
            ),
            (
                "← → ↑ ↓",
                text!("move to anything and read its rules", "移动光标，查看规则"),
            ),
            (
                "Tab",
                text!(
                    "move to the next thing that can be picked",
                    "移到下一个可选项"
                ),
            ),
            (
                "Space",
                text!(
                    "pick what ▸ is on, or put it back; skip ahead while bots play",
                    "选择或取消 ▸ 所指的项；电脑行动时快进"
                ),
            ),
            (
                "Enter",
                text!(
                    "pick it, or send a finished answer (also y)",
                    "选择，或确定已完成的回答（也可按 y）"
                ),
            ),
            ("n", text!("decline, or end the phase", "放弃，或结束阶段")),
            ("Esc", text!("take back the last pick", "撤销上一步选择")),
            (
                "H",
                text!("pick what a bot would", "提示：按电脑的想法选择"),
            ),
            (
                "I  T  L",
                text!(
                    "read the rule text, the table or the log in full",
                    "全屏查看规则、场上局势、日志"
                ),
            ),
            (
                "PgUp PgDn",
                text!(
                    "scroll the log; [ and ] scroll the rule text",
                    "滚动日志；[ 和 ] 滚动规则"
                ),
            ),
            (
                "/",
                text!("look up a general, skill or card", "查询武将、技能或卡牌"),
            ),
            ("q", text!("quit", "退出")),
            (
                self.lang.pick("Mouse", "鼠标"),
                text!(
                    "click to pick, point to read, right-click to read in full",
                    "单击选择，悬停查看规则，右键全屏查看"
                ),
            ),
        ];
        if self.client.replay.is_some() {
            let replay = [
                ("← →", text!("a step back or on", "上一步、下一步")),
                ("↑ ↓", text!("a turn back or on", "上一回合、下一回合")),
                ("Home End", text!("the first or last step", "开头、结尾")),
                ("Space", text!("play or pause", "播放或暂停")),
                (
                    "1 … 9 0",
                    text!("see what that seat saw", "切换到该座位的视角"),
                ),
                (
                    "o  s",
                    text!(
                        "see all cards, or what a spectator saw",
                        "明牌视角、旁观视角"
                    ),
                ),
                (
                    "Tab",
                    text!("move to anything and read its rules", "移动光标，查看规则"),
                ),
            ];
            keys.splice(
                ..=keys.iter().position(|(key, _)| *key == "H").unwrap_or(0),
                replay,
            );
        }
        if self.client.lobby.is_some() {
            keys.push(("C", text!("chat", "聊天")));
            keys.push((
                ":leave",
                text!(
                    "give up your seat; after q it stays yours",
                    "让出座位；用 q 退出则会保留座位"
                ),
            ));
        }
        if self.client.aids {
            keys.push(("R", text!("rewind", "退回上一次操作之前")));
            keys.push((
                ":",
                text!("type one of these design aids:", "输入以下设计辅助命令："),
            ));
            keys.extend(crate::frontend::terminal::command::aids_help());
        }
        let signs = text!(
            "♥ hp   ▤ cards in hand   ↔ distance   · equipment   ! delayed trick\n2×Name a pile   ▤Name a card known to be in hand   ┏━ whose turn",
            "♥ 体力   牌 手牌数   距 距离   · 装备   ! 延时锦囊\n2×名称 武将牌上的牌   ▤名称 已知的手牌   ┏━ 当前回合角色"
        );
        let row =
            |(key, words): (&str, Text)| vec![key.to_string(), words.get(self.lang).to_string()];
        let lines = columns(&keys.into_iter().map(row).collect::<Vec<_>>()).into_iter();
        lines
            .chain([" ".into(), signs.get(self.lang).into()])
            .map(|line| (line, PLAIN))
            .collect()
    }
}
