//! What a client may ask for once it has said hello.

use std::sync::{Arc, MutexGuard};

use super::limits::{TokenBucket, check_times, checked_chat};
use super::mutex::lock;
use super::refusals::{no_such_table, not_allowed, not_at_a_table};
use super::replays::FrameRange;
use super::seating::ArrivingClient;
use super::send_queue::SendQueue;
use super::state::Server;
use super::store::TableSettings;
use super::table::{ServedTable, SharedTable};
use crate::base::Seat;
use crate::protocol::{ClientMessage, Refusal, RefusalCode, ServerMessage};

const CHAT_LINES_PER_SECOND: u32 = 1;
/// How many lines of chat may be sent at once after a pause.
const CHAT_BURST: u32 = 8;

/// Carries out the requests of one connection. Dropping it disconnects the client from its table,
/// which keeps its seat for it.
pub struct RequestHandler {
    server: Arc<Server>,
    client: ArrivingClient,
    /// The table that the client last went to. Only the table knows whether it is still there,
    /// because a newer connection can take its seat.
    table: Option<SharedTable>,
    chat_limit: TokenBucket,
}

impl RequestHandler {
    pub fn new(server: Arc<Server>, client: ArrivingClient) -> RequestHandler {
        RequestHandler {
            server,
            client,
            table: None,
            chat_limit: TokenBucket::new(CHAT_LINES_PER_SECOND, CHAT_BURST),
        }
    }

    pub async fn handle(&mut self, message: ClientMessage) -> Result<(), Refusal> {
        self.forget_table_if_removed();
        match message {
            ClientMessage::Hello { .. } => {
                let why = text!("You have said hello.", "已经发送过 hello。");
                Err(not_allowed(why))
            }
            ClientMessage::Catalogue { game } => {
                let json = self.server.context.offered_games().catalogue(&game)?;
                self.queue().send_encoded(json);
                Ok(())
            }
            ClientMessage::Create {
                game,
                options,
                time_limit_ms,
                pace_ms,
            } => {
                let defaults = self.server.settings();
                self.create_table(TableSettings {
                    game,
                    options,
                    time_limit_ms: time_limit_ms.unwrap_or(defaults.time_limit_ms),
                    pace_ms: pace_ms.unwrap_or(defaults.pace_ms),
                })
            }
            ClientMessage::Join { code, seat } => self.join(&code, SeatRequest::Player(seat)),
            ClientMessage::Return { code, token } => {
                self.join(&code, SeatRequest::TokenHolder(token))
            }
            ClientMessage::Spectate { code } => self.join(&code, SeatRequest::Spectator),
            ClientMessage::Sit { seat } => self.lock_table()?.change_seat(self.queue(), seat),
            ClientMessage::FillBots => self.lock_table()?.fill_with_bots(self.queue()),
            ClientMessage::Start => self.lock_table()?.request_start(self.queue()),
            ClientMessage::Chat { text } => self.chat(&text),
            ClientMessage::Leave => self.leave(),
            ClientMessage::Replay {
                code,
                viewpoint,
                from,
                count,
            } => {
                let range = FrameRange {
                    viewpoint,
                    from,
                    count,
                };
                self.replay(code, range).await
            }
            ClientMessage::Ping if self.table.is_none() => {
                self.queue().send(&ServerMessage::Pong);
                Ok(())
            }
            message => self.lock_table()?.forward_to_game(self.queue(), message),
        }
    }

    fn queue(&self) -> &Arc<SendQueue> {
        &self.client.queue
    }

    fn lock_table(&self) -> Result<MutexGuard<'_, ServedTable>, Refusal> {
        let table = self.table.as_ref().ok_or_else(not_at_a_table)?;
        Ok(lock(table))
    }

    fn forget_table_if_removed(&mut self) {
        let Some(table) = &self.table else {
            return;
        };
        let is_still_there = lock(table).has_client(self.queue());
        if !is_still_there {
            self.table = None;
        }
    }

    fn check_not_at_a_table(&self) -> Result<(), Refusal> {
        if self.table.is_some() {
            let why = text!("Leave your table first.", "请先离开当前的牌桌。");
            return Err(not_allowed(why));
        }
        Ok(())
    }

    fn create_table(&mut self, settings: TableSettings) -> Result<(), Refusal> {
        self.check_not_at_a_table()?;
        check_times(&settings)?;
        let table = self.server.tables.add_empty(settings)?;
        self.enter(&table, SeatRequest::Player(None))
    }

    fn join(&mut self, code: &str, request: SeatRequest) -> Result<(), Refusal> {
        self.check_not_at_a_table()?;
        let table = self.server.tables.find(code)?;
        self.enter(&table, request)
    }

    fn enter(&mut self, shared_table: &SharedTable, request: SeatRequest) -> Result<(), Refusal> {
        let mut table = lock(shared_table);
        // It may have been closed since it was found.
        if table.is_closed {
            return Err(no_such_table());
        }
        match request {
            SeatRequest::Player(wanted) => table.take_seat(&self.client, wanted)?,
            SeatRequest::TokenHolder(token) => table.return_to_seat(&self.client, &token)?,
            SeatRequest::Spectator => table.add_spectator(&self.client)?,
        }
        self.table = Some(shared_table.clone());
        Ok(())
    }

    fn chat(&mut self, text: &str) -> Result<(), Refusal> {
        let line = checked_chat(text)?;
        let is_allowed = self.chat_limit.try_take(1);
        if !is_allowed {
            let why = text!("You are chatting too fast.", "发言过于频繁。");
            return Err(Refusal::new(RefusalCode::Limit, why));
        }
        self.lock_table()?.chat(self.queue(), line)
    }

    fn leave(&mut self) -> Result<(), Refusal> {
        self.lock_table()?.leave(self.queue())?;
        if let Some(table) = self.table.take() {
            self.server.tables.remove_if_idle(&table);
        }
        Ok(())
    }

    /// Sends frames of the last finished game of the table with this code, or else of the
    /// client's own table.
    async fn replay(&self, code: Option<String>, range: FrameRange) -> Result<(), Refusal> {
        let table = match code {
            Some(code) => self.server.tables.find(&code)?,
            None => self.table.clone().ok_or_else(not_at_a_table)?,
        };
        let record_path = lock(&table).finished_record_path()?;
        match self.server.replays.frames(record_path, range).await {
            Ok(json) => {
                self.queue().send_encoded(json);
                Ok(())
            }
            Err(cause) => {
                let code = lock(&table).saved.code.clone();
                self.server.context.report_table_error(&code, &cause);
                let why = text!("The record can't be read.", "无法读取对局记录。");
                Err(Refusal::new(RefusalCode::NotFound, why))
            }
        }
    }
}

/// How a client asks to be let in to a table.
enum SeatRequest {
    /// A new player, who may want a particular seat.
    Player(Option<Seat>),
    /// A player who returns with a seat's token.
    TokenHolder(String),
    Spectator,
}

impl Drop for RequestHandler {
    fn drop(&mut self) {
        if let Some(table) = &self.table {
            lock(table).disconnect(self.queue());
        }
    }
}
