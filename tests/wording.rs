//! What players read of offers and rules, through the real binary.

mod support;

use serde_json::{Value, json};
use support::commands::Sandbox;
use support::stdio_table::StdioTable;

/// A general, a skill and a card are all `x`.
const DATA: &str = r#"
[general.x]
name = "General X"
kingdom = "wei"
gender = "male"
hp = 4
skills = ["x", "start"]

[skill.x]
name = { en = "Skill X", zh = "技甲" }
text = { en = "Compulsory. The skill's rule.", zh = "锁定技，技能的规则。" }

[skill.start]
name = { en = "Start", zh = "起" }
text = "Limited: It goes first."

[card.x]
name = "Card X"
text = "The card's rule."
type = "basic"

[marks]
coin = { en = "Coin", zh = "币" }

[terms]
toll = "Pay the toll"
"#;

const CARD: &str = r#"sgs.card("x", { targets = "self", effect = function() end })"#;
const PLAY: &str = "play --mod m --general trial:x --players 2 --mode free --seed 1 --bot random";

/// `start` is what the general does as its first turn begins.
fn mod_with(skill: &str, start: &str) -> Sandbox {
    let script = format!(
        r#"{CARD}
        {skill}
        sgs.skill("start", {{ compulsory = true, limited = true }}):on("turn_start", {{
          run = function(me)
            me:discard(me.hand)
            me:set_mark("coin", 5)
            {start}
          end,
        }})"#
    );
    Sandbox::with_mod("m", DATA, &script)
}

/// The first question that has to do with the mod. The others are declined.
fn first_question(skill: &str, start: &str) -> Value {
    let sandbox = mod_with(skill, start);
    let mut table = StdioTable::start(sandbox.command(PLAY));
    loop {
        let question = table.question().expect("the game ended first");
        if question.to_string().contains("\"trial:") || question.to_string().contains("/trial:") {
            return question;
        }
        table.send(json!({ "type": "decline", "question": question["id"] }));
    }
}

fn in_both_languages(en: &str, zh: &str) -> Value {
    json!({ "en": en, "zh": zh })
}

const IDLE_SKILL: &str = r#"sgs.skill("x", { compulsory = true }):modify("hand_limit", 1)"#;

#[test]
fn an_only_conversion_is_named_with_its_cost_in_the_prompt() {
    let skill = r#"sgs.skill("x"):convert({ into = "jink", cost = { hp = 1 } })"#;
    let question = first_question(skill, r#"me:ask_response("jink")"#);
    let prompt = in_both_languages(
        "Start: Respond with Jink? Only by Skill X (lose 1 hp)",
        "【起】是否打出【闪】？须发动【技甲】（失去1点体力）",
    );
    assert_eq!(question["prompt"], prompt);
    let offer = &question["offers"][0];
    assert_eq!(offer["label"]["en"], "Skill X: Jink (lose 1 hp)");
    assert_eq!(
        offer["rules"],
        json!(["skill/trial:x", "card/standard:jink"])
    );
}

#[test]
fn a_trigger_names_every_cost_that_it_declares() {
    let skill = r#"sgs.skill("x", { limited = true }):on("phase_start", {
        phase = "play", instead = true, discard = 1, cost = { hp = 2, mark = "coin", count = 3 },
        run = function() end,
    })"#;
    let question = first_question(skill, "");
    let en =
        "Invoke Skill X (lose 2 hp, spend 3 Coin, give up the phase, once a game, discard 1 card)";
    let zh = "发动【技甲】（失去2点体力、移去3枚“币”、放弃此阶段、每局限一次、弃置1张牌）";
    assert_eq!(question["offers"][0]["label"], in_both_languages(en, zh));
    let prompt = question["prompt"]["en"].as_str().unwrap();
    assert!(prompt.starts_with(en), "{prompt}");
}

#[test]
fn a_prompt_of_the_author_does_not_hide_a_discard() {
    let start = r#"me:draw(2) me:ask_discard({ prompt = "toll" })"#;
    let question = first_question(IDLE_SKILL, start);
    assert_eq!(
        question["prompt"]["en"],
        "Start: Pay the toll (discard 1 card)"
    );
}

#[test]
fn a_skill_that_asks_keeps_its_name_and_rule_beside_a_card_with_its_id() {
    let skill = r#"sgs.skill("x", { compulsory = true }):on("turn_start", {
        run = function(me) me:confirm() end, priority = 1,
    })"#;
    let question = first_question(skill, "");
    assert_eq!(question["prompt"]["en"], "Skill X: Go ahead?");
    assert_eq!(question["rule"], "skill/trial:x");
}

#[test]
fn an_option_is_of_the_same_kind_as_those_beside_it() {
    let cases = [
        ("slash", json!("card/trial:x")),
        ("mashu", json!("skill/trial:x")),
        ("cao_cao", json!("general/trial:x")),
        ("toll", Value::Null),
    ];
    for (other, rule) in cases {
        let start = format!(r#"me:choose_option({{ "x", "{other}" }})"#);
        let question = first_question(IDLE_SKILL, &start);
        assert_eq!(question["offers"][0]["options"][0]["rule"], rule, "{other}");
    }
}

#[test]
fn a_tag_is_shown_once_and_the_json_keeps_the_text_as_written() {
    let sandbox = mod_with(IDLE_SKILL, "");
    let (english, _) = sandbox.run("show x --mod m", 0);
    assert!(
        english.contains("Skill X (compulsory): The skill's rule."),
        "{english}"
    );
    assert!(
        english.contains("Skill X (skill trial:x)  compulsory"),
        "{english}"
    );
    assert!(!english.contains("Compulsory."), "{english}");

    let (chinese, _) = sandbox.run("show x --mod m --lang zh", 0);
    assert!(
        chinese.contains("【技甲】（锁定技）技能的规则。"),
        "{chinese}"
    );
    assert!(
        chinese.contains("【起】（锁定技、限定技）It goes first."),
        "{chinese}"
    );
    assert!(!chinese.contains("锁定技，"), "{chinese}");

    let shown = sandbox.json("show start --mod m");
    assert_eq!(shown[0]["text"], "Limited: It goes first.");
}
