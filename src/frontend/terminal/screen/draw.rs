//! The whole frame: which parts are shown and where, and the lines above and below them.

use std::time::Instant;

use ratatui::Frame;
use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::{Layout, Rect};

use super::Screen;
use super::canvas::{Canvas, Chip, FAINT, KEY, NOTABLE, PLAIN, RED, STRONG, card_style, flow, row};
use super::item::{Button, Pane, ScreenItem, TypingPurpose};
use super::reading::{Paragraph, wrapped};
use super::seats::{badge_words, ring};
use crate::protocol::{LobbyStage, View, Viewpoint};

const SMALLEST: (u16, u16) = (60, 20);
/// The log and the rule text keep this many rows however large the hand is.
const LEAST_MIDDLE: u16 = 4;
const HURRY_SECONDS: u64 = 5;

impl Screen<'_> {
    pub(super) fn draw(&mut self, frame: &mut Frame, now: Instant) {
        let (area, lang) = (frame.area(), self.lang);
        let mut canvas = Canvas {
            buffer: frame.buffer_mut(),
            has_color: self.has_color,
            map: Default::default(),
        };
        let [top, body, bottom] = Layout::vertical([Length(1), Fill(1), Length(1)]).areas(area);
        self.is_too_small = area.width < SMALLEST.0 || area.height < SMALLEST.1;
        if self.is_too_small {
            let (
                (width, height),
                Rect {
                    width: across,
                    height: down,
                    ..
                },
            ) = (SMALLEST, area);
            let words = text!(
                "The terminal is too small: {across}x{down}. Make it {width}x{height} or more, or quit with q and use --plain.",
                "终端太小：{across}x{down}。请调整到至少 {width}x{height}，或按 q 退出后使用 --plain。"
            );
            canvas.put_lines(
                area,
                &wrapped(&[(words.get(lang).into(), STRONG)], area.width, 0),
            );
        } else if let Some(seat) = self.client.hand_over {
            let number = seat.index() + 1;
            let call = text!(
                "Pass the screen to player {number}",
                "请把屏幕交给 {number} 号玩家"
            );
            let ready =
                Chip::new("[Enter]", KEY).and(lang.pick(" I am looking", " 我准备好了"), PLAIN);
            for (index, chip) in [(0, Chip::new(call.get(lang), STRONG)), (2, ready)] {
                let line = row(area, usize::from(area.height / 2 - 2) + index);
                canvas.put(
                    line.centered_horizontally(Length(chip.width() as u16)),
                    &chip,
                );
            }
            canvas
                .map
                .spots
                .push((area, ScreenItem::Button(Button::Ready)));
            if self.notice.is_some() {
                self.draw_footer(&mut canvas, bottom);
            }
        } else {
            self.draw_header(&mut canvas, top, now);
            let waiting_room = self
                .client
                .lobby
                .as_ref()
                .filter(|it| it.stage == LobbyStage::Waiting);
            match (&self.page, waiting_room, &self.client.view) {
                (Some(page), ..) => self.draw_text(&mut canvas, body, Pane::Page, &page.paragraphs),
                (_, Some(lobby), _) => self.draw_waiting_room(&mut canvas, body, lobby),
                (.., Some(view)) => self.draw_table(&mut canvas, body, view),
                _ => self.draw_log(&mut canvas, body, &[]),
            }
            self.draw_footer(&mut canvas, bottom);
        }
        self.map = canvas.map;
        self.map
            .cursor
            .into_iter()
            .for_each(|cursor| frame.set_cursor_position(cursor));
    }

    fn draw_table(&self, canvas: &mut Canvas, area: Rect, view: &View) {
        let [far, near] = ring(view);
        let tall = (area.height / 6).clamp(4, 8);
        let height = |seats: usize| if seats > 1 { tall } else { tall.div_ceil(2) };
        let (far_height, near_height) = (height(far.len()).max(3), height(near.len()));
        let left = area.height - far_height - near_height;
        let choices = self.choices(view, area);
        // A usual question fits the least height, so that the seats seldom move.
        let wanted = choices
            .height()
            .clamp((left * 3 / 7).min(8).into(), (left - LEAST_MIDDLE).into());
        let heights = [
            Length(far_height),
            Fill(1),
            Length(near_height),
            Length(wanted as u16),
        ];
        let [above, middle, below, bottom] = Layout::vertical(heights).areas(area);
        let [log, edge, rules] = Layout::horizontal([Fill(4), Length(1), Fill(3)]).areas(middle);

        self.draw_seats(canvas, above, view, &far);
        let lang = self.lang;
        let badges = view.badges.iter().map(|it| {
            Chip::new(badge_words(it, lang), NOTABLE).of(ScreenItem::rule(&it.term.rule))
        });
        let cards = view.table.iter().map(|it| {
            Chip::new(it.label(lang), card_style(it).bold()).of(ScreenItem::rule(&it.rule))
        });
        self.draw_log(canvas, log, &badges.chain(cards).collect::<Vec<_>>());
        canvas.fill(edge, "│", FAINT);
        canvas.put(edge, &Chip::new("┬", FAINT));
        self.draw_text(canvas, rules, Pane::Rules, &self.explanation());
        self.draw_seats(canvas, below, view, &near);
        self.draw_choices(canvas, bottom, &choices);
    }

    /// Its top line shows what lies in the middle of the table.
    pub(super) fn draw_log(&self, canvas: &mut Canvas, area: Rect, title: &[Chip]) {
        let [top, body] = Layout::vertical([Length(1), Fill(1)]).areas(area);
        let (height, back) = (usize::from(body.height), self.scrolls.get(Pane::Log));
        let newest_first = self.client.log.iter().rev();
        let lines = newest_first.flat_map(|it| {
            wrapped(&[self.log_paragraph(it)], body.width, 2)
                .into_iter()
                .rev()
        });
        let lines: Vec<Chip> = lines.take(back.saturating_add(height + 1)).collect();
        let back = self.scrolls.limit(Pane::Log, lines.len(), body.height);
        canvas.put_lines(body, lines[back..].iter().take(height).rev());
        canvas.map.panes.push((area, Pane::Log));
        let top = self.draw_arrows(
            canvas,
            top,
            Pane::Log,
            lines.len().saturating_sub(back + height),
            back > 0,
        );
        let rest = canvas.put_all(top, title);
        canvas.fill(rest, "─", FAINT);
    }

    fn draw_text(&self, canvas: &mut Canvas, area: Rect, pane: Pane, paragraphs: &[Paragraph]) {
        let [top, body] = Layout::vertical([Length(1), Fill(1)]).areas(area);
        let lines = wrapped(paragraphs, body.width, 0);
        let first = self.scrolls.limit(pane, lines.len(), body.height);
        canvas.put_lines(body, &lines[first..]);
        canvas.map.panes.push((area, pane));
        let close = Chip::new("[Esc]", KEY)
            .and(self.lang.pick("Close ", "关闭 "), PLAIN)
            .of(ScreenItem::Button(Button::Close));
        let top = if pane == Pane::Page {
            canvas.put(top, &close)
        } else {
            top
        };
        let rest = self.draw_arrows(
            canvas,
            top,
            pane,
            first,
            lines.len() - first > body.height.into(),
        );
        canvas.fill(rest, "─", FAINT);
    }

    /// Shows at the end of a line which ways a pane can scroll, and returns the rest of the line.
    pub(super) fn draw_arrows(
        &self,
        canvas: &mut Canvas,
        line: Rect,
        pane: Pane,
        above: usize,
        more: bool,
    ) -> Rect {
        let ways = [
            (more, self.lang.pick(" ▾more", " ▾更多"), 2),
            (above > 0, " ▴ ", -2),
        ];
        ways.into_iter()
            .filter(|(can, ..)| *can)
            .fold(line, |line, (_, arrow, rows)| {
                canvas.put_last(
                    line,
                    &Chip::new(arrow, KEY).of(ScreenItem::Button(Button::Scroll(pane, rows))),
                )
            })
    }

    pub(super) fn seconds_left(&self, now: Instant) -> Option<u64> {
        Some(
            self.client
                .deadline?
                .saturating_duration_since(now)
                .as_millis()
                .div_ceil(1000) as u64,
        )
    }

    fn draw_header(&self, canvas: &mut Canvas, mut area: Rect, now: Instant) {
        let (lang, client) = (self.lang, &self.client);
        if let Some(seconds) = self.seconds_left(now) {
            let style = if seconds <= HURRY_SECONDS { RED } else { PLAIN };
            let style = if client.draft.is_some() {
                style.bold().reversed()
            } else {
                style
            };
            area = canvas.put_last(
                area,
                &Chip::new(text!(" {seconds} s ", " {seconds} 秒 ").get(lang), style),
            );
        }
        if let Some(replay) = &client.replay {
            let viewpoint = match replay.viewpoint {
                Viewpoint::Seat(seat) => text!("seat {}", "{} 号位视角", seat.index() + 1),
                Viewpoint::Spectator => text!("spectator", "旁观视角"),
                Viewpoint::Open => text!("all cards", "明牌视角"),
            };
            let words = format!(
                " {} {}/{} ",
                viewpoint.get(lang),
                replay.from + 1,
                replay.total
            );
            area = canvas.put_last(area, &Chip::new(words, STRONG.reversed()));
        }
        let mut chips: Vec<Chip> = client
            .lobby
            .iter()
            .map(|lobby| Chip::new(&lobby.code, KEY))
            .collect();
        if let Some(view) = &client.view {
            chips.push(
                Chip::new(view.mode.name.get(lang), STRONG).of(ScreenItem::rule(&view.mode.rule)),
            );
            let is_watching = view.viewer.is_none() && client.replay.is_none();
            chips.extend(is_watching.then(|| Chip::new(lang.pick("watching", "旁观中"), NOTABLE)));
            chips.extend(
                view.round_label
                    .iter()
                    .map(|round| Chip::new(round.get(lang), PLAIN)),
            );
            let phase = view.phase.as_ref().map_or("", |phase| phase.name.get(lang));
            let current = view.current.and_then(|seat| view.seat(seat));
            chips.extend(
                current.map(|seat| Chip::new(format!("{} {phase}", seat.name.get(lang)), STRONG)),
            );
            chips.extend(
                view.piles
                    .iter()
                    .map(|it| Chip::new(format!("{} {}", it.name.get(lang), it.count), PLAIN)),
            );
        }
        let chips = chips.into_iter().map(|chip| chip.and(" │", FAINT));
        canvas.put_all(
            area,
            flow(chips, area.width.into()).first().into_iter().flatten(),
        );
    }

    fn draw_footer(&self, canvas: &mut Canvas, area: Rect) {
        if let Some(typing) = &self.typing {
            return typing.draw(canvas, area, self.lang);
        }
        if let Some(notice) = &self.notice {
            canvas.put(area, &Chip::new(notice, NOTABLE.reversed()));
            return;
        }
        let chip = |(key, words, action): (&str, &str, Option<Button>)| {
            Chip::new(key, KEY)
                .and(format!(" {words} "), FAINT)
                .of(action.map(ScreenItem::Button))
        };
        let keys = flow(self.key_help().into_iter().map(chip), area.width.into());
        canvas.put_all(area, keys.first().into_iter().flatten());
    }

    /// The most needed come first, since the line may not hold them all.
    fn key_help(&self) -> Vec<(&'static str, &'static str, Option<Button>)> {
        let (lang, client) = (self.lang, &self.client);
        if self.page.is_some() {
            let close = match client.draft {
                Some(_) => lang.pick("close: a question is waiting", "关闭：有问题等你回答"),
                None => lang.pick("close", "关闭"),
            };
            return vec![
                ("Esc", close, Some(Button::Close)),
                ("↑↓ PgUp PgDn", lang.pick("scroll", "滚动"), None),
            ];
        }
        let (is_asked, is_replay, has_view) = (
            client.draft.is_some(),
            client.replay.is_some(),
            client.view.is_some(),
        );
        let takes_text = client
            .draft
            .as_ref()
            .is_some_and(|draft| draft.question.takes_text);
        let keys = [
            (true, "?", lang.pick("help", "帮助"), Some(Button::Help)),
            (true, "q", lang.pick("quit", "退出"), Some(Button::Quit)),
            (is_asked, "a-z", lang.pick("pick", "选择"), None),
            (
                has_view && !takes_text,
                "1-0",
                lang.pick("seat", "座位"),
                None,
            ),
            (
                is_replay,
                "o",
                lang.pick("all cards", "明牌"),
                Some(Button::ViewFrom(Viewpoint::Open)),
            ),
            (
                is_replay,
                "s",
                lang.pick("spectator", "旁观"),
                Some(Button::ViewFrom(Viewpoint::Spectator)),
            ),
            (
                takes_text,
                "0-9 =",
                lang.pick("type", "输入"),
                Some(Button::Type(TypingPurpose::Answer)),
            ),
            (
                client.lobby.is_some(),
                "C",
                lang.pick("chat", "聊天"),
                Some(Button::Type(TypingPurpose::Chat)),
            ),
            (
                client.aids,
                ":",
                lang.pick("aids", "辅助"),
                Some(Button::Type(TypingPurpose::Command)),
            ),
            (
                client.aids,
                "R",
                lang.pick("rewind", "退回"),
                Some(Button::Rewind),
            ),
            (is_asked, "H", lang.pick("hint", "提示"), Some(Button::Hint)),
            (
                has_view,
                "I",
                lang.pick("rules", "规则"),
                Some(Button::Read),
            ),
            (true, "L", lang.pick("log", "日志"), Some(Button::Log)),
            (
                has_view,
                "T",
                lang.pick("table", "局势"),
                Some(Button::Table),
            ),
            (
                has_view,
                "/",
                lang.pick("look up", "查询"),
                Some(Button::Type(TypingPurpose::LookUp)),
            ),
        ];
        keys.into_iter()
            .filter(|key| key.0)
            .map(|(_, key, words, action)| (key, words, action))
            .collect()
    }
}
