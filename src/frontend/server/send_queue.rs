//! The messages that are waiting to be sent to one connection. Any thread may add to them without
//! waiting, and the connection's task writes them to its socket.

use std::sync::{Arc, Mutex};

use axum::extract::ws::Utf8Bytes;
use tokio::sync::Notify;

use super::mutex::lock;
use crate::protocol::ServerMessage;

/// A client that falls this far behind is dropped. It can return, and then gets the table as it is.
const MAX_BACKLOG_BYTES: usize = 4 * 1024 * 1024;

#[derive(Default)]
pub struct SendQueue {
    state: Mutex<SendQueueState>,
    message_added: Notify,
    overflowed: Notify,
}

#[derive(Default)]
struct SendQueueState {
    messages: Vec<Utf8Bytes>,
    /// This counts the messages that are being written too.
    backlog_bytes: usize,
    has_overflowed: bool,
    /// A game's sender works only while this has the value that it had when the sender was made.
    sender_generation: u64,
    new_questions: u32,
}

pub fn encode(message: &ServerMessage) -> Utf8Bytes {
    serde_json::to_string(message).unwrap_or_default().into()
}

impl SendQueue {
    pub fn send(&self, message: &ServerMessage) {
        self.send_encoded(encode(message));
    }

    pub fn send_encoded(&self, json: Utf8Bytes) {
        self.push(&mut lock(&self.state), json);
    }

    /// Returns false if the queue has overflowed, which ends the connection.
    fn push(&self, state: &mut SendQueueState, json: Utf8Bytes) -> bool {
        if state.backlog_bytes > MAX_BACKLOG_BYTES {
            state.has_overflowed = true;
        }
        if state.has_overflowed {
            state.messages.clear();
            self.overflowed.notify_one();
            return false;
        }
        state.backlog_bytes += json.len();
        state.messages.push(json);
        self.message_added.notify_one();
        true
    }

    /// A function with which a game's thread sends a message, and which says whether it was
    /// queued. It works until [`SendQueue::revoke_game_senders`] is called, so nothing of one game
    /// arrives after the next has begun.
    pub fn game_sender(self: &Arc<SendQueue>) -> impl Fn(ServerMessage) -> bool + Send + use<> {
        let queue = self.clone();
        let generation = lock(&self.state).sender_generation;
        move |message| {
            let json = encode(&message);
            let mut state = lock(&queue.state);
            if matches!(message, ServerMessage::Question(_)) {
                state.new_questions += 1;
            }
            if state.sender_generation != generation {
                return false;
            }
            queue.push(&mut state, json)
        }
    }

    pub fn revoke_game_senders(&self) {
        lock(&self.state).sender_generation += 1;
    }

    /// How many questions were sent since the last call.
    pub fn take_question_count(&self) -> u32 {
        std::mem::take(&mut lock(&self.state).new_questions)
    }

    /// The messages still count as backlog until [`SendQueue::mark_written`] is called for them.
    pub fn take_messages(&self) -> Vec<Utf8Bytes> {
        std::mem::take(&mut lock(&self.state).messages)
    }

    pub fn mark_written(&self, bytes: usize) {
        lock(&self.state).backlog_bytes -= bytes;
    }

    pub async fn wait_for_messages(&self) {
        self.message_added.notified().await;
    }

    pub async fn wait_for_overflow(&self) {
        self.overflowed.notified().await;
    }
}
