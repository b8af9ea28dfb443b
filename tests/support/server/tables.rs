//! Shortcuts for setting up tables at a test's server.

use serde_json::{Value, json};

use super::{Player, Server};

/// The fields of a `create` message for two players who have no skills.
pub fn duel() -> Value {
    json!({"options": {"players": 2, "generals": ["soldier"]}})
}

impl Server {
    /// A table with this many people, before its game. `create` has the fields for the message
    /// that makes it. Its bots are `random`.
    pub fn table(&self, people: usize, mut create: Value) -> Vec<Player> {
        create["type"] = json!("create");
        create["game"] = json!("sanguosha");
        create["options"]["bots"] = json!(["random"]);
        let owner = Player::at_table(self, "P1", create);
        let join = json!({"type": "join", "code": owner.code});
        let mut players = vec![owner];
        for number in 2..=people {
            players.push(Player::at_table(self, &format!("P{number}"), join.clone()));
        }
        players
    }

    /// Like [`Server::table`], but fills the other seats with bots and starts the game.
    pub fn game(&self, people: usize, create: Value) -> Vec<Player> {
        let mut players = self.table(people, create);
        players[0].send(json!({"type": "fill_bots"}));
        players[0].send(json!({"type": "start"}));
        players
    }

    pub fn spectator(&self, code: &str) -> Player {
        Player::at_table(self, "Onlooker", json!({"type": "spectate", "code": code}))
    }
}
