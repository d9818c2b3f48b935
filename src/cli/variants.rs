//! `gioco varianti`.

use std::collections::{HashMap, HashSet};
use std::num::NonZeroU16;
use std::path::{Path, PathBuf};

use super::Outcome;
use super::arguments::Limits;
use super::run::read_script;
use crate::diagnostic::italian::{counted, harmless, shortened};
use crate::diagnostic::limits::MIB;
use crate::diagnostic::{Diagnostic, Result};
use crate::exercise::Workshop;
use crate::exercise::class_list::{self, ClassList, Student, file_stem};
use crate::exercise::edition::Edition;
use crate::exercise::register::{self, Register};
use crate::publish::moodle::{self, Language};
use crate::publish::pages;
use crate::system::console::Console;
use crate::system::world::world;
use crate::system::{files, interrupt, progress};

const MAX_LIST_BYTES: usize = 256 * MIB;

#[derive(clap::Args)]
pub struct Arguments {
    /// Il file con gli esercizi
    #[arg(value_name = "FILE")]
    file: PathBuf,
    /// L'elenco della classe: CSV, xlsx, o un nome per riga
    #[arg(long = "studenti", value_name = "ELENCO", conflicts_with = "count")]
    students: Option<PathBuf>,
    /// Al posto dell'elenco, prepara tanti fogli numerati
    #[arg(long = "quante", value_name = "N")]
    count: Option<NonZeroU16>,
    /// Dove scrivere i fogli, le soluzioni e il registro
    #[arg(long = "cartella", value_name = "CARTELLA")]
    folder: PathBuf,
    /// Il linguaggio delle domande per Moodle: c (di solito) o python
    #[arg(long = "linguaggio", value_name = "NOME", default_value = "c", ignore_case = true)]
    language: Language,
    /// Sostituisce un registro diverso che è già nella cartella
    #[arg(long = "sovrascrivi")]
    overwrite: bool,
}

pub fn run(arguments: &Arguments, limits: &Limits, console: &Console) -> Outcome {
    let (script, students) = (read_script(&arguments.file, console)?, students(arguments, console)?);
    let register_path = arguments.folder.join(register::FILE_NAME);
    let previous = match files::read(&register_path, MAX_LIST_BYTES) {
        Ok(bytes) => Some(Register::parse(&bytes, &register_path)),
        Err(cause) if cause.kind() == std::io::ErrorKind::NotFound => None,
        Err(cause) => return Err(files::cannot("usare", &arguments.folder, &cause).into()),
    };
    // Keeping the folder's seed means that adding a student changes nobody else's sheet.
    let options = limits.options(|| previous.iter().flatten().next().map_or(0, |register| register.seed));
    let open = || Workshop::open(&script, world(), options);
    let sheet = open()?.sheet;
    sheet.require_exercises(&script)?;

    let bar = progress::bar("Preparo le varianti", students.len());
    let edition = Edition::make(sheet, students, options.seed, &open, &|total| {
        bar.set_length(total as u64);
        bar.inc(1);
    });
    drop(bar);
    let (edition, folder) = (edition?, &arguments.folder);
    let register = edition.register();
    if previous.as_ref().is_some_and(|previous| previous.as_ref().ok() != Some(&register))
        && !arguments.overwrite
    {
        let problem = Diagnostic::usage(format!(
            "in `{}` c'è già un registro diverso da quello che scriverei",
            folder.display()
        ));
        let problem = previous
            .iter()
            .flatten()
            .fold(problem, |problem, previous| problem.note(differences(previous, &register)));
        return Err(problem.help("se quei fogli sono già stati consegnati, serve per correggerli: usa un'altra cartella.\nPer sostituirlo aggiungi `--sovrascrivi`").into());
    }
    write(&edition, &register, arguments)?;
    previous.iter().flatten().try_for_each(|previous| remove_old_sheets(previous, &register, folder))?;
    summarise(&edition, folder, console);
    Ok(0)
}

fn differences(previous: &Register, current: &Register) -> String {
    let before: HashMap<&str, _> =
        previous.entries.iter().map(|entry| (&*entry.student.id, &entry.values)).collect();
    let kept: Vec<bool> = current
        .entries
        .iter()
        .filter_map(|entry| Some(*before.get(&*entry.student.id)? == &entry.values))
        .collect();
    let changed = kept.iter().filter(|is_same| !**is_same).count();
    format!(
        "studenti nuovi: {}; tolti: {}; con varianti diverse da prima: {changed}",
        current.entries.len() - kept.len(),
        before.len().saturating_sub(kept.len())
    )
}

fn students(arguments: &Arguments, console: &Console) -> Result<Vec<Student>> {
    match (&arguments.students, arguments.count) {
        (Some(path), _) => {
            let bytes =
                files::read(path, MAX_LIST_BYTES).map_err(|cause| files::cannot("leggere", path, &cause))?;
            let ClassList { students, skipped } = class_list::parse(&bytes, path)?;
            for (row, text) in skipped {
                let text: String = shortened(&text, 60).chars().map(harmless).collect();
                console.print(&format!(
                    "Salto la riga {row} dell'elenco, che non sembra uno studente: «{text}».\n"
                ));
            }
            Ok(students)
        }
        (None, Some(count)) => {
            Ok((1..=count.get()).map(|id| Student { id: id.to_string(), name: String::new() }).collect())
        }
        (None, None) => Err(Diagnostic::usage("non so per chi preparare i fogli")
            .help("aggiungi `--studenti classe.csv`, oppure `--quante 25`")),
    }
}

fn sheet_path(folder: &Path, student: &Student) -> PathBuf {
    folder.join("studenti").join(file_stem(&student.id) + ".html")
}

/// Everything is made first, and the register goes last: it vouches for the rest.
fn write(
    edition: &Edition,
    register: &Register,
    Arguments { folder, language, .. }: &Arguments,
) -> Result<()> {
    let (each, all) = pages::sheets(edition);
    let sheets = edition
        .students
        .iter()
        .map(|(student, _)| sheet_path(folder, student))
        .zip(each.into_iter().map(String::into_bytes));
    let others = [
        ("fogli.html", all.into_bytes()),
        ("soluzioni.html", pages::key(edition).into_bytes()),
        ("moodle.xml", moodle::question_bank(edition, *language)),
        (register::FILE_NAME, register.to_json().into_bytes()),
    ];
    if interrupt::is_requested() {
        return Err(Diagnostic::interrupted());
    }
    sheets
        .chain(others.map(|(name, contents)| (folder.join(name), contents)))
        .try_for_each(|(path, contents)| files::save(&path, &contents))
}

/// Removes the sheets of those who have left the class, so that none is handed out by mistake.
fn remove_old_sheets(previous: &Register, current: &Register, folder: &Path) -> Result<()> {
    // Without case, since some systems see one file in `ab.html` and `AB.html`.
    let kept: HashSet<String> = current.entries.iter().map(|entry| entry.student.id.to_lowercase()).collect();
    for entry in previous.entries.iter().filter(|entry| !kept.contains(&entry.student.id.to_lowercase())) {
        let path = sheet_path(folder, &entry.student);
        if path.is_file() {
            std::fs::remove_file(&path).map_err(|cause| files::cannot("togliere", &path, &cause))?;
        }
    }
    Ok(())
}

fn summarise(edition: &Edition, folder: &Path, console: &Console) {
    for variants in &edition.variants {
        if let Some(reason) = variants.iter().find_map(moodle::obstacle) {
            let warning = format!(
                "in Moodle `{}` è una domanda da correggere a mano, perché {reason}",
                variants[0].task.name
            );
            console.report(&Diagnostic::warning(warning).into());
        }
    }
    let sheets = counted(edition.students.len(), "foglio", "fogli");
    let counts: Vec<String> = edition
        .variants
        .iter()
        .map(|variants| format!("{} per `{}`", variants.len(), variants[0].task.name))
        .collect();
    console.print(&format!(
        "Ho preparato {sheets} in `{}`, con il seme {}.\nVarianti diverse: {}.\n\n  \
         fogli.html      da stampare; in studenti/ ci sono i fogli uno per uno\n  \
         soluzioni.html  le risposte attese, per te\n  \
         moodle.xml      le domande da importare in Moodle\n  \
         registro.json   da conservare: serve a `gioco correggi`\n",
        folder.display(),
        edition.seed,
        counts.join(", ")
    ));
}
