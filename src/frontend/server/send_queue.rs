//! What is waiting to be sent to one connection.

use std::sync::{Arc, Mutex};

use axum::extract::ws::Utf8Bytes;
use tokio::sync::Notify;

use super::lock;
use crate::protocol::ServerMessage;

/// A client that falls this many bytes behind is dropped. It can return, and then gets the table as it is.
const MAX_BACKLOG: usize = 4 << 20;

#[derive(Default)]
pub struct Link {
    queue: Mutex<Queue>,
    filled: Notify,
    overflowed: Notify,
}

#[derive(Default)]
struct Queue {
    messages: Vec<Utf8Bytes>,
    /// Counts the messages that are being written too.
    bytes: usize,
    has_overflowed: bool,
    /// Which call of [`Link::outbox`] is in force.
    attachment: u64,
    questions: u32,
}

pub fn encode(message: &ServerMessage) -> Utf8Bytes {
    serde_json::to_string(message).unwrap_or_default().into()
}

impl Link {
    pub fn send(&self, message: &ServerMessage) {
        self.send_encoded(encode(message));
    }

    pub fn send_encoded(&self, json: Utf8Bytes) {
        self.add(&mut lock(&self.queue), json);
    }

    fn add(&self, queue: &mut Queue, json: Utf8Bytes) -> bool {
        queue.has_overflowed |= queue.bytes > MAX_BACKLOG;
        if queue.has_overflowed {
            queue.messages.clear();
            self.overflowed.notify_one();
        } else {
            queue.bytes += json.len();
            queue.messages.push(json);
            self.filled.notify_one();
        }
        !queue.has_overflowed
    }

    /// For a game's thread. It works until [`Link::detach`], so nothing of one game arrives after the next has begun.
    pub fn outbox(self: &Arc<Link>) -> impl Fn(ServerMessage) -> bool + Send + use<> {
        let (link, attachment) = (self.clone(), lock(&self.queue).attachment);
        move |message| {
            let (json, mut queue) = (encode(&message), lock(&link.queue));
            queue.questions += u32::from(matches!(message, ServerMessage::Question(_)));
            queue.attachment == attachment && link.add(&mut queue, json)
        }
    }

    pub fn detach(&self) {
        lock(&self.queue).attachment += 1;
    }

    /// How many questions were sent since the last call.
    pub fn take_questions(&self) -> u32 {
        std::mem::take(&mut lock(&self.queue).questions)
    }

    /// They count as backlog until [`Link::written`].
    pub fn take(&self) -> Vec<Utf8Bytes> {
        std::mem::take(&mut lock(&self.queue).messages)
    }

    pub fn written(&self, bytes: usize) {
        lock(&self.queue).bytes -= bytes;
    }

    pub async fn filled(&self) {
        self.filled.notified().await;
    }

    pub async fn overflowed(&self) {
        self.overflowed.notified().await;
    }
}
