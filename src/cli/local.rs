//! What `play` does for any game: it starts or resumes a table in this process, records it, and
//! shows it.

use std::fs::{self, File};
use std::path::{Path, PathBuf};

use clap::value_parser;
use serde_json::json;

use super::game_request::GameRequest;
use super::records::{read_record, sources_for};
use super::table_options::create_log;
use super::web::{self, BrowserLaunch};
use super::{CommandError, Context};
use crate::base::source::Diagnostic;
use crate::base::{MAX_SEATS, Seat, shell_line};
use crate::engine::content::Demand;
use crate::engine::lua::Program;
use crate::frontend::client::{Client, LocalConnection};
use crate::frontend::terminal::{PlainFrontEnd, TerminalOptions, relay_stdio, run_front_end};
use crate::play::games::{find_game, watch, with_content};
use crate::play::record::{Record, RecordFile, Seed, TableSetup, count_result};
use crate::play::room::Launch;
use crate::play::session::Start;

#[derive(clap::Args)]
pub struct LocalOptions {
    /// Numbered prompts and a log in plain lines
    #[arg(long)]
    plain: bool,
    /// JSON lines on standard input and output, for outside programs
    #[arg(long, conflicts_with = "plain")]
    stdio: bool,
    /// Play in a browser
    #[arg(long, conflicts_with_all = ["plain", "stdio", "humans", "record", "resume"])]
    web: bool,
    /// With --web, only print the address
    #[arg(long, requires = "web")]
    no_open: bool,
    /// How many people share this screen; with 0 you watch bots [default: 1]
    #[arg(long, value_name = "N", value_parser = value_parser!(u8).range(0..=MAX_SEATS as i64))]
    humans: Option<u8>,
    /// Your seat; any other people take the next ones [default: 1]
    #[arg(long, value_name = "N", conflicts_with = "resume")]
    #[arg(value_parser = value_parser!(u8).range(1..=MAX_SEATS as i64))]
    seat: Option<u8>,
    /// Apply edits to the running game, and allow rewind, give and hp at the prompt
    #[arg(long)]
    watch: bool,
    /// Record the game here [default: in your data folder]
    #[arg(long, value_name = "FILE")]
    record: Option<PathBuf>,
    /// Go on with a recorded game [default: the last one in your data folder]
    #[arg(long, value_name = "FILE", conflicts_with_all = ["record", "humans"])]
    pub resume: Option<Option<PathBuf>>,
}

impl LocalOptions {
    /// These flags as they are written in the command that deals the game again.
    pub fn flags(&self) -> Vec<String> {
        let mut words = Vec::new();
        if self.plain {
            words.push("--plain".into());
        }
        if self.stdio {
            words.push("--stdio".into());
        }
        if self.watch {
            words.push("--watch".into());
        }
        if let Some(count) = self.humans {
            words.push("--humans".into());
            words.push(count.to_string());
        }
        if let Some(number) = self.seat {
            words.push("--seat".into());
            words.push(number.to_string());
        }
        words
    }

    /// Plays until the game is over or the user leaves.
    pub fn play(&self, context: &Context, mut request: GameRequest) -> Result<(), CommandError> {
        let record = match &self.resume {
            Some(path) => Some(read_record(path.as_deref(), Some(request.game.id()))?),
            None => None,
        };
        let sources = match &record {
            Some(record) => sources_for(context, record),
            None => {
                context.warn_of_unloaded_mod();
                context.sources.clone()
            }
        };
        let watcher = context.watcher_if(self.watch, &sources)?;
        let demand = self.demand(&request, record.as_ref());
        let stored = |program: &Program| {
            request
                .game
                .options_to_store(program, request.options.clone())
        };
        let suffices = |program: &Program| request.game.seats(program, &stored(program)).is_ok();
        let program = context.accept(Program::load_for(&sources, &demand, suffices))?;
        request.options = stored(&program);
        if let Some(deck) = request.deck()
            && record.is_none()
        {
            context.warn_of_cards_left_out(&program, deck);
        }
        if self.web {
            let seat = self.people(&program, &request)?[0];
            let browser = self.browser_launch();
            return web::play(context, program, watcher, request, seat, browser);
        }

        let options = TerminalOptions {
            trace: request.trace,
            log_file: request.log.map(|path| self.create_log(path)).transpose()?,
            command_line: record
                .is_none()
                .then(|| (request.command_line)(&request.options)),
            ..context.terminal_options()
        };
        let start = match record {
            Some(record) => resume_game(context, &program, record)?,
            None => self.new_game(context, &program, &request)?,
        };
        let setup = setup_of(&start).clone();
        let record_path = record_path_of(&start);

        let game = find_game(&setup.game).map_err(CommandError::invalid)?;
        let launch = Launch {
            aids: self.watch,
            trace: request.trace,
            has_one_screen: true,
            ..Launch::new(with_content(game, program, sources.clone()))
        };
        let table = launch.spawn(start).map_err(CommandError::invalid)?;
        if let Some(watcher) = watcher {
            let reloader = table.reloader();
            watch(watcher, sources.clone(), move |program, problems| {
                reloader.reload(with_content(game, program, sources.clone()), problems)
            })?;
        }

        let mut client = Client::new(Box::new(LocalConnection::new(table, &setup.people)));
        // `sgs stats` is about one person, so neither a shared screen nor a program counts.
        if setup.people.len() == 1 && !self.stdio {
            client.on_result = Some(count_result);
        }
        self.run_front_end(context, &mut client, options, record_path.as_deref())
    }

    /// The aids, edits and the browser's lobby may ask for any pack.
    fn demand(&self, request: &GameRequest, record: Option<&Record>) -> Demand {
        if self.watch || self.web {
            return Demand::Everything;
        }
        let Some(record) = record else {
            return Demand::NamedIn(json!(request.options).to_string());
        };
        // An aid or an edit may have brought in what the options don't name.
        let checkpoint = record.end.checkpoint.as_ref();
        let saved = checkpoint.map(|saved| (&saved.state, &saved.history));
        Demand::NamedIn(json!([record.end.setup.options, saved]).to_string())
    }

    fn create_log(&self, path: &Path) -> Result<File, CommandError> {
        let file = create_log(path)?;
        // Only now that the log exists do all names for it lead to one path.
        let resolved = |path: &Path| fs::canonicalize(path).ok();
        if let Some(record) = &self.record
            && path.is_file()
            && resolved(record) == resolved(path)
        {
            return Err(CommandError::usage(text!(
                "--log and --record name the same file",
                "--log 与 --record 指定了同一个文件"
            )));
        }
        Ok(file)
    }

    fn browser_launch(&self) -> BrowserLaunch {
        if self.no_open {
            BrowserLaunch::Manual
        } else {
            BrowserLaunch::Automatic
        }
    }

    fn run_front_end(
        &self,
        context: &Context,
        client: &mut Client,
        options: TerminalOptions,
        record_path: Option<&Path>,
    ) -> Result<(), CommandError> {
        let visit = if self.stdio {
            relay_stdio(client)?
        } else {
            run_front_end(client, options, self.plain, PlainFrontEnd::play)?
        };
        if let Some(error) = visit.error {
            return Err(CommandError::invalid(error));
        }
        if let Some(path) = record_path {
            print_record_command(context, path, client);
        }
        if visit.has_fault {
            return Err(CommandError::Reported);
        }
        Ok(())
    }

    /// The seats that people take.
    fn people(&self, program: &Program, request: &GameRequest) -> Result<Vec<Seat>, CommandError> {
        let humans = self.humans.map_or(1, usize::from);
        let first_number = self.seat.map_or(1, usize::from);
        let seats = request
            .game
            .seats(program, &request.options)
            .map_err(CommandError::Usage)?;
        for (flag, value) in [("--humans", humans), ("--seat", first_number)] {
            if value > seats {
                return Err(CommandError::usage(text!(
                    "{flag} is {value}, but the table has {seats} seats",
                    "{flag} 为 {value}，但牌桌只有 {seats} 个座位"
                )));
            }
        }
        let mut people: Vec<Seat> = Seat::first(seats).collect();
        people.rotate_left(first_number - 1);
        people.truncate(humans);
        Ok(people)
    }

    fn new_game(
        &self,
        context: &Context,
        program: &Program,
        request: &GameRequest,
    ) -> Result<Start, CommandError> {
        let game = request.game;
        let people = self.people(program, request)?;
        let file = self.create_record_file(context, game.id())?;
        let seed = Seed::Number(request.seed);
        let setup = TableSetup::new(game.id(), request.options.clone(), seed, people);
        Ok(Start::New(setup, file))
    }

    /// A file that the user named must be writable. If the data folder isn't, the game is played
    /// without a record.
    fn create_record_file(
        &self,
        context: &Context,
        game_id: &str,
    ) -> Result<Option<RecordFile>, CommandError> {
        if let Some(path) = &self.record {
            let warn_of_copy = |copy: &Path| {
                let path = path.display();
                let copy = copy.display();
                context.warn(text!(
                    "{path} held an unfinished game, which is now in {copy}",
                    "{path} 中原有一局未结束的游戏，已另存为 {copy}"
                ));
            };
            let file = RecordFile::create_reporting(path, warn_of_copy);
            return Ok(Some(file.map_err(CommandError::usage)?));
        }
        match RecordFile::in_data_folder(game_id) {
            Ok(file) => Ok(Some(file)),
            Err(reason) => {
                let consequence = text!("this game is not recorded", "这局游戏不会被记录");
                context.report(&Diagnostic::warning(reason).help(consequence));
                Ok(None)
            }
        }
    }
}

fn resume_game(
    context: &Context,
    program: &Program,
    mut record: Record,
) -> Result<Start, CommandError> {
    if record.end.is_over {
        let path = record.path.display();
        let message = text!("the game in {path} is over", "{path} 中的游戏已经结束");
        let help = text!("`sgs replay` shows it", "可用 `sgs replay` 回看");
        return Err(CommandError::Invalid(Diagnostic::error(message).help(help)));
    }
    if record.end.hash != program.book.content.hash {
        context.warn(text!(
            "the content has changed: the last turn is played again, \
             with your answers as far as they still fit",
            "内容已有改动：最后一回合将重新进行，原有的回答只要仍然合法就会沿用"
        ));
    }
    // The record may be of a served table, but a local game has neither a clock nor pauses.
    record.end.setup.time_limit_ms = 0;
    record.end.setup.pace_ms = 0;
    Ok(Start::Resume(Box::new(record)))
}

fn setup_of(start: &Start) -> &TableSetup {
    match start {
        Start::New(setup, _) => setup,
        Start::Resume(record) => &record.end.setup,
    }
}

fn record_path_of(start: &Start) -> Option<PathBuf> {
    match start {
        Start::New(_, file) => file.as_ref().map(|file| file.path.clone()),
        Start::Resume(record) => Some(record.path.clone()),
    }
}

/// Prints the command that replays the game, or that resumes it if it isn't over.
fn print_record_command(context: &Context, path: &Path, client: &Client) {
    let path = shell_line([&*path.to_string_lossy()]);
    let is_over = client
        .view
        .as_ref()
        .is_some_and(|view| view.result.is_some());
    let note = if is_over {
        text!(
            "To see it again: sgs replay {path}",
            "回看这一局：sgs replay {path}"
        )
    } else {
        text!(
            "To go on: sgs play --resume {path}",
            "继续这一局：sgs play --resume {path}"
        )
    };
    context.print_note(&note);
}
