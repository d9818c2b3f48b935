//! What the name of a file or folder says about its student.

use std::ops::Range;

use serde::{Deserialize, Serialize};

use crate::diagnostic::text::folded;
use crate::exercise::class_list::{Student, file_stem};

/// A shorter id is too likely to be part of some other name by chance.
const MIN_INNER_ID_BYTES: usize = 4;

/// A run of letters, or a run of digits.
pub(super) struct Word {
    /// Without case or accents.
    pub text: String,
    /// Its bytes in the name.
    pub range: Range<usize>,
}

pub(super) fn words(name: &str) -> Vec<Word> {
    let kind = |c: char| (c.is_alphanumeric(), c.is_numeric());
    let characters: Vec<char> = name.chars().collect();
    let (mut words, mut start) = (Vec::new(), 0);
    for run in characters.chunk_by(|&a, &b| kind(a) == kind(b)) {
        let end = start + run.iter().map(|c| c.len_utf8()).sum::<usize>();
        if run[0].is_alphanumeric() {
            words.push(Word { text: folded(&name[start..end]), range: start..end });
        }
        start = end;
    }
    words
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
    let mut words: Vec<String> =
        words(&name.replace(['\'', '’'], "")).into_iter().map(|word| word.text).collect();
    words.sort();
    words
}

/// `derossi_annamaria` or `AnnaMariaDeRossi` for `De Rossi Anna Maria`: the same letters, from the start of any word.
fn is_run_together(written: &str, name: &str) -> bool {
    let letters: String = words(written).into_iter().map(|word| word.text).collect();
    let own: Vec<String> = words(name).into_iter().map(|word| word.text).collect();
    (0..own.len()).any(|first| own[first..].concat() + &own[..first].concat() == letters)
}

/// The students that `written` may mean: by id, or else by name, or else by a matricola among its words.
pub fn students_called<'a>(
    written: &str,
    class: impl Iterator<Item = &'a Student> + Clone,
) -> Vec<&'a Student> {
    let key = name_key(written);
    let is_named = |name: &str| !key.is_empty() && name_key(name) == key;
    let tests: [&dyn Fn(&Student) -> bool; 5] = [
        &|student| student.id == written || file_stem(&student.id) == written,
        &|student| student.id.to_lowercase() == written.to_lowercase(),
        &|student| is_named(&student.name) || (student.id.contains(' ') && is_named(&student.id)),
        &|student| is_run_together(written, &student.name),
        &|student| student.id.contains(char::is_numeric) && has_id_inside(written, student),
    ];
    let mut matches =
        tests.iter().map(|test| class.clone().filter(|student| test(student)).collect::<Vec<_>>());
    matches.find(|found| !found.is_empty()).unwrap_or_default()
}

/// The one student whose name has all these words. That is only a hint, for the teacher to confirm.
pub fn partly_called<'a>(written: &str, class: impl Iterator<Item = &'a Student>) -> Option<&'a Student> {
    let key = name_key(written);
    let has_it_all = |student: &&Student| {
        let own = name_key(&student.name);
        !key.is_empty() && key.iter().all(|word| own.contains(word))
    };
    let [only] = class.filter(has_it_all).collect::<Vec<_>>()[..] else { return None };
    Some(only)
}

/// What to say when [`students_called`] finds no student.
pub fn nobody_is_called<'a>(name: &str, class: impl Iterator<Item = &'a Student>) -> String {
    let hint = partly_called(name, class).map(|student| format!("; forse è `{}`", student.name));
    format!("nell'elenco della classe non c'è nessuno che si chiama `{name}`{}", hint.unwrap_or_default())
}

/// `rossi` in `rossi_finale`, or in GitHub Classroom's `verifica-rossi`. It is also in `de_rossi`, so for
/// an id that is a word this is weak evidence.
pub fn has_id_inside(written: &str, Student { id, .. }: &Student) -> bool {
    let is_a_word = written.split(|c: char| !c.is_alphanumeric()).any(|word| word == id);
    id.len() >= MIN_INNER_ID_BYTES && (is_a_word || written.ends_with(&format!("-{id}")))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_name_may_be_run_together_but_not_cut_short() {
        let class =
            ["DE PROVA ANNA MARIA", "Prova Anna"].map(|name| Student { id: name.into(), name: name.into() });
        let called = |written| {
            Vec::from_iter(students_called(written, class.iter()).iter().map(|student| &*student.id))
        };
        assert_eq!(called("deprova_annamaria"), ["DE PROVA ANNA MARIA"]);
        assert_eq!(called("AnnaMariaDeProva"), ["DE PROVA ANNA MARIA"]);
        assert_eq!(called("annaprova"), ["Prova Anna"]);
        assert_eq!(called("deprova_anna"), [] as [&str; 0]);
    }

    #[test]
    fn a_surname_alone_is_a_hint_only_if_one_student_has_it() {
        let student = |name: &str| Student { id: name.into(), name: name.into() };
        let class = ["De Prova Anna", "Esempio Bruno", "Esempio Carla"].map(student);
        assert!(nobody_is_called("de prova", class.iter()).ends_with("forse è `De Prova Anna`"));
        assert!(nobody_is_called("Esempio", class.iter()).ends_with("si chiama `Esempio`"));
    }
}
