//! The screen against a scripted table: protocol messages in, and cells and protocol messages out.

mod answering;
mod fuzz;
mod showing;

use std::cell::RefCell;
use std::collections::VecDeque;
use std::rc::Rc;
use std::time::{Duration, Instant};

use ratatui::Terminal;
use ratatui::backend::TestBackend;
use ratatui::crossterm::event::{
    Event, KeyCode, KeyModifiers, MouseButton, MouseEvent, MouseEventKind,
};
use unicode_width::UnicodeWidthStr;

use super::Screen;
use crate::base::{Lang, Seat, Text};
use crate::frontend::client::{Client, Connection, Disconnected};
use crate::protocol::{Card, ClientMessage, Frame, SeatView, ServerMessage, Term, View};

#[derive(Clone, Default)]
struct Wire {
    inbox: Rc<RefCell<VecDeque<ServerMessage>>>,
    sent: Rc<RefCell<Vec<ClientMessage>>>,
}

impl Connection for Wire {
    fn send(&mut self, message: ClientMessage) {
        self.sent.borrow_mut().push(message);
    }

    fn receive(&mut self, _: Duration) -> Result<Option<ServerMessage>, Disconnected> {
        Ok(self.inbox.borrow_mut().pop_front())
    }
}

struct Rig {
    screen: Screen<'static>,
    terminal: Terminal<TestBackend>,
    wire: Wire,
    now: Instant,
}

impl Rig {
    fn new(lang: Lang, view: View) -> Rig {
        let wire = Wire::default();
        let screen = Screen::new(
            Box::leak(Box::new(Client::new(Box::new(wire.clone())))),
            lang,
            false,
        );
        let mut rig = Rig {
            screen,
            terminal: Terminal::new(TestBackend::new(80, 24)).unwrap(),
            wire,
            now: Instant::now(),
        };
        rig.tell(ServerMessage::Attached {
            seat: view.viewer,
            aids: true,
        });
        rig.tell(ServerMessage::Update {
            recap: false,
            frame: Box::new(Frame {
                events: Vec::new(),
                view,
            }),
        });
        rig
    }

    fn tell(&mut self, message: ServerMessage) {
        self.wire.inbox.borrow_mut().push_back(message);
        self.screen.catch_up(self.now, &mut |_| {});
        self.draw();
    }

    fn tell_json(&mut self, message: serde_json::Value) {
        self.tell(serde_json::from_value(message).unwrap());
    }

    fn draw(&mut self) {
        self.terminal
            .draw(|frame| self.screen.draw(frame, self.now))
            .unwrap();
    }

    fn resize(&mut self, width: u16, height: u16) {
        self.terminal.backend_mut().resize(width, height);
        self.draw();
    }

    fn wait(&mut self, milliseconds: u64) {
        self.now += Duration::from_millis(milliseconds);
    }

    fn event(&mut self, event: Event) {
        self.screen.handle(event, self.now);
        self.draw();
    }

    fn keys(&mut self, keys: &str) {
        for key in keys.chars() {
            let code = match key {
                '⏎' => KeyCode::Enter,
                '⎋' => KeyCode::Esc,
                '⇥' => KeyCode::Tab,
                '→' => KeyCode::Right,
                '↓' => KeyCode::Down,
                '⇞' => KeyCode::PageUp,
                key => KeyCode::Char(key),
            };
            self.event(Event::Key(code.into()));
        }
    }

    /// At the lowest place that shows these words.
    fn mouse(&mut self, kind: MouseEventKind, words: &str) {
        let text = self.text();
        let find = |(row, line): (usize, &str)| {
            Some((row as u16, line[..line.find(words)?].width() as u16))
        };
        let (row, column) = text
            .lines()
            .enumerate()
            .filter_map(find)
            .last()
            .unwrap_or_else(|| panic!("no {words}:\n{text}"));
        self.event(Event::Mouse(MouseEvent {
            kind,
            column,
            row,
            modifiers: KeyModifiers::NONE,
        }));
    }

    fn click(&mut self, words: &str) {
        self.mouse(MouseEventKind::Down(MouseButton::Left), words);
    }

    fn text(&self) -> String {
        let buffer = self.terminal.backend().buffer();
        let mut text = String::new();
        for row in buffer.content.chunks(buffer.area.width.max(1).into()) {
            let mut column = 0;
            while let Some(cell) = row.get(column) {
                text += cell.symbol();
                column += cell.symbol().width().max(1);
            }
            assert_eq!(column, row.len(), "a character hangs over the edge");
            text.push('\n');
        }
        text
    }

    #[track_caller]
    fn shows(&self, all: &[&str]) {
        let text = self.text();
        for words in all {
            assert!(text.contains(words), "no `{words}` in\n{text}");
        }
    }

    fn sent(&self) -> Vec<ClientMessage> {
        self.wire.sent.take()
    }
}

fn card(en: &str, zh: &str, corner: &str) -> Card {
    let name = Text {
        en: en.into(),
        zh: zh.into(),
    };
    Card {
        name,
        corner: corner.into(),
        rule: Some(format!("card/{en}")),
        ..Card::default()
    }
}

/// Seat 1 looks on, with a Slash, a Jink and a Peach.
fn table(players: usize) -> View {
    let seat = |seat: Seat| SeatView {
        seat,
        name: text!("General {}", "武将{}", char::from(b'A' + seat.0)),
        hp: Some(3),
        max_hp: Some(4),
        hand_size: 3,
        ..SeatView::default()
    };
    let (seats, order) = (
        Seat::first(players).map(seat).collect(),
        Seat::first(players).collect(),
    );
    let mut view = View {
        viewer: Some(Seat(0)),
        current: Some(Seat(0)),
        round: 1,
        round_label: Some(text!("round 1", "第1轮")),
        seats,
        order,
        ..View::default()
    };
    view.seats[0].hand = vec![
        card("Slash", "杀", "♠7"),
        card("Jink", "闪", "♦2"),
        card("Peach", "桃", "♥3"),
    ];
    view.seats[0].role = Some(Term::new("lord", text!("Lord", "主公")));
    view
}
