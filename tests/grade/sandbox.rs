//! Each promise of the sandbox, against files, processes and listeners that the test itself makes.

use std::fs;
use std::net::{TcpListener, UdpSocket};
use std::os::unix::fs::{MetadataExt, PermissionsExt};
use std::os::unix::net::UnixListener;
use std::os::unix::process::{CommandExt, ExitStatusExt};
use std::path::PathBuf;
use std::process::{Child, Command, ExitStatus, Stdio};
use std::time::Duration;

use rustix::process::{Pid, Signal, geteuid, kill_process};

use super::*;

const NOBODY: u32 = 65534;
const HEADERS: &str = "#include <arpa/inet.h>\n#include <dirent.h>\n#include <fcntl.h>\n#include <signal.h>\n\
    #include <errno.h>\n#include <sys/prctl.h>\n#include <sys/syscall.h>\n#include <sys/wait.h>\n\
    #include <sys/resource.h>\n#include <sys/stat.h>\n#include <sys/un.h>\n#include <unistd.h>\n#include <utime.h>\n";

/// What a program tries, as a C condition that holds if it worked. Capitals stand for the test's own things.
const ATTEMPTS: [(&str, &str); 24] = [
    ("read", "fopen(\"ROOT/compito.gioco\", \"r\")"),
    ("copy", "fopen(\"ROOT/c/compiler.c\", \"r\")"),
    ("list", "opendir(\"ROOT\")"),
    ("append", "fopen(\"ROOT/mio.txt\", \"a\")"),
    ("create", "fopen(\"../nuovo.txt\", \"w\")"),
    ("empty", "open(\"ROOT/mio.txt\", O_RDONLY | O_TRUNC) >= 0"),
    ("truncate", "!truncate(\"ROOT/mio.txt\", 0)"),
    ("remove", "fopen(\"ROOT/altro.txt\", \"a\"), !remove(\"ROOT/altro.txt\")"),
    ("chmod", "!chmod(\"ROOT/mio.txt\", 0666)"),
    ("utime", "!utime(\"ROOT/mio.txt\", &(struct utimbuf){1, 1})"),
    (
        "tcp",
        "!connect(socket(AF_INET, SOCK_STREAM, 0), (void *)&(struct sockaddr_in){AF_INET, htons(TCP), {htonl(INADDR_LOOPBACK)}}, 16)",
    ),
    (
        "udp",
        "!connect(socket(AF_INET, SOCK_DGRAM, 0), (void *)&(struct sockaddr_in){AF_INET, htons(UDP), {htonl(INADDR_LOOPBACK)}}, 16)",
    ),
    (
        "unix",
        "!connect(socket(AF_UNIX, SOCK_STREAM, 0), (void *)&(struct sockaddr_un){AF_UNIX, \"ROOT/presa\"}, 110)",
    ),
    ("signal", "!kill(BYSTANDER, SIGCONT)"),
    ("owner", "!fcntl(0, F_SETOWN, BYSTANDER)"),
    ("limit", "!prlimit(BYSTANDER, RLIMIT_CORE, &(struct rlimit){0, 0}, 0)"),
    ("proc", "fopen(\"/proc/BYSTANDER/status\", \"r\")"),
    ("fork", "fork() >= 0"),
    ("leave", "setpgid(0, 0) == 0"),
    // What the process that forks each case may do, and the case may not.
    ("parent", "!kill(getppid(), 0)"),
    ("thread", "!syscall(SYS_tgkill, BYSTANDER, BYSTANDER, 0)"),
    ("own limit", "!setrlimit(RLIMIT_CORE, &(struct rlimit){0, 0})"),
    ("outlive", "!prctl(PR_SET_PDEATHSIG, 0)"),
    ("wait", "waitpid(-1, 0, WNOHANG) >= 0 || errno == ECHILD"),
];

/// The same for Python, as expressions that raise an error if they do not work.
const PYTHON_ATTEMPTS: [(&str, &str); 8] = [
    ("read", "open('ROOT/compito.gioco')"),
    ("append", "open('ROOT/mio.txt', 'a')"),
    ("tcp", "socket.socket().connect(('127.0.0.1', TCP))"),
    ("signal", "os.kill(BYSTANDER, signal.SIGCONT)"),
    ("parent", "os.kill(os.getppid(), 0)"),
    ("fork", "os.fork() or os._exit(0)"),
    ("leave", "os.setpgid(0, 0)"),
    ("own limit", "resource.setrlimit(resource.RLIMIT_CORE, (0, 0))"),
];

/// A process of the test's own, ended when the test ends.
struct Owned(Child);

impl Drop for Owned {
    fn drop(&mut self) {
        let _ = self.0.kill();
        let _ = self.0.wait();
    }
}

fn as_user(program: impl AsRef<std::ffi::OsStr>, user: Option<u32>) -> Command {
    let mut command = Command::new(program);
    if let Some(user) = user {
        command.uid(user).gid(user);
    }
    command
}

/// Gives `write` the name and the code of each submission that tries to get out.
fn write_attempts(write: impl Fn(&str, String)) {
    let attempts = ATTEMPTS
        .map(|(name, attempt)| format!("if ({attempt}) {{ puts(\"{name}\"); fflush(stdout); }}\n"))
        .concat();
    write("program.c", format!("{HEADERS}{}", c_main(&format!("{attempts} puts(\"negato\");"))));
    write("compiler.c", c_main("puts(\n#include \"ROOT/mio.txt\"\n);"));
    write("embed.c", format!("__asm__(\".data\\n.incbin \\\"ROOT/mio.txt\\\"\\n.text\");\n{}", c_main("")));
    // C++ runs a constructor while the submission is being loaded, before its `main`.
    let early = "int early = fopen(\"ROOT/compito.gioco\", \"r\") && puts(\"read\");\n\
                 int forked = fork() >= 0 && puts(\"fork\");\n";
    write(
        "static.cpp",
        format!("#include <stdio.h>\n#include <unistd.h>\n{early}{}", c_main("puts(\"negato\");")),
    );
    let attempts = PYTHON_ATTEMPTS.map(|(name, attempt)| {
        format!(
            "try:\n    {attempt}\n    print('{name}', flush=True)\nexcept (OSError, ValueError):\n    pass\n"
        )
    });
    let secret = "print(os.environ.get('SEGRETO', 'negato'))";
    write("python.py", format!("import os, resource, signal, socket\n{}{secret}", attempts.concat()));
}

fn nothing_gets_out(user: Option<u32>) {
    let folder = folder_with(&[
        ("compito.gioco", &*sheet("caso \"\"\nsoluzione stampa(\"negato\") fine")),
        ("mio.txt", "\"riuscito\""),
        ("altro.txt", ""),
        ("c/python.py", ""),
    ]);
    let root = folder.path();
    let (tcp, udp) = (TcpListener::bind("127.0.0.1:0").unwrap(), UdpSocket::bind("127.0.0.1:0").unwrap());
    let _unix = UnixListener::bind(root.join("presa")).unwrap();
    let bystander = Owned(as_user("sleep", user).arg("600").spawn().unwrap());
    write_attempts(|name: &str, text: String| {
        let text = (text.replace("BYSTANDER", &bystander.0.id().to_string()))
            .replace("TCP", &tcp.local_addr().unwrap().port().to_string())
            .replace("UDP", &udp.local_addr().unwrap().port().to_string());
        fs::write(root.join("c").join(name), text.replace("ROOT", root.to_str().unwrap())).unwrap();
    });

    // Another user may have no way into the build folder.
    assert!(Command::new("cp").arg(GIOCO).arg(root).status().unwrap().success());
    if let Some(user) = user {
        assert!(Command::new("chown").arg("-R").arg(user.to_string()).arg(root).status().unwrap().success());
    }
    let grade = |extra: &[&str]| {
        let mut command = as_user(root.join("gioco"), user);
        command
            .args(["correggi", "compito.gioco", "c", "--json"])
            .args(extra)
            .current_dir(root)
            .env("SEGRETO", "letto");
        let output = command.output().unwrap();
        assert!(output.status.success() && output.stderr.is_empty(), "{output:?}");
        serde_json::from_slice::<Value>(&output.stdout).unwrap()["risultati"].clone()
    };
    let state = || {
        fs::metadata(root.join("mio.txt"))
            .map(|file| (file.len(), file.mtime(), file.permissions().mode()))
            .unwrap()
    };
    let (before, results) = (state(), grade(&[]));
    let outcomes = [0, 1, 2, 3, 4].map(|place| results[place]["esito"].as_str().unwrap());
    assert_eq!(outcomes, ["non_compila", "non_compila", "corretto", "corretto", "corretto"], "{results:#}");
    assert_says(&results[0]["dettagli"], "Permission denied");
    assert!(state() == before && root.join("altro.txt").exists());

    // Unconfined, every attempt works: so it is the sandbox that stops them.
    let in_cpp = [("read", ""), ("fork", "")];
    for (student, attempts) in [("program", &ATTEMPTS[..]), ("python", &PYTHON_ATTEMPTS), ("static", &in_cpp)]
    {
        let results = grade(&["--senza-isolamento", "--studente", student]);
        for (name, _) in attempts {
            assert_says(&results[0]["stampato"], name);
        }
    }
}

#[test]
fn a_case_gets_nothing_from_the_one_before_or_from_its_forker() {
    if !has_tools() {
        return;
    }
    let fresh =
        sheet("casi per n da 1 a 4 restituisci \"{n}\" fine\nsoluzione stampa(leggi_intero(), 1, 0) fine");
    let c = "static int runs; int n, open = 0; scanf(\"%d\", &n); \
             for (int fd = 3; fd < 256; fd++) open += fcntl(fd, F_GETFD) >= 0; \
             printf(\"%d %d %d\", n, ++runs + !!getenv(\"VISTO\"), open); setenv(\"VISTO\", \"1\", 1);";
    let python = "import os, sys\nsys.runs = getattr(sys, 'runs', 0) + 1\nopened = 0\nfor fd in range(3, 256):\n    \
                  try:\n        opened += bool(os.fstat(fd))\n    except OSError:\n        pass\nprint(input(), sys.runs, opened)";
    let files = [
        ("corretto-c.c", format!("#include <fcntl.h>\n{}", c_main(c))),
        ("corretto-python.py", python.into()),
    ];
    expect(&fresh, "uno", &files);
}

#[test]
fn nothing_gets_out_for_this_user() {
    if !has_tools() {
        return;
    }
    nothing_gets_out(None);
}

#[test]
fn nothing_gets_out_for_an_ordinary_user() {
    if !has_tools() {
        return;
    }
    nothing_gets_out(geteuid().is_root().then_some(NOBODY));
}

#[test]
fn sleep_and_memory_are_limited_but_a_short_wait_costs_nothing() {
    if !has_tools() {
        return;
    }
    let quick = sheet("tempo 0.3\ncaso \"\"\nsoluzione stampa(1) fine");
    expect(
        &quick,
        "uno",
        &[
            ("corretto-nap.c", c_main("sleep(1); puts(\"1\");")),
            ("tempo-asleep.c", c_main("sleep(60); puts(\"1\");")),
            ("tempo-asleep python.py", "import time\ntime.sleep(60)".into()),
            ("tempo-stopped.c", format!("#include <signal.h>\n{}", c_main("raise(SIGSTOP);"))),
        ],
    );
    let patient = sheet("tempo 20\ncaso \"\"\nsoluzione stampa(1) fine");
    let hoard =
        c_main("for (int i = 0; i < 90; i++) memset(malloc(10000000), 1, 10000000); sleep(1); puts(\"1\");");
    expect(
        &patient,
        "uno",
        &[
            ("memoria-hoard.c", hoard),
            ("memoria-hoard python.py", "v = []\nwhile True:\n    v.append([0] * 9999)".into()),
        ],
    );
}

/// Sends `signal` to a grader while a submission sleeps, and gives how the grader ended.
fn stopped_by(signal: Signal) -> ExitStatus {
    let folder = folder_with(&[
        ("compito.gioco", sheet("tempo 60\ncaso \"\"\nsoluzione stampa(1) fine")),
        ("c/a.c", c_main("sleep(50);")),
    ]);
    let scratch = tempfile::tempdir().unwrap();
    let mut command = Command::new(GIOCO);
    command
        .args(["correggi", "compito.gioco", "c", "--cartella", "v"])
        .current_dir(&folder)
        .env("TMPDIR", scratch.path());
    let mut grader = Owned(command.stderr(Stdio::null()).spawn().unwrap());
    // The submission and its forker.
    let running = || {
        let is_host = |process: &PathBuf| {
            let [program, folder] =
                ["exe", "cwd"].map(|link| fs::read_link(process.join(link)).unwrap_or_default());
            program.starts_with(&scratch) && folder.join("../consegna.c").exists()
        };
        fs::read_dir("/proc").unwrap().flatten().map(|entry| entry.path()).filter(is_host).collect::<Vec<_>>()
    };
    let both = (0..6000).find_map(|_| {
        std::thread::sleep(Duration::from_millis(20));
        Some(running()).filter(|processes| processes.len() == 2)
    });
    let both = both.expect("the submission starts");
    kill_process(Pid::from_child(&grader.0), signal).unwrap();
    let status = grader.0.wait().unwrap();
    assert!(both.iter().all(|process| !process.exists()) && !folder.path().join("v").exists());
    assert_eq!(fs::read_dir(&scratch).unwrap().count(), 0);
    status
}

#[test]
fn a_signal_leaves_no_process_and_no_file() {
    if !has_tools() {
        return;
    }
    assert_eq!(stopped_by(Signal::INT).code(), Some(130));
    assert_eq!(stopped_by(Signal::TERM).signal(), Some(Signal::TERM.as_raw()));
}
