//! `sgs join`: a seat at a served table.

use clap::builder::PossibleValuesParser;
use clap::value_parser;
use serde_json::json;

use super::serve::{MS_PER_SECOND, password_or_env};
use super::table_options::{TableOptions, create_log, split_ids};
use super::{CommandError, Context};
use crate::base::source::Diagnostic;
use crate::base::{MAX_SEATS, Seat};
use crate::frontend::client::{
    Address, Admission, Client, ConnectError, Connection, LockedTicket, RemoteConnection, Ticket,
};
use crate::frontend::terminal::{PlainFrontEnd, TerminalOptions, run_front_end};
use crate::play::games::{GAMES, GameKind, Sanguosha, option_key};
use crate::play::record::count_result;
use crate::protocol::{ClientMessage, Lobby, LobbyStage, Options, Refusal, RefusalCode};

/// Join a served table, or make one
#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  sgs join http://127.0.0.1:7447 --name Ann --players 4\n  \
                  sgs join http://127.0.0.1:7447/K7QF2M --name Bo",
    mut_arg("players", |arg| arg.help("How many play, from 2 to 10 [default: the mode's, or 5]")),
    mut_arg("seed", |arg| arg.hide(true)),
    mut_arg("trace", |arg| arg.hide(true))
)]
pub struct JoinArgs {
    /// The address that `sgs serve` printed, with a table's code to join it, or without to make one
    #[arg(value_name = "URL")]
    address: Address,
    /// What the others call you
    #[arg(long)]
    name: Option<String>,
    /// The server's password [default: $SGS_PASSWORD]
    #[arg(long, value_name = "WORD")]
    password: Option<String>,
    /// Numbered prompts and a log in plain lines
    #[arg(long)]
    plain: bool,
    /// Look on without a seat
    #[arg(long, conflicts_with_all = ["seat", "start"])]
    spectate: bool,
    /// The seat to take when joining by code [default: the first that is free]
    #[arg(long, value_name = "N", value_parser = value_parser!(u8).range(1..=MAX_SEATS as i64))]
    seat: Option<u8>,
    /// Don't return to a seat that you had
    #[arg(long)]
    new: bool,
    /// Fill the free seats of your table with bots, and start at once
    #[arg(long)]
    start: bool,
    /// The game of a new table [default: sanguosha]
    #[arg(long, value_parser = game_id_parser())]
    game: Option<String>,
    /// How many deals a new table of Dou Dizhu plays [default: 3]
    #[arg(long, value_name = "N", requires = "game")]
    deals: Option<u32>,
    #[command(flatten)]
    table: TableOptions,
    /// The time for each question; 0 is no limit [default: the server's]
    #[arg(long, value_name = "SECONDS")]
    time_limit: Option<u32>,
    /// The pause after each action [default: the server's]
    #[arg(long, value_name = "MS")]
    pace: Option<u64>,
}

fn game_id_parser() -> PossibleValuesParser {
    GAMES.iter().map(|game| game.id()).into()
}

/// A place at a table, with the ticket that leads back to it.
struct JoinedTable {
    remote: RemoteConnection,
    admission: Admission,
    /// While it is locked, no other `sgs join` on this machine takes the seat.
    ticket: Option<LockedTicket>,
}

pub fn run(args: JoinArgs, context: &Context) -> Result<(), CommandError> {
    args.check_flags(context)?;
    let log_file = args.table.log.as_deref().map(create_log).transpose()?;
    let options = TerminalOptions {
        log_file,
        ..context.terminal_options()
    };
    let JoinedTable {
        mut remote,
        admission,
        ticket: _locked_until_exit,
    } = args
        .join(context)
        .map_err(|obstacle| args.error_for(obstacle))?;

    if args.start && admission.lobby.stage != LobbyStage::Playing {
        remote.send(ClientMessage::FillBots);
        remote.send(ClientMessage::Start);
    }
    let link = format!("http://{}/{}", args.address.server, admission.lobby.code);
    context.print_note(&text!(
        "Others join with: sgs join {link}",
        "其他人可以这样加入：sgs join {link}"
    ));

    let mut client = Client::new(Box::new(remote));
    if !args.spectate {
        client.on_result = Some(count_result);
    }
    let visit = run_front_end(&mut client, options, args.plain, PlainFrontEnd::play_served)?;
    match visit.error {
        Some(error) => Err(CommandError::invalid(error)),
        None => Ok(()),
    }
}

impl JoinArgs {
    /// Refuses the flags that make no sense at a served table, or with this address.
    fn check_flags(&self, context: &Context) -> Result<(), CommandError> {
        if self.table.seed.is_some() || self.table.trace {
            return Err(CommandError::usage(text!(
                "--seed and --trace would give away the cards, so a served table has neither",
                "--seed 和 --trace 会泄露牌面，联机牌桌不能使用"
            )));
        }
        // The current folder is among the mods without the user asking for it.
        let names_a_mod = context.sources.mods.iter().any(|folder| folder != ".");
        if names_a_mod || !context.sources.sets.is_empty() {
            return Err(CommandError::usage(text!(
                "the content is the server's: give --mod and --set to `sgs serve`",
                "游戏内容由服务器决定：请把 --mod 和 --set 交给 `sgs serve`"
            )));
        }
        let has_code = self.address.code.is_some();
        if !has_code && (self.spectate || self.seat.is_some()) {
            return Err(CommandError::usage(text!(
                "--spectate and --seat need a table's code",
                "--spectate 和 --seat 需要指定桌号"
            )));
        }
        if has_code && self.has_flags_for_new_table() {
            return Err(CommandError::usage(text!(
                "a table's options are set when it is made: leave out the code or the options",
                "牌桌的选项只能在创建时设置：请去掉桌号或这些选项"
            )));
        }
        Ok(())
    }

    fn has_flags_for_new_table(&self) -> bool {
        self.game.is_some()
            || !self.given_options().is_empty()
            || self.time_limit.is_some()
            || self.pace.is_some()
    }

    /// Only the options that were given, since the rest are the server's to choose.
    fn given_options(&self) -> Options {
        let table = &self.table;
        let options = [
            ("players", json!(table.players)),
            ("mode", json!(table.mode)),
            ("deck", json!(table.deck)),
            ("packs", json!(split_ids(&table.packs))),
            ("generals", json!(split_ids(&table.generals))),
            ("ban", json!(split_ids(&table.ban))),
            ("deals", json!(self.deals)),
            ("bots", json!(table.bots)),
        ];
        let mut given: Options = options
            .into_iter()
            .filter(|(_, value)| !value.is_null() && *value != json!([]))
            .map(|(key, value)| (key.into(), value))
            .collect();
        for (id, value) in table.option_values() {
            given.insert(option_key(&id), value);
        }
        given
    }

    fn join(&self, context: &Context) -> Result<JoinedTable, ConnectError> {
        if let Some(joined) = self.return_to_seat(context)? {
            return Ok(joined);
        }
        let mut joined = self.connect(self.first_request())?;
        joined.ticket = self.save_ticket(context, &joined.admission);
        Ok(joined)
    }

    /// Opens a connection and asks for a place at a table.
    fn connect(&self, request: ClientMessage) -> Result<JoinedTable, ConnectError> {
        let password = password_or_env(self.password.clone());
        let mut remote = RemoteConnection::open(&self.address, self.name.clone(), password)?;
        let admission = remote.enter(request)?;
        Ok(JoinedTable {
            remote,
            admission,
            ticket: None,
        })
    }

    /// Returns to the seat of a saved ticket, if there is one. A ticket that is of no more use is
    /// discarded.
    fn return_to_seat(&self, context: &Context) -> Result<Option<JoinedTable>, ConnectError> {
        if self.new || self.spectate {
            return Ok(None);
        }
        let warn = |message| context.warn(message);
        let Some((ticket, locked)) = Ticket::find(&self.address, self.name.as_deref(), warn) else {
            return Ok(None);
        };
        let request = ClientMessage::Return {
            code: ticket.code,
            token: ticket.token,
        };
        match self.connect(request) {
            Ok(mut joined) => {
                let table_was_named = self.address.code.is_some();
                if table_was_named || !is_finished_and_empty(&joined.admission.lobby) {
                    joined.ticket = Some(locked);
                    return Ok(Some(joined));
                }
                joined.remote.send(ClientMessage::Leave);
            }
            // The table or the seat is gone.
            Err(ConnectError::Refused(Refusal {
                code: RefusalCode::NotFound | RefusalCode::Token,
                ..
            })) => {}
            Err(obstacle) => return Err(obstacle),
        }
        locked.discard();
        Ok(None)
    }

    /// What somebody who has no seat yet asks the server for.
    fn first_request(&self) -> ClientMessage {
        match self.address.code.clone() {
            Some(code) if self.spectate => ClientMessage::Spectate { code },
            Some(code) => ClientMessage::Join {
                code,
                seat: self.seat.map(|number| Seat(number - 1)),
            },
            None => ClientMessage::Create {
                game: self.game.clone().unwrap_or(Sanguosha.id().into()),
                options: self.given_options(),
                time_limit_ms: self
                    .time_limit
                    .map(|seconds| u64::from(seconds) * MS_PER_SECOND),
                pace_ms: self.pace,
            },
        }
    }

    /// A spectator gets no token, and so no ticket. Failing to save one is only worth a warning.
    fn save_ticket(&self, context: &Context, admission: &Admission) -> Option<LockedTicket> {
        let token = admission.token.clone()?;
        let code = admission.lobby.code.clone();
        match Ticket::new(&self.address, code, self.name.clone(), token).save() {
            Ok(locked) => Some(locked),
            Err(reason) => {
                let consequence = text!(
                    "if you quit, you can't return to this seat",
                    "退出后将无法回到这个座位"
                );
                context.report(&Diagnostic::warning(reason).help(consequence));
                None
            }
        }
    }

    fn error_for(&self, obstacle: ConnectError) -> CommandError {
        match obstacle {
            ConnectError::Unreachable(reason) => {
                let server = &self.address.server;
                let message = text!("can't reach {server}", "无法连接 {server}");
                CommandError::Invalid(Diagnostic::error(message).help(reason))
            }
            ConnectError::Refused(refusal) => error_for_refusal(refusal),
        }
    }
}

/// Whether the game is over and nobody is connected but ourselves.
fn is_finished_and_empty(lobby: &Lobby) -> bool {
    let connected = lobby.seats.iter().filter(|seat| seat.connected).count();
    lobby.stage == LobbyStage::Over && connected == 1
}

fn error_for_refusal(refusal: Refusal) -> CommandError {
    let diagnostic = Diagnostic {
        help: refusal.help,
        ..Diagnostic::error(refusal.message)
    };
    match refusal.code {
        RefusalCode::Invalid => CommandError::Usage(diagnostic),
        RefusalCode::Full => {
            CommandError::Invalid(diagnostic.help(text!("add --spectate", "请加上 --spectate")))
        }
        _ => CommandError::Invalid(diagnostic),
    }
}
