//! Grades classes of C submissions to the five-exercise sheet, and checks that the marks repeat.
//!
//! `cargo bench --bench grading`. It needs GNU time for the peak memory.

use std::fs;
use std::path::Path;
use std::process::Command;

/// Each exercise, with two slips: one gives wrong answers and one a memory error or another wrong answer.
const SLIPS: [(&str, [(&str, &str); 2]); 5] = [
    ("minmax", [("max = A[0]", "max = 0"), ("i < n", "i <= n")]),
    ("lens", [("else corrente = 0;", ""), ("trovato = 1", "trovato++")]),
    ("rombo", [("<= n)", "< n)"), ("int i = 0", "int i = 1")]),
    ("sella", [("j >= 0", "j > 0"), ("k < n", "k <= n")]),
    ("ric", [("long i = 0", "long i = 1"), ("sizeof(long)", "sizeof(int)")]),
];

/// Two submissions in five have a slip, and no two files are the same.
fn write_class(root: &Path, folder: &Path, students: usize) {
    for (place, (exercise, slips)) in SLIPS.into_iter().enumerate() {
        let right = fs::read_to_string(root.join(format!("tests/submissions/{exercise}.c"))).unwrap();
        for student in 0..students {
            let source = slips
                .get((student + place) % 5)
                .map_or(right.clone(), |(piece, slip)| right.replace(piece, slip));
            let own = folder.join(format!("studente{student:03}"));
            fs::create_dir_all(&own).unwrap();
            fs::write(own.join(format!("{exercise}.c")), format!("int studente{student};\n{source}"))
                .unwrap();
        }
    }
}

/// Prints a row of the table, and gives the marks.
fn grade(students: usize) -> Vec<u8> {
    let (root, scratch) = (Path::new(env!("CARGO_MANIFEST_DIR")), tempfile::tempdir().unwrap());
    write_class(root, &scratch.path().join("classe"), students);
    let mut command = Command::new("/usr/bin/time");
    command
        .args(["-f", "%e s | %U s + %S s | %M KiB", env!("CARGO_BIN_EXE_gioco"), "correggi"])
        .arg(root.join("scripts/compiti/prova_intermedia.gioco"));
    let finished = command
        .args(["classe", "--cartella", "voti"])
        .current_dir(&scratch)
        .output()
        .expect("GNU time is needed");
    let errors = String::from_utf8_lossy(&finished.stderr);
    assert!(finished.status.success(), "{errors}");
    println!("| {students} | {} |", errors.lines().last().unwrap());
    fs::read(scratch.path().join("voti/voti.csv")).unwrap()
}

fn main() {
    println!("| Students | Wall time | User + system CPU | Largest process |\n|--:|--:|--:|--:|");
    grade(10);
    assert!(grade(100) == grade(100), "the marks differ between two runs");
    println!("The two runs of 100 gave the same marks.");
}
