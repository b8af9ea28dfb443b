//! What a client may ask for once it has said hello.

use std::path::PathBuf;
use std::sync::Arc;

use super::guards::{TokenBucket, checked_chat};
use super::link::{Link, encode};
use super::store::TableSettings;
use super::table::{Guest, ServedTable, SharedTable, not_allowed, not_at_a_table};
use super::{Server, lock};
use crate::base::Text;
use crate::play::record::{Record, Replay};
use crate::protocol::{ClientMessage, Refusal, RefusalCode, ServerMessage, Viewpoint};

const MAX_TIME_LIMIT_MS: u64 = 86_400_000;
const MAX_PACE_MS: u64 = 10_000;
const CHAT_BURST: u32 = 8;

/// A replay is large, so the server holds one at a time.
pub type LastReplay = Arc<tokio::sync::Mutex<Option<(PathBuf, Replay)>>>;

/// Dropping it leaves its seat for it to return to.
pub struct Visitor {
    server: Arc<Server>,
    link: Arc<Link>,
    name: Option<String>,
    is_local: bool,
    /// Where it last went. The table knows whether it is still there.
    table: Option<SharedTable>,
    chat: TokenBucket,
}

impl Visitor {
    pub fn new(
        server: Arc<Server>,
        link: Arc<Link>,
        name: Option<String>,
        is_local: bool,
    ) -> Visitor {
        Visitor {
            server,
            link,
            name,
            is_local,
            table: None,
            chat: TokenBucket::new(1, CHAT_BURST),
        }
    }

    pub async fn obey(&mut self, message: ClientMessage) -> Result<(), Refusal> {
        self.table.take_if(|table| !lock(table).has(&self.link));
        let (server, name) = (self.server.clone(), self.name.clone());
        match message {
            ClientMessage::Hello { .. } => Err(not_allowed(text!(
                "You have said hello.",
                "已经发送过 hello。"
            ))),
            ClientMessage::Catalogue { game } => server
                .menu()
                .catalogue(&game)
                .map(|json| self.link.send_encoded(json)),
            ClientMessage::Create {
                game,
                options,
                time_limit_ms,
                pace_ms,
            } => {
                let time_limit_ms = time_limit_ms.unwrap_or(server.settings.time_limit_ms);
                let plan = TableSettings {
                    game,
                    options,
                    time_limit_ms,
                    pace_ms: pace_ms.unwrap_or(server.settings.pace_ms),
                };
                self.enter(
                    || server.open_table(checked(plan)?),
                    |table, guest| table.seat(guest, name, None),
                )
            }
            ClientMessage::Join { code, seat } => self.enter(
                || server.tables.find(&code),
                |table, guest| table.seat(guest, name, seat),
            ),
            ClientMessage::Return { code, token } => self.enter(
                || server.tables.find(&code),
                |table, guest| table.take_back(guest, &token),
            ),
            ClientMessage::Spectate { code } => self.enter(
                || server.tables.find(&code),
                |table, guest| table.admit_spectator(guest, name),
            ),
            ClientMessage::FillBots => self.at_table(ServedTable::fill_with_bots),
            ClientMessage::Start => self.at_table(ServedTable::start),
            ClientMessage::Chat { text } => {
                let line = checked_chat(&text)?;
                if !self.chat.spend(1) {
                    return Err(Refusal::new(
                        RefusalCode::Limit,
                        text!("You are chatting too fast.", "发言过于频繁。"),
                    ));
                }
                self.at_table(|table, link| table.chat(link, line))
            }
            ClientMessage::Leave => {
                self.at_table(ServedTable::leave)?;
                self.table
                    .take()
                    .iter()
                    .for_each(|table| server.clear_if_idle(table));
                Ok(())
            }
            ClientMessage::Replay {
                code,
                viewpoint,
                from,
                count,
            } => self.replay(code, viewpoint, from, count).await,
            ClientMessage::Ping if self.table.is_none() => {
                self.link.send(&ServerMessage::Pong);
                Ok(())
            }
            message => self.at_table(|table, link| table.deliver(link, message)),
        }
    }

    fn enter(
        &mut self,
        find: impl FnOnce() -> Result<SharedTable, Refusal>,
        admit: impl FnOnce(&mut ServedTable, Guest) -> Result<(), Refusal>,
    ) -> Result<(), Refusal> {
        if self.table.is_some() {
            return Err(not_allowed(text!(
                "Leave your table first.",
                "请先离开当前的牌桌。"
            )));
        }
        let shared = find()?;
        let mut table = lock(&shared);
        table.check_open()?;
        admit(&mut table, Guest::new(self.link.clone(), self.is_local))?;
        self.table = Some(shared.clone());
        Ok(())
    }

    fn at_table(
        &self,
        act: impl FnOnce(&mut ServedTable, &Arc<Link>) -> Result<(), Refusal>,
    ) -> Result<(), Refusal> {
        act(
            &mut lock(self.table.as_ref().ok_or_else(not_at_a_table)?),
            &self.link,
        )
    }

    async fn replay(
        &self,
        code: Option<String>,
        viewpoint: Viewpoint,
        from: usize,
        count: Option<usize>,
    ) -> Result<(), Refusal> {
        let table = match code {
            Some(code) => self.server.tables.find(&code)?,
            None => self.table.clone().ok_or_else(not_at_a_table)?,
        };
        let (code, path) = {
            let table = lock(&table);
            (table.saved.code.clone(), table.finished_record()?)
        };
        let mut last = self.server.replays.clone().lock_owned().await;
        let read = move || -> Result<_, Text> {
            let replay = match last.take().filter(|(known, _)| *known == path) {
                Some((_, replay)) => replay,
                None => Replay::new(&Record::read(&path)?)?,
            };
            let frames = replay.frames(viewpoint, from, count);
            *last = Some((path, replay));
            Ok(encode(&ServerMessage::Frames(Box::new(frames))))
        };
        let outcome = tokio::task::spawn_blocking(read)
            .await
            .unwrap_or_else(|panic| Err(Text::same(panic.to_string())));
        outcome
            .map(|json| self.link.send_encoded(json))
            .map_err(|why| {
                self.server.report_table(&code, &why);
                Refusal::new(
                    RefusalCode::NotFound,
                    text!("The record can't be read.", "无法读取对局记录。"),
                )
            })
    }
}

fn checked(plan: TableSettings) -> Result<TableSettings, Refusal> {
    if plan.time_limit_ms > MAX_TIME_LIMIT_MS || plan.pace_ms > MAX_PACE_MS {
        let rule = text!(
            "The time limit is at most a day, and the pause at most {MAX_PACE_MS} ms.",
            "时限最多一天，停顿最多 {MAX_PACE_MS} 毫秒。"
        );
        return Err(Refusal::new(RefusalCode::Invalid, rule));
    }
    Ok(plan)
}

impl Drop for Visitor {
    fn drop(&mut self) {
        self.table
            .iter()
            .for_each(|table| lock(table).disconnect(&self.link));
    }
}
