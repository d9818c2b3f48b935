//! gioco beside Lua 5.4, LuaJIT's interpreter and CPython, and how it scales.
//!
//! `cargo bench --bench interpreter [-- SECTION…]`. It needs GNU time for the peak memory. With
//! `GIOCO_BASELINE` set to another build of gioco, `memory` measures that one too. `-- layout` measures nothing,
//! and rewrites the list of hot functions.

mod layout;

use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

const GIOCO: &str = env!("CARGO_BIN_EXE_gioco");
/// Each figure is the best of this many runs, taken in turns so that all meet the same noise.
const ROUNDS: usize = 5;
const START_UP_ROUNDS: usize = 300;
const BETWEEN_SAMPLES: Duration = Duration::from_micros(200);

struct Interpreter {
    name: &'static str,
    command: &'static [&'static str],
    extension: &'static str,
}

const INTERPRETERS: [Interpreter; 4] = [
    Interpreter { name: "gioco", command: &[GIOCO], extension: "gioco" },
    Interpreter { name: "Lua 5.4", command: &["lua5.4"], extension: "lua" },
    Interpreter { name: "luajit -joff", command: &["luajit", "-joff"], extension: "lua" },
    Interpreter { name: "CPython", command: &["/usr/bin/python3"], extension: "py" },
];

/// A name, the smaller size, and the program with `N` for the size.
const SCALED: [(&str, usize, &str); 8] = [
    ("`estrai(v, 0)`", 1_000_000, "sia v = intervallo(1, N)\nmentre lunghezza(v) > 0 fai estrai(v, 0) fine"),
    ("`t += \"è\"`", 1_000_000, "sia t = \"\"\nripeti N volte t += \"è\" fine"),
    (
        "indexing that text",
        1_000_000,
        "sia t, n = \"è\" * N, 0\nper i da 0 a N - 1 fai se t[i] == \"è\" allora n += 1 fine fine",
    ),
    ("`aggiungi`", 2_000_000, "sia v = []\nper i da 1 a N fai aggiungi(v, i) fine"),
    (
        "inserting and removing keys",
        200_000,
        "sia d = {}\nper i da 1 a N fai d[i] = i fine\nper i da 1 a N fai togli(d, i) fine",
    ),
    ("printing lines", 1_000_000, "per i da 1 a N fai stampa(\"riga\", i) fine"),
    ("reading lines", 1_000_000, "mentre leggi() != nulla fai fine"),
    ("cyclic garbage", 2_000_000, "ripeti N volte sia v = []; aggiungi(v, v) fine"),
];

struct Job {
    command: Vec<String>,
    input: Option<PathBuf>,
}

struct Measure {
    seconds: f64,
    mib: f64,
    output: Vec<u8>,
}

fn job(command: &[&str], file: &Path, input: Option<&PathBuf>) -> Job {
    Job {
        command: command.iter().map(ToString::to_string).chain([file.display().to_string()]).collect(),
        input: input.cloned(),
    }
}

fn scratch(name: &str, contents: impl AsRef<[u8]>) -> PathBuf {
    let path = Path::new(env!("CARGO_TARGET_TMPDIR")).join(name);
    fs::write(&path, contents).unwrap();
    path
}

fn input_of(job: &Job) -> Stdio {
    job.input.as_ref().map_or(Stdio::null(), |path| File::open(path).unwrap().into())
}

fn run(job: &Job) -> Measure {
    let (output_file, input) = (scratch("output", ""), input_of(job));
    let mut command = Command::new("/usr/bin/time");
    command.args(["-f", "%M"]).args(&job.command).stdin(input).stdout(File::create(&output_file).unwrap());
    let start = Instant::now();
    let finished = command.output().expect("GNU time is needed");
    let (seconds, errors) = (start.elapsed().as_secs_f64(), String::from_utf8_lossy(&finished.stderr));
    assert!(finished.status.success(), "{:?}: {errors}", job.command);
    Measure {
        seconds,
        mib: errors.trim().parse::<f64>().unwrap() / 1024.0,
        output: fs::read(output_file).unwrap(),
    }
}

fn best_of_interleaved<const N: usize>(jobs: &[Job; N]) -> [Measure; N] {
    let mut best = jobs.each_ref().map(run);
    for _ in 1..ROUNDS {
        best.iter_mut().zip(jobs).for_each(|(best, job)| best.seconds = best.seconds.min(run(job).seconds));
    }
    best
}

/// Each program of a folder, with its input if `NAME.input.gioco` makes one.
fn programs(folder: &str) -> Vec<(PathBuf, Option<PathBuf>)> {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("benches").join(folder);
    let mut twins: Vec<PathBuf> = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()).collect();
    twins.retain(|path| path.extension().is_some_and(|extension| extension == "lua"));
    twins.sort();
    let input = |generator: PathBuf| {
        let generated = || run(&job(&[GIOCO, "--seme", "1"], &generator, None)).output;
        generator.exists().then(|| scratch(&name(&generator), generated()))
    };
    twins
        .into_iter()
        .map(|twin| (twin.with_extension("gioco"), input(twin.with_extension("input.gioco"))))
        .collect()
}

fn name(program: &Path) -> String {
    program.file_stem().unwrap().to_string_lossy().into()
}

fn compare(folder: &str) {
    println!(
        "| Program | Lua 5.4, s | gioco | luajit -joff | CPython | gioco, MiB | Lua 5.4, MiB |\n|---|--:|--:|--:|--:|--:|--:|"
    );
    let programs = programs(folder);
    let mut log_sums = [0.0; INTERPRETERS.len()];
    for (program, input) in &programs {
        let jobs = INTERPRETERS.map(|Interpreter { command, extension, .. }| {
            job(command, &program.with_extension(extension), input.as_ref())
        });
        let measures = best_of_interleaved(&jobs);
        let [ours, lua, ..] = &measures;
        let name = name(program);
        for (measure, interpreter) in measures.iter().zip(INTERPRETERS) {
            assert!(measure.output == lua.output, "{} and Lua disagree on {name}", interpreter.name);
        }
        let ratios = measures.each_ref().map(|measure| measure.seconds / lua.seconds);
        for (sum, ratio) in log_sums.iter_mut().zip(ratios) {
            *sum += ratio.ln();
        }
        let [gioco, _, jit, python] = ratios;
        println!(
            "| {name} | {:.2} | {gioco:.2} | {jit:.2} | {python:.2} | {:.1} | {:.1} |",
            lua.seconds, ours.mib, lua.mib
        );
    }
    let [gioco, _, jit, python] = log_sums.map(|sum| (sum / programs.len() as f64).exp());
    println!("| **geometric mean** | | **{gioco:.2}** | {jit:.2} | {python:.2} | | |");
}

/// The peak without the pages that are mapped from files. Linux does not record it, so it is sampled.
fn private_mib(job: &Job) -> f64 {
    let mut command = Command::new(&job.command[0]);
    let mut child =
        command.args(&job.command[1..]).stdin(input_of(job)).stdout(Stdio::null()).spawn().unwrap();
    let mut most_kib: f64 = 0.0;
    while child.try_wait().unwrap().is_none() {
        let status = fs::read_to_string(format!("/proc/{}/status", child.id())).unwrap();
        if let Some(size) = status.lines().find_map(|line| line.strip_prefix("RssAnon:")) {
            most_kib = most_kib.max(size.trim_end_matches("kB").trim().parse().unwrap());
        }
        std::thread::sleep(BETWEEN_SAMPLES);
    }
    assert!(child.wait().unwrap().success(), "{:?}", job.command);
    most_kib / 1024.0
}

/// Linux maps a file in the pieces in which it was written, so two programs are compared as copies made alike.
fn installed(program: &str, name: &str) -> String {
    let copy = Path::new(env!("CARGO_TARGET_TMPDIR")).join(name);
    let _ = fs::remove_file(&copy);
    fs::copy(program, &copy).unwrap();
    copy.display().to_string()
}

fn memory() {
    let ours = installed(GIOCO, "gioco");
    let baseline = std::env::var("GIOCO_BASELINE").ok().map(|program| installed(&program, "baseline"));
    println!("| Program | Private, MiB | Resident, MiB | Baseline, private | Baseline, resident |");
    println!("|---|--:|--:|--:|--:|");
    for (program, input) in programs("classic").into_iter().chain(programs("student")) {
        let cells = |gioco: &str| {
            let job = job(&[gioco], &program, input.as_ref());
            // Which pages come along with those that are used depends on the random address of the binary.
            let resident = (0..ROUNDS).map(|_| run(&job).mib).sum::<f64>() / ROUNDS as f64;
            format!("{:.1} | {resident:.1}", private_mib(&job))
        };
        println!(
            "| {} | {} | {} |",
            name(&program),
            cells(&ours),
            baseline.as_deref().map_or("|".into(), cells)
        );
    }
}

fn top_level() {
    println!("| Program | At the top level, s | In a function, s | Ratio |\n|---|--:|--:|--:|");
    // A structure can be declared only at the top level.
    let can_be_wrapped =
        |(program, _): &(PathBuf, _)| !fs::read_to_string(program).unwrap().contains("struttura");
    for (program, input) in programs("student").into_iter().filter(can_be_wrapped) {
        let wrapped = scratch(
            "wrapped.gioco",
            format!("funzione principale()\n{}fine\nprincipale()\n", fs::read_to_string(&program).unwrap()),
        );
        let [top, inside] =
            best_of_interleaved(&[&program, &wrapped].map(|file| job(&[GIOCO], file, input.as_ref())));
        assert!(top.output == inside.output);
        println!(
            "| {} | {:.2} | {:.2} | {:.2} |",
            name(&program),
            top.seconds,
            inside.seconds,
            top.seconds / inside.seconds
        );
    }
}

fn start_up() {
    let mut times = [Vec::new(), Vec::new()];
    for _ in 0..START_UP_ROUNDS {
        for (times, (program, code)) in times.iter_mut().zip([(GIOCO, "1"), ("lua5.4", "print(1)")]) {
            let start = Instant::now();
            assert!(
                Command::new(program)
                    .args(["-e", code])
                    .stdin(Stdio::null())
                    .stdout(Stdio::null())
                    .status()
                    .unwrap()
                    .success()
            );
            times.push(start.elapsed());
        }
    }
    let [gioco, lua] =
        times.map(|mut times| times.select_nth_unstable(START_UP_ROUNDS / 2).1.as_secs_f64() * 1000.0);
    println!("Start-up, median: gioco {gioco:.2} ms, Lua 5.4 {lua:.2} ms, ratio {:.2}", gioco / lua);
}

fn all_hands() {
    let program = Path::new(env!("CARGO_MANIFEST_DIR")).join("benches/tutte_le_mani.gioco");
    println!(
        "`mano` on all 2,598,960 hands: {:.2} s",
        best_of_interleaved(&[job(&[GIOCO], &program, None)])[0].seconds
    );
}

fn scaling() {
    println!(
        "| Work | N | At N, s | At 10 N, s | Ratio | MiB at N | MiB at 10 N |\n|---|--:|--:|--:|--:|--:|--:|"
    );
    let row = |work: &str, size: usize, make: &dyn Fn(usize) -> Job| {
        let [small, large] = best_of_interleaved(&[make(size), make(10 * size)]);
        let ratio = large.seconds / small.seconds;
        println!(
            "| {work} | {size} | {:.3} | {:.3} | {ratio:.1} | {:.0} | {:.0} |",
            small.seconds, large.seconds, small.mib, large.mib
        );
    };
    for (work, size, program) in SCALED {
        row(work, size, &|size| {
            let input = program
                .contains("leggi")
                .then(|| scratch(&format!("lines{size}"), "una riga\n".repeat(size)));
            job(
                &[GIOCO],
                &scratch(&format!("scaled{size}.gioco"), program.replace('N', &size.to_string())),
                input.as_ref(),
            )
        });
    }
    let long_text = |size: usize| {
        let part = |n| {
            format!(
                "funzione f{n}(x)\n    restituisci x * {n}\nfine\nsia v{n} = [f{n}(2), \"testo {{f{n}(3)}}\"]\n"
            )
        };
        scratch(&format!("long{size}.gioco"), (0..size / 4).map(part).collect::<String>())
    };
    row("compiling a file of N lines", 20_000, &|size| job(&[GIOCO], &long_text(size), None));
    row("a REPL session of N lines", 20_000, &|size| Job {
        command: vec![GIOCO.into()],
        input: Some(long_text(size)),
    });
}

/// The same work on two bytes of ASCII or on one accented letter, as many bytes or as many characters.
fn accents() {
    const WORK: [(&str, &str, &str); 5] = [
        ("putting two bytes in front", "ee", "sia t = \"\"\nripeti 50_000 volte t = \"X\" + t fine"),
        ("appending a character", "e", "sia t = \"\"\nripeti 10_000_000 volte t += \"X\" fine"),
        (
            "indexing",
            "e",
            "sia t = \"X\" * 1000\nripeti 10_000 volte per i da 0 a 999 fai sia _ = t[i] fine fine",
        ),
        ("`per ogni`", "e", "sia t = \"X\" * 1000\nripeti 10_000 volte per ogni c in t fai fine fine"),
        (
            "`maiuscolo` of prose",
            "e",
            "sia t = \"il caffX della mattina \" * 4\nripeti 500_000 volte sia _ = maiuscolo(t) fine",
        ),
    ];
    println!("| Work | ASCII, s | Accented, s | Ratio |\n|---|--:|--:|--:|");
    for (work, ascii, program) in WORK {
        let file = |letters: &str| {
            scratch(&format!("accents{}.gioco", letters.is_ascii()), program.replace('X', letters))
        };
        let jobs = [ascii, "è"].map(|letters| job(&[GIOCO], &file(letters), None));
        let [plain, accented] = best_of_interleaved(&jobs);
        println!(
            "| {work} | {:.2} | {:.2} | {:.1} |",
            plain.seconds,
            accented.seconds,
            accented.seconds / plain.seconds
        );
    }
}

fn main() {
    let sections: [(&str, fn()); 8] = [
        ("classic", || compare("classic")),
        ("student", || compare("student")),
        ("memory", memory),
        ("top-level", top_level),
        ("start-up", start_up),
        ("hands", all_hands),
        ("scaling", scaling),
        ("accents", accents),
    ];
    let chosen: Vec<String> = std::env::args().skip(1).filter(|word| !word.starts_with('-')).collect();
    if chosen == ["layout"] {
        return layout::rewrite_list();
    }
    let names = sections.map(|(name, _)| name);
    assert!(chosen.iter().all(|word| names.contains(&word.as_str())), "the sections are {names:?}");
    let is_chosen = |name: &str| chosen.is_empty() || chosen.iter().any(|word| word == name);
    for (name, section) in sections.into_iter().filter(|(name, _)| is_chosen(name)) {
        println!("\n## {name}\n");
        section();
    }
}
