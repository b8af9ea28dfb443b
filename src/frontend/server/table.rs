//! One table of a server, and the clients that are connected to it. `seating` and `games` add the
//! methods that clients' requests call.

use std::sync::{Arc, Mutex, Weak};
use std::time::{Duration, Instant};

use super::context::ServerContext;
use super::refusals::{not_allowed, not_at_a_table};
use super::send_queue::{SendQueue, encode};
use super::store::{SavedSeat, SavedTable};
use crate::base::Seat;
use crate::play::room::{LiveTable, ViewerId};
use crate::protocol::{
    Chair, Chat, Lobby, LobbyStage, Occupant, Refusal, ServerMessage, ViewWithSecrets,
};

/// The longest that a table whose game is over is kept with nobody connected.
const MAX_IDLE_TIME_AFTER_GAME: Duration = Duration::from_secs(300);

pub type SharedTable = Arc<Mutex<ServedTable>>;

pub struct ServedTable {
    pub context: Arc<ServerContext>,
    /// Lets the game's thread report to this table without keeping it alive.
    pub weak_self: Weak<Mutex<ServedTable>>,
    pub saved: SavedTable,
    pub stage: LobbyStage,
    pub game: TableGame,
    pub clients: Vec<TableClient>,
    pub own_game: Option<OwnGame>,
    /// When a client was last removed, or else when the table was opened.
    pub last_departure: Instant,
    /// A closed table has been removed from the server, but whoever found it before that may
    /// still hold it.
    pub is_closed: bool,
}

pub enum TableGame {
    None,
    /// It is running, or it has ended and still shows its last view.
    Live(LiveTable),
    /// It was over before the server started. This is its last view, with all its secrets.
    Past(Box<ViewWithSecrets>),
    Failed,
}

/// What only the operator may ask of a table.
#[derive(Clone, Copy)]
pub struct OwnGame {
    /// The seed of the table's first game.
    pub seed: u64,
    pub aids: bool,
}

/// A player or spectator who is connected to a table.
pub struct TableClient {
    /// This also identifies the connection.
    pub queue: Arc<SendQueue>,
    /// Whether the client is on the server's own machine.
    pub is_local: bool,
    /// `None` for a spectator.
    pub seat: Option<Seat>,
    /// The client's id in the live game, while it is attached to one.
    pub viewer: Option<ViewerId>,
    pub name: String,
}

impl ServedTable {
    pub fn new_shared(context: Arc<ServerContext>, saved: SavedTable) -> SharedTable {
        Arc::new_cyclic(|weak_self| {
            Mutex::new(ServedTable {
                context,
                weak_self: weak_self.clone(),
                saved,
                stage: LobbyStage::Waiting,
                game: TableGame::None,
                clients: Vec::new(),
                own_game: None,
                last_departure: Instant::now(),
                is_closed: false,
            })
        })
    }

    pub fn has_client(&self, queue: &Arc<SendQueue>) -> bool {
        self.client_index(queue).is_ok()
    }

    /// The index in `clients` of the connection that has this queue.
    pub fn client_index(&self, queue: &Arc<SendQueue>) -> Result<usize, Refusal> {
        self.clients
            .iter()
            .position(|client| Arc::ptr_eq(&client.queue, queue))
            .ok_or_else(not_at_a_table)
    }

    pub fn seats(&self) -> impl Iterator<Item = (Seat, &SavedSeat)> {
        Seat::first(self.saved.seats.len()).zip(&self.saved.seats)
    }

    /// The seats that belong to people, whether or not they are connected.
    pub fn people(&self) -> Vec<Seat> {
        self.seats()
            .filter(|(_, saved_seat)| matches!(saved_seat, SavedSeat::Person { .. }))
            .map(|(seat, _)| seat)
            .collect()
    }

    pub fn spectator_names(&self) -> impl Iterator<Item = &String> {
        self.clients
            .iter()
            .filter(|client| client.seat.is_none())
            .map(|client| &client.name)
    }

    pub fn is_owner(&self, client: &TableClient) -> bool {
        client.seat.is_some() && client.seat == self.saved.owner
    }

    /// Guards what only the owner may do, and only between games.
    pub fn check_owner_between_games(&self, queue: &Arc<SendQueue>) -> Result<(), Refusal> {
        let client = &self.clients[self.client_index(queue)?];
        if !self.is_owner(client) {
            let why = text!(
                "Only the table's owner may do that.",
                "只有房主可以这样做。"
            );
            return Err(not_allowed(why));
        }
        if self.stage == LobbyStage::Playing {
            return Err(not_allowed(text!("A game is going on.", "游戏正在进行。")));
        }
        Ok(())
    }

    pub fn chat(&self, queue: &Arc<SendQueue>, text: String) -> Result<(), Refusal> {
        let client = &self.clients[self.client_index(queue)?];
        self.broadcast(&ServerMessage::Chat(Chat {
            name: client.name.clone(),
            seat: client.seat,
            text,
        }));
        Ok(())
    }

    /// A table that can't be saved plays on, but won't outlive the server.
    pub fn save(&self) {
        if let Err(why) = self.context.store.save_table(&self.saved) {
            self.context.report_table_error(&self.saved.code, &why);
        }
    }

    /// Sends every client the table's stage and who is at it.
    pub fn broadcast_lobby(&self) {
        let settings = &self.saved.settings;
        let chairs = self
            .seats()
            .map(|(seat, saved_seat)| self.chair(seat, saved_seat));
        let lobby = Lobby {
            code: self.saved.code.clone(),
            game: settings.game.clone(),
            options: settings.options.clone(),
            time_limit_ms: settings.time_limit_ms,
            pace_ms: settings.pace_ms,
            stage: self.stage,
            seats: chairs.collect(),
            owner: self.saved.owner,
            spectators: self.spectator_names().cloned().collect(),
        };
        self.broadcast(&ServerMessage::Lobby(Box::new(lobby)));
    }

    fn chair(&self, seat: Seat, saved_seat: &SavedSeat) -> Chair {
        let occupant = match saved_seat {
            SavedSeat::Nobody => Occupant::Nobody,
            SavedSeat::Bot => Occupant::Bot,
            SavedSeat::Person { .. } => Occupant::Person,
        };
        Chair {
            occupant,
            name: saved_seat.name().map(String::from),
            connected: self.clients.iter().any(|client| client.seat == Some(seat)),
        }
    }

    fn broadcast(&self, message: &ServerMessage) {
        let json = encode(message);
        for client in &self.clients {
            client.queue.send_encoded(json.clone());
        }
    }

    /// Stops a table that everybody has left, or that nobody has come back to, and returns its
    /// code.
    pub fn close_if_idle(&mut self) -> Option<String> {
        let is_idle =
            self.clients.is_empty() && self.last_departure.elapsed() >= self.max_idle_time();
        if self.is_closed || !is_idle {
            return None;
        }
        self.is_closed = true;
        self.game = TableGame::None;
        Some(self.saved.code.clone())
    }

    fn max_idle_time(&self) -> Duration {
        let idle_time = self.context.settings.idle_time;
        if self.saved.owner.is_none() {
            // Every person has given up their seat, so nobody can come back.
            Duration::ZERO
        } else if self.stage == LobbyStage::Over {
            idle_time.min(MAX_IDLE_TIME_AFTER_GAME)
        } else {
            idle_time
        }
    }
}
