//! A running `sgs play --stdio`, talked to as an outside program would.

use std::io::{BufRead, BufReader, Write};
use std::process::{Child, Command, Stdio};
use std::sync::mpsc::{Receiver, channel};
use std::time::Duration;

use serde_json::{Value, json};

/// Only turns a hang into a failure.
const TIMEOUT: Duration = Duration::from_secs(120);

pub struct StdioTable {
    child: Child,
    output: Receiver<String>,
    /// Every message so far.
    pub received: Vec<Value>,
}

impl StdioTable {
    pub fn start(mut command: Command) -> StdioTable {
        let mut child = command
            .arg("--stdio")
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .spawn()
            .unwrap();
        let lines = BufReader::new(child.stdout.take().unwrap()).lines();
        let (sender, output) = channel();
        std::thread::spawn(move || {
            lines
                .map_while(Result::ok)
                .try_for_each(|line| sender.send(line))
        });
        StdioTable {
            output,
            child,
            received: Vec::new(),
        }
    }

    pub fn send(&mut self, message: impl std::fmt::Display) {
        writeln!(self.child.stdin.as_mut().unwrap(), "{message}").unwrap();
    }

    /// The next message of one of these types.
    pub fn wait_for(&mut self, types: &[&str]) -> Value {
        loop {
            let line = self.output.recv_timeout(TIMEOUT);
            let line =
                line.unwrap_or_else(|_| panic!("no {types:?} after {:?}", self.received.last()));
            let message: Value = serde_json::from_str(&line).unwrap();
            self.received.push(message.clone());
            if types.iter().any(|wanted| message["type"] == *wanted) {
                return message;
            }
        }
    }

    /// The next question, taking over a shared screen if need be; `None` once the table has ended.
    pub fn question(&mut self) -> Option<Value> {
        let message = self.wait_for(&["question", "hand_over", "ended"]);
        if message["type"] == "hand_over" {
            self.send(json!({ "type": "ready" }));
            return self.question();
        }
        if message["type"] == "ended" {
            assert_eq!(message["error"], Value::Null);
            return None;
        }
        Some(message)
    }

    /// Answers as the hint says, and waits until that counts.
    pub fn follow_hint(&mut self, question: &Value) {
        self.send(json!({ "type": "hint", "question": question["id"] }));
        let mut reply = self.wait_for(&["hint"])["selection"].clone();
        reply["type"] = if reply.is_null() { "decline" } else { "answer" }.into();
        reply["question"] = question["id"].clone();
        self.send(reply);
        assert_eq!(
            self.wait_for(&["closed", "refused", "next"])["reason"],
            "answered"
        );
    }

    /// Follows the hints to the end of the game, which must have a result.
    pub fn play_out(&mut self) {
        while let Some(question) = self.question() {
            self.follow_hint(&question);
        }
        assert!(self.child.wait().unwrap().success());
        assert!(self.view()["result"].is_object());
    }

    /// The latest view that was sent.
    pub fn view(&self) -> &Value {
        &self
            .received
            .iter()
            .rfind(|message| message["type"] == "update")
            .unwrap()["view"]
    }
}

/// A real kill, which leaves the process no chance to tidy up.
impl Drop for StdioTable {
    fn drop(&mut self) {
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}
