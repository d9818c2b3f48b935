//! `gioco correggi`.

use std::path::PathBuf;

use super::limits::{Limits, usual_seed};
use super::named_file::read_sheet;
use super::outcome::Outcome;
use crate::diagnostic::Diagnostic;
use crate::exercise::homework::{has_homework_name, is_homework};
use crate::grade::{Progress, Request, grade, languages, report};
use crate::system::console::Console;
use crate::system::{files, interrupt, progress};

#[derive(clap::Args)]
pub struct Arguments {
    /// Il file con gli esercizi, o un `.compito`
    #[arg(value_name = "FILE")]
    file: PathBuf,
    #[arg(value_name = "CONSEGNE", help = submissions_help())]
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
    /// Esegue di nuovo anche le consegne che non sono cambiate
    #[arg(long = "da-capo", requires = "folder")]
    from_scratch: bool,
    /// Legge i numeri nei nomi dei file (es1.c) secondo il compito com'è adesso, non com'era
    #[arg(long = "rinumera")]
    renumbered: bool,
    /// Stampa i risultati in JSON
    #[arg(long = "json")]
    json: bool,
}

fn submissions_help() -> String {
    let names = languages::listed_names();
    format!(
        "Un file in {names}, una cartella con un file o una cartella per studente, o uno zip di Moodle, Drive o Teams"
    )
}

pub fn run(arguments: &Arguments, limits: &Limits, console: &Console) -> Outcome {
    let script = read_sheet(&arguments.file, console)?;
    if has_homework_name(&arguments.submissions) && !is_homework(&script) {
        let [work, homework] = [&arguments.file, &arguments.submissions].map(|path| files::as_typed(path));
        let problem = Diagnostic::usage("prima va il compito, e poi il programma da controllare");
        return Err(problem.help(format!("scrivi `gioco correggi {homework} {work}`")).into());
    }
    let request = Request {
        script: &script,
        options: limits.options(usual_seed),
        world: limits.world(Vec::new()),
        submissions: &arguments.submissions,
        variants: arguments.variants.as_deref(),
        folder: arguments.folder.as_deref(),
        worksheet: arguments.worksheet.as_deref(),
        student: arguments.student.as_deref(),
        exercise: arguments.exercise.as_deref(),
        is_confined: !limits.is_unconfined,
        is_from_scratch: arguments.from_scratch,
        is_renumbered: arguments.renumbered,
    };
    interrupt::tidily(|| {
        let bar = progress::bar("Correggo", 0);
        let summary = grade(&request, &|Progress { done, total }| {
            bar.set_length(total as u64);
            bar.set_position(done as u64);
        });
        drop(bar);
        let summary = summary?;
        for warning in &summary.warnings {
            console.report(&warning.clone().into());
        }
        console.print(&if arguments.json {
            report::json(&summary.part)
        } else {
            report::terminal::render(&summary, arguments.folder.as_deref())
        });
        summary.failure.map_or(Ok(0), |failure| Err(failure.into()))
    })
}
