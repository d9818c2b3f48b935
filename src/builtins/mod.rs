//! The builtin functions, a file for each topic.
//!
//! Each is declared once, with its signature, its Italian help and an example. A builtin may hold
//! any value that it was given or has made across an allocation or a callback: see
//! `runtime::allocation`.

/// `signature!(name(a, b = "1"))`, where a default is written as a script would write it.
macro_rules! signature {
    ($name:ident) => { signature!(Constant $name()) };
    ($name:ident(.. $(, $($rest:tt)*)?)) => { signature!(Variadic $name($($($rest)*)?)) };
    ($name:ident($($parameters:tt)*)) => { signature!(Builtin $name($($parameters)*)) };
    ($style:ident $name:ident($($parameter:ident $(= $default:literal)?),*)) => {{
        use std::borrow::Cow::Borrowed;
        use $crate::resolve::signature::{Parameter, Signature, Style};
        const PARAMETERS: &[Parameter] = &[$(Parameter { name: Borrowed(stringify!($parameter)), default: signature!(@default $($default)?) }),*];
        Signature { name: Borrowed(stringify!($name)), parameters: Borrowed(PARAMETERS), style: Style::$style }
    }};
    (@default) => { None };
    (@default $default:literal) => { Some(Borrowed($default)) };
}

mod auction;
mod callbacks;
mod cards;
mod changing;
mod charts;
mod combinatorics;
mod dictionaries;
mod drawing;
mod games;
pub mod help;
mod input;
pub mod launch;
mod lists;
pub mod modules;
mod numbers;
mod ordering;
mod output;
mod random;
#[cfg(test)]
mod reference;
mod screen;
mod texts;
mod values;

use std::sync::LazyLock;

use crate::compile::program::Program;
use crate::diagnostic::Result;
use crate::resolve::signature::Signature;
use crate::runtime::builtin::{Builtin, Call, Example, Shortcut};
use crate::runtime::heap::{Heap, VALUE_BYTES};
use crate::runtime::{Value, cost, may_wait};

pub struct Topic {
    /// For `aiuto`.
    pub title: &'static str,
    /// For the English reference.
    #[cfg_attr(not(test), expect(dead_code))]
    pub heading: &'static str,
    pub builtins: &'static [&'static [Builtin]],
}

pub static TOPICS: [Topic; 8] = [
    Topic {
        title: "Ingresso e uscita",
        heading: "Input and output",
        builtins: &[output::BUILTINS, input::BUILTINS, launch::BUILTINS, charts::BUILTINS, help::BUILTINS],
    },
    Topic {
        title: "Valori e numeri",
        heading: "Values and numbers",
        builtins: &[values::BUILTINS, numbers::BUILTINS],
    },
    Topic { title: "Il caso", heading: "Chance", builtins: &[random::BUILTINS] },
    Topic { title: "Testi", heading: "Texts", builtins: &[texts::BUILTINS] },
    Topic {
        title: "Liste",
        heading: "Lists",
        builtins: &[
            lists::BUILTINS,
            changing::BUILTINS,
            ordering::BUILTINS,
            callbacks::BUILTINS,
            combinatorics::BUILTINS,
        ],
    },
    Topic { title: "Dizionari", heading: "Dictionaries", builtins: &[dictionaries::BUILTINS] },
    Topic {
        title: "Carte e giochi",
        heading: "Cards and games",
        builtins: &[games::BUILTINS, cards::BUILTINS, auction::BUILTINS],
    },
    Topic {
        title: "Le basi dei moduli",
        heading: "What the modules are built on",
        builtins: &[drawing::BUILTINS, screen::BUILTINS],
    },
];

/// Every builtin; its id is its place here.
pub static ALL: LazyLock<Vec<&Builtin>> = LazyLock::new(|| TOPICS.iter().flat_map(Topic::iter).collect());
pub static SIGNATURES: LazyLock<Vec<&Signature>> =
    LazyLock::new(|| ALL.iter().map(|builtin| &builtin.signature).collect());

impl Topic {
    pub fn iter(&self) -> impl Iterator<Item = &'static Builtin> + use<> {
        self.builtins.iter().copied().flatten()
    }
}

pub fn find(name: &str) -> Option<&'static Builtin> {
    ALL.iter().copied().find(|builtin| builtin.signature.name == name)
}

/// A program that knows the builtin structures.
pub fn new_program() -> Program {
    let mut program = Program::default();
    for Builtin { signature, .. } in auction::STRUCTURES.iter().chain(launch::STRUCTURES) {
        program.add_shape(&signature.name, signature.parameters.iter().map(|field| &*field.name));
    }
    program
}

/// An example is its code and what `gioco -e CODE --seme 1` prints.
const fn declare(
    signature: Signature,
    help: &'static str,
    example: (&'static str, &'static str),
    run: fn(&mut Call) -> Result<Value>,
) -> Builtin {
    Builtin {
        signature,
        help,
        example: Example { code: example.0, input: "", output: example.1 },
        run,
        shortcut: None,
    }
}

impl Builtin {
    const fn with_input(mut self, input: &'static str) -> Builtin {
        self.example.input = input;
        self
    }

    const fn with_shortcut(mut self, shortcut: Shortcut) -> Builtin {
        self.shortcut = Some(shortcut);
        self
    }
}
