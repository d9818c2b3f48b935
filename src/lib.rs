//! gioco is a small scripting language with Italian keywords, for learning and teaching
//! programming through games.
//!
//! An [`Interpreter`] runs scripts. It reaches the world only through the [`Host`] that it is
//! given, and every failure comes back as a [`Report`].
//!
//! ```
//! use gioco::{Interpreter, MemoryHost, Options};
//!
//! let host = MemoryHost::with_input("roma mora");
//! let mut interpreter = Interpreter::new(host.clone(), Options::default().max_steps(10_000));
//!
//! interpreter.load("parole.gioco", "sia prima, seconda = leggi_parola(), leggi_parola()")?;
//! interpreter.evaluate("anagramma(prima, seconda)")?;
//! assert_eq!(host.take_output(), "vero\n");
//!
//! let report = interpreter.evaluate("prima[4]").unwrap_err();
//! assert_eq!(report.to_string(), "`prima` ha 4 caratteri: gli indici vanno da 0 a 3");
//! assert_eq!(report.code(), Some("indice-inesistente"));
//! # Ok::<(), gioco::Report>(())
//! ```

// Much of the core is there for the front ends that need a system.
#![cfg_attr(not(feature = "system"), allow(dead_code, unused_imports))]

// Each module uses only those above it.
mod source;

mod diagnostic;

mod rules;

mod picture;

mod syntax;

mod resolve;

mod check;

mod compile;

mod runtime;

mod builtins;

mod interpreter;

mod assist;

mod exercise;

mod publish;

#[cfg(feature = "system")]
mod system;

mod grade;

#[cfg(feature = "system")]
mod review;

mod course;

// Only the browser's binding uses it, and it is not among what is promised.
#[doc(hidden)]
pub mod page;

#[cfg(feature = "system")]
mod repl;

#[cfg(feature = "system")]
mod lsp;

#[cfg(feature = "system")]
mod cli;

#[cfg(feature = "system")]
pub use cli::run_command;
pub use diagnostic::{ErrorKind, Report};
pub use interpreter::{Interpreter, Options};
pub use picture::Drawing;
pub use runtime::{Host, MemoryHost};
