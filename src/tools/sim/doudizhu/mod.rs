//! Bot games of Dou Dizhu, and what they show. A game is one deal, which is dealt again as long as
//! everybody passes.

mod options;
mod results;
mod tally;
mod worker;

pub use options::DoudizhuSimOptions;
pub use results::DoudizhuResults;
