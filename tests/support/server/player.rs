//! A WebSocket client that a test drives message by message.

use std::io::ErrorKind;
use std::net::TcpStream;
use std::time::Instant;

use serde_json::{Value, json};
use tungstenite::{ClientRequestBuilder, Message, WebSocket};

use super::{HANG_TIMEOUT, Server};

/// A player or a spectator.
pub struct Player {
    pub socket: WebSocket<TcpStream>,
    /// Every message as it came, over all its connections.
    pub received: Vec<String>,
    pub code: String,
    pub seat: Value,
    pub token: Value,
    /// The last `lobby` message, or null.
    pub lobby: Value,
    /// The last view, or null.
    pub view: Value,
    /// The open question, or null.
    pub question: Value,
}

fn open_socket(server: &Server, headers: &[(&str, &str)]) -> WebSocket<TcpStream> {
    let stream = TcpStream::connect(&server.address).unwrap();
    stream.set_read_timeout(Some(HANG_TIMEOUT)).unwrap();
    stream.set_nodelay(true).unwrap();
    let url = format!("ws://{}/ws", server.address);
    let mut request = ClientRequestBuilder::new(url.parse().unwrap());
    for (name, value) in headers {
        request = request.with_header(*name, *value);
    }
    let (socket, _response) = tungstenite::client(request, stream).unwrap();
    socket
}

impl Player {
    /// A client that has not said hello yet.
    pub fn connect(server: &Server) -> Player {
        Player {
            socket: open_socket(server, &[]),
            received: Vec::new(),
            code: String::new(),
            seat: Value::Null,
            token: Value::Null,
            lobby: Value::Null,
            view: Value::Null,
            question: Value::Null,
        }
    }

    /// A client that has said hello.
    pub fn named(server: &Server, name: &str) -> Player {
        let mut player = Player::connect(server);
        player.ask(
            json!({"type": "hello", "version": 1, "name": name}),
            "welcome",
        );
        player
    }

    /// A client that has come to a table with this request.
    pub fn at_table(server: &Server, name: &str, request: Value) -> Player {
        let mut player = Player::named(server, name);
        player.ask(request, "lobby");
        player
    }

    /// Drops the connection without a word, and comes back on another.
    pub fn come_back(&mut self, server: &Server) {
        self.come_back_with(server, &[]);
    }

    pub fn come_back_with(&mut self, server: &Server, headers: &[(&str, &str)]) {
        let seat = self.seat.clone();
        let kind = if self.token.is_null() {
            "spectate"
        } else {
            "return"
        };
        self.socket = open_socket(server, headers);
        self.question = Value::Null;
        self.ask(json!({"type": "hello", "version": 1}), "welcome");
        self.ask(
            json!({"type": kind, "code": self.code, "token": self.token}),
            "lobby",
        );
        assert_eq!(self.seat, seat);
    }

    pub fn send(&mut self, message: Value) {
        self.socket
            .send(Message::text(message.to_string()))
            .unwrap();
    }

    /// The next message, or `None` once the server has closed the connection.
    pub fn read(&mut self) -> Option<Value> {
        let json = self.read_text()?;
        let message: Value = serde_json::from_str(&json).unwrap();
        self.received.push(json);
        self.remember(&message);
        Some(message)
    }

    fn read_text(&mut self) -> Option<String> {
        loop {
            match self.socket.read() {
                Ok(Message::Text(json)) => return Some(json.to_string()),
                Ok(_) => {}
                // Unix reports a timeout as the first kind, and Windows as the second.
                Err(tungstenite::Error::Io(error))
                    if matches!(error.kind(), ErrorKind::WouldBlock | ErrorKind::TimedOut) =>
                {
                    panic!("the server is silent")
                }
                Err(_) => return None,
            }
        }
    }

    fn remember(&mut self, message: &Value) {
        match message["type"].as_str().unwrap() {
            "joined" => {
                self.code = message["code"].as_str().unwrap().into();
                self.seat = message["seat"].clone();
                self.token = message["token"].clone();
            }
            "lobby" => self.lobby = message.clone(),
            "attached" => {
                self.view = Value::Null;
                self.question = Value::Null;
            }
            "update" => self.view = message["view"].clone(),
            "question" => self.question = message.clone(),
            "closed" => self.question = Value::Null,
            _ => {}
        }
    }

    /// The next message of this type. A refusal on the way is a failure.
    pub fn wait_for(&mut self, kind: &str) -> Value {
        self.wait_for_matching(kind, |_| true)
    }

    /// The next message of this type that passes a test.
    pub fn wait_for_matching(&mut self, kind: &str, is_wanted: impl Fn(&Value) -> bool) -> Value {
        let start = Instant::now();
        loop {
            let Some(message) = self.read() else {
                panic!("closed before {kind}: {:?}", self.received.last());
            };
            if message["type"] == kind && is_wanted(&message) {
                return message;
            }
            assert_ne!(message["type"], "refused", "waiting for {kind}: {message}");
            assert!(
                start.elapsed() < HANG_TIMEOUT,
                "waiting for {kind}: {message}"
            );
        }
    }

    /// Sends a request, and returns the next message of the type `reply`.
    pub fn ask(&mut self, request: Value, reply: &str) -> Value {
        self.send(request);
        self.wait_for(reply)
    }

    /// The code with which a request is refused.
    pub fn refusal(&mut self, request: Value) -> Value {
        self.ask(request, "refused")["code"].take()
    }

    /// Reads whatever has been sent so far.
    pub fn catch_up(&mut self) {
        self.ask(json!({"type": "ping"}), "pong");
    }

    pub fn has_received(&self, words: &str) -> bool {
        self.received.iter().any(|json| json.contains(words))
    }

    pub fn is_done(&self) -> bool {
        !self.view["result"].is_null()
    }

    /// Answers its open question as a bot would, and returns the answer.
    pub fn answer(&mut self) -> Value {
        let question = self.question["id"].clone();
        let hint = self.ask(json!({"type": "hint", "question": question}), "hint");
        let answer = answer_from_hint(&hint);
        self.ask(answer.clone(), "closed");
        answer
    }
}

/// The message that does what a hint suggests.
fn answer_from_hint(hint: &Value) -> Value {
    let mut answer = hint["selection"].clone();
    let kind = if answer.is_null() {
        "decline"
    } else {
        "answer"
    };
    answer["type"] = json!(kind);
    answer["question"] = hint["question"].clone();
    answer
}

/// Plays until about this many answers have been given, or the game is over. Returns whether it is
/// over.
pub fn play(players: &mut [Player], answers: usize) -> bool {
    assert!(!players.is_empty());
    let start = Instant::now();
    let mut given = 0;
    while given < answers && !players.iter().all(Player::is_done) {
        assert!(start.elapsed() < HANG_TIMEOUT * 4, "the game doesn't end");
        for player in players.iter_mut() {
            // Another player's answer may have withdrawn this one's question.
            player.catch_up();
            if !player.question.is_null() {
                player.answer();
                given += 1;
            }
        }
    }
    players.iter().all(Player::is_done)
}
