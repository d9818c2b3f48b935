//! The REPL and the readers through a real pseudo-terminal.
//!
//! Nothing here waits for a time: each step waits for text that only the program can produce, so
//! the expected words are never among those typed.

#![cfg(unix)]

use std::path::Path;
use std::process::Command;
use std::time::Duration;

use expectrl::session::OsSession;
use expectrl::{Eof, Expect, Session};

use crate::common::{GIOCO, read, write};

const PROMPT: &str = "gioco> ";
const CONTINUATION: &str = "  ...> ";
const CTRL_C: &str = "\x03";
const CTRL_D: &str = "\x04";
const CTRL_U: &str = "\x15";
const UP: &str = "\x1B[A";
/// The editor turns bracketed paste on when it starts to read a line, and off when it has one.
const READING: &str = "\x1B[?2004h";
const LINE_READ: &str = "\x1B[?2004l";

struct Terminal(OsSession);

impl Terminal {
    /// `home` is the working folder too.
    fn start(home: &Path, arguments: &[&str], variables: &[(&str, &str)]) -> Terminal {
        let mut command = Command::new(GIOCO);
        command.args(arguments).current_dir(home).env("HOME", home).env("XDG_DATA_HOME", home);
        command.env("TERM", "xterm").env_remove("NO_COLOR").envs(variables.iter().copied());
        let mut session = Session::spawn(command).unwrap();
        // Only so that a hang fails the test instead of the whole run.
        session.set_expect_timeout(Some(Duration::from_secs(120)));
        Terminal(session)
    }

    fn repl(home: &Path) -> Terminal {
        let mut terminal = Terminal::start(home, &[], &[("NO_COLOR", "1")]);
        terminal.wait_for(PROMPT);
        terminal
    }

    fn press(&mut self, keys: &str) {
        self.0.send(keys).unwrap();
    }

    /// Gives what came before `text`.
    #[track_caller]
    fn wait_for(&mut self, text: &str) -> String {
        let found = self.0.expect(text).unwrap_or_else(|cause| panic!("waiting for {text:?}: {cause}"));
        String::from_utf8_lossy(found.before()).replace('\r', "")
    }

    fn submit(&mut self, keys: &str) {
        self.press(&format!("{keys}\r"));
        self.wait_for(LINE_READ);
    }

    /// What is printed until the editor reads again.
    fn answer(&mut self) -> String {
        self.wait_for(READING).trim().into()
    }

    fn enter(&mut self, keys: &str) -> String {
        self.submit(keys);
        self.answer()
    }

    fn leave(mut self) {
        self.press(CTRL_D);
        self.0.expect(Eof).unwrap();
    }
}

fn home() -> tempfile::TempDir {
    tempfile::tempdir().unwrap()
}

#[test]
fn a_block_is_indented_as_it_is_typed() {
    let home = home();
    let mut terminal = Terminal::repl(home.path());
    terminal.enter("funzione segno(x)");
    terminal.wait_for(&format!("{CONTINUATION}    "));
    terminal.enter("se x < 0");
    terminal.wait_for(&format!("{CONTINUATION}        "));
    terminal.enter("restituisci -1");
    terminal.enter("altrimenti");
    terminal.wait_for(&format!("{CONTINUATION}    altrimenti\r\n"));
    for line in ["restituisci 1", "fine", "fine"] {
        terminal.enter(line);
    }
    assert_eq!(terminal.enter("segno(-5)"), "-1");
    terminal.enter(":salva segno");
    assert_eq!(
        read(home.path(), "segno.gioco"),
        "funzione segno(x)\n    se x < 0\n        restituisci -1\n    altrimenti\n        restituisci 1\n    \
         fine\nfine\nstampa(segno(-5))\n"
    );
}

#[test]
fn empty_lines_end_a_block_that_nobody_closes() {
    let home = home();
    let mut terminal = Terminal::repl(home.path());
    for line in ["se vero", "", ""] {
        assert!(!terminal.enter(line).contains("errore"));
    }
    assert!(terminal.enter("").contains("manca il `fine` di questo `se`"));
}

#[test]
fn tab_completes_builtins_keywords_names_fields_and_commands() {
    let home = home();
    let mut terminal = Terminal::repl(home.path());
    assert_eq!(terminal.enter("lungh\t(\"ciao\")"), "4");
    terminal.enter("strutt\t Punto ascissa, ordinata fine");
    terminal.enter("sia origine = Punto(3, 4)");
    assert_eq!(terminal.enter("orig\t.o\t"), "4");
    assert!(terminal.enter(":variab\t").contains("Punto(ascissa: 3, ordinata: 4)"));
    terminal.press("leggi_\t\t");
    terminal.wait_for("leggi_parola");
}

#[test]
fn an_open_call_shows_its_signature() {
    let home = home();
    let mut terminal = Terminal::repl(home.path());
    terminal.press("casuale(");
    terminal.wait_for("# casuale(da, a)");
    terminal.enter(&format!("{CTRL_U}funzione area(base, altezza = 1) fine"));
    terminal.press("area(");
    terminal.wait_for("# area(base, altezza = 1)");
}

#[test]
fn a_pasted_program_arrives_intact() {
    let program =
        "sia t = \"\"\"\n  a\tb\n\n\n\n    c\n  \"\"\"\nper i da 1 a 2\n\tstampa(i * 111)\nfine\n[t]";
    let home = home();
    let mut terminal = Terminal::repl(home.path());
    let pasted = format!("\x1B[200~{}\x1B[201~", program.replace('\n', "\r"));
    assert_eq!(terminal.enter(&pasted), "111\n222\n[\"a\\tb\\n\\n\\n\\n  c\"]");
}

#[test]
fn a_paste_that_looks_like_typing_loses_no_line() {
    let home = home();
    let mut terminal = Terminal::repl(home.path());
    terminal.press("sia s = 0\rper i da 1 a 100\r\ts += i\rfine\rs\r");
    terminal.wait_for("5050");
}

#[test]
fn ctrl_c_stops_the_work_and_keeps_the_session() {
    let home = home();
    let mut terminal = Terminal::repl(home.path());
    terminal.enter("sia tesoro = 41; sia v = lista(10^6, 0)");
    // A loop, a single call of a builtin that would take hours, and a wait for input.
    for work in ["mentre vero fai fine", "conta(lista_condivisa, quasi_uguale)", "leggi()"] {
        terminal.enter("sia lista_condivisa, quasi_uguale = genera(10^6, _ => v), v[1:] + [1]");
        terminal.submit(&format!("stampa(\"via\"); {work}"));
        terminal.wait_for("via");
        if work == "leggi()" {
            terminal.wait_for(READING);
        }
        terminal.press(CTRL_C);
        assert!(terminal.answer().contains("esecuzione interrotta"));
        assert_eq!(terminal.enter("tesoro + 1"), "42");
    }
}

#[test]
fn ctrl_c_brings_back_the_warning_of_an_endless_loop() {
    let home = home();
    write(home.path(), "p.gioco", "sia i = 1\nmentre i < 5\nstampa(6 * 7)\npausa(0.1)\nfine\n");
    let mut terminal = Terminal::start(home.path(), &["p.gioco"], &[]);
    terminal.wait_for("42");
    terminal.press(CTRL_C);
    terminal.wait_for("esecuzione interrotta");
    assert!(terminal.wait_for("`i += 1`").contains("non finisce più"));
}

#[test]
fn ctrl_c_drops_a_half_typed_block() {
    let home = home();
    let mut terminal = Terminal::repl(home.path());
    terminal.enter("mentre vero");
    terminal.press(CTRL_C);
    terminal.answer();
    assert_eq!(terminal.enter("6 * 7"), "42");
}

#[test]
fn history_keeps_whole_entries_between_runs() {
    let home = home();
    let mut first = Terminal::repl(home.path());
    for line in ["per i da 1 a 2", "stampa(i * 111)", "fine", "6 * 7"] {
        first.enter(line);
    }
    first.leave();
    let mut second = Terminal::repl(home.path());
    second.press(&format!("{UP}{UP}\r"));
    second.wait_for("111\r\n222");
}

#[test]
fn saving_asks_before_overwriting() {
    let home = home();
    let path = home.path().join("mio.gioco");
    std::fs::write(&path, "# prezioso\n").unwrap();
    let mut terminal = Terminal::repl(home.path());
    terminal.enter("sia x = 1");
    for (answer, contents) in [("\r", "# prezioso\n"), ("sì\r", "sia x = 1\n")] {
        terminal.submit(":salva mio");
        terminal.wait_for("[s/N] ");
        terminal.press(answer);
        terminal.wait_for(PROMPT);
        assert_eq!(std::fs::read_to_string(&path).unwrap(), contents);
    }
}

/// All that the terminal gets while a wrong line is typed and reported.
fn screen_after_a_mistake(variables: &[(&str, &str)]) -> String {
    let home = home();
    let mut terminal = Terminal::start(home.path(), &[], variables);
    let start = terminal.wait_for(PROMPT);
    terminal.press("sia x = 1 / 0\r");
    start + &terminal.wait_for("divisore")
}

#[test]
fn colours_respect_the_terminal() {
    let coloured = screen_after_a_mistake(&[]);
    assert!(
        coloured.contains("\x1B[1;35msia\x1B[0m") && coloured.contains("\x1B[1;31merrore"),
        "{coloured:?}"
    );
    assert!(!screen_after_a_mistake(&[("NO_COLOR", "1")]).contains("\x1B[0m"));
    assert!(!screen_after_a_mistake(&[("TERM", "dumb")]).contains('\x1B'));
}

#[test]
fn a_dumb_terminal_still_takes_blocks() {
    let home = home();
    let mut terminal = Terminal::start(home.path(), &[], &[("TERM", "dumb")]);
    terminal.wait_for(PROMPT);
    terminal.press("per i da 1 a 2\rstampa(i * 111)\rfine\r");
    assert!(!terminal.wait_for("222").contains('\x1B'));
    terminal.leave();
}

#[test]
fn a_person_is_asked_the_question_and_again_after_a_bad_number() {
    let home = home();
    let mut terminal = Terminal::start(home.path(), &["-e", "2 * leggi_intero(\"Quanti? \")"], &[]);
    terminal.wait_for("Quanti? ");
    terminal.press("tre\r");
    assert!(terminal.wait_for("Quanti? ").contains("«tre» non è un numero intero"));
    terminal.press("21\r");
    terminal.wait_for("42");
}

#[test]
fn a_number_with_a_word_after_it_is_asked_again() {
    let home = home();
    let code = "sia anni = leggi_intero(\"Età? \"); stampa(maiuscolo(leggi(\"Nome? \")), anni + 1)";
    let mut terminal = Terminal::start(home.path(), &["-e", code], &[]);
    for (question, answer) in [("Età? ", "15 anni\n"), ("solo il numero", "15\n"), ("Nome? ", "ada\n")] {
        terminal.wait_for(question);
        terminal.press(answer);
    }
    terminal.wait_for("ADA 16");
}

#[test]
fn warnings_come_before_a_run_only_at_a_terminal() {
    let home = home();
    write(home.path(), "p.gioco", "sia n = 3\nstampa(n / 2 == 0, 6 * 7)");
    let before_the_run =
        |arguments: &[&str]| Terminal::start(home.path(), arguments, &[]).wait_for("falso 42");
    assert!(before_the_run(&["p.gioco"]).contains("serve il resto"));
    assert_eq!(before_the_run(&["p.gioco", "--senza-avvisi"]), "");
    let piped = Command::new(GIOCO).arg("p.gioco").current_dir(home.path()).output().unwrap();
    assert!(piped.status.success() && piped.stderr.is_empty());

    let mut terminal = Terminal::repl(home.path());
    assert_eq!(terminal.enter("sia n = 3"), "");
    assert!(terminal.enter("n > 5 e n < 1").contains("non è mai vera"));
    terminal.leave();
}
