//! A table's game: starting it, resuming it, and connecting clients to it.

use std::path::PathBuf;
use std::sync::Arc;

use serde::Deserialize;

use super::mutex::lock;
use super::refusals::not_allowed;
use super::send_queue::SendQueue;
use super::store::SavedSeat;
use super::table::{ServedTable, TableClient, TableGame};
use crate::base::Text;
use crate::base::source::Diagnostic;
use crate::engine::lua::Program;
use crate::play::games::{GameKind, with_content};
use crate::play::record::{Record, RecordFile, Seed, TableSetup};
use crate::play::room::{Launch, LiveTable, Status, Viewer};
use crate::play::session::Start;
use crate::protocol::{
    ClientMessage, Frame, LobbyStage, NewsKind, Refusal, RefusalCode, ServerMessage,
    ViewWithSecrets, Viewpoint,
};

/// What clients are told when a game fails. The cause may name files, so it goes to the console.
fn failure_without_cause() -> Text {
    text!(
        "The game can't go on. The server's console says why.",
        "游戏无法继续，原因见服务器的控制台。"
    )
}

impl ServedTable {
    /// Starts the first game or the next, at a client's request.
    pub fn request_start(&mut self, queue: &Arc<SendQueue>) -> Result<(), Refusal> {
        self.check_owner_between_games(queue)?;
        if self.saved.seats.iter().any(SavedSeat::is_free) {
            return Err(not_allowed(text!(
                "Some seats are free: wait for players, or fill them with bots.",
                "还有空座位：请等待玩家加入，或用电脑玩家补满。"
            )));
        }
        self.start_next_game()
    }

    pub fn start_next_game(&mut self) -> Result<(), Refusal> {
        let offered_games = self.context.offered_games();
        let program = &offered_games.program;
        let game = offered_games.game(&self.saved.settings.game)?;
        // A reload may have taken away something that the options name.
        if let Err(problem) = game.seats(program, &self.saved.settings.options) {
            return Err(problem.refusal(RefusalCode::Invalid));
        }

        let game_number = self.saved.games_started.saturating_add(1);
        let live = match self.spawn_new_game(game, program.clone(), game_number) {
            Ok(live) => live,
            Err(why) => {
                self.context.report_table_error(&self.saved.code, &why);
                return Err(Refusal::new(RefusalCode::Limit, failure_without_cause()));
            }
        };
        self.saved.games_started = game_number;
        self.save();
        for index in 0..self.clients.len() {
            self.detach_client(index);
        }
        self.begin_playing(live);
        Ok(())
    }

    fn spawn_new_game(
        &self,
        game: &'static dyn GameKind,
        program: Program,
        game_number: u32,
    ) -> Result<LiveTable, Text> {
        let seed = match self.own_game {
            Some(own_game) if game_number == 1 => Seed::Number(own_game.seed),
            _ => Seed::secret()?,
        };
        let settings = &self.saved.settings;
        let setup = TableSetup {
            time_limit_ms: settings.time_limit_ms,
            pace_ms: settings.pace_ms,
            ..TableSetup::new(
                &settings.game,
                settings.options.clone(),
                seed,
                self.people(),
            )
        };
        let record_file = RecordFile::create(&self.record_path(game_number))?;
        let launch = self.launch(game, program, game_number);
        launch.spawn(Start::New(setup, Some(record_file)))
    }

    /// How this table's games run, whether they are new or resumed.
    fn launch(&self, game: &'static dyn GameKind, program: Program, game_number: u32) -> Launch {
        let weak_table = self.weak_self.clone();
        let on_status = move |status| {
            if let Some(table) = weak_table.upgrade() {
                lock(&table).on_game_status(game_number, &status);
            }
        };
        let context = self.context.clone();
        let on_report = move |kind, problem: Diagnostic| {
            // The problems of a reload are on the console already, once for all tables.
            if kind == NewsKind::Fault || problem.location.is_none() {
                context.report(problem);
            }
        };
        Launch {
            lingers: true,
            merges_updates: true,
            aids: self.own_game.is_some_and(|own_game| own_game.aids),
            earlier_games: game_number - 1,
            on_status: Box::new(on_status),
            on_report: Box::new(on_report),
            ..Launch::new(with_content(game, program, self.context.sources.clone()))
        }
    }

    fn begin_playing(&mut self, live: LiveTable) {
        self.game = TableGame::Live(live);
        self.stage = LobbyStage::Playing;
        self.broadcast_lobby();
        for index in 0..self.clients.len() {
            self.attach_client(index);
        }
        if let Some(live) = self.live_game() {
            live.begin();
        }
    }

    /// Takes up the table's last game after a restart. If its record is of no use, the seats are
    /// kept and the owner can start another game.
    pub fn resume(&mut self) {
        if self.saved.games_started == 0 {
            return;
        }
        if let Err(why) = self.resume_from_record() {
            self.fail(&why);
        }
    }

    fn resume_from_record(&mut self) -> Result<(), Text> {
        let game_number = self.saved.games_started;
        let record = Record::read(&self.record_path(game_number))?;
        if record.end.is_over {
            let view = ViewWithSecrets::deserialize(&record.end.view)
                .map_err(|error| Text::same(error.to_string()))?;
            self.game = TableGame::Past(Box::new(view));
            self.stage = LobbyStage::Over;
            self.saved.last_finished_game = Some(game_number);
            return Ok(());
        }

        let offered_games = self.context.offered_games();
        let game = offered_games
            .game(&record.end.setup.game)
            .map_err(|refusal| refusal.message)?;
        let has_same_people = record.end.setup.people == self.people();
        let launch = self.launch(game, offered_games.program.clone(), game_number);
        let live = launch.spawn(Start::Resume(Box::new(record)))?;
        if !has_same_people {
            live.set_people(self.people());
        }
        self.begin_playing(live);
        Ok(())
    }

    /// Called on the game's thread, which may outlive both its game's turn at the table and the
    /// table itself.
    fn on_game_status(&mut self, game_number: u32, status: &Status) {
        if game_number != self.saved.games_started || self.is_closed {
            return;
        }
        match status {
            Status::Over => {
                self.stage = LobbyStage::Over;
                self.saved.last_finished_game = Some(game_number);
                self.broadcast_lobby();
            }
            Status::Ended(Some(why)) => self.fail(why),
            Status::Ended(None) | Status::Playing => {}
        }
    }

    fn fail(&mut self, why: &Text) {
        self.context.report_table_error(&self.saved.code, why);
        self.game = TableGame::Failed;
        self.stage = LobbyStage::Over;
        self.broadcast_lobby();
    }

    fn live_game(&self) -> Option<&LiveTable> {
        match &self.game {
            TableGame::Live(live) => Some(live),
            _ => None,
        }
    }

    /// The live game, unless it is over.
    fn running_game(&self) -> Option<&LiveTable> {
        if self.stage == LobbyStage::Playing {
            self.live_game()
        } else {
            None
        }
    }

    /// Shows a client the game, if there is one.
    pub fn attach_client(&mut self, index: usize) {
        let client = &self.clients[index];
        match &self.game {
            TableGame::None => {}
            TableGame::Live(live) => {
                let viewer = live.attach(self.viewer_for(client));
                self.clients[index].viewer = Some(viewer);
            }
            TableGame::Past(view) => send_last_view(client, view),
            TableGame::Failed => {
                let error = Some(failure_without_cause());
                client.queue.send(&ServerMessage::Ended { error });
            }
        }
    }

    fn viewer_for(&self, client: &TableClient) -> Viewer {
        // Only the host may learn the paths of the server's files.
        let is_host = client.is_local && self.is_owner(client);
        let send = client.queue.game_sender();
        let outbox = Box::new(move |mut message| {
            if !is_host && let ServerMessage::Ended { error: Some(why) } = &mut message {
                *why = failure_without_cause();
            }
            send(message)
        });
        Viewer {
            seat: client.seat,
            is_host,
            outbox,
        }
    }

    pub fn detach_client(&mut self, index: usize) {
        let client = &mut self.clients[index];
        client.queue.revoke_game_senders();
        let viewer = client.viewer.take();
        if let Some(viewer) = viewer
            && let Some(live) = self.live_game()
        {
            live.detach(viewer);
        }
    }

    pub fn forward_to_game(
        &self,
        queue: &Arc<SendQueue>,
        message: ClientMessage,
    ) -> Result<(), Refusal> {
        let client = &self.clients[self.client_index(queue)?];
        if let Some(live) = self.live_game()
            && let Some(viewer) = client.viewer
        {
            live.deliver(viewer, message);
        } else if matches!(message, ClientMessage::Ping) {
            queue.send(&ServerMessage::Pong);
        } else {
            let why = text!("No game is going on.", "现在没有进行中的游戏。");
            return Err(not_allowed(why));
        }
        Ok(())
    }

    /// Lets the running game know which seats belong to people now.
    pub fn update_people_in_game(&self) {
        if let Some(live) = self.running_game() {
            live.set_people(self.people());
        }
    }

    pub fn reload(&self, program: &Program, problems: &[Diagnostic]) {
        if let Some(live) = self.running_game()
            && let Ok(game) = self.context.offered_games().game(&self.saved.settings.game)
        {
            let content = with_content(game, program.clone(), self.context.sources.clone());
            live.reloader().reload(content, problems.to_vec());
        }
    }

    fn record_path(&self, game_number: u32) -> PathBuf {
        self.context.store.record_path(&self.saved, game_number)
    }

    /// A record holds the seed and every hand, so only that of a game with a result is given out.
    pub fn finished_record_path(&self) -> Result<PathBuf, Refusal> {
        match self.saved.last_finished_game {
            Some(game_number) => Ok(self.record_path(game_number)),
            None => Err(not_allowed(text!(
                "No game has been finished at this table.",
                "这张牌桌还没有已结束的对局。"
            ))),
        }
    }
}

fn send_last_view(client: &TableClient, view: &ViewWithSecrets) {
    let seat = client.seat;
    let frame = Box::new(Frame {
        events: Vec::new(),
        view: view.seen_from(Viewpoint::of(seat)),
    });
    client
        .queue
        .send(&ServerMessage::Attached { seat, aids: false });
    client
        .queue
        .send(&ServerMessage::Update { recap: true, frame });
}
