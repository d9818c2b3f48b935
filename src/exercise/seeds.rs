//! Which random stream each thing is drawn from. Registers and printed sheets depend on this, so
//! it can never change.

use std::hash::Hasher;

use crate::runtime::random::Draws;

/// For an exercise's `varia` clauses.
pub fn for_student(seed: u64, student: &str, exercise: &str) -> Draws {
    stream(["studente", &seed.to_string(), student, exercise])
}

/// For everything else, which depends on the drawn values and not on who drew them.
pub fn for_variant<'a>(exercise: &'a str, values: &'a [(String, String)], purpose: &'a str) -> Draws {
    stream(
        ["variante", exercise, purpose]
            .into_iter()
            .chain(values.iter().flat_map(|(name, value)| [&**name, value])),
    )
}

fn stream<'a>(parts: impl IntoIterator<Item = &'a str>) -> Draws {
    let mut hasher = fnv::FnvHasher::default();
    for part in parts {
        hasher.write(part.as_bytes());
        // No UTF-8 text holds this byte, so the parts cannot run together.
        hasher.write(&[0xFF]);
    }
    Draws::from_seed(hasher.finish())
}
