//! `play --web`: a server on this machine with one game begun, and a browser to show it.

use std::io::{self, Write};
use std::net::{Ipv4Addr, TcpListener};
use std::time::Duration;

use super::local::Wish;
use super::serve::follow;
use super::{CommandError, Context};
use crate::base::source::Diagnostic;
use crate::engine::lua::Program;
use crate::frontend::server::{OwnGame, Server, ServerSettings, Store};
use crate::play::games::GAMES;
use crate::play::watcher::Watcher;

const SETTINGS: ServerSettings = ServerSettings {
    password: None,
    origins: Vec::new(),
    time_limit_ms: 0,
    pace_ms: 600,
    max_tables: 20,
    max_connections: 50,
    max_spectators: 10,
    max_rate: 50,
    hello_time: Duration::from_secs(10),
    idle_time: Duration::from_secs(86_400),
};

/// Serves until the process is stopped. With a watcher, the design aids are on.
pub fn play(
    context: &Context,
    program: Program,
    watcher: Option<Watcher>,
    wish: Wish,
    opens: bool,
) -> Result<(), CommandError> {
    if wish.trace || wish.log.is_some() {
        return Err(CommandError::usage(text!(
            "--trace and --log are for the terminal, and can't go with --web",
            "--trace 和 --log 只用于终端，不能与 --web 同用"
        )));
    }
    let seats = wish
        .game
        .seats(&program, &wish.options)
        .map_err(CommandError::Usage)?;
    let (listener, store) = (
        TcpListener::bind((Ipv4Addr::LOCALHOST, 0))?,
        Store::for_own_games(),
    );
    let (address, store) = (
        listener.local_addr()?,
        store.map_err(CommandError::invalid)?,
    );
    let folder = store.folder().display().to_string();
    let (server, reports) = Server::new(SETTINGS, GAMES, (program, context.sources.clone()), store);
    let own = OwnGame {
        seed: wish.seed,
        aids: watcher.is_some(),
    };
    let (code, token) = server
        .open_own_table(wish.game.id(), wish.options, seats, own)
        .map_err(|refusal| CommandError::invalid(refusal.message))?;
    let _runtime = server.listen(listener)?;
    follow(server, watcher, context)?;

    let link = format!("http://{address}/{code}#{token}");
    writeln!(io::stdout(), "{link}")?;
    let words = text!(
        "The game is at that address until you press Ctrl-C. Records are in {folder}.",
        "游戏在上面的地址进行，按 Ctrl-C 结束。对局记录位于 {folder}。"
    );
    context.tell(&words);
    if opens && let Err(why) = open::that_detached(&link) {
        context.report(&Diagnostic::warning(text!(
            "can't open a browser: {why}",
            "无法打开浏览器：{why}"
        )));
    }
    reports.iter().for_each(|report| context.report(&report));
    Ok(())
}
