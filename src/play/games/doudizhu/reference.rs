//! The rules of Dou Dizhu as players read them at the table.

use itertools::Itertools;

use crate::base::{Keyword, Lang, Text};
use crate::doudizhu::{Cards, PlayKind, list_plays};
use crate::engine::content::HouseRules;
use crate::protocol::{Rule, Term};

pub const ID: &str = "doudizhu";

/// Examples are taken from all the cards of the lowest ranks, of which this many make every kind of
/// play but the rocket.
const EXAMPLE_RANKS: u8 = 6;
const COPIES_PER_RANK: u8 = 4;

/// The game's name, with a link to its rules.
pub fn game() -> Term {
    Term {
        rule: Some(Rule::key("mode", ID)),
        ..Term::new(ID, text!("Dou Dizhu", "斗地主"))
    }
}

/// The rules, with the numbers of a table's house rules filled in.
pub fn rule(rules: &HouseRules) -> Rule {
    let paragraphs = paragraphs(rules);
    let text = Text::per_language(|lang| paragraphs.iter().map(|text| text.get(lang)).join("\n"));
    Rule {
        key: Rule::key("mode", ID),
        kind: Term::new("mode", text!("mode", "模式")),
        id: ID.into(),
        name: game().name,
        text,
        ..Rule::default()
    }
}

fn paragraphs(rules: &HouseRules) -> Vec<Text> {
    let HouseRules {
        kicker_copies,
        kicker_jokers,
        bomb,
        rocket,
        spring,
        ..
    } = rules;
    vec![
        text!(
            "The highest bidder takes the three spare cards (the kitty) and plays alone against the two peasants. A side wins when one of its hands is empty.",
            "叫分最高者成为地主，拿走三张底牌，独自对抗两名农民。任何一人先出完手牌，其一方即获胜。"
        ),
        text!(
            "From low to high: 3 4 5 6 7 8 9 10 J Q K A 2, the black joker (B), the red joker (R). Runs go from 3 to A.",
            "从小到大：3 4 5 6 7 8 9 10 J Q K A 2、小王（B）、大王（R）。顺子、连对和飞机只能用 3 到 A。"
        ),
        text!(
            "Beat the last play with a higher one of its kind and length, or with a bomb or the rocket; or pass. After two passes its player leads again.",
            "用牌型和张数相同但更大的牌、炸弹或王炸压过上一手，也可以不出。连续两人不出，则由最后出牌者重新出牌。"
        ),
        Text::per_language(|lang| examples(rules, lang)),
        text!(
            "Of a play's single kickers, at most {kicker_copies} may share a rank, and at most {kicker_jokers} may be a joker.",
            "带的单牌中，同一点数最多 {kicker_copies} 张，王最多 {kicker_jokers} 张。"
        ),
        text!(
            "Each peasant wins or loses the stake, times {bomb} for each bomb, {rocket} for the rocket and {spring} for a spring (the peasants never played, or the landlord only once).",
            "每名农民输赢的分数为底分，每个炸弹乘 {bomb}，王炸乘 {rocket}，春天（农民一张未出，或地主只出过一手）乘 {spring}。"
        ),
    ]
}

/// A sentence with the lowest play of each kind that is allowed.
fn examples(rules: &HouseRules, lang: Lang) -> String {
    let hand = Cards::run(0, EXAMPLE_RANKS).times(COPIES_PER_RANK) + Cards::JOKERS;
    let mut plays = Vec::new();
    list_plays(hand, None, rules, &mut plays);
    let mut examples = Vec::new();
    for kind in PlayKind::ALL {
        if let Some(play) = plays.iter().find(|play| play.kind == *kind) {
            examples.push(format!("{} {}", kind.text().get(lang), play.cards));
        }
    }
    examples.join(lang.pick(", ", "，")) + lang.pick(".", "。")
}
