//! `gioco varianti`.

use std::num::NonZeroU16;
use std::path::{Path, PathBuf};

use super::limits::{Limits, usual_seed};
use super::named_file::read_script;
use super::outcome::Outcome;
use crate::diagnostic::limits::MIB;
use crate::diagnostic::{Diagnostic, Result};
use crate::exercise::class_list::ClassList;
use crate::exercise::register::{self, Register};
use crate::grade::holds_marks;
use crate::interpreter::split_parameters;
use crate::publish::handouts::{self, Files, Handouts, Order};
use crate::publish::moodle::Language;
use crate::system::console::Console;
use crate::system::folder::Folder;
use crate::system::{files, interrupt, progress, student_pages};

/// The most that is read of a class list or of a register.
const MAX_LIST_BYTES: usize = 256 * MIB;

#[derive(clap::Args)]
pub struct Arguments {
    /// Il file con gli esercizi
    #[arg(value_name = "FILE")]
    file: PathBuf,
    /// I valori dei suoi parametri; restano nel registro, e valgono anche per la correzione
    #[arg(value_name = "NOME=VALORE")]
    parameters: Vec<String>,
    /// L'elenco della classe: CSV, xlsx, xls, ods, o un nome per riga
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
    let script = read_script(&arguments.file, console)?;
    let list = students(arguments, console)?;
    let folder = Folder::open(&arguments.folder)?;
    if holds_marks(folder.path()) {
        let problem = format!(
            "in `{}` ci sono i voti, e le pagine degli studenti verrebbero sostituite",
            folder.path().display()
        );
        return Err(Diagnostic::usage(problem).help("per i fogli scegli un'altra `--cartella`").into());
    }
    let (previous, seed) = previous_register(arguments, limits.seed)?;
    let options = limits.options(|| seed);
    let world = limits.world(split_parameters(&arguments.parameters)?);
    let order = Order::new(&script, list, world, options, console)?;
    let bar = progress::bar("Preparo le varianti", order.students());
    let handouts = order.prepare(&|total| {
        bar.set_length(total as u64);
        bar.inc(1);
    });
    drop(bar);
    let handouts = handouts?;
    let register = &handouts.register;
    if let Some(previous) = previous.filter(|previous| previous != register && !arguments.overwrite) {
        let problem =
            format!("in `{}` c'è già un registro diverso da quello che scriverei", folder.path().display());
        return Err(Diagnostic::usage(problem)
            .note(register.changes_from(&previous))
            .help("se quei fogli sono già stati consegnati, serve per correggerli: usa un'altra cartella.\nPer sostituirlo aggiungi `--sovrascrivi`")
            .into());
    }
    interrupt::tidily(|| write(&handouts, arguments.language, &folder))?;
    handouts.warn(console);
    summarise(&handouts, folder.path(), console);
    Ok(0)
}

/// The folder's register if it is sound, and its seed. Keeping the seed means that adding a student
/// changes nobody else's sheet.
fn previous_register(arguments: &Arguments, chosen_seed: Option<u64>) -> Result<(Option<Register>, u64)> {
    let path = arguments.folder.join(register::FILE_NAME);
    let Some(bytes) = files::read_if_present(&path, MAX_LIST_BYTES)? else { return Ok((None, usual_seed())) };
    let damage = match Register::parse(&bytes, &path) {
        Ok(register) => {
            let seed = register.seed;
            return Ok((Some(register), seed));
        }
        Err(damage) => damage,
    };
    match chosen_seed.or(Register::salvaged_seed(&bytes)) {
        Some(seed) if arguments.overwrite => Ok((None, seed)),
        _ if damage.help.is_some() => Err(damage),
        Some(seed) => Err(damage.help(format!("per rifarlo con il seme {seed} aggiungi `--sovrascrivi`"))),
        None => Err(damage.help(
            "per rifarlo aggiungi `--sovrascrivi` e `--seme N`, con il seme di prima: è scritto in soluzioni.html",
        )),
    }
}

fn students(arguments: &Arguments, console: &Console) -> Result<ClassList> {
    match (&arguments.students, arguments.count) {
        (Some(path), _) => {
            let bytes =
                files::read(path, MAX_LIST_BYTES).map_err(|cause| files::cannot("leggere", path, &cause))?;
            handouts::class_list(&bytes, path, console)
        }
        (None, Some(count)) => Ok(handouts::numbered(count)),
        (None, None) => Err(Diagnostic::usage("non so per chi preparare i fogli")
            .help("aggiungi `--studenti classe.csv`, oppure `--quante 25`")),
    }
}

fn write(handouts: &Handouts, language: Language, folder: &Folder) -> Result<()> {
    let Files { each_student, whole_class } = handouts.files(language);
    let mut change = student_pages::replacing(folder, each_student.into_iter());
    change.files.extend(whole_class.map(|(name, contents)| (name.into(), contents)));
    if interrupt::is_requested() { Err(Diagnostic::interrupted()) } else { folder.apply(&change) }
}

fn summarise(handouts: &Handouts, folder: &Path, console: &Console) {
    console.print(&format!(
        "Ho preparato {} in `{}`, con il seme {}.\nVarianti diverse: {}.\n\n  \
         fogli.html      da stampare; in studenti/ ci sono i fogli uno per uno\n  \
         soluzioni.html  le risposte attese, per te\n  \
         moodle.xml      le domande da importare in Moodle\n  \
         registro.json   da conservare: serve a `gioco correggi`\n",
        handouts.counted_sheets(),
        folder.display(),
        handouts.register.seed,
        handouts.counted_variants()
    ));
}
