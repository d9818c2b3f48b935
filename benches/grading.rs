//! Grades classes of C submissions to the five-exercise sheet, and checks that the marks repeat.
//!
//! `cargo bench --bench grading`. It needs GNU time for the peak memory. With `GIOCO_BASELINE` set to
//! another build of gioco, that one grades the same class in between, and the two are compared.

use std::fs;
use std::path::Path;
use std::process::Command;

use tempfile::TempDir;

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
            fs::write(own.join(format!("{exercise}.c")), format!("/* {student} */\n{source}")).unwrap();
        }
    }
}

struct Measured {
    seconds: f64,
    marks: Vec<u8>,
}

/// A folder with the bundled examples and a class.
fn prepared(program: &Path, students: usize) -> TempDir {
    let folder = tempfile::tempdir().unwrap();
    write_class(Path::new(env!("CARGO_MANIFEST_DIR")), &folder.path().join("classe"), students);
    // Each build grades its own copy of the sheet, since an older one may not know every clause.
    let copied = Command::new(program).args(["esempi", "esempi"]).current_dir(&folder).output().unwrap();
    assert!(copied.status.success(), "{copied:?}");
    folder
}

/// Grades a class twice with this build, and gives the first time's figures.
fn grade(students: usize) -> Measured {
    let this = Path::new(env!("CARGO_BIN_EXE_gioco"));
    let folder = prepared(this, students);
    let measured = timed("this", this, students, folder.path());
    timed("this, again with nothing changed", this, students, folder.path());
    measured
}

fn grade_with_baseline(program: &Path, students: usize) -> Measured {
    timed("baseline", program, students, prepared(program, students).path())
}

/// Prints its row of the table.
fn timed(label: &str, program: &Path, students: usize, folder: &Path) -> Measured {
    let mut command = Command::new("/usr/bin/time");
    command.args(["-f", "%e s | %U s + %S s | %M KiB"]).arg(program);
    command.args(["correggi", "esempi/compiti/prova_intermedia.gioco", "classe", "--cartella", "voti"]);
    let finished = command.current_dir(folder).output().expect("GNU time is needed");
    let errors = String::from_utf8_lossy(&finished.stderr);
    assert!(finished.status.success(), "{errors}");
    let figures = errors.lines().last().unwrap();
    println!("| {label} | {students} | {figures} |");
    Measured {
        seconds: figures.split(' ').next().unwrap().parse().unwrap(),
        marks: fs::read(folder.join("voti/voti.csv")).unwrap(),
    }
}

fn main() {
    println!("| Build | Students | Wall time | User + system CPU | Largest process |\n|---|--:|--:|--:|--:|");
    grade(10);
    let first = grade(100);
    let baseline =
        std::env::var_os("GIOCO_BASELINE").map(|other| grade_with_baseline(Path::new(&other), 100));
    let second = grade(100);
    assert!(first.marks == second.marks, "the marks differ between two runs");
    println!("The two runs of 100 gave the same marks.");
    if let Some(baseline) = baseline {
        println!(
            "The slower took {:.2} of the baseline's time.",
            first.seconds.max(second.seconds) / baseline.seconds
        );
    }
}
