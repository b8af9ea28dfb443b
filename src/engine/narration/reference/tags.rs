//! The names of a skill's tags, and finding them at the start of its rule text.

use crate::base::Text;
use crate::engine::rules::Tags;
use crate::engine::state::Charge;

/// How authors write each tag. The first is its English name.
const SPELLINGS: [&[&str]; 8] = [
    &["lord", "ruler", "主公技"],
    &["compulsory", "locked", "forced", "锁定技", "鎖定技"],
    &["limited", "限定技"],
    &["awakening", "awaken", "wake", "觉醒技", "覺醒技"],
    &["switch", "转换技", "轉換技"],
    &["mission", "quest", "使命技"],
    CHARGE_SPELLINGS,
    &["concealed", "hidden", "隐匿技", "隱匿技"],
];
/// This tag has numbers after it, such as "(2/4)".
const CHARGE_SPELLINGS: &[&str] = &["charge", "蓄力技"];
/// An English tag may have one of these after it.
const NOUNS: [&str; 2] = [" skill", " ability"];
/// Chinese tags, also those that the rules don't know, are two characters and this.
const CHINESE_SUFFIX: char = '技';
const OPENING_BRACKETS: &str = "【[［（(〔〖「《<";
const CLOSING_BRACKETS: &str = "】]］）)〕〗」》>";
const PUNCTUATION: &str = "，,、：:。.．；;！!/／|·&—–";
/// A Chinese tag needs no punctuation before the words that rules begin with.
const SENTENCE_STARTS: &str = "你当當若每";

pub(super) fn tag_names(tags: Tags) -> Vec<Text> {
    let mut names = Vec::new();
    if tags.lord {
        names.push(text!("lord", "主公技"));
    }
    if tags.compulsory {
        names.push(text!("compulsory", "锁定技"));
    }
    if tags.limited {
        names.push(text!("limited", "限定技"));
    }
    if tags.awakening {
        names.push(text!("awakening", "觉醒技"));
    }
    if tags.switch {
        names.push(text!("switch", "转换技"));
    }
    if tags.mission {
        names.push(text!("mission", "使命技"));
    }
    if let Some(Charge { points, max }) = tags.charge {
        names.push(text!("charge {points}/{max}", "蓄力技{points}/{max}"));
    }
    if tags.concealed {
        names.push(text!("concealed", "隐匿技"));
    }
    names
}

/// The first word of a tag, without the numbers of a charge skill.
pub(super) fn tag_word(tag: &str) -> &str {
    let mut words = tag.split(|sign: char| !sign.is_alphabetic());
    words.next().unwrap_or(tag)
}

/// Drops the tags that are `shown` anyway from those that a text begins with, in either language.
pub(super) fn without_leading_tags(text: &str, shown: &[Text]) -> String {
    let mut kept = String::new();
    let mut has_dropped = false;
    // A bracket that holds more than tags must be opened again.
    let mut open_bracket = "";
    let mut rest = text.trim_start();
    loop {
        let inside = rest.trim_start_matches(|sign| OPENING_BRACKETS.contains(sign));
        let Some((tag, after_tag)) = split_tag(inside.trim_start()) else {
            break;
        };
        if inside.len() < rest.len() {
            open_bracket = &rest[..rest.len() - inside.len()];
        }
        rest = after_tag.trim_start_matches(is_separator);
        let separators = &after_tag[..after_tag.len() - rest.len()];
        if separators.contains(|sign| CLOSING_BRACKETS.contains(sign)) {
            open_bracket = "";
        }
        if shown.iter().any(|name| is_spelling_of(tag, name)) {
            has_dropped = true;
        } else {
            kept += tag;
            kept += if tag.is_ascii() { ". " } else { "，" };
        }
    }
    if has_dropped {
        format!("{kept}{open_bracket}{rest}")
    } else {
        text.into()
    }
}

/// The tag that a text begins with, and what follows it. A word that begins a sentence, as in
/// "Limited to one card" or "锁定技对你无效", is no tag.
fn split_tag(text: &str) -> Option<(&str, &str)> {
    if let Some(tag_and_rest) = split_charge_tag(text) {
        return Some(tag_and_rest);
    }
    if let Some((tag, rest)) = split_chinese_tag(text) {
        let is_end = |next| is_separator(next) || SENTENCE_STARTS.contains(next);
        let stands_alone = rest.chars().next().is_none_or(is_end)
            || rest.starts_with(|sign| OPENING_BRACKETS.contains(sign))
            || split_chinese_tag(rest).is_some();
        return stands_alone.then_some((tag, rest));
    }
    let mut spellings = SPELLINGS.iter().copied().flatten();
    spellings.find_map(|spelling| split_english_tag(text, spelling))
}

/// The tag of a charge skill together with its numbers, which may be in brackets.
fn split_charge_tag(text: &str) -> Option<(&str, &str)> {
    let mut spellings = CHARGE_SPELLINGS.iter();
    let after_word = spellings.find_map(|spelling| strip_word(text, spelling))?;
    let after_noun = NOUNS.iter().find_map(|noun| strip_word(after_word, noun));
    let after_name = after_noun.unwrap_or(after_word).trim_start();
    let inside = after_name.strip_prefix(|sign| OPENING_BRACKETS.contains(sign));
    let after_points = strip_number(inside.unwrap_or(after_name))?;
    let mut rest = strip_number(after_points.strip_prefix(['/', '／'])?)?;
    if inside.is_some() {
        rest = rest.strip_prefix(|sign| CLOSING_BRACKETS.contains(sign))?;
    }
    Some((&text[..text.len() - rest.len()], rest))
}

fn strip_number(text: &str) -> Option<&str> {
    let rest = text.trim_start_matches(char::is_numeric);
    (rest.len() < text.len()).then_some(rest)
}

fn split_chinese_tag(text: &str) -> Option<(&str, &str)> {
    let (word, rest) = text.split_once(CHINESE_SUFFIX)?;
    let is_tag = word.chars().count() == 2 && word.chars().all(char::is_alphabetic);
    is_tag.then(|| (&text[..text.len() - rest.len()], rest))
}

fn split_english_tag<'a>(text: &'a str, spelling: &str) -> Option<(&'a str, &'a str)> {
    let after_word = strip_word(text, spelling)?;
    let after_noun = NOUNS.iter().find_map(|noun| strip_word(after_word, noun));
    let rest = after_noun.unwrap_or(after_word);
    let after_spaces = rest.trim_start_matches(' ');
    let after_dash = rest.strip_prefix(" - ");
    let stands_alone = after_dash.is_some() || after_spaces.chars().next().is_none_or(is_separator);
    stands_alone.then(|| (&text[..spelling.len()], after_dash.unwrap_or(rest)))
}

/// Like `strip_prefix`, in any letter case.
fn strip_word<'a>(text: &'a str, word: &str) -> Option<&'a str> {
    let (start, rest) = text.split_at_checked(word.len())?;
    start.eq_ignore_ascii_case(word).then_some(rest)
}

fn is_separator(sign: char) -> bool {
    sign.is_whitespace() || PUNCTUATION.contains(sign) || CLOSING_BRACKETS.contains(sign)
}

fn is_spelling_of(word: &str, name: &Text) -> bool {
    let spellings = SPELLINGS
        .iter()
        .find(|spellings| spellings[0] == tag_word(&name.en));
    let word = tag_word(word).to_lowercase();
    spellings.is_some_and(|spellings| spellings.contains(&word.as_str()))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn shown_text(text: &str) -> String {
        let tags = Tags {
            lord: true,
            compulsory: true,
            ..Tags::default()
        };
        without_leading_tags(text, &tag_names(tags))
    }

    #[test]
    fn a_tag_is_dropped_in_any_spelling() {
        let beginnings = [
            "锁定技，",
            "锁定技：",
            "锁定技。",
            "锁定技, ",
            " 锁定技 ",
            "锁定技\n",
            "锁定技",
            "鎖定技，",
            "【锁定技】",
            "（锁定技）",
            "[锁定技]：",
            "主公技，锁定技，",
            "锁定技、主公技。",
            "主公技锁定技，",
            "【主公技】【锁定技】",
            "【主公技，锁定技】",
            "Compulsory. ",
            "COMPULSORY: ",
            "Compulsory - ",
            "(Compulsory) ",
            "Locked skill, ",
            "Lord skill. Compulsory skill. ",
            "[Lord, compulsory] ",
        ];
        for beginning in beginnings {
            for rule in ["你摸一张牌。", "【杀】对你无效。"] {
                let text = format!("{beginning}{rule}");
                assert_eq!(shown_text(&text), rule, "{text}");
            }
        }
    }

    #[test]
    fn a_charge_tag_is_dropped_with_its_numbers() {
        let tags = Tags {
            charge: Some(Charge { points: 2, max: 4 }),
            switch: true,
            ..Tags::default()
        };
        let beginnings = [
            "蓄力技（2/4），",
            "蓄力技2/4，转换技，",
            "【蓄力技(2／4)】",
            "Switch, charge skill (2/4). ",
            "Charge 2/4: ",
            "蓄力技，",
        ];
        for beginning in beginnings {
            let text = format!("{beginning}你摸牌。");
            assert_eq!(without_leading_tags(&text, &tag_names(tags)), "你摸牌。");
        }
    }

    #[test]
    fn what_is_not_shown_beside_the_text_stays_in_it() {
        let cases = [
            ("转换技，锁定技，你摸牌。", "转换技，你摸牌。"),
            ("【锁定技，限定技】你摸牌。", "限定技，你摸牌。"),
            ("Limited, compulsory: Draw.", "Limited. Draw."),
            ("(Compulsory, once a turn) Draw.", "(once a turn) Draw."),
            ("锁定技，-1马对你无效。", "-1马对你无效。"),
        ];
        for (text, expected) in cases {
            assert_eq!(shown_text(text), expected);
        }
    }

    #[test]
    fn a_sentence_about_tags_is_left_alone() {
        let texts = [
            "锁定技对你无效。",
            "【限定技】你摸牌。",
            "你的锁定技，均失效。",
            "Lord skills have no effect.",
            "Compulsory draws are doubled.",
            "",
        ];
        for text in texts {
            assert_eq!(shown_text(text), text);
        }
    }
}
