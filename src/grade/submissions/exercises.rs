//! What the name of a file or folder says about its exercise.

use super::names::words;
use crate::diagnostic::text::folded;

/// A number after one of these is an exercise's.
const EXERCISE_WORDS: [&str; 9] =
    ["es", "ese", "eser", "eserc", "esercizio", "ex", "exercise", "problema", "domanda"];

/// The names and numbers by which a student may call the exercises.
pub struct Exercises {
    /// The sheet's, and then those that have been taken out of it.
    names: Vec<String>,
    /// How many of them are the sheet's.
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

/// The place of a number that no exercise has ever had.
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

    /// The exercises as they are numbered, without gaps, on a sheet that lacks the `skipped` ones.
    pub fn numbered_without(&self, skipped: &[String]) -> Exercises {
        let numbered =
            self.numbered.iter().copied().filter(|&place| !skipped.contains(&self.names[place])).collect();
        Exercises { names: self.names.clone(), count: self.count, numbered }
    }

    /// How many exercises the sheet has now.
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
            let plain: Vec<&str> = words[start..].iter().map(|word| word.text.as_str()).collect();
            let by_name = self.named_at_start(&plain);
            let Some((place, count)) = by_name.or_else(|| self.numbered_at_start(&plain, words.len() == 1))
            else {
                start += 1;
                continue;
            };
            has_name |= by_name.is_some();
            if mention.places.is_empty() {
                mention.before = trimmed(&name[..words[start].range.start]);
            }
            if !mention.places.contains(&place) {
                mention.places.push(place);
            }
            mention.rest.push_str(&name[kept..words[start].range.start]);
            kept = words[start + count - 1].range.end;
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

fn trimmed(name: &str) -> String {
    name.trim_matches(|c: char| !c.is_alphanumeric()).into()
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
