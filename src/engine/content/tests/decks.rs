//! Card notation, decks, and families of cards.

use super::*;

fn count(content: &Content, deck: &str, pattern: &str) -> usize {
    let pattern = content.parse_card(pattern, &[]).unwrap();
    get(&content.decks, deck)
        .cards
        .iter()
        .filter(|face| face.matches(&pattern))
        .count()
}

#[test]
fn a_card_may_be_written_in_many_ways() {
    let content = load(&[], &[]).clean();
    let seven = Face {
        kind: name!("standard:slash"),
        suit: Some(Suit::Spade),
        rank: Some(7),
    };
    for written in [
        "slash spade 7",
        "slash ♠7",
        "slash♠️7",
        "杀 黑桃 7",
        "杀黑桃7",
        " SLASH  Spades\t7 ",
        "ｓｌａｓｈ　ｓｐａｄｅ　７",
        "standard：slash spade7",
    ] {
        assert_eq!(content.parse_card(written, &[]), Ok(seven), "{written}");
    }
    for (written, kind, corner) in [
        ("桃 红心 q", "peach", "♥Q"),
        ("桃红桃A", "peach", "♥A"),
        ("闪 方片 10", "jink", "♦10"),
        ("闪 草花 J", "jink", "♣J"),
        ("Eight Diagram club 2", "eight_diagram", "♣2"),
        ("jink 方块", "jink", "♦"),
        ("jink K", "jink", "K"),
        ("jink", "jink", ""),
    ] {
        let face = content.parse_card(written, &[]).unwrap();
        assert_eq!(face.kind.bare().as_str(), kind);
        assert_eq!(face.corner().as_str(), corner);
    }
}

#[test]
fn a_wrong_card_says_which_part_is_wrong() {
    let content = load(&[], &[]).clean();
    for (written, message) in [
        ("slasha", "unknown card `slasha`"),
        ("杀手 黑桃 7", "unknown card `杀手`"),
        ("slsh heart 15", "unknown card `slsh`"),
        ("slash spade 0", "`0` is not a rank"),
        ("slash 14", "`14` is not a rank"),
        ("slash spade 7 8", "`7 8` is not a rank"),
        ("slash heartz 7", "`heartz` is not a suit"),
        (" ", "a card is written `NAME SUIT RANK`"),
    ] {
        assert_eq!(
            content.parse_card(written, &[]).unwrap_err().message.en,
            message
        );
    }
}

#[test]
fn counts_come_before_the_card() {
    for written in ["3 x peach", "3x peach", "3 X peach", "３×peach", "3*peach"] {
        assert_eq!(split_count(written), Ok((Some(3), "peach".into())));
    }
    assert_eq!(split_count("3 xiao"), Ok((None, "3 xiao".into())));
    assert!(split_count("0 x peach").is_err());
    assert!(split_count("-1 x peach").is_err());
}

#[test]
fn a_name_means_the_nearest_card_in_scope() {
    let bow = "[card.bow]\ntype = 'weapon'\nname = '弓'";
    let content = load(&[&Mod::new("one", bow), &Mod::new("two", bow)], &[]).clean();
    let scope_of_two = content.scopes.of(name!("two"));
    let scope_of_standard = content.scopes.of(name!("standard"));
    for written in ["bow", "BOW", "弓"] {
        let face = content.parse_card(written, scope_of_two).unwrap();
        assert_eq!(face.kind, name!("two:bow"));
        let ambiguous = content.parse_card(written, &[]).unwrap_err();
        assert!(ambiguous.help[0].en.contains("`one:bow`, `two:bow`"));
        assert!(content.parse_card(written, scope_of_standard).is_err());
    }
}

#[test]
fn a_deck_extends_then_removes_then_adds() {
    let content = load(&[&Mod::raid()], &[]).clean();
    assert_eq!(get(&content.decks, "raid:raid").cards.len(), 109);
    assert_eq!(
        ["lightning", "longbow", "peach ♦Q"].map(|card| count(&content, "raid:raid", card)),
        [0, 1, 4]
    );

    let data =
        "[deck.few]\nextends = ['standard']\nremove = ['slash', '2 x jink']\ncards = ['slash ♠7']";
    let content = load_data(data).clean();
    assert_eq!(
        ["slash", "jink"].map(|card| count(&content, "raid:few", card)),
        [1, 13]
    );
}

#[test]
fn an_override_removes_from_the_deck_as_it_was() {
    let content = load_data("[deck.standard]\noverride = true\nremove = ['lightning']").clean();
    assert_eq!(get(&content.decks, "standard:standard").cards.len(), 106);
    let content = load(&[], &["deck.standard.remove=lightning, jink"]).clean();
    assert_eq!(get(&content.decks, "standard:standard").cards.len(), 91);
}

#[test]
fn a_count_keeps_the_spread_of_suits_and_reaches_decks_that_extend_it() {
    let sets = [
        "deck.standard.count.slash=60",
        "deck.standard.count.桃=0",
        "deck.raid.count.jink=5",
    ];
    let content = load(&[&Mod::raid()], &sets).clean();
    assert_eq!(
        ["slash", "slash heart", "peach"].map(|card| count(&content, "standard:standard", card)),
        [60, 6, 0]
    );
    assert_eq!(
        ["slash", "jink", "jink heart"].map(|card| count(&content, "raid:raid", card)),
        [58, 5, 1]
    );
}

#[test]
fn decks_that_double_or_loop_get_one_report() {
    let doubling: String = (1..900)
        .map(|n| format!("[deck.d{n}]\nextends = ['d{0}', 'd{0}']\n", n - 1))
        .collect();
    load_data(&format!("{doubling}[deck.d0]\nextends = ['standard']"))
        .reports(&[&["main.toml:10", "too large"]]);
    load_data("[deck.a]\nextends = ['b']\nremove = ['jink']\n[deck.b]\nextends = ['a']")
        .reports(&[&[":5", "cycle"]]);
    let many: String = (0..1001).map(|n| format!("[deck.d{n}]\n")).collect();
    load_data(&many).reports(&[&["more than 1000 decks"]]);
}

#[test]
fn a_family_reaches_its_head() {
    let data = "[card.b]\ntype = 'basic'\nfamily = 'a'\noffsets = ['slash', 'trick']\n\
                [card.a]\ntype = 'basic'\nfamily = 'slash'\nelement = 'fire'";
    let content = load_data(data).clean();
    let card = get(&content.cards, "raid:b");
    assert_eq!(card.family, name!("standard:slash"));
    assert_eq!(card.offsets_families, [card.family]);
    assert_eq!(card.offsets_types, [CardType::Trick]);
    assert_eq!(get(&content.cards, "raid:a").element, Element::Fire);
    load_data(&data.replace("family = 'slash'", "family = 'b'"))
        .reports(&[&["`family` makes a cycle"]]);
}
