//! `gioco traccia`.

use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};

use super::Outcome;
use super::arguments::{self, Limits, fresh_seed};
use super::run::{read_script, with_seed};
use crate::builtins::charts::{Cell, lay_out};
use crate::compile::Purpose;
use crate::diagnostic::Diagnostic;
use crate::diagnostic::italian::{did_you_mean, harmless, listed_names, shortened};
use crate::interpreter::Interpreter;
use crate::interpreter::trace::{Trace, changed_names, table};
use crate::resolve::Mode;
use crate::system::console::Console;
use crate::system::{files, spreadsheet};

/// With more variables than this they share one column on the screen.
const MAX_COLUMNS: usize = 8;
const CELL_CHARS: usize = 40;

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

pub fn run(arguments: Arguments, limits: &Limits, console: &Console) -> Outcome {
    check_destination(&arguments)?;
    let trace = Trace::new(arguments.rows.get());
    let mut interpreter = Interpreter::new(
        trace.capturing(console.with_arguments(arguments.words.clone())),
        limits.options(fresh_seed),
    );
    let compiled =
        interpreter.compile(read_script(&arguments.file, console)?, Mode::Script, Purpose::Trace)?;
    interpreter.set_parameters(&compiled, &arguments::parameters(&arguments.parameters)?)?;
    let chosen: Vec<&str> = arguments.variables.iter().map(|name| name.trim()).collect();
    check_names(&chosen, &interpreter)?;
    interpreter.vm.tracer = Some(Box::new(trace.clone()));
    let outcome = interpreter.execute(&compiled, &mut |_, _| Ok(()));

    let (rows, is_cut) = trace.finish();
    let names = if chosen.is_empty() { changed_names(&rows) } else { chosen };
    let csv = || spreadsheet::csv(table(&rows, &names, true));
    if arguments.csv {
        console.print(&String::from_utf8_lossy(&csv()));
    } else {
        print_table(table(&rows, &names, names.len() <= MAX_COLUMNS), console);
    }
    arguments.save.iter().try_for_each(|path| files::save(path, &csv()))?;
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
    let points = &interpreter.vm.program.trace_points;
    let known: std::collections::BTreeSet<&str> =
        points.iter().flat_map(|point| &point.variables).map(|(name, _)| &**name).collect();
    let Some(unknown) = chosen.iter().find(|name| !known.contains(*name)) else { return Ok(()) };
    let all = (!known.is_empty()).then(|| format!("ci sono {}", shortened(&listed_names(&known), 200)));
    Err(Diagnostic::usage(format!("nel programma non c'è una variabile `{unknown}`"))
        .maybe_help(did_you_mean(unknown, known.iter().copied()).or(all)))
}

fn print_table(table: Vec<Vec<String>>, console: &Console) {
    let cell = |text: String| Cell {
        is_number: text.parse::<i64>().is_ok(),
        text: shortened(&text.replace('\t', " "), 3 * CELL_CHARS).chars().map(harmless).collect(),
    };
    let rows: Vec<Vec<Cell>> = table.into_iter().map(|row| row.into_iter().map(cell).collect()).collect();
    lay_out(Some(&rows[0]), &rows[1..]).for_each(|line| console.print(&(line + "\n")));
}
