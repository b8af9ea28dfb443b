//! One WebSocket, from its hello to its end: reading within the limits, and writing its queue.

use std::error::Error as _;
use std::sync::Arc;
use std::time::Duration;

use axum::extract::ws::{Message, WebSocket};
use futures_util::stream::{SplitSink, SplitStream};
use futures_util::{SinkExt, StreamExt};
use tokio::time::{Instant, interval_at, sleep, timeout, timeout_at};

use super::limits::{TokenBucket, checked_name};
use super::refusals::not_allowed;
use super::requests::RequestHandler;
use super::seating::ArrivingClient;
use super::secret::Fingerprint;
use super::send_queue::SendQueue;
use super::state::Server;
use crate::base::Text;
use crate::protocol::{ClientMessage, Refusal, RefusalCode};

const MAX_MESSAGE_BYTES: usize = 16 * 1024;
/// A connection is pinged this often, so that a quiet one still gives signs of life.
const PING_INTERVAL: Duration = Duration::from_secs(20);
/// A connection is dropped after this long without a sign of life.
const MAX_SILENCE: Duration = Duration::from_secs(90);
/// How long a last refusal has to get out.
const CLOSING_TIME: Duration = Duration::from_secs(1);
/// A client may save up this many seconds' worth of messages, and send them at once.
const BURST_SECONDS: u32 = 2;
/// Each question allows this many messages more, so that a quick player is never too fast.
const MESSAGES_PER_QUESTION: f64 = 10.0;
/// How many messages a request counts as if it takes work, or might be a guess at a code.
const EXPENSIVE_REQUEST_COST: u32 = 5;
/// After this many refusals for speed in quick succession the connection is closed.
const MAX_SPEED_REFUSALS: u32 = 200;
/// Refusals for speed that come no faster than this never close the connection.
const SPEED_REFUSALS_PER_SECOND: u32 = 10;

type SocketWriter = SplitSink<WebSocket, Message>;

/// Why the server stops reading from a connection.
enum Disconnect {
    /// The socket has closed, failed or fallen silent, or the client has stopped reading.
    Lost,
    /// The client is sent this refusal before the socket is closed.
    Refused(Refusal),
}

impl Disconnect {
    fn refused(code: RefusalCode, why: Text) -> Disconnect {
        Disconnect::Refused(Refusal::new(code, why))
    }
}

/// Serves a connection until it ends. `is_local` says that it is from the server's own machine.
pub async fn serve(server: Arc<Server>, socket: WebSocket, is_local: bool) {
    let (mut writer, stream) = socket.split();
    let queue = Arc::new(SendQueue::default());
    let mut reader = SocketReader::new(stream, queue.clone(), server.settings().max_rate);
    let disconnect = tokio::select! {
        Err(disconnect) = keep_reading(&server, &mut reader, is_local) => disconnect,
        Err(_) = keep_writing(&mut writer, &queue) => Disconnect::Lost,
        () = queue.wait_for_overflow() => Disconnect::Lost,
    };
    if let Disconnect::Refused(refusal) = disconnect {
        queue.send(&refusal.into());
        let closing = timeout(CLOSING_TIME, write_and_close(&mut writer, &queue));
        // Dropping a socket that has unread input resets the connection, which could take the
        // refusal with it. So the socket is kept for the whole time, however soon it is written.
        let _ = tokio::join!(closing, sleep(CLOSING_TIME));
    }
}

async fn keep_writing(writer: &mut SocketWriter, queue: &SendQueue) -> Result<(), axum::Error> {
    let mut ping_timer = interval_at(Instant::now() + PING_INTERVAL, PING_INTERVAL);
    loop {
        tokio::select! {
            () = queue.wait_for_messages() => write_queued(writer, queue).await?,
            _ = ping_timer.tick() => writer.send(Message::Ping(Default::default())).await?,
        }
    }
}

async fn write_queued(writer: &mut SocketWriter, queue: &SendQueue) -> Result<(), axum::Error> {
    for json in queue.take_messages() {
        let bytes = json.len();
        writer.feed(Message::Text(json)).await?;
        queue.mark_written(bytes);
    }
    writer.flush().await
}

/// Errors are ignored, because the connection is over either way.
async fn write_and_close(writer: &mut SocketWriter, queue: &SendQueue) {
    let _ = write_queued(writer, queue).await;
    let _ = writer.close().await;
}

/// Waits for the client's hello, and then handles its requests until it must be disconnected.
async fn keep_reading(
    server: &Arc<Server>,
    reader: &mut SocketReader,
    is_local: bool,
) -> Result<(), Disconnect> {
    let Ok(_permit) = server.connections.try_acquire() else {
        let why = text!(
            "The server has too many connections.",
            "服务器的连接数已满。"
        );
        return Err(Disconnect::refused(RefusalCode::Limit, why));
    };
    let deadline = Instant::now() + server.settings().hello_time;
    let Ok(hello) = timeout_at(deadline, wait_for_hello(server, reader)).await else {
        let why = text!("No `hello` came in time.", "没有及时收到 `hello`。");
        return Err(Disconnect::refused(RefusalCode::Limit, why));
    };
    let client = ArrivingClient {
        queue: reader.queue.clone(),
        is_local,
        name: hello?,
    };
    let welcome = server.context.offered_games().welcome.clone();
    client.queue.send_encoded(welcome);

    let mut handler = RequestHandler::new(server.clone(), client);
    loop {
        let message = reader.next_message().await?;
        if let Err(refusal) = handler.handle(message).await {
            reader.refuse(refusal);
        }
    }
}

/// Waits for a good `hello`, and returns the name in it.
async fn wait_for_hello(
    server: &Server,
    reader: &mut SocketReader,
) -> Result<Option<String>, Disconnect> {
    loop {
        let ClientMessage::Hello { name, password, .. } = reader.next_message().await? else {
            reader.refuse(not_allowed(text!(
                "Say `hello` first.",
                "请先发送 `hello`。"
            )));
            continue;
        };
        check_password(server, password.as_deref())?;
        match checked_name(&name.unwrap_or_default()) {
            Ok(name) => return Ok(name),
            Err(refusal) => reader.refuse(refusal),
        }
    }
}

fn check_password(server: &Server, given: Option<&str>) -> Result<(), Disconnect> {
    let Some(expected) = &server.settings().password else {
        return Ok(());
    };
    if expected.matches(&Fingerprint::of(given.unwrap_or_default())) {
        return Ok(());
    }
    let why = match given {
        Some(_) => text!("That is not the server's password.", "服务器密码不正确。"),
        None => text!("This server needs a password.", "这个服务器需要密码。"),
    };
    Err(Disconnect::refused(RefusalCode::Password, why))
}

/// Reads a client's messages, and refuses those that are malformed, too large or too many.
struct SocketReader {
    stream: SplitStream<WebSocket>,
    queue: Arc<SendQueue>,
    message_limit: TokenBucket,
    speed_refusal_limit: TokenBucket,
}

impl SocketReader {
    fn new(stream: SplitStream<WebSocket>, queue: Arc<SendQueue>, max_rate: u32) -> SocketReader {
        SocketReader {
            stream,
            queue,
            message_limit: TokenBucket::new(max_rate, max_rate.saturating_mul(BURST_SECONDS)),
            speed_refusal_limit: TokenBucket::new(SPEED_REFUSALS_PER_SECOND, MAX_SPEED_REFUSALS),
        }
    }

    fn refuse(&self, refusal: Refusal) {
        self.queue.send(&refusal.into());
    }

    /// The next message that is well formed and within the limits.
    async fn next_message(&mut self) -> Result<ClientMessage, Disconnect> {
        loop {
            let parsed = parse_frame(self.next_frame().await?);
            let cost = match &parsed {
                Ok(Some(message)) => cost_of(message),
                Ok(None) | Err(_) => 1,
            };
            let is_within_rate = self.try_pay(cost);
            if !is_within_rate {
                self.refuse_for_speed()?;
                continue;
            }
            match parsed {
                Ok(Some(message)) => return Ok(message),
                Ok(None) => {}
                Err(refusal) if refusal.code == RefusalCode::Version => {
                    return Err(Disconnect::Refused(refusal));
                }
                Err(refusal) => self.refuse(refusal),
            }
        }
    }

    async fn next_frame(&mut self) -> Result<Message, Disconnect> {
        match timeout(MAX_SILENCE, self.stream.next()).await {
            Ok(Some(Ok(frame))) => Ok(frame),
            Ok(Some(Err(error))) if is_size_error(&error) => Err(Disconnect::Refused(too_large())),
            _ => Err(Disconnect::Lost),
        }
    }

    fn try_pay(&mut self, cost: u32) -> bool {
        let new_questions = f64::from(self.queue.take_question_count());
        self.message_limit
            .add(MESSAGES_PER_QUESTION * new_questions);
        self.message_limit.try_take(cost)
    }

    fn refuse_for_speed(&mut self) -> Result<(), Disconnect> {
        let why = text!("Too many messages: slow down.", "消息过多，请放慢速度。");
        let refusal = Refusal::new(RefusalCode::Limit, why);
        let may_stay = self.speed_refusal_limit.try_take(1);
        if !may_stay {
            return Err(Disconnect::Refused(refusal));
        }
        self.refuse(refusal);
        Ok(())
    }
}

/// Returns `None` for a control frame, such as a pong.
fn parse_frame(frame: Message) -> Result<Option<ClientMessage>, Refusal> {
    match frame {
        Message::Text(json) if json.len() > MAX_MESSAGE_BYTES => Err(too_large()),
        Message::Text(json) => ClientMessage::parse(&json).map(Some),
        Message::Binary(_) => {
            let why = text!("Messages are text.", "消息必须是文本。");
            Err(Refusal::new(RefusalCode::Malformed, why))
        }
        Message::Ping(_) | Message::Pong(_) | Message::Close(_) => Ok(None),
    }
}

/// How many messages this one counts as.
fn cost_of(message: &ClientMessage) -> u32 {
    match message {
        ClientMessage::Catalogue { .. }
        | ClientMessage::Hint { .. }
        | ClientMessage::LookUp { .. }
        | ClientMessage::Replay { .. }
        | ClientMessage::Create { .. }
        | ClientMessage::Join { .. }
        | ClientMessage::Return { .. }
        | ClientMessage::Spectate { .. } => EXPENSIVE_REQUEST_COST,
        _ => 1,
    }
}

/// Whether the WebSocket library gave up on a message because of its size.
fn is_size_error(error: &axum::Error) -> bool {
    let cause = error.source().and_then(|cause| cause.downcast_ref());
    matches!(cause, Some(tungstenite::Error::Capacity(_)))
}

fn too_large() -> Refusal {
    let rule = text!(
        "A message has at most {MAX_MESSAGE_BYTES} bytes.",
        "每条消息最多 {MAX_MESSAGE_BYTES} 字节。"
    );
    Refusal::new(RefusalCode::Limit, rule)
}
