use std::net::TcpStream;
use std::time::Instant;

use serde_json::{Value, json};
use tungstenite::{ClientRequestBuilder, Message, WebSocket};

use super::{GIVE_UP, Server};

pub struct Player {
    pub socket: WebSocket<TcpStream>,
    /// Every message as it came, over all its connections.
    pub heard: Vec<String>,
    pub code: String,
    pub seat: Value,
    pub token: Value,
    /// The last of each, or null.
    pub lobby: Value,
    pub view: Value,
    pub question: Value,
}

fn dial(server: &Server, headers: &[(&str, &str)]) -> WebSocket<TcpStream> {
    let stream = TcpStream::connect(&server.address).unwrap();
    stream.set_read_timeout(Some(GIVE_UP)).unwrap();
    stream.set_nodelay(true).unwrap();
    let request = ClientRequestBuilder::new(format!("ws://{}/ws", server.address).parse().unwrap());
    let request = headers.iter().fold(request, |request, (name, value)| {
        request.with_header(*name, *value)
    });
    tungstenite::client(request, stream).unwrap().0
}

impl Player {
    /// Before its hello.
    pub fn connect(server: &Server) -> Player {
        let (heard, code, seat, token, lobby, view, question) = Default::default();
        Player {
            socket: dial(server, &[]),
            heard,
            code,
            seat,
            token,
            lobby,
            view,
            question,
        }
    }

    pub fn named(server: &Server, name: &str) -> Player {
        let mut player = Player::connect(server);
        player.ask(
            json!({"type": "hello", "version": 1, "name": name}),
            "welcome",
        );
        player
    }

    pub fn at(server: &Server, name: &str, request: Value) -> Player {
        let mut player = Player::named(server, name);
        player.ask(request, "lobby");
        player
    }

    /// Drops the connection without a word, and comes back on another.
    pub fn come_back(&mut self, server: &Server) {
        self.come_back_with(server, &[]);
    }

    pub fn come_back_with(&mut self, server: &Server, headers: &[(&str, &str)]) {
        let (seat, kind) = (
            self.seat.clone(),
            if self.token.is_null() {
                "spectate"
            } else {
                "return"
            },
        );
        (self.socket, self.question) = (dial(server, headers), Value::Null);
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

    /// `None` once the server has closed the connection.
    pub fn read(&mut self) -> Option<Value> {
        let json = loop {
            match self.socket.read() {
                Ok(Message::Text(json)) => break json,
                Ok(_) => {}
                Err(tungstenite::Error::Io(error))
                    if error.kind() == std::io::ErrorKind::WouldBlock =>
                {
                    panic!("silence")
                }
                Err(_) => return None,
            }
        };
        let message: Value = serde_json::from_str(&json).unwrap();
        self.heard.push(json.to_string());
        match message["type"].as_str().unwrap() {
            "joined" => {
                (self.seat, self.token) = (message["seat"].clone(), message["token"].clone());
                self.code = message["code"].as_str().unwrap().into();
            }
            "lobby" => self.lobby = message.clone(),
            "attached" => (self.view, self.question) = Default::default(),
            "update" => self.view = message["view"].clone(),
            "question" => self.question = message.clone(),
            "closed" => self.question = Value::Null,
            _ => {}
        }
        Some(message)
    }

    /// The next message of this type. A refusal on the way is a failure.
    pub fn until(&mut self, kind: &str) -> Value {
        self.until_one(kind, |_| true)
    }

    pub fn until_one(&mut self, kind: &str, is_wanted: impl Fn(&Value) -> bool) -> Value {
        let start = Instant::now();
        loop {
            let message = self
                .read()
                .unwrap_or_else(|| panic!("closed before {kind}: {:?}", self.heard.last()));
            if message["type"] == kind && is_wanted(&message) {
                return message;
            }
            assert!(
                message["type"] != "refused" && start.elapsed() < GIVE_UP,
                "waiting for {kind}: {message}"
            );
        }
    }

    pub fn ask(&mut self, request: Value, reply: &str) -> Value {
        self.send(request);
        self.until(reply)
    }

    /// The code with which a request is refused.
    pub fn refusal(&mut self, request: Value) -> Value {
        self.ask(request, "refused")["code"].take()
    }

    /// Reads whatever has been sent so far.
    pub fn catch_up(&mut self) {
        self.ask(json!({"type": "ping"}), "pong");
    }

    pub fn has_heard(&self, words: &str) -> bool {
        self.heard.iter().any(|json| json.contains(words))
    }

    pub fn is_done(&self) -> bool {
        !self.view["result"].is_null()
    }

    /// Answers its open question, and returns the answer.
    pub fn answer(&mut self) -> Value {
        let question = self.question["id"].clone();
        let hint = self.ask(json!({"type": "hint", "question": question}), "hint");
        let answer = reply(&hint);
        self.ask(answer.clone(), "closed");
        answer
    }
}

/// The message that follows a hint.
fn reply(hint: &Value) -> Value {
    let mut reply = hint["selection"].clone();
    reply["type"] = json!(if reply.is_null() { "decline" } else { "answer" });
    reply["question"] = hint["question"].clone();
    reply
}

/// Plays until about this many answers have been given, or the game is over. Says whether it is.
pub fn play(players: &mut [Player], answers: usize) -> bool {
    let (start, mut given) = (Instant::now(), 0);
    while given < answers && !players.iter().all(Player::is_done) {
        assert!(start.elapsed() < GIVE_UP * 4, "the game doesn't end");
        for player in players.iter_mut() {
            // Each reads the others' doings before it answers, so that its question has not been withdrawn meanwhile.
            player.catch_up();
            if !player.question.is_null() {
                player.answer();
                given += 1;
            }
        }
    }
    players.iter().all(Player::is_done)
}
