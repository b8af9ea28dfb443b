//! One WebSocket, from its hello to its end.

use std::error::Error as _;
use std::sync::Arc;
use std::time::Duration;

use axum::extract::ws::{Message, WebSocket};
use futures_util::stream::{SplitSink, SplitStream};
use futures_util::{SinkExt, StreamExt};
use tokio::time::{Instant, sleep, timeout, timeout_at};

use super::guards::{TokenBucket, checked_name};
use super::link::Link;
use super::requests::Visitor;
use super::{Fingerprint, Server};
use crate::protocol::{ClientMessage, Refusal, RefusalCode};

const MAX_MESSAGE: usize = 16 << 10;
/// A quiet connection is pinged this often, and dropped after `SILENCE` without a sign of life.
const HEARTBEAT: Duration = Duration::from_secs(20);
const SILENCE: Duration = Duration::from_secs(90);
/// How long a last refusal has to get out.
const PARTING: Duration = Duration::from_secs(1);
/// Each question allows this many messages more, so that a quick player is never too fast.
const MESSAGES_PER_QUESTION: f64 = 10.0;
/// What a request counts for if it takes work, or might be a guess at a code.
const COSTLY: u32 = 5;
/// After this many refusals for speed in quick succession the connection is closed.
const PATIENCE: u32 = 200;

/// The connection is over, perhaps with a refusal to send first.
struct Closed(Option<Refusal>);

struct SocketReader<'a> {
    socket: SplitStream<WebSocket>,
    link: &'a Link,
    allowance: TokenBucket,
    patience: TokenBucket,
}

pub async fn run(server: Arc<Server>, socket: WebSocket, is_local: bool) {
    let ((mut sink, socket), link) = (socket.split(), Arc::new(Link::default()));
    let rate = server.settings.max_rate;
    let (allowance, patience) = (
        TokenBucket::new(rate, rate.saturating_mul(2)),
        TokenBucket::new(10, PATIENCE),
    );
    let mut reader = SocketReader {
        socket,
        link: &link,
        allowance,
        patience,
    };
    let Closed(refusal) = tokio::select! {
        Err(closed) = converse(&server, &mut reader, &link, is_local) => closed,
        Err(_) = keep_writing(&mut sink, &link) => Closed(None),
        () = link.overflowed() => Closed(None),
    };
    if let Some(refusal) = refusal {
        link.send(&refusal.into());
        let part = async { write(&mut sink, &link).await.and(sink.close().await) };
        // Closing with input unread resets the connection, which could take the refusal with it.
        let _ = tokio::join!(timeout(PARTING, part), sleep(PARTING));
    }
}

async fn keep_writing(
    sink: &mut SplitSink<WebSocket, Message>,
    link: &Link,
) -> Result<(), axum::Error> {
    let mut heartbeat = tokio::time::interval_at(Instant::now() + HEARTBEAT, HEARTBEAT);
    loop {
        tokio::select! {
            () = link.filled() => write(sink, link).await?,
            _ = heartbeat.tick() => sink.send(Message::Ping(Default::default())).await?,
        }
    }
}

async fn write(sink: &mut SplitSink<WebSocket, Message>, link: &Link) -> Result<(), axum::Error> {
    for json in link.take() {
        let bytes = json.len();
        sink.feed(Message::Text(json)).await?;
        link.written(bytes);
    }
    sink.flush().await
}

fn last_word(code: RefusalCode, why: crate::base::Text) -> Closed {
    Closed(Some(Refusal::new(code, why)))
}

async fn converse(
    server: &Arc<Server>,
    reader: &mut SocketReader<'_>,
    link: &Arc<Link>,
    is_local: bool,
) -> Result<(), Closed> {
    let full = |_| {
        last_word(
            RefusalCode::Limit,
            text!(
                "The server has too many connections.",
                "服务器的连接数已满。"
            ),
        )
    };
    let _connection = server.connections.try_acquire().map_err(full)?;
    let late = |_| {
        last_word(
            RefusalCode::Limit,
            text!("No `hello` came in time.", "没有及时收到 `hello`。"),
        )
    };
    let name = timeout_at(
        Instant::now() + server.settings.hello_time,
        greet(server, reader),
    )
    .await
    .map_err(late)??;
    link.send_encoded(server.menu().welcome.clone());
    let mut visitor = Visitor::new(server.clone(), link.clone(), name, is_local);
    loop {
        let message = reader.next().await?;
        if let Err(refusal) = visitor.obey(message).await {
            link.send(&refusal.into());
        }
    }
}

/// Waits for a good `hello`, and returns its name.
async fn greet(server: &Server, reader: &mut SocketReader<'_>) -> Result<Option<String>, Closed> {
    loop {
        let ClientMessage::Hello { name, password, .. } = reader.next().await? else {
            let first = text!("Say `hello` first.", "请先发送 `hello`。");
            reader
                .link
                .send(&Refusal::new(RefusalCode::NotAllowed, first).into());
            continue;
        };
        let given = Fingerprint::of(password.as_deref().unwrap_or_default());
        if server
            .settings
            .password
            .as_ref()
            .is_some_and(|wanted| !wanted.matches(&given))
        {
            let why = match password {
                Some(_) => text!("That is not the server's password.", "服务器密码不正确。"),
                None => text!("This server needs a password.", "这个服务器需要密码。"),
            };
            return Err(last_word(RefusalCode::Password, why));
        }
        match checked_name(&name.unwrap_or_default()) {
            Ok(name) => return Ok(name),
            Err(refusal) => reader.link.send(&refusal.into()),
        }
    }
}

fn too_large() -> Refusal {
    Refusal::new(
        RefusalCode::Limit,
        text!(
            "A message has at most {MAX_MESSAGE} bytes.",
            "每条消息最多 {MAX_MESSAGE} 字节。"
        ),
    )
}

fn cost(message: &ClientMessage) -> u32 {
    use ClientMessage::{Catalogue, Create, Hint, Join, LookUp, Replay, Return, Spectate};
    match message {
        Catalogue { .. } | Hint { .. } | LookUp { .. } | Replay { .. } => COSTLY,
        Create { .. } | Join { .. } | Return { .. } | Spectate { .. } => COSTLY,
        _ => 1,
    }
}

impl SocketReader<'_> {
    /// The next message that is well formed and within the limits. The others are refused.
    async fn next(&mut self) -> Result<ClientMessage, Closed> {
        loop {
            let parsed = match self.frame().await? {
                Message::Text(json) if json.len() > MAX_MESSAGE => Some(Err(too_large())),
                Message::Text(json) => Some(ClientMessage::parse(&json)),
                Message::Binary(_) => Some(Err(Refusal::new(
                    RefusalCode::Malformed,
                    text!("Messages are text.", "消息必须是文本。"),
                ))),
                _ => None,
            };
            self.allowance
                .grant(MESSAGES_PER_QUESTION * f64::from(self.link.take_questions()));
            let cost = parsed.iter().flatten().next().map_or(1, cost);
            let refusal = match parsed {
                _ if !self.allowance.spend(cost) => self.too_fast()?,
                Some(Ok(message)) => return Ok(message),
                Some(Err(refusal)) if refusal.code == RefusalCode::Version => {
                    return Err(Closed(Some(refusal)));
                }
                Some(Err(refusal)) => refusal,
                None => continue,
            };
            self.link.send(&refusal.into());
        }
    }

    async fn frame(&mut self) -> Result<Message, Closed> {
        let is_too_large = |error: &axum::Error| {
            matches!(
                error.source().and_then(|cause| cause.downcast_ref()),
                Some(tungstenite::Error::Capacity(_))
            )
        };
        match timeout(SILENCE, self.socket.next()).await {
            Ok(Some(Ok(frame))) => Ok(frame),
            Ok(Some(Err(error))) => Err(Closed(is_too_large(&error).then(too_large))),
            Ok(None) | Err(_) => Err(Closed(None)),
        }
    }

    fn too_fast(&mut self) -> Result<Refusal, Closed> {
        let refusal = Refusal::new(
            RefusalCode::Limit,
            text!("Too many messages: slow down.", "消息过多，请放慢速度。"),
        );
        if self.patience.spend(1) {
            Ok(refusal)
        } else {
            Err(Closed(Some(refusal)))
        }
    }
}
