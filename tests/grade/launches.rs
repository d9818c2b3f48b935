//! Programs that are given arguments, files and draws.

use super::*;

const COPY: &str = "caso Avvio(file: {\"dati.txt\": \"3\\n\"})\ncaso Avvio(file: {\"dati.txt\": \"Età 8\\n\"})\n\
                    soluzione scrivi_file(\"copia.txt\", leggi_file(\"dati.txt\")) fine";

#[test]
fn arguments_arrive_as_they_are() {
    if !has_tools() {
        return;
    }
    let sheet = sheet(
        "confronto \"righe\"\ncaso Avvio(argomenti: [\"due parole\", \"\", \"-x=è\", 2.5, \"$HOME *\"])\ncaso Avvio()\n\
         caso Avvio(argomenti: genera(1000, i => i))\n\
         soluzione stampa(lunghezza(argomenti())); per ogni p in argomenti() fai stampa(\"[{p}]\") fine fine",
    );
    let c = "#include <stdio.h>\nint main(int n, char **v) { printf(\"%d\\n\", n - 1); while (*++v) printf(\"[%s]\\n\", *v); }";
    let python = "import sys\nprint(len(sys.argv) - 1)\nfor p in sys.argv[1:]:\n    print(f'[{p}]')";
    let results = expect(
        &sheet,
        "uno",
        &[("corretto-c.c", c), ("corretto-py.py", python), ("sbagliato-zero.gioco", "stampa(0)")],
    );
    assert_says(
        &results["sbagliato-zero"]["controesempio"]["ingresso"],
        "— argomenti —\n\"due parole\" \"\" -x=è 2.5",
    );
}

#[test]
fn a_written_file_is_the_answer() {
    if !has_tools() {
        return;
    }
    let copy = |from: &str, to: &str, change: &str| {
        format!("open({to}, 'w').write(open({from}).read(){change})\nprint('Fatto 1')")
    };
    let results = expect(
        &sheet(COPY),
        "uno",
        &[
            ("corretto-plain.py", copy("'dati.txt'", "'copia.txt'", "")),
            ("corretto-windows.py", copy("'./dati.txt'", "'Copia.TXT'", ".replace('\\n', '\\r\\n')")),
            ("sbagliato-contents.py", copy("'dati.txt'", "'copia.txt'", " * 2")),
            ("sbagliato-screen.py", "print(open('dati.txt').read())".into()),
            ("formato-capitals.py", copy("'dati.txt'", "'copia.txt'", ".upper()")),
            ("errore-path.py", copy("r'C:\\Users\\ada\\Dati.txt'", "'copia.txt'", "")),
        ],
    );
    assert_says(&results["sbagliato-screen"]["spiegazione"], "non scrive il file `copia.txt`");
    assert_eq!(results["sbagliato-contents"]["controesempio"]["ottenuto"], "— file copia.txt —\n3\n3");
    assert_eq!(
        [points(&results["errore-path"]), points(&results["formato-capitals"])],
        [(None, Some(1.0)); 2]
    );
}

#[test]
fn the_solution_has_no_file_that_the_case_lacks() {
    let sheet = sheet(
        "caso Avvio()\ncaso Avvio(file: {\"compito.gioco\": \"sì\"})\nsoluzione tenta stampa(leggi_file(\"compito.gioco\")) cattura; stampa(\"manca\") fine fine",
    );
    let code = "tenta stampa(leggi_file(\"compito.gioco\")) cattura; stampa(\"manca\") fine";
    expect(
        &sheet,
        "uno",
        &[("corretto-a.gioco", code), ("errore-b.gioco", "scrivi_file(\"../x.txt\", \"\")")],
    );
}

#[test]
fn a_judge_sees_the_start_and_the_files() {
    let judge = "\ngiudice(avvio, atteso, ottenuto)\nsia scritti = ottenuto[\"file\"]\n\
                 restituisci \"copia.txt\" in scritti e avvio.file[\"dati.txt\"] in scritti[\"copia.txt\"]\nfine";
    let more = "scrivi_file(\"copia.txt\", \"Ecco:\\n\" + leggi_file(\"dati.txt\"))";
    expect(
        &sheet(&format!("{COPY}{judge}")),
        "uno",
        &[("corretto-a.gioco", more), ("sbagliato-b.gioco", "stampa(3)")],
    );
}

#[test]
fn the_usual_ways_to_draw_agree_and_another_goes_to_the_teacher() {
    const DIE: &str = "#include <stdlib.h>\n#define FACCIA (rand() % 6)\nint dado(void) { return FACCIA; }\n";
    if !has_tools() {
        return;
    }
    let sheet = sheet(
        "caso Avvio(casuali: [17, 2147483647]) => \"8 4 8\"\ncaso Avvio(casuali: [0]) => \"3 3 3\"\n\
         soluzione stampa(casuale(3, 8), casuale(3, 8), casuale(3, 8)) fine",
    );
    let results = expect(
        &sheet,
        "uno",
        &[
            ("corretto-c.c", c_main("srand(5); for (int i = 0; i < 3; i++) printf(\"%d \", rand() % 6 + 3);")),
            ("corretto-cpp.cpp", "#include <cstdlib>\n#include <iostream>\nint main() { for (int i = 0; i < 3; i++) std::cout << 3 + std::rand() % 6 << ' '; }".into()),
            ("corretto-py.py", "from random import *\nseed()\nprint(randint(3, 8), randrange(3, 9), choice(range(3, 9)))".into()),
            ("sbagliato-scaled.py", "import random\nprint(*[3 + int(6 * random.random()) for _ in range(3)])".into()),
            ("sbagliato-range.py", "import random\nprint(*[random.randint(3, 9) for _ in range(3)])".into()),
            ("sbagliato-twice.c", c_main("printf(\"%d\", rand() % 2 + rand() % 2);")),
            ("sbagliato-discards.c", c_main("rand(); for (int i = 0; i < 3; i++) printf(\"%d \", rand() % 6 + 3);")),
            ("sbagliato-cast.c", c_main("int r = (int) rand(); printf(\"%d\", r % 2);")),
            ("sbagliato-once.c", c_main("/* uso rand() */ printf(\"rand() %d\", rand() % 2);")),
            ("sbagliato-named.py", "import random\nrand = random.randint(3, 9)\nprint(rand)".into()),
            ("sbagliato-wrapped.c", format!("{DIE}{}", c_main("printf(\"%d %d\", dado(), dado());"))),
            ("sbagliato-ordered.c", format!("{DIE}{}", c_main("int a = dado(); printf(\"%d %d\", a, dado());"))),
        ],
    );
    let mark = |name| points(&results[format!("sbagliato-{name}")]).0;
    assert_eq!(["scaled", "twice", "wrapped", "discards"].map(mark), [None; 4]);
    assert_eq!(["range", "once", "named", "ordered", "cast"].map(mark), [Some(0.0); 5]);
}

#[test]
fn a_script_has_the_words_after_two_dashes() {
    let folder = folder_with(&[
        ("p.gioco", "parametro n = 1\nstampa(n, argomenti())"),
        (
            "own.gioco",
            "sia argomenti = 1\nstruttura Avvio x fine\nsia adatta = Avvio(argomenti)\nstampa(adatta.x)",
        ),
    ]);
    let printed = |words: &[&str]| gioco_in(folder.path(), words, "").success();
    assert_eq!(
        printed(&["p.gioco", "n=2", "--", "a b", "--seme", "m=3"]),
        "2 [\"a b\", \"--seme\", \"m=3\"]\n"
    );
    assert_eq!(printed(&["--", "p.gioco", "n=3"]), "3 [\"n=3\"]\n");
    assert_eq!(printed(&["own.gioco"]), "1\n");
}

#[test]
fn a_file_that_needs_no_change_must_stay_and_a_closing_sentence_is_free() {
    let sort = "sia v = righe(leggi_file(\"d.txt\"))\n";
    let rewrite = "scrivi_file(\"d.txt\", unisci(ordina(v), \"\\n\"))";
    let sheet = sheet(&format!(
        "caso Avvio(file: {{\"d.txt\": \"b\\na\"}})\ncaso Avvio(file: {{\"d.txt\": \"a\\nc\"}})\n\
         soluzione\n{sort}se v != ordina(v) allora {rewrite} fine\nstampa(\"File ordinato.\")\nfine"
    ));
    let empties =
        format!("{sort}se v != ordina(v) allora {rewrite} altrimenti scrivi_file(\"d.txt\", \"\") fine");
    expect(
        &sheet,
        "uno",
        &[("corretto-quiet.gioco", format!("{sort}{rewrite}")), ("sbagliato-empties.gioco", empties)],
    );
}

#[test]
fn the_usual_ways_with_files_work_or_wait_for_the_teacher() {
    if !has_tools() {
        return;
    }
    let visual = "FILE *in, *out, *t = tmpfile(); errno_t e = fopen_s(&in, \"dati.txt\", \"r\"); fopen_s(&out, \"copia.txt\", \"w\"); \
                  char w[9]; while (!e && t && fscanf_s(in, \"%s\", w, 9) == 1) fprintf_s(out, \"%s \", w);";
    let synced = "import os\nf = open('copia.txt', 'w')\nf.write(open('dati.txt').read())\nf.flush()\nos.fsync(f.fileno())";
    let copied = "import shutil\nshutil.copy('dati.txt', 'copia.txt')";
    expect(
        &sheet(COPY),
        "uno",
        &[
            ("corretto-visual.c", c_main(visual)),
            ("corretto-synced.py", synced.into()),
            ("guasto-copied.py", copied.into()),
        ],
    );
}

#[test]
fn a_drawing_under_a_heading_goes_to_the_teacher() {
    let drawing = "per i da 1 a intero(argomenti()[0]) fai stampa(\"*\" * i) fine";
    let sheet = sheet(&format!(
        "confronto \"righe\"\ncaso Avvio(argomenti: [2])\ncaso Avvio(argomenti: [3])\nsoluzione {drawing} fine"
    ));
    let files = [
        ("formato-heading.gioco", "stampa(\"Lato\", argomenti()[0])"),
        ("sbagliato-row.gioco", "stampa(\"*\")"),
    ];
    expect(&sheet, "uno", &files.map(|(name, first)| (name, format!("{first}\n{drawing}"))));
}
