//! Making clap speak Italian.

use std::ffi::OsString;
use std::path::Path;

use clap::error::{ContextKind, ContextValue, ErrorKind};
use clap::{Arg, ArgAction, Command, CommandFactory, FromArgMatches};

use super::arguments::Arguments;
use crate::diagnostic::italian::listed;
use crate::diagnostic::spelling::closest;
use crate::diagnostic::{Diagnostic, Report};
use crate::system::console::Console;
use crate::system::files;

/// A script may have had one of these names before the command did, and it keeps running.
const YIELDING_COMMANDS: [&str; 6] = ["formatta", "lsp", "impara", "giochi", "pubblica", "rivedi"];

fn command() -> Command {
    let version = Arg::new("version")
        .long("versione")
        .short('V')
        .alias("version")
        .action(ArgAction::Version)
        .help("Mostra la versione");
    let help = Arg::new("help")
        .long("help")
        .short('h')
        .alias("aiuto")
        .action(ArgAction::Help)
        .global(true)
        .help("Mostra questo aiuto");
    let command = Arguments::command()
        .disable_help_flag(true)
        .disable_version_flag(true)
        .disable_help_subcommand(true)
        .arg(help)
        .arg(version);
    in_italian(command).subcommand_help_heading("Comandi").mut_subcommands(|subcommand| {
        let usage = usage_line(&subcommand);
        in_italian(subcommand.override_usage(usage))
    })
}

/// As in `gioco varianti FILE [NOME=VALORE...] --cartella CARTELLA [OPZIONI]`.
fn usage_line(subcommand: &Command) -> String {
    let mut words = vec!["gioco".to_owned(), subcommand.get_name().to_owned()];
    words.extend(subcommand.get_positionals().map(positional_usage));
    for option in subcommand.get_opts().filter(|option| option.is_required_set()) {
        words.push(format!("--{} {}", option.get_long().unwrap_or_default(), value_name(option)));
    }
    words.push("[OPZIONI]".into());
    words.join(" ")
}

fn positional_usage(argument: &Arg) -> String {
    let dashes = if argument.is_last_set() { "-- " } else { "" };
    let dots = if matches!(argument.get_action(), ArgAction::Append) { "..." } else { "" };
    let written = format!("{dashes}{}{dots}", value_name(argument));
    if argument.is_required_set() { written } else { format!("[{written}]") }
}

fn value_name(argument: &Arg) -> String {
    argument.get_value_names().and_then(<[_]>::first).map(ToString::to_string).unwrap_or_default()
}

fn in_italian(command: Command) -> Command {
    let examples =
        textwrap::indent(&command.get_after_help().map(ToString::to_string).unwrap_or_default(), "  ");
    command
        .help_template("{about}\n\nUso:   {usage}\n\n{all-args}{after-help}")
        .after_help(format!("Esempi:\n{examples}"))
        .mut_args(|argument| {
            let heading = if argument.is_positional() { "Argomenti" } else { "Opzioni" };
            let has_value = argument.get_action().takes_values();
            let is_option = has_value && !argument.is_positional();
            argument
                .allow_negative_numbers(is_option)
                .help_heading(heading)
                .hide_default_value(has_value)
                .hide_possible_values(has_value)
        })
}

/// Gives `None` if all that was asked for was the help or the version, now printed.
pub fn parse(mut words: Vec<OsString>, console: &Console) -> Result<Option<Arguments>, Report> {
    let first = words.get(1).and_then(|word| word.to_str()).unwrap_or_default();
    let is_a_file = Path::new(first).is_file();
    if is_a_file && YIELDING_COMMANDS.contains(&first) {
        words.insert(1, "esegui".into());
    } else if !is_a_file && ["aiuto", "help"].contains(&first) {
        words.remove(1);
        words.push("--help".into());
    }
    match command().try_get_matches_from(words).and_then(|matches| Arguments::from_arg_matches(&matches)) {
        Ok(arguments) => Ok(Some(arguments)),
        Err(shown) if matches!(shown.kind(), ErrorKind::DisplayHelp | ErrorKind::DisplayVersion) => {
            console.print(&shown.to_string());
            Ok(None)
        }
        Err(mistake) => Err(explain(&mistake).into()),
    }
}

fn explain(mistake: &clap::Error) -> Diagnostic {
    let context = |kind| match mistake.get(kind) {
        Some(ContextValue::Strings(words)) => listed(
            words.iter().map(|word| format!("`{word}`")),
            if kind == ContextKind::InvalidArg { "e" } else { "o" },
        ),
        Some(ContextValue::String(word)) if !word.is_empty() => format!("`{word}`"),
        _ => String::new(),
    };
    let argument = context(ContextKind::InvalidArg).replace(['<', '>'], "");
    let value = context(ContextKind::InvalidValue);
    let message = match mistake.kind() {
        ErrorKind::UnknownArgument if argument.starts_with("`-") => {
            format!("qui non c'è un'opzione {argument}")
        }
        ErrorKind::UnknownArgument => format!("{argument} è di troppo"),
        ErrorKind::InvalidValue if value.is_empty() => format!("a {argument} manca il valore"),
        ErrorKind::InvalidValue => {
            format!("{argument} può essere {}, non {value}", context(ContextKind::ValidValue))
        }
        ErrorKind::ValueValidation => format!("{argument} vuole un numero intero positivo, non {value}"),
        ErrorKind::MissingRequiredArgument => format!("manca {argument}"),
        ErrorKind::ArgumentConflict if context(ContextKind::PriorArg) == context(ContextKind::InvalidArg) => {
            format!("{argument} compare più di una volta")
        }
        ErrorKind::ArgumentConflict => {
            format!("{argument} non si può usare insieme a {}", context(ContextKind::PriorArg))
        }
        ErrorKind::TooManyValues => format!("{argument} non vuole un valore"),
        ErrorKind::InvalidUtf8 => "un argomento contiene caratteri che non riesco a leggere".into(),
        _ => "non capisco questa riga di comando".into(),
    };
    let suggestion = [ContextKind::SuggestedArg, ContextKind::SuggestedValue].map(context).concat();
    Diagnostic::usage(message).help(match suggestion.as_str() {
        "" => "aggiungi `--help` per vedere come si usa".into(),
        _ => format!("forse intendevi {suggestion}"),
    })
}

/// The error for a first word that is no file, and is nearly a command.
pub fn misspelt_command(file: &Path) -> Option<Diagnostic> {
    let command = similar_command(&file.to_string_lossy()).filter(|_| !file.exists())?;
    let missing = files::cannot("leggere", file, &std::io::ErrorKind::NotFound.into());
    Some(missing.help(format!("forse intendevi il comando `gioco {command}`")))
}

fn similar_command(word: &str) -> Option<String> {
    const ENGLISH: [(&str, &str); 8] = [
        ("run", "esegui"),
        ("test", "prova"),
        ("check", "controlla"),
        ("format", "formatta"),
        ("trace", "traccia"),
        ("examples", "esempi"),
        ("new", "nuovo"),
        ("grade", "correggi"),
    ];
    let command = command();
    let translated = ENGLISH.iter().find(|(english, _)| *english == word).map(|(_, italian)| *italian);
    translated.or(closest(word, command.get_subcommands().map(Command::get_name))).map(String::from)
}

pub fn completions(shell: clap_complete::Shell) -> String {
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut command(), "gioco", &mut script);
    String::from_utf8_lossy(&script).into_owned()
}
