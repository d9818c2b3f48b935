//! `casi da`: cases that are already in files, under the names that courses and judges give them.
//!
//! One word of a file's path says what it holds, and the other words which case it belongs to. So
//! `3.in` goes with `3.out`, `input-3.txt` with `expected-3.txt`, and `in/3.txt` with `out/3.txt`.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use super::Input;
use super::capture::Capture;
use super::launch::Launch;
use super::limits::{MAX_CASE_BYTES, cases_too_large};
use super::own_file::{OwnFile, unreadable};
use crate::diagnostic::{Result, error};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Role {
    Input,
    Output,
    Arguments,
}

const ROLES: [(Role, &str); 3] = [
    (Role::Input, "in input inputs stdin ingresso ingressi"),
    (Role::Output, "out output outputs stdout expected exp ans answer uscita uscite atteso attesi risposta"),
    (Role::Arguments, "arg args argv argomenti"),
];
/// A `solve_output.py` is no case, whatever its name says.
const CODE: [&str; 10] = ["c", "cpp", "h", "py", "go", "java", "sh", "gioco", "md", "exe"];
const DOCUMENTS: [&str; 9] = ["png", "jpg", "jpeg", "gif", "svg", "pdf", "doc", "docx", "odt"];
const DATA: [&str; 5] = ["txt", "csv", "dat", "tsv", "json"];
const NAMES: &str =
    "vanno bene per esempio `1.in` e `1.out`, oppure `input-1.txt`, `args-1.txt` e `expected-1.txt`";

/// Numbers go in their own order, so that 2 comes before 10.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Word {
    Number(u128),
    Letters(String),
}

#[derive(Debug)]
pub struct FiledCase {
    /// One of its files, for messages.
    pub path: PathBuf,
    pub input: Input,
    pub expected: Option<String>,
}

fn words(path: &Path) -> Vec<Word> {
    let text: Vec<char> = path.to_string_lossy().to_lowercase().chars().collect();
    let runs = text
        .chunk_by(|a, b| (a.is_alphabetic(), a.is_ascii_digit()) == (b.is_alphabetic(), b.is_ascii_digit()));
    let runs = runs.filter(|run| run[0].is_alphabetic() || run[0].is_ascii_digit()).map(String::from_iter);
    runs.filter(|run| run != "txt").map(|run| run.parse().map_or(Word::Letters(run), Word::Number)).collect()
}

fn role_of(word: &Word) -> Option<Role> {
    let Word::Letters(word) = word else { return None };
    ROLES.iter().find(|(_, names)| names.split(' ').any(|name| name == word)).map(|(role, _)| *role)
}

/// What a file holds, and the words that name its case.
fn classified(path: &Path) -> Option<(Role, Vec<Word>)> {
    let words = words(path);
    let role = words.iter().rev().find_map(role_of).filter(|_| !is_code(path))?;
    Some((role, words.into_iter().filter(|word| role_of(word).is_none()).collect()))
}

fn is_code(path: &Path) -> bool {
    path.extension().is_some_and(|extension| CODE.iter().any(|code| extension.eq_ignore_ascii_case(code)))
}

fn is_a_note(path: &Path) -> bool {
    let stem = path.file_stem().unwrap_or_default().to_string_lossy().to_lowercase();
    let extension = path.extension().unwrap_or_default().to_string_lossy().to_lowercase();
    ["readme", "leggimi", "license", "thumbs", "desktop"].contains(&&*stem)
        || stem.starts_with('.')
        || DOCUMENTS.contains(&&*extension)
}

fn is_data(path: &Path) -> bool {
    let extension = path.extension().unwrap_or_default().to_string_lossy().to_lowercase();
    DATA.contains(&&*extension) && !is_a_note(path)
}

/// Whether a case, one of whose files is `own`, finds `path` in its folder.
fn is_given(path: &PathBuf, own: &Path, arguments: &[String], shared: &[&PathBuf]) -> bool {
    let is_near = path.parent().is_some_and(|home| own.starts_with(home));
    let is_named = arguments
        .iter()
        .any(|word| path.file_name().is_some_and(|name| name == word.trim_start_matches("./")));
    is_near && (is_named || shared.contains(&path))
}

pub fn read(capture: &Capture, folder: &Path) -> Result<Vec<FiledCase>> {
    let mut paths = capture.list_folder(folder).map_err(|cause| unreadable(folder, &cause))?;
    // Of two files of one name, the one nearer to its case comes later and stays.
    paths.sort_by_key(|path| path.components().count());
    let (mut groups, mut others) = (BTreeMap::<_, BTreeMap<Role, &PathBuf>>::new(), Vec::new());
    for path in &paths {
        let Some((role, name)) = classified(path) else {
            others.push(path);
            continue;
        };
        if let Some(rival) = groups.entry(name).or_default().insert(role, path) {
            let (rival, path) = (rival.display(), path.display());
            return Err(error!("in `{}` non so quale usare tra `{rival}` e `{path}`", folder.display())
                .help("lasciane uno solo"));
        }
    }
    if groups.is_empty() {
        return Err(error!("in `{}` non trovo nessun caso", folder.display()).help(NAMES));
    }
    let mut bytes = 0;
    let mut read = |path: &PathBuf| {
        let file = OwnFile::read(capture, &folder.join(path))?;
        bytes += file.text.len();
        if bytes > MAX_CASE_BYTES { Err(cases_too_large()) } else { Ok(file) }
    };
    // A data file that some case's arguments name is that case's alone.
    let mut named = String::new();
    for path in groups.values().filter_map(|group| group.get(&Role::Arguments)) {
        named += &(OwnFile::read(capture, &folder.join(path))?.text + "\n");
    }
    let is_named = |path: &Path| {
        named
            .split(|c: char| c.is_whitespace() || "\"'/".contains(c))
            .any(|word| path.ends_with(word) && !word.is_empty())
    };
    let mut cases_by_folder = BTreeMap::<_, usize>::new();
    for first in groups.values().filter_map(|group| group.values().next()) {
        *cases_by_folder.entry(first.parent()).or_default() += 1;
    }
    let is_in_a_case_of_its_own =
        |path: &Path| path.components().count() > 1 && cases_by_folder.get(&path.parent()) == Some(&1);
    let shared: Vec<&PathBuf> = others
        .into_iter()
        .filter(|path| {
            (is_data(path) && !is_named(path))
                || (is_in_a_case_of_its_own(path) && !is_code(path) && !is_a_note(path))
        })
        .collect();
    let mut cases = Vec::new();
    for group in groups.values() {
        let first = *group.values().next().expect("a group has a file");
        let (mut launch, path) = (Launch::default(), folder.join(first));
        let mut text_of = |role| group.get(&role).map(|path| read(path).map(|file| file.text)).transpose();
        let (text, arguments, expected) =
            (text_of(Role::Input)?, text_of(Role::Arguments)?, text_of(Role::Output)?);
        launch.arguments = shlex::split(arguments.as_deref().unwrap_or_default()).ok_or_else(|| {
            error!(
                "negli argomenti che vanno con `{}` ci sono virgolette che non si chiudono",
                path.display()
            )
        })?;
        let is_a_path = |word: &&String| {
            let word = Path::new(word.trim_start_matches("./"));
            word.components().count() > 1 && paths.iter().any(|known| known.ends_with(word))
        };
        if let Some(word) = launch.arguments.iter().find(is_a_path) {
            return Err(error!("gli argomenti che vanno con `{}` nominano `{word}`, ma un programma riceve solo file senza cartelle", path.display())
                .help("metti il file accanto al suo caso, e negli argomenti scrivi solo il nome"));
        }
        for data in paths.iter().filter(|other| {
            is_given(other, first, &launch.arguments, &shared) && group.get(&Role::Output) != Some(other)
        }) {
            let OwnFile { name, text } = read(data)?;
            launch.files.insert(name, text);
        }
        if text.is_none() && arguments.is_none() && launch.files.is_empty() && groups.len() > 1 {
            return Err(error!("non trovo l'ingresso che va con `{}`", path.display()).help(NAMES));
        }
        let is_plain = arguments.is_none() && launch.files.is_empty();
        launch.text = text.unwrap_or_default();
        let input = if is_plain { Input::Text(launch.text) } else { Input::Launch(launch.checked()?) };
        cases.push(FiledCase { path, input, expected });
    }
    Ok(cases)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_usual_names_pair_up() {
        let pairs = [
            ("3.in", "3.out"),
            ("input-3.txt", "expected-3.txt"),
            ("Input03.TXT", "output3.txt"),
            ("in/3.txt", "out/3.txt"),
            ("input/input3.txt", "output/output3.txt"),
            ("test3/input.txt", "test3/output.txt"),
            ("somma_3.in", "somma_3.ans"),
        ];
        for (input, output) in pairs {
            let [(first, name), (second, same)] =
                [input, output].map(|path| classified(Path::new(path)).unwrap());
            assert_eq!((first, second, name), (Role::Input, Role::Output, same), "{input}");
        }
        assert!(
            classified(Path::new("LEGGIMI.txt")).is_none()
                && classified(Path::new("make_input.py")).is_none()
        );
        assert!(words(Path::new("2.in")) < words(Path::new("10.in")));
    }
}
