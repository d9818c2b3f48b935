//! The class, from whatever a school's register exports.

use std::collections::{HashMap, HashSet};
use std::hash::Hasher;
use std::path::Path;

use serde::{Deserialize, Serialize};

use super::table::{Row, is_workbook, readings};
use crate::diagnostic::text::{folded, shortened};
use crate::diagnostic::{Diagnostic, Result};

const LONGEST_FILE_STEM: usize = 100;
const ADD_A_HEADER: &str =
    "aggiungi una riga di intestazione, per esempio `Matricola;Cognome;Nome`, o scrivi solo un nome per riga";

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Student {
    /// What the variant is drawn from.
    pub id: String,
    /// Surname first, where the list has them apart. Empty if the list has only ids.
    #[serde(rename = "nome")]
    pub name: String,
}

impl Student {
    /// A word processor's apostrophes and dashes must not change anybody's variant.
    fn straighten_punctuation(&mut self) {
        for text in [&mut self.id, &mut self.name] {
            *text = text.replace(['’', '‘', '`'], "'").replace(['–', '—', '‑'], "-");
        }
    }
}

/// What a column holds; ids come first, in order of preference.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
enum Column {
    Number,
    Id,
    Code,
    Email,
    /// GitHub Classroom names each repository after it.
    Account,
    Surname,
    Name,
    FullName,
}

/// Without case, accents, spaces or punctuation.
const HEADERS: [(Column, &str); 8] = [
    (
        Column::Number,
        "matricola matr nmatricola nrmatricola numeromatricola numerodimatricola matricolastudente",
    ),
    (Column::Id, "id idstudente idalunno idnumber numeroid codiceidentificativo"),
    (Column::Code, "codice codicestudente codicealunno"),
    (Column::Email, "email mail indirizzoemail emailaddress postaelettronica"),
    (Column::Account, "githubusername"),
    (Column::Surname, "cognome surname lastname"),
    (Column::Name, "nome firstname name"),
    (
        Column::FullName,
        "nominativo studente studenti studentessa alunno alunni alunnoa allievo cognomeenome nomeecognome cognomenome nomecognome nomecompleto fullname",
    ),
];

type Columns = HashMap<Column, usize>;

fn columns_of(row: &Row) -> Columns {
    let mut columns = Columns::new();
    for (place, cell) in row.cells.iter().enumerate() {
        let title: String = folded(cell).chars().filter(|c| c.is_alphanumeric()).collect();
        if let Some(&(column, _)) =
            HEADERS.iter().find(|(_, titles)| titles.split(' ').any(|known| known == title))
        {
            columns.entry(column).or_insert(place);
        }
    }
    // In GitHub's roster `name` is a nickname, and `identifier` is what the teacher wrote.
    let identifier = row.cells.iter().position(|cell| folded(cell) == "identifier");
    if let Some(place) = identifier.filter(|_| columns.contains_key(&Column::Account)) {
        columns.insert(Column::FullName, place);
    }
    columns
}

pub struct ClassList {
    pub students: Vec<Student>,
    pub adapted: Vec<Adapted>,
    /// The rows under the header that were taken for totals or notes, with their numbers.
    pub skipped: Vec<(usize, String)>,
}

/// A student who has something in the column `adattamento`.
pub struct Adapted {
    pub id: String,
    pub row: usize,
    pub code: String,
}

/// `path` is only for messages.
pub fn parse(bytes: &[u8], path: &Path) -> Result<ClassList> {
    let refuse = |why: &str| Diagnostic::usage(format!("`{}` {why}", path.display()));
    let tables = readings(bytes)
        .map_err(|why| why.diagnostic(refuse, "salva l'elenco della classe come CSV, .xlsx o .ods"))?;
    let header = best_header(&tables);
    let body = match &header {
        Some((_, rows)) => &rows[1..],
        None => first_table(&tables),
    };
    if let Some(row) = body.iter().find(|row| row.has_open_quote) {
        return Err(refuse(&format!("alla riga {} ha delle virgolette che non si chiudono", row.number))
            .help("toglile, o chiudile: così le righe successive ne farebbero parte"));
    }
    let mut students = match &header {
        Some((columns, _)) if is_workbook(bytes) && lists_under(columns, &tables) > 1 => {
            return Err(refuse("ha un elenco in più di un foglio")
                .help("lascia solo il foglio della classe che ti serve"));
        }
        Some((columns, rows)) => under_header(columns, rows).map_err(|why| refuse(&why))?,
        None => bare_names(&tables).map_err(|why| refuse(&why).help(ADD_A_HEADER))?,
    };
    students.iter_mut().for_each(|(_, student)| student.straighten_punctuation());
    check_students(&students, refuse)?;

    let codes = header.map(|(_, rows)| adaptation_codes(rows)).unwrap_or_default();
    let adapted = |(row, student): &(usize, Student)| {
        Some(Adapted { id: student.id.clone(), row: *row, code: codes.get(row)?.to_string() })
    };
    let taken: HashSet<usize> = students.iter().map(|(row, _)| *row).collect();
    let skipped = body.iter().filter(|row| !taken.contains(&row.number));
    Ok(ClassList {
        adapted: students.iter().filter_map(adapted).collect(),
        students: students.into_iter().map(|(_, student)| student).collect(),
        skipped: skipped.map(|row| (row.number, row.filled().collect::<Vec<_>>().join(" "))).collect(),
    })
}

/// The header's columns, and the rows from it on. It is the row that names the most columns; among
/// equals the widest, and then the first.
fn best_header(tables: &[Vec<Row>]) -> Option<(Columns, &[Row])> {
    tables
        .iter()
        .flat_map(|rows| (0..rows.len()).map(move |place| (columns_of(&rows[place]), &rows[place..])))
        .filter(|(columns, _)| !columns.is_empty())
        .min_by_key(|(columns, rows)| std::cmp::Reverse((columns.len(), rows[0].filled().count())))
}

fn first_table(tables: &[Vec<Row>]) -> &[Row] {
    tables.iter().find(|rows| !rows.is_empty()).map_or(&[], Vec::as_slice)
}

/// How many tables have this header with a row under it.
fn lists_under(columns: &Columns, tables: &[Vec<Row>]) -> usize {
    tables.iter().filter(|rows| rows.windows(2).any(|pair| columns_of(&pair[0]) == *columns)).count()
}

/// Each student comes with a row number. `refuse` words an error about the file.
fn check_students(students: &[(usize, Student)], refuse: impl Fn(&str) -> Diagnostic) -> Result<()> {
    if students.is_empty() {
        return Err(refuse("non contiene nessuno studente"));
    }
    let mut rows_by_id = HashMap::new();
    for (row, Student { id, name }) in students {
        if id.contains(char::is_control) || name.contains(char::is_control) {
            let problem = refuse(&format!("alla riga {row} ha dei caratteri di controllo"));
            return Err(problem.help("riscrivi quella riga"));
        }
        if let Some(first) = rows_by_id.insert(id.to_lowercase(), row) {
            let id = shortened(id, 60);
            let problem = refuse(&format!("ha due volte `{id}`: alla riga {first} e alla riga {row}"));
            return Err(problem.help("se sono due persone, distinguile con una colonna `Matricola`"));
        }
    }
    Ok(())
}

/// The codes in the column `adattamento`, by the number of their row. `rows` starts with the header.
fn adaptation_codes(rows: &[Row]) -> HashMap<usize, &str> {
    let is_title = |cell: &String| ["adattamento", "adattamenti"].contains(&folded(cell).trim());
    let Some(column) = rows[0].cells.iter().position(is_title) else { return HashMap::new() };
    let says_something =
        |(_, code): &(usize, &str)| !["", "-", "–", "/", "no", "nessuno"].contains(&&*folded(code));
    rows[1..].iter().map(|row| (row.number, row.cell(column))).filter(says_something).collect()
}

/// `rows` starts with the header. Each student comes with a row number.
fn under_header(columns: &Columns, rows: &[Row]) -> std::result::Result<Vec<(usize, Student)>, String> {
    let (header, rows) = (&rows[0], &rows[1..]);
    let is_a_student = |row: &&Row| row.cells != header.cells && !is_remark(row, header);
    let rows: Vec<&Row> = rows.iter().filter(is_a_student).collect();
    let is_used = |place: &usize| rows.iter().any(|row| !row.cell(*place).is_empty());
    let id_column = [Column::Number, Column::Id, Column::Code, Column::Email]
        .iter()
        .find_map(|column| columns.get(column).copied().filter(is_used));
    let has = |column| columns.contains_key(&column);
    let name_columns = if has(Column::FullName) && !(has(Column::Surname) && has(Column::Name)) {
        &[Column::FullName][..]
    } else {
        &[Column::Surname, Column::Name]
    };
    let student = |row: &&Row| {
        let parts: Vec<&str> =
            name_columns.iter().filter_map(|column| Some(row.cell(*columns.get(column)?))).collect();
        // Under a single title, a comma is part of the name.
        let name = if header.cells.len() == 1 && !parts.is_empty() {
            row.filled().collect::<Vec<_>>().join(", ")
        } else {
            parts.join(" ").trim().into()
        };
        // Whoever has not yet linked an account goes by name.
        let account =
            columns.get(&Column::Account).map(|&place| row.cell(place)).filter(|account| !account.is_empty());
        let id = id_column.map_or(account.unwrap_or(&name), |place| row.cell(place)).to_owned();
        let title =
            id_column.map_or("il nome".into(), |place| format!("la colonna `{}`", header.cell(place)));
        match id.as_str() {
            "" => Err(format!("alla riga {} non ha niente per {title}", row.number)),
            _ if is_mangled(&id) => Err(format!(
                "alla riga {} ha `{id}`: un foglio di calcolo ha abbreviato il numero, e {title} va salvata come testo",
                row.number
            )),
            _ => Ok((row.number, Student { id, name })),
        }
    };
    rows.iter().map(student).collect()
}

/// A total, a note or a page footer.
fn is_remark(row: &Row, header: &Row) -> bool {
    const TOTALS: [&str; 4] = ["totale", "totali", "total", "tot"];
    const STAMPS: [&str; 4] = ["stampato", "esportato", "generato", "aggiornato"];
    /// Google Classroom puts these rows between the header and the students.
    const ABOUT_THE_WORK: [&str; 6] = ["date", "data", "points", "punti", "class average", "media del corso"];
    let first = folded(row.filled().next().unwrap_or_default());
    let (word, rest) = first.split_at(first.find(|c: char| !c.is_alphabetic()).unwrap_or(first.len()));
    // Nota and Fonte are surnames too, so a word alone is not enough: no name has a colon or a year.
    let has_year = first
        .split(|c: char| !c.is_ascii_digit())
        .any(|digits| digits.len() == 4 && digits.starts_with("20"));
    let is_alone = row.filled().count() == 1;
    let is_page_number = word == "pagina" && rest.trim_start().starts_with(char::is_numeric);
    let is_note = is_alone && (first.starts_with('#') || first.contains(": ") || is_page_number);
    let is_sentence = is_alone && header.filled().count() > 1 && first.split(' ').count() > 3;
    let is_stamp = has_year && (STAMPS.contains(&word) || is_sentence);
    let is_about_the_work =
        ABOUT_THE_WORK.contains(&&*first) && header.cells.len() > 2 && row.cell(1).is_empty();
    TOTALS.contains(&word) || is_note || is_stamp || is_about_the_work
}

/// Whether a spreadsheet has shortened a long number, as in `1,23E+11`.
fn is_mangled(id: &str) -> bool {
    id.to_uppercase().contains("E+") && id.replace(',', ".").parse::<f64>().is_ok()
}

/// A list with no header must be plainly a name on each line.
fn bare_names(tables: &[Vec<Row>]) -> std::result::Result<Vec<(usize, Student)>, String> {
    let has_columns = |row: &&Row| {
        let cells = row.filled().count();
        let has_an_id = row.filled().any(|cell| cell.contains(|c: char| c.is_ascii_digit() || c == '@'));
        cells > 2 || (cells == 2 && has_an_id)
    };
    if let Some(row) = tables.iter().flatten().find(has_columns) {
        return Err(format!(
            "alla riga {} ha più colonne, e non c'è un'intestazione che dica quali sono",
            row.number
        ));
    }
    let rows = first_table(tables).iter().filter(|row| !is_remark(row, row));
    let student = |row: &Row| {
        let name = row.filled().collect::<Vec<_>>().join(" ").trim_end_matches([',', ' ']).to_owned();
        (row.number, Student { id: name.clone(), name })
    };
    Ok(rows.map(student).collect())
}

/// A file name, without extension, that is safe on every system and depends on this id alone.
pub fn file_stem(id: &str) -> String {
    const DEVICES: [&str; 6] = ["con", "prn", "aux", "nul", "com", "lpt"];
    let is_safe = |c: char| c.is_alphanumeric() || " -_.@'’+,".contains(c);
    let safe: String = id.chars().map(|c| if is_safe(c) { c } else { '_' }).collect();
    let safe = safe[..safe.floor_char_boundary(LONGEST_FILE_STEM)].trim_matches(['.', ' ', '-']);
    // This is not quite `files::is_device_name`, and the files already handed out are named by it.
    let first_word = id.split('.').next().unwrap_or_default().trim_end_matches(|c: char| c.is_ascii_digit());
    let is_device = DEVICES.contains(&first_word.to_lowercase().as_str());
    if safe == id && !is_device && !id.is_empty() {
        return id.into();
    }
    // `~` is in no safe id, and the hash keeps apart the ids that were made alike.
    let mut hasher = fnv::FnvHasher::default();
    hasher.write(id.as_bytes());
    format!("{}~{:016x}", safe.replace('.', "_"), hasher.finish())
}
