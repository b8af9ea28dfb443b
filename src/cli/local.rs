//! What `play` does for any game: it starts or resumes a table in this process, records it, and shows it.

use std::hash::{BuildHasher, RandomState};
use std::io;
use std::path::{Path, PathBuf};

use super::records::{read_record, sources_for};
use super::table_options::create_log;
use super::{CommandError, Context};
use crate::base::source::Diagnostic;
use crate::base::{MAX_SEATS, Seat, shell_line};
use crate::engine::lua::Program;
use crate::frontend::client::{Client, Local};
use crate::frontend::terminal::{Plain, TerminalOptions, Visit, relay, show};
use crate::play::games::find_game;
use crate::play::record::{Record, RecordFile, Seed, TableSetup, count_result};
use crate::play::room::{Hosted, Launch, Start, watch};
use crate::protocol::Options;

/// A seed picked at random is short enough to type again.
const RANDOM_SEEDS: u64 = 1_000_000_000;

#[derive(clap::Args)]
pub struct LocalOptions {
    /// Numbered prompts and a log in plain lines
    #[arg(long)]
    pub plain: bool,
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
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u8).range(0..=MAX_SEATS as i64))]
    humans: Option<u8>,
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

/// A game to play, as its command's own flags give it.
pub struct Wish<'a> {
    pub game: &'static dyn Hosted,
    pub options: Options,
    pub seed: u64,
    /// The shell command that deals it again.
    pub command_line: String,
    pub trace: bool,
    pub log: Option<&'a Path>,
}

pub fn random_seed() -> u64 {
    RandomState::new().hash_one(()) % RANDOM_SEEDS
}

impl LocalOptions {
    /// These flags' part of the line that repeats the game.
    pub fn words(&self) -> Vec<String> {
        let flags = [
            (self.plain, "--plain"),
            (self.stdio, "--stdio"),
            (self.watch, "--watch"),
        ];
        let flags = flags
            .into_iter()
            .filter(|(given, _)| *given)
            .map(|(_, flag)| flag.into());
        flags
            .chain(
                self.humans
                    .into_iter()
                    .flat_map(|count| ["--humans".into(), count.to_string()]),
            )
            .collect()
    }

    pub fn play(&self, context: &Context, wish: Wish) -> Result<(), CommandError> {
        let record = self
            .resume
            .as_ref()
            .map(|path| read_record(path.as_deref(), Some(wish.game.id())))
            .transpose()?;
        let sources = record.as_ref().map_or(context.sources.clone(), |record| {
            sources_for(context, record)
        });
        let watcher = context.watcher(self.watch, &sources)?;
        let program = context.load_from(&sources)?;
        if self.web {
            return super::web::play(context, program, watcher, wish, !self.no_open);
        }
        let options = TerminalOptions {
            trace: wish.trace,
            log_file: wish.log.map(create_log).transpose()?,
            command_line: record.is_none().then(|| wish.command_line.clone()),
            ..context.terminal_options()
        };
        let start = match record {
            Some(record) => resumed(context, &program, record)?,
            None => self.start(context, &program, &wish)?,
        };
        let (setup, path) = match &start {
            Start::New(setup, file) => (setup.clone(), file.as_ref().map(|file| file.path.clone())),
            Start::Resume(record) => (record.end.setup.clone(), Some(record.path.clone())),
        };
        let launch = Launch::new(
            find_game(&setup.game).map_err(CommandError::invalid)?,
            program,
            sources.clone(),
        );
        let table = Launch {
            aids: self.watch,
            trace: wish.trace,
            ..launch
        }
        .spawn(start)
        .map_err(CommandError::invalid)?;
        if let Some(watcher) = watcher {
            let reloader = table.reloader();
            watch(watcher, sources, move |program, problems| {
                reloader.reload(program, problems)
            })?;
        }
        let mut client = Client::new(Box::new(Local::new(table, &setup.people)));
        if setup.people.len() == 1 && !self.stdio {
            client.on_result = Some(count_result);
        }
        let Visit { has_fault, error } = self.show(&mut client, options)?;
        if let Some(error) = error {
            return Err(CommandError::invalid(error));
        }
        path.inspect(|path| tell_record(context, path, &client));
        if has_fault {
            Err(CommandError::Reported)
        } else {
            Ok(())
        }
    }

    fn show(&self, client: &mut Client, options: TerminalOptions) -> io::Result<Visit> {
        if self.stdio {
            relay(client)
        } else {
            show(client, options, self.plain, Plain::play)
        }
    }

    fn start(
        &self,
        context: &Context,
        program: &Program,
        wish: &Wish,
    ) -> Result<Start, CommandError> {
        let (game, humans) = (wish.game, self.humans.map_or(1, usize::from));
        let seats = game
            .seats(program, &wish.options)
            .map_err(CommandError::Usage)?;
        if humans > seats {
            return Err(CommandError::usage(text!(
                "--humans is {humans}, but the table has {seats} seats",
                "--humans 为 {humans}，但牌桌只有 {seats} 个座位"
            )));
        }
        let unrecorded = |why| {
            Diagnostic::warning(why).help(text!("this game is not recorded", "这局游戏不会被记录"))
        };
        let file = match &self.record {
            Some(path) => Some(RecordFile::create(path).map_err(CommandError::usage)?),
            None => RecordFile::in_data_folder(game.id())
                .map_err(|why| context.report(&unrecorded(why)))
                .ok(),
        };
        let people = Seat::first(humans).collect();
        Ok(Start::New(
            TableSetup::new(
                game.id(),
                wish.options.clone(),
                Seed::Number(wish.seed),
                people,
            ),
            file,
        ))
    }
}

fn resumed(
    context: &Context,
    program: &Program,
    mut record: Record,
) -> Result<Start, CommandError> {
    let shown = record.path.display();
    if record.end.is_over {
        let over = text!("the game in {shown} is over", "{shown} 中的游戏已经结束");
        return Err(CommandError::Invalid(
            Diagnostic::error(over).help(text!("`sgs replay` shows it", "可用 `sgs replay` 回看")),
        ));
    }
    if record.end.hash != program.book.content.hash {
        context.report(&Diagnostic::warning(text!(
            "the content has changed: the last turn is played again, with your answers as far as they still fit",
            "内容已有改动：最后一回合将重新进行，原有的回答只要仍然合法就会沿用"
        )));
    }
    (record.end.setup.time_limit_ms, record.end.setup.pace_ms) = (0, 0);
    Ok(Start::Resume(Box::new(record)))
}

fn tell_record(context: &Context, path: &Path, client: &Client) {
    let path = shell_line([&*path.to_string_lossy()]);
    let line = match client
        .view
        .as_ref()
        .is_some_and(|view| view.result.is_some())
    {
        true => text!(
            "To see it again: sgs replay {path}",
            "回看这一局：sgs replay {path}"
        ),
        false => text!(
            "To go on: sgs play --resume {path}",
            "继续这一局：sgs play --resume {path}"
        ),
    };
    context.tell(&line);
}
