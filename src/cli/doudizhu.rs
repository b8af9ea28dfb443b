//! `sgs doudizhu`: the second game.

use std::io::{self, Write};
use std::path::PathBuf;

use super::batch_options::{BatchOptions, OutputOptions};
use super::context::{Context, Failure};
use super::local::{LocalOptions, Wish, random_seed};
use crate::doudizhu::{self, Cards, list_plays};
use crate::host::{Doudizhu, MAX_DEALS, MatchOptions};
use crate::sim::doudizhu::{Options, Results};
use crate::sim::{bot_list, flag_words, shell_line};
use crate::table::BotKind;

/// Dou Dizhu, the second game
#[derive(clap::Args)]
#[command(after_help = "Example:\n  sgs doudizhu play")]
pub struct Args {
    #[command(subcommand)]
    command: Command,
}

#[derive(clap::Subcommand)]
enum Command {
    /// Play against bots
    #[command(after_help = "Example:\n  sgs doudizhu play --deals 5 --bot search")]
    #[command(mut_arg("watch", |flag| flag.help("Apply edits of the house rules to the running game, and allow rewind")))]
    Play(Play),
    /// Play bot games and show their statistics
    #[command(after_help = "Example:\n  sgs doudizhu sim --games 5000 --landlord basic --peasants random")]
    Sim(Sim),
    /// List the legal plays of a hand
    #[command(after_help = "Example:\n  sgs doudizhu moves 3334445TJQKA --last 89TJQ")]
    Moves(Moves),
}

pub fn run(args: Args, context: &Context) -> Result<(), Failure> {
    match args.command {
        Command::Play(play) => play.run(context),
        Command::Sim(sim) => sim.run(context),
        Command::Moves(moves) => moves.run(context),
    }
}

#[derive(clap::Args)]
struct Table {
    /// The same seed and options give the same game
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// The bots; a list is dealt round the seats, rotated by the game's seed [default: basic]
    #[arg(long = "bot", value_name = "BOTS", value_delimiter = ',')]
    bots: Vec<BotKind>,
}

#[derive(clap::Args)]
#[command(mut_arg("resume", |flag| flag.conflicts_with_all(["deals", "seed", "bots"])))]
struct Play {
    /// How many deals the scores run over [default: 3]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..=i64::from(MAX_DEALS)))]
    deals: Option<u32>,
    #[command(flatten)]
    table: Table,
    #[command(flatten)]
    local: LocalOptions,
    /// Write what happens to a file
    #[arg(long, value_name = "FILE")]
    log: Option<PathBuf>,
}

impl Play {
    fn run(self, context: &Context) -> Result<(), Failure> {
        let seed = self.table.seed.unwrap_or_else(random_seed);
        let deals = self.deals.map(|deals| deals.to_string()).unwrap_or_default();
        let flags = [("--seed", seed.to_string()), ("--deals", deals), ("--bot", bot_list(&self.table.bots))];
        let words = [self.local.words(), flag_words(&context.sources, flags)].concat();
        let command_line = shell_line(["sgs", "doudizhu", "play"].into_iter().chain(words.iter().map(String::as_str)));
        let options =
            MatchOptions { deals: self.deals.unwrap_or(MatchOptions::default().deals), bots: self.table.bots };
        let (options, log) = (options.write(), self.log.as_deref());
        self.local.play(context, Wish { game: &Doudizhu, options, seed, command_line, trace: false, log })
    }
}

#[derive(clap::Args)]
struct Sim {
    #[command(flatten)]
    batch: BatchOptions,
    #[command(flatten)]
    table: Table,
    /// Skip the auction, and let this bot play the landlord
    #[arg(long, value_name = "BOT")]
    landlord: Option<BotKind>,
    /// Skip the auction, and let this bot play both peasants
    #[arg(long, value_name = "BOT")]
    peasants: Option<BotKind>,
    #[command(flatten)]
    output: OutputOptions,
}

impl Sim {
    fn run(self, context: &Context) -> Result<(), Failure> {
        let Sim { batch, table: Table { seed, bots }, landlord, peasants, output } = self;
        let (files, program) = (output.files()?, context.load()?);
        let options =
            Options { bots: if bots.is_empty() { vec![BotKind::default()] } else { bots }, landlord, peasants };
        let results = batch.run(context, seed, true, |batch| {
            Results::simulate(&program.book.content, &context.sources, &options, batch)
        })?;
        output.deliver(context, &files, &results, &results.report(context.lang))?;
        match results.tally.errors {
            0 => Ok(()),
            games => Err(Failure::invalid(text!(
                "a bot broke the rules in {games} games",
                "机器人在 {games} 局中违反了规则"
            ))),
        }
    }
}

#[derive(clap::Args)]
struct Moves {
    /// Cards such as 3334TJQ2BR, where T is the ten, and B and R are the black and red jokers
    hand: String,
    /// The play to beat [default: none, so the hand leads]
    #[arg(long, value_name = "PLAY")]
    last: Option<String>,
}

impl Moves {
    fn run(self, context: &Context) -> Result<(), Failure> {
        let rules = context.load()?.book.content.house_rules;
        let hand = Cards::parse(&self.hand).map_err(Failure::usage)?;
        let last = Cards::parse(&self.last.unwrap_or_default()).map_err(Failure::usage)?;
        let last =
            (!last.is_empty()).then(|| doudizhu::Play::read(last, &rules)).transpose().map_err(Failure::usage)?;
        let mut plays = Vec::new();
        list_plays(hand, last, &rules, &mut plays);
        let lines: String = plays.iter().map(|play| format!("{}\n", play.cards)).collect();
        Ok(io::stdout().write_all(lines.as_bytes())?)
    }
}
