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
use limits::Limits;
use outcome::Outcome;
use run::Run;

use crate::diagnostic::io::io_cause;
use crate::diagnostic::text::harmless;
use crate::diagnostic::{Diagnostic, ErrorKind};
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
    // With no arguments this is the REPL, whose last lines have been read by the time it is told to end.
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
    let status = parse_and_run(arguments.clone(), console).unwrap_or_else(|report| {
        console.report(&report);
        report.kind().exit_status()
    });
    if status == ErrorKind::Usage.exit_status()
        && let Some(name) = named_file::split_by_the_shell(&arguments)
    {
        console.remark(&format!("Un nome con degli spazi va tra virgolette: \"{}\"", harmless(&name)));
    }
    status
}

fn parse_and_run(arguments: Vec<OsString>, console: &Console) -> Outcome {
    let status = match usage::parse(arguments, console)? {
        Some(arguments) => dispatch(arguments, console)?,
        None => 0,
    };
    match console.flush() {
        // A reader that stops early, as `head` does, is no failure.
        Err(cause) if cause.kind() != io::ErrorKind::BrokenPipe => {
            Err(Diagnostic::usage(format!("non riesco a scrivere il risultato: {}", io_cause(&cause))).into())
        }
        _ => Ok(status),
    }
}

fn dispatch(Arguments { run, limits, command }: Arguments, console: &Console) -> Outcome {
    let Some(command) = command else { return run_without_command(run, &limits, console) };
    if run.names_a_program() || run.interactive {
        let problem = Diagnostic::usage("il comando va scritto per primo, subito dopo `gioco`");
        return Err(problem.help("per esempio `gioco prova programma.gioco`").into());
    }
    match command {
        Command::Run(run) => run::run_program(run, &limits, console),
        Command::Test(arguments) => test::run(&arguments, &limits, console),
        Command::Check(arguments) => check::run(&arguments, console),
        Command::Format(arguments) => format::run(&arguments, console),
        Command::LanguageServer { .. } => serve_editor(console),
        Command::Trace(arguments) => trace::run(&arguments, &limits, console),
        Command::Learn(arguments) => learn::run(&arguments, &limits, console),
        Command::Games { name: None, .. } => games::list(console),
        Command::Games { name: Some(name), parameters } => games::play(&name, &parameters, &limits, console),
        Command::Mercante { parameters } => games::mercante(&parameters, &limits, console),
        Command::Examples { folder } => examples::run(folder.as_deref(), console),
        Command::New(arguments) => new::run(&arguments, console),
        Command::Variants(arguments) => variants::run(&arguments, &limits, console),
        Command::Publish(arguments) => publish::run(&arguments, &limits, console),
        Command::Grade(arguments) => grade::run(&arguments, &limits, console),
        Command::Review(arguments) => review::run(&arguments, &limits, console),
        Command::Completions { shell } => {
            console.print(&usage::completions(shell));
            Ok(0)
        }
    }
}

/// A misspelt command comes here too, since it is taken for the name of a file.
fn run_without_command(run: Run, limits: &Limits, console: &Console) -> Outcome {
    if run.code.is_none()
        && let Some(mistake) = run.file.as_deref().and_then(usage::misspelt_command)
    {
        return Err(mistake.into());
    }
    run::run(run, limits, console)
}

fn serve_editor(console: &Console) -> Outcome {
    if console.is_interactive() {
        let problem = Diagnostic::usage("`gioco lsp` parla con un editor, non con una persona");
        let help =
            "indicalo all'editor come server del linguaggio; per controllare un file usa `gioco controlla`";
        return Err(problem.help(help).into());
    }
    Ok(crate::lsp::serve()?)
}
