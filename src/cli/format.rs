//! `gioco formatta`.

use std::path::{Path, PathBuf};

use super::named_file::read_script;
use super::outcome::Outcome;
use crate::diagnostic::italian::counted;
use crate::diagnostic::limits::{Limit, MAX_SOURCE_BYTES};
use crate::diagnostic::text::harmless;
use crate::diagnostic::{Diagnostic, Report};
use crate::source::Sources;
use crate::syntax::layout::formatted;
use crate::system::console::Console;
use crate::system::files;

#[derive(clap::Args)]
pub struct Arguments {
    /// I file da formattare, o le cartelle che li contengono
    #[arg(value_name = "PERCORSO", required = true)]
    paths: Vec<PathBuf>,
    /// Non cambia niente: dice solo quali file andrebbero formattati
    #[arg(long = "controlla")]
    only_checks: bool,
}

pub fn run(Arguments { paths, only_checks }: &Arguments, console: &Console) -> Outcome {
    let scripts = files::scripts_under(paths)?;
    if scripts.is_empty() {
        let problem = Diagnostic::usage("non c'è nessun file da formattare");
        return Err(problem.help("in una cartella cerco i file con un nome che finisce in `.gioco`").into());
    }
    let (mut status, mut untouched) = (0, 0);
    for path in &scripts {
        match format(path, *only_checks, console) {
            Ok(false) => untouched += 1,
            Ok(true) => {
                let line = format!(
                    "{} `{}`\n",
                    if *only_checks { "Da formattare:" } else { "Ho formattato" },
                    path.display()
                );
                console.print(&line.chars().map(harmless).collect::<String>());
                status = status.max(u8::from(*only_checks));
            }
            Err(report) => {
                status = status.max(report.kind().exit_status());
                console.report(&report.with_note("il file è rimasto com'era"));
            }
        }
    }
    if untouched > 0 {
        console
            .print(&format!("{}.\n", counted(untouched, "file era già a posto", "file erano già a posto")));
    }
    Ok(status)
}

/// Whether its layout was another.
fn format(path: &Path, only_checks: bool, console: &Console) -> Result<bool, Report> {
    let (script, mut sources) = (read_script(path, console)?, Sources::default());
    let file =
        (script.text.len() <= MAX_SOURCE_BYTES).then(|| sources.add(&script.name(), script.text.clone()));
    let file = file.flatten().ok_or(Diagnostic::from(Limit::SourceSize))?;
    let text = formatted(&file).map_err(|problem| Report::new(problem, &sources))?;
    let has_changed = text != script.text;
    if has_changed && !only_checks {
        // Whoever saves with Windows's line ends keeps them.
        let saved = files::read(path, 2 * MAX_SOURCE_BYTES + 2)
            .map_err(|cause| files::cannot("leggere", path, &cause))?;
        files::save(path, if saved.contains(&b'\r') { text.replace('\n', "\r\n") } else { text }.as_bytes())?;
    }
    Ok(has_changed)
}
