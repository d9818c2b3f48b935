//! The submissions in tests/bank/, a file for each topic of the bank of exercises.
//!
//! A submission starts with `=== EXERCISE EXTENSIONS | piece | slip | esito`. The wrong one has the slip in
//! place of the piece, and `@name@` stands for a value of the student's variant.

use super::{read, root};

/// A right and a wrong answer to one exercise, in one language.
pub struct Answers {
    pub exercise: String,
    pub extension: String,
    pub right: String,
    pub wrong: String,
    /// The `esito` that the wrong one must get.
    pub outcome: String,
}

pub fn answers(topic: &str) -> Vec<Answers> {
    let mut answers = Vec::new();
    for block in read(root(), &format!("tests/bank/{topic}.txt")).split("=== ").skip(1) {
        let (header, code) = block.split_once('\n').unwrap();
        let [names, piece, slip, outcome] = header.split(" | ").collect::<Vec<_>>()[..] else {
            panic!("{header}")
        };
        let (exercise, extensions) = names.split_once(' ').unwrap();
        assert!(code.contains(piece), "{header}");
        answers.extend(extensions.split(' ').map(|extension| Answers {
            exercise: exercise.into(),
            extension: extension.into(),
            right: code.into(),
            wrong: code.replacen(piece, slip, 1),
            outcome: outcome.into(),
        }));
    }
    answers
}
