//! Questions: what is on offer, which selections are legal, and who answers.

pub mod allowance;
pub mod asking;
pub mod card_offers;
pub mod choosing;
pub mod declaring;
pub mod exploring;
pub mod extra_targets;
pub mod fork;
pub mod hidden_offers;
pub mod kept_answer;
pub mod legality;
pub mod offering;
pub mod question;
pub mod replaying;
pub mod requests;
pub mod selection;
pub mod trial;
