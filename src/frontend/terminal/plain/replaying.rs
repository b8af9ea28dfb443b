//! Stepping through a replay.

use std::io;

use super::Plain;
use crate::base::source::normalize;
use crate::base::{Seat, Text};
use crate::frontend::client::Client;
use crate::frontend::terminal::command::TypedCommand;
use crate::frontend::terminal::{PATIENCE, Visit};
use crate::protocol::{ClientMessage, Frames, ServerMessage, Viewpoint};

/// The lines of the log that a jump shows before its frame.
const CONTEXT: usize = 5;

impl Plain {
    /// The connection's first message must be the frame to begin at.
    pub fn replay(mut self, client: &mut Client) -> io::Result<Visit> {
        self.screen.line(&say!(
            self,
            "Enter steps forwards and p backwards. Type ? for help.",
            "回车前进一步，p 后退一步，输入 ? 查看帮助。"
        ));
        let (mut is_untouched, mut is_step) = (true, false);
        while self.screen.failure.is_none() && self.show_reply(client, is_step) {
            let Some(place) = client.replay.clone() else {
                break;
            };
            let Some(message) = self.read_request(client, &place, &mut is_untouched) else {
                break;
            };
            is_step = message == request(place.viewpoint, place.from + 1);
            client.send(message);
        }
        self.finish()
    }

    /// False if the connection is gone.
    fn show_reply(&mut self, client: &mut Client, is_step: bool) -> bool {
        loop {
            match client.poll(PATIENCE) {
                Err(_) => return false,
                Ok(None) => continue,
                Ok(Some(ServerMessage::Frames(frames))) => {
                    self.show_frames(client, &frames, is_step)
                }
                Ok(Some(message)) => self.show(client, message),
            }
            return true;
        }
    }

    fn show_frames(&mut self, client: &Client, frames: &Frames, is_step: bool) {
        let context = frames
            .log
            .iter()
            .skip(frames.log.len().saturating_sub(CONTEXT))
            .filter(|_| !is_step);
        context
            .chain(frames.frames.iter().flat_map(|frame| &frame.events))
            .for_each(|event| self.show_event(event));
        if !is_step || frames.from + 1 == frames.total {
            self.show_position(client);
        }
    }

    fn show_position(&mut self, client: &Client) {
        self.show_table(client);
        let summary = client.view.as_ref().map(|view| super::Summary {
            lang: self.lang,
            view,
        });
        self.screen.lines(
            summary
                .zip(client.seat)
                .and_then(|(summary, seat)| summary.status(seat)),
        );
    }

    /// Obeys lines until one needs the record. `None` is the end.
    fn read_request(
        &mut self,
        client: &mut Client,
        place: &Frames,
        is_untouched: &mut bool,
    ) -> Option<ClientMessage> {
        let Frames {
            viewpoint,
            from,
            total,
            ..
        } = *place;
        loop {
            self.screen.line(&say!(
                self,
                "[step {} of {total}]",
                "[第 {} 步，共 {total} 步]",
                (from + 1).min(total)
            ));
            self.screen.prompt();
            let Ok(line) = self.input.recv() else {
                return is_untouched
                    .then(|| self.show_the_rest(client, place))
                    .flatten();
            };
            self.screen.typed(&line);
            *is_untouched = false;
            let words = normalize(&line).to_lowercase();
            let seats = client.view.as_ref().map_or(0, |view| view.seats.len());
            let seat = words
                .strip_prefix("seat")
                .and_then(|number| number.trim().parse::<u8>().ok()?.checked_sub(1));
            let (frame, viewpoint) = match (words.as_str(), TypedCommand::parse(&line, false)) {
                ("" | "n", _) if from + 1 < total => (from + 1, viewpoint),
                ("p", _) => (from.saturating_sub(1), viewpoint),
                ("]", _) => (
                    place
                        .turns
                        .iter()
                        .copied()
                        .find(|turn| *turn > from)
                        .unwrap_or(total),
                    viewpoint,
                ),
                ("[", _) => (
                    place
                        .turns
                        .iter()
                        .copied()
                        .rfind(|turn| *turn < from)
                        .unwrap_or(0),
                    viewpoint,
                ),
                ("end", _) => (total, viewpoint),
                ("open", _) => (from, Viewpoint::Open),
                ("spectator", _) => (from, Viewpoint::Spectator),
                _ if seat.is_some_and(|seat| usize::from(seat) < seats) => {
                    (from, Viewpoint::of(seat.map(Seat)))
                }
                (_, Ok(TypedCommand::Numbers(numbers))) => {
                    (numbers[0].saturating_sub(1), viewpoint)
                }
                (_, Ok(TypedCommand::Explain(text))) => {
                    return Some(ClientMessage::LookUp { text });
                }
                (_, Ok(TypedCommand::Quit)) => return None,
                (words, command) => {
                    match (words, command) {
                        ("" | "n", _) => {
                            self.note(&text!("The record ends here.", "记录到此结束。"))
                        }
                        (_, Ok(TypedCommand::Table)) => self.show_position(client),
                        _ => self.show_help(help()),
                    }
                    continue;
                }
            };
            return Some(request(viewpoint, frame));
        }
    }

    /// With no input at all, the whole game is what is wanted.
    fn show_the_rest(&mut self, client: &mut Client, place: &Frames) -> Option<ClientMessage> {
        for frame in place.from + 1..place.total {
            client.send(request(place.viewpoint, frame));
            (self.screen.failure.is_none() && self.show_reply(client, true)).then_some(())?;
        }
        None
    }
}

fn request(viewpoint: Viewpoint, from: usize) -> ClientMessage {
    ClientMessage::Replay {
        code: None,
        viewpoint,
        from,
        count: None,
    }
}

fn help() -> Vec<(&'static str, Text)> {
    vec![
        (
            "Enter, p",
            text!("one step forwards or backwards", "前进或后退一步"),
        ),
        (
            "], [",
            text!("the next turn, or the last", "下一回合或上一回合"),
        ),
        (
            "40, end",
            text!("go to step 40, or to the end", "跳到第 40 步或结尾"),
        ),
        (
            "seat 2",
            text!("see what seat 2 saw", "以 2 号位的视角观看"),
        ),
        (
            "open, spectator",
            text!(
                "see all cards, or only the public ones",
                "显示所有的牌，或只显示公开的牌"
            ),
        ),
        ("t", text!("show the table", "查看场上局势")),
        (
            "? NAME",
            text!(
                "the rules of a general, skill or card",
                "查看武将、技能或卡牌的规则"
            ),
        ),
        ("q", text!("quit", "退出")),
    ]
}
