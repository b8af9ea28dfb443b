//! `play --web`: a server on this machine with one game begun, and a browser to show it.

use std::net::{Ipv4Addr, TcpListener};
use std::time::Duration;

use super::game_request::GameRequest;
use super::serve::reload_on_save;
use super::{CommandError, Context};
use crate::base::{Seat, stdout};
use crate::engine::lua::Program;
use crate::frontend::server::{OwnGame, Server, ServerSettings, Store};
use crate::play::games::GAMES;
use crate::play::watcher::Watcher;

/// The server is for one person, so it has no clock and small limits, and keeps a table for a day.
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
    idle_time: Duration::from_hours(24),
};

/// Who opens the game's address in a browser.
#[derive(PartialEq)]
pub enum BrowserLaunch {
    Automatic,
    Manual,
}

/// Serves until the process is stopped. With a watcher, the design aids are on.
pub fn play(
    context: &Context,
    program: Program,
    watcher: Option<Watcher>,
    request: GameRequest,
    seat: Seat,
    browser: BrowserLaunch,
) -> Result<(), CommandError> {
    if request.trace || request.log.is_some() {
        return Err(CommandError::usage(text!(
            "--trace and --log are for the terminal, and can't go with --web",
            "--trace 和 --log 只用于终端，不能与 --web 同用"
        )));
    }
    let seats = request
        .game
        .seats(&program, &request.options)
        .map_err(CommandError::Usage)?;

    // With port 0 the system picks a free one.
    let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, 0))?;
    let address = listener.local_addr()?;
    let store = Store::for_own_games().map_err(CommandError::invalid)?;
    let folder = store.folder().display().to_string();
    let content = (program, context.sources.clone());
    let (server, diagnostics) = Server::new(SETTINGS, GAMES, content, store);
    let own_game = OwnGame {
        seed: request.seed,
        aids: watcher.is_some(),
    };
    let (code, token) = server
        .open_own_table(request.game.id(), request.options, seats, seat, own_game)
        .map_err(|refusal| CommandError::invalid(refusal.message))?;
    let _runtime = server.listen(listener)?;
    if let Some(watcher) = watcher {
        reload_on_save(server, watcher, context)?;
    }

    let link = format!("http://{address}/{code}#{token}");
    stdout::print_line(&link);
    context.print_note(&text!(
        "The game is at that address until you press Ctrl-C. Records are in {folder}.",
        "游戏在上面的地址进行，按 Ctrl-C 结束。对局记录位于 {folder}。"
    ));
    if browser == BrowserLaunch::Automatic {
        open_browser(context, &link);
    }
    for diagnostic in diagnostics {
        context.report(&diagnostic);
    }
    Ok(())
}

fn open_browser(context: &Context, link: &str) {
    if let Err(error) = open::that_detached(link) {
        context.warn(text!(
            "can't open a browser: {error}",
            "无法打开浏览器：{error}"
        ));
    }
}
