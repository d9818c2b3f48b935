//! `gioco varianti`: sheets, the register, and class lists.

use std::fs;
use std::path::Path;

use serde_json::Value;
use tempfile::TempDir;

use crate::common::{
    Run, assert_refused, contents, folder_with, gioco_in, read, root, stored, write, zipped,
};

fn exercise(name: &str) -> String {
    format!(
        "esercizio {name} \"Titolo {name}\"\n varia k = casuale(2, 999)\n sia extra = casuale(1, 99)\n testo \"Moltiplica per {{k}} <b>e basta</b>.\"\n \
         esempio \"{{extra}}\"\n caso \"777777\"\n casi 3\n  restituisci \"{{casuale(1, 50)}}\"\n fine\n soluzione\n  stampa(k * leggi_intero())\n fine\nfine\n"
    )
}

fn make(folder: &Path, extra: &[&str]) -> Run {
    gioco_in(
        folder,
        &[&["varianti", "es.gioco", "--studenti", "classe", "--cartella", "out"], extra].concat(),
        "",
    )
}

fn made(exercises: &[&str], class: impl AsRef<[u8]>) -> TempDir {
    let script: String = exercises.iter().map(|name| exercise(name)).collect();
    let folder = folder_with(&[("es.gioco", script.as_bytes()), ("classe", class.as_ref())]);
    make(folder.path(), &["--seme", "7"]).success();
    folder
}

fn written(folder: &TempDir, file: &str) -> String {
    read(&folder.path().join("out"), file)
}

/// Each student's id and name.
fn students(class: impl AsRef<[u8]>) -> Vec<String> {
    let register: Value = serde_json::from_str(&written(&made(&["a"], class), "registro.json")).unwrap();
    let described = |student: &Value| {
        format!("{}: {}", student["id"].as_str().unwrap(), student["nome"].as_str().unwrap())
    };
    register["studenti"].as_array().unwrap().iter().map(described).collect()
}

#[test]
fn changing_the_class_changes_nobody_elses_sheet() {
    let (before, after) = (made(&["a", "b"], "Uno\nDue\nTre\n"), made(&["a", "b"], "Quattro\nTre\nUno\n"));
    for sheet in ["studenti/Uno.html", "studenti/Tre.html"] {
        assert_eq!(written(&before, sheet), written(&after, sheet));
    }
    assert_ne!(
        written(&before, "studenti/Uno.html").replace("Uno", "Tre"),
        written(&before, "studenti/Tre.html")
    );
}

#[test]
fn changing_the_exercises_changes_no_other_exercise() {
    // All of an exercise's section but its number.
    let section = |folder: &TempDir, name: &str| {
        let sheet = written(folder, "studenti/Uno.html");
        sheet
            .split_once(&format!(". Titolo {name}"))
            .unwrap()
            .1
            .split_once("</section>")
            .unwrap()
            .0
            .to_owned()
    };
    let (before, after) = (made(&["a", "b", "c"], "Uno"), made(&["d", "c", "a"], "Uno"));
    for name in ["a", "c"] {
        assert_eq!(section(&before, name), section(&after, name));
    }
}

/// The stored register is one that a release wrote: it must never be regenerated.
#[test]
fn a_stored_register_is_still_what_its_script_draws() {
    let folder = folder_with(&[
        ("es.gioco", stored("v1.gioco")),
        ("classe", stored("v1.csv")),
        ("out/registro.json", stored("v1.registro.json")),
    ]);
    make(folder.path(), &[]).success();
    assert_eq!(written(&folder, "registro.json").into_bytes(), stored("v1.registro.json"));
    let key = written(&folder, "soluzioni.html");
    let cells: Vec<&str> =
        key.split("<pre>\n").skip(1).map(|cell| cell.split_once("</pre>").unwrap().0).collect();
    insta::assert_snapshot!(cells.chunks(2).map(|case| case.join(" => ")).collect::<Vec<_>>().join("\n"));
}

#[test]
fn a_sheet_holds_no_hidden_case_and_loads_nothing() {
    let folder = made(&["a"], "Uno");
    assert!(written(&folder, "soluzioni.html").contains("777777"));
    for page in ["studenti/Uno.html", "fogli.html"].map(|page| written(&folder, page)) {
        assert!(page.contains("&lt;b&gt;e basta&lt;/b&gt;"));
        assert!(
            ["777777", "leggi_intero", "<script", "src=", "href=", "url("]
                .iter()
                .all(|absent| !page.contains(absent))
        );
    }
}

#[test]
fn names_stay_text_and_files_stay_in_their_folder() {
    let folder = made(&["a"], "Nome\n../x\n..\\x\n<b>\nD'Àngelo\nCON\n");
    let files: Vec<String> = contents(folder.path()).into_keys().collect();
    insta::assert_snapshot!(files.join("\n"));
    assert!(["fogli.html", "soluzioni.html"].iter().all(
        |page| !written(&folder, page).contains("<b>") && written(&folder, page).contains("&#60;b&#62;")
    ));
}

#[test]
fn a_different_register_is_replaced_only_on_request() {
    let folder = made(&["a"], "Uno\nDue");
    let (out, sheet) = (folder.path().join("out"), written(&folder, "studenti/Uno.html"));
    let before = contents(&out);
    make(folder.path(), &[]).success();
    write(folder.path(), "classe", "Uno\nTre");
    let refused = make(folder.path(), &[]);
    assert!(
        refused.status == 2
            && refused.stderr.contains("studenti nuovi: 1; tolti: 1; con varianti diverse da prima: 0"),
        "{refused:?}"
    );
    assert_eq!(contents(&out), before);

    make(folder.path(), &["--sovrascrivi"]).success();
    assert_eq!(written(&folder, "studenti/Uno.html"), sheet);
    assert_eq!(contents(&out.join("studenti")).into_keys().collect::<Vec<_>>(), ["Tre.html", "Uno.html"]);
}

#[test]
fn a_failure_in_one_variant_leaves_the_folder_as_it_was() {
    let folder = made(&["a"], (1..=40).map(|number| format!("Studente{number}\n")).collect::<String>());
    let before = contents(&folder.path().join("out"));
    write(
        folder.path(),
        "es.gioco",
        exercise("a").replace("k * leggi_intero()", "leggi_intero() / (k mod 9)"),
    );
    let failed = make(folder.path(), &["--sovrascrivi"]);
    assert!(
        failed.status == 1
            && ["es.gioco:11:", "nella variante con k = ", "con l'ingresso"]
                .iter()
                .all(|part| failed.stderr.contains(part)),
        "{failed:?}"
    );
    assert_eq!(contents(&folder.path().join("out")), before);
}

#[test]
fn class_lists_as_schools_export_them() {
    let expected = ["007: D'Àngelo Anna Maria", "12: Esempio Niccolò"];
    let plain = "Matricola;Cognome;Nome\n007;D'Àngelo;Anna Maria\n12;Esempio;Niccolò\n";
    assert_eq!(students(plain), expected);
    assert_eq!(
        students(plain.replace(';', "\t").encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<_>>()),
        expected
    );
    assert_eq!(
        students(
            encoding_rs::WINDOWS_1252
                .encode(&plain.replace(';', ",").replace('\'', "’").replace('\n', "\r\n"))
                .0
        ),
        expected
    );
    let titled = "sep=;\nIstituto di esempio, classe 3A\nAlunni\n\nN.;NOME;E-mail;COGNOME;N. matricola\n1; Anna  Maria ;a@example.org;D'Àngelo;=\"007\"\n;;;;\n2;Niccolò;;Esempio;12\nTotale alunni: 2\n";
    assert_eq!(students(titled), expected);
    assert_eq!(
        students("Nominativo,Email\n\"Esempio, Ada\",ada@example.org"),
        ["ada@example.org: Esempio, Ada"]
    );
    assert_eq!(
        students("Esempio, Ada\nNota Bruno\n"),
        ["Esempio, Ada: Esempio, Ada", "Nota Bruno: Nota Bruno"]
    );

    let mut workbook = rust_xlsxwriter::Workbook::new();
    workbook.add_worksheet().write(0, 0, "Copertina").unwrap();
    let sheet = workbook.add_worksheet();
    sheet.write_row(2, 1, ["matricola", "cognome", "nome"]).unwrap();
    sheet
        .write_with_format(3, 1, 7, &rust_xlsxwriter::Format::new().set_num_format("000"))
        .unwrap()
        .write_row(3, 2, ["D'Àngelo", "Anna Maria"])
        .unwrap();
    sheet.write(4, 1, 12).unwrap().write_row(4, 2, ["Esempio", "Niccolò"]).unwrap();
    assert_eq!(students(workbook.save_to_buffer().unwrap()), expected);
}

#[test]
fn class_lists_from_other_programs() {
    let list = |name: &str| fs::read(root().join("tests/lists").join(name)).unwrap();
    let page = "<html><table><tr><td colspan=3>Classe 3A<tr><th>Matricola<th>Cognome<th>Nome\n\
                <tr><td>VR000001<td>CAMPIONE<td>UNO<tr><td>VR000002<td>D&#39;ESEMPIO<td>NICCOLO'</table>";
    for class in [list("appello.xls"), list("classe.ods"), page.into()] {
        assert_eq!(students(class), ["VR000001: CAMPIONE UNO", "VR000002: D'ESEMPIO NICCOLO'"]);
    }
    let classroom = "Last Name,First Name,Email Address,Verifica\nDate,,,25-Dec-2026\nPoints,,,100\nData,Ada,a@example.org,\n";
    assert_eq!(students(classroom), ["a@example.org: Data Ada"]);
    let github = "identifier,github_username,github_id,name\nCampione Uno,uno-c,1,uno\nEsempio Due,,,\n";
    assert_eq!(students(github), ["uno-c: Campione Uno", "Esempio Due: Esempio Due"]);
}

#[test]
fn a_damaged_register_is_called_so_and_keeps_its_seed() {
    let folder = made(&["a"], "Uno\nDue");
    let (path, before) = (folder.path().join("out/registro.json"), contents(&folder.path().join("out")));
    fs::write(&path, &before["registro.json"][..80]).unwrap();
    let refused = make(folder.path(), &[]);
    assert_refused(&refused, "è rovinato");
    make(folder.path(), &["--sovrascrivi"]).success();
    assert_eq!(contents(&folder.path().join("out")), before);

    fs::write(&path, "").unwrap();
    let refused = make(folder.path(), &["--sovrascrivi"]);
    assert_refused(&refused, "--seme");
    make(folder.path(), &["--sovrascrivi", "--seme", "7"]).success();
    assert_eq!(contents(&folder.path().join("out")), before);
}

#[test]
fn doubtful_class_lists_are_refused_with_their_rows() {
    let refusal = |class: &str| {
        let folder = folder_with(&[("es.gioco", &*exercise("a")), ("classe", class)]);
        let run = make(folder.path(), &[]);
        assert!(!folder.path().join("out").exists());
        format!("{class:?}\n{}\n\n", run.transcript())
    };
    let classes = [
        "id;nome\n1;Uno\n\n2;Due\n1;Tre",
        "id;nome\n1;Uno\n;Due",
        "id;nome\n1,23E+11;Uno",
        "1;Uno\n2;Due",
        "Cognome;Nome\n",
        "%PDF-1.4",
        "Cognome;Nome\nUno;\"Ada\nDue;Bea\n",
        "<html><body><p>Uno</p>\n<p>Due</p></body></html>",
    ];
    insta::assert_snapshot!(classes.map(refusal).concat());
}

#[test]
fn a_surname_is_never_taken_for_a_footnote_and_skipped_rows_are_named() {
    let class = "Esempio Ada 3B\nFonte Maria 3B\nNota Luca 3B\nPagina Ugo\nFonte: registro di esempio\nPagina 1 di 1\n";
    assert_eq!(students(class).len(), 4);
    let printed =
        make(folder_with(&[("es.gioco", &*exercise("a")), ("classe", class)]).path(), &[]).success();
    assert!(
        printed.starts_with("Salto la riga 5 dell'elenco") && printed.contains("«Pagina 1 di 1»"),
        "{printed}"
    );
}

/// An ods whose one sheet has a name in its first cell, and then these rows.
fn ods(rows: &str) -> Vec<u8> {
    let content = format!(
        "<office:document-content><table:table table:name=\"3A\">{}{rows}</table:table></office:document-content>",
        ods_row(1, &ods_cell(1, "Uno"))
    );
    zipped(&[
        ("mimetype", b"application/vnd.oasis.opendocument.spreadsheet"),
        ("META-INF/manifest.xml", b"<manifest:manifest/>"),
        ("content.xml", content.as_bytes()),
    ])
}

fn ods_row(copies: usize, cells: &str) -> String {
    format!("<table:table-row table:number-rows-repeated=\"{copies}\">{cells}</table:table-row>")
}

fn ods_cell(copies: usize, text: &str) -> String {
    let start = format!("<table:table-cell table:number-columns-repeated=\"{copies}\"");
    match text {
        "" => format!("{start}/>"),
        _ => format!("{start} office:value-type=\"string\"><text:p>{text}</text:p></table:table-cell>"),
    }
}

/// An xls with these records, each a kind and a body, between those that open and close a workbook.
fn xls(records: &[(u16, Vec<u8>)]) -> Vec<u8> {
    let (start, end) = ((0x0809, [[0, 6, 5, 0].as_slice(), &[0; 12]].concat()), (0x000A, Vec::new()));
    let mut file = cfb::CompoundFile::create(std::io::Cursor::new(Vec::new())).unwrap();
    let mut stream = file.create_stream("Workbook").unwrap();
    for (kind, body) in [&start].into_iter().chain(records).chain([&end]) {
        let head = [kind.to_le_bytes(), (body.len() as u16).to_le_bytes()].concat();
        std::io::Write::write_all(&mut stream, &[&head[..], body].concat()).unwrap();
    }
    drop(stream);
    file.into_inner().into_inner()
}

/// The record of an xls's shared texts, whose first eight bytes count them.
fn shared_texts(texts: &[u8]) -> (u16, Vec<u8>) {
    (0x00FC, [&[0; 8], texts].concat())
}

#[test]
fn an_xls_whose_texts_break_off_is_refused() {
    // A text's length and flags, which promise formats, phonetics, or more characters than follow.
    for records in [
        vec![shared_texts(&[1, 0, 0x08])],
        vec![shared_texts(&[1, 0, 0x04])],
        vec![shared_texts(&[2, 0, 0, b'a']), (0x003C, Vec::new())],
    ] {
        let folder = folder_with(&[("es.gioco", exercise("a").as_bytes()), ("classe", &xls(&records))]);
        assert_refused(&make(folder.path(), &[]), "forse è rovinato");
    }
}

#[test]
fn a_small_file_that_describes_a_vast_table_is_refused() {
    // One damaged cell address, which a LABELSST record has after its four first bytes.
    let mut stray_in_xls = fs::read(root().join("tests/lists/appello.xls")).unwrap();
    let record = stray_in_xls.windows(4).rposition(|start| start == b"\xFD\x00\x0A\x00").unwrap();
    stray_in_xls[record + 4..record + 8].copy_from_slice(&[0xFF, 0xFF, 0x00, 0x04]);

    let xlsx = |rows: u32, column: u16, text: &str| {
        let mut workbook = rust_xlsxwriter::Workbook::new();
        workbook.add_worksheet().write_column(0, column, (0..rows).map(|_| text)).unwrap();
        workbook.save_to_buffer().unwrap()
    };
    // The unpacked size is 24 bytes into an entry of the zip's directory.
    let mut vast_unpacked = xlsx(1, 0, "Uno");
    let entry = vast_unpacked.windows(4).rposition(|start| start == b"PK\x01\x02").unwrap();
    vast_unpacked[entry + 24..entry + 28].copy_from_slice(&(2_u32 << 30).to_le_bytes());

    // A short text with a format, then one of 8,000 characters that goes on, wider, in a second record.
    let mut one_text_in_many_cells = vec![
        shared_texts(&[&[1, 0, 0x08, 1, 0, b'a', 0, 0, 0, 0, 0x40, 0x1F, 0][..], &[b'a'; 5000]].concat()),
        (0x003C, [&[1][..], &b"a\0".repeat(3000)].concat()),
    ];
    one_text_in_many_cells.resize(9000, (0x00FD, vec![0, 0, 0, 0, 0, 0, 1, 0, 0, 0]));
    let one_formula_in_a_column = (0x04BC, [&[0, 0, 0xFF, 0xFF, 0, 0][..], &[0; 2000]].concat());

    let blanks = |copies| ods_cell(copies, "");
    let filled_down = |text: &str| ods(&ods_row(900_000, &ods_cell(1, text)));
    let (cells, text) = ("ha più di 10 milioni di celle", "ha più di 64 MiB di testo");
    let classes = [
        (stray_in_xls, cells),
        (xls(&one_text_in_many_cells), text),
        (xls(&[one_formula_in_a_column]), text),
        (vast_unpacked, "decompresso supera i 1.024 MiB"),
        (xlsx(10_001, 999, "Uno"), cells),
        (xlsx(2200, 0, &"a".repeat(32_000)), text),
        (ods(&ods_row(90_000, &ods_cell(1000, "x"))), cells),
        (ods(&(ods_row(90_000, &blanks(1)) + &ods_row(1, &(blanks(999) + &ods_cell(1, "x"))))), cells),
        (ods(&ods_row(1, &(blanks(16_383) + &blanks(1))).repeat(8000)), cells),
        (filled_down(&"a".repeat(10_000)), text),
        (filled_down(&"&amp;".repeat(10_000)), text),
        (filled_down("a<text:s text:c=\"30000\"/>"), text),
        (format!("<table><tr>{}", "<td colspan=100>x".repeat(100_001)).into(), cells),
        (format!("Uno{}", ";".repeat(10_000_000)).into(), cells),
        ("Uno\n".repeat(200_001).into(), "ha più di 200.000 righe"),
    ];
    for (class, cause) in classes {
        let folder = folder_with(&[("es.gioco", exercise("a").as_bytes()), ("classe", &class)]);
        assert_refused(&make(folder.path(), &[]), cause);
    }
}

#[test]
fn empty_rows_and_a_stray_dash_under_the_list_are_passed_over() {
    let blank_rows = ods_row(1_048_574, &ods_cell(16_384, ""));
    assert_eq!(students(ods(&(blank_rows + &ods_row(1, &ods_cell(1, "-"))))), ["Uno: Uno"]);
    assert_eq!(students(format!("Uno\n{}", ";;;;;;;;;;\n".repeat(200_001))), ["Uno: Uno"]);
}
