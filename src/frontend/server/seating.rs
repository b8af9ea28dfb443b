//! Who is at a table: taking a seat, returning to it, watching, and leaving.

use std::sync::Arc;
use std::time::Instant;

use super::refusals::not_allowed;
use super::secret::{Fingerprint, new_token};
use super::send_queue::SendQueue;
use super::store::SavedSeat;
use super::table::{ServedTable, TableClient};
use crate::base::{Seat, Text};
use crate::protocol::{LobbyStage, News, Refusal, RefusalCode, ServerMessage};

/// A client that asks to come to a table.
pub struct ArrivingClient {
    pub queue: Arc<SendQueue>,
    /// Whether the client is on the server's own machine.
    pub is_local: bool,
    /// The name that it gave in its hello, if any.
    pub name: Option<String>,
}

impl ArrivingClient {
    fn admitted_as(&self, name: String, seat: Option<Seat>) -> TableClient {
        TableClient {
            queue: self.queue.clone(),
            is_local: self.is_local,
            seat,
            viewer: None,
            name,
        }
    }
}

fn table_full(why: Text) -> Refusal {
    Refusal {
        help: vec![text!("You can watch instead.", "你可以旁观。")],
        ..Refusal::new(RefusalCode::Full, why)
    }
}

impl ServedTable {
    /// Gives a client the seat that it wants, or else any, with a token for returning to it.
    pub fn take_seat(
        &mut self,
        client: &ArrivingClient,
        wanted: Option<Seat>,
    ) -> Result<(), Refusal> {
        if self.stage == LobbyStage::Playing {
            return Err(table_full(text!("The game has begun.", "游戏已经开始。")));
        }
        let Some(seat) = self.available_seat(wanted) else {
            let why = text!("No such seat is free.", "没有这样的空座位。");
            return Err(table_full(why));
        };
        let default_name = format!("Player {}", seat.0 + 1);
        let name = self.unique_name(client.name.as_ref().unwrap_or(&default_name));
        let token = new_token()?;
        self.saved.seats[seat.index()] = SavedSeat::Person {
            name: name.clone(),
            token_hash: Fingerprint::of(&token),
        };
        if self.saved.owner.is_none() {
            self.saved.owner = Some(seat);
        }
        self.save();
        self.add_client(client.admitted_as(name, Some(seat)), Some(token));
        Ok(())
    }

    /// Moves a player to a seat that is free or a bot's. It is only done before the first game,
    /// after which a seat has secrets and results.
    pub fn change_seat(&mut self, queue: &Arc<SendQueue>, wanted: Seat) -> Result<(), Refusal> {
        let index = self.client_index(queue)?;
        let Some(old_seat) = self.clients[index].seat else {
            return Err(not_allowed(text!("You have no seat.", "你没有座位。")));
        };
        if self.stage != LobbyStage::Waiting {
            return Err(not_allowed(text!("The game has begun.", "游戏已经开始。")));
        }
        if wanted != old_seat && self.available_seat(Some(wanted)).is_none() {
            let why = text!("No such seat is free.", "没有这样的空座位。");
            return Err(Refusal::new(RefusalCode::Full, why));
        }
        self.saved.seats.swap(old_seat.index(), wanted.index());
        if self.saved.owner == Some(old_seat) {
            self.saved.owner = Some(wanted);
        }
        self.clients[index].seat = Some(wanted);
        self.save();
        queue.send(&ServerMessage::Seated { seat: wanted });
        self.broadcast_lobby();
        Ok(())
    }

    /// The first free seat or, if there is none, the first bot's: between games a bot gives up
    /// its seat to a person.
    fn available_seat(&self, wanted: Option<Seat>) -> Option<Seat> {
        let mut first_bot = None;
        for (seat, saved_seat) in self.seats() {
            if wanted.is_some_and(|wanted| wanted != seat) {
                continue;
            }
            match saved_seat {
                SavedSeat::Nobody => return Some(seat),
                SavedSeat::Bot if first_bot.is_none() => first_bot = Some(seat),
                SavedSeat::Bot | SavedSeat::Person { .. } => {}
            }
        }
        first_bot
    }

    /// The newer connection gets the seat, since the older may be dead without anybody knowing.
    pub fn return_to_seat(&mut self, client: &ArrivingClient, token: &str) -> Result<(), Refusal> {
        let Some((seat, name)) = self.seat_and_name_of(token) else {
            let why = text!("That token has no seat here.", "这个凭证没有对应的座位。");
            return Err(Refusal::new(RefusalCode::Token, why));
        };
        if let Some(index) = self
            .clients
            .iter()
            .position(|other| other.seat == Some(seat))
        {
            let older = self.remove_client(index);
            let note = text!(
                "You have returned to your seat from elsewhere.",
                "你已从别处回到座位。"
            );
            older.queue.send(&ServerMessage::News(News::note(note)));
            older.queue.send(&ServerMessage::Left);
        }
        self.add_client(client.admitted_as(name, Some(seat)), Some(token.into()));
        Ok(())
    }

    fn seat_and_name_of(&self, token: &str) -> Option<(Seat, String)> {
        let given = Fingerprint::of(token);
        for (seat, saved_seat) in self.seats() {
            if let SavedSeat::Person { name, token_hash } = saved_seat
                && token_hash.matches(&given)
            {
                return Some((seat, name.clone()));
            }
        }
        None
    }

    pub fn add_spectator(&mut self, client: &ArrivingClient) -> Result<(), Refusal> {
        if self.spectator_names().count() >= self.context.settings.max_spectators {
            let why = text!(
                "This table has too many spectators.",
                "这张牌桌的旁观人数已满。"
            );
            return Err(Refusal::new(RefusalCode::Limit, why));
        }
        let name = self.unique_name(client.name.as_deref().unwrap_or("Guest"));
        self.add_client(client.admitted_as(name, None), None);
        Ok(())
    }

    /// Adds a number to a name that is taken, so that nobody can chat as somebody else.
    fn unique_name(&self, wanted: &str) -> String {
        let mut name = wanted.to_string();
        let mut number = 1;
        while self.is_name_taken(&name) {
            number += 1;
            name = format!("{wanted} ({number})");
        }
        name
    }

    fn is_name_taken(&self, name: &str) -> bool {
        self.saved
            .seats
            .iter()
            .any(|seat| seat.name() == Some(name))
            || self.spectator_names().any(|taken| taken == name)
    }

    fn add_client(&mut self, client: TableClient, token: Option<String>) {
        client.queue.send(&ServerMessage::Joined {
            code: self.saved.code.clone(),
            seat: client.seat,
            token,
        });
        self.clients.push(client);
        self.broadcast_lobby();
        self.attach_client(self.clients.len() - 1);
    }

    fn remove_client(&mut self, index: usize) -> TableClient {
        self.detach_client(index);
        self.last_departure = Instant::now();
        self.clients.remove(index)
    }

    /// Removes a client whose connection has ended. Its seat is kept for it.
    pub fn disconnect(&mut self, queue: &Arc<SendQueue>) {
        if let Ok(index) = self.client_index(queue) {
            self.remove_client(index);
            self.broadcast_lobby();
        }
    }

    /// Removes a client, which gives up its seat for good.
    pub fn leave(&mut self, queue: &Arc<SendQueue>) -> Result<(), Refusal> {
        let index = self.client_index(queue)?;
        let client = self.remove_client(index);
        if let Some(seat) = client.seat {
            self.vacate(seat);
        }
        queue.send(&ServerMessage::Left);
        self.broadcast_lobby();
        Ok(())
    }

    /// Once a game has begun a bot takes the seat. If it was the owner's, the table passes to the
    /// first person who is connected, or else to the first who has a seat.
    fn vacate(&mut self, seat: Seat) {
        self.saved.seats[seat.index()] = if self.stage == LobbyStage::Waiting {
            SavedSeat::Nobody
        } else {
            SavedSeat::Bot
        };
        if self.saved.owner == Some(seat) {
            let first_connected = self.clients.iter().filter_map(|client| client.seat).min();
            let first_person = self.people().first().copied();
            self.saved.owner = first_connected.or(first_person);
        }
        self.save();
        self.update_people_in_game();
    }

    pub fn fill_with_bots(&mut self, queue: &Arc<SendQueue>) -> Result<(), Refusal> {
        self.check_owner_between_games(queue)?;
        for seat in &mut self.saved.seats {
            if seat.is_free() {
                *seat = SavedSeat::Bot;
            }
        }
        self.save();
        self.broadcast_lobby();
        Ok(())
    }
}
