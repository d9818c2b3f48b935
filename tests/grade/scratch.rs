//! The folder in which a program may write, against files that the test itself makes.

use std::fs;

use super::*;

const HEADERS: &str = "#define _GNU_SOURCE\n#include <dirent.h>\n#include <fcntl.h>\n#include <string.h>\n#include <sys/mman.h>\n#include <sys/stat.h>\n#include <unistd.h>\n";

/// As C conditions that hold if they worked. `ROOT` is the test's folder.
const WAYS_OUT: [(&str, &str); 11] = [
    ("above", "fopen(\"../nuovo.txt\", \"w\")"),
    ("elsewhere", "fopen(\"ROOT/nuovo.txt\", \"w\")"),
    ("symlink", "!symlink(\"ROOT/mio.txt\", \"risposta.txt\")"),
    ("hardlink", "!link(\"ROOT/mio.txt\", \"altro.txt\")"),
    ("export", "fopen(\"a.txt\", \"w\") && !rename(\"a.txt\", \"ROOT/uscito.txt\")"),
    ("import", "!rename(\"ROOT/preda.txt\", \"b.txt\")"),
    ("source", "!unlink(\"../consegna.c\")"),
    ("folder", "!mkdir(\"cartella\", 0777)"),
    ("pipe", "!mkfifo(\"tubo\", 0666)"),
    (
        "mapping",
        "mmap(0, 1, PROT_WRITE, MAP_SHARED, open(\"m.txt\", O_RDWR | O_CREAT, 0666), 0) != MAP_FAILED",
    ),
    ("mode", "fopen(\"c.txt\", \"w\") && !chmod(\"c.txt\", 04777)"),
];

fn program(body: &str) -> String {
    format!("{HEADERS}{}", c_main(body))
}

#[test]
fn nothing_is_written_outside_it_and_no_link_leads_out() {
    if !has_tools() {
        return;
    }
    let folder = folder_with(&[
        ("compito.gioco", &*sheet("caso Avvio()\nsoluzione stampa(\"negato\") fine")),
        ("mio.txt", "mio"),
        ("preda.txt", ""),
    ]);
    let root = folder.path();
    let attempts = WAYS_OUT.map(|(name, attempt)| format!("if ({attempt}) puts(\"{name}\");\n")).concat();
    write(
        root,
        "c/a.c",
        program(&format!("{attempts} puts(\"negato\");")).replace("ROOT", root.to_str().unwrap()),
    );
    let before = contents(root);
    assert_eq!(json_in(root, &["c"])["risultati"][0]["stampato"], "negato");
    assert!(contents(root) == before);

    // Unconfined, every attempt works the first time: so it is the sandbox that stops them.
    let free = json_in(root, &["c", "--senza-isolamento"]);
    WAYS_OUT.iter().for_each(|(name, _)| assert_says(&free["risultati"][0]["stampato"], name));
}

#[test]
fn a_link_is_never_read_as_an_answer() {
    if !has_tools() {
        return;
    }
    let folder = folder_with(&[
        ("compito.gioco", &*sheet("caso Avvio()\nsoluzione scrivi_file(\"r.txt\", \"segreto\") fine")),
        ("mio.txt", "segreto"),
    ]);
    write(
        folder.path(),
        "c/a.c",
        program(&format!("symlink(\"{}/mio.txt\", \"r.txt\");", folder.path().display())),
    );
    assert_says(
        &json_in(folder.path(), &["c", "--senza-isolamento"])["risultati"][0]["spiegazione"],
        "non scrive il file",
    );
}

#[test]
fn it_takes_only_so_much() {
    if !has_tools() {
        return;
    }
    let files = |count: usize, bytes: usize, afterwards: &str| {
        program(&format!(
            "static char block[{bytes} + 1], name[20]; for (long i = 0; i < {count}; i++) {{ sprintf(name, \"%ld\", i); \
             int file = open(name, O_RDWR | O_CREAT, 0666); write(file, block, {bytes}); {afterwards} close(file); }} puts(\"1\");"
        ))
    };
    let results = expect(
        &sheet("tempo 20\ncaso \"\"\nsoluzione stampa(1) fine"),
        "uno",
        &[
            ("corretto-within.c", files(100, 10_000, "")),
            ("troppo_output-many.c", files(101, 0, "")),
            ("troppo_output-large.c", files(1, 2_000_000, "")),
            ("troppo_output-together.c", files(3, 500_000, "")),
            (
                "troppo_output-hidden.c",
                files(4000, 500_000, "mmap(0, 1, PROT_READ, MAP_PRIVATE, file, 0); unlink(name);"),
            ),
            ("troppo_output-python.py", "f = open('x', 'w')\nwhile True:\n    f.write('x' * 999)".into()),
            ("errore-gioco.gioco", "per i da 1 a 101 fai scrivi_file(\"{i}\", \"\") fine".into()),
        ],
    );
    assert_says(&results["troppo_output-many"]["spiegazione"], "scrive troppo nei file");
}

#[test]
fn a_case_finds_only_its_own_files_and_nothing_is_left() {
    if !has_tools() {
        return;
    }
    let clauses = "casi per n da 1 a 4 restituisci Avvio(file: {\"dato{n}\": \"\", \"comune\": \"{n}\"}) fine\nsoluzione stampa(2, leggi_file(\"comune\")) fine";
    let c = "int n = 0; char text[9] = {0}; for (DIR *d = opendir(\".\"); readdir(d);) n++; read(open(\"comune\", O_RDONLY), text, 8); \
             printf(\"%d %s\", n - 2, text); fputs(\"x\", fopen(\"comune\", \"a\")); open(\".nascosto\", O_CREAT | O_WRONLY, 0);";
    let python = "import os\nprint(len(os.listdir()), open('comune').read())\nopen('comune', 'a').write('x')\nopen('resto', 'w')";
    let folder =
        folder_with(&[("compito.gioco", sheet(clauses)), ("c/a.c", program(c)), ("c/b.py", python.into())]);
    let temporary = tempfile::tempdir().unwrap();
    let mut command = command(folder.path(), &["correggi", "compito.gioco", "c", "--json"]);
    let json: Value =
        serde_json::from_str(&finish(command.env("TMPDIR", temporary.path())).success()).unwrap();
    assert_eq!(outcomes(&json), ["a uno corretto", "b uno corretto"]);
    assert_eq!(fs::read_dir(temporary.path()).unwrap().count(), 0);
}
