//! A running `sgs serve`, and clients that keep every byte that it sends them.

mod player;
mod relay;
mod secrets;

use std::fs::File;
use std::io::{BufRead, BufReader};
use std::path::PathBuf;
use std::process::{Child, Command, Stdio};
use std::time::{Duration, Instant};

use serde_json::{Value, json};
use tempfile::TempDir;

pub use player::{Player, play};
pub use relay::Relay;
pub use secrets::assert_kept;

/// Only turns a hang into a failure.
pub const GIVE_UP: Duration = Duration::from_secs(240);

pub struct Server {
    pub data: TempDir,
    /// Host and port.
    pub address: String,
    child: Child,
    flags: Vec<String>,
}

pub fn sgs(data: &TempDir) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_sgs"));
    command
        .current_dir(data)
        .env("SGS_DATA_DIR", data.path())
        .env_remove("SGS_PASSWORD")
        .args(["--lang", "en"]);
    command
}

fn serve(data: &TempDir, flags: &[String]) -> Option<(Child, String)> {
    let console = File::options()
        .create(true)
        .append(true)
        .open(data.path().join("console"))
        .unwrap();
    let mut command = sgs(data);
    command
        .args(["serve", "--port", "0", "--pace", "0", "--time-limit", "0"])
        .args(flags);
    let mut child = command
        .stdout(Stdio::piped())
        .stderr(console)
        .spawn()
        .unwrap();
    let mut line = String::new();
    BufReader::new(child.stdout.take().unwrap())
        .read_line(&mut line)
        .unwrap();
    if line.is_empty() {
        child.wait().unwrap();
    }
    Some((child, line.trim().strip_prefix("http://")?.into()))
}

impl Server {
    pub fn start(flags: &[&str]) -> Server {
        let (data, flags) = (
            TempDir::new().unwrap(),
            flags
                .iter()
                .map(|flag| flag.to_string())
                .collect::<Vec<_>>(),
        );
        let started = serve(&data, &flags);
        let (child, address) = started.unwrap_or_else(|| {
            panic!("{:?}", std::fs::read_to_string(data.path().join("console")))
        });
        assert!(address.starts_with("127.0.0.1:"), "{address}");
        Server {
            data,
            address,
            child,
            flags,
        }
    }

    /// With SIGKILL.
    pub fn kill(&mut self) {
        self.child.kill().unwrap();
        self.child.wait().unwrap();
    }

    pub fn restart(&mut self) {
        (self.child, self.address) = serve(&self.data, &self.flags).expect("no restart");
    }

    pub fn console(&self) -> String {
        std::fs::read_to_string(self.data.path().join("console")).unwrap()
    }

    /// The record of a table's first game.
    pub fn record(&self, code: &str) -> PathBuf {
        let mut files = std::fs::read_dir(self.data.path().join("served"))
            .unwrap()
            .map(|entry| entry.unwrap().path());
        files
            .find(|path| {
                path.to_string_lossy()
                    .ends_with(&format!("-{code}-1.jsonl"))
            })
            .unwrap()
    }

    /// A table with this many people, before its game. Its bots are `random`.
    pub fn table(&self, people: usize, mut request: Value) -> Vec<Player> {
        request["type"] = json!("create");
        request["game"] = json!("sanguosha");
        request["options"]["bots"] = json!(["random"]);
        let mut players = vec![Player::at(self, "P1", request)];
        let join = json!({"type": "join", "code": players[0].code});
        players.extend(
            (2..=people).map(|number| Player::at(self, &format!("P{number}"), join.clone())),
        );
        players
    }

    /// The same once its game has begun, with bots in the other seats.
    pub fn game(&self, people: usize, request: Value) -> Vec<Player> {
        let mut players = self.table(people, request);
        players[0].send(json!({"type": "fill_bots"}));
        players[0].send(json!({"type": "start"}));
        players
    }

    pub fn spectator(&self, code: &str) -> Player {
        Player::at(self, "Onlooker", json!({"type": "spectate", "code": code}))
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}

pub fn duel() -> Value {
    json!({"options": {"players": 2, "generals": ["soldier"]}})
}

pub fn eventually(what: &str, mut holds: impl FnMut() -> bool) {
    let start = Instant::now();
    while !holds() {
        assert!(start.elapsed() < GIVE_UP, "never: {what}");
        std::thread::sleep(Duration::from_millis(50));
    }
}
