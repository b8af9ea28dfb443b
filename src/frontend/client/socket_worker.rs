//! The thread behind a remote connection: it relays messages both ways, and reconnects.

use std::sync::mpsc::Sender;
use std::time::Duration;

use futures_util::{SinkExt, StreamExt};
use tokio::net::TcpStream;
use tokio::sync::mpsc::UnboundedReceiver;
use tokio::time::{Instant, sleep, sleep_until, timeout};
use tokio_tungstenite::{MaybeTlsStream, WebSocketStream, connect_async_with_config};
use tungstenite::Message;

use crate::base::Text;
use crate::protocol::{ClientMessage, News, Refusal, RefusalCode, ServerMessage};

/// How long the server may take to answer a hello or a request for a table.
pub const REPLY_TIMEOUT: Duration = Duration::from_secs(20);
/// A connection that is silent for this long is lost, since the server pings much more often.
const SILENCE_TIMEOUT: Duration = Duration::from_secs(50);
/// The delay before reconnecting starts at this, and doubles after each failure.
const FIRST_RETRY_DELAY: Duration = Duration::from_millis(200);
const MAX_RETRY_DELAY: Duration = Duration::from_secs(3);
/// After this long, it stops trying to reconnect.
const RECONNECT_TIMEOUT: Duration = Duration::from_secs(600);

type Socket = WebSocketStream<MaybeTlsStream<TcpStream>>;

/// Why there is no connection.
pub enum ConnectError {
    Unreachable(Text),
    Refused(Refusal),
}

impl ConnectError {
    pub(super) fn from_error(error: impl std::fmt::Display) -> ConnectError {
        ConnectError::Unreachable(Text::same(error.to_string()))
    }

    pub(super) fn no_reply() -> ConnectError {
        ConnectError::Unreachable(text!("the server doesn't answer", "服务器没有回应"))
    }

    fn is_worth_retrying(&self) -> bool {
        match self {
            ConnectError::Unreachable(_) => true,
            ConnectError::Refused(refusal) => refusal.code == RefusalCode::Limit,
        }
    }

    fn reason(&self) -> &Text {
        match self {
            ConnectError::Unreachable(reason) => reason,
            ConnectError::Refused(refusal) => &refusal.message,
        }
    }
}

pub struct SocketWorker {
    url: String,
    hello: ClientMessage,
    from_front_end: UnboundedReceiver<ClientMessage>,
    to_front_end: Sender<ServerMessage>,
    /// The request that returns to the table after reconnecting, once the client is at one.
    rejoin_request: Option<ClientMessage>,
    /// These are sent again after reconnecting, since a front end may be waiting for a pong.
    unanswered_pings: usize,
}

/// What ended a wait of the relay.
enum RelayInput {
    /// `None` means that the front end has closed the channel.
    FromFrontEnd(Option<ClientMessage>),
    /// `None` is a WebSocket frame that holds nothing to pass on.
    FromServer(Option<ServerMessage>),
}

impl SocketWorker {
    pub fn new(
        url: String,
        hello: ClientMessage,
        from_front_end: UnboundedReceiver<ClientMessage>,
        to_front_end: Sender<ServerMessage>,
    ) -> SocketWorker {
        SocketWorker {
            url,
            hello,
            from_front_end,
            to_front_end,
            rejoin_request: None,
            unanswered_pings: 0,
        }
    }

    pub async fn connect(&mut self) -> Result<Socket, ConnectError> {
        match timeout(REPLY_TIMEOUT, self.handshake()).await {
            Ok(outcome) => outcome,
            Err(_) => Err(ConnectError::no_reply()),
        }
    }

    /// Opens a socket, says hello and, if the client was at a table, returns to it.
    async fn handshake(&mut self) -> Result<Socket, ConnectError> {
        let disable_nagle = true;
        let (mut socket, _) = connect_async_with_config(&self.url, None, disable_nagle)
            .await
            .map_err(ConnectError::from_error)?;
        let welcome = request(&mut socket, &self.hello).await?;
        self.deliver(welcome);
        if let Some(rejoin_request) = &self.rejoin_request {
            let joined = request(&mut socket, rejoin_request).await?;
            self.deliver(joined);
        }
        for _ in 0..self.unanswered_pings {
            write(&mut socket, &ClientMessage::Ping).await?;
        }
        Ok(socket)
    }

    /// Relays messages until the front end is done, or the connection is lost for good.
    pub async fn run(mut self, mut socket: Socket) {
        loop {
            let outcome = self.relay(&mut socket).await;
            if outcome.is_ok() || self.rejoin_request.is_none() {
                break;
            }
            self.deliver_note(text!(
                "The connection is lost. Trying to return...",
                "连接已断开，正在尝试重新连接……"
            ));
            match self.reconnect().await {
                Ok(new_socket) => socket = new_socket,
                Err(error) => {
                    self.deliver_failure(&error);
                    return;
                }
            }
            self.deliver_note(text!("Connected again.", "已重新连接。"));
        }
        let _ = socket.close(None).await;
    }

    async fn reconnect(&mut self) -> Result<Socket, ConnectError> {
        let start = Instant::now();
        let mut delay = FIRST_RETRY_DELAY;
        loop {
            sleep(delay).await;
            let error = match self.connect().await {
                Ok(socket) => return Ok(socket),
                Err(error) => error,
            };
            let is_out_of_time = start.elapsed() >= RECONNECT_TIMEOUT;
            if !error.is_worth_retrying() || is_out_of_time || self.from_front_end.is_closed() {
                return Err(error);
            }
            delay = MAX_RETRY_DELAY.min(delay * 2);
        }
    }

    /// Returns when the front end is done or has left its table. An error is a lost connection.
    async fn relay(&mut self, socket: &mut Socket) -> Result<(), ConnectError> {
        let mut last_received = Instant::now();
        loop {
            let input = tokio::select! {
                message = self.from_front_end.recv() => RelayInput::FromFrontEnd(message),
                message = read(socket) => RelayInput::FromServer(message?),
                () = sleep_until(last_received + SILENCE_TIMEOUT) => Err(ConnectError::no_reply())?,
            };
            match input {
                RelayInput::FromFrontEnd(None) => return Ok(()),
                RelayInput::FromFrontEnd(Some(message)) => {
                    if message == ClientMessage::Ping {
                        self.unanswered_pings += 1;
                    }
                    write(socket, &message).await?;
                }
                RelayInput::FromServer(None) => last_received = Instant::now(),
                RelayInput::FromServer(Some(message)) => {
                    last_received = Instant::now();
                    self.track(&message);
                    let has_left = message == ServerMessage::Left;
                    let is_front_end_gone = self.to_front_end.send(message).is_err();
                    if has_left || is_front_end_gone {
                        return Ok(());
                    }
                }
            }
        }
    }

    /// Keeps what reconnecting will need from a message of the server's.
    fn track(&mut self, message: &ServerMessage) {
        match message {
            ServerMessage::Joined { code, token, .. } => {
                let code = code.clone();
                self.rejoin_request = Some(match token.clone() {
                    Some(token) => ClientMessage::Return { code, token },
                    None => ClientMessage::Spectate { code },
                });
            }
            ServerMessage::Pong => self.unanswered_pings = self.unanswered_pings.saturating_sub(1),
            _ => {}
        }
    }

    fn deliver(&self, message: ServerMessage) {
        // If the front end is gone, the relay finds that out and stops.
        let _ = self.to_front_end.send(message);
    }

    fn deliver_note(&self, line: Text) {
        self.deliver(ServerMessage::News(News::note(line)));
    }

    fn deliver_failure(&self, error: &ConnectError) {
        let error = Text::per_language(|lang| {
            let prefix = lang.pick("can't return to the table: ", "无法回到牌桌：");
            format!("{prefix}{}", error.reason().get(lang))
        });
        self.deliver(ServerMessage::Ended { error: Some(error) });
    }
}

async fn write(socket: &mut Socket, message: &ClientMessage) -> Result<(), ConnectError> {
    let json = serde_json::to_string(message).unwrap_or_default();
    match timeout(SILENCE_TIMEOUT, socket.send(Message::text(json))).await {
        Ok(sent) => sent.map_err(ConnectError::from_error),
        Err(_) => Err(ConnectError::no_reply()),
    }
}

/// Returns `None` for a heartbeat, and for a message that only later versions know.
async fn read(socket: &mut Socket) -> Result<Option<ServerMessage>, ConnectError> {
    match socket.next().await {
        Some(Ok(Message::Text(json))) => Ok(serde_json::from_str(&json).ok()),
        Some(Ok(_)) => Ok(None),
        Some(Err(error)) => Err(ConnectError::from_error(error)),
        None => Err(ConnectError::no_reply()),
    }
}

/// Sends a message and waits for the reply. A refusal is an error.
async fn request(
    socket: &mut Socket,
    message: &ClientMessage,
) -> Result<ServerMessage, ConnectError> {
    write(socket, message).await?;
    loop {
        match read(socket).await? {
            Some(ServerMessage::Refused(refusal)) => return Err(ConnectError::Refused(refusal)),
            Some(reply) => return Ok(reply),
            None => {}
        }
    }
}
