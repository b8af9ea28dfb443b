//! The flags that `sgs doudizhu play` and `sgs doudizhu sim` share.

use crate::base::BotKind;

#[derive(clap::Args)]
pub struct DealOptions {
    /// The same seed and options give the same game
    #[arg(long, value_name = "N")]
    pub seed: Option<u64>,
    /// The bots; a list is dealt round the seats, rotated by the game's seed [default: basic]
    #[arg(long = "bot", value_name = "BOTS", value_delimiter = ',')]
    pub bots: Vec<BotKind>,
}
