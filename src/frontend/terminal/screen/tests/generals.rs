//! Two generals on a seat, sides, and piles of generals.

use super::fixtures::{question, simple_offer, table};
use super::harness::TestScreen;
use crate::base::{Lang, Text};
use crate::protocol::{GeneralPile, OfferKind, OfferOption, Rule, ServerMessage, Term, View};

fn term(kind: &str, name: &str) -> Term {
    Term {
        rule: Some(Rule::key(kind, name)),
        ..Term::new(name, Text::same(name))
    }
}

fn general(name: &str) -> Option<Term> {
    Some(term("general", name))
}

fn pile(name: &str, generals: Vec<Option<Term>>) -> Vec<GeneralPile> {
    let pile = GeneralPile {
        id: name.into(),
        name: Text::same(name),
        generals,
    };
    vec![pile]
}

/// Gives each of these generals 4 hp and the skill "Art of NAME".
fn rules_of(names: &[String]) -> ServerMessage {
    let rule = |name: &String| Rule {
        key: Rule::key("general", name),
        text: Text::same(format!("About {name}")),
        hp: Some(4),
        skills: vec![term("skill", &format!("Art of {name}"))],
        ..Rule::default()
    };
    ServerMessage::Rules {
        rules: names.iter().map(rule).collect(),
    }
}

/// Eight seats: the viewer hides their deputy, the second shows both, and the rest hide both.
fn table_of_pairs() -> View {
    let mut view = table(8);
    for seat in &mut view.seats {
        seat.role = None;
        seat.general = Some(Term::new("hidden", Text::same("Stand-in")));
        seat.hidden = vec!["main".into(), "deputy".into()];
    }
    for seat in &mut view.seats[..2] {
        seat.kingdom = Some(Term::new("wei", text!("Wei", "魏")));
        seat.side = seat.kingdom.clone();
    }
    let own = &mut view.seats[0];
    own.general = general("Ann");
    own.deputy = general("Bo");
    own.hidden = vec!["deputy".into()];
    own.skills = vec![term("skill", "Working")];
    own.hidden_skills = vec![term("skill", "Waiting")];
    let ally = &mut view.seats[1];
    ally.general = general("Xiahou Yuan");
    ally.deputy = general("Zhang Liao");
    ally.hidden.clear();
    view
}

#[test]
fn both_generals_of_eight_seats_fit_80_by_24_and_hidden_ones_are_told_apart() {
    for lang in [Lang::En, Lang::Zh] {
        let test = TestScreen::new(lang, table_of_pairs());
        test.assert_shows(&[
            "1 Ann/▒Bo",
            "2 Xiahou…/Zhang L…",
            lang.pick("3 ▒hidden/▒hidden", "3 ▒暗将/▒暗将"),
            lang.pick("ally Wei", "友方 魏"),
            lang.pick("Working Hidden  ▒Waiting", "Working 暗置  ▒Waiting"),
        ]);
        let text = test.text();
        assert_eq!(text.matches(lang.pick("ally", "友方")).count(), 1, "{text}");
        assert!(!text.contains("Stand-in"), "{text}");
    }
}

#[test]
fn reserves_show_by_name_or_are_counted() {
    let mut view = table(2);
    view.seats[0].general_piles = pile("Reserves", vec![general("Ann"), general("Bo")]);
    view.seats[1].general_piles = pile("Reserves", vec![None, None]);
    let mut test = TestScreen::new(Lang::En, view);
    test.assert_shows(&["Reserves Ann Bo", "Reserves ▒×2"]);
    test.press("T");
    test.assert_shows(&["Reserves: Ann, Bo", "Reserves: ▒, ▒"]);
}

#[test]
fn a_draft_of_sixteen_fits_80_by_24_with_its_skills_whoever_picks() {
    let names: Vec<String> = ('A'..='P').map(|letter| format!("Sun {letter}")).collect();
    let mut view = table(6);
    view.round = 0;
    view.seats[0].hand.clear();
    view.seats[0].hand_size = 0;
    view.general_piles = pile("Draft", names.iter().map(|name| general(name)).collect());
    let mut test = TestScreen::new(Lang::En, view);
    test.receive(rules_of(&names));
    test.assert_shows(&["Draft", "Sun A ♥4 Art of Sun A", "Sun P ♥4 Art of Sun P"]);

    let mut offer = simple_offer(OfferKind::Choose, "");
    for name in &names {
        offer.options.push(OfferOption {
            term: term("general", name),
            details: Vec::new(),
        });
    }
    test.receive(question("general", vec![offer]));
    test.assert_shows(&["[a]Sun A ♥4 Art of Sun A", "[r]Sun P ♥4 Art of Sun P"]);
    test.hover("Sun P");
    test.assert_shows(&["About Sun P"]);
}
