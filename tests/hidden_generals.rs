//! An offer that reveals a hidden general says so.

mod support;

use std::fs::File;

use support::commands::Sandbox;

const MODE: &str = "[mode.masks]\nplayers = 4\n";

/// What the first player is shown up to their first question, if all hide these generals and hold
/// only two red Slashes.
fn first_question(main: &str, deputy: &str, lang: &str) -> String {
    let script = format!(
        "local masks = sgs.mode('masks', {{
           opening = function()
             for _, player in ipairs(game.players) do
               player:set_generals('{main}', '{deputy}', {{ hidden = true }})
             end
           end,
           winners = function() end,
         }})
         masks:on('initial_cards', {{ run = function(_, deal) deal:set(0) end }})"
    );
    let data = format!("{MODE}deck = \"red\"\n[deck.red]\ncards = [\"40 x slash heart 7\"]\n");
    let sandbox = Sandbox::with_mod("m", &data, &script);
    let line = format!("play --plain --mod m --mode masks --humans 4 --seed 1 --lang {lang}");
    // The player presses Enter to take the shared screen.
    sandbox.write("input", "\n");
    let input = File::open(sandbox.path("input")).unwrap();
    let output = sandbox.command(&line).stdin(input).output().unwrap();
    String::from_utf8([output.stdout, output.stderr].concat()).unwrap()
}

#[track_caller]
fn assert_has(output: &str, wanted: &str) {
    assert!(output.contains(wanted), "no {wanted:?} in\n{output}");
}

#[test]
fn a_trigger_names_the_general_that_it_reveals() {
    let english = first_question("soldier", "zhou_yu", "en");
    assert_has(&english, "Invoke Yingzi (reveal Zhou Yu)?");
    let chinese = first_question("soldier", "zhou_yu", "zh");
    assert_has(&chinese, "是否发动【英姿】（明置周瑜）？");
}

#[test]
fn a_card_that_needs_a_passive_skill_is_offered_beside_the_plain_one() {
    let english = first_question("guan_yu", "ma_chao", "en");
    assert_has(&english, "  Slash ♥7\n");
    assert_has(&english, "Slash ♥7 (reveal Ma Chao for Mashu)\n");
    assert_has(&english, "1 card as Slash (reveal Guan Yu)\n");
    assert_has(&english, "(reveal Guan Yu, reveal Ma Chao for Mashu)\n");
    let chinese = first_question("guan_yu", "ma_chao", "zh");
    assert_has(&chinese, "【杀】♥7（为【马术】明置马超）\n");
}
