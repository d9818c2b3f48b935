//! `gioco correggi`.

use std::path::{Path, PathBuf};

use super::Outcome;
use super::arguments::Limits;
use super::run::read_script;
use crate::diagnostic::italian::{counted, harmless, listed_names};
use crate::diagnostic::limits::MIB;
use crate::diagnostic::{Diagnostic, Report, Result};
use crate::exercise::class_list::Student;
use crate::exercise::register::{self, Register};
use crate::exercise::{Task, Workshop};
use crate::grade::corrections::Corrections;
use crate::grade::languages::{Language, Tools};
use crate::grade::sandbox::Sandbox;
use crate::grade::submissions::{Request, Submissions, Work};
use crate::grade::worksheet::Worksheet;
use crate::grade::{Class, Session, report};
use crate::system::console::Console;
use crate::system::world::WORLD;
use crate::system::{files, interrupt, progress};

#[derive(clap::Args)]
pub struct Arguments {
    /// Il file con gli esercizi
    #[arg(value_name = "FILE")]
    file: PathBuf,
    /// Un file in C, Python o gioco, una cartella con un file o una cartella per studente, o lo zip di Moodle
    #[arg(value_name = "CONSEGNE")]
    submissions: PathBuf,
    /// La cartella scritta da `gioco varianti`, con il registro
    #[arg(long = "varianti", value_name = "CARTELLA")]
    variants: Option<PathBuf>,
    /// Corregge solo questo studente; con un file solo, dice di chi è
    #[arg(long = "studente", value_name = "ID")]
    student: Option<String>,
    /// Corregge solo questo esercizio, a cui vanno anche i file dal nome qualsiasi
    #[arg(long = "esercizio", value_name = "NOME")]
    exercise: Option<String>,
    /// Dove scrivere i voti, il rapporto e le pagine per gli studenti
    #[arg(long = "cartella", value_name = "CARTELLA")]
    folder: Option<PathBuf>,
    /// Scrive i voti nel foglio di lavoro scaricato da Moodle
    #[arg(long = "foglio-moodle", value_name = "CSV", conflicts_with = "exercise")]
    worksheet: Option<PathBuf>,
    /// Stampa i risultati in JSON
    #[arg(long = "json")]
    json: bool,
    /// Esegue C e Python senza isolarli: solo per codice di cui ti fidi
    #[arg(long = "senza-isolamento")]
    unconfined: bool,
}

pub fn run(arguments: &Arguments, limits: &Limits, console: &Console) -> Outcome {
    let script = read_script(&arguments.file, console)?;
    let open = || Workshop::open(&script, WORLD, limits.options(|| 0));
    let mut workshop = open()?;
    let sheet = workshop.sheet.clone();
    sheet.require_exercises(&script)?;
    let exercise = arguments.exercise.as_deref().map(|name| sheet.find(name)).transpose()?;
    let register = arguments.variants.as_deref().map(read_register).transpose()?;
    let tasks = check_variants(&mut workshop, register.as_ref(), exercise)?;
    let worksheet = arguments.worksheet.as_deref().map(Worksheet::read).transpose()?;

    let submissions = collect(arguments, &tasks, register.as_ref(), exercise)?;
    let candidates = &submissions.candidates;
    let mut exercises: Vec<usize> = exercise.map_or((0..tasks.len()).collect(), |only| vec![only]);
    if is_one_file(arguments) {
        exercises.retain(|&place| candidates.iter().any(|it| matches!(it.work[place], Work::File { .. })));
    }
    if exercises.is_empty() {
        let why = submissions.unassigned.first().map_or("è di un altro esercizio", |it| &it.reason);
        return Err(Diagnostic::usage(format!(
            "non posso correggere `{}`: {why}",
            arguments.submissions.display()
        ))
        .help(format!(
            "`--esercizio` sceglie tra {}; `--studente` dice di chi è il file",
            listed_names(&sheet.exercises)
        ))
        .into());
    }
    let students: Vec<&Student> = candidates.iter().map(|candidate| &candidate.student).collect();
    let corrections = match &arguments.folder {
        Some(folder) => {
            prepare_folder(folder)?;
            Corrections::read(
                folder,
                &sheet,
                &students,
                arguments.student.is_none() && !is_one_file(arguments),
            )?
        }
        None => Corrections::default(),
    };
    let tools = tools(arguments, &submissions)?;

    let bar = progress::bar("Correggo", candidates.len() * exercises.len());
    let seed = register.map_or(0, |register| register.seed);
    let students =
        Session { open: &open, seed, tools: &tools, exercises: &exercises, progress: &|| bar.inc(1) }
            .grade(candidates);
    drop(bar);
    let mut class = Class { sheet, students: students?, unassigned: submissions.unassigned.clone() };
    corrections.apply(&mut class)?;
    if interrupt::is_requested() {
        return Err(Diagnostic::interrupted().into());
    }
    if tools.lacks_sanitizers() {
        let warning = "il compilatore C non ha i sanitizer: un errore di memoria può passare inosservato";
        console.report(&Diagnostic::warning(warning).into());
    }
    Ok(publish(&class, worksheet, arguments, console).map(|()| 0)?)
}

fn is_one_file(arguments: &Arguments) -> bool {
    arguments.submissions.is_file()
        && !arguments.submissions.extension().is_some_and(|it| it.eq_ignore_ascii_case("zip"))
}

fn read_register(folder: &Path) -> Result<Register> {
    let path = if folder.is_file() { folder.into() } else { folder.join(register::FILE_NAME) };
    Register::parse(
        &files::read(&path, 256 * MIB).map_err(|cause| files::cannot("leggere", &path, &cause))?,
        &path,
    )
}

/// Makes sure that each student will meet the variant on their sheet. Gives a variant of each exercise.
fn check_variants(
    workshop: &mut Workshop,
    register: Option<&Register>,
    only: Option<usize>,
) -> std::result::Result<Vec<Task>, Report> {
    let mut tasks = Vec::new();
    for exercise in 0..workshop.sheet.exercises.len() {
        let mut draw = |seed, id: &str| {
            workshop.draw(exercise, seed, id).map(|it| it.task).map_err(|it| workshop.report(it))
        };
        let first =
            register.and_then(|register| Some((register.seed, &*register.entries.first()?.student.id)));
        let (seed, id) = first.unwrap_or_default();
        let task = draw(seed, id)?;
        match register {
            _ if only.is_some_and(|only| only != exercise) => {}
            None if !task.values.is_empty() => {
                let problem =
                    Diagnostic::usage(format!("l'esercizio `{}` cambia da studente a studente", task.name));
                return Err(problem
                    .help("aggiungi `--varianti CARTELLA`, con la cartella scritta da `gioco varianti`")
                    .into());
            }
            None => {}
            Some(register) => {
                for entry in &register.entries {
                    let drawn = draw(register.seed, &entry.student.id)?;
                    let recorded = entry.values.get(&task.name).cloned().unwrap_or_default();
                    if recorded != drawn.values.iter().cloned().collect::<indexmap::IndexMap<_, _>>() {
                        let problem = format!(
                            "per `{}` l'esercizio `{}` non dà più la variante scritta nel registro",
                            entry.student.id, task.name
                        );
                        return Err(Diagnostic::usage(problem)
                            .help("usa il file com'era quando hai preparato i fogli: i `varia` e i `vincolo` devono restare gli stessi")
                            .into());
                    }
                }
            }
        }
        tasks.push(task);
    }
    Ok(tasks)
}

fn collect(
    arguments: &Arguments,
    tasks: &[Task],
    register: Option<&Register>,
    exercise: Option<usize>,
) -> Result<Submissions> {
    let class: Option<Vec<Student>> =
        register.map(|it| it.entries.iter().map(|entry| entry.student.clone()).collect());
    let own = [&arguments.variants, &arguments.folder, &arguments.worksheet]
        .into_iter()
        .flatten()
        .chain([&arguments.file]);
    let reports = arguments.folder.iter().flat_map(|folder| report::CONTENTS.map(|name| folder.join(name)));
    let request = Request {
        root: &arguments.submissions,
        skipped: &own.cloned().chain(reports).collect::<Vec<_>>(),
        exercises: &tasks.iter().map(|task| task.name.clone()).collect::<Vec<_>>(),
        functions: &tasks.iter().map(|task| Some(task.prototype.as_ref()?.name.clone())).collect::<Vec<_>>(),
        class: class.as_deref(),
        student: arguments.student.as_deref(),
        exercise,
    };
    let submissions = request.collect()?;
    let mut work = submissions.candidates.iter().flat_map(|candidate| &candidate.work);
    if submissions.unassigned.is_empty()
        && arguments.student.is_none()
        && work.all(|it| matches!(it, Work::Missing))
    {
        return Err(Diagnostic::usage(format!(
            "in `{}` non c'è nessuna consegna",
            arguments.submissions.display()
        )));
    }
    Ok(submissions)
}

/// Fails now, rather than after the grading.
fn prepare_folder(folder: &Path) -> Result<()> {
    if folder.join(register::FILE_NAME).exists() {
        return Err(Diagnostic::usage(format!(
            "in `{}` ci sono i fogli degli studenti, che verrebbero sostituiti",
            folder.display()
        ))
        .help("per `--cartella` scegli una cartella diversa da quella delle varianti"));
    }
    let existing = folder.ancestors().find(|it| it.exists()).unwrap_or(Path::new("."));
    tempfile::tempfile_in(existing).map(drop).map_err(|cause| files::cannot("scrivere in", folder, &cause))
}

fn tools(arguments: &Arguments, submissions: &Submissions) -> Result<Tools> {
    let is_used = |wanted: &Language| {
        let mut work = submissions.candidates.iter().flat_map(|candidate| &candidate.work);
        work.any(|it| matches!(it, Work::File { language, .. } if language == wanted))
    };
    let languages: Vec<Language> = [Language::C, Language::Python].into_iter().filter(is_used).collect();
    if arguments.unconfined || languages.is_empty() {
        return Ok(Tools::new(Sandbox::Open));
    }
    let tools = Tools::new(Sandbox::confined().map_err(|why| {
        Diagnostic::usage(format!("non posso eseguire C e Python al sicuro: {why}"))
            .help("con `--senza-isolamento` li eseguo lo stesso, ma potranno leggere e cambiare i tuoi file")
    })?);
    let temporary = std::env::temp_dir();
    let secrets = [&arguments.file, &arguments.submissions, &temporary]
        .into_iter()
        .chain(&arguments.variants)
        .chain(&arguments.folder);
    for path in secrets {
        if let Some(folder) = languages.iter().find_map(|&language| tools.exposes(language, path)) {
            let problem = format!(
                "`{}` è dentro `{}`, che le consegne possono leggere",
                path.display(),
                folder.display()
            );
            return Err(Diagnostic::usage(problem).help("spostalo fuori dalle cartelle di sistema"));
        }
    }
    Ok(tools)
}

/// Ctrl-C no longer stops this, so that the files agree with each other.
fn publish(
    class: &Class,
    worksheet: Option<Worksheet>,
    arguments: &Arguments,
    console: &Console,
) -> Result<()> {
    let mut notes = String::new();
    if let Some(folder) = &arguments.folder {
        report::write(class, folder)?;
        notes += &format!(
            "\nIn `{}`:\n  rapporto.html   la classe a colpo d'occhio\n  voti.csv        i voti, per un foglio di calcolo\n  \
             studenti/       una pagina di spiegazioni per ogni studente\n  correzioni.csv  i punti che vuoi dare tu\n",
            folder.display()
        );
    }
    if let Some(worksheet) = worksheet {
        let (count, left_out) = worksheet.fill(class)?;
        notes += &format!("\nNel foglio di Moodle ho scritto {}.\n", counted(count, "voto", "voti"));
        if !left_out.is_empty() {
            let names = listed_names(
                left_out.iter().map(|graded| graded.name().chars().map(harmless).collect::<String>()),
            );
            let warning =
                Diagnostic::warning(format!("nel foglio di Moodle non ho scritto il voto di {names}"));
            console.report(
                &warning.help("c'è ancora qualcosa da vedere, o nel foglio manca la loro riga").into(),
            );
        }
    }
    console.print(&if arguments.json {
        report::json(class)
    } else {
        report::terminal::render(class) + &notes
    });
    Ok(())
}
