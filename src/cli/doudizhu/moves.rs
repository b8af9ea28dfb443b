//! `sgs doudizhu moves`: the legal plays of a hand.

use crate::base::stdout;
use crate::cli::{CommandError, Context};
use crate::doudizhu::{Cards, Play, list_plays};
use crate::engine::content::Demand;

/// List the legal plays of a hand
#[derive(clap::Args)]
#[command(after_help = "Example:\n  sgs doudizhu moves 3334445TJQKA --last 89TJQ")]
pub struct DoudizhuMovesArgs {
    /// Cards such as 3334TJQ2BR, where T is the ten, and B and R are the black and red jokers
    hand: String,
    /// The play to beat [default: none, so the hand leads]
    #[arg(long, value_name = "PLAY")]
    last: Option<String>,
}

pub fn run(args: DoudizhuMovesArgs, context: &Context) -> Result<(), CommandError> {
    let program = context.load_for(&Demand::NOTHING, |_| true)?;
    let rules = program.book.content.house_rules;
    let hand = Cards::parse(&args.hand).map_err(CommandError::usage)?;
    let last_cards = Cards::parse(&args.last.unwrap_or_default()).map_err(CommandError::usage)?;
    let last_play = if last_cards.is_empty() {
        None
    } else {
        Some(Play::read(last_cards, &rules).map_err(CommandError::usage)?)
    };

    let mut plays = Vec::new();
    list_plays(hand, last_play, &rules, &mut plays);
    let lines: String = plays
        .iter()
        .map(|play| format!("{}\n", play.cards))
        .collect();
    stdout::print(&lines);
    Ok(())
}
