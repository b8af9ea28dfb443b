//! Holds many tables of connected clients on a real `sgs serve`, on loopback and with pacing off.
//!
//! `cargo bench --bench tables -- --tables 200 --seconds 60 --think 100-500`

use std::io::{BufRead, BufReader};
use std::process::{Child, Command, ExitCode, Stdio};
use std::sync::{Arc, Mutex};
use std::time::Duration;

use anyhow::{Context, Result, bail};
use clap::Parser;
use futures_util::future::try_join_all;
use futures_util::{SinkExt, StreamExt};
use serde::Deserialize;
use serde_json::{Value, json};
use tokio::net::TcpStream;
use tokio::time::{Instant, sleep, sleep_until, timeout};
use tokio_tungstenite::{MaybeTlsStream, WebSocketStream, connect_async_with_config};
use tungstenite::protocol::WebSocketConfig;
use tungstenite::{Message, Utf8Bytes};

/// A game is lost if its table is silent for this long, refuses a legal answer, ends in an error or
/// drops a client.
const STALL_TIMEOUT: Duration = Duration::from_secs(30);
/// It is small, since there are many clients.
const READ_BUFFER_BYTES: usize = 16 * 1024;
/// The files that a process may need besides its sockets.
const SPARE_FILES: u64 = 100;
/// Those of Knuth's linear congruential generator, whose high bits are the most random.
const LCG_MULTIPLIER: u64 = 6364136223846793005;
const LCG_INCREMENT: u64 = 1442695040888963407;
/// Where `utime` is in `/proc/PID/stat`, among the fields after the name. `stime` follows it.
const USER_TIME_FIELD: usize = 11;

#[derive(Parser, Clone)]
struct Args {
    #[arg(long, default_value_t = 200)]
    tables: u32,
    #[arg(long, default_value_t = 8)]
    players: usize,
    /// How long all tables play. A table whose game ends starts another
    #[arg(long, default_value_t = 60)]
    seconds: u64,
    /// The time before each answer, as MS or MIN-MAX
    #[arg(long, default_value = "100-500", value_parser = parse_range)]
    think: (u64, u64),
    /// Milliseconds between the opening of one table and the next
    #[arg(long, default_value_t = 25)]
    stagger: u32,
    /// Cargo passes this.
    #[arg(long, hide = true)]
    bench: bool,
}

fn parse_range(text: &str) -> Result<(u64, u64)> {
    let (least, most) = text.split_once('-').unwrap_or((text, text));
    let least: u64 = least.parse()?;
    let most: u64 = most.parse()?;
    Ok((least, most.max(least)))
}

#[derive(Default)]
struct Measurements {
    /// From an answer to the next message, which is `closed`.
    to_next: Vec<Duration>,
    /// From a play-phase answer, for which nobody else is waited for, to the first message after
    /// `closed`.
    to_progress: Vec<Duration>,
    games: u32,
    messages: u64,
    bytes: u64,
}

/// It parses only the few small messages that it needs, so as to leave the processors to the
/// server.
struct Client {
    socket: WebSocketStream<MaybeTlsStream<TcpStream>>,
    measurements: Arc<Mutex<Measurements>>,
    random: u64,
}

fn message_type(json: &str) -> &str {
    json.strip_prefix(r#"{"type":""#)
        .and_then(|rest| rest.split('"').next())
        .unwrap_or_default()
}

#[derive(Deserialize)]
struct Question {
    id: u64,
    topic: String,
}

impl Client {
    async fn enter(
        url: &str,
        request: Value,
        measurements: &Arc<Mutex<Measurements>>,
    ) -> Result<(Client, Value)> {
        let config = WebSocketConfig::default().read_buffer_size(READ_BUFFER_BYTES);
        let (socket, _) = connect_async_with_config(url, Some(config), true).await?;
        let mut client = Client {
            socket,
            measurements: measurements.clone(),
            random: getrandom::u64().unwrap_or_default() | 1,
        };
        client.send(json!({"type": "hello", "version": 1})).await?;
        client.read().await?;
        client.send(request).await?;
        let joined: Value = serde_json::from_str(&client.read().await?)?;
        anyhow::ensure!(joined["type"] == "joined", "{joined}");
        Ok((client, joined))
    }

    async fn send(&mut self, message: Value) -> Result<()> {
        Ok(self.socket.send(Message::text(message.to_string())).await?)
    }

    async fn read(&mut self) -> Result<Utf8Bytes> {
        let text = async {
            loop {
                if let Message::Text(json) = self
                    .socket
                    .next()
                    .await
                    .context("the connection was closed")??
                {
                    return Ok(json);
                }
            }
        };
        timeout(STALL_TIMEOUT, text)
            .await
            .context("the table stalled")?
    }

    fn think_time(&mut self, (least, most): (u64, u64)) -> Duration {
        self.random = self
            .random
            .wrapping_mul(LCG_MULTIPLIER)
            .wrapping_add(LCG_INCREMENT);
        Duration::from_millis(least + (self.random >> 33) % (most - least + 1))
    }

    /// Asks for a hint at each question, and answers with it once it has thought. After `end`, a
    /// message shows that the table is still alive, and it returns.
    async fn play(mut self, think: (u64, u64), is_owner: bool, end: Instant) -> Result<()> {
        let mut answer: Option<Value> = None;
        let mut due = Instant::now();
        let mut is_play_phase = false;
        let mut answered_at: Option<Instant> = None;
        let mut played_at: Option<Instant> = None;
        loop {
            let json = tokio::select! {
                biased;
                json = self.read() => json?,
                () = wait_until(due), if answer.is_some() => {
                    answered_at = Some(Instant::now());
                    played_at = if is_play_phase { answered_at } else { None };
                    self.send(answer.take().unwrap_or_default()).await?;
                    continue;
                }
            };
            if Instant::now() >= end {
                return Ok(());
            }
            {
                let mut measurements = self.measurements.lock().unwrap();
                measurements.messages += 1;
                measurements.bytes += json.len() as u64;
                if let Some(time) = answered_at.take() {
                    measurements.to_next.push(time.elapsed());
                }
                if message_type(&json) != "closed"
                    && let Some(time) = played_at.take()
                {
                    measurements.to_progress.push(time.elapsed());
                }
            }
            match message_type(&json) {
                "question" => {
                    let Question { id, topic } = serde_json::from_str(&json)?;
                    due = Instant::now() + self.think_time(think);
                    is_play_phase = topic == "play";
                    self.send(json!({"type": "hint", "question": id})).await?;
                }
                "hint" => {
                    let mut hint: Value = serde_json::from_str(&json)?;
                    let reply = answer.insert(hint["selection"].take());
                    reply["type"] = json!(if reply.is_null() { "decline" } else { "answer" });
                    reply["question"] = hint["question"].take();
                }
                "closed" => answer = None,
                "lobby" if is_owner && json.contains(r#""stage":"over""#) => {
                    self.measurements.lock().unwrap().games += 1;
                    self.send(json!({"type": "start"})).await?;
                }
                // Somebody else's Nullification may come first.
                "refused" if json.contains(r#""code":"late""#) => {}
                "refused" | "ended" | "left" => bail!("{json}"),
                _ => {}
            }
        }
    }
}

/// Returns at once if the time has passed, where `sleep_until` would wait for the timer's next tick.
async fn wait_until(time: Instant) {
    if time > Instant::now() {
        sleep_until(time).await;
    }
}

async fn run_table(
    url: String,
    args: Args,
    number: u32,
    end: Instant,
    measurements: Arc<Mutex<Measurements>>,
) -> Result<()> {
    sleep(Duration::from_millis(args.stagger.into()) * number).await;
    let create = json!({"type": "create", "game": "sanguosha", "options": {"players": args.players, "bots": ["random"]}});
    let (owner, joined) = Client::enter(&url, create, &measurements).await?;
    let mut clients = vec![owner];
    while clients.len() < args.players {
        let join = json!({"type": "join", "code": joined["code"]});
        let (client, _) = Client::enter(&url, join, &measurements).await?;
        clients.push(client);
    }
    clients[0].send(json!({"type": "start"})).await?;
    let play = |(seat, client): (usize, Client)| client.play(args.think, seat == 0, end);
    try_join_all(clients.into_iter().enumerate().map(play)).await?;
    Ok(())
}

struct Server(Child);

impl Server {
    /// In hundredths of a second. Only Linux tells this and the memory.
    fn processor_time(&self) -> Option<f64> {
        let stat = std::fs::read_to_string(format!("/proc/{}/stat", self.0.id())).ok()?;
        stat.rsplit(')')
            .next()?
            .split_whitespace()
            .skip(USER_TIME_FIELD)
            .take(2)
            .map(|ticks| ticks.parse::<f64>().ok())
            .sum()
    }

    fn peak_memory(&self) -> Option<String> {
        let status = std::fs::read_to_string(format!("/proc/{}/status", self.0.id())).ok()?;
        let kilobytes = status
            .lines()
            .find_map(|line| line.strip_prefix("VmHWM:"))?
            .trim_end_matches("kB");
        Some(format!(
            "{} MB",
            kilobytes.trim().parse::<u64>().ok()? * 1024 / 1_000_000
        ))
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        let _ = self.0.kill();
        let _ = self.0.wait();
    }
}

fn percentiles(times: &mut [Duration]) -> String {
    times.sort();
    let at = |percent: usize| {
        times
            .get(times.len().saturating_sub(1) * percent / 100)
            .map_or(f64::NAN, |time| time.as_secs_f64() * 1e3)
    };
    format!(
        "50th percentile {:.2} ms, 99th {:.2} ms, worst {:.0} ms, of {}",
        at(50),
        at(99),
        at(100),
        times.len()
    )
}

#[tokio::main(flavor = "current_thread")]
async fn main() -> Result<ExitCode> {
    let args = Args::parse();
    let data = tempfile::tempdir()?;
    let connections = u64::from(args.tables) * args.players as u64;
    let files = rlimit::increase_nofile_limit(connections + SPARE_FILES)?;
    anyhow::ensure!(
        files >= connections + SPARE_FILES,
        "the system allows only {files} open files"
    );
    let mut command = Command::new(env!("CARGO_BIN_EXE_sgs"));
    command.args(["serve", "--port", "0", "--pace", "0", "--time-limit", "0"]);
    command.args([
        "--max-tables",
        &args.tables.to_string(),
        "--max-connections",
        &connections.to_string(),
    ]);
    command
        .current_dir(&data)
        .env("SGS_DATA_DIR", data.path())
        .env_remove("SGS_PASSWORD");
    let mut server = Server(command.stdout(Stdio::piped()).spawn()?);
    let mut address = String::new();
    BufReader::new(server.0.stdout.as_mut().context("no output")?).read_line(&mut address)?;
    let url = format!(
        "ws://{}/ws",
        address
            .trim()
            .strip_prefix("http://")
            .context("the server didn't start")?
    );

    let measurements = Arc::new(Mutex::new(Measurements::default()));
    let mut tables = tokio::task::JoinSet::new();
    let length = Duration::from_millis(args.stagger.into()) * args.tables
        + Duration::from_secs(args.seconds);
    let end = Instant::now() + length;
    for number in 0..args.tables {
        tables.spawn(run_table(
            url.clone(),
            args.clone(),
            number,
            end,
            measurements.clone(),
        ));
    }
    sleep_until(end).await;
    let processor_time = server.processor_time();
    let peak_memory = server.peak_memory();
    let mut lost = 0;
    for error in tables.join_all().await.into_iter().filter_map(Result::err) {
        eprintln!("lost a game: {error:#}");
        lost += 1;
    }

    let mut measurements = measurements.lock().unwrap();
    let (least, most) = args.think;
    let seconds = length.as_secs_f64();
    println!(
        "{} tables of {} clients who think for {least} to {most} ms, {seconds:.0} s",
        args.tables, args.players
    );
    println!("games finished: {}, lost: {lost}", measurements.games);
    println!(
        "answer to next message: {}",
        percentiles(&mut measurements.to_next)
    );
    println!(
        "play to the first message after `closed`: {}",
        percentiles(&mut measurements.to_progress)
    );
    println!(
        "sent: {:.0} messages/s, {:.1} MB/s",
        measurements.messages as f64 / seconds,
        measurements.bytes as f64 / seconds / 1e6
    );
    println!(
        "server's load: {:.0}% of a core",
        processor_time.unwrap_or(f64::NAN) / seconds
    );
    println!(
        "server's peak memory: {}",
        peak_memory.unwrap_or("unknown".into())
    );
    anyhow::ensure!(!measurements.to_next.is_empty(), "no question was answered");
    Ok(if lost == 0 {
        ExitCode::SUCCESS
    } else {
        ExitCode::FAILURE
    })
}
