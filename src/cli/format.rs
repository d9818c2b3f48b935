//! `gioco formatta`.

use std::path::{Path, PathBuf};

use super::named_file::{read_script, require_scripts};
use super::outcome::Outcome;
use crate::diagnostic::italian::counted;
use crate::diagnostic::limits::{Limit, MAX_SAVED_BYTES, MAX_SOURCE_BYTES};
use crate::diagnostic::text::harmless;
use crate::diagnostic::{Diagnostic, Report};
use crate::interpreter::Script;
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

pub fn run(arguments: &Arguments, console: &Console) -> Outcome {
    let (mut status, mut untouched) = (0, 0);
    for path in &require_scripts(&arguments.paths, "formattare")? {
        match format_file(path, arguments, console) {
            Ok(Finding::InOrder) => untouched += 1,
            Ok(Finding::Formatted) => announce("Ho formattato", path, console),
            Ok(Finding::NeedsFormatting) => {
                announce("Da formattare:", path, console);
                status = status.max(1);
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

enum Finding {
    InOrder,
    Formatted,
    NeedsFormatting,
}

fn announce(words: &str, path: &Path, console: &Console) {
    let line = format!("{words} `{}`\n", path.display());
    console.print(&harmless(&line));
}

fn format_file(path: &Path, arguments: &Arguments, console: &Console) -> Result<Finding, Report> {
    let script = read_script(path, console)?;
    let text = formatted_text(&script)?;
    if text == script.text {
        return Ok(Finding::InOrder);
    }
    if arguments.only_checks {
        return Ok(Finding::NeedsFormatting);
    }
    save_keeping_line_ends(path, text)?;
    Ok(Finding::Formatted)
}

fn formatted_text(script: &Script) -> Result<String, Report> {
    let too_large = || Report::from(Diagnostic::from(Limit::SourceSize));
    if script.text.len() > MAX_SOURCE_BYTES {
        return Err(too_large());
    }
    let mut sources = Sources::default();
    let file = sources.add(&script.name(), script.text.clone()).ok_or_else(too_large)?;
    formatted(&file).map_err(|problem| Report::new(problem, &sources))
}

/// Whoever saves with Windows' line ends keeps them.
fn save_keeping_line_ends(path: &Path, text: String) -> Result<(), Diagnostic> {
    let saved = files::read(path, MAX_SAVED_BYTES).map_err(|cause| files::cannot("leggere", path, &cause))?;
    let text = if saved.contains(&b'\r') { text.replace('\n', "\r\n") } else { text };
    files::save(path, text.as_bytes())
}
