//! The `gioco` command: a file for each subcommand.

mod arguments;
mod check;
mod examples;
mod format;
mod games;
mod grade;
mod learn;
mod limits;
mod named_file;
mod new;
mod outcome;
mod publish;
mod review;
mod run;
mod test;
mod trace;
mod usage;
mod variants;

use std::ffi::OsString;
use std::io;

use arguments::{Arguments, Command};
use outcome::Outcome;

use crate::diagnostic::Diagnostic;
use crate::diagnostic::italian::io_cause;
use crate::runtime::Host;
use crate::system::console::Console;
use crate::system::{interrupt, terminal};

/// Runs the `gioco` command on the process's own streams, and gives its exit status.
///
/// The first argument is the program's name.
pub fn run_command(arguments: impl IntoIterator<Item = OsString>) -> u8 {
    let console = Console::new();
    interrupt::listen();
    let arguments: Vec<OsString> = arguments.into_iter().collect();
    // The REPL ends only when it is told to.
    let must_linger = arguments.len() > 1 && terminal::is_own_window();
    let status = run_and_report(arguments, &console);
    if must_linger {
        interrupt::clear();
        console.remark("\nPremi Invio per chiudere la finestra.");
        let _ = io::stdin().read_line(&mut String::new());
    }
    status
}

fn run_and_report(arguments: Vec<OsString>, console: &Console) -> u8 {
    let outcome = usage::parse(arguments, console)
        .and_then(|arguments| arguments.map_or(Ok(0), |arguments| dispatch(arguments, console)));
    let outcome = outcome.and_then(|status| match console.flush() {
        Err(cause) if cause.kind() != io::ErrorKind::BrokenPipe => {
            Err(Diagnostic::usage(format!("non riesco a scrivere il risultato: {}", io_cause(&cause))).into())
        }
        _ => Ok(status),
    });
    outcome.unwrap_or_else(|report| {
        console.report(&report);
        report.kind().exit_status()
    })
}

fn dispatch(Arguments { run, limits, command }: Arguments, console: &Console) -> Outcome {
    if command.is_some() && (run.file.is_some() || run.code.is_some() || run.interactive) {
        return Err(Diagnostic::usage("il comando va scritto per primo, subito dopo `gioco`")
            .help("per esempio `gioco prova programma.gioco`")
            .into());
    }
    match command {
        None if let Some(mistake) =
            run.file.as_deref().filter(|_| run.code.is_none()).and_then(usage::misspelt_command) =>
        {
            Err(mistake.into())
        }
        None => run::run(run, &limits, console),
        Some(Command::Run(run)) if run.file.is_none() && run.code.is_none() && run.words.is_empty() => {
            Err(Diagnostic::usage("manca il file da eseguire")
                .help("per esempio `gioco esegui programma.gioco`")
                .into())
        }
        Some(Command::Run(run)) => run::run(run, &limits, console),
        Some(Command::Test(arguments)) => test::run(&arguments, &limits, console),
        Some(Command::Check(arguments)) => check::run(&arguments, console),
        Some(Command::Format(arguments)) => format::run(&arguments, console),
        Some(Command::LanguageServer { .. }) if console.is_interactive() => Err(Diagnostic::usage(
            "`gioco lsp` parla con un editor, non con una persona",
        )
        .help("indicalo all'editor come server del linguaggio; per controllare un file usa `gioco controlla`")
        .into()),
        Some(Command::LanguageServer { .. }) => Ok(crate::lsp::serve()?),
        Some(Command::Trace(arguments)) => trace::run(arguments, &limits, console),
        Some(Command::Mercante { parameters }) => games::mercante(&parameters, &limits, console),
        Some(Command::Games { name: None, .. }) => games::list(console),
        Some(Command::Games { name: Some(name), parameters }) => {
            games::play(&name, &parameters, &limits, console)
        }
        Some(Command::Learn(arguments)) => learn::run(&arguments, &limits, console),
        Some(Command::Publish(arguments)) => publish::run(&arguments, &limits, console),
        Some(Command::Examples { folder }) => examples::run(folder.as_deref(), console),
        Some(Command::New(arguments)) => new::run(&arguments, console),
        Some(Command::Variants(arguments)) => variants::run(&arguments, &limits, console),
        Some(Command::Grade(arguments)) => grade::run(&arguments, &limits, console),
        Some(Command::Review(arguments)) => review::run(&arguments, &limits, console),
        Some(Command::Completions { shell }) => {
            console.print(&usage::completions(shell));
            Ok(0)
        }
    }
}
