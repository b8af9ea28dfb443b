//! The seats, in two rows with the table between them.

use ratatui::layout::{Constraint, Flex, Layout, Rect};
use ratatui::style::Style;

use super::Screen;
use super::canvas::{
    Canvas, Chip, FAINT, NOTABLE, PLAIN, RED, STRONG, card_style, flow, row, tint,
};
use super::item::ScreenItem;
use crate::base::Lang;
use crate::protocol::{Badge, Card, Life, Occupant, SeatView, View};

const MOST_IN_A_ROW: usize = 5;
const WIDEST: u16 = 40;
/// What a seat's facts are cut to, one width after another, until they all fit.
const CUTS: [usize; 6] = [WIDEST as usize, 14, 11, 9, 7, 5];

/// The far and the near row from left to right. The viewer sits near, and turns pass anticlockwise.
pub fn ring(view: &View) -> [Vec<&SeatView>; 2] {
    let mut seats: Vec<&SeatView> = view
        .order
        .iter()
        .filter_map(|seat| view.seat(*seat))
        .collect();
    let own = seats
        .iter()
        .position(|seat| Some(seat.seat) == view.viewer)
        .unwrap_or(0);
    let near = if seats.len() <= MOST_IN_A_ROW {
        seats.len().min(1)
    } else {
        seats.len() / 2
    };
    seats.rotate_left(own);
    seats.rotate_right(near / 2);
    let far = seats.split_off(near).into_iter().rev().collect();
    [far, seats]
}

pub fn badge_words(badge: &Badge, lang: Lang) -> String {
    let value = badge
        .value
        .as_ref()
        .map(|value| format!(":{}", value.get(lang)));
    format!("{}{}", badge.term.name.get(lang), value.unwrap_or_default())
}

impl Screen<'_> {
    pub(super) fn draw_seats(
        &self,
        canvas: &mut Canvas,
        area: Rect,
        view: &View,
        seats: &[&SeatView],
    ) {
        let widest = if seats.len() == 1 { area.width } else { WIDEST };
        let width = (area.width / seats.len().max(1) as u16).min(widest);
        let areas = Layout::horizontal(seats.iter().map(|_| Constraint::Length(width)))
            .flex(Flex::Center)
            .split(area);
        seats
            .iter()
            .zip(areas.iter())
            .for_each(|(seat, area)| self.draw_seat(canvas, *area, view, seat));
    }

    fn draw_seat(&self, canvas: &mut Canvas, area: Rect, view: &View, seat: &SeatView) {
        let item = ScreenItem::seat(seat.seat);
        canvas.map.spots.push((area, item.clone()));
        canvas.map.stops.push(item.clone());
        let color = if seat.life == Life::Alive {
            tint(seat.color.as_ref())
        } else {
            FAINT
        };
        let ([corner, across, down], frame) = if view.current == Some(seat.seat) {
            (["┏", "━", "┃"], color.bold())
        } else {
            (["┌", "─", "│"], color)
        };
        let [edge, inside] =
            Layout::horizontal([Constraint::Length(1), Constraint::Fill(1)]).areas(area);
        let body = |area: Rect| Rect {
            y: area.y + 1,
            height: area.height.saturating_sub(1),
            ..area
        };
        canvas.fill(body(edge), down, frame);

        let number = (seat.seat.index() + 1).to_string();
        let mut title = self.choice(item, &number, seat.name.get(self.lang), color.bold());
        if title.spans[0].content == " " {
            title.spans[0] = ratatui::text::Span::styled(corner, frame);
        }
        let rest = canvas.put(area, &title);
        canvas.fill(
            Rect {
                width: rest.width.saturating_sub(1),
                ..rest
            },
            across,
            frame,
        );

        let inside = body(inside);
        for (index, chips) in self.fitted(view, seat, inside).iter().enumerate() {
            canvas.put_all(row(inside, index), chips);
        }
    }

    /// Drops what can be read elsewhere before it shortens names, and counts what still has no room.
    fn fitted(&self, view: &View, seat: &SeatView, area: Rect) -> Vec<Vec<Chip>> {
        let (width, height) = (usize::from(area.width), usize::from(area.height));
        let (vitals, things) = (self.vitals(view, seat), self.things(view, seat));
        let lang = self.lang;
        let kingdom = seat
            .kingdom
            .iter()
            .map(|it| Chip::new(it.name.get(lang), tint(seat.color.as_ref())));
        let distance = view
            .own()
            .and_then(|own| *own.distances.get(seat.seat.index())?)
            .filter(|steps| *steps > 0);
        let distance =
            distance.map(|steps| Chip::new(format!("{}{steps}", lang.pick("↔", "距")), FAINT));
        let range = seat
            .range
            .map(|range| Chip::new(format!("{}{range}", lang.pick("range ", "范围")), FAINT));
        let longer: Vec<Chip> = vitals
            .iter()
            .cloned()
            .chain(kingdom)
            .chain(distance)
            .chain(range)
            .collect();
        let skills = seat
            .skills
            .iter()
            .filter(|_| view.viewer != Some(seat.seat));
        let skills = skills
            .map(|skill| Chip::new(skill.name.get(lang), FAINT).of(ScreenItem::rule(&skill.rule)))
            .collect();

        let apart = [longer.clone(), things.clone(), skills]
            .map(|chips| flow(chips, width))
            .concat();
        let cut = |head: &[Chip], cells: usize| {
            flow(
                head.iter()
                    .cloned()
                    .chain(things.iter().map(|chip| chip.shortened(cells))),
                width,
            )
        };
        let tries = CUTS
            .into_iter()
            .flat_map(|cells| [cut(&longer, cells), cut(&vitals, cells)]);
        if let Some(rows) = [apart]
            .into_iter()
            .chain(tries)
            .find(|rows| rows.len() <= height)
        {
            return rows;
        }
        let mut chips = cut(&vitals, CUTS[CUTS.len() - 1]).concat();
        let all = chips.len();
        while chips.pop().is_some() {
            let more = Chip::new(format!("+{}", all - chips.len()), STRONG);
            let rows = flow(chips.iter().cloned().chain([more]), width);
            if rows.len() <= height {
                return rows;
            }
        }
        Vec::new()
    }

    pub(super) fn vitals(&self, view: &View, seat: &SeatView) -> Vec<Chip> {
        let lang = self.lang;
        let mut chips = Vec::new();
        if seat.life == Life::Dead {
            chips.push(Chip::new(lang.pick("dead", "阵亡"), FAINT));
        } else {
            let hp = seat
                .hp
                .zip(seat.max_hp)
                .filter(|_| seat.general.is_some() || view.round > 0);
            let style = |hp| if hp <= 1 { RED.bold() } else { PLAIN };
            chips.extend(
                hp.map(|(hp, most)| Chip::new("♥", RED).and(format!("{hp}/{most}"), style(hp))),
            );
            chips.push(Chip::new(
                format!("{}{}", lang.pick("▤", "牌"), seat.hand_size),
                PLAIN,
            ));
        }
        chips.extend(
            (view.viewer == Some(seat.seat))
                .then(|| Chip::new(lang.pick("you", "你"), STRONG.reversed())),
        );
        let role = seat.role.iter();
        chips.extend(role.map(|role| {
            Chip::new(role.name.get(lang), NOTABLE.bold()).of(ScreenItem::rule(&role.rule))
        }));
        chips.extend(
            seat.score
                .map(|score| Chip::new(format!("{}{score}", lang.pick("score ", "得分")), PLAIN)),
        );
        chips.extend(
            (seat.life == Life::Benched).then(|| Chip::new(lang.pick("benched", "离场"), NOTABLE)),
        );
        let has_won = view
            .result
            .as_ref()
            .is_some_and(|result| result.winners.contains(&seat.seat));
        chips.extend(has_won.then(|| Chip::new(lang.pick("★wins", "★胜"), NOTABLE.bold())));
        chips
    }

    /// What lies before a seat, the most pressing first.
    fn things(&self, view: &View, seat: &SeatView) -> Vec<Chip> {
        let lang = self.lang;
        let card = |sign: &str, card: &Card, style: Style| {
            let name = Some(card.name.get(lang))
                .filter(|name| !name.is_empty())
                .unwrap_or(&card.corner);
            Chip::new(format!("{sign}{name}"), style).of(ScreenItem::rule(&card.rule))
        };
        let mut chips: Vec<Chip> = seat.delayed.iter().map(|it| card("!", it, RED)).collect();
        let badge = |badge: &Badge| {
            Chip::new(badge_words(badge, lang), NOTABLE).of(ScreenItem::rule(&badge.term.rule))
        };
        chips.extend(seat.badges.iter().map(badge));
        chips.extend(seat.equipment.iter().map(|it| card("·", it, PLAIN)));
        chips.extend(
            seat.piles
                .iter()
                .map(|it| Chip::new(format!("{}×{}", it.count, it.name.get(lang)), NOTABLE)),
        );
        chips.extend(
            seat.said
                .iter()
                .map(|said| Chip::new(said.get(lang), STRONG)),
        );
        chips.extend(
            seat.played
                .iter()
                .map(|it| card("", it, card_style(it).bold())),
        );
        let chair = self
            .client
            .lobby
            .as_ref()
            .and_then(|lobby| lobby.seats.get(seat.seat.index()));
        if let Some(chair) = chair.filter(|chair| chair.occupant == Occupant::Person) {
            chips.extend((!chair.connected).then(|| Chip::new(lang.pick("offline", "掉线"), RED)));
            chips.extend(
                chair
                    .name
                    .iter()
                    .map(|name| Chip::new(format!("@{name}"), PLAIN)),
            );
        }
        let known = seat.hand.iter().filter(|_| view.viewer != Some(seat.seat));
        chips.extend(known.map(|it| card("▤", it, card_style(it).italic())));
        chips
    }
}
