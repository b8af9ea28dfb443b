//! The bottom of the screen: the question, what can be picked, the player's own cards and skills, and the buttons.

use ratatui::layout::{Constraint, Layout, Rect};
use ratatui::style::Style;

use super::Screen;
use super::canvas::{Canvas, Chip, FAINT, KEY, LIT, NOTABLE, PLAIN, STRONG, card_style, flow, row};
use super::fit::{shared_start, wrap};
use super::item::{Button, Pane, ScreenItem};
use super::picker::PickState;
use crate::base::Seat;
use crate::frontend::client::{Pick, SelectionBuilder};
use crate::protocol::{Bounds, Card, LobbyStage, OfferKind, Picking, Place, SeatView, View, Zone};

/// Without `n`, `q` and `y`, which decline, quit and confirm.
const LETTERS: &str = "abcdefghijklmoprstuvwxz";
const PROMPT_ROWS: usize = 3;
/// From this height on, the cards in hand have frames.
const TALL: u16 = 28;

/// The lines of the prompt, and the rows under it.
pub struct Choices {
    prompt: Vec<Chip>,
    rows: Vec<Vec<Chip>>,
}

impl Choices {
    pub fn height(&self) -> usize {
        self.prompt.len() + self.rows.len() + 1
    }
}

/// A seat's hand, equipment and piles, each card with its place.
fn belongings(seat: &SeatView) -> Vec<(Place, &Card)> {
    let piles = seat
        .piles
        .iter()
        .map(|pile| (Zone::Pile, Some(&pile.id), &pile.cards));
    let zones = [
        (Zone::Hand, None, &seat.hand),
        (Zone::Equipment, None, &seat.equipment),
    ]
    .into_iter()
    .chain(piles);
    let cards = zones.flat_map(|(zone, pile, cards)| {
        let place = move |index| Place {
            zone,
            seat: Some(seat.seat),
            pile: pile.cloned(),
            index: Some(index),
        };
        cards
            .iter()
            .enumerate()
            .map(move |(index, card)| (place(index), card))
    });
    cards.collect()
}

impl Screen<'_> {
    pub(super) fn standing(&self, item: &ScreenItem) -> PickState {
        match (item, &self.client.draft) {
            (ScreenItem::Pick(pick), Some(draft)) => self.picker.standing(draft, *pick),
            _ => PickState::Idle,
        }
    }

    /// The question's cards among the player's own, and then everything that is laid out with the question.
    fn picks(&self) -> [Vec<Pick>; 2] {
        let Some(draft) = &self.client.draft else {
            return Default::default();
        };
        let own = self
            .client
            .view
            .as_ref()
            .and_then(View::own)
            .map(belongings)
            .unwrap_or_default();
        let own: Vec<Pick> = own
            .iter()
            .filter_map(|(place, _)| draft.key_at(place))
            .map(Pick::Card)
            .collect();
        let question = &draft.question;
        let loose = (0..question.cards.len())
            .map(Pick::Card)
            .filter(|pick| !own.contains(pick));
        let needs_chip = |index: &usize| match question.offers[*index].kind {
            OfferKind::Play => question.offers[*index].pool.is_empty(),
            _ => question.offers.len() > 1 || (question.topic == "play" && !question.takes_text),
        };
        let offers = (0..question.offers.len())
            .filter(needs_chip)
            .filter(|it| self.picker.shows(draft, *it))
            .map(Pick::Offer);
        let open = draft.offer().filter(|offer| offer.start.option.is_none());
        let options = (0..open.map_or(0, |offer| offer.options.len())).map(Pick::Option);
        let beside = loose.chain(offers).chain(options).collect();
        [own, beside]
    }

    /// Where the letters run out, the options and then the offers have the first call on them.
    pub(super) fn letters(&self) -> Vec<(char, Pick)> {
        let mut picks = self.picks().concat();
        if picks.len() > LETTERS.len() {
            let is_taken = self
                .client
                .draft
                .as_ref()
                .is_some_and(|draft| draft.selection().is_some());
            picks.sort_by_key(|pick| match pick {
                Pick::Option(_) => 0,
                Pick::Offer(_) if self.picker.asks_how() => 1,
                Pick::Offer(_) if is_taken => 3,
                _ => 2,
            });
        }
        LETTERS.chars().zip(picks).collect()
    }

    /// What can be the next pick, in the order of the Tab key.
    pub(super) fn lit(&self) -> Vec<ScreenItem> {
        let seats = self
            .client
            .view
            .iter()
            .flat_map(|view| &view.order)
            .copied()
            .map(Pick::Target);
        let picks = self.picks().concat().into_iter().chain(seats);
        picks
            .map(ScreenItem::Pick)
            .filter(|item| self.standing(item) == PickState::Lit)
            .collect()
    }

    /// Brackets mark what is lit, a tick what is picked and an arrow the focus, so that none depends on colour.
    pub(super) fn choice(&self, item: ScreenItem, key: &str, words: &str, style: Style) -> Chip {
        let is_seat = matches!(item, ScreenItem::Pick(Pick::Target(_)));
        let (key, key_style, style) = match self.standing(&item) {
            PickState::Picked => (format!("✓{key} "), LIT.reversed(), style.bold().reversed()),
            PickState::Lit if is_seat => (format!("[{key}]"), LIT.reversed(), style),
            PickState::Lit => (format!("[{key}]"), LIT, style.bold()),
            _ if is_seat => (format!("{key} "), PLAIN, style),
            PickState::Instead => (format!(" {key} "), KEY, style),
            PickState::Idle if self.client.draft.is_none() => (String::new(), PLAIN, style),
            PickState::Idle => (
                if key.is_empty() { "" } else { "   " }.into(),
                PLAIN,
                style.dim(),
            ),
        };
        let (arrow, style) = if self.focus.as_ref() == Some(&item) {
            ("▸", style.underlined())
        } else {
            (" ", style)
        };
        Chip::new(arrow, KEY)
            .and(key, key_style)
            .and(words, style)
            .of(item)
    }

    pub(super) fn choices(&self, view: &View, area: Rect) -> Choices {
        let width = usize::from(area.width);
        let (lang, letters, draft) = (self.lang, self.letters(), self.client.draft.as_ref());
        let pick_chip = |pick: Pick, words: &str, style: Style| {
            let letter = letters
                .iter()
                .find(|(_, other)| *other == pick)
                .map_or(' ', |(letter, _)| *letter);
            let ordered = draft.filter(|draft| draft.offer().is_some_and(|offer| offer.ordered));
            let turn = ordered.and_then(|it| {
                it.selection()?
                    .cards
                    .iter()
                    .position(|key| Pick::Card(*key) == pick)
            });
            let chip = self.choice(ScreenItem::Pick(pick), &letter.to_string(), words, style);
            chip.and(
                turn.map(|turn| format!(" #{}", turn + 1))
                    .unwrap_or_default(),
                LIT,
            )
        };
        let mut rows = Vec::new();
        if let Some(draft) = draft {
            let mut groups: [Vec<Chip>; 3] = Default::default();
            let [_, beside] = self.picks();
            let offers = draft
                .question
                .offers
                .iter()
                .enumerate()
                .filter(|(at, _)| beside.contains(&Pick::Offer(*at)));
            let labels = offers
                .filter(|_| self.picker.asks_how())
                .map(|(_, offer)| offer.label.get(lang));
            let lead = shared_start(&labels.collect::<Vec<_>>());
            groups[1].extend((!lead.is_empty()).then(|| Chip::new(lead.trim_end(), PLAIN)));
            for pick in beside {
                match (pick, draft.offer()) {
                    (Pick::Card(key), _) => {
                        let card = &draft.question.cards[key];
                        groups[0].push(match &card.card {
                            Some(face) => pick_chip(pick, card.label.get(lang), card_style(face)),
                            None => pick_chip(pick, lang.pick("▒ face down", "▒ 暗牌"), PLAIN),
                        });
                    }
                    (Pick::Offer(index), _) => {
                        let offer = &draft.question.offers[index];
                        let label = &offer.label.get(lang)[lead.len()..];
                        let name = offer
                            .skill
                            .as_ref()
                            .map_or(label, |skill| skill.name.get(lang));
                        let words = if self.picker.is_fold(draft, index) {
                            &format!("{name}…")
                        } else {
                            label
                        };
                        groups[1].push(pick_chip(pick, words, PLAIN));
                    }
                    (Pick::Option(index), Some(offer)) => {
                        let option = &offer.options[index];
                        let details = option
                            .details
                            .iter()
                            .map(|detail| format!("  {}", detail.get(lang)));
                        let chip = pick_chip(pick, option.term.name.get(lang), PLAIN);
                        groups[2].push(chip.and(details.collect::<String>(), FAINT));
                    }
                    _ => {}
                }
            }
            let [cards, offers, options] = groups;
            rows = [
                flow(cards, width),
                flow(offers, width),
                grid(options, width),
            ]
            .concat();
        }
        // With all cards open, the hand that matters is the current player's.
        if let Some(seat) = view.own().or_else(|| {
            view.seat(view.current?)
                .filter(|seat| !seat.hand.is_empty())
        }) {
            let (mut hand, mut others) = (Vec::new(), Vec::new());
            for (place, card) in belongings(seat) {
                let pile = seat
                    .piles
                    .iter()
                    .find(|pile| Some(&pile.id) == place.pile.as_ref());
                let pile = pile
                    .map(|pile| format!("{}:", pile.name.get(lang)))
                    .unwrap_or_default();
                let name = card.name.get(lang);
                let words = format!(
                    "{pile}{name}{}{}",
                    if name.is_empty() {
                        ""
                    } else {
                        lang.pick(" ", "")
                    },
                    card.corner
                );
                let chips = if place.zone == Zone::Hand {
                    &mut hand
                } else {
                    &mut others
                };
                chips.push(match draft.and_then(|draft| draft.key_at(&place)) {
                    Some(key) => pick_chip(Pick::Card(key), &words, card_style(card)),
                    None => self.choice(ScreenItem::Card(place), "", &words, card_style(card)),
                });
            }
            let skills = seat
                .skills
                .iter()
                .filter_map(|skill| Some((ScreenItem::rule(&skill.rule)?, skill.name.get(lang))));
            let skills = skills
                .map(|(item, name)| self.choice(item, "", name, NOTABLE))
                .collect();
            let titled = |title: &str, chips: Vec<Chip>| {
                (!chips.is_empty())
                    .then(|| Chip::new(title, FAINT))
                    .into_iter()
                    .chain(chips)
            };
            let boxed = boxed(&hand, width);
            if area.height >= TALL && rows.len() + boxed.len() <= usize::from(area.height / 4) {
                rows.extend(boxed);
            } else {
                rows.extend(flow(titled(lang.pick("Hand", "手牌"), hand), width));
            }
            let others = titled(lang.pick("Equipment", "装备"), others);
            rows.extend(flow(
                others.chain(titled(lang.pick("Skills", "技能"), skills)),
                width,
            ));
        }
        let (prompt, style) = self.prompt(view);
        let prompt = wrap(&prompt, width, 0)
            .into_iter()
            .take(PROMPT_ROWS)
            .map(|line| Chip::new(line, style))
            .collect();
        Choices { prompt, rows }
    }

    fn prompt(&self, view: &View) -> (String, Style) {
        let lang = self.lang;
        match (
            &self.client.draft,
            &view.result,
            self.client.waiting.as_deref(),
        ) {
            (Some(draft), ..) => (draft.question.prompt.get(lang).into(), NOTABLE.bold()),
            (_, Some(result), _) => {
                let own = match view
                    .viewer
                    .filter(|_| !result.winners.is_empty() && !self.is_shared)
                {
                    Some(seat) if result.winners.contains(&seat) => {
                        lang.pick("You win! ", "你赢了！")
                    }
                    Some(_) => lang.pick("You lose. ", "你输了。"),
                    None => "",
                };
                (
                    format!("{own}{}", result.line.get(lang)),
                    NOTABLE.bold().reversed(),
                )
            }
            _ if self.has_ended => (
                lang.pick("The table has closed.", "牌桌已关闭。").into(),
                STRONG,
            ),
            (.., Some(seats @ [_, ..])) => {
                let names = self.names(seats);
                (
                    text!("Waiting for {names}…", "等待{names}……")
                        .get(lang)
                        .into(),
                    FAINT,
                )
            }
            _ => (" ".into(), PLAIN),
        }
    }

    fn names(&self, seats: &[Seat]) -> String {
        let names = seats
            .iter()
            .filter_map(|seat| Some(self.client.view.as_ref()?.seat(*seat)?.name.get(self.lang)));
        names.collect::<Vec<_>>().join(self.lang.pick(", ", "、"))
    }

    pub(super) fn draw_choices(
        &self,
        canvas: &mut Canvas,
        area: Rect,
        Choices { prompt, rows }: &Choices,
    ) {
        let heights = [
            Constraint::Length(prompt.len() as u16),
            Constraint::Fill(1),
            Constraint::Length(1),
        ];
        let [top, body, bottom] = Layout::vertical(heights).areas(area);
        canvas.put_lines(top, prompt);
        canvas
            .map
            .stops
            .extend(rows.iter().flatten().filter_map(|chip| chip.item.clone()));
        let has_focus = |row: &Vec<Chip>| {
            row.iter()
                .any(|chip| chip.item.is_some() && chip.item == self.focus)
        };
        if let Some(at) = rows.iter().position(has_focus).filter(|_| self.shows_focus) {
            let lowest = (at + 1).saturating_sub(body.height.max(1).into());
            self.scrolls.set(
                Pane::Choices,
                self.scrolls.get(Pane::Choices).clamp(lowest, at),
            );
        }
        let first = self.scrolls.limit(Pane::Choices, rows.len(), body.height);
        for (index, chips) in rows[first..].iter().enumerate() {
            canvas.put_all(row(body, index), chips);
        }
        canvas.map.panes.push((body, Pane::Choices));
        let bottom = self.draw_arrows(
            canvas,
            bottom,
            Pane::Choices,
            first,
            rows.len() - first > body.height.into(),
        );
        let rest = self.draw_buttons(canvas, bottom);
        canvas.put(rest, &Chip::new(format!(" {}", draft_words(self)), NOTABLE));
    }

    pub(super) fn draw_buttons(&self, canvas: &mut Canvas, area: Rect) -> Rect {
        let button = |(key, words, action): (&str, &str, Button)| {
            let item = ScreenItem::Button(action);
            let is_ready = action != Button::Confirm
                || self
                    .client
                    .draft
                    .as_ref()
                    .is_some_and(SelectionBuilder::is_complete);
            let arrow = Chip::new(
                if self.focus.as_ref() == Some(&item) {
                    "▸"
                } else {
                    " "
                },
                KEY,
            );
            let chip = match is_ready {
                true => arrow.and(format!("[{key}]"), LIT).and(words, STRONG),
                false => arrow.and(format!(" {key} {words}"), FAINT),
            };
            chip.of(item)
        };
        let buttons: Vec<Chip> = self.buttons().into_iter().map(button).collect();
        canvas
            .map
            .stops
            .extend(buttons.iter().filter_map(|chip| chip.item.clone()));
        canvas.put_all(area, &buttons)
    }

    /// Each with its key and its words.
    pub(super) fn buttons(&self) -> Vec<(&str, &str, Button)> {
        let (lang, client) = (self.lang, &self.client);
        let mut buttons = Vec::new();
        let owned = client.lobby.as_ref().filter(|_| client.is_owner());
        if let Some(draft) = &client.draft {
            buttons.push(("Enter", lang.pick("OK", "确定"), Button::Confirm));
            buttons.extend(
                draft
                    .question
                    .decline
                    .iter()
                    .map(|words| ("n", words.get(lang), Button::Decline)),
            );
            buttons.extend(
                self.picker
                    .can_go_back()
                    .then(|| ("Esc", lang.pick("Back", "返回"), Button::Back)),
            );
        } else if client.replay.is_some() {
            let auto = if self.next_step.is_some() {
                lang.pick("Pause", "暂停")
            } else {
                lang.pick("Play", "播放")
            };
            buttons.extend([
                ("←", lang.pick("Back", "上一步"), Button::Step(-1)),
                ("→", lang.pick("Next", "下一步"), Button::Step(1)),
                ("↑", lang.pick("Last turn", "上回合"), Button::PreviousTurn),
                ("↓", lang.pick("Next turn", "下回合"), Button::NextTurn),
                ("Space", auto, Button::AutoPlay),
            ]);
        } else if owned.is_some_and(|lobby| lobby.stage == LobbyStage::Waiting) {
            buttons.push((
                "b",
                lang.pick("Fill with bots", "用电脑补满"),
                Button::FillBots,
            ));
            buttons.push(("s", lang.pick("Start", "开始"), Button::Start));
        } else if self.is_over() {
            let again = owned.filter(|lobby| lobby.stage == LobbyStage::Over);
            buttons
                .extend(again.map(|_| ("s", lang.pick("Play again", "再来一局"), Button::Start)));
            buttons.push(("q", lang.pick("Quit", "退出"), Button::Quit));
        } else if client.lobby.is_none() {
            buttons.push(("Space", lang.pick("Skip ahead", "快进"), Button::Hurry));
        }
        buttons
    }
}

/// Three rows for each row of cards.
fn boxed(cards: &[Chip], width: usize) -> Vec<Vec<Chip>> {
    let framed = |card: &Chip| {
        let spans = Chip::new("│", FAINT)
            .spans
            .into_iter()
            .chain(card.spans.clone())
            .collect();
        Chip {
            spans,
            item: card.item.clone(),
        }
        .and(" │", FAINT)
    };
    let edge = |row: &[Chip], left: char, right: char| -> Vec<Chip> {
        row.iter()
            .map(|card| {
                Chip::new(
                    format!("{left}{}{right}", "─".repeat(card.width() - 2)),
                    FAINT,
                )
            })
            .collect()
    };
    let rows = flow(cards.iter().map(framed), width).into_iter();
    rows.flat_map(|row| [edge(&row, '╭', '╮'), row.clone(), edge(&row, '╰', '╯')])
        .collect()
}

/// Columns of one width.
fn grid(chips: Vec<Chip>, width: usize) -> Vec<Vec<Chip>> {
    let widest = chips.iter().map(Chip::width).max().unwrap_or(0).min(width);
    let padded = |chip: Chip| {
        let padding = " ".repeat(widest.saturating_sub(chip.width()));
        chip.and(padding, PLAIN)
    };
    flow(chips.into_iter().map(padded), width)
}

/// What the answer still needs, or else whom it is aimed at.
fn draft_words(screen: &Screen) -> String {
    let (lang, Some(draft)) = (screen.lang, &screen.client.draft) else {
        return String::new();
    };
    let (Some(offer), Some(selection), Some(next)) =
        (draft.offer(), draft.selection(), draft.next())
    else {
        return if screen.picker.asks_how() {
            lang.pick("Use it how?", "请选择用法")
        } else {
            ""
        }
        .into();
    };
    if draft.needs_option() {
        return lang.pick("Choose one", "请选择一项").into();
    }
    if offer.picking == Picking::Whole {
        return next
            .note
            .as_ref()
            .map(|note| note.get(lang).into())
            .unwrap_or_default();
    }
    let count = |noun: &str, has: usize, more: usize, Bounds { min, max }: Bounds| {
        let max = if min < max {
            max.min(has + more).max(min)
        } else {
            max
        };
        let wanted = if min < max {
            format!("{min}-{max}")
        } else {
            max.to_string()
        };
        (more > 0).then(|| format!("{noun} {has}/{wanted}"))
    };
    let parts = [
        count(
            lang.pick("Cards", "选牌"),
            selection.cards.len(),
            next.cards.len(),
            offer.cards,
        ),
        count(
            lang.pick("Targets", "选目标"),
            selection.targets.len(),
            next.targets.len(),
            next.target_count,
        ),
        (!selection.targets.is_empty()).then(|| format!("→ {}", screen.names(&selection.targets))),
    ];
    parts
        .into_iter()
        .flatten()
        .collect::<Vec<String>>()
        .join("  ")
}
