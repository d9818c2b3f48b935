//! `casi da`: cases that are already in files, under the names that courses and judges give them.
//!
//! One word of a file's path says what it holds, and the other words which case it belongs to. So
//! `3.in` goes with `3.out`, `input-3.txt` with `expected-3.txt`, and `in/3.txt` with `out/3.txt`.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use super::Input;
use super::capture::Capture;
use super::files::Files;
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
const NOTES: [&str; 5] = ["readme", "leggimi", "license", "thumbs", "desktop"];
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

/// The runs of letters and of digits, less the `txt` that only some of a case's files may have.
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
    CODE.contains(&&*extension(path))
}

fn is_a_note(path: &Path) -> bool {
    let stem = path.file_stem().unwrap_or_default().to_string_lossy().to_lowercase();
    NOTES.contains(&&*stem) || stem.starts_with('.') || DOCUMENTS.contains(&&*extension(path))
}

fn is_data(path: &Path) -> bool {
    DATA.contains(&&*extension(path)) && !is_a_note(path)
}

/// In lower case.
fn extension(path: &Path) -> String {
    path.extension().unwrap_or_default().to_string_lossy().to_lowercase()
}

/// The files whose names say that they belong to one case.
type Group<'a> = BTreeMap<Role, &'a Path>;

/// The file by which a message names a case.
fn first_file<'a>(group: &Group<'a>) -> &'a Path {
    group.values().next().expect("a group has a file")
}

pub fn read(capture: &Capture, folder: &Path) -> Result<Vec<FiledCase>> {
    let mut paths = capture.list_folder(folder).map_err(|cause| unreadable(folder, &cause))?;
    // Of two files of one name, the one nearer to its case comes later and stays.
    paths.sort_by_key(|path| path.components().count());
    let groups = grouped(folder, &paths)?;
    let mut reader = Reader { capture, folder, paths: &paths, groups: &groups, bytes: 0 };
    let shared = reader.shared_files()?;
    groups.iter().map(|group| reader.case(group, &shared)).collect()
}

/// A group for each case, in the order of their names.
fn grouped<'a>(folder: &Path, paths: &'a [PathBuf]) -> Result<Vec<Group<'a>>> {
    let mut groups: BTreeMap<Vec<Word>, Group> = BTreeMap::new();
    for path in paths {
        let Some((role, name)) = classified(path) else { continue };
        if let Some(rival) = groups.entry(name).or_default().insert(role, path) {
            let (rival, path) = (rival.display(), path.display());
            return Err(error!("in `{}` non so quale usare tra `{rival}` e `{path}`", folder.display())
                .help("lasciane uno solo"));
        }
    }
    if groups.is_empty() {
        return Err(error!("in `{}` non trovo nessun caso", folder.display()).help(NAMES));
    }
    Ok(groups.into_values().collect())
}

struct Reader<'a> {
    capture: &'a Capture,
    folder: &'a Path,
    /// Every file, by its path from the folder.
    paths: &'a [PathBuf],
    groups: &'a [Group<'a>],
    /// How many have gone into cases so far.
    bytes: usize,
}

impl<'a> Reader<'a> {
    /// The files that a case near them is given even though its arguments do not name them.
    fn shared_files(&self) -> Result<Vec<&'a Path>> {
        // A data file that some case's arguments name is that case's alone.
        let mut arguments = String::new();
        for path in self.groups.iter().filter_map(|group| group.get(&Role::Arguments)) {
            arguments += &(OwnFile::read(self.capture, &self.folder.join(path))?.text + "\n");
        }
        let is_named = |path: &Path| {
            let mut words = arguments.split(|c: char| c.is_whitespace() || "\"'/".contains(c));
            words.any(|word| !word.is_empty() && path.ends_with(word))
        };
        let mut cases_by_folder = BTreeMap::<_, usize>::new();
        for group in self.groups {
            *cases_by_folder.entry(first_file(group).parent()).or_default() += 1;
        }
        let is_shared = |path: &&Path| {
            let is_common_data = is_data(path) && !is_named(path);
            let is_beside_one_case =
                path.components().count() > 1 && cases_by_folder.get(&path.parent()) == Some(&1);
            is_common_data || (is_beside_one_case && !is_code(path) && !is_a_note(path))
        };
        let others = self.paths.iter().map(PathBuf::as_path).filter(|path| classified(path).is_none());
        Ok(others.filter(is_shared).collect())
    }

    fn case(&mut self, group: &Group, shared: &[&Path]) -> Result<FiledCase> {
        let first = first_file(group);
        let path = self.folder.join(first);
        let text = self.text_of(group, Role::Input)?;
        let command_line = self.text_of(group, Role::Arguments)?;
        let expected = self.text_of(group, Role::Output)?;
        let arguments = self.arguments(command_line.as_deref().unwrap_or_default(), &path)?;
        let mut files = Files::new();
        for other in self.paths.iter().map(PathBuf::as_path) {
            if is_given(other, first, &arguments, shared) && group.get(&Role::Output) != Some(&other) {
                let OwnFile { name, text } = self.file(other)?;
                files.insert(name, text);
            }
        }
        let is_plain = command_line.is_none() && files.is_empty();
        if is_plain && text.is_none() && self.groups.len() > 1 {
            return Err(error!("non trovo l'ingresso che va con `{}`", path.display()).help(NAMES));
        }
        let text = text.unwrap_or_default();
        let input = if is_plain {
            Input::Text(text)
        } else {
            Input::Launch(Launch { text, arguments, files, draws: Vec::new() }.checked()?)
        };
        Ok(FiledCase { path, input, expected })
    }

    /// Splits a command line as a shell would. `case` is only for messages.
    fn arguments(&self, command_line: &str, case: &Path) -> Result<Vec<String>> {
        let case = case.display();
        let arguments = shlex::split(command_line).ok_or_else(|| {
            error!("negli argomenti che vanno con `{case}` ci sono virgolette che non si chiudono")
        })?;
        let is_a_path = |word: &&String| {
            let word = Path::new(word.trim_start_matches("./"));
            word.components().count() > 1 && self.paths.iter().any(|known| known.ends_with(word))
        };
        if let Some(word) = arguments.iter().find(is_a_path) {
            let problem = error!(
                "gli argomenti che vanno con `{case}` nominano `{word}`, ma un programma riceve solo file senza cartelle"
            );
            return Err(
                problem.help("metti il file accanto al suo caso, e negli argomenti scrivi solo il nome")
            );
        }
        Ok(arguments)
    }

    fn text_of(&mut self, group: &Group, role: Role) -> Result<Option<String>> {
        let Some(path) = group.get(&role) else { return Ok(None) };
        Ok(Some(self.file(path)?.text))
    }

    fn file(&mut self, path: &Path) -> Result<OwnFile> {
        let file = OwnFile::read(self.capture, &self.folder.join(path))?;
        self.bytes += file.text.len();
        if self.bytes > MAX_CASE_BYTES { Err(cases_too_large()) } else { Ok(file) }
    }
}

/// Whether a case, one of whose files is `own`, finds `path` in its folder.
fn is_given(path: &Path, own: &Path, arguments: &[String], shared: &[&Path]) -> bool {
    let is_near = path.parent().is_some_and(|home| own.starts_with(home));
    let is_named = arguments
        .iter()
        .any(|word| path.file_name().is_some_and(|name| name == word.trim_start_matches("./")));
    is_near && (is_named || shared.contains(&path))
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
