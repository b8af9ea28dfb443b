//! A screen with a fake terminal, connection and clock.

use std::cell::RefCell;
use std::collections::VecDeque;
use std::rc::Rc;
use std::time::{Duration, Instant};

use ratatui::Terminal;
use ratatui::backend::TestBackend;
use ratatui::buffer::Buffer;
use ratatui::crossterm::event::{
    Event, KeyCode, KeyModifiers, MouseButton, MouseEvent, MouseEventKind,
};
use ratatui::layout::Position;
use unicode_width::UnicodeWidthStr;

use crate::base::Lang;
use crate::frontend::client::{Client, Connection, Disconnected};
use crate::frontend::terminal::screen::state::Screen;
use crate::protocol::{ClientMessage, Frame, ServerMessage, View};

/// Its clones share their queues, so that a test can keep one while the client has another.
#[derive(Clone, Default)]
struct FakeConnection {
    inbox: Rc<RefCell<VecDeque<ServerMessage>>>,
    sent: Rc<RefCell<Vec<ClientMessage>>>,
}

impl Connection for FakeConnection {
    fn send(&mut self, message: ClientMessage) {
        self.sent.borrow_mut().push(message);
    }

    fn receive(&mut self, _: Duration) -> Result<Option<ServerMessage>, Disconnected> {
        Ok(self.inbox.borrow_mut().pop_front())
    }
}

/// It draws a frame after each message and each input.
pub struct TestScreen {
    pub screen: Screen<'static>,
    terminal: Terminal<TestBackend>,
    connection: FakeConnection,
    now: Instant,
}

impl TestScreen {
    /// A screen of 80 by 24 without colour, at a table with design aids.
    pub fn new(lang: Lang, view: View) -> TestScreen {
        let connection = FakeConnection::default();
        let client = Client::new(Box::new(connection.clone()));
        // A screen borrows its client, and a struct can't hold both.
        let client = Box::leak(Box::new(client));
        let has_color = false;
        let mut test = TestScreen {
            screen: Screen::new(client, lang, has_color),
            terminal: Terminal::new(TestBackend::new(80, 24)).unwrap(),
            connection,
            now: Instant::now(),
        };
        test.receive(ServerMessage::Attached {
            seat: view.viewer,
            aids: true,
        });
        let frame = Box::new(Frame {
            events: Vec::new(),
            view,
        });
        test.receive(ServerMessage::Update {
            recap: false,
            frame,
        });
        test
    }

    pub fn receive(&mut self, message: ServerMessage) {
        self.connection.inbox.borrow_mut().push_back(message);
        self.screen.receive_messages(self.now, &mut |_| {});
        self.draw();
    }

    pub fn receive_json(&mut self, message: serde_json::Value) {
        self.receive(serde_json::from_value(message).unwrap());
    }

    /// What the screen has sent since the last call.
    pub fn take_sent(&self) -> Vec<ClientMessage> {
        self.connection.sent.take()
    }

    pub fn draw(&mut self) {
        self.terminal
            .draw(|frame| self.screen.draw(frame, self.now))
            .unwrap();
    }

    pub fn resize(&mut self, width: u16, height: u16) {
        self.terminal.backend_mut().resize(width, height);
        self.draw();
    }

    pub fn wait_ms(&mut self, milliseconds: u64) {
        self.now += Duration::from_millis(milliseconds);
    }

    /// Waits for longer than a new question or a hand-over ignores answers.
    pub fn wait_until_answerable(&mut self) {
        self.wait_ms(1000);
    }

    pub fn input(&mut self, event: Event) {
        self.screen.handle_input(event, self.now);
        self.draw();
    }

    /// Presses a key for each character. Symbols stand for the special keys.
    pub fn press(&mut self, keys: &str) {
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
            self.input(Event::Key(code.into()));
        }
    }

    pub fn mouse(&mut self, kind: MouseEventKind, position: Position) {
        self.input(Event::Mouse(MouseEvent {
            kind,
            column: position.x,
            row: position.y,
            modifiers: KeyModifiers::NONE,
        }));
    }

    pub fn hover(&mut self, words: &str) {
        self.mouse(MouseEventKind::Moved, self.position_of(words));
    }

    pub fn click(&mut self, words: &str) {
        self.mouse(
            MouseEventKind::Down(MouseButton::Left),
            self.position_of(words),
        );
    }

    /// The lowest place that shows these words.
    fn position_of(&self, words: &str) -> Position {
        let text = self.text();
        let mut position = None;
        for (row, line) in text.lines().enumerate() {
            if let Some(start) = line.find(words) {
                let column = line[..start].width();
                position = Some(Position::new(column as u16, row as u16));
            }
        }
        position.unwrap_or_else(|| panic!("no {words}:\n{text}"))
    }

    pub fn buffer(&self) -> &Buffer {
        self.terminal.backend().buffer()
    }

    /// What the terminal shows, without the cells that are the second halves of wide characters.
    pub fn text(&self) -> String {
        let buffer = self.buffer();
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
    pub fn assert_shows(&self, phrases: &[&str]) {
        let text = self.text();
        for phrase in phrases {
            assert!(text.contains(phrase), "no `{phrase}` in\n{text}");
        }
    }
}
