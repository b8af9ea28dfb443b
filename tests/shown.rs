//! What a script does reaches the log and the table, under the right name.

mod support;

use std::fs::File;

use support::commands::Sandbox;

const HERO: &str =
    "[general.hero]\nkingdom = \"wei\"\ngender = \"male\"\nhp = 4\nskills = [\"odd\"]\n";
const SCENARIO: &str = r#"
[[scenario]]
name = "The skill runs"
players = [{ id = "a", general = "hero", hand = ["slash", "jink heart 2"] }, { id = "b" }]
steps = ["a invoke odd", "a play slash -> b"]
expect.a.alive = true
"#;

/// The trace of a scenario in which `a` invokes a skill that runs `body`, and then uses a Slash on
/// `b`. `effects` may add to the skill `odd`.
fn trace_of(effects: &str, body: &str, lang: &str) -> String {
    let script = format!(
        "local odd = sgs.skill('odd')\n{effects}\nodd:active({{ run = function(me) {body} end }})"
    );
    let sandbox = Sandbox::with_mod("m", HERO, &script);
    sandbox.write("m/tests/scenarios/odd.toml", SCENARIO);
    let (trace, _) = sandbox.run(&format!("test m --trace --lang {lang}"), 0);
    trace
}

#[track_caller]
fn assert_has(output: &str, wanted: &str) {
    assert!(output.contains(wanted), "no {wanted:?} in\n{output}");
}

#[test]
fn a_scripts_move_is_logged_whatever_its_reason() {
    for reason in ["pindian", "judge", "use", "respond"] {
        let body = format!(
            "local card = me.hand:find('jink') \
             game:move(card, 'processing', {{ reason = '{reason}' }}) \
             game:move(card, 'discard_pile', {{ reason = '{reason}' }})"
        );
        let trace = trace_of("", &body, "en");
        assert_has(&trace, "From a's hand to the table: Jink ♥2");
        assert_has(&trace, "From the table to the discard pile: Jink ♥2");
    }
}

#[test]
fn a_card_that_is_turned_up_on_the_table_is_logged() {
    let body = "local card = me.hand:find('jink') \
                game:move(card, 'processing', { face_down = true }) game:move(card, 'processing')";
    assert_has(&trace_of("", body, "en"), "Revealed: Jink ♥2");
}

#[test]
fn an_armed_trigger_is_credited_to_whoever_armed_it() {
    let effect = "local curse = odd:effect('curse'):on('damage_taken', { run = function() end })";
    let trace = trace_of(effect, "me.next:arm(curse)", "en");
    assert_has(&trace, "a's odd takes effect on b");
    assert!(!trace.contains("b invokes"), "{trace}");
    assert_has(
        &trace_of(effect, "me.next:arm(curse)", "zh"),
        "a的【odd】对b生效",
    );
}

#[test]
fn a_cancelled_use_and_a_mark_on_the_game_are_logged() {
    let effect = "odd:on('card_used', { silent = true, run = function(_, use) use:cancel() end })";
    let trace = trace_of(effect, "game:add_mark('storm', 2)", "en");
    assert_has(&trace, "Slash has no effect");
    assert_has(&trace, "The table's \"storm\" marks: 2");
}

#[test]
fn the_table_shows_marks_and_visible_notes_of_every_kind() {
    let script = "sgs.skill('odd'):on('game_start', { silent = true, run = function(me)
        game:set_mark('storm', 2)
        game:remember('weather', 7, { visible = true })
        game:remember('wager', { stake = 3 }, { visible = true })
        game:remember('token', game:create_card('jink', 'heart', 2, 'void'), { visible = true })
        game:remember('ledger', 1)
        me:remember('ready', true, { visible = true })
    end })";
    let sandbox = Sandbox::with_mod("m", HERO, script);
    sandbox.write("input.txt", "table\n");
    let mut play = sandbox.command("play --mod m --generals hero --players 2 --seed 1 --plain");
    let input = File::open(sandbox.path("input.txt")).unwrap();
    let output = play.stdin(input).output().unwrap();
    let table = String::from_utf8(output.stdout).unwrap();
    for badge in [
        "storm: 2",
        "weather: 7",
        "wager: stake 3",
        "token: Jink ♥2",
        "ready",
    ] {
        assert_has(&table, badge);
    }
    assert!(!table.contains("ledger"), "{table}");
}
