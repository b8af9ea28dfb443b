//! Who is at a table: its seats, its owner and its spectators.

use std::sync::{Arc, Mutex, Weak};
use std::time::{Duration, Instant};

use super::Server;
use super::games::TableGame;
use super::link::{Link, encode};
use super::secret::{Fingerprint, new_token};
use super::store::{SavedTable, Sitter};
use crate::base::{Seat, Text};
use crate::play::room::ViewerId;
use crate::protocol::{
    Chair, Chat, Lobby, LobbyStage, News, Occupant, Refusal, RefusalCode, ServerMessage,
};

/// The longest that a table whose game is over is kept with nobody connected.
const FINISHED_TIME: Duration = Duration::from_secs(300);

pub type SharedTable = Arc<Mutex<ServedTable>>;

pub struct ServedTable {
    pub server: Arc<Server>,
    pub itself: Weak<Mutex<ServedTable>>,
    pub saved: SavedTable,
    pub stage: LobbyStage,
    pub game: TableGame,
    pub guests: Vec<Guest>,
    pub own: Option<OwnGame>,
    last_visit: Instant,
    is_closed: bool,
}

/// What only the operator may ask of a table.
#[derive(Clone, Copy)]
pub struct OwnGame {
    /// For its first game.
    pub seed: u64,
    pub aids: bool,
}

/// Somebody who is connected.
pub struct Guest {
    pub link: Arc<Link>,
    /// Connected from the server's own machine.
    pub is_local: bool,
    pub seat: Option<Seat>,
    pub viewer: Option<ViewerId>,
    name: String,
}

impl Guest {
    pub fn new(link: Arc<Link>, is_local: bool) -> Guest {
        Guest {
            link,
            is_local,
            seat: None,
            viewer: None,
            name: String::new(),
        }
    }
}

pub fn not_allowed(why: Text) -> Refusal {
    Refusal::new(RefusalCode::NotAllowed, why)
}

pub fn not_at_a_table() -> Refusal {
    not_allowed(text!("You are not at a table.", "你不在任何牌桌上。"))
}

pub fn no_such_table() -> Refusal {
    Refusal::new(
        RefusalCode::NotFound,
        text!("No table has that code.", "没有这个桌号的牌桌。"),
    )
}

impl ServedTable {
    pub fn open(server: Arc<Server>, saved: SavedTable) -> SharedTable {
        let (stage, game, guests, last_visit) = (
            LobbyStage::Waiting,
            TableGame::None,
            Vec::new(),
            Instant::now(),
        );
        Arc::new_cyclic(|itself| {
            ServedTable {
                server,
                itself: itself.clone(),
                saved,
                stage,
                game,
                guests,
                own: None,
                last_visit,
                is_closed: false,
            }
            .into()
        })
    }

    /// It may have been cleared away since it was found.
    pub fn check_open(&self) -> Result<(), Refusal> {
        if self.is_closed {
            Err(no_such_table())
        } else {
            Ok(())
        }
    }

    pub fn has(&self, link: &Arc<Link>) -> bool {
        self.position(link).is_ok()
    }

    pub fn position(&self, link: &Arc<Link>) -> Result<usize, Refusal> {
        self.guests
            .iter()
            .position(|guest| Arc::ptr_eq(&guest.link, link))
            .ok_or_else(not_at_a_table)
    }

    fn seats(&self) -> impl Iterator<Item = (Seat, &Sitter)> + Clone {
        Seat::first(self.saved.sitters.len()).zip(&self.saved.sitters)
    }

    pub fn people(&self) -> Vec<Seat> {
        self.seats()
            .filter(|(_, sitter)| matches!(sitter, Sitter::Person { .. }))
            .map(|(seat, _)| seat)
            .collect()
    }

    /// Between games a bot gives up its seat to a person.
    pub fn seat(
        &mut self,
        guest: Guest,
        name: Option<String>,
        wanted: Option<Seat>,
    ) -> Result<(), Refusal> {
        let full = |why| Refusal {
            help: vec![text!("You can watch instead.", "你可以旁观。")],
            ..Refusal::new(RefusalCode::Full, why)
        };
        if self.stage == LobbyStage::Playing {
            return Err(full(text!("The game has begun.", "游戏已经开始。")));
        }
        let seats = self
            .seats()
            .filter(|(seat, _)| wanted.is_none_or(|wanted| wanted == *seat));
        let free = seats.filter(|(_, sitter)| !matches!(sitter, Sitter::Person { .. }));
        let best = free.min_by_key(|(_, sitter)| matches!(sitter, Sitter::Bot));
        let (seat, _) =
            best.ok_or_else(|| full(text!("No such seat is free.", "没有这样的空座位。")))?;
        let name = self.unused_name(name.unwrap_or(format!("Player {}", seat.0 + 1)));
        let token = new_token()?;
        self.saved.sitters[seat.index()] = Sitter::Person {
            name: name.clone(),
            token_hash: Fingerprint::of(&token),
        };
        self.saved.owner.get_or_insert(seat);
        self.save();
        self.admit(
            Guest {
                seat: Some(seat),
                name,
                ..guest
            },
            Some(token),
        );
        Ok(())
    }

    /// The newer connection gets the seat, since the older may be dead without anybody knowing yet.
    pub fn take_back(&mut self, guest: Guest, token: &str) -> Result<(), Refusal> {
        let given = Fingerprint::of(token);
        let own = self.seats().find_map(|(seat, sitter)| match sitter {
            Sitter::Person { name, token_hash } if token_hash.matches(&given) => {
                Some((seat, name.clone()))
            }
            _ => None,
        });
        let unknown = || {
            Refusal::new(
                RefusalCode::Token,
                text!("That token has no seat here.", "这个凭证没有对应的座位。"),
            )
        };
        let (seat, name) = own.ok_or_else(unknown)?;
        if let Some(older) = self
            .guests
            .iter()
            .position(|other| other.seat == Some(seat))
        {
            let link = self.remove(older).link;
            let moved = text!(
                "You have returned to your seat from elsewhere.",
                "你已从别处回到座位。"
            );
            link.send(&ServerMessage::News(News::note(moved)));
            link.send(&ServerMessage::Left);
        }
        self.admit(
            Guest {
                seat: Some(seat),
                name,
                ..guest
            },
            Some(token.into()),
        );
        Ok(())
    }

    pub fn admit_spectator(&mut self, guest: Guest, name: Option<String>) -> Result<(), Refusal> {
        if self.spectators().count() >= self.server.settings.max_spectators {
            let why = text!(
                "This table has too many spectators.",
                "这张牌桌的旁观人数已满。"
            );
            return Err(Refusal::new(RefusalCode::Limit, why));
        }
        let name = self.unused_name(name.unwrap_or("Guest".into()));
        self.admit(Guest { name, ..guest }, None);
        Ok(())
    }

    fn spectators(&self) -> impl Iterator<Item = &String> {
        self.guests
            .iter()
            .filter(|guest| guest.seat.is_none())
            .map(|guest| &guest.name)
    }

    /// So that nobody can chat as somebody else.
    fn unused_name(&self, name: String) -> String {
        let is_seated = |wanted: &String| {
            self.saved
                .sitters
                .iter()
                .any(|sitter| matches!(sitter, Sitter::Person { name, .. } if name == wanted))
        };
        let is_unused =
            |wanted: &String| !is_seated(wanted) && self.spectators().all(|name| name != wanted);
        let numbered = (2..).map(|number| format!("{name} ({number})"));
        std::iter::once(name.clone())
            .chain(numbered)
            .find(is_unused)
            .unwrap_or_default()
    }

    fn admit(&mut self, guest: Guest, token: Option<String>) {
        guest.link.send(&ServerMessage::Joined {
            code: self.saved.code.clone(),
            seat: guest.seat,
            token,
        });
        self.guests.push(guest);
        self.tell_lobby();
        self.attach(self.guests.len() - 1);
    }

    fn remove(&mut self, index: usize) -> Guest {
        self.detach(index);
        self.last_visit = Instant::now();
        self.guests.remove(index)
    }

    /// A seat stays its person's.
    pub fn disconnect(&mut self, link: &Arc<Link>) {
        if let Ok(index) = self.position(link) {
            self.remove(index);
            self.tell_lobby();
        }
    }

    /// Gives up the seat for good: in a game to a bot. If it was the owner's, the next person owns the table.
    pub fn leave(&mut self, link: &Arc<Link>) -> Result<(), Refusal> {
        let guest = self.remove(self.position(link)?);
        if let Some(seat) = guest.seat {
            self.saved.sitters[seat.index()] = if self.stage == LobbyStage::Waiting {
                Sitter::Nobody
            } else {
                Sitter::Bot
            };
            if self.saved.owner == Some(seat) {
                let present = self.guests.iter().filter_map(|guest| guest.seat).min();
                self.saved.owner = present.or(self.people().first().copied());
            }
            self.save();
            self.tell_game_of_people();
        }
        link.send(&ServerMessage::Left);
        self.tell_lobby();
        Ok(())
    }

    /// For what only the owner may do, and only between games.
    pub fn check_owner(&self, link: &Arc<Link>) -> Result<(), Refusal> {
        if !self.is_owner(&self.guests[self.position(link)?]) {
            return Err(not_allowed(text!(
                "Only the table's owner may do that.",
                "只有房主可以这样做。"
            )));
        }
        if self.stage == LobbyStage::Playing {
            Err(not_allowed(text!("A game is going on.", "游戏正在进行。")))
        } else {
            Ok(())
        }
    }

    pub fn is_owner(&self, guest: &Guest) -> bool {
        guest.seat.is_some() && guest.seat == self.saved.owner
    }

    pub fn fill_with_bots(&mut self, link: &Arc<Link>) -> Result<(), Refusal> {
        self.check_owner(link)?;
        let free = self
            .saved
            .sitters
            .iter_mut()
            .filter(|sitter| matches!(sitter, Sitter::Nobody));
        free.for_each(|sitter| *sitter = Sitter::Bot);
        self.save();
        self.tell_lobby();
        Ok(())
    }

    pub fn chat(&mut self, link: &Arc<Link>, text: String) -> Result<(), Refusal> {
        let guest = &self.guests[self.position(link)?];
        self.tell_all(&ServerMessage::Chat(Chat {
            name: guest.name.clone(),
            seat: guest.seat,
            text,
        }));
        Ok(())
    }

    /// A table that can't be saved plays on, but won't outlive the server.
    pub fn save(&self) {
        if let Err(why) = self.server.store.save(&self.saved) {
            self.server.report_table(&self.saved.code, &why);
        }
    }

    pub fn tell_lobby(&self) {
        let chair = |(seat, sitter): (Seat, &Sitter)| {
            let (occupant, name) = match sitter {
                Sitter::Nobody => (Occupant::Nobody, None),
                Sitter::Bot => (Occupant::Bot, None),
                Sitter::Person { name, .. } => (Occupant::Person, Some(name.clone())),
            };
            Chair {
                occupant,
                name,
                connected: self.guests.iter().any(|guest| guest.seat == Some(seat)),
            }
        };
        let SavedTable {
            code, plan, owner, ..
        } = &self.saved;
        self.tell_all(&ServerMessage::Lobby(Box::new(Lobby {
            code: code.clone(),
            game: plan.game.clone(),
            options: plan.options.clone(),
            time_limit_ms: plan.time_limit_ms,
            pace_ms: plan.pace_ms,
            stage: self.stage,
            seats: self.seats().map(chair).collect(),
            owner: *owner,
            spectators: self.spectators().cloned().collect(),
        })));
    }

    fn tell_all(&self, message: &ServerMessage) {
        let json = encode(message);
        self.guests
            .iter()
            .for_each(|guest| guest.link.send_encoded(json.clone()));
    }

    /// Stops a table that everybody has left, or that nobody has come back to, and returns its code.
    pub fn close_if_idle(&mut self) -> Option<String> {
        let idle_time = self.server.settings.idle_time;
        let patience = match self.stage {
            _ if self.saved.owner.is_none() => Duration::ZERO,
            LobbyStage::Over => idle_time.min(FINISHED_TIME),
            _ => idle_time,
        };
        if self.is_closed || !self.guests.is_empty() || self.last_visit.elapsed() < patience {
            return None;
        }
        (self.is_closed, self.game) = (true, TableGame::None);
        Some(self.saved.code.clone())
    }
}
