//! A table behind a WebSocket. When the connection is lost it comes back to the same seat by itself.

use std::collections::VecDeque;
use std::sync::mpsc::{Receiver, RecvTimeoutError, Sender, channel};
use std::time::{Duration, Instant};

use futures_util::{SinkExt, StreamExt};
use tokio::net::TcpStream;
use tokio::sync::mpsc::{UnboundedReceiver, UnboundedSender, unbounded_channel};
use tokio::time::{sleep, sleep_until, timeout};
use tokio_tungstenite::{MaybeTlsStream, WebSocketStream, connect_async_with_config};
use tungstenite::Message;

use super::{Address, Connection, Disconnected};
use crate::base::Text;
use crate::protocol::{ClientMessage, Lobby, News, Refusal, RefusalCode, ServerMessage, VERSION};

/// For the server to answer a hello or a request for a table.
const REPLY_TIME: Duration = Duration::from_secs(20);
/// The server pings well within this.
const SILENCE: Duration = Duration::from_secs(50);
const FIRST_RETRY: Duration = Duration::from_millis(200);
const SLOWEST_RETRY: Duration = Duration::from_secs(3);
const GIVE_UP: Duration = Duration::from_secs(600);
/// For the last messages to get out.
const PARTING: Duration = Duration::from_millis(500);

type Socket = WebSocketStream<MaybeTlsStream<TcpStream>>;

pub struct Remote {
    outgoing: Option<UnboundedSender<ClientMessage>>,
    incoming: Receiver<ServerMessage>,
    unread: VecDeque<ServerMessage>,
}

/// Why there is no connection.
pub enum Obstacle {
    Unreachable(Text),
    Refused(Refusal),
}

pub struct Admission {
    pub lobby: Lobby,
    /// A spectator has none.
    pub token: Option<String>,
}

impl Remote {
    /// Connects and says hello.
    pub fn open(
        address: &Address,
        name: Option<String>,
        password: Option<String>,
    ) -> Result<Remote, Obstacle> {
        let runtime = tokio::runtime::Builder::new_current_thread()
            .enable_all()
            .build()
            .map_err(unreachable)?;
        let ((outgoing, to_send), (received, incoming)) = (unbounded_channel(), channel());
        let (url, hello) = (
            format!("ws://{}/ws", address.server),
            ClientMessage::Hello {
                version: VERSION,
                name,
                password,
            },
        );
        let mut line = SocketWorker {
            url,
            hello,
            to_send,
            received,
            way_back: None,
            pings: 0,
        };
        let socket = runtime.block_on(line.dial())?;
        std::thread::Builder::new()
            .spawn(move || runtime.block_on(line.run(socket)))
            .map_err(unreachable)?;
        Ok(Remote {
            outgoing: Some(outgoing),
            incoming,
            unread: VecDeque::new(),
        })
    }

    /// Sends `create`, `join`, `return` or `spectate`, and waits for the outcome. Its messages are still to be received.
    pub fn enter(&mut self, request: ClientMessage) -> Result<Admission, Obstacle> {
        self.send(request);
        let mut own_token = None;
        loop {
            let message = self
                .incoming
                .recv_timeout(REPLY_TIME)
                .map_err(|_| no_reply())?;
            if let ServerMessage::Refused(refusal) = message {
                return Err(Obstacle::Refused(refusal));
            }
            match self.unread.push_back_mut(message) {
                ServerMessage::Joined { token, .. } => own_token = token.clone(),
                ServerMessage::Lobby(lobby) => {
                    return Ok(Admission {
                        lobby: *lobby.clone(),
                        token: own_token,
                    });
                }
                _ => {}
            }
        }
    }
}

impl Connection for Remote {
    fn send(&mut self, message: ClientMessage) {
        self.outgoing
            .as_ref()
            .and_then(|outgoing| outgoing.send(message).ok());
    }

    fn receive(&mut self, timeout: Duration) -> Result<Option<ServerMessage>, Disconnected> {
        match self
            .unread
            .pop_front()
            .map_or_else(|| self.incoming.recv_timeout(timeout), Ok)
        {
            Err(RecvTimeoutError::Disconnected) => Err(Disconnected),
            received => Ok(received.ok()),
        }
    }
}

impl Drop for Remote {
    fn drop(&mut self) {
        self.outgoing = None;
        let end = Instant::now() + PARTING;
        while end
            .checked_duration_since(Instant::now())
            .is_some_and(|left| self.incoming.recv_timeout(left).is_ok())
        {}
    }
}

fn unreachable(error: impl std::fmt::Display) -> Obstacle {
    Obstacle::Unreachable(Text::same(error.to_string()))
}

fn no_reply() -> Obstacle {
    Obstacle::Unreachable(text!("the server doesn't answer", "服务器没有回应"))
}

/// The connection's own thread.
struct SocketWorker {
    url: String,
    hello: ClientMessage,
    to_send: UnboundedReceiver<ClientMessage>,
    received: Sender<ServerMessage>,
    /// The request that leads back to the table.
    way_back: Option<ClientMessage>,
    /// Those without a pong yet. They are sent again, since a front end may be waiting for one.
    pings: usize,
}

async fn write(socket: &mut Socket, message: &ClientMessage) -> Result<(), Obstacle> {
    let sent = socket.send(Message::text(
        serde_json::to_string(message).unwrap_or_default(),
    ));
    timeout(SILENCE, sent)
        .await
        .map_err(|_| no_reply())?
        .map_err(unreachable)
}

/// `None` for a heartbeat, and for a message that only later versions know.
async fn read(socket: &mut Socket) -> Result<Option<ServerMessage>, Obstacle> {
    match socket
        .next()
        .await
        .ok_or_else(no_reply)?
        .map_err(unreachable)?
    {
        Message::Text(json) => Ok(serde_json::from_str(&json).ok()),
        _ => Ok(None),
    }
}

async fn request(socket: &mut Socket, message: &ClientMessage) -> Result<ServerMessage, Obstacle> {
    write(socket, message).await?;
    loop {
        match read(socket).await? {
            Some(ServerMessage::Refused(refusal)) => return Err(Obstacle::Refused(refusal)),
            Some(reply) => return Ok(reply),
            None => {}
        }
    }
}

impl SocketWorker {
    async fn dial(&mut self) -> Result<Socket, Obstacle> {
        let dial = async {
            let (mut socket, _) = connect_async_with_config(&self.url, None, true)
                .await
                .map_err(unreachable)?;
            self.received
                .send(request(&mut socket, &self.hello).await?)
                .ok();
            if let Some(way_back) = &self.way_back {
                self.received
                    .send(request(&mut socket, way_back).await?)
                    .ok();
            }
            for _ in 0..self.pings {
                write(&mut socket, &ClientMessage::Ping).await?;
            }
            Ok(socket)
        };
        timeout(REPLY_TIME, dial).await.map_err(|_| no_reply())?
    }

    async fn run(mut self, mut socket: Socket) {
        while self.relay(&mut socket).await.is_err() && self.way_back.is_some() {
            self.note(text!(
                "The connection is lost. Trying to return...",
                "连接已断开，正在尝试重新连接……"
            ));
            socket = match self.redial().await {
                Ok(socket) => socket,
                Err(
                    Obstacle::Unreachable(why) | Obstacle::Refused(Refusal { message: why, .. }),
                ) => {
                    let error = Text::each(|lang| {
                        format!(
                            "{}{}",
                            lang.pick("can't return to the table: ", "无法回到牌桌："),
                            why.get(lang)
                        )
                    });
                    return drop(
                        self.received
                            .send(ServerMessage::Ended { error: Some(error) }),
                    );
                }
            };
            self.note(text!("Connected again.", "已重新连接。"));
        }
        socket.close(None).await.ok();
    }

    async fn redial(&mut self) -> Result<Socket, Obstacle> {
        let (start, mut pause) = (Instant::now(), FIRST_RETRY);
        loop {
            sleep(pause).await;
            match self.dial().await {
                Err(
                    Obstacle::Unreachable(_)
                    | Obstacle::Refused(Refusal {
                        code: RefusalCode::Limit,
                        ..
                    }),
                ) if start.elapsed() < GIVE_UP && !self.to_send.is_closed() => {}
                outcome => return outcome,
            }
            pause = SLOWEST_RETRY.min(pause * 2);
        }
    }

    /// Until the front end is done or is no longer at a table; an error if the connection is lost first.
    async fn relay(&mut self, socket: &mut Socket) -> Result<(), Obstacle> {
        let mut heard = tokio::time::Instant::now();
        loop {
            tokio::select! {
                message = self.to_send.recv() => {
                    let Some(message) = message else { return Ok(()) };
                    self.pings += usize::from(message == ClientMessage::Ping);
                    write(socket, &message).await?;
                }
                message = read(socket) => {
                    heard = tokio::time::Instant::now();
                    if message?.is_some_and(|message| !self.pass_on(message)) {
                        return Ok(());
                    }
                }
                () = sleep_until(heard + SILENCE) => return Err(no_reply()),
            }
        }
    }

    /// False if nothing more is wanted.
    fn pass_on(&mut self, message: ServerMessage) -> bool {
        match &message {
            ServerMessage::Joined { code, token, .. } => {
                let code = code.clone();
                self.way_back = Some(match token.clone() {
                    Some(token) => ClientMessage::Return { code, token },
                    None => ClientMessage::Spectate { code },
                });
            }
            ServerMessage::Pong => self.pings = self.pings.saturating_sub(1),
            _ => {}
        }
        let has_left = message == ServerMessage::Left;
        self.received.send(message).is_ok() && !has_left
    }

    fn note(&self, line: Text) {
        self.received
            .send(ServerMessage::News(News::note(line)))
            .ok();
    }
}
