//! `gioco controlla`.

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use serde_json::json;

use super::named_file::read_script;
use super::outcome::Outcome;
use crate::assist::Document;
use crate::check::Usage;
use crate::diagnostic::italian::counted;
use crate::diagnostic::{Diagnostic, ErrorKind, Report};
use crate::interpreter::Script;
use crate::runtime::Host;
use crate::syntax::tokens::{Kind, tokens};
use crate::system::console::Console;
use crate::system::files;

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
    let scripts = files::scripts_under(&arguments.paths)?;
    if scripts.is_empty() {
        let problem = Diagnostic::usage("non c'è nessun file da controllare");
        return Err(problem.help("in una cartella cerco i file con un nome che finisce in `.gioco`").into());
    }
    let imported: HashSet<PathBuf> = scripts.iter().flat_map(|path| imports(path, console)).collect();
    let usage = |path: &Path| {
        if imported.contains(&console.identify(path)) { Usage::Imported } else { Usage::Unknown }
    };
    let reports: Vec<(&PathBuf, Report)> =
        scripts.iter().filter_map(|path| Some((path, check(path, usage(path), console)?))).collect();
    let problems =
        || reports.iter().flat_map(|(path, report)| report.problems().map(move |problem| (*path, problem)));
    if arguments.json {
        let problems: Vec<_> = problems().map(|(path, problem)| as_json(path, problem)).collect();
        console.print(&format!("{:#}\n", json!({ "versione": JSON_VERSION, "problemi": problems })));
    } else {
        reports.iter().for_each(|(_, report)| console.report(report));
        let warnings = problems().filter(|(_, problem)| problem.kind() == ErrorKind::Warning).count();
        let found = match (problems().count() - warnings, warnings) {
            (0, 0) => "nessun problema".into(),
            (errors, warnings) => {
                format!("{} e {}", counted(errors, "errore", "errori"), counted(warnings, "avviso", "avvisi"))
            }
        };
        console
            .print(&format!("{}: {found}\n", counted(scripts.len(), "file controllato", "file controllati")));
    }
    Ok(problems().map(|(_, problem)| problem.kind().exit_status()).max().unwrap_or(0))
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
    script
        .and_then(|script| Document::open(script, &mut console.clone()))
        .map_or_else(Some, |document| document.problems(usage))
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
        "codice": problem.diagnostic().code,
        "correzione": problem.fix().map(|([from, to], text)| json!({ "da": from, "a": to, "testo": text })),
    })
}
