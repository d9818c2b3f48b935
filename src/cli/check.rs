//! `gioco controlla`.

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use serde_json::json;

use super::named_file::{read_script, require_scripts};
use super::outcome::Outcome;
use crate::assist::Document;
use crate::check::Usage;
use crate::diagnostic::italian::counted;
use crate::diagnostic::{ErrorKind, Report};
use crate::interpreter::Script;
use crate::runtime::Host;
use crate::syntax::tokens::{Kind, tokens};
use crate::system::console::Console;

const JSON_VERSION: u32 = 1;

#[derive(clap::Args)]
pub struct Arguments {
    /// I file da controllare, o le cartelle che li contengono
    #[arg(value_name = "PERCORSO", required = true)]
    paths: Vec<PathBuf>,
    /// Stampa i problemi in JSON, per un editor o un altro programma
    #[arg(long)]
    json: bool,
}

pub fn run(arguments: &Arguments, console: &Console) -> Outcome {
    let scripts = require_scripts(&arguments.paths, "controllare")?;
    let imported: HashSet<PathBuf> = scripts.iter().flat_map(|path| imports(path, console)).collect();
    let mut reports = Vec::new();
    for path in &scripts {
        let usage = if imported.contains(&console.identify(path)) { Usage::Imported } else { Usage::Unknown };
        if let Some(report) = check(path, usage, console) {
            reports.push((path.as_path(), report));
        }
    }
    if arguments.json {
        print_json(&reports, console);
    } else {
        print_reports(&reports, scripts.len(), console);
    }
    let problems = reports.iter().flat_map(|(_, report)| report.problems());
    Ok(problems.map(|problem| problem.kind().exit_status()).max().unwrap_or(0))
}

fn print_json(reports: &[(&Path, Report)], console: &Console) {
    let mut problems = Vec::new();
    for (path, report) in reports {
        problems.extend(report.problems().map(|problem| as_json(path, problem)));
    }
    console.print(&format!("{:#}\n", json!({ "versione": JSON_VERSION, "problemi": problems })));
}

fn print_reports(reports: &[(&Path, Report)], files_checked: usize, console: &Console) {
    let (mut errors, mut warnings) = (0_usize, 0_usize);
    for (_, report) in reports {
        console.report(report);
        for problem in report.problems() {
            if problem.kind() == ErrorKind::Warning {
                warnings += 1;
            } else {
                errors += 1;
            }
        }
    }
    let found = if errors + warnings == 0 {
        "nessun problema".into()
    } else {
        format!("{} e {}", counted(errors, "errore", "errori"), counted(warnings, "avviso", "avvisi"))
    };
    console.print(&format!("{}: {found}\n", counted(files_checked, "file controllato", "file controllati")));
}

/// The files that a script imports, even if it has errors.
fn imports(path: &Path, console: &Console) -> Vec<PathBuf> {
    let text = Script::read(&mut console.clone(), path).map(|script| script.text).unwrap_or_default();
    let pairs = tokens(&text, 0).zip(tokens(&text, 0).skip(1));
    let written = pairs.filter(|(keyword, file)| keyword.is("importa") && file.kind == Kind::Text);
    written
        .map(|(_, file)| console.identify(&path.with_file_name("").join(file.text.trim_matches('"'))))
        .collect()
}

fn check(path: &Path, usage: Usage, console: &Console) -> Option<Report> {
    let script = read_script(path, console).map_err(Report::from);
    match script.and_then(|script| Document::open(script, &mut console.clone())) {
        Ok(document) => document.problems(usage),
        Err(report) => Some(report),
    }
}

fn as_json(path: &Path, problem: &Report) -> serde_json::Value {
    let position = problem.position();
    json!({
        "file": position.map_or(path.display().to_string(), |(file, ..)| file.into()),
        "riga": position.map(|(_, line, _)| line),
        "colonna": position.map(|(.., column)| column),
        "tipo": if problem.kind() == ErrorKind::Warning { "avviso" } else { "errore" },
        "messaggio": problem.to_string(),
        "aiuto": problem.diagnostic().help,
        "codice": problem.code(),
        "correzione": problem.fix().map(|([from, to], text)| json!({ "da": from, "a": to, "testo": text })),
    })
}
