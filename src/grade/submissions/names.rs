//! What the name of a file or folder says about its student and its exercise.

use serde::{Deserialize, Serialize};

use crate::diagnostic::text::folded;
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

fn trimmed(name: &str) -> String {
    name.trim_matches(|c: char| !c.is_alphanumeric()).into()
}

/// The names and numbers by which a student may call the exercises.
pub struct Exercises {
    /// The sheet's, and then those that have been taken out of it.
    names: Vec<String>,
    count: usize,
    /// The place in `names` of each, in the order in which the students saw them.
    numbered: Vec<usize>,
}

/// What a name says of exercises.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Mention {
    /// Their places. One that has been removed is past the sheet's last, and so is [`NO_SUCH_NUMBER`].
    pub places: Vec<usize>,
    pub is_only_by_number: bool,
    /// What is left of the name without them.
    pub rest: String,
    /// The part of that which comes before the first.
    pub before: String,
}

pub const NO_SUCH_NUMBER: usize = usize::MAX;

impl Exercises {
    /// `numbering` has the names in the order in which the students saw them.
    pub fn new(sheet: &[String], numbering: &[String]) -> Exercises {
        let removed = numbering.iter().filter(|name| !sheet.contains(name));
        let names: Vec<String> = sheet.iter().chain(removed).cloned().collect();
        let numbered =
            numbering.iter().filter_map(|name| names.iter().position(|known| known == name)).collect();
        Exercises { names, count: sheet.len(), numbered }
    }

    /// As they are on a sheet that lacks some, whose numbers have no gaps.
    pub fn numbered_without(&self, skipped: &[String]) -> Exercises {
        let numbered =
            self.numbered.iter().copied().filter(|&place| !skipped.contains(&self.names[place])).collect();
        Exercises { names: self.names.clone(), count: self.count, numbered }
    }

    /// Of those in the sheet.
    pub fn count(&self) -> usize {
        self.count
    }

    pub fn name(&self, place: usize) -> &str {
        &self.names[place]
    }

    pub fn has_only_ever_been_one(&self) -> bool {
        self.names.len() == 1
    }

    pub fn is_removed(&self, place: usize) -> bool {
        (self.count..self.names.len()).contains(&place)
    }

    /// Whether `name` gives an exercise, and nothing else.
    pub fn is_name(&self, name: &str) -> bool {
        let mention = self.mentioned_in(name);
        !mention.places.is_empty() && mention.rest.is_empty()
    }

    pub fn mentioned_in(&self, name: &str) -> Mention {
        let words = words(name);
        let (mut mention, mut has_name) = (Mention::default(), false);
        let (mut start, mut kept) = (0, 0);
        while start < words.len() {
            let plain: Vec<&str> = words[start..].iter().map(|(word, _)| word.as_str()).collect();
            let by_name = self.named_at_start(&plain);
            let Some((place, count)) = by_name.or_else(|| self.numbered_at_start(&plain, words.len() == 1))
            else {
                start += 1;
                continue;
            };
            has_name |= by_name.is_some();
            if mention.places.is_empty() {
                mention.before = trimmed(&name[..words[start].1.start]);
            }
            if !mention.places.contains(&place) {
                mention.places.push(place);
            }
            mention.rest.push_str(&name[kept..words[start].1.start]);
            kept = words[start + count - 1].1.end;
            start += count;
        }
        mention.rest = trimmed(&(mention.rest + &name[kept..]));
        Mention { is_only_by_number: !has_name && !mention.places.is_empty(), ..mention }
    }

    /// The exercise whose name the first words spell, and how many they are.
    fn named_at_start(&self, words: &[&str]) -> Option<(usize, usize)> {
        let names: Vec<String> = self.names.iter().map(|name| folded(name).replace('_', "")).collect();
        let spelt = |count: usize| names.iter().position(|name| *name == words[..count].concat());
        (1..=words.len()).rev().find_map(|count| Some((spelt(count)?, count)))
    }

    /// The same for `es 2`, or for a number that is all of a name.
    fn numbered_at_start(&self, words: &[&str], is_alone: bool) -> Option<(usize, usize)> {
        let place = |number: usize| self.numbered.get(number.checked_sub(1)?).copied();
        match words {
            [word, number, ..] if EXERCISE_WORDS.contains(word) => {
                Some((place(number.parse().ok()?).unwrap_or(NO_SUCH_NUMBER), 2))
            }
            [number] if is_alone => Some((place(number.parse().ok()?)?, 1)),
            _ => None,
        }
    }
}

/// A student or a team, as Moodle's archive calls them.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct MoodleName {
    #[serde(rename = "nome")]
    pub name: String,
    /// A student's for this assignment, or a group's: the two are counted apart, and may coincide.
    #[serde(rename = "numero")]
    pub number: Option<String>,
}

impl MoodleName {
    pub fn is_anonymous(&self) -> bool {
        ["Partecipante", "Participant"].contains(&self.name.as_str())
    }
}

/// From `Ada Uno_123_assignsubmission_file_es1.c`: whose it is, and what follows.
pub fn moodle_parts(name: &str) -> Option<(MoodleName, &str)> {
    let (owner, rest) = name.split_once("_assignsubmission_")?;
    let (name, number) = match owner.rsplit_once('_') {
        Some((name, number)) if number.parse::<u64>().is_ok() => (name, Some(number.into())),
        // The group of those who have none has no number.
        _ => (owner, None),
    };
    Some((MoodleName { name: name.into(), number }, rest.split_once('_').map_or("", |(_, file)| file)))
}

/// `doppio` from `doppio(1)`, if the name ends so.
pub fn without_copy_number(stem: &str) -> Option<&str> {
    let (name, number) = stem.strip_suffix(')')?.rsplit_once('(')?;
    number.parse::<u16>().is_ok().then(|| name.trim_end())
}

/// Two or more words, the first and last with a capital, and no digit.
pub fn looks_like_a_person(name: &str) -> bool {
    let words: Vec<&str> = name.split([' ', '_']).filter(|word| !word.is_empty()).collect();
    let has_capital = |word: &str| word.contains(char::is_uppercase);
    matches!(words[..], [first, .., last] if has_capital(first) && has_capital(last))
        && !name.contains(char::is_numeric)
}

/// The same for a name written in any order, case or punctuation.
pub fn name_key(name: &str) -> Vec<String> {
    let mut words: Vec<String> = words(&name.replace(['\'', '’'], "")).into_iter().map(|it| it.0).collect();
    words.sort();
    words
}

/// The students that `written` may mean: by id, or else by name, or else by a matricola among its words.
pub fn students_called<'a>(
    written: &str,
    class: impl Iterator<Item = &'a Student> + Clone,
) -> Vec<&'a Student> {
    let key = name_key(written);
    let is_named = |name: &str| !key.is_empty() && name_key(name) == key;
    let tests: [&dyn Fn(&Student) -> bool; 4] = [
        &|student| student.id == written || file_stem(&student.id) == written,
        &|student| student.id.to_lowercase() == written.to_lowercase(),
        &|student| is_named(&student.name) || (student.id.contains(' ') && is_named(&student.id)),
        &|student| student.id.contains(char::is_numeric) && has_id_inside(written, student),
    ];
    let mut matches =
        tests.iter().map(|test| class.clone().filter(|student| test(student)).collect::<Vec<_>>());
    matches.find(|found| !found.is_empty()).unwrap_or_default()
}

/// `rossi` in `rossi_finale`, or in GitHub Classroom's `verifica-rossi`. It is also in `de_rossi`, so for
/// an id that is a word this is weak evidence.
pub fn has_id_inside(written: &str, Student { id, .. }: &Student) -> bool {
    let is_a_word = written.split(|c: char| !c.is_alphanumeric()).any(|word| word == id);
    id.len() >= 4 && (is_a_word || written.ends_with(&format!("-{id}")))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_name_gives_its_exercise_or_none() {
        let exercises = ["anagrammi", "poker1", "min_max"].map(String::from);
        let exercises = Exercises::new(&exercises, &exercises);
        let given = |name| {
            let mention = exercises.mentioned_in(name);
            (mention.places, mention.rest)
        };
        assert_eq!(given("Esercizio 1"), (vec![0], String::new()));
        assert_eq!(given("Rossi_es02"), (vec![1], "Rossi".into()));
        assert_eq!(given("MinMax-De Luca"), (vec![2], "De Luca".into()));
        assert_eq!(given("es2_Poker_1").0, [1]);
        assert_eq!(given("es1_poker1").0, [0, 1]);
        for name in ["poker", "poker12", "cortes1", "123456"] {
            assert_eq!(given(name), (vec![], name.into()));
        }
    }

    #[test]
    fn a_number_stays_with_the_exercise_that_had_it() {
        let exercises =
            Exercises::new(&["tre", "due"].map(String::from), &["uno", "due", "tre"].map(String::from));
        let places = ["es1", "es2", "3", "uno", "es4"].map(|name| exercises.mentioned_in(name).places[0]);
        assert_eq!(places, [2, 1, 0, 2, NO_SUCH_NUMBER]);
        assert_eq!(places.map(|place| exercises.is_removed(place)), [true, false, false, true, false]);
    }
}
