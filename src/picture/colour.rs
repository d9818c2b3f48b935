//! Colours by their Italian names, for drawings and for text on a terminal.

use std::fmt;

use serde::{Deserialize, Serialize};

use crate::diagnostic::italian::listed;
use crate::diagnostic::spelling::did_you_mean;
use crate::diagnostic::text::{folded, shortened};
use crate::diagnostic::{Result, failure};

/// Red, green and blue.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Colour(pub [u8; 3]);

/// Middle tones, which show on a light terminal and on a dark one.
const NAMED: [(&str, Colour); 14] = [
    ("nero", Colour::BLACK),
    ("bianco", Colour::WHITE),
    ("grigio", Colour([135, 135, 135])),
    ("rosso", Colour([225, 35, 35])),
    ("arancione", Colour([255, 135, 0])),
    ("giallo", Colour([255, 205, 0])),
    ("verde", Colour([20, 165, 45])),
    ("azzurro", Colour([70, 180, 255])),
    ("blu", Colour([30, 95, 240])),
    ("viola", Colour([150, 80, 215])),
    ("rosa", Colour([255, 135, 185])),
    ("marrone", Colour([145, 85, 35])),
    ("oro", Colour([210, 165, 20])),
    ("turchese", Colour([0, 185, 175])),
];

impl Colour {
    pub const BLACK: Colour = Colour([0; 3]);
    pub const WHITE: Colour = Colour([255; 3]);

    /// A name, or `#rrggbb`.
    pub fn parse(written: &str) -> Result<Colour> {
        let name = folded(written.trim());
        let by_name = NAMED.iter().find(|(known, _)| *known == name).map(|(_, colour)| *colour);
        let digits = name.strip_prefix('#').filter(|digits| digits.len() == 6 && !digits.starts_with('+'));
        let by_code = digits.and_then(|digits| u32::from_str_radix(digits, 16).ok()).map(|code| {
            let [_, red, green, blue] = code.to_be_bytes();
            Colour([red, green, blue])
        });
        by_name.or(by_code).ok_or_else(|| {
            let names = NAMED.map(|(name, _)| name);
            let all = format!("ci sono {}, oppure un codice come \"#ff8800\"", listed(names, "e"));
            failure!(WRONG_ARGUMENT, "non conosco il colore «{}»", shortened(written, 40))
                .help(did_you_mean(&name, names).unwrap_or(all))
        })
    }

    /// The nearest in the cube of a terminal's 256 colours.
    fn terminal_code(self) -> u8 {
        const LEVELS: [u8; 6] = [0, 95, 135, 175, 215, 255];
        let nearest = |channel: u8| (0..6).min_by_key(|&level| LEVELS[usize::from(level)].abs_diff(channel));
        16 + self.0.into_iter().fold(0, |code, channel| 6 * code + nearest(channel).unwrap_or(0))
    }
}

impl fmt::Display for Colour {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let [red, green, blue] = self.0;
        write!(f, "#{red:02x}{green:02x}{blue:02x}")
    }
}

#[derive(Clone, Copy, Default)]
pub struct Style {
    pub ink: Option<Colour>,
    pub paper: Option<Colour>,
    pub is_bold: bool,
}

impl Style {
    pub const BOLD: Style = Style { ink: None, paper: None, is_bold: true };

    pub fn in_ink(ink: Colour) -> Style {
        Style { ink: Some(ink), ..Style::default() }
    }

    /// The text between a terminal's escapes. A part that has its own style keeps it.
    pub fn applied(self, text: &str) -> String {
        let switches = [
            self.ink.map(|ink| (format!("38;5;{}", ink.terminal_code()), 39)),
            self.paper.map(|paper| (format!("48;5;{}", paper.terminal_code()), 49)),
            self.is_bold.then(|| ("1".to_owned(), 22)),
        ];
        switches.into_iter().flatten().fold(text.to_owned(), |text, (on, off)| {
            let (on, off) = (format!("\x1B[{on}m"), format!("\x1B[{off}m"));
            format!("{on}{}{off}", text.replace(&off, &on))
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_colour_has_a_name_or_a_code() {
        assert_eq!(Colour::parse(" Nero ").unwrap(), Colour::BLACK);
        assert_eq!(Colour::parse("#FF8800").unwrap().to_string(), "#ff8800");
        assert_eq!(Colour::parse("rossa").unwrap_err().help.as_deref(), Some("forse intendevi `rosso`"));
        assert!(["#ff880", "#+f8800", ""].iter().all(|written| Colour::parse(written).is_err()));
    }

    #[test]
    fn the_outer_colour_comes_back_after_an_inner_one() {
        let inner = Style::in_ink(Colour::WHITE).applied("b");
        assert_eq!(
            Style::in_ink(Colour::BLACK).applied(&format!("a{inner}c")),
            "\x1B[38;5;16ma\x1B[38;5;231mb\x1B[38;5;16mc\x1B[39m"
        );
    }
}
