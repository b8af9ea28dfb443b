//! A table's game: starting it, resuming it, and connecting guests to it.

use std::path::PathBuf;
use std::sync::Arc;

use serde::Deserialize;

use super::link::Link;
use super::lock;
use super::store::Sitter;
use super::table::{ServedTable, not_allowed};
use crate::base::Text;
use crate::base::source::Diagnostic;
use crate::engine::lua::Program;
use crate::play::games::{Hosted, with_content};
use crate::play::record::{Record, RecordFile, Seed, TableSetup};
use crate::play::room::{Launch, LiveTable, Status, Viewer};
use crate::play::session::Start;
use crate::protocol::{
    ClientMessage, Frame, LobbyStage, NewsKind, Refusal, RefusalCode, ServerMessage,
    ViewWithSecrets, Viewpoint,
};

pub enum TableGame {
    None,
    /// Running, or showing its last view.
    Live(LiveTable),
    /// It was over before the server started. This is its last view, with all its secrets.
    Past(Box<ViewWithSecrets>),
    Failed,
}

/// The cause may name files, so it goes to the console.
fn failure() -> Text {
    text!(
        "The game can't go on. The server's console says why.",
        "游戏无法继续，原因见服务器的控制台。"
    )
}

impl ServedTable {
    /// Starts the first game, or the next.
    pub fn start(&mut self, link: &Arc<Link>) -> Result<(), Refusal> {
        self.check_owner(link)?;
        if self
            .saved
            .sitters
            .iter()
            .any(|sitter| matches!(sitter, Sitter::Nobody))
        {
            return Err(not_allowed(text!(
                "Some seats are free: wait for players, or fill them with bots.",
                "还有空座位：请等待玩家加入，或用电脑玩家补满。"
            )));
        }
        self.begin()
    }

    pub fn begin(&mut self) -> Result<(), Refusal> {
        let (menu, plan) = (self.server.menu(), &self.saved.plan);
        // A reload may have taken away something that the options name.
        let seats = menu.game(&plan.game)?.seats(&menu.program, &plan.options);
        seats.map_err(|problem| problem.refusal(RefusalCode::Invalid))?;
        let number = self.saved.games.saturating_add(1);
        let launch = self.launch(menu.game(&plan.game)?, menu.program.clone(), number);
        let live = self
            .new_game(number)
            .and_then(|start| launch.spawn(start))
            .map_err(|why| {
                self.server.report_table(&self.saved.code, &why);
                Refusal::new(RefusalCode::Limit, failure())
            })?;
        self.saved.games = number;
        self.save();
        (0..self.guests.len()).for_each(|index| self.detach(index));
        self.play(live);
        Ok(())
    }

    fn new_game(&self, number: u32) -> Result<Start, Text> {
        let plan = &self.saved.plan;
        let seed = self
            .own
            .filter(|_| number == 1)
            .map_or_else(Seed::secret, |own| Ok(Seed::Number(own.seed)))?;
        let setup = TableSetup {
            time_limit_ms: plan.time_limit_ms,
            pace_ms: plan.pace_ms,
            ..TableSetup::new(&plan.game, plan.options.clone(), seed, self.people())
        };
        Ok(Start::New(
            setup,
            Some(RecordFile::create(
                &self.server.store.record(&self.saved, number),
            )?),
        ))
    }

    fn launch(&self, game: &'static dyn Hosted, program: Program, number: u32) -> Launch {
        let (table, server) = (self.itself.clone(), self.server.clone());
        let on_status = move |status| {
            table
                .upgrade()
                .iter()
                .for_each(|table| lock(table).hear(number, &status))
        };
        // The problems of a reload are on the console already, once for all tables.
        let on_report = move |kind, problem: Diagnostic| {
            if kind == NewsKind::Fault || problem.location.is_none() {
                server.report(problem);
            }
        };
        Launch {
            lingers: true,
            merges_updates: true,
            aids: self.own.is_some_and(|own| own.aids),
            earlier_games: number - 1,
            on_status: Box::new(on_status),
            on_report: Box::new(on_report),
            ..Launch::new(with_content(game, program, self.server.sources.clone()))
        }
    }

    fn play(&mut self, live: LiveTable) {
        (self.game, self.stage) = (TableGame::Live(live), LobbyStage::Playing);
        self.tell_lobby();
        (0..self.guests.len()).for_each(|index| self.attach(index));
        self.live().into_iter().for_each(LiveTable::begin);
    }

    /// After a restart. If the record is of no use, the seats are kept and the owner can start another game.
    pub fn resume(&mut self) {
        if self.saved.games > 0
            && let Err(why) = self.take_up_record()
        {
            self.fail(&why);
        }
    }

    fn take_up_record(&mut self) -> Result<(), Text> {
        let record = Record::read(&self.server.store.record(&self.saved, self.saved.games))?;
        if record.end.is_over {
            let view = ViewWithSecrets::deserialize(&record.end.view)
                .map_err(|error| Text::same(error.to_string()))?;
            (self.game, self.stage) = (TableGame::Past(Box::new(view)), LobbyStage::Over);
            self.saved.finished = Some(self.saved.games);
            return Ok(());
        }
        let (menu, has_same_people) =
            (self.server.menu(), record.end.setup.people == self.people());
        let game = menu
            .game(&record.end.setup.game)
            .map_err(|refusal| refusal.message)?;
        let live = self
            .launch(game, menu.program.clone(), self.saved.games)
            .spawn(Start::Resume(Box::new(record)))?;
        if !has_same_people {
            live.set_people(self.people());
        }
        self.play(live);
        Ok(())
    }

    fn hear(&mut self, number: u32, status: &Status) {
        match status {
            _ if number != self.saved.games || self.check_open().is_err() => {}
            Status::Over => {
                (self.stage, self.saved.finished) = (LobbyStage::Over, Some(number));
                self.tell_lobby();
            }
            Status::Ended(Some(why)) => self.fail(why),
            Status::Ended(None) | Status::Playing => {}
        }
    }

    fn fail(&mut self, why: &Text) {
        self.server.report_table(&self.saved.code, why);
        (self.game, self.stage) = (TableGame::Failed, LobbyStage::Over);
        self.tell_lobby();
    }

    fn live(&self) -> Option<&LiveTable> {
        if let TableGame::Live(live) = &self.game {
            Some(live)
        } else {
            None
        }
    }

    /// Shows a guest the game, if there is one.
    pub fn attach(&mut self, index: usize) {
        let guest = &self.guests[index];
        let (link, seat, is_host) = (
            &guest.link,
            guest.seat,
            guest.is_local && self.is_owner(guest),
        );
        match &self.game {
            TableGame::None => {}
            TableGame::Live(live) => {
                let send = link.outbox();
                let outbox = Box::new(move |message| match message {
                    ServerMessage::Ended { error: Some(_) } if !is_host => {
                        send(ServerMessage::Ended {
                            error: Some(failure()),
                        })
                    }
                    message => send(message),
                });
                self.guests[index].viewer = Some(live.attach(Viewer {
                    seat,
                    is_host,
                    outbox,
                }));
            }
            TableGame::Past(view) => {
                let frame = Box::new(Frame {
                    events: Vec::new(),
                    view: view.seen_from(Viewpoint::of(seat)),
                });
                link.send(&ServerMessage::Attached { seat, aids: false });
                link.send(&ServerMessage::Update { recap: true, frame });
            }
            TableGame::Failed => link.send(&ServerMessage::Ended {
                error: Some(failure()),
            }),
        }
    }

    pub fn detach(&mut self, index: usize) {
        self.guests[index].link.detach();
        if let Some((viewer, live)) = self.guests[index].viewer.take().zip(self.live()) {
            live.detach(viewer);
        }
    }

    pub fn deliver(&mut self, link: &Arc<Link>, message: ClientMessage) -> Result<(), Refusal> {
        match (
            self.live().zip(self.guests[self.position(link)?].viewer),
            message,
        ) {
            (Some((live, viewer)), message) => live.deliver(viewer, message),
            (None, ClientMessage::Ping) => link.send(&ServerMessage::Pong),
            (None, _) => {
                return Err(not_allowed(text!(
                    "No game is going on.",
                    "现在没有进行中的游戏。"
                )));
            }
        }
        Ok(())
    }

    pub fn tell_game_of_people(&self) {
        self.running()
            .into_iter()
            .for_each(|live| live.set_people(self.people()));
    }

    pub fn reload(&self, program: &Program, problems: &[Diagnostic]) {
        if let Some(live) = self.running()
            && let Ok(game) = self.server.menu().game(&self.saved.plan.game)
        {
            let content = with_content(game, program.clone(), self.server.sources.clone());
            live.reloader().reload(content, problems.to_vec());
        }
    }

    fn running(&self) -> Option<&LiveTable> {
        self.live().filter(|_| self.stage == LobbyStage::Playing)
    }

    /// A record holds the seed and every hand, so only that of a game with a result is given out.
    pub fn finished_record(&self) -> Result<PathBuf, Refusal> {
        let unfinished = || {
            not_allowed(text!(
                "No game has been finished at this table.",
                "这张牌桌还没有已结束的对局。"
            ))
        };
        Ok(self
            .server
            .store
            .record(&self.saved, self.saved.finished.ok_or_else(unfinished)?))
    }
}
