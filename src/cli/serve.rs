//! `sgs serve`: tables for terminals and other clients.

use std::net::{Ipv4Addr, SocketAddr, TcpListener};
use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use clap::builder::{RangedI64ValueParser, RangedU64ValueParser};
use clap::value_parser;

use super::{CommandError, Context};
use crate::base::stdout;
use crate::frontend::server::{Fingerprint, Server, ServerSettings, Store};
use crate::play::games::{GAMES, watch};
use crate::play::watcher::Watcher;

pub const MS_PER_SECOND: u64 = 1000;

/// How many open files the server needs beside one for each connection and each table's record.
const SPARE_FILES: usize = 128;
/// However many tables are allowed, connections get at least one in this many of the open files.
const MIN_CONNECTION_SHARE: usize = 4;
/// The upper bound of the flags that limit tables, connections and spectators.
const MAX_COUNT: u64 = 1_000_000;
/// One day.
const MAX_TIME_LIMIT_SECONDS: i64 = 86_400;
const MAX_PACE_MS: i64 = 10_000;

/// Host tables for friends
#[derive(clap::Args)]
#[command(after_help = "Example:\n  sgs serve --host 0.0.0.0 --password peach")]
pub struct ServeArgs {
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
    #[arg(long = "origin", value_name = "URL", value_parser = parse_origin)]
    origins: Vec<String>,
    /// Apply edits of the mods to the running games
    #[arg(long)]
    watch: bool,
    /// The folder for records and open tables [default: `served` in the data folder]
    #[arg(long, value_name = "DIR")]
    records: Option<PathBuf>,
    /// The time for each question, at tables that set none; 0 is no limit
    #[arg(long, value_name = "SECONDS", default_value_t = 60)]
    #[arg(value_parser = value_parser!(u32).range(..=MAX_TIME_LIMIT_SECONDS))]
    time_limit: u32,
    /// The pause after each action, at tables that set none
    #[arg(long, value_name = "MS", default_value_t = 600)]
    #[arg(value_parser = value_parser!(u32).range(..=MAX_PACE_MS))]
    pace: u32,
    #[command(flatten)]
    limits: LimitOptions,
}

#[derive(clap::Args)]
#[command(next_help_heading = "Limits")]
struct LimitOptions {
    /// Open tables
    #[arg(long, value_name = "N", default_value_t = 250, value_parser = count_from(1))]
    max_tables: usize,
    /// Connected clients
    #[arg(long, value_name = "N", default_value_t = 2500, value_parser = count_from(1))]
    max_connections: usize,
    /// Spectators at one table
    #[arg(long, value_name = "N", default_value_t = 20, value_parser = count_from(0))]
    max_spectators: usize,
    /// Messages a second from one client, beside those that its questions call for
    #[arg(long, value_name = "N", default_value_t = 50, value_parser = positive_u32())]
    max_rate: u32,
    /// How long a new connection has to say hello
    #[arg(long, value_name = "SECONDS", default_value_t = 10, value_parser = positive_u32())]
    hello_time: u32,
    /// How long a table is kept with nobody connected
    #[arg(long, value_name = "SECONDS", default_value_t = 3600, value_parser = positive_u32())]
    idle_time: u32,
}

fn count_from(least: u64) -> RangedU64ValueParser<usize> {
    RangedU64ValueParser::new().range(least..=MAX_COUNT)
}

fn positive_u32() -> RangedI64ValueParser<u32> {
    value_parser!(u32).range(1..)
}

/// An origin is a scheme and a host, with no path.
fn parse_origin(url: &str) -> Result<String, &'static str> {
    let url = url.trim_end_matches('/');
    match url.strip_prefix("https://").or(url.strip_prefix("http://")) {
        Some(host) if !host.contains('/') => Ok(url.into()),
        _ => Err("write it like https://sgs.example.org"),
    }
}

/// The password from the flag, or else from the environment, where other users of the machine
/// can't see it. An empty one counts as none.
pub fn password_or_env(flag: Option<String>) -> Option<String> {
    flag.or_else(|| std::env::var("SGS_PASSWORD").ok())
        .filter(|password| !password.is_empty())
}

/// Gives the server the new content after every save that the watcher sees.
pub fn reload_on_save(
    server: Arc<Server>,
    watcher: Watcher,
    context: &Context,
) -> Result<(), CommandError> {
    let sources = context.sources.clone();
    watch(watcher, sources, move |program, problems| {
        server.reload(&program, problems);
        // The watching goes on for as long as the process does.
        true
    })?;
    Ok(())
}

pub fn run(args: ServeArgs, context: &Context) -> Result<(), CommandError> {
    let watcher = context.watcher_if(args.watch, &context.sources)?;
    let content = (context.load()?, context.sources.clone());
    let listener = args.bind()?;
    let store = Store::open(args.records.as_deref()).map_err(CommandError::invalid)?;
    let bound_address = listener.local_addr()?;
    let folder = store.folder().display().to_string();

    let (server, diagnostics) = Server::new(args.settings(context), GAMES, content, store);
    let resumed = server.resume_tables();
    let _runtime = server.listen(listener)?;
    if let Some(watcher) = watcher {
        reload_on_save(server, watcher, context)?;
    }

    print_address(context, bound_address);
    context.print_note(&text!(
        "Records are in {folder}. Tables resumed: {resumed}.",
        "对局记录位于 {folder}。已恢复 {resumed} 张牌桌。"
    ));
    // This loop lasts until the process is stopped.
    for diagnostic in diagnostics {
        context.report(&diagnostic);
    }
    Ok(())
}

fn print_address(context: &Context, mut address: SocketAddr) {
    // An address such as 0.0.0.0 can be listened on, but not opened.
    let is_on_every_interface = address.ip().is_unspecified();
    if is_on_every_interface {
        address.set_ip(Ipv4Addr::LOCALHOST.into());
    }
    stdout::print_line(&format!("http://{address}"));
    context.print_note(&text!(
        "Open that in a browser, or make a table with `sgs join http://{address}`.",
        "用浏览器打开该地址，或用 `sgs join http://{address}` 创建牌桌。"
    ));
    if is_on_every_interface {
        context.print_note(&text!(
            "Other machines use this one's name or address instead.",
            "其他机器请改用本机的名称或地址。"
        ));
    }
}

impl ServeArgs {
    fn bind(&self) -> Result<TcpListener, CommandError> {
        // An IPv6 address may be written in brackets, as in a URL.
        let host = self.host.trim_matches(['[', ']']);
        let port = self.port;
        TcpListener::bind((host, port)).map_err(|error| {
            CommandError::invalid(text!(
                "can't listen on {host}:{port}: {error}",
                "无法监听 {host}:{port}：{error}"
            ))
        })
    }

    fn settings(self, context: &Context) -> ServerSettings {
        let limits = self.limits;
        ServerSettings {
            password: password_or_env(self.password)
                .as_deref()
                .map(Fingerprint::of),
            origins: self.origins,
            time_limit_ms: u64::from(self.time_limit) * MS_PER_SECOND,
            pace_ms: self.pace.into(),
            max_tables: limits.max_tables,
            max_connections: reserve_connections(&limits, context),
            max_spectators: limits.max_spectators,
            max_rate: limits.max_rate,
            hello_time: Duration::from_secs(limits.hello_time.into()),
            idle_time: Duration::from_secs(limits.idle_time.into()),
        }
    }
}

/// Raises the limit on open files, and returns how many connections fit in it. Where it falls
/// short, fewer connections are allowed, so that records can still be opened.
fn reserve_connections(limits: &LimitOptions, context: &Context) -> usize {
    let other_files = limits.max_tables + SPARE_FILES;
    let needed_files = limits.max_connections + other_files;
    let files = match rlimit::increase_nofile_limit(needed_files as u64) {
        Ok(limit) => limit.min(needed_files as u64) as usize,
        Err(_) => needed_files,
    };
    let allowed = files
        .saturating_sub(other_files)
        .max(files / MIN_CONNECTION_SHARE)
        .min(limits.max_connections);
    if allowed < limits.max_connections {
        context.warn(text!(
            "the system allows only {files} open files, so at most {allowed} clients can connect",
            "系统只允许打开 {files} 个文件，因此最多只能有 {allowed} 个连接"
        ));
    }
    allowed
}
