//! Scripts, alone and as a session.

use gioco::{Interpreter, MemoryHost, Options, Report};

fn interpreter() -> Interpreter {
    let host = MemoryHost::with_input("3 4\nroma mora\n2,5\n");
    Interpreter::new(host, Options::default().max_steps(5_000).max_memory_mib(8))
}

/// Rendering slices the source at every span, so it checks them all.
fn render(outcome: Result<(), Report>) {
    if let Err(report) = outcome {
        assert!(report.render(false).starts_with("errore: "));
    }
}

pub fn read(bytes: &[u8]) {
    let source = String::from_utf8_lossy(bytes);
    render(interpreter().run("fuzz.gioco", &source));

    // As a session, each paragraph meets whatever the failures before it have left.
    let mut session = interpreter();
    source.split("\n\n").take(8).for_each(|entry| render(session.evaluate(entry)));
}
