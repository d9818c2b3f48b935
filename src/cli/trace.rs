//! `gioco traccia`.

use std::collections::BTreeSet;
use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};

use super::limits::{Limits, fresh_seed};
use super::named_file::read_script;
use super::outcome::Outcome;
use super::run::with_seed;
use crate::compile::Purpose;
use crate::diagnostic::Diagnostic;
use crate::diagnostic::italian::listed_names;
use crate::diagnostic::spelling::did_you_mean;
use crate::diagnostic::text::shortened;
use crate::interpreter::trace::{Layout, Trace, columns, table};
use crate::interpreter::{Interpreter, split_parameters};
use crate::resolve::Mode;
use crate::system::console::Console;
use crate::system::{files, screen_table, spreadsheet, terminal};

/// With more variables than this they share one column on the screen.
const MAX_COLUMNS: usize = 8;
/// How much of the list of a program's variables an error shows.
const MAX_LISTED_CHARS: usize = 200;

#[derive(clap::Args)]
pub struct Arguments {
    /// Il programma da seguire
    #[arg(value_name = "FILE")]
    file: PathBuf,
    /// I valori dei suoi parametri
    #[arg(value_name = "NOME=VALORE")]
    parameters: Vec<String>,
    /// Dopo `--`, le parole che il programma trova in `argomenti()`
    #[arg(value_name = "ARGOMENTO", last = true)]
    words: Vec<String>,
    /// Mostra solo queste variabili, separate da virgole
    #[arg(long = "variabili", value_name = "NOMI", value_delimiter = ',')]
    variables: Vec<String>,
    /// Si ferma dopo tante righe; di solito 200
    #[arg(long = "righe", value_name = "N", default_value = "200")]
    rows: NonZeroUsize,
    /// Stampa la tabella in CSV
    #[arg(long)]
    csv: bool,
    /// Salva la tabella anche in un file CSV, da aprire con un foglio di calcolo
    #[arg(long = "salva", value_name = "FILE.csv")]
    save: Option<PathBuf>,
}

pub fn run(arguments: &Arguments, limits: &Limits, console: &Console) -> Outcome {
    check_destination(arguments)?;
    let trace = Trace::new(arguments.rows.get());
    let mut interpreter = Interpreter::new(
        trace.capturing(console.with_arguments(arguments.words.clone())),
        limits.options(fresh_seed),
    );
    let mut compiled =
        interpreter.compile(read_script(&arguments.file, console)?, Mode::Script, Purpose::Trace)?;
    interpreter.set_parameters(&mut compiled, &split_parameters(&arguments.parameters)?)?;
    let chosen: Vec<&str> = arguments.variables.iter().map(|name| name.trim()).collect();
    check_names(&chosen, &interpreter)?;
    interpreter.vm.set_watcher(Some(Box::new(trace.clone())));
    let outcome = interpreter.execute(&compiled, &mut ());

    let (rows, is_cut) = trace.finish();
    let columns = columns(&rows, &chosen);
    let csv = || spreadsheet::csv(table(&rows, &columns, Layout::ColumnForEach));
    if arguments.csv {
        console.print(&String::from_utf8_lossy(&csv()));
    } else {
        let width = terminal::output_width();
        let wide = table(&rows, &columns, Layout::ColumnForEach);
        let fits = columns.len() <= MAX_COLUMNS && width.is_none_or(|width| screen_table::fits(&wide, width));
        let cells = if fits { wide } else { table(&rows, &columns, Layout::OneColumn) };
        for line in screen_table::lines(cells, width) {
            console.print(&(line + "\n"));
        }
    }
    if let Some(path) = &arguments.save {
        files::save(path, &csv())?;
    }
    if is_cut {
        console.remark(&format!(
            "Mi sono fermato dopo {} righe: per vederne di più usa `--righe N`.",
            rows.len()
        ));
        return Ok(0);
    }
    outcome.map(|()| 0).map_err(|report| with_seed(report, &interpreter, limits))
}

/// A slip in the order of the words must not cost someone their program.
fn check_destination(arguments: &Arguments) -> Result<(), Diagnostic> {
    let is_csv =
        |path: &Path| path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("csv"));
    let stray = arguments.parameters.iter().find(|word| !word.contains('=') && is_csv(Path::new(word)));
    let problem = match (&arguments.save, stray) {
        (Some(path), _) if !is_csv(path) => Diagnostic::usage(format!(
            "non salvo la tabella in `{}`: il nome deve finire in `.csv`",
            path.display()
        )),
        (_, Some(word)) => Diagnostic::usage(format!("prima di `{word}` manca `--salva`")),
        _ => return Ok(()),
    };
    Err(problem.help("per esempio `gioco traccia programma.gioco --salva tabella.csv`"))
}

fn check_names(chosen: &[&str], interpreter: &Interpreter) -> Result<(), Diagnostic> {
    let points = &interpreter.vm.program().trace_points;
    let known: BTreeSet<&str> =
        points.iter().flat_map(|point| &point.variables).map(|variable| &*variable.name).collect();
    let Some(unknown) = chosen.iter().find(|name| !known.contains(*name)) else { return Ok(()) };
    let all = (!known.is_empty())
        .then(|| format!("ci sono {}", shortened(&listed_names(&known), MAX_LISTED_CHARS)));
    Err(Diagnostic::usage(format!("nel programma non c'è una variabile `{unknown}`"))
        .maybe_help(did_you_mean(unknown, known.iter().copied()).or(all)))
}
