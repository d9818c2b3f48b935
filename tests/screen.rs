//! What a person sees, on an emulated screen of a given size.
//!
//! Each step waits until the screen shows something, and never for a time.

#![cfg(unix)]

use std::io::{Read, Write};
use std::process::Command;

use expectrl::process::Process;
use expectrl::process::unix::{PtyStream, UnixProcess};

use crate::common::{GIOCO, write};

const UP: &str = "\x1B[A";
const DOWN: &str = "\x1B[B";
const LEFT: &str = "\x1B[D";
const CTRL_C: &str = "\x03";
const CTRL_Z: &str = "\x1A";
const BACKSPACE: &str = "\x7F";

struct Screen {
    process: UnixProcess,
    keys: PtyStream,
    output: std::sync::mpsc::Receiver<Vec<u8>>,
    emulator: vt100::Parser,
    home: tempfile::TempDir,
}

impl Screen {
    /// `program` is saved as `p.gioco`. The command starts only when the screen has its size.
    fn start(arguments: &str, program: &str, rows: u16, columns: u16) -> Screen {
        Screen::start_with("unset NO_COLOR", arguments, program, rows, columns)
    }

    /// `setting` is a command of the shell that starts it.
    fn start_with(setting: &str, arguments: &str, program: &str, rows: u16, columns: u16) -> Screen {
        let home = tempfile::tempdir().unwrap();
        write(home.path(), "p.gioco", program);
        let mut command = Command::new("sh");
        command.args(["-c", &format!("read go; stty echo; {setting}; exec \"$0\" {arguments}"), GIOCO]);
        command
            .current_dir(&home)
            .env("HOME", home.path())
            .env("XDG_DATA_HOME", home.path())
            .env("TERM", "xterm");
        let mut process = UnixProcess::spawn_command(command).unwrap();
        let (keys, mut reader) = (process.open_stream().unwrap(), process.open_stream().unwrap());
        let (sender, output) = std::sync::mpsc::channel();
        std::thread::spawn(move || {
            let mut bytes = [0; 4096];
            while let Ok(count @ 1..) = reader.read(&mut bytes) {
                let _ = sender.send(bytes[..count].to_vec());
            }
        });
        let mut screen = Screen { process, keys, output, emulator: vt100::Parser::default(), home };
        screen.resize(rows, columns);
        screen.press("\n");
        screen
    }

    fn resize(&mut self, rows: u16, columns: u16) {
        self.emulator.screen_mut().set_size(rows.try_into().unwrap(), columns.try_into().unwrap());
        self.process.set_window_size(columns, rows).unwrap();
    }

    fn press(&mut self, keys: &str) {
        self.keys.write_all(keys.as_bytes()).unwrap();
    }

    fn rows(&self) -> Vec<String> {
        let screen = self.emulator.screen();
        screen.rows(0, screen.size().1.get()).map(|row| row.trim_end().to_owned()).collect()
    }

    /// Gives all that is on the screen.
    #[track_caller]
    fn wait_until(&mut self, holds: impl Fn(&Screen) -> bool) -> String {
        while !holds(self) {
            // The time is only so that a hang fails the test instead of the whole run.
            let bytes = self.output.recv_timeout(std::time::Duration::from_secs(120));
            let bytes = bytes.unwrap_or_else(|_| panic!("the screen stays:\n{}", self.rows().join("\n")));
            self.emulator.process(&bytes);
        }
        self.rows().join("\n").trim_end().into()
    }

    #[track_caller]
    fn wait_for(&mut self, text: &str) -> String {
        self.wait_until(|screen| screen.rows().join("\n").contains(text))
    }

    /// Presses the keys, and waits for the editor to be on a row that reads so.
    #[track_caller]
    fn edit(&mut self, keys: &str, row: &str) -> String {
        self.press(keys);
        self.wait_until(|screen| {
            let emulated = screen.emulator.screen();
            emulated.bracketed_paste() && screen.rows()[usize::from(emulated.cursor_position().0)] == row
        })
    }

    /// Whether the terminal echoes and gathers lines, shows its cursor, and writes in no colour.
    fn is_as_it_was(&self) -> bool {
        use rustix::termios::{LocalModes, tcgetattr};
        let modes = tcgetattr(self.process.get_raw_handle().unwrap()).unwrap().local_modes;
        let emulated = self.emulator.screen();
        modes.contains(LocalModes::ECHO | LocalModes::ICANON)
            && !emulated.hide_cursor()
            && emulated.fgcolor() == vt100::Color::Default
    }

    fn colour_at(&self, row: u16, column: u16) -> vt100::Color {
        self.emulator.screen().cell(row, column).unwrap().fgcolor()
    }
}

#[test]
fn any_line_of_an_open_or_recalled_block_can_be_edited() {
    let mut screen = Screen::start("", "", 24, 70);
    screen.edit("", "gioco>");
    screen.edit("per i da 1 a 2\r", "  ...>");
    screen.edit("stampa(i)", "  ...>     stampa(i)");
    screen.edit(UP, "gioco> per i da 1 a 2");
    screen.edit(&format!("{BACKSPACE}3{DOWN}"), "  ...>     stampa(i)");
    screen.edit("\r", "  ...>");
    screen.press("fine\r");
    screen.wait_for("fine\n1\n2\n3\ngioco>");

    screen.edit(UP, "  ...> fine");
    screen.edit(UP, "  ...>     stampa(i)");
    screen.edit(&format!("{LEFT} * 10\x05\r"), "  ...>");
    screen.edit(&format!("scrivi(0){DOWN}"), "  ...> fine");
    screen.press("\r");
    let typed = "gioco> per i da 1 a 3\n  ...>     stampa(i)\n  ...> fine\n1\n2\n3";
    let edited = "gioco> per i da 1 a 3\n  ...>     stampa(i * 10)\n  ...>     scrivi(0)\n  ...> fine\n10\n020\n030\n0\ngioco>";
    assert!(screen.wait_for(edited).ends_with(&format!("uscire.\n{typed}\n{edited}")));
}

#[test]
fn a_block_taller_than_the_screen_can_be_edited_after_a_resize() {
    let lines: String = (1..=30).map(|number| format!("s += {number}\r")).collect();
    let mut screen = Screen::start("", "", 12, 70);
    screen.edit("", "gioco>");
    screen.press(&format!("\x1B[200~se vero\rsia s = 0\r{lines}stampa(s)\rfine\x1B[201~\r"));
    screen.wait_for("465\ngioco>");
    screen.edit(&UP.repeat(31), "  ...>     s += 2");
    screen.resize(8, 40);
    let shown = screen.edit(UP, "  ...>     s += 1");
    assert!(!shown.contains("s += 30"), "{shown}");
    screen.edit("000\r", "  ...>");
    screen.edit(&format!("s *= 2{}", DOWN.repeat(31)), "  ...> fine");
    screen.press("\r");
    screen.wait_for("2464");
}

#[test]
fn an_answer_can_be_edited_and_keeps_its_question() {
    let program =
        "scrivi(\"Nome: \")\nsia nome = leggi()\nstampa([nome, leggi_intero(\"Anni? \"), leggi_intero()])";
    let mut screen = Screen::start("p.gioco", program, 24, 70);
    screen.edit("", "Nome:");
    screen.edit(&format!("\0A\0a{LEFT}d{UP}\r"), "Anni?");
    screen.press("\x1B[200~15\r16\x1B[201~\r");
    assert!(screen.wait_for("[\"Ada\", 15, 16]").starts_with("Nome: Ada\nAnni? 15"));
}

#[test]
fn a_report_fits_the_screen() {
    let program = "sia voti_del_primo_quadrimestre = [7, 8, 6]\nstampa(\"l'ultimo voto è\", voti_del_primo_quadrimestre[3], \"su dieci\")";
    insta::assert_snapshot!(Screen::start("p.gioco", program, 24, 44).wait_for("- 1`"));
}

#[test]
fn a_trace_asks_the_programs_question_and_fits_the_screen() {
    let program = "funzione doppio(n)\n    restituisci n * 2\nfine\nstampa(\"Scegli un numero.\")\n\
                   sia n = leggi_intero(\"Quale? \")\nstampa(\"il doppio del numero è\", doppio(n + 1))";
    let mut screen = Screen::start("traccia p.gioco", program, 30, 60);
    screen.edit("", "Quale?");
    screen.press("20\r");
    insta::assert_snapshot!(
        screen.wait_until(|screen| screen.rows().join("\n").trim_end().ends_with("doppio(n +…"))
    );
}

#[test]
fn a_trace_too_wide_for_any_table_has_a_paragraph_for_each_step() {
    let program = "sia totale = 12\nse totale > 10\n    stampa(\"il totale è più di dieci\")\nfine";
    insta::assert_snapshot!(Screen::start("traccia p.gioco", program, 30, 28).wait_for("di\n  dieci"));
}

#[test]
fn a_report_is_cut_between_emoji_too() {
    let program = format!("stampa(\"{}\" - 1)", "♠\u{FE0F} ♥\u{FE0F} carte ".repeat(6));
    assert!(Screen::start("p.gioco", &program, 24, 40).wait_for("testo e un intero").contains("♠\u{FE0F}…"));
}

#[test]
fn a_word_after_a_number_is_refused_unless_the_program_reads_it_next() {
    let program = "scrivi(\"Prezzo? \")\nsia p = leggi_reale()\nstampa([p, leggi_intero(\"Casella? \"), leggi_parola()])";
    let mut screen = Screen::start("p.gioco", program, 24, 70);
    screen.edit("", "Prezzo?");
    screen.edit("15 €\r15\r", "Casella?");
    screen.press("3 B\r");
    assert_eq!(screen.wait_for("[15.0, 3, \"B\"]").matches("riprova").count(), 1);
}

const HOLDS_THE_SCREEN: &str = "importa \"schermo\"
schermo.pulisci()
schermo.scrivi_a(5, 3, schermo.colora(\"{schermo.righe()}x{schermo.colonne()}\", \"rosso\"))
schermo.scrivi_a(0, 0, schermo.colora(\"pronto\", \"blu\")[:16])
schermo.scrivi_a(1, 0, [schermo.tasto_premuto(), \"via\"])
sia tasto = schermo.tasto()
schermo.scrivi_a(2, 0, \"tasto {tasto}\")
se tasto == \"su\" allora errore(\"basta\") fine
ripeti; fine
";

#[test]
fn the_terminal_is_given_back_after_an_error_ctrl_c_or_a_request_to_terminate() {
    #[derive(Debug, PartialEq)]
    enum Ending {
        Error,
        CtrlC,
        Terminate,
    }
    for ending in [Ending::Error, Ending::CtrlC, Ending::Terminate] {
        let mut screen = Screen::start("p.gioco --senza-avvisi", HOLDS_THE_SCREEN, 20, 60);
        screen.wait_for("[nulla, \"via\"]");
        assert_eq!((&*screen.rows()[5], screen.colour_at(5, 3)), ("   20x60", vt100::Color::Idx(160)));
        assert!(!screen.is_as_it_was());
        if ending != Ending::Error {
            screen.press("è");
            screen.wait_for("tasto è");
        }
        match ending {
            Ending::Error => screen.press(UP),
            Ending::CtrlC => screen.press(CTRL_C),
            Ending::Terminate => screen.process.kill(expectrl::process::unix::Signal::SIGTERM).unwrap(),
        }
        screen.wait_until(|screen| !screen.emulator.screen().hide_cursor());
        if ending != Ending::Terminate {
            screen.wait_for("errore:");
            assert!(screen.rows().iter().position(|row| row.starts_with("errore:")) > Some(5));
        }
        assert!(screen.is_as_it_was(), "{ending:?}");
    }
}

#[test]
fn ctrl_z_gives_the_shell_its_cursor_back() {
    let program = "importa \"schermo\"\nschermo.scrivi_a(1, 0, \"pronto\")\nripeti; pausa(0.05); fine";
    let job = "unset NO_COLOR; set -m; \"$0\" p.gioco --senza-avvisi; echo sospeso; read go; kill -KILL %1";
    let mut screen = Screen::start_with(job, "-e 1", program, 20, 60);
    screen.wait_for("pronto");
    assert!(!screen.is_as_it_was());
    screen.press(CTRL_Z);
    screen.wait_for("sospeso");
    assert!(screen.is_as_it_was());
    screen.press("\n");
}

#[test]
fn a_question_is_still_edited_after_ctrl_z() {
    let program =
        "importa \"schermo\"\nschermo.scrivi_a(1, 0, \"pronto\\n\")\nstampa(\"ciao\", leggi(\"nome? \"))";
    let job = "unset NO_COLOR; set -m; \"$0\" p.gioco --senza-avvisi; echo sospeso; read go; fg";
    let mut screen = Screen::start_with(job, "-e 1", program, 20, 60);
    screen.wait_for("nome?");
    screen.press(CTRL_Z);
    screen.wait_for("sospeso");
    assert!(screen.is_as_it_was());
    screen.edit("\n", "nome?");
    screen.press(&format!("Aa{LEFT}d\r"));
    screen.wait_for("ciao Ada");
}

#[test]
fn with_no_color_a_script_writes_no_escape() {
    let program = "importa \"schermo\"\nschermo.pulisci()\nschermo.scrivi_a(1, 2, schermo.colora(\"a\", \"rosso\"))\nstampa(\"!\")";
    let screen = Screen::start_with("export NO_COLOR=1", "p.gioco", program, 20, 60);
    let written: Vec<u8> = screen.output.iter().flatten().collect();
    assert_eq!(String::from_utf8(written).unwrap().trim(), "a!");
}

#[test]
fn a_drawing_is_shown_unasked_before_a_question_and_at_the_end() {
    let program = "importa \"disegno\"\ndisegno.colore(\"rosso\")\ndisegno.avanti(4000)\nleggi(\"Poi? \")\n\
                   disegno.scritta(\"ecco\")";
    let mut screen = Screen::start("p.gioco", program, 20, 40);
    let shown = screen.edit("", "Poi?");
    assert_eq!(shown.trim().lines().next(), Some(&*"⠉".repeat(39)));
    let row = screen.rows().iter().position(|row| row.starts_with('⠉')).unwrap();
    assert_eq!(screen.colour_at(row as u16, 0), vt100::Color::Idx(160));
    screen.press("\r");
    screen.wait_for("⠉ecco");
}

#[test]
fn mercante_asks_the_name_lets_a_key_skip_a_pause_and_says_goodbye() {
    for (keys, goodbye) in [("esci\r", "Arrivederci"), (CTRL_C, "Alla prossima!")] {
        let mut screen = Screen::start("mercante --seme 4", "", 80, 60);
        screen.edit("", "Come ti chiami?");
        screen.press("Ada\r");
        screen.wait_for("le attese.");
        screen.wait_until(|screen| !screen.is_as_it_was());
        screen.press("xxx");
        screen.edit("", "    >");
        let row = screen.rows().iter().position(|row| row.starts_with("  Ada ")).unwrap() as u16;
        assert_ne!(screen.colour_at(row, 2), screen.colour_at(row + 3, 2));
        screen.press(keys);
        assert!(!screen.wait_for(goodbye).contains("chiamata da"));
    }
}

#[test]
fn a_whole_game_of_mercante_with_trades_fits_sixty_columns() {
    let settings = "mercante UMANI=0 PAUSE=falso SCAMBI=vero NOMI=Massimiliano_Maria --seme 2";
    let mut screen = Screen::start(settings, "", 600, 60);
    assert!(screen.wait_for("fiera!»").contains("Chi compra?"));
    let rows = screen.rows();
    assert!(rows.iter().all(|row| row.chars().count() < 60), "{}", rows.join("\n"));
}

#[test]
fn the_course_checks_the_file_when_it_is_saved() {
    let mut screen = Screen::start("impara", "", 40, 80);
    screen.wait_for("q esci");
    let file = screen.home.path().join("lezioni/01_ciao.gioco");
    std::fs::write(&file, "stampa(\"Ciao)").unwrap();
    screen.wait_for("non viene mai chiuso");
    std::fs::write(&file, "stampa(\"Ciao, mondo!\")").unwrap();
    screen.wait_for("Giusto!");
    screen.press("\r");
    screen.wait_for("Lezione 2");
    screen.press("q");
    screen.wait_for("A presto!");
    assert!(screen.is_as_it_was());
}
