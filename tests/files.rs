//! Files and input as people really save them.

use std::io::{BufRead, BufReader};
use std::process::{Command, Stdio};

use unicode_normalization::UnicodeNormalization;

use crate::common::{GIOCO, folder_with, gioco, gioco_in, read};

const SCRIPT: &str = "# Perché no?\nsia città = \"Forlì €\"\nsia righe_di = \"\"\"\n    è\n    là\n    \"\"\"\n\
                      stampa(città, lunghezza(città), righe(righe_di))\n";
const PRINTED: &str = "Forlì € 7 [\"è\", \"là\"]\n";
const DATA: &str = "12 perché\n\ncittà €\n";

/// The text in every encoding, with every kind of line end, and with its last one or without.
fn saved_forms(clean: &str) -> Vec<Vec<u8>> {
    let mut forms = vec![clean.trim_end().into()];
    for line_end in ["\n", "\r\n", "\r"] {
        let text = clean.replace('\n', line_end);
        forms.push(encoding_rs::WINDOWS_1252.encode(&text).0.into_owned());
        for text in [format!("\u{FEFF}{text}"), text.nfd().collect(), text] {
            forms.push(text.encode_utf16().flat_map(u16::to_le_bytes).collect());
            forms.push(text.encode_utf16().flat_map(u16::to_be_bytes).collect());
            forms.push(text.into_bytes());
        }
    }
    forms
}

#[test]
fn a_script_runs_imports_and_pipes_in_every_form() {
    for form in saved_forms(SCRIPT) {
        let folder = folder_with(&[("p.gioco", &form)]);
        for (arguments, input) in [
            (&["p.gioco"][..], &[][..]),
            (&["-e", "importa \"p.gioco\""], &[]),
            (&[], b":carica p"),
            (&[], &form),
        ] {
            assert_eq!(gioco_in(folder.path(), arguments, input).success(), PRINTED, "{form:?}");
        }
    }
}

#[test]
fn data_reads_the_same_in_every_form() {
    let code =
        "righe(leggi_file(\"dati.txt\")); [leggi_intero(), leggi_parola() == \"perché\", leggi_righe()]";
    let expected = "[\"12 perché\", \"\", \"città €\"]\n[12, vero, [\"\", \"città €\"]]\n";
    for form in saved_forms(DATA) {
        let folder = folder_with(&[("dati.txt", &form)]);
        assert_eq!(gioco_in(folder.path(), &["-e", code], form.clone()).success(), expected, "{form:?}");
    }
}

#[test]
fn a_report_has_the_same_line_and_column_in_every_form() {
    let report = |form: &[u8]| gioco_in(folder_with(&[("p.gioco", form)]).path(), &["p.gioco"], "");
    let source = "sia età = 1\nstampa(\"è\", età / 0)\n";
    let clean = report(source.as_bytes());
    assert!(clean.stderr.contains("p.gioco:2:13"), "{clean:?}");
    saved_forms(source).iter().for_each(|form| assert_eq!(report(form), clean));
}

#[test]
fn code_from_a_word_processor_runs() {
    let source = "Sia\u{A0}x\u{202F}=\u{A0}10 – 3 − 1 — 1\nSe x ≥ 5 allora\n\u{A0}\u{A0}x –= 1\n\
                  \u{A0}\u{A0}stampa(“l’esito è {x}”, «a – b», ””, –x, 1e−1)\u{200B}\nFine\n";
    let expected = "l’esito è 4 a – b  -4 0.1\n";
    assert_eq!(gioco_in(folder_with(&[("p.gioco", source)]).path(), &["p.gioco"], "").success(), expected);
    assert_eq!(gioco(&[], source).success(), expected);
}

#[test]
fn a_file_that_is_not_text_is_named_for_what_it_is() {
    let files: [(&[u8], &str); 5] = [
        (b"PK\x03\x04\x14\0\0\0word/document.xml", "un documento di Word (.docx)"),
        (b"{\\rtf1\\ansi stampa(1)}", "un documento RTF"),
        (b"%PDF-1.7\n", "un documento PDF"),
        (b"\x89PNG\r\n\x1A\n\0\0", "un'immagine PNG"),
        (b"\x01\x02\0\0\x03", "un file binario"),
    ];
    for (bytes, kind) in files {
        let folder = folder_with(&[("p.gioco", bytes)]);
        for (arguments, status) in [
            (&["p.gioco"][..], 2),
            (&["-e", "importa \"p.gioco\""], 1),
            (&["-e", "leggi_file(\"p.gioco\")"], 1),
            (&["-e", "leggi()"], 1),
            (&[], 2),
        ] {
            let run = gioco_in(folder.path(), arguments, bytes);
            assert!(run.status == status && run.stderr.contains(kind), "{arguments:?}: {run:?}");
        }
    }
}

#[test]
fn a_closed_pipe_ends_the_run_quietly() {
    let endless = "mentre vero\n    tenta\n        stampa(\"ancora\")\n    cattura\n    fine\nfine";
    let mut command = Command::new(GIOCO);
    let mut child =
        command.args(["-e", endless]).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    let first = BufReader::new(child.stdout.take().unwrap()).lines().next().unwrap().unwrap();
    let output = child.wait_with_output().unwrap();
    assert_eq!((&*first, output.status.code(), &*output.stderr), ("ancora", Some(0), &b""[..]));
}

#[test]
fn scrivi_file_replaces_the_file_and_leaves_nothing_else() {
    let folder = folder_with(&[("voti.txt", "un contenuto più lungo del nuovo")]);
    gioco_in(folder.path(), &["-e", "scrivi_file(\"voti.txt\", \"sì\\n\")"], "").success();
    assert_eq!(read(folder.path(), "voti.txt"), "sì\n");
    for (path, cause) in
        [(".", "non riesco a scrivere `.`"), ("assente/voti.txt", "la sua cartella non esiste")]
    {
        let run = gioco_in(folder.path(), &["-e", &format!("scrivi_file(\"{path}\", \"\")")], "");
        assert!(run.status == 1 && run.stderr.contains(cause), "{run:?}");
    }
    assert_eq!(folder.path().read_dir().unwrap().count(), 1);
}

#[cfg(unix)]
mod unix {
    use std::os::unix::fs::{PermissionsExt, symlink};

    use super::*;
    use crate::common::finish;

    #[test]
    fn a_write_that_fails_halfway_leaves_the_old_file() {
        let folder = folder_with(&[("voti.txt", "prima")]);
        // The limit on a file's size stands in for a full disk.
        let shell = "trap '' XFSZ; ulimit -f 1; exec \"$0\" -e 'scrivi_file(\"voti.txt\", \"x\" * 100000)'";
        let mut command = assert_cmd::Command::new("sh");
        let run = finish(command.args(["-c", shell, GIOCO]).current_dir(&folder));
        assert!(run.status == 1 && run.stderr.contains("non riesco a scrivere `voti.txt`"), "{run:?}");
        assert_eq!(read(folder.path(), "voti.txt"), "prima");
        assert_eq!(folder.path().read_dir().unwrap().count(), 1);
    }

    #[test]
    fn scrivi_file_keeps_links_and_permissions() {
        let folder = folder_with(&[("voti.txt", "prima")]);
        let (file, link) = (folder.path().join("voti.txt"), folder.path().join("collegamento"));
        std::fs::set_permissions(&file, PermissionsExt::from_mode(0o640)).unwrap();
        symlink(&file, &link).unwrap();
        gioco_in(folder.path(), &["-e", "scrivi_file(\"collegamento\", \"dopo\")"], "").success();
        assert_eq!(std::fs::read_to_string(&file).unwrap(), "dopo");
        assert_eq!(file.metadata().unwrap().permissions().mode() & 0o777, 0o640);
        assert!(link.is_symlink());
    }
}
