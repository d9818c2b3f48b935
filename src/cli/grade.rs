//! `gioco correggi`.

use std::path::PathBuf;

use super::Outcome;
use super::arguments::Limits;
use super::run::read_script;
use crate::diagnostic::italian::{counted, harmless, listed_names};
use crate::diagnostic::{Diagnostic, Result};
use crate::grade::worksheet::Worksheet;
use crate::grade::{Class, Progress, Request, grade, languages, report};
use crate::system::console::Console;
use crate::system::world::world;
use crate::system::{interrupt, progress};

#[derive(clap::Args)]
pub struct Arguments {
    /// Il file con gli esercizi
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
    /// Stampa i risultati in JSON
    #[arg(long = "json")]
    json: bool,
    /// Esegue le consegne senza isolarle: solo per codice di cui ti fidi
    #[arg(long = "senza-isolamento")]
    unconfined: bool,
}

fn submissions_help() -> String {
    let names = languages::listed_names();
    format!("Un file in {names}, una cartella con un file o una cartella per studente, o lo zip di Moodle")
}

pub fn run(arguments: &Arguments, limits: &Limits, console: &Console) -> Outcome {
    let script = read_script(&arguments.file, console)?;
    let worksheet = arguments.worksheet.as_deref().map(Worksheet::read).transpose()?;
    let request = Request {
        script: &script,
        options: limits.options(|| 0),
        world: world(),
        submissions: &arguments.submissions,
        variants: arguments.variants.as_deref(),
        folder: arguments.folder.as_deref(),
        worksheet: arguments.worksheet.as_deref(),
        student: arguments.student.as_deref(),
        exercise: arguments.exercise.as_deref(),
        is_confined: !arguments.unconfined,
    };
    interrupt::tidily(|| {
        let bar = progress::bar("Correggo", 0);
        let class = grade(&request, &|Progress { done, total }| {
            bar.set_length(total as u64);
            bar.set_position(done as u64);
        });
        drop(bar);
        let class = class?;
        for warning in &class.warnings {
            console.report(&Diagnostic::warning(warning).into());
        }
        publish(&class, worksheet, arguments, console)?;
        Ok(0)
    })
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
