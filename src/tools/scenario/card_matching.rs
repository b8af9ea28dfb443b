//! Comparing real cards with the cards that a scenario writes, which may leave out suit and rank.

use crate::engine::content::Face;
use crate::engine::rules::{Game, Rulebook};
use crate::engine::state::{CardId, CardState};

/// How far something is from what a step wrote. Where several things match, the closest is meant.
pub(super) type MatchDistance = u8;

pub(super) const EXACT: MatchDistance = 0;
/// Added when a card matches only as it is printed, and not as skills make it count.
const AS_PRINTED: MatchDistance = 1;
/// The step names the card's family, and not its own kind.
const BY_FAMILY: MatchDistance = 2;
/// A reading that is allowed only for convenience. It ranks after all that the step spells out.
pub(super) const LENIENT: MatchDistance = 10;

/// The names by which a step may call a card that a skill turns into another.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum AcceptedNames {
    /// Only the name of what it counts as.
    Effective,
    EffectiveOrPrinted,
}

/// How far a face is from the pattern, or `None` if it doesn't match.
pub(super) fn face_distance(book: &Rulebook, face: Face, pattern: &Face) -> Option<MatchDistance> {
    let as_family = Face {
        kind: book.card(face.kind).family,
        ..face
    };
    if face.matches(pattern) {
        Some(EXACT)
    } else if as_family.matches(pattern) {
        Some(BY_FAMILY)
    } else {
        None
    }
}

/// Like [`face_distance`], for a card in a game. The pattern may have either the suit and rank that
/// the card counts as, or those that are printed on it.
pub(super) fn card_distance(
    game: &Game,
    id: CardId,
    pattern: &Face,
    accepted: AcceptedNames,
) -> Option<MatchDistance> {
    let effective = game.card(id).face();
    let printed = game.state().card(id).face;
    let with_printed_corner = Face {
        kind: effective.kind,
        ..printed
    };
    let mut faces = vec![(effective, EXACT), (with_printed_corner, AS_PRINTED)];
    if accepted == AcceptedNames::EffectiveOrPrinted {
        faces.push((printed, AS_PRINTED));
    }
    faces
        .into_iter()
        .filter_map(|(face, penalty)| Some(face_distance(&game.book, face, pattern)? + penalty))
        .min()
}

/// The card's face, under the name of the delayed trick that it was converted to, if any.
pub(super) fn converted_face(card: &CardState) -> Face {
    Face {
        kind: card.acts_as.unwrap_or(card.face.kind),
        ..card.face
    }
}
