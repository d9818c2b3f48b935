//! The commands that start with a colon.

use std::ops::ControlFlow;
use std::path::{Path, PathBuf};

use super::session::Repl;
use crate::builtins::help;
use crate::compile::Purpose;
use crate::diagnostic::spelling::closest;
use crate::diagnostic::table::{Cell, lay_out};
use crate::diagnostic::{Report, error};
use crate::interpreter::{Interpreter, Script};
use crate::resolve::{Kind, Mode};
use crate::runtime::random::Draws;
use crate::runtime::{Host, Value};
use crate::system::files;

/// The most that is read of an answer to a question of yes or no.
const MAX_ANSWER_BYTES: usize = 1000;
/// How much of a value `:variabili` shows.
const VALUE_CHARS: usize = 55;

struct Command {
    name: &'static str,
    argument: Argument,
    help: &'static str,
    action: Action,
}

/// What follows a command's name, with what `:aiuto` calls it.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Argument {
    None,
    Optional(&'static str),
    Required(&'static str),
    File,
}

enum Action {
    Run(fn(&mut Repl, &str) -> Result<(), Report>),
    Leave,
}

const COMMANDS: &[Command] = &[
    Command {
        name: "aiuto",
        argument: Argument::Optional("nome"),
        help: "spiega una funzione o una parola chiave",
        action: Action::Run(Repl::help),
    },
    Command {
        name: "variabili",
        argument: Argument::None,
        help: "mostra i nomi che hai creato",
        action: Action::Run(Repl::list_variables),
    },
    Command {
        name: "carica",
        argument: Argument::File,
        help: "esegue un file e ne tiene i nomi",
        action: Action::Run(Repl::load),
    },
    Command {
        name: "salva",
        argument: Argument::File,
        help: "salva come programma quello che ha funzionato",
        action: Action::Run(Repl::save),
    },
    Command {
        name: "seme",
        argument: Argument::Required("N"),
        help: "rende ripetibili i numeri casuali",
        action: Action::Run(Repl::reseed),
    },
    Command {
        name: "variante",
        argument: Argument::Required("NOME [STUDENTE]"),
        help: "mostra un esercizio del file caricato",
        action: Action::Run(Repl::show_variant),
    },
    Command {
        name: "soluzione",
        argument: Argument::Required("INGRESSO"),
        help: "prova la soluzione di quell'esercizio",
        action: Action::Run(Repl::try_solution),
    },
    Command {
        name: "azzera",
        argument: Argument::None,
        help: "dimentica tutto e ricomincia",
        action: Action::Run(Repl::reset),
    },
    Command { name: "esci", argument: Argument::None, help: "esce, come Ctrl-D", action: Action::Leave },
];

impl Command {
    fn accepts(&self, argument: &str) -> bool {
        match self.argument {
            Argument::None => argument.is_empty(),
            Argument::Optional(_) => true,
            Argument::Required(_) | Argument::File => !argument.is_empty(),
        }
    }

    fn usage(&self) -> String {
        let name = self.name;
        match self.argument {
            Argument::None => format!(":{name}"),
            Argument::Optional(argument) => format!(":{name} [{argument}]"),
            Argument::Required(argument) => format!(":{name} {argument}"),
            Argument::File => format!(":{name} FILE"),
        }
    }
}

pub fn names() -> impl Iterator<Item = &'static str> {
    COMMANDS.iter().map(|command| command.name)
}

/// Whether `before` is a command that has got as far as the name of a file.
pub fn expects_a_file(before: &str) -> bool {
    let Some((name, _)) = before.strip_prefix(':').and_then(|command| command.split_once(' ')) else {
        return false;
    };
    COMMANDS.iter().any(|command| command.name == name && command.argument == Argument::File)
}

/// The command's name and argument, if the entry is one. What a newcomer types to get help, to leave or to
/// run a file counts even without the colon, unless it is the name of a variable.
pub fn recognise<'a>(entry: &'a str, interpreter: &Interpreter) -> Option<(&'a str, &'a str)> {
    let entry = entry.trim();
    let command = entry.strip_prefix(':').unwrap_or(entry);
    let (name, argument) = command
        .split_once(char::is_whitespace)
        .map_or((command, ""), |(name, argument)| (name, argument.trim()));
    match name.to_lowercase().as_str() {
        _ if entry.starts_with(':') => Some((name, argument)),
        _ if interpreter.variable(name).is_some() => None,
        "aiuto" | "help" | "?" if argument.chars().all(|c| c.is_alphanumeric() || "_.".contains(c)) => {
            Some(("aiuto", argument))
        }
        "esci" | "esci()" | "exit" | "exit()" | "quit" | "quit()" if argument.is_empty() => {
            Some(("esci", ""))
        }
        "gioco" if argument.ends_with(".gioco") && !argument.contains(' ') => Some(("carica", argument)),
        _ => None,
    }
}

fn unquoted(argument: &str) -> &Path {
    Path::new(argument.trim_matches(['"', '\'', '“', '”']))
}

/// `.gioco` may be left out.
fn script_path(argument: &str) -> PathBuf {
    let path = unquoted(argument);
    if path.extension().is_some() { path.into() } else { path.with_extension("gioco") }
}

impl Repl {
    pub(super) fn command(&mut self, name: &str, argument: &str) -> Result<ControlFlow<()>, Report> {
        let Some(command) = COMMANDS.iter().find(|command| command.name.eq_ignore_ascii_case(name)) else {
            let help = closest(name, names())
                .map_or("`:aiuto` li elenca tutti".into(), |known| format!("forse intendevi `:{known}`"));
            return Err(error!("non c'è un comando `:{name}`").help(help).into());
        };
        if !command.accepts(argument) {
            return Err(error!("il comando si usa così: `{}`", command.usage()).into());
        }
        match command.action {
            Action::Run(run) => run(self, argument).map(ControlFlow::Continue),
            Action::Leave => Ok(ControlFlow::Break(())),
        }
    }

    fn print_table(&self, indent: &str, rows: &[Vec<Cell>]) {
        lay_out(None, rows).for_each(|line| self.console.print(&format!("{indent}{line}\n")));
    }

    fn help(&mut self, name: &str) -> Result<(), Report> {
        if name.is_empty() {
            self.print_overview();
            return Ok(());
        }
        let name = name.trim_end_matches("()");
        let text = match self.value_of(name) {
            Some(value) => help::about_value(&self.interpreter.vm, value),
            None => help::about_name(name)?,
        };
        self.console.print(&text);
        Ok(())
    }

    fn print_overview(&self) {
        self.console.print(
            "Scrivi un calcolo o un'istruzione e premi Invio: per esempio `2 + 3`, o `sia x = 5`.\n\
             Tab completa i nomi, la freccia in su riprende quello che hai già scritto, Ctrl-C interrompe.\n\n",
        );
        let row = |command: &Command| vec![Cell::text(command.usage()), Cell::text(command.help)];
        self.print_table("  ", &COMMANDS.iter().map(row).collect::<Vec<_>>());
        self.console.print(&format!("\n{}", help::overview()));
    }

    /// What a name of the session stands for, with any dots in it.
    fn value_of(&self, path: &str) -> Option<Value> {
        let mut names = path.split('.');
        let variable = self.interpreter.variable(names.next()?)?;
        names.try_fold(variable, |owner, name| {
            let fields = self.interpreter.vm.fields(owner);
            fields.into_iter().find(|(field, _)| *field == name).map(|(_, value)| value)
        })
    }

    fn list_variables(&mut self, _: &str) -> Result<(), Report> {
        let vm = &self.interpreter.vm;
        let row = |(name, kind, value): (&str, Kind, _)| {
            let shown = vm.signature(value).map_or_else(|| vm.brief(value, VALUE_CHARS), ToString::to_string);
            let kind = if kind == Kind::Structure { "struttura" } else { vm.type_name(value) };
            [name, kind, &shown].map(Cell::text).into()
        };
        let rows: Vec<Vec<Cell>> = self.interpreter.variables().map(row).collect();
        self.print_table("", &rows);
        if rows.is_empty() {
            self.console.print("Non hai ancora creato niente: prova `sia x = 5`.\n");
        }
        Ok(())
    }

    fn load(&mut self, path: &str) -> Result<(), Report> {
        let path = if unquoted(path).is_file() { unquoted(path).into() } else { script_path(path) };
        let script = Script::read(&mut self.console, &path)?;
        self.run(script, Mode::Loaded, &[])
    }

    fn save(&mut self, path: &str) -> Result<(), Report> {
        let path = script_path(path);
        if path.exists() && !self.confirm(&format!("`{}` esiste già. Lo sovrascrivo? [s/N] ", path.display()))
        {
            return Err(error!("`{}` esiste già, ed è rimasto com'era", path.display())
                .help("scegli un altro nome")
                .into());
        }
        let text = self.transcript.script(path.parent().unwrap_or(Path::new("")));
        files::save(&path, text.as_bytes())?;
        self.console.print(&format!("Salvato in `{}`.\n", path.display()));
        let script = Script { path, is_bundled: false, text };
        let checked = Interpreter::new(self.console.clone(), self.interpreter.options).compile(
            script,
            Mode::Script,
            Purpose::Run,
        );
        checked
            .map(drop)
            .map_err(|report| report.with_note("il file è salvato, ma va corretto qui prima di eseguirlo"))
    }

    /// With nobody at the keyboard the answer is no.
    fn confirm(&mut self, question: &str) -> bool {
        if !self.console.is_interactive() {
            return false;
        }
        let answer = self.console.ask(question, MAX_ANSWER_BYTES).ok().flatten().unwrap_or_default();
        ["s", "si", "sì"].contains(&answer.trim().to_lowercase().as_str())
    }

    fn reseed(&mut self, seed: &str) -> Result<(), Report> {
        let seed =
            seed.parse().map_err(|_| error!("il seme deve essere un intero da 0 in su, non `{seed}`"))?;
        self.interpreter.options.seed = seed;
        self.interpreter.vm.set_draws(Draws::from_seed(seed));
        Ok(())
    }

    fn reset(&mut self, _: &str) -> Result<(), Report> {
        *self = Repl {
            status: self.status,
            ..Repl::new(&self.console, self.interpreter.options, self.world.clone())
        };
        Ok(())
    }
}
