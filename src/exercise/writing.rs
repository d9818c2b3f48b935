//! What a solution does with files, which only all its cases together can tell.

use std::collections::BTreeSet;

use super::files::DRAWING;
use super::{Answer, Case, Input};
use crate::picture::Drawing;

#[derive(Clone, Default)]
pub struct Writing {
    /// The files that it writes on any case.
    names: BTreeSet<String>,
    /// It always prints the same, such as «Fatto!», which is then no part of the answer.
    is_screen_free: bool,
}

impl Writing {
    pub fn of(cases: &[Case]) -> Writing {
        let names: BTreeSet<String> =
            cases.iter().flat_map(|case| case.expected.files().keys().cloned()).collect();
        let screens: BTreeSet<&str> =
            cases.iter().filter_map(|case| case.expected.printed()).map(str::trim).collect();
        Writing {
            is_screen_free: !names.is_empty()
                && screens.len() == 1
                && (cases.len() > 1 || screens.contains("")),
            names,
        }
    }

    /// A file that it rewrites elsewhere, and leaves alone here, must stay as it was given.
    pub fn completed(&self, input: &Input, answer: Answer) -> Answer {
        let Some(printed) = answer.printed().filter(|_| !self.names.is_empty()) else { return answer };
        let mut files = input.launch().files.clone();
        files.retain(|name, _| self.names.contains(name));
        // One that draws elsewhere, and not here, must leave the sheet blank.
        files.extend(self.names.contains(DRAWING).then(|| (DRAWING.into(), Drawing::default().to_json())));
        files.extend(answer.files().clone());
        if self.is_screen_free {
            Answer::Saved { printed: String::new(), files }
        } else {
            Answer::of_program(printed.into(), files)
        }
    }
}
