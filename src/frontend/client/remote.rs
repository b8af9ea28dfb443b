//! A table behind a WebSocket. When the connection is lost, it returns to the same seat by itself.

use std::collections::VecDeque;
use std::sync::mpsc::{Receiver, RecvTimeoutError, channel};
use std::time::{Duration, Instant};

use tokio::sync::mpsc::{UnboundedSender, unbounded_channel};

use super::address::Address;
use super::connection::{Connection, Disconnected};
use super::socket_worker::{ConnectError, REPLY_TIMEOUT, SocketWorker};
use crate::protocol::{ClientMessage, Lobby, ServerMessage, VERSION};

/// How long dropping the connection waits for the last messages to be sent.
const CLOSE_TIMEOUT: Duration = Duration::from_millis(500);

/// The front end's ends of the channels to a [`SocketWorker`], which runs on its own thread.
pub struct RemoteConnection {
    /// It is `None` only while the connection is being dropped.
    outgoing: Option<UnboundedSender<ClientMessage>>,
    incoming: Receiver<ServerMessage>,
    /// Messages that [`RemoteConnection::enter`] has looked at, and that are still to be received.
    unread: VecDeque<ServerMessage>,
}

/// What a server says to a client that it lets in to a table.
pub struct Admission {
    pub lobby: Lobby,
    /// The secret for returning to the seat. A spectator has none.
    pub token: Option<String>,
}

impl RemoteConnection {
    /// Connects and says hello.
    pub fn open(
        address: &Address,
        name: Option<String>,
        password: Option<String>,
    ) -> Result<RemoteConnection, ConnectError> {
        let runtime = tokio::runtime::Builder::new_current_thread()
            .enable_all()
            .build()
            .map_err(ConnectError::from_error)?;
        let (outgoing, from_front_end) = unbounded_channel();
        let (to_front_end, incoming) = channel();
        let url = format!("ws://{}/ws", address.server);
        let hello = ClientMessage::Hello {
            version: VERSION,
            name,
            password,
        };

        let mut worker = SocketWorker::new(url, hello, from_front_end, to_front_end);
        let socket = runtime.block_on(worker.connect())?;
        std::thread::Builder::new()
            .spawn(move || runtime.block_on(worker.run(socket)))
            .map_err(ConnectError::from_error)?;
        Ok(RemoteConnection {
            outgoing: Some(outgoing),
            incoming,
            unread: VecDeque::new(),
        })
    }

    /// Sends `create`, `join`, `return` or `spectate`, and waits for the outcome. The messages that
    /// come meanwhile are kept for [`Connection::receive`].
    pub fn enter(&mut self, request: ClientMessage) -> Result<Admission, ConnectError> {
        self.send(request);
        let mut own_token = None;
        loop {
            let Ok(message) = self.incoming.recv_timeout(REPLY_TIMEOUT) else {
                return Err(ConnectError::no_reply());
            };
            if let ServerMessage::Refused(refusal) = message {
                return Err(ConnectError::Refused(refusal));
            }
            self.unread.push_back(message.clone());
            match message {
                ServerMessage::Joined { token, .. } => own_token = token,
                ServerMessage::Lobby(lobby) => {
                    return Ok(Admission {
                        lobby: *lobby,
                        token: own_token,
                    });
                }
                _ => {}
            }
        }
    }
}

impl Connection for RemoteConnection {
    fn send(&mut self, message: ClientMessage) {
        if let Some(outgoing) = &self.outgoing {
            // If the worker has stopped, `receive` says so.
            let _ = outgoing.send(message);
        }
    }

    fn receive(&mut self, timeout: Duration) -> Result<Option<ServerMessage>, Disconnected> {
        if let Some(message) = self.unread.pop_front() {
            return Ok(Some(message));
        }
        match self.incoming.recv_timeout(timeout) {
            Ok(message) => Ok(Some(message)),
            Err(RecvTimeoutError::Timeout) => Ok(None),
            Err(RecvTimeoutError::Disconnected) => Err(Disconnected),
        }
    }
}

impl Drop for RemoteConnection {
    fn drop(&mut self) {
        // Once this channel is closed, the worker sends what is left and stops. That closes the
        // incoming channel, which ends the wait.
        self.outgoing = None;
        let deadline = Instant::now() + CLOSE_TIMEOUT;
        while let Some(time_left) = deadline.checked_duration_since(Instant::now()) {
            let received = self.incoming.recv_timeout(time_left);
            if received.is_err() {
                break;
            }
        }
    }
}
