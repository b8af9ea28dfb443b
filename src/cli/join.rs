//! `sgs join`: a seat at a served table.

use clap::builder::PossibleValuesParser;
use serde_json::json;

use super::serve::password;
use super::table_options::{TableOptions, create_log, ids};
use super::{CommandError, Context};
use crate::base::source::Diagnostic;
use crate::base::{MAX_SEATS, Seat};
use crate::frontend::client::{
    Address, Admission, Client, Connection, LockedTicket, Obstacle, Remote, Ticket,
};
use crate::frontend::terminal::{Plain, TerminalOptions, show};
use crate::play::games::{GAMES, Sanguosha};
use crate::play::record::count_result;
use crate::play::room::Hosted;
use crate::protocol::{ClientMessage, LobbyStage, Options, Refusal, RefusalCode};

/// Join a served table, or make one
#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  sgs join http://127.0.0.1:7447 --name Ann --players 4\n  \
                  sgs join http://127.0.0.1:7447/K7QF2M --name Bo",
    mut_arg("players", |arg| arg.help("How many play, from 2 to 10 [default: 5]")),
    mut_arg("seed", |arg| arg.hide(true)),
    mut_arg("trace", |arg| arg.hide(true))
)]
pub struct Args {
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
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u8).range(1..=MAX_SEATS as i64))]
    seat: Option<u8>,
    /// Don't return to a seat that you had
    #[arg(long)]
    new: bool,
    /// Fill the free seats of your table with bots, and start at once
    #[arg(long)]
    start: bool,
    /// The game of a new table [default: sanguosha]
    #[arg(long, value_parser = PossibleValuesParser::new(GAMES.iter().map(|game| game.id())))]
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

/// A place at a table, with the ticket that leads back to it.
struct JoinedTable {
    remote: Remote,
    admission: Admission,
    ticket: Option<LockedTicket>,
}

pub fn run(args: Args, context: &Context) -> Result<(), CommandError> {
    args.check(context)?;
    let log_file = args.table.log.as_deref().map(create_log).transpose()?;
    let options = TerminalOptions {
        log_file,
        ..context.terminal_options()
    };
    let entry = args
        .come_back(context)
        .transpose()
        .unwrap_or_else(|| args.come_anew(context));
    let JoinedTable {
        mut remote,
        admission,
        ticket: _held,
    } = entry.map_err(|obstacle| args.failure(obstacle))?;
    if args.start && admission.lobby.stage != LobbyStage::Playing {
        remote.send(ClientMessage::FillBots);
        remote.send(ClientMessage::Start);
    }
    let link = format!("http://{}/{}", args.address.server, admission.lobby.code);
    context.tell(&text!(
        "Others join with: sgs join {link}",
        "其他人可以这样加入：sgs join {link}"
    ));
    let mut client = Client::new(Box::new(remote));
    client.on_result = (!args.spectate).then_some(count_result);
    let visit = show(&mut client, options, args.plain, Plain::sit)?;
    visit
        .error
        .map_or(Ok(()), |error| Err(CommandError::invalid(error)))
}

impl Args {
    fn check(&self, context: &Context) -> Result<(), CommandError> {
        let has_options = self.game.is_some()
            || !self.options().is_empty()
            || self.time_limit.is_some()
            || self.pace.is_some();
        Err(CommandError::usage(match self.address.code {
            _ if self.table.seed.is_some() || self.table.trace => text!(
                "--seed and --trace would give away the cards, so a served table has neither",
                "--seed 和 --trace 会泄露牌面，联机牌桌不能使用"
            ),
            _ if !context.sources.sets.is_empty()
                || context.sources.mods.iter().any(|folder| folder != ".") =>
            {
                text!(
                    "the content is the server's: give --mod and --set to `sgs serve`",
                    "游戏内容由服务器决定：请把 --mod 和 --set 交给 `sgs serve`"
                )
            }
            None if self.spectate || self.seat.is_some() => {
                text!(
                    "--spectate and --seat need a table's code",
                    "--spectate 和 --seat 需要指定桌号"
                )
            }
            Some(_) if has_options => text!(
                "a table's options are set when it is made: leave out the code or the options",
                "牌桌的选项只能在创建时设置：请去掉桌号或这些选项"
            ),
            _ => return Ok(()),
        }))
    }

    /// Only those that were given, since the rest are the server's to choose.
    fn options(&self) -> Options {
        let table = &self.table;
        let options = [
            ("players", json!(table.players)),
            ("mode", json!(table.mode)),
            ("deck", json!(table.deck)),
            ("packs", json!(ids(&table.packs))),
            ("generals", json!(ids(&table.generals))),
            ("ban", json!(ids(&table.ban))),
            ("deals", json!(self.deals)),
            ("bots", json!(table.bots)),
        ];
        let given = options
            .into_iter()
            .filter(|(_, value)| !value.is_null() && *value != json!([]));
        given.map(|(key, value)| (key.into(), value)).collect()
    }

    fn enter(&self, request: ClientMessage) -> Result<JoinedTable, Obstacle> {
        let mut remote = Remote::open(
            &self.address,
            self.name.clone(),
            password(self.password.clone()),
        )?;
        Ok(JoinedTable {
            admission: remote.enter(request)?,
            remote,
            ticket: None,
        })
    }

    /// Returns to a remembered seat, unless its game is over, nobody is waiting there, and no code asks for it.
    fn come_back(&self, context: &Context) -> Result<Option<JoinedTable>, Obstacle> {
        let warn = |why| context.report(&Diagnostic::warning(why));
        let found = (!self.new && !self.spectate)
            .then(|| Ticket::find(&self.address, self.name.as_deref(), warn));
        let Some((Ticket { code, token, .. }, held)) = found.flatten() else {
            return Ok(None);
        };
        match self.enter(ClientMessage::Return { code, token }) {
            Err(Obstacle::Refused(Refusal {
                code: RefusalCode::NotFound | RefusalCode::Token,
                ..
            })) => {}
            entry => {
                let mut entry = entry?;
                let lobby = &entry.admission.lobby;
                let is_alone = lobby.seats.iter().filter(|chair| chair.connected).count() == 1;
                if lobby.stage != LobbyStage::Over || !is_alone || self.address.code.is_some() {
                    return Ok(Some(JoinedTable {
                        ticket: Some(held),
                        ..entry
                    }));
                }
                entry.remote.send(ClientMessage::Leave);
            }
        }
        held.discard();
        Ok(None)
    }

    fn come_anew(&self, context: &Context) -> Result<JoinedTable, Obstacle> {
        let (time_limit_ms, pace_ms) = (
            self.time_limit.map(|seconds| u64::from(seconds) * 1000),
            self.pace,
        );
        let mut entry = self.enter(match self.address.code.clone() {
            Some(code) if self.spectate => ClientMessage::Spectate { code },
            Some(code) => ClientMessage::Join {
                code,
                seat: self.seat.map(|number| Seat(number - 1)),
            },
            None => {
                let game = self.game.clone().unwrap_or(Sanguosha.id().into());
                ClientMessage::Create {
                    game,
                    options: self.options(),
                    time_limit_ms,
                    pace_ms,
                }
            }
        })?;
        if let Admission {
            lobby,
            token: Some(token),
        } = &entry.admission
        {
            let kept = Ticket::new(
                &self.address,
                lobby.code.clone(),
                self.name.clone(),
                token.clone(),
            )
            .keep();
            let loss = text!(
                "if you quit, you can't return to this seat",
                "退出后将无法回到这个座位"
            );
            entry.ticket = kept
                .map_err(|why| context.report(&Diagnostic::warning(why).help(loss)))
                .ok();
        }
        Ok(entry)
    }

    fn failure(&self, obstacle: Obstacle) -> CommandError {
        let server = &self.address.server;
        match obstacle {
            Obstacle::Unreachable(why) => CommandError::Invalid(
                Diagnostic::error(text!("can't reach {server}", "无法连接 {server}")).help(why),
            ),
            Obstacle::Refused(Refusal {
                code,
                message,
                help,
                ..
            }) => {
                let refusal = Diagnostic {
                    help,
                    ..Diagnostic::error(message)
                };
                match code {
                    RefusalCode::Invalid => CommandError::Usage(refusal),
                    RefusalCode::Full => CommandError::Invalid(
                        refusal.help(text!("add --spectate", "请加上 --spectate")),
                    ),
                    _ => CommandError::Invalid(refusal),
                }
            }
        }
    }
}
