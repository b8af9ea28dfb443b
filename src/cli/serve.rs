//! `sgs serve`: tables for terminals and other clients.

use std::io::{self, Write};
use std::net::{Ipv4Addr, SocketAddr, TcpListener};
use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use clap::builder::RangedU64ValueParser;
use clap::value_parser;

use super::{CommandError, Context};
use crate::base::source::Diagnostic;
use crate::frontend::server::{Fingerprint, Server, ServerSettings, Store};
use crate::play::games::GAMES;
use crate::play::room::watch;
use crate::play::watcher::Watcher;

/// Open files beside those of connections and records.
const SPARE_FILES: usize = 128;

/// Host tables for friends
#[derive(clap::Args)]
#[command(after_help = "Example:\n  sgs serve --host 0.0.0.0 --password peach")]
pub struct Args {
    /// The address to listen on; 0.0.0.0 lets other machines in
    #[arg(long, value_name = "ADDRESS", default_value = "127.0.0.1")]
    host: String,
    /// 0 picks a free port
    #[arg(long, value_name = "N", default_value_t = 7447)]
    port: u16,
    /// What everybody must give to connect [default: $SGS_PASSWORD, or none]
    #[arg(long, value_name = "WORD")]
    password: Option<String>,
    /// Also answer under this address, such as a proxy's https://sgs.example.org (repeatable)
    #[arg(long = "origin", value_name = "URL", value_parser = origin)]
    origins: Vec<String>,
    /// Apply edits of the mods to the running games
    #[arg(long)]
    watch: bool,
    /// The folder for records and open tables [default: `served` in the data folder]
    #[arg(long, value_name = "DIR")]
    records: Option<PathBuf>,
    /// The time for each question, at tables that set none; 0 is no limit
    #[arg(long, value_name = "SECONDS", default_value_t = 60, value_parser = value_parser!(u32).range(..=86_400))]
    time_limit: u32,
    /// The pause after each action, at tables that set none
    #[arg(long, value_name = "MS", default_value_t = 600, value_parser = value_parser!(u32).range(..=10_000))]
    pace: u32,
    #[command(flatten)]
    limits: Limits,
}

#[derive(clap::Args)]
#[command(next_help_heading = "Limits")]
struct Limits {
    /// Open tables
    #[arg(long, value_name = "N", default_value_t = 250, value_parser = count(1))]
    max_tables: usize,
    /// Connected clients
    #[arg(long, value_name = "N", default_value_t = 2500, value_parser = count(1))]
    max_connections: usize,
    /// Spectators at one table
    #[arg(long, value_name = "N", default_value_t = 20, value_parser = count(0))]
    max_spectators: usize,
    /// Messages a second from one client, beside those that its questions call for
    #[arg(long, value_name = "N", default_value_t = 50, value_parser = value_parser!(u32).range(1..))]
    max_rate: u32,
    /// How long a new connection has to say hello
    #[arg(long, value_name = "SECONDS", default_value_t = 10, value_parser = value_parser!(u32).range(1..))]
    hello_time: u32,
    /// How long a table is kept with nobody connected
    #[arg(long, value_name = "SECONDS", default_value_t = 3600, value_parser = value_parser!(u32).range(1..))]
    idle_time: u32,
}

fn count(least: u64) -> RangedU64ValueParser<usize> {
    RangedU64ValueParser::new().range(least..=1_000_000)
}

fn origin(url: &str) -> Result<String, &'static str> {
    let url = url.trim_end_matches('/');
    let name = url.strip_prefix("https://").or(url.strip_prefix("http://"));
    name.filter(|name| !name.contains('/'))
        .map(|_| url.into())
        .ok_or("write it like https://sgs.example.org")
}

/// From the flag, or from the environment, where other users of the machine can't see it.
pub fn password(flag: Option<String>) -> Option<String> {
    flag.or_else(|| std::env::var("SGS_PASSWORD").ok())
        .filter(|word| !word.is_empty())
}

/// Hands every save that the watcher sees to the server.
pub fn follow(
    server: Arc<Server>,
    watcher: Option<Watcher>,
    context: &Context,
) -> Result<(), CommandError> {
    if let Some(watcher) = watcher {
        watch(
            watcher,
            context.sources.clone(),
            move |program, problems| {
                server.reload(&program, problems);
                true
            },
        )?;
    }
    Ok(())
}

pub fn run(args: Args, context: &Context) -> Result<(), CommandError> {
    let watcher = context.watcher(args.watch, &context.sources)?;
    let content = (context.load()?, context.sources.clone());
    let (host, port) = (args.host.trim_matches(['[', ']']), args.port);
    let listener = TcpListener::bind((host, port)).map_err(|error| {
        CommandError::invalid(text!(
            "can't listen on {host}:{port}: {error}",
            "无法监听 {host}:{port}：{error}"
        ))
    })?;
    let store = Store::open(args.records.as_deref()).map_err(CommandError::invalid)?;
    let (bound, folder) = (listener.local_addr()?, store.folder().display().to_string());
    let (server, reports) = Server::new(args.settings(context), GAMES, content, store);
    let resumed = server.resume_tables();
    let _runtime = server.listen(listener)?;
    follow(server, watcher, context)?;

    let is_everywhere = bound.ip().is_unspecified();
    let address = if is_everywhere {
        SocketAddr::new(Ipv4Addr::LOCALHOST.into(), bound.port())
    } else {
        bound
    };
    writeln!(io::stdout(), "http://{address}")?;
    context.tell(&text!(
        "Open that in a browser, or make a table with `sgs join http://{address}`.",
        "用浏览器打开该地址，或用 `sgs join http://{address}` 创建牌桌。"
    ));
    if is_everywhere {
        context.tell(&text!(
            "Other machines use this one's name or address instead.",
            "其他机器请改用本机的名称或地址。"
        ));
    }
    context.tell(&text!(
        "Records are in {folder}. Tables resumed: {resumed}.",
        "对局记录位于 {folder}。已恢复 {resumed} 张牌桌。"
    ));
    reports.iter().for_each(|report| context.report(&report));
    Ok(())
}

impl Args {
    fn settings(self, context: &Context) -> ServerSettings {
        let Limits {
            max_tables,
            max_connections,
            max_spectators,
            max_rate,
            hello_time,
            idle_time,
        } = self.limits;
        ServerSettings {
            password: password(self.password).as_deref().map(Fingerprint::of),
            origins: self.origins,
            time_limit_ms: u64::from(self.time_limit) * 1000,
            pace_ms: self.pace.into(),
            max_tables,
            max_connections: affordable_connections(max_connections, max_tables, context),
            max_spectators,
            max_rate,
            hello_time: Duration::from_secs(hello_time.into()),
            idle_time: Duration::from_secs(idle_time.into()),
        }
    }
}

/// Raises the limit on open files. Where that falls short, connections give way so that records can still be opened.
fn affordable_connections(wanted: usize, tables: usize, context: &Context) -> usize {
    let needed = wanted + tables + SPARE_FILES;
    let files = rlimit::increase_nofile_limit(needed as u64)
        .map_or(needed, |files| files.min(needed as u64) as usize);
    let allowed = files
        .saturating_sub(tables + SPARE_FILES)
        .max(files / 4)
        .min(wanted);
    if allowed < wanted {
        context.report(&Diagnostic::warning(text!(
            "the system allows only {files} open files, so at most {allowed} clients can connect",
            "系统只允许打开 {files} 个文件，因此最多只能有 {allowed} 个连接"
        )));
    }
    allowed
}
