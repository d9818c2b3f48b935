//! What the name of a file or folder says about its student and its exercise.

use crate::diagnostic::italian::folded;
use crate::exercise::class_list::{Student, file_stem};

const EXERCISE_WORDS: [&str; 9] =
    ["es", "ese", "eser", "eserc", "esercizio", "ex", "exercise", "problema", "domanda"];

/// Runs of letters and runs of digits, without case or accents, each with its bytes in `name`.
fn words(name: &str) -> Vec<(String, std::ops::Range<usize>)> {
    let kind = |c: char| (c.is_alphanumeric(), c.is_numeric());
    let characters: Vec<(usize, char)> = name.char_indices().collect();
    let runs = characters.chunk_by(|a, b| kind(a.1) == kind(b.1)).filter(|run| run[0].1.is_alphanumeric());
    let ranges = runs.map(|run| run[0].0..run[0].0 + run.iter().map(|it| it.1.len_utf8()).sum::<usize>());
    ranges.map(|range| (folded(&name[range.clone()]), range)).collect()
}

/// The exercises that a name gives, by name or by number, and what is left of it without them.
/// A number that is no exercise's gives a place past the last.
pub fn exercises_in(name: &str, exercises: &[String]) -> (Vec<usize>, String) {
    let words = words(name);
    let (mut found, mut rest, mut start, mut kept) = (Vec::new(), String::new(), 0, 0);
    while start < words.len() {
        let joined = |count: usize| words[start..start + count].iter().map(|it| &*it.0).collect::<String>();
        let plain = |exercise: &String| folded(exercise).replace('_', "");
        let by_name = (1..=words.len() - start)
            .rev()
            .find_map(|count| Some((exercises.iter().position(|it| plain(it) == joined(count))?, count)));
        let number =
            |place: usize| words.get(place)?.0.parse::<usize>().ok().map(|number| number.wrapping_sub(1));
        let by_number = || match EXERCISE_WORDS.contains(&&*words[start].0) {
            true => Some((number(start + 1)?, 2)),
            false => Some((number(0).filter(|&place| words.len() == 1 && place < exercises.len())?, 1)),
        };
        let Some((exercise, count)) = by_name.or_else(by_number) else {
            start += 1;
            continue;
        };
        found.extend(Some(exercise).filter(|it| !found.contains(it)));
        rest.push_str(&name[kept..words[start].1.start]);
        kept = words[start + count - 1].1.end;
        start += count;
    }
    (found, (rest + &name[kept..]).trim_matches(|c: char| !c.is_alphanumeric()).into())
}

/// From `Mario Rossi_123_assignsubmission_file_es1.c`: the name, the number and what follows.
pub fn moodle_parts(name: &str) -> Option<(&str, &str, &str)> {
    let (owner, rest) = name.split_once("_assignsubmission_")?;
    let (student, number) = owner.rsplit_once('_').filter(|(_, number)| number.parse::<u64>().is_ok())?;
    Some((student, number, rest.split_once('_').map_or("", |(_, file)| file)))
}

/// The same for a name written in any order, case or punctuation.
pub fn name_key(name: &str) -> Vec<String> {
    let mut words: Vec<String> = words(&name.replace(['\'', '’'], "")).into_iter().map(|it| it.0).collect();
    words.sort();
    words
}

/// The students that `written` may mean: by id, or else by name, or else by an id among its words.
pub fn students_called<'a>(
    written: &str,
    class: impl Iterator<Item = &'a Student> + Clone,
) -> Vec<&'a Student> {
    let key = name_key(written);
    let is_named = |name: &str| !key.is_empty() && name_key(name) == key;
    let tests: [&dyn Fn(&Student) -> bool; 4] = [
        &|student| student.id == written || file_stem(&student.id) == written,
        &|student| student.id.to_lowercase() == written.to_lowercase(),
        &|student| is_named(&student.name) || student.id.contains(' ') && is_named(&student.id),
        &|student| {
            student.id.len() >= 4
                && written.split(|c: char| !c.is_alphanumeric()).any(|word| word == student.id)
        },
    ];
    let mut matches =
        tests.iter().map(|test| class.clone().filter(|student| test(student)).collect::<Vec<_>>());
    matches.find(|found| !found.is_empty()).unwrap_or_default()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_name_gives_its_exercise_or_none() {
        let exercises = ["anagrammi", "poker1", "min_max"].map(String::from);
        let given = |name| exercises_in(name, &exercises);
        assert_eq!(given("Esercizio 1"), (vec![0], String::new()));
        assert_eq!(given("Rossi_es02"), (vec![1], "Rossi".into()));
        assert_eq!(given("MinMax-De Luca"), (vec![2], "De Luca".into()));
        assert_eq!(given("es2_Poker_1").0, [1]);
        assert_eq!(given("es1_poker1").0, [0, 1]);
        for name in ["poker", "poker12", "cortes1", "123456"] {
            assert_eq!(given(name), (vec![], name.into()));
        }
    }
}
