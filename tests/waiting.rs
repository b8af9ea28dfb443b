//! Twin games, in which a seat can answer each question and declines, or can answer none. Everybody
//! else must be sent the same in both.

mod support;

use serde_json::{Value, json};
use support::commands::Sandbox;
use support::server::{Player, Server};
use support::stdio_table::StdioTable;

const MOD: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/waiting");
/// The seat whose hand differs.
const HOLDER: usize = 1;

/// What the table sent while the secret was one. A death shows the hand.
fn until_death(messages: impl Iterator<Item = Value>) -> Vec<Value> {
    let tells_of_death = |message: &Value| {
        let mut events = message["events"].as_array().into_iter().flatten();
        events.any(|event| event["kind"] == "death")
    };
    let of_game = messages.skip_while(|message| message["type"] != "attached");
    let of_table = of_game.filter(|message| message["type"] != "lobby");
    let mut kept: Vec<Value> = of_table.collect();
    let death = kept.iter().position(tells_of_death).expect("nobody died");
    kept.truncate(death);
    // The rules of the cards that the death shows come just before it.
    kept.pop_if(|message| message["type"] == "rules");
    kept
}

fn read_to_end(player: &mut Player) -> Vec<Value> {
    player.wait_for_matching("update", |update| update["view"]["result"].is_object());
    let received = player.received.iter();
    until_death(received.map(|json| serde_json::from_str(json).unwrap()))
}

/// Returns what an opponent and a spectator were sent, and how often the holder was asked.
fn play_served(mode: &str, generals: &[&str], can_answer: bool) -> ([Vec<Value>; 2], usize) {
    let set = format!("mode.{mode}.params.can_answer={can_answer}");
    let server = Server::start(&["--mod", MOD, "--set", &set]);
    let options = json!({"players": 3, "mode": mode, "deck": "plain", "generals": generals});
    let create = json!({"options": options, "time_limit_ms": 300_000, "pace_ms": 1});
    let mut players = server.table(3, create);
    let mut spectator = server.spectator(&players[0].code);
    players[0].send(json!({"type": "start"}));

    let holder = &mut players[HOLDER];
    let mut asked = 0;
    while !holder.is_done() {
        let message = holder.read().unwrap();
        if message["type"] == "question" {
            asked += 1;
            holder.send(json!({"type": "decline", "question": message["id"]}));
        }
    }
    let streams = [read_to_end(&mut players[0]), read_to_end(&mut spectator)];
    (streams, asked)
}

/// A stream in few words, for a failure that can be read.
fn outline(messages: &[Value]) -> Vec<String> {
    let describe = |message: &Value| {
        let events = message["events"].as_array().into_iter().flatten();
        let kinds: Vec<&str> = events.filter_map(|event| event["kind"].as_str()).collect();
        format!("{} {kinds:?} {}", message["type"], message["seats"])
    };
    messages.iter().map(describe).collect()
}

#[track_caller]
fn assert_twins_look_alike(mode: &str, generals: &[&str], questions: usize) {
    let (declining, times_asked) = play_served(mode, generals, true);
    let (unable, times_asked_in_vain) = play_served(mode, generals, false);
    assert_eq!([times_asked, times_asked_in_vain], [questions, 0]);
    for (one, other) in declining.iter().zip(&unable) {
        assert_eq!(outline(one), outline(other));
        assert!(one == other, "they differ in a detail");
        assert!(one.iter().any(|sent| sent["seats"] == json!([HOLDER])));
    }
}

/// The questions: a card that it gains, a Jink, a Nullification, a Slash, a script's own, a skill
/// with a condition, a conversion, Tianxiang alone and beside a compulsory skill, and a rescue.
#[test]
fn others_get_the_same_whether_a_person_declines_or_lacks_the_cards() {
    assert_twins_look_alike("probe", &["soldier"], 10);
}

/// The questions: Longdan, and Yiji for each of two points.
#[test]
fn others_get_the_same_whether_a_person_declines_or_hides_other_generals() {
    let generals = ["soldier", "guo_jia", "zhao_yun", "plain", "dull"];
    assert_twins_look_alike("masks", &generals, 3);
}

#[test]
fn a_program_gets_the_same_whether_or_not_a_bot_has_a_card_to_choose() {
    let play = |suit: &str| {
        let script = format!(
            "sgs.skill('quiz'):on('round_start', {{ ask = false, run = function(me)
               me.next:discard(me.next.hand)
               me.next:take(game.draw_pile:find({{ suit = '{suit}' }}))
               me.next:choose_cards({{ suit = 'heart', optional = true }})
               me:lose_hp()
               me:confirm()
             end }})"
        );
        let data = "[general.host]\nhp = 4\ngender = 'male'\nskills = ['quiz']\n\
                    [deck.plain]\ncards = ['20 x duel spade 1', '20 x duel heart 1']";
        let sandbox = Sandbox::with_mod("quiz", data, &script);
        let mut table = StdioTable::start(sandbox.command(
            "play --mod quiz --seed 1 --players 2 --mode free --deck plain \
             --generals soldier --general host",
        ));
        assert_eq!(table.question().unwrap()["topic"], "confirm");
        table.received.clone()
    };
    let with_heart = play("heart");
    let without = play("spade");
    assert_eq!(outline(&with_heart), outline(&without));
    assert!(with_heart == without, "they differ in a detail");
}

#[test]
fn a_ping_before_a_shared_screen_is_taken_gets_its_pong_and_costs_no_reply() {
    let sandbox = Sandbox::new();
    let lines = [
        json!({"type": "ping"}),
        json!({"type": "ready"}),
        json!({"type": "look_up", "text": "slash"}),
    ];
    sandbox.write("input", lines.map(|line| format!("{line}\n")).concat());
    let mut command = sandbox.command("play --stdio --seed 1 --players 2 --humans 2");
    command.stdin(std::fs::File::open(sandbox.path("input")).unwrap());
    let output = String::from_utf8(command.output().unwrap().stdout).unwrap();
    let kind_of = |line| serde_json::from_str::<Value>(line).unwrap()["type"].take();
    let kinds: Vec<Value> = output.lines().map(kind_of).collect();
    assert_eq!(kinds[2..4], ["hand_over", "pong"]);
    assert_eq!(kinds.last().unwrap(), "found");
}
